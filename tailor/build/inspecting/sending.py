"""Whether a resume is fit to send, and what its owner should know of the application's other documents."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tailor.build.actions.pdf import finished_source
from tailor.build.edits import describe_source, snapshot_warnings, source_is_behind
from tailor.build.inspecting.corrected_text import corrected_texts_in
from tailor.build.inspecting.status import BuildState, Reason
from tailor.build.inspecting.unheld_text import unheld_lines_of
from tailor.build.opening import OpenDocument, open_document
from tailor.build.ownership.copies import copy_warnings
from tailor.build.ownership.sent import EMPTY
from tailor.build.plan import Planned, PlannedDocument, Unbuildable
from tailor.build.results import Findings
from tailor.build.steps import GOAL
from tailor.documents.spec import DocumentSpec
from tailor.documents.tools import Tools
from tailor.typeset.engines.base import MAX_PDF_BYTES
from tailor.typeset.pdf import read_pdf
from tailor.workspace.digests import ABSENT, file_digest
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice


def is_in_doubt(state: BuildState, resume: PlannedDocument) -> bool:
    """Whether only a build can tell if its PDF is current, as after the cache was cleared."""
    reasons = _without_context(state.of(resume).reasons) if resume.spec.pdf_path.exists() else []
    return bool(reasons) and not any(reason.is_certain for reason in reasons)


def require_current(tools: Tools, state: BuildState, resume: PlannedDocument) -> None:
    """Raises unless its PDF is non-empty, current and finished."""
    spec, name = resume.spec, tools.workspace.name(resume.spec.pdf_path)
    # A status that we do not know keeps its PDF, but does not make a stale one fit to send.
    is_maybe_sent = spec.may_be_sent and not spec.is_sent
    advice = "Build it again first"
    if is_maybe_sent:
        advice = f"Its status `{spec.tracker.status.name}` may mean sent, so build it with force"

    def not_current(why: str) -> TailorError:
        return invalid(spec.about(Notice("document_stale", f"{name} is not current{why}. {advice}.")))

    document = open_document(replace(spec, may_be_sent=False), tools)
    if document.source:
        finished_source(document)
    if (pdf := file_digest(spec.pdf_path)) in (ABSENT, EMPTY):
        raise not_current(f": {'it is empty' if pdf else 'it does not exist'}")
    reasons = _without_context(state.of(resume).reasons)
    for reason in reversed(reasons):
        if reason.is_certain and reason.task == GOAL:
            raise not_current(f": {reason.cause}")
        if reason.is_certain:
            raise not_current(f", because {reason.file_name} is stale: {reason.cause}")
    if (reasons or is_maybe_sent) and (cause := _stale_by_the_record(document)):
        raise not_current(f": {cause}")


def stale_warnings(state: BuildState, documents: Iterable[Planned]) -> Iterator[str]:
    """A warning for each document whose PDF exists and is not current."""
    for document in documents:
        try:
            if isinstance(document, Unbuildable):
                raise document.error
            if document.spec.pdf_path.exists() and state.of(document).reasons:
                name = document.spec.workspace.name(document.spec.pdf_path)
                message = f"{name} is stale. `doit tailor` builds it again, and so does `preview_document`."
                yield document.spec.about(Notice("document_stale", message))
        except TailorError as error:
            yield error.message


def warnings_before_sending(tools: Tools, state: BuildState, documents: list[Planned]) -> list[str]:
    """Warn of an application's stale documents, and of edits, translations and copies that have fallen behind."""
    further = (one for one in documents if isinstance(one, Unbuildable) or not one.spec.choice.is_main)
    warnings = list(stale_warnings(state, further))
    for planned in _with_a_pdf(documents):
        with suppress(TailorError):  # It is among the stale ones.
            document, source = open_document(planned.spec, tools), Findings()
            if document.snapshot_is_edited or document.inputs.language:
                warnings += map(planned.spec.about, snapshot_warnings(document))
            if document.source_is_edited:
                describe_source(document, source)
            if not planned.spec.is_held:
                own = [*source.warnings, *copy_warnings(planned.spec, planned.record), *_too_long(planned.spec)]
                warnings += map(planned.spec.about, own)
    return list(dict.fromkeys(warnings))


def _too_long(spec: DocumentSpec) -> Iterator[str]:
    name = spec.workspace.name(spec.pdf_path)
    pages = read_pdf(spec.workspace.read(spec.pdf_path, limit=MAX_PDF_BYTES), name).pages
    if pages > spec.max_pages:
        yield Notice(
            "too_many_pages",
            f"{name} has {pages} pages, and its limit is {spec.max_pages}.",
            pages=pages,
            limit=spec.max_pages,
            by_hand=False,
        )


def corrected_texts(tools: Tools, state: BuildState, documents: list[Planned]) -> list[str]:
    """What any unsent document of an application still says, though the career no longer does."""
    found: list[str] = []
    for planned in _with_a_pdf(documents):
        with suppress(TailorError):  # One that cannot be read is warned of.
            is_stale = planned.spec.may_be_sent or bool(_without_context(state.of(planned).reasons))
            document = open_document(replace(planned.spec, may_be_sent=False), tools)
            found += corrected_texts_in(document, is_stale=is_stale)
    return found


def unheld_lines(tools: Tools, documents: list[Planned]) -> dict[str, list[str]]:
    """By the name of each hand-edited PDF of an application, its lines that the career does not hold."""
    found = {}
    for planned in _with_a_pdf(documents):
        with suppress(TailorError):  # One that cannot be read is warned of.
            if lines := unheld_lines_of(open_document(replace(planned.spec, may_be_sent=False), tools)):
                found[tools.workspace.name(planned.spec.pdf_path)] = lines
    return found


def _with_a_pdf(documents: list[Planned]) -> list[PlannedDocument]:
    return [one for one in documents if isinstance(one, PlannedDocument) and one.spec.pdf_path.exists()]


def _without_context(reasons: list[Reason]) -> list[Reason]:
    return [reason for reason in reasons if reason.task != "context"]


def _stale_by_the_record(document: OpenDocument) -> str | None:
    """Where doit cannot tell: whether the PDF is the one that was made from these words."""
    written, source = document.record.pdf, document.source
    if document.spec.is_held:
        return None
    if not written or not written.source or written.digest != file_digest(document.spec.pdf_path):
        return "it is not the file that the last build wrote"
    if not source or source.digest != written.source:
        return f"{document.source_path.name} changed"
    if changed := document.inputs.search.first_changed_file(written.reads):
        return f"{Path(changed).name} changed"
    return "what it was written from has changed" if not source.is_edited and source_is_behind(document) else None
