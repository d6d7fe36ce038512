"""The person's own score for a job: named, weighted criteria, and knockouts. It only adds up what is known."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from tailor.career.preferences import Preferences
from tailor.jobs.board import Board, Criterion
from tailor.jobs.job import Job, is_yes
from tailor.language.money import PERIODS_IN_A_YEAR, read_salary
from tailor.language.words import fold
from tailor.matching.commute import estimate_commute
from tailor.workspace.notices import Notice, NoticeText, in_plain_words

BUILT_IN_CRITERIA = ("match", "no_blockers", "pay", "remote", "commute")
_SHARES_BY_REMOTE_PREFERENCE: dict[str, dict[str, float]] = {
    "only": {"remote": 1, "hybrid": 0, "onsite": 0},
    "hybrid": {"remote": 1, "hybrid": 1, "onsite": 0},
    "no": {"remote": 0, "hybrid": 0.7, "onsite": 1},
}
_NO = ("false", "no", "n", "0", "nein", "non")
_NO_PAY_FLOOR = Notice(
    "score_needs_pay_floor", "set the lowest pay (`pay_floor`) in the search preferences to score pay"
)


@dataclass(frozen=True)
class Fit:
    """The part of a match report that a score needs."""

    score: int | None
    outcome: str
    blockers: tuple[str, ...]
    known: float
    points: int


@dataclass(frozen=True)
class ScorePart:
    criterion: str
    label: str
    weight: float
    value: str | bool | int | float | None
    share: float | None
    """From 0 to 1. Null where the value is not known, and the criterion does not count."""
    reason: NoticeText | None
    is_evaluated: bool
    """Someone gave the value with `evaluate_job`."""
    knocks_out: bool


@dataclass(frozen=True)
class Score:
    score: int | None
    """From 0 to 100. Null where nothing is known."""
    knockouts: list[str]
    parts: list[ScorePart]
    known: float = 0
    """From 0 to 1: how much of what the job asks is known to be met or not."""
    is_known_fit: bool = False
    """The match is known to be partial or strong, and nothing knocks it out. Such jobs rank above all others."""


def criteria_of(board: Board, preferences: Preferences) -> dict[str, Criterion]:
    """The built-in criteria, adjusted by the preferences and then by the board, and the person's own criteria."""
    pay = preferences.pay_floor
    floor = pay.amount * PERIODS_IN_A_YEAR[pay.period] if pay else None
    shares = _SHARES_BY_REMOTE_PREFERENCE.get(preferences.remote, {"remote": 1, "hybrid": 0.6, "onsite": 0})
    has_preference = preferences.remote != "any" or "remote" in board.criteria
    found = {
        "match": Criterion("Match", 5, "number", worst=0, best=100),
        "no_blockers": Criterion("No blockers", 0, "boolean", knockout=True, penalty=0.25),
        "pay": Criterion("Pay", 2, "number", worst=floor and 0.7 * floor, best=floor and 1.3 * floor, minimum=floor),
        "remote": Criterion("Remote", int(has_preference), "choice", choices={k: float(v) for k, v in shares.items()}),
        "commute": Criterion("Commute", 1, "number", worst=90, best=20),
    }
    for name, own in board.criteria.items():
        usual = found.get(name) or _default_criterion(name, own)
        found[name] = replace(usual, **{key: value for key, value in asdict(own).items() if value is not None})
    return found


def _default_criterion(name: str, own: Criterion) -> Criterion:
    label = name.replace("_", " ").capitalize()
    if own.choices:
        return Criterion(label, 1, "choice")
    return Criterion(label, 1, "boolean" if own.best is None and own.minimum is None else "number")


def score_of(job: Job, fit: Fit, criteria: dict[str, Criterion], preferences: Preferences) -> Score:
    parts = [_part(name, criterion, job, fit, preferences) for name, criterion in criteria.items()]
    match = next(part for part in parts if part.criterion == "match")
    weight = sum(part.weight for part in parts if part.share is not None)
    earned = sum(part.weight * (part.share or 0) for part in parts)
    if match.share is None and (weight or fit.known):  # Left out of the mean, it would earn the pay's points.
        weight, earned = weight + match.weight, earned + match.weight * fit.points / 100
    score = 100 * earned / weight if weight and _has_a_basis(parts, match, fit) else None
    knockouts = [part.criterion for part in parts if part.knocks_out]
    for name in knockouts:
        score = (score or 0) * (criteria[name].penalty or 0)
    fits = fit.outcome in ("STRONG_MATCH", "PARTIAL_MATCH") or match.is_evaluated or not match.weight
    return Score(None if score is None else round(score), knockouts, parts, fit.known, fits and not knockouts)


