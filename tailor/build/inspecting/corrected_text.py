"""What a document that we cannot rewrite still says, though the career no longer does."""

import re
from collections.abc import Iterator

from tailor.build.opening import OpenDocument
from tailor.build.ownership.copies import edited_copies
from tailor.career.corrections import Corrections, still_says_message
from tailor.career.tree.ids import CareerLine, lines_of
from tailor.career.tree.nodes import NodeIndex
from tailor.career.tree.snapshot_file import read_tree_file
from tailor.documents.composing import document_of
from tailor.documents.letters.context import addressee_of
from tailor.documents.snapshots.snapshot import has_own_wording
from tailor.typeset.docx_and_text import read_copy_text
from tailor.typeset.engines.base import MAX_PDF_BYTES
from tailor.typeset.pdf import PdfText, read_pdf
from tailor.workspace.errors import TailorError
from tailor.workspace.notices import Notice


def corrected_texts_in(document: OpenDocument, *, is_stale: bool) -> Iterator[str]:
    """One message for each of its files that holds a figure, name or line that was corrected, deleted or hidden."""
    spec, workspace = document.spec, document.spec.workspace
    if spec.is_held or not document.inputs.own.resolved:
        return
    is_by_hand = document.source_is_edited or not document.inputs.has_snapshot
    files = edited_copies(spec, document.record)
    if is_by_hand or is_stale or spec.is_letter or document.inputs.has_own_look:
        files.insert(0, spec.pdf_path)
    for path in files:
        data, name = workspace.read(path, limit=MAX_PDF_BYTES), workspace.name(path)
        try:
            text = _without_page_numbers(read_pdf(data, name)) if path.suffix == ".pdf" else read_copy_text(data, name)
        except TailorError:
            continue
        if path != spec.pdf_path:
            advice = "Mend that copy, or export it again"
        elif is_by_hand:
            advice = f"Mend {workspace.name(document.source_path)} and build again"
            text += f"\n{_links_in(document)}"
        elif document.inputs.has_own_look and not (is_stale or spec.is_letter):
            advice = f"Mend the fixed text in {document.inputs.template.name} and build again"
        else:
            advice = "Build it again" if is_stale else "Mend the letter's words and build again"
        if found := _corrections_for(document).found_in(text):
            message = f"{name} {still_says_message(found)} {advice}."
            copy = None if path == spec.pdf_path else path.name
            yield spec.about(Notice("still_says_corrected", message, texts=list(found), copy=copy))


def _without_page_numbers(pdf: PdfText) -> str:
    """`1/3` would be taken for a grade of 1.3."""
    return re.sub(rf"(?m)^ *[1-9] ?/ ?{pdf.pages} *(?=\f|\r?$)", "", pdf.text)


def _corrections_for(document: OpenDocument) -> Corrections:
    """Its snapshot knows what the source was written from, variants and translations too."""
    inputs, is_letter = document.inputs, document.spec.is_letter
    former: list[CareerLine] = []
    texts = addressee_of(inputs).texts if is_letter else []
    if document.snapshot_file:
        tree = document.snapshot().tree
        file, _ = read_tree_file(document.snapshot_file.data, "", tree.kind)
        printed = [node for node in tree.walk_active() if not is_letter or node.is_generated]
        texts += [node.words for node in printed if not node.is_fixed]
        if letter := document_of(inputs, document.layout, tree).letter:
            texts += [str(letter.salutation), str(letter.valediction)]
        career = NodeIndex(inputs.wordings.career.shown).nodes
        was_printed = {node.id for node in file.tree.walk_active() if not has_own_wording(node)}
        former = [
            line
            for line in lines_of(file.tree)
            if line.id in was_printed and (line.id not in career or career[line.id].wording != line.wording)
        ]
    return inputs.own.career.corrections.for_a_document(former, texts)


def _links_in(document: OpenDocument) -> str:
    """A link's address is not among the words of the PDF."""
    source = document.source
    typed = source.dialect.without_comments(source.data.decode("utf-8", "replace")) if source else ""
    return "\n".join(re.findall(r'https?://[^\s"{}]+', typed))
