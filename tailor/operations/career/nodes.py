"""Changing the career or a snapshot, node by node."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tailor.career.lists import list_items, parse_skill_line
from tailor.career.publications import publication_parts
from tailor.career.tree.chronology import insert_in_place
from tailor.career.tree.nodes import SHAPES, Data, Node, NodeIndex, NodeKind, Selection, new_id
from tailor.documents.snapshots.including import include
from tailor.language.words import one_line
from tailor.operations.base import Call, Request
from tailor.operations.career.fixed_facts import add_fact, change_fact
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.career.tree_editing import EditReply, EditRequest, edit_tree
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

NodeId = Annotated[str, Field(min_length=1, max_length=80)]
NodeIds = Annotated[list[NodeId], Field(max_length=1000)]
Text = Annotated[str, Field(max_length=2 << 20)]


class Rewording(Request):
    id: NodeId
    text: Text


class NodeData(Request):
    """Give only the fields to set. Texts are inline Markdown."""

    text: Text | None = None
    """The text of a bullet, variant, summary, paragraph, skill, fact or contact."""
    title: Text | None = None
    """The title of an entry, section or skill group."""
    organization: Text | None = None
    location: Text | None = None
    dates: Text | None = None
    name: Text | None = None
    headline: Text | None = None
    paragraph: bool | None = None
    """Prints without a bullet mark."""
    pinned: bool | None = None
    """Always prints."""
    excluded: bool | None = None
    """Never prints."""
    locked: bool | None = None
    """An agent cannot change it without force."""

    def applied_to(self, data: Data) -> Data:
        given: dict[str, Any] = self.model_dump(exclude_none=True)
        given.update({key: one_line(value) for key, value in given.items() if isinstance(value, str)})
        return replace(data, **given)


class CreateNodeRequest(EditRequest):
    parent_id: NodeId
    kind: NodeKind
    data: NodeData
    active: bool | None = None
    """Select it at once."""
    id: Annotated[str, Field(pattern=r"^[a-z]+-[0-9a-f]{5,20}$")] | None = None
    """An id such as `bullet-3f2a9`, so that further edits can be made before the reply has come."""


def create_node(call: Call, request: CreateNodeRequest) -> EditReply:
    """Add a node, such as a `variant` under a bullet or a `bullet` under an entry. It is inactive until it is selected.

    An agent's node is only `proposed`, and exists once the person approves it. A FIXED fact (entry, contact, fact),
    for which an agent needs force, and a line for the career are added to the master resume. A variant
    under `identity` is a further headline.
    """

    def change(editing: TreeEditing) -> str:
        parent = editing.node(request.parent_id)
        if request.kind not in parent.shape.children or request.kind in ("identity", "part"):
            raise invalid(f"`{parent.id}` is a {parent.kind}, and cannot take a new {request.kind}.")
        node = Node(unused_node_id(editing, request.kind), request.kind, data=request.data.applied_to(Data()))
        if not any(node.wording.values()) and request.kind != "skill_group":
            message = f"A {request.kind} needs `data.{SHAPES[request.kind].fields[0]}`."
            raise invalid(Notice("new_line_is_empty", message))
        new = _normalize_new_node(editing, parent, node)
        if request.id and request.id not in NodeIndex(editing.tree).nodes | NodeIndex(editing.career.tree).nodes:
            new[0].id = request.id
        for one in new:
            if one.is_fixed:
                add_fact(editing, parent, one)
            add_inactive(parent, one)
            parent.set_active(one.id, bool(request.active))
        editing.summary = f"added {node.label} under {parent.id}"
        return new[0].id

    return edit_requested_tree(call, request, "create_node", change)


def _normalize_new_node(editing: TreeEditing, parent: Node, node: Node) -> list[Node]:
    """A person's `Go, Rust` becomes two skills, and their bullet in a section of skills becomes a group."""
    if node.kind == "entry" and not node.data.title:
        node.set(title=node.data.organization, organization="")
    if editing.by_agent or not (node.kind == "skill" or (parent.data.type == "skills" and node.kind == "bullet")):
        return [node]
    title, texts = parse_skill_line(node.text) if node.kind == "bullet" else ("", list_items(node.text))
    skills = [Node(unused_node_id(editing, "skill"), "skill", data=replace(node.data, text=text)) for text in texts]
    if node.kind == "skill":
        return skills
    group_id, selection = unused_node_id(editing, "skill_group"), Selection([skill.id for skill in skills])
    return [Node(group_id, "skill_group", data=Data(title=title), selection=selection, children=skills)]


