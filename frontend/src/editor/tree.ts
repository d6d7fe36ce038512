import type { RequestOf } from "../api/client";
import type { NodeData } from "../api/operations";
import type { Edit } from "../api/outbox";
import { newId } from "../api/store";
import { spansOf } from "./inline";
import type { Which } from "./which";

export type Kind = RequestOf<"create_node">["kind"];
export type Wording = "text" | "title" | "organization" | "location" | "dates" | "name" | "headline";

export interface Node {
  id: string;
  kind: Kind;
  data?: NodeData & { type?: string };
  selection?: { active: string[]; order?: string[]; max_count?: number };
  by_agent?: boolean;
  unsourced?: boolean;
  untranslated?: string;
  flags?: string[];
  outdated?: { text: string; changed: string[] };
  children?: Node[];
}

export const LONG: Kind[] = ["bullet", "variant", "summary", "paragraph"];

export function ordered(node: Node): Node[] {
  const order = node.selection?.order ?? [];
  const rank = (child: Node) => (order.includes(child.id) ? order.indexOf(child.id) : order.length);
  return (node.children ?? []).toSorted((a, b) => rank(a) - rank(b));
}

export const isActive = (node: Node, parent: Node) =>
  !!parent.selection?.active.includes(node.id) && !node.data?.excluded;

/** The ids of its ticked variants. A bullet's other children are its sub-bullets. */
export const variantsOf = (node: Node) =>
  (node.children ?? []).flatMap(({ id, kind, outdated }) =>
    kind === "variant" && !outdated && node.selection?.active.includes(id) ? [id] : [],
  );

export const walk = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(walk)];

/** Inline Markdown without its marks. */
export const readable = (text: string) =>
  spansOf(text)
    .map((span) => span.text)
    .join("");

export function labelOf({ data = {}, kind, children = [] }: Node): string {
  const own = data.text ?? data.title ?? data.name ?? data.organization ?? data.type;
  const words =
    kind === "skill_group" && !own
      ? children.map(labelOf).join(", ") || "skills"
      : readable((own ?? kind).slice(0, 800));
  return words.length > 50 ? `${words.slice(0, 47)}…` : words;
}

const KEYS = ["tracker_path", "document", "format", "language", "profile_id"] as const;

/** The tree with the edits to it that are on their way. */
export function withEdits(tree: Node, which: Which, edits: Edit[]): Node {
  const own = edits.filter(({ request }) =>
    KEYS.every((key) => ((request as Which)[key] ?? null) === (which[key] ?? null)),
  );
  return own.reduce((now, edit) => edited(now, edit), tree);
}

function edited(node: Node, edit: Edit): Node {
  const id = "id" in edit.request ? edit.request.id : null;
  if (edit.name === "create_node" && edit.request.parent_id === node.id) return withChild(node, edit.request);
  const children = node.children?.filter((child) => edit.name !== "delete_node" || child.id !== id);
  const next = { ...node, children: children?.map((child) => edited(child, edit)) };
  if (node.id === id && edit.name === "update_node") {
    next.data = { ...node.data, ...edit.request.data };
    if (edit.request.confirm) next.outdated = undefined;
  }
  if (node.id === id && edit.name === "set_selection") {
    const { add, remove } = edit.request;
    const active = [...new Set([...(node.selection?.active ?? []), ...(add ?? [])])].filter(
      (one) => !remove?.includes(one),
    );
    next.selection = { ...node.selection, active };
  }
  if (edit.name === "move_node" && children?.some((child) => child.id === id)) {
    const others = ordered(node).flatMap((child) => (child.id === id ? [] : [child.id]));
    next.selection = {
      active: [],
      ...node.selection,
      order: others.toSpliced(edit.request.index ?? others.length, 0, edit.request.id),
    };
  }
  return next;
}

function withChild(parent: Node, { id, kind, data, active }: RequestOf<"create_node">): Node {
  if (!id || parent.children?.some((child) => child.id === id)) return parent;
  const selection = { ...parent.selection, active: [...(parent.selection?.active ?? []), ...(active ? [id] : [])] };
  return { ...parent, selection, children: [...(parent.children ?? []), { id, kind, data }] };
}

export const newNodeId = (kind: Kind) => `${kind.replace("skill_", "")}-${newId().slice(0, 5)}`;

const WITH_ENTRIES = ["experience", "education", "projects"];
const USUAL_CHILDREN: Partial<Record<Kind, Kind[]>> = {
  identity: ["contact", "variant"],
  entry: ["bullet"],
  skill_group: ["skill"],
  bullet: ["variant"],
  summary: ["variant"],
  paragraph: ["variant"],
};

/** What can be added under a node. */
export function kindsUnder({ kind, data, children = [] }: Node): Kind[] {
  if (kind === "part") return data?.type === "evidence" ? ["paragraph", "bullet"] : ["paragraph"];
  if (kind !== "section") return USUAL_CHILDREN[kind] ?? [];
  const present = children.map((child) => child.kind);
  if (WITH_ENTRIES.includes(data?.type ?? "")) return [...new Set<Kind>(["entry", ...present])];
  if (present.length) return [...new Set(present)];
  return data?.type === "skills" ? ["bullet"] : data?.type === "summary" ? ["summary"] : ["entry", "bullet"];
}
