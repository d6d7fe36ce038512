"""The source, `resume.tex` or `resume.typ`. It belongs to the build until someone edits it."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from tailor.build.application import Application
from tailor.build.record import beside
from tailor.build.run import renderer_digest
from tailor.build.step import FORCED, Step
from tailor.build.template_choice import Choice, choose_template
from tailor.typeset.dialects import DIALECTS, LATEX, Dialect
from tailor.typeset.search_path import SearchPath
from tailor.typeset.templates import Template
from tailor.workspace import writes
from tailor.workspace.digests import ABSENT, digest, digest_of, file_digest, text_digest
from tailor.workspace.errors import Code, TailorError

Action = Literal["created", "preserved", "overwritten", "updated"]


@dataclass(frozen=True)
class Source:
    path: Path
    data: bytes
    digest: str
    """Line ends aside."""

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.path.suffix]


@dataclass(frozen=True)
class Fresh:
    """What the template gives today."""

    data: bytes
    expected: list[str] = field(default_factory=list)
    """The texts that must read back from its PDF."""
    in_order: bool = False
    parts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class SourceStep(Step):
    task = "source"

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self.action: Action | None = None

    @property
    def target(self) -> Path:
        if self.current:
            return self.current.path
        return self._path_for(self._template.dialect if self._template else LATEX)

    @cached_property
    def current(self) -> Source | None:
        """Where there are two, an edited one stands before the build's own, and then the one in the record."""
        stamp = self.app.record.source
        return max(self._on_disk, key=lambda s: (s.digest not in stamp.hashes, s.path.name == stamp.name), default=None)

    def look_again(self) -> None:
        for name in ("current", "_on_disk"):
            self.__dict__.pop(name, None)

    @property
    def is_edited(self) -> bool:
        return self.current is not None and self.current.digest not in self.app.record.source.hashes

    @property
    def search(self) -> SearchPath:
        """An edited source still needs the class files beside the template that it came from."""
        recorded, template = self.app.record.source.template_folder, self._template
        folders = [self.app.resume_folder]
        folders += [self.app.run.once(("path", recorded), lambda: self.workspace.path(recorded))] if recorded else []
        folders += [template.path.parent] if template and not template.built_in else []
        return SearchPath(tuple(self._real(folder) for folder in dict.fromkeys(folders)))

    def generated(self) -> Fresh | None:
        """The rendering that the source is, unless it is edited or held back from its inputs."""
        fresh = self._fresh_if_possible() if self.current and not self.is_edited else None
        return fresh if fresh and self.current and text_digest(fresh.data) == self.current.digest else None

    def inputs(self) -> list[Path]:
        template = self._template
        if not template:
            return []
        master = [self.workspace.path(self.app.master_locator)] if template.rendered else []
        return [path for path in (template.path, *master) if os.path.isfile(path)]

    def due(self) -> str | None:
        if self.app.force:
            return FORCED
        if not self.current:
            return "it does not exist"
        if self._seen(self.current) != self.app.record.source.seen:
            return "it, the template or the master resume changed"
        self.action = "preserved"
        return None

    def stale(self) -> str | None:
        reason = self.due()
        return None if not reason or self._decide() == "preserved" else reason if not self.current else _MOVED

    def run(self) -> None:
        self.look_again()
        action = self._decide()
        if action == "preserved":
            self._keep()
        else:
            self._write()
        self.action = action

    def removable(self) -> str | None:
        return digest(self.current.data) if self.current and not self.is_edited and not self.app.is_held else None

    def warnings(self) -> list[str]:
        if not self.current:
            return []
        stamp, name = self.app.record.source, self.workspace.name(self.current.path)
        found = [
            f"{name} is built, and {other.path.name} beside it is passed over. Remove the one that you do not want."
            for other in self._on_disk
            if other is not self.current and other.digest not in stamp.hashes
        ]
        if self.action == "created" and self._choice.warning:
            found.append(self._choice.warning)
        if not self.is_edited:
            return found + ([] if self.app.is_held else stamp.warnings)
        if self.app.run.named.template and not self._template:
            found.append(
                f"{name} is edited and kept. The template that was named could not be read, and is not needed."
            )
        elif self._template and stamp.inputs not in ("", self._inputs()) and not self.app.is_held:
            found.append(
                f"{name} is edited and kept, but its template or the master resume has changed since. Carry the "
                "change over by hand, or use force to replace it; a backup is kept."
            )
        return found

    def _decide(self) -> Action:
        if not self.current:
            self._fresh  # noqa: B018  Fails now if there is nothing to create it from.
            return "created"
        if self.app.force:
            return "overwritten"
        if self.app.is_held or self.is_edited:
            return "preserved"
        return "preserved" if text_digest(self._fresh.data) == self.current.digest else "updated"

    def _keep(self) -> None:
        assert self.current
        stamp = self.app.record.source
        fresh = None if self.app.is_held else self._fresh_if_possible()
        if fresh and text_digest(fresh.data) == self.current.digest:
            self._stamp_as_ours(fresh)
        elif not stamp.inputs and self._template:
            stamp.inputs = self._inputs()
        stamp.name, stamp.seen = self.current.path.name, self._seen(self.current)
        self.app.save()

    def _write(self) -> None:
        fresh, record = self._fresh, self.app.record
        new = Source(self._path_for(self._choice.template.dialect), fresh.data, text_digest(fresh.data))
        old = {source.path: source for source in self._on_disk}
        for source in old.values():
            if source.digest not in (*record.source.hashes, new.digest):
                backup = self.app.back_up(source.path, source.data)
                self.app.warnings.append(
                    f"The edited {self.workspace.name(source.path)} was replaced; it is kept as {backup}."
                )
        # The new hash is recorded beside the old before the rename, so after a kill either file is known as ours.
        record.source.hashes = beside(record.source.hashes, new.digest)
        record.unedited = beside(record.unedited, new.digest) if record.unedited else []
        self.app.save()
        writes.write(
            self.workspace, new.path, new.data, expect=digest(old[new.path].data) if new.path in old else ABSENT
        )
        self.worked = True
        for source in old.values():
            if source.path != new.path:
                writes.remove(self.workspace, source.path, expect=digest(source.data))
        self.look_again()
        self._stamp_as_ours(fresh)
        record.source.name, record.source.seen = new.path.name, self._seen(new)
        self.app.save()

    def _stamp_as_ours(self, fresh: Fresh) -> None:
        stamp, template = self.app.record.source, self._choice.template
        stamp.hashes = beside(stamp.hashes, text_digest(fresh.data))
        stamp.parts, stamp.warnings = fresh.parts, fresh.warnings
        stamp.template_folder = None if template.built_in else self.workspace.locator(template.path.parent)
        stamp.inputs = self._inputs()

    def _seen(self, source: Source) -> str:
        inputs = self._inputs() if self._template else None
        return digest_of(source.path.name, source.digest, inputs, renderer_digest(), self.app.is_held)

    def _inputs(self) -> str:
        template = self._choice.template
        own = self.app.run.once(("digest", template.path), lambda: text_digest(template.data))
        if not template.rendered:
            return own
        parts = [file_digest(template.path.parent / name) for name in self.app.record.source.parts]
        return digest_of(own, parts, self.app.master_resume.digest, self.workspace.settings.paper, self._job)

    @property
    def _job(self) -> dict[str, str]:
        """The job as templates see it. A built-in theme does not, so all jobs share its rendering."""
        tracker = self.app.tracker
        facts = {"company": tracker.company, "position": tracker.position, "location": tracker.location}
        return {} if self._choice.template.built_in else facts

    @cached_property
    def _fresh(self) -> Fresh:
        template = self._choice.template
        if not template.rendered:
            return Fresh(template.data)
        return self.app.run.once(("render", template.path, self.app.master_locator, *self._job.values()), self._render)

    def _fresh_if_possible(self) -> Fresh | None:
        try:
            return self._fresh
        except TailorError:
            return None

    def _render(self) -> Fresh:
        from tailor.compose.resume import whole_resume
        from tailor.typeset.render import render

        template, profile = self._choice.template, self.app.run.profile(self.app.master_locator)
        document = whole_resume(profile, self.workspace.settings.paper)
        rendered = render(template, document, {"job": self._job})
        expected = document.texts() if template.built_in else rendered.printed
        parts = sorted(set(rendered.parts))
        return Fresh(rendered.source.encode(), list(map(str, expected)), template.built_in, parts, profile.warnings)

    @cached_property
    def _choice(self) -> Choice:
        recorded = DIALECTS.get(os.path.splitext(self.app.record.source.name)[1])
        return choose_template(self.app, self.current.dialect if self.current else recorded)

    @cached_property
    def _template(self) -> Template | None:
        """None where it cannot be had, which matters only to a source that follows it."""
        try:
            return self._choice.template
        except TailorError as error:
            if error.code not in (Code.TEMPLATE_NOT_FOUND, Code.VALIDATION_ERROR):
                raise
            return None

    @cached_property
    def _on_disk(self) -> list[Source]:
        found = ((path, self.workspace.read_if_there(path)) for path in map(self._path_for, DIALECTS.values()))
        return [Source(path, data, text_digest(data)) for path, data in found if data is not None]

    def _path_for(self, dialect: Dialect) -> Path:
        return self.app.resume_folder / f"resume{dialect.suffix}"

    def _real(self, folder: Path) -> Path:
        return self.app.run.once(("real", folder), lambda: Path(os.path.realpath(folder)))


_MOVED = "its template or the master resume changed"
