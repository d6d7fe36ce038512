"""Groups the words of a PDF's page into cells, and gives each cell the bullet that stands before it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from tailor.career.cv.layout.geometry import Cell, Page, Word, baseline_of, text_of
from tailor.career.cv.layout.glyphs import ICON, PageRotation, read_words
from tailor.career.cv.layout.pdf import Box, PdfPage
from tailor.career.cv.vocabulary import is_date
from tailor.workspace.notices import Notice
from tailor.workspace.package_data import shipped_toml

_CELL_GAP, _WIDE_GAP = 0.95, 0.5
"""In ems: the gap between two cells, and the gap between two separate things in one cell."""


def lay_out_page(pdf: PdfPage, number: int) -> Page:
    rotation = PageRotation(pdf)
    words = read_words(pdf, rotation)
    lines = _group_by_baseline(words)
    stops = _tab_stops(lines)
    cells = [cell for line in lines for cell in split_into_cells(line, stops)]
    boxes = (rotation.box(drawing.box) for drawing in pdf.drawings)
    bullets = [box for box in boxes if 1.5 < box[2] - box[0] < 8 and 0.4 < box[3] - box[1] < 8]
    _attach_drawn_bullets(cells, bullets[:2000])
    notes, of_words = list(_describe_problems(pdf, rotation, bool(words))), {w.link for one in cells for w in one.words}
    icon_links = [(rotation.box(link.box)[1], link.address) for link in pdf.links if link.address not in of_words]
    return Page(number, rotation.width, rotation.height, cells, notes, icon_links)


def split_into_cells(line: list[Word], stops: Container[int] = ()) -> Iterator[Cell]:
    """Split the words of one baseline, given from left to right, into cells. This changes the words."""
    signs = shipped_toml(__file__, "glyphs.toml")
    cell = Cell([])
    for index, word in enumerate(line):
        following = line[index + 1 : index + 3]
        if cell.words and (word.text == ICON or _begins_new_cell(cell.words, word, stops)):
            yield cell
            cell = Cell([])
        if cell.words and word.left - cell.right > (_WIDE_GAP + word.extra_spacing) * word.style.size:
            word.after_wide_gap = True
        if word.text == ICON:
            cell.has_icon = True
        elif not cell.words and (word.text in set(signs["bullets"]) or _is_typed_bullet(word, following)):
            is_near = following and following[0].left - word.right < 3.5 * following[0].style.size
            cell.bullet_left = word.left if is_near else None
        else:
            if not cell.words and word.text[0] in signs["bullets"] and word.text[0] != "»":
                cell.bullet_left, word.text = word.left, word.text[1:]
            word.glued = word.glued and bool(cell.words)
            cell.words.append(word)
    if cell.words:
        yield cell


def _tab_stops(lines: list[list[Word]]) -> set[int]:
    """Find the positions where several cells begin. Text at one is a new cell even after a narrow gap."""
    starts = Counter(round(cell.left) for line in lines for cell in split_into_cells([replace(word) for word in line]))
    return {left + step for left, count in starts.items() if count > 2 for step in (-1, 0, 1)}


def _begins_new_cell(words: list[Word], word: Word, stops: Container[int]) -> bool:
    before = words[-1]
    ends_in_a_year = len(words) < 5 and re.search(r"\d{4}(?: ?[-–]| bis| to)?$", text_of(words))
    follows_dates = ends_in_a_year and word.text[0].isupper() and not is_date(word.text + " 2000")
    em = min(max(word.style.size, before.style.size), 1.3 * word.style.size)
    gap = (word.left - before.right) / em - word.extra_spacing
    if round(word.left) in stops and (gap > _WIDE_GAP or follows_dates or (gap > 0.33 and word.style != before.style)):
        return True
    return gap > _CELL_GAP or (gap > _WIDE_GAP and abs(word.draw_order - before.draw_order) > 3)


def _is_typed_bullet(word: Word, following: list[Word]) -> bool:
    """Whether the word is a dash, a number or Word's second-level `o` that serves as a bullet."""
    if not following:
        return False
    if len(word.text) > 1:
        return bool(re.fullmatch(r"\d\d?[.)]", word.text)) and not is_date(text_of([word, *following]))
    if word.text == "o":
        return following[0].left - word.right > _WIDE_GAP * word.style.size
    return word.text in shipped_toml(__file__, "glyphs.toml")["dashes"] and not following[0].glued


def _group_by_baseline(words: list[Word]) -> list[list[Word]]:
    """Group words into lines. A word that is raised or lowered a little stays with the word drawn before it."""
    runs: list[list[Word]] = []
    for word in words:
        last = runs[-1][-1] if runs else None
        size = max(word.style.size, last.style.size) if last else 0
        if last and abs(word.y - last.y) < 0.5 * size and -size < word.left - last.right < 3.5 * size:
            runs[-1].append(word)
        else:
            runs.append([word])
    lines: dict[float, list[Word]] = defaultdict(list)
    line_y = -math.inf
    for run in sorted(runs, key=baseline_of):
        if baseline_of(run) - line_y > 1.5:
            line_y = baseline_of(run)
        lines[line_y] += run
    return [_without_duplicates(line) for line in lines.values()]


def _without_duplicates(line: list[Word]) -> list[Word]:
    """Some programs make text bold, or give it a shadow, by drawing it twice."""
    kept: list[Word] = []
    for word in sorted(line, key=lambda word: word.left):
        if not (kept and kept[-1].text == word.text and word.left - kept[-1].left < 1.5):
            kept.append(word)
    return kept


def _attach_drawn_bullets(cells: list[Cell], bullets: list[Box]) -> None:
    for left, top, right, bottom in bullets:
        middle = (top + bottom) / 2
        beside = [cell for cell in cells if cell.y - 0.75 * cell.size < middle < cell.y and cell.right > left - 10]
        cell = min(beside, key=lambda cell: cell.left, default=None)
        is_bullet = cell and 1 < cell.left - right < 2.2 * cell.size and bottom - top < 0.62 * cell.size
        if cell and is_bullet and cell.bullet_left is None:
            cell.bullet_left = left


def _describe_problems(pdf: PdfPage, rotation: PageRotation, has_words: bool) -> Iterator[str]:
    fonts = [pdf.fonts[glyph.font] for glyph in pdf.glyphs if glyph.code > ord(" ")]
    if not has_words and pdf.has_image:
        yield Notice("page_is_picture", "this page is only a picture, and was not read")
    if sum(font.angle != rotation.angle for font in fonts) > 2:
        yield Notice("sideways_text", "text that runs sideways or at a slant was not read")
    if sum(font.invisible for font in fonts) > len(fonts) / 2:
        yield Notice("page_is_scan", "this page is a scan with recognised text, which may have wrong letters")
