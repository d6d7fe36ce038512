"""Steps as doit tasks. One graph serves every face."""

import re
from collections.abc import Container, Iterator
from functools import partial
from importlib import import_module
from pathlib import PurePosixPath
from typing import Any

import msgspec
from doit.dependency import Dependency
from doit.exceptions import TaskFailed
from doit.task import Task

from tailor.build import steps
from tailor.build.conditions import Conditions
from tailor.build.ownership.cleaning import Clean
from tailor.build.plan import Planned, PlannedDocument, Unbuildable
from tailor.build.results import Findings, Result
from tailor.build.steps import DESCRIPTIONS, GOAL, PROFILE_TASKS, Step
from tailor.career.store.paths import CareerPaths
from tailor.documents.tools import Tools
from tailor.workspace.errors import Problem
from tailor.workspace.notices import encode_notice

FORCIBLE = ("snapshot", "context", "source", GOAL)
_MODULES = {GOAL: "pdf", **dict.fromkeys(PROFILE_TASKS, "profile")}
# Without this, doit swaps the process's standard output round every action, which threads cannot share.
_QUIET: dict[str, Any] = {"io": {"capture": False}, "verbosity": 0}


class StepTask(Task):  # type: ignore[misc]
    result_of_run: Result | None = None
    """None unless its action ran. doit carries it back from a worker process."""

    def __init__(self, step: Step, tools: Tools, forced: Container[str]) -> None:
        document, doc = step.document, DESCRIPTIONS[step.kind]
        if document:
            doc = document.spec.tracker.title
            if not document.spec.choice.is_main and step.kind not in ("job", "evidence"):
                doc += f": {document.spec.pdf_path.name}"
        super().__init__(
            step.name,
            [partial(_run_action, step, tools, forced)],
            file_dep=step.file_dep,
            targets=step.targets,
            task_dep=step.after,
            uptodate=[Conditions(step, tools, forced)],
            clean=[Clean(document.spec, document.record)] if document and step.kind == GOAL else (),
            doc=doc,
            subtask_of=step.kind,
            **_QUIET,
        )

    @property
    def conditions(self) -> Conditions:
        conditions: Conditions = self.uptodate[0][0]
        return conditions

    @property
    def findings(self) -> Findings:
        return self.result_of_run.findings if self.result_of_run else self.conditions.last

    def save_extra_values(self) -> None:
        """doit calls this just before it saves the task's state. Only now is it known what the action read."""
        assert self.result_of_run
        self.values = msgspec.to_builtins(self.result_of_run.findings, enc_hook=encode_notice)
        self.file_dep = {*self.conditions.step.file_dep, *self.result_of_run.files}
        self.conditions.checker.of_the_action = self.result_of_run.files


def _run_action(step: Step, tools: Tools, forced: Container[str], task: StepTask) -> TaskFailed | None:
    task.result_of_run = result = Result(Findings(step.settings))
    try:
        tools.cancel.check()
        # An action's module is loaded on first use, so that a run with nothing to do stays quick.
        action = import_module(f"tailor.build.actions.{_MODULES.get(step.kind, step.kind)}")
        action.run(step.forced() if step.name in forced else step, tools, result)
    except Exception as error:  # One bad tracker never stops the rest.
        result.problem = Problem.of(error)
        return TaskFailed(result.problem.message)
    return None


class Graph:
    def __init__(self, tools: Tools, state: Dependency, forced: Container[str] = frozenset()) -> None:
        """`forced` holds the names of tasks."""
        self._tools, self._state, self._forced = tools, state, forced
        self.tasks: dict[str, Task] = {
            name: Task(name, None, doc=doc, has_subtask=True) for name, doc in DESCRIPTIONS.items()
        }
        self.chains: dict[Planned, list[Task]] = {}
        """Each document's tasks in their order, after those that it shares with others."""
        self.ignored: set[Planned] = set()
        self._careers: dict[CareerPaths, dict[str, Step]] = {}

    def add(self, document: Planned, *, is_default: bool = True) -> None:
        """Unless it `is_default`, a document is built only when one of its tasks is named."""
        if isinstance(document, Unbuildable):
            self.chains[document] = [self._register(self._failing_task(document), is_default)]
        else:
            self.chains[document] = [self._task(step, is_default) for step in self._steps(document)]

    def add_unless_ignored(self, document: Planned, *, is_default: bool = True) -> None:
        """`doit ignore tailor:<slug>` passes over all of that job's tasks."""
        if isinstance(document, Unbuildable) or not any(
            map(self._is_ignored, (document.application.label, document.label))
        ):
            self.add(document, is_default=is_default)
            return
        self.ignored.add(document)
        # It has nothing to do or to wait for. It exists so that `doit forget` finds it.
        task = Task(f"{GOAL}:{document.label}", None, subtask_of=GOAL)
        self.chains[document] = [self._register(task, is_default)]

    def add_profile(self, career: CareerPaths) -> None:
        for step in steps.profile_steps(self._tools.workspace, career):
            self._task(step, is_default=True)

    def is_forced(self, document: PlannedDocument) -> bool:
        return f"{GOAL}:{document.label}" in self._forced

    def _steps(self, document: PlannedDocument) -> Iterator[Step]:
        workspace, career = self._tools.workspace, document.spec.career
        if career not in self._careers:
            self._careers[career] = steps.career_steps(workspace, career)
        by_language = self._careers[career]
        own = by_language[""]
        if own.after:
            yield from self._tools.once(("profile", career), lambda: list(steps.profile_steps(workspace, career)))
        further = [by_language[code] for code in steps.further_languages(document) if code in by_language]
        yield from (own, *further, *steps.job_steps(document, own.name))
        yield from steps.document_steps(self._tools, document, [step.name for step in further])

    def _task(self, step: Step, is_default: bool) -> Task:
        return self.tasks.get(step.name) or self._register(StepTask(step, self._tools, self._forced), is_default)

    def _register(self, task: Task, is_default: bool) -> Task:
        self.tasks[task.name] = task
        if is_default:
            self.tasks[task.subtask_of].task_dep.append(task.name)
        return task

    def _failing_task(self, document: Unbuildable) -> Task:
        # With its `.md`, a broken tracker never takes the name of a good one.
        name = f"{GOAL}:{re.sub(r'[=*]', '_', PurePosixPath(document.tracker_name).name)}"
        name += f"~{len(self.tasks)}" if name in self.tasks else ""
        action, doc = partial(TaskFailed, document.error.message), f"Cannot be built: {document.error.message}"
        return Task(name, [action], doc=doc, subtask_of=GOAL, **_QUIET)

    def _is_ignored(self, label: str) -> bool:
        return bool(self._state.backend.get(f"{GOAL}:{label}", "ignore:"))
