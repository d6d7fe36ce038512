"""Assigns each row to its section, across columns and pages."""

import math
from dataclasses import dataclass, field
from itertools import takewhile

from tailor.career.contacts import EMAIL, phone_in
from tailor.career.cv.headings import Headings, clean_title, kind_of_heading
from tailor.career.cv.layout.columns import ColumnBlock
from tailor.career.cv.layout.geometry import Cell, Row
from tailor.career.cv.vocabulary import has_date_range, is_date, pattern
from tailor.career.model import ENTRY_KINDS
from tailor.language.names import role_score
from tailor.language.words import fold

_SUBHEADINGS = ("languages", "skills", "certifications", "experience", "education")


@dataclass
class SectionRows:
    """A section's rows. The first part, which has no heading, is the head of the CV."""

    kind: str
    heading: Cell | None
    rows: list[Row] = field(default_factory=list)

    @property
    def title(self) -> str:
        return clean_title(self.heading.text) if self.heading else ""


def split_into_sections(blocks: list[ColumnBlock], headings: Headings) -> list[SectionRows]:
    parts = [SectionRows("contact", None)]
    ends: list[tuple[ColumnBlock, SectionRows]] = []
    for block in blocks:
        part = _section_continued_by(block, ends, parts[0], headings)
        has_main = any(row.cells[0] in headings.main for row in block.rows)
        for row in _without_signature(block.rows):
            cells = row.cells
            if heading := _heading_in(row, part, headings, has_main, is_first=len(parts) == 1):
                cells = [cell for cell in cells if cell is not heading]
                part = _find_or_add_section(heading, parts)
            if cells:
                part.rows.append(Row(cells, row.edge))
        ends.append((block, part))
    return parts


def with_unheaded_roles_apart(parts: list[SectionRows]) -> list[SectionRows]:
    """A CV with no heading for its roles has them at the end of its head or its summary."""
    if any(part.kind == "experience" for part in parts):
        return parts
    for at, part in enumerate(parts):
        if part.kind in ("contact", "summary") and (start := _start_of_roles(part.rows)) is not None:
            above, roles = SectionRows(part.kind, part.heading, part.rows[:start]), part.rows[start:]
            return [*parts[:at], above, SectionRows("experience", None, roles), *parts[at + 1 :]]
    return parts


def _start_of_roles(rows: list[Row]) -> int | None:
    """The first row with a range of dates has a title in it or next to it. The role begins after the gap above that."""
    dated = next(
        (at for at, row in enumerate(rows) if any(has_date_range(cell.text[-60:]) for cell in row.cells)), None
    )
    near = rows[max(dated - 2, 0) : dated + 2] if dated is not None else []
    if dated is None or not any(
        role_score(cell.text) >= 0.8 for row in near for cell in row.cells if len(cell.words) < 12
    ):
        return None
    candidates = range(max(dated - 2, 0), dated + 1)
    reachable = [
        at for at in candidates if not any(EMAIL.search(row.text) or phone_in(row.text) for row in rows[at:dated])
    ]
    return max(reachable, key=lambda at: rows[at].y - rows[at - 1].y if at else math.inf)


def _find_or_add_section(heading: Cell, parts: list[SectionRows]) -> SectionRows:
    """A heading that is repeated on a later page continues its section."""
    new = SectionRows(kind_of_heading(heading.text) or "other", heading)
    for part in parts:
        if part.heading and fold(part.title) == fold(new.title):
            return part
    parts.append(new)
    return new


def _heading_in(row: Row, current: SectionRows, headings: Headings, has_main: bool, *, is_first: bool) -> Cell | None:
    cell = row.cells[0]
    if cell in headings.main:
        if kind_of_heading(cell.text):
            return cell
        is_headline = is_first and role_score(cell.text) > 0
        is_an_entry = any(is_date(other.text) for other in row.cells[1:])
        # If a section's first line is styled like a heading, that is the style of its employers or schools.
        begins_alike = current.kind in ENTRY_KINDS and (not current.rows or current.rows[0].cells[0] in headings.main)
        # Where capitals are all that marks a heading, `SQL` in a list must not pass for one.
        is_an_item = cell.style == headings.body and current.rows and 0 < row.y - current.rows[-1].y < 1.7 * cell.size
        return None if is_headline or is_an_entry or begins_alike or is_an_item else cell
    if headings.is_minor(cell) and len(row.cells) == 1 and not cell.text.endswith(":"):
        is_subheading = current.kind not in ENTRY_KINDS and kind_of_heading(cell.text) in _SUBHEADINGS
        is_group = current.kind == kind_of_heading(cell.text)
        is_large = cell.size > 1.15 * headings.body.size and all(cell.size >= one.size for one in headings.main)
        if is_large or (not is_group and (is_subheading or (not has_main and current.kind not in ENTRY_KINDS))):
            return cell
    return None


def _section_continued_by(
    block: ColumnBlock, ends: list[tuple[ColumnBlock, SectionRows]], head: SectionRows, headings: Headings
) -> SectionRows:
    """Return the section to which the rows above a block's first heading belong."""
    if not ends:
        return head
    first = block.rows[0]
    opening = takewhile(lambda row: not headings.is_heading(row.cells[0]), block.rows)
    on_first_page = first.page == ends[0][0].rows[0].page
    if on_first_page and any(EMAIL.search(row.text) or phone_in(row.text) for row in opening):
        return head
    earlier = [(other, part) for other, part in ends if other.band < block.band]
    beside = ends[-1] if ends[-1][0].band == block.band else None
    if beside and earlier and earlier[-1][0].rows[0].page == first.page and earlier[-1][1] is not head:
        return beside[1]
    above = [(other, part) for other, part in earlier if other.band == earlier[-1][0].band]
    return max(reversed(above), key=lambda end: _overlap(end[0], block))[1] if above else head


def _overlap(one: ColumnBlock, other: ColumnBlock) -> float:
    (left, right), (start, end) = one.span, other.span
    return (min(right, end) - max(left, start)) / max(max(right, end) - min(left, start), 1)


def _without_signature(rows: list[Row]) -> list[Row]:
    """Leave out the place, date and name with which a German CV ends."""
    for index in range(max(len(rows) - 4, 1), len(rows)):
        is_apart = rows[index].y - rows[index - 1].y > 1.7 * rows[index].cells[0].size
        if is_apart and any(pattern("signature").match(cell.text) for cell in rows[index].cells):
            return rows[:index]
    return rows
