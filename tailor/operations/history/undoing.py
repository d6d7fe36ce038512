"""Working out the edits that take a row back, or else the later rows that are in its way."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, takewhile

from tailor.career.store.moving_lines import UPGRADE
from tailor.operations.history.formats import format_of
from tailor.operations.history.reverting import WHOLE_FILE, Reverted, revert
from tailor.operations.history.rows import TYPING, Row, Rows
from tailor.workspace.journal.changes import BUILD, Change, Edit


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
        self._clashes_in = lru_cache(maxsize=1)(lambda content: self._revert(content).clashes)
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
        if reverted.clashes or self._later_rows_that_clash(only_restoring=not self._amid_typing):
            return None
        return Edit(path, current, reverted.content)

    def in_the_way(self) -> list[Row]:
        """Where no single row explains the clash, the latest one to the file is the first to take back."""
        upgrades = [change for change in self._standing if change.operation == UPGRADE]
        found = self._later_rows_that_clash(only_restoring=False)
        return found or [self._rows.row_of(change) for change in upgrades or self._standing[-1:]]

    def _later_rows_that_clash(self, *, only_restoring: bool) -> list[Row]:
        """A row that put back what this one wrote leaves no trace in the file, but an undo would discard it too."""
        found = []
        later = (change for change in self._standing if not self._is_typed_meanwhile(change))
        for other, run in groupby(later, self._rows.row_of):
            if only_restoring and self._rows.are_typed_apart(self._row, other):
                continue
            ids = [change.id for change in run]
            span = self._rows.span(ids[0], ids[-1], self._edit.path)
            before, after = self._clashes_in(span.old), self._clashes_in(span.new)
            restores = bool(before.keys() - after.keys()) and WHOLE_FILE not in before | after
            if (restores if only_restoring else before != after) and self._rows.is_shown(other):
                found.append(other)
        return found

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