class UpdateNodeRequest(EditRequest):
    id: NodeId
    data: NodeData = NodeData()
    confirm: bool | None = None
    """The person says that its `outdated` wording is still true, so that it prints again. An agent needs force."""


def update_node(call: Call, request: UpdateNodeRequest) -> EditReply:
    """Reword a node, or pin, exclude or lock it.

    An agent's text is only `proposed`; once approved, it is a variant beside the person's line. A number, employer,
    title, credential or product that the career lacks is refused. Changing a FIXED fact changes the master resume,
    for which an agent needs force; only a headline can differ from job to job.
    """

    def change(editing: TreeEditing) -> str:
        node = editing.node(request.id)
        is_typed_again = node.outdated is not None and node.outdated.text == request.data.applied_to(Data()).text
        if request.confirm or (is_typed_again and not editing.by_agent):
            _confirm(editing, node)
        changed_node(editing, node, request.data)
        if node.id in editing.permissions.confirmed:
            editing.summary += ", and confirmed it"
        return node.id

    return edit_requested_tree(call, request, "update_node", change)


def _confirm(editing: TreeEditing, node: Node) -> None:
    snapshot = editing.document.snapshot() if editing.document else None
    if node.outdated and snapshot and node.id not in snapshot.waiting:
        message = f"{node.label} is outdated in the career, for every job. Confirm it there, with no job named."
        raise invalid(Notice("outdated_in_the_career", message))
    if node.outdated:
        node.set_text(node.outdated.text)
        editing.permissions.confirmed.add(node.id)


def changed_node(editing: TreeEditing, node: Node, data: NodeData) -> str:
    changed = replace(node, data=data.applied_to(node.data))
    editing.summary = f"changed {node.label}"
    if changed.wording != node.wording:
        editing.summary += f' to "{changed.words[:200]}"'
    editing.summary += "".join(f" {key}={value}" for key, value in data if isinstance(value, bool))
    if node.is_fixed and changed.wording != node.wording:
        change_fact(editing, node, changed)
    node.data = changed.data
    if editing.document and data.headline is not None:  # The job's own headline replaces the one chosen for it.
        node.choose_variant(None)
    if data.pinned and editing.document:
        include(NodeIndex(editing.tree), node, editing.career.tree)
    elif data.pinned:
        NodeIndex(editing.tree).activate(node.id)
    return node.id


class MoveNodeRequest(EditRequest):
    id: NodeId
    parent_id: NodeId | None = None
    """By default it stays under its parent."""
    index: Annotated[int, Field(ge=0)] | None = None
    """Its place among its siblings, from 0. By default the last."""


def move_node(call: Call, request: MoveNodeRequest) -> EditReply:
    """Give a node another place or parent. Only the person can put a bullet under another employer."""

    def change(editing: TreeEditing) -> str:
        node, old = editing.node(request.id), editing.parent(request.id)
        new, was_active = editing.node(request.parent_id or old.id), node.id in old.selection.active
        if node.kind not in new.shape.children:
            raise invalid(f"`{new.id}` is a {new.kind}, and cannot hold a {node.kind}.")
        order = [child.id for child in new.ordered() if child is not node]
        order.insert(len(order) if request.index is None else request.index, node.id)
        if new is not old:
            old.drop(node.id)
            new.add(node, active=was_active)
        new.selection.order = order
        editing.summary = f"moved {node.label} to place {order.index(node.id)} under {new.id}"
        return node.id

    return edit_requested_tree(call, request, "move_node", change)


