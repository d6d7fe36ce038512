"""Telling a summary from its variants, which people type with or without a blank line between."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tailor.career.markdown.lines import MarkdownLine
from tailor.career.model import Doubt, Statement
from tailor.workspace.notices import Notice

_SENTENCE_END = re.compile(r"[.!?][\"”»)*_]*$")
_START_IS_A_GUESS = Notice(
    "summary_start_guessed",
    "a variant of the summary is taken to begin here. Put a blank line where it begins, to be sure",
)


def set_variants_apart(lines: list[MarkdownLine], doubts: list[Doubt]) -> list[MarkdownLine]:
    """The lines as if a blank line stood before each variant. A variant ends at its mark."""
    starts = set()
    for run in _runs(lines):
        ends = [at for at, line in enumerate(run) if "variant" in line.marks]
        starts |= {id(run[end + 1]) for end in ends[:-1]}
        if ends and run[0] is lines[0]:  # Nothing stands above, so the run holds the summary too.
            starts.add(id(_start_of_variant(run[: ends[0] + 1], doubts)))
    return [replace(line, after_gap=True) if id(line) in starts else line for line in lines]


def with_first_unmarked(statements: list[Statement]) -> list[Statement]:
    """Where every summary is marked as a variant, the first is the one that the others may replace."""
    if statements and all("variant" in line.marks for line in statements):
        marks = tuple(mark for mark in statements[0].marks if mark != "variant")
        return [replace(statements[0], marks=marks), *statements[1:]]
    return statements


def _runs(lines: list[MarkdownLine]) -> Iterator[list[MarkdownLine]]:
    """The lines of text that have no blank line between them."""
    run: list[MarkdownLine] = []
    for line in lines:
        if line.kind != "text" or line.after_gap:
            yield run
            run = []
        if line.kind == "text":
            run.append(line)
    yield run


def _start_of_variant(run: list[MarkdownLine], doubts: list[Doubt]) -> MarkdownLine:
    """It begins on a line that begins a sentence. Of several, the one that makes the two most alike in length."""
    has_stops = bool(_SENTENCE_END.search(run[-1].text))
    capitals = [at for at in range(1, len(run)) if not run[at].text[:1].islower()]
    places = [at for at in capitals if _SENTENCE_END.search(run[at - 1].text)] or ([] if has_stops else capitals)
    lengths = [len(line.text) for line in run]
    start = run[min(places, key=lambda at: abs(sum(lengths[:at]) - sum(lengths[at:])), default=0)]
    if len(places) > 1 or (not places and len(run) > 1):
        doubts.append(Doubt(_START_IS_A_GUESS, start.at))
    return start
