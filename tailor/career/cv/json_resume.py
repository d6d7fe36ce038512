"""Reads a JSON Resume. Facts for which its schema has no place are kept under `meta.tailor`."""

import json
import re
from typing import Any

from tailor.career.lists import format_skill_line
from tailor.career.merge.changes import find_or_add_section, set_fact, tidy_value
from tailor.career.model import Doubt, Entry, Origin, Profile, Section, Statement
from tailor.language.dates import PRESENT, find_period, period_between
from tailor.language.inline import link_target_of, plain
from tailor.language.tokens import language_of
from tailor.language.words import shortened
from tailor.workspace.errors import from_a_newer_release, invalid
from tailor.workspace.folder import MAX_TEXT_BYTES
from tailor.workspace.notices import Notice

VERSION = 1
_MAX_ITEMS = 1000

ENTRY_KEYS = {
    "work": ("experience", "position", "name"),
    "education": ("education", "studyType", "institution"),
    "projects": ("projects", "name", "entity"),
    "volunteer": ("other", "position", "organization"),
}
"""For each list: the kind of its section, and the keys of an entry's title and organization."""
_LINE_KEYS = {
    "certificates": ("name", "issuer", "date"),
    "awards": ("title", "awarder", "date", "summary"),
    "publications": ("name", "publisher", "releaseDate", "summary"),
    "interests": ("name", "keywords"),
    "references": ("name", "reference"),
}
_KNOWN_KEYS = {"basics", "skills", "languages", "meta", "$schema", *ENTRY_KEYS, *_LINE_KEYS}


def read_json_resume(text: str, name: str) -> Profile:
    if len(text) > MAX_TEXT_BYTES:
        raise invalid(
            Notice(
                "file_too_long",
                f"{name} is longer than the limit of {MAX_TEXT_BYTES:,} characters. Shorten it.",
                name=name,
            )
        )
    try:
        resume = json.loads(text)
    except json.JSONDecodeError as error:
        raise invalid(
            Notice(
                "file_unreadable",
                f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Correct that line.",
                name=name,
            )
        ) from None
    except (RecursionError, ValueError):
        raise invalid(
            Notice(
                "file_unreadable",
                f"{name} is nested too deeply, or holds too long a number, to be a JSON Resume.",
                name=name,
            )
        ) from None
    if not isinstance(resume, dict) or not {"basics", "work", "education"} & resume.keys():
        raise invalid(
            Notice("not_a_cv", f"{name} is no JSON Resume: it has none of `basics`, `work` and `education`.", name=name)
        )
    return _Reader(text, name).read(resume)


