"""Where, among a section's rows, each entry begins, and which rows are its heading."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tailor.career.cv.entries.word_hints import WordHints
from tailor.career.latex.cells import Cell
from tailor.career.latex.fields import Heading, fields_of, is_prose, looks_like_dates, pieces_of, read_heading
from tailor.career.latex.lines import LABELLED_KINDS, read_lines
from tailor.career.latex.outline import SourceEntry, SourceLine, Wording
from tailor.career.latex.rows import Row
from tailor.career.model import ENTRY_KINDS

_MOST_HEADING_ROWS = 4

IsBullet = Callable[[Row], bool]


@dataclass(eq=False)
class _Draft:
    heading: list[Row]
    body: list[Row] = field(default_factory=list)

    @property
    def is_dated(self) -> bool:
        return any(map(is_dated, self.heading))


def is_dated(row: Row) -> bool:
    return any(looks_like_dates(piece.text) for cell in row.cells for piece in pieces_of(cell))


def read_body(
    rows: list[Row], kind: str, is_bullet: IsBullet | None = None
) -> tuple[list[SourceLine], list[SourceEntry]]:
    """A section's own lines, and its entries."""
    if not rows or kind in (*LABELLED_KINDS, "summary"):
        return read_lines(rows, kind), []
    loose, drafts = _drafts(rows, is_bullet or _bullets_among(rows))
    headings = [read_heading(draft.heading, kind) for draft in drafts]
    if not all(heading.names for heading in headings) or not _are_entries(drafts, headings, kind):
        return read_lines(rows, kind), []
    entries = [_entry(*parts) for parts in zip(drafts, headings, fields_of(headings, kind), strict=True)]
    if kind in ("experience", "education"):
        _give_further_roles_their_employer(entries, headings, WordHints(kind))
    return read_lines(loose, kind), entries


def _are_entries(drafts: list[_Draft], headings: list[Heading], kind: str) -> bool:
    """Elsewhere than in the history, rows that only name a thing and its year are lines."""
    has_body = any(row.item for draft in drafts for row in draft.body)
    is_dated = any(heading.dates for heading in headings)
    if kind in ENTRY_KINDS:
        return has_body or is_dated or any(draft.body or len(draft.heading[0].cells) > 1 for draft in drafts)
    has_two_rows = all(len(heading.rows) > 1 and heading.dates and len(heading.names) > 1 for heading in headings)
    has_fields = kind == "other" and all(heading.dates and len(heading.rows[0].cells) > 2 for heading in headings)
    is_described = all(heading.dates for heading in headings) and any(draft.body for draft in drafts)
    return is_dated and (has_body or has_two_rows or has_fields or is_described)


def _bullets_among(rows: list[Row]) -> IsBullet:
    """Entries may be the items of a list themselves. Then their bullets lie deeper, or are written otherwise."""
    first = rows[0] if _may_head(rows[0]) else next((row for row in rows if _may_head(row) and is_dated(row)), rows[0])
    has_deeper = any(row.item and row.depth > first.depth for row in rows)
    heads = first.item is not None and (
        has_deeper
        or _may_head(first)
        and (is_dated(first) or len(first.cells) > 1 or len(first.manner) > 1 or _starts_bold(first))
    )

    def is_bullet(row: Row) -> bool:
        if not row.item or not heads:
            return row.item is not None
        if row.depth == first.depth:
            return (
                row.manner != first.manner
                and len(row.cells) == 1
                and row.item.name != "item"
                and row.item is not first.item
                and not is_dated(row)
            )
        return row.depth > first.depth and not (_has_date_cell(row) and _has_bullets_below(row, rows))

    return is_bullet


def _starts_bold(row: Row) -> bool:
    return row.cells[0].rich.spans[0].bold


def _has_date_cell(row: Row) -> bool:
    return any(looks_like_dates((cell.bare() or cell).text) for cell in row.cells)


def _has_bullets_below(row: Row, rows: list[Row]) -> bool:
    return any(other.depth > row.depth for other in rows[rows.index(row) + 1 :][:1])


def _may_head(row: Row) -> bool:
    """A sentence does not, nor does a line such as `Coursework: Algebra`."""
    if _has_date_cell(row):
        return True
    first = pieces_of(row.cells[0])[0].text
    is_labelled = re.match(r"[^:]{2,30}:(?: |$)", row.cells[0].text) and not is_dated(row)
    return not is_prose(first) and not is_labelled


