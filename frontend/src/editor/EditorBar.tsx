import type { ReplyOf } from "../api/client";
import { connection } from "../api/events";
import { canEdit } from "../api/identity";
import { outbox, saved, send, submit, type Edit } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import { tailorAgain } from "../job/building";
import { Download } from "../job/Documents";
import { askModel, useHasModel } from "../job/Models";
import { asTellable } from "../notices/wording";
import { Field, Options } from "../ui/Form";
import { Menu } from "../ui/Menu";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";
import { GENERATING, hrefOfEditor, type Which } from "./which";

interface Props {
  which: Which;
  profileId?: string | null;
  tree: ReplyOf<"get_tree">;
  draft?: ReplyOf<"preview_draft">;
  /** What is being done while other lines are about to take the place of these. */
  switching: string;
  setSwitching: (words: string) => void;
}

export function EditorBar({ which, profileId, tree, draft, switching, setSwitching }: Props) {
  const look = useRead("get_look", {}).data;
  const { busy: isBuilding, run } = useAction();
  const busy = isBuilding || !!switching;
  const hasModel = useHasModel(canEdit);
  const { tracker_path, document, format } = which;
  const isCareerLetter = !tracker_path && document === "cover_letter";
  const languages = canEdit ? (look?.languages ?? []) : tree.languages;

  const chosen = useStore(outbox).reduce((shown, edit) => ({ ...shown, ...choicesIn(edit, which) }), {
    theme: draft?.theme,
    format: draft?.format,
  });

  /** The lines leave the page at once, because what was typed into them meanwhile would be left behind. */
  function replaceLines(words: string, work: () => Promise<Which | void>) {
    const here = location.hash;
    setSwitching(words);
    const end = (next: Which | void) =>
      next && location.hash === here ? void (location.hash = hrefOfEditor({ ...which, ...next })) : setSwitching("");
    saved()
      .then(work)
      .then(end, (error: unknown) => end(notify(asTellable(error), { tone: "bad" })));
  }
  function setLanguage(language: NonNullable<Which["language"]>) {
    const [request, title] = [{ language, profile_id: profileId }, inWords(language)];
    const isNew = !tree.languages.includes(language);
    if (isNew && connection.get() !== "live") return void send("add_language", request, { title });
    replaceLines(`Opening it in ${title}…`, async () => {
      if (!isNew) return { language };
      if (!(await submit("add_language", request, { title }))) return;
      notify(`${title} is added as a copy of your career. Lines that still need translating are marked.`);
      return { language };
    });
  }
  function setTheme(theme: string) {
    if (!tracker_path) return void send("set_look", { theme });
    void send(GENERATING[document ?? "resume"], { tracker_path, format, language: which.language, theme });
  }
  /** The usual document follows the job's format. In any other, each format is a document of its own. */
  function setFormat(to_format: NonNullable<Which["format"]>) {
    if (!format) return void send("set_job_fields", { tracker_path, custom: { format: to_format } });
    const request = { ...which, tracker_path: tracker_path ?? "", to_format };
    const title = `This document in the format for ${inWords(to_format)}`;
    if (connection.get() !== "live") return void send("carry_edits", request, { title });
    replaceLines(`Setting it in the format for ${inWords(to_format)}…`, async () => {
      const carried = await submit("carry_edits", request, { title });
      for (const warning of carried?.warnings ?? []) notify(warning);
      if (carried) return { format: to_format };
    });
  }

  return (
    <div className="row wrap bottom editor-bar">
      <Field label="Language">
        <select value={tree.language} disabled={busy} onChange={({ target: { value } }) => setLanguage(value as "en")}>
          <Options
            of={[...new Set([...tree.languages, ...languages])]}
            name={(code) => `${inWords(code)}${tree.languages.includes(code) ? "" : " (add)"}`}
          />
        </select>
      </Field>
      {canEdit && draft?.theme && (
        <Field label="Theme">
          <select value={chosen.theme ?? ""} disabled={busy} onChange={({ target: { value } }) => setTheme(value)}>
            <Options of={look?.themes ?? []} />
          </select>
        </Field>
      )}
      {canEdit && draft && tracker_path && (
        <Field label="Format">
          <select value={chosen.format} disabled={busy} onChange={({ target }) => setFormat(target.value as "us")}>
            <Options of={look?.formats ?? []} />
          </select>
        </Field>
      )}
      <span className="grow" />
      {canEdit && !switching && (tracker_path || hasModel) && (
        <Menu label="Tailor">
          {tracker_path && (
            <button onClick={() => replaceLines("Tailoring it again…", () => tailorAgain(which))}>
              Tailor again, dropping my edits
            </button>
          )}
          {tracker_path && hasModel && document !== "cv" && (
            <button
              onClick={() =>
                run(() =>
                  askModel({
                    stage: document === "resume" ? "tailor" : "letter",
                    tracker_paths: [tracker_path],
                    language: which.language,
                  }),
                )
              }
            >
              Let the model reword it
            </button>
          )}
          {hasModel && tree.language !== tree.languages[0] && (
            <button
              onClick={() =>
                run(() => askModel({ stage: "translate", profile_id: profileId, language: tree.language as "en" }))
              }
            >
              Let the model translate
            </button>
          )}
          {!tracker_path && tree.language === tree.languages[0] && (
            <small>Choose another language to have it translated.</small>
          )}
        </Menu>
      )}
      {!isCareerLetter && !switching && <Download which={which} />}
    </div>
  );
}

/** The theme or the format that an edit on its way gives this document. */
function choicesIn({ name, request }: Edit, { tracker_path, format }: Which): { theme?: string; format?: string } {
  if (("tracker_path" in request ? request.tracker_path : undefined) !== tracker_path) return {};
  if ("theme" in request && request.theme) return { theme: request.theme };
  const wanted = name === "set_job_fields" && request.custom?.format;
  return typeof wanted === "string" && !format ? { format: wanted } : {};
}
