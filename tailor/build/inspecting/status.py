"""What a build would do, asked of doit. It takes no lock and runs no task."""

import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from doit.dependency import Dependency

from tailor.build.actions.career import career_files
from tailor.build.actions.context import context_warnings
from tailor.build.actions.evidence import evidence_files
from tailor.build.actions.job import job_files
from tailor.build.actions.pdf import finished_source
from tailor.build.actions.source import source_action
from tailor.build.cache_files import CAREERS, EVIDENCE, JOBS
from tailor.build.conditions import COPY_BEHIND, NO_RECORD, NO_STATE, OTHER_ENGINE
from tailor.build.edits import describe_source, snapshot_warnings
from tailor.build.opening import OpenDocument, loaded_career, open_document
from tailor.build.ownership.files import read_snapshot, read_sources
from tailor.build.ownership.sent import EMPTY, pdf_stays
from tailor.build.plan import PlannedDocument
from tailor.build.reporting.outcomes import standing_warnings
from tailor.build.results import Findings
from tailor.build.state import open_state
from tailor.build.steps import GOAL, SETTINGS, Step
from tailor.build.tasks import Graph, StepTask
from tailor.build.toolchains import TOOLCHAINS
from tailor.documents.kinds import CONTEXT
from tailor.documents.tools import Tools
from tailor.jobs.brief import JobBrief
from tailor.workspace.digests import digest
from tailor.workspace.folder import BUILD_STATE, CACHE
from tailor.workspace.notices import Notice

_DOCUMENT_TASKS = ("snapshot", "context", "source", GOAL)
_CAREER_CHANGED = "the career changed"
_JOB_CHANGED = "the job changed"
_EVIDENCE_CHANGED = "the evidence changed"
_CLEARED = "the cache was cleared"
_OTHER_PACKAGES = "one of the engine's packages or fonts changed"
_UNCERTAIN_CAUSES = (
    NO_STATE,
    NO_RECORD,
    OTHER_ENGINE,
    COPY_BEHIND,
    _CLEARED,
    _OTHER_PACKAGES,
    SETTINGS["code"],
    SETTINGS["sent"],
)
_WHAT_CHANGED = {_CAREER_CHANGED: "career", _JOB_CHANGED: "job", _EVIDENCE_CHANGED: "evidence"} | {
    words: setting for setting, words in SETTINGS.items()
}


@dataclass(frozen=True)
class Reason:
    """Why doit would run one of a document's tasks."""

    task: str
    cause: str
    file_name: str = ""

    @property
    def is_certain(self) -> bool:
        """False where the file may well come out the same, as after the cache was cleared."""
        return self.cause not in _UNCERTAIN_CAUSES

    @property
    def notice(self) -> Notice:
        changed = _WHAT_CHANGED.get(self.cause)
        return Notice("stale_because", f"{self.file_name}: {self.cause}", task=self.task, changed=changed)


@dataclass(frozen=True)
class DocumentState:
    reasons: list[Reason]
    """Why a build would change a file."""
    warnings: list[str]


