"""Whether an undo of the master resume keeps what other lines mean. A label or a heading decides that for many."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.model import Entry, Section, Statement
from tailor.career.tree.derive import without_excluded
from tailor.workspace.errors import TailorError
from tailor.workspace.text import tidy


class _Owner(NamedTuple):
    """The entry that a line prints under. Both fields are empty for a line that is under none."""

    heading: tuple[str, ...] = ()
    lines: frozenset[str] = frozenset()


def keeps_meaning(before: str, made: str, now: str, undone: str) -> bool:
    """A line that was written since, or that the undo restores, must not begin to print or move to another employer.

    A change turned `before` into `made`, later ones turned that into `now`, and `undone` is `now` without the change.
    """
    written_since, restored = _lines(now) - _lines(made), _lines(before) - _lines(now)
    with suppress(TailorError):  # An undo may be what mends a file that cannot be read.
        printed = _printed(undone)
        for lines, as_written in ((written_since, _printed(now)), (restored, _printed(before))):
            for line in lines & printed.keys():
                old, new = as_written.get(line), printed[line]
                if old is None or not (old.heading == new.heading or old.lines & new.lines - lines):
                    return False
    return True


def _lines(text: str) -> set[str]:
    return {line.strip() for line in tidy(text).split("\n")} - {""}


@lru_cache(maxsize=8)
def _printed(text: str) -> dict[str, _Owner]:
    """Each line of the file that prints."""
    lines = [line.strip() for line in tidy(text).split("\n")]
    profile = without_excluded(parse_master_resume(tidy(text), ""))

    def lines_of(*parts: Statement | Entry | Section) -> frozenset[str]:
        return frozenset(line for one in parts for line in lines[one.at.line - 1 : max(one.at.line, one.last_line)])

    found = dict.fromkeys(lines_of(*profile.contacts), _Owner())
    for section in profile.sections:
        found |= dict.fromkeys(lines_of(section, *section.statements, *section.entries), _Owner())
        for entry in section.entries:
            own = lines_of(*entry.statements)
            found |= dict.fromkeys(own, _Owner((entry.organization or entry.title,), own))
    return found
