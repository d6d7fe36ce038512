"""Two people's changes to one text, merged by the character. Nothing that either typed is dropped."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

# Comparing is quadratic, so a longer stretch is compared in coarser pieces: words and marks, then runs
# between spaces, then lines. Each level has the most pieces that it will compare.
_LEVELS = ((re.compile(r"\w+|\W"), 2000), (re.compile(r"\S+\s*|\s+"), 10_000), (re.compile(r"[^\n]*\n|[^\n]+"), 10_000))


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def splices(old: str, new: str) -> list[Splice]:
    """The changes in order, with their places in `old`. Only a change within one word begins or ends inside a word."""
    if old == new:
        return []
    head, tail = shared_ends(old, new)
    while head and _is_word_part(old[head - 1]):
        head -= 1
    while tail and _is_word_part(old[-tail]):
        tail -= 1
    return list(_refine(old, Splice(head, len(old) - tail, new[head : len(new) - tail]), len(_LEVELS)))


def merge_texts(base: str, first: str, second: str) -> str:
    """What either deleted is gone, and what either inserted is there. A change that both made counts once."""
    if base in (first, second) or first == second:
        return second if first == base else first
    parts = [""]
    done = 0
    may_join = False

    def add(text: str) -> None:
        """Two words meet only where one side joined them, not where the other deleted the space between."""
        nonlocal may_join
        if text:
            needs_space = _are_joined(parts[-1], text) and not may_join
            parts.append(f" {text}" if needs_space else text)
            may_join = False

    def order(splice: Splice) -> tuple[int, int, bool]:
        """Text that continues a word comes before other text that is inserted after that word."""
        return splice.start, splice.end, not _are_joined(base[splice.start - 1 : splice.start], splice.text)

    for start, end, text in sorted(dict.fromkeys([*splices(base, first), *splices(base, second)]), key=order):
        before, after = base[start - 1 : start], base[end : end + 1]
        add(base[done:start])
        may_join = may_join or _are_joined(before, text or after)
        add(text)
        may_join = may_join or _are_joined(text or before, after)
        done = max(done, end)
    add(base[done:])
    return "".join(parts)


def _are_joined(left: str, right: str) -> bool:
    return _is_word_part(left[-1:]) and _is_word_part(right[:1])


def _refine(old: str, splice: Splice, levels: int) -> Iterator[Splice]:
    """Splits a change into smaller ones, by the finest of the first `levels` levels that can compare it."""
    for at, (pattern, most) in enumerate(_LEVELS[:levels]):
        before, after = pattern.findall(old[splice.start : splice.end]), pattern.findall(splice.text)
        if max(len(before), len(after)) <= most:
            places = list(accumulate(map(len, before), initial=splice.start))
            for tag, a, b, c, d in SequenceMatcher(str.isspace, before, after, autojunk=at > 0).get_opcodes():
                if tag != "equal":
                    yield from _refine(old, Splice(places[a], places[b], "".join(after[c:d])), at)
            return
    replaced = old[splice.start : splice.end]
    is_one_word = all(_is_word_part(text.replace("_", "a")) for text in (replaced, splice.text))
    head, tail = shared_ends(replaced, splice.text) if is_one_word else (0, 0)
    if head + tail < min(len(replaced), len(splice.text)) / 2:  # It is another word.
        head = tail = 0
    yield Splice(splice.start + head, splice.end - tail, splice.text[head : len(splice.text) - tail])


def _is_word_part(text: str) -> bool:
    return text.isalnum() or text == "_"


def shared_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items both have in common at the start, and how many of the rest at the end."""

    def shared(first: Sequence[object], second: Sequence[object]) -> int:
        unlike = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
        return next(unlike, min(len(first), len(second)))

    head = shared(old, new)
    return head, shared(old[head:][::-1], new[head:][::-1])
