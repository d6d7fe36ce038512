"""What a file is, told from its path."""

from fnmatch import fnmatchcase
from typing import Literal

from tailor.career.home import PROFILES, PROPOSALS_FILE
from tailor.career.store.paths import LETTER_FILE_STEM
from tailor.documents.kinds import SNAPSHOT
from tailor.jobs import board, watchlist
from tailor.workspace.folder import MASTER_RESUME, NOTES, THEMES
from tailor.workspace.settings import FILE_NAME

FileKind = Literal[
    "job", "snapshot", "career", "letter", "quarry", "notes", "settings", "board", "preferences", "watchlist",
    "answers", "judgements", "overrides", "proposals", "other",
]  # fmt: skip

_PATTERNS: dict[str, FileKind] = {
    f"*/{SNAPSHOT}": "snapshot",
    MASTER_RESUME: "career",
    f"{PROFILES}/*/full_resume.md": "career",
    f"{PROFILES}/*authored/profile.md": "career",
    f"data/*/{LETTER_FILE_STEM}*.md": "letter",
    "data/*quarry/*.yaml": "quarry",
    f"data/*quarry/{PROPOSALS_FILE}": "proposals",
    NOTES: "notes",
    FILE_NAME: "settings",
    board.PATH: "board",
    watchlist.PATH: "watchlist",
    "data/*preferences/search-preferences.yaml": "preferences",
    "data/*evidence/answers.yaml": "answers",
    "data/*evidence/*.yaml": "judgements",
    f"{PROFILES}/*overrides/*.yaml": "overrides",
    "data/*": "other",
    f"{THEMES}/*": "other",
    "*.[mM][dD]": "job",
}


def kind_of(path: str) -> FileKind:
    return next((kind for pattern, kind in _PATTERNS.items() if fnmatchcase(path, pattern)), "other")
