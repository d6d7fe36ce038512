"""The fields of a job that a request can set."""

import re
from datetime import date
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import Field

from tailor.jobs.importing.links import read_link
from tailor.jobs.importing.new_job import MAX_DESCRIPTION
from tailor.jobs.job import BUILT_IN_FIELDS, DATE_FIELDS
from tailor.jobs.tracker import MAX_WHY
from tailor.jobs.views import Currency
from tailor.language.dates import EARLIEST_DAY
from tailor.language.money import PayPeriod, Salary, read_salary
from tailor.language.words import fold, one_line
from tailor.operations.base import Request
from tailor.workspace.errors import invalid
from tailor.workspace.journal.changes import Actor
from tailor.workspace.notices import Notice

RESERVED_FIELDS = BUILT_IN_FIELDS | {"description", "url"}

ShortText = Annotated[str, Field(max_length=500)]
Url = Annotated[str, Field(max_length=5000)]
Day = Annotated[str, Field(pattern=r"^(?:\d{4}-\d\d-\d\d)?$", description="YYYY-MM-DD.")]
ShortTexts = Annotated[list[ShortText], Field(max_length=200)]
Number = int | Annotated[float, Field(allow_inf_nan=False)]
Amount = Annotated[float, Field(gt=0, lt=1e12)]
OwnValue = Annotated[str, Field(max_length=5000)] | bool | Number | ShortTexts | None


class Pay(Request):
    min: Amount | None = None
    max: Amount | None = None
    currency: Currency | None = None
    period: PayPeriod | None = None

    def as_written(self) -> str | dict[str, Any] | None:
        """As a posting would write it, unless those words would be read as another pay."""
        if self.min and self.max and self.min > self.max:
            raise invalid(Notice("pay_runs_backwards", "`salary`: `min` is more than `max`."))
        if not (self.min or self.max):
            return None
        salary = Salary(self.min, self.max, self.currency, self.period)
        return str(salary) if read_salary(str(salary)) == salary else self.model_dump(exclude_none=True)


class PayEstimate(Request):
    min: Number
    max: Number
    currency: Currency
    period: PayPeriod
    confidence: Literal["low", "medium", "high"]
    reason: ShortText


class JobFields(Request):
    """Give only the fields to set. An empty text clears a field, so that it is read from the description again."""

    company: ShortText | None = None
    position: ShortText | None = None
    location: ShortText | None = None
    url: Url | None = None
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] | None = None
    remote: Literal["remote", "hybrid", "onsite", "unknown", ""] | None = None
    salary: ShortText | None = None
    """As a posting would write it: `60,000 - 70,000 EUR per year`."""
    pay: Pay | None = None
    """The salary in its parts, in place of `salary`."""
    salary_estimate: PayEstimate | None = None
    """A guess, for a posting that states no pay. It is shown as a guess."""
    skills: ShortTexts | None = None
    """They replace the skills that are read from the description."""
    seniority: Literal["intern", "junior", "mid", "senior", "lead", "director", "executive", ""] | None = None
    years_wanted: Annotated[int, Field(ge=0, le=50)] | None = None
    employment_type: (
        Literal["full_time", "part_time", "contract", "temporary", "internship", "apprenticeship", ""] | None
    ) = None
    industry: ShortText | None = None
    closed: bool | None = None
    build: bool | None = None
    profile: ShortText | None = None
    closes: Day | None = None
    application_date: Day | None = None
    next_action: ShortText | None = None
    next_action_date: Day | None = None
    why: Annotated[str, Field(max_length=MAX_WHY)] | None = None
    """The person's reason for this employer. It prints in their letter, so only they can set it."""
    custom: Annotated[dict[str, OwnValue], Field(max_length=100)] | None = None
    """The person's own fields, by name. Null removes one."""

    def front_matter(self, actor: Actor) -> dict[str, Any]:
        """The given fields, by their keys in a tracker. None removes a field."""
        if actor.kind != "human" and (self.why is not None or "why" in map(fold, self.custom or {})):
            raise invalid(
                "`why` prints in the person's letter as their own words, so only they can set it. Ask them to type it "
                "in the dashboard, in `tailor letter` or in the tracker; or propose the paragraph with `tailor_cl`."
            )
        given = self.model_dump(
            include=set(JobFields.model_fields) - {"description", "custom", "pay"}, exclude_none=True
        )
        if self.pay:
            given["salary"] = self.pay.as_written()
        for name, value in (self.custom or {}).items():
            given[custom_field_key(name)] = value
        given = {key: _tidied(value) for key, value in given.items()}
        if self.why:
            given["why"] = "\n".join(filter(None, map(one_line, self.why.splitlines()))) or None
        if "url" in given:
            url = given.pop("url")
            given["reference_link"] = read_link(url).shown if url else None
        return {key: _day(key, value) if key in DATE_FIELDS and value else value for key, value in given.items()}


def custom_field_key(name: str) -> str:
    key = fold(name).replace(" ", "_")
    if not re.fullmatch(r"[^\W\d]\w{0,59}", key) or key in RESERVED_FIELDS:
        advice = "Give it a name of letters that is not one of ours."
        message = f"`{name[:60]}` cannot be a field of your own. {advice}"
        raise invalid(Notice("field_name_taken", message, name=name[:60]))
    return key


def choices_of(name: str) -> list[str]:
    """The values that a field takes, if there are only some."""
    kinds = (one for one in get_args(JobFields.model_fields[name].annotation) if get_origin(one) is Literal)
    return [value for one in kinds for value in get_args(one) if value not in ("", "unknown")]


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidied(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(filter(None, map(one_line, value))) or None
    return (one_line(value) or None) if isinstance(value, str) else value


def _day(key: str, typed: str) -> date:
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise invalid(Notice("no_such_day", f"`{key}`: there is no day {typed}.", day=typed)) from None
    if typed < EARLIEST_DAY:
        message = f"`{key}`: {typed} is in the year {day.year}. Write the year in full, as in 2027-01-05."
        raise invalid(Notice("year_too_early", message, year=day.year))
    return day
