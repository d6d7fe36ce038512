"""The steps of every change to the career or a snapshot: load, change a copy, review, journal, write."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tailor.build import Item
from tailor.build.inspecting import OpenDocument
from tailor.career.saving import SavePlan, plan_save
from tailor.career.store.loading import load_profile
from tailor.career.store.paths import career_paths
from tailor.career.store.quarries import Quarry, load_quarry
from tailor.career.tree.snapshot_file import check_tree
from tailor.documents.kinds import DocumentChoice
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable, Warnings
from tailor.operations.career.proposals.holding import hold_back
from tailor.operations.career.proposals.store import ProposedWording
from tailor.operations.career.reviewing import review_edit
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.documents.access import OfDocument, build_up_to, open_item, require_snapshot
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import Code, TailorError, invalid, size_in_words
from tailor.workspace.folder import MAX_TREE_BYTES
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import CODED, Notice


class EditRequest(Retriable, OfDocument):
    tracker_path: PathText | None = None
    """Edit this job's snapshot. Without it, the career: the master resume and the quarry."""
    profile_id: ProfileId | None = None
    """Whose quarry, if not the default profile's."""
    force: bool | None = None
    """Bypass a lock, a pin, a maximum or a refusal, if the person says so. New words still wait for approval."""


class Guarded(Retriable):
    expected_revision: Annotated[str, Field(min_length=1, max_length=64)] | None = None
    """From `get_tailoring_context`. The call is refused if the snapshot has changed since."""
    dry_run: bool | None = None
    """Only check it."""


class EditReply(Reply):
    change_id: int | None
    """For `undo`. Null if there was nothing to change."""
    id: str
    """The node that was created or changed."""
    path: str
    proposed: list[ProposedWording] = []
    """An agent's new words. They do not print until the person approves them, with `approve_wordings`."""
    warnings: Warnings


def quarry_of_item(call: Call, item: Item) -> Quarry:
    """The item must have no tracker. A full CV uses the resume's quarry."""
    choice, workspace = item.document or DocumentChoice(), call.workspace()
    if choice.format:
        raise invalid("A quarry serves every format. Leave `format` out, or give a `tracker_path`.")
    profile = load_profile(workspace, career_paths(workspace, item.profile_id), call.clock())
    return load_quarry(profile, "letter" if choice.kind == "cover_letter" else "cv", choice.language)


def quarry_of_document(call: Call, document: OpenDocument) -> Quarry:
    spec = document.spec
    profile = load_profile(spec.workspace, spec.career, call.clock())
    return load_quarry(profile, "letter" if spec.is_letter else "cv", document.inputs.language)


def with_lasting_ids(call: Call, load: Callable[[], Quarry]) -> Quarry:
    """Load a quarry whose ids are to be shown. They survive corrections, and later edits by hand can be undone.

    It holds the write lock, because an edit writes its lines first and their ids after.
    """
    with ExitStack() as stack:
        with suppress(TailorError):  # Reading works without a journal.
            stack.enter_context(journal_of(call, call.workspace()))
        quarry = load()
        quarry.remember(ends_typing=False)
        return quarry


