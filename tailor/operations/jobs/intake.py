"""Storing postings as trackers. The same posting is never stored twice, even when two processes race."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from tailor.jobs import capture_db, origins
from tailor.jobs.field_edits import with_field
from tailor.jobs.importing.links import identify_link
from tailor.jobs.importing.new_job import NAME_FIELDS, NewJob
from tailor.jobs.index import JobIndex
from tailor.jobs.job import Job, description_key
from tailor.jobs.note_text import as_description, with_description
from tailor.jobs.posting.header import without_genders
from tailor.jobs.tracker import MAX_JOB_ID, Tracker
from tailor.language.words import fold, slug_part
from tailor.operations.jobs.access import Jobs
from tailor.operations.journalling import journal_of
from tailor.workspace.errors import invalid
from tailor.workspace.folder import TRACKERS
from tailor.workspace.journal.changes import Actor, Edit, Intent, Journal
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

_HIGHEST_ID = "highest job id"
_IMPORTER = Actor("system", "import")
_LEAST_SIMILARITY = 0.85


@dataclass
class StoredJob:
    tracker: Tracker
    is_new: bool
    warnings: list[str]

    @property
    def status(self) -> Literal["created_job", "reused_existing_job"]:
        return "created_job" if self.is_new else "reused_existing_job"


@dataclass(frozen=True)
class _KnownJob:
    path: str
    link: str
    names: dict[str, str]


def store_postings(
    jobs: Jobs, postings: Sequence[NewJob], intent: Intent, *, by_hand: bool = False
) -> tuple[list[StoredJob], int | None]:
    """Returns a result for each posting, and the change's id. With `by_hand`, the caller typed the postings' fields."""
    with jobs.index(refreshed=False) as index:
        if not index.is_warm:  # A first reading takes too long for the write lock.
            index.refresh(jobs.progress)
        with journal_of(jobs.call, jobs.workspace) as journal:
            earlier = journal.earlier_result(intent.op_id, intent.request)
            index.refresh()
            intake = _Intake(jobs, index, journal, by_hand, max(posting.job_db_id or 0 for posting in postings))
            stored = [intake.store(posting) for posting in postings]
            return stored, earlier["change_id"] if earlier else intake.commit(intent, stored)


class _Intake:
    def __init__(self, jobs: Jobs, index: JobIndex, journal: Journal, by_hand: bool, highest_given_id: int) -> None:
        self._jobs, self._index, self._journal, self._by_hand = jobs, index, journal, by_hand
        self._workspace = jobs.workspace
        self._headings = jobs.workspace.settings.tracker_headings
        self._edits: dict[str, Edit] = {}
        self._setters: dict[str, dict[str, Actor]] = defaultdict(dict)
        self._new: dict[tuple[str, str], list[_KnownJob]] = defaultdict(list)
        self._ids: set[int] = set()
        captured = capture_db.highest_id(self._workspace.root / capture_db.DEFAULT_PATH)
        self._highest_id = max(highest_given_id, index.highest_id(), captured, int(journal.recall(_HIGHEST_ID) or 0))

    def store(self, posting: NewJob) -> StoredJob:
        self._jobs.call.cancel.check()
        link = identify_link(posting.url)
        digest = description_key(as_description(posting.description, self._headings))
        same_text = (known for known in self._known_with("text", digest) if _is_same_job(known, posting, link))
        if not (link or posting.description):
            # Only the names can agree, and a person may apply twice, so the tracker must also hold all the rest.
            repeats = (self._fill(known.path, posting) for known in same_text)
            stored = next((one for one in repeats if not _missing_parts(one.tracker, posting, digest)), None)
            return stored or self._create(posting, link, digest)
        same_link = self._known_with("link", link) if link else ()
        same = next((known for known in same_link if not self._is_another_job(known, posting)), None)
        if not same and posting.description:
            same = next(same_text, None)
        if not same:
            return self._create(posting, link, digest)
        stored = self._fill(same.path, posting)
        if lost := _missing_parts(stored.tracker, posting, digest):
            stored.warnings.append(
                Notice(
                    "job_already_there",
                    f"{same.path} is this posting already, and did not take its {', '.join(lost)}.",
                    tracker=same.path,
                    parts=[one.strip("`") for one in lost],
                )
            )
        return stored

    def _is_another_job(self, known: _KnownJob, posting: NewJob) -> bool:
        """One link may be an employer's page for all its jobs. Two readings of one text differ a little."""
        path = self._workspace.root / known.path
        tracker = self._tracker(known.path) if known.path in self._edits else self._jobs.reader.read(path)
        old, new = (fold(text).split() for text in (tracker.description, posting.description))
        pairs = [(tracker.position, posting.position), (tracker.location, posting.location)]
        names = [[fold(without_genders(name)) for name in pair] for pair in pairs]
        titles_differ = all(names[0]) and names[0][0] != names[0][1]
        places_differ = all(names[1]) and set(names[1][0].split()).isdisjoint(names[1][1].split())
        if titles_differ or places_differ:  # With the same text, the person has only corrected it.
            return old != new or not old or known.path in self._edits
        return bool(old and new) and len(set(old) & set(new)) < _LEAST_SIMILARITY * min(len(set(old)), len(set(new)))

    def _known_with(self, column: str, key: str) -> Iterator[_KnownJob]:
        for job in self._index.jobs_with(column, key):
            yield _KnownJob(job.tracker_path, identify_link(job.url or ""), _folded_names(job))
        yield from self._new[column, key]

    def _create(self, posting: NewJob, link: str, digest: str) -> StoredJob:
        warnings = list(posting.warnings)
        if link and (other := next(self._known_with("link", link), None)):
            warnings.append(
                Notice(
                    "same_link_as_other_job",
                    f"{other.path} has this link too, with another title or text. If it is the same job, delete one.",
                    tracker=other.path,
                )
            )
        job_id = posting.job_db_id
        if job_id is None or job_id in self._ids or self._index.paths_with_id(job_id):
            job_id = self._highest_id + 1
            if job_id > MAX_JOB_ID:
                raise invalid(
                    Notice(
                        "job_ids_used_up",
                        f"A job has the highest id that there can be, {MAX_JOB_ID}. Give it a lower one.",
                    )
                )
            self._highest_id = job_id
            if posting.job_db_id:
                warnings.append(
                    Notice("job_id_taken", f"Another job has the id {posting.job_db_id}, so this one is {job_id}.")
                )
        self._ids.add(job_id)
        posting = replace(posting, fields={**posting.fields, "added": self._jobs.call.clock().date().isoformat()})
        path = self._free_path(posting, job_id)
        self._edits[path] = Edit(path, None, posting.as_note(job_id, self._headings))
        known = _KnownJob(path, link, _folded_names(posting))
        self._new["link", link].append(known)
        self._new["text", digest].append(known)
        tracker = self._tracker(path)
        self._record_setters(path, posting, origins.filled_fields(tracker))
        return StoredJob(tracker, True, warnings)

    def _free_path(self, posting: NewJob, job_id: int) -> str:
        names = (
            "-".join(
                filter(
                    None,
                    map(slug_part, (posting.company, posting.position or posting.fields.get("position_guess", ""))),
                )
            )
            or "job"
        )
        path, number = f"{TRACKERS}/{names}-{job_id}.md", 1
        while path in self._edits or os.path.lexists(self._workspace.root / path):
            number += 1
            path = f"{TRACKERS}/{names}-{job_id}-{number}.md"
        return path

    def _fill(self, path: str, posting: NewJob) -> StoredJob:
        """A job with no description gains all that the posting has, any other only a link. Nothing is overwritten."""
        edit = self._edits.get(path)
        data = (edit.new or b"") if edit else self._workspace.read(self._workspace.root / path)
        tracker = self._jobs.reader.parse(data, self._workspace.root / path)
        saved = decode(data, path)
        gains_text = posting.description and not tracker.description
        offered = posting.front_matter() if gains_text else {"reference_link": posting.url}
        untouched = {*origins.filled_fields(tracker), "status", "build"}
        filled = {key: value for key, value in offered.items() if value and key not in untouched}
        if gains_text:
            saved = with_description(saved, tracker.front_matter.body_start, posting.description, self._headings)
            setter = origins.origins_of(self._journal.database, tracker, path).get("build")
            if "build" not in posting.fields and setter and setter.actor_class == "system":
                filled["build"] = None  # We had switched it off only because there was no description.
        for key, value in filled.items():
            saved = with_field(saved, path, key, value)
        if saved.data == data:
            return StoredJob(tracker, False, [] if tracker.description else posting.warnings)
        self._edits[path] = Edit(path, edit.old if edit else data, saved.data)
        self._record_setters(path, posting, [*filled, "description"] if gains_text else filled)
        gained = "its description" if gains_text else "the link"
        return StoredJob(self._tracker(path), False, [f"{path} gained {gained}."])

    def _record_setters(self, path: str, posting: NewJob, names: Iterable[str]) -> None:
        given = {*NAME_FIELDS, "description", *posting.fields} - {*posting.guessed, "added", "build"}
        for name in names:
            self._setters[path][name] = self._jobs.call.actor if self._by_hand and name in given else _IMPORTER

    def _tracker(self, path: str) -> Tracker:
        return self._jobs.reader.parse(self._edits[path].new or b"", self._workspace.root / path)

    def commit(self, intent: Intent, stored: list[StoredJob]) -> int | None:
        if not self._edits:
            return None
        new = [one.tracker for one in stored if one.is_new]
        if new:
            summary = f"added {new[0].title}" if len(new) == 1 else f"added {len(new):,} jobs"
        else:
            summary = f"filled in {stored[0].tracker.title}"
        change_id = self._journal.commit(replace(intent, summary=summary), list(self._edits.values()))
        with self._journal.database as database:
            for path, tracker in {self._workspace.locator(one.tracker.path): one.tracker for one in stored}.items():
                origins.record(database, tracker, path, self._setters[path], self._jobs.call.clock())
            self._journal.remember(_HIGHEST_ID, str(self._highest_id))
        if len(stored) == 1 and stored[0].is_new:
            stored[0].warnings += self._warn_of_similar_jobs(stored[0].tracker)
        return change_id

    def _warn_of_similar_jobs(self, tracker: Tracker) -> list[str]:
        if not (tracker.company and tracker.position):
            return []
        warnings: list[str] = [
            Notice(
                "similar_job",
                f"{job.tracker_path} has a like title at this employer. If it is the same job, delete one.",
                tracker=job.tracker_path,
            )
            for job in self._index.jobs_with("company", fold(tracker.company), limit=50)
            if job.tracker_path != self._workspace.locator(tracker.path)  # Another reader may have indexed it by now.
            and SequenceMatcher(None, fold(job.position or ""), fold(tracker.position)).ratio() > _LEAST_SIMILARITY
        ]
        return warnings[:3]


