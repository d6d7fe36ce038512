"""Rows as the lines of a section or an entry: bullets, paragraphs, and lists of skills."""

import re
from itertools import groupby

from tailor.career.cv.vocabulary import is_date
from tailor.career.latex.outline import SourceLine, Wording
from tailor.career.latex.text.cells import BAR, Cell, cell_of
from tailor.career.latex.text.rows import Row
from tailor.career.lists import list_items

LABELLED_KINDS = ("skills", "languages", "personal")
_COLON = re.compile(r"\s*:(?:\s+|$)")
_BAR_OR_SEMICOLON = re.compile(f"{BAR.pattern}|; ")
_SEPARATORS = (", ", " – ", "; ", " · ")
_LONGEST_LABEL = 40
_LONGEST_SINGLE_SKILL = 50


def read_lines(rows: list[Row], kind: str) -> list[SourceLine]:
    if kind in LABELLED_KINDS:
        lines = _labelled_lines(rows, kind)
        return _with_skills_together(lines) if kind == "skills" else lines
    top: list[SourceLine] = []
    above: list[tuple[int, SourceLine]] = []
    for first, *rest in _rows_of_each_line(rows):
        item = first.item if not any(one.item is first.item for one in _all(top)) else None
        while above and (above[-1][0] >= first.depth or not item):
            above.pop()
        for cells in _side_by_side([cell for row in (first, *rest) for cell in row.cells]):
            line = SourceLine(wording_of(cells), item, item is not None, is_list=_are_tags(cells))
            (above[-1][1].below if above else top).append(line)
        if item:
            above.append((first.depth, line))
    return top


def _rows_of_each_line(rows: list[Row]) -> list[list[Row]]:
    """Rows that would be untrue or senseless apart are one line, so that no job gets half of it."""
    lines: list[list[Row]] = []
    for row in rows:
        last = lines[-1] if lines else []
        if last and (
            row.item is last[-1].item is not None or (not row.item and not last[-1].item and _goes_on(last, row))
        ):
            last.append(row)
        else:
            lines.append([row])
    return lines


def _goes_on(above: list[Row], row: Row) -> bool:
    last, call = above[-1], row.cells[0].call
    lacks_a_date = not any(is_date(cell.text) for one in above for cell in one.cells)
    adds_dates = (len(above) == 1 and is_date(last.text)) or (lacks_a_date and is_date(row.text))
    is_one_sentence = last.text.endswith(",") or (row.text[0].islower() and not last.text.endswith(".") and not call)
    is_one_call = len(above[0].cells) > 1 and call is not None and call is last.cells[-1].call
    return adds_dates or is_one_sentence or is_one_call or bool(re.fullmatch(r"\([^()]*\)", row.text))


def _side_by_side(cells: list[Cell]) -> list[list[Cell]]:
    """A macro such as `\\cvdoubleitem` sets several lines in one row."""
    name = cells[0].call.name.lower() if cells[0].call else ""
    count = 2 if "double" in name else 3 if "triple" in name else 1
    size = len(cells) // count if len(cells) % count == 0 else len(cells)
    return [cells[at : at + size] for at in range(0, len(cells), size)]


def _are_tags(cells: list[Cell]) -> bool:
    """Whether each has a call of one macro to itself, so that there may be any number of them."""
    calls = {cell.call for cell in cells}
    names = {call.name if call else "" for call in calls}
    return len(calls) == len(cells) > 1 and len(names) == 1 and all(names) and not any("," in one.text for one in cells)


def _all(lines: list[SourceLine]) -> list[SourceLine]:
    return [one for line in lines for one in line.walk()]


def wording_of(cells: list[Cell]) -> Wording:
    if len(cells) == 1:
        return Wording(cells)
    if _are_tags(cells):
        return Wording(cells, ", ")
    first, second = cells[:2]
    is_named = first.call is not None and first.call is second.call and not is_date(second.text)
    has_colon = first.text.endswith(":") or second.text.startswith(":")
    is_listed = len(cells) == 2 and second.text.count(",") > 1 and "," not in first.text
    is_label = (has_colon or is_named or is_listed or is_date(first.text)) and _may_be_label(first)
    return _joined(cells[1:], first) if is_label else _joined(cells, None)


def _may_be_label(cell: Cell) -> bool:
    return len(cell.text) <= _LONGEST_LABEL and ": " not in cell.text


def _joined(cells: list[Cell], label: Cell | None) -> Wording:
    parts = [_without(cell, ":,") if len(cells) > 1 else _without_first(cell, ":") for cell in cells]
    separator = next((one for one in _SEPARATORS if not any(one in part.text for part in parts[:-1])), " | ")
    return Wording(parts, separator, _without(label, ":") if label else None)


