"""The bullets, entries and sections that a source has commented out. Other comments are prose, and are passed over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tailor.career.latex.entries import read_body
from tailor.career.latex.fields import is_dated
from tailor.career.latex.outline import SourceEntry, SourceLine, SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.latex.sections import find_sections
from tailor.career.latex.text.meaning import Meanings
from tailor.career.latex.text.rows import Row, rows_of
from tailor.career.latex.text.source import Comment, ReadFile, uncommented


@dataclass(frozen=True)
class CommentedOut:
    comment: Comment
    section: SourceSection | None
    """The section that it stands in, unless it is a section of its own."""
    part: SourceLine | SourceEntry | SourceSection


def commented_out(outline: Outline, read: ReadFile) -> Iterator[CommentedOut]:
    for comment in outline.source.comments:
        meanings = Meanings(uncommented(comment, read), outline.meanings.commands, lambda text: True)
        found, rows = find_sections(rows_of(meanings, meanings.root.children), outline.heading_manners)
        above = (one for one in (*outline.rows, *outline.contact_sections) if one.start < comment.position)
        section = max(above, key=lambda one: one.start, default=None)
        if section and section in outline.rows:
            yield from (CommentedOut(comment, section, part) for part in _parts(rows, section, outline.rows[section]))
        for one in found:
            one.section.lines, one.section.entries = read_body(one.rows, one.section.kind)
            if any(map(str.isupper, "".join(row.text for row in one.rows))) and one.section.kind != "contact":
                yield CommentedOut(comment, None, one.section)


def _parts(rows: list[Row], section: SourceSection, live: list[Row]) -> list[SourceLine | SourceEntry]:
    """Only rows that are written as this section's are, or that are items or dated, count."""
    starts = {one.cells[0].start for entry in section.entries for one in (entry, *entry.roles)}
    of_headings = {row.manner for row in live if any(row.start <= start < row.end for start in starts)}
    manners = {(row.manner, len(row.cells) > 1) for row in live}

    def is_marked_up(row: Row) -> bool:
        return (
            bool(row.manner) or len(row.cells) > 1 or any(span.bold or span.italic for span in row.cells[0].rich.spans)
        )

    def is_bullet(row: Row) -> bool:
        heads = row.manner in of_headings and (row.manner != {"item"} or is_dated(row))
        return row.item is not None and not heads and not (len(row.cells) > 1 and is_dated(row))

    def is_like_a_live_one(row: Row) -> bool:
        return is_marked_up(row) and (is_dated(row) or (row.manner, len(row.cells) > 1) in manners)

    kept: list[Row] = []
    for row in rows:
        if row.item or is_like_a_live_one(row) or (kept and _follows_a_line_break(kept[-1], row)):
            kept.append(row)
    kind = section.kind if section.entries or section.kind in ("skills", "languages") else "summary"
    lines, entries = read_body(kept, kind, is_bullet)
    parts: list[SourceLine | SourceEntry] = [*lines, *entries]
    return [part for part in parts if not _is_an_instruction(" ".join(cell.text for cell in part.cells), kind)]


def _follows_a_line_break(above: Row, row: Row) -> bool:
    between = row.cells[0].meanings.source[above.end : row.start]
    return bool(re.search(r"\\\\|\\newline", between)) and not re.search(r"\n\n|\\end", between)


def _is_an_instruction(text: str, kind: str) -> bool:
    """A template's own comments show how to fill it in, as in `\\cvref{name}{email}` or `\\item{<dates>}`."""
    only_names_fields = kind != "skills" and re.fullmatch(r"[a-z]+ [a-z ,]{1,35}", text)
    return bool(only_names_fields or re.search(r"<\w[^<>]*>|\\\w", text))
