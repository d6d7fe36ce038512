"""Whether an undo of the master resume keeps what other lines mean. A label or a heading decides that for many."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.model import Entry, Section, Statement
from tailor.career.tree.derive import without_excluded
from tailor.workspace.errors import TailorError
from tailor.workspace.text import tidy

_SELECTING = re.compile(r"[ \t]*<!-- ?(?:pin|exclude|lock)(?:(?!-->).)*-->")


class _Owner(NamedTuple):
    """The entry that a line prints under. Both fields are empty for a line that is under none."""

    names: frozenset[str] = frozenset()
    """Its employer, and its title with its dates. Either tells that it is the same entry."""
    lines: frozenset[str] = frozenset()

    def is_same(self, other: "_Owner", apart_from: set[str]) -> bool:
        return self.names == other.names or bool(self.names & other.names or self.lines & other.lines - apart_from)


def keeps_meaning(before: str, made: str, now: str, undone: str) -> bool:
    """A line that was written since, or that the undo restores, must not begin to print or move to another employer.

    A change turned `before` into `made`, later ones turned that into `now`, and `undone` is `now` without the change.
    Where the change did nothing but pin, hide or lock, to let lines print again is what its undo is for.
    """
    if _SELECTING.sub("", before) == _SELECTING.sub("", made) and _SELECTING.sub("", now) == _SELECTING.sub("", undone):
        return True
    old, new, present, result = map(_lines, (before, made, now, undone))
    with suppress(TailorError):  # An undo may be what mends a file that cannot be read.
        printed = _printed(undone)
        merged = printed.keys() - present - old
        keeps_later_lines = _print_as_in(now, printed, present - new, merged, present - new - result)
        return keeps_later_lines and _print_as_in(before, printed, old - present, merged, old - new - result)
    return True


def _print_as_in(text: str, printed: dict[str, _Owner], own: set[str], merged: set[str], sources: set[str]) -> bool:
    """Whether the text's `own` lines, and those `merged` from its `sources`, print only where they do in the text."""
    as_written = _printed(text)
    origins = {line: {line} for line in own & printed.keys()} | dict.fromkeys(merged if sources else (), sources)
    return all(
        some <= as_written.keys() and any(as_written[one].is_same(printed[line], own) for one in some)
        for line, some in origins.items()
    )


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
            names = {entry.organization or entry.title}
            if entry.period:
                names.add(f"{entry.title} {entry.period.typed}")
            found |= dict.fromkeys(own, _Owner(frozenset(names), own))
    return found
