"""Pay as postings write it: `€52.000 - €61.000`, `CHF 95'000`, `CA$90k to 110k`, `$1,500 per week`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, cast

from tailor.workspace.package_data import shipped_toml

PayPeriod = Literal["year", "month", "half-month", "fortnight", "week", "day", "hour"]

PERIODS_IN_A_YEAR: dict[str, int] = {
    "year": 1,
    "month": 12,
    "half-month": 24,
    "fortnight": 26,
    "week": 52,
    "day": 230,
    "hour": 2000,
}
_PERIOD_IN_A_UNIT: dict[str, PayPeriod] = {
    **dict.fromkeys(("biweek", "2week", "twoweek", "fortnight"), "fortnight"),
    **dict.fromkeys(("semimonth", "0.5month", "halfmonth"), "half-month"),
    "year": "year",
    "month": "month",
    "week": "week",
    "da": "day",  # `day` and `daily`
    "hour": "hour",
    "annu": "year",
}
_OF_PAY = r"(?: (?:annual|hourly|base|salary|pay|rate))*"
_LEAST_FOR_A_YEAR = 15_000
_NUMBER = r"\d{1,3}(?:[,.'’ \xa0\u202f]\d{3}|,\d\d(?=,\d\d))+(?:[.,]\d\d?)?(?!\d)|\d{1,9}(?:[.,]\d\d?)?(?!\d)"
_SCALES = {"k": 1000, "lpa": 100_000, "lakh": 100_000, "lakhs": 100_000, "l": 100_000}


@dataclass(frozen=True)
class Salary:
    """What the text does not say is None."""

    min: float | None
    max: float | None
    currency: str | None = None
    period: PayPeriod | None = None

    @property
    def yearly(self) -> tuple[float, float] | None:
        """The least and the most for a year's work. A large amount with no period is taken for a year's."""
        low, high = self.min or self.max or 0, self.max or self.min or 0
        if self.period is None and low < _LEAST_FOR_A_YEAR:
            return None
        return low * PERIODS_IN_A_YEAR[self.period or "year"], high * PERIODS_IN_A_YEAR[self.period or "year"]

    def __str__(self) -> str:
        """`read_salary` reads this text as the same salary."""
        low, high = (f"{amount:,.2f}".removesuffix(".00") if amount else "" for amount in (self.min, self.max))
        if low == high:
            amounts = low
        elif low and high:
            amounts = f"{low} - {high}"
        else:
            amounts = f"from {low}" if low else f"up to {high}"
        period = f"per {self.period}" if self.period else ""
        return " ".join(part for part in (amounts, self.currency, period) if part)


def read_salary(text: str, country: str = "") -> Salary | None:
    """Reads a field that holds only pay, so an amount needs no currency to count."""
    return next((salary for salary, _, _ in find_salaries(text[:300], country, needs_currency=False)), None)


def salary_of(low: str, high: str, currency: str, unit: str) -> Salary | None:
    """Reads a source's separate fields. `unit` is a word such as `YEAR`, `hourly` or `per-year-salary`."""
    unit = re.sub(r"[ _-]", "", unit.lower())
    period = next((period for part, period in _PERIOD_IN_A_UNIT.items() if part in unit), None)
    least, most = (read_salary(_as_plain_number(typed, period)) for typed in (low, high))
    if not (least or most):
        return None
    currency = unicodedata.normalize("NFKC", currency).strip(". ")
    code = _currency(currency) or (currency.upper() if re.fullmatch("[A-Za-z]{3}", currency) else None)
    return Salary(least.min if least else None, most.max if most else None, code, period)


def _as_plain_number(typed: str, period: PayPeriod | None) -> str:
    """A spreadsheet or a scraper may write `3.8E+04` or `36000.50000`, and for an hour `21.125`."""
    text = unicodedata.normalize("NFKC", typed)
    is_a_float = re.fullmatch(r"\d+\.\d{4,}|\d(?:\.\d+)?[eE]\+?0?\d", text)
    return f"{float(text):.2f}" if is_a_float or (period == "hour" and re.fullmatch(r"\d+\.\d{3}", text)) else text


