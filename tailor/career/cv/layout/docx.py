"""Lays out a Word file as one long page, so that it is read like a PDF. Tabs and tables keep their columns."""

import io
import re
import zipfile
from collections.abc import Iterable
from typing import Any

import docx
from docx.oxml.ns import nsmap, qn

from tailor.career.cv import limits
from tailor.career.cv.layout.cells import split_into_cells
from tailor.career.cv.layout.docx_text import StyledRun, TextStyles, find_number, find_value
from tailor.career.cv.layout.geometry import Cell, Page, Word
from tailor.workspace.errors import TailorError, invalid, size_in_words
from tailor.workspace.notices import Notice

_WIDTH, _MARGIN = 480.0, 60.0
_LETTER_WIDTH = 0.45
"""The width of a letter in ems, where its column has room for it."""
_LABEL_COLUMN_SHARE = 0.3
_MAX_LABEL_LENGTH = 26
_TWIPS_PER_POINT = 20
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_WRAPPERS = tuple(map(qn, ("w:sdt", "w:sdtContent", "w:ins", "w:customXml")))


def load_docx(data: bytes, name: str) -> Page:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                raise invalid(
                    Notice(
                        "file_too_long",
                        f"{name} unpacks to more than the limit of {size_in_words(limits.MAX_UNPACKED_BYTES)}.",
                        name=name,
                    )
                )
            if sum(one.file_size for one in archive.infolist() if one.filename.endswith(".xml")) > limits.MAX_XML_BYTES:
                raise invalid(
                    Notice(
                        "file_too_long",
                        f"{name} has more than the limit of {size_in_words(limits.MAX_XML_BYTES)} of text.",
                        name=name,
                    )
                )
        return _PageBuilder(docx.Document(io.BytesIO(data)), name).page()
    except TailorError:
        raise
    except Exception:  # A damaged archive or part can raise anything.
        raise invalid(
            Notice(
                "file_unreadable", f"{name} is damaged, or is no Word file. Save it again as DOCX or PDF.", name=name
            )
        ) from None


