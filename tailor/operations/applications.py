"""One tracker's application, brought up to date as far as an operation needs it."""

from tailor.build.chain import Steps
from tailor.build.plan import make_plan
from tailor.build.run import Item, Run
from tailor.build.runner import build
from tailor.operations.base import Call
from tailor.workspace.errors import invalid


def steps_of(call: Call, tracker_path: str) -> Steps:
    """As the files are now. It builds nothing and takes no lock."""
    (chain,) = make_plan(Run(call.workspace(), call.clock(), cancel=call.cancel), [Item(tracker_path)]).chains
    if chain.error or not chain.steps:
        raise chain.error or AssertionError
    return chain.steps


def built_up_to(call: Call, tracker_path: str, goal: str, *, force: bool = False) -> Steps:
    """`goal` is a step's task. Only where a step is due does this wait for the build lock."""
    steps = steps_of(call, tracker_path)
    steps.app.force = force
    wanted = steps.in_order[: [step.task for step in steps.in_order].index(goal) + 1]
    if not any(step.due() for step in wanted):
        return steps
    run = Run(call.workspace(), call.clock(), cancel=call.cancel)
    (built,) = build(run, [Item(tracker_path)], force=force, progress=lambda *_: None, waiting=call.waiting, goal=goal)
    if built.outcome.error:
        raise built.outcome.error
    return steps_of(call, tracker_path)


def require_snapshot(steps: Steps) -> None:
    if steps.snapshot.data is not None:
        return
    name = steps.app.workspace.name(steps.sources.path)
    if not steps.sources.choice.template.rendered:
        raise invalid(f"{name} comes from a plain template, which has no snapshot. Edit that source itself.")
    require_following(steps)
    raise invalid(f"{name} has no snapshot yet. Build it first.")


def require_following(steps: Steps) -> None:
    """Refuse where a new snapshot would not reach the PDF."""
    name = steps.app.workspace.name(steps.sources.path)
    if steps.app.is_held and steps.sources.current:
        status = steps.app.tracker.status.name
        raise invalid(
            f"This application is {status}, and what was sent stays. Pass `force` to replace it, after a backup."
        )
    if steps.sources.is_edited:
        raise invalid(f"{name} is edited by hand. Pass `force` to replace it, after a backup, or edit it further.")
