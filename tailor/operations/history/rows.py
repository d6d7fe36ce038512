"""The rows of the history. A person's burst of typing in one place is one row, however many changes it arrived as.

Changes are joined when they are read, so each keeps its own id and `op_id`, and a stored journal needs no migration.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from tailor.career.store.moving_lines import UPGRADE
from tailor.operations.history.bursts import as_one_edit
from tailor.operations.history.field_changes import field_changes
from tailor.workspace.errors import TailorError
from tailor.workspace.journal.changes import UNPLACED_TEXT, Change, Edit, Journal

TYPING = "edit_text"
_FORMS = ("set_job_fields", "set_look", "set_preferences", "set_board", "set_score_criterion", "apply_overrides")
_LONGEST_PAUSE = {TYPING: timedelta(seconds=30), **dict.fromkeys(_FORMS, timedelta(seconds=10))}


@dataclass(frozen=True)
class Row:
    changes: tuple[Change, ...]
    """The earliest first."""

    @property
    def first(self) -> Change:
        return self.changes[0]

    @property
    def last(self) -> Change:
        """It gives the row its id, time and summary."""
        return self.changes[-1]

    @property
    def ids(self) -> list[int]:
        return [change.id for change in self.changes]


class Rows:
    """It is valid while the journal is open and unchanged."""

    def __init__(self, journal: Journal, own_headings: tuple[str, ...]) -> None:
        self.journal, self.own_headings = journal, own_headings
        self._rows: dict[int, Row] = {}
        self._edits: dict[int, list[Edit]] = {}

    @cached_property
    def taken_back(self) -> dict[int, list[int]]:
        """The changes that each undo took back."""
        return self.journal.taken_back()

    @cached_property
    def _undos_of(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for undo, changes in self.taken_back.items():
            for change in changes:
                found.setdefault(change, []).append(undo)
        return found

    @cached_property
    def undone(self) -> set[int]:
        """The changes that an undo has taken back, unless that undo was taken back itself."""
        undone: set[int] = set()
        for undo in sorted(self.taken_back, reverse=True):
            if undo not in undone:
                undone.update(self.taken_back[undo])
        return undone

    def of(self, changes: Iterator[Change]) -> Iterator[Row]:
        """The rows that have these changes, each once."""
        seen = set()
        for row in map(self.row_of, changes):
            if row.first.id not in seen:
                seen.add(row.first.id)
                yield row

    def row_of(self, change: Change) -> Row:
        if change.id not in self._rows:
            burst = [change]
            if change.actor_class == "human" and change.operation in _LONGEST_PAUSE and self.journal.paths(change.id):
                while (earlier := self.journal.neighbour(burst[0], later=False)) and self._go_on(earlier, burst[0]):
                    burst.insert(0, earlier)
                while (later := self.journal.neighbour(burst[-1], later=True)) and self._go_on(burst[-1], later):
                    burst.append(later)
            row = Row(tuple(burst))
            self._rows |= dict.fromkeys(row.ids, row)
        return self._rows[change.id]

    def is_shown(self, row: Row) -> bool:
        """Not what changed nothing, nor what tailor wrote of its own accord."""
        if row.last.operation in (UNPLACED_TEXT, UPGRADE):
            return True
        if row.last.actor_class == "system":
            return False
        return bool(self.edits(row) if len(row.changes) > 1 else self.journal.paths(row.last.id))

    def edits(self, row: Row) -> list[Edit]:
        """What the row did to each file, without what others did to it meanwhile."""
        if len(row.changes) == 1:
            return self.journal.edits(row.last.id)
        if row.first.id not in self._edits:
            paths = dict.fromkeys(path for change in row.ids for path in self.journal.paths(change))
            is_typing = row.last.operation == TYPING
            edits = (as_one_edit(self._runs(row, path), self.own_headings, is_typing=is_typing) for path in paths)
            self._edits[row.first.id] = [edit for edit in edits if edit.old != edit.new]
        return self._edits[row.first.id]

    def typed_until(self, row: Row, path: str, change: int) -> Edit:
        """The row's typing in a file, as the file stood after a later change."""
        content = self.span(change, change, path).new
        return as_one_edit((*self._runs(row, path), Edit(path, content, content)), self.own_headings, is_typing=True)

    def are_typed_apart(self, one: Row, other: Row) -> bool:
        """Whether both are typing, and in different texts."""
        is_typing = one.last.operation == other.last.operation == TYPING
        return is_typing and self._text_of(one.last) != self._text_of(other.last)

    def span(self, first: int, last: int, path: str) -> Edit:
        """The file before one change and after another."""
        (start,), (end,) = (self.journal.edits(change, 1, path) for change in (first, last))
        return Edit(path, start.old, end.new)

    def _runs(self, row: Row, path: str) -> tuple[Edit, ...]:
        """The row's stretches of changes to a file in which no one else changed it."""
        own, runs = set(row.ids), []
        for previous, change in pairwise([0, *self.journal.changes_between(path, row.first.id, row.last.id)]):
            if change in own and previous not in own:
                runs.append([change, change])
            elif change in own:
                runs[-1][1] = change
        return tuple(self.span(first, last, path) for first, last in runs)

    def _go_on(self, earlier: Change, later: Change) -> bool:
        """Whether the later of one person's two successive changes continues the earlier."""
        if earlier.operation != later.operation or self._undos_of.get(earlier.id) != self._undos_of.get(later.id):
            return False
        pause = datetime.fromisoformat(later.time) - datetime.fromisoformat(earlier.time)
        if abs(pause) > _LONGEST_PAUSE[later.operation]:
            return False
        if later.operation == TYPING:
            return self._text_of(earlier) == self._text_of(later)
        if self.journal.paths(earlier.id) != self.journal.paths(later.id):
            return False
        first, second = self.journal.edits(earlier.id), self.journal.edits(later.id)
        if later.operation == "apply_overrides":  # Its summary names the fields.
            return earlier.summary == later.summary and [one.new for one in first] == [one.old for one in second]
        with suppress(ValueError, TailorError):
            left = {one.place: one.new for one in field_changes(first[0], self.own_headings)}
            return left == {one.place: one.old for one in field_changes(second[0], self.own_headings)}
        return False

    def _text_of(self, typing: Change) -> tuple[str, str | None]:
        """The file, and the id of the line unless it is notes."""
        paths = self.journal.paths(typing.id)
        return typing.result.get("path") or paths[0], typing.result.get("id")
