"""Merging several sources into one Profile. Later sources fill gaps, and disagreements are listed, never settled."""

from collections.abc import Container, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from tailor.career.contacts import link_identity, read_contact
from tailor.career.facts import ENTRY_FIELDS, assign_entry_ids, languages_in
from tailor.career.lists import format_skill_line, parse_skill_line
from tailor.career.merge import spelling
from tailor.career.merge.pairing import is_promotion, pair_entries, title_comparison
from tailor.career.merge.spelling import comparable, same_organization, same_whole_organization, same_words
from tailor.career.model import ENTRY_KINDS, Doubt, Entry, Origin, Profile, Section, Statement
from tailor.language.dates import PRESENT
from tailor.language.inline import plain
from tailor.language.vocabulary import load_vocabulary
from tailor.language.words import fold
from tailor.workspace.folder import SKILLS
from tailor.workspace.notices import Notice

_SAME_CONTACT = {"email": spelling.same_email, "phone": spelling.same_phone}


@dataclass
class Conflict:
    """A fact whose sources cannot all be right. Only the person can settle it."""

    path: str
    values: list[tuple[str, Origin]]
    note: str = ""
    entries: list[Entry] = field(default_factory=list)
    """If the fact belongs to an entry: that entry, and then the later source's."""


@dataclass
class Merged:
    profile: Profile
    conflicts: list[Conflict] = field(default_factory=list)
    unused_lines: list[tuple[str, Entry, Statement]] = field(default_factory=list)
    """A later source's new lines for an entry that already has lines, each after the entry's kind and the entry."""


def merge(sources: list[Profile], separate: Container[str] = (), *, fills_entries: bool = True) -> Merged:
    """Where sources only word a fact differently, the earlier wins. Entries whose paths are `separate` are not paired.

    With `fills_entries`, an entry that has no lines gets those of a later source.
    """
    merged = Merged(deepcopy(sources[0]))
    assign_entry_ids(merged.profile)
    for source in map(deepcopy, sources[1:]):
        assign_entry_ids(source)
        _Merger(merged, merged.profile, separate, fills_entries).add(source)
    return merged


def are_strangers(one: Profile, other: Profile) -> bool:
    """Whether the two share no name, e-mail address, phone number, job, degree or project."""

    def contacts(profile: Profile) -> set[str]:
        read = (read_contact(line.text) for line in profile.contacts)
        return {fold(contact.value) for contact in read if contact.kind in _SAME_CONTACT}

    if not (one.name and other.name) or spelling.same_name(one.name, other.name):
        return False
    both_have_entries = all(any(map(profile.entries, ENTRY_KINDS)) for profile in (one, other))
    shared_entries = (pair_entries(one.entries(kind), other.entries(kind), kind) for kind in ENTRY_KINDS)
    return both_have_entries and not contacts(one) & contacts(other) and not any(shared_entries)


def is_another_person(master: Profile, other: Profile) -> bool:
    """This says yes sooner than `are_strangers`, because what is merged into a master resume stays there."""
    if other.name and spelling.same_name(master.name, other.name):
        return False
    own, theirs = ([read_contact(line.text) for line in profile.contacts] for profile in (master, other))
    pairs = [(old, new) for old in own for new in theirs if old.kind == new.kind and old.kind in _SAME_CONTACT]
    if any(_SAME_CONTACT[old.kind](old.value, new.value) for old, new in pairs):
        return False
    shared_roles = pair_entries(master.entries("experience"), other.entries("experience"), "experience")
    return bool(other.name or pairs) and not shared_roles


