"""What is stale, and why."""

from typing import Annotated, Literal

from pydantic import Field

from tailor.build.chain import Chain, Steps
from tailor.build.plan import make_plan
from tailor.build.run import Item, Run
from tailor.operations.base import MAX_ITEMS, Call, PathText, Reply, Request
from tailor.workspace.errors import as_tailor_error


class StatusRequest(Request):
    tracker_paths: Annotated[list[PathText], Field(max_length=MAX_ITEMS)] | None = None
    """By default every tracker."""


class TrackerStatus(Reply):
    tracker_path: str
    application_slug: str | None = None
    status: str | None = None
    """The tracker's own, such as Applied."""
    state: Literal["up_to_date", "stale", "blocked"]
    """`blocked` where a build is known to fail."""
    reasons: list[str] = []
    source_edited: bool = False
    snapshot_edited: bool = False
    sent: bool = False
    warnings: list[str] = []


class StatusReply(Reply):
    results: list[TrackerStatus]


def get_build_status(call: Call, request: StatusRequest) -> StatusReply:
    """List the trackers, and for each whether its resume is stale and why. It builds and writes nothing."""
    items = [Item(path) for path in request.tracker_paths] if request.tracker_paths else None
    plan = make_plan(Run(call.workspace(), call.clock(), cancel=call.cancel), items)
    return StatusReply(results=[_status(item, chain) for item, chain in plan.entries])


def _status(item: Item, chain: Chain) -> TrackerStatus:
    result = TrackerStatus(tracker_path=item.tracker_path, state="blocked")
    if chain.tracker:
        result.status, result.sent = chain.tracker.status.name, chain.tracker.status.sent
    try:
        if chain.error or not chain.steps:
            raise chain.error or AssertionError
        result.sent = chain.steps.app.is_sent
        result.application_slug = chain.steps.app.slug
        result.source_edited = chain.steps.sources.is_edited
        result.snapshot_edited = chain.steps.snapshot.is_edited
        result.reasons = _reasons(chain.steps)
        result.warnings = list(chain.outcome().warnings)
        result.state = "stale" if result.reasons else "up_to_date"
    except Exception as error:  # In a batch, an item fails alone.
        result.reasons = [as_tailor_error(error).message]
    return result


def _reasons(steps: Steps) -> list[str]:
    reasons = {step: step.stale() for step in steps.in_order}
    if reasons[steps.pdf] and steps.sources.current and not reasons[steps.source]:
        steps.pdf.gate()
    if not steps.app.folder.exists():
        return ["it has not been built yet"]
    return [f"{step.target.name}: {reason}" for step, reason in reasons.items() if reason]