class BuildState:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._asked: dict[str, str | None] = {}
        self._open(tools.workspace.root / BUILD_STATE)

    def __enter__(self) -> "BuildState":
        return self

    def __exit__(self, *error: object) -> None:
        self._state.close()

    def reasons(self, document: PlannedDocument, goal: str = GOAL) -> list[Reason]:
        """For each task up to `goal` that doit would run."""
        try:
            self._graph.add(document)
            tasks = [task for task in self._graph.chains[document] if isinstance(task, StepTask)]
            causes = {
                task.subtask_of: self._ask(task)
                for task in tasks
                if task.subtask_of in ("career", "job", "evidence", *_DOCUMENT_TASKS)
            }
        except (sqlite3.Error, ValueError, AttributeError):  # The next build replaces a state that is damaged.
            if self._state.name == ":memory:":
                raise
            self._state.close()
            self._open(":memory:")
            return self.reasons(document, goal)
        wanted = _DOCUMENT_TASKS[: _DOCUMENT_TASKS.index(goal) + 1]
        return [Reason(kind, cause) for kind in wanted if (cause := causes.get(kind))]

    def of(self, document: PlannedDocument) -> DocumentState:
        """It raises where a build is known to fail."""
        reasons, spec = self.reasons(document), document.spec
        findings = {
            task.subtask_of: task.findings for task in self._graph.chains[document] if isinstance(task, StepTask)
        }
        if reasons:
            opened = open_document(spec, self._tools)
            reasons = list(_reasons_that_change_a_file(opened, reasons))
            findings |= _findings_now(opened)
        warnings = list(standing_warnings(spec, findings, document.record))
        return DocumentState(reasons, warnings)

    def _open(self, path: os.PathLike[str] | str) -> None:
        try:
            self._state: Dependency = open_state(
                self._tools.workspace, os.fspath(path) if os.path.isfile(path) else ":memory:"
            )
        except Exception:  # doit has an error type of its own for a damaged file.
            self._state = open_state(self._tools.workspace, ":memory:")
        self._graph, self._asked = Graph(self._tools, self._state), {}

    def _ask(self, task: StepTask) -> str | None:
        if task.name not in self._asked:
            status = self._state.get_status(task, self._graph.tasks, get_log=True)
            cause = None if status.status == "up-to-date" else self._in_words(task, status.reasons)
            self._asked[task.name] = cause
            # After these causes the document is stale whatever its evidence is, so that need not be found.
            needs_evidence = task.subtask_of == "evidence" and cause not in (NO_STATE, _CAREER_CHANGED, _JOB_CHANGED)
            if cause and (needs_evidence or task.subtask_of in ("career", "job")):
                self._suppose_it_ran(task.conditions.step)
        return self._asked[task.name]

    def _suppose_it_ran(self, step: Step) -> None:
        """These tasks are quick and write only to the cache. Most edits, as of private notes, stop at them."""
        if step.kind == "job":
            files = job_files(step)
        elif step.kind == "evidence":
            assert step.document
            spec = step.document.spec
            files = evidence_files(
                step, self._tools, JobBrief.of(spec.tracker), loaded_career(spec.career, self._tools)
            )
        else:
            assert step.career
            files = career_files(step, loaded_career(step.career, self._tools))
        self._state.checker.digests |= {name: digest(data) for name, data in files.items()}

    def _in_words(self, task: StepTask, reasons: dict[str, Any]) -> str:
        digests, condition = self._state.checker.digests, task.conditions.reason
        if task.subtask_of == GOAL and not digests.get(pdf := task.conditions.step.targets[0], "?"):
            return "it does not exist"
        if reasons["missing_target"] and task.subtask_of in (GOAL, "context"):
            return "it does not exist"
        if condition == NO_STATE:
            return condition
        causes = [f"{os.path.basename(name)} was added" for name in reasons["added_file_dep"]]
        for name in sorted(
            set(reasons["changed_file_dep"]) - set(reasons["added_file_dep"]),
            key=lambda one: (one.startswith(CACHE), one.startswith(EVIDENCE)),
        ):
            if task.subtask_of == GOAL and name == pdf:
                causes.append(
                    "it is empty" if digests[name] == EMPTY else "it is not the file that the last build wrote"
                )
            else:
                causes.append(_change_in_words(name))
        if condition:
            causes.append(condition)
        return next((cause for cause in causes if cause not in _UNCERTAIN_CAUSES), causes[0] if causes else _CLEARED)


def edits_of(document: PlannedDocument) -> tuple[bool, bool]:
    """Whether its source is edited, and whether its snapshot is."""
    spec, record = document.spec, document.record
    snapshot = (
        read_snapshot(spec.workspace, spec.snapshot_path, record)
        if record.source.rendered or not record.source.hashes
        else None
    )
    return any(source.is_edited for source in read_sources(spec, record)), bool(snapshot and snapshot.is_edited)


def _change_in_words(name: str) -> str:
    of_the_cache = {
        CAREERS: _CAREER_CHANGED,
        JOBS: _JOB_CHANGED,
        EVIDENCE: _EVIDENCE_CHANGED,
        TOOLCHAINS: _OTHER_PACKAGES,
    }
    return next(
        (words for folder, words in of_the_cache.items() if name.startswith(folder)),
        f"{os.path.basename(name)} changed",
    )


def _reasons_that_change_a_file(document: OpenDocument, reasons: list[Reason]) -> Iterator[Reason]:
    """A file that is edited or sent stays as it is, though its task runs."""
    spec, by_task = document.spec, {reason.task: reason for reason in reasons}
    keeps_source = bool(document.source) and (spec.is_held or document.source_is_edited)
    has_own_snapshot = document.snapshot_file and (spec.is_held or document.snapshot_is_edited)
    if not keeps_source:
        _ = document.inputs.template  # It raises if there is none.
    is_chosen_anew = document.inputs.has_snapshot and not (keeps_source or has_own_snapshot) and "snapshot" in by_task
    if is_chosen_anew:
        _ = document.layout, document.inputs.wordings.career
        yield replace(by_task["snapshot"], file_name=spec.snapshot_path.name)
    if "context" in by_task:
        yield replace(by_task["context"], file_name=CONTEXT)
    is_written_anew = is_chosen_anew
    if "source" in by_task and not is_chosen_anew and source_action(document) != "preserved":
        is_written_anew = True
        cause = by_task["source"].cause
        yield Reason(
            "source", cause if by_task["source"].is_certain else "its inputs changed", document.source_path.name
        )
    if GOAL in by_task:
        if document.source and not is_written_anew:
            finished_source(document)
        if not pdf_stays(spec, document.record, document.source) or by_task[GOAL].cause == COPY_BEHIND:
            yield replace(by_task[GOAL], file_name=spec.pdf_path.name)


def _findings_now(document: OpenDocument) -> dict[str, Findings]:
    source = Findings()
    if document.source:
        describe_source(document, source)
    snapshot = Findings(is_edited=document.snapshot_is_edited)
    if document.snapshot_is_edited or document.inputs.language:
        snapshot.warnings = snapshot_warnings(document)
    context = Findings(warnings=list(context_warnings(document)) if document.spec.has_context else [])
    return {"snapshot": snapshot, "source": source, "context": context}
