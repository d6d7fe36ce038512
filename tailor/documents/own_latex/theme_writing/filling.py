"""A stretch of the source with its texts replaced by a template's values.

What only goes with a text is dropped with it when it is empty: its markup, its icon, its separator and its row.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tailor.career.latex.text.meaning import Meanings, Role
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.jinja_text import both, either, is_only_a_value, when

_TABLE = re.compile("tabu|table|tblr|tabbing")
_FILLS = ("&", "hfill", "hfil", "dotfill", ">", "=", "tabto", "tab")
_SMALL_SPACES = ("hspace", "enskip", "kern")


@dataclass(frozen=True)
class Slot:
    """Siblings of the source, and what the template has in their place."""

    start: int
    end: int
    text: str
    condition: str = ""
    """When it prints anything. Empty for always."""
    is_list: bool = False


@dataclass(eq=False)
class _Part:
    nodes: list[Node]
    slots: list[Slot] = field(default_factory=list)
    condition: str = ""
    row_condition: str = ""

    @property
    def prints_when(self) -> str:
        return either([slot.condition for slot in self.slots])

    def is_line_break(self) -> bool:
        return self.nodes[0].is_macro("line_breaks") and not self.slots


def is_in_a_table(node: Node) -> bool:
    around = next((one for one in node.ancestors() if one.kind in ("environment", "macro")), None)
    return bool(around and _TABLE.search(around.name)) or any(one.name == "&" for one in node.siblings)


class Filler:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings
        self.swaps: dict[tuple[int, int], str] = {}
        """What the template has in place of some of the markup, by where that stands."""

    def markup(self, start: int, end: int) -> str:
        text = ""
        for (first, last), other in sorted(self.swaps.items(), key=lambda swap: (swap[0][0], -swap[0][1])):
            if start <= first and last <= end:
                text, start = text + self.meanings.source[start:first] + other, last
        return text + self.meanings.source[start:end]

    def fill(self, nodes: Sequence[Node], slots: Sequence[Slot], known: str = "", earlier: str = "") -> str:
        """`known` is a condition that holds already. `earlier` tells when a text stands before these nodes."""
        parts = self._parts(nodes, slots)
        for row in self._rows(parts):
            self._set_conditions(row, earlier)
        self._drop_line_breaks_before_nothing(parts)
        text = ""
        for row_condition, in_row in groupby(parts, lambda part: part.row_condition):
            outer = row_condition or known
            runs = groupby(in_row, lambda part: part.condition if part.condition != outer else "")
            inner = (self._run(list(run), condition, outer, parts) for condition, run in runs)
            text += when(row_condition if row_condition != known else "", "".join(inner))
        return text

    def _run(self, run: list[_Part], condition: str, known: str, parts: list[_Part]) -> str:
        text = ""
        for has_slots, some in groupby(run, lambda part: bool(part.slots)):
            together = list(some)
            if has_slots:
                text += "".join(self._filled(part, condition or known, parts) for part in together)
            else:
                text += self.markup(together[0].nodes[0].start, together[-1].nodes[-1].end)
        around = self.meanings.source[run[0].nodes[0].start - 1] + self.meanings.source[run[-1].nodes[-1].end :][:1]
        return text if is_only_a_value(text) and around != "\n\n" else when(condition, text)

    def _parts(self, nodes: Sequence[Node], slots: Sequence[Slot]) -> list[_Part]:
        parts: list[_Part] = []
        for node in nodes:
            inside = [slot for slot in slots if slot.start < node.end and node.start < slot.end]
            if inside and parts and parts[-1].slots == inside:
                parts[-1].nodes.append(node)
            else:
                parts.append(_Part([node], inside))
        return parts

    def _filled(self, part: _Part, known: str, parts: list[_Part]) -> str:
        node, slot = part.nodes[0], part.slots[0]
        if slot.start <= node.start and node.end <= slot.end:
            return slot.text
        before = [one.prints_when for one in parts[: parts.index(part)] if one.slots][-1:]
        text, at = "", node.start
        for holder in (*node.arguments, node):
            nodes = holder.children
            if nodes and (inside := [one for one in part.slots if nodes[0].start <= one.start < nodes[-1].end]):
                text += self.markup(at, nodes[0].start) + self.fill(
                    nodes, inside, known, either(before) if before else ""
                )
                at = nodes[-1].end
        if self.meanings.commands.must_be_called(node.name) and part.prints_when:
            text += when(f"not ({part.prints_when})", "~")  # The class may break the line after it.
        return text + self.markup(at, node.end)

    def _rows(self, parts: list[_Part]) -> list[list[_Part]]:
        """Each with the break that ends it."""
        rows: list[list[_Part]] = [[]]
        for part in parts:
            is_apart = part.slots and (part.slots[0].is_list or part.nodes[0].kind == "environment")
            if is_apart and not is_in_a_table(part.nodes[0]):
                rows.append([])
            rows[-1].append(part)
            if not part.slots and self.meanings.of(part.nodes[0]).role is Role.ROW_BREAK:
                rows.append([])
        return rows

    def _set_conditions(self, row: list[_Part], earlier: str) -> None:
        filled = [at for at, part in enumerate(row) if part.slots]
        if not filled:
            return
        before: list[str] = []
        for previous, at in zip([-1, *filled], filled, strict=False):
            part, gap = row[at], row[previous + 1 : at]
            condition = part.prints_when
            part.condition = condition if self._may_be_dropped(part) else ""
            gap = gap[: len(gap) - self._attach(gap, row[at + 1 :], part)]
            if any(one.nodes[0].name in _FILLS for one in gap):
                before = []
            elif before or earlier:
                self._set_separator(gap, both(condition, either(before) if before else earlier), is_first=not before)
            before.append(condition)
        self._set_row_condition(row, filled)

    def _may_be_dropped(self, part: _Part) -> bool:
        """A box, or an environment with several texts, holds the others in their places."""
        node = part.nodes[0]
        is_a_frame = node.kind == "environment" and " or " in part.prints_when and not part.slots[0].is_list
        is_the_slot = part.slots[0].start <= node.start
        return is_the_slot or not (
            is_a_frame or node.is_macro("boxes") or self.meanings.commands.must_be_called(node.name)
        )

    def _attach(self, gap: list[_Part], after: list[_Part], part: _Part) -> int:
        """Icons before a text, and brackets around it, go with it. Returns how many parts of the gap do."""
        count = 0
        for distance, one in enumerate(reversed(gap), start=1):
            node, meaning = one.nodes[0], self.meanings.of(one.nodes[0])
            is_bracket = node.name == "(" and bool(after) and after[0].nodes[0].name == ")"
            if is_bracket:
                after[0].condition = part.condition
            if is_bracket or (meaning.role is Role.PICTURE and node.name not in ("includegraphics", "rule")):
                count = distance
            elif not (meaning.text.isspace() or node.kind in ("space", "comment") or node.name in _SMALL_SPACES):
                break
        for one in gap[len(gap) - count :]:
            one.condition = part.condition
        return count

    def _set_separator(self, gap: list[_Part], condition: str, *, is_first: bool) -> None:
        meanings = [self.meanings.of(one.nodes[0]) for one in gap]
        if any(meaning.text.strip() or (meaning.role is Role.CELL_BREAK and not is_first) for meaning in meanings):
            for one, meaning in zip(gap, meanings, strict=True):
                is_spacing = one.nodes[0].kind in ("space", "comment") or meaning.role is Role.CELL_BREAK
                if (meaning.text or is_spacing) and not one.condition:
                    one.condition = condition

    def _set_row_condition(self, row: list[_Part], filled: list[int]) -> None:
        """A line break after nothing is an error in TeX, and an empty row in a table."""
        if row[-1].is_line_break():
            start = filled[0]
            in_a_table = is_in_a_table(row[-1].nodes[0])
            while start and (
                row[start - 1].condition or (in_a_table and not row[start - 1].nodes[0].is_macro("declarations"))
            ):
                start -= 1
            while row[start].nodes[0].kind == "space":
                start += 1
            for part in row[start:]:
                part.row_condition = either([row[at].prints_when for at in filled])

    def _drop_line_breaks_before_nothing(self, parts: list[_Part]) -> None:
        """It would leave an empty line at the end of its paragraph, or an empty row at the end of its table."""
        breaks = [at for at, part in enumerate(parts) if part.is_line_break()]
        last_row = parts[breaks[-1] :] if breaks and is_in_a_table(parts[0].nodes[0]) else []
        if conditions := [part.prints_when for part in last_row if part.slots]:
            for part in last_row:
                part.condition = part.condition or either(conditions)
            for at in breaks:
                parts[at].condition = either([part.prints_when for part in parts[at:] if part.slots])
        for at, part in enumerate(parts):
            if part.is_line_break() and not is_in_a_table(part.nodes[0]):
                later = []
                for other in parts[at + 1 :]:
                    if other.nodes[0].kind in ("paragraph", "environment") or other.nodes[0].name in ("par", "item"):
                        break
                    later += [other.prints_when] if other.slots else []
                part.condition = either(later) if later else ""
