"""Looking at one job's resume, and choosing it afresh."""

from tailor.build.inspecting import explanation_of, snapshot_warnings
from tailor.documents.explanation import ExplainedLine, ExplainedRequirement
from tailor.operations.base import Call, PathText, Reply, Retriable, Warnings
from tailor.operations.documents.access import (
    OfDocument,
    build_up_to,
    open_item,
    require_snapshot,
    require_unedited_and_unsent,
)
from tailor.operations.documents.agent_tailoring import TrackerRequest, build_saved_snapshot
from tailor.operations.documents.tailoring import TailorResult
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode


class ExplainReply(Reply):
    title: str
    requirements: list[ExplainedRequirement]
    """The requirements that the person meets."""
    gaps: list[ExplainedRequirement]
    unknown: list[ExplainedRequirement]
    """The career may have these in other words. `set_evidence` or `answer_question` settles them."""
    kept: list[ExplainedLine]
    cut: list[ExplainedLine]
    warnings: Warnings


def explain_tailoring(call: Call, request: TrackerRequest) -> ExplainReply:
    """Show what one job's resume kept, what it cut and why, and what the job wants that the person lacks."""
    document = build_up_to(call, request.item(request.tracker_path, request.document), "snapshot")
    explanation, warnings = explanation_of(document), snapshot_warnings(document)
    if document.spec.is_letter:
        warnings.append(
            Notice(
                "explains_requirements_only",
                "This explains the requirements alone. `get_tree` shows which paragraphs a letter has.",
            )
        )
    elif document.source_is_edited or not document.inputs.has_snapshot:
        name = document.spec.workspace.name(document.source_path)
        warnings.append(
            Notice(
                "explanation_of_edited_source",
                f"{name} is written or edited by hand, so only it can tell what the PDF says.",
            )
        )
    elif document.spec.is_held and document.snapshot_is_edited:
        warnings.append(
            Notice(
                "explanation_of_sent",
                "This application is sent. Its PDF lacks any edit that was made to the snapshot since.",
            )
        )
    return ExplainReply(
        title=document.spec.tracker.title,
        requirements=explanation.met,
        gaps=explanation.gaps,
        unknown=explanation.unknown,
        kept=explanation.kept,
        cut=explanation.cut,
        warnings=list(map(document.spec.about, warnings)),
    )


class SourceReply(Reply):
    path: str
    edited: bool
    """The source is edited by hand, so it no longer follows the snapshot."""
    source: str


def get_source(call: Call, request: TrackerRequest) -> SourceReply:
    """Read one job's LaTeX or Typst source, brought up to date unless it is edited or sent."""
    document = build_up_to(call, request.item(request.tracker_path, request.document), "source")
    workspace, path = document.spec.workspace, document.source_path
    text = decode(workspace.read(path), workspace.name(path)).text
    return SourceReply(path=workspace.locator(path), edited=document.source_is_edited, source=text)


class AgainRequest(Retriable, OfDocument):
    tracker_path: PathText
    force: bool | None = None
    """Also replace a hand-edited or sent source, after a backup."""


class AgainReply(Reply):
    change_id: int | None
    """For `undo`. Null if the snapshot had no edits to drop."""
    result: TailorResult
    warnings: Warnings


def tailor_again(call: Call, request: AgainRequest) -> AgainReply:
    """Drop the edits to one job's snapshot, choose afresh from the quarry, and build the PDF.

    The edited snapshot is backed up, and the quarry is untouched: promote what is worth keeping first.
    """
    intent = intent_of(call, request, "tailor_again", f"dropped the edits to the snapshot of {request.tracker_path}")
    workspace, warnings = call.workspace(), list[str]()
    item = request.item(request.tracker_path, request.document)
    with journal_of(call, workspace) as journal:
        change_id = (journal.earlier_result(intent.op_id, intent.request) or {}).get("change_id")
        document = open_item(call, item)
        snapshot = document.snapshot_file
        if not document.inputs.has_snapshot:
            require_snapshot(document)
        if not request.force:
            require_unedited_and_unsent(document)
        if change_id is None and snapshot and (snapshot.is_edited or document.spec.is_held):
            backup = document.record_file.back_up(snapshot.path, snapshot.data)
            warnings.append(Notice("old_choices_kept", f"The old snapshot is kept as {backup}."))
            change_id = journal.commit(intent, [Edit(workspace.locator(snapshot.path), snapshot.data, None)])
    result, build_warnings = build_saved_snapshot(call, item, request.force)
    return AgainReply(change_id=change_id, result=result, warnings=[*warnings, *build_warnings])
