"""Where an application stands, and whether its documents have been sent."""

from dataclasses import dataclass
from functools import lru_cache

from tailor.language.words import fold
from tailor.workspace.data import shipped

RESUME_WRITTEN = "Resume Written"


@dataclass(frozen=True)
class Status:
    name: str
    sent: bool = False
    known: bool = True


@lru_cache(maxsize=256)
def read_status(typed: str) -> Status:
    """`applied`, `Applied 3 May` and `Interviewing` are the statuses that they begin with."""
    folded = fold(typed) or "new"
    for status in shipped(__file__, "tracker.toml")["statuses"]:
        if folded.startswith(fold(status["name"])):
            return Status(status["name"], status.get("sent", False))
    return Status(typed, known=False)
