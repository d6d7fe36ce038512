"""A PDF of any text, in the theme's look: a note to a recruiter, a list of references."""

import os
import re
from itertools import chain, count
from pathlib import Path
from typing import Annotated

from anyascii import anyascii
from pydantic import AliasChoices, Field

from tailor.build import Item
from tailor.operations.base import Call, Reply, Request, Warnings
from tailor.operations.documents.access import open_item
from tailor.typeset import read_back
from tailor.typeset.dialects import TYPST
from tailor.typeset.engines.available import Engines
from tailor.typeset.engines.base import MAX_PDF_BYTES, CompileRequest
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.pdf import read_pdf
from tailor.typeset.templates import load_template
from tailor.typeset.themes import load_theme
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import build_lock, write_lock
from tailor.workspace.digests import ABSENT, digest, file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import Workspace
from tailor.workspace.storage.stored_files import DOCUMENTS

GENERATED = f"{DOCUMENTS}/generated"
_RESERVED_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")


class PdfFileRequest(Request):
    title: Annotated[str, Field(max_length=200, pattern=r"\S")]
    text: Annotated[str, Field(max_length=200_000, pattern=r"\S")] = Field(
        validation_alias=AliasChoices("text", "body")
    )
    """Lines that begin with `#` are headings, and with `-` bullets. Bold, italics and links are Markdown's."""
    file_name: Annotated[str, Field(max_length=255)] | None = Field(
        None, validation_alias=AliasChoices("file_name", "filename")
    )
    """By default the title. A file of that name is never replaced: the new one gets a number."""


class PdfFileReply(Reply):
    pdf_path: str
    file_name: str
    byte_size: int
    pages: int
    generated_at: str
    warnings: Warnings


def generate_pdf_file(call: Call, request: PdfFileRequest) -> PdfFileReply:
    """Set a title and any text as a PDF in `data/documents/generated/`. The text is not checked against the profile."""
    from tailor.documents.sources.text_document import text_document
    from tailor.typeset.render import render

    workspace, now = call.workspace(), call.clock().replace(microsecond=0)
    theme = load_theme(workspace, workspace.settings.theme)
    folder, stem = workspace.root / GENERATED, _safe_stem(request.file_name or request.title)
    template = load_template(workspace, theme.base / "resume.typ.j2")
    document = text_document(request.title, request.text, _master_paper_size(call, workspace))
    source = render(template, document, {"design": theme.look}).source
    compile_request = CompileRequest(folder / f"{stem}.typ", source, SearchPath((folder,)), now)
    with build_lock(workspace, call.cancel.check):
        compiled = Engines(workspace, call.cancel).engine(TYPST).compile(compile_request)
    printed = read_pdf(compiled.pdf, f"{stem}.pdf")
    read_back.check_text(printed.text, map(str, document.texts()), f"{stem}.pdf", in_order=True)
    path = _write_without_replacing(workspace, stem, "pdf", compiled.pdf)
    return PdfFileReply(
        pdf_path=workspace.locator(path),
        file_name=path.name,
        byte_size=len(compiled.pdf),
        pages=printed.pages,
        generated_at=now.isoformat(),
        warnings=compiled.warnings,
    )


def exported_text_file(call: Call, pdf: Path, suffix: str) -> Path:
    """Exports the text of a PDF that no build keeps current, line by line."""
    from tailor.documents.sources.text_document import text_document
    from tailor.typeset.docx_and_text import as_docx, as_text, document_from_text

    workspace = call.workspace()
    text = read_pdf(workspace.read(pdf, limit=MAX_PDF_BYTES), workspace.name(pdf)).text
    if suffix == "pdf":
        return pdf
    document = document_from_text(text, text_document(pdf.stem, text[:5000], _master_paper_size(call, workspace)))
    look = load_theme(workspace, workspace.settings.theme).look
    data = as_text(document) if suffix == "txt" else as_docx(document, look, call.clock())
    return _write_without_replacing(workspace, pdf.stem, suffix, data)


def _master_paper_size(call: Call, workspace: Workspace) -> str:
    try:
        return open_item(call, Item("")).layout.conventions.paper
    except TailorError:
        return workspace.settings.paper or "letter"


def _safe_stem(typed: str) -> str:
    name = re.sub(r"(?i)\.pdf$", "", anyascii(typed).strip())
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[:80] or "document"
    return f"{stem}-file" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def _write_without_replacing(workspace: Workspace, stem: str, suffix: str, data: bytes) -> Path:
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (workspace.root / GENERATED / f"{one}.{suffix}" for one in stems)
    with write_lock(workspace):
        path = next(path for path in paths if not os.path.lexists(path) or file_digest(path) == digest(data))
        if not os.path.lexists(path):
            writes.write(workspace, path, data, expect=ABSENT)
    return path
