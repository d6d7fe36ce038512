"""One job's folder during a run: its files, its record, and the choices that hold for it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tailor.build import record as records
from tailor.build.materials import Materials
from tailor.build.record import Identity, Named, Record, Stored
from tailor.build.run import Run
from tailor.jobs.tracker import Tracker
from tailor.typeset.engine import Compiled, Job
from tailor.typeset.pdf import PdfText
from tailor.typeset.templates import is_theme
from tailor.workspace import writes
from tailor.workspace.folder import MASTER_RESUME
from tailor.workspace.lazy import lazy

if TYPE_CHECKING:
    from tailor.matching.evidence import Demand
    from tailor.matching.requirements import Wanted

SNAPSHOT = "snapshot.yaml"
SUBFOLDERS = ("resume", "cover", "cv")
BACKUPS = "backups"


@dataclass(frozen=True)
class Probe:
    """A compile, and when it began."""

    job: Job
    started: int
    compiled: Compiled
    read_back: PdfText


class Application:
    def __init__(self, run: Run, tracker: Tracker, folder: Path, stored: Stored | None) -> None:
        if stored and stored.error:
            raise stored.error
        self.run = run
        self.workspace = run.workspace
        self.tracker = tracker
        self.slug = folder.name
        self.folder = folder
        self.resume_folder = self.folder / "resume"
        self.context_path = self.resume_folder / "ai_context.md"
        self.pdf_path = self.resume_folder / "resume.pdf"
        self.snapshot_path = self.resume_folder / SNAPSHOT
        self.probe: Probe | None = None
        """Page fitting's last compile. If the source turns out the same, it is not compiled again."""
        self.force = False
        self.warnings: list[str] = []
        self._damaged = stored is not None and stored.record is None
        self._saved = records.encode(stored.record) if stored and stored.record else None
        locator, identity = self.workspace.locator(tracker.path), Identity.of(tracker)
        self.record = (stored and stored.record) or Record(records.VERSION, locator, identity)
        self._heading = (self.record.tracker, self.record.job, self.record.named, self.record.sent)
        self.named = self._take_names()
        self.record.tracker, self.record.job = locator, identity
        self.record.sent = self.record.sent or tracker.status.sent

    @property
    def is_held(self) -> bool:
        """What was sent stays."""
        return self.is_sent and not self.force

    @property
    def is_sent(self) -> bool:
        """A status of the user's own that follows a sent one, such as `Phone screen`, is no step back."""
        return self.tracker.status.sent or (self.record.sent and not self.tracker.status.known)

    @property
    def materials(self) -> Materials:
        return self.run.materials(
            self.tracker.profile, None if self.named.master_resume == MASTER_RESUME else self.named.master_resume
        )

    @lazy
    def wanted(self) -> "Wanted":
        return self.materials.wanted(self.tracker)

    @lazy
    def demands(self) -> "list[Demand]":
        """Of the quarry's texts."""
        return self.materials.career.demands(self.wanted)

    @property
    def max_pages(self) -> int:
        return self.tracker.max_pages or self.workspace.settings.max_pages

    def make_folders(self) -> None:
        for name in SUBFOLDERS:
            if not os.path.isdir(self.folder / name):
                writes.make_folder(self.workspace, self.folder / name)

    @property
    def record_is_behind(self) -> bool:
        record = self.record
        return self._saved is None or self._heading != (record.tracker, record.job, record.named, record.sent)

    def save(self) -> None:
        path, data = self.folder / records.FILE_NAME, records.encode(self.record)
        if self._damaged:
            backup = self.back_up(path, self.workspace.read(path))
            self._damaged = False
            self.warnings.append(
                f"{self.workspace.name(path)} was damaged and is written anew; the old one is {backup}. A source "
                "that differs from a fresh one now counts as edited."
            )
        if data != self._saved:
            writes.write(self.workspace, path, data)
            self._saved = data

    def back_up(self, path: Path, data: bytes) -> str:
        return self.workspace.name(writes.back_up(self.workspace, self.folder / BACKUPS, path.name, data, self.run.now))

    def _take_names(self) -> Named:
        """The request's names over the record's. Only those that work are kept, so a typo fails one run, not all."""
        asked, recorded = self.run.named, self.record.named
        if asked == Named():
            return recorded
        template = self._locator(asked.template) if asked.template else None
        master = self._locator(asked.master_resume) if asked.master_resume else None
        if asked.template and is_theme(self.workspace, asked.template):
            template = asked.template
        if template and (is_theme(self.workspace, template) or self.workspace.path(template).is_file()):
            self.record.named = replace(self.record.named, template=template)
        if master and self.workspace.path(master).is_file():
            self.record.named = replace(self.record.named, master_resume=None if master == MASTER_RESUME else master)
        if asked.command and self.run.engines.can_run(asked.command):
            self.record.named = replace(self.record.named, command=asked.command)
        return Named(template or recorded.template, master or recorded.master_resume, asked.command or recorded.command)

    def _locator(self, given: str) -> str:
        return self.workspace.locator(self.workspace.path(given))
