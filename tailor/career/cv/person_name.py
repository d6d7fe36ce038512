"""Finds the person's name on the first page."""

import re
from collections.abc import Iterator

from tailor.career.contacts import EMAIL, kind_of_label
from tailor.career.cv.entries.pieces import Piece, split_at_bars
from tailor.career.cv.headings import kind_of_heading
from tailor.career.cv.layout.geometry import Cell, Page, Word, text_of
from tailor.career.cv.vocabulary import is_form_title, pattern
from tailor.career.titles import is_document_title, without_document_title
from tailor.language.names import degree_score, employer_score, role_score, school_score
from tailor.language.places import is_place
from tailor.language.words import fold

_NAME = re.compile(r"[^\W\d_][^\d@:/|_]{0,60}")
_MAX_CELLS = 80


def take_name(page: Page) -> list[Word]:
    """Return the largest words that could be a name, and remove them from the page so that no section gets them."""
    cells = sorted(page.cells, key=lambda cell: (cell.y, cell.left))
    usual = sorted(cell.size for cell in cells)[len(cells) // 2]
    mailboxes = "".join(fold(email.split("@")[0]) for cell in cells for email in EMAIL.findall(cell.text))
    best: tuple[list[Word], list[Cell]] = ([], [])
    best_score = 0.0
    for rank, cell in enumerate(cells[:_MAX_CELLS]):
        for words, used in _name_candidates(cell, cells[:_MAX_CELLS]):
            text, size = text_of(words), max(word.style.size for word in words) / usual
            if _could_be_a_name(text) and (size > 1.1 or rank < 3):
                parts = [part in mailboxes for part in fold(text).split() if len(part) > 2]
                is_role = role_score(text) > 0.7 and not (len(parts) > 1 and parts[-1])  # A Smith or a Baker.
                in_address = not is_role and any(len(part) > 3 and part in mailboxes for part in fold(text).split())
                score = min(size, 3.5) + (" " in text) + 0.3 * len(used) + 1.5 * in_address - 0.02 * rank
                score -= 2 * is_role + 0.5 * bool(employer_score(text)) + 2 * (not looks_like_a_persons(text))
                if score > best_score:
                    best, best_score = (words, used), score
    words, used = best
    whole = Piece([word for cell in used for word in cell.words])
    rest = whole.between(whole.text.index(text_of(words)) + len(text_of(words))).words
    page.cells = [cell for cell in page.cells if cell not in used]
    if rest:
        page.cells.append(Cell(rest))
    return words


def looks_like_a_persons(name: str) -> bool:
    """A school, a firm, a web address and a title such as `Sample Resume` do not."""
    return not (
        re.search(r"\w\w\.[a-z]{2}", name)
        or school_score(name)
        or employer_score(name) == 1
        or any(map(is_document_title, name.split()))
    )


def put_given_name_first(name: str) -> str:
    """Turn `Example, Ada` into `Ada Example`, but leave `Ada Example, PhD` as it is."""
    family, comma, given = name.partition(", ")
    is_reversed = comma and " " not in family and given[:1].isalpha() and "," not in given and not degree_score(given)
    return f"{given} {family}" if is_reversed else name


def _name_candidates(cell: Cell, cells: list[Cell]) -> Iterator[tuple[list[Word], list[Cell]]]:
    """Yield the start of the cell up to any job title, and the cell joined with one that has the rest of the name."""
    first = next(split_at_bars(Piece(cell.words), by_style=False), Piece([]))
    text = pattern("greeting").sub("", without_document_title(first.text))
    role = next((match for match in re.finditer(r", | [-–—] ", text) if _is_a_role(text[match.end() :])), None)
    start = first.text.index(text)
    if words := first.between(start, start + (role.start() if role else len(text))).words:
        yield words, [cell]
    if other := next((other for other in cells if _completes_name(cell, other)), None):
        yield [*cell.words, *other.words], [cell, other]


def _completes_name(cell: Cell, other: Cell) -> bool:
    is_below = 0 < other.y - cell.y < 1.6 * cell.size and other.left < cell.right and cell.left < other.right
    is_beside = abs(other.y - cell.y) < 2 and 0 < other.left - cell.right < 2 * cell.size
    if not (is_below or is_beside) or abs(other.size - cell.size) > 0.1 * cell.size or role_score(other.text):
        return False
    if pattern("greeting").match(f"{cell.text} "):
        return False
    counts = sorted(len(one.text.split()) for one in (cell, other))
    return counts[0] == 1 and counts[1] < 4 and _could_be_a_name(cell.text) and _could_be_a_name(other.text)


def _is_a_role(text: str) -> bool:
    """Whether the text after a name and a comma is a job title, and not letters such as `RN` or `PhD`."""
    return (role_score(text) > 0.7 or bool(re.search(r" [a-z]", text))) and not text.isupper()


def _could_be_a_name(text: str) -> bool:
    is_short = _NAME.fullmatch(text) and len(text.split()) <= 7
    if not is_short or is_form_title(text) or pattern("greeting").match(f"{text} "):
        return False
    is_a_town = "," in text and " " not in text.split(",")[0] and is_place(text)
    return not (kind_of_heading(text) or kind_of_label(text) or is_a_town)
