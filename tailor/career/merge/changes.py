"""Changing a Profile by path, as `experience.acme-2021.title`, and finding the paths in which two differ."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from tailor.career.contacts import link_identity, read_contact
from tailor.career.facts import ENTRY_FIELDS, Facts, entry_id, languages_in, technologies_line, unused_id
from tailor.career.lists import format_skill_line, marks_of_skill, parse_skill_line
from tailor.career.model import ENTRY_KINDS, SIGNALS, Entry, Origin, Profile, Section, Statement, with_owners
from tailor.career.titles import usual_title
from tailor.language.dates import is_in_order, period_between
from tailor.language.inline import escape_markdown, link_target_of, plain
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

ADDED, REMOVED, SEPARATE = "added", "removed", "separate"
FLAGS = (ADDED, REMOVED, SEPARATE)
TOP_FIELDS = tuple(name for name in Facts.model_fields if name not in (*ENTRY_KINDS, "other_sections"))

Changes = dict[str, Any]
"""Values by path: texts, lists of texts, and lists of links or languages. An empty text removes the fact."""


def values_by_path(facts: Facts) -> Changes:
    dumped = facts.model_dump()
    values = {name: dumped[name] for name in TOP_FIELDS}
    for kind in ENTRY_KINDS:
        for entry in dumped[kind]:
            values |= {f"{kind}.{entry['id']}.{name}": value for name, value in entry.items() if name != "id"}
    return {path: "" if value is None else value for path, value in values.items()}


def differences(old: Facts, new: Facts) -> Changes:
    """Only the fields that `new` sets are compared, also within an entry. An entry that its list lacks is removed."""
    before = values_by_path(old)
    changes = new.model_dump(include=new.model_fields_set & set(TOP_FIELDS))
    for kind in (kind for kind in ENTRY_KINDS if kind in new.model_fields_set):
        known = [entry.id for entry in getattr(old, kind)]
        given = {entry.id for entry in getattr(new, kind)}
        changes |= {f"{kind}.{name}.{REMOVED}": True for name in known if name not in given}
        taken = {*known, *given}
        title, organization, _ = ENTRY_FIELDS[kind]
        for entry in getattr(new, kind):
            if entry.id not in known and not (getattr(entry, title) or getattr(entry, organization)):
                raise invalid(
                    Notice("entry_needs_a_name", f"A new entry of `{kind}` needs `{title}` or `{organization}`.")
                )
            dates = (entry.start, entry.end)
            old_dates = (before.get(f"{kind}.{entry.id}.start"), before.get(f"{kind}.{entry.id}.end"))
            if dates != old_dates and all(dates) and not is_in_order(*dates):
                which = f"`{kind}.{entry.id}`" if entry.id else f"An entry of `{kind}`"
                raise invalid(
                    Notice(
                        "dates_refused",
                        f"{which} ends in {entry.end}, before its start in {entry.start}.",
                        dates=f"{entry.start} – {entry.end}",
                    )
                )
            name = entry.id or unused_id(entry_id(_as_entry(entry, kind), kind), taken)
            taken.add(name)
            if name not in known:
                changes[f"{kind}.{name}.{ADDED}"] = True
            fields = entry.model_dump(include=entry.model_fields_set - {"id"})
            changes |= {f"{kind}.{name}.{field}": value for field, value in fields.items()}
    changes = {path: tidy_value(value) for path, value in changes.items()}
    return {path: value for path, value in changes.items() if (value or None) != (tidy_value(before.get(path)) or None)}


def tidy_value(value: Any) -> Any:
    """Remove extra spaces, blank lines and empty items. None becomes an empty text."""
    if isinstance(value, list):
        return [item for item in map(tidy_value, value) if item]
    if isinstance(value, dict):
        return {key: tidy_value(item) for key, item in value.items() if item}
    if isinstance(value, str):
        lines = (" ".join(line.split()) for line in value.encode("utf-8", "replace").decode().splitlines())
        return "\n".join(filter(None, lines))
    return "" if value is None else value


def _as_entry(facts: Any, kind: str) -> Entry:
    entry = Entry("", Origin())
    for name, value in facts.model_dump(exclude={"id"}).items():
        if value:
            _set_in_entry(entry, kind, name, tidy_value(value), entry.at)
    return entry


def profile_from_facts(facts: Facts) -> Profile:
    at = Origin()
    profile = Profile("", at)
    for name in Facts.model_fields:
        if name in ENTRY_KINDS:
            entries = [_as_entry(entry, name) for entry in getattr(facts, name)]
            find_or_add_section(profile, name, at).entries = [
                entry for entry in entries if entry.title or entry.organization
            ]
        elif name in TOP_FIELDS:
            set_fact(profile, name, tidy_value(facts.model_dump(include={name})[name]), at)
    for other in facts.other_sections:
        lines = [Statement(_one_line(text), True, at) for text in tidy_value(other.lines)]
        entries = [_as_entry(entry, "experience") for entry in other.entries]
        profile.sections.append(Section("other", _one_line(tidy_value(other.title)), at, lines, entries))
    profile.sections = [section for section in profile.sections if section.statements or section.entries]
    return profile


def as_plain_text(profile: Profile) -> Profile:
    """A copy whose texts have no Markdown. The contacts keep their links."""
    profile = deepcopy(profile)
    profile.name, profile.headline = plain(profile.name), plain(profile.headline)
    for section in profile.sections:
        for entry in section.entries:
            for name in ("title", "organization", "location"):
                setattr(entry, name, plain(getattr(entry, name)))
        for line in (*section.statements, *(line for entry in section.entries for line in entry.statements)):
            line.text = plain(line.text)
    return profile


def set_fact(profile: Profile, path: str, value: Any, at: Origin) -> bool:
    """Set the fact at this path. It returns False if the path names an entry that the Profile does not have."""
    if "." not in path:
        _set_in_profile(profile, path, value, at)
        return True
    kind, name, field = path.split(".")
    entry = next((entry for entry in profile.entries(kind) if entry.id == name), None)
    if field == ADDED and value and entry is None:
        find_or_add_section(profile, kind, at).entries.append(Entry("", at, id=name))
    elif entry is None:
        return False
    elif field == REMOVED and value:
        for section in profile.sections:
            section.entries = [other for other in section.entries if other is not entry]
    elif field not in FLAGS:
        _set_in_entry(entry, kind, field, value, at)
    return True


def find_or_add_section(profile: Profile, kind: str, at: Origin) -> Section:
    if not (found := next((section for section in profile.sections if section.kind == kind), None)):
        found = Section(kind, usual_title(kind, profile.language), at)
        profile.sections.insert(0 if kind == "summary" else len(profile.sections), found)
    return found


def _one_line(text: str) -> str:
    return text.replace("\n", " ")


def _set_in_entry(entry: Entry, kind: str, name: str, value: Any, at: Origin) -> None:
    if name in ENTRY_FIELDS[kind]:
        setattr(entry, ENTRY_FIELDS[kind][name], _one_line(value))
        entry.origins[ENTRY_FIELDS[kind][name]] = at
    elif name in ("start", "end"):
        dates = {"start": entry.period.start, "end": entry.period.end} if entry.period else {"start": "", "end": ""}
        if dates[name] != value:
            entry.period = period_between(**{**dates, name: value})
        entry.origins["period"] = at
    elif name == "technologies":
        line = technologies_line(entry)
        label = plain(line.text).partition(":")[0] if line else "Technologies"
        entry.statements = [one for one in entry.statements if one is not line]
        if value:
            entry.statements.append(Statement(format_skill_line(label, value), not line or line.bullet, at))
    else:
        line = technologies_line(entry) if kind == "projects" else None
        entry.statements = _with_texts([one for one in entry.statements if one != line], value, at)
        if line:
            entry.statements.append(line)


def _with_texts(old: list[Statement], texts: list[str], at: Origin, *, bullet: bool = True) -> list[Statement]:
    """A line that stays keeps its marks, origin and variants. Excluded lines stay, because no caller sees them."""
    groups: dict[str, list[Statement]] = {}  # A line's text gives that line and those that go wherever it goes.
    group_of: dict[int, str] = {}
    for line, owner in with_owners(old):
        if owner and ("variant" in line.marks or "excluded" in groups[group_of[id(owner)]][0].marks):
            group_of[id(line)] = group_of[id(owner)]
            groups[group_of[id(line)]].append(line)
        else:
            group_of[id(line)] = line.text
            groups[line.text] = [line]
    wanted = list(map(_one_line, texts))
    for place, (text, lines) in enumerate(groups.items()):
        if "excluded" in lines[0].marks and text not in wanted:
            wanted.insert(place, text)
    return [line for text in wanted for line in groups.get(text) or [Statement(text, bullet, at)]]


def _set_in_profile(profile: Profile, name: str, value: Any, at: Origin) -> None:
    if name == "name":
        profile.name, profile.at = _one_line(value), at
    elif name == "headline":
        profile.headline, profile.headline_at = _one_line(value), at
    elif name == "narrative":
        profile.narrative = value
    elif name in SIGNALS:
        profile.signals[name] = list(map(_one_line, value))
    elif name in ("email", "phone", "location"):
        _set_contact(profile, name, _one_line(value), at)
    elif name == "links":
        _set_links(profile, value, at)
    else:
        _set_lines(profile, name, value, at)


def _set_lines(profile: Profile, kind: str, value: Any, at: Origin) -> None:
    old = list(profile.statements(kind))
    if kind == "skills":
        lines = _with_skills(old, list(map(_one_line, value)), at)
    elif kind == "summary":
        lines = _with_texts(old, value.splitlines(), at, bullet=False)
    else:
        lines = _with_texts(old, _language_lines(old, value) if kind == "languages" else value, at)
    for section in profile.sections:
        if section.kind == kind:
            section.statements = []
    if lines:
        find_or_add_section(profile, kind, at).statements = lines


def _set_contact(profile: Profile, kind: str, value: str, at: Origin) -> None:
    shown = ((place, line) for place, line in enumerate(profile.contacts) if "excluded" not in line.marks)
    index = next((place for place, line in shown if read_contact(line.text).kind == kind), None)
    text = escape_markdown(value)
    if read_contact(text).kind != kind:  # An unknown place or an unusual number is recognized only by a label.
        text = f"{kind.title()}: {text}"
    if index is None:
        if value:
            profile.contacts.append(Statement(text, False, at))
    elif not value:
        del profile.contacts[index]
    elif read_contact(profile.contacts[index].text).value != value:
        profile.contacts[index] = replace(profile.contacts[index], text=text, at=at)


def _set_links(profile: Profile, links: list[dict[str, str]], at: Origin) -> None:
    read = [(read_contact(line.text), line) for line in profile.contacts]
    old = {(link_identity(contact.value), contact.label): line for contact, line in read if contact.kind == "link"}
    profile.contacts = [line for contact, line in read if contact.kind != "link" or "excluded" in line.marks]
    for link in links:
        label, url = link.get("label") or link["url"], link_target_of(link["url"]) or link["url"]
        text = link["url"] if label == link["url"] else f"[{_one_line(label)}]({url})"
        profile.contacts.append(old.get((link_identity(url), label)) or Statement(text, False, at))


def _with_skills(old: list[Statement], skills: list[str], at: Origin) -> list[Statement]:
    """A skill that stays keeps its group. New ones join the last line, if that is a list with no label."""
    lines, placed = [], set()
    for line in old:
        label, items = parse_skill_line(line.text)
        if "excluded" in line.marks:
            lines.append(line)
        elif kept := [item for item in items if item in skills or "excluded" in marks_of_skill(line, item)]:
            lines.append(line if kept == items else replace(line, text=format_skill_line(label, kept)))
            placed.update(kept)
    new = [skill for skill in dict.fromkeys(skills) if skill not in placed]
    joined = ", ".join(new)
    texts = [joined] if parse_skill_line(joined) == ("", new) else new
    if new and len(texts) == 1 and lines and not lines[-1].marks:
        label, items = parse_skill_line(lines[-1].text)
        if not label and len(items) > 1:
            return [*lines[:-1], replace(lines[-1], text=f"{lines[-1].text}, {joined}")]
    return lines + [Statement(text, True, at) for text in texts if text]


def _language_lines(old: list[Statement], languages: list[dict[str, str]]) -> list[str]:
    typed = {tuple(languages_in(line.text)): line.text for line in old}
    pairs = [(one["language"], one.get("level", "")) for one in languages]
    return [typed.get((pair,)) or ": ".join(filter(None, pair)) for pair in pairs]
