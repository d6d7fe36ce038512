"""Dates in a career, kept at the precision in which they were given."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from tailor.language.words import fold
from tailor.workspace.package_data import shipped_toml

PRESENT = "present"
PRESENT_IN_MONTHS = 10_000 * 12
"""`present` as a count of months. It is later than any real date."""
EARLIEST_DAY = "1900-01-01"

_YEAR = r"(?:19|20)\d\d"
_MONTH_NUMBER = r"(?:0?[1-9]|1[0-2])"
# With dashes, `27-05-25` may as well begin with its year.
_DAY_WITH_SHORT_YEAR = re.compile(r"(?<![\w./])(\d\d?(?:/\d\d?/|\.\d\d?\.|-[^\W\d]{3,9}-))(\d\d)(?![./:]?\d|\w)")

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Period:
    """`start` and `end` are `YYYY`, `YYYY-MM` or `present`. A single date is both, and `until 2019` has no start."""

    typed: str
    start: str
    end: str


def find_period(text: str) -> tuple[Period, int, int] | None:
    """The last date or range of dates in a short text, and where it starts and ends."""
    matches = list(_period_pattern().finditer(text))
    if not matches:
        return None
    match = max(reversed(matches), key=lambda found: bool(found["end"]))
    start = _normalize(match["start"], match["end"] or "")
    if match["end"]:
        end = _normalize(match["end"], match["start"])
        if not re.search(r"\d\d", match["start"]) and start > end:  # As in `Nov – Feb 2014`.
            start = f"{int(start[:4]) - 1}{start[4:]}"
    elif match["until"]:
        start, end = "", start
    else:
        end = match["next"] or (PRESENT if match["since"] else start)
    return Period(match[0], start, end), match.start(), match.end()


def period_between(start: str, end: str) -> Period | None:
    """Both dates are in the form that `Period` has. Either may be empty."""
    if not (start or end):
        return None
    start, end = start or end, end or start
    return Period(start if start == end else f"{start} – {end}", start, end)


def iso_date(text: str) -> str | None:
    """The first day in the text that can be read only one way. `03/04/2026` gives none, nor does `03/04/26`."""
    return _day_with_its_whole_year(text) or _day_with_its_whole_year(_DAY_WITH_SHORT_YEAR.sub(r"\g<1>20\2", text))


def _day_with_its_whole_year(text: str) -> str | None:
    candidates = [found.groups() for found in re.finditer(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)", text)]
    for first, mark, second, year in re.findall(r"\b(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})\b", text):
        if mark == "." or int(first) > 12 or int(first) == int(second):
            candidates.append((year, second, first))
        elif int(second) > 12:
            candidates.append((year, first, second))
    day_first = r"\b(?P<day>\d\d?)(?:st|nd|rd|th|er)? (?:of )?(?P<month>[a-z]{3,}) (?P<year>\d{4})\b"
    month_first = r"\b(?P<month>[a-z]{3,}) (?P<day>\d\d?)(?:st|nd|rd|th)? (?P<year>\d{4})\b"
    for shape in (day_first, month_first):
        if (found := re.search(shape, fold(text))) and (month := _month_names().get(found["month"])):
            candidates.append((found["year"], month, found["day"]))
    for parts in candidates:
        with suppress(ValueError):
            return datetime.date(*map(int, parts)).isoformat()
    return None


def as_day(value: _Value) -> _Value | datetime.date:
    """A text such as `2026-03-02` becomes a date, and any other value stays as it is."""
    if isinstance(value, str) and iso_date(value) == value >= EARLIEST_DAY:
        return datetime.date.fromisoformat(value)
    return value


def is_in_order(start: str, end: str) -> bool:
    return start[: len(end)] <= end[: len(start)]


def months_of(period: Period | None) -> tuple[int, int]:
    """The start and end in months since the year 0, or zeros. A year alone is taken at its middle."""
    if not period or not (period.start or period.end[:1].isdigit()):
        return 0, 0
    dates = (period.start or period.end, period.end)
    start, end = (PRESENT_IN_MONTHS if date == PRESENT else int(date[:4]) * 12 + int(date[5:] or 6) for date in dates)
    return start, end


def month_named(word: str) -> int:
    """The month's number, or 0 if the word is not a month."""
    return _month_names().get(fold(word), 0)


