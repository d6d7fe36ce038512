"""A document as it would print, with wordings that are still being typed. Nothing is written, and no build waits."""

import base64
from typing import Annotated

from pydantic import Field

from tailor.build import GOAL
from tailor.build.inspecting import OpenDocument, snapshot_is_behind
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.choosing.enlarging import compile_enlarged
from tailor.documents.choosing.headline import with_best_headline
from tailor.documents.composing import document_of
from tailor.documents.layout import copy_photo
from tailor.documents.sources.compiling import Compilation, compile_source
from tailor.documents.sources.rendering import render_document, unprinted_warnings
from tailor.documents.sources.template_choice import theme_of
from tailor.documents.sources.verifying import fallback_fonts, header_overflow
from tailor.language.words import one_line
from tailor.operations.base import Call, PathText, ProfileId, Reply, Warnings
from tailor.operations.career.nodes import Rewording
from tailor.operations.career.proposals.waiting import tree_with_proposals
from tailor.operations.documents.access import OfDocument, bring_up_to, open_item, require_snapshot
from tailor.typeset.document import Document
from tailor.typeset.engines.base import MAX_PDF_BYTES, CompileRequest
from tailor.typeset.engines.processes import scratch_folder
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.pdf import as_png, read_pdf
from tailor.workspace.design import Enlargement
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import tidy

_MOST_PAGES = 6
_MOST_CHARACTERS = 100_000


class DraftRequest(OfDocument):
    tracker_path: PathText | None = None
    """This job's snapshot. Without it, all that is active in the career."""
    profile_id: ProfileId | None = None
    texts: Annotated[list[Rewording], Field(max_length=2000)] | None = None
    """Texts to show in place of these nodes' own. An empty one leaves its line out."""
    as_downloaded: bool | None = None
    """Show what a download gives: no wording that waits for approval, and the PDF itself if it follows no tree."""
    dpi: Annotated[int, Field(ge=30, le=200)] | None = None


class DraftReply(Reply):
    pictures: list[str]
    """The first six pages, as PNG in base64."""
    pages: int
    max_pages: int | None
    header_overflows: bool = False
    theme: str | None
    """Null for a template of the person's own."""
    format: str
    language: str
    source_path: str
    source_edited: bool
    """The source is edited by hand, so the PDF does not follow the tree."""
    sent: bool
    is_kept: bool
    """Its PDF was sent or may have been, and stays as it is."""
    behind: bool = False
    """The snapshot is edited, and what it was chosen from has changed since."""
    proposed: list[str] = []
    """The ids of the wordings that the PDF lacks until they are approved."""
    warnings: Warnings = []


def preview_draft(call: Call, request: DraftRequest) -> DraftReply:
    """Try wordings on the page without saving them. To see a finished document, use `preview_document`."""
    item = request.item(request.tracker_path, request.document, request.profile_id)
    document = open_item(call, item)
    if request.tracker_path and request.as_downloaded and not _follows_its_tree(document):
        document = bring_up_to(call, item, document, GOAL)
        return _reply(document, document.spec.workspace.read(document.spec.pdf_path, limit=MAX_PDF_BYTES), request.dpi)
    if request.tracker_path and (request.as_downloaded or not document.snapshot_file):
        document = bring_up_to(call, item, document, "snapshot")
        require_snapshot(document)
    spec, inputs, layout = document.spec, document.inputs, document.layout
    tree = (document.snapshot() if request.tracker_path else inputs.wordings.career).tree.copy()
    if not request.tracker_path:
        tree = with_best_headline(tree, inputs)
    nodes = NodeIndex(tree).nodes
    for wording in request.texts or ():
        if node := nodes.get(wording.id):
            node.set(
                text=one_line(wording.text) or node.data.text, excluded=node.data.excluded or not wording.text.strip()
            )
    proposed = tree_with_proposals(call, document, tree.copy() if request.as_downloaded else tree)
    if sum(len(node.data.text) for node in tree.walk_active()) > _MOST_CHARACTERS:
        message = f"The text is past the limit of {_MOST_CHARACTERS:,} characters for a preview. Shorten it."
        raise invalid(Notice("too_long_for_a_preview", message))
    draft, name = document_of(inputs, layout, tree), spec.pdf_path.name
    result = _compile_as_a_build_would(document, draft)
    overflow = header_overflow(inputs, draft, result.read_back.text, name)
    reply = _reply(document, result.compiled.pdf, request.dpi)
    reply.header_overflows, reply.proposed = bool(overflow), [one.id for one in proposed]
    reply.behind = bool(request.tracker_path) and _follows_its_tree(document) and snapshot_is_behind(document)
    warnings = [*overflow, *result.compiled.warnings, *unprinted_warnings(inputs, layout, tree)]
    reply.warnings = list(map(spec.about, [*warnings, *fallback_fonts(inputs, result, name)]))
    return reply