def _drafts(rows: list[Row], is_bullet: IsBullet) -> tuple[list[Row], list[_Draft]]:
    loose: list[Row] = []
    drafts: list[_Draft] = []
    for at, row in enumerate(rows):
        current = drafts[-1] if drafts else None
        if is_bullet(row) or not _may_head(row):
            (current.body if current else loose).append(row)
        elif not current or _begins_another(row, rows[at + 1 :], drafts, is_bullet):
            if current and _is_inside(row, current):
                current.body.append(row)
            else:
                drafts.append(_Draft([row]))
        elif not current.body and len(current.heading) < _MOST_HEADING_ROWS and not _is_complete(current):
            current.heading.append(row)
        else:
            current.body.append(row)
    return loose, drafts


def _is_complete(draft: _Draft) -> bool:
    return draft.is_dated and sum(len(pieces_of(cell)) for row in draft.heading for cell in row.cells) >= 4


def _begins_another(row: Row, later: list[Row], drafts: list[_Draft], is_bullet: IsBullet) -> bool:
    current, dated = drafts[-1], is_dated(row)
    if dated and (current.is_dated or current.body):
        return (
            bool(current.body)
            or row.cells[0].call is None
            or row.cells[0].call is not current.heading[-1].cells[-1].call
        )
    if row.item is not None and row.item is not current.heading[0].item and row.manner == current.heading[0].manner:
        return True
    first = drafts[0].heading[0]
    is_alike = row.manner == first.manner and _starts_bold(row) == _starts_bold(first)
    stands_out = len(row.manner - {"item"}) > 0 or _starts_bold(row) or len(row.cells) > 1
    next_rows = [one for one in later[:2] if not is_bullet(one)] if later and not is_bullet(later[0]) else []
    if is_alike and stands_out and not is_dated(first):
        return (
            bool(current.body) or current.is_dated or len(current.heading) > 1 or not any(map(is_dated, next_rows[:1]))
        )
    if not current.body:
        return False
    if any(map(is_dated, next_rows[:1])):
        return not any(
            one.manner == next_rows[0].manner and is_dated(one) for draft in drafts for one in draft.heading[:1]
        )
    return is_alike and stands_out


def _is_inside(row: Row, draft: _Draft) -> bool:
    """Whether an environment that began within the entry holds both its rows and this one."""
    start, last = draft.heading[0].start, (draft.body or draft.heading)[-1]
    around = (node for node in row.cells[0].nodes[0].ancestors() if node.kind in ("environment", "macro"))
    return any(
        start < node.start < last.end
        or (node.start < start and any(one.start <= start < one.end for one in node.arguments))
        for node in around
    )


def _entry(draft: _Draft, heading: Heading, fields: dict[str, Cell]) -> SourceEntry:
    item = draft.heading[0].item
    remarks = [
        SourceLine(Wording([cell]), is_pinned=not is_prose(cell.text))
        for cell in sorted(heading.remarks, key=lambda cell: cell.start)
    ]
    own_items = {row.item for row in draft.heading}
    body = [Row(None, row.depth, row.cells) if row.item in own_items else row for row in draft.body]
    lines = read_lines(body, "")
    for line in (
        one for top in lines for one in top.walk()
    ):  # A further role in the entry's own list says whose bullets follow.
        line.is_pinned = not line.is_bullet and any(looks_like_dates(cell.text) for cell in line.wording.cells)
    return SourceEntry(fields, [*remarks, *lines], item if item and item.start <= draft.heading[0].start else None)


def _give_further_roles_their_employer(entries: list[SourceEntry], headings: list[Heading], hints: WordHints) -> None:
    """A role that lacks the employer which the heading above has, or which is all that heading is, belongs to it."""
    for at, (above, entry) in enumerate(zip(entries, entries[1:], strict=False)):
        title = entry.fields["title"]
        if "organization" in entry.fields or hints.score(title.text) < 0:
            continue
        employer = above.fields.get("organization") or above.organization_above
        if (
            not employer
            and hints.score(above.fields["title"].text) <= 0 < hints.score(title.text)
            and not any(line.is_bullet for line in above.lines)
        ):
            employer = above.fields["title"]
        is_written_otherwise = headings[at].rows[0].manner != headings[at + 1].rows[0].manner
        has_empty_place = title.call is not None and any(not group.children for group in title.call.groups)
        if employer and (
            is_written_otherwise or above.organization_above or (has_empty_place and hints.score(title.text) > 0)
        ):
            entry.organization_above = employer
