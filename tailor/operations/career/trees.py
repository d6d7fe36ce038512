"""Reading or replacing the whole career or a snapshot, and carrying a wording from one to the other."""

from functools import partial
from typing import Any

from tailor.build import Item
from tailor.career.store.notices import notices_for
from tailor.career.store.quarries import further_languages
from tailor.career.tree.nodes import Data, Node, NodeIndex, NodeKind
from tailor.career.tree.snapshot_file import read_tree
from tailor.documents.kinds import DocumentChoice
from tailor.documents.resume import printed_wording
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable, Warnings
from tailor.operations.career.nodes import NodeId, add_inactive, edit_requested_tree, unused_node_id
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.career.tree_editing import (
    EditReply,
    EditRequest,
    edit_tree,
    quarry_of_document,
    quarry_of_item,
    with_lasting_ids,
)
from tailor.operations.documents.access import OfDocument, build_up_to, open_item, require_snapshot
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


class GetTreeRequest(OfDocument):
    tracker_path: PathText | None = None
    """Read this job's snapshot. Without it, the career."""
    profile_id: ProfileId | None = None
    """Whose quarry, if not the default profile's."""


class GetTreeReply(Reply):
    path: str
    """Where the file of the snapshot or quarry is, or will be once it is needed."""
    language: str
    languages: list[str]
    """The languages in which the person has a quarry."""
    variant: str | None = None
    """A job's document's format and language, as in `germany-de`, unless it is the application's usual one."""
    edited: bool
    tree: dict[str, Any]
    """Nodes of `id`, `kind`, `tier`, `data`, `selection` and `children`."""
    warnings: Warnings


def get_tree(call: Call, request: GetTreeRequest) -> GetTreeReply:
    """Read the career (master resume and quarry) or one job's snapshot (what its resume says), with node ids.

    A child counts only if its parent's `selection.active` lists it: in the career it is then eligible, and in a
    snapshot it prints. A node's `outdated` wording does not print until the person confirms or mends it.
    """
    workspace, item = call.workspace(), request.item(request.tracker_path, request.document, request.profile_id)
    if request.tracker_path:
        document = build_up_to(call, item, "snapshot")
        require_snapshot(document)
        quarry, snapshot = with_lasting_ids(call, partial(quarry_of_document, call, document)), document.snapshot()
        tree, language, warnings = snapshot.tree, snapshot.language, snapshot.warnings
        path, edited = document.spec.snapshot_path, document.snapshot_is_edited
        variant = document.spec.folder.name if document.spec.is_variant else None
    else:
        quarry = with_lasting_ids(call, partial(quarry_of_item, call, item))
        tree, language, warnings = quarry.career.tree, quarry.career.language, quarry.career.warnings
        path, edited, variant = quarry.path, quarry.data is not None, None
    return GetTreeReply(
        path=workspace.locator(path),
        language=language,
        languages=[quarry.profile.facts.language, *further_languages(quarry.profile, "letter")],
        variant=variant,
        edited=edited,
        tree=tree.as_dict(),
        warnings=[*notices_for(workspace, quarry.profile.paths.home), *warnings],
    )


class ReplaceTreeRequest(EditRequest):
    tree: dict[str, Any]
    """As `get_tree` gives it."""


def replace_tree(call: Call, request: ReplaceTreeRequest) -> EditReply:
    """Replace the whole career or a snapshot. Each difference is checked as a single edit is; `undo` restores it."""
    tree = read_tree(request.tree)

    def change(editing: TreeEditing) -> str:
        if (tree.id, tree.kind) != (editing.tree.id, editing.tree.kind):
            raise invalid(f"The root must be a {editing.tree.kind} with the id `{editing.tree.id}`.")
        editing.tree, editing.summary = tree, "replaced the whole tree"
        return tree.id

    return edit_requested_tree(call, request, "replace_tree", change)


class PromoteRequest(Retriable, OfDocument):
    tracker_path: PathText
    id: NodeId
    """A bullet, summary or paragraph in that job's snapshot."""
    force: bool | None = None


def promote_variant(call: Call, request: PromoteRequest) -> EditReply:
    """Keep a snapshot's wording for other jobs, as a variant of its bullet in the quarry.

    The original stays, and the variant is inactive until it is selected.
    """

    def change(editing: TreeEditing) -> str:
        document = open_item(call, item)
        require_snapshot(document)
        snapshot, quarry = NodeIndex(document.snapshot().tree), NodeIndex(editing.tree).nodes
        node = snapshot.nodes.get(request.id)
        if not node or node.kind not in ("bullet", "summary", "paragraph", "variant"):
            raise invalid(Notice("line_is_gone", f"The snapshot has no bullet, summary or paragraph `{request.id}`."))
        owner = snapshot.parents[node.id] if node.kind == "variant" else node
        parent = quarry.get(owner.id) or quarry.get(snapshot.parents[owner.id].id)
        if parent is None or document.spec.career.master != editing.quarry.profile.paths.master:
            cause = "what it stood under is gone, or never was there"
            raise invalid(Notice("line_is_gone", f"The quarry has no place for `{request.id}`: {cause}."))
        wording = printed_wording(node)
        if existing := next((one for one in parent.walk() if one.data.text == wording.data.text), None):
            return existing.id
        kind: NodeKind = "variant" if parent.id == owner.id else owner.kind
        new = Node(unused_node_id(editing, kind), kind, data=Data(text=wording.data.text))
        add_inactive(parent, new)
        editing.permissions.carried[new.id] = wording
        editing.summary = f"promoted {wording.label} to {new.id} under {parent.id}"
        return new.id

    item = request.item(request.tracker_path, request.document)
    inputs = open_item(call, item).inputs
    choice = DocumentChoice(inputs.spec.kind, language=inputs.language)
    quarry_item = Item("", document=choice, profile_id=inputs.spec.tracker.profile)
    return edit_tree(call, request, "promote_variant", change, quarry_item, force=request.force)
