import { useState } from "react";
import { call } from "../api/client";
import { canEdit } from "../api/identity";
import type { HistoryEntry } from "../api/operations";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { nameOf } from "../live/presence";
import { Loading, Pill } from "../ui/Notice";
import { useTitle } from "../ui/route";
import { momentOf } from "../ui/words";

const AT_A_TIME = 30;

export function ActivityPage() {
  useTitle("Activity");
  return (
    <div className="page narrow">
      <h1>Activity</h1>
      <section className="card" aria-label="Changes">
        <History />
      </section>
    </div>
  );
}

/** With a `tracker`, of that job and its documents. */
export function History({ tracker, before }: { tracker?: string; before?: number }) {
  const { data, error } = useRead("get_history", { tracker_path: tracker, before, limit: AT_A_TIME });
  const [hasMore, setMore] = useState(false);
  if (!data) return <Loading error={error} />;
  const changes = data.changes.filter(
    (change) => change.operation === "unplaced_text" || (change.files.length && change.actor_id !== "build"),
  );
  const last = data.changes[AT_A_TIME - 1];
  return (
    <>
      {!changes.length && !before && !last && <p className="muted">Nothing has been changed yet.</p>}
      <ul className="plain ruled">
        {changes.map((change) => (
          <Change key={change.id} change={change} />
        ))}
      </ul>
      {last &&
        (hasMore ? (
          <History tracker={tracker} before={last.id} />
        ) : (
          <button className="start" onClick={() => setMore(true)}>
            Show older changes
          </button>
        ))}
    </>
  );
}

function Change({ change }: { change: HistoryEntry }) {
  const { busy, run } = useAction();
  return (
    <li className="row top">
      <details className="grow change">
        <summary>
          <span className={change.undone ? "undone" : undefined}>
            {change.summary.replace(/^./, (first) => first.toUpperCase())}
          </span>
          <small className="row tight">
            <span className="swatch" data-origin={change.actor_class} />
            {nameOf(change.actor_id)} · {momentOf(change.time)}
          </small>
        </summary>
        {change.files.slice(0, 10).map((file) => (
          <div key={file.path} className="difference">
            <small>{file.path}</small>
            {file.old.length > 0 && <del>{file.old.join("\n")}</del>}
            {file.new.length > 0 && <ins>{file.new.join("\n")}</ins>}
          </div>
        ))}
      </details>
      {change.undone ? (
        <Pill>Undone</Pill>
      ) : (
        canEdit &&
        change.files.length > 0 && (
          <button disabled={busy} onClick={() => run(() => call("undo", { change_id: change.id }))}>
            {change.undoes ? "Redo" : "Undo"}
          </button>
        )
      )}
    </li>
  );
}
