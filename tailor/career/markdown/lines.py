"""The master resume as logical lines: headings, bullets and text, with comments gone and wrapped bullets joined."""

import re
from dataclasses import dataclass, field
from typing import Literal

from tailor.career.markdown.comments import Comment, bad_mark_error, find_comments, marks_in, terms_in, without_comments
from tailor.career.model import Doubt, Origin
from tailor.language.markdown import fenced_lines, headings
from tailor.workspace.notices import Notice

_BULLET = re.compile(r"\s*(?:[-*+–—→>]\s+|[•◦▪▫‣●○■□·∙➢➤✓\uf0b7\uf0a7]\s*|\d{1,2}[.)]\s+|-(?=[^\W\d]))(.*)")
_RULE = re.compile(r"\s*(?:[-*_=] ?){3,}\s*|\s*[-*+•]\s*")
_TABLE_RULE = re.compile(r"\s*\|[\s:|-]*")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|!\[\[[^\[\]]*\]\]")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LAYOUT_TAG = re.compile(r"</?(?:div|center|p|br|hr|span)(?:\s[^<>]*|/)?>", re.IGNORECASE)


@dataclass
class MarkdownLine:
    at: Origin
    kind: Literal["heading", "bullet", "text", "row"]
    text: str
    level: int = 0
    after_gap: bool = False
    indent: int = 0
    marks: tuple[str, ...] = ()
    is_literal: bool = False
    """Marked `<!-- text -->`: it is a statement of its own, whatever it looks like."""
    item_marks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The marks of single skills or contacts in the line, by their text."""
    last_line: int = 0
    """It counts wrapped lines, and a mark on the line below."""


def logical_lines(text: str, name: str, doubts: list[Doubt]) -> list[MarkdownLine]:
    """What cannot print, such as an image, is left out and added to `doubts`."""
    text = "\n".join(_without_front_matter(_ODD_SPACE.sub(" ", _TERMINAL_COLOUR.sub("", text)).split("\n")))
    comments = find_comments(text, name)
    commented = {number for one in comments for number in range(one.first_line, one.last_line + 1)}
    lines = without_comments(text, comments).split("\n")
    code = fenced_lines(lines)
    outline = {heading.index: heading for heading in headings(lines)}
    result: list[MarkdownLine] = []
    gap = has_blank = True
    for index, typed in enumerate(lines):
        at = Origin(name, index + 1)
        if index in code:
            if index - 1 not in code:
                doubts.append(Doubt(Notice("does_not_print", "a block of code does not print", what="code"), at))
            continue
        if _IMAGE.search(typed):
            doubts.append(Doubt(Notice("does_not_print", "an image does not print", what="image"), at))
        line = _without_layout(typed).rstrip().removesuffix(" \\")
        if not line.strip() or _RULE.fullmatch(line) or _TABLE_RULE.fullmatch(line):
            gap = True
            has_blank = has_blank or at.line not in commented
            continue
        # A comment between a bullet and its indented rest does not separate them.
        is_separated = has_blank if line[0].isspace() else gap
        if heading := outline.get(index):
            result.append(MarkdownLine(at, "heading", _without_layout(heading.title).strip(), heading.level))
        elif not line.startswith("> ") and _continues_bullet(line, lines[index + 1 : index + 2], result, is_separated):
            result[-1].text += " " + line.strip()
        else:
            result.append(_body_line(at, line, gap))
        result[-1].last_line = heading.end if heading else at.line
        gap = has_blank = False
    _place_marks([one for one in comments if one.first_line - 1 not in code], result, commented, name)
    return result


def _place_marks(comments: list[Comment], lines: list[MarkdownLine], commented: set[int], name: str) -> None:
    """A mark belongs to its own line. One that stands alone belongs to the line just above it, or else just below."""
    by_number = {number: line for line in lines for number in range(line.at.line, line.last_line + 1)}

    def nearest(number: int, step: int) -> MarkdownLine | None:
        while number not in by_number and number in commented:
            number += step
        return by_number.get(number)

    for comment in comments:
        marks = marks_in(comment, name)
        if not marks.names:
            if terms_in(comment.words) and (shown_by := nearest(comment.first_line, -1)):
                shown_by.last_line = max(shown_by.last_line, comment.last_line)
            continue
        line = nearest(comment.first_line, -1) or nearest(comment.last_line, 1)
        if line is None:
            raise bad_mark_error(comment, name, "no line stands next to this mark")
        line.last_line = max(line.last_line, comment.last_line)
        if marks.only:
            if marks.only not in line.text:
                raise bad_mark_error(comment, name, "its line has no such item")
            line.item_marks[marks.only] = line.item_marks.get(marks.only, ()) + marks.names
            continue
        line.is_literal = line.is_literal or "text" in marks.names
        for mark in marks.names:
            if mark in ("private", "narrative") and line.kind != "heading":
                line.marks += ("excluded",)
            elif mark != "text":
                line.marks += (mark,)


def _without_layout(line: str) -> str:
    """Remove images, and the tags of a line that begins with a tag. Within a sentence, only `<br>` is removed."""
    line = _IMAGE.sub("", line)
    return _LAYOUT_TAG.sub(" ", line) if _LAYOUT_TAG.match(line.strip()) else re.sub(r"<br ?/?>", " ", line)


def _body_line(at: Origin, line: str, gap: bool) -> MarkdownLine:
    text = line.strip()
    indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
    if text.startswith("> "):
        return MarkdownLine(at, "text", text[2:].strip(), after_gap=gap)
    if bullet := _BULLET.fullmatch(line):
        return MarkdownLine(at, "bullet", bullet[1].strip(), after_gap=gap, indent=indent)
    if text.startswith("|") and text.endswith("|"):
        cells = (cell.strip() or "–" for cell in text.strip("| ").split("|"))
        return MarkdownLine(at, "row", " | ".join(cells), after_gap=True)
    return MarkdownLine(at, "text", text, after_gap=gap, indent=indent)


def _continues_bullet(line: str, below: list[str], above: list[MarkdownLine], gap: bool) -> bool:
    if gap or not above or above[-1].kind != "bullet" or _BULLET.fullmatch(line):
        return False
    heads_a_role = "|" in line or any(_YEAR.search(near) and not _BULLET.fullmatch(near) for near in (line, *below))
    unfinished = len(above[-1].text) > 60 and above[-1].text[-1] not in ".!?" and not heads_a_role
    return line[0].isspace() or line[0].islower() or (unfinished and not line.startswith("*") and ":" not in line)


def _without_front_matter(lines: list[str]) -> list[str]:
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if lines[first].strip() != "---":
        return lines
    last = next((index for index in range(first + 1, len(lines)) if lines[index].strip() == "---"), first)
    is_yaml = last > first and re.match(r"[\w -]+:", lines[first + 1])
    return [""] * (last + 1) + lines[last + 1 :] if is_yaml else lines
