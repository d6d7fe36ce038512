"""Which of a header's details is the person's name."""

import re
from dataclasses import replace

from tailor.career.contacts import kind_of_label
from tailor.career.latex.details import command_of
from tailor.career.latex.outline import Wording
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.commands import suggests
from tailor.career.titles import kind_of_section
from tailor.language.names import role_score
from tailor.language.places import is_place

_SIZES = ("large", "Large", "LARGE", "huge", "Huge", "HUGE")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’()“”-]){1,50}")
_MOST_WORDS = 6


def find_name(details: list[Wording]) -> Wording | None:
    """What a label or a macro calls a name, or else the largest text that could be one."""
    labelled = (one.parts for one in details if one.label and kind_of_label(one.label.text) == "name")
    cells = [one.parts[0] for one in details if not one.label and _could_be_a_name(one.parts[0])]
    first = max(cells, key=lambda cell: (_is_called_a_name(cell), size_of(cell)), default=None)
    parts = None if first and size_of(first) else next(labelled, None)
    if not parts and first:
        later = cells[cells.index(first) + 1 :]
        parts = [first, *(cell for cell in later[:1] if _is_the_family_name(first, cell))]
    return Wording([replace(cell, link="") for cell in parts]) if parts else None


def size_of(cell: Cell) -> int:
    """0 for the size of the text, and more for each step above it."""
    names = cell.styles | {node.name for top in cell.nodes for node in top.walk() if node.kind == "macro"}
    sizes = (step for step, name in enumerate(_SIZES, start=1) if name in names)
    return len(_SIZES) if "fontsize" in names else max(sizes, default=0)


def _is_called_a_name(cell: Cell) -> bool:
    """Of a macro with many arguments, only the first two are."""
    return suggests(command_of(cell), "name") and (not cell.call or cell.start < cell.call.groups[:2][-1].end)


def _could_be_a_name(cell: Cell) -> bool:
    text = cell.text.partition(",")[0]
    if _is_called_a_name(cell):
        return not re.search(r"[\d@]", text)
    is_something_else = kind_of_section(text) or (is_place(cell.text) and not size_of(cell))
    is_shaped_so = _NAME.fullmatch(text) and not text[0].islower() and len(text.split()) <= _MOST_WORDS
    return bool(is_shaped_so) and not is_something_else


def _is_the_family_name(first: Cell, cell: Cell) -> bool:
    if cell.text in first.text:
        return False
    if _is_called_a_name(cell):
        return " " not in first.text or cell.call is not first.call or len(cell.call.groups if cell.call else ()) == 2
    return (
        " " not in first.text
        and (" " not in cell.text or role_score(cell.text) < 1)
        and (size_of(cell) == size_of(first) or cell.call is first.call)
    )
