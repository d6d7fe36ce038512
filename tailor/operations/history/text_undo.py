"""Taking a change out of a text that has changed again since, by the word or by the line."""

import re
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import TypeVar

from tailor.language.text_merge import Splice, shared_ends, splices

_INSIDE_A_WORD = re.compile(r"\w+(?:[.,]\w+)?")
_MOST_LETTERS = 1000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")

_Part = TypeVar("_Part", bound=Hashable)

Clashes = dict[int, str]
"""For each place of the change that was touched again, what was written there."""


def undo_words(made: str, now: str, before: str) -> tuple[str, Clashes]:
    """A change turned `before` into `made`. Even where there are clashes, the result has all that was typed later."""
    undoing, later = ([_slid_over_space(made, one) for one in splices(made, other)] for other in (before, now))
    if clashes := _clashes(made, undoing, later):
        undoing, later = letter_splices(made, before), letter_splices(made, now)
    text = _applied(made, [*undoing, *later])
    return text if now.endswith(" ") or before.endswith(" ") else text.rstrip(" "), clashes


def undo_lines(made: str, now: str, before: str) -> tuple[str, Clashes]:
    """Where there are clashes, the text stays as it is."""
    undoing, later = line_splices(made, before), line_splices(made, now)
    clashes = _clashes(made, undoing, later)
    return now if clashes else _applied(made, [*undoing, *later]), clashes


def _clashes(text: str, undoing: list[Splice], later: list[Splice]) -> Clashes:
    found = {one.start: [other for other in later if _clash(text, *sorted((one, other)))] for one in undoing}
    return {start: repr(others) for start, others in found.items() if others}


def _clash(text: str, first: Splice, second: Splice) -> bool:
    """Two changes inside one word or number clash too, because half of each would be something that nobody wrote."""
    if first.end > second.start or first == second:
        shares_only_a_space = text[second.start : first.end] == " " and first.start < second.start
        return bool(first.text or second.text or first.end >= second.end) or not shares_only_a_space
    lefts = (text[first.start : first.end][-1:], first.text[-1:])
    rights = (text[second.start : second.end][:1], second.text[:1])
    between = text[first.end : second.start]
    return any(_INSIDE_A_WORD.fullmatch(left + between + right) for left in lefts for right in rights if left and right)


def _applied(text: str, changes: list[Splice]) -> str:
    parts, done = [], 0
    for start, end, new in sorted(changes, key=lambda change: change[:2]):
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _slid_over_space(text: str, change: Splice) -> Splice:
    """A word that comes or goes takes the space after it, so that changes of neighbouring words never share one."""
    start, end, new = change
    if text[end : end + 1] == " " and start == end and new.startswith(" "):
        return Splice(start + 1, end + 1, f"{new[1:]} ")
    if text[end : end + 1] == " " and not new and text[start] == " ":
        return Splice(start + 1, end + 1, "")
    return change


def letter_splices(old: str, new: str) -> list[Splice]:
    """A text that is too long to compare by the letter is compared by the word."""
    head, tail = shared_ends(old, new)
    was, now = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(was) + len(now) > _MOST_LETTERS:
        return splices(old, new)
    return [Splice(head + a, head + b, now[c:d]) for a, b, c, d in hunks(was, now)]


def line_splices(old: str, new: str) -> list[Splice]:
    old_lines, new_lines = _LINE.findall(old), _LINE.findall(new)
    starts = list(accumulate(map(len, old_lines), initial=0))
    return [Splice(starts[a], starts[b], "".join(new_lines[c:d])) for a, b, c, d in hunks(old_lines, new_lines)]


def replacements(old: Sequence[_Part], new: Sequence[_Part]) -> dict[_Part, _Part]:
    """Each part that is gone, with the new one that stands in its very place."""
    stretches = (zip(old[a:b], new[c:d], strict=True) for a, b, c, d in hunks(old, new) if b - a == d - c)
    kept = set(old) & set(new)
    return {gone: come for pairs in stretches for gone, come in pairs if gone not in kept and come not in kept}


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int, int, int]]:
    """The ranges that differ. What both begin or end with is set aside first, because comparing is quadratic."""
    head, tail = shared_ends(old, new)
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=False)
    return [(head + a, head + b, head + c, head + d) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
