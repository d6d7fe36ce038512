"""How one document's tasks turned out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tailor.build.ownership.copies import copy_warnings
from tailor.build.ownership.record import DocumentRecord
from tailor.build.plan import PlannedDocument, Unbuildable
from tailor.build.results import Findings, Result, SourceAction
from tailor.build.steps import GOAL
from tailor.documents.kinds import CONTEXT, DocumentKind
from tailor.documents.spec import DocumentSpec
from tailor.typeset.dialects import DIALECTS, LATEX, TYPST
from tailor.workspace.errors import TailorError
from tailor.workspace.notices import Notice


@dataclass(frozen=True)
class Outcome:
    tracker_name: str
    error: TailorError | None = None
    kind: DocumentKind = "resume"
    label: str | None = None
    folder: Path | None = None
    """The application's."""
    context_path: Path | None = None
    source_path: Path | None = None
    pdf_path: Path | None = None
    source_action: SourceAction | None = None
    up_to_date: bool = False
    is_kept: bool = False
    """It was sent, and its PDF was left as it is."""
    is_ignored: bool = False
    """It was passed over because of `doit ignore`."""
    engine: str | None = None
    pages: int | None = None
    warnings: tuple[str, ...] = ()

    @classmethod
    def of_an_error(cls, document: PlannedDocument | Unbuildable, error: TailorError) -> "Outcome":
        kind = document.kind if isinstance(document, Unbuildable) else document.spec.kind
        return cls(document.tracker_name, error, kind)


def outcome_of(
    document: PlannedDocument,
    spec: DocumentSpec,
    findings: Mapping[str, Findings],
    results: Sequence[Result],
    record: DocumentRecord,
) -> Outcome:
    """`findings` are by the kind of task, of those that succeeded or ran. `results` are of those that ran."""
    problem = next((result.problem for result in results if result.problem), None)
    source, pdf = findings.get("source"), findings.get(GOAL, Findings())
    action = next((result.source_action for result in results if result.source_action), None)
    notices = [notice for result in results for notice in result.notices]
    notices += [result.profile_problem.message for result in results if result.profile_problem and not problem]
    return Outcome(
        tracker_name=document.tracker_name,
        error=replace(problem, message=spec.about(problem.message)).error() if problem else None,
        kind=spec.kind,
        label=document.label,
        folder=spec.application,
        context_path=spec.folder / CONTEXT if spec.has_context else None,
        source_path=spec.folder / source.source if source and source.source else _likely_source(spec),
        pdf_path=spec.pdf_path,
        source_action=action or ("preserved" if source and source.source else None),
        up_to_date=not problem and not any(result.worked for result in results),
        is_kept=spec.is_held and not any(result.compiled for result in results),
        engine=pdf.engine or None,
        pages=None if problem else pdf.pages,
        warnings=(*map(spec.about, notices), *standing_warnings(spec, findings, record)),
    )


def standing_warnings(spec: DocumentSpec, findings: Mapping[str, Findings], record: DocumentRecord) -> Iterator[str]:
    """The warnings that hold until something changes, and so are repeated while a task is skipped."""
    return map(spec.about, _standing_warnings(spec, findings, record))


def _standing_warnings(spec: DocumentSpec, findings: Mapping[str, Findings], record: DocumentRecord) -> Iterator[str]:
    snapshot, context, source, pdf = (
        findings.get(kind, Findings()) for kind in ("snapshot", "context", "source", GOAL)
    )
    if not spec.is_held and not source.is_edited:
        yield from snapshot.warnings
    yield from context.warnings
    if not spec.is_held:
        yield from (*source.warnings, *pdf.warnings)
        if (pdf.pages or 0) > spec.max_pages:
            yield _overflow(spec, pdf.pages or 0, source.is_edited or not source.is_rendered, snapshot.is_edited)
    elif not spec.is_sent:
        yield (
            Notice(
                "status_may_mean_sent",
                f"{spec.workspace.name(spec.tracker.path)}: "
                f"the status `{spec.tracker.status.name}` may mean that it was "
                "sent, so its PDFs stay as they are. Add that status to your board to say whether it does, "
                "or use force.",
                status=spec.tracker.status.name,
            )
        )
    yield from copy_warnings(spec, record)


def unused_template_warnings(spec: DocumentSpec, source: Findings) -> Iterator[str]:
    """For a request that named a template."""
    name = spec.workspace.name(spec.folder / source.source)
    if source.source and spec.is_held:
        yield Notice("sent_keeps_look", f"{name} is sent, and keeps its look. Use force to replace it.")
    elif source.is_edited and source.lacks_template:
        yield Notice(
            "named_template_unused",
            f"{name} is edited and kept. The template that was named cannot be read, and is not needed.",
        )


def _overflow(spec: DocumentSpec, pages: int, is_by_hand: bool, snapshot_is_edited: bool) -> str:
    if is_by_hand:
        advice = "A hand-written source is never refitted: shorten it"
    elif snapshot_is_edited:
        advice = "An edited snapshot keeps its lines: leave something out, or run `tailor again`"
    else:
        advice = "The facts and pinned lines alone take that much: exclude some"
    if not spec.is_letter:
        advice += ", or raise `max_pages`"
    name = spec.workspace.name(spec.pdf_path)
    return Notice(
        "too_many_pages",
        f"{name}: it has {pages} pages and overflows the limit of {spec.max_pages}. {advice}.",
        pages=pages,
        limit=spec.max_pages,
        by_hand=is_by_hand,
    )


def _likely_source(spec: DocumentSpec) -> Path:
    existing = (path for path in map(spec.source_path, DIALECTS.values()) if path.exists())
    return next(existing, spec.source_path(TYPST if spec.workspace.settings.engine == "typst" else LATEX))
