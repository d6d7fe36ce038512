"""Matching and scoring many jobs in one call, with each profile read once."""

import math
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tailor.career.home import ProfileHome, existing_home, home_named
from tailor.career.preferences import Preferences, load_preferences
from tailor.career.store.loading import load_profile
from tailor.career.store.paths import career_paths, paths_of
from tailor.career.store.quarries import Quarry, load_quarry
from tailor.jobs.board import Criterion
from tailor.jobs.brief import JobBrief
from tailor.jobs.index import JobIndex
from tailor.jobs.index_queries import JobFilter
from tailor.jobs.job import Job
from tailor.jobs.posting.details import Details
from tailor.jobs.status import read_status
from tailor.jobs.tracker import Tracker
from tailor.language.vocabulary import vocabulary_of
from tailor.matching.evidence import EvidenceRow
from tailor.matching.judgements import load_judgements
from tailor.matching.report import Match, match_of, points_so_far, rows_of
from tailor.matching.rules.applicant import Applicant
from tailor.matching.rules.career_index import CareerIndex
from tailor.matching.scoring import Fit, Score, criteria_of, score_of
from tailor.operations.base import Call
from tailor.operations.jobs.access import Jobs
from tailor.workspace.concurrency.once import Once
from tailor.workspace.concurrency.parallel import FEWEST_FOR_PROCESSES, map_in_parts
from tailor.workspace.digests import digest_of, file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.notices import Notice

_UNKNOWN = Fit(None, "INSUFFICIENT_EVIDENCE", (), 0, 0)


@dataclass(frozen=True)
class Ranked:
    job: Job
    fit: Fit
    score: Score


class _Matched(NamedTuple):
    kept: bytes | None
    warnings: dict[str, None]


