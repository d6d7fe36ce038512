"""Measuring a document in an imported theme, whose sizes, order of fields and columns are not known beforehand.

The whole career is set once on a page with no foot, so that no page break hides a distance.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from tailor.language.inline import Rich
from tailor.typeset.document import HEADER, Document, Entry, Line, Section
from tailor.typeset.engines.base import CompileError
from tailor.typeset.imported.filters import after_label
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.pdf import text_positions

_ENDLESS_PAGE = (
    r"\makeatletter\xdef\tailorpage{\number\dimexpr 1in+\voffset+\topmargin+\headheight+\headsep+\textheight\relax x"
    r"\number\textheight}\global\textheight=8000pt \global\@colht\textheight\global\@colroom\textheight"
    r"\global\vsize\textheight\makeatother\raggedbottom "
)
_PAGE_NOTE = r"\par\noindent\mbox{\ttfamily tailorpage\tailorpage x}\par"
_POINTS = 72 / 72.27 / 65536
_USUAL_PITCH = 13.0
_ENDS_COMPARED = 24
_LETTERS_A_SAMPLE = 3
# What stands further below a column, in points, was pushed to the page's foot.
_LONGEST_FIXED_PART = 500
# What a page break may leave empty, in lines.
_LOST_AT_A_BREAK = 3


@dataclass(frozen=True)
class _Placed:
    """Distances are from the top of the paper to a baseline."""

    top: float
    bottom: float
    length: int = 0


@dataclass(frozen=True)
class ColumnMeasures:
    heights: dict[str, float]
    columns: dict[str, int]
    """Of each section."""
    starts: list[float]
    """What each column has taken before its first section is set."""
    lines: dict[str, _Placed]
    line_pitch: float
    foot: float
    page_height: float

    def rooms(self, pages: int) -> list[float]:
        further = (pages - 1) * (self.page_height - _LOST_AT_A_BREAK * self.line_pitch)
        return [self.foot + self.line_pitch - start + further for start in self.starts]

    def column_of(self, section_id: str) -> int:
        return self.columns.get(section_id, 0)

    def height_if_cut(self, block_id: str, length: int) -> float:
        if not (line := self.lines.get(block_id)):
            return 0
        further_rows = round((line.bottom - line.top) / self.line_pitch)
        rows = min(math.ceil((further_rows + 1) * length / line.length), further_rows + 1)
        return self.heights[block_id] - (further_rows + 1 - rows) * self.line_pitch


def on_an_endless_page(source: str) -> str:
    source = re.sub(r"(?m)^([^%\n]*\\begin\s*\{document\})", lambda match: match[1] + _ENDLESS_PAGE, source, count=1)
    before, end, after = source.rpartition("\\end{document}")
    return before + _PAGE_NOTE + end + after


def measure_columns(pdf: bytes, document: Document, name: str) -> ColumnMeasures:
    """`pdf` is of a source that was put `on_an_endless_page`. Raises if a text is not found."""
    with text_positions(pdf, name) as (text, place_at):
        indexes = [at for at, character in enumerate(text) for _ in letters_of(character)]
        letters = letters_of(text)

        def down(at: int) -> float:
            place = place_at(indexes[at])
            return place.height - place.y

        if not (page := re.search(r"tailorpage(\d+)x(\d+)x", letters)):
            raise CompileError(f"{name}: the page's size was not found where it was measured.")
        starts = {section.id: _start_of(section, letters) for section in document.sections}
        placed = {}
        lowest = {}
        for section in document.sections:
            for part, start, end in _found(section, letters, starts[section.id], name):
                placed[part.id] = _Placed(down(start), max(down(end - 1), down(start)), len(str(_anchor(part))))
            stop = min((one for one in (*starts.values(), page.start()) if one >= end), default=end)
            below = [down(at) for at in range(end - 1, stop, _LETTERS_A_SAMPLE)]
            lowest[section.id] = max((one for one in below if one < down(end - 1) + _LONGEST_FIXED_PART), default=0)
    as_printed = replace(document, sections=tuple(sorted(document.sections, key=lambda section: starts[section.id])))
    return _measures(as_printed, placed, lowest, int(page[1]) * _POINTS, int(page[2]) * _POINTS)


def _start_of(section: Section, letters: str) -> int:
    """Its title may also stand in a sentence, so the place counts that its first lines follow most closely."""
    title = letters_of(str(after_label(section.title)))
    first = [letters_of(str(_anchor(part)))[:_ENDS_COMPARED] for part in _parts(section)[1:3]]

    def length_from(start: int) -> int:
        found = [letters.find(text, start) for text in first]
        return len(letters) if -1 in found else max(found) - start

    places = [match.start() for match in re.finditer(re.escape(title), letters)] if title else []
    nearest = min(places, key=length_from, default=-1)
    return nearest if nearest >= 0 and length_from(nearest) < len(letters) else max(letters.find(first[0]), 0)


def _found(
    section: Section, letters: str, position: int, name: str
) -> Iterator[tuple[Section | Entry | Line, int, int]]:
    """Where each part's text starts and ends. A summary may have no heading, and a remark may precede its title."""
    yield section, position, position + 1
    section_start = position
    for part in _parts(section)[1:]:
        wanted = letters_of(str(_anchor(part)))
        places = (letters.find(wanted[:_ENDS_COMPARED], after) for after in (position, section_start))
        if (start := next((place for place in places if place >= 0), -1)) < 0:
            raise CompileError(f"{name}: a text was not found where it was measured.")
        last = wanted[-_ENDS_COMPARED:]
        end = letters.find(last, start + len(wanted) - len(last))
        position = end + len(last) if end >= 0 else start + 1
        yield part, start, position


