import { send, sendThen, undoing } from "../api/outbox";
import { Dialog } from "../ui/Dialog";
import { Field, Form, textOf } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";
import { useEditing } from "./context";
import { kindsUnder, labelOf, LONG, newNodeId, type Kind, type Node, type Wording } from "./tree";

const NAMES: Partial<Record<Kind, string>> = { contact: "a header item", entry: "an entry", fact: "a line" };
export const nameOf = (kind: Kind, parent: Node) =>
  kind === "variant" && parent.kind === "identity"
    ? "another headline"
    : (NAMES[kind] ?? `a ${kind.replace("_", " ")}`);

export function NodeMenu({ node, step }: { node: Node; step: (by: number) => void }) {
  const { which, add } = useEditing();
  const { id, data = {} } = node;
  const { tracker_path } = which;
  const mark = (name: "pinned" | "locked") => void send("update_node", { ...which, id, data: { [name]: !data[name] } });

  function promote() {
    const then = ({ change_id }: { change_id: number | null }) =>
      notify(
        change_id
          ? "It is saved as a variant. Tick it under Career to let other jobs use it."
          : "Your career has this wording already.",
      );
    sendThen("promote_variant", { ...which, tracker_path: tracker_path ?? "", id }, then);
  }
  const remove = () =>
    sendThen("delete_node", { ...which, id }, (reply) =>
      notify(`Deleted “${labelOf(node)}”.`, { action: undoing(reply) }),
    );

  return (
    <Menu quiet label={`More for ${labelOf(node)}`} face={<Icon name="more" />}>
      {kindsUnder(node).map((kind) => (
        <button key={kind} onClick={() => add(node, kind)}>
          Add {nameOf(kind, node)}
        </button>
      ))}
      {tracker_path && LONG.includes(node.kind) && <button onClick={promote}>Save as a variant for other jobs</button>}
      <button onClick={() => mark("pinned")}>{data.pinned ? "Unpin" : "Pin: always print it"}</button>
      <button onClick={() => mark("locked")}>{data.locked ? "Unlock" : "Lock against agents"}</button>
      <button onClick={() => step(-1)}>Move up</button>
      <button onClick={() => step(1)}>Move down</button>
      {node.kind !== "part" && node.kind !== "identity" && (
        <button className="danger" onClick={remove}>
          Delete
        </button>
      )}
    </Menu>
  );
}

export function AddNode({ parent, kind, close }: { parent: Node; kind: Kind; close: () => void }) {
  const { which } = useEditing();
  const fields: Wording[] =
    kind === "entry"
      ? ["title", "organization", "location", "dates"]
      : kind === "section" || kind === "skill_group"
        ? ["title"]
        : ["text"];

  async function create(form: FormData) {
    const data = Object.fromEntries(fields.map((field) => [field, textOf(form, field)]));
    const active = form.has("active");
    await send("create_node", { ...which, parent_id: parent.id, id: newNodeId(kind), kind, data, active });
    close();
  }

  return (
    <Dialog title={`Add ${nameOf(kind, parent)}`} close={close}>
      <Form submit="Add" about={`${kind} ${parent.id} ${which.tracker_path ?? ""}`} act={create}>
        {fields.map((field, at) => (
          <Field
            key={field}
            label={inWords(field)}
            hint={
              kind === "contact"
                ? "Such as a link, or “Nationality: Swiss”."
                : field === "dates"
                  ? "Such as March 2021 – present."
                  : undefined
            }
          >
            {LONG.includes(kind) ? (
              <textarea
                name={field}
                rows={3}
                required
                defaultValue={kind === "variant" ? (parent.data?.text ?? "") : ""}
              />
            ) : (
              <input name={field} required={!at} />
            )}
          </Field>
        ))}
        {!(kind === "variant" && which.tracker_path) && (
          <label className="row">
            <input type="checkbox" name="active" defaultChecked={kind !== "variant"} />
            {which.tracker_path ? "Print it" : "Jobs may use it"}
          </label>
        )}
      </Form>
    </Dialog>
  );
}
