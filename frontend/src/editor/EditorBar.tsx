import { call, type ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { send } from "../api/outbox";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { build, tailorAgain } from "../job/building";
import { Download } from "../job/Documents";
import { askModel, useHasModel } from "../job/Models";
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
}

export function EditorBar({ which, profileId, tree, draft }: Props) {
  const look = useRead("get_look", {}).data;
  const { busy, run } = useAction();
  const hasModel = useHasModel(canEdit);
  const { tracker_path, document, format } = which;
  const isCareerLetter = !tracker_path && document === "cover_letter";
  const show = (more: Which) => void (location.hash = hrefOfEditor({ ...which, ...more }));
  const languages = canEdit ? (look?.languages ?? []) : tree.languages;

  async function switchTo(language: NonNullable<Which["language"]>) {
    if (!tree.languages.includes(language)) {
      await call("add_language", { language, profile_id: profileId });
      notify(`${inWords(language)} is added as a copy of your career. Lines that still need translating are marked.`);
    }
    show({ language });
  }
  function setTheme(theme: string) {
    if (tracker_path) run(() => build(which, { theme }));
    else void send("set_look", { theme });
  }
  /** The usual document follows the job's format. In any other, each format is a document of its own. */
  function setFormat(chosen: NonNullable<Which["format"]>) {
    if (!format) return void send("set_job_fields", { tracker_path, custom: { format: chosen } });
    run(async () => {
      const { warnings } = await call("carry_edits", { ...which, tracker_path: tracker_path ?? "", to_format: chosen });
      for (const warning of warnings) notify(warning);
      show({ format: chosen });
    });
  }

  return (
    <div className="row wrap bottom editor-bar">
      <Field label="Language">
        <select
          value={tree.language}
          disabled={busy}
          onChange={({ target: { value } }) => run(() => switchTo(value as "en"))}
        >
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
      {canEdit && (tracker_path || hasModel) && (
        <Menu label="Tailor">
          {tracker_path && (
            <button onClick={() => run(() => tailorAgain(which))}>Tailor again, dropping my edits</button>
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
      {!isCareerLetter && <Download which={which} />}
    </div>
  );
}
