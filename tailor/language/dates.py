"""Dates in a career, kept at the precision in which they were given."""

import re
from dataclasses import dataclass
from functools import cache

from tailor.language.words import fold
from tailor.workspace.data import shipped

PRESENT = "present"

_YEAR = r"(?:19|20)\d\d"
_MONTH_NUMBER = r"(?:0?[1-9]|1[0-2])"
_ISO_MONTH = re.compile(rf"\b({_YEAR})-(0[1-9]|1[0-2])(?![\d-])")


@dataclass(frozen=True)
class Period:
    """`start` and `end` are `YYYY`, `YYYY-MM` or `present`. A single date is both."""

    typed: str
    start: str
    end: str


def find_period(text: str) -> tuple[Period, int, int] | None:
    """The last date or range of dates in a short text, and where it starts and ends."""
    matches = list(_period_pattern().finditer(text))
    if not matches:
        return None
    match = max(reversed(matches), key=lambda found: bool(found["end"]))
    end = _normal(match["end"], match["start"]) if match["end"] else None
    start = _normal(match["start"], match["end"] or "")
    return Period(match[0], start, end or (PRESENT if match["since"] else start)), match.start(), match.end()


def printed_period(typed: str, language: str) -> str:
    """`2021-03 - present` as a page shows it: `Mar 2021 – Present`. Other ways to write a date are left alone."""

    def month(match: re.Match[str]) -> str:
        if _is_short_range(match[1], match[2]):
            return match[0]
        name: str = shipped(__file__, "dates.toml")["months"][int(match[2]) - 1][0]
        return f"{name[:3]} {match[1]}" if language == "en" else f"{match[2]}/{match[1]}"

    text = re.sub(r"\s+(?:-{1,2}|—)\s+", " – ", _ISO_MONTH.sub(month, typed))
    return re.sub(r"(?<=– )present$", "Present", text)


def _is_short_range(year: str, suffix: str) -> bool:
    """`2010-11` may be November or a school year. Printed as typed, it is right either way."""
    return int(suffix) == int(year[2:]) + 1


def _normal(date: str, other: str) -> str:
    if _is_present(date):
        return PRESENT
    year = re.search(_YEAR, date)
    if not year and date.isdigit() and len(date) == 2:
        return _normal(other, "")[:2] + date
    rest = date.replace(year[0], " ") if year else date
    numbers = re.findall(r"(?<![^\W\d])\d+", rest)
    iso = bool(year and date.startswith(year[0]))
    month = _month_names().get(fold(re.sub(r"\d", "", rest))) or (int(numbers[0 if iso else -1]) if numbers else 0)
    whole_year = year[0] if year else _normal(other, "")[:4]
    return f"{whole_year}-{month:02}" if 1 <= month <= 12 else whole_year


def _is_present(date: str) -> bool:
    return fold(date) in map(fold, shipped(__file__, "dates.toml")["present"])


@cache
def _month_spellings() -> dict[str, int]:
    months = enumerate(shipped(__file__, "dates.toml")["months"], start=1)
    return {name[:n]: number for number, names in months for name in names for n in range(3, len(name) + 1)}


@cache
def _month_names() -> dict[str, int]:
    return {fold(spelling): number for spelling, number in _month_spellings().items()}


@cache
def _period_pattern() -> re.Pattern[str]:
    words = shipped(__file__, "dates.toml")

    def either(options: list[str]) -> str:
        spellings = {spelling for option in options for spelling in (option, fold(option))}
        return "(?:" + "|".join(map(re.escape, sorted(spellings, key=lambda word: (-len(word), word)))) + ")"

    named = rf"{either([*_month_spellings(), *words['seasons']])}\.?"
    date = (
        rf"(?:{_YEAR}[-/.](?:0[1-9]|1[0-2])(?:-[0-3]\d)?(?!\d)|(?:[0-3]?\d[./])?{_MONTH_NUMBER} ?[./] ?{_YEAR}"
        rf"|{named},? {_YEAR}|{_YEAR})"
    )
    dash = rf"(?: ?(?:--?|[–—−‒]) ?| {either(words['until'])} )"
    return re.compile(
        rf"(?<![\w/])(?:(?P<since>{either(words['since'])}) |{either(words['prefixes'])}:? )?"
        rf"(?P<start>{date}|{named}(?={dash}{date}))"
        rf"(?:{dash}(?P<end>{date}|{either(words['present'])}|\d\d))?(?![\w/])",
        re.IGNORECASE,
    )
