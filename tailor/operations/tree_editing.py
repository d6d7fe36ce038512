"""The way that every change to a quarry or snapshot takes: load, change a copy, review, journal, write."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tailor.build.chain import Steps
from tailor.build.materials import Materials
from tailor.build.run import Run
from tailor.compose.claims import ClaimCheck
from tailor.compose.history import years_of_work
from tailor.compose.quarry import Stored, lineage_of
from tailor.compose.review import Findings, Review
from tailor.compose.tree import Index, Node
from tailor.compose.tree_file import check_tree
from tailor.operations.applications import built_up_to, require_snapshot, steps_of
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import TailorError, invalid, size_in_words
from tailor.workspace.folder import MAX_TREE_BYTES, Workspace
from tailor.workspace.journal import Edit, Journal


class EditRequest(Retriable):
    tracker_path: PathText | None = None
    """Edit this job's snapshot and leave the quarry alone. Without it, the quarry is edited."""
    profile_id: ProfileId | None = None
    """Whose quarry, if not the default profile's."""
    force: bool | None = None
    """Go past a lock, a pin, a maximum or the claim check. Use it only on the person's word; it is recorded."""


class EditReply(Reply):
    change_id: int | None
    """For `undo`. Null if there was nothing to change."""
    id: str
    """The node that was created or changed."""
    path: str
    warnings: list[str]
    """What the claim check flagged, among others."""


@dataclass
class Editing:
    """A change in the making. `tree` is a copy to change."""

    workspace: Workspace
    materials: Materials
    steps: Steps | None
    stored: Stored
    tree: Node
    by_agent: bool
    summary: str = ""
    facts: list[Edit] = field(default_factory=list)
    """To the Profile's files."""
    objections: list[str] = field(default_factory=list)
    """To the change of facts, which the review of the tree does not see."""
    carried: dict[str, Node] = field(default_factory=dict)
    """New nodes, by id, whose wording has been through the review in another tree."""

    def node(self, node_id: str) -> Node:
        node = Index(self.tree).nodes.get(node_id)
        if node is None:
            raise invalid(f"There is no node `{node_id}`. `get_tree` lists the ids.")
        return node

    def parent(self, node_id: str) -> Node:
        parent = Index(self.tree).parents.get(self.node(node_id).id)
        if parent is None:
            raise invalid(f"`{node_id}` is the root, which has no place to change.")
        return parent


def remembered(call: Call, workspace: Workspace, materials: Materials) -> Stored:
    """The quarry, for a caller who will see its ids: from now on they survive corrections."""
    quarry = materials.quarry
    with suppress(TailorError), journal_of(call, workspace) as journal:  # Reading works without a journal.
        journal.remember(materials.lineage_key, lineage_of(quarry.derived))
    return quarry


def edit_tree(
    call: Call,
    request: Retriable,
    operation: str,
    change: Callable[[Editing], str],
    *,
    tracker_path: str | None,
    force: bool | None,
    profile_id: str | None = None,
    then_builds: bool = False,
) -> EditReply:
    """`change` returns the id of the node that it is about. With `tracker_path` the job's snapshot is changed.

    A caller that builds next needs no warning that the source is left behind.
    """
    workspace, intent = call.workspace(), intent_of(call, request, operation)
    if tracker_path:
        require_snapshot(built_up_to(call, tracker_path, "snapshot", force=bool(force)))
    with journal_of(call, workspace) as journal:
        if earlier := journal.replay(intent.op_id, intent.request):
            return EditReply(**earlier)
        editing, path, old = _begin(call, workspace, tracker_path, profile_id)
        if editing.steps and editing.steps.snapshot.is_edited:
            journal.notice_first(path)
        node_id = change(editing)
        check_tree(editing.tree)
        findings = _reviewed(call, editing, bool(force))
        warnings = findings.flags + ([] if then_builds else _notes(editing))
        reply = EditReply(change_id=None, id=node_id, path=path, warnings=warnings)
        edits = list(editing.facts)
        if editing.tree != editing.stored.tree:
            edits.append(Edit(path, old, _as_file(editing)))
        reply.path = edits[0].path if edits else path
        if edits or intent.op_id:
            overridden = f" (forced: {' '.join(findings.objections)[:500]})" if findings.objections else ""
            intent = replace(intent, summary=editing.summary + overridden, result=reply.model_dump())
            reply.change_id = journal.commit(intent, edits)
        _remember(journal, editing)
        return reply


def _begin(
    call: Call, workspace: Workspace, tracker_path: str | None, profile_id: str | None
) -> tuple[Editing, str, bytes | None]:
    steps = steps_of(call, tracker_path) if tracker_path else None
    if steps:
        require_snapshot(steps)
        materials, snapshot = steps.app.materials, steps.snapshot
        stored, path, old = snapshot.stored, snapshot.target, snapshot.data
    else:
        materials = Run(workspace, call.clock()).materials(profile_id)
        stored, path, old = materials.quarry, materials.quarry_path, materials.quarry_data
    assert stored
    editing = Editing(workspace, materials, steps, stored, stored.tree.copy(), call.actor.kind != "human")
    return editing, workspace.locator(path), old


def _reviewed(call: Call, editing: Editing, force: bool) -> Findings:
    stored, materials = editing.stored, editing.materials
    employers = [node.data.organization for node in stored.derived.walk()]
    employers += [editing.steps.app.tracker.company] if editing.steps else []
    before = Index(stored.tree)
    findings = Review(
        before=before,
        derived=Index(stored.derived),
        quarry=Index(materials.quarry.tree) if editing.steps else before,
        claims=ClaimCheck(materials.vocabulary, materials.prose_language, employers),
        years=years_of_work(stored.derived, call.clock().year),
        by_agent=editing.by_agent,
        force=force,
        carried=editing.carried,
    ).check(editing.tree)
    findings.objections[:0] = editing.objections
    findings.refuse_unless(force)
    return findings


def _as_file(editing: Editing) -> bytes:
    data = editing.stored.as_file(editing.tree)
    if len(data) > MAX_TREE_BYTES:
        raise invalid(f"The tree would be larger than the limit of {size_in_words(MAX_TREE_BYTES)}. Shorten its texts.")
    return data


def _notes(editing: Editing) -> list[str]:
    steps = editing.steps
    if steps and (steps.sources.is_edited or steps.app.is_held):
        why = "edited by hand" if steps.sources.is_edited else "sent"
        return [f"{editing.workspace.name(steps.sources.path)} is {why}, so it follows the snapshot only by force."]
    return []


def _remember(journal: Journal, editing: Editing) -> None:
    derived = editing.stored.derived if editing.facts else editing.materials.quarry.derived
    journal.remember(editing.materials.lineage_key, lineage_of(derived))
