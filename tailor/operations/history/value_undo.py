"""Taking a change out of what a file says, key by key and item by item.

Throughout, a change turned `before` into `made`, and later changes turned that into `now`.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from tailor.operations.history.outline import Block
from tailor.operations.history.text_undo import hunks, undo_lines, undo_words
from tailor.operations.history.values import ItemKey, Place, by_key

WORDS, LINES = "text", "(lines)"
"""The keys of texts that are merged by the word, and by the line. Any other text is one value."""

_DEFINING_KEYS = frozenset(("label", "name", "kind", "under", "value", "amount", "requirement", "url"))
"""A mapping with one of these is a thing, such as a criterion, that comes and goes whole."""

_REFERRING_KEYS = ("after", "under")

Parts = dict[Hashable, Any]


@dataclass
class ValueUndo:
    implied: Callable[[Place], Any]
    """What holds at a place where the file says nothing, if anything does."""
    clashes: dict[Place, str] = field(default_factory=dict)
    """The places that both the change and a later one touched, each with what stands there now."""
    only_words_clash: bool = True

    def undo(self, made: Any, now: Any, before: Any, place: Place = ()) -> Any:
        if made == before:
            return now
        if made == now:
            return before
        versions = (made, now, before)
        if None in versions and (implied := self.implied(place)):
            made, now, before = (implied if one is None else one for one in versions)
            return self.undo(made, now, before, place)
        if all(isinstance(one, Block) for one in versions):
            return self._undo_block(made, now, before, place)
        if all(isinstance(one, str) for one in versions) and place[-1:] in ((WORDS,), (LINES,)):
            return self._undo_text(made, now, before, place)
        if all(one is None or isinstance(one, list) for one in versions):
            return self._undo_list(made or [], now or [], before or [], place) or ([] if self.implied(place) else None)
        if all(one is None or isinstance(one, dict) for one in versions) and not _is_thing_that_came_or_went(versions):
            return self._undo_mapping(made or {}, now or {}, before or {}, place) or None
        self._clash(place, now)
        return now

    def _clash(self, place: Place, now: Any) -> None:
        self.clashes[place] = repr(now)
        self.only_words_clash = False

    def _undo_block(self, made: Block, now: Block, before: Block, place: Place) -> Block:
        line = self.undo(made.line, now.line, before.line, (*place, WORDS))
        marks = self.undo(made.marks_for(line), now.marks_for(line), before.marks_for(line), (*place, "marks"))
        children = self.undo(made.children, now.children, before.children, place)
        return Block(line, marks or [], children or [], now.blank_above)

    def _undo_text(self, made: str, now: str, before: str, place: Place) -> str:
        by_word = place[-1] == WORDS
        text, clashes = (undo_words if by_word else undo_lines)(made, now, before)
        self.clashes |= {(*place, at): written for at, written in clashes.items()}
        self.only_words_clash &= by_word or not clashes
        return text

    def _undo_mapping(self, made: Parts, now: Parts, before: Parts, place: Place) -> Parts:
        subject = _subject(made, now, before)
        rest = self._undo_parts(made | subject, now | subject, before | subject, place)
        return {} if rest == subject else subject | rest

    def _undo_list(self, made: list[Any], now: list[Any], before: list[Any], place: Place) -> list[Any]:
        base = by_key(made)
        later, earlier = by_key(now, like=base), by_key(before, like=base)
        moved, moved_later = _moved(base, earlier), _moved(base, later)
        for key in moved_later & (moved | (base.keys() - earlier.keys())):
            self._clash((*place, key), list(later).index(key))
        items = self._undo_parts(base, later, earlier, place)
        for name in {key.name for key in later.keys() - items.keys() if isinstance(key, ItemKey)}:
            if followers := [one for one in items.values() if _refers_to(one, name)]:
                self._clash((*place, name), followers)
        return list(_put_back(items, moved - moved_later, earlier, unsettled=moved_later).values())

    def _undo_parts(self, made: Parts, now: Parts, before: Parts, place: Place) -> Parts:
        undone = {key: self.undo(made.get(key), now.get(key), before.get(key), (*place, key)) for key in now | before}
        for key in made.keys() - undone.keys():
            self._clash((*place, key), None)
        parts = {key: value for key, value in undone.items() if value is not None}
        return _put_back(parts, parts.keys() - now.keys(), before, unsettled=set())


def _subject(made: Parts, now: Parts, before: Parts) -> Parts:
    """The keys that only say which line the others are about. They stay as long as one of the others does.

    A quarry notes a line's `original` beside whatever it adds. Only with a wording does that come back as it was.
    """
    is_reworded = WORDS in before and made.get(WORDS) != before[WORDS]
    later = {key: value for key, value in now.items() if key not in before or value != made.get(key)}
    return {
        key: value for key, value in (before | later).items() if key == "id" or (key == "original" and not is_reworded)
    }


def _refers_to(item: Any, name: str) -> bool:
    return isinstance(item, dict) and any(item.get(key) == name for key in _REFERRING_KEYS)


def _is_thing_that_came_or_went(versions: tuple[Any, ...]) -> bool:
    return None in versions and any(_DEFINING_KEYS & one.keys() for one in versions if one)


def _moved(old: Parts, new: Parts) -> set[Hashable]:
    """As few keys as explain the new order."""
    first, second = [key for key in old if key in new], [key for key in new if key in old]
    return {key for start, end, _, _ in hunks(first, second) for key in first[start:end]}


def _put_back(parts: Parts, keys: set[Hashable], before: Parts, unsettled: set[Hashable]) -> Parts:
    """Each of `keys` goes after the part that it followed `before`."""
    order = [key for key in parts if key not in keys]
    at = 0
    for key in before:
        if key in keys and key in parts:
            order.insert(at, key)
        if key in parts and key not in unsettled:
            at = order.index(key) + 1
    return {key: parts[key] for key in order}