def _without(cell: Cell, signs: str) -> Cell:
    return cell_of(cell.meanings, cell.nodes, signs, cell.link) or cell


def _without_first(cell: Cell, sign: str) -> Cell:
    return _without(cell, sign) if cell.text.startswith(sign) else cell


def _labelled_lines(rows: list[Row], kind: str) -> list[SourceLine]:
    lines = []
    rows = _with_labels_joined(rows) if kind == "skills" else rows
    for row in rows:
        apart = [_label_apart(cell) for cell in row.cells]
        is_each_labelled = all(len(parts) == 2 for parts in apart)
        cells = [cell for parts in apart for cell in parts] if is_each_labelled else [*apart[0], *row.cells[1:]]
        label = cells.pop(0) if len(cells) > len(row.cells) or _is_labelled(row, rows, kind) else None
        item = row.item if sum(other.item is row.item for other in rows) == 1 else None
        for own_label, listed in _pairs(label, cells, kind, is_each_labelled):
            parts = (
                [skill for cell in listed for skill in cell.cut(BAR if "," in cell.text else _BAR_OR_SEMICOLON)]
                if kind == "skills"
                else listed
            )
            wording = _joined(parts, own_label)
            is_list = kind == "skills" and len(parts) > 1 and wording.separator == ", "
            lines.append(SourceLine(wording, item, is_bullet=kind == "languages", is_list=is_list))
    return lines


def _pairs(
    label: Cell | None, cells: list[Cell], kind: str, are_labelled: bool
) -> list[tuple[Cell | None, list[Cell]]]:
    """A row may hold several labels, each with its list."""
    if not label or len(cells) not in (3, 5) or not all(map(_may_be_label, cells[1::2])):
        return [(label, cells)]
    is_a_table_of_lists = kind == "skills" and not label.call and any("," in cell.text for cell in cells[::2])
    if not (are_labelled or is_a_table_of_lists or len(_side_by_side([label, *cells])) > 1):
        return [(label, cells)]
    return [(one, [cell]) for one, cell in zip([label, *cells[1::2]], cells[::2], strict=True)]


def _label_apart(cell: Cell) -> list[Cell]:
    colon = _COLON.search(cell.unspaced)
    if not colon or colon.start() > _LONGEST_LABEL or not (parts := cell.cut_at(colon.span()))[1:]:
        return [cell]
    rest = [node for node in cell.nodes if node.end > parts[1].start]  # A stop or a bracket at its end stays.
    return [parts[0], cell_of(cell.meanings, rest, ":") or parts[1]]


def _is_labelled(row: Row, rows: list[Row], kind: str) -> bool:
    if len(row.cells) < 2 or not _may_be_label(row.cells[0]):
        return False
    first, second = row.cells[:2]
    if kind != "skills" or first.text.endswith(":") or second.text.startswith(":") or first.styles != second.styles:
        return True
    alike = (other for other in rows if len(other.cells) == len(row.cells))
    return (first.call is not None and first.call is second.call) or any("," in other.cells[1].text for other in alike)


def _with_labels_joined(rows: list[Row]) -> list[Row]:
    """A label may stand in a row of its own, above its skills."""
    joined: list[Row] = []
    for row in rows:
        above = joined[-1] if joined else None
        is_label = above and len(above.cells) == 1 and _may_be_label(above.cells[0]) and "," not in above.text
        if above and is_label and row.item is above.item and ":" not in row.text:
            call = above.cells[0].call
            stands_out = above.cells[0].styles - row.cells[0].styles and (not call or not row.cells[0].call)
            if above.text.endswith(":") or stands_out:
                joined[-1] = Row(above.item, above.depth, [*above.cells, *row.cells])
                continue
        joined.append(row)
    return joined


def _with_skills_together(lines: list[SourceLine]) -> list[SourceLine]:
    """Skills that stand one to a line are one list, as they are in a master resume."""

    def is_single(line: SourceLine) -> bool:
        text = str(line.wording.rich)
        is_one = len(line.wording.cells) == 1 and len(list_items(text)) == 1 and ": " not in text
        return is_one and len(text) <= _LONGEST_SINGLE_SKILL

    together = []
    for are_single, run in groupby(lines, key=is_single):
        singles = list(run)
        if are_single and len(singles) > 1:
            wording = Wording([line.wording.parts[0] for line in singles], ", ")
            together.append(SourceLine(wording, singles[0].item, is_list=True, skills=singles))
        else:
            together += singles
    return together
