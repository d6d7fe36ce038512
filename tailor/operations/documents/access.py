"""Opens one document of an application, and builds it as far as an operation needs."""

from dataclasses import replace

from tailor.build import GOAL, BuildRequest, Item, Outcome, PlannedDocument, Planner, Unbuildable
from tailor.build.inspecting import BuildState, OpenDocument, open_document
from tailor.documents.kinds import DocumentChoice, DocumentKind
from tailor.documents.spec import Overrides
from tailor.documents.tools import Tools
from tailor.language.locale import Language
from tailor.operations.base import Call, Request
from tailor.operations.documents.tailoring import run_build
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.settings import FormatName


class InVariant(Request):
    format: FormatName | None = None
    """By default the application's own."""
    language: Language | None = None
    """By default the posting's, where the person has a quarry in it, and else the profile's."""

    def item(self, tracker_path: str | None, kind: DocumentKind | None, profile_id: str | None = None) -> Item:
        if tracker_path and profile_id:
            raise invalid("A job's profile is the `profile` in its tracker. Leave `profile_id` out.")
        choice = DocumentChoice(kind or "resume", self.format, self.language)
        return Item(tracker_path or "", document=choice, profile_id=profile_id)


class OfDocument(InVariant):
    document: DocumentKind | None = None
    """By default the resume."""


def plan_document(tools: Tools, item: Item) -> PlannedDocument:
    document = Planner(tools).document(item)
    if isinstance(document, Unbuildable):
        raise document.error
    return document


def open_item(call: Call, item: Item) -> OpenDocument:
    """Opens the document as its files are now. This builds nothing and takes no lock."""
    tools = call.tools()
    return open_document(plan_document(tools, item).spec, tools)


def build_up_to(call: Call, item: Item, goal: str, *, force: bool = False) -> OpenDocument:
    """Builds the document up to the task `goal`, and opens it. It waits for the build lock only if a task must run."""
    return bring_up_to(call, item, open_item(call, item), goal, force=force)


def bring_up_to(call: Call, item: Item, document: OpenDocument, goal: str, *, force: bool = False) -> OpenDocument:
    """As `build_up_to`, for a document that was opened just now."""
    # An edited snapshot is the person's, and a build would only take note of it.
    is_edited = document.snapshot_is_edited and document.record.snapshot.hashes and not force
    if goal == "snapshot" and (is_edited or (call.only_looks and document.snapshot_file)):
        return document
    tools = document.inputs.tools
    plan = plan_document(tools, item)
    with BuildState(tools) as state:
        if not force and not state.reasons(plan, goal):
            return document
        if call.only_looks:
            if plan.spec.pdf_path.is_file() and not state.of(plan).reasons:
                return document
            raise TailorError(
                Code.ACCESS_DENIED,
                Notice(
                    "not_built_for_viewer", "This document is not built, or is out of date. An editor can build it."
                ),
            )
    (built,) = run_build(call, BuildRequest([item], force, goal), quiet=True).built
    if built.outcome.error:
        raise built.outcome.error
    return open_item(call, item)


def open_with_snapshot(call: Call, item: Item) -> OpenDocument:
    """Opens the document, and builds its snapshot only if it has none. A stale one is used as it is."""
    document = open_item(call, item)
    if not document.snapshot_file:
        document = bring_up_to(call, item, document, "snapshot")
    require_snapshot(document)
    return document


def build_with_siblings(
    call: Call, item: Item, *, force: bool | None, theme: str | None = None, saved: str = ""
) -> Outcome:
    """Builds the document, or raises an error that says what is `saved` all the same.

    The application's other documents are brought up to date too, but never forced. Their errors become warnings.
    """
    batch = run_build(call, BuildRequest([item], bool(force), GOAL, further=True, overrides=Overrides(theme)))
    outcome = batch.built[0].outcome
    if outcome.error and saved:
        message = Notice(
            "saved_but_not_built",
            f"The {saved} is saved, but its PDF was not built. {outcome.error.message}",
            cause=outcome.error.message,
        )
        raise TailorError(outcome.error.code, message)
    if outcome.error:
        raise outcome.error
    failures = [
        Notice(
            "other_document_not_built",
            f"{one.label or one.tracker_name} was not built: {one.error.message}",
            kind=one.kind,
            cause=one.error.message,
        )
        for one in batch.further
        if one.error
    ]
    return replace(outcome, warnings=tuple(dict.fromkeys((*outcome.warnings, *failures))))


def require_snapshot(document: OpenDocument) -> None:
    if document.snapshot_file:
        return
    name = document.spec.workspace.name(document.source_path)
    if not document.inputs.template.rendered:
        raise invalid(
            Notice(
                "plain_template_has_no_lines",
                f"{name} comes from a plain template, which has no snapshot. Edit that source itself.",
            )
        )
    require_unedited_and_unsent(document)
    raise invalid(document.spec.about(Notice("not_built_yet", f"{name} has no snapshot yet. Build it first.")))


def require_unedited_and_unsent(document: OpenDocument) -> None:
    """Refuses a sent or hand-edited source, because a changed snapshot would not reach its PDF."""
    if document.spec.is_held and document.source:
        status = document.spec.tracker.status.name
        raise invalid(
            document.spec.about(
                Notice(
                    "sent_stays",
                    f"This application is {status}, and what was sent stays. Pass `force` to replace it, "
                    "after a backup.",
                    status=status,
                )
            )
        )
    if document.source_is_edited:
        name = document.spec.workspace.name(document.source_path)
        raise invalid(
            document.spec.about(
                Notice(
                    "edited_by_hand_stays",
                    f"{name} is edited by hand. Pass `force` to replace it, after a backup, or edit it further.",
                )
            )
        )
