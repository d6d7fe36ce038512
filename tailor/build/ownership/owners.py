"""Which tracker owns which folder. A folder has one owner, and a tracker keeps its folder."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from tailor.build.ownership.record import APPLICATION_RECORD, ApplicationRecord, Identity, Stored, load_record
from tailor.build.ownership.slugs import distinct_slug, fallback_slug, named_slug
from tailor.jobs.tracker import Tracker, load_tracker
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice

Trackers = Mapping[Path, Tracker | TailorError]


class Owners:
    """Reads the records of one applications folder, and hands out its folders. It writes nothing.

    `all_trackers` gives all trackers. It is called only when a tracker is new or has changed who it is.
    """

    def __init__(self, workspace: Workspace, applications: Path, all_trackers: Callable[[], Trackers]) -> None:
        self._workspace = workspace
        self._all_trackers = all_trackers
        self.stored: dict[str, Stored[ApplicationRecord]] = {}
        self._folders: dict[str, str] = {}
        self._by_tracker: defaultdict[str, list[str]] = defaultdict(list)
        self._given: dict[str, Path] = {}
        with suppress(OSError):
            self._folders = {name.casefold(): name for name in sorted(os.listdir(applications))}
        for slug in self._folders.values():
            if stored := load_record(workspace, applications / slug / APPLICATION_RECORD, ApplicationRecord):
                self.stored[slug] = stored
                if stored.record:
                    self._by_tracker[stored.record.tracker].append(slug)

    def assign(self, tracker: Tracker, job_id: int | None) -> str:
        name = self._workspace.name(tracker.path)
        if named := named_slug(tracker, name):
            slug = self._folders.get(named.casefold(), named)
            owner = self._given.get(slug.casefold()) or self._owner(slug)
            if owner not in (None, tracker.path):
                raise invalid(
                    Notice(
                        "resume_folder_unusable",
                        f"{name}: its `resume_path` names the folder {slug}, which belongs to "
                        f"{self._workspace.name(owner or tracker.path)}. Name another folder, or remove `resume_path`.",
                    )
                )
        else:
            slug = self._earlier_folder(tracker) or self._free_folder(tracker, fallback_slug(tracker, job_id, name))
        self._given[slug.casefold()] = tracker.path
        return slug

    def recorded_for(self, locator: str) -> list[str]:
        return self._by_tracker[locator]

    def may_have_a_folder(self, tracker: Tracker) -> bool:
        """Told from the records alone. A renamed tracker is known by its id."""
        is_named = (_named_or_none(tracker) or "") in self._folders
        return is_named or bool(
            self._by_tracker[self._workspace.locator(tracker.path)] or self._by_key[tracker.job_db_id]
        )

    def _record(self, slug: str) -> ApplicationRecord | None:
        return self.stored[slug].record if slug in self.stored else None

    def _earlier_folder(self, tracker: Tracker) -> str | None:
        """The folder that this tracker had, under this name or another."""
        identity = Identity.of(tracker)
        own = [s for s in self._by_tracker[self._workspace.locator(tracker.path)] if s.casefold() not in self._given]
        for slug in own:
            if len(own) == 1 and (record := self._record(slug)) and record.job == identity:
                return slug
        candidates = [*own, *(slug for key in _keys(identity) for slug in self._by_key[key])]
        free = (
            s for s in candidates if s.casefold() not in self._given and s.casefold() not in self._named_by_trackers
        )
        mine = [slug for slug in free if self._may_own(slug, tracker) and self._owner(slug, tracker) == tracker.path]
        return max(mine, key=lambda slug: self._likeness(slug, tracker), default=None)

    def _free_folder(self, tracker: Tracker, wanted: str) -> str:
        locator = self._workspace.locator(tracker.path)
        slugs = chain([wanted], (distinct_slug(wanted, locator, attempt) for attempt in count()))
        free = (slug for slug in slugs if slug not in self._given and slug not in self._named_by_trackers)
        return next(slug for slug in (self._folders.get(slug, slug) for slug in free) if not self._record(slug))

    def _owner(self, slug: str, asking: Tracker | None = None) -> Path | None:
        """The tracker that a folder's record describes, if there still is one that wants the folder."""
        record = self._record(slug)
        if not record:
            return None
        path = self._workspace.path(record.tracker)
        try:
            recorded = load_tracker(self._workspace, path) if path.exists() else None
        except TailorError:
            return path  # A tracker with a typo is still the owner.
        if recorded and Identity.of(recorded) == record.job and self._wants(recorded, slug):
            return path
        others = [tracker for key in _keys(record.job) for tracker in self._trackers_by_key[key]]
        heirs = [t for t in (recorded, *others, asking) if t and self._may_own(slug, t) and self._wants(t, slug)]
        heirs = [heir for heir in heirs if heir.path == path or not self._is_settled(heir)]
        return max(heirs, key=lambda heir: self._likeness(slug, heir)).path if heirs else None

    def _may_own(self, slug: str, tracker: Tracker) -> bool:
        """Under its old name a tracker may change almost all; under a new one it must be the same job."""
        record, identity = self._record(slug), Identity.of(tracker)
        if record and record.tracker == self._workspace.locator(tracker.path):
            return bool(record.job.shared_with(identity) - {"position"}) or not record.job.description
        if not record or not record.job.is_same_job(identity):
            return False
        # Applying again for the same position, to a new posting, must not replace what was sent.
        return (
            not record.sent or tracker.status.sent or bool(record.job.shared_with(identity) - {"company", "position"})
        )

    def _likeness(self, slug: str, tracker: Tracker) -> tuple[int, bool, bool]:
        record = self._record(slug)
        assert record
        same_path = record.tracker == self._workspace.locator(tracker.path)
        return len(record.job.shared_with(Identity.of(tracker))), same_path, tracker.status.sent

    def _is_settled(self, tracker: Tracker) -> bool:
        slugs = self._by_tracker[self._workspace.locator(tracker.path)]
        return any((record := self._record(slug)) and record.job == Identity.of(tracker) for slug in slugs)

    def _wants(self, tracker: Tracker, slug: str) -> bool:
        named = _named_or_none(tracker)
        return named is None or named == slug.casefold()

    @cached_property
    def _trackers(self) -> list[Tracker]:
        return [tracker for tracker in self._all_trackers().values() if isinstance(tracker, Tracker)]

    @cached_property
    def _named_by_trackers(self) -> set[str]:
        """Folders that a `resume_path` reserves, unless their record gives them to a tracker that names none."""
        named = {slug: tracker.path for tracker in self._trackers if (slug := _named_or_none(tracker))}
        return {slug for slug, path in named.items() if self._owner(self._folders.get(slug, slug)) in (None, path)}

    @cached_property
    def _by_key(self) -> defaultdict[object, list[str]]:
        index = defaultdict(list)
        for slug, stored in self.stored.items():
            for key in _keys(stored.record.job) if stored.record else ():
                index[key].append(slug)
        return index

    @cached_property
    def _trackers_by_key(self) -> defaultdict[object, list[Tracker]]:
        index = defaultdict(list)
        for tracker in self._trackers:
            for key in _keys(Identity.of(tracker)):
                index[key].append(tracker)
        return index


def _keys(identity: Identity) -> list[object]:
    """Two notes of the same job share at least one of these."""
    posting = identity.description and (identity.position.casefold(), identity.description)
    return [key for key in (identity.job_db_id, identity.company.casefold(), posting) if key]


def _named_or_none(tracker: Tracker) -> str | None:
    try:
        return (named_slug(tracker, "") or "").casefold() or None
    except TailorError:
        return None
