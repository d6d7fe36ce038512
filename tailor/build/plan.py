"""From the items of a request to documents. What would stop a whole doit run is found here, and fails one item."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from tailor.build.ownership.owners import Owners
from tailor.build.ownership.record import APPLICATION_RECORD, ApplicationRecord, DocumentRecord, R, Stored, load_record
from tailor.career.home import DEFAULT_PROFILE, existing_home, list_profile_homes
from tailor.career.store.paths import CareerPaths, career_paths
from tailor.documents.kinds import DOCUMENT_RECORD, DocumentChoice, DocumentKind, find_built_documents
from tailor.documents.options import read_options, wanted_documents
from tailor.documents.overrides import apply_overrides
from tailor.documents.spec import DocumentSpec, Overrides
from tailor.documents.tools import Tools
from tailor.jobs.tracker import Tracker, all_trackers, load_tracker
from tailor.workspace.errors import TailorError, as_tailor_error, invalid
from tailor.workspace.folder import APPLICATIONS
from tailor.workspace.notices import Notice
from tailor.workspace.storage.stored_files import DOCUMENTS

MASTER = "master"


@dataclass(frozen=True)
class Item:
    tracker_path: str
    """Empty for a document that belongs to no job."""
    job_db_id: int | None = None
    document: DocumentChoice | None = None
    """By default the main resume."""
    profile_id: str | None = None
    """Where there is no job."""


@dataclass(frozen=True, eq=False, slots=True)
class PlannedApplication:
    label: str
    """Names its tasks."""
    tracker: Tracker
    folder: Path
    record: ApplicationRecord | None
    overrides: Overrides
    overrides_to_keep: Overrides
    career: CareerPaths


@dataclass(frozen=True, eq=False, slots=True)
class PlannedDocument:
    application: PlannedApplication
    spec: DocumentSpec
    record: DocumentRecord
    has_record: bool

    @property
    def label(self) -> str:
        choice = self.spec.choice
        return self.application.label if choice.is_main else f"{self.application.label}/{choice.folder}"

    @property
    def tracker_name(self) -> str:
        """For a document of no job, its folder's name."""
        return self.spec.workspace.name(self.spec.tracker.path)


@dataclass(frozen=True, eq=False)
class Unbuildable:
    tracker_name: str
    error: TailorError
    tracker: Tracker | None = None
    kind: DocumentKind = "resume"


Planned = PlannedDocument | Unbuildable


@dataclass
class Plan:
    entries: list[tuple[Item, Planned]]
    """In the order of the request. Items that name one document share it."""
    further: list[Planned] = field(default_factory=list)
    """The other documents that those applications have or are to have, and the master documents."""

    @property
    def requested(self) -> list[Planned]:
        return list(dict.fromkeys(document for _, document in self.entries))


