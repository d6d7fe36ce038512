import { useState } from "react";
import { call, type ReplyOf } from "../api/client";
import type { Criterion } from "../api/operations";
import { send } from "../api/outbox";
import { useAction } from "../api/useAction";
import { askModel, useHasModel } from "../job/Models";
import { BUILT_IN_CRITERIA } from "../jobs/columns";
import { Card, Dialog } from "../ui/Dialog";
import { Field, Form, listOf, numberOf, Options, textOf } from "../ui/Form";
import { Icon, IconButton } from "../ui/Icon";
import { InPlace } from "../ui/InPlace";
import { Pill } from "../ui/Notice";
import { idFor } from "../ui/words";

const MOST_ASKED = 100;

async function evaluateOpenJobs(statuses: string[]) {
  const { jobs } = await call("list_jobs", { statuses, limit: MOST_ASKED });
  if (jobs.length) await askModel({ stage: "evaluate", tracker_paths: jobs.map((job) => job.tracker_path) });
}

export function Criteria({ board }: { board: ReplyOf<"get_board"> }) {
  const [edited, edit] = useState<{ id?: string; criterion?: Criterion } | null>(null);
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
            <IconButton icon="edit" label={`Edit ${criterion.label}`} onClick={() => edit({ id, criterion })} />
            <IconButton
              icon="remove"
              label={`${BUILT_IN_CRITERIA.includes(id) ? "Reset" : "Remove"} ${criterion.label}`}
              disabled={!board.own_criteria.includes(id)}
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
      {edited && <CriterionDialog {...edited} taken={Object.keys(board.criteria)} close={() => edit(null)} />}
    </Card>
  );
}

function CriterionDialog({
  id,
  criterion,
  taken,
  close,
}: {
  id?: string;
  criterion?: Criterion;
  taken: string[];
  close: () => void;
}) {
  const [type, setType] = useState(criterion?.type ?? "boolean");
  const [knockout, setKnockout] = useState(!!criterion?.knockout);

  async function save(data: FormData) {
    const label = textOf(data, "label");
    const pairs = listOf(data, "choices").map((pair) => pair.split(":").map((part) => part.trim()));
    if (pairs.some(([, share]) => !share || isNaN(Number(share))))
      throw new Error("Write the choices as in “small: 1, large: 0.5”.");
    // Only what was changed is sent, so that the rest keeps following the preferences.
    const numbers = (["weight", "worst", "best", "minimum", "penalty"] as const).filter(
      (name) => numberOf(data, name) !== criterion?.[name],
    );
    await call("set_score_criterion", {
      id: id ?? idFor(label, taken),
      ...{ label, type, knockout },
      ...Object.fromEntries(numbers.map((name) => [name, numberOf(data, name)])),
      choices: pairs.length ? Object.fromEntries(pairs.map(([name = "", share]) => [name, Number(share)])) : null,
    });
    close();
  }
  const number = (name: "weight" | "worst" | "best" | "minimum" | "penalty", label: string, usual?: number) => (
    <Field label={label}>
      <input name={name} type="number" step="any" defaultValue={criterion?.[name] ?? usual} />
    </Field>
  );

  return (
    <Dialog title={id ? "Edit the criterion" : "New criterion"} close={close}>
      <Form submit="Save the criterion" act={save}>
        <Field label="Name">
          <input name="label" required defaultValue={criterion?.label ?? ""} placeholder="Has stock options" />
        </Field>
        <div className="fields">
          <Field label="Kind">
            <select
              value={type}
              disabled={BUILT_IN_CRITERIA.includes(id ?? "")}
              onChange={({ target }) => setType(target.value as typeof type)}
            >
              <Options of={["boolean", "number", "choice"]} />
            </select>
          </Field>
          {number("weight", "Weight", 1)}
          {type === "number" && number("worst", "Worst value")}
          {type === "number" && number("best", "Best value")}
        </div>
        {type === "choice" && (
          <Field label="Choices" hint="Each with what it counts, from 0 to 1.">
            <input
              name="choices"
              required
              placeholder="small: 1, large: 0.5"
              defaultValue={Object.entries(criterion?.choices ?? {})
                .map((pair) => pair.join(": "))
                .join(", ")}
            />
          </Field>
        )}
        <label className="row">
          <input type="checkbox" checked={knockout} onChange={({ target }) => setKnockout(target.checked)} /> A job that
          fails it is knocked out
        </label>
        {knockout && (
          <div className="fields">
            {number("penalty", "Its score is multiplied by", 0)}
            {type === "number" && number("minimum", "It fails beyond")}
          </div>
        )}
      </Form>
    </Dialog>
  );
}