class Matcher:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._id = jobs, uuid.uuid4()
        self._now, self._once = jobs.call.clock(), Once()
        self.month = f"{self._now:%Y-%m}"
        self.warnings: dict[str, None] = {}

    def preferences(self, profile_id: str | None) -> Preferences:
        workspace = self._jobs.workspace
        return self._once(
            ("preferences", profile_id), lambda: load_preferences(workspace, existing_home(workspace, profile_id))
        )

    def criteria(self, profile_id: str | None) -> dict[str, Criterion]:
        return self._once(
            ("criteria", profile_id), lambda: criteria_of(self._jobs.reader.board, self.preferences(profile_id))
        )

    def basis(self, profile_id: str | None) -> str:
        """A digest of all that a match takes from the person."""

        def find() -> str:
            workspace = self._jobs.workspace
            paths = career_paths(workspace, profile_id)
            if not paths.is_plain(workspace) or paths.quarries_of_version_1(workspace):
                self.warnings |= dict.fromkeys(load_profile(workspace, paths, self._now).review_warnings)
            return digest_of(
                [file_digest(workspace.root / name) for name in paths.fact_files(workspace)],
                self.preferences(profile_id).model_dump_json(exclude={"pay_floor", "roles"}),
                self.month,
            )

        return self._once(("basis", profile_id), find)

    def applicant(self, profile_id: str | None) -> Applicant:
        def read() -> Applicant:
            workspace, preferences = self._jobs.workspace, self.preferences(profile_id)
            profile = load_profile(workspace, career_paths(workspace, profile_id), self._now)
            quarry, vocabulary = load_quarry(profile), vocabulary_of(workspace)
            tree, language = quarry.career.shown, profile.prose_language
            career = CareerIndex(tree, language, vocabulary, quarry.answers(), preferences.languages)
            return Applicant(quarry.career.shown_profile, career, preferences, self._now.date())

        return self._once(("applicant", profile_id), read)

    def match(
        self, tracker: Tracker, profile_id: str | None, job: Job | None = None, details: Details | None = None
    ) -> tuple[Job, Match]:
        details = details or Details(tracker.position, tracker.location, tracker.description)
        job = job or self._jobs.job(tracker, details)
        judgements = load_judgements(self._jobs.workspace, self._judgements_path(job, profile_id))
        return job, match_of(job, JobBrief.of(tracker), details, self.applicant(profile_id), judgements)

    def unjudged_rows(self, tracker: Tracker, profile_id: str | None) -> list[EvidenceRow]:
        details = Details(tracker.position, tracker.location, tracker.description)
        return rows_of(self._jobs.job(tracker, details), JobBrief.of(tracker), details, self.applicant(profile_id))

    def _judgements_path(self, job: Job, profile_id: str | None) -> str | None:
        """None if nobody has judged the job. One listing of the folder serves all jobs."""
        home = home_named(profile_id)
        folder = (self._jobs.workspace.root / home.answers).parent
        names = self._once(("judged", home.id), lambda: {path.name for path in folder.glob("*.yaml")})
        path = home.judgements(job.job_db_id, Path(job.tracker_path)) if names else ""
        return path if path.rpartition("/")[2] in names else None

    def _basis_of(self, job: Job) -> str:
        path = self._judgements_path(job, job.profile)
        return self.basis(job.profile) + (file_digest(self._jobs.workspace.root / path) if path else "")

    def scored(self, job: Job, fit: Fit) -> Ranked:
        try:
            return Ranked(job, fit, score_of(job, fit, self.criteria(job.profile), self.preferences(job.profile)))
        except TailorError as error:
            self.warnings[error.message] = None
            return Ranked(job, fit, Score(None, [], []))

    def ranked_alone(self, tracker: Tracker) -> Ranked:
        job = self._jobs.job(tracker)
        return self.scored(job, self._fit(job, tracker) or _UNKNOWN)

    def ranked(self, index: JobIndex, wanted: JobFilter, deadline: float = math.inf) -> list[Ranked]:
        """The best first. Matches are kept in the index, so changing a weight does not match the jobs again.

        The time that is left until the `deadline` is all for new matches. Jobs that get none in it are left out.
        """
        seconds = deadline - time.monotonic()
        kept, found, unmatched = index.matches(wanted), [], []
        for _, job in index.listed(wanted):
            if fit := self._still_true(kept.get(job.tracker_path), job):
                found.append(self.scored(job, fit))
            else:
                unmatched.append(job)
        fresh = []
        results = map_in_parts(self._match_all, unmatched, time.monotonic() + seconds)
        for done, (job, result) in enumerate(zip(unmatched, chain.from_iterable(results), strict=False), start=1):
            found.append(self.scored(job, _DECODER.decode(result.kept)[1] if result.kept else _UNKNOWN))
            self.warnings |= result.warnings
            if result.kept:
                fresh.append((job, result.kept))
            if done % FEWEST_FOR_PROCESSES == 0:
                self._jobs.progress(done, len(unmatched))
        if fresh:
            index.keep_matches(fresh)
        return sorted(found, key=self.rank_of)

    def _still_true(self, kept: bytes | None, job: Job) -> Fit | None:
        with suppress(TailorError, msgspec.MsgspecError):
            basis, fit = _DECODER.decode(kept or b"")
            return fit if basis == self._basis_of(job) else None
        return None

    def to_keep(self, tracker: Tracker | None, job: Job, details: Details | None = None) -> bytes | None:
        """The job's match as the index keeps it, or None if there is none."""
        basis = ""
        with suppress(TailorError):  # It is taken first, so that a judgement made meanwhile is not missed.
            basis = self._basis_of(job)
        fit = self._fit(job, tracker, details)
        return msgspec.json.encode((basis, fit)) if fit else None

    def _match_all(self, jobs: Sequence[Job]) -> list[_Matched]:
        return [_Matched(self.to_keep(None, job), self.warnings) for job in jobs]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process makes one of its own, and keeps it for all the parts of this call."""
        return _matcher_of_a_call, (self._id, self._jobs.call.root, self._now, self._jobs.call.confined)

    def rank_of(self, one: Ranked) -> str:
        """The known fits come first, and what is over or closed last."""
        is_over = one.job.closed or read_status(one.job.status, self._jobs.reader.board.statuses).terminal
        place = 999 if one.score.score is None else 100 - one.score.score
        return f"{is_over:d} {not one.score.is_known_fit:d} {place:03} {one.job.tracker_path}"

    def _fit(self, job: Job, tracker: Tracker | None, details: Details | None = None) -> Fit | None:
        try:
            self.basis(job.profile)
            tracker = tracker or self._jobs.reader.read(self._jobs.workspace.root / job.tracker_path)
            match = self.match(tracker, job.profile, job, details)[1]
        except TailorError as error:
            self.warnings[
                Notice("no_match_score", f"There is no match score: {error.message}", cause=error.message)
            ] = None
            return None
        return Fit(
            match.score,
            match.outcome,
            tuple(blocker.kind for blocker in match.blockers),
            match.confidence,
            points_so_far(match),
        )


@lru_cache(maxsize=1)
def _matcher_of_a_call(call_id: uuid.UUID, root: Path, now: datetime, confined: bool) -> Matcher:
    return Matcher(Jobs(Call(root, clock=lambda: now, confined=confined)))


_DECODER = msgspec.json.Decoder(tuple[str, Fit])


def quarry_of_home(call: Call, home: ProfileHome) -> Quarry:
    workspace = call.workspace()
    return load_quarry(load_profile(workspace, paths_of(workspace, home), call.clock()))