def _parts(section: Section) -> list[Section | Entry | Line]:
    parts: list[Section | Entry | Line] = [section, *section.lines]
    for entry in section.entries:
        parts += [entry, *entry.lines]
    return parts


def _anchor(part: Section | Entry | Line) -> Rich:
    return part.text if isinstance(part, Line) else part.title


def _measures(
    document: Document, placed: dict[str, _Placed], lowest: dict[str, float], foot: float, page_height: float
) -> ColumnMeasures:
    """`lowest` is how far down the text goes that follows each section, up to the next."""
    holders = [one for section in document.sections for one in _parts(section) if not isinstance(one, Line)]
    steps = {holder.id: _steps(holder.lines, placed) for holder in holders}
    pitch = median([step for some in steps.values() for step in some] or [_USUAL_PITCH])
    heights = {HEADER: 0.0}
    for holder in holders:
        for line in holder.lines:
            heights[line.id] = placed[line.id].bottom - placed[line.id].top + median(steps[holder.id] or [pitch])
    starts: list[float] = []
    columns: dict[str, int] = {}
    tops = [placed[section.id].top for section in document.sections]
    for section, top, following in zip(document.sections, tops, [*tops[1:], 0], strict=True):
        if not starts or top < tops[len(columns) - 1]:
            starts.append(top)
        columns[section.id] = len(starts) - 1
        bottom = max(placed[part.id].bottom for part in _parts(section))
        _share_out(section, top, following if following > bottom else bottom + pitch, placed, heights)
        if following <= bottom:  # Fixed text at the end of a column takes its room as if it stood at the start.
            starts[-1] += max(lowest[section.id] - bottom, 0)
    lines = {line.id: placed[line.id] for holder in holders for line in holder.lines}
    return ColumnMeasures(heights, columns, starts or [0], lines, pitch, foot, page_height)


def _steps(lines: tuple[Line, ...], placed: dict[str, _Placed]) -> list[float]:
    steps = (placed[below.id].top - placed[above.id].bottom for above, below in pairwise(lines))
    return [step for step in steps if step > 4]


def _share_out(section: Section, top: float, end: float, placed: dict[str, _Placed], heights: dict[str, float]) -> None:
    """An entry's height is what its lines leave of the distance to the next. The section's is what is left of all."""
    entries = section.entries
    for entry, following in pairwise(entries):
        heights[entry.id] = (
            placed[following.id].top - placed[entry.id].top - sum(heights[one.id] for one in entry.lines)
        )
    if entries:
        rest = end - placed[entries[-1].id].top - sum(heights[line.id] for line in entries[-1].lines)
        heights[entries[-1].id] = min(rest, median([heights[entry.id] for entry in entries[:-1]] or [rest]))
    heights[section.id] = end - top - sum(heights[part.id] for part in _parts(section)[1:])
