"""From the master resume's Markdown to a Profile."""

import re
from dataclasses import replace
from itertools import zip_longest

from tailor.career.contacts import read_contact
from tailor.career.lists import list_items
from tailor.career.markdown.entries import add_statement, as_statement, mentions_role, read_entries, split_at_bars
from tailor.career.markdown.lines import MarkdownLine, logical_lines
from tailor.career.markdown.list_sections import read_lists
from tailor.career.markdown.private import NOTES, inherit_exclusion, kind_of_heading, without_private_lines
from tailor.career.markdown.summaries import set_variants_apart, with_first_unmarked
from tailor.career.model import Doubt, Origin, Profile, Section, Statement
from tailor.career.titles import (
    SECTION_KINDS,
    is_document_title,
    kind_of_section,
    language_of_titles,
    signal_of_title,
    without_document_title,
    without_profile_title,
)
from tailor.language.places import is_place
from tailor.language.words import fold
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice

MAX_LINES = 5000
MAX_LINE_LENGTH = 10_000

_CONTACT = re.compile(r"@|\d{3}|://|\]\(|\w\.[a-z]{2,}\b|\w: ")
_LONGEST_CONTACT = 90
_KEPT_AS_NOTE = "`{title}` is kept as a note. Put `<!-- other -->` after it to print it, or `<!-- narrative -->` if not"

_HeadingAndBody = tuple[MarkdownLine, list[MarkdownLine]]


def parse_master_resume(text: str, name: str, *, authored: bool = False) -> Profile:
    """Lines that cannot be placed are named in the Profile's `doubts`.

    An `authored` profile adds to other sources. It needs no name, and its strengths and unknown sections are notes.
    """
    _check_limits(text, name)
    profile = Profile("", Origin(name, 1))
    lines = logical_lines(text, name, profile.doubts)
    if authored and lines and lines[0].level == 1:
        title = lines.pop(0)
        if person := without_profile_title(title.text):
            lines.insert(0, replace(title, text=person))
    while lines and is_document_title(lines[0].text):
        lines.pop(0)
    at = None if authored and lines and lines[0].level > 1 else _name_index(lines)
    if at is None and not (authored and any(line.kind == "heading" for line in lines)):
        raise invalid(
            Notice(
                "career_file_broken",
                f"{lines[0].at if lines else profile.at}: expected your name, as in `# Ada Example`.",
            )
        )
    beside_name: list[MarkdownLine] = []
    if at is not None:
        profile.doubts += [
            Doubt(Notice("does_not_print", "text above your name does not print", what="above_name"), line.at)
            for line in lines[:at]
        ]
        person, *parts = split_at_bars(lines[at].text)
        profile.name, profile.at = without_document_title(person.strip("*_ ")), lines[at].at
        profile.marks = lines[at].marks
        beside_name = [
            MarkdownLine(profile.at, "text", part, after_gap=True, last_line=profile.at.line) for part in parts
        ]
        lines = lines[at + 1 :]
    if not authored:
        lines = without_private_lines(lines, profile.doubts, keeps_notes=True)
    header, sections = _split_into_sections(lines)
    sections = [part for heading, body in sections for part in _split_off_notes(heading, body)]
    if at is None and header:  # With no name above it, text is a note and not a headline.
        sections.insert(0, (MarkdownLine(header[0].at, "heading", "Notes", 2), header))
        header = []
    _read_header(profile, beside_name + inherit_exclusion(header))
    for heading, body in sections:
        _read_section(profile, heading, body, authored)
    profile.language = language_of_titles(heading.text for heading, _ in sections)
    return profile


def is_blank(text: str) -> bool:
    """Whether it holds nothing but comments, as a new workspace's master resume does."""
    try:
        return not logical_lines(text, "", doubts=[])
    except TailorError:  # Its reader will say what is wrong, and in which file.
        return False


def _check_limits(text: str, name: str) -> None:
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        raise invalid(
            Notice("career_file_broken", f"{name} has more than the limit of {MAX_LINES:,} lines. Shorten it.")
        )
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise invalid(
                Notice(
                    "career_file_broken",
                    f"{name}, line {number}: longer than the limit of {MAX_LINE_LENGTH:,} characters. Split it.",
                )
            )


