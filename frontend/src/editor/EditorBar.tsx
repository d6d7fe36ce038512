import { call, type ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { send } from "../api/outbox";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { build, Download, type Which } from "../job/Documents";
import { askModel, useHasModel } from "../job/Models";
import { Field, Options } from "../ui/Form";
import { Menu } from "../ui/Menu";
import { go } from "../ui/route";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";

interface Props {
  which: Which;
  tree: ReplyOf<"get_tree">;
  draft?: ReplyOf<"preview_draft">;
}

export function EditorBar({ which, tree, draft }: Props) {
  const look = useRead("get_look", {}).data;
  const { busy, run } = useAction();
  const hasModel = useHasModel(canEdit);
  const { tracker_path, document, format } = which;
  const isCareerLetter = !tracker_path && document === "cover_letter";
  const show = (more: Which) =>
    go(tracker_path ? "editor" : "career", { path: tracker_path, document, format, language: which.language, ...more });
  const languages = canEdit ? (look?.languages ?? []) : tree.languages;

  async function switchTo(language: NonNullable<Which["language"]>) {
    if (!tree.languages.includes(language)) {
      await call("add_language", { language });
      notify(`${inWords(language)} is added as a copy of your career. Lines that still need translating are marked.`);
    }
    show({ language });
  }
  async function setTheme(theme: string) {
    if (tracker_path) await build(which, { theme });
    else await call("set_look", { theme });
  }
  function setFormat(chosen: string) {
    if (format) show({ format: chosen as Which["format"] });
    else void send("set_job_fields", { tracker_path, custom: { format: chosen } });
  }
  async function again() {
    const { change_id } = await call("tailor_again", { ...which, tracker_path: tracker_path ?? "" });
    const action = change_id ? { label: "Undo", act: () => void send("undo", { change_id }) } : undefined;
    notify("It is chosen afresh from your career.", { action });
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
          <select value={draft.theme} disabled={busy} onChange={({ target: { value } }) => run(() => setTheme(value))}>
            <Options of={look?.themes ?? []} />
          </select>
        </Field>
      )}
      {canEdit && draft && tracker_path && (
        <Field label="Format">
          <select value={draft.format} onChange={({ target }) => setFormat(target.value)}>
            <Options of={look?.formats ?? []} />
          </select>
        </Field>
      )}
      <span className="grow" />
      {canEdit && (tracker_path || hasModel) && (
        <Menu label="Tailor">
          {tracker_path && <button onClick={() => run(again)}>Tailor again, dropping my edits</button>}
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
            <button onClick={() => run(() => askModel({ stage: "translate", language: tree.language as "en" }))}>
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
