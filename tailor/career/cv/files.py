"""Reads a CV from a PDF, DOCX or JSON Resume file."""

from tailor.career.cv import limits
from tailor.career.cv.layout.cells import lay_out_page
from tailor.career.cv.layout.geometry import Page
from tailor.career.cv.layout.pdf import Pdf, is_pdf, load_pdf
from tailor.career.cv.reader import number_lines, read_pages
from tailor.career.cv.source import CvFile
from tailor.career.model import CvReading
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy

_OUR_KEYWORD = "career-tailor"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def detect_suffix(data: bytes, name: str) -> str:
    """Return the suffix that fits the contents of the file, whatever it is called."""
    if data.startswith(b"PK"):
        return ".docx"
    if is_pdf(data) or name.lower().endswith(".pdf"):
        return ".pdf"
    if data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{"):
        return ".json"
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise invalid(
            Notice(
                "cv_locked_or_old",
                f"{name} is encrypted, or in Word's old format. Save it as DOCX or PDF, with no password.",
                name=name,
            )
        )
    raise invalid(
        Notice(
            "cv_of_unknown_type",
            f"{name} is no PDF, DOCX or JSON Resume. Export it as one, or give Markdown to `ingest-profile`.",
            name=name,
        )
    )


def read_cv(data: bytes, name: str) -> CvReading:
    suffix = detect_suffix(data, name)
    if suffix == ".json":
        from tailor.career.cv.json_resume import read_json_resume

        text = tidy(decode(data, name).text)
        return CvReading(read_json_resume(text, name), [text])
    if suffix == ".docx":
        from tailor.career.cv.layout.docx import load_docx

        reading = read_pages(_check_text([load_docx(data, name)], name), CvFile(name, has_pages=False))
    else:
        pdf = load_pdf(data, name)
        source = CvFile(name, has_pages=True, is_from_tailor=_OUR_KEYWORD in pdf.keywords)
        reading = read_pages(_lay_out_pages(pdf, name), source)
    kinds = {section.kind for section in reading.profile.sections} - {"summary", "personal", "other"}
    if not kinds and not any("@" in contact.text for contact in reading.profile.contacts):
        raise invalid(
            Notice(
                "not_a_cv",
                f"{name} does not look like a CV: it has no e-mail address, and no heading such as Experience.",
                name=name,
            )
        )
    return reading


def pdf_text(data: bytes, name: str) -> list[str]:
    """Return the text of each page, in reading order."""
    return number_lines(_lay_out_pages(load_pdf(data, name), name))


def _lay_out_pages(pdf: Pdf, name: str) -> list[Page]:
    return _check_text([lay_out_page(page, number) for number, page in enumerate(pdf.pages, start=1)], name)


def _check_text(pages: list[Page], name: str) -> list[Page]:
    text = "".join(cell.text for page in pages for cell in page.cells)
    letters = sum(map(str.isalpha, text))
    if letters < 3:
        raise invalid(
            Notice(
                "file_is_scan",
                f"{name} has no text: it is a scan or a picture. Export it again with text, run it through text "
                "recognition (OCR), or write your career in the master resume.",
                name=name,
            )
        )
    if text.count("\ufffd") > letters / 4:
        raise invalid(
            Notice(
                "file_unreadable",
                f"{name} has fonts whose letters cannot be read. Export it again, or give a DOCX file.",
                name=name,
            )
        )
    if sum(len(page.cells) for page in pages) > limits.MAX_LINES:
        raise invalid(
            Notice(
                "file_too_long",
                f"{name} has more than the limit of {limits.MAX_LINES:,} lines and cells. Save fewer pages.",
                name=name,
            )
        )
    return pages
