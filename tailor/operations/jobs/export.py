"""All jobs, ranked, as a CSV or xlsx file."""

import base64
from typing import Any, Literal

from tailor.jobs import export
from tailor.jobs.index_queries import JobFilter
from tailor.operations.base import Call, PathText, Reply, Request, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.matching.matcher import Matcher, Ranked
from tailor.workspace import writes
from tailor.workspace.errors import invalid

_COLUMNS = (
    "job_db_id company position status score match known knockouts location remote salary_min salary_max currency "
    "period seniority years_wanted employment_type industry language skills url source added posted closed "
    "application_date next_action next_action_date tracker_path"
)


class ExportJobsRequest(Request):
    path: PathText
    """It ends in `.csv` or `.xlsx`."""
    overwrite: bool | None = None
    inline: bool | None = None
    """Write no file, and put its bytes in the reply."""


class JobsExported(Reply):
    path: str
    format: Literal["csv", "xlsx"]
    count: int
    content_base64: str | None
    warnings: Warnings


def export_jobs(call: Call, request: ExportJobsRequest) -> JobsExported:
    """Write every job, ranked and with its own fields, description and notes, to a spreadsheet file."""
    jobs = Jobs(call)
    path = jobs.workspace.path(request.path)
    matcher = Matcher(jobs)
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise invalid(f"{jobs.workspace.name(path)} must end in .csv or .xlsx.")
    with jobs.index() as index:
        ranked = matcher.ranked(index, JobFilter())
        warnings = [*index.errors(), *matcher.warnings]
    own = sorted({name for one in ranked for name in one.job.custom})
    columns = list(dict.fromkeys([*_COLUMNS.split(), *own, "why", "notes", "description"]))
    rows = [_row(jobs, one) for one in ranked]
    is_csv = path.suffix.lower() == ".csv"
    data = export.as_csv(rows, columns) if is_csv else export.as_xlsx(rows, columns)
    if not request.inline:
        save = writes.write if request.overwrite else writes.create
        save(jobs.workspace, path, data)
    return JobsExported(
        path=jobs.workspace.locator(path),
        format="csv" if is_csv else "xlsx",
        count=len(rows),
        content_base64=base64.b64encode(data).decode() if request.inline else None,
        warnings=warnings,
    )


def _row(jobs: Jobs, ranked: Ranked) -> dict[str, Any]:
    job = ranked.job
    tracker = jobs.reader.read(jobs.workspace.root / job.tracker_path)
    row = job.custom | vars(job)
    row.update(
        score=ranked.score.score, match=ranked.fit.score, known=ranked.fit.known, knockouts=ranked.score.knockouts
    )
    row.update(description=tracker.description, notes=tracker.notes.removeprefix("## Notes").strip())
    if pay := job.salary:
        row.update(salary_min=pay.min, salary_max=pay.max, currency=pay.currency, period=pay.period)
    return {key: _cell(value) for key, value in row.items()}


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return str(value) if isinstance(value, dict) else value
