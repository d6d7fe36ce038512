import { useEffect, useRef, useState } from "react";
import { canEdit } from "../api/identity";
import type { HistoryEntry } from "../api/operations";
import { outbox, send } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { nameOf } from "../live/presence";
import { Loading, Pill } from "../ui/Notice";
import { hrefOf, useTitle } from "../ui/route";
import { momentOf } from "../ui/words";

const AT_A_TIME = 30;

export function ActivityPage({ sought }: { sought: number }) {
  useTitle("Activity");
  return (
    <div className="page narrow">
      <h1>Activity</h1>
      <section className="card" aria-label="Changes">
        <History sought={sought} />
      </section>
    </div>
  );
}

interface Props {
  /** Only the changes of this job and its documents. */
  tracker?: string;
  before?: number;
  /** The `first_id` of a row to point at. Older rows are read until it is there. */
  sought?: number;
}

export function History({ tracker, before, sought }: Props) {
  const { data, error } = useRead("get_history", { tracker_path: tracker, before, limit: AT_A_TIME });
  const [hasMore, setMore] = useState(false);
  if (!data) return <Loading error={error} />;
  const last = data.changes[AT_A_TIME - 1];
  const isFurtherBack = !!sought && !!last && sought < last.id && data.changes.every((one) => one.first_id !== sought);
  return (
    <>
      {!data.changes.length && !before && <p className="muted">Nothing has been changed yet.</p>}
      <ul className="plain ruled">
        {data.changes.map((change) => (
          <Change key={change.first_id} change={change} linksJob={!tracker} isSought={change.first_id === sought} />
        ))}
      </ul>
      {last &&
        (hasMore || isFurtherBack ? (
          <History tracker={tracker} before={last.id} sought={isFurtherBack ? sought : undefined} />
        ) : (
          <button className="start" onClick={() => setMore(true)}>
            Show older changes
          </button>
        ))}
    </>
  );
}

function Change({ change, linksJob, isSought }: { change: HistoryEntry; linksJob: boolean; isSought: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => void (isSought && row.current?.focus()), [isSought]);
  const isUndoing = useStore(outbox).some((edit) => edit.name === "undo" && edit.request.change_id === change.id);
  const isUndone = change.undone || isUndoing;
  const path = linksJob && change.job?.tracker_path;
  return (
    <li ref={row} className="row top change" tabIndex={-1} aria-current={isSought || undefined}>
      <div className="grow">
        <p className={isUndone ? "undone" : undefined}>{change.words}</p>
        <small className="row tight wrap">
          <span className="swatch" data-origin={change.actor_class} />
          {nameOf(change.actor_id)} · {momentOf(change.time)}
          {path && <a href={hrefOf("job", { path })}>Open the job</a>}
        </small>
        {change.files.length > 0 && (
          <details>
            <summary>Details</summary>
            {change.files.map((file) => (
              <div key={file.path} className="changed-file">
                <small>{file.path}</small>
                {file.old.length > 0 && <del>{file.old.join("\n")}</del>}
                {file.new.length > 0 && <ins>{file.new.join("\n")}</ins>}
              </div>
            ))}
          </details>
        )}
      </div>
      {isUndone && <Pill>Undone</Pill>}
      {!isUndone && canEdit && change.offers && (
        <button onClick={() => void send("undo", { change_id: change.id })}>
          {change.offers === "redo" ? "Redo" : "Undo"}
        </button>
      )}
    </li>
  );
}
