"""Reading a PDF back, as an applicant tracking system would."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from tailor.typeset.engine import CompileError

MAX_PAGES = 100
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
        text = "\n".join(_text(page) for page in document)
        # A page number alone is no content.
        blank = not any(character.isalpha() for character in text) and all(map(_draws_only_text, document))
        return PdfText(len(document), text, blank)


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
