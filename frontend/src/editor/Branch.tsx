import { useState, type ReactNode } from "react";
import { canEdit } from "../api/identity";
import { send } from "../api/outbox";
import { SharedText } from "../live/SharedText";
import { Grip } from "../ui/Grip";
import { Icon } from "../ui/Icon";
import { InPlace } from "../ui/InPlace";
import { Message, Pill } from "../ui/Notice";
import { inWords } from "../ui/words";
import { useEditing } from "./context";
import { spansOf } from "./inline";
import { nameOf, NodeMenu } from "./NodeMenu";
import { Outdated } from "./Outdated";
import {
  isActive,
  kindsUnder,
  labelOf,
  LONG,
  ordered,
  readable,
  variantsOf,
  type Kind,
  type Node,
  type Wording,
} from "./tree";

const FIELDS: Partial<Record<Kind, Wording[]>> = {
  identity: ["name", "headline"],
  section: ["title"],
  skill_group: ["title"],
  entry: ["title", "organization", "location", "dates"],
};

/** A node's children, which can be dragged among themselves. */
export function Branch({ node, headerMark }: { node: Node; headerMark?: ReactNode }) {
  const { which, add } = useEditing();
  const [dragged, setDragged] = useState<Node | null>(null);
  const children = ordered(node);
  const put = ({ id }: Node, index: number) =>
    index >= 0 && index < children.length && void send("move_node", { ...which, id, index });
  if (!children.length)
    return (
      canEdit &&
      node.kind === "section" && (
        <div className="row tight wrap branch">
          {kindsUnder(node).map((kind) => (
            <button key={kind} className="quiet accent" onClick={() => add(node, kind)}>
              <Icon name="add" /> Add {nameOf(kind, node)}
            </button>
          ))}
        </div>
      )
    );
  return (
    <ul className={`plain branch of-${node.kind}`}>
      {children.map((child, at) => (
        <li
          key={child.id}
          className={`node a-${child.kind} ${isActive(child, node) ? "" : "inactive"}`}
          data-node={child.id}
          onDragOver={(event) => dragged && event.preventDefault()}
          onDrop={() => dragged && dragged.id !== child.id && put(dragged, at)}
        >
          <div className="node-line">
            {canEdit && (
              <Grip
                of={labelOf(child)}
                lift={(isLifted) => setDragged(isLifted ? child : null)}
                step={(by) => put(child, at + by)}
              />
            )}
            <Toggle node={child} parent={node} />
            <div className="grow">
              <Words node={child} />
              <Marks node={child} parent={node} />
              <Outdated node={child} />
            </div>
            {child.kind === "identity" && headerMark}
            {canEdit && <NodeMenu node={child} step={(by) => put(child, at + by)} />}
          </div>
          <Branch node={child} />
        </li>
      ))}
    </ul>
  );
}

/** Of a bullet's variants, only one prints. */
function Toggle({ node, parent }: { node: Node; parent: Node }) {
  const { which } = useEditing();
  const isOn = isActive(node, parent);
  if (!canEdit)
    return (
      <span className="tick" role="img" aria-label={isOn ? "On" : "Off"}>
        {isOn && <Icon name="check" />}
      </span>
    );

  function toggle() {
    const { id } = parent;
    if (node.data?.excluded || (isOn && node.data?.pinned))
      void send("update_node", { ...which, id: node.id, data: { excluded: false, pinned: false } });
    const rivals =
      node.kind === "variant" && which.tracker_path ? variantsOf(parent).filter((one) => one !== node.id) : [];
    void send(
      "set_selection",
      isOn ? { ...which, id, remove: [node.id] } : { ...which, id, add: [node.id], remove: rivals },
    );
  }
  return <input type="checkbox" aria-label={`Include ${labelOf(node)}`} checked={isOn} onChange={toggle} />;
}

/** Null for a line that has no marks. A link is only styled, because a click on a line edits it. */
function formatted(markdown: string): ReactNode {
  if (readable(markdown) === markdown) return null;
  return spansOf(markdown).map(({ text, styles }, at) => (
    <span key={at} className={styles.map((style) => `as-${style}`).join(" ")}>
      {text}
    </span>
  ));
}

function Words({ node }: { node: Node }) {
  const { which, texts } = useEditing();
  const { id, kind, data = {} } = node;
  if (kind === "part") return <b className="read">{inWords(data.type ?? "")}</b>;
  if (LONG.includes(kind))
    return (
      <SharedText
        texts={texts}
        id={id}
        label={inWords(kind)}
        saved={data.text ?? ""}
        placeholder="Empty, so it does not print"
        format={formatted}
      />
    );
  const fields = FIELDS[kind] ?? ["text"];
  const isBlank = !fields.some((field) => data[field]);
  const lacking = (field: Wording) =>
    isBlank && field === fields[0] ? (
      <span className="muted blank">{kind === "skill_group" ? "Skills with no label" : `No ${field}`}</span>
    ) : (
      canEdit && <span className="muted on-hover">+ {field}</span>
    );
  return (
    <div className="words">
      {fields.map((field) => (
        <InPlace
          key={field}
          label={field === "text" ? inWords(kind) : inWords(field)}
          value={data[field] ?? ""}
          shown={readable(data[field] ?? "") || lacking(field)}
          save={(typed) => void send("update_node", { ...which, id, data: { [field]: typed } })}
        />
      ))}
    </div>
  );
}

function Marks({ node, parent }: { node: Node; parent: Node }) {
  const { cuts, which } = useEditing();
  const count = LONG.includes(node.kind) ? variantsOf(node).length : (node.selection?.active.length ?? 0);
  const most = node.selection?.max_count;
  const cut = !isActive(node, parent) && node.kind !== "skill" && cuts.get(node.id);
  return (
    <div className="marks">
      {node.kind === "variant" && <Pill>{parent.kind === "identity" ? "Another headline" : "Variant"}</Pill>}
      {node.kind === "identity" && variantsOf(node).length > 0 && (
        <Pill tone="info">
          {which.tracker_path ? "The ticked headline prints instead" : "The headline that best fits the job prints"}
        </Pill>
      )}
      {LONG.includes(node.kind) && count > 0 && (
        <Pill tone="info">
          {which.tracker_path ? "The ticked variant prints instead" : "A ticked variant may print instead"}
        </Pill>
      )}
      {node.data?.pinned && <Pill tone="info">Pinned</Pill>}
      {node.data?.locked && <Pill tone="info">Locked</Pill>}
      {node.data?.excluded && <Pill>Never prints</Pill>}
      {node.by_agent && <Pill tone="warn">By an agent</Pill>}
      {node.unsourced && <Pill tone="bad">Not in your career</Pill>}
      {node.untranslated && <Pill tone="warn">Not translated</Pill>}
      {most !== undefined && (count > most || !LONG.includes(node.kind)) && (
        <Pill tone={count > most ? "warn" : "neutral"} title="Chosen, of the most that may print">
          {count} / {most}
        </Pill>
      )}
      {cut && (
        <small>
          Cut: <Message text={cut} />
        </small>
      )}
      {node.flags?.map((text) => (
        <small key={text}>{text}</small>
      ))}
    </div>
  );
}
