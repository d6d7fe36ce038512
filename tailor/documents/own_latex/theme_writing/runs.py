"""Which lines or entries of the source one loop can give, and which of its nodes are each one's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Generic, TypeVar

from tailor.career.latex.outline import SourceEntry, SourceLine
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.commands import standard
from tailor.career.latex.text.meaning import Meanings, Role
from tailor.career.latex.text.syntax import Node, side_by_side
from tailor.documents.own_latex.theme_writing.dropping import is_in_a_table
from tailor.documents.own_latex.theme_writing.own_marks import is_a_mark

Part = TypeVar("Part", bound=SourceLine | SourceEntry)


@dataclass(frozen=True, eq=False)
class Run(Generic[Part]):
    parts: list[Part]
    nodes: list[list[Node]]
    """Of each part. It is empty for a part that shares its nodes with something else, and so cannot be repeated."""


class Runs:
    def __init__(self, meanings: Meanings, cells: Sequence[Cell]) -> None:
        """`cells` are all that the career has."""
        self._meanings, self._cells = meanings, cells

    def of(self, parts: list[Part]) -> Iterator[Run[Part]]:
        run: Run[Part] = Run(parts[:1], self.nodes_of(parts[:1]))
        for part in parts[1:]:
            nodes = self.nodes_of([*run.parts, part]) if run.nodes and _are_alike(run.parts[-1], part) else []
            if not nodes:
                yield run
            run = Run([*run.parts, part], nodes) if nodes else Run([part], self.nodes_of([part]))
        yield run

    def nodes_of(self, parts: list[Part]) -> list[list[Node]]:
        own = {cell for part in parts for cell in part.cells}
        spans = side_by_side([part.extent for part in parts]) or []
        if len(spans) == 1:
            spans = [self._with_its_call(spans[0], own)]
        if not spans or self._has_other_cells(spans[0][0].start, spans[-1][-1].end, own):
            return []
        if any(_share_a_row(first[-1], second[0]) for first, second in pairwise(spans)):
            return []
        spans = [_to_the_end_of_its_row(self._with_its_marks(nodes)) for nodes in spans]
        # A mark between two of them goes with the first.
        return spans[:1] + [[node for node in b if node.start >= a[-1].end] for a, b in pairwise(spans)]

    def _with_its_marks(self, nodes: list[Node]) -> list[Node]:
        """A footnote, a rating, a logo or a bracket in its row is its own, and is no part of the gap to the next."""
        siblings = nodes[0].siblings
        start, stop = siblings.index(nodes[0]), siblings.index(nodes[-1]) + 1
        before, after = (self._as_far_as_marks_go(side) for side in (siblings[:start][::-1], siblings[stop:]))
        return siblings[start - before : stop + after]

    def _as_far_as_marks_go(self, nodes: list[Node]) -> int:
        row = list(takewhile(lambda node: self._meanings.of(node).role is not Role.ROW_BREAK, nodes))
        free = list(takewhile(lambda node: not self._has_other_cells(node.start, node.end, set()), row))
        return max((at for at, node in enumerate(free, start=1) if is_a_mark(self._meanings, node)), default=0)

    def _has_other_cells(self, start: int, end: int, own: set[Cell]) -> bool:
        return any(cell.start < end and start < cell.end and cell not in own for cell in self._cells)

    def _with_its_call(self, nodes: list[Node], own: set[Cell]) -> list[Node]:
        """The only line of a list is all of the macro that holds it, if that holds nothing else."""
        for node in nodes[0].ancestors() if not any(one.name == "item" for one in nodes) else ():
            if node.kind == "environment" or self._has_other_cells(node.start, node.end, own):
                break
            if node.kind == "macro" and node.name not in standard() and self._meanings.of(node).role is Role.BLOCK:
                return [node]
        return nodes


def _are_alike(first: SourceLine | SourceEntry, second: SourceLine | SourceEntry) -> bool:
    if isinstance(first, SourceEntry) or isinstance(second, SourceEntry):
        return True
    is_one_list = not (first.item and second.item) or first.item.parent is second.item.parent
    return first.is_bullet == second.is_bullet and is_one_list


def _share_a_row(first: Node, second: Node) -> bool:
    between = [node for node in first.siblings if first.end <= node.start < second.start]
    return any(node.is_tab for node in between) and not any(node.is_macro("line_breaks") for node in between)


def _to_the_end_of_its_row(nodes: list[Node]) -> list[Node]:
    """The empty cells after it are its own, or a row that is written otherwise would get too many."""
    later = nodes[-1].siblings[nodes[-1].siblings.index(nodes[-1]) + 1 :] if is_in_a_table(nodes[-1]) else []
    empty = list(takewhile(lambda node: node.kind == "space" or node.is_tab, later))
    ends_the_row = all(node.is_macro("line_breaks") for node in later[len(empty) :][:1])
    last = max((at for at, node in enumerate(empty) if node.is_tab), default=-1)
    return nodes + empty[: last + 1] if ends_the_row else nodes