class DeleteNodeRequest(EditRequest):
    id: NodeId


def delete_node(call: Call, request: DeleteNodeRequest) -> EditReply:
    """Remove a node and all below it. A person's deletion from the career takes the line out of the master resume.

    An agent's deletion only makes such a line inactive, as `set_selection` does. `undo` brings a deleted node back.
    """

    def change(editing: TreeEditing) -> str:
        editing.summary = f"deleted {editing.node(request.id).label}"
        if request.id == editing.tree.id:
            editing.tree = Node(editing.tree.id, editing.tree.kind)
            return request.id
        parent = editing.parent(request.id)
        parent.drop(request.id)
        if parent.kind == "skill_group" and not parent.children:
            editing.parent(parent.id).drop(parent.id)
        return request.id

    return edit_requested_tree(call, request, "delete_node", change)


class SetSelectionRequest(EditRequest):
    id: NodeId
    """The parent whose children are chosen from."""
    active: NodeIds | None = None
    """All the children that are to be active."""
    add: NodeIds | None = None
    remove: NodeIds | None = None
    order: NodeIds | None = None
    """Children that come first, in this order. An empty list gives the order back to the build."""
    max_count: Annotated[int, Field(ge=-1)] | None = None
    """At most how many children print; -1 for no maximum."""


def set_selection(call: Call, request: SetSelectionRequest) -> EditReply:
    """Activate, deactivate, order or limit a node's children. Deactivating never deletes."""

    def change(editing: TreeEditing) -> str:
        node = editing.node(request.id)
        selection, children = node.selection, {child.id for child in node.children}
        add, remove = request.add or [], request.remove or []
        for child_id in (*(request.active or ()), *add, *remove, *(request.order or ())):
            if child_id not in children:
                message = f"`{child_id}` is no child of `{node.id}`. `get_tree` lists them."
                raise invalid(Notice("ticked_line_is_gone", message))
        if editing.document:
            cited = publication_parts(editing.career.tree)
            for child in map(editing.node, add):
                has_sub_bullets = child.kind in ("bullet", "fact") and child.children
                if has_sub_bullets or child.id in cited:  # It brings those, or the rest of its publication.
                    include(NodeIndex(node), child, editing.career.tree)
                elif child.kind == "variant" and node.kind == "identity":
                    node.choose_variant(child.id)
        active = selection.active if request.active is None else request.active
        selection.active = [child_id for child_id in dict.fromkeys(active + add) if child_id not in remove]
        if request.order is not None:
            selection.order = list(request.order)
        if request.max_count is not None:
            selection.max_count = None if request.max_count < 0 else request.max_count
        if editing.document and request.max_count not in (None, -1) and not (request.active or add):
            selection.active = [child.id for child in node.active()][: request.max_count]
        given = request.model_dump(include={"active", "add", "remove", "order", "max_count"}, exclude_none=True)
        editing.summary = f"selected under {node.label}: {', '.join(f'{key} {value}' for key, value in given.items())}"
        return node.id

    return edit_requested_tree(call, request, "set_selection", change)


def edit_requested_tree(
    call: Call, request: EditRequest, operation: str, change: Callable[[TreeEditing], str]
) -> EditReply:
    item = request.item(request.tracker_path, request.document, request.profile_id)
    return edit_tree(call, request, operation, change, item, force=request.force)


def unused_node_id(editing: TreeEditing, kind: NodeKind) -> str:
    return new_id(kind, uuid.uuid4().hex, NodeIndex(editing.tree).nodes | NodeIndex(editing.career.tree).nodes)


def add_inactive(parent: Node, node: Node) -> None:
    insert_in_place(parent, node, active=False)
    if node.kind == "variant" and parent.kind != "identity" and parent.selection.max_count is None:
        parent.selection.max_count = 1
