"""Marking resumes as written: the one step after a build that touches trackers."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from tailor.build import BuildRequest
from tailor.build.inspecting import BuildState, is_in_doubt
from tailor.jobs import capture_db, origins
from tailor.jobs.field_edits import with_field
from tailor.jobs.status import RESUME_WRITTEN
from tailor.jobs.tracker import Tracker, TrackerReader, load_tracker
from tailor.operations.base import MAX_ITEMS, Call, JobId, PathText, Reply, Request, Retriable, Warnings
from tailor.operations.documents.readiness import FoundResume, Readiness
from tailor.operations.documents.tailoring import run_build
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.digests import file_digest
from tailor.workspace.errors import Code, TailorError, as_tailor_error, invalid
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice, NoticeText, joined, reworded
from tailor.workspace.text import decode


class FinalizeItem(Request):
    id: JobId | None = None
    """The job's row in the database; by default the tracker's `job_db_id`."""
    tracker_path: PathText
    resume_pdf_path: PathText | None = None
    """By default the PDF in the tracker's application folder."""


class FinalizeRequest(Retriable):
    items: Annotated[list[FinalizeItem], Field(max_length=MAX_ITEMS)]
    """`successful_items` from `career_tailor`."""
    run_id: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    db_path: PathText | None = None
    """In place of `data/capture/jobs.db`. It is never created."""
    dry_run: bool | None = None
    """Check and report, and write nothing."""
    force: bool | None = None
    """Finalize even if an edited document holds corrected, deleted or excluded text. Only if the person says so."""


class FinalizeResult(Reply):
    id: int | None
    tracker_path: str
    resume_pdf_path: str | None
    action: Literal["finalized", "already_finalized", "failed"]
    success: bool
    error: NoticeText | None = Field(None, exclude_if=lambda value: value is None)
    """Only on failure."""
    needs_force: bool = Field(False, exclude_if=lambda value: not value)
    """Only where it failed because a document holds text that was corrected, deleted or excluded."""
    waiting: list[str] = Field([], exclude_if=lambda value: not value)
    """Only where proposed wordings still wait, and so are not in the PDF: their ids."""
    unheld_lines: list[str] = Field([], exclude_if=lambda value: not value)
    """Only for a hand-edited PDF: its lines that the career does not hold. Show them to the person."""


class FinalizeReply(Reply):
    run_id: str
    finalized_count: int
    """Includes the items that were `already_finalized`."""
    failed_count: int
    dry_run: bool
    results: list[FinalizeResult]
    warnings: Warnings


def finalize_resume_batch(call: Call, request: FinalizeRequest) -> FinalizeReply:
    """Set each tracker's status to `Resume Written`, once its PDF is non-empty, current and free of placeholders.

    It fails while a hand-edited source or a letter holds text that was corrected, deleted or excluded since.
    It names the wordings that still wait for approval, and the lines of a hand-edited PDF that the career lacks.
    Call it with `successful_items` when the resumes are as they should be. A status never moves back from Applied.
    Where `data/capture/jobs.db` has the same job under that id, its row is updated too.
    """
    batch = _Batch(call, request)
    if not request.dry_run:
        batch.build_uncertain(request.items)
    tools = call.tools()
    with BuildState(tools) as state:
        readiness = Readiness(call, tools, state)
        results = [batch.finalize(readiness, item) for item in request.items]
    successes = sum(result.success for result in results)
    return FinalizeReply(
        run_id=batch.run_id,
        finalized_count=successes,
        failed_count=len(results) - successes,
        dry_run=bool(request.dry_run),
        results=results,
        warnings=batch.warnings,
    )


