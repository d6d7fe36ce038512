"""Measuring how much room each block of a document takes, in one PDF that holds them all."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from tailor.typeset.document import HEADER, Block, Document
from tailor.typeset.look import Look
from tailor.typeset.pdf import TextPosition, text_positions
from tailor.typeset.read_back import PrintedText

# What keeping a heading with its first item may leave empty at the foot of a page, in points.
_LOST_AT_A_BREAK = 26
_DEFAULT_GAP = 25
# What a row loses at its ragged end, and what its last letter and the space after it take, in multiples of the size.
_RAGGED_END = 2.0
_LAST_LETTER = 0.5
# pdfium ends a row with a line break, or with its own mark for a hyphen.
_ROW = re.compile(r"\S[^\r\n\ufffe\x02]*")


@dataclass(frozen=True)
class Extent:
    """The text of a block, as it was set."""

    length: int
    """In characters."""
    rows: int
    width: float
    """Of all its rows, end to end."""
    indent: float


@dataclass(frozen=True)
class Measures:
    """Heights are in points, from baseline to baseline. The header's counts from the top of the paper."""

    look: Look
    heights: dict[str, float]
    extents: dict[str, Extent]
    text_width: float
    line_pitch: float
    first_page: float
    further_page: float

    def room(self, pages: int) -> float:
        return self.first_page + (pages - 1) * self.further_page

    def rooms(self, pages: int) -> list[float]:
        """For each column."""
        return [self.room(pages)]

    def column_of(self, section_id: str) -> int:
        return 0

    def height_if_cut(self, block_id: str, length: int) -> float:
        """The height of a line of text, such as a list of skills, if only `length` characters of it print."""
        return self._height(block_id, length, self.look)

    def height_of(self, document: Document, look: Look) -> float:
        """Predicts the height of a document that is made of measured blocks, in a look of another size or spacing."""
        header = self.heights[HEADER] - self.look.ends
        height = look.ends + header * look.baseline / self.look.baseline + look.descent - self.look.descent
        for block in document.blocks():
            if block.id in self.extents:
                height += self._height(block.id, _length(block), look)
        return height

    def _height(self, block_id: str, length: int, look: Look) -> float:
        extent = self.extents[block_id]
        gap = self.heights[block_id] - extent.rows * self.look.baseline
        return self._rows(extent, length, look.size) * look.baseline + gap * look.air / self.look.air

    def _rows(self, extent: Extent, length: int, size: float) -> int:
        if length >= extent.length and size == self.look.size:
            return extent.rows
        scale = size / self.look.size
        width = extent.width * scale * length / extent.length
        across = max(self.text_width - extent.indent * scale, 2 * _RAGGED_END * size)
        rows = 1 + max(math.ceil((width - across) / (across - _RAGGED_END * size)), 0)
        return min(rows, extent.rows) if size == self.look.size else rows


@dataclass(frozen=True)
class _PlacedBlock:
    block: Block
    rows: list[tuple[TextPosition, TextPosition]]
    """The first and last character of each row of each of its texts."""

    @property
    def first(self) -> TextPosition:
        return self.rows[0][0]

    @property
    def last(self) -> TextPosition:
        return self.rows[-1][1]


def measure(pdf: bytes, document: Document, name: str, look: Look) -> Measures:
    """Raises if a text does not read back."""
    with text_positions(pdf, name) as (text, place_at):
        letters = PrintedText(text)
        position = 0
        placed = []
        for block in document.blocks(dates_first=look.dates_first):
            rows = []
            for rich in block.texts:
                start, position = letters.find(str(rich), position, name)
                rows += _rows_between(letters.index(start), letters.index(max(position - 1, 0)), text, place_at)
            nowhere = place_at(letters.index(position))
            placed.append(_PlacedBlock(block, rows or [(nowhere, nowhere)]))
    return _measure_blocks(placed, look)


def _rows_between(
    first: int, last: int, text: str, place_at: Callable[[int], TextPosition]
) -> list[tuple[TextPosition, TextPosition]]:
    rows = _ROW.finditer(text, first, last + 1)
    return [(place_at(row.start()), place_at(row.start() + len(row[0].rstrip()) - 1)) for row in rows]


def _measure_blocks(placed: list[_PlacedBlock], look: Look) -> Measures:
    pairs = [(above, below) for above, below in pairwise(placed) if above.last.page == below.first.page]
    gaps = defaultdict(list)
    for above, below in pairs:
        if above.block.kind not in ("section", "header"):
            gaps[below.block.kind].append(above.last.y - below.first.y)
    usual_gap = defaultdict(lambda: float(_DEFAULT_GAP), {kind: median(values) for kind, values in gaps.items()})
    pitch = min(usual_gap["line"], look.baseline + 1.8)
    heights = {one.block.id: usual_gap[one.block.kind] + _inner_height(one, look) for one in placed}
    header, page = placed[0], placed[0].first
    heights[header.block.id] = page.height - header.last.y
    # The gap under a heading or the header is not the usual one, so the difference counts as the heading's height.
    for above, below in pairs:
        if above.block.kind in ("section", "header"):
            heights[above.block.id] += above.last.y - below.first.y - usual_gap[below.block.kind]
    extents = {one.block.id: _extent(one, look) for one in placed[1:]}
    first_page = page.height - look.lowest_baseline
    further_page = first_page - look.lowest_baseline - _LOST_AT_A_BREAK
    return Measures(look, heights, extents, page.width - 2 * look.sides, pitch, first_page, further_page)


def _inner_height(placed: _PlacedBlock, look: Look) -> float:
    """The distance from the block's first baseline to its last. It is estimated if the block spans two pages."""
    if placed.first.page == placed.last.page:
        return placed.first.y - placed.last.y
    return look.baseline * (len(placed.rows) - 1)


def _extent(placed: _PlacedBlock, look: Look) -> Extent:
    rows = 1 + max(round(_inner_height(placed, look) / look.baseline), 0)
    width = sum(last.x - first.x + _LAST_LETTER * look.size for first, last in placed.rows)
    separators = (len(placed.block.texts) - 1) * _LAST_LETTER * look.size
    return Extent(max(_length(placed.block), 1), rows, width + separators, placed.first.x - look.sides)


def _length(block: Block) -> int:
    return sum(len(str(text)) for text in block.texts)