def _name_index(lines: list[MarkdownLine]) -> int | None:
    top = next((index for index, line in enumerate(lines) if line.kind == "heading"), None)
    if top is not None and (top == 0 or lines[top].level == 1) and not kind_of_section(lines[top].text):
        return top if fold(lines[top].text) else None
    if not lines or lines[0].kind != "text" or kind_of_section(lines[0].text) or not fold(lines[0].text):
        return None
    first = split_at_bars(lines[0].text)[0]
    return 0 if len(first.split()) <= 5 and not _CONTACT.search(first) and not first.endswith(".") else None


def _split_into_sections(lines: list[MarkdownLine]) -> tuple[list[MarkdownLine], list[_HeadingAndBody]]:
    known = [line for line in lines if line.kind == "heading" and kind_of_heading(line)]
    level = min((line.level for line in known), default=2)
    header: list[MarkdownLine] = []
    sections: list[_HeadingAndBody] = []
    body = header
    for line, following in zip_longest(lines, lines[1:]):
        if line.kind == "heading":
            is_first_headline = not header and _may_follow_headline(following, known)
            is_headline = not sections and line not in known and (is_first_headline or _is_variant(line))
            is_narrative = line.level < 3 and kind_of_section(line.text) == "narrative"
            opens = (line.level <= level and not is_headline) or is_narrative
        elif known or line.is_literal:
            opens = False
        else:
            opens = _is_plain_heading(line, kind_of_section(sections[-1][0].text) if sections else "contact")
        if opens:
            body = []
            sections.append((line, body))
        else:
            body.append(line)
    return header, sections


def _split_off_notes(heading: MarkdownLine, body: list[MarkdownLine]) -> list[_HeadingAndBody]:
    """A subheading such as `#### Notes` is as private as a section of that name."""
    parts: list[_HeadingAndBody] = [(heading, [])]
    current = parts[0]
    for line in body:
        if line.kind == "heading" and kind_of_heading(line) == "narrative" and (line.marks or NOTES.search(line.text)):
            current = (line, [])
            parts.append(current)
            continue
        if line.kind == "heading" and line.level <= current[0].level:
            current = parts[0]
        current[1].append(line)
    return parts if parts[0][1] or len(parts) == 1 else parts[1:]


def _is_plain_heading(line: MarkdownLine, inside: str) -> bool:
    """Whether it opens a section of a resume that has no `##`. `Notes:` within a job must not hide all that follows."""
    if line.kind != "text":
        return False
    stands_out = line.after_gap and (line.text.isupper() or line.text.startswith("**"))
    if kind := kind_of_section(line.text):
        return kind != "narrative" or stands_out
    is_title = stands_out and len(line.text) < 40 and bool(re.fullmatch(r"[^\d|,.:]+:?\**", line.text))
    return is_title and inside not in ("contact", "experience", "education", "projects", "skills")


def _may_follow_headline(line: MarkdownLine | None, known_headings: list[MarkdownLine]) -> bool:
    if line is None:
        return False
    return line in known_headings or _is_variant(line) or (line.kind == "text" and "@" in line.text)


def _is_variant(line: MarkdownLine) -> bool:
    return "variant" in line.marks


def _read_header(profile: Profile, lines: list[MarkdownLine]) -> None:
    prose: list[MarkdownLine] = []
    first = next((index for index, line in enumerate(lines) if not _is_variant(line)), None)
    above = "name"
    for index, (line, following) in enumerate(zip_longest(lines, lines[1:])):
        if _is_variant(line) and _is_further_headline(line, above):
            add_statement(profile.headline_variants, replace(line, kind="text", after_gap=True, indent=0))
            above = "headline"
        elif "headline" not in line.marks and _is_prose(line, continues=bool(prose), above=above):
            prose.append(line)
            above = "prose"
        elif "headline" in line.marks or (index == first and _is_headline(line, following)):
            _set_headline(profile, line)
            above = "headline"
        else:
            profile.contacts += _contacts(line)
            above = "contact"
    if prose:
        statements: list[Statement] = []
        for line in set_variants_apart(prose, profile.doubts):
            add_statement(statements, line)
        profile.sections.append(Section("summary", "", prose[0].at, with_first_unmarked(statements)))


