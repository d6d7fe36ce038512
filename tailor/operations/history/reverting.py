"""Taking one edit back out of a file that may have changed again since."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tailor.operations.history.formats import PLAIN_LINES, Format
from tailor.operations.history.text_undo import undo_lines
from tailor.operations.history.value_undo import ValueUndo
from tailor.operations.history.values import Place
from tailor.workspace.errors import TailorError
from tailor.workspace.journal.changes import Edit
from tailor.workspace.text import decode

WHOLE_FILE: Place = ()

_UNREADABLE = (ValueError, TailorError)


@dataclass(frozen=True)
class Reverted:
    content: bytes | None
    """The file without the edit. With clashes, the file as it is."""
    clashes: dict[Place, object] = field(default_factory=dict)
    """The places of the edit that were touched again, each with what stands there now."""


def revert(edit: Edit, current: bytes | None, format: Format, *, amid_typing: bool = False) -> Reverted:
    """With `amid_typing`, words that someone typed into the same words at the same time stay, and are no clash."""
    if current == edit.new:
        return Reverted(edit.old)
    if edit.old == edit.new:
        return Reverted(current)
    for one in (format, PLAIN_LINES):
        with suppress(*_UNREADABLE):
            return _revert_values(edit, current, one, amid_typing)
    return Reverted(current, {WHOLE_FILE: current})


def values_of(format: Format, path: str, *contents: bytes | None) -> list[Any]:
    """What each version of a file says. It raises if one cannot be read, or is absent and may not be."""
    values = [None if data is None else format.read(decode(data, path).text) for data in contents]
    if None in contents:
        if format.if_absent is None:
            raise ValueError("the file is absent")
        absent = format.if_absent(next((one for one in values if one), None))
        values = [absent if data is None else one for data, one in zip(contents, values, strict=True)]
    return values


def _revert_values(edit: Edit, current: bytes | None, format: Format, amid_typing: bool) -> Reverted:
    made, now, before = values_of(format, edit.path, edit.new, current, edit.old)
    if isinstance(made, dict) and isinstance(before, dict):
        before = {key: value for key, value in format.defaults.items() if made.get(key) == value} | before
    undoing = ValueUndo(partial(format.implied, before))
    wanted = undoing.undo(made, now, before)
    if undoing.clashes and not (amid_typing and undoing.only_words_clash):
        return Reverted(current, dict(undoing.clashes))
    if wanted == now and made != before and not undoing.clashes:
        return Reverted(current)  # It only kept up a note on a line, which a later change has renewed or dropped.
    with suppress(*_UNREADABLE):
        if (content := _written(edit, current, format, wanted)) != current:
            return Reverted(content)
    return Reverted(current, {WHOLE_FILE: None})


def _written(edit: Edit, current: bytes | None, format: Format, wanted: Any) -> bytes:
    """Restoring the edit's lines restores its comments and layout too, so that is tried first."""
    saved = decode(current if current is not None else edit.old or b"", edit.path)
    made, before = (decode(data or b"", edit.path).text for data in (edit.new, edit.old))
    text, clashes = undo_lines(made, saved.text, before)
    if clashes or not _says(format, text, wanted):
        text = format.write(saved.text, wanted, before)
    made_comments, old_comments, now_comments, kept_comments = (
        Counter(format.comments(one)) for one in (made, before, saved.text, text)
    )
    if now_comments - kept_comments - (made_comments - old_comments):
        raise ValueError("a comment would be lost")
    if not format.keeps_meaning(before, made, saved.text, text):
        raise ValueError("another line would print, or stand under another employer")
    content = saved.with_text(text).data
    if _is_valid(format, saved.data, edit.path):
        format.check(content, edit.path)
    return content


def _says(format: Format, text: str, wanted: Any) -> bool:
    with suppress(*_UNREADABLE):
        return bool(format.read(text) == wanted)
    return False


def _is_valid(format: Format, data: bytes, path: str) -> bool:
    with suppress(*_UNREADABLE):
        format.check(data, path)
        return True
    return False
