"""A task's `uptodate`: the reasons to run it that are not a change of one of its files."""

import inspect
from collections.abc import Container
from typing import Any

import msgspec
from doit.dependency import Dependency, UptodateCalculator
from doit.task import Task

from tailor.build.checker import ContentChecker
from tailor.build.ownership.copies import copies_behind
from tailor.build.ownership.files import read_sources
from tailor.build.plan import PlannedDocument
from tailor.build.results import Findings
from tailor.build.steps import GOAL, SETTINGS, Step
from tailor.documents.tools import Tools
from tailor.typeset.dialects import LATEX, TYPST
from tailor.typeset.engines.search_path import is_loaded_unnamed, loadable_names
from tailor.workspace.digests import ABSENT
from tailor.workspace.errors import as_tailor_error
from tailor.workspace.notices import decode_notice

NO_STATE = "its last build failed, or the cache was cleared"
NO_RECORD = "its record is lost"
OTHER_ENGINE = "the engine changed"
COPY_BEHIND = "a copy of it is behind"


class Conditions(UptodateCalculator):  # type: ignore[misc]
    # doit asks for it at every check, and working it out costs more than the check does.
    __signature__ = inspect.signature(lambda task, values: None)

    def __init__(self, step: Step, tools: Tools, forced: Container[str]) -> None:
        self.step, self._tools, self._forced = step, tools, forced
        self.last = Findings()
        self.reason: str | None = None

    def setup(self, state: Dependency, tasks: dict[str, Task]) -> None:
        self.get_val = state.backend.get
        self.checker: ContentChecker = state.checker

    def __call__(self, task: Task, values: dict[str, Any]) -> bool:
        """It also gives the task the files of its last run, which doit compares next."""
        try:
            self.last = msgspec.convert(values, Findings, dec_hook=decode_notice)
            task.file_dep.update(self.get_val(task.name, "deps:") or ())
            task.file_dep.update(self._new_files())
            task.targets = [name for name in self.step.targets if self.get_val(task.name, name) != ABSENT]
            self.reason = self._reason()
        except Exception as error:  # It would end the whole run. The action meets it too, and fails alone.
            self.reason = as_tailor_error(error).message
        for name in task.file_dep:
            self.checker.info(name)
        return self.reason is None

    def __repr__(self) -> str:
        """`doit info` prints this."""
        return self.reason or "up to date"

    def _reason(self) -> str | None:
        step, last = self.step, self.last
        if step.name in self._forced:
            return "a rebuild was forced"
        if not last.settings:
            return NO_STATE
        if changed := [key for key in step.settings if step.settings[key] != last.settings.get(key)]:
            return SETTINGS[changed[0]]
        if not step.document:
            return last.run_again or None
        if not (step.document.application.record if step.kind in ("job", "evidence") else step.document.has_record):
            return NO_RECORD
        return last.run_again or self._reason_of_a_document(step.document)

    def _reason_of_a_document(self, document: PlannedDocument) -> str | None:
        spec, last = document.spec, self.last
        if last.passed_over and self._follows_again(document):
            return "it follows its inputs again"
        if last.signature:
            dialect = TYPST if last.engine == "typst" else LATEX
            engine = self._tools.engines.engine(dialect, spec.overrides.command or last.engine)
            if engine.signature != last.signature:
                return OTHER_ENGINE
        if last.day and last.day != self._tools.now.date().isoformat():
            return "it prints the date, and the day has changed"
        return COPY_BEHIND if self.step.kind == GOAL and copies_behind(spec, document.record) else None

    def _follows_again(self, document: PlannedDocument) -> bool:
        spec = document.spec
        if self.step.kind != "snapshot":
            return not spec.is_held
        sources = read_sources(spec, document.record)
        if spec.is_held:
            return not sources and not spec.snapshot_path.exists()
        return not (sources and sources[0].is_edited)

    def _new_files(self) -> list[str]:
        """An engine does not tell what it looked for in vain, so a new file counts if the source may be loading it."""
        workspace, document, found = self._tools.workspace, self.step.document, []
        for folder, known in self.last.folders.items():
            for name in loadable_names(workspace.root / folder).difference(known):
                assert document
                if is_loaded_unnamed(name) or self._is_named_in_the_source(document, name):
                    found.append(f"{folder}/{name}")
        return found

    def _is_named_in_the_source(self, document: PlannedDocument, name: str) -> bool:
        sources = read_sources(document.spec, document.record)[:1]
        texts = [source.dialect.without_comments(source.text(self._tools.workspace)) for source in sources]
        return self.last.engine != "typst" and any(name.partition(".")[0] in text for text in texts)