@dataclass
class _Merger:
    merged: Merged
    profile: Profile
    separate: Container[str]
    fills_entries: bool

    def add(self, source: Profile) -> None:
        profile = self.profile
        if not profile.name:
            profile.name, profile.at, profile.language = source.name, source.at, source.language
        elif source.name and not spelling.same_name(profile.name, source.name):
            self._add_conflict("name", (profile.name, profile.at), (source.name, source.at))
        if not profile.headline:
            profile.headline, profile.headline_at = source.headline, source.headline_at
        profile.headline_variants = profile.headline_variants or source.headline_variants
        self._merge_contacts(source.contacts)
        old_roles = profile.entries("experience")
        _recognize_bare_employers(old_roles, source.entries("experience"))
        _recognize_bare_employers(source.entries("experience"), old_roles)
        paired = set()
        for kind in ENTRY_KINDS:
            own = [entry for entry in profile.entries(kind) if f"{kind}.{entry.id}" not in self.separate]
            for old, new in pair_entries(own, source.entries(kind), kind):
                self._merge_entry(old, new, kind)
                paired.add(id(new))
        for section in source.sections:
            self._merge_section(section, [entry for entry in section.entries if id(entry) not in paired])
        for signal, items in source.signals.items():
            profile.signals[signal] = list(dict.fromkeys([*profile.signals.get(signal, []), *items]))
        profile.narrative = "\n".join(filter(None, (profile.narrative, source.narrative)))
        profile.doubts += source.doubts
        assign_entry_ids(profile)
        for role in source.entries("experience"):
            if id(role) not in paired:
                self._check_added_role(role, old_roles)

    def _check_added_role(self, new: Entry, old_roles: list[Entry]) -> None:
        """Report a role that a promotion may have ended, and one that may now print twice."""
        for earlier, later in (pair for old in old_roles for pair in ((old, new), (new, old)) if is_promotion(*pair)):
            assert later.period
            values = [(later.period.start, later.origin("period")), (PRESENT, earlier.origin("period"))]
            note = Notice(
                "promotion_or_both",
                f"`{later.title}` began then. If you still hold both roles, write `present`.",
                title=later.title,
            )
            self.merged.conflicts.append(Conflict(f"experience.{earlier.id}.end", values, note, [earlier]))
        undated = [old for old in old_roles if old.organization and not (old.period and new.period)]
        duplicates = [old.at for old in undated if same_organization(old.organization, new.organization)]
        for line in self.profile.statements("experience"):
            if fold(new.organization) and fold(new.organization).split()[0] in fold(line.text).split():
                duplicates.append(line.at)
        if duplicates:
            message = Notice(
                "role_may_be_twice",
                f"this may be the role `{new.title}` of {new.at} again, and both print. Give it dates",
                title=new.title,
            )
            self._add_doubt(message, duplicates[0])

    def _add_doubt(self, message: str, at: Origin) -> None:
        self.profile.doubts.append(Doubt(message, at))

    def _add_conflict(self, path: str, old: tuple[str, Origin], new: tuple[str, Origin], *entries: Entry) -> None:
        if earlier := next((conflict for conflict in self.merged.conflicts if conflict.path == path), None):
            earlier.values.append(new)
        else:
            note = Notice(
                "may_be_two_entries",
                f"If these are two entries, write `{path.rpartition('.')[0]}.separate: true` instead.",
                path=f"{path.rpartition('.')[0]}.separate",
            )
            self.merged.conflicts.append(Conflict(path, [old, new], note if entries else "", list(entries)))

    def _merge_contacts(self, lines: list[Statement]) -> None:
        own = [(read_contact(line.text), line) for line in self.profile.contacts]
        new = [(read_contact(line.text), line) for line in lines]
        for kind, same in _SAME_CONTACT.items():
            olds, news = ([(one.value, line.at) for one, line in side if one.kind == kind] for side in (own, new))
            if olds and news and not any(same(old, value) for old, _ in olds for value, _ in news):
                self._add_conflict(kind, olds[0], news[0])
        for contact, line in new:
            known = [old.value for old, _ in own if old.kind == contact.kind]
            if contact.kind == "link":
                is_new = link_identity(contact.value) not in map(link_identity, known)
            else:
                is_new = not own if contact.kind == "other" else not known
            if is_new:
                self.profile.contacts.append(line)
            elif contact.kind == "location" and not _share_a_word(known[0], contact.value):
                self._add_doubt(
                    Notice(
                        "other_value_prints",
                        f"it gives the place `{contact.value}`; `{known[0]}` prints",
                        other=contact.value,
                        prints=known[0],
                    ),
                    line.at,
                )

    def _merge_entry(self, old: Entry, new: Entry, kind: str) -> None:
        old.other_ids.append(new.id)
        is_swapped = same_words(old.title, new.organization) and same_words(old.organization, new.title)
        if is_swapped and not title_comparison(kind)(old.title, new.title):
            new.title, new.organization = new.organization, new.title
        self._merge_heading(old, new, kind)
        self._merge_dates(old, new, kind)
        if self.fills_entries and not old.statements:
            old.statements = new.statements
        self.merged.unused_lines += [(kind, old, line) for line in _lines_that_add_something(old, new)]

    def _merge_heading(self, old: Entry, new: Entry, kind: str) -> None:
        same = {"title": title_comparison(kind), "organization": same_organization, "location": _share_a_word}
        heading = comparable(f"{old.title} {old.organization} {old.location}")
        for public_name, name in ENTRY_FIELDS[kind].items():
            was, value, at = getattr(old, name), getattr(new, name), new.origin(name)
            if not value or (not was and comparable(value) in heading):
                continue
            if not was:
                setattr(old, name, value)
                old.origins[name] = at
            elif same[name](was, value):
                if name == "organization" and not same_whole_organization(was, value):
                    self._add_doubt(
                        Notice("taken_for_same_employer", f"`{value}` was taken for `{was}`", other=value, prints=was),
                        at,
                    )
            elif name == "location":
                self._add_doubt(
                    Notice(
                        "other_value_prints", f"it gives the place `{value}`; `{was}` prints", other=value, prints=was
                    ),
                    at,
                )
            else:
                self._add_conflict(f"{kind}.{old.id}.{public_name}", (was, old.origin(name)), (value, at), old, new)

    def _merge_dates(self, old: Entry, new: Entry, kind: str) -> None:
        if not old.period or not old.period.start:
            source = new if new.period else old
            old.period, old.origins["period"] = source.period, source.origin("period")
            return
        if not new.period or not new.period.start:
            return
        dates = [(old.period.start, new.period.start), (old.period.end, new.period.end)]
        is_more_exact = all(now.startswith(was) for was, now in dates) and any(now != was for was, now in dates)
        if is_more_exact:
            old.period, old.origins["period"] = new.period, new.origin("period")
        # A graduation date alone does not say when the studies began.
        is_single_date = old.period.start == old.period.end or new.period.start == new.period.end
        for name in ("end",) if is_single_date and kind == "education" else ("start", "end"):
            was, now = getattr(old.period, name), getattr(new.period, name)
            if not spelling.same_date(was, now):
                path = f"{kind}.{old.id}.{name}"
                self._add_conflict(path, (was, old.origin("period")), (now, new.origin("period")), old, new)

    def _merge_section(self, new: Section, entries: list[Entry]) -> None:
        """`entries` are those of the section that were paired with none of the profile's."""
        same_kind = [one for one in self.profile.sections if one.kind == new.kind]
        target = next((one for one in same_kind if fold(one.title) == fold(new.title)), None)
        if target is None and same_kind and new.kind != "other":
            target = same_kind[0]
        for entry in entries:
            entry.id = ""
        if target is None:
            if new.statements or entries:
                self.profile.sections.append(replace(new, entries=entries))
        elif new.kind != "summary":
            target.statements += self._new_lines(new, [line for one in same_kind for line in one.statements], target)
            if new.kind not in ENTRY_KINDS:
                paired = [entry for _, entry in pair_entries(target.entries, entries, "projects")]
                texts = [line.text for line in target.statements]
                entries = [one for one in entries if one not in paired and not _resembles_any(one.title, texts)]
            for entry in entries:
                target.insert_by_date(entry)

    def _new_lines(self, new: Section, old: list[Statement], target: Section) -> Iterator[Statement]:
        if new.kind == "skills":
            return _merge_skills(new.statements, old)
        if new.kind == "languages":
            return self._new_languages(new.statements, old)
        under_entries = [line for entry in target.entries for line in entry.statements]
        texts = [line.text for line in (*old, *under_entries)] + [entry.title for entry in target.entries]
        return (line for line in new.statements if not _resembles_any(line.text, texts))

    def _new_languages(self, new: list[Statement], old: list[Statement]) -> Iterator[Statement]:
        levels = {_skill_key(name): level for line in old for name, level in languages_in(line.text)}
        for line in new:
            known = [(name, level) for name, level in languages_in(line.text) if _skill_key(name) in levels]
            if not known:
                yield line
            for name, level in known:
                own = levels[_skill_key(name)]
                if level and own and not _share_a_word(level, own):
                    self._add_doubt(
                        Notice(
                            "other_value_prints",
                            f"it gives {name} as `{level}`; `{own}` prints",
                            other=f"{name}: {level}",
                            prints=f"{name}: {own}",
                        ),
                        line.at,
                    )


