"""What is stale, and why."""

from typing import Annotated, Literal

from pydantic import Field

from tailor.build import Item, Planned, Planner, Unbuildable
from tailor.build.inspecting import BuildState, edits_of
from tailor.documents.kinds import DocumentKind
from tailor.operations.base import MAX_ITEMS, Call, PathText, Reply, Request, Warnings
from tailor.workspace.errors import as_tailor_error
from tailor.workspace.notices import Notice


class StatusRequest(Request):
    tracker_paths: Annotated[list[PathText], Field(max_length=MAX_ITEMS)] | None = None
    """By default every tracker."""


class _BuildStatus(Reply):
    tracker_path: str
    state: Literal["up_to_date", "stale", "blocked"]
    """`blocked` where a build is known to fail."""
    reasons: Warnings = []
    source_edited: bool = False
    snapshot_edited: bool = False
    sent: bool = False
    """The job's documents have gone out, so a build leaves this one as it is."""
    built_after_sending: bool = False
    """This PDF was made after that, so it is not the one that went out."""
    warnings: Warnings = []


class TrackerStatus(_BuildStatus):
    application_slug: str | None
    status: str | None
    """The tracker's own, such as Applied."""


class DocumentStatus(_BuildStatus):
    document: DocumentKind
    pdf_path: str | None


class StatusReply(Reply):
    results: list[TrackerStatus]
    """One for each job's main resume."""
    documents: list[DocumentStatus]
    """One for each letter, full CV, variant and master resume."""


def get_build_status(call: Call, request: StatusRequest) -> StatusReply:
    """List the trackers, and for each whether its documents are stale and why. It builds and writes nothing."""
    items = [Item(path) for path in request.tracker_paths] if request.tracker_paths else None
    tools = call.tools()
    plan = Planner(tools).plan(items)
    with BuildState(tools) as state:
        results = [_tracker_status(state, item, document) for item, document in plan.entries]
        return StatusReply(results=results, documents=[document_status(state, one) for one in plan.further])


def _tracker_status(state: BuildState, item: Item, document: Planned) -> TrackerStatus:
    if isinstance(document, Unbuildable):
        slug, tracker = None, document.tracker
    else:
        slug, tracker = document.spec.application.name, document.spec.tracker
    fields = dict(_build_status(state, item.tracker_path, document))
    return TrackerStatus(**fields, application_slug=slug, status=tracker.status.name if tracker else None)


def document_status(state: BuildState, document: Planned) -> DocumentStatus:
    fields = dict(_build_status(state, document.tracker_name, document))
    if isinstance(document, Unbuildable):
        return DocumentStatus(**fields, document=document.kind, pdf_path=None)
    spec = document.spec
    return DocumentStatus(**fields, document=spec.kind, pdf_path=spec.workspace.locator(spec.pdf_path))


def _build_status(state: BuildState, tracker_path: str, document: Planned) -> _BuildStatus:
    if isinstance(document, Unbuildable):
        is_sent = bool(document.tracker and document.tracker.status.sent)
        return _BuildStatus(tracker_path=tracker_path, state="blocked", sent=is_sent, reasons=[document.error.message])
    result = _BuildStatus(tracker_path=tracker_path, state="blocked", sent=document.spec.is_sent)
    try:
        result.source_edited, result.snapshot_edited = edits_of(document)
        result.built_after_sending = document.record.is_built_after_sending(document.spec)
        found = state.of(document)
    except Exception as error:  # In a batch, an item fails alone.
        result.reasons = [as_tailor_error(error).message]
        return result
    result.reasons = [reason.notice for reason in found.reasons]
    if not document.spec.folder.exists():
        result.reasons = [document.spec.about(Notice("not_built_yet", "it has not been built yet"))]
    result.state = "stale" if result.reasons else "up_to_date"
    result.warnings = found.warnings
    return result
