"""What only goes with a text is dropped when that is empty: its markup, its icon, its separator and its row."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from tailor.career.latex.text.meaning import Meanings, Role
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, both, either

_TABLE = re.compile("tabu|table|tblr|tabbing")
_FILLS = ("&", "hfill", "hfil", "dotfill", ">", "=", "tabto", "tab")
_SMALL_SPACES = ("hspace", "enskip", "kern")


@dataclass(eq=False)
class Stretch:
    """One sibling, or the siblings that one slot replaces."""

    nodes: list[Node]
    slots: list[Slot] = field(default_factory=list)
    condition: str = ""
    row_condition: str = ""

    @property
    def first(self) -> Node:
        return self.nodes[0]

    @property
    def prints_when(self) -> str:
        return either([slot.condition for slot in self.slots])

    @property
    def is_line_break(self) -> bool:
        return self.first.is_macro("line_breaks") and not self.slots


def is_in_a_table(node: Node) -> bool:
    around = next((one for one in node.ancestors() if one.kind in ("environment", "macro")), None)
    return bool(around and _TABLE.search(around.name)) or any(one.is_tab for one in node.siblings)


def set_conditions(meanings: Meanings, stretches: list[Stretch], earlier: str) -> None:
    """`earlier` tells when a text stands before these, outside their group."""
    for row in _rows(meanings, stretches):
        if any(stretch.slots for stretch in row):
            _set_in_a_row(meanings, row, earlier)
            _set_for_the_row(row)
    if stretches and is_in_a_table(stretches[0].first):
        _drop_an_empty_last_row(stretches)
    else:
        _drop_line_breaks_before_nothing(stretches)


def _any_of(stretches: list[Stretch]) -> str:
    return either([stretch.prints_when for stretch in stretches if stretch.slots])


def _rows(meanings: Meanings, stretches: list[Stretch]) -> list[list[Stretch]]:
    """Each with the break that ends it."""
    rows: list[list[Stretch]] = [[]]
    for stretch in stretches:
        is_apart = stretch.slots and (stretch.slots[0].is_list or stretch.first.kind == "environment")
        if is_apart and not is_in_a_table(stretch.first):
            rows.append([])
        rows[-1].append(stretch)
        if not stretch.slots and meanings.of(stretch.first).role is Role.ROW_BREAK:
            rows.append([])
    return rows


def _set_in_a_row(meanings: Meanings, row: list[Stretch], earlier: str) -> None:
    filled = [at for at, stretch in enumerate(row) if stretch.slots]
    before: list[Stretch] = []
    for previous, at in zip([-1, *filled], filled, strict=False):
        stretch, gap = row[at], row[previous + 1 : at]
        stretch.condition = stretch.prints_when if _may_be_dropped(meanings, stretch) else ""
        gap = gap[: len(gap) - _attach(meanings, gap, stretch, row[at + 1 :][:1])]
        if any(one.first.name in _FILLS for one in gap):
            before = []
        elif before or earlier:
            condition = both(stretch.prints_when, _any_of(before) if before else earlier)
            _set_for_a_separator(meanings, gap, condition, is_first=not before)
        before.append(stretch)


def _may_be_dropped(meanings: Meanings, stretch: Stretch) -> bool:
    """A box, or an environment with several texts, holds the others in their places."""
    node, slot = stretch.first, stretch.slots[0]
    is_a_frame = node.is_macro("boxes") or (
        node.kind == "environment" and " or " in stretch.prints_when and not slot.is_list
    )
    return slot.start <= node.start or not (is_a_frame or meanings.commands.must_be_called(node.name))


def _attach(meanings: Meanings, gap: list[Stretch], stretch: Stretch, after: list[Stretch]) -> int:
    """Icons before a text, and brackets around it, go with it. Returns how much of the gap does."""
    count = 0
    for distance, node in enumerate((one.first for one in reversed(gap)), start=1):
        meaning = meanings.of(node)
        is_bracket = node.name == "(" and [one.first.name for one in after] == [")"]
        if is_bracket:
            after[0].condition = stretch.condition
        if is_bracket or (meaning.role is Role.PICTURE and node.name not in ("includegraphics", "rule")):
            count = distance
        elif not (meaning.text.isspace() or node.kind in ("space", "comment") or node.name in _SMALL_SPACES):
            break
    for one in gap[len(gap) - count :]:
        one.condition = stretch.condition
    return count


def _set_for_a_separator(meanings: Meanings, gap: list[Stretch], condition: str, *, is_first: bool) -> None:
    """A declaration in it stays, because it may reach further."""
    of_each = [meanings.of(one.first) for one in gap]
    if any(meaning.text.strip() or (meaning.role is Role.CELL_BREAK and not is_first) for meaning in of_each):
        for one, meaning in zip(gap, of_each, strict=True):
            if meaning.text or one.first.kind in ("space", "comment") or meaning.role is Role.CELL_BREAK:
                one.condition = one.condition or condition


def _set_for_the_row(row: list[Stretch]) -> None:
    """A line break after nothing is an error in TeX, and an empty row in a table."""
    if not row[-1].is_line_break:
        return
    start, in_a_table = next(at for at, one in enumerate(row) if one.slots), is_in_a_table(row[-1].first)
    while start and (row[start - 1].condition or (in_a_table and not row[start - 1].first.is_macro("declarations"))):
        start -= 1
    while row[start].first.kind == "space":
        start += 1
    for stretch in row[start:]:
        stretch.row_condition = _any_of(row)


def _drop_an_empty_last_row(stretches: list[Stretch]) -> None:
    """Where the last row has no break of its own, the one that is left last must have none either."""
    breaks = [at for at, stretch in enumerate(stretches) if stretch.is_line_break]
    last_row = stretches[breaks[-1] :] if breaks else []
    if any(stretch.slots for stretch in last_row):
        for stretch in last_row:
            stretch.condition = stretch.condition or _any_of(last_row)
        for at in breaks:
            stretches[at].condition = _any_of(stretches[at:])


def _drop_line_breaks_before_nothing(stretches: list[Stretch]) -> None:
    """One would leave an empty line at the end of its paragraph."""

    def is_in_the_paragraph(stretch: Stretch) -> bool:
        return stretch.first.kind not in ("paragraph", "environment") and stretch.first.name not in ("par", "item")

    for at, stretch in enumerate(stretches):
        if stretch.is_line_break:
            stretch.condition = _any_of(list(takewhile(is_in_the_paragraph, stretches[at + 1 :])))
