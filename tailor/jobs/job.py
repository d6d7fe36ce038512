"""A job: its tracker's fields, and where those are silent, what its description says."""

import re
from dataclasses import dataclass
from typing import Any

from tailor.jobs.front_matter import as_list, as_text
from tailor.jobs.posting.details import Details, Remote, industries_in, typed_remote
from tailor.jobs.status_dates import read_status_dates
from tailor.jobs.tracker import Tracker, why_of
from tailor.language.dates import EARLIEST_DAY, iso_date
from tailor.language.gazetteer import countries_in
from tailor.language.money import Salary, read_salary, salary_of
from tailor.language.vocabulary import Vocabulary
from tailor.language.words import fold
from tailor.workspace.digests import digest_of

TEXT_FIELDS = ("seniority", "employment_type", "industry", "source", "next_action")
DATE_FIELDS = ("added", "posted", "closes", "application_date", "next_action_date")
BUILT_IN_FIELDS = frozenset(
    (*TEXT_FIELDS, *DATE_FIELDS, "job_db_id", "company", "position", "status", "location", "reference_link", "remote",
     "salary", "language", "skills", "more_skills", "years_wanted", "closed", "build", "evaluations", "resume_path",
     "profile", "max_pages", "salary_estimate", "why", "company_guess", "position_guess", "status_dates")
)  # fmt: skip


@dataclass(frozen=True)
class Estimate:
    """Someone's guess at the pay, which the employer has not stated. It counts in no score."""

    pay: Salary
    confidence: str
    reason: str


@dataclass
class JobBasics:
    """The fields that a job's summary has too."""

    job_db_id: int | None
    tracker_path: str
    revision: str
    company: str | None
    position: str | None
    location: str | None
    status: str
    url: str | None
    remote: Remote
    salary: Salary | None
    salary_text: str | None
    """Pay that is no amount, such as `GS-13` or `Competitive`."""
    salary_estimate: Estimate | None


@dataclass
class Job(JobBasics):
    """What is not known is null."""

    company_guess: str | None
    position_guess: str | None
    """What the posting may name where that field is empty. Ask the person, and set the field with `update_job`."""
    language: str | None
    skills: list[str]
    seniority: str | None
    years_wanted: int | None
    employment_type: str | None
    industry: str | None
    closed: bool
    build: bool
    profile: str | None
    source: str | None
    added: str | None
    posted: str | None
    closes: str | None
    application_date: str | None
    next_action: str | None
    next_action_date: str | None
    status_dates: dict[str, str | None]
    """The day on which it reached each status, from Applied on. Null for a status that was set by hand."""
    why: str | None
    """The person's own reason for this employer, which their letter prints."""
    unclear_dates: list[str]
    """The date fields whose text is no date, or could mean two dates."""
    custom: dict[str, Any]
    evaluations: dict[str, Any]


def read_job(
    tracker: Tracker, locator: str, vocabulary: Vocabulary, industries: tuple[str, ...], details: Details | None = None
) -> Job:
    details = details or Details(tracker.position, tracker.location, tracker.description)
    data = {field.key: field.data for field in tracker.front_matter.fields if field.data not in (None, "", [])}
    typed = {key: as_text(value) for key, value in data.items()}
    texts = {key: typed.get(key) for key in TEXT_FIELDS}
    texts["seniority"] = texts["seniority"] or details.seniority
    texts["employment_type"] = texts["employment_type"] or details.employment_type
    texts["industry"] = _own_industry(texts["industry"] or details.industry(tracker.company), industries)
    dates = {key: _day_in(typed.get(key, "")) for key in DATE_FIELDS}
    if not dates["next_action_date"]:
        dates["next_action_date"] = _day_in(f"{typed.get('follow_up', '')} {texts['next_action']}")
    skills = as_list(data["skills"]) if "skills" in data else details.skills(vocabulary, tracker.company)
    evaluations = data.get("evaluations")
    salary = _salary(data.get("salary"), details, tracker)
    return Job(
        job_db_id=tracker.job_db_id,
        tracker_path=locator,
        revision=tracker.revision,
        company=tracker.company or None,
        position=tracker.position or None,
        location=tracker.location or None,
        status=tracker.status.name,
        url=tracker.reference_link or None,
        remote=typed_remote(typed["remote"]) if "remote" in typed else details.remote,
        salary=salary,
        salary_text=None if salary or isinstance(data.get("salary"), dict) else typed.get("salary"),
        company_guess=None if tracker.company else typed.get("company_guess"),
        position_guess=None if tracker.position else typed.get("position_guess"),
        salary_estimate=_estimate(data.get("salary_estimate"), details, tracker),
        language=typed.get("language") or details.language,
        skills=list({name.casefold(): name for name in (*skills, *as_list(data.get("more_skills", [])))}.values()),
        years_wanted=_years_wanted(typed.get("years_wanted", ""), details),
        closed=is_yes(typed.get("closed", "")),
        build=tracker.builds,
        profile=tracker.profile or None,
        status_dates=read_status_dates(tracker),
        why=why_of(tracker) or None,
        unclear_dates=[key for key in DATE_FIELDS if key in typed and not _day_in(typed[key])],
        custom={key: value for key, value in data.items() if key not in BUILT_IN_FIELDS},
        evaluations=evaluations if isinstance(evaluations, dict) else {},
        **texts,
        **dates,
    )


def description_key(description: str) -> str:
    """A digest that is the same for two pastes of one text."""
    return digest_of(fold(description.replace("+", "p").replace("#", " ")))


def is_yes(typed: str) -> bool:
    return fold(typed) in ("true", "yes", "y", "1", "ja", "oui")


def _day_in(typed: str) -> str | None:
    """A browser's date field gives the year 0027 for `27`."""
    day = iso_date(re.sub(r"\b00(?=\d\d-\d\d-\d\d)", "20", typed))
    return day if day and day >= EARLIEST_DAY else None


def _years_wanted(typed: str, details: Details) -> int | None:
    if match := re.match(r"\d\d?\b", typed):
        return int(match[0])
    return details.years.value if details.years else None


def _salary(typed: Any, details: Details, tracker: Tracker) -> Salary | None:
    if isinstance(typed, dict):
        return salary_of(*(as_text(typed.get(key, "")) for key in ("min", "max", "currency", "period")))
    text = as_text(typed or "")
    has_dollars = "$" in (text or tracker.description) and tracker.location
    country = min(countries_in(tracker.location, guess=True), default="") if has_dollars else ""
    return read_salary(text, country) if text else details.salary(country)


def _estimate(typed: Any, details: Details, tracker: Tracker) -> Estimate | None:
    pay = _salary(typed, details, tracker) if typed else None
    parts = typed if isinstance(typed, dict) else {}
    return Estimate(pay, as_text(parts.get("confidence", "low")), as_text(parts.get("reason", ""))) if pay else None


def _own_industry(industry: str | None, own: tuple[str, ...]) -> str | None:
    """If the person lists their own industries, a job's industry is one of those or None."""
    if not own or not industry:
        return industry
    ours = {industry, *industries_in(fold(industry))}
    return next((one for one in own if fold(one) == fold(industry) or ours & {one, *industries_in(fold(one))}), None)
