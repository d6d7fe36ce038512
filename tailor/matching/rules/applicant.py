"""A person's circumstances: seniority, industries, home and visa. They count in a match, and in no document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from tailor.career.facts import facts_of
from tailor.career.model import Profile
from tailor.career.preferences import Preferences
from tailor.jobs.job import Job
from tailor.jobs.posting.details import Details, industries_in
from tailor.jobs.posting.patterns import first_matching_key
from tailor.language.gazetteer import Area, Town, areas_named, countries_in, locate
from tailor.language.words import fold, shortened
from tailor.matching.evidence import ComponentName, EvidenceRow
from tailor.matching.requirements.conditions import Condition, circumstances_of, says
from tailor.matching.requirements.reading import LONGEST_QUOTE
from tailor.matching.rules.career_index import CareerIndex
from tailor.matching.rules.verdicts import UNKNOWN, Verdict, met_by
from tailor.matching.rules.years import roles_like, years_covered
from tailor.workspace.concurrency.lazy import lazy

LEVELS = ("intern", "junior", "mid", "senior", "lead", "director", "executive")
_YEARS_FOR = {"senior": 6, "mid": 2, "junior": 0}
_RECENT_MONTHS = 36
_SHARE_FOR_EACH_LEVEL_SHORT = 0.35
_NEARBY_KM = 80
_EXCEPTION = re.compile(
    r"(?i)\b(?:except|excluding|other than|exception of|not|unable to|cannot|can['’]t|don['’]t|ineligible)\b"
)


@dataclass(frozen=True)
class Applicant:
    profile: Profile
    career: CareerIndex
    preferences: Preferences
    today: date

    def circumstances(self, job: Job, details: Details) -> Iterator[EvidenceRow]:
        def row(component: ComponentName, name: str, quote: str, verdict: Verdict) -> EvidenceRow:
            unjudged = EvidenceRow(component, name, "unknown", shortened(quote, LONGEST_QUOTE), None)
            return unjudged.with_verdict(verdict, self.career, "rules")

        if job.seniority in LEVELS:
            yield row("experience", job.seniority, job.position or "", self._seniority(job.seniority, job.position))
        elif job.position and details.sentences:
            roles = roles_like(job.position, self.career)
            yield row("experience", "a role like it", job.position, met_by(role.id for role in roles) or UNKNOWN)
        if job.industry:
            domain = row("domain", job.industry, f"industry: {job.industry}", self._industry(job.industry))
            yield replace(domain, level="preferred")
        verdicts = [
            (one, self._meets(one, job.location or "")) for one in circumstances_of(details, job.location or "")
        ]
        for kind in ("visa", "place"):
            if of_kind := [pair for pair in verdicts if pair[0].kind == kind and pair[1]]:
                condition, verdict = max(of_kind, key=lambda pair: bool(pair[1] and pair[1].state == "missing"))
                yield row("hard_requirements", kind, condition.quote, verdict or UNKNOWN)
        if self.preferences.remote == "only" and job.remote in ("onsite", "hybrid"):
            quote, verdict = details.remote_quote, Verdict("missing", reason="wants only remote work")
            yield row("hard_requirements", f"place: {job.remote}", quote or f"remote: {job.remote}", verdict)

    def _seniority(self, wanted: str, position: str | None) -> Verdict:
        """The higher of the levels that the years and a recent title give, in the roles that are like the job."""
        if not (roles := roles_like(position or "", self.career)):
            return UNKNOWN
        years = years_covered(roles, self.today)
        found = [(next(level for level, least in _YEARS_FOR.items() if years >= least), f"{years:g} years of work")]
        latest = min(max(role.months.stop for role in roles), self.today.year * 12 + self.today.month)
        for role in roles:
            level = first_matching_key("seniority", fold(self.career.texts.texts[role.id]))
            if level and role.months.stop >= latest - _RECENT_MONTHS:
                found.append((level, self.career.words[role.id]))
        held, basis = max(reversed(found), key=lambda one: LEVELS.index(one[0]))
        levels_short = LEVELS.index(wanted) - LEVELS.index(held)
        share = max(1 - levels_short * _SHARE_FOR_EACH_LEVEL_SHORT, 0)
        return Verdict("met" if levels_short <= 0 else "partly", (roles[0].id,), f"{held}, by {basis}", share)

    def _industry(self, industry: str) -> Verdict:
        """An employer's name seldom tells its industry, so a career is never known to lack one."""
        words = fold(industry)
        lines = [
            self._industries[name] for name in sorted({industry, *industries_in(words)}) if name in self._industries
        ]
        lines += [line for line, folded in self._folded_lines.items() if f" {words} " in f" {folded} "]
        return Verdict("met", (lines[0],)) if lines else UNKNOWN

    @lazy
    def _folded_lines(self) -> dict[str, str]:
        return {line: fold(words) for line, words in self.career.words.items()}

    @lazy
    def _industries(self) -> dict[str, str]:
        return {name: line for line, words in reversed(self._folded_lines.items()) for name in industries_in(words)}

    @lazy
    def _needs_visa(self) -> bool | None:
        if self.preferences.visa_need is not None:
            return self.preferences.visa_need
        said = " ".join([self.profile.narrative, self.career.home, *self.career.words.values()])
        return True if says(said, "visa", "needed") and not says(said, "visa", "not_needed") else None

    @lazy
    def _places(self) -> list[str]:
        """The person's home, and the places that they would move to."""
        places = (self.preferences.home, facts_of(self.profile).location, *self.preferences.places)
        return [place for place in places if place and countries_in(place)]

    def _meets(self, condition: Condition, job_location: str) -> Verdict | None:
        if condition.kind == "place":
            return self._place(condition.quote, job_location)
        if self._needs_visa is None:
            return Verdict("unknown", reason="the search preferences do not say whether a visa is needed")
        return Verdict("missing", reason="needs a visa") if self._needs_visa else Verdict("met", reason="needs no visa")

    def _place(self, quote: str, job_location: str) -> Verdict | None:
        """None for an exception that turns out to name no place."""
        home = next(filter(None, map(locate, self._places)), None)
        allowed, *exception = _EXCEPTION.split(quote, maxsplit=1)
        if exception and re.search(r"(?i)eligible\W*$", quote):  # As in `Residents of Ohio are not eligible`.
            allowed, exception = "", [allowed]
        inside, outside = (areas_named(f"in {part}.", home) for part in (allowed, "".join(exception)))
        if not any(outside):
            if not says(quote, "place", "must") and quote != job_location:
                return None
            inside = areas_named(f"in {quote}.", home)
            inside = inside if any(inside) else areas_named(job_location, home)
        if not self._places:
            return Verdict("unknown", reason="the profile gives no place")
        if not any(inside) and not any(outside):
            return Verdict("unknown", reason="the place is not known")
        states = []
        for place in self._places:
            is_inside = _is_within(place, *inside) if any(inside) else True
            is_excepted = _is_within(place, *outside) if any(outside) else False
            if is_inside and is_excepted is False:
                return Verdict("met", reason=place)
            states.append("missing" if is_inside is False or is_excepted else "unknown")
        return Verdict("unknown" if "unknown" in states else "missing", reason=f"based in {self._places[0]}")


def _is_within(place: str, areas: set[Area], towns: list[Town]) -> bool | None:
    """None if the place is in the right country, but is too vague to tell."""
    if town := locate(place):
        return any(town.km_to(other) < _NEARBY_KM for other in towns) if towns else town.is_in(areas)
    countries = countries_in(place)
    if not towns and any((country, "") in areas for country in countries):
        return True
    wanted_countries = {country for country, _ in areas} | {town.country for town in towns}
    return None if countries & wanted_countries else False
