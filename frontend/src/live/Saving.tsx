import { connection } from "../api/events";
import { canEdit } from "../api/identity";
import { isKeeping } from "../api/kept";
import { dismiss, hindrance, refused, unsavedTexts, unsent, type Edit } from "../api/outbox";
import { useStore } from "../api/store";
import { Notice } from "../ui/Notice";

export function SavingMark() {
  const state = useStore(connection);
  const waiting = useStore(unsent).length + useStore(unsavedTexts);
  const [tone, text] =
    state === "lost" || state === "revoked"
      ? ["bad", "Offline"]
      : !canEdit
        ? ["info", "View only"]
        : waiting
          ? ["warn", "Saving"]
          : ["good", "Saved"];
  return (
    <span className={`saving ${tone}`} data-saving={text}>
      <span>{text}</span>
    </span>
  );
}

/** What stands between the person's edits and the files. */
export function SavingNotices() {
  const [state, cause, keeps] = [useStore(connection), useStore(hindrance), useStore(isKeeping)];
  const edits = useStore(refused);
  const kept = !canEdit
    ? ""
    : keeps
      ? "Your edits wait in this browser, and are sent by themselves."
      : "Your edits wait in this tab: keep it open.";
  return (
    <div className="notices">
      {state === "revoked" && <Notice tone="bad">This link no longer works. Ask for a new one. {kept}</Notice>}
      {state === "lost" && <Notice tone="warn">The server cannot be reached. {kept}</Notice>}
      {state === "live" && cause && (
        <Notice tone="warn">
          Saving is unavailable for now. {cause} {kept}
        </Notice>
      )}
      {edits.map((edit) => (
        <Notice key={edit.id} tone="bad" action={<button onClick={() => dismiss(edit)}>Dismiss</button>}>
          An edit was not saved. {edit.refusal} <q className="typed">{typedIn(edit)}</q>
        </Notice>
      ))}
    </div>
  );
}

function typedIn(edit: Edit): string {
  const ADDRESS = ["tracker_path", "document", "language", "id", "parent_id", "kind", "based_on", "notes", "force"];
  const words = (value: unknown): string[] =>
    typeof value === "string"
      ? [value]
      : Object.entries(value ?? {}).flatMap(([key, inner]) => (ADDRESS.includes(key) ? [] : words(inner)));
  return words(edit.request).join(" · ");
}