class _Batch:
    def __init__(self, call: Call, request: FinalizeRequest) -> None:
        self.run_id = request.run_id or call.new_run_id("finalize")
        self.warnings: list[str] = []
        self._call, self._request = call, request
        self._workspace = workspace = call.workspace()
        self._now = call.clock()
        self._build_errors: dict[str, TailorError] = {}
        self._intent = intent_of(call, request, "finalize_resume_batch")
        self._database = workspace.path(request.db_path or capture_db.DEFAULT_PATH)
        if request.db_path and not self._database.is_file():
            self.warnings.append(
                Notice(
                    "capture_database_missing",
                    f"{workspace.name(self._database)} does not exist, so only trackers are updated.",
                )
            )

    def build_uncertain(self, items: list[FinalizeItem]) -> None:
        """If doit's state is lost or the engine has changed, only a build can tell that a PDF is current."""
        in_doubt: defaultdict[str | None, list[FoundResume]] = defaultdict(list)
        tools = self._call.tools()
        with BuildState(tools) as state:
            readiness = Readiness(self._call, tools, state)
            for item in items:
                with suppress(Exception):  # The item fails with it later.
                    resume = self._find(readiness, item)
                    if is_in_doubt(state, resume.document):
                        in_doubt[resume.applications_dir].append(resume)
        for folder, resumes in in_doubt.items():
            before = {resume.item: file_digest(resume.document.spec.pdf_path) for resume in resumes}
            request = BuildRequest(list(before), further=True, applications_dir=folder, deadline=self._call.deadline)
            for built in run_build(self._call, request).built:
                if built.outcome.error:
                    self._build_errors[built.item.tracker_path] = built.outcome.error
                elif (pdf := built.outcome.pdf_path) and file_digest(pdf) != before[built.item]:
                    self._warn(
                        Notice(
                            "built_again_first",
                            f"{self._workspace.name(pdf)} was out of date, and was built again first.",
                        )
                    )

    def _find(self, readiness: Readiness, item: FinalizeItem) -> FoundResume:
        pdf = self._workspace.path(item.resume_pdf_path) if item.resume_pdf_path else None
        return readiness.find(item.tracker_path, item.id, pdf)

    def finalize(self, readiness: Readiness, item: FinalizeItem) -> FinalizeResult:
        self._call.cancel.check()
        result = FinalizeResult(**item.model_dump(), action="failed", success=False)
        try:
            self._call.require_time()
            tracker = load_tracker(self._workspace, self._workspace.path(item.tracker_path))
            result.id = item.id or tracker.job_db_id
            if error := self._build_errors.get(item.tracker_path):
                raise error
            resume = self._find(readiness, item)
            ready, spec = readiness.check(resume), resume.document.spec
            result.resume_pdf_path = item.resume_pdf_path or self._workspace.locator(spec.pdf_path)
            result.waiting, result.unheld_lines = ready.waiting, ready.unheld_lines
            corrected = joined(ready.corrected)
            if corrected and not self._request.force:
                result.needs_force = True
                raise invalid(reworded(corrected, f"{corrected} If it is right as it stands, finalize with `force`."))
            journal_note = f" (forced: {corrected[:500]})" if corrected else ""
            self._warn(corrected, *ready.warnings)
            changed = not spec.is_sent and self._mark_written(tracker, result.id, spec.pdf_path, journal_note)
            result.action = "finalized" if changed else "already_finalized"
            result.success = True
        except Exception as error:  # In a batch, an item fails alone.
            result.error = as_tailor_error(error).message
        return result

    def _warn(self, *warnings: str) -> None:
        self.warnings += [warning for warning in warnings if warning and warning not in self.warnings]

    def _mark_written(self, tracker: Tracker, job_id: int | None, pdf: Path, journal_note: str) -> bool:
        """Change the row and the tracker, or neither. Returns whether there was anything to change."""
        name, pdf_locator = self._workspace.name(self._database), self._workspace.locator(pdf)
        with capture_db.captured_job(self._database, name, job_id, write=not self._request.dry_run) as job:
            if job and not job.agrees_with(tracker):
                other = f"Job {job_id} in {name} has another company and link than {self._workspace.name(tracker.path)}"
                self.warnings.append(Notice("capture_row_differs", f"{other}, so its row is left alone."))
                return self._set_status(tracker, journal_note)
            row_is_behind = job is not None and job.is_behind(pdf_locator)
            if job and row_is_behind and not self._request.dry_run:
                job.mark_written(pdf_locator, self.run_id, self._now)
            return self._set_status(tracker, journal_note) or row_is_behind

    def _set_status(self, tracker: Tracker, journal_note: str) -> bool:
        if self._request.dry_run:
            return tracker.status.name != RESUME_WRITTEN
        name, locator = self._workspace.name(tracker.path), self._workspace.locator(tracker.path)
        op_id = f"{self._intent.op_id} {locator}" if self._intent.op_id else None
        intent = replace(self._intent, summary=f"set {name} to {RESUME_WRITTEN}{journal_note}", op_id=op_id)
        with journal_of(self._call, self._workspace) as journal:
            if journal.earlier_result(intent.op_id, intent.request):
                return True
            old = self._workspace.read(tracker.path)
            tracker = TrackerReader(self._workspace).parse(old, tracker.path)
            if tracker.status.sent:
                raise TailorError(
                    Code.CONFLICT,
                    Notice("job_changed_meanwhile", f"{name} became {tracker.status.name} just now, and is left so."),
                )
            if tracker.status.name == RESUME_WRITTEN:
                return False
            new = with_field(decode(old, name), name, "status", RESUME_WRITTEN).data
            journal.commit(intent, [Edit(locator, old, new)])
            with journal.database as database:
                written = TrackerReader(self._workspace).parse(new, tracker.path)
                origins.record(database, written, locator, {"status": self._call.actor}, self._now)
        if not tracker.status.known:
            self.warnings.append(
                Notice(
                    "own_status_replaced",
                    f"{name} had a status of your own, `{tracker.status.name}`, which was replaced.",
                    status=tracker.status.name,
                )
            )
        return True