class _PageBuilder:
    def __init__(self, document: Any, name: str) -> None:
        self._document = document
        self._name = name
        self._formats = TextStyles(document.styles.element)
        self._cells: list[Cell] = []
        self._words = self._characters = self._paragraphs = 0

    def page(self) -> Page:
        y, section = _MARGIN, next(iter(self._document.sections), None)
        has_own_first = section is not None and section.different_first_page_header_footer
        header = section and (section.first_page_header if has_own_first else section.header)
        if header and not header.is_linked_to_previous:
            y = self._place_children(header.part.element, header.part, _MARGIN, _WIDTH, y)
        y = self._place_children(self._document.element.body, self._document.part, _MARGIN, _WIDTH, y)
        if section and not section.footer.is_linked_to_previous:
            y = self._place_children(section.footer.part.element, section.footer.part, _MARGIN, _WIDTH, y + 2 * _MARGIN)
        return Page(1, _WIDTH + 2 * _MARGIN, y + _MARGIN / 2, self._cells)

    def _place_children(self, container: Any, part: Any, left: float, width: float, y: float) -> float:
        """Place the paragraphs and tables of an element, and return the y at which the next paragraph begins."""
        for element in container:
            if element.tag == qn("w:p"):
                for box in element.iter(qn("w:txbxContent")):
                    is_fallback = next(box.iterancestors(_FALLBACK), None) is not None
                    if next(box.iterancestors(qn("w:p"))) is element and not is_fallback:
                        y = self._place_children(box, part, left, width, y)
                y = self._place_paragraph(element, part, left, width, y)
            elif element.tag == qn("w:tbl"):
                y = self._place_table(element, part, left, width, y)
            elif element.tag in _WRAPPERS:
                y = self._place_children(element, part, left, width, y)
        return y

    def _place_table(self, table: Any, part: Any, left: float, width: float, y: float) -> float:
        grid = [find_number([column], ".", "w") or 1 for column in table.iterfind("w:tblGrid/w:gridCol", nsmap)]
        for row in _own_descendants(table, "w:tr"):
            cells = _own_descendants(row, "w:tc")
            spans = [min(int(find_number([cell], "w:tcPr/w:gridSpan")) or 1, 64) for cell in cells]
            shares = grid if len(grid) >= sum(spans) else [1.0] * sum(spans)
            column, top = 0, y
            for cell, span in zip(cells, spans, strict=True):
                start, size = (width * sum(some) / sum(shares) for some in (shares[:column], shares[column:][:span]))
                y = max(y, self._place_children(cell, part, left + start, max(size - 16, 4), top))
                column += span
        return y

    def _place_paragraph(self, paragraph: Any, part: Any, left: float, width: float, y: float) -> float:
        holders, spans = self._formats.format_holders(paragraph), list(self._formats.spans(paragraph, part))
        self._count_and_check_limits(spans)
        style_name = find_value(holders[1:2], "w:name") or ""
        is_list_item = find_number(holders, "w:pPr/w:numPr/w:numId") or re.match("List [BN]", style_name)
        aligns_right = find_value(holders, "w:pPr/w:jc") in ("center", "right", "end") and width < _WIDTH / 2
        indent = max(find_number(holders, "w:pPr/w:ind", side) for side in ("left", "start")) / _TWIPS_PER_POINT
        # A deeply indented paragraph lines up with the text beside a label column.
        is_indented = indent > 70 and not any("\t" in text for text, _, _ in spans)
        if is_indented:
            left, width = left + _LABEL_COLUMN_SHARE * width, (1 - _LABEL_COLUMN_SHARE) * width
        bullet_indent = min(14, width / 4) if is_list_item else 0
        y += min(find_number(holders, "w:pPr/w:spacing", "before") / _TWIPS_PER_POINT, 40)
        for index, line in enumerate(_split_runs(spans, r"\n")):
            y += 1.25 * max((style.size for _, style, _ in line), default=10)
            hangs = index > 0 and indent > 70 and not is_indented and "\t" not in line[0][0]
            hang = _LABEL_COLUMN_SHARE * width if hangs else 0
            words = self._place_line(line, left + bullet_indent + hang, width - bullet_indent - hang, y, aligns_right)
            cells = list(split_into_cells(words))
            if cells and is_list_item and not index:
                cells[0].bullet_left = left
            for cell in cells:
                cell.is_unwrapped = True
            self._cells += cells
        return y + min(find_number(holders, "w:pPr/w:spacing", "after") / _TWIPS_PER_POINT, 40)

    def _count_and_check_limits(self, spans: list[StyledRun]) -> None:
        self._paragraphs += 1
        self._characters += sum(len(text) for text, _, _ in spans)
        if self._paragraphs > limits.MAX_LINES or self._characters > limits.MAX_CHARACTERS:
            most = f"{limits.MAX_LINES:,} paragraphs or {limits.MAX_CHARACTERS:,} characters"
            raise invalid(
                Notice("file_too_long", f"{self._name} has more than the limit of {most}. Shorten it.", name=self._name)
            )

    def _place_line(self, line: list[StyledRun], left: float, width: float, y: float, aligns_right: bool) -> list[Word]:
        stretches = [[span for span in stretch if span[0]] for stretch in _split_runs(line, r" *\t[\t ]*| {4,}")]
        lengths = [sum(len(text) for text, _, _ in stretch) for stretch in stretches]
        words: list[Word] = []
        for index, (stretch, length) in enumerate(zip(stretches, lengths, strict=True)):
            start, room = _start_and_room(index, lengths)
            usual = _LETTER_WIDTH * min((style.size for _, style, _ in stretch), default=1)
            letter_width = max(min(usual, (room * width - 14) / max(length, 1)), 0.01)
            ends_at_the_edge = aligns_right or (0 < index == len(lengths) - 1 and lengths[0] > _MAX_LABEL_LENGTH)
            offset = width - letter_width * length if ends_at_the_edge else start * width
            words += self._place_words(stretch, left + offset, letter_width, y)
        return words

    def _place_words(self, spans: list[StyledRun], x: float, letter_width: float, y: float) -> Iterable[Word]:
        spaced = True
        for text, style, link in spans:
            for part in re.findall(r"\s+|\S+", text):
                if not part.isspace():
                    self._words += 1
                    yield Word(part, x, x + letter_width * len(part), y, style, self._words, link, glued=not spaced)
                x, spaced = x + letter_width * len(part), part.isspace()


def _own_descendants(holder: Any, tag: str) -> list[Any]:
    """Return a table's rows or a row's cells, also those in content controls, but not those of a nested table."""
    return [one for one in holder.iter(qn(tag)) if next(one.iterancestors(holder.tag)) is holder]


def _start_and_room(index: int, lengths: list[int]) -> tuple[float, float]:
    """Return where a stretch of text between tabs begins and how much room it has, as shares of the width."""
    if len(lengths) > 1 and lengths[0] <= 1:  # An indent, or a typed bullet.
        if not index:
            return 0, 0.07
        inset = 0.04 if lengths[0] else _LABEL_COLUMN_SHARE
        start, room = _start_and_room(index - 1, lengths[1:])
        return inset + (1 - inset) * start, (1 - inset) * room
    if len(lengths) == 2:
        first = _LABEL_COLUMN_SHARE if lengths[0] <= _MAX_LABEL_LENGTH else 1 - _LABEL_COLUMN_SHARE
        return (first, 1 - first) if index else (0, first)
    return index / len(lengths), 1 / len(lengths)


def _split_runs(spans: list[StyledRun], at: str) -> list[list[StyledRun]]:
    parts: list[list[StyledRun]] = [[]]
    for text, style, link in spans:
        for index, part in enumerate(re.split(at, text)):
            if index and (len(parts) == 1 or any(one[0].strip() for one in parts[-1])):
                parts.append([])
            parts[-1].append((part, style, link))
    return parts
