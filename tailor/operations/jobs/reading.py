"""Listing, searching and reading jobs, and what is due."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.jobs import origins
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.job import Job, JobBasics
from tailor.jobs.posting.details import Remote
from tailor.jobs.status import APPLIED, read_status
from tailor.matching.commute import Commute, estimate_commute
from tailor.matching.scoring import Score
from tailor.operations.base import Call, Reply, Request, Warnings
from tailor.operations.jobs.access import FullJob, JobRequest, Jobs
from tailor.operations.jobs.fields import ShortText
from tailor.operations.journalling import journal_of
from tailor.operations.matching.matcher import Matcher
from tailor.operations.paging import (
    USUAL_LIMIT,
    Limit,
    PagedRequest,
    Query,
    page_of,
    page_of_rows,
    read_cursor,
    search_terms,
)
from tailor.workspace.journal.journal_store import DamagedJournal
from tailor.workspace.notices import Notice, NoticeText, in_plain_words

_DAYS_BEFORE_CLOSING = 3


@dataclass
class JobSummary(JobBasics):
    closed: bool
    added: str | None


def _summary(job: Job) -> dict[str, Any]:
    return {name: getattr(job, name) for name in JobSummary.__dataclass_fields__}


@dataclass
class ListedJob(JobSummary):
    score: int | None = None
    """The person's own score. It, `match`, `outcome`, `known` and `knockouts` are given only when `sort` is `score`."""
    match: int | None = None
    outcome: str | None = None
    """Strong and partial matches rank above all others."""
    known: float | None = None
    """From 0 to 1: how much of what the job asks is known to be met or not."""
    knockouts: list[str] | None = None


class ListJobsRequest(PagedRequest):
    sort: Literal["added", "score"] | None = None
    """By default the newest first."""
    statuses: Annotated[list[ShortText], Field(max_length=50)] | None = None
    remote: Remote | None = None
    company: ShortText | None = None


class JobsReply(Reply):
    jobs: list[ListedJob]
    total: int
    next_cursor: str | None
    warnings: Warnings
    """They include the notes that cannot be read."""


def list_jobs(call: Call, request: ListJobsRequest) -> JobsReply:
    """List the jobs without their descriptions: the newest first, or ranked by the person's own score."""
    jobs = Jobs(call)
    limit = request.limit or USUAL_LIMIT
    names = [read_status(name, jobs.reader.board.statuses).name for name in request.statuses or ()]
    wanted = JobFilter(names, [request.remote] if request.remote else (), request.company or "")
    matcher = Matcher(jobs)
    with jobs.index(refreshed=False) as index:
        index.refresh(jobs.progress, match=matcher.to_keep if request.sort == "score" else None)
        warnings = index.errors()
        if request.sort == "score":
            page, cursor = page_of(jobs.workspace, request, "list_jobs", matcher.ranked(index, wanted), matcher.rank_of)
            listed = [
                ListedJob(
                    **_summary(one.job),
                    score=one.score.score,
                    match=one.fit.score,
                    outcome=one.fit.outcome,
                    known=one.fit.known,
                    knockouts=one.score.knockouts,
                )
                for one in page
            ]
            warnings += list(matcher.warnings)[:10]
        else:
            rows = index.listed(wanted, read_cursor(jobs.workspace, request, "list_jobs"), limit + 1)
            newest, cursor = page_of_rows(jobs.workspace, request, "list_jobs", rows)
            listed = [ListedJob(**_summary(job)) for job in newest]
        return JobsReply(jobs=listed, total=index.count(wanted), next_cursor=cursor, warnings=warnings)


class SearchJobsRequest(Request):
    query: Query
    """At most 16 words. Case and accents do not matter."""
    limit: Limit | None = None


@dataclass
class FoundJob(JobSummary):
    relevance: float
    matched_fields: list[str]


class JobMatches(Reply):
    jobs: list[FoundJob]
    matched_count: int
    returned_count: int
    has_more: bool
    has_all_words: bool


