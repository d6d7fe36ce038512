"""Where an application stands, and whether its documents have been sent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tailor.jobs.board import OwnStatus
from tailor.language.words import fold, parse_word_list
from tailor.workspace.package_data import shipped_toml

RESUME_WRITTEN = "Resume Written"
APPLIED = "Applied"


@dataclass(frozen=True)
class Status:
    name: str
    sent: bool = False
    known: bool = True
    terminal: bool = False


@lru_cache(maxsize=8)
def statuses(own: tuple[OwnStatus, ...] = ()) -> tuple[Status, ...]:
    """In the order in which an application passes through them. A built-in status cannot be redefined."""
    found = [Status(**status) for status in shipped_toml(__file__, "tracker.toml")["statuses"]]
    for status in own:
        names = [fold(one.name) for one in found]
        if fold(status.name) not in names:
            after = fold(status.after or "")
            index = names.index(after) + 1 if after in names else len(names)
            found.insert(index, Status(status.name, status.sent, terminal=status.terminal))
    return tuple(found)


@lru_cache(maxsize=256)
def without_qualifiers(typed: str) -> str:
    """Folded, so that `2nd Interview` gives `interview`."""
    return " ".join(re.sub(shipped_toml(__file__, "tracker.toml")["qualifiers"], "", fold(typed)).split())


def _begun_by(folded: str, order: Iterable[Status]) -> Status | None:
    fitting = (status for status in order if fold(status.name) and folded.startswith(fold(status.name)))
    return max(fitting, key=lambda status: len(status.name), default=None)


@lru_cache(maxsize=256)
def read_status(typed: str, own: tuple[OwnStatus, ...] = ()) -> Status:
    """`applied`, `Applied 3 May` and `Interviewing` are the statuses that they begin with. So is `2nd interview`."""
    folded = fold(typed) or "new"
    sent = (status for status in statuses(own) if status.sent)
    status = _begun_by(folded, statuses(own)) or _begun_by(without_qualifiers(typed), sent)
    is_exact = status is not None and folded == fold(status.name)
    if (
        not is_exact
        and not (status and status.terminal)
        and re.search(shipped_toml(__file__, "tracker.toml")["ending"], folded)
    ):
        return Status(typed, sent=bool(status and status.sent), known=bool(status and status.sent), terminal=True)
    if status and not status.sent:
        # `Newly submitted` and `Reviewed and sent` only begin like a status that is not sent.
        rest = folded.removeprefix(fold(status.name))
        if rest[:1].isalpha() or parse_word_list(shipped_toml(__file__, "tracker.toml")["sending"]).intersection(
            rest.split()
        ):
            status = None
    return status or Status(typed, known=False)
