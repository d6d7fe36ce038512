"""A tracker's `status_dates`: the day on which a job reached each status, from Applied on.

Applied has a day here only while `application_date` is the one that the move filled in. That is how a date which the
person typed is told from one that may be taken back.
"""

import re
from datetime import date
from functools import lru_cache
from typing import Any

from tailor.jobs.front_matter import as_list, as_text
from tailor.jobs.status import APPLIED, Status, statuses, without_qualifiers
from tailor.jobs.tracker import Tracker
from tailor.language.dates import as_day, iso_date
from tailor.language.words import fold

FIELD = "status_dates"
_UNKNOWN_DAY = "unknown"
_NUMBERED_DAY = re.compile(r"\d+[-/.]\d+[-/.]\d+")

Order = tuple[Status, ...]


def fields_after_move(tracker: Tracker, target: Status, order: Order, today: date) -> dict[str, Any]:
    """The fields to set, beside the status. None removes one."""
    recorded, typed_date = _recorded(tracker), as_text(_typed(tracker, "application_date"))
    fields: dict[str, Any] = {}
    old, applied = tracker.status, _place_of(APPLIED, order)
    # The old status may have been set by hand, forward or back.
    dates = _standing(recorded, old, order)
    left = _status_named(old.name, order)
    if left and not left.terminal and order.index(left) >= applied and not (left.name == APPLIED and typed_date):
        dates = _with_status(dates, left.name, _UNKNOWN_DAY)
    dates = _standing(dates, target, order)

    filled_in = _day_of(recorded, APPLIED)
    if filled_in and filled_in == typed_date.strip() and not _day_of(dates, APPLIED):
        fields["application_date"], typed_date = None, ""
    if target.name == APPLIED:
        if not (typed_date or old.sent):
            fields["application_date"] = today
            dates = {name: day for name, day in dates.items() if fold(name) != fold(APPLIED)} | {APPLIED: today}
    elif target.terminal or target.sent or order.index(target) > applied:
        dates = _with_status(dates, target.name, today)
    return fields | {FIELD: {name: as_day(day) for name, day in dates.items()} or None}


def read_status_dates(tracker: Tracker) -> dict[str, str | None]:
    """Applied has the day of `application_date`, which the person may have corrected."""
    applied = iso_date(as_text(_typed(tracker, "application_date")))
    days = {name: iso_date(as_text(day)) for name, day in _recorded(tracker).items()}
    return {name: applied if applied and fold(name) == fold(APPLIED) else day for name, day in days.items()}


def day_marked_applied(tracker: Tracker) -> str | None:
    """The day that a move filled in, as long as it is the day of applying. One that was typed may be yet to come."""
    day = _day_of(_recorded(tracker), APPLIED)
    return day if day == iso_date(as_text(_typed(tracker, "application_date"))) else None


def statuses_reached(dates: dict[str, str | None], status: Status, has_applied: bool, order: Order) -> list[str]:
    """In the board's order, and with the present one. `Offer declined` has reached Offer."""
    named = {fold(one.name): one for one in order}
    dated = [one for name in dates if (one := named.get(fold(name)) or named.get(without_qualifiers(name)))]
    reached = {one for one in dated if not _is_taken_back(one, status, order)}
    if present := _status_named(status.name, order):
        reached.add(present)
    reached |= {_stage_of(one, order) for one in reached}
    if has_applied and (status.sent or status.terminal or not status.known):
        reached.add(named[fold(APPLIED)])
    return [one.name for one in order if one in reached]


def _standing(dates: dict[str, Any], status: Status, order: Order) -> dict[str, Any]:
    gone = {fold(one.name) for one in order if _is_taken_back(one, status, order)}
    return {name: day for name, day in dates.items() if fold(name) not in gone}


def _is_taken_back(earlier: Status, status: Status, order: Order) -> bool:
    """A job in this status has taken back its moves to a later status, and to another end."""
    if earlier == status or status not in order:
        return False
    return earlier.terminal or (not status.terminal and _rank(earlier, order) > _rank(status, order))


def _rank(status: Status, order: Order) -> int:
    """A status that was given no place stands after the ends. Then its name may tell where it belongs."""
    is_placed = order.index(status) < order.index(statuses()[-1])
    return order.index(status if is_placed else _stage_of(status, order))


def _stage_of(status: Status, order: Order) -> Status:
    """Interview for a person's own `2nd interview`, unless they have placed that before Applied."""
    if not status.terminal and order.index(status) <= _place_of(APPLIED, order):
        return status
    stages = tuple(one for one in statuses() if one.sent and not one.terminal and one.name != APPLIED)
    return _status_named(status.name, stages) or status


@lru_cache(maxsize=256)
def _status_named(typed: str, order: Order) -> Status | None:
    forms = (fold(typed), without_qualifiers(typed))
    fitting = ([one for one in order if f"{form} ".startswith(f"{fold(one.name)} ")] for form in forms)
    return max(next(filter(None, fitting), []), key=lambda one: len(one.name), default=None)


def _place_of(name: str, order: Order) -> int:
    return [one.name for one in order].index(name)


def _with_status(dates: dict[str, Any], name: str, day: date | str) -> dict[str, Any]:
    return dates if fold(name) in map(fold, dates) else dates | {name: day}


def _day_of(dates: dict[str, Any], name: str) -> str | None:
    return next((iso_date(as_text(day)) for one, day in dates.items() if fold(one) == fold(name)), None)


def _recorded(tracker: Tracker) -> dict[str, Any]:
    """A mapping; or a list such as `Applied 2026-03-02, Interview`, as a spreadsheet has it."""
    typed = _typed(tracker, FIELD)
    if isinstance(typed, dict):
        return typed
    recorded: dict[str, Any] = {}
    for item in typed if isinstance(typed, list) else as_list(typed):
        recorded |= item if isinstance(item, dict) else _status_and_day(as_text(item))
    return recorded


def _status_and_day(text: str) -> dict[str, str]:
    """The day is kept as it was typed, even if it could mean two days."""
    for gap in reversed(list(re.finditer(r":?\s+", text))):
        if iso_date(text[gap.end() :]) or _NUMBERED_DAY.fullmatch(text, gap.end()):
            return {text[: gap.start()]: text[gap.end() :]}
    return {text: _UNKNOWN_DAY} if text else {}


def _typed(tracker: Tracker, key: str) -> Any:
    return next((field.data for field in tracker.front_matter.all(key) if field.data), "")
