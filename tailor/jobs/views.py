"""Saved views, the person's own columns, and the manual order. They are kept in `data/board.yaml`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from tailor.jobs.board import PATH, Board
from tailor.jobs.job import Job
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.package_data import shipped_toml
from tailor.workspace.validating import validate_shape

Label = Annotated[str, Field(min_length=1, max_length=80, pattern=r"\S")]
FieldName = Annotated[str, Field(min_length=1, max_length=80)]
FieldNames = Annotated[list[FieldName], Field(max_length=200)]
Widths = Annotated[dict[FieldName, Annotated[int, Field(ge=40, le=1000)]], Field(max_length=200)]
Currency = Annotated[str, Field(pattern="^[A-Z]{3}$")]
JobKey = Annotated[str, Field(min_length=1, max_length=500)]
MOST_PLACED = 5000
Order = Annotated[list[JobKey], Field(max_length=MOST_PLACED)]

USUALLY_HIDDEN = (
    "match", "remote", "next_action", "application_date", "closes", "added", "seniority", "employment_type",
    "industry", "url", "hiring_manager", "company_address",
)  # fmt: skip


class _StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class Rule(_StrictModel):
    field: FieldName
    """A field of `get_job_table`, one of your own, `score`, `match`, `knockouts`, `sent` or `terminal`."""
    test: Literal["is", "is_not", "contains", "at_least", "at_most", "after", "before", "empty", "not_empty"] = "is"
    value: Annotated[str, Field(max_length=500)] = ""
    """An amount such as `150k`, a day such as `2027-01-31`, or text, as the field is."""
    currency: Currency | None = None
    """Only pay in this currency is compared. By default it is the one that most jobs pay in."""


Rules = Annotated[list[Rule], Field(max_length=20)]


class Group(_StrictModel):
    label: Label
    tone: Literal["neutral", "good", "info", "warn", "bad"] = "neutral"
    rules: Rules = []
    """A job must meet all of them. A group with no rules takes every job that is left."""


Groups = Annotated[list[Group], Field(max_length=30)]
Search = Annotated[str, Field(max_length=200)]


class View(_StrictModel):
    name: Label
    layout: Literal["table", "kanban"] = "table"
    search: Search = ""
    filters: Rules = []
    groups: Groups = []
    """Only a table has groups. A job goes into the first group that it fits."""
    sort: FieldName | None = None
    """The field to sort by. Without it, the manual order holds."""
    descending: bool = False
    hidden: FieldNames | None = None
    """The columns that do not show. By default the less usual ones."""
    widths: Widths = {}


class ViewChanges(_StrictModel):
    """What is not given stays as it is."""

    name: Label | None = None
    layout: Literal["table", "kanban"] | None = None
    search: Search | None = None
    filters: Rules | None = None
    groups: Groups | None = None
    sort: Annotated[str, Field(max_length=80)] | None = None
    """An empty text goes back to the manual order."""
    descending: bool | None = None
    show: FieldNames | None = None
    hide: FieldNames | None = None
    widths: Widths | None = None
    """Of the columns that it names."""

    def applied_to(self, view: View) -> View:
        values = view.model_dump() | self.model_dump(exclude={"show", "hide", "widths"}, exclude_none=True)
        values["sort"] = values["sort"] or None
        values["widths"] |= self.widths or {}
        if self.show or self.hide:
            hidden = [*(USUALLY_HIDDEN if view.hidden is None else view.hidden), *(self.hide or ())]
            values["hidden"] = [name for name in dict.fromkeys(hidden) if name not in (self.show or ())]
        changed: View = validate_shape(View, values, lambda place: f"The view's `{place[0]}`")
        return changed


class Move(_StrictModel):
    job: JobKey
    past: Annotated[Order, Field(min_length=1)]
    """The jobs that it passes, the nearest first. It lands beyond the last one."""
    direction: Literal["up", "down"]


class Column(_StrictModel):
    label: Label
    type: Literal["text", "number", "amount", "date", "boolean", "choice"] = "text"
    choices: Annotated[list[Label], Field(max_length=100)] = []
    currency: Currency | None = None
    """Of a column of amounts."""


class Layout(_StrictModel):
    views: dict[str, View] = {}
    active_view: str | None = None
    columns: dict[str, Column] = {}
    order: Order = []


def built_in_views() -> dict[str, View]:
    return {name: View(**view) for name, view in shipped_toml(__file__, "views.toml").items()}


def layout_of(board: Board) -> Layout:
    """The built-in views come first. One of the person's own replaces a built-in view with the same id."""
    given = {name: value for name in Layout.model_fields if (value := getattr(board, name))}
    try:
        layout: Layout = validate_shape(Layout, given, lambda at: f"{PATH}, under `{'.'.join(map(str, at[:2]))}`")
    except TailorError as error:
        raise invalid(Notice("views_unreadable", error.message)) from None
    layout.views = built_in_views() | layout.views
    return layout


def order_key(job: Job) -> str:
    return str(job.job_db_id or job.tracker_path)


def order_after(move: Move, order: Sequence[str], jobs: Sequence[Job]) -> list[str]:
    """Jobs that were placed by hand take each other's places among the newest first, and the others keep theirs."""
    by_path = sorted(jobs, key=lambda job: job.tracker_path)
    newest = sorted(by_path, key=lambda job: (job.added or "", job.job_db_id or 0), reverse=True)
    keys = dict.fromkeys(map(order_key, newest))
    placed = dict.fromkeys(key for key in order if key in keys)
    passed = [key for key in move.past if key in keys and key != move.job]
    if move.job not in keys or not passed:
        return list(placed)
    next_placed = iter(placed)
    shown = [next(next_placed) if key in placed else key for key in keys]
    recorded = {*placed, *passed} - {move.job}
    moved = [key for key in shown if key in recorded]
    moved.insert(moved.index(passed[-1]) + (move.direction == "down"), move.job)
    return moved