def _folded_names(job: Job | NewJob) -> dict[str, str]:
    return {name: fold(getattr(job, name) or "") for name in NAME_FIELDS}


def _missing_parts(tracker: Tracker, posting: NewJob, digest: str) -> list[str]:
    """The parts of a repeated posting that the tracker lacks: the person's own entries, and a different text."""
    values, offered = origins.filled_fields(tracker), posting.front_matter()
    own = [key for key in ("application_date", "next_action", "next_action_date") if key in offered]
    lost = [f"`{key}`" for key in own if str(offered[key]) != values.get(key)]
    if fold(offered["status"]) not in ("new", fold(tracker.status.name)):
        lost.append("status")
    if fold(posting.notes) not in fold(tracker.notes):
        lost.append("notes")
    if posting.description and digest != description_key(tracker.description):
        lost.append("other text")
    return lost


def _is_same_job(known: _KnownJob, posting: NewJob, link: str) -> bool:
    """Two jobs with the same text are one, unless both have a link or a given name differs."""
    names = _folded_names(posting)
    if not posting.description:
        return bool(posting.position or posting.company) and not known.link and known.names == names
    given = [name for name in NAME_FIELDS if names[name] and known.names[name] and name not in posting.guessed]
    return not (link and known.link) and all(known.names[name] == names[name] for name in given)


def remember_id(journal: Journal, job_id: int | None) -> None:
    """Keep later jobs from taking the id of one that is deleted."""
    journal.remember(_HIGHEST_ID, str(max(job_id or 0, int(journal.recall(_HIGHEST_ID) or 0))))
