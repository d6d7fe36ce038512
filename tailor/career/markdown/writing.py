"""A Profile as a master resume, which reads back as the same facts.

Each part is written plainly and read again. Only where that gives something else does it get labels or comments.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from tailor.career.markdown.comments import mark_comment
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.model import Doubt, Entry, Profile, Section, Statement
from tailor.career.titles import is_private_title, kind_of_section, signal_title, usual_title
from tailor.language.inline import plain
from tailor.workspace.errors import TailorError


def as_master_resume(profile: Profile, doubts: Sequence[Doubt] = ()) -> str:
    """The doubts become a comment at the top, for the person to settle."""
    head, *blocks = _head(profile)
    if doubts:
        listed = [re.sub("-(?=-)", "- ", f"- {doubt}") for doubt in doubts]
        blocks.insert(0, "\n".join(["<!-- Check these, then delete this comment. It never prints.", *listed, "-->"]))
    blocks += [block for section in profile.sections for block in _section(section, profile.language)]
    printed = {line.text for section in profile.sections for line in section.statements}
    for signal, items in profile.signals.items():
        if set(items) - printed:
            bullets = (f"- {escape_markup(item)}" for item in items)
            blocks.append("\n".join([_title(signal_title(signal), "narrative"), *bullets]))
    if profile.narrative:
        lines = profile.narrative.removeprefix("Narrative:\n").split("\n")
        blocks.append("\n".join(["## Narrative", *(escape_markup(line).lstrip("#") for line in lines)]))
    return "\n\n".join([head, *blocks]) + "\n"


def _head(profile: Profile) -> list[str]:
    name, headline = f"# {escape_markup(profile.name)}", escape_markup(profile.headline)
    variants = [f"{escape_markup(line.text)}{mark_comment(line.marks)}" for line in profile.headline_variants]
    contact_line = " | ".join(escape_markup(line.text) for line in profile.contacts)
    text = "\n".join(filter(None, [name, headline, *variants, contact_line]))
    read = _read(text)
    if read and (read.headline, _texts(read.contacts)) == (profile.headline, _texts(profile.contacts)):
        return [text]
    contacts = [f"- {escape_markup(line.text)}{mark_comment(line.marks)}" for line in profile.contacts]
    blocks = [f"{name}\n> {headline}{mark_comment(['headline'])}" if headline else name]
    blocks += [f"> {variant}{mark_comment(['headline'])}" for variant in variants]
    if contacts:
        blocks.append("\n".join([f"## {usual_title('contact', profile.language)}", *contacts]))
    return blocks


def _section(section: Section, language: str) -> Iterator[str]:
    title = _title(section.title or usual_title(section.kind, language), section.kind, section.marks)
    loose = list(_lines(section.statements, explicit=False))
    if not _reads_as("\n".join([title, *loose]), replace(section, entries=[])):
        loose = list(_lines(section.statements, explicit=True))
    entries = [_entry(entry, section, title) for entry in section.entries]
    if entries and not loose:  # No blank line follows a title.
        loose = [entries.pop(0)]
    yield "\n".join([title, *loose])
    yield from entries


def _title(title: str, kind: str, marks: Sequence[str] = ()) -> str:
    title_gives_kind = (kind_of_section(title) or "other") == kind and (
        kind == "narrative" or not is_private_title(title)
    )
    return f"## {escape_markup(title)}{mark_comment(marks if title_gives_kind else [kind, *marks])}"


def _entry(entry: Entry, section: Section, title: str) -> str:
    dates = entry.period.typed if entry.period else ""
    parts = {"Title": entry.title, "Organization": entry.organization, "Location": entry.location, "Dates": dates}

    def written(labelled: bool, explicit: bool) -> str:
        given = {label: escape_markup(part) for label, part in parts.items() if part}
        heading = " | ".join(f"{label}: {part}" if labelled else part for label, part in given.items())
        marks = ["text", *entry.marks] if labelled and explicit else entry.marks
        return "\n".join([f"### {heading}{mark_comment(marks)}", *_lines(entry.statements, explicit=explicit)])

    ways = [written(labelled, explicit) for labelled in (False, True) for explicit in (False, True)]
    alone = replace(section, statements=[], entries=[entry])
    return next((way for way in ways if _reads_as(f"{title}\n{way}", alone)), ways[-1])


def _lines(statements: list[Statement], *, explicit: bool) -> Iterator[str]:
    for index, line in enumerate(statements):
        comments = mark_comment(["text", *line.marks] if explicit else line.marks)
        comments += "".join(mark_comment(marks, item) for item, marks in line.item_marks.items())
        if line.bullet:
            yield f"{' ' * line.indent}- {escape_markup(line.text)}{comments}"
        else:
            if index:
                yield ""
            yield f"{'> ' if explicit else ''}{escape_markup(line.text)}{comments}"


def _reads_as(text: str, section: Section) -> bool:
    return _shapes_in(text) == (_shape(section),)


@lru_cache(maxsize=1024)  # Each opening of a career writes all its parts again.
def _shapes_in(text: str) -> tuple[object, ...]:
    read = _read(f"# Name\n{text}")
    return tuple(map(_shape, read.sections if read else ()))


def _shape(section: Section) -> object:
    headings = [(e.title, e.organization, e.location, e.period, _texts(e.statements)) for e in section.entries]
    return _texts(section.statements), headings


def _read(text: str) -> Profile | None:
    try:
        return parse_master_resume(text, "")
    except TailorError:
        return None


def _texts(statements: Iterable[Statement]) -> list[tuple[str, tuple[str, ...]]]:
    return [(plain(line.text), line.marks) for line in statements]


def escape_markup(text: str) -> str:
    """Put a word joiner, which never prints, into whatever would open a comment, a tag or an image."""
    return re.sub(r"(<(?=![-–—]|/?(?:div|center|p|br|hr|span)\b)|%(?=%)|!(?=\[))", "\\1\u2060", text)
