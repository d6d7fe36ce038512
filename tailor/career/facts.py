"""A Profile with the field names that replies, generated files and overrides use."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from tailor.career.contacts import read_contact
from tailor.career.lists import list_items, parse_skill_line, spoken_languages
from tailor.career.model import ENTRY_KINDS, SIGNALS, Entry, Origin, Profile, Statement
from tailor.career.tree.derive import without_excluded
from tailor.language.dates import Period, find_period
from tailor.language.inline import plain
from tailor.language.names import degree_score, school_score, without_legal_form
from tailor.language.words import slug_part

ENTRY_FIELDS = {
    "experience": {"title": "title", "organization": "organization", "location": "location"},
    "education": {"degree": "title", "institution": "organization", "location": "location"},
    "projects": {"name": "title", "organization": "organization", "location": "location"},
}
"""For each kind of entry, the public name of each text and the field of `Entry` that holds it."""

_SINGLE_VALUED = ("email", "phone", "location")
_TECHNOLOGIES = re.compile(r"[*_]*(?:technolog\w+|tech stack|stack|tools|built with)[*_ ]*:[*_]* (.+)", re.IGNORECASE)

FactText = Annotated[str, Field(max_length=5000)]
Texts = Annotated[list[FactText], Field(max_length=1000)]


def _as_date(value: Any) -> Any:
    """Accept a date in any form that a CV has."""
    if not isinstance(value, str) or not value.strip():
        return value
    period = f"1999 – {value.strip()[:40]}"  # As the end of a period, `today` and the like are understood too.
    found = find_period(period) if len(value) > 2 else None
    if not found or found[0].typed != period:
        raise ValueError("must be a date such as 2021, 2021-03 or March 2021")
    return found[0].end


_Date = Annotated[str, Field(pattern=r"^(?:(?:19|20)\d\d(?:-(?:0[1-9]|1[0-2]))?|present|)$"), BeforeValidator(_as_date)]
_Start = Annotated[_Date | None, Field(description="`YYYY` or `YYYY-MM`.")]
_End = Annotated[_Date | None, Field(description="`YYYY`, `YYYY-MM` or `present`.")]
_Id = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,120}$")]
_EntryId = Annotated[_Id | None, Field(description="Leave it out for a new entry.")]


class Fact(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class RoleFact(Fact):
    id: _EntryId = None
    organization: FactText | None = None
    title: FactText | None = None
    location: FactText | None = None
    start: _Start = None
    end: _End = None
    bullets: Texts = []


class Degree(Fact):
    id: _EntryId = None
    institution: FactText | None = None
    degree: FactText | None = None
    location: FactText | None = None
    start: _Start = None
    end: _End = None
    bullets: Texts = []


class Project(Fact):
    id: _EntryId = None
    name: FactText | None = None
    organization: FactText | None = None
    technologies: Texts = []
    location: FactText | None = None
    start: _Start = None
    end: _End = None
    bullets: Texts = []


class ProfileLink(Fact):
    label: FactText | None = None
    url: FactText


class SpokenLanguage(Fact):
    language: FactText
    level: FactText | None = None


class OtherSection(Fact):
    title: FactText
    lines: Texts = []
    entries: list[RoleFact] = []


class Facts(Fact):
    """Texts are inline Markdown. What is not known is null."""

    name: FactText | None = None
    headline: FactText | None = None
    email: FactText | None = None
    phone: FactText | None = None
    location: FactText | None = None
    links: list[ProfileLink] = Field(default=[], max_length=100)
    summary: FactText | None = None
    experience: list[RoleFact] = Field(default=[], max_length=200)
    education: list[Degree] = Field(default=[], max_length=200)
    projects: list[Project] = Field(default=[], max_length=200)
    skills: Texts = []
    languages: list[SpokenLanguage] = Field(default=[], max_length=100)
    certifications: Texts = []
    other_sections: list[OtherSection] = Field(default=[], max_length=100)
    """Awards, publications and the like, and lines of a section that belong to none of its entries."""
    strengths: Texts = []
    target_roles: Texts = []
    emphasis: Texts = []
    narrative: Annotated[str, Field(max_length=100_000)] | None = None
    """Like the three lists above it, it never prints."""


ENTRY_MODELS: dict[str, type[Fact]] = {"experience": RoleFact, "education": Degree, "projects": Project}


def facts_of(profile: Profile) -> Facts:
    """The result is not validated, because what a person wrote may exceed the limits of a request."""
    profile = without_excluded(profile)
    values: dict[str, Any] = {"name": profile.name or None, "headline": profile.headline or None}
    for path, value, _ in _simple_facts(profile):
        if path in _SINGLE_VALUED:
            values[path] = values.get(path) or value
        else:
            values.setdefault(path, []).append(value)
    summary = [line.text for line in _without_variants(profile.statements("summary"))]
    values |= {"summary": "\n".join(summary) or None, "narrative": profile.narrative or None}
    values |= {signal: profile.signals.get(signal, []) for signal in SIGNALS}
    values |= {kind: [entry_facts(entry, kind) for entry in profile.entries(kind)] for kind in ENTRY_KINDS}
    return Facts.model_construct(**values, other_sections=list(_other_sections(profile)))


def sources_of(profile: Profile) -> dict[str, Origin]:
    """Where each value was read, by its path. A place in a list counts from 0."""
    profile = without_excluded(profile)
    found = {"name": profile.at}
    if profile.headline_at:
        found["headline"] = profile.headline_at
    counts: Counter[str] = Counter()
    for path, _, at in _simple_facts(profile):
        found.setdefault(path if path in _SINGLE_VALUED else f"{path}.{counts[path]}", at)
        counts[path] += 1
    if summary := next(profile.statements("summary"), None):
        found["summary"] = summary.at
    for kind in ENTRY_KINDS:
        for entry in profile.entries(kind):
            facts, path = entry_facts(entry, kind), f"{kind}.{entry.id}"
            names = {**ENTRY_FIELDS[kind], "start": "period", "end": "period"}
            found |= {f"{path}.{name}": entry.origin(own) for name, own in names.items() if getattr(facts, name)}
            found |= {f"{path}.bullets.{index}": line.at for index, line in enumerate(bullets_of(entry, kind))}
    others = [section for section in profile.sections if section.kind in ("other", "personal")]
    return found | {f"other_sections.{slug_part(section.title)}": section.at for section in others}


def entry_facts(entry: Entry, kind: str) -> Any:
    period = entry.period or Period("", "", "")
    values: dict[str, Any] = {name: getattr(entry, own) or None for name, own in ENTRY_FIELDS[kind].items()}
    values |= {"id": entry.id or None, "start": period.start or None, "end": period.end or None}
    if kind == "education" and period.start == period.end:  # A single date is the date of graduation.
        values["start"] = None
    values["bullets"] = [line.text for line in bullets_of(entry, kind)]
    if kind == "projects":
        line = technologies_line(entry)
        values["technologies"] = list_items(line.text.partition(":")[2].lstrip("*_ ")) if line else []
    return ENTRY_MODELS[kind].model_construct(**values)


def bullets_of(entry: Entry, kind: str) -> list[Statement]:
    listing = technologies_line(entry) if kind == "projects" else None
    return [line for line in _without_variants(entry.statements) if line is not listing]


def technologies_line(entry: Entry) -> Statement | None:
    return next((line for line in entry.statements if _TECHNOLOGIES.fullmatch(line.text)), None)


def assign_entry_ids(profile: Profile) -> None:
    """Give an id to each entry that has none. It is made from the entry's own facts, so no other entry inherits it."""
    for kind in ENTRY_KINDS:
        entries = profile.entries(kind)
        for entry in entries:
            if kind == "education" and not entry.organization and school_score(entry.title) > degree_score(entry.title):
                entry.title, entry.organization = "", entry.title
        short = Counter(entry.id or entry_id(entry, kind) for entry in entries)
        taken = {entry.id for entry in entries}
        for entry in (entry for entry in entries if not entry.id):
            wanted = entry_id(entry, kind, with_title=short[entry_id(entry, kind)] > 1)
            entry.id = unused_id(wanted, taken)
            taken.add(entry.id)


