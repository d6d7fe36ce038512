"""A job, as its tracker note gives it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tailor.jobs.front_matter import FrontMatter, parse_front_matter
from tailor.jobs.status import Status, read_status
from tailor.language.markdown import fenced_lines, headings
from tailor.language.words import fold
from tailor.workspace.data import shipped
from tailor.workspace.digests import digest
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.text import decode, tidy

MAX_JOB_ID = 2**53 - 1
_MOST_PAGES = 20

_JOB_FIELD = re.compile(r"""\s*["']?(company|position|job_db_id|resume_path)["']?\s*:""", re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[(?:[^|\]]*\|)?([^\]]*)\]\]")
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
    max_pages: int | None
    profile: str
    """The id of the profile that applies; empty for the default one."""
    front_matter: FrontMatter

    @property
    def title(self) -> str:
        return " at ".join(filter(None, (self.position, self.company))) or self.path.stem


def load_tracker(workspace: Workspace, path: Path) -> Tracker:
    return parse_tracker(workspace.read(path), path, workspace.name(path), workspace.settings.tracker_headings)


def all_trackers(workspace: Workspace) -> dict[Path, Tracker | TailorError]:
    """Every tracker, or what is wrong with it. Notes that are about no job, such as an index, are passed over."""
    found: dict[Path, Tracker | TailorError] = {}
    for path in workspace.notes():
        try:
            found[path] = load_tracker(workspace, path)
        except TailorError as error:
            if _meant_as_tracker(workspace, path):
                found[path] = error
    return found


def parse_tracker(data: bytes, path: Path, name: str, own_headings: tuple[str, ...] = ()) -> Tracker:
    lines = decode(data, name).text.split("\n")
    front = parse_front_matter(lines, name)
    if not front.body_start:
        raise invalid(f"{name} has no front matter. Begin it with `company:` and `position:` between two `---` lines.")
    description = _description(tidy("\n".join(lines[front.body_start :])).split("\n"), own_headings)
    if description is None:
        raise invalid(f"{name} has no `## Job Description` heading. Add it, with the posting below.")
    return Tracker(
        path=path,
        revision=digest(data),
        company=_words(_text(front, "company", name)),
        position=_words(_text(front, "position", name)),
        job_db_id=_number(front, "job_db_id", MAX_JOB_ID, name),
        status=read_status(_words(_text(front, "status", name))),
        reference_link=_optional(front, "reference_link"),
        resume_path=_text(front, "resume_path", name),
        location=_words(_optional(front, "location")),
        description=description,
        max_pages=_number(front, "max_pages", _MOST_PAGES, name),
        profile=_profile(front, name),
        front_matter=front,
    )


def _text(front: FrontMatter, key: str, name: str) -> str:
    fields = front.all(key)
    for field in fields:
        if field.value is None:
            raise invalid(f"{name}, line {field.line}: `{key}` must be one value. Put it in double quotes.")
        if field.value != fields[0].value:
            raise invalid(f"{name}, lines {fields[0].line} and {field.line}: `{key}` is given twice. Remove one.")
    return _optional(front, key)


def _profile(front: FrontMatter, name: str) -> str:
    """A link under that key is the person's own note, perhaps of the employer's profile."""
    typed = _optional(front, "profile")
    return "" if "://" in typed or "[[" in typed else _text(front, "profile", name).strip()


def _optional(front: FrontMatter, key: str) -> str:
    return next((field.value for field in front.all(key) if field.value), "")


def _words(text: str) -> str:
    return " ".join(_WIKI_LINK.sub(r"\1", text[:1000]).split())


def _number(front: FrontMatter, key: str, most: int, name: str) -> int | None:
    typed = _text(front, key, name)
    if not typed or typed.lower() in ("none", "n/a"):
        return None
    match = re.fullmatch(r"([0-9]{1,20})(?:\.0)?", typed)
    if not match or not 1 <= int(match[1]) <= most:
        line = front.all(key)[0].line
        raise invalid(f"{name}, line {line}: `{key}` must be a whole number from 1 to {most:,}. Correct or remove it.")
    return int(match[1])


def _description(lines: list[str], own_headings: tuple[str, ...]) -> str | None:
    starts, ends = _heading_sets(own_headings)
    outline = headings(lines)
    start = next((heading for heading in outline if fold(heading.title) in starts), None)
    if start is None:
        return None
    own = (h.index for h in outline if h.level <= max(start.level, 2) and _without_remark(h.title) in ends)
    return "\n".join(line.rstrip() for line in lines[start.end : next(own, len(lines))]).strip("\n")


def _without_remark(title: str) -> str:
    """`Notes (private)` and `Interview notes: round 2` are the headings that they begin with."""
    return fold(re.split(r"[(:]|\s[-–—]\s", title, maxsplit=1)[0])


@lru_cache(maxsize=8)
def _heading_sets(own_headings: tuple[str, ...]) -> tuple[set[str], set[str]]:
    words = shipped(__file__, "tracker.toml")
    starts = {fold(title) for title in words["description_headings"]}
    return starts, {_without_remark(title) for title in (*words["own_headings"], *own_headings)} - {""}


def _meant_as_tracker(workspace: Workspace, path: Path) -> bool:
    if fold(path.stem) in _NOT_TRACKERS:
        return False
    try:
        lines = workspace.read_text(path).split("\n")
    except TailorError:
        return True
    code = fenced_lines(lines)
    has_field = any(_JOB_FIELD.match(line) for index, line in enumerate(lines) if index not in code)
    return has_field or _description(lines, ()) is not None
