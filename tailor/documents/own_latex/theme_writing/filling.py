"""A stretch of the source, with a template's values in place of its texts."""

from collections.abc import Sequence
from itertools import groupby

from tailor.career.latex.text.meaning import Meanings
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.dropping import Stretch, set_conditions
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, is_only_a_value, when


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
        stretches = _stretches(nodes, slots)
        set_conditions(self.meanings, stretches, earlier)
        text = ""
        for condition, row in groupby(stretches, lambda stretch: stretch.row_condition):
            text += when("" if condition == known else condition, self._row(list(row), condition or known, stretches))
        return text

    def _row(self, row: list[Stretch], known: str, stretches: list[Stretch]) -> str:
        text = ""
        for condition, together in groupby(
            row, lambda stretch: "" if stretch.condition == known else stretch.condition
        ):
            run = list(together)
            inner = self._run(run, condition or known, stretches)
            start, end = run[0].first.start, run[-1].nodes[-1].end
            is_a_whole_line = self.meanings.source[start - 1] == self.meanings.source[end : end + 1] == "\n"
            text += inner if is_only_a_value(inner) and not is_a_whole_line else when(condition, inner)
        return text

    def _run(self, run: list[Stretch], known: str, stretches: list[Stretch]) -> str:
        text = ""
        for has_slots, together in groupby(run, lambda stretch: bool(stretch.slots)):
            some = list(together)
            if not has_slots:
                text += self.markup(some[0].first.start, some[-1].nodes[-1].end)
            for stretch in some if has_slots else ():
                before = [one.prints_when for one in stretches[: stretches.index(stretch)] if one.slots]
                text += self._filled(stretch, known, before[-1] if before else "")
        return text

    def _filled(self, stretch: Stretch, known: str, earlier: str) -> str:
        node, slot = stretch.first, stretch.slots[0]
        if slot.start <= node.start and node.end <= slot.end:
            return slot.text
        text, at = "", node.start
        for nodes in (holder.children for holder in (*node.arguments, node) if holder.children):
            if inside := [one for one in stretch.slots if nodes[0].start <= one.start < nodes[-1].end]:
                text += self.markup(at, nodes[0].start) + self.fill(nodes, inside, known, earlier)
                at = nodes[-1].end
        if self.meanings.commands.must_be_called(node.name) and stretch.prints_when:
            text += when(f"not ({stretch.prints_when})", "~")  # The class may break the line after it.
        return text + self.markup(at, node.end)


def _stretches(nodes: Sequence[Node], slots: Sequence[Slot]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for node in nodes:
        inside = [slot for slot in slots if slot.start < node.end and node.start < slot.end]
        if inside and stretches and stretches[-1].slots == inside:
            stretches[-1].nodes.append(node)
        else:
            stretches.append(Stretch([node], inside))
    return stretches
