"""Moving a job from one status to another."""

from typing import Annotated, Literal

from pydantic import Field

from tailor.jobs.status import APPLIED, RESUME_WRITTEN, Status, statuses
from tailor.jobs.status_dates import fields_after_move
from tailor.jobs.tracker import Tracker
from tailor.language.words import fold
from tailor.operations.base import Call, Reply, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.editing import JobEdit, JobEditing, edit_job
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice

StatusAction = Literal["updated", "would_update", "noop", "blocked"]

_FROZEN_WARNING = Notice(
    "pdfs_now_stay",
    "Its PDFs now stay as they are. If they have not gone out yet, undo this, mend them, and mark it again.",
)


class SetStatusRequest(JobEdit):
    target_status: Annotated[str, Field(min_length=1, max_length=60)]
    """New, Reviewed, Resume Written, Applied, Interview, Offer, Rejected, Ghosted, or one of the person's own."""
    dry_run: bool | None = None


class StatusChanged(Reply):
    tracker_path: str
    previous_status: str
    target_status: str
    action: StatusAction
    success: bool
    dry_run: bool
    revision: str
    change_id: int | None
    warnings: Warnings


def update_tracker_status(call: Call, request: SetStatusRequest) -> StatusChanged:
    """Move a job to a status. Applied also fills in today's `application_date`.

    A move forward needs no force. An agent's move backward is `blocked` without it. From Applied on, the day is kept
    in `status_dates`. A move backward removes the days that it takes back, but no date that the person typed.
    """
    jobs = Jobs(call)
    order = statuses(jobs.reader.board.statuses)
    target = next((status for status in order if fold(status.name) == fold(request.target_status)), None)
    if target is None:
        known = f"There are {', '.join(one.name for one in order)}; your own go in data/board.yaml."
        message = f"There is no status `{request.target_status}`. {known}"
        raise invalid(Notice("no_such_status", message, status=request.target_status))
    before = jobs.find(request)

    def change(editing: JobEditing) -> None:
        old = editing.tracker.status
        if old == target:
            return
        is_forward = _is_forward(old, target, order)
        if not (is_forward or request.force or call.actor.kind == "human"):
            editing.kept.append("status")
            return
        editing.set("status", target.name, freely=is_forward)
        for key, value in fields_after_move(editing.tracker, target, order, call.clock().date()).items():
            editing.set(key, value, freely=True)

    warnings = []
    if target.name in (RESUME_WRITTEN, APPLIED) and not before.status.sent:
        warnings = _resume_warnings(jobs, before)
    if warnings and target.sent:
        warnings.append(_FROZEN_WARNING)
    editing = edit_job(jobs, request, "update_tracker_status", change, dry_run=bool(request.dry_run))
    action: StatusAction = "would_update" if request.dry_run else "updated"
    if editing.kept:
        action = "blocked"
        move = f"{before.status.name} to {target.name}"
        message = f"{move} is no move forward, and is for a human to decide. Pass `force` on their word."
        warnings = [Notice("move_back_blocked", message, status=target.name)]
    elif not editing.changed:
        action, warnings = "noop", []
    return StatusChanged(
        tracker_path=jobs.workspace.locator(before.path),
        previous_status=before.status.name,
        target_status=target.name,
        action=action,
        success=not editing.kept,
        dry_run=bool(request.dry_run),
        revision=(before if request.dry_run else editing.tracker).revision,
        change_id=editing.change_id,
        warnings=warnings,
    )


def _is_forward(old: Status, new: Status, order: tuple[Status, ...]) -> bool:
    if old.terminal:
        return False
    if not old.known:  # It has no place in the order, so only a terminal status surely comes after it.
        return new.terminal
    return order.index(new) > order.index(old) and (new.sent or new.terminal or not old.sent)


def _resume_warnings(jobs: Jobs, tracker: Tracker) -> list[str]:
    from tailor.build.inspecting import BuildState
    from tailor.operations.documents.readiness import Readiness

    tools, path = jobs.call.tools(), jobs.workspace.locator(tracker.path)
    with BuildState(tools) as state:
        readiness = Readiness(jobs.call, tools, state)
        try:
            ready = readiness.check(readiness.find(path, tracker.job_db_id))
        except TailorError as error:
            return [
                Notice(
                    "resume_not_ready",
                    f"Its resume is not ready: {error.message}",
                    tracker_path=path,
                    job=tracker.position,
                )
            ]
    return [*ready.corrected, *ready.warnings]
