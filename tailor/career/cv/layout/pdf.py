"""Loads a PDF's glyphs, links and drawings, or says why the file cannot be read."""

import subprocess
import sys
from pathlib import Path

import msgspec

from tailor.career.cv import limits
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice, reworded

Box = tuple[float, float, float, float]
"""The least x and y of a rectangle, and then its greatest x and y."""

_EXPORT_AGAIN = "Export it again from the program that made it, or give a DOCX or Markdown file instead."


class PdfFont(msgspec.Struct, array_like=True, frozen=True):
    name: str
    size: float
    bold: bool
    italic: bool
    colour: int
    angle: int
    invisible: bool


class Glyph(msgspec.Struct, array_like=True):
    code: int
    font: int
    after_gap: bool
    """Whether pdfium sees a space before it. pdfium also sees spaces between widely spaced letters."""
    x: float
    y: float
    box: Box


class Drawing(msgspec.Struct, array_like=True):
    box: Box
    segments: int
    colour: int


class PdfLink(msgspec.Struct, array_like=True):
    box: Box
    address: str


class PdfPage(msgspec.Struct):
    """A page in the PDF's own coordinates, where y grows upwards."""

    box: Box
    fonts: list[PdfFont]
    glyphs: list[Glyph]
    drawings: list[Drawing]
    links: list[PdfLink]
    has_image: bool


class Pdf(msgspec.Struct):
    pages: list[PdfPage] = []
    keywords: str = ""
    refusal: str = ""
    page_count: int = 0


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def check_pdf(data: bytes, name: str) -> None:
    if not is_pdf(data):
        raise invalid(
            Notice(
                "file_unreadable", f"{name} is {'not a PDF' if data else 'empty'}. Export it as a PDF again.", name=name
            )
        )
    # pdfium would rebuild what it can of half a file, and the later pages would be missed in silence.
    if b"%%EOF" not in data.rstrip(b"\0")[-8192:]:
        raise invalid(
            Notice(
                "file_unreadable",
                f"{name} is cut short: the end of the PDF is missing. Download or export it again.",
                name=name,
            )
        )


def load_pdf(data: bytes, name: str) -> Pdf:
    check_pdf(data, name)
    worker = [sys.executable, "-P", str(Path(__file__).with_name("pdf_worker.py"))]
    worker += map(str, (limits.MAX_PAGES, limits.MAX_CHARACTERS, limits.MAX_SECONDS))
    try:
        done = subprocess.run(worker, input=data, capture_output=True, timeout=limits.MAX_SECONDS, check=False)
        pdf = msgspec.json.decode(done.stdout, type=Pdf)
    except subprocess.TimeoutExpired:
        cause = f"takes more than the limit of {limits.MAX_SECONDS} seconds to read"
        raise invalid(Notice("file_unreadable", f"{name} {cause}. {_EXPORT_AGAIN}", name=name)) from None
    except msgspec.MsgspecError:
        pdf = Pdf()
    if pdf.pages:
        return pdf
    causes = {
        "encrypted": Notice(
            "file_has_password",
            "is encrypted. Open it with its password, and save or print a copy without one.",
            name=name,
        ),
        "pages": Notice(
            "file_too_long",
            f"has {pdf.page_count:,} pages, past the limit of {limits.MAX_PAGES}. Save only the pages you need.",
            name=name,
        ),
        "characters": Notice(
            "file_too_long",
            f"has more than the limit of {limits.MAX_CHARACTERS:,} characters. Save only the pages you need.",
            name=name,
        ),
    }
    cause = causes.get(
        pdf.refusal, Notice("file_unreadable", f"is damaged, and cannot be read as a PDF. {_EXPORT_AGAIN}", name=name)
    )
    raise invalid(reworded(cause, f"{name} {cause}"))