def _follows_its_tree(document: OpenDocument) -> bool:
    is_frozen = document.spec.is_held and (document.source or document.spec.pdf_path.is_file())
    return document.inputs.has_snapshot and not document.source_is_edited and not is_frozen


def _reply(document: OpenDocument, pdf: bytes, dpi: int | None) -> DraftReply:
    spec, layout, pages = document.spec, document.layout, read_pdf(pdf, "The draft").pages
    pictures = (as_png(pdf, "The draft", number + 1, dpi or 90) for number in range(min(pages, _MOST_PAGES)))
    theme, template = theme_of(spec, document.inputs.tools), document.inputs.template_choice.template
    return DraftReply(
        pictures=[base64.b64encode(picture).decode() for picture in pictures],
        pages=pages,
        max_pages=None if spec.has_whole_career else spec.max_pages,
        theme=theme.name if template and template.path.parent in theme.folders else None,
        format=layout.format.name,
        language=layout.conventions.language,
        source_path=spec.workspace.locator(document.source_path),
        source_edited=document.source_is_edited,
        sent=spec.is_sent,
        is_kept=spec.is_held and spec.pdf_path.is_file(),
    )


def draft_with_proposals(call: Call, document: OpenDocument) -> tuple[bytes, list[str]] | None:
    """The PDF as it will be once the wordings that wait for it are approved, and their ids. None if none waits."""
    if not document.snapshot_file:
        return None
    tree = document.snapshot().tree.copy()
    if not (proposed := tree_with_proposals(call, document, tree)):
        return None
    draft = document_of(document.inputs, document.layout, tree)
    return _compile_as_a_build_would(document, draft).compiled.pdf, [one.id for one in proposed]


def fits_its_pages(document: OpenDocument, tree: Node) -> bool:
    draft = document_of(document.inputs, document.layout, tree)
    return _compile_as_a_build_would(document, draft).keeps_to(
        document.spec.max_pages, has_boxes=document.inputs.has_own_look
    )


def _compile_as_a_build_would(document: OpenDocument, draft: Document) -> Compilation:
    spec, inputs, layout = document.spec, document.inputs, document.layout
    dialect = inputs.template.dialect
    with scratch_folder(spec.workspace) as folder:
        copy_photo(inputs, layout, folder)
        search = SearchPath((folder, *(one for one in inputs.search.folders if one.is_dir())), inputs.search.works_in)
        path = folder / spec.source_path(dialect).name

        def compile_with(enlargement: Enlargement | None) -> Compilation:
            text = tidy(render_document(inputs, layout, draft, enlargement).source)
            request = CompileRequest(path, text, search, inputs.tools.now.replace(microsecond=0))
            return compile_source(inputs.engine(request), request, spec.pdf_path.name)

        if not inputs.can_be_enlarged:
            return compile_with(None)
        if spec.is_held:
            return compile_with(document.enlargement())
        stored = document.snapshot().enlargement if spec.has_job else None
        return compile_enlarged(draft, layout.conventions.look, spec.max_pages, compile_with, stored)[1]
