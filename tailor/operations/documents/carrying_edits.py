"""Taking a person's edits along when they set a document in another country's format."""

from tailor.build.inspecting import OpenDocument
from tailor.operations.base import Call, PathText, Reply, Retriable, Warnings
from tailor.operations.documents.access import OfDocument, open_with_snapshot
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.journal.changes import Edit, Journal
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
    old, new = target.snapshot_file.data, source.snapshot_file.data
    intent = intent_of(call, request, "carry_edits", f"took the edits along to the format {request.to_format}")
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return Carried(change_id=earlier["change_id"])
        if not source.snapshot_is_edited or old == new:
            return Carried()
        if target.snapshot_is_edited and not _once_was(journal, source, old):
            message = f"The document in the format {request.to_format} has edits of its own. Both stay as they are."
            return Carried(warnings=[Notice("format_has_its_own_edits", message)])
        edit = Edit(workspace.locator(target.spec.snapshot_path), old, new)
        return Carried(change_id=journal.commit(intent, [edit]))


def _once_was(journal: Journal, document: OpenDocument, data: bytes) -> bool:
    path = document.spec.workspace.locator(document.spec.snapshot_path)
    return any(edit.new == data for change in journal.changes(path) for edit in journal.edits(change.id, 1, path))
