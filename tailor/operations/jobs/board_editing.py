"""Changing keys of `data/board.yaml`, so that its other lines and its comments stay."""

from collections.abc import Callable

from tailor.jobs.board import PATH, VERSION, Board, read_board
from tailor.jobs.field_edits import KeyChanges, with_keys
from tailor.operations.base import Call, Retriable
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import invalid
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

_NEW_FILE = f"# Your own statuses, scoring criteria, views and columns.\nversion: {VERSION}\n".encode()


def edit_board(
    call: Call,
    request: Retriable,
    operation: str,
    changes_to: Callable[[Board], KeyChanges],
    other_edits: Callable[[Board], list[Edit]] = lambda board: [],
) -> None:
    with journal_of(call, call.workspace()) as journal:
        old = journal.read(PATH)
        board, saved = read_board(old or _NEW_FILE), decode(old or _NEW_FILE, PATH)
        if journal.earlier_result(request.op_id, intent_of(call, request, operation).request):
            return
        changes = changes_to(board)
        new = saved.encode("".join(with_keys(saved.raw_lines, changes, saved.line_end)))
        if _other_values(board, changes) != _other_values(read_board(new), changes):
            raise invalid(
                Notice(
                    "file_layout_unusual",
                    f"{PATH} is laid out in a way that cannot be changed safely. Write one entry to a line.",
                )
            )
        edits = other_edits(board)
        if new != old:
            edits.insert(0, Edit(PATH, old, new))
        if edits or request.op_id:
            summary = f"set {', '.join('.'.join(path) for path in changes)} on the board"
            journal.commit(intent_of(call, request, operation, summary), edits)


def _other_values(board: Board, changes: KeyChanges) -> KeyChanges:
    values: KeyChanges = {}
    for key, value in vars(board).items():
        values |= {(key, name): one for name, one in value.items()} if isinstance(value, dict) else {(key,): value}
    return {path: one for path, one in values.items() if path not in changes}
