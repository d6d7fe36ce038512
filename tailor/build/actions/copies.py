"""Writing the copies of a PDF that are named for sending, as PDF, DOCX or plain text."""

import re
from typing import get_args

from anyascii import anyascii

from tailor.build.opening import OpenDocument
from tailor.build.ownership.copies import copies_behind
from tailor.build.ownership.record import WrittenCopy
from tailor.language.inline import Rich
from tailor.language.words import shortened
from tailor.typeset.document import Document
from tailor.typeset.engines.base import MAX_PDF_BYTES
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.pdf import read_pdf
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.digests import ABSENT, digest, file_digest
from tailor.workspace.notices import Notice
from tailor.workspace.settings import Copy

_LONGEST_NAME = 60
_MOST_WORDS_OF_A_FOOTER = 8


def write_copies(document: OpenDocument) -> bool:
    """Returns whether it wrote any."""
    _adopt(document)
    behind = copies_behind(document.spec, document.record)
    for suffix in behind:
        _write(document, suffix)
    return bool(behind)


def _adopt(document: OpenDocument) -> None:
    """A copy whose record is lost counts as edited, so that it is at least reported once it is behind."""
    copies, pdf = document.record.copies, document.spec.pdf_path
    for path in document.spec.folder.glob("*-*.*"):
        suffix = path.suffix[1:]
        if suffix in get_args(Copy) and suffix not in copies and path != pdf and path.stem == _name(document):
            is_exact = (found := file_digest(path)) == file_digest(pdf)
            copies[suffix] = WrittenCopy(path.name, found, found) if is_exact else WrittenCopy(path.name, "unknown", "")
            document.record_file.save()


def _write(document: OpenDocument, suffix: str) -> None:
    spec, workspace, earlier = document.spec, document.spec.workspace, document.record.copies.get(suffix)
    pdf = workspace.read(spec.pdf_path, limit=MAX_PDF_BYTES)
    data, is_bare = (pdf, False) if suffix == "pdf" else _converted(document, pdf, suffix)
    path = spec.folder / f"{_name(document)}.{suffix}"
    with write_lock(workspace):
        old = workspace.read_if_there(path, limit=MAX_PDF_BYTES)
        if old is not None and old != data and not (earlier and earlier.digest == digest(old)):
            backup = document.record_file.back_up(path, old)
            document.record_file.warnings.append(
                Notice(
                    "copy_replaced", f"{workspace.name(path)} was replaced; the old one is {backup}.", name=path.name
                )
            )
        writes.write(workspace, path, data, expect=ABSENT if old is None else digest(old), through_links=False)
        is_renamed = earlier and earlier.name.casefold() != path.name.casefold()
        if earlier and is_renamed and file_digest(spec.folder / earlier.name) == earlier.digest:
            writes.remove(workspace, spec.folder / earlier.name, expect=earlier.digest)
        document.record.copies[suffix] = WrittenCopy(path.name, digest(data), digest(pdf), is_bare)
        document.record_file.save()


def _converted(document: OpenDocument, pdf: bytes, suffix: str) -> tuple[bytes, bool]:
    """From the tree where the PDF is just what that gives. Otherwise only the PDF can tell what it says."""
    from tailor.typeset.docx_and_text import as_docx, as_text, document_from_text

    written, fresh, conventions = document.record.pdf, document.generated_source(), document.layout.conventions
    is_of_the_source = written and document.source and written.source == document.source.digest
    prints_the_tree = document.inputs.template.extends_base_page or document.inputs.has_own_look
    content = fresh.document if fresh and is_of_the_source and prints_the_tree else None
    if content and document.inputs.has_own_look:
        _warn_of_fixed_text(document, content, pdf)
    is_bare = content is None
    if content is None:
        bare = Document(
            Rich(), Rich(), (), (), conventions.language, conventions.paper, title=conventions.document_title
        )
        content = document_from_text(read_pdf(pdf, document.spec.pdf_path.name).text, bare)
    created = (written and written.created) or document.inputs.tools.now
    return as_text(content) if suffix == "txt" else as_docx(content, conventions.look, created), is_bare


def _warn_of_fixed_text(document: OpenDocument, content: Document, pdf: bytes) -> None:
    known = letters_of(" ".join(map(str, content.texts())))
    words = re.findall(r"\b[A-Za-z]{4,}\b", read_pdf(pdf, document.spec.pdf_path.name).text)
    if len(others := [word for word in words if letters_of(word) not in known]) > _MOST_WORDS_OF_A_FOOTER:
        lacked = f"the fixed text of {document.inputs.template.name}, with the words `{shortened(' '.join(others))}`"
        document.record_file.warnings.append(
            Notice("copy_lacks_fixed_text", f"A DOCX or text copy has your career's lines, but not {lacked}.")
        )


def _name(document: OpenDocument) -> str:
    person = anyascii(document.inputs.person.name).partition(",")[0][:_LONGEST_NAME] or "My"
    title = f"{person} {anyascii(document.layout.conventions.document_title)}"
    return "-".join(re.findall(r"[A-Za-z0-9]+", re.sub("['`]", "", title)))
