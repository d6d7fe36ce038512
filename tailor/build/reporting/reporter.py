"""A doit reporter that turns the events of tasks into one event for each document."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from doit.reporter import ZeroReporter
from doit.task import Task

from tailor.build.ownership.record import RecordFile
from tailor.build.plan import Planned, PlannedDocument, Unbuildable
from tailor.build.reporting.outcomes import Outcome, outcome_of, unused_template_warnings
from tailor.build.steps import GOAL
from tailor.build.tasks import Graph, StepTask
from tailor.documents.tools import Tools
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.notices import Notice

Progress = Callable[[int, int, Outcome], None]
"""Called with how many documents are finished, of how many, and the outcome of the last."""


class DocumentReporter(ZeroReporter):  # type: ignore[misc]
    graph: Graph

    def __init__(self, tools: Tools, progress: Progress, *, names_a_template: bool = False) -> None:
        self._tools, self._progress, self._names_a_template = tools, progress, names_a_template
        self.selected: dict[str, None] = {}
        self.outcomes: dict[Planned, Outcome] = {}
        self.last_tasks: dict[str, list[Planned]] = {}
        """The documents that are finished when a task is."""
        self.total = 0
        self._succeeded: set[str] = set()

    def initialize(self, tasks: dict[str, Task], selected: list[str]) -> None:
        for name in selected:
            self.selected |= dict.fromkeys(tasks[name].task_dep if tasks[name].has_subtask else [name])
        # doit takes a group's tasks stage by stage. Named one by one, each document is finished before the next is
        # begun, so that results come steadily and one document's compile overlaps the next one's choosing.
        selected[:] = self.selected
        for document in self.graph.chains:
            self.watch(document)

    def watch(self, document: Planned) -> None:
        own = [task.name for task in self.graph.chains[document] if task.subtask_of not in _OF_A_PROFILE]
        if last := next((name for name in reversed(own) if name in self.selected), None):
            self.last_tasks.setdefault(last, []).append(document)
            self.total += 1

    def add_success(self, task: Task) -> None:
        self._succeeded.add(task.name)
        self._finish(task)

    skip_uptodate = add_success

    def skip_ignore(self, task: Task) -> None:
        self._finish(task, is_ignored=True)

    def add_failure(self, task: Task, failure: Any) -> None:
        self._finish(task)

    def give_up_the_rest(self, error: TailorError) -> None:
        """What the tasks of an unfinished document have noticed is passed on, because they will not run again."""
        for document, tasks in self.graph.chains.items():
            if isinstance(document, PlannedDocument) and document not in self.outcomes:
                results = [task.result_of_run for task in tasks if isinstance(task, StepTask) and task.result_of_run]
                notices = tuple(notice for result in results for notice in result.notices)
                self.outcomes[document] = replace(Outcome.of_an_error(document, error), warnings=notices)

    def _finish(self, task: Task, *, is_ignored: bool = False) -> None:
        for document in self.last_tasks.get(task.name, ()):
            if isinstance(document, Unbuildable):
                outcome = Outcome.of_an_error(document, document.error)
            elif is_ignored or document in self.graph.ignored:
                outcome = _ignored(document)
            else:
                outcome = self._outcome(document, has_failed=task.name not in self._succeeded)
            self.outcomes[document] = outcome
            self._progress(len(self.outcomes), self.total, outcome)

    def _outcome(self, document: PlannedDocument, *, has_failed: bool) -> Outcome:
        spec = replace(document.spec, is_forced=True) if self.graph.is_forced(document) else document.spec
        tasks = [task for task in self.graph.chains[document] if isinstance(task, StepTask)]
        findings = {
            task.subtask_of: task.findings for task in tasks if task.name in self._succeeded or task.result_of_run
        }
        results = [task.result_of_run for task in tasks if task.result_of_run]
        record = document.record
        if results and not has_failed and (record.copies or spec.choice.copies or spec.workspace.settings.copies):
            record = RecordFile.open(spec, self._tools.now).record
        outcome = outcome_of(document, spec, findings, results, record)
        if self._names_a_template and "source" in findings:
            outcome = replace(
                outcome,
                warnings=(*outcome.warnings, *map(spec.about, unused_template_warnings(spec, findings["source"]))),
            )
        if has_failed and not outcome.error:
            message = f"{document.tracker_name}: doit could not run its task. Build again."
            outcome = replace(
                outcome,
                error=TailorError(Code.INTERNAL_ERROR, spec.about(Notice("build_disturbed", message)), retryable=True),
                up_to_date=False,
            )
        return outcome


_OF_A_PROFILE = ("cv_text", "generated", "profile", "career")


def _ignored(document: PlannedDocument) -> Outcome:
    warning = Notice(
        "build_ignored",
        f"{document.tracker_name} is passed over because of `doit ignore`. Run `doit forget {GOAL}` to build it again.",
    )
    return Outcome(
        document.tracker_name, None, document.spec.kind, document.label, is_ignored=True, warnings=(warning,)
    )
