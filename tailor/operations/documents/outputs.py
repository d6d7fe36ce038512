"""Gives a document as DOCX, plain text, a picture or bytes, after bringing its PDF up to date."""

import base64
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from tailor.build import APPLICATION_RECORD, GOAL, MASTER, ApplicationRecord, Item, load_record
from tailor.documents.kinds import DocumentKind, document_at
from tailor.operations.base import Call, PathText, ProfileId, Reply, Request, Warnings
from tailor.operations.documents.access import OfDocument, build_up_to, build_with_siblings, open_item, plan_document
from tailor.operations.documents.drafts import draft_with_proposals
from tailor.operations.documents.text_files import GENERATED, exported_text_file
from tailor.operations.files.stored_files import MAX_INLINE_BYTES
from tailor.typeset.engines.base import MAX_PDF_BYTES
from tailor.typeset.pdf import as_png, read_pdf
from tailor.workspace.errors import TailorError, invalid, size_in_words
from tailor.workspace.folder import APPLICATIONS, Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.settings import Copy
from tailor.workspace.storage.stored_files import DOCUMENTS

_DEFAULT_DPI = 90


class _DocumentRequest(OfDocument):
    tracker_path: PathText | None = None
    """With neither this nor `pdf_path`, the master resume."""
    profile_id: ProfileId | None = None
    pdf_path: PathText | None = None
    """A PDF that tailor built, in place of all the fields above."""


class ExportRequest(_DocumentRequest):
    file_type: Copy
    """`pdf` is a copy that is named for sending."""
    inline: bool | None = None
    """Put its bytes in the reply too."""


class ExportReply(Reply):
    path: str
    pdf_path: str
    text: str | None
    """For `txt`: the text, to paste into a form."""
    content_base64: str | None
    warnings: Warnings


def export_document(call: Call, request: ExportRequest) -> ExportReply:
    """Write a resume, CV or letter as DOCX or plain text for a portal, or as a PDF that is named for sending.

    The copy lies beside the PDF, and later builds keep it current unless it is edited.
    """
    workspace, warnings = call.workspace(), []
    which = _find_document(call, workspace, request)
    if isinstance(which, Path):
        pdf, path = which, exported_text_file(call, which, request.file_type)
    else:
        assert which.document
        asked = replace(which, document=replace(which.document, copies=(request.file_type,)))
        outcome = build_with_siblings(call, asked, force=False)
        document = plan_document(call.tools(), which)
        pdf, warnings = document.spec.pdf_path, list(outcome.warnings)
        path = document.spec.folder / document.record.copies[request.file_type].name
    text = workspace.read_text(path) if request.file_type == "txt" else None
    content = base64.b64encode(workspace.read(path, limit=MAX_PDF_BYTES)).decode() if request.inline else None
    return ExportReply(
        path=workspace.locator(path),
        pdf_path=workspace.locator(pdf),
        text=text,
        content_base64=content,
        warnings=warnings,
    )


class PreviewRequest(_DocumentRequest):
    page: Annotated[int, Field(ge=1)] | None = None
    dpi: Annotated[int, Field(ge=30, le=200)] | None = None
    """By default 90."""


class PreviewReply(Reply):
    pdf_path: str
    page: int
    pages: int
    proposed: list[str]
    """The ids of the wordings that the picture shows, and that the PDF lacks until they are approved."""
    png_base64: str | None = None
    """Over MCP it comes as an image instead."""


def preview_document(call: Call, request: PreviewRequest) -> PreviewReply:
    """Look at one page of a resume, CV or letter as a picture. It is built first if it is stale.

    The picture also has the wordings that wait for approval.
    """
    name, pdf = _read_current_pdf(call, request)
    which, proposed = _find_document(call, call.workspace(), request), list[str]()
    if isinstance(which, Item) and (draft := draft_with_proposals(call, open_item(call, which))):
        pdf, proposed = draft
    picture = base64.b64encode(as_png(pdf, name, request.page or 1, request.dpi or _DEFAULT_DPI)).decode()
    return PreviewReply(
        pdf_path=name, page=request.page or 1, pages=read_pdf(pdf, name).pages, proposed=proposed, png_base64=picture
    )


