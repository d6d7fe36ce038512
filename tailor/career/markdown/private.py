"""The parts of a Markdown file that are for its owner alone."""

import re
from dataclasses import replace
from itertools import zip_longest

from tailor.career.markdown.comments import find_comments, without_comments
from tailor.career.markdown.lines import MarkdownLine, logical_lines
from tailor.career.model import Doubt
from tailor.career.titles import SECTION_KINDS, is_private_title, kind_of_section, merely_ends_in_notes
from tailor.language.dates import find_period
from tailor.workspace.notices import Notice

NOTES = re.compile(r"note|notiz|to.?do", re.IGNORECASE)

_LABELLED = re.compile(r"[*_(\[]*([^\W\d][^:|*_]{1,30})[*_]*:[*_]*\s+\S")
_CALLOUT = re.compile(r"\[![\w-]+\]")
"""It matches a callout of Obsidian or GitHub, as in `> [!note]`."""


def kind_of_heading(heading: MarkdownLine) -> str:
    """A mark such as `<!-- skills -->` gives the kind, whatever the title says."""
    return next((mark for mark in heading.marks if mark in SECTION_KINDS), "") or kind_of_section(heading.text)


def without_private_lines(lines: list[MarkdownLine], doubts: list[Doubt], *, keeps_notes: bool) -> list[MarkdownLine]:
    """Drop all under a private heading, or under a label such as `Private:`, up to the next heading or paragraph.

    With `keeps_notes`, goals and notes stay, for a caller that knows never to print them. What may have been meant to
    print is dropped too, and is added to `doubts`.
    """
    levels = [line.level for line in lines if line.kind == "heading" and kind_of_heading(line)]
    kept: list[MarkdownLine] = []
    opener: MarkdownLine | None = None
    for line, following in zip_longest(lines, lines[1:]):
        if opener and _stands_under(line, opener):
            continue
        opener = line if _is_private(line, levels, keeps_notes) else None
        if not opener:
            kept.append(line)
        elif label := _private_label_of(line):
            what = f"a line that begins with `{label}:`"
            doubts.append(Doubt(_taken_as_private(label, what, "text"), line.at))
        elif line.kind == "heading" and _may_be_meant_to_print(line, following):
            mark = "text" if line.level > min(levels, default=2) else "other"
            doubts.append(Doubt(_taken_as_private(line.text, f"all under `{line.text}`", mark), line.at))
    return kept


def _taken_as_private(label: str, what: str, mark: str) -> Notice:
    advice = f"Say so with `<!-- exclude -->`, or print it with `<!-- {mark} -->`"
    return Notice("taken_as_private", f"{what} is taken as private, and does not print. {advice}", label=label)


def inherit_exclusion(lines: list[MarkdownLine]) -> list[MarkdownLine]:
    """Exclude all under an excluded bullet or heading, for lists that are read flat, such as contacts."""
    result: list[MarkdownLine] = []
    opener: MarkdownLine | None = None
    for line in lines:
        if opener and _stands_under(line, opener):
            result.append(replace(line, marks=(*line.marks, "excluded")))
            continue
        opener = line if line.kind != "text" and "excluded" in line.marks else None
        result.append(line)
    return result


def shown_markdown(text: str, name: str) -> str:
    """The text as typed, without its comments, its private and excluded parts, and its notes."""
    lines = logical_lines(text, name, doubts=[])
    shown = []
    hiding: MarkdownLine | None = None
    for line in without_private_lines(lines, doubts=[], keeps_notes=False):
        if not (hiding and _stands_under(line, hiding)):
            is_for_agents = line.kind == "heading" and kind_of_heading(line) == "narrative"
            is_hidden = is_for_agents or "excluded" in line.marks or bool(line.item_marks)
            hiding = line if is_hidden and line.kind != "text" else None
            if not is_hidden:
                shown.append(line)
    hidden = {number for line in lines for number in range(line.at.line, line.last_line + 1)}
    hidden -= {number for line in shown for number in range(line.at.line, line.last_line + 1)}
    rows = without_comments(text, find_comments(text, name)).split("\n")
    return "\n".join(row for number, row in enumerate(rows, start=1) if number not in hidden)


def _is_private(line: MarkdownLine, section_levels: list[int], keeps_notes: bool) -> bool:
    kind, section_level = kind_of_heading(line), min(section_levels, default=2)
    if line.kind == "heading":
        if kind == "private" or line.is_literal or set(line.marks) & set(SECTION_KINDS):
            return kind == "private" or (kind == "narrative" and not keeps_notes)
        # Goals and notes are kept for agents. As a subheading, a title of theirs such as `Goals` may be a label.
        if kind == "narrative" and (line.level <= section_level or NOTES.search(line.text)):
            return not keeps_notes and is_private_title(line.text)
        return is_private_title(line.text, as_a_whole=line.level > section_level)
    if _private_label_of(line) or _CALLOUT.match(line.text):
        return True
    # In a resume with no `##`, a line such as `NOTES` opens the section that is kept for agents.
    is_a_title = line.kind == "text" and _looks_like_title(line.text) and (kind != "narrative" or bool(section_levels))
    is_a_label = line.text.rstrip("*_").endswith(":")
    return (is_a_title or is_a_label) and not line.is_literal and is_private_title(line.text, as_a_whole=True)


def _private_label_of(line: MarkdownLine) -> str:
    """The label in `Confidential: I was let go`. `Note: 1,3` is a German grade, and `Notes: Lotus` may be a skill."""
    labelled = _LABELLED.match(line.text)
    if not labelled or line.kind == "heading" or line.is_literal or "excluded" in line.marks:
        return ""
    label = labelled[1].strip()
    is_private = is_private_title(label, as_a_whole=True) and not merely_ends_in_notes(label)
    return label if is_private and label.lower() not in ("note", "notes") else ""


def _may_be_meant_to_print(heading: MarkdownLine, following: MarkdownLine | None) -> bool:
    """`Release Notes` may be a person's work, and `Confidential` above a dated line an employer."""
    if heading.marks:
        return False
    is_an_employer = heading.level > 2 and following is not None and find_period(following.text[:300]) is not None
    return is_an_employer or merely_ends_in_notes(heading.text)


def _stands_under(line: MarkdownLine, opener: MarkdownLine) -> bool:
    if opener.kind == "heading":
        return line.kind != "heading" or line.level > opener.level
    if opener.kind == "bullet":
        return line.indent > opener.indent
    if _private_label_of(opener) or _CALLOUT.match(opener.text):
        is_a_contact = "@" in line.text or "|" in line.text
        return line.kind == "text" and not (line.after_gap or is_a_contact or _LABELLED.match(line.text))
    if line.kind != "text":
        return line.kind != "heading"
    if _looks_like_title(opener.text):
        return not (line.after_gap and (line.text.startswith("**") or _looks_like_title(line.text)))
    return not line.after_gap


def _looks_like_title(text: str) -> bool:
    return ":" not in text and (text.isupper() or bool(re.fullmatch(r"\*\*[^*]+\*\*", text)))
