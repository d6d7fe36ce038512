"""The numbers that a text claims, each with what it measures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from tailor.language.tokens import key_of
from tailor.workspace.data import shipped

# Digits inside a name, as in S3 or HL7, are no amount.
_PIECE = re.compile(
    r"[^\W\d_]+\d\w*|\d{1,3}(?:[,.'’\u202f\xa0 ]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)?|[^\W\d_]+|[%$€£×,;]"
)
_CURRENCIES = ("dollars", "euros", "pounds", "francs")


@dataclass(frozen=True)
class Amount:
    value: Decimal
    unit: str
    typed: str = field(compare=False)
    noun: str = field(default="", compare=False)
    """The word after it, where that is no unit."""


def amounts(text: str) -> Iterator[Amount]:
    pieces = list(_PIECE.finditer(text))
    keys = [key_of(piece[0]) for piece in pieces]
    scaled = -1
    for at, key in enumerate(keys):
        if key in _table("amounts") and at != scaled:
            stated, unit = _table("amounts")[key].split()
            yield Amount(Decimal(stated), unit, pieces[at][0])
        elif (value := _value(key)) is not None:
            end = at
            if at + 1 < len(keys) and keys[at + 1] in _table("scales"):
                scaled = end = at + 1
                value *= int(_table("scales")[keys[end]])
            unit, first, last = _unit(keys, at, end)
            noun = keys[end + 1] if not unit and end + 1 < len(keys) and keys[end + 1].isalpha() else ""
            yield Amount(value, unit, text[pieces[first].start() : pieces[last].end()], noun)


def _value(key: str) -> Decimal | None:
    if key in _table("numbers"):
        return Decimal(_table("numbers")[key])
    if not key[:1].isdecimal():
        return None
    return Decimal(re.sub(r"[,.'’ ](?=\d{3}(?!\d))", "", key).replace(",", ".")[:40])


def _unit(keys: list[str], at: int, end: int) -> tuple[str, int, int]:
    """The unit, and the first and last piece of the amount with it."""
    units = _table("units")
    if at and (before := units.get(keys[at - 1])) in _CURRENCIES:
        return before or "", at - 1, end
    if end + 1 < len(keys) and keys[end + 1] in units:
        return units[keys[end + 1]], at, end + 1
    # `12 junior engineers`, and `a team of 12`.
    is_team = at > 1 and keys[at - 2] in shipped(__file__, "claims.toml")["words"]["team"]
    following = keys[end + 1 : end + 4]
    has_people = all(map(str.isalpha, following[:1])) and "people" in map(units.get, following[1:2])
    return "people" if is_team or has_people else "", at, end


@cache
def _table(name: str) -> dict[str, str]:
    return {word: meaning for meaning, words in shipped(__file__, "claims.toml")[name].items() for word in words}
