"""Several sources as one Profile. Markdown's wording stands, the CV fills in, and no disagreement is settled here."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from tailor.language.dates import STILL, Period, months_of
from tailor.language.inline import plain
from tailor.language.words import fold
from tailor.profile import spelling
from tailor.profile.contacts import link_identity, read_contact
from tailor.profile.facts import ENTRY_FIELDS, languages_in, name_entries
from tailor.profile.lists import skill_group, skill_line
from tailor.profile.model import ENTRY_KINDS, Doubt, Entry, Origin, Profile, Section, Statement

_CONTACTS = {"email": spelling.same_email, "phone": spelling.same_phone}


@dataclass
class Conflict:
    """Sources that give one fact in ways that cannot all be true."""

    path: str
    values: list[tuple[str, Origin]]


@dataclass
class Merged:
    profile: Profile
    conflicts: list[Conflict] = field(default_factory=list)


def merge(sources: list[Profile]) -> Merged:
    """Where they only word a fact differently, the earlier source stands."""
    merged = Merged(deepcopy(sources[0]))
    name_entries(merged.profile)
    for source in map(deepcopy, sources[1:]):
        name_entries(source)
        _Merger(merged).add(source)
        name_entries(merged.profile)
    return merged


def are_strangers(one: Profile, other: Profile) -> bool:
    """Whether the two have neither a name, nor a way to reach them, nor a job or a degree in common."""
    if not (one.name and other.name) or spelling.same_name(one.name, other.name):
        return False
    reached = [
        {fold(c.value) for line in p.contacts if (c := read_contact(line.text)).kind in _CONTACTS} for p in (one, other)
    ]
    shared = (_pairs(one.entries(kind), other.entries(kind), kind) for kind in ENTRY_KINDS)
    has_history = all(any(map(profile.entries, ENTRY_KINDS)) for profile in (one, other))
    return has_history and not reached[0] & reached[1] and not any(shared)


class _Merger:
    def __init__(self, merged: Merged) -> None:
        self._merged = merged
        self._profile = merged.profile

    def add(self, source: Profile) -> None:
        profile = self._profile
        if not profile.name:
            profile.name, profile.at, profile.language = source.name, source.at, source.language
        elif source.name and not spelling.same_name(profile.name, source.name):
            self._conflict("name", (profile.name, profile.at), (source.name, source.at))
        if not profile.headline:
            profile.headline, profile.headline_at = source.headline, source.headline_at
        self._contacts(source.contacts)
        matched = {id(new) for kind in ENTRY_KINDS for new in self._shared_entries(source, kind)}
        for section in source.sections:
            self._section(section, [entry for entry in section.entries if id(entry) not in matched])
        for signal, items in source.signals.items():
            profile.signals[signal] = list(dict.fromkeys([*profile.signals.get(signal, []), *items]))
        profile.narrative = "\n".join(filter(None, (profile.narrative, source.narrative)))
        profile.doubts += source.doubts

    def _conflict(self, path: str, old: tuple[str, Origin], new: tuple[str, Origin]) -> None:
        if earlier := next((conflict for conflict in self._merged.conflicts if conflict.path == path), None):
            earlier.values.append(new)
        else:
            self._merged.conflicts.append(Conflict(path, [old, new]))

    def _contacts(self, lines: list[Statement]) -> None:
        own = [(read_contact(line.text), line) for line in self._profile.contacts]
        new = [(read_contact(line.text), line) for line in lines]
        for kind, same in _CONTACTS.items():
            olds, news = ([(c.value, line.at) for c, line in side if c.kind == kind] for side in (own, new))
            if olds and news and not any(same(old, value) for old, _ in olds for value, _ in news):
                self._conflict(kind, olds[0], news[0])
        links = {link_identity(contact.value) for contact, _ in own if contact.kind == "link"}
        for contact, line in new:
            alike = [old.value for old, _ in own if old.kind == contact.kind]
            if contact.kind == "link":
                self._profile.contacts += [line] * (link_identity(contact.value) not in links)
            elif contact.kind == "other":
                self._profile.contacts += [line] * (not own)
            elif not alike:
                self._profile.contacts.append(line)
            elif contact.kind == "location" and not _share_a_word(alike[0], contact.value):
                self._profile.doubts.append(
                    Doubt(f"it gives the place `{contact.value}`; `{alike[0]}` prints", line.at)
                )

    def _shared_entries(self, source: Profile, kind: str) -> Iterator[Entry]:
        for old, new in _pairs(self._profile.entries(kind), source.entries(kind), kind):
            is_reversed = not _same_title(kind)(old.title, new.title) and spelling.same_words(
                old.title, new.organization
            )
            if is_reversed and spelling.same_words(old.organization, new.title):
                new.title, new.organization = new.organization, new.title
            self._texts(old, new, kind)
            self._dates(old, new, f"{kind}.{old.id}")
            old.statements = old.statements or new.statements
            yield new

    def _texts(self, old: Entry, new: Entry, kind: str) -> None:
        checks = {"title": _same_title(kind), "organization": spelling.same_organization, "location": _share_a_word}
        said = fold(plain(f"{old.title} {old.organization} {old.location}"))
        for name, own in ENTRY_FIELDS[kind].items():
            was, value = getattr(old, own), getattr(new, own)
            if not value or (fold(plain(value)) in said and not was):
                continue
            if not was:
                setattr(old, own, value)
                old.origins[own] = new.origin(own)
            elif checks[own](was, value):
                continue
            elif own == "location":
                self._profile.doubts.append(Doubt(f"it gives the place `{value}`; `{was}` prints", new.origin(own)))
            else:
                self._conflict(f"{kind}.{old.id}.{name}", (was, old.origin(own)), (value, new.origin(own)))

    def _dates(self, old: Entry, new: Entry, path: str) -> None:
        if not old.period or not old.period.start:
            old.period, old.origins["period"] = new.period or old.period, (new if new.period else old).origin("period")
            return
        if not new.period or not new.period.start:
            return
        # One date alone, as of a graduation, says nothing of when it began.
        is_single = old.period.start == old.period.end or new.period.start == new.period.end
        for name in ("end",) if is_single and path.startswith("education") else ("start", "end"):
            was, value = getattr(old.period, name), getattr(new.period, name)
            if not spelling.same_date(was, value):
                self._conflict(f"{path}.{name}", (was, old.origin("period")), (value, new.origin("period")))

    def _section(self, new: Section, entries: list[Entry]) -> None:
        alike = [one for one in self._profile.sections if one.kind == new.kind]
        home = next((one for one in alike if fold(one.title) == fold(new.title)), None)
        home = home or (alike[0] if alike and new.kind != "other" else None)
        for entry in entries:
            entry.id = ""
        if home is None:
            self._profile.sections += [replace(new, entries=entries)] * bool(new.statements or entries)
        elif new.kind != "summary":
            home.statements += self._unsaid(new, [line for one in alike for line in one.statements], home)
            if new.kind not in ENTRY_KINDS:
                matched = [pair[1] for pair in _pairs(home.entries, entries, "projects")]
                said = [line.text for line in home.statements]
                entries = [one for one in entries if one not in matched and not _is_said(one.title, said)]
            for entry in entries:
                home.insert_by_date(entry)

    def _unsaid(self, new: Section, old: list[Statement], home: Section) -> Iterator[Statement]:
        if new.kind == "skills":
            yield from _more_skills(new.statements, old)
        elif new.kind == "languages":
            spoken = {fold(name) for line in old for name, _ in languages_in(line.text)}
            yield from (
                line for line in new.statements if not any(fold(n) in spoken for n, _ in languages_in(line.text))
            )
        else:
            said = [line.text for line in old] + [entry.title for entry in home.entries]
            yield from (line for line in new.statements if not _is_said(line.text, said))


def _more_skills(new: list[Statement], old: list[Statement]) -> Iterator[Statement]:
    known = {plain(skill).casefold() for line in old for skill in skill_group(line.text)[1]}
    for line in new:
        label, skills = skill_group(line.text)
        if missing := [skill for skill in skills if plain(skill).casefold() not in known]:
            group = next((one for one in old if label and fold(skill_group(one.text)[0]) == fold(label)), None)
            if group:
                group.text += f", {', '.join(missing)}"
            else:
                yield replace(line, text=skill_line(label, missing))


def _is_said(text: str, said: list[str]) -> bool:
    words = fold(plain(text))[:300]
    others = [other for one in said[:200] if (other := fold(plain(one))[:300])]
    return any(
        words in other or other in words or SequenceMatcher(None, words, other).ratio() > 0.8 for other in others
    )


def _share_a_word(one: str, other: str) -> bool:
    return bool(set(fold(one).split()) & set(fold(other).split()))


def _same_title(kind: str) -> Callable[[str, str], bool]:
    return {"experience": spelling.same_title, "education": spelling.same_degree}.get(kind, spelling.same_organization)


def _pairs(olds: list[Entry], news: list[Entry], kind: str) -> list[tuple[Entry, Entry]]:
    """The entries that are one job, degree or project, the likeliest first."""
    scored = [(_likeness(old, new, kind), at, to) for at, old in enumerate(olds) for to, new in enumerate(news)]
    pairs: dict[int, int] = {}
    for score, at, to in sorted(scored, key=lambda item: -item[0]):
        if score and at not in pairs and to not in pairs.values():
            pairs[at] = to
    return [(olds[at], news[to]) for at, to in sorted(pairs.items())]


def _likeness(old: Entry, new: Entry, kind: str) -> float:
    """0 unless two of the organization, the title, the time and the bullets agree."""
    names = [(old.organization, new.organization), (old.organization, new.title), (old.title, new.organization)]
    organization = any(one and other and spelling.same_organization(one, other) for one, other in names)
    title = bool(old.title and new.title) and _same_title(kind)(old.title, new.title)
    bullets = bool(
        {fold(plain(line.text)) for line in old.statements if len(line.text) > 30}
        & {fold(plain(line.text)) for line in new.statements}
    )
    if kind == "projects":
        return 2 * title + bullets
    overlap, is_dated = _overlap(old.period, new.period), bool(old.period and new.period)
    agree = [organization, title, bullets, overlap > (0.5 if organization else 0.8)]
    lacks_the_rest = organization and not is_dated and not (old.title and new.title)
    return 2 * organization + 1.5 * title + bullets + 3 * overlap if sum(agree) > 1 or lacks_the_rest else 0


def _overlap(one: Period | None, other: Period | None) -> float:
    """Between 0 and 1. Two that go on still are compared by their starts."""
    (start, end), (begin, stop) = months_of(one), months_of(other)
    if not (start and begin and one and other):
        return 0
    if spelling.same_date(one.start, other.start) or (spelling.same_date(one.end, other.end) and end != STILL):
        return 1 if spelling.same_date(one.start, other.start) and spelling.same_date(one.end, other.end) else 0.7
    now = max(date for date in (start, end, begin, stop) if date != STILL) + 24
    end, stop = min(end, now), min(stop, now)
    return 0.7 * max(min(end, stop) - max(start, begin), 0) / max(min(end - start, stop - begin), 1)