class _Reader:
    def __init__(self, text: str, name: str) -> None:
        self._text = text
        self._name = name
        self._position = 0
        self._profile = Profile("", Origin(name), language=language_of(text))

    def read(self, resume: dict[str, Any]) -> Profile:
        profile = self._profile
        self._read_basics(self._object(resume, "basics"))
        for key in resume:
            self._position = max(self._text.find(f'"{key}"'), 0)
            if key in ENTRY_KEYS or key in _LINE_KEYS or key in ("skills", "languages"):
                self._read_list(key, self._objects(resume, key))
            elif key not in _KNOWN_KEYS and resume[key]:
                self._doubt(
                    key,
                    Notice(
                        "part_not_read",
                        f"`{shortened(key)}` is not part of JSON Resume, and was not read",
                        words=shortened(key),
                    ),
                )
        self._read_tailor_meta(self._object(self._object(resume, "meta"), "tailor"))
        profile.sections = [section for section in profile.sections if section.statements or section.entries]
        return profile

    def _read_basics(self, basics: dict[str, Any]) -> None:
        place = self._object(basics, "location")
        keys = ("address", "postalCode", "city", "region", "countryCode")
        street, postal_code, city, region, country = (self._string(place, key) for key in keys)
        location = _join(", ", city or _join(", ", street, postal_code), region, country)
        values = {"name": "name", "headline": "label", "email": "email", "phone": "phone", "summary": "summary"}
        for path, key in values.items():
            value = self._string(basics, key, lines=key == "summary")
            set_fact(self._profile, path, value, self._at(value))
        set_fact(self._profile, "location", location, self._at(city))
        links = [{"url": self._string(basics, "url")}]
        for one in self._objects(basics, "profiles"):
            network, url = self._string(one, "network"), self._string(one, "url")
            links.append({"label": network, "url": url})
            if not url and (user := self._string(one, "username")):
                self._profile.contacts.append(Statement(_join(": ", network, user), False, self._at(user)))
        set_fact(self._profile, "links", [link for link in links if link["url"]], self._at("profiles"))

    def _read_list(self, key: str, items: list[dict[str, Any]]) -> None:
        kind = ENTRY_KEYS[key][0] if key in ENTRY_KEYS else {"certificates": "certifications"}.get(key, key)
        at = self._at(key)
        if kind in ("experience", "education", "projects", "skills", "languages", "certifications"):
            section = find_or_add_section(self._profile, kind, at)
        else:
            section = Section("other", "Volunteering" if key == "volunteer" else key.title(), at)
            self._profile.sections.append(section)
        for item in items:
            if key in ENTRY_KEYS:
                entry = self._read_entry(item, key)
                if entry.title or entry.organization:
                    section.entries.append(entry)
            elif text := self._read_line(item, key):
                section.statements.append(Statement(text, True, self._at(next(iter(item.values())))))

    def _read_line(self, item: dict[str, Any], key: str) -> str:
        if key == "languages":
            return _join(": ", self._string(item, "language"), self._string(item, "fluency"))
        if key == "skills":
            label, keywords = self._string(item, "name"), self._strings(item, "keywords")
            return format_skill_line(label, keywords) if keywords else label
        name, *rest = (
            ", ".join(self._strings(item, field)) if field == "keywords" else self._string(item, field)
            for field in _LINE_KEYS[key]
        )
        separator = ": " if key in ("interests", "references") else ", "
        return _join(separator, _linked(name, self._string(item, "url")), *rest)

    def _read_entry(self, item: dict[str, Any], key: str) -> Entry:
        _, title_key, organization_key = ENTRY_KEYS[key]
        title = self._string(item, title_key)
        organization = self._string(item, organization_key) or self._string(item, "company")
        entry = Entry(title, self._at(item.get(organization_key) or item.get(title_key)), organization)
        entry.location = self._string(item, "location")
        entry.title = _join(", ", entry.title, self._string(item, "area"))
        if key == "projects":
            entry.title = _linked(entry.title, self._string(item, "url"))
        start, end = (self._date(item, name) for name in ("startDate", "endDate"))
        is_ongoing = start and not self._string(item, "endDate")
        entry.period = period_between(start, PRESENT if is_ongoing else end)
        prose = _join("\n", *(self._string(item, name, lines=True) for name in ("description", "summary"))).splitlines()
        listed = [("Grade", [self._string(item, "score")]), ("Courses", self._strings(item, "courses"))]
        listed += [("Roles", self._strings(item, "roles")), ("Technologies", self._strings(item, "keywords"))]
        bullets = [*self._strings(item, "highlights"), *(format_skill_line(*one) for one in listed if any(one[1]))]
        entry.statements = [Statement(text, text not in prose, self._at(text, entry.at)) for text in (*prose, *bullets)]
        return entry

    def _read_tailor_meta(self, meta: dict[str, Any]) -> None:
        if isinstance(meta.get("version"), int) and meta["version"] > VERSION:
            raise from_a_newer_release(self._name, meta["version"])
        at = self._at("tailor")
        self._profile.contacts += [Statement(text, False, at) for text in self._strings(meta, "contacts")]
        for section in self._objects(meta, "sections"):
            kind = self._string(section, "kind")
            lines = [Statement(text, True, at) for text in self._strings(section, "lines")]
            entries = [self._read_entry(item, "volunteer") for item in self._objects(section, "entries")]
            if kind in ("experience", "education", "projects", "certifications", "summary"):
                home = find_or_add_section(self._profile, kind, at)
                home.statements += lines
                home.entries += entries
            else:
                kind = kind if kind == "personal" else "other"
                self._profile.sections.append(Section(kind, self._string(section, "title"), at, lines, entries))

    def _date(self, item: dict[str, Any], key: str) -> str:
        typed = self._string(item, key)
        if date := re.fullmatch(r"((?:19|20)\d\d(?:-(?:0[1-9]|1[0-2]))?)(?:-\d\d.*)?", typed):
            return date[1]
        is_ambiguous = re.fullmatch(r"(?:0?\d|1[0-2])/(?:0?\d|1[0-2])/\d{4}", typed[:40])
        found = None if is_ambiguous else find_period(typed[:40])
        if found and found[0].typed == typed:
            return found[0].start
        if key == "endDate" and typed.lower() in ("present", "current", "now"):
            return PRESENT
        if typed:
            self._doubt(
                typed,
                Notice("dates_unreadable", f"the date `{shortened(typed)}` cannot be read", dates=shortened(typed)),
            )
        return ""

    def _doubt(self, value: str, message: str) -> None:
        self._profile.doubts.append(Doubt(message, self._at(value)))

    def _at(self, value: object, otherwise: Origin | None = None) -> Origin:
        """Find the line that holds the value, searching from the part of the file that is being read."""
        spellings = (json.dumps(value, ensure_ascii=escaped) for escaped in (False, True))
        found = max(self._text.find(spelling, self._position) for spelling in spellings) if value else -1
        if found < 0:
            return otherwise or Origin(self._name, self._text.count("\n", 0, self._position) + 1)
        return Origin(self._name, self._text.count("\n", 0, found) + 1)

    def _get_checked(self, holder: dict[str, Any], key: str, kind: Any, expected: str) -> Any:
        value = holder.get(key)
        if value and (not isinstance(value, kind) or (isinstance(value, list) and len(value) > _MAX_ITEMS)):
            raise invalid(
                Notice("file_unreadable", f"{self._at(key)}: `{key}` must be {expected}. Correct it.", name=self._name)
            )
        return value

    def _object(self, holder: dict[str, Any], key: str) -> dict[str, Any]:
        if key == "location" and isinstance(holder.get(key), str):
            return {"city": holder[key]}
        return self._get_checked(holder, key, dict, "an object") or {}

    def _objects(self, holder: dict[str, Any], key: str) -> list[dict[str, Any]]:
        items = self._get_checked(holder, key, list, f"a list of at most {_MAX_ITEMS:,} objects") or []
        return [{"name": item} if isinstance(item, str) else self._object({key: item}, key) for item in items if item]

    def _string(self, holder: dict[str, Any], key: str, *, lines: bool = False) -> str:
        text: str = tidy_value(str(self._get_checked(holder, key, str | int | float, "a text") or ""))
        return text if lines else text.replace("\n", " ")

    def _strings(self, holder: dict[str, Any], key: str) -> list[str]:
        items = self._get_checked(holder, key, list | str, f"a list of at most {_MAX_ITEMS:,} texts") or []
        if isinstance(items, str):
            items = [items]
        return [text for item in items if (text := self._string({key: item}, key))]


def _join(separator: str, *parts: str) -> str:
    return separator.join(part for part in parts if part)


def _linked(text: str, url: str) -> str:
    return f"[{text}]({url})" if text and link_target_of(url) and plain(f"[{text}]({url})") == text else text
