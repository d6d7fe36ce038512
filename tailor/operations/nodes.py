"""Reading and changing a quarry or a snapshot, node by node."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tailor.build.run import Run
from tailor.compose.resume import printed_wording
from tailor.compose.tree import ROOT, SHAPES, Data, Index, Kind, Node, new_id
from tailor.compose.tree_file import read_tree
from tailor.operations.applications import built_up_to, require_snapshot, steps_of
from tailor.operations.base import Call, PathText, Reply, Request, Retriable
from tailor.operations.fixed_facts import add_fact, change_fact
from tailor.operations.tree_editing import Editing, EditReply, EditRequest, edit_tree, remembered
from tailor.workspace.errors import invalid

NodeId = Annotated[str, Field(min_length=1, max_length=80)]
NodeIds = Annotated[list[NodeId], Field(max_length=1000)]
Text = Annotated[str, Field(max_length=2 << 20)]


class NodeData(Request):
    """Give only the fields to set. Texts are inline Markdown."""

    text: Text | None = None
    """Of a bullet, variant, summary, skill, fact or contact."""
    title: Text | None = None
    """Of an entry, section or skill group."""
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

    def over(self, data: Data) -> Data:
        given: dict[str, Any] = self.model_dump(exclude_none=True)
        given.update({key: one_line(value) for key, value in given.items() if isinstance(value, str)})
        return replace(data, **given)


def one_line(text: str) -> str:
    return " ".join(text.encode("utf-8", "replace").decode().split())


class GetTreeRequest(Request):
    tracker_path: PathText | None = None
    """Read this job's snapshot. Without it, the quarry."""


class GetTreeReply(Reply):
    path: str
    """Where its file is, or will be once it is edited."""
    language: str
    edited: bool
    tree: dict[str, Any]
    """Nodes of `id`, `kind`, `tier`, `data`, `selection` and `children`."""
    warnings: list[str]


def get_tree(call: Call, request: GetTreeRequest) -> GetTreeReply:
    """Read the quarry (every wording of the career) or one job's snapshot (what its resume says), with node ids.

    A child counts only if its parent's `selection.active` lists it: in the quarry it is then eligible, and in a
    snapshot it prints.
    """
    workspace = call.workspace()
    if request.tracker_path:
        steps = built_up_to(call, request.tracker_path, "snapshot")
        require_snapshot(steps)
        remembered(call, workspace, steps.app.materials)
        stored, path, edited = steps.snapshot.stored, steps.snapshot.target, steps.snapshot.is_edited
    else:
        materials = Run(workspace, call.clock()).materials()
        stored = remembered(call, workspace, materials)
        path, edited = materials.quarry_path, materials.quarry_data is not None
    assert stored
    return GetTreeReply(
        path=workspace.locator(path),
        language=stored.language,
        edited=edited,
        tree=stored.tree.as_dict(),
        warnings=stored.warnings,
    )


class CreateNodeRequest(EditRequest):
    parent_id: NodeId
    kind: Kind
    data: NodeData


def create_node(call: Call, request: CreateNodeRequest) -> EditReply:
    """Add a node, such as a `variant` under a bullet or a `bullet` under an entry. It is inactive until it is selected.

    A variant is checked against its bullet. Text with no source can be activated only by a person, or with force. A
    FIXED fact (entry, contact, fact) is added to the master resume.
    """

    def change(editing: Editing) -> str:
        parent = editing.node(request.parent_id)
        if request.kind not in parent.shape.children or request.kind == "identity":
            raise invalid(f"`{parent.id}` is a {parent.kind}, and cannot take a new {request.kind}.")
        node = Node(_unused_id(editing, request.kind), request.kind, data=request.data.over(Data()))
        if not any(node.wording.values()) and request.kind != "skill_group":
            raise invalid(f"A {request.kind} needs `data.{SHAPES[request.kind].fields[0]}`.")
        node = add_fact(editing, parent, node) if node.is_fixed else node
        _add_inactive(parent, node)
        editing.summary = f"added {node.label} under {parent.id}"
        return node.id

    return _edit(call, request, "create_node", change)


class UpdateNodeRequest(EditRequest):
    id: NodeId
    data: NodeData


def update_node(call: Call, request: UpdateNodeRequest) -> EditReply:
    """Reword a node, or pin, exclude or lock it.

    A rewording is checked against its source: a new number, employer, title or technology is refused. Changing a FIXED
    fact changes the master resume, for which an agent needs force.
    """

    def change(editing: Editing) -> str:
        node = editing.node(request.id)
        was, changed = node.label, replace(node, data=request.data.over(node.data))
        marks = [f"{key}={value}" for key, value in request.data.model_dump().items() if isinstance(value, bool)]
        editing.summary = " ".join(
            [f"changed {was}", *([f'to "{changed.words[:200]}"'] * (changed.wording != node.wording)), *marks]
        )
        if node.is_fixed and changed.wording != node.wording and node.id in editing.stored.lines:
            change_fact(editing, node, changed.wording)
        node.data = changed.data
        return node.id

    return _edit(call, request, "update_node", change)


