"""Which rows are the headings of sections. That is learnt from how the rows with known titles are written."""

import re
from collections import defaultdict

from tailor.career.latex.text.commands import listed, suggests
from tailor.career.latex.text.rows import Manner, Row
from tailor.career.titles import hinted_kind, is_document_title, kind_of_section

_MOST_WORDS = 8
_LEAST_SHARE_OF_TITLES = 0.6
_SECTION_COMMAND = re.compile(r"(?i)(?<!sub)sect(?:ion)?$")
_NEXT_WORD = re.compile(r"(?<![\\\w{\[.-])[^\W\d]{3}")
_CAPITALS, _RULED, _FIRST_COLUMN = "in capitals", "above a rule", "in the first column"


def heading_manners(rows: list[Row]) -> set[Manner]:
    """Headings that stand alone in their rows go before those that share one with their section."""
    for candidates in ([row for row in rows if len(row.cells) == 1], rows):
        titles: defaultdict[Manner, list[str]] = defaultdict(list)
        for row in filter(_may_be_a_heading, candidates):
            titles[_manner(row)].append(row.cells[0].text)
        named = {manner for manner in titles if any(map(_is_called_a_section, manner))}
        by_titles = {manner for manner, texts in titles.items() if manner and _are_titles(texts, bool(named))}
        if found := named | {manner for manner in by_titles if not (named and _is_minor(manner))}:
            return found
    return set()


def with_headings_apart(rows: list[Row], manners: set[Manner]) -> tuple[list[Row], list[Row]]:
    """All rows, with each heading in one of its own; and those headings."""
    apart, headings = [], []
    for row in rows:
        is_heading = _may_be_a_heading(row) and _manner(row) in manners
        if is_heading and row.cells[1:]:
            is_heading = _FIRST_COLUMN in _manner(row) or bool(kind_of_section(row.cells[0].text))
        if is_heading:
            headings.append(Row(row.item, row.depth, row.cells[:1]))
            apart += [headings[-1], *([Row(row.item, row.depth, row.cells[1:])] if row.cells[1:] else [])]
        else:
            apart.append(row)
    return apart, headings


def _is_called_a_section(name: str) -> bool:
    return bool(_SECTION_COMMAND.search(name)) and not suggests(name, "name")


def _may_be_a_heading(row: Row) -> bool:
    cell = row.cells[0]
    earlier = (group for group in cell.call.groups if group.end < cell.start) if cell.call else ()
    is_first = not any(cell.meanings.of(group).text.strip() for group in earlier)
    return is_first and len(cell.text.split()) <= _MOST_WORDS and not is_document_title(cell.text)


def _manner(row: Row) -> Manner:
    cell = row.cells[0]
    source = cell.meanings.source
    if cell.call:
        return frozenset([cell.call.name])
    markup_after = _NEXT_WORD.split(source[cell.end : cell.end + 120])[0]
    names = re.findall(r"\\([a-zA-Z]+)", markup_after)
    row_so_far = re.split(r"\\\\|\\begin", source[max(cell.start - 200, 0) : cell.start])[-1]
    traits = {
        _CAPITALS: cell.text.isupper(),
        _RULED: any(cell.meanings.commands.uses(name, *listed("rules")) for name in names),
        _FIRST_COLUMN: bool(re.match(r"[\s}:]*&", markup_after)) and "&" not in row_so_far,
    }
    return row.manner | {trait for trait, holds in traits.items() if holds}


def _are_titles(texts: list[str], beside_others: bool) -> bool:
    known = sum(bool(kind_of_section(text)) for text in texts)
    hinted = sum(bool(kind_of_section(text) or hinted_kind(text)) for text in texts)
    are_labels = beside_others and all(text.endswith(":") for text in texts)
    return known > beside_others and hinted >= max(2, _LEAST_SHARE_OF_TITLES * len(texts)) and not are_labels


def _is_minor(manner: Manner) -> bool:
    """Beside headings that say that they are, only a macro or a rule makes another kind."""
    own = manner - {*listed("styles"), *listed("declarations"), "item", _CAPITALS, _FIRST_COLUMN}
    return not own or any("sub" in name.lower() for name in own)
