"""Words for an edit of the career's lines or of a document's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from tailor.career.quarry.file import NO_MAXIMUM, Addition, read_quarry_file
from tailor.career.tree.nodes import MARKS, Node
from tailor.language.inline import plain
from tailor.operations.history.formats import read_snapshot
from tailor.operations.history.text_undo import hunks
from tailor.operations.history.words.names import Names
from tailor.operations.history.words.phrases import quoted, text_change, value_change
from tailor.workspace.journal.changes import Edit
from tailor.workspace.text import decode

_LINE_QUOTE = 50
_COMMENT = re.compile(r"<!--.*?(?:-->|$)|%%.*?%%")
_VERBS = {
    "pinned": ("Pinned", "Unpinned"),
    "excluded": ("Hid", "Stopped hiding"),
    "locked": ("Locked", "Unlocked"),
}
_MARK_WORDS = {"pinned": r"\bpin(?:ned)?\b", "excluded": r"\bexcluded?\b", "locked": r"\block(?:ed)?\b"}


@dataclass(frozen=True)
class _Line:
    words: str
    parent: str = ""
    is_variant: bool = False
    is_active: bool = True
    marks: tuple[str, ...] = ()
    order: list[str] = field(default_factory=list)
    max_count: int | None = None


def snapshot_phrases(edit: Edit, where: str, about: str | None) -> list[str]:
    """Saving a document also brings it up to date with the career, so only the line that was `about` is told."""
    if edit.old is None or edit.new is None:
        return []
    new, old = (_snapshot_lines(data, edit.path) for data in (edit.new, edit.old))
    return _phrases(old, new, where, about)


@lru_cache(maxsize=2)
def _snapshot_lines(data: bytes, path: str) -> dict[str, _Line]:
    """What one row began with, the row before it left."""
    return dict(_lines_of(read_snapshot(data, path)))


def _lines_of(node: Node, parent: Node | None = None) -> Iterator[tuple[str, _Line]]:
    is_active = parent is None or node.id in parent.selection.active
    words = node.words or node.data.type.replace("_", " ")
    order, most = node.selection.order, node.selection.max_count
    yield node.id, _Line(words, parent.id if parent else "", node.kind == "variant", is_active, node.marks, order, most)
    for child in node.children:
        yield from _lines_of(child, node)


def quarry_phrases(edit: Edit, where: str, about: str | None, names: Names) -> list[str]:
    """A line of the career that the quarry does not mention is as it is by default."""
    versions = [read_quarry_file(data, edit.path)[0].lines if data else [] for data in (edit.old, edit.new)]
    of_the_career = [one for lines in versions for one in lines if not one.under]
    mentioned = {one.id: Addition(one.id) for one in of_the_career}
    career = names.lines | {one.id: plain(one.original) for one in of_the_career if one.original}
    old, new = (
        {key: _quarry_line(one, career) for key, one in (mentioned | {one.id: one for one in lines}).items()}
        for lines in versions
    )
    return _phrases(old, new, where, about, career)


def _quarry_line(one: Addition, career: dict[str, str]) -> _Line:
    words = plain(one.text) or career.get(one.id, "")
    is_variant = bool(one.under) and one.kind in (None, "variant")
    marks = tuple(mark for mark in MARKS if getattr(one, mark))
    most = None if one.max_count == NO_MAXIMUM else one.max_count
    return _Line(words, one.under, is_variant, one.active is not False, marks, one.order, most)


def _phrases(
    old: dict[str, _Line], new: dict[str, _Line], where: str, about: str | None, others: dict[str, str] | None = None
) -> list[str]:
    lines = old | new
    found: dict[str, list[str]] = {}
    for key, line in lines.items():
        if key in old and key in new:
            moved = lines[about].words if about in lines else (others or {}).get(about or "", "")
            found[key] = list(_changes(old[key], line, where, moved if about in line.order else ""))
        elif (line.parent in old) == (line.parent in new):  # What came or went with its parent is not told.
            name = f"the wording {_named(line.words)}" if line.is_variant else _named(line.words)
            found[key] = [f"Added {name} to {where}" if key in new else f"Deleted {name} from {where}"]
    parent = lines[about].parent if about in lines else None
    near = ([about], [key for key in lines if lines[key].parent == about], [parent], list(lines))
    return next(filter(None, ([phrase for key in keys for phrase in found.get(key or "", ())] for keys in near)), [])


def _changes(old: _Line, new: _Line, where: str, moved: str) -> Iterator[str]:
    name = _named(new.words)
    if old.words != new.words:
        yield _reworded(old.words, new.words, where)
    yield from _marks(old.marks, new.marks, name, where)
    if old.parent != new.parent:
        yield f"Moved {name} in {where}"
    elif old.is_active != new.is_active and old.marks == new.marks:
        name = f"the wording {name}" if new.is_variant else name
        yield f"Put {name} into {where}" if new.is_active else f"Left out {name} from {where}"
    if old.order != new.order:
        under = f"the lines under {name}" if new.words else "the sections"
        yield f"Moved {_named(moved)} in {where}" if moved else f"Changed the order of {under} in {where}"
    if old.max_count != new.max_count:
        yield value_change(f"Most lines under {name} in {where}", old.max_count, new.max_count)


def _named(words: str) -> str:
    return quoted(words, _LINE_QUOTE) if words else "a line"


def _reworded(old: str, new: str, where: str) -> str:
    return f"{_named(old or new)} in {where}: {text_change(old, new)}"


def _marks(old: tuple[str, ...], new: tuple[str, ...], name: str, where: str) -> Iterator[str]:
    for mark, (setting, clearing) in _VERBS.items():
        if (mark in old) != (mark in new):
            yield f"{setting if mark in new else clearing} {name} in {where}"


def markdown_phrases(edit: Edit, where: str, about: str) -> list[str]:
    """Two lines that change places look alike, so `about` has the words of the one that was meant, if known."""
    if edit.old is None or edit.new is None:
        return []
    old, new = (_markdown_lines(data, edit.path) for data in (edit.old, edit.new))
    phrases: list[str] = []
    removed: list[str] = []
    added: list[str] = []
    for start, end, new_start, new_end in hunks(old, new):
        if end - start == new_end - new_start:
            for (was, old_marks), (words, marks) in zip(old[start:end], new[new_start:new_end], strict=True):
                phrases += [_reworded(was, words, where)] if was != words else []
                phrases += _marks(old_marks, marks, _named(words), where)
        else:
            removed += [words for words, _ in old[start:end]]
            added += [words for words, _ in new[new_start:new_end]]
    if moved := [words for words in added if words in removed]:
        phrases.append(f"Moved {_named(about or moved[0])} in {where}")
    phrases += [f"Added {_named(words)} to {where}" for words in added if words not in removed]
    return phrases + [f"Deleted {_named(words)} from {where}" for words in removed if words not in added]


def _markdown_lines(data: bytes, path: str) -> list[tuple[str, tuple[str, ...]]]:
    """The words and marks of each line that has words."""
    found = []
    for line in decode(data, path).text.split("\n"):
        comments = " ".join(_COMMENT.findall(line))
        typed = re.sub(r"^\s*(?:#+|[-*+•])\s+", "", _COMMENT.sub("", line)).replace(" | ", ", ").strip()
        if typed:
            found.append((plain(typed), tuple(mark for mark, word in _MARK_WORDS.items() if re.search(word, comments))))
    return found
