import { Fragment } from "react";
import { connection } from "../api/events";
import { canEdit } from "../api/identity";
import { isKeeping } from "../api/kept";
import { dismiss, hindrance, refused, sendAgain, setAsideFirst, unsavedTexts, unsent, type Edit } from "../api/outbox";
import { savingState } from "../api/savingState";
import { useStore } from "../api/store";
import { openDrafts, stuckTexts, unsavedFields } from "../api/unsaved";
import { Finding, Notice, Warnings } from "../ui/Notice";

export function SavingMark() {
  const isConnected = !["lost", "revoked"].includes(useStore(connection));
  const state = savingState({
    isConnected,
    failed: useStore(refused).filter(({ name }) => name !== "undo").length + useStore(stuckTexts),
    waiting: useStore(unsent).length + useStore(unsavedTexts),
    typing: useStore(unsavedFields).length,
    drafts: useStore(openDrafts),
  });
  const { tone, text } = isConnected && !canEdit ? { tone: "info", text: "View only" } : state;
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
  const waiting = useStore(unsent).filter((edit) => edit.title);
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
        <Notice tone="warn" action={<button onClick={setAsideFirst}>Set this edit aside</button>}>
          Saving is unavailable for now. <Finding of={cause} /> {kept}
        </Notice>
      )}
      {cause && waiting.length > 0 && (
        <Notice>
          Waiting to be added:{" "}
          {waiting.map(({ id, title }) => (
            <Fragment key={id}>
              <q>{title}</q>{" "}
            </Fragment>
          ))}
        </Notice>
      )}
      {edits.map((edit) => (
        <Refused key={edit.id} edit={edit} />
      ))}
    </div>
  );
}

function Refused({ edit }: { edit: Edit }) {
  const typed = (edit.upload ? "" : typedIn(edit.request).join(" · ")) || edit.title;
  const buttons = (
    <span className="row tight wrap">
      {edit.name !== "edit_text" && <button onClick={() => sendAgain(edit)}>Try again</button>}
      <button onClick={() => dismiss(edit)}>Dismiss</button>
    </span>
  );
  return (
    <Notice tone="bad" action={buttons}>
      {edit.name === "undo" ? "That change was not undone." : "An edit was not saved."}{" "}
      {typed && <q className="typed">{typed}</q>}
      <Warnings of={[edit.refusal]} />
    </Notice>
  );
}

/** The fields of a request that say where an edit goes, and not what the person typed. */
const ADDRESS =
  /^(.*_ids?|id|.*_path|candidate_token|document|format|language|generation|kind|based_on|notes|add|remove|order|clear|accept|approve|decline)$/;

function typedIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => (ADDRESS.test(key) ? [] : typedIn(inner)));
}
