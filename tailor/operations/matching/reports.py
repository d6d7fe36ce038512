"""Match reports: made, kept and listed."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any

from pydantic import Field

from tailor.career.home import home_named
from tailor.jobs import origins
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.tracker import Tracker
from tailor.matching.report import Match, MatchOutcome, report_rules
from tailor.matching.store import ReportStore, Table
from tailor.operations.base import Call, JobId, PathText, ProfileId, Reply, Request, Warnings
from tailor.operations.jobs.access import JobRequest, Jobs
from tailor.operations.journalling import journal_of
from tailor.operations.matching.matcher import Matcher
from tailor.operations.paging import USUAL_LIMIT, PagedRequest, page_of_rows, read_cursor
from tailor.workspace.digests import digest_of
from tailor.workspace.errors import as_tailor_error

RecordId = Annotated[str, Field(min_length=1, max_length=64)]


@dataclass(frozen=True)
class Report(Match):
    report_id: str
    job_db_id: int | None
    tracker_path: str
    profile_id: str
    algorithm: str
    as_of: str
    """The month up to which years were counted."""
    created_at: str


class AnalyzeRequest(JobRequest):
    profile_id: ProfileId | None = None
    """By default, the tracker's profile."""


class ReportReply(Reply):
    report: Report
    warnings: Warnings = []


def analyze_job_match(call: Call, request: AnalyzeRequest) -> ReportReply:
    """Score how the profile fits a job, with each requirement's words beside the profile's evidence, and any blockers.

    It needs no model. The same job and profile give the same report, which is kept and never changes.
    """
    jobs = Jobs(call)
    matcher = Matcher(jobs)
    about, body = _make_report(jobs, matcher, jobs.find(request), request.profile_id)
    with journal_of(call, jobs.workspace) as journal, journal.database as database:
        stored = ReportStore(database).add("reports", body["report_id"], about, body)
    return ReportReply.model_validate({"report": stored, "warnings": list(matcher.warnings)})


def _make_report(jobs: Jobs, matcher: Matcher, tracker: Tracker, profile_id: str | None) -> tuple[str, dict[str, Any]]:
    """The key of the job that the report is about, and the report's body."""
    profile_id = home_named(profile_id or tracker.profile).id
    basis = matcher.basis(profile_id)
    job, match = matcher.match(tracker, profile_id)
    body = asdict(match) | {"job_db_id": job.job_db_id, "tracker_path": job.tracker_path, "profile_id": profile_id}
    body |= {"algorithm": report_rules()["algorithm"], "as_of": matcher.month}
    body |= {"report_id": digest_of(body, basis, tracker.description)[:20], "created_at": timestamp(jobs.call)}
    return origins.job_key(tracker, job.tracker_path), body


def timestamp(call: Call) -> str:
    return call.clock().isoformat(timespec="seconds")


class ReportSummary(Reply):
    job_db_id: int | None
    tracker_path: str
    report_id: str | None = None
    profile_id: str | None = None
    score: int | None = None
    confidence: float | None = None
    outcome: MatchOutcome | None = None
    created_at: str | None = None
    problem: str | None = None
    """Why there is no report."""


class AnalyzeAllRequest(PagedRequest):
    profile_id: ProfileId | None = None
    """By default, each tracker's own profile."""


class ReportsReply(Reply):
    reports: list[ReportSummary]
    next_cursor: str | None
    warnings: Warnings = []


def analyze_all_job_matches(call: Call, request: AnalyzeAllRequest) -> ReportsReply:
    """Make the reports of one page of jobs, the newest first. A job that fails does not stop the rest."""
    jobs, limit = Jobs(call), request.limit or USUAL_LIMIT
    workspace, matcher = jobs.workspace, Matcher(jobs)
    before = read_cursor(workspace, request, "analyze_all_job_matches")
    with jobs.index() as index:
        rows = index.listed(JobFilter(), before, limit + 1)
        warnings = [] if before else index.errors()
    made: list[tuple[str, dict[str, Any]]] = []
    page, cursor = page_of_rows(workspace, request, "analyze_all_job_matches", rows)
    for job in page:
        call.cancel.check()
        try:
            made.append(
                _make_report(jobs, matcher, jobs.reader.read(workspace.root / job.tracker_path), request.profile_id)
            )
        except Exception as error:  # In a batch, an item fails alone.
            problem = as_tailor_error(error).message
            made.append(("", {"job_db_id": job.job_db_id, "tracker_path": job.tracker_path, "problem": problem}))
    with journal_of(call, workspace) as journal, journal.database as database:
        store = ReportStore(database)
        stored = [store.add("reports", body["report_id"], about, body) if about else body for about, body in made]
    warnings = [*warnings, *matcher.warnings]
    return ReportsReply.model_validate({"reports": stored, "next_cursor": cursor, "warnings": warnings})


class ReportRequest(Request):
    report_id: RecordId


def get_match_report(call: Call, request: ReportRequest) -> ReportReply:
    """Read a match report as it was made."""
    return ReportReply.model_validate({"report": read_record(call, "reports", request.report_id)})


class ListReportsRequest(PagedRequest):
    job_db_id: JobId | None = None
    tracker_path: PathText | None = None


def list_match_reports(call: Call, request: ListReportsRequest) -> ReportsReply:
    """List match reports without their evidence, the latest first: all, or one job's."""
    about = f"#{request.job_db_id}" if request.job_db_id else None
    if request.tracker_path and not about:
        jobs = Jobs(call)
        path = jobs.workspace.path(request.tracker_path)
        about = jobs.workspace.locator(path)
        tracker = jobs.reader.try_reading(path) if path.exists() else None
        if isinstance(tracker, Tracker):
            about = origins.job_key(tracker, about)
    reports, cursor = read_page(call, request, "reports", about)
    return ReportsReply.model_validate({"reports": reports, "next_cursor": cursor})


def read_record(call: Call, table: Table, key: str) -> dict[str, Any]:
    with journal_of(call, call.workspace()) as journal:
        return ReportStore(journal.database).get(table, key)


def read_page(
    call: Call, request: PagedRequest, table: Table, about: str | None
) -> tuple[list[dict[str, Any]], str | None]:
    workspace, limit, operation = call.workspace(), request.limit or USUAL_LIMIT, f"list_match_{table}"
    before = read_cursor(workspace, request, operation)
    with journal_of(call, workspace) as journal:
        rows = ReportStore(journal.database).latest(table, about, before, limit + 1)
    return page_of_rows(workspace, request, operation, rows)