def edit_tree(
    call: Call,
    request: Retriable,
    operation: str,
    change: Callable[[TreeEditing], str],
    item: Item,
    *,
    force: bool | None,
    then_builds: bool = False,
) -> EditReply:
    """`change` returns the id of the node that it is about. With a tracker, `item` means a snapshot.

    With `then_builds`, the reply does not warn that a sent or hand-edited source stays as it is.
    """
    workspace, intent = call.workspace(), intent_of(call, request, operation)
    dry_run = isinstance(request, Guarded) and request.dry_run
    revision = request.expected_revision if isinstance(request, Guarded) else None
    if item.tracker_path:
        require_snapshot(build_up_to(call, item, "snapshot", force=bool(force) and not dry_run))
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return EditReply(**earlier)
        document = open_item(call, item) if item.tracker_path else None
        if document:
            require_snapshot(document)
        quarry = quarry_of_document(call, document) if document else quarry_of_item(call, item)
        editing = TreeEditing.of(call, quarry, document)
        path = workspace.locator(document.spec.snapshot_path if document else quarry.path)
        if document and document.snapshot_is_edited:
            journal.notice_first_hand_edit(path)
        if document and revision not in (None, document.snapshot_revision):
            message = f"{path} has changed since it was read, and is left as it is. Read it again."
            raise TailorError(Code.CONFLICT, Notice("changed_meanwhile", message))
        node_id = change(editing)
        check_tree(editing.tree)
        findings = review_edit(call, editing, bool(force))
        held = hold_back(call, editing, findings)
        reply = EditReply(change_id=None, id=node_id, path=path, proposed=held.proposed, warnings=held.warnings)
        if document and not then_builds:
            reply.warnings += unfollowed_warnings(document)
        if dry_run:
            return reply
        edits, result = file_edits(editing)
        reply.path = edits[0].path if edits else path
        if result and (variant := result.variants.get(node_id)):
            reply.id = variant
            warning = Notice(
                "saved_as_variant",
                f"The person's line stays. Your text is its variant {variant}, which jobs may choose.",
            )
            reply.warnings.append(warning)
        edits += held.edits(workspace, quarry.profile.paths.home)
        if edits or intent.op_id:
            summary = summary_with_objections(held.summary(editing.summary), findings.objections)
            reply.change_id = journal.commit(
                replace(intent, summary=summary, result=reply.model_dump(context=CODED)), edits
            )
        history = result.history if result else editing.career.history
        with suppress(TailorError):
            quarry.history_file.save(history.with_draft(None if document else editing.permissions.typed_in))
        return reply


def unfollowed_warnings(document: OpenDocument) -> list[str]:
    if not (document.source_is_edited or document.spec.is_held):
        return []
    why = "edited by hand" if document.source_is_edited else "sent"
    message = (
        f"{document.spec.workspace.name(document.source_path)} is {why}, so it follows the snapshot only by force."
    )
    return [document.spec.about(Notice("edit_does_not_reach_pdf", message, by_hand=document.source_is_edited))]


def summary_with_objections(summary: str, objections: list[str]) -> str:
    return f"{summary} (forced: {' '.join(objections)[:500]})" if objections else summary


def file_edits(editing: TreeEditing, *, even_if_empty: bool = False) -> tuple[list[Edit], SavePlan | None]:
    """The edits to the person's own file come first. If the career changes, its new state is returned too."""
    quarry, career, document = editing.quarry, editing.career, editing.document
    locator = quarry.profile.workspace.locator
    wanted = editing.changed_career if document else editing.tree
    edits, result = [], None
    if wanted and (wanted != career.tree or even_if_empty):
        result = plan_save(career, wanted, quarry.line_home, is_the_persons=not editing.by_agent)
        edits += result.edits
        if result.quarry.lines != career.quarry.file.lines or (even_if_empty and quarry.data is None):
            edits.append(Edit(locator(quarry.path), quarry.data, _check_size(career.as_bytes(result.quarry))))
    if document and document.snapshot_file and editing.tree != editing.before:
        _unpin_what_was_left_out(editing)
        data = _check_size(document.snapshot().as_file(editing.tree, career))
        edits.append(Edit(locator(document.spec.snapshot_path), document.snapshot_file.data, data))
    return edits, result


def _unpin_what_was_left_out(editing: TreeEditing) -> None:
    left_out = {node.id for node in editing.before.walk_active()} - {node.id for node in editing.tree.walk_active()}
    for node in editing.tree.walk():
        if node.id in left_out and node.data.pinned and not node.data.excluded:
            node.set(pinned=False)


def _check_size(data: bytes) -> bytes:
    if len(data) > MAX_TREE_BYTES:
        raise invalid(
            Notice(
                "career_too_long",
                f"The tree would be larger than the limit of {size_in_words(MAX_TREE_BYTES)}. Shorten its texts.",
            )
        )
    return data