def find_salaries(text: str, country: str = "", *, needs_currency: bool = True) -> Iterator[tuple[Salary, int, int]]:
    """Each amount or range, and where it stands. `country` says whose dollars a bare `$` is."""
    for match in _pattern().finditer(text):
        signs = [sign for sign in match.group("before", "after", "before2", "after2") if sign]
        scales = [(scale or "").lower() for scale in match.group("scale", "scale2")]
        is_in_lakhs_a_year = "lpa" in scales
        currency = next(filter(None, (_currency(sign) for sign in signs if sign != "$")), None)
        if not currency and signs:
            currency = _words()["dollars"].get(country, "USD")
        elif not currency and is_in_lakhs_a_year:
            currency = "INR"
        start, end = match.span()
        if match["large"] or (needs_currency and not currency) or re.match(r" ?(?:%|\(k\))", text[end:]):
            continue
        if not currency and re.search(rf"(?i)(?:{_words()['grades']})[ .-]*\Z", text[:start]):
            continue
        if amounts := _amounts(match, scales, text):
            period = _period(text[end : end + 40], text[max(start - 45, 0) : start])
            yield Salary(*amounts, currency, period or ("year" if is_in_lakhs_a_year else None)), start, end


def _amounts(match: re.Match[str], scales: list[str], text: str) -> tuple[float | None, float | None] | None:
    """The least and the most. A small number takes the scale of the other, as in `50-60k` and `50-60,000`."""
    first = _scaled(_number(match["first"]), scales[0], scales[1])
    second = _scaled(_number(match["second"]), scales[1], scales[0]) if match["second"] else None
    if second is not None and first < 1000 and 0.3 < first * 1000 / max(second, 1) <= 1:
        first *= 1000
    if not first:
        return None
    if second and first <= second:
        return first, second
    before = text[max(match.start() - 35, 0) : match.start()]
    if re.search(rf"(?i)\b(?:{_words()['at_most']}){_OF_PAY}:? ?$", before):
        return None, first
    is_open = re.search(rf"(?i)\b(?:{_words()['at_least']}){_OF_PAY}:? ?$", before) or text.startswith("+", match.end())
    return first, None if is_open else first


def _scaled(number: float, own_scale: str, other_scale: str) -> float:
    return number * _SCALES.get(own_scale or (other_scale if number < 1000 else ""), 1)


def _number(typed: str) -> float:
    whole, cents = re.fullmatch(r"(.*?)(?:[.,](\d\d?))?", typed).groups()  # type: ignore[union-attr]
    amount = float(f"{re.sub('[^0-9]', '', whole)}.{cents or 0}")
    return int(amount) if amount.is_integer() else amount


def _currency(sign: str) -> str | None:
    if sign.lower() in _words()["signs"]:
        return str(_words()["signs"][sign.lower()])
    return sign.upper() if sign.upper() in _words()["codes"].split() else None


def _period(after: str, before: str) -> PayPeriod | None:
    for period, names in _words()["periods"].items():
        if re.match(rf"(?i)[+ ,.–-]*\(?(?:(?:{_words()['between']})\)? ?)*(?:{names})(?![^\W\d])", after):
            return cast(PayPeriod, period)
    for period, names in _words()["periods_before"].items():
        if re.search(rf"(?i)\b(?:{names})", before):
            return cast(PayPeriod, period)
    return None


def _words() -> dict[str, Any]:
    return shipped_toml(__file__, "money.toml")


@cache
def _pattern() -> re.Pattern[str]:
    signs = sorted([*_words()["signs"], *_words()["codes"].split(), "$"], key=len, reverse=True)
    sign = "|".join(rf"(?<![^\W\d]){re.escape(one)}(?![^\W\d])" if one.isalpha() else re.escape(one) for one in signs)
    scale = rf"(?:{'|'.join(sorted(_SCALES, key=len, reverse=True))})(?![^\W\d])"
    unit = r"(?: ?/ ?(?:yr|year|hr|hour|h|mo|month))?"

    def amount(number: str, suffix: str) -> str:
        return (
            rf"(?:(?P<before{suffix}>{sign}) ?\$?)?(?<![\d.,])(?P<{number}>{_NUMBER})(?:[.,][-–]{{1,2}}(?! ?\d))?"
            rf"(?: ?(?P<scale{suffix}>{scale}))?(?:[ \xa0]?(?P<after{suffix}>{sign})(?! ?\d))?"
        )

    joint = rf"{unit}(?: ?[-–—] ?| (?:to|and|bis|und|à|et) )"
    large = r"(?P<large> ?(?:m|mm|b|bn|mio|mrd|mds?|millions?|millionen|billions?|milliarden|milliards?|crores?)\b)?"
    near_a_digit = rf"(?=\D{{0,{len(signs[0]) + 2}}}\d)"  # It saves trying every sign at every letter.
    return re.compile(rf"{near_a_digit}{amount('first', '')}(?:{joint}{amount('second', '2')})?{large}", re.IGNORECASE)
