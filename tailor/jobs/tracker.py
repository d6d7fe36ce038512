"""A job, as its tracker note gives it."""

import re
from dataclasses import dataclass
from pathlib import Path

from tailor.jobs.board import OwnStatus, load_board
from tailor.jobs.front_matter import FrontMatter, as_text, parse_front_matter
from tailor.jobs.note_text import description_span
from tailor.jobs.status import Status, read_status
from tailor.language.markdown import fenced_lines
from tailor.language.words import fold
from tailor.workspace.digests import digest
from tailor.workspace.errors import Code, TailorError, coding_errors, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy

MAX_JOB_ID = 2**53 - 1
MAX_WHY = 1000
_MOST_PAGES = 20

_JOB_FIELD = re.compile(r"""\s*["']?(company|position|job_db_id|resume_path)["']?\s*:""", re.IGNORECASE)
WIKI_LINK = re.compile(r"\[\[(?:[^|\]]*\|)?([^\]]*)\]\]")
_NO_REASON = ("", "todo", "to do", "tbd", "tbc", "n a", "na", "none", "xxx")
_NOT_TRACKERS = ("readme", "index")


@dataclass(frozen=True)
class Tracker:
    path: Path
    revision: str
    company: str
    position: str
    job_db_id: int | None
    status: Status
    reference_link: str
    resume_path: str
    location: str
    description: str
    notes: str
    """All that follows the description."""
    max_pages: int | None
    profile: str
    """The id of the profile that applies; empty for the default one."""
    builds: bool
    """Whether building everything builds it."""
    front_matter: FrontMatter

    @classmethod
    def without_job(cls, path: Path, profile: str) -> "Tracker":
        """A stand-in for documents that belong to no job. Only such a tracker has an empty revision."""
        return cls(path, "", "", "", None, read_status(""), "", "", "", "", "", None, profile, True, FrontMatter())

    @property
    def title(self) -> str:
        return " at ".join(filter(None, (self.position, self.company))) or self.path.stem


class TrackerReader:
    """Reads trackers with the workspace's own headings and statuses."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.board = load_board(workspace)

    def parse(self, data: bytes, path: Path) -> Tracker:
        headings = self._workspace.settings.tracker_headings
        with coding_errors(lambda message: _broken_note(message, path)):
            return parse_tracker(data, path, self._workspace.name(path), headings, self.board.statuses)

    def read(self, path: Path) -> Tracker:
        if path.name.isdecimal() and path.parent == self._workspace.root and not path.is_file():
            message = f"No job, or more than one, has the id {path.name}. Check it, or name the job by its path."
            raise TailorError(Code.FILE_NOT_FOUND, Notice("job_is_gone", message))
        with coding_errors(
            lambda message: _broken_note(message, path) if path.exists() else Notice("job_is_gone", message)
        ):
            data = self._workspace.read(path)
        return self.parse(data, path)

    def try_reading(self, path: Path) -> Tracker | TailorError | None:
        """None for a note that is about no job, such as an index."""
        try:
            return self.read(path)
        except TailorError as error:
            return error if _is_meant_as_tracker(self._workspace, path) else None


def _broken_note(message: str, path: Path) -> Notice:
    return Notice("job_note_broken", message, name=path.stem)


def load_tracker(workspace: Workspace, path: Path) -> Tracker:
    return TrackerReader(workspace).read(path)


def all_trackers(workspace: Workspace) -> dict[Path, Tracker | TailorError]:
    """Every tracker, or what is wrong with it."""
    reader = TrackerReader(workspace)
    return {path: found for path in workspace.notes() if (found := reader.try_reading(path))}


def parse_tracker(
    data: bytes, path: Path, name: str, own_headings: tuple[str, ...] = (), own_statuses: tuple[OwnStatus, ...] = ()
) -> Tracker:
    lines = decode(data, name).text.split("\n")
    front = parse_front_matter(lines, name)
    if not front.body_start:
        raise invalid(f"{name} has no front matter. Begin it with `company:` and `position:` between two `---` lines.")
    body = tidy("\n".join(lines[front.body_start :])).split("\n")
    if not (span := description_span(body, own_headings)):
        raise invalid(f"{name} has no `## Job Description` heading. Add it, with the posting below.")
    return Tracker(
        path=path,
        revision=digest(data),
        company=_plain_words(_single_value(front, "company", name)),
        position=_plain_words(_single_value(front, "position", name)),
        job_db_id=_number(front, "job_db_id", MAX_JOB_ID, name),
        status=read_status(_plain_words(_single_value(front, "status", name)), own_statuses),
        reference_link=_first_value(front, "reference_link"),
        resume_path=_single_value(front, "resume_path", name),
        location=_plain_words(_first_value(front, "location")),
        description="\n".join(line.rstrip() for line in body[span[0] : span[1]]).strip("\n"),
        notes="\n".join(body[span[1] :]).strip(),
        max_pages=_number(front, "max_pages", _MOST_PAGES, name),
        profile=_profile(front, name),
        builds=_first_value(front, "build").lower() not in ("false", "no", "off"),
        front_matter=front,
    )


def why_of(tracker: Tracker) -> str:
    """The person's reason for this employer, as typed. A list gives a line for each item."""
    typed = next((field.data for field in tracker.front_matter.all("why") if field.data), "")
    text = "\n".join(f"- {as_text(item)}" for item in typed) if isinstance(typed, list) else as_text(typed)
    return "" if fold(text) in _NO_REASON else text


def _single_value(front: FrontMatter, key: str, name: str) -> str:
    fields = front.all(key)
    for field in fields:
        if field.value is None:
            raise invalid(f"{name}, line {field.line}: `{key}` must be one value. Put it in double quotes.")
        if field.value != fields[0].value:
            raise invalid(f"{name}, lines {fields[0].line} and {field.line}: `{key}` is given twice. Remove one.")
    return _first_value(front, key)


def _profile(front: FrontMatter, name: str) -> str:
    """A link under that key is the person's own note, perhaps of the employer's profile."""
    typed = _first_value(front, "profile")
    return "" if "://" in typed or "[[" in typed else _single_value(front, "profile", name).strip()


def _first_value(front: FrontMatter, key: str) -> str:
    return next((field.value for field in front.all(key) if field.value), "")


def _plain_words(text: str) -> str:
    return " ".join(WIKI_LINK.sub(r"\1", text[:1000]).split())


def _number(front: FrontMatter, key: str, most: int, name: str) -> int | None:
    typed = _single_value(front, key, name)
    if not typed or typed.lower() in ("none", "n/a"):
        return None
    match = re.fullmatch(r"([0-9]{1,20})(?:\.0)?", typed)
    if not match or not 1 <= int(match[1]) <= most:
        line = front.all(key)[0].line
        raise invalid(f"{name}, line {line}: `{key}` must be a whole number from 1 to {most:,}. Correct or remove it.")
    return int(match[1])


def _is_meant_as_tracker(workspace: Workspace, path: Path) -> bool:
    if fold(path.stem) in _NOT_TRACKERS:
        return False
    try:
        lines = workspace.read_text(path).split("\n")
    except TailorError:
        return True
    code = fenced_lines(lines)
    has_field = any(_JOB_FIELD.match(line) for index, line in enumerate(lines) if index not in code)
    return has_field or description_span(lines, ()) is not None
