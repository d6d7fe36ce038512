import { call, type ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { saved, send } from "../api/outbox";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { build, tailorAgain } from "../job/building";
import { Download } from "../job/Documents";
import { askModel, useHasModel } from "../job/Models";
import { asTellable } from "../notices/wording";
import { Field, Options } from "../ui/Form";
import { Menu } from "../ui/Menu";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";
import { hrefOfEditor, type Which } from "./which";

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

  /** The lines leave the page at once, because what was typed into them meanwhile would be left behind. */
  function replaceLines(words: string, work: () => Promise<Which | void>) {
    setSwitching(words);
    const end = (next: Which | void) =>
      next ? void (location.hash = hrefOfEditor({ ...which, ...next })) : setSwitching("");
    saved()
      .then(work)
      .then(end, (error: unknown) => end(notify(asTellable(error), { tone: "bad" })));
  }
  function setLanguage(language: NonNullable<Which["language"]>) {
    replaceLines(`Opening it in ${inWords(language)}…`, async () => {
      if (tree.languages.includes(language)) return { language };
      await call("add_language", { language, profile_id: profileId });
      notify(`${inWords(language)} is added as a copy of your career. Lines that still need translating are marked.`);
      return { language };
    });
  }
  function setTheme(theme: string) {
    if (tracker_path) run(() => build(which, { theme }));
    else void send("set_look", { theme });
  }
  /** The usual document follows the job's format. In any other, each format is a document of its own. */
  function setFormat(chosen: NonNullable<Which["format"]>) {
    if (!format) return void send("set_job_fields", { tracker_path, custom: { format: chosen } });
    replaceLines(`Setting it in the format for ${inWords(chosen)}…`, async () => {
      const { warnings } = await call("carry_edits", { ...which, tracker_path: tracker_path ?? "", to_format: chosen });
      for (const warning of warnings) notify(warning);
      return { format: chosen };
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
          <select value={draft.theme} disabled={busy} onChange={({ target: { value } }) => setTheme(value)}>
            <Options of={look?.themes ?? []} />
          </select>
        </Field>
      )}
      {canEdit && draft && tracker_path && (
        <Field label="Format">
          <select value={draft.format} disabled={busy} onChange={({ target }) => setFormat(target.value as "us")}>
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
