"""Finds where each role, degree or project begins in a section, and which of its lines are its heading."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tailor.career.cv.entries.lines import EntryLine
from tailor.career.cv.layout.geometry import Style, text_of
from tailor.language.names import degree_score, role_score, school_score

_MAX_LINES_ABOVE_DATES = 3
_MAX_HEADING_LINES = 5
_GAP_AT_PAGE_TOP = 99


def group_entries(lines: list[EntryLine], kind: str, body: Style) -> tuple[list[EntryLine], list[list[EntryLine]]]:
    """Return the lines that stand before any entry, and the lines of each entry."""
    lines = _with_closing_lines_moved_up(lines) if kind == "experience" else lines
    _keep_second_periods_with_their_role(lines)
    starts = _starts_by_dates(lines)
    starts = sorted({*starts, *_starts_by_style(lines, starts, body)})
    if kind == "education":
        starts = sorted({*starts, *_starts_by_schools(lines, starts)})
    loose, *entries = (lines[start:end] for start, end in pairwise([0, *starts, len(lines)]))
    return loose, entries


def heading_lines(lines: list[EntryLine]) -> list[EntryLine]:
    """Return an entry's lines up to its first bullet or sentence, those beside its first bullets, and labelled ones."""
    ends = (index for index, line in enumerate(lines) if index and (not line.is_heading or lines[index - 1].body))
    count = min(next(ends, len(lines)), _MAX_HEADING_LINES)
    beside = [line for line in lines[count : count + 3] if line.is_beside_body or line.dates]
    labelled = [line for line in lines[count:] if line not in beside and any(piece.label for piece in line.pieces)]
    return lines[:count] + beside + labelled


def _with_closing_lines_moved_up(lines: list[EntryLine]) -> list[EntryLine]:
    """Where each role ends in a name below its bullets, that name is its employer, and not that of the next role."""
    dated = [at for at, line in enumerate(lines) if line.dates]
    closing = [at - 1 for at in (*dated[1:], len(lines))]
    if not dated or dated[0] != 0:
        return lines
    if not all(
        at > start + 1 and lines[at].is_heading and lines[at - 1].body for start, at in zip(dated, closing, strict=True)
    ):
        return lines
    moved = []
    for start, end in zip(dated, closing, strict=True):
        first_body = next(at for at in range(start + 1, end) if lines[at].body or at == end - 1)
        moved += [*lines[start:first_body], replace(lines[end], gap=1), *lines[first_body:end]]
    return moved


def _keep_second_periods_with_their_role(lines: list[EntryLine]) -> None:
    """Two periods, one beside a title and one beside the employer below it, are those of one role."""
    for above, line in pairwise(lines):
        first, second = (one.dates.period if one.dates and not one.body else None for one in (above, line))
        if line.dates and first and second and len(above.pieces) == len(line.pieces) == 1 and above.style != line.style:
            are_apart = first.end < second.start or second.end < first.start
            if are_apart and role_score(above.pieces[0].text) > role_score(line.pieces[0].text):
                line.pieces, line.dates = [*line.pieces, line.dates.piece], None


def _starts_by_dates(lines: list[EntryLine]) -> list[int]:
    """Each dated line belongs to an entry that begins on that line or a little above it."""
    starts: list[int] = []
    dated_indexes = [index for index, line in enumerate(lines) if line.dates]
    for previous, dated_index in pairwise([-1, *dated_indexes]):
        earliest = previous + 1
        last = next((index for index in range(dated_index, earliest, -1) if lines[index].is_heading), earliest)
        top, highest = last, max(earliest, last - _MAX_LINES_ABOVE_DATES)
        while top > highest and lines[top - 1].is_heading and not lines[top - 1].body:
            top -= 1
        usual = dated_index - (dated_indexes[0] - starts[0]) if starts else top
        starts.append(_likeliest_start(lines, range(top, last + 1), lines[starts[0]].style, usual) if starts else top)
    return starts


def _likeliest_start(lines: list[EntryLine], candidates: range, style: Style | None, usual: int) -> int:
    """An entry tends to begin after a gap, in the style of the first entry, and as far above its date as that one."""
    widest = max(lines[index].gap or _GAP_AT_PAGE_TOP for index in candidates)

    def fitness(index: int) -> float:
        has_the_gap = (lines[index].gap or _GAP_AT_PAGE_TOP) > widest - 1
        follows_a_body = index == candidates[0] and bool(lines[index - 1].body)
        return 2 * (lines[index].style == style) + 2.2 * has_the_gap + (index == usual) + 0.5 * follows_a_body

    return max(candidates, key=fitness)


def _starts_by_style(lines: list[EntryLine], dated_starts: list[int], body: Style) -> Iterator[int]:
    """An entry with no dates looks like the first entry, and stands as far from what is above as the others do."""
    first = next((index for index, line in enumerate(lines) if line.is_heading), None)
    if first is None:
        return
    style = lines[dated_starts[0] if dated_starts else first].style
    least_gap = min((line.gap for line in lines if line.gap), default=0)
    usual = min((lines[start].gap for start in dated_starts[1:] if lines[start].gap), default=0)
    inside: set[int] = set()
    for start in dated_starts:
        dated_index = next((index for index in range(start, len(lines)) if lines[index].dates), start)
        inside.update(range(start + 1, dated_index + 1))
    if lines[first].style == style:
        yield first
    for index, line in enumerate(lines[first + 1 :], start=first + 1):
        above, gap = lines[index - 1], line.gap or _GAP_AT_PAGE_TOP
        if not (line.is_heading and line.pieces) or line.style != style or index in inside or gap < 0.8 * usual:
            continue
        stands_out = style != body and (above.style != style or not above.is_heading)
        if (stands_out and above.body) or (gap > least_gap + 2.5 and (stands_out or not dated_starts)):
            yield index


def _starts_by_schools(lines: list[EntryLine], starts: list[int]) -> Iterator[int]:
    """Each line that names both a degree and a school is an entry of its own, whatever its style."""
    is_complete = False
    for index, line in enumerate(lines):
        text = text_of(line.heading)
        has_both = line.is_heading and bool(degree_score(text) and school_score(text))
        if has_both and is_complete:
            yield index
        is_complete = has_both or (is_complete and index not in starts)