class MoveNodeRequest(EditRequest):
    id: NodeId
    parent_id: NodeId | None = None
    """By default it stays under its parent."""
    index: Annotated[int, Field(ge=0)] | None = None
    """Its place among its siblings, from 0. By default the last."""


def move_node(call: Call, request: MoveNodeRequest) -> EditReply:
    """Give a node another place or parent. A bullet under another employer is a new claim, and needs force."""

    def change(editing: Editing) -> str:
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

    return _edit(call, request, "move_node", change)


class DeleteNodeRequest(EditRequest):
    id: NodeId


def delete_node(call: Call, request: DeleteNodeRequest) -> EditReply:
    """Remove a node and all below it from the tree; the master resume keeps its lines.

    To stop something printing, deactivate it with `set_selection` instead. `undo` brings a deleted node back.
    """

    def change(editing: Editing) -> str:
        editing.summary = f"deleted {editing.node(request.id).label}"
        if request.id == editing.tree.id:
            editing.tree = Node(editing.tree.id, "document")
        else:
            editing.parent(request.id).drop(request.id)
        return request.id

    return _edit(call, request, "delete_node", change)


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

    def change(editing: Editing) -> str:
        node = editing.node(request.id)
        selection, children = node.selection, {child.id for child in node.children}
        for child_id in (
            *(request.active or ()),
            *(request.add or ()),
            *(request.remove or ()),
            *(request.order or ()),
        ):
            if child_id not in children:
                raise invalid(f"`{child_id}` is no child of `{node.id}`. `get_tree` lists them.")
        active = [*(selection.active if request.active is None else request.active), *(request.add or ())]
        selection.active = [child_id for child_id in dict.fromkeys(active) if child_id not in (request.remove or ())]
        selection.order = selection.order if request.order is None else list(request.order)
        if request.max_count is not None:
            selection.max_count = None if request.max_count < 0 else request.max_count
        if editing.steps and request.max_count not in (None, -1) and not (request.active or request.add):
            selection.active = [child.id for child in node.active()][: request.max_count]
        given = request.model_dump(include={"active", "add", "remove", "order", "max_count"}, exclude_none=True)
        editing.summary = f"selected under {node.label}: {', '.join(f'{key} {value}' for key, value in given.items())}"
        return node.id

    return _edit(call, request, "set_selection", change)


class ReplaceTreeRequest(EditRequest):
    tree: dict[str, Any]
    """As `get_tree` gives it."""


def replace_tree(call: Call, request: ReplaceTreeRequest) -> EditReply:
    """Replace a whole quarry or snapshot. Each difference is checked as a single edit would be; `undo` restores it."""
    tree = read_tree(request.tree)

    def change(editing: Editing) -> str:
        editing.tree, editing.summary = tree, "replaced the whole tree"
        return tree.id

    if tree.id != ROOT:
        raise invalid(f"The root's id must be `{ROOT}`.")
    return _edit(call, request, "replace_tree", change)


class PromoteRequest(Retriable):
    tracker_path: PathText
    id: NodeId
    """A bullet or summary in that job's snapshot."""
    force: bool | None = None


def promote_variant(call: Call, request: PromoteRequest) -> EditReply:
    """Keep a snapshot's wording for other jobs, as a variant of its bullet in the quarry.

    The original stays, and the variant is inactive until it is selected.
    """

    def change(editing: Editing) -> str:
        steps = steps_of(call, request.tracker_path)
        require_snapshot(steps)
        assert steps.snapshot.stored
        snapshot, quarry = Index(steps.snapshot.stored.tree), Index(editing.tree).nodes
        node = snapshot.nodes.get(request.id)
        if not node or node.kind not in ("bullet", "summary", "variant"):
            raise invalid(f"The snapshot has no bullet or summary `{request.id}`.")
        owner = snapshot.parents[node.id] if node.kind == "variant" else node
        home = quarry.get(owner.id) or quarry.get(snapshot.parents[owner.id].id)
        if home is None or steps.app.materials.locator != editing.materials.locator:
            raise invalid(
                f"The quarry has no place for `{request.id}`: what it stood under is gone, or never was there."
            )
        wording = printed_wording(node)
        if twin := next((one for one in home.walk() if one.data.text == wording.data.text), None):
            return twin.id
        kind: Kind = "variant" if home.id == owner.id else owner.kind
        new = Node(_unused_id(editing, kind), kind, data=Data(text=wording.data.text))
        _add_inactive(home, new)
        editing.carried[new.id] = wording
        editing.summary = f"promoted {wording.label} to {new.id} under {home.id}"
        return new.id

    return edit_tree(call, request, "promote_variant", change, tracker_path=None, force=request.force)


def _edit(call: Call, request: EditRequest, operation: str, change: Callable[[Editing], str]) -> EditReply:
    return edit_tree(call, request, operation, change, tracker_path=request.tracker_path, force=request.force)


def _unused_id(editing: Editing, kind: Kind) -> str:
    return new_id(kind, uuid.uuid4().hex, Index(editing.tree).nodes | Index(editing.stored.derived).nodes)


def _add_inactive(parent: Node, node: Node) -> None:
    parent.add(node, active=False)
    if node.kind == "variant" and parent.selection.max_count is None:
        parent.selection.max_count = 1
