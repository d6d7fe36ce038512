"""The stages that read a posting: filling empty fields and judging criteria, each from a quote, and estimating pay."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.jobs.board import Criterion
from tailor.jobs.posting.patterns import table_keys
from tailor.jobs.tracker import Tracker
from tailor.language.amounts import amounts
from tailor.language.dates import iso_date
from tailor.language.money import PERIODS_IN_A_YEAR, PayPeriod, read_salary
from tailor.language.words import fold, one_line
from tailor.llm.cascade import Prompt
from tailor.llm.failures import Rejected
from tailor.matching.scoring import as_number, share_of
from tailor.operations.base import Call
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.board import EvaluateRequest, Evaluation, evaluate_job
from tailor.operations.jobs.editing import UpdateJobRequest, update_job
from tailor.operations.jobs.fields import choices_of
from tailor.operations.models.needs import (
    Arguments,
    NothingToDo,
    empty_fields,
    read_described_tracker,
    require_no_pay,
    unanswered_criteria,
)
from tailor.pipeline.stage import DATA_ONLY, Answer, StageResult, is_quoted, posting_material, retry_on_conflict
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.notices import Notice

_EXTRACT = f"""Read the job posting, and give those of the wanted fields that it states. For each, copy the words of the
posting that state it into `quote`. Leave out a field that it does not state: never guess. {DATA_ONLY}"""
_EVALUATE = f"""Judge the job posting by each criterion. Give a value of the kind that the criterion takes, a short
reason, and in `quote` the posting's own words that show it. Leave out a criterion on which the posting is silent.
{DATA_ONLY}"""
_ESTIMATE = f"""The job posting states no pay. Estimate the usual gross pay for this job in this place, in the local
currency, and say in one sentence what the estimate rests on. {DATA_ONLY}"""
_HINTS = {"salary": "as the posting writes it", "years_wanted": "the least years of experience", "closes": "YYYY-MM-DD"}


class _Found(Answer):
    field: str
    quote: str
    value: str | bool | int | float | None


class _Fields(Answer):
    fields: list[_Found]


def extraction_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    jobs = Jobs(call)
    tracker = read_described_tracker(jobs, arguments)
    choices = {name: choices_of(name) for name in empty_fields(jobs.job(tracker))}
    if "industry" in choices:
        choices["industry"] = list(jobs.reader.board.industries or table_keys("industries"))

    def accept(answer: _Fields) -> dict[str, Any]:
        quoted = (one for one in answer.fields if one.field in choices and is_quoted(one.quote, tracker.description))
        values = {one.field: _supported_value(one, choices[one.field]) for one in quoted if one.value is not None}
        supported = {name: value for name, value in values.items() if value is not None}
        return {"values": supported, "of": tracker.description}

    wanted = {name: options or _HINTS.get(name, "a name") for name, options in choices.items()}
    return [Prompt(_EXTRACT, {"posting": posting_material(tracker), "wanted": wanted}, _Fields, accept)]


def _supported_value(found: _Found, choices: list[str]) -> str | int | None:
    """Return the value if its quote supports it. Pay and dates are read from the quote, not taken on trust."""
    value, quote = one_line(str(found.value))[:200], found.quote
    if choices:
        return next((choice for choice in choices if fold(choice) == fold(value)), None)
    if found.field == "salary":
        pay = read_salary(quote)
        return str(pay) if pay and (pay.currency or pay.period) else None
    if found.field == "closes":
        return value if iso_date(quote) == value else None
    if found.field == "years_wanted":
        years = (int(one.value) for one in amounts(quote) if one.value <= 50 and one.value == as_number(found.value))
        return next(years, None)
    return value if is_quoted(value, quote) and len(value.split()) <= 12 else None


@retry_on_conflict
def fill_fields(call: Call, arguments: Arguments, accepted: dict[str, Any]) -> StageResult:
    jobs = Jobs(call)
    tracker = _read_unchanged_tracker(jobs, arguments, accepted)
    job = jobs.job(tracker)
    values = {name: value for name, value in accepted["values"].items() if getattr(job, name) in (None, "unknown")}
    if "salary_estimate" in values:
        require_no_pay(job)
    if not values:
        return StageResult("The posting states nothing more.")
    request = {"tracker_path": arguments.tracker_path, "expected_revision": tracker.revision, **values}
    reply = update_job(call, UpdateJobRequest.model_validate(request))
    filled = [name for name in values if name not in reply.kept_fields]
    return StageResult(
        Notice("model_filled", f"Filled {', '.join(filled) or 'nothing'}.", names=filled),
        [reply.change_id],
        reply.warnings,
    )


def _read_unchanged_tracker(jobs: Jobs, arguments: Arguments, accepted: dict[str, Any]) -> Tracker:
    if (tracker := read_described_tracker(jobs, arguments)).description != accepted["of"]:
        raise NothingToDo("The description changed while the model read it, so nothing was written. Ask again.")
    return tracker


class _Estimate(Answer):
    reason: Annotated[str, Field(min_length=10)]
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")]
    period: PayPeriod
    min: float
    max: float
    confidence: Literal["low", "medium", "high"]


def pay_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    jobs = Jobs(call)
    tracker = read_described_tracker(jobs, arguments)
    require_no_pay(jobs.job(tracker))

    def accept(answer: _Estimate) -> dict[str, Any]:
        from babel.numbers import is_currency

        is_narrow = 0 < answer.min <= answer.max <= 3 * answer.min
        if not (
            is_narrow and 1000 <= answer.max * PERIODS_IN_A_YEAR[answer.period] < 1e11 and is_currency(answer.currency)
        ):
            raise Rejected("the estimate is no plausible range in a known currency")
        tidied = {"min": round(answer.min), "max": round(answer.max), "reason": one_line(answer.reason)[:400]}
        return {"values": {"salary_estimate": answer.model_dump() | tidied}, "of": tracker.description}

    return [Prompt(_ESTIMATE, {"posting": posting_material(tracker)}, _Estimate, accept)]


class _Judged(Answer):
    criterion: str
    quote: str
    reason: str
    value: str | bool | int | float | None


class _Evaluations(Answer):
    evaluations: list[_Judged]


def evaluation_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    jobs = Jobs(call)
    tracker = read_described_tracker(jobs, arguments)
    criteria = unanswered_criteria(jobs, tracker)

    def accept(answer: _Evaluations) -> dict[str, Any]:
        values = {}
        for one in answer.evaluations:
            value = _criterion_value(one.value, criteria[one.criterion]) if one.criterion in criteria else None
            if value is not None and is_quoted(one.quote, tracker.description):
                reason = f'{one_line(one.reason)[:400]} ("{one_line(one.quote)[:300]}")'.strip()
                values[one.criterion] = {"value": value, "reason": reason}
        return {"values": values, "of": tracker.description}

    asked = {name: {"question": one.label, "takes": _describe_values(one)} for name, one in criteria.items()}
    return [Prompt(_EVALUATE, {"posting": posting_material(tracker), "criteria": asked}, _Evaluations, accept)]


def _describe_values(criterion: Criterion) -> object:
    if criterion.type == "number":
        if criterion.best is None:
            return "a number"
        return f"a number, from {criterion.worst or 0:g} (worst) to {criterion.best or 0:g} (best)"
    return list(criterion.choices or ()) if criterion.type == "choice" else "true or false"


def _criterion_value(value: Any, criterion: Criterion) -> Any:
    """Convert a model's value to one that the criterion takes, or to None."""
    if value is None or criterion.type == "number":
        number = as_number(value)
        return int(number) if number is not None and number == int(number) else number
    if (share := share_of(value, criterion)) is None:
        return None
    if criterion.type == "boolean":
        return bool(share)
    return next(choice for choice in criterion.choices or () if fold(choice) == fold(str(value)))


def store_evaluations(call: Call, arguments: Arguments, accepted: dict[str, Any]) -> StageResult:
    jobs = Jobs(call)
    with write_lock(jobs.workspace):
        criteria = unanswered_criteria(jobs, _read_unchanged_tracker(jobs, arguments, accepted))
        given = [Evaluation(criterion=name, **one) for name, one in accepted["values"].items() if name in criteria]
        reply = evaluate_job(call, EvaluateRequest(tracker_path=arguments.tracker_path, evaluations=given))
    unknown = [name for name in criteria if name not in accepted["values"]]
    summary = f"Evaluated {', '.join(one.criterion for one in given) or 'nothing'}."
    if unknown:
        summary += f" Still unknown: {', '.join(unknown)}."
    told = Notice("model_evaluated", summary, names=[one.criterion for one in given], unknown=unknown)
    return StageResult(told, [reply.change_id], reply.warnings)
