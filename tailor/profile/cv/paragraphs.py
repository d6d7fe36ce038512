"""Joining lines that wrapped. Each cell goes on with the one above it, or begins a paragraph."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from tailor.language.dates import find_period
from tailor.language.places import is_known_place, is_place
from tailor.language.words import fold
from tailor.profile.cv.layout import Cell, Row, Word, text_of
from tailor.profile.cv.wording import is_date, pattern, word_list
from tailor.profile.names import degree_score, employer_score, is_legal_form, role_score, school_score

_NEXT_LINE = 1.9
"""The most that one line of a paragraph stands below another, in ems."""


@dataclass(eq=False)
class Paragraph:
    cells: list[Cell]
    words: list[Word]
    limit: float
    """How far to the right its last line could have run."""

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def is_bullet(self) -> bool:
        return self.cells[0].mark is not None


@dataclass(eq=False)
class Line:
    """The paragraphs that begin side by side."""

    paragraphs: list[Paragraph]
    gap: float
    """From the baseline above, in points; 0 at the top of a page or column."""

    @property
    def words(self) -> list[Word]:
        return [word for paragraph in self.paragraphs for word in paragraph.words]


@dataclass
class Hyphens:
    """Tells a hyphen that the typesetter added at the end of a line from one that belongs to the word."""

    words: set[str]
    justified: bool
    removed: list[Word] = field(default_factory=list)
    """The words that were joined on a guess."""

    @classmethod
    def of(cls, cells: list[Cell]) -> "Hyphens":
        """Text is hyphenated where it is justified, and hardly anywhere else."""
        edges = Counter(round(cell.right) for cell in cells if len(cell.words) > 5 and not is_date(cell.text))
        flush = max((edges[edge] + edges[edge + 1] for edge in list(edges)), default=0)
        wrapped = sum(cell.text[0].islower() for cell in cells)
        return cls({word for cell in cells for word in fold(cell.text).split()}, flush >= max(3, wrapped / 3))

    def joined(self, first: Word, second: Word) -> Word:
        before, after = (fold(first.text).split() or [""])[-1], (fold(second.text).split() or [""])[0]
        is_own = (
            before in word_list("before_a_hyphen") or after in word_list("after_a_hyphen") or "-" in first.text[:-1]
        )
        is_split = second.text[0].islower() and first.text[-2:-1].isalpha()
        if is_split and (before + after in self.words or (self.justified and not is_own)):
            word = replace(first, text=first.text[:-1] + second.text)
            self.removed += [] if before + after in self.words else [word]
            return word
        return replace(first, text=first.text + " " * (after in ("und", "oder", "and", "or")) + second.text)


def lines_of(rows: list[Row], hyphens: Hyphens, *, is_list: bool = False) -> list[Line]:
    """In a list, a line that fills its width is no sign that the next goes on with it."""
    lines: list[Line] = []
    recent: list[Paragraph] = []
    edges = _Edges(rows)
    for above, row in zip([None, *rows], rows, strict=False):
        begun: list[Paragraph] = []
        for index, cell in enumerate(row.cells):
            over = next((one for one in reversed(recent) if _overlaps(one.cells[-1], cell)), None)
            # What has a new date or label beside it in the rail is new too.
            in_a_rail = bool(begun) and (is_date(row.cells[0].text) or not (over and over.is_bullet))
            opens = in_a_rail and cell.text[0].isupper() and not (over and over.text.endswith(("-", " de", " of")))
            if over and not opens and (dash := _continuation(over, cell, is_list)) is not None:
                _extend(over, cell, dash, hyphens)
            else:
                begun.append(over := Paragraph([cell], list(cell.words), 0))
                recent = [*recent[-12:], over]
            over.limit = edges.limit(row, index)
        if begun:
            lines.append(Line(begun, max(row.y - above.y, 0) if above and above.page == row.page else 0))
    return lines


class _Edges:
    def __init__(self, rows: list[Row]) -> None:
        self._widest: dict[int, float] = {}
        for cell in (cell for row in rows for cell in row.cells):
            self._widest[round(cell.left)] = max(cell.right, self._widest.get(round(cell.left), 0))

    def limit(self, row: Row, index: int) -> float:
        cell = row.cells[index]
        if index + 1 < len(row.cells):
            return row.cells[index + 1].start - 1.5 * cell.size
        widest = max(self._widest.get(round(cell.left) + step, 0) for step in range(-14, 15))
        return widest if widest - cell.left > 0.6 * (row.edge - cell.left) else row.edge


def _overlaps(upper: Cell, cell: Cell) -> bool:
    return upper.start - 2 < cell.right and cell.start < upper.right + 2


def _continuation(paragraph: Paragraph, cell: Cell, is_list: bool) -> str | None:
    """None if the cell begins anew; else what its bullet was, where that is really a dash between two dates."""
    last, text = paragraph.cells[-1], paragraph.text
    turned = cell.words[0].page != last.words[0].page or cell.y < last.y
    if (not turned and cell.y - last.y > _NEXT_LINE * last.size) or abs(cell.size - last.size) > 1.1:
        return None
    if len(text) < 40 and (joint := _joins_dates(text, cell)) is not None:
        return joint
    if cell.mark is not None or cell.icon or is_date(text) or (is_date(cell.text) and not _is_unfinished(text)):
        return None
    if cell.is_whole:
        return "" if _is_unfinished(text) and cell.text[0].islower() else None
    return "" if _wraps(paragraph, cell, is_list) else None


def _joins_dates(text: str, cell: Cell) -> str | None:
    for joint in ("", "–") if cell.mark is not None else ("",):
        whole = " ".join(filter(None, (text, joint, cell.text)))
        found = find_period(whole) if len(whole) < 70 else None
        if found and is_date(whole) and found[1] < len(text) - 1 and found[2] > len(text) + 1:
            return joint
    # The first two of a range's three lines.
    return "" if re.fullmatch(r"[-–—]|bis|to|à", cell.text) and is_date(text) else None


def _wraps(paragraph: Paragraph, cell: Cell, is_list: bool) -> bool:
    first, last, text = paragraph.cells[0], paragraph.cells[-1], paragraph.text
    is_full = last.right + cell.words[0].right - cell.left + 0.6 * cell.size > paragraph.limit
    is_alike = cell.words[0].style in (last.words[-1].style, last.style)
    is_lower = cell.text[0].islower() and not re.match(r"\S+[.@/]\w|[a-z]+[A-Z]", cell.text)
    is_flush = abs(cell.left - first.left) < 3 or abs(cell.left - last.left) < 3
    if first.mark is not None and is_flush and first.left - first.mark > 3:
        return (
            is_lower
            or _is_unfinished(text)
            or (is_alike and is_full and not _is_labelled(cell))
            or (
                is_alike
                and cell.y - last.y < 1.35 * cell.size
                and not text.endswith(".")
                and not is_list
                and _is_nearly_full(paragraph)
            )
        )
    is_centred = abs(cell.left + cell.right - last.left - last.right) < 4
    if not (
        is_flush
        or is_centred
        or first.start - 3 < cell.left < first.left + 3 * cell.size
        or any(abs(word.left - cell.left) < 2 for word in first.words)
    ):
        return False
    if _is_unfinished(text):
        return is_alike or is_lower or is_full
    if is_lower:
        return is_full if is_list else is_alike or is_full
    has_dates = any(
        (found := find_period(one)) and found[0].start != found[0].end for one in (text[-60:], cell.text[:200])
    )
    if (
        not (is_alike and is_full)
        or has_dates
        or (first.mark is None and _are_two_names(text, cell.text))
        or _is_labelled(cell)
        or pattern("duration").fullmatch(cell.text)
    ):
        return False
    return not is_list or "," in last.text


def _are_two_names(upper: str, lower: str) -> bool:
    """A name that happens to fill its line, and the next thing that a heading says."""
    if len(upper) > 160:
        return False
    is_closed = is_legal_form(upper.split()[-1]) or ("," in upper and is_known_place(upper.split(", ")[-1]))
    is_a_degree = degree_score(upper) > school_score(upper) and school_score(lower) > 0 and len(lower.split()) > 1
    is_a_school = school_score(upper) > degree_score(upper) and degree_score(lower) == 1
    is_a_role = role_score(upper) == 1 and employer_score(lower) > role_score(lower)
    is_dated = bool(re.search(r"\d{4}\)$", upper))
    return (
        is_closed
        or is_a_degree
        or is_a_school
        or is_a_role
        or is_dated
        or (is_place(lower) and "," in lower and "," not in upper)
    )


def _is_nearly_full(paragraph: Paragraph) -> bool:
    last = paragraph.cells[-1]
    return last.right - last.left > 0.75 * (paragraph.limit - last.left)


def _is_labelled(cell: Cell) -> bool:
    return bool(re.match(r"[^\W\d][^.:,]{1,30}:(?: |$)", cell.text)) and cell.text[0].isupper()


def _is_unfinished(text: str) -> bool:
    last = text.rsplit(" ", 1)[-1]
    is_open = text.count("(") > text.count(")")
    return (
        is_open
        or last[-1] in ",;&/-–—|·•"
        or (last.islower() and fold(last) in word_list("connectors") and last.isalpha())
    )


def _extend(paragraph: Paragraph, cell: Cell, joint: str, hyphens: Hyphens) -> None:
    words, last = [replace(cell.words[0], apart=False), *cell.words[1:]], paragraph.words[-1]
    if joint:
        words.insert(0, replace(words[0], text=joint))
    elif len(last.text) > 1 and last.text.endswith("-") and not is_date(paragraph.text):
        paragraph.words[-1] = hyphens.joined(last, words.pop(0))
    elif last.text.endswith("/") and len(last.text) > 1:
        words[0].glued = True
    paragraph.words += words
    paragraph.cells.append(cell)