def _merge_skills(new: list[Statement], old: list[Statement]) -> Iterator[Statement]:
    """Add each missing skill to the old line that has its label, and yield new lines for the rest."""
    known = {_skill_key(skill) for line in old for skill in parse_skill_line(line.text)[1]}
    for line in new:
        label, skills = parse_skill_line(line.text)
        if missing := [skill for skill in skills if _skill_key(skill) not in known]:
            if group := next((one for one in old if _is_list_with_label(one.text, label)), None):
                group.text += f", {', '.join(missing)}"
            else:
                yield replace(line, text=format_skill_line(label, missing))


def _is_list_with_label(line: str, label: str) -> bool:
    own, items = parse_skill_line(line)
    return fold(own) == fold(label) and (bool(label) or len(items) > 1)


def _skill_key(text: str) -> str:
    """`k8s` has the key of Kubernetes, and `Deutsch` that of German."""
    words = plain(text)
    found = load_vocabulary("", SKILLS).find(words, "en")
    names = (one.skill.name for one in found if one.sure and (one.start, one.end) == (0, len(words)))
    return next(names, words).casefold()


def _recognize_bare_employers(entries: list[Entry], others: list[Entry]) -> None:
    """A heading that is only `Northwind` names an employer, if one of the `others` has that employer."""
    for entry in entries:
        if not entry.organization and any(same_whole_organization(entry.title, one.organization) for one in others):
            entry.title, entry.organization = "", entry.title


def _resembles_any(text: str, texts: list[str]) -> bool:
    words = comparable(text)[:300]
    others = filter(None, (comparable(one)[:300] for one in texts[:200]))
    return any(words in one or one in words or SequenceMatcher(None, words, one).ratio() > 0.8 for one in others)


def _share_a_word(one: str, other: str) -> bool:
    return bool(set(fold(one).split()) & set(fold(other).split()))


def _lines_that_add_something(old: Entry, new: Entry) -> Iterator[Statement]:
    """The unmarked lines of `new` that are mostly new words, or have a number that the nearest old line lacks."""
    old_lines = [set(comparable(line.text).split()) for line in old.statements]
    for line in new.statements:
        words = set(comparable(line.text).split())
        new_words = min((words - known for known in old_lines), key=len, default=words)
        if not line.marks and (len(new_words) > len(words) / 2 or any(word[0].isdigit() for word in new_words)):
            yield line