def search_jobs(call: Call, request: SearchJobsRequest) -> JobMatches:
    """Find the jobs that have all the words, in a field, the description or the notes; failing that, any of them."""
    terms = search_terms(request.query)
    with Jobs(call).index() as index:
        count, has_all, found = index.search(terms, request.limit or USUAL_LIMIT)
    listed = [
        FoundJob(**_summary(job), relevance=float(f"{score:.3g}"), matched_fields=fields)
        for job, score, fields in found
    ]
    return JobMatches(
        jobs=listed,
        matched_count=count,
        returned_count=len(listed),
        has_more=len(listed) < count,
        has_all_words=has_all,
    )


class JobReply(Reply):
    job: FullJob
    score: Score
    commute: Commute | None
    """An estimate. Null without a `home` in the search preferences."""
    origins: dict[str, origins.FieldOrigin]
    """Who last set each field of the note."""
    warnings: Warnings


def get_job(call: Call, request: JobRequest) -> JobReply:
    """Read one job whole, with the person's own score, who set each field, and the revision that a change needs."""
    jobs = Jobs(call)
    tracker = jobs.find(request)
    matcher = Matcher(jobs)
    ranked = matcher.ranked_alone(tracker)
    commute = None
    if ranked.score.parts and ranked.job.remote != "remote" and (home := matcher.preferences(ranked.job.profile).home):
        commute = estimate_commute(home, tracker.location)
    try:
        with journal_of(call, jobs.workspace) as journal:
            setters = origins.origins_of(journal.database, tracker, ranked.job.tracker_path)
    except DamagedJournal as error:
        setters = {}
        matcher.warnings[error.message] = None
    warnings = list(matcher.warnings)
    return JobReply(job=jobs.full(tracker), score=ranked.score, commute=commute, origins=setters, warnings=warnings)


class DueRequest(Request):
    days_ahead: Annotated[int, Field(ge=0, le=3650)] | None = None
    """Also list what falls due within this many days."""


@dataclass
class DueFollowUp(JobSummary):
    due: str
    action: NoticeText


class DueReply(Reply):
    today: str
    follow_ups: list[DueFollowUp]
    """The longest overdue first."""
    warnings: Warnings


def get_follow_ups(call: Call, request: DueRequest) -> DueReply:
    """List what is due: a job's `next_action_date`, an application with no answer, and a vacancy about to close."""
    jobs, today = Jobs(call), call.clock().date()
    last = (today + timedelta(request.days_ahead or 0)).isoformat()
    with jobs.index() as index:
        all_jobs = [job for _, job in index.listed(JobFilter())]
        warnings = index.errors()
    found = (one for job in all_jobs if (one := _follow_up(jobs, job, today)) and one.due <= last)
    warnings += [
        Notice(
            "date_unclear",
            f"{job.tracker_path}: `{key}` is no clear date, or could mean two days, so nothing falls due by it. "
            f"Write it as {today}.",
            tracker_path=job.tracker_path,
            job=job.position or job.company,
            field=key,
        )
        for job in all_jobs
        for key in job.unclear_dates
        if key not in ("added", "posted")
    ][:20]
    return DueReply(today=today.isoformat(), follow_ups=sorted(found, key=lambda one: one.due), warnings=warnings)


def _follow_up(jobs: Jobs, job: Job, today: date) -> DueFollowUp | None:
    board = jobs.reader.board
    status = read_status(job.status, board.statuses)
    if status.terminal:
        return None
    if job.next_action_date:
        day, action = job.next_action_date, job.next_action or "Follow up"
    elif status.name == APPLIED and job.application_date:
        day = _add_days(job.application_date, board.follow_up_days)
        action = job.next_action or Notice(
            "follow_up_due", f"Follow up: applied on {job.application_date}", day=job.application_date
        )
    elif not (status.sent or job.closed) and job.closes and job.closes >= today.isoformat():
        day = _add_days(job.closes, -_DAYS_BEFORE_CLOSING)
        action = Notice("closing_soon", f"Apply: it closes on {job.closes}", day=job.closes)
    else:
        return None
    return DueFollowUp(**_summary(job), due=day, action=in_plain_words(action))


def _add_days(day: str, days: int) -> str:
    """The result stays within the calendar."""
    ordinal = date.fromisoformat(day).toordinal() + days
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal())).isoformat()