class Planner:
    """Gives each tracker its folder and its documents. It writes nothing."""

    def __init__(self, tools: Tools, overrides: Overrides | None = None, applications_dir: str | None = None) -> None:
        self._tools, self._workspace, self._overrides = tools, tools.workspace, overrides or Overrides()
        self._folder = self._workspace.path(applications_dir or APPLICATIONS)
        self.trackers = cache(lambda: all_trackers(self._workspace))
        self._loaded: dict[Path, Tracker | TailorError] = {}
        self._owners = cache(lambda: Owners(self._workspace, self._folder, self.trackers))
        self.career = cache(lambda profile_id, master: career_paths(self._workspace, profile_id, master))
        self._applications: dict[object, PlannedApplication | Unbuildable] = {}
        self._documents: dict[tuple[PlannedApplication, str], Planned] = {}
        self._labels: set[str] = set()

    def plan(self, items: Sequence[Item] | None) -> Plan:
        """With no items, every tracker but those with `build: false`, and the master documents."""
        is_everything = items is None
        if items is None:
            self._loaded = self.trackers()
            wanted = (path for path, one in self._loaded.items() if isinstance(one, TailorError) or one.builds)
            items = [Item(self._workspace.locator(path)) for path in wanted]
        plan = Plan([(item, self.document(item)) for item in items])
        if is_everything:
            plan.further += self._masters()
        planned = [*plan.requested, *plan.further]
        for application in dict.fromkeys(one.application for one in planned if isinstance(one, PlannedDocument)):
            plan.further += self.documents_of(application)
        requested = set(plan.requested)
        plan.further = [one for one in dict.fromkeys(plan.further) if one not in requested]
        return plan

    def document(self, item: Item) -> Planned:
        application = self.application(item)
        if isinstance(application, Unbuildable):
            return application
        choice = item.document or DocumentChoice()
        try:
            if choice.kind == "cover_letter" and not item.tracker_path:
                raise invalid("A cover letter needs a job. Give its `tracker_path`.")
            if choice.format or choice.language:
                from tailor.build.variants import usual_or_variant

                usual = self._planned(application, DocumentChoice(choice.kind))
                choice = usual_or_variant(self._tools, usual.spec, choice)
        except Exception as error:  # One bad document never stops the rest.
            return self._unbuildable(application, choice, error)
        return self._document(application, choice)

    def documents_of(self, application: PlannedApplication) -> Iterator[Planned]:
        """The documents that an application has, or is to have."""
        tracker, choices = application.tracker, []
        if tracker.revision:
            choices += [DocumentChoice(), *map(DocumentChoice, wanted_documents(self._workspace, tracker))]
        elif _has_a_resume(application):
            choices.append(DocumentChoice())
        for choice in (*choices, *find_built_documents(application.folder)):
            yield self._document(application, choice)

    def application(self, item: Item) -> PlannedApplication | Unbuildable:
        name, tracker = "the tracker", None
        try:
            if not item.tracker_path:
                return self._of_no_job(existing_home(self._workspace, item.profile_id).id)
            path = self._workspace.path(item.tracker_path)
        except TailorError as error:
            return Unbuildable(name, error)
        if (key := _file_key(path)) not in self._applications:
            try:
                loaded = self._loaded.get(path) or load_tracker(self._workspace, path)
                if isinstance(loaded, TailorError):
                    raise loaded
                tracker = loaded
                self._require_profile(tracker)
                slug = self._owners().assign(tracker, item.job_db_id or tracker.job_db_id)
                self._applications[key] = self._application(
                    tracker, self._folder / slug, self._owners().stored.get(slug)
                )
            except Exception as error:  # One bad tracker never stops the rest.
                self._applications[key] = Unbuildable(self._workspace.name(path), as_tailor_error(error), tracker)
        return self._applications[key]

    def _of_no_job(self, profile_id: str) -> PlannedApplication | Unbuildable:
        folder = self._master_folder(profile_id)
        if folder not in self._applications:
            stored = load_record(self._workspace, folder / APPLICATION_RECORD, ApplicationRecord)
            try:
                self._applications[folder] = self._application(Tracker.without_job(folder, profile_id), folder, stored)
            except TailorError as error:
                self._applications[folder] = Unbuildable(self._workspace.name(folder), error)
        return self._applications[folder]

    def _application(
        self, tracker: Tracker, folder: Path, stored: Stored[ApplicationRecord] | None
    ) -> PlannedApplication:
        record = _usable(stored)
        overrides, to_keep = apply_overrides(self._tools, self._overrides, record.overrides if record else Overrides())
        label = re.sub(r"[=*]", "_", folder.name)
        if label in self._labels:
            label += f"~{len(self._labels)}"
        self._labels.add(label)
        career = self.career(tracker.profile.lower() or DEFAULT_PROFILE, overrides.master_resume)
        return PlannedApplication(label, tracker, folder, record, overrides, to_keep, career)

    def _document(self, application: PlannedApplication, choice: DocumentChoice) -> Planned:
        if (key := (application, choice.folder)) not in self._documents:
            try:
                self._documents[key] = self._planned(application, choice)
            except Exception as error:  # One bad document never stops the rest.
                self._documents[key] = self._unbuildable(application, choice, error)
        return self._documents[key]

    def _planned(self, application: PlannedApplication, choice: DocumentChoice) -> PlannedDocument:
        workspace, tracker, status = self._workspace, application.tracker, application.tracker.status
        stored: DocumentRecord | None = application.record
        if not choice.is_main:
            stored = _usable(
                load_record(workspace, application.folder / choice.folder / DOCUMENT_RECORD, DocumentRecord)
            )
        record = stored or DocumentRecord()
        spec = DocumentSpec(
            workspace=workspace,
            tracker=tracker,
            application=application.folder,
            choice=replace(choice, inclusions=choice.inclusions.over(record.inclusions)),
            options=read_options(workspace, tracker, choice.kind),
            overrides=application.overrides,
            career=application.career,
            # A status of the user's own that follows a sent one, such as `Phone screen`, is no step back.
            is_sent=status.sent or (record.sent and not status.known),
        )
        if not status.known and spec.pdf_path.exists():
            spec = replace(spec, may_be_sent=True)
        return PlannedDocument(application, spec, record, has_record=stored is not None)

    def _unbuildable(self, application: PlannedApplication, choice: DocumentChoice, error: Exception) -> Unbuildable:
        tracker = application.tracker
        return Unbuildable(self._workspace.name(tracker.path), as_tailor_error(error), tracker, choice.kind)

    def _masters(self) -> Iterator[Planned]:
        is_wanted = MASTER in self._workspace.settings.documents
        for home in list_profile_homes(self._workspace):
            if is_wanted or self._master_folder(home.id).is_dir():
                application = self._of_no_job(home.id)
                if isinstance(application, Unbuildable):
                    yield application
                    continue
                if is_wanted:
                    yield self._document(application, DocumentChoice())
                yield from self.documents_of(application)

    def _master_folder(self, profile_id: str) -> Path:
        return (
            self._workspace.root / DOCUMENTS / (MASTER if profile_id == DEFAULT_PROFILE else f"{MASTER}-{profile_id}")
        )

    def _require_profile(self, tracker: Tracker) -> None:
        try:
            self.career(tracker.profile.lower() or DEFAULT_PROFILE, None)
        except TailorError as error:
            line = tracker.front_matter.all("profile")[0].line
            raise invalid(
                Notice(
                    "job_field_unusable",
                    f"{self._workspace.name(tracker.path)}, line {line}: {error.message}",
                    field="profile",
                    tracker=self._workspace.locator(tracker.path),
                )
            ) from None


def _usable(stored: Stored[R] | None) -> R | None:
    if stored and stored.error:
        raise stored.error
    return stored.record if stored else None


def _has_a_resume(application: PlannedApplication) -> bool:
    return bool(application.record and application.record.source.name) and (application.folder / "resume").is_dir()


def _file_key(path: Path) -> object:
    """The same for every spelling of one file's name."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else path