def entry_id(entry: Entry, kind: str, *, with_title: bool = False) -> str:
    name = entry.title if kind == "projects" else entry.organization or entry.title
    words = without_legal_form(slug_part(plain(name)).split("_"))[:4]
    year = entry.period.start[:4] if entry.period and kind != "projects" else ""
    title = slug_part(plain(entry.title)) if with_title else ""
    return "-".join(part for part in ("_".join(words) or "entry", year, title) if part)


def unused_id(wanted: str, taken: set[str]) -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name


def _without_variants(lines: Iterable[Statement]) -> list[Statement]:
    return [line for line in lines if "variant" not in line.marks]


def _simple_facts(profile: Profile) -> Iterator[tuple[str, Any, Origin]]:
    """Each contact, skill, language and certification, with its field's name and where it was read."""
    for line in _without_variants(profile.contacts):
        contact = read_contact(line.text)
        if contact.kind == "link":
            yield "links", ProfileLink.model_construct(label=contact.label, url=contact.value), line.at
        elif contact.kind in _SINGLE_VALUED:
            yield contact.kind, contact.value, line.at
    for line in _without_variants(profile.statements("skills")):
        yield from (("skills", skill, line.at) for skill in parse_skill_line(line.text)[1])
    for line in _without_variants(profile.statements("languages")):
        for language, level in languages_in(line.text):
            yield "languages", SpokenLanguage.model_construct(language=language, level=level or None), line.at
    yield from (
        ("certifications", line.text, line.at) for line in _without_variants(profile.statements("certifications"))
    )


def languages_in(line: str) -> list[tuple[str, str]]:
    """The languages and levels in a line of a Languages section. A language that we do not know counts too."""
    language, _, level = plain(line).partition(": ")
    return spoken_languages(line) or [(language, level)]


def _other_sections(profile: Profile) -> Iterator[OtherSection]:
    for section in profile.sections:
        is_other = section.kind in ("other", "personal")
        lines = (
            [line.text for line in _without_variants(section.statements)]
            if is_other or section.kind in ENTRY_KINDS
            else []
        )
        entries = [] if section.kind in ENTRY_KINDS else [entry_facts(one, "experience") for one in section.entries]
        if lines or entries:
            yield OtherSection.model_construct(title=section.title, lines=lines, entries=entries)
