"""An application's source as it is on disk, and the template that stands behind it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tailor.build.application import Application
from tailor.build.template_choice import Choice, choose_template
from tailor.typeset.dialects import DIALECTS, LATEX, Dialect
from tailor.typeset.engine import Engine
from tailor.typeset.search_path import SearchPath
from tailor.typeset.templates import Template
from tailor.workspace.digests import digest_of, file_digest, text_digest
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.lazy import forget, lazy

if TYPE_CHECKING:
    from tailor.typeset.document import Document
    from tailor.typeset.render import Rendered


@dataclass(frozen=True)
class Source:
    path: Path
    data: bytes
    digest: str
    """Line ends aside."""

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.path.suffix]


class Sources:
    def __init__(self, app: Application) -> None:
        self._app = app
        self._workspace = app.workspace

    @lazy
    def on_disk(self) -> list[Source]:
        found = ((path, self._workspace.read_if_there(path)) for path in map(self.path_for, DIALECTS.values()))
        return [Source(path, data, text_digest(data)) for path, data in found if data is not None]

    @lazy
    def current(self) -> Source | None:
        """Where there are two, an edited one stands before the build's own, and then the one in the record."""
        stamp = self._app.record.source
        return max(self.on_disk, key=lambda s: (s.digest not in stamp.hashes, s.path.name == stamp.name), default=None)

    def look_again(self) -> None:
        forget(self, "current", "on_disk")

    @property
    def is_edited(self) -> bool:
        return self.current is not None and self.current.digest not in self._app.record.source.hashes

    @property
    def path(self) -> Path:
        if self.current:
            return self.current.path
        return self.path_for(self.template.dialect if self.template else LATEX)

    def path_for(self, dialect: Dialect) -> Path:
        return self._app.resume_folder / f"resume{dialect.suffix}"

    @lazy
    def choice(self) -> Choice:
        recorded = DIALECTS.get(os.path.splitext(self._app.record.source.name)[1])
        return choose_template(self._app, self.current.dialect if self.current else recorded)

    @lazy
    def template(self) -> Template | None:
        """None where it cannot be had, which matters only to a source that follows it."""
        try:
            return self.choice.template
        except TailorError as error:
            if error.code not in (Code.TEMPLATE_NOT_FOUND, Code.VALIDATION_ERROR):
                raise
            return None

    @property
    def template_digest(self) -> str:
        """Of the template, what it includes, and what it is told beside the document."""
        template = self.choice.template
        own = self._app.run.once(("digest", template.path), lambda: text_digest(template.data))
        if not template.rendered:
            return own
        parts = [file_digest(template.path.parent / name) for name in self._app.record.source.parts]
        return digest_of(own, parts, self._workspace.settings.paper, self._job)

    @property
    def search(self) -> SearchPath:
        """An edited source still needs the class files beside the template that it came from."""
        once, recorded, template = self._app.run.once, self._app.record.source.template_folder, self.template
        folders = [self._app.resume_folder]
        folders += [once(("path", recorded), lambda: self._workspace.path(recorded))] if recorded else []
        folders += [template.path.parent] if template and not template.built_in else []
        return SearchPath(tuple(map(self._real, dict.fromkeys(folders))))

    def engine(self, dialect: Dialect) -> Engine:
        engines = self._app.run.engines
        if command := self._app.run.named.command:
            engines.tex(command)  # A command that may not run is refused even where it is not needed.
        return engines.engine(dialect, self._app.named.command)

    def render(self, document: "Document") -> "Rendered":
        from tailor.typeset.render import render

        return render(self.choice.template, document, {"job": self._job})

    @property
    def _job(self) -> dict[str, str]:
        tracker = self._app.tracker
        return {"company": tracker.company, "position": tracker.position, "location": tracker.location}

    def _real(self, folder: Path) -> Path:
        return self._app.run.once(("real", folder), lambda: Path(os.path.realpath(folder)))
