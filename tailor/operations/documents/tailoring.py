"""Building resumes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.build import Batch, BuildRequest, Built, Item, Outcome, build, progress_line
from tailor.documents.kinds import DocumentKind
from tailor.documents.spec import Overrides
from tailor.operations.base import MAX_ITEMS, Call, JobId, PathText, Reply, Request, Warnings
from tailor.workspace.errors import Code, OutOfTime, TailorError
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice


class TailorItem(Request):
    tracker_path: PathText
    job_db_id: JobId | None = None
    """Stands in for the tracker's own `job_db_id`."""


class TailorRequest(Request):
    items: Annotated[list[TailorItem], Field(min_length=1, max_length=MAX_ITEMS)]
    force: bool | None = None
    """Write each source anew from its template, even an edited or sent one. The old one is backed up."""
    full_resume_path: PathText | None = None
    """A master resume to use in place of `data/templates/full_resume.md`. Later builds reuse it."""
    resume_template_path: PathText | None = None
    """A `.tex` or `.typ` file to copy, a `.j2` file to render, or a theme's name. Later builds reuse it."""
    applications_dir: PathText | None = None
    """Where the application folders lie, in place of `data/applications`."""
    pdflatex_cmd: PathText | None = None
    """One executable named pdflatex, xelatex or lualatex, or allowed in `tailor.toml`. Later builds reuse it."""


class BuildAllRequest(Request):
    tracker_paths: Annotated[list[PathText], Field(min_length=1, max_length=MAX_ITEMS)] | None = None
    """Only these jobs' documents."""
    force: bool | None = None
    """Write every source anew from its template, even an edited or sent one. The old ones are backed up."""


def _absent(value: Any) -> bool:
    return value is None


class TailorResult(Reply):
    tracker_path: str
    """As it was given; for an id, the tracker's path."""
    job_db_id: int | None
    application_slug: str | None
    workspace_dir: str | None
    """The application's folder."""
    resume_tex_path: str | None
    """The source to edit: `resume.tex`, or `resume.typ` with Typst."""
    ai_context_path: str | None
    resume_pdf_path: str | None
    resume_tex_action: Literal["created", "preserved", "overwritten", "updated"] | None
    """`updated` when an unedited source followed its inputs."""
    action: Literal["tailored", "failed"]
    success: bool
    up_to_date: bool
    """True when nothing had to be written or compiled."""
    engine: str | None
    pages: int | None
    error_code: str | None = Field(None, exclude_if=_absent)
    """Only on failure."""
    error: str | None = Field(None, exclude_if=_absent)
    """Only on failure: the file, the line, the cause and the next step."""


class SuccessfulItem(Reply):
    id: int
    tracker_path: str
    resume_pdf_path: str


class TailorReply(Reply):
    run_id: str
    total_count: int
    success_count: int
    failed_count: int
    results: list[TailorResult]
    """In the order of the request."""
    successful_items: list[SuccessfulItem]
    """Ready to pass to `finalize_resume_batch`. An item with no `job_db_id` is left out, with a warning."""
    warnings: Warnings


class DocumentResult(Reply):
    tracker_path: str
    """For a document of no job, its folder."""
    document: DocumentKind
    pdf_path: str | None
    success: bool
    up_to_date: bool
    error_code: str | None = Field(None, exclude_if=_absent)
    error: str | None = Field(None, exclude_if=_absent)


class BuildAllReply(TailorReply):
    documents: list[DocumentResult]
    """Letters, full CVs, variants and master resumes. The counts above are of the jobs' main resumes alone."""
    kept_count: int
    """Of all the documents, those that are sent, and of which only the record or a copy was written."""


def career_tailor(call: Call, request: TailorRequest) -> TailorReply:
    """Build a job-specific resume PDF for each tracker note, skipping what is up to date.

    Call it after a tracker or the master resume changed, and again after editing a source. An item fails alone. If
    placeholders remain, the template is a plain one: someone with the files must fill them in at `resume_tex_path`,
    from `ai_context_path`. It changes no tracker: pass `successful_items` to `finalize_resume_batch` for that.
    """
    overrides = Overrides(request.resume_template_path, request.full_resume_path, request.pdflatex_cmd)
    items = [Item(item.tracker_path, item.job_db_id) for item in request.items]
    try:
        workspace = call.workspace()
    except TailorError as error:
        failed = [Built(item, item.job_db_id, Outcome(item.tracker_path, error)) for item in items]
        return _reply(call, None, failed)
    force, folder = bool(request.force), request.applications_dir
    batch = run_build(
        call, BuildRequest(items, force, overrides=overrides, applications_dir=folder, deadline=call.deadline)
    )
    reply = _reply(call, workspace, batch.built)
    reply.warnings[:0] = _what_is_left(one.outcome for one in batch.built)
    if batch.not_built:
        from tailor.build.inspecting import BuildState, stale_warnings

        with BuildState(call.tools()) as state:
            reply.warnings = list(dict.fromkeys([*reply.warnings, *stale_warnings(state, batch.not_built)]))
    return reply


