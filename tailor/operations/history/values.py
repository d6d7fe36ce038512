"""What a file says, apart from its layout: mappings, lists, blocks and single values, with None for what is absent."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from tailor.operations.history.outline import Block, likeness
from tailor.operations.history.text_undo import replacements

Place = tuple[Hashable, ...]

_IDENTIFYING_KEYS = ("id", "requirement", "url", "name")
_ALIKE = 0.5


class ItemKey(NamedTuple):
    name: str
    occurrence: int


class Difference(NamedTuple):
    place: Place
    old: Any
    new: Any


def by_key(items: list[Any], like: dict[Hashable, Any] | None = None) -> dict[Hashable, Any]:
    """A list's items by what tells them apart. A block that was reworded gets the key that it has in `like`."""
    seen: Counter[str] = Counter()
    keyed: dict[Hashable, Any] = {}
    for item in items:
        name = _name_of(item)
        keyed[ItemKey(name, seen[name])] = item
        seen[name] += 1
    renamed = _reworded(keyed, like or {})
    return {renamed.get(key, key): item for key, item in keyed.items()}


def _name_of(item: Any) -> str:
    if isinstance(item, Block):
        return item.line
    if isinstance(item, dict):
        return str(next((item[key] for key in _IDENTIFYING_KEYS if key in item), item))
    return str(item)


def _reworded(items: dict[Hashable, Any], like: dict[Hashable, Any]) -> dict[Hashable, Hashable]:
    """A block is known by its words. One that was written afresh is known by its marks, or else by its place."""
    if not (new := [key for key, item in items.items() if key not in like and isinstance(item, Block)]):
        return {}
    gone = [key for key in like if key not in items]
    scores = {(key, other): likeness(items[key], like[other]) for key in new for other in gone}
    alike = sorted((pair for pair in scores if scores[pair] >= _ALIKE), key=lambda pair: -scores[pair])
    marked = [(key, other) for key, other in scores if items[key].marks and items[key].marks == like[other].marks]
    placed = replacements(list(items), list(like)).items()
    afresh = [(key, other) for key, other in (*marked, *placed) if not (items[key].children or like[other].children)]
    # Taking another line for a hidden one would let an undo of the hiding print it.
    afresh = [(key, other) for key, other in afresh if not any("exclude" in mark for mark in like[other].marks)]
    pairs: dict[Hashable, Hashable] = {}
    for key, other in (*alike, *afresh):
        if key not in pairs and other not in pairs.values():
            pairs[key] = other
    return pairs


def differences(old: Any, new: Any, place: Place = ()) -> Iterator[Difference]:
    """Down to single values, lists of single values, and items that came or went."""
    if old == new:
        return
    if _are_all(dict, old, new) and not (place and isinstance(place[-1], ItemKey) and None in (old, new)):
        old, new = old or {}, new or {}
    elif _are_all(list, old, new) and _are_all(dict, *(old or ()), *(new or ())):
        old, new = by_key(old or []), by_key(new or [])
    else:
        yield Difference(place, old, new)
        return
    for key in {**old, **new}:
        yield from differences(old.get(key), new.get(key), (*place, key))


def _are_all(kind: type, *values: Any) -> bool:
    return all(value is None or isinstance(value, kind) for value in values)
