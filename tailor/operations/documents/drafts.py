"""A document as it would print, with wordings that are still being typed. Nothing is written, and no build waits."""

import base64
from typing import Annotated

from pydantic import Field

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
from tailor.operations.documents.access import OfDocument, open_item, open_with_snapshot
from tailor.typeset.document import Document
from tailor.typeset.engines.base import CompileRequest
from tailor.typeset.engines.processes import scratch_folder
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.pdf import as_png
from tailor.workspace.design import Enlargement
from tailor.workspace.errors import invalid
from tailor.workspace.text import tidy

_MOST_PAGES = 6
_MOST_CHARACTERS = 100_000


class DraftRequest(OfDocument):
    tracker_path: PathText | None = None
    """This job's snapshot. Without it, all that is active in the career."""
    profile_id: ProfileId | None = None
    texts: Annotated[list[Rewording], Field(max_length=2000)] | None = None
    """Texts to show in place of these nodes' own."""
    dpi: Annotated[int, Field(ge=30, le=200)] | None = None


class DraftReply(Reply):
    pictures: list[str]
    """The first six pages, as PNG in base64."""
    pages: int
    max_pages: int | None
    header_overflows: bool
    theme: str | None
    """Null for a template of the person's own."""
    format: str
    language: str
    source_path: str
    source_edited: bool
    """The source is edited by hand, so the PDF does not follow the tree."""
    sent: bool
    behind: bool
    """The snapshot is edited, and what it was chosen from has changed since."""
    proposed: list[str]
    """The ids of the wordings that it shows, and that the PDF lacks until they are approved."""
    warnings: Warnings


def preview_draft(call: Call, request: DraftRequest) -> DraftReply:
    """Try wordings on the page without saving them. To see a finished document, use `preview_document`."""
    item = request.item(request.tracker_path, request.document, request.profile_id)
    document = open_with_snapshot(call, item) if request.tracker_path else open_item(call, item)
    spec, inputs, layout = document.spec, document.inputs, document.layout
    tree = (document.snapshot() if request.tracker_path else inputs.wordings.career).tree.copy()
    if not request.tracker_path:
        tree = with_best_headline(tree, inputs)
    nodes = NodeIndex(tree).nodes
    for wording in request.texts or ():
        if wording.id in nodes and wording.text.strip():
            nodes[wording.id].set(text=one_line(wording.text))
    proposed = tree_with_proposals(call, document, tree)
    template, name = inputs.template, spec.pdf_path.name
    if sum(len(node.data.text) for node in tree.walk_active()) > _MOST_CHARACTERS:
        raise invalid(f"The text is past the limit of {_MOST_CHARACTERS:,} characters for a preview. Shorten it.")
    draft = document_of(inputs, layout, tree)
    result = _compile_as_a_build_would(document, draft)
    overflow = header_overflow(inputs, draft, result.read_back.text, name)
    warnings = [*overflow, *result.compiled.warnings, *unprinted_warnings(inputs, layout, tree)]
    warnings += fallback_fonts(inputs, result, name)
    numbers = range(1, min(result.read_back.pages, _MOST_PAGES) + 1)
    pictures = (as_png(result.compiled.pdf, "The draft", number, request.dpi or 90) for number in numbers)
    theme = theme_of(spec, inputs.tools)
    follows_snapshot = bool(request.tracker_path) and not spec.is_held and not document.source_is_edited
    return DraftReply(
        pictures=[base64.b64encode(picture).decode() for picture in pictures],
        pages=result.read_back.pages,
        max_pages=None if spec.has_whole_career else spec.max_pages,
        header_overflows=bool(overflow),
        theme=theme.name if template.path.parent in theme.folders else None,
        format=layout.format.name,
        language=layout.conventions.language,
        source_path=spec.workspace.locator(document.source_path),
        source_edited=document.source_is_edited,
        sent=spec.is_sent,
        behind=follows_snapshot and snapshot_is_behind(document),
        proposed=[one.id for one in proposed],
        warnings=warnings,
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
