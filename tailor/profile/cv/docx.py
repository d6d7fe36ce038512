"""A Word file as one long page, so that the reader of PDFs can read it. Tabs and tables keep their columns."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.table import Table
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from tailor.profile.cv import limits
from tailor.profile.cv.cells import cells_of
from tailor.profile.cv.layout import Cell, Page, Style, Word
from tailor.workspace.errors import TailorError, invalid, size_in_words
from tailor.workspace.text import tidy

_WIDTH, _MARGIN = 480.0, 60.0
_LETTER = 0.45
"""The width of a letter in ems, where the column has room for it."""
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SIGNS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}

Span = tuple[str, Style, str]
"""A text, its style and its link."""


def load_docx(data: bytes, name: str) -> Page:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                raise invalid(f"{name} unpacks to more than the limit of {size_in_words(limits.MAX_UNPACKED_BYTES)}.")
            if archive.getinfo("word/document.xml").file_size > limits.MAX_DOCX_TEXT_BYTES:
                raise invalid(f"{name} has more than the limit of {size_in_words(limits.MAX_DOCX_TEXT_BYTES)} of text.")
        document = docx.Document(io.BytesIO(data))
        return _Setter(document, name).page()
    except TailorError:
        raise
    except Exception:  # A damaged archive or part can raise anything.
        raise invalid(f"{name} is damaged, or is no Word file. Save it again as DOCX or PDF.") from None


class _Setter:
    def __init__(self, document: Any, name: str) -> None:
        self._document = document
        self._name = name
        self._cells: list[Cell] = []
        self._words = 0
        self._paragraphs = 0
        sizes = document.styles.element.xpath("w:docDefaults//w:sz/@w:val")
        self._usual_size = float(sizes[0]) / 2 if sizes else 10.0

    def page(self) -> Page:
        y, section = _MARGIN, next(iter(self._document.sections), None)
        header = section and (
            section.first_page_header if section.different_first_page_header_footer else section.header
        )
        if header and not header.is_linked_to_previous:
            y = self._set(header._element, header, _MARGIN, _WIDTH, y)
        y = self._set(self._document.element.body, self._document, _MARGIN, _WIDTH, y)
        if section and not section.footer.is_linked_to_previous:
            y = self._set(section.footer._element, section.footer, _MARGIN, _WIDTH, y + 2 * _MARGIN)
        return Page(1, _WIDTH + 2 * _MARGIN, y + _MARGIN / 2, self._cells)

    def _set(self, container: Any, part: Any, left: float, width: float, y: float) -> float:
        """Returns the height at which the next paragraph begins."""
        for element in container:
            if element.tag == qn("w:p"):
                for box in element.iter(qn("w:txbxContent")):
                    if not any(above.tag == _FALLBACK for above in box.iterancestors()):
                        y = self._set(box, part, left, width, y)
                y = self._paragraph(Paragraph(element, part), left, width, y)
            elif element.tag == qn("w:tbl"):
                y = self._table(Table(element, part), part, left, width, y)
            elif element.tag in (qn("w:sdt"), qn("w:sdtContent"), qn("w:ins"), qn("w:customXml")):
                y = self._set(element, part, left, width, y)
        return y

    def _table(self, table: Table, part: Any, left: float, width: float, y: float) -> float:
        grid = [max(float(column.get(qn("w:w"), 1)), 1) for column in table._tbl.xpath("w:tblGrid/w:gridCol")]
        for row in table._tbl.xpath("w:tr | w:sdt/w:sdtContent/w:tr"):
            cells = [cell for cell in row.iter(qn("w:tc")) if next(cell.iterancestors(qn("w:tr"))) is row]
            spans = [min(cell.grid_span, 64) for cell in cells]
            shares = grid if len(grid) >= sum(spans) else [1.0] * sum(spans)
            column, bottom = 0, y
            for cell, span in zip(cells, spans, strict=True):
                start, size = (width * sum(part) / sum(shares) for part in (shares[:column], shares[column:][:span]))
                bottom = max(bottom, self._set(cell, part, left + start, max(size - 16, 4), y))
                column += span
            y = bottom
        return y

    def _paragraph(self, paragraph: Paragraph, left: float, width: float, y: float) -> float:
        if (count := self._paragraphs + 1) > limits.MAX_LINES:
            raise invalid(f"{self._name} has more than the limit of {limits.MAX_LINES:,} paragraphs. Shorten it.")
        self._paragraphs, styles = count, list(_with_bases(paragraph.style))
        formats = [paragraph.paragraph_format, *(style.paragraph_format for style in styles)]
        before, after = (getattr(_first(formats, name), "pt", 0) for name in ("space_before", "space_after"))
        numbering = (one.xpath("w:pPr/w:numPr/w:numId/@w:val") for one in (paragraph._p, *(s.element for s in styles)))
        is_item = next(filter(None, numbering), ["0"]) != ["0"] or any(
            re.match("List [BN]", s.name or "") for s in styles
        )
        is_right = _first(formats, "alignment") in (1, 2)
        y += min(abs(before), 40)
        for index, line in enumerate(_lines(self._spans(paragraph, styles))):
            y += 1.25 * max((style.size for _, style, _ in line), default=self._usual_size)
            indent = min(14, width / 4) * is_item
            cells = list(cells_of(self._placed(line, left + indent, width - indent, y, is_right)))
            if cells and is_item and not index:
                cells[0].mark = left
            for cell in cells:
                cell.is_whole = not index
            self._cells += cells
        return y + min(abs(after), 40)

    def _spans(self, paragraph: Paragraph, styles: list[Any]) -> Iterator[Span]:
        field_link = ""
        for element in paragraph._p.iter(qn("w:r")):
            if next(element.iterancestors(qn("w:p"))) is not paragraph._p or element.getparent().tag == qn(
                "w:moveFrom"
            ):
                continue
            run = Run(element, paragraph)
            fonts = [run.font, *(style.font for style in (*(_with_bases(run.style) if element.style else ()), *styles))]
            if code := re.search(r'HYPERLINK "([^"]+)"', "".join(element.xpath("w:instrText/text()"))):
                field_link = code[1]
            field_link = "" if element.xpath("w:fldChar[@w:fldCharType='end']") else field_link
            text = "".join(
                (child.text or "") if child.tag == qn("w:t") else _SIGNS.get(child.tag, "") for child in element
            )
            if text and not _first(fonts, "hidden"):
                yield tidy(text), self._style(fonts, styles), _link(element, paragraph) or field_link

    def _style(self, fonts: list[Any], styles: list[Any]) -> Style:
        size = getattr(_first(fonts, "size"), "pt", self._usual_size)
        colour = next((int(str(font.color.rgb), 16) for font in fonts if font.color.rgb is not None), 0)
        role = styles[0].name if styles and re.match("Heading|Title", styles[0].name or "") else ""
        face = f"{role} {_first(fonts, 'name')} {_first(fonts, 'all_caps') or _first(fonts, 'small_caps') or ''}"
        return Style(face, min(max(size, 4), 80), bool(_first(fonts, "bold")), bool(_first(fonts, "italic")), colour)

    def _placed(self, line: list[Span], left: float, width: float, y: float, is_right: bool) -> list[Word]:
        """What follows a tab begins at a third of the width if little stands before it, and else ends at the edge."""
        stretches = [[piece for piece in stretch if piece[0]] for stretch in _split(line, r" *\t[\t ]*| {4,}")]
        lengths = [sum(len(text) for text, _, _ in stretch) for stretch in stretches]
        words: list[Word] = []
        for index, (stretch, length) in enumerate(zip(stretches, lengths, strict=True)):
            start, room = _stretch(index, lengths)
            unit = min(_LETTER * (stretch[0][1].size if stretch else 1), (room * width - 14) / max(length, 1))
            x, spaced = left + start * width, True
            if (len(stretches) > 1 and index == len(stretches) - 1 and lengths[0] > 24) or (
                is_right and width < _WIDTH / 2
            ):
                x = left + width - unit * length
            for text, style, link in stretch:
                for part in re.findall(r"\s+|\S+", text):
                    if not part.isspace():
                        self._words += 1
                        word = Word(part, x, x + max(unit, 0.01) * len(part), y, style, self._words, link)
                        word.glued = not spaced
                        words.append(word)
                    x, spaced = x + max(unit, 0.01) * len(part), part.isspace()
        if self._words > limits.MAX_CHARACTERS // 5:
            raise invalid(f"{self._name} has more than the limit of {limits.MAX_CHARACTERS // 5:,} words. Shorten it.")
        return words


def _stretch(index: int, lengths: list[int]) -> tuple[float, float]:
    """Where a stretch between tabs begins, and the room that it has, as shares of the width."""
    if len(lengths) > 1 and lengths[0] <= 1:  # An indent, or a typed bullet.
        start, room = _stretch(index - 1, lengths[1:]) if index else (-0.04, 0.07)
        is_in_a_rail = not lengths[0] and index > 0
        return (0.3 + 0.7 * start, 0.7 * room) if is_in_a_rail else (0.04 + 0.96 * start, 0.96 * room)
    if len(lengths) == 2:
        first = 0.3 if lengths[0] <= 24 else 0.7
        return (first, 1 - first) if index else (0, first)
    return index / len(lengths), 1 / len(lengths)


def _lines(spans: Iterator[Span]) -> list[list[Span]]:
    return _split(list(spans), r"\n")


def _split(spans: list[Span], at: str) -> list[list[Span]]:
    parts: list[list[Span]] = [[]]
    for text, style, link in spans:
        for index, part in enumerate(re.split(at, text)):
            if index and (len(parts) == 1 or any(one[0].strip() for one in parts[-1])):
                parts.append([])
            parts[-1].append((part, style, link))
    return parts


def _link(run: Any, paragraph: Paragraph) -> str:
    anchor = next(run.iterancestors(qn("w:hyperlink")), None)
    relation = paragraph.part.rels.get(anchor.get(qn("r:id"))) if anchor is not None else None
    return str(relation.target_ref) if relation else ""


def _with_bases(style: Any) -> Iterator[Any]:
    for _ in range(10):
        if style is None:
            return
        yield style
        style = style.base_style


def _first(holders: list[Any], name: str) -> Any:
    return next((value for holder in holders if (value := getattr(holder, name)) is not None), None)
