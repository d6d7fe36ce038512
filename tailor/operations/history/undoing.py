"""Working out the edits that take a row back, or else the later rows that are in its way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

from tailor.career.store.moving_lines import UPGRADE
from tailor.language.text_merge import shared_ends
from tailor.operations.history.formats import format_of
from tailor.operations.history.reverting import WHOLE_FILE, Reverted, revert
from tailor.operations.history.rows import TYPING, Row, Rows
from tailor.operations.history.text_undo import hunks
from tailor.operations.history.values import Place
from tailor.workspace.journal.changes import BUILD, Change, Edit

_WORD = re.compile(rb"[\w\x80-\xff]+|\S")
_MOST_TURNS = 8


class _Run(NamedTuple):
    """A stretch of one row's changes to a file, by their ids."""

    row: Row
    first: int
    last: int


@dataclass
class UndoPlan:
    edits: list[Edit] = field(default_factory=list)
    blocked_paths: list[str] = field(default_factory=list)
    in_the_way: list[Row] = field(default_factory=list)
    """The latest first, which is the order in which they can be undone."""


def plan_undo(rows: Rows, row: Row) -> UndoPlan:
    plan = UndoPlan()
    in_the_way: dict[int, Row] = {}
    for edit in rows.edits(row):
        file = _FileUndo(rows, row, edit)
        if reversal := file.reversal():
            plan.edits.append(reversal)
        else:
            plan.blocked_paths.append(edit.path)
            in_the_way |= {other.last.id: other for other in file.in_the_way()}
    plan.in_the_way = [in_the_way[key] for key in sorted(in_the_way, reverse=True)]
    return plan


class _FileUndo:
    def __init__(self, rows: Rows, row: Row, edit: Edit) -> None:
        self._rows, self._row, self._edit = rows, row, edit
        format = format_of(edit.path, rows.own_headings)
        self._format = replace(format, read=lru_cache(maxsize=4)(format.read))  # Two versions are read for every row.
        self._clashes_in = lru_cache(maxsize=256)(lambda content: self._revert(content).clashes)
        since = takewhile(lambda change: change.id > row.first.id, rows.journal.changes(edit.path))
        others = [change for change in since if rows.row_of(change) is not row]
        self._was_built = any(change.operation == BUILD for change in others)
        self._standing = [change for change in reversed(others) if self._stands(change)]
        self._amid_typing = any(map(self._is_typed_meanwhile, others))
        after = (change for change in reversed(others) if change.id > row.last.id)
        if typed_on := list(takewhile(lambda change: not change.undoes and self._is_typed_meanwhile(change), after)):
            self._edit = rows.typed_until(row, edit.path, typed_on[-1].id)

    def reversal(self) -> Edit | None:
        path = self._edit.path
        current = self._rows.journal.read(path)
        if self._was_built and not self._standing:
            return Edit(path, current, self._edit.old)  # Only the build has written it since, and it can do so again.
        if current is None and any(change.operation == UPGRADE for change in self._standing):
            return None  # Its content is in the master resume now.
        reverted = self._revert(current, amid_typing=self._amid_typing)
        if reverted.clashes or (self._rows_that_clash() if self._amid_typing else self._is_restored_later()):
            return None
        return Edit(path, current, reverted.content)

    def in_the_way(self) -> list[Row]:
        """Where no single row explains the clash, the latest one to the file is the first to take back."""
        upgrades = [change for change in self._standing if change.operation == UPGRADE]
        return self._rows_that_clash() or [self._rows.row_of(change) for change in upgrades or self._standing[-1:]]

    def _rows_that_clash(self) -> list[Row]:
        runs = [*self._runs_with_the_same_words(), *self._changing_the_clashes(_thinned(self._later_runs))]
        found: dict[int, Row] = {}
        for run in runs:
            if run.row.last.id not in found and self._changes_the_clashes(run, run) and self._rows.is_shown(run.row):
                found[run.row.last.id] = run.row
        return list(found.values())

    def _is_restored_later(self) -> bool:
        """A row that put back what this one wrote leaves no trace in the file, but an undo would discard it too."""
        for run in self._runs_with_the_same_words():
            before, after = self._clashes_around(run, run)
            if before.keys() - after.keys() and WHOLE_FILE not in before | after and self._rows.is_shown(run.row):
                return True
        return False

    @cached_property
    def _later_runs(self) -> list[_Run]:
        later = (change for change in self._standing if not self._is_typed_meanwhile(change))
        runs = ((row, [change.id for change in run]) for row, run in groupby(later, self._rows.row_of))
        return [_Run(row, ids[0], ids[-1]) for row, ids in runs]

    def _runs_with_the_same_words(self) -> Iterator[_Run]:
        """Only these can have put back what this row wrote. To tell so is much quicker than to read each version."""
        own = _changed_words(self._edit)
        for run in self._later_runs:
            is_near = not self._rows.are_typed_apart(self._row, run.row)
            if is_near and own & _changed_words(self._rows.span(run.first, run.last, self._edit.path)):
                yield run

    def _changing_the_clashes(self, runs: list[_Run]) -> list[_Run]:
        """They are found by halving."""
        if not runs or not self._changes_the_clashes(runs[0], runs[-1]):
            return []
        half = len(runs) // 2
        return self._changing_the_clashes(runs[:half]) + self._changing_the_clashes(runs[half:]) if half else runs

    def _changes_the_clashes(self, first: _Run, last: _Run) -> bool:
        before, after = self._clashes_around(first, last)
        return before != after

    def _clashes_around(self, first: _Run, last: _Run) -> tuple[dict[Place, object], dict[Place, object]]:
        span = self._rows.span(first.first, last.last, self._edit.path)
        return self._clashes_in(span.old), self._clashes_in(span.new)

    def _revert(self, content: bytes | None, *, amid_typing: bool = False) -> Reverted:
        return revert(self._edit, content, self._format, amid_typing=amid_typing)

    def _stands(self, change: Change) -> bool:
        """An undo of something later than this row cancels out with it."""
        taken_back = self._rows.taken_back.get(change.id, [0])
        is_cancelled = change.id in self._rows.undone or min(taken_back) > self._row.last.id
        return not is_cancelled and change.operation != BUILD

    def _is_typed_meanwhile(self, change: Change) -> bool:
        """Or it is an undo or redo of such typing."""
        while change.undoes and (target := self._rows.journal.change(change.undoes)):
            change = target
        is_typing = change.operation == TYPING and self._row.last.operation == TYPING
        other = self._rows.row_of(change)
        is_meanwhile = other.first.id < self._row.last.id and self._row.first.id < other.last.id
        return is_typing and is_meanwhile and other is not self._row


def _changed_words(edit: Edit) -> set[bytes]:
    """The words that came, went or moved."""
    old, new = ((data or b"").splitlines() for data in (edit.old, edit.new))
    found: set[bytes] = set()
    for start, end, new_start, new_end in hunks(old, new):
        was, now = (_WORD.findall(b" ".join(lines)) for lines in (old[start:end], new[new_start:new_end]))
        head, tail = shared_ends(was, now)
        found.update(was[head : len(was) - tail], now[head : len(now) - tail])
    return found


def _thinned(runs: list[_Run]) -> list[_Run]:
    """Two people who type at once take turns hundreds of times. Each stays in one text, so a few turns tell enough."""
    turns: dict[int, list[_Run]] = {}
    for run in runs:
        turns.setdefault(run.row.last.id, []).append(run)
    kept = (run for own in turns.values() for run in own[:: -(len(own) // _MOST_TURNS + 1)])
    return sorted(kept, key=lambda run: run.first)
