"""Running the graph in this process, with doit's engine but without its command line."""

import math
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from doit.control import TaskControl
from doit.runner import MThreadRunner

from tailor.build.plan import Item, Plan, Planned, PlannedDocument, Planner, Unbuildable
from tailor.build.reporting.outcomes import Outcome
from tailor.build.reporting.reporter import DocumentReporter, Progress
from tailor.build.state import locked_state, open_state
from tailor.build.steps import GOAL
from tailor.build.tasks import FORCIBLE, Graph
from tailor.documents.spec import Overrides
from tailor.documents.tools import Tools
from tailor.workspace.concurrency.parallel import core_count
from tailor.workspace.errors import Code, OutOfTime, TailorError, invalid
from tailor.workspace.folder import CACHE, Workspace
from tailor.workspace.notices import Notice


@dataclass(frozen=True)
class BuildRequest:
    items: Sequence[Item] | None = None
    """With none, every tracker."""
    force: bool = False
    goal: str = GOAL
    """The last task to run."""
    further: bool = False
    """Also build the applications' other documents. They are forced only where the items are whole applications."""
    overrides: Overrides = field(default_factory=Overrides)
    applications_dir: str | None = None
    deadline: float = math.inf
    """Of `time.monotonic`. After it no task is begun, and the documents that are left fail with `OutOfTime`."""


@dataclass(frozen=True)
class Built:
    item: Item
    job_db_id: int | None
    outcome: Outcome
    """Items that name one document share this very object."""


@dataclass(frozen=True)
class Batch:
    built: list[Built]
    """One for each item, in their order."""
    further: list[Outcome]
    not_built: list[Planned]
    """The applications' other documents, where the request left them out."""


class _LatestFirst(deque[Any]):
    """Stands in for doit's queue of tasks that are ready.

    When the career is built, every document becomes ready at once. Taken in turn they would all go on stage by stage,
    and none would be finished when the time runs out.
    """

    def popleft(self) -> Any:
        return self.pop()


class _Runner(MThreadRunner):  # type: ignore[misc]
    """It looks at the time only when a task has run, so that every build gets further."""

    deadline = math.inf
    is_out_of_time = False

    def get_next_job(self, completed: Any) -> Any:
        if completed and time.monotonic() > self.deadline:
            self.is_out_of_time = True
        return None if self.is_out_of_time else super().get_next_job(completed)


def build(tools: Tools, request: BuildRequest, progress: Progress, waiting: Callable[[], None]) -> Batch:
    def wait() -> None:
        tools.cancel.check()
        if time.monotonic() > request.deadline:
            raise OutOfTime
        waiting()

    workspace, planner = tools.workspace, Planner(tools, request.overrides, request.applications_dir)
    reporter = DocumentReporter(tools, progress, names_a_template=bool(request.overrides.template))
    with ExitStack() as stack:
        try:
            path = stack.enter_context(locked_state(workspace, wait))
        except TailorError as error:
            tools.cancel.check()
            return _batch(request, planner.plan(request.items), {}, error)
        plan = planner.plan(request.items)
        with suppress(sqlite3.Error):  # The documents that are left then fail with a message.
            state = open_state(workspace, path)
            reporter.graph = graph = Graph(tools, state, _forced_tasks(request, plan))
            add = graph.add_unless_ignored if request.goal == GOAL else graph.add
            for document in (*plan.requested, *(plan.further if request.further else ())):
                add(document)
            control = TaskControl(list(graph.tasks.values()))
            control.process([request.goal])
            runner = _Runner(state, reporter, continue_=True, num_process=worker_count(workspace))
            runner.deadline = request.deadline
            dispatcher = control.task_dispatcher()
            if request.deadline < math.inf:
                dispatcher.ready = _LatestFirst()
            try:
                runner.run_all(dispatcher)
            except (KeyboardInterrupt, SystemExit):
                tools.cancel.request()
                raise
            if runner.is_out_of_time:
                reporter.give_up_the_rest(OutOfTime())
    tools.cancel.check()
    message = f"doit's state in {CACHE}/ cannot be used. Delete that folder and build again."
    return _batch(
        request,
        plan,
        reporter.outcomes,
        TailorError(Code.INTERNAL_ERROR, Notice("cache_unusable", message), retryable=True),
    )


def worker_count(workspace: Workspace) -> int:
    """One more than there are cores, so that none idles while Python reads a PDF back."""
    return workspace.settings.workers or min(core_count() + 1, 16)


def _forced_tasks(request: BuildRequest, plan: Plan) -> frozenset[str]:
    if not request.force:
        return frozenset()
    are_whole = all(item.document is None for item in request.items or ())
    documents = [*plan.requested, *(plan.further if are_whole else ())]
    return frozenset(
        f"{kind}:{one.label}" for one in documents if isinstance(one, PlannedDocument) for kind in FORCIBLE
    )


def _batch(request: BuildRequest, plan: Plan, outcomes: dict[Planned, Outcome], otherwise: TailorError) -> Batch:
    further = plan.further if request.further else []
    for document in (*plan.requested, *further):
        error = document.error if isinstance(document, Unbuildable) else otherwise
        outcome = outcomes.setdefault(document, Outcome.of_an_error(document, error))
        if outcome.is_ignored and request.items is not None and document not in further:
            outcomes[document] = replace(outcome, error=invalid(outcome.warnings[0]), is_ignored=False, warnings=())
    built = []
    for item, document in plan.entries:
        tracker = document.tracker if isinstance(document, Unbuildable) else document.spec.tracker
        built.append(Built(item, item.job_db_id or (tracker.job_db_id if tracker else None), outcomes[document]))
    return Batch(built, [outcomes[document] for document in further], [] if request.further else plan.further)
