"""All jobs as the rows of a table, and their scores. A first reading of thousands is slow, so both come in parts."""

import time
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tailor.jobs.board import Board
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.job import Job
from tailor.jobs.posting.details import Remote
from tailor.jobs.status import read_status, statuses
from tailor.jobs.status_dates import statuses_reached
from tailor.jobs.views import order_key
from tailor.language.money import Salary
from tailor.operations.base import MAX_ITEMS, Call, PathText, Reply, Request, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.matching.matcher import Matcher

_USUAL_SECONDS = 20


class TableRequest(Request):
    tracker_paths: Annotated[list[PathText], Field(max_length=MAX_ITEMS)] | None = None
    """By default every job."""
    seconds: Annotated[float, Field(ge=0, le=600)] | None = None
    """How long it may work on what is not in the index yet. By default 20."""


@dataclass
class TableRow:
    key: str
    """Names the job in the manual order."""
    job_db_id: int | None
    tracker_path: str
    company: str | None
    position: str | None
    location: str | None
    status: str
    sent: bool
    terminal: bool
    reached: list[str]
    """The statuses that it is known to have had, without those that were taken back."""
    url: str | None
    remote: Remote
    salary: str | None
    pay: Salary | None
    yearly_pay: float | None
    """The top of the range, in the currency of `pay`."""
    pay_is_estimate: bool
    seniority: str | None
    employment_type: str | None
    industry: str | None
    closed: bool
    added: str | None
    closes: str | None
    application_date: str | None
    next_action: str | None
    next_action_date: str | None
    custom: dict[str, Any]


_COPIED_FIELDS = (TableRow.__dataclass_fields__.keys() & Job.__dataclass_fields__.keys()) - {"salary"}


class TableReply(Reply):
    rows: list[TableRow]
    """The newest first."""
    is_complete: bool
    """If not, call again."""
    warnings: Warnings


def get_job_table(call: Call, request: TableRequest) -> TableReply:
    """Read every job's fields at once, as the dashboard does. To look through them, `list_jobs` is shorter."""
    jobs = Jobs(call)
    with jobs.index(refreshed=False) as index:
        is_complete = index.refresh(deadline=_deadline(request))
        rows = [_row(job, jobs.reader.board) for _, job in index.listed(_filter(jobs, request))]
        return TableReply.model_construct(rows=rows, is_complete=is_complete, warnings=index.errors())


@dataclass
class Scored:
    tracker_path: str
    score: int | None
    match: int | None
    known: float
    """From 0 to 1: how much of what the job asks is known to be met or not."""
    is_known_fit: bool
    """Such jobs rank above all others."""
    knockouts: list[str]
    values: dict[str, str | bool | int | float]
    """The known values of the person's own criteria."""


class ScoresReply(Reply):
    scores: list[Scored]
    is_complete: bool
    """If not, call again."""
    warnings: Warnings


def get_job_scores(call: Call, request: TableRequest) -> ScoresReply:
    """Read every job's score, match and knockouts at once."""
    jobs = Jobs(call)
    deadline = _deadline(request)
    matcher = Matcher(jobs)
    wanted = _filter(jobs, request)
    with jobs.index(refreshed=False) as index:
        is_indexed = index.refresh(deadline=deadline, match=matcher.to_keep)
        ranked = matcher.ranked(index, wanted, deadline)
        is_complete = is_indexed and len(ranked) == index.count(wanted)
    scores = []
    for one in ranked:
        own = (part for part in one.score.parts if part.criterion in jobs.reader.board.criteria)
        values = {part.criterion: part.value for part in own if part.value is not None}
        score, path = one.score, one.job.tracker_path
        scores.append(
            Scored(path, score.score, one.fit.score, score.known, score.is_known_fit, score.knockouts, values)
        )
    return ScoresReply.model_construct(scores=scores, is_complete=is_complete, warnings=list(matcher.warnings)[:10])


def _deadline(request: TableRequest) -> float:
    return time.monotonic() + (_USUAL_SECONDS if request.seconds is None else request.seconds)


def _filter(jobs: Jobs, request: TableRequest) -> JobFilter:
    workspace = jobs.workspace
    return JobFilter(paths=[workspace.locator(workspace.path(path)) for path in request.tracker_paths or ()])


def _row(job: Job, board: Board) -> TableRow:
    pay = job.salary or (job.salary_estimate.pay if job.salary_estimate else None)
    status = read_status(job.status, board.statuses)
    return TableRow(
        **{name: getattr(job, name) for name in _COPIED_FIELDS},
        key=order_key(job),
        sent=status.sent,
        terminal=status.terminal,
        reached=statuses_reached(job.status_dates, status, bool(job.application_date), statuses(board.statuses)),
        pay=pay,
        salary=str(pay) if pay else job.salary_text,
        yearly_pay=pay.yearly[1] if pay and pay.yearly else None,
        pay_is_estimate=bool(pay and not job.salary),
    )
