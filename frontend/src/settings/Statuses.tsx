import { useState } from "react";
import { rows, useMirror } from "../api/mirrors";
import { outbox, send } from "../api/outbox";
import { useStore } from "../api/store";
import { withEdits } from "../jobs/model";
import { Card, Dialog } from "../ui/Dialog";
import { Field, Form, itemsIn, Options, textOf } from "../ui/Form";
import { IconButton } from "../ui/Icon";
import { SavedField } from "../ui/SavedField";
import { counted, folded } from "../ui/words";
import type { Board } from "./edits";

export function Statuses({ board }: { board: Board }) {
  const [jobs, edits] = [useMirror(rows).items, useStore(outbox)];
  const [removed, ask] = useState<{ name: string; count: number } | null>(null);
  const names = board.statuses.map((status) => status.name);

  async function add(data: FormData) {
    const name = textOf(data, "name");
    if (names.map(folded).includes(folded(name))) throw new Error(`There is a status “${name}” already.`);
    const add_status = { name, after: textOf(data, "after"), sent: data.has("sent"), terminal: data.has("terminal") };
    await send("set_board", { add_status });
  }
  function remove(name: string) {
    const count = [...jobs.values()].filter((job) => withEdits(job, edits).status === name).length;
    if (count) ask({ name, count });
    else void send("set_board", { remove_status: name });
  }
  function setIndustries(typed: string) {
    const [old, now] = [board.industries, itemsIn(typed)];
    const [add_industries, remove_industries] = [
      now.filter((one) => !old.includes(one)),
      old.filter((one) => !now.includes(one)),
    ];
    if (add_industries.length || remove_industries.length)
      void send("set_board", { add_industries, remove_industries });
  }

  return (
    <Card title="Statuses">
      <ol className="plain row tight wrap chips">
        {board.statuses.map(({ name, sent, terminal }) => (
          <li key={name} className={`pill ${terminal ? "neutral" : sent ? "good" : "info"}`}>
            {name}
            {board.own_statuses.some((status) => status.name === name) && (
              <IconButton icon="close" label={`Remove the status ${name}`} onClick={() => remove(name)} />
            )}
          </li>
        ))}
      </ol>
      <Form submit="Add the status" act={add} repeats>
        <div className="fields">
          <Field label="A status of your own">
            <input name="name" required maxLength={60} placeholder="Phone screen" />
          </Field>
          <Field label="It comes after">
            <select name="after" defaultValue="Applied">
              <Options of={names} />
            </select>
          </Field>
          <label className="row">
            <input type="checkbox" name="sent" defaultChecked /> The documents are sent, and stay
          </label>
          <label className="row">
            <input type="checkbox" name="terminal" /> The application has ended
          </label>
        </div>
      </Form>
      <div className="fields">
        <SavedField
          label="Days until a follow-up"
          type="number"
          required
          min={1}
          max={365}
          value={board.follow_up_days}
          save={(typed) => void send("set_board", { follow_up_days: Number(typed) })}
        />
        <SavedField
          label="Your list of industries"
          placeholder="With commas between them"
          value={board.industries.join(", ")}
          save={setIndustries}
        />
      </div>
      {removed && <Removal {...removed} names={names} close={() => ask(null)} />}
    </Card>
  );
}

function Removal({ name, count, names, close }: { name: string; count: number; names: string[]; close: () => void }) {
  const remove = (data: FormData) =>
    send("set_board", { remove_status: name, move_jobs_to: textOf(data, "status") }).then(close);
  return (
    <Dialog title={`Remove “${name}”?`} close={close}>
      <Form submit="Move them and remove it" act={remove}>
        <Field label={`It is the status of ${counted(count, "job")}. Move them to`}>
          <select name="status" defaultValue={names[names.indexOf(name) - 1]}>
            <Options of={names.filter((other) => other !== name)} />
          </select>
        </Field>
      </Form>
    </Dialog>
  );
}
