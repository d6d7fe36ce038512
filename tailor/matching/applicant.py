"""What matching needs to know of a person: years and seniority from their dates, languages, credentials and wishes."""

from dataclasses import dataclass
from datetime import date

from tailor.jobs.details import industries_in
from tailor.jobs.phrases import first_key
from tailor.language.dates import STILL, months_of
from tailor.language.inline import plain
from tailor.language.vocabulary import Vocabulary
from tailor.language.words import fold
from tailor.matching.conditions import says
from tailor.matching.evidence import Career
from tailor.profile.facts import facts_of
from tailor.profile.model import Entry, Profile
from tailor.profile.preferences import Preferences

LEVELS = ("intern", "junior", "mid", "senior", "lead", "director", "executive")
_YEARS_FOR = {"senior": 6, "mid": 2, "junior": 0}
_RECENT_MONTHS = 36


@dataclass(frozen=True)
class Applicant:
    career: Career
    vocabulary: Vocabulary
    preferences: Preferences
    years: float | None
    """Covered by at least one role. None where no role has dates."""
    seniority: str | None
    seniority_basis: str
    languages: dict[str, str]
    """Each with the profile's line."""
    location: str
    needs_visa: bool | None
    lines: tuple[str, ...]
    """All that the profile says, but for the ways to reach the person."""
    industries: dict[str, str]
    """Each with a line that shows it."""

    @classmethod
    def of(
        cls, profile: Profile, career: Career, vocabulary: Vocabulary, preferences: Preferences, today: date
    ) -> "Applicant":
        facts, now, roles = facts_of(profile), today.year * 12 + today.month, profile.entries("experience")
        spans = [(start, min(end, now)) for start, end in (months_of(role.period) for role in roles) if start]
        years = (
            round(len({month for start, end in spans for month in range(start, end + 1)}) / 12, 1) if spans else None
        )
        spoken = {}
        for one in facts.languages:
            names = (
                mention.skill.name
                for mention in vocabulary.find(one.language, "en")
                if mention.skill.kind == "languages"
            )
            spoken[next(names, one.language)] = ": ".join(filter(None, (one.language, one.level)))
        said = fold(" ".join([profile.narrative, *(line.text for line in profile.contacts), *career.texts.values()]))
        is_needed = says("visa", "needed").search(said) and not says("visa", "not_needed").search(said)
        needs_visa = preferences.visa_need if preferences.visa_need is not None else True if is_needed else None
        lines = tuple(map(plain, (*(role.organization for role in roles), *career.texts.values())))
        industries = {name: line for line in reversed(lines) for name in industries_in(fold(line))}
        return cls(
            career,
            vocabulary,
            preferences,
            years,
            *_seniority(roles, years, now),
            spoken,
            facts.location or "",
            needs_visa,
            lines,
            dict(sorted(industries.items())),
        )


def _seniority(roles: list[Entry], years: float | None, now: int) -> tuple[str | None, str]:
    """The higher of what the years give and what a recent title says."""
    if years is None:
        return None, ""
    found = [(next(level for level, least in _YEARS_FOR.items() if years >= least), f"{years:g} years of work")]
    latest = min(max(months_of(role.period)[1] for role in roles), now, STILL)
    for role in roles:
        if months_of(role.period)[1] >= latest - _RECENT_MONTHS and (level := first_key("seniority", fold(role.title))):
            found.append((level, plain(", ".join(filter(None, (role.title, role.organization))))))
    return max(reversed(found), key=lambda one: LEVELS.index(one[0]))
