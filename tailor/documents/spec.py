"""One document of an application: which it is, where its files lie, and what was asked of it."""

from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from tailor.career.store.paths import CareerPaths
from tailor.documents.kinds import SNAPSHOT, STEMS, DocumentChoice, DocumentKind
from tailor.documents.options import TrackerOptions
from tailor.jobs.tracker import Tracker
from tailor.typeset.dialects import Dialect
from tailor.typeset.pdf import MAX_PAGES
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import as_notice


class Overrides(Struct, frozen=True, omit_defaults=True):
    """What a request named in place of the workspace's own. Later builds reuse it."""

    template: str | None = None
    master_resume: str | None = None
    command: str | None = None


@dataclass(frozen=True, slots=True)
class DocumentSpec:
    workspace: Workspace
    tracker: Tracker
    """`Tracker.of_no_job` for a profile's master documents."""
    application: Path
    """The folder of all the job's documents."""
    choice: DocumentChoice
    options: TrackerOptions
    overrides: Overrides
    career: CareerPaths
    is_sent: bool
    may_be_sent: bool = False
    """It has a PDF, and its status may mean that it was sent."""
    is_forced: bool = False

    @property
    def kind(self) -> DocumentKind:
        return self.choice.kind

    @property
    def judgements_path(self) -> str | None:
        home = self.career.home
        return home.judgements(self.tracker.job_db_id, self.tracker.path) if home and self.has_job else None

    @property
    def has_job(self) -> bool:
        return bool(self.tracker.revision)

    @property
    def has_context(self) -> bool:
        """Whether `ai_context.md` lies beside it."""
        return self.has_job and self.choice.is_main

    @property
    def is_letter(self) -> bool:
        return self.kind == "cover_letter"

    @property
    def is_variant(self) -> bool:
        return self.choice.format is not None

    @property
    def has_whole_career(self) -> bool:
        """Whether it holds the whole career, with no page limit."""
        return self.kind == "cv" or not self.has_job

    @property
    def is_held(self) -> bool:
        """Whether a build must leave it as it is, because it was sent or may have been."""
        return (self.is_sent or self.may_be_sent) and not self.is_forced

    @property
    def max_pages(self) -> int:
        if self.is_letter:
            return 1
        return MAX_PAGES if self.has_whole_career else self.tracker.max_pages or self.workspace.settings.max_pages

    @property
    def folder(self) -> Path:
        return self.application / self.choice.folder

    @property
    def pdf_path(self) -> Path:
        return self.folder / f"{STEMS[self.kind]}.pdf"

    @property
    def snapshot_path(self) -> Path:
        return self.folder / SNAPSHOT

    def source_path(self, dialect: Dialect) -> Path:
        return self.folder / f"{STEMS[self.kind]}{dialect.suffix}"

    def about(self, message: str) -> str:
        """The warning or error with the fields that name this document, so that a page can lead to it."""
        tracker, choice = self.workspace.locator(self.tracker.path) if self.has_job else None, self.choice
        return as_notice(message, tracker=tracker, document=choice.kind, format=choice.format, language=choice.language)
