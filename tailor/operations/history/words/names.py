"""What the workspace calls the jobs, criteria and lines that the journal knows only by a path or an id."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from tailor.build import Owners
from tailor.career.home import ProfileHome, list_profile_homes
from tailor.career.line_history import HistoryFile
from tailor.career.preferences import Preferences, load_preferences
from tailor.jobs.board import Board, Criterion, load_board
from tailor.jobs.tracker import parse_tracker
from tailor.matching.scoring import criteria_of
from tailor.operations.base import Call
from tailor.operations.history.file_kinds import kind_of
from tailor.operations.jobs.access import JobRequest, Jobs
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, TRACKERS, Workspace
from tailor.workspace.journal.changes import Edit


@dataclass(frozen=True)
class JobName:
    title: str
    tracker_path: str | None = None
    """None if the job is gone."""


class Names:
    """What cannot be read has no name here, and stops nothing."""

    def __init__(self, call: Call, workspace: Workspace) -> None:
        self._call, self.workspace = call, workspace

    def job_of(self, edit: Edit) -> JobName | None:
        if kind_of(edit.path) == "job":
            return self.job_at(edit.path, edit.new, edit.old)
        if kind_of(edit.path) == "judgements":
            return self._judged_job(*PurePosixPath(edit.path).stem.partition("-")[::2])
        return self.job_with(edit.path)

    def _judged_job(self, named_by: str, name: str) -> JobName | None:
        if named_by == "note":
            return self.job_at(f"{TRACKERS}/{name}.md")
        with suppress(TailorError, ValueError):
            tracker = Jobs(self._call, self.workspace).find(JobRequest(job_db_id=int(name)))
            return JobName(tracker.title, self.workspace.locator(tracker.path))
        return None

    def job_with(self, path: str) -> JobName | None:
        """The job that this tracker, or this file of an application, belongs to."""
        if kind_of(path) == "job":
            return self.job_at(path)
        slug = path.removeprefix(f"{APPLICATIONS}/").partition("/")[0]
        stored = self._owners.stored.get(slug) if path.startswith(APPLICATIONS) else None
        if not (stored and (record := stored.record)):
            return None
        job = self.job_at(record.tracker)
        title = " at ".join(filter(None, (record.job.position, record.job.company)))
        return job if job.tracker_path else JobName(title or job.title)

    def job_at(self, tracker_path: str, *earlier: bytes | None) -> JobName:
        path, current = self.workspace.path(tracker_path), None
        with suppress(TailorError):
            current = self.workspace.read_if_there(path)
        for data in filter(None, (current, *earlier)):
            with suppress(TailorError):
                title = parse_tracker(data, path, tracker_path, self.workspace.settings.tracker_headings).title
                return JobName(title, tracker_path if current else None)
        return JobName("a job", tracker_path if current else None)

    @cached_property
    def _owners(self) -> Owners:
        return Owners(self.workspace, self.workspace.root / APPLICATIONS, dict)

    @cached_property
    def board(self) -> Board:
        with suppress(TailorError):
            return load_board(self.workspace)
        return Board()

    def criteria(self, board: Board) -> dict[str, Criterion]:
        return criteria_of(board, self._preferences)

    @cached_property
    def _preferences(self) -> Preferences:
        with suppress(TailorError):
            return load_preferences(self.workspace, ProfileHome())
        return Preferences()

    @cached_property
    def lines(self) -> dict[str, str]:
        """The words of the career's lines by their ids, of deleted lines too."""
        found: dict[str, str] = {}
        for home in list_profile_homes(self.workspace):
            for kind in ("letter", "cv"):
                with suppress(TailorError):
                    history = HistoryFile.of(self.workspace, home, kind).history
                    found |= {line.id: line.words for line in (*reversed(history.former), *history.lines)}
        return found
