import { call, type ReplyOf } from "../api/client";
import { send } from "../api/outbox";
import { Card } from "../ui/Dialog";
import { Field, Form, itemsIn, Options, textOf } from "../ui/Form";
import { IconButton } from "../ui/Icon";
import { InPlace } from "../ui/InPlace";

export function Statuses({ board }: { board: ReplyOf<"get_board"> }) {
  const own = board.own_statuses;

  function add(data: FormData) {
    const status = {
      name: textOf(data, "name"),
      after: textOf(data, "after"),
      sent: data.has("sent"),
      terminal: data.has("terminal"),
    };
    return call("set_board", { statuses: [...own, status] });
  }
  function remove(name: string) {
    const after = own.find((status) => status.name === name)?.after ?? null;
    const rest = own
      .filter((status) => status.name !== name)
      .map((status) => (status.after === name ? { ...status, after } : status));
    void send("set_board", { statuses: rest });
  }
  const setIndustries = (typed: string) => void send("set_board", { industries: itemsIn(typed) });

  return (
    <Card title="Statuses">
      <ol className="plain row tight wrap chips">
        {board.statuses.map(({ name, sent, terminal }) => (
          <li key={name} className={`pill ${terminal ? "neutral" : sent ? "good" : "info"}`}>
            {name}
            {own.some((status) => status.name === name) && (
              <IconButton icon="close" label={`Remove the status ${name}`} onClick={() => remove(name)} />
            )}
          </li>
        ))}
      </ol>
      <Form key={own.length} submit="Add the status" act={add}>
        <div className="fields">
          <Field label="A status of your own">
            <input name="name" required maxLength={60} placeholder="Phone screen" />
          </Field>
          <Field label="It comes after">
            <select name="after" defaultValue="Applied">
              <Options of={board.statuses.map((status) => status.name)} />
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
      <dl className="details wide">
        <div>
          <dt>Days until a follow-up</dt>
          <dd className="boxed">
            <InPlace
              type="number"
              label="Days until a follow-up"
              value={String(board.follow_up_days)}
              save={(typed) => void send("set_board", { follow_up_days: Number(typed) })}
            />
          </dd>
        </div>
        <div>
          <dt>Your list of industries</dt>
          <dd className="boxed">
            <InPlace label="Industries" value={board.industries.join(", ")} save={setIndustries} />
          </dd>
        </div>
      </dl>
    </Card>
  );
}