def _normalize(date: str, other: str) -> str:
    """The date in the form that `Period` has. What it lacks comes from `other`, the other end of its range."""
    if fold(date) in map(fold, shipped_toml(__file__, "dates.toml")["present"]):
        return PRESENT
    date = _with_century(date)
    year = re.search(_YEAR, date)
    if not year and date.isdigit() and not re.match(r"\d\d?[./]", other):
        return _normalize(other, "")[:2] + date
    rest = date.replace(year[0], " ", 1) if year else date
    year_first = bool(year and date.startswith(year[0]))
    named = next(filter(None, map(_month_names().get, fold(re.sub(r"\d", " ", rest)).split())), 0)
    month = named or _month_number(re.findall(r"(?<![^\W\d])\d+", rest), year_first, other)
    whole_year = year[0] if year else _normalize(other, "")[:4]
    return f"{whole_year}-{month:02}" if 1 <= month <= 12 else whole_year


def _with_century(date: str) -> str:
    """Writes out a year of two digits, as in `Jan '21` and `03/21`."""
    short = re.search(r"(?<=[^\d])['’‘]?(\d\d)$", date)
    if not short or re.search(_YEAR, date):
        return date
    century = 19 if int(short[1]) > 55 else 20
    return f"{date[: short.start()]} {century}{short[1]}"


def _month_number(numbers: list[str], year_first: bool, other: str) -> int:
    """The day stands before the month, unless this date or the range's other one shows that it cannot."""
    if not numbers:
        return 0
    month_first = int(numbers[-1]) > 12 or bool(re.match(r"\d\d?/(?:1[3-9]|[23]\d)/", other))
    return int(numbers[0 if year_first or month_first else -1])


@cache
def _month_spellings() -> dict[str, int]:
    months = enumerate(shipped_toml(__file__, "dates.toml")["months"], start=1)
    return {name[:n]: number for number, names in months for name in names for n in range(3, len(name) + 1)}


@cache
def _month_names() -> dict[str, int]:
    return {fold(spelling): number for spelling, number in _month_spellings().items()}


@cache
def _period_pattern() -> re.Pattern[str]:
    words = shipped_toml(__file__, "dates.toml")

    def either(options: list[str]) -> str:
        spellings = {spelling for option in options for spelling in (option, fold(option))}
        return "(?:" + "|".join(map(re.escape, sorted(spellings, key=lambda word: (-len(word), word)))) + ")"

    named = rf"{either([*_month_spellings(), *words['seasons']])}\.?"
    day = r"(?:[0-3]?\d(?:\.|st|nd|rd|th|er)? )"
    date = (
        rf"(?:{_YEAR}[-/.](?:0[1-9]|1[0-2])(?:[-/.][0-3]\d)?(?!\d)|{_YEAR} {named}(?= ?[-–—]|$)"
        rf"|(?:[0-3]?\d[./])?{_MONTH_NUMBER} ?[./] ?{_YEAR}|{_MONTH_NUMBER}/[1-3]\d/{_YEAR}|(?:0[1-9]|1[0-2])-{_YEAR}"
        rf"|{day}?{named}(?:,? ?|[-/]| [0-3]?\d, ){_YEAR}|{named} ?['’‘]\d\d|{_YEAR})"
    )
    dash = rf"(?: ?(?:--?|[–—−‒‐‑~→]) ?| {either(words['until'])} )"
    present, expected = either(words["present"]), either(words["expected"])
    # A year of two digits is a date only in a range, or after `since`.
    short = rf"(?:{_MONTH_NUMBER}/\d\d|{named}[ -]\d\d)(?![\d,])"
    return re.compile(
        rf"(?<![\w/])(?:(?P<since>{either(words['since'])}) |(?P<until>{either(words['end_alone'])}) "
        rf"|(?:{either(words['prefixes'])}|{expected}):? )?"
        rf"(?P<start>{date}|(?:{named}|{_MONTH_NUMBER}\.?(?={dash}{_MONTH_NUMBER}[./]))(?={dash}{date})"
        rf"|{short}(?(since)|(?={dash}(?:{short}|{present}))))"
        rf"(?:{dash}(?:{expected}:? )?(?P<end>{date}|{present}|{short}|\d\d)|/(?P<next>{_YEAR}))?(?![\w/])",
        re.IGNORECASE,
    )