def _is_further_headline(line: MarkdownLine, above: str) -> bool:
    """A variant belongs to what stands `above` it: the name, a headline, a contact or prose."""
    if "headline" in line.marks:
        return True
    if above == "headline":
        return not _holds_a_contact(line.text)
    is_long = len(line.text) > _LONGEST_CONTACT
    return above != "prose" and not (is_long or _holds_a_contact(line.text) or ": " in line.text)


def _is_prose(line: MarkdownLine, *, continues: bool, above: str) -> bool:
    if len(split_at_bars(line.text)) > 1 or "@" in line.text:
        return False
    is_long = len(line.text) > _LONGEST_CONTACT and " " in line.text
    return is_long or (continues and not line.after_gap) or (above == "prose" and _is_variant(line))


def _is_headline(line: MarkdownLine, following: MarkdownLine | None) -> bool:
    """`Node.js Developer` looks like a link, but a further headline under it tells what it is."""
    if following and _is_variant(following) and _is_further_headline(following, "contact"):
        return not _holds_a_contact(line.text)
    return line.kind != "bullet" and not _looks_like_contact(line.text)


def _holds_a_contact(text: str) -> bool:
    return any(read_contact(part).kind != "other" for part in split_at_bars(text))


def _looks_like_contact(text: str) -> bool:
    if _CONTACT.search(text):
        return True
    return bool(re.fullmatch(r"[\w .-]+, [\w .]+", text)) and (not mentions_role(text) or is_place(text))


def _set_headline(profile: Profile, line: MarkdownLine) -> None:
    if "excluded" not in line.marks and not line.item_marks:
        profile.headline, profile.headline_at = line.text, line.at


def _contacts(line: MarkdownLine, inherited: tuple[str, ...] = ()) -> list[Statement]:
    contacts = [as_statement(line, part, bullet=False) for part in split_at_bars(line.text)]
    for contact in contacts:
        own = (marks for item, marks in line.item_marks.items() if item in contact.text)
        contact.marks = sum(own, line.marks + inherited)
        contact.item_marks, contact.indent = {}, 0
    return contacts


def _read_section(profile: Profile, heading: MarkdownLine, body: list[MarkdownLine], authored: bool) -> None:
    title, signal = heading.text.strip("*_: "), signal_of_title(heading.text)
    kind = kind_of_heading(heading)
    marks = tuple(mark for mark in heading.marks if mark not in SECTION_KINDS)
    if kind == "private":
        return
    flat = inherit_exclusion(body)
    if signal and "excluded" not in marks:
        profile.signals.setdefault(signal, []).extend(_signals(flat))
    if kind == "narrative" or (authored and (signal or not kind)):
        if not (kind or signal):
            profile.doubts.append(
                Doubt(Notice("kept_as_note", _KEPT_AS_NOTE.format(title=title), title=title), heading.at)
            )
        shown = (line for line in flat if "excluded" not in line.marks)
        lines = [f"- {line.text}" if line.kind == "bullet" else line.text for line in shown]
        if not signal and "excluded" not in marks:
            profile.narrative = "\n".join(filter(None, [profile.narrative, f"{title}:", *lines]))
    elif kind == "contact":
        profile.contacts += [contact for line in flat for contact in _contacts(line, marks)]
    else:
        if not body:
            profile.doubts.append(
                Doubt(
                    Notice("empty_heading", "nothing stands under this heading; it does not print", title=title),
                    heading.at,
                )
            )
        section = Section(kind or "other", title, heading.at, marks=marks, last_line=heading.last_line)
        if kind in ("skills", "languages"):
            section.statements = read_lists(body, kind)
        elif kind == "summary":
            statements, section.entries = read_entries(set_variants_apart(body, profile.doubts), kind)
            section.statements = with_first_unmarked(statements)
        else:
            section.statements, section.entries = read_entries(body, kind)
        profile.sections.append(section)


def _signals(lines: list[MarkdownLine]) -> list[str]:
    """A bullet is one item. A line of text may list several."""
    statements: list[Statement] = []
    for line in lines:
        add_statement(statements, line)
    shown = (one for one in statements if "excluded" not in one.marks)
    return [item for one in shown for item in ([one.text] if one.bullet else list_items(one.text))]