def _has_a_basis(parts: list[ScorePart], match: ScorePart, fit: Fit) -> bool:
    """Pay and place alone give no score to a job whose work may or may not suit the person."""
    counted = (part for part in parts if part.weight and part.share is not None)
    is_judged = any(part.is_evaluated or part.criterion not in BUILT_IN_CRITERIA for part in counted)
    return bool(fit.known or not match.weight or is_judged)


def share_of(value: Any, criterion: Criterion) -> float | None:
    """None for a value that the criterion cannot judge."""
    if criterion.type == "choice":
        choices = criterion.choices or {}
        return next((share for name, share in choices.items() if fold(name) == fold(str(value))), None)
    if criterion.type == "boolean":
        if is_yes(str(value)):
            return 1
        return 0 if fold(str(value)) in _NO else None
    if (number := as_number(value)) is None:
        return None
    if criterion.best is None:
        return None if criterion.minimum is None else float(number >= criterion.minimum)
    worst = criterion.worst or 0
    return min(max((number - worst) / ((criterion.best - worst) or 1), 0), 1)


def as_number(value: Any) -> float | None:
    if isinstance(value, bool) or value is None:
        return None
    try:
        number = float(value)
        return number if abs(number) < 1e15 else None
    except (TypeError, ValueError):
        amount = read_salary(value) if isinstance(value, str) else None
        return (amount.min or amount.max) if amount else None


def _part(name: str, criterion: Criterion, job: Job, fit: Fit, preferences: Preferences) -> ScorePart:
    given = job.evaluations.get(name)
    given = given if isinstance(given, dict) else {"value": given}
    is_evaluated = given.get("value") not in (None, "")
    if is_evaluated:
        value, reason = given["value"], given.get("reason")
    else:
        value, reason = _value_and_reason(criterion.field or name, job, fit, preferences)
    share = None if value is None else share_of(value, criterion)
    if share is None:
        if value is not None and not is_evaluated:
            reason = (
                _NO_PAY_FLOOR
                if name == "pay"
                else Notice("score_value_unusable", f"`{value}` is no value of this criterion", value=str(value))
            )
    elif criterion.type == "number":
        value = as_number(value)
    elif criterion.type == "boolean":
        value = bool(share)
    fails = share == 0
    if criterion.type == "number" and criterion.minimum is not None and isinstance(value, float | int):
        is_less_better = (criterion.best or 0) < (criterion.worst or 0)
        fails = value > criterion.minimum if is_less_better else value < criterion.minimum
    return ScorePart(
        criterion=name,
        label=criterion.label or name,
        weight=criterion.weight or 0,
        value=value if isinstance(value, str | float | int | None) else str(value),
        share=None if share is None else round(share, 3),
        reason=in_plain_words(reason if isinstance(reason, str) else str(reason)) if reason else None,
        is_evaluated=is_evaluated,
        knocks_out=bool(criterion.knockout and fails),
    )


def _value_and_reason(source: str, job: Job, fit: Fit, preferences: Preferences) -> tuple[Any, str | None]:
    """The reason says what the value is based on, or why there is no value."""
    if source == "match":
        return fit.score, Notice("score_of_match", fit.outcome, outcome=fit.outcome)
    if source == "no_blockers":
        return not fit.blockers, ", ".join(fit.blockers) or None
    if source == "pay":
        return _pay(job, preferences)
    if source == "commute":
        return _commute(job, preferences)
    value = job.custom.get(source, getattr(job, source, None) if source in Job.__dataclass_fields__ else None)
    return (None, "the job does not say") if value in (None, "unknown") else (value, None)


def _pay(job: Job, preferences: Preferences) -> tuple[float | None, str]:
    """The top of the range, for a year: a job is not ruled out while it could pay enough."""
    wanted = preferences.pay_floor.currency if preferences.pay_floor else None
    if not job.salary or not (yearly := job.salary.yearly):
        return None, "the job gives no pay for a known period"
    if wanted and job.salary.currency and job.salary.currency != wanted:
        return None, Notice(
            "score_other_currency",
            f"it pays in {job.salary.currency}, and the floor is in {wanted}",
            paid=job.salary.currency,
            wanted=wanted,
        )
    return yearly[1], str(job.salary)


def _commute(job: Job, preferences: Preferences) -> tuple[int | None, str]:
    if not preferences.home:
        return None, Notice("score_needs_home", "set `home` in the search preferences to estimate a commute")
    if job.remote == "remote":
        return 0, "the job is remote"
    if commute := estimate_commute(preferences.home, job.location or ""):
        return commute.minutes, f"minutes: {commute.basis}"
    return None, Notice("score_place_unknown", "the home or the job's place is not in the gazetteer")
