"""Filling the page: as much of a ranking as fits. Type never shrinks; the least relevant is left out."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from tailor.career.publications import publication_parts
from tailor.career.tree.chronology import in_date_order, latest_first
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.choosing.ranking import Ranking, is_label
from tailor.documents.resume import shared_line_id, shared_line_length
from tailor.typeset.document import HEADER
from tailor.typeset.imported.measuring import ColumnMeasures
from tailor.typeset.measuring import Measures

MOST_PROBES = 8
_CORRECTIONS = 3
_LINES_SQUEEZED_IN = 3
_LINES_TAKEN_BACK = (0, 1, 2, 4, 8, 8)

Fits = Callable[[Node], bool]
"""Compiles a snapshot, and tells whether it keeps to the page limit."""


Heights = Measures | ColumnMeasures


def fit_by_measures(career: Node, ranking: Ranking, measures: Heights, pages: int, fits: Fits) -> Node:
    """One compile confirms the sum of the heights. Should it not, a line less is tried, and then a search."""
    rooms = measures.rooms(pages)
    if isinstance(measures, ColumnMeasures):  # TeX squeezes a page a little, which people's own pages rely on.
        page = _filled(career, ranking, measures, [math.inf] * len(rooms))
        excess = max(height - room for height, room in zip(page.heights, rooms, strict=True))
        if 0 < excess < _LINES_SQUEEZED_IN * measures.line_pitch and fits(snapshot := page.snapshot()):
            return snapshot
    steps = [0.0] * _CORRECTIONS
    if isinstance(measures, ColumnMeasures):  # A search would cut from every column, and only one may be too long.
        steps = [lines * measures.line_pitch for lines in _LINES_TAKEN_BACK]
    for step in steps:
        page = _filled(career, ranking, measures, rooms)
        if fits(snapshot := page.snapshot()) or not page.has_optional:
            return snapshot
        fullest = max(range(len(rooms)), key=lambda column: page.heights[column] - rooms[column])
        rooms[fullest] = min(rooms[fullest], page.heights[fullest]) - 0.1 - step
    return fit_by_search(career, ranking, fits)


def _filled(career: Node, ranking: Ranking, measures: Heights, rooms: list[float]) -> "_Page":
    page = _Page(career, ranking, measures)
    page.fill(ranking.optional, rooms)
    return page


def as_it_stands(career: Node) -> Node:
    """All of the career, in its own order and its first wordings."""
    tree = career.copy()
    for node in tree.walk():
        preferred = node.preferred_variant()
        node.selection.active = [child.id for child in node.active() if child.kind != "variant" or child is preferred]
        node.children, node.selection.order = node.ordered(), []
    return tree


def fit_by_search(career: Node, ranking: Ranking, fits: Fits) -> Node:
    """For a template whose heights are unknown: the longest start of the ranking that fits, by halving."""

    def with_first(count: int) -> Node:
        page = _Page(career, ranking, None)
        page.fill(ranking.optional[:count], [0])
        return page.snapshot()

    low, high = 0, len(ranking.optional)
    if fits(whole := with_first(high)):
        return whole
    for _ in range(MOST_PROBES):
        if high - low <= 1:
            break
        middle = (low + high) // 2
        low, high = (middle, high) if fits(with_first(middle)) else (low, middle)
    return with_first(low)


def _labels(tree: Node) -> Iterator[tuple[str, list[Node]]]:
    """For each bullet, the label that it stands under, if any."""
    for parent in tree.walk():
        label: list[Node] = []
        for child in parent.active():
            if child.data.paragraph:
                label = [child] if is_label(child) else []
            elif label:
                yield child.id, label


class _Page:
    """The nodes chosen so far, and their height. With no measures, everything has none."""

    def __init__(self, career: Node, ranking: Ranking, measures: Heights | None) -> None:
        self._career = career
        self._index = NodeIndex(career)
        self._ranking = ranking
        self._measures = measures
        self._chosen: defaultdict[str, list[Node]] = defaultdict(list)
        self._ids = {career.id}
        self._labels = dict(_labels(career))
        self._publications = publication_parts(career)
        self.has_optional = False
        self.heights = [measures.heights[HEADER]] * len(measures.rooms(1)) if measures else [0.0]
        """Of each column."""
        for node_id in self._within_maxima(ranking.required):
            self._add(self._with_what_it_needs(self._index.nodes[node_id]))

    def fill(self, ids: Iterable[str], rooms: list[float]) -> None:
        """What is too tall is passed over, because something shorter may still fit."""
        for node_id in ids:
            needed = self._with_what_it_needs(self._index.nodes[node_id])
            added, column = self._height_of(needed), self._column_of(node_id)
            if (not added or self.heights[column] + added <= rooms[column]) and not any(map(self._is_full, needed)):
                self._add(needed)
                self.has_optional = self.has_optional or bool(added) or not self._measures

    def snapshot(self) -> Node:
        """The whole tree, with what prints active, and children in the order in which they print."""
        tree = self._career.copy()
        for node in tree.walk():
            node.children = self._in_order(node)
            node.selection.order = []
            prints = node.id in self._ids
            node.selection.active = [child.id for child in node.children if prints and child.id in self._ids]
        return tree

    def _within_maxima(self, required: list[str]) -> list[str]:
        """A maximum on a section of jobs leaves out the oldest, so that no gap opens."""
        out: set[str] = set()
        for section in self._career.children:
            if section.selection.max_count is not None:
                facts = latest_first([node for node in section.active() if node.is_fixed])
                out |= {node.id for node in facts[section.selection.max_count :] if not node.data.pinned}
        return [node_id for node_id in required if node_id not in out]

    def _with_what_it_needs(self, node: Node) -> list[Node]:
        """The node, and what must come with it and is not there yet: its label, headings and publication."""
        line = self._index.parents[node.id] if node.kind == "variant" else node
        wanted = [node, *self._labels.get(line.id, ()), *self._index.ancestors(node.id)]
        if line.text.rstrip("*_").endswith(":"):  # It says nothing without the list that it announces.
            wanted += line.sub_bullets()[:1]
        if node.kind == "variant" and line.id in self._ids and self._has_a_wording(line):
            return []
        wanted += self._publications.get(line.id, ())
        return list({one.id: one for one in wanted if one.id not in self._ids}.values())

    def _has_a_wording(self, line: Node) -> bool:
        return any(one.kind == "variant" for one in self._chosen[line.id])

    def _is_full(self, node: Node) -> bool:
        parent = self._index.parents[node.id]
        most = None if "variant" in parent.shape.children and node.kind != "variant" else parent.selection.max_count
        rivals = [one for one in self._chosen[parent.id] if (one.kind == "variant") == (node.kind == "variant")]
        coming = [one for one in self._publications.get(node.id, [node]) if self._index.parents[one.id] is parent]
        return most is not None and len(rivals) + len(coming) > most

    def _add(self, needed: list[Node]) -> None:
        if needed:
            self.heights[self._column_of(needed[0].id)] += self._height_of(needed)
        for node in needed:
            self._ids.add(node.id)
            self._chosen[self._index.parents[node.id].id].append(node)

    def _column_of(self, node_id: str) -> int:
        section = self._index.above(node_id, "section")
        return self._measures.column_of(section.id if section else node_id) if self._measures else 0

    def _height_of(self, needed: list[Node]) -> float:
        if not self._measures or not needed:
            return 0
        heights, first = self._measures.heights, needed[0]
        parent = self._index.parents[first.id]
        if first.kind == "variant":
            return sum(heights.get(node.id, 0) for node in needed if node is not parent)
        if (line_id := shared_line_id(parent)) and line_id in heights:
            listed = self._chosen[parent.id]
            grown = self._list_height(line_id, parent, [*listed, first]) - self._list_height(line_id, parent, listed)
            return grown + sum(heights.get(node.id, 0) for node in needed[1:] if node.id != line_id)
        return sum(heights.get(node.id, 0) for node in needed)

    def _list_height(self, line_id: str, parent: Node, items: list[Node]) -> float:
        assert self._measures
        return self._measures.height_if_cut(line_id, shared_line_length(parent, items)) if items else 0

    def _in_order(self, node: Node) -> list[Node]:
        """The most relevant first, unless a person set the order or it carries meaning."""
        children = node.ordered()
        if node.data.type == "experience" and all(child.kind == "entry" for child in children):
            return children if self._ranking.keeps_order_of_entries else in_date_order(children)
        if node.selection.order or node.kind not in ("entry", "skill_group") or node.id in self._publications:
            return children
        lead = next((at for at, child in enumerate(children) if not child.data.paragraph), len(children))
        if any(child.data.paragraph for child in children[lead:]):
            return children
        relevance = self._ranking.relevance

        def key(child: Node) -> tuple[bool, float]:
            best = max(relevance.get(wording.id, 0) for wording in child.walk())
            return child.id not in self._ids, -round(best, 1)

        return [*children[:lead], *sorted(children[lead:], key=key)]
