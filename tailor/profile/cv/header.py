"""The head of a CV: the name, the headline, the ways to reach the person, and personal details."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tailor.language.inline import literal
from tailor.language.places import is_place
from tailor.language.words import fold
from tailor.profile.contacts import EMAIL, PHONE, kind_of_label, read_contact, split_label
from tailor.profile.cv.headings import kind_of_heading
from tailor.profile.cv.layout import Cell, Page, Word, markdown_of, text_of
from tailor.profile.cv.paragraphs import Line
from tailor.profile.cv.pieces import Piece, at_bars
from tailor.profile.cv.source import Source
from tailor.profile.model import Statement
from tailor.profile.names import employer_score, role_score
from tailor.profile.titles import is_document_title, without_document_title

_NAME = re.compile(r"[^\W\d_][^\d@:/|_]{0,60}")
_BORN = re.compile(r"(?:born|geb(?:oren|\.)|n[ée]e? (?:le|en|à)|\d\d (?:ans|years|jahre)\b|permis )", re.IGNORECASE)
_LONGEST_DETAIL = 14
"""In words."""


@dataclass
class Header:
    name: str
    names: dict[str, Statement] = field(default_factory=dict)
    """Those that have a label, by its kind."""
    headline: Statement | None = None
    contacts: list[Statement] = field(default_factory=list)
    personal: list[Statement] = field(default_factory=list)
    prose: list[Statement] = field(default_factory=list)


def take_name(page: Page) -> list[Word]:
    """The largest words that could be a name. They leave the page, so that no section gets them."""
    cells = sorted(page.cells, key=lambda cell: (cell.y, cell.left))
    usual = sorted(cell.size for cell in cells)[len(cells) // 2] if cells else 0
    candidates = []
    for rank, cell in enumerate(cells[:80]):
        for words, used in _ways_to_read(cell, cells):
            size = max(word.style.size for word in words)
            if _could_be_a_name(text_of(words)) and (size > 1.1 * usual or rank < 3):
                is_whole = len(text_of(words).split()) > 1
                likely = (
                    min(size / usual, 3.5)
                    + is_whole
                    - 2 * (role_score(text_of(words)) > 0.7)
                    - 0.5 * bool(employer_score(text_of(words)))
                )
                candidates.append((likely - 0.02 * rank + 1.5 * _is_in_an_address(words, cells), -rank, words, used))
    if not candidates:
        return []
    _, _, words, used = max(candidates, key=lambda candidate: candidate[:2])
    rest = Piece([word for cell in used for word in cell.words]).between(0)
    rest = rest.between(rest.text.index(text_of(words)) + len(text_of(words)))
    page.cells = [cell for cell in page.cells if cell not in used] + [Cell(rest.words)] * bool(rest.words)
    return words


def _ways_to_read(cell: Cell, cells: list[Cell]) -> Iterator[tuple[list[Word], list[Cell]]]:
    first = next(at_bars(Piece(cell.words), by_style=False), Piece([]))
    text = without_document_title(first.text)
    role = next((m for m in re.finditer(r", | [-–—] ", text) if _is_a_role(text[m.end() :])), None)
    start = first.text.index(text)
    if words := first.between(start, start + (role.start() if role else len(text))).words:
        yield words, [cell]
    for other in cells:
        is_below = 0 < other.y - cell.y < 1.6 * cell.size and other.left < cell.right and cell.left < other.right
        is_beside = abs(other.y - cell.y) < 2 and 0 < other.left - cell.right < 2 * cell.size
        is_alike = (
            abs(other.size - cell.size) < 0.25 * cell.size and len(cell.text.split()) + len(other.text.split()) < 5
        )
        if (
            (is_below or is_beside)
            and is_alike
            and min(len(cell.words), len(other.words)) == 1
            and _could_be_a_name(other.text)
            and _could_be_a_name(cell.text)
            and not role_score(other.text)
        ):
            yield [*cell.words, *other.words], [cell, other]
            return


def _is_a_role(text: str) -> bool:
    """After a name and a comma, as against `RN` or `PhD`."""
    return (role_score(text) > 0.7 or bool(re.search(r" [a-z]", text))) and not text.isupper()


def _could_be_a_name(text: str) -> bool:
    if not _NAME.fullmatch(text) or len(text.split()) > 7 or is_document_title(text) or fold(text) == "europass":
        return False
    return (
        not kind_of_heading(text)
        and not kind_of_label(text)
        and not ("," in text and is_place(text) and len(text.split(",")[0].split()) < 2)
    )


def _is_in_an_address(words: list[Word], cells: list[Cell]) -> bool:
    boxes = "".join(fold(email.split("@")[0]) for cell in cells for email in EMAIL.findall(cell.text))
    parts = [part for part in fold(text_of(words)).split() if len(part) > 3]
    return any(part in boxes for part in parts) and not role_score(text_of(words))


def read_header(header: Header, lines: list[Line], source: Source, *, is_top: bool) -> None:
    """`is_top` is false for a section of contact details, which has no headline."""
    label = ""
    for line in lines:
        for paragraph in line.paragraphs:
            pieces = [part for piece in at_bars(Piece(paragraph.words), by_style=False) for part in _details(piece)]
            is_contact = any(read_contact(markdown_of(piece.words)).kind != "other" for piece in pieces)
            if len(paragraph.words) > _LONGEST_DETAIL and (len(pieces) == 1 or not is_contact):
                header.prose.append(source.statement(paragraph.words, bullet=paragraph.is_bullet))
            elif is_document_title(paragraph.text) or (
                fold(paragraph.text) in ("europass", fold(header.name)) and not label
            ):
                continue
            elif (
                is_top and not label and not is_contact and not header.headline and _is_headline(paragraph.text, header)
            ):
                header.headline = source.statement(paragraph.words, bullet=False)
            else:
                for piece in pieces:
                    label = _add_detail(header, piece, label, source, beside=paragraph is not line.paragraphs[-1])


def _is_headline(text: str, header: Header) -> bool:
    if kind_of_label(text) or kind_of_label(_own_label(text)[0]) or _BORN.match(text):
        return False
    return role_score(text) > 0.5 or (not header.contacts and not header.prose and not re.search(r"\d", text))


def _details(piece: Piece) -> Iterator[Piece]:
    """Details that only a comma or a space parts: `Leeds, 0113 496 0000 ada@example.com`."""
    text, start = piece.text, 0
    found = [
        m.span() for pattern in (EMAIL, PHONE) for m in pattern.finditer(text) if read_contact(m[0]).kind != "other"
    ]
    for begin, end in sorted(found):
        label = re.search(r"[^\s,;–-]+(?:-\w+)? ?[:.] ?$", text[start:begin])
        begin = start + label.start() if label and kind_of_label(label[0]) else begin  # noqa: PLW2901
        if begin >= start and (len(found) > 1 or begin - start > 12):
            yield from filter(lambda part: part.words, (piece.between(start, begin), piece.between(begin, end)))
            start = end
    if (rest := piece.between(start)).words:
        yield rest


def _add_detail(header: Header, piece: Piece, label: str, source: Source, *, beside: bool) -> str:
    """Returns the label that waits for the next detail."""
    own, value = _own_label(piece.text)
    if (
        not label
        and not any(word.link for word in piece.words)
        and (kind_of_label(piece.text) or piece.text.endswith(":"))
    ):
        return piece.text.rstrip(" :")
    if kind_of_label(own) or (own and not label):
        label, piece = own, piece.between(len(piece.text) - len(value))
    if not piece.words:
        return label
    kind, text, at = kind_of_label(label), markdown_of(piece.words), source.at(piece.words)
    contact = read_contact(text)
    if kind.endswith("name"):
        header.names[kind] = Statement(text, False, at)
    elif contact.kind in ("email", "phone") and kind != "personal":
        is_shown = contact.value in piece.text
        header.contacts.append(Statement(literal(piece.text if is_shown else contact.value), False, at))
    elif kind == "personal" or _BORN.match(piece.text) or (label and not kind and contact.kind == "other"):
        header.personal.append(Statement(f"{literal(label)}: {text}" if label else text, True, at))
    elif _goes_on_an_address(header, contact.kind, at.line) and not label:
        header.contacts[-1].text += f", {text}"
    elif re.search(r"\w", text):
        is_plain = contact.kind != "other" or not label or kind == "contact"
        header.contacts.append(Statement(text if is_plain else f"{literal(label)}: {text}", False, at))
    return ""


def _own_label(text: str) -> tuple[str, str]:
    """`Date of birth 17 April 1989` has one, though it has no colon."""
    words = text.split()
    for count in range(min(len(words) - 1, 4), 0, -1) if ":" not in text else ():
        if kind_of_label(label := " ".join(words[:count])) == "personal" and not _BORN.match(text):
            return label, " ".join(words[count:])
    return split_label(text)


def _goes_on_an_address(header: Header, kind: str, line: int) -> bool:
    last = header.contacts[-1] if header.contacts else None
    if not last or kind != "location" or not 0 < line - last.at.line <= 2:
        return False
    before = read_contact(last.text).kind
    return before == "location" or (before == "other" and bool(re.search(r"\d", last.text)))


def labelled_name(header: Header) -> Statement | None:
    names = header.names
    given, family = names.get("given_name"), names.get("family_name") or names.get("name")
    if given and family:
        return replace(given, text=f"{given.text} {family.text}")
    return names.get("name") or family