class PdfRequest(_DocumentRequest):
    pass


class PdfReply(Reply):
    pdf_path: str
    content_base64: str


def get_pdf(call: Call, request: PdfRequest) -> PdfReply:
    """Fetch the bytes of a resume, CV or letter of up to 2 MB. It is built first if it is stale."""
    name, pdf = _read_current_pdf(call, request)
    if len(pdf) > MAX_INLINE_BYTES:
        raise invalid(
            Notice(
                "pdf_too_large",
                f"{name} is past the limit of {size_in_words(MAX_INLINE_BYTES)} for a reply. Open the file.",
            )
        )
    return PdfReply(pdf_path=name, content_base64=base64.b64encode(pdf).decode())


class ListPdfsRequest(Request):
    tracker_path: PathText | None = None
    """Only this job's."""


class ListedPdf(Reply):
    pdf_path: str
    document: DocumentKind | None
    """Null for one from `generate_pdf_file`."""


class ListPdfsReply(Reply):
    pdfs: list[ListedPdf]


def list_pdfs(call: Call, request: ListPdfsRequest) -> ListPdfsReply:
    """List the PDFs that have been built. `get_build_status` tells which are stale."""
    workspace = call.workspace()
    root = workspace.root
    text_pdfs = [] if request.tracker_path else sorted((root / GENERATED).glob("*.pdf"))
    if request.tracker_path:
        folders = [plan_document(call.tools(), Item(request.tracker_path)).spec.application]
    else:
        folders = [*sorted((root / APPLICATIONS).glob("*/")), *sorted((root / DOCUMENTS).glob(f"{MASTER}*/"))]
    pdfs = (pdf for folder in folders for pattern in ("*/*.pdf", "*/*/*.pdf") for pdf in sorted(folder.glob(pattern)))
    kinds: list[tuple[Path, DocumentKind | None]] = [(pdf, at[1].kind) for pdf in pdfs if (at := document_at(pdf))]
    kinds += [(pdf, None) for pdf in text_pdfs]
    return ListPdfsReply(pdfs=[ListedPdf(pdf_path=workspace.locator(pdf), document=kind) for pdf, kind in kinds])


def _read_current_pdf(call: Call, request: _DocumentRequest) -> tuple[str, bytes]:
    workspace = call.workspace()
    which = _find_document(call, workspace, request)
    path = which if isinstance(which, Path) else build_up_to(call, which, GOAL).spec.pdf_path
    return workspace.locator(path), workspace.read(path, limit=MAX_PDF_BYTES)


def _find_document(call: Call, workspace: Workspace, request: _DocumentRequest) -> Item | Path:
    """The document that a request means, or the path of a PDF that no build keeps current."""
    if not request.pdf_path:
        return request.item(request.tracker_path, request.document, request.profile_id)
    if request.tracker_path or request.profile_id or request.document or request.format or request.language:
        raise invalid("`pdf_path` says which document is meant, so leave the fields that say so too out.")
    path = workspace.path(request.pdf_path)
    if path.parent == workspace.root / GENERATED and path.suffix == ".pdf":
        return path
    folder, asked = document_at(path) or (workspace.root, None)
    stored = None
    if asked and workspace.holds(folder):
        stored = load_record(workspace, folder / APPLICATION_RECORD, ApplicationRecord)
    is_in_our_folders = folder.parent in (workspace.root / APPLICATIONS, workspace.root / DOCUMENTS)
    if not stored or not stored.record or not is_in_our_folders:
        raise invalid(f"{workspace.name(path)} is no PDF that tailor built here. Name the document by its job.")
    if not stored.record.tracker:
        return Item("", document=asked, profile_id=folder.name.removeprefix(MASTER).removeprefix("-") or None)
    # Once its tracker is gone, or is about another job, a PDF is only a file.
    item = Item(stored.record.tracker, document=asked)
    with suppress(TailorError):
        if plan_document(call.tools(), item).spec.pdf_path == path:
            return item
    return path
