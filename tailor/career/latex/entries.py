"""A section's rows as its own lines and its entries."""

from itertools import pairwise

from tailor.career.cv.entries.word_hints import WordHints
from tailor.career.latex.boundaries import EntryRows, IsBullet, entry_rows, may_head
from tailor.career.latex.fields import Heading, fields_of, is_dated, is_prose, looks_like_dates, read_heading
from tailor.career.latex.lines import LABELLED_KINDS, read_lines
from tailor.career.latex.outline import SourceEntry, SourceLine, Wording
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.rows import Row
from tailor.career.model import ENTRY_KINDS
from tailor.language.names import is_own_employer


def read_body(
    rows: list[Row], kind: str, is_bullet: IsBullet | None = None
) -> tuple[list[SourceLine], list[SourceEntry]]:
    if len(rows) > 1 and _names_the_columns(rows[0]):
        rows = rows[1:]
    if not rows or kind in (*LABELLED_KINDS, "summary"):
        return read_lines(rows, kind), []
    loose, found = entry_rows(rows, is_bullet)
    headings = [read_heading(one.heading, kind) for one in found]
    if not all(heading.names for heading in headings) or not _are_entries(found, headings, kind):
        return read_lines(rows, kind), []
    entries = [_entry(*parts, kind) for parts in zip(found, headings, fields_of(headings, kind), strict=True)]
    if kind != "projects":
        _give_further_roles_their_employer(entries, headings, WordHints(kind))
    return read_lines(loose, kind), entries


def _names_the_columns(row: Row) -> bool:
    is_in_a_table = any(node.is_tab for node in row.cells[0].meanings.root.walk() if row.start < node.start < row.end)
    are_bold = all({"textbf", "bfseries", "bf"} & cell.styles for cell in row.cells)
    return len(row.cells) > 2 and are_bold and is_in_a_table and not any(map(str.isdigit, row.text))


def _are_entries(found: list[EntryRows], headings: list[Heading], kind: str) -> bool:
    """Elsewhere than in the history, rows that only name a thing and its year are lines."""
    has_bullets = any(row.item for one in found for row in one.body)
    has_dates = any(heading.dates for heading in headings) or any(_roles_of(one, kind) for one in found)
    if kind in ENTRY_KINDS:
        return has_bullets or has_dates or any(one.body or len(one.heading[0].cells) > 1 for one in found)
    if not all(heading.dates and len(heading.rows[0].cells) > 1 for heading in headings):
        return has_dates and has_bullets
    has_two_rows = all(len(heading.rows) > 1 and len(heading.names) > 1 for heading in headings)
    has_fields = kind == "other" and all(len(heading.rows[0].cells) > 2 for heading in headings)
    return bool(headings) and (has_two_rows or has_fields or any(one.body for one in found))


def _entry(rows: EntryRows, heading: Heading, fields: dict[str, Cell], kind: str) -> SourceEntry:
    item = rows.heading[0].item
    if not heading.remarks and "organization" not in fields and (roles := _roles_of(rows, kind)):
        fields["organization"] = fields.pop("title")
        return SourceEntry(fields, [], item, roles=roles)
    remarks = sorted(heading.remarks, key=lambda cell: cell.start)
    of_the_heading = {row.item for row in rows.heading}
    lines = read_lines(
        [Row(None, row.depth, row.cells) if row.item in of_the_heading else row for row in rows.body], ""
    )
    for line in lines:  # A further role among an entry's lines must stay, because it says whose bullets follow.
        line.is_pinned = not line.is_bullet and any(looks_like_dates(cell.text) for cell in line.wording.cells)
    lines[:0] = (SourceLine(Wording([cell]), is_pinned=not is_prose(cell.text)) for cell in remarks)
    return SourceEntry(fields, lines, item, heading.end_date)


def _roles_of(rows: EntryRows, kind: str) -> list[SourceEntry]:
    """Those of an employer that has no dates of its own, and a list of roles under it."""
    listed = [row for row in rows.body if row.depth == rows.body[0].depth]
    if rows.is_dated or not listed or not all(row.item and may_head(row) and is_dated(row) for row in listed):
        return []
    lines, roles = read_body(rows.body, "experience" if kind != "education" else kind)
    return [] if lines or any({"organization", "location"} & role.fields.keys() for role in roles) else roles


def _give_further_roles_their_employer(entries: list[SourceEntry], headings: list[Heading], hints: WordHints) -> None:
    """A role that lacks the employer which the heading above has, or which is all that heading is, belongs to it."""
    for (above, entry), (heading_above, heading) in zip(pairwise(entries), pairwise(headings), strict=True):
        if "organization" in entry.fields or above.roles:
            continue
        title = entry.fields["title"]
        if hints.score(title.text) <= 0 or any(map(is_own_employer, title.text.replace(",", " ").split())):
            continue
        employer = above.fields.get("organization") or above.organization_above
        has_bullets = any(line.is_bullet for line in above.lines)
        if not employer and not has_bullets and hints.score(above.fields["title"].text) <= 0:
            employer = above.fields["title"]
        is_written_otherwise = heading_above.rows[0].manner != heading.rows[0].manner
        leaves_it_empty = title.call is not None and any(not one.children for one in title.call.groups)
        if is_written_otherwise or above.organization_above or leaves_it_empty:
            entry.organization_above = employer
