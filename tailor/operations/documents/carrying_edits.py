"""Taking a person's edits along when they set a document in another country's format."""

from dataclasses import replace

from tailor.operations.base import Call, PathText, Reply, Retriable, Warnings
from tailor.operations.documents.access import OfDocument, open_with_snapshot
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.journal.changes import BUILD, Edit, Journal
from tailor.workspace.notices import Notice
from tailor.workspace.settings import FormatName


class CarryRequest(Retriable, OfDocument):
    tracker_path: PathText
    to_format: FormatName


class Carried(Reply):
    change_id: int | None = None
    warnings: Warnings = []


def carry_edits(call: Call, request: CarryRequest) -> Carried:
    """Copy a document's edits to the same document in another format, unless that one has edits of its own.

    Each variant has its own snapshot. The usual document needs none of this: it follows the tracker's `format`.
    """
    workspace = call.workspace()
    source = open_with_snapshot(call, request.item(request.tracker_path, request.document))
    wanted = request.model_copy(update={"format": request.to_format, "language": source.snapshot().language})
    target = open_with_snapshot(call, wanted.item(request.tracker_path, request.document))
    assert source.snapshot_file and target.snapshot_file
    origin, path = (workspace.locator(one.spec.snapshot_path) for one in (source, target))
    old, new = target.snapshot_file.data, source.snapshot_file.data if source.snapshot_is_edited else None
    intent = intent_of(call, request, "carry_edits", f"took the edits along to the format {request.to_format}")
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return Carried(change_id=earlier["change_id"])
        if old == new or (new is None and (target.spec.is_held or not target.snapshot_is_edited)):
            return Carried()
        journal.notice(journal.watched_paths(path))
        application = workspace.locator(target.spec.application)
        if target.snapshot_is_edited and not _is_unchanged_since_a_carry(journal, path, application):
            message = f"The document in the format {request.to_format} has edits of its own. Both stay as they are."
            return Carried(warnings=[Notice("format_has_its_own_edits", message)])
        return Carried(change_id=journal.commit(replace(intent, result={"from": origin}), [Edit(path, old, new)]))


def _is_unchanged_since_a_carry(journal: Journal, path: str, application: str) -> bool:
    """Its edits then came from another format, or have gone on to one."""
    for change in journal.changes(path, folder=f"{application}/"):
        is_of_the_file = path in journal.paths(change.id)
        if change.operation == "carry_edits" and (is_of_the_file or change.result.get("from") == path):
            return True
        if is_of_the_file and change.operation != BUILD:
            break
    return False
