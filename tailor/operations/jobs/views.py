"""The dashboard's saved views, columns and manual order."""

from typing import Annotated

from pydantic import Field

from tailor.jobs.board import Board, load_board
from tailor.jobs.field_edits import KeyChanges
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.job import Job
from tailor.jobs.views import (
    MOST_PLACED,
    USUALLY_HIDDEN,
    Column,
    Move,
    Order,
    View,
    ViewChanges,
    built_in_views,
    layout_of,
    order_after,
)
from tailor.language.words import one_line
from tailor.operations.base import Call, Reply, Request, Retriable
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.board_editing import edit_board
from tailor.operations.jobs.fields import RESERVED_FIELDS, custom_field_key
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

ViewId = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,59}$")]


class ListViewsRequest(Request):
    pass


class ViewsReply(Reply):
    views: dict[str, View]
    built_in: list[str]
    as_shipped: dict[str, View]
    """What each built-in view is once it is reset."""
    active_view: str
    """The view that the dashboard opens with."""
    columns: dict[str, Column]
    """The person's own columns, by the name of their field in a tracker."""
    order: list[str]
    """The `key`s of the jobs that were placed by hand. They keep this order among themselves."""
    usually_hidden: list[str]
    """The columns that do not show in a view with no `hidden`."""
    reserved_fields: list[str]
    """The names that a column of the person's own cannot have."""


def list_views(call: Call, request: ListViewsRequest) -> ViewsReply:
    """Read the saved views of the jobs table, the person's own columns, and the manual order."""
    layout = layout_of(load_board(call.workspace()))
    return ViewsReply(
        views=layout.views,
        built_in=list(built_in_views()),
        as_shipped=built_in_views(),
        active_view=layout.active_view if layout.active_view in layout.views else next(iter(layout.views)),
        columns=layout.columns,
        order=layout.order,
        usually_hidden=list(USUALLY_HIDDEN),
        reserved_fields=sorted(RESERVED_FIELDS),
    )


class SetViewRequest(Retriable):
    id: ViewId | None = None
    view: View | None = None
    """The whole view."""
    changes: ViewChanges | None = None
    """Only some of its properties, so that another person's changes to the others stay."""
    activate: bool | None = None
    remove: bool | None = None
    """Removing a built-in view resets it."""
    order: Order | None = None
    """The whole manual order."""
    move: Move | None = None
    """One job's move in the manual order, which leaves other people's moves as they are."""


def set_view(call: Call, request: SetViewRequest) -> ViewsReply:
    """Save, activate or remove a view, and set the manual order. What one call gives is one change."""
    if bool(request.id) != bool(request.view or request.changes or request.activate or request.remove):
        raise invalid("Give an `id` with `view`, `activate` or `remove`; `order` needs none.")
    jobs = _all_jobs(call) if request.move else []

    def changes(board: Board) -> KeyChanges:
        found: KeyChanges = {}
        if request.order is not None:
            found[("order",)] = list(dict.fromkeys(request.order)) or None
        elif request.move:
            found[("order",)] = _within_the_limit(order_after(request.move, layout_of(board).order, jobs)) or None
        if not request.id:
            return found
        if request.remove:
            found["views", request.id] = None
        elif request.view:
            found["views", request.id] = request.view.model_dump(exclude_defaults=True)
        elif request.id not in (known := layout_of(board).views):
            raise invalid(Notice("no_such_view", f"There is no view `{request.id}`. There are {', '.join(known)}."))
        elif request.changes:
            found["views", request.id] = request.changes.applied_to(known[request.id]).model_dump(exclude_defaults=True)
        if request.activate:
            found[("active_view",)] = request.id
        return found

    edit_board(call, request, "set_view", changes)
    return list_views(call, ListViewsRequest())


def _all_jobs(call: Call) -> list[Job]:
    with Jobs(call).index() as index:
        return [job for _, job in index.listed(JobFilter())]


def _within_the_limit(order: list[str]) -> list[str]:
    if len(order) > MOST_PLACED:
        message = f"At most {MOST_PLACED:,} jobs can be in the manual order. Set `order` to fewer."
        raise invalid(Notice("order_full", message, most=MOST_PLACED))
    return order


class SetColumnRequest(Retriable):
    id: Annotated[str, Field(min_length=1, max_length=80)]
    """The field's name in a tracker."""
    column: Column | None
    """Null removes the column. Its values stay in the trackers."""


def set_column(call: Call, request: SetColumnRequest) -> ViewsReply:
    """Add, change or remove a column for a field of the person's own. `set_job_fields` fills it, under `custom`."""
    column = request.column
    if column and column.type == "choice" and not column.choices:
        raise invalid(Notice("column_needs_choices", "A column of choices needs `choices`."))
    value = column.model_dump(exclude_defaults=True) | {"label": one_line(column.label)} if column else None
    edit_board(call, request, "set_column", lambda board: {("columns", custom_field_key(request.id)): value})
    return list_views(call, ListViewsRequest())
