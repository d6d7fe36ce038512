import { useState } from "react";
import { call } from "../api/client";
import { send } from "../api/outbox";
import { useAction } from "../api/useAction";
import { askModel, useHasModel } from "../job/Models";
import { Card } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { InPlace } from "../ui/InPlace";
import { Pill } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { whyItCannotCount } from "./criterion";
import { CriterionDialog } from "./CriterionDialog";
import { BUILT_IN_CRITERIA, type Board } from "./edits";

const MOST_ASKED = 100;

async function evaluateOpenJobs(statuses: string[]) {
  const { jobs } = await call("list_jobs", { statuses, limit: MOST_ASKED });
  if (jobs.length) await askModel({ stage: "evaluate", tracker_paths: jobs.map((job) => job.tracker_path) });
}

export function Criteria({ board }: { board: Board }) {
  const [edited, edit] = useState<{ id?: string } | null>(null);
  const { busy, run } = useAction();
  const open = board.statuses.filter((status) => !status.terminal).map((status) => status.name);
  const add = (
    <button onClick={() => edit({})}>
      <Icon name="add" /> Add a criterion
    </button>
  );
  return (
    <Card title="Scoring" action={add}>
      <p className="muted">
        A job's score is the weighted mean of what is known. A knockout multiplies it by its penalty.
      </p>
      <ul className="plain ruled">
        {Object.entries(board.criteria).map(([id, criterion]) => (
          <li key={id} className="row">
            <span className="grow">
              {criterion.label} {criterion.knockout && <Pill tone="bad">Knockout × {criterion.penalty ?? 0}</Pill>}
              <small className="read">
                {id === "pay" && criterion.best === null && criterion.minimum === null ? (
                  <a href={hrefOf("career", { part: "preferences" })}>It counts once you give your lowest pay.</a>
                ) : (
                  whyItCannotCount(criterion)
                )}
              </small>
            </span>
            <small className="for-desktop">Weight</small>
            <span className="boxed weight">
              <InPlace
                type="number"
                label={`Weight of ${criterion.label}`}
                value={String(criterion.weight ?? 0)}
                save={(typed) => void send("set_score_criterion", { id, weight: Number(typed) })}
              />
            </span>
            <IconButton icon="edit" label={`Edit ${criterion.label}`} onClick={() => edit({ id })} />
            <IconButton
              icon="remove"
              label={`${BUILT_IN_CRITERIA.includes(id) ? "Reset" : "Remove"} ${criterion.label}`}
              disabled={!(id in board.own_values)}
              onClick={() => void send("set_score_criterion", { id, remove: true })}
            />
          </li>
        ))}
      </ul>
      {useHasModel() && (
        <button className="start" disabled={busy} onClick={() => run(() => evaluateOpenJobs(open))}>
          Let the model evaluate the {MOST_ASKED} newest open jobs
        </button>
      )}
      {edited && <CriterionDialog {...edited} board={board} close={() => edit(null)} />}
    </Card>
  );
}
