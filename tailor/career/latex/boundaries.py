"""Where, among a section's rows, each entry begins, and which rows are its heading."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tailor.career.latex.fields import is_dated, is_prose, looks_like_dates, pieces_of
from tailor.career.latex.text.rows import Row

IsBullet = Callable[[Row], bool]

_MOST_HEADING_ROWS = 4
_FIELDS_OF_A_HEADING = 4


@dataclass(eq=False)
class EntryRows:
    heading: list[Row]
    body: list[Row] = field(default_factory=list)

    @property
    def is_dated(self) -> bool:
        return any(map(is_dated, self.heading))

    @property
    def takes_more_heading(self) -> bool:
        pieces = sum(len(pieces_of(cell)) for row in self.heading for cell in row.cells)
        is_complete = self.is_dated and pieces >= _FIELDS_OF_A_HEADING
        return not self.body and len(self.heading) < _MOST_HEADING_ROWS and not is_complete


def entry_rows(rows: list[Row], is_bullet: IsBullet | None = None) -> tuple[list[Row], list[EntryRows]]:
    """The rows above the first entry, and the entries."""
    is_bullet = is_bullet or _bullets_among(rows)
    loose: list[Row] = []
    entries: list[EntryRows] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if is_bullet(row) or not may_head(row):
            (entries[-1].body if entries else loose).append(row)
        elif not entries:
            entries.append(EntryRows([row]))
        elif not _begins_another(row, following if following and not is_bullet(following) else None, entries):
            (entries[-1].heading if entries[-1].takes_more_heading else entries[-1].body).append(row)
        elif _is_inside(row, entries[-1]):
            entries[-1].body.append(row)
        else:
            entries.append(EntryRows([row]))
    return loose, entries


def may_head(row: Row) -> bool:
    """A sentence does not, nor does a line such as `Coursework: Algebra`."""
    if any(looks_like_dates((cell.bare() or cell).text) for cell in row.cells):
        return True
    is_labelled = re.match(r"[^:]{2,30}:(?: |$)", row.cells[0].text) and not is_dated(row)
    return not is_labelled and not is_prose(pieces_of(row.cells[0])[0].text)


def _bullets_among(rows: list[Row]) -> IsBullet:
    """Entries may be the items of a list themselves. Then their bullets lie deeper, or are written otherwise."""
    first = rows[0] if may_head(rows[0]) else next((row for row in rows if may_head(row) and is_dated(row)), rows[0])
    has_deeper = any(row.item and row.depth > first.depth for row in rows)
    has_fields = may_head(first) and (is_dated(first) or len(first.cells) > 1)

    def is_bullet(row: Row) -> bool:
        if not (row.item and first.item and (has_deeper or has_fields)):
            return row.item is not None
        if row.depth != first.depth:
            return row.depth > first.depth
        is_another_macro = row.item.name not in ("item", first.item.name)
        return is_another_macro and len(row.cells) == 1 and not is_dated(row)

    return is_bullet


def _begins_another(row: Row, following: Row | None, entries: list[EntryRows]) -> bool:
    """`following` is the next row, unless that is a bullet."""
    current, first = entries[-1], entries[0].heading[0]
    if is_dated(row) and (current.is_dated or current.body):
        call = row.cells[0].call
        return bool(current.body) or call is None or call is not current.heading[-1].cells[-1].call
    if row.item and row.item is not current.heading[0].item and row.manner == current.heading[0].manner:
        return True
    stands_out = bool(row.manner - {"item"}) or _starts_bold(row) or len(row.cells) > 1
    is_like_the_first = stands_out and (row.manner, _starts_bold(row)) == (first.manner, _starts_bold(first))
    precedes_dates = following is not None and is_dated(following)
    if is_like_the_first and not is_dated(first):
        return bool(current.body) or current.is_dated or len(current.heading) > 1 or not precedes_dates
    if current.body and following and precedes_dates:  # Unless entries begin as that row does.
        return not any(one.heading[0].manner == following.manner and is_dated(one.heading[0]) for one in entries)
    return bool(current.body) and is_like_the_first


def _starts_bold(row: Row) -> bool:
    return row.cells[0].rich.spans[0].bold


def _is_inside(row: Row, entry: EntryRows) -> bool:
    """Whether it stands in a list that the entry began, or in the macro or environment that the entry is."""
    start, end = entry.heading[0].start, (entry.body or entry.heading)[-1].end
    for node in (one for one in row.cells[0].nodes[0].ancestors() if one.kind in ("environment", "macro")):
        if start < node.start < end or any(argument.start <= start < argument.end for argument in node.arguments):
            return True
    return False