def build_all(call: Call, request: BuildAllRequest) -> BuildAllReply:
    """Build what `doit tailor` does: every tracker's resume, and each other document that exists or is asked for."""
    workspace = call.workspace()
    items = [Item(path) for path in request.tracker_paths] if request.tracker_paths else None
    batch = run_build(call, BuildRequest(items, bool(request.force), further=True, deadline=call.deadline))
    reply = _reply(call, workspace, [one for one in batch.built if not one.outcome.is_ignored])
    outcomes = [*(one.outcome for one in batch.built), *batch.further]
    reply.warnings = list(dict.fromkeys([*reply.warnings, *(text for one in outcomes for text in one.warnings)]))
    reply.warnings[:0] = _what_is_left(outcomes)
    documents = [
        DocumentResult(
            tracker_path=one.tracker_name,
            document=one.kind,
            pdf_path=workspace.locator(one.pdf_path) if one.pdf_path else None,
            success=not one.error,
            up_to_date=one.up_to_date,
            error_code=one.error.code.value if one.error else None,
            error=one.error.message if one.error else None,
        )
        for one in batch.further
        if not one.is_ignored
    ]
    kept = sum(one.is_kept and not (one.error or one.up_to_date) for one in outcomes)
    return BuildAllReply(**dict(reply), documents=documents, kept_count=kept)


def _what_is_left(outcomes: Iterable[Outcome]) -> list[str]:
    left = sum(isinstance(one.error, OutOfTime) for one in outcomes)
    advice = "Nothing is lost: call again with the jobs whose error says so, and it goes on from there."
    return (
        [Notice("builds_left", f"This call's time ran out, with {left} still to build. {advice}", count=left)]
        if left
        else []
    )


def run_build(call: Call, request: BuildRequest, *, quiet: bool = False) -> Batch:
    def progress(done: int, total: int, outcome: Outcome) -> None:
        if not quiet:
            call.progress(done, total, progress_line(outcome))

    return build(call.tools(), request, progress, call.waiting)


def _reply(call: Call, workspace: Workspace | None, built: list[Built]) -> TailorReply:
    results = [result_of(workspace, one) for one in built]
    warnings = [warning for one in built for warning in one.outcome.warnings]
    handed_on: dict[int, SuccessfulItem] = {}
    for one, result in zip(built, results, strict=True):
        if result.success and result.job_db_id and result.resume_pdf_path:
            item = SuccessfulItem(
                id=result.job_db_id, tracker_path=result.tracker_path, resume_pdf_path=result.resume_pdf_path
            )
            handed_on.setdefault(id(one.outcome), item)
    warnings += [
        Notice("job_has_no_id", f"{one.outcome.tracker_name} {NO_ID}")
        for one in built
        if not one.outcome.error and id(one.outcome) not in handed_on
    ]
    successes = sum(result.success for result in results)
    return TailorReply(
        run_id=call.new_run_id("tailor"),
        total_count=len(results),
        success_count=successes,
        failed_count=len(results) - successes,
        results=results,
        successful_items=list(handed_on.values()),
        warnings=list(dict.fromkeys(warnings)),
    )


NO_ID = "has no `job_db_id`, so it is not in `successful_items`. It can be finalized by its `tracker_path` alone."


def result_of(workspace: Workspace | None, built: Built) -> TailorResult:
    def shown(path: Path | None) -> str | None:
        return workspace.locator(path) if workspace and path else None

    outcome, error = built.outcome, built.outcome.error
    return TailorResult(
        tracker_path=built.item.tracker_path,
        job_db_id=built.job_db_id,
        application_slug=outcome.folder.name if outcome.folder else None,
        workspace_dir=shown(outcome.folder),
        resume_tex_path=shown(outcome.source_path),
        ai_context_path=shown(outcome.context_path),
        resume_pdf_path=shown(outcome.pdf_path),
        resume_tex_action=outcome.source_action,
        action="failed" if error else "tailored",
        success=not error,
        up_to_date=outcome.up_to_date,
        engine=outcome.engine,
        pages=outcome.pages,
        error_code=(Code.INTERNAL_ERROR if error.code is Code.CONFLICT else error.code).value if error else None,
        error=error.message if error else None,
    )
