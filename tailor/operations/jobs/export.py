"""All jobs, or a table of them, as a CSV or xlsx file."""

import base64
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from tailor.jobs import export
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.job import DATE_FIELDS
from tailor.language.dates import as_day
from tailor.operations.base import Call, PathText, Reply, Request, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.fields import Number, ShortText
from tailor.operations.matching.matcher import Matcher, Ranked
from tailor.workspace import writes
from tailor.workspace.errors import invalid

_COLUMNS = (
    "job_db_id company position status score match known knockouts location remote salary_min salary_max currency "
    "period seniority years_wanted employment_type industry language skills url source added posted closed "
    "application_date next_action next_action_date tracker_path closes status_dates"
)


class Heading(Request):
    text: ShortText
    is_date: bool | None = None
    """Its cells of the form YYYY-MM-DD are dates."""


class Table(Request):
    headings: Annotated[list[Heading], Field(min_length=1, max_length=500)]
    rows: Annotated[list[list[str | bool | Number | None]], Field(max_length=100_000)]

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if any(len(row) != len(self.headings) for row in self.rows):
            raise ValueError("give each row one cell for each heading")
        return self


class ExportJobsRequest(Request):
    path: PathText
    """It ends in `.csv` or `.xlsx`."""
    overwrite: bool | None = None
    inline: bool | None = None
    """Write no file, and put its bytes in the reply."""
    table: Table | None = None
    """Write this instead of every job. It is how the dashboard exports what it shows."""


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
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise invalid(f"{jobs.workspace.name(path)} must end in .csv or .xlsx.")
    table, warnings = (request.table, []) if request.table else _every_job(jobs)
    rows = [
        [as_day(cell) if heading.is_date else cell for heading, cell in zip(table.headings, row, strict=True)]
        for row in table.rows
    ]
    is_csv = path.suffix.lower() == ".csv"
    data = (export.as_csv if is_csv else export.as_xlsx)([heading.text for heading in table.headings], rows)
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


def _every_job(jobs: Jobs) -> tuple[Table, list[str]]:
    matcher = Matcher(jobs)
    with jobs.index() as index:
        ranked = matcher.ranked(index, JobFilter())
        warnings = [*index.errors(), *matcher.warnings]
    own = sorted({name for one in ranked for name in one.job.custom})
    columns = list(dict.fromkeys([*_COLUMNS.split(), *own, "why", "notes", "description"]))
    rows = [list(map(_row(jobs, one).get, columns)) for one in ranked]
    headings = [Heading.model_construct(text=name, is_date=name in DATE_FIELDS) for name in columns]
    return Table.model_construct(headings=headings, rows=rows), warnings


def _row(jobs: Jobs, ranked: Ranked) -> dict[str, Any]:
    job = ranked.job
    tracker = jobs.reader.read(jobs.workspace.root / job.tracker_path)
    row = job.custom | vars(job)
    row.update(
        score=ranked.score.score, match=ranked.fit.score, known=ranked.fit.known, knockouts=ranked.score.knockouts
    )
    row.update(description=tracker.description, notes=tracker.notes.removeprefix("## Notes").strip())
    row["status_dates"] = [f"{name} {day or ''}".strip() for name, day in job.status_dates.items()]
    if pay := job.salary:
        row.update(salary_min=pay.min, salary_max=pay.max, currency=pay.currency, period=pay.period)
    return {key: _cell(value) for key, value in row.items()}


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return str(value) if isinstance(value, dict) else value
