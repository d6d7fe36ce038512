"""Reading a PDF back, as an applicant tracking system would."""

import threading
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate, combinations
from typing import TYPE_CHECKING, Any

from tailor.typeset.engines.base import CompileError
from tailor.workspace.errors import invalid

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 100
_MOST_DOTS = 4000
# In points.
_LEAST_OVERLAP = 15
_TALLEST_LINE = 18
_pdfium = threading.Lock()  # The library is not thread-safe.


@dataclass(frozen=True)
class PdfText:
    pages: int
    text: str
    blank: bool


def read_pdf(pdf: bytes, name: str) -> PdfText:
    with _opened(pdf, name) as document:
        if len(document) > MAX_PAGES:
            raise CompileError(f"{name} has {len(document)} pages, past the limit of {MAX_PAGES}. Check for a loop.")
        text = "\n".join(_unnumbered(_text(page), number) for number, page in enumerate(document, start=1))
        # A page number alone is no content.
        blank = not any(character.isalpha() for character in text) and all(map(_draws_only_text, document))
        return PdfText(len(document), text, blank)


@dataclass(frozen=True)
class TextPosition:
    """Where a character's baseline is, in points from the lower left corner of its page, and that page's size."""

    page: int
    x: float
    y: float
    width: float
    height: float


@contextmanager
def text_positions(pdf: bytes, name: str) -> Iterator[tuple[str, Callable[[int], TextPosition]]]:
    """A PDF's text, and a function that tells where the character at an index stands."""
    from pypdfium2 import raw

    with _opened(pdf, name) as document:
        pages = [document[index] for index in range(min(len(document), MAX_PAGES))]
        text_pages = [page.get_textpage() for page in pages]
        texts = [_unnumbered(one.get_text_range(), number) + "\n" for number, one in enumerate(text_pages, start=1)]
        starts = list(accumulate(map(len, texts), initial=0))

        def place_at(index: int) -> TextPosition:
            number = bisect_right(starts, index) - 1
            character = raw.FPDFText_GetCharIndexFromTextIndex(text_pages[number], index - starts[number])
            x, y = c_double(), c_double()
            raw.FPDFText_GetCharOrigin(text_pages[number], character, x, y)
            return TextPosition(number, x.value, y.value, *pages[number].get_size())

        yield "".join(texts), place_at


def as_png(pdf: bytes, name: str, page: int, dots_an_inch: int) -> bytes:
    """`page` counts from 1."""
    with _opened(pdf, name) as document:
        if page > len(document):
            raise invalid(f"{name} has no page {page}; its last is {len(document)}.")
        scale = min(dots_an_inch / 72, _MOST_DOTS / max(document[page - 1].get_size()))
        document[page - 1].render(scale=scale).to_pil().save(picture := BytesIO(), "PNG", compress_level=2)
        return picture.getvalue()


@dataclass(frozen=True)
class PdfLook:
    text: str
    fonts: frozenset[str]
    pages: "list[Image]"
    """In shades of grey."""


def look_of(pdf: bytes, dots_an_inch: int) -> PdfLook:
    from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

    with _opened(pdf, "The PDF") as document:
        pages = [document[index] for index in range(min(len(document), MAX_PAGES))]
        drawn = (one for page in pages for one in page.get_objects(filter=[FPDF_PAGEOBJ_TEXT]))
        fonts = frozenset(one.get_font().get_base_name().rpartition("+")[2] for one in drawn)
        scales = (min(dots_an_inch / 72, _MOST_DOTS / max(page.get_size())) for page in pages)
        pictures = [page.render(scale=scale).to_pil().convert("L") for page, scale in zip(pages, scales, strict=True)]
        return PdfLook("\n".join(map(_text, pages)), fonts, pictures)


def runs_off_the_page(pdf: bytes) -> bool:
    """Whether text stands at or below the paper's foot, as the end of a box does that is too tall."""
    with _opened(pdf, "The PDF") as document:
        for page in (document[index] for index in range(min(len(document), MAX_PAGES))):
            with closing(page.get_textpage()) as text:
                if any(text.get_rect(at)[1] < 0 for at in range(text.count_rects())):
                    return True
    return False


@dataclass(frozen=True)
class MisplacedWords:
    cut_off: list[str]
    """At the paper's side."""
    printed_over: list[str]


def misplaced_words(pdf: bytes) -> MisplacedWords:
    found = MisplacedWords([], [])
    with _opened(pdf, "The PDF") as document:
        for page in (document[index] for index in range(min(len(document), MAX_PAGES))):
            with closing(page.get_textpage()) as text:
                boxes, width = [text.get_rect(at) for at in range(text.count_rects())], page.get_width()
                lines = [box for box in boxes if box[2] - box[0] > _LEAST_OVERLAP and box[3] - box[1] < _TALLEST_LINE]
                found.cut_off.extend(text.get_text_bounded(*box) for box in lines if box[2] > width)
                found.printed_over.extend(
                    text.get_text_bounded(*a) for a, b in combinations(lines, 2) if _overlap(a, b)
                )
    return found


def _overlap(first: tuple[float, ...], second: tuple[float, ...]) -> bool:
    """Each is its left, bottom, right and top."""
    across, down = (min(first[at + 2], second[at + 2]) - max(first[at], second[at]) for at in (0, 1))
    return across > _LEAST_OVERLAP and down > 0.3 * min(first[3] - first[1], second[3] - second[1])


def addresses_in(pdf: bytes) -> list[str]:
    """What its links lead to."""
    from pypdfium2 import raw

    found, buffer = [], create_string_buffer(2048)
    with _opened(pdf, "The PDF") as document:
        for page in (document[index] for index in range(min(len(document), MAX_PAGES))):
            position, link = c_int(0), raw.FPDF_LINK()
            while raw.FPDFLink_Enumerate(page, position, link):
                if (
                    0
                    < raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), buffer, len(buffer))
                    <= len(buffer)
                ):
                    found.append(buffer.value.decode("utf-8", "replace"))
    return found


def look_the_same(first: bytes, second: bytes) -> bool:
    """Whether two PDFs have the same text and pixels."""
    return first == second or _looks(first) == _looks(second)


def _looks(pdf: bytes) -> list[tuple[str, bytes]]:
    with _opened(pdf, "The PDF") as document:
        pages = [document[index] for index in range(min(len(document), MAX_PAGES))]
        return [(_text(page), bytes(page.render(scale=1.5, grayscale=True).buffer)) for page in pages]


def _text(page: Any) -> str:
    with closing(page.get_textpage()) as text_page:
        # pdfium marks a hyphen at a line's end with one of these.
        return str(text_page.get_text_range()).replace("\ufffe", "-\n").replace("\x02", "-\n").replace("\r\n", "\n")


def _unnumbered(text: str, number: int) -> str:
    """A page's number is no part of a paragraph that runs on to the next page."""
    is_numbered = number > 1 and text.endswith(f"\n{number}")
    return text.removesuffix(str(number)) if is_numbered else text


def _draws_only_text(page: Any) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

    return all(drawn.type == FPDF_PAGEOBJ_TEXT for drawn in page.get_objects())


@contextmanager
def _opened(pdf: bytes, name: str) -> Iterator[Any]:
    import pypdfium2

    with _pdfium:
        try:
            with closing(pypdfium2.PdfDocument(pdf)) as document:
                yield document
        except pypdfium2.PdfiumError:
            raise CompileError(f"{name} cannot be read back: it is not a valid PDF. Check the engine.") from None
