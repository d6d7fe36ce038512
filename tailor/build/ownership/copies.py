"""Copies of a PDF that are named for sending. One that exists follows its PDF, unless it is edited."""

from collections.abc import Iterator
from pathlib import Path

from tailor.build.ownership.record import DocumentRecord, WrittenCopy
from tailor.documents.spec import DocumentSpec
from tailor.workspace.digests import ABSENT, file_digest
from tailor.workspace.notices import Notice


def copies_behind(spec: DocumentSpec, record: DocumentRecord) -> list[str]:
    """The suffixes of those that must be written."""
    wanted, behind = (*spec.choice.copies, *spec.workspace.settings.copies), []
    for suffix in dict.fromkeys((*wanted, *record.copies)):
        copy = record.copies.get(suffix)
        if not copy or not (spec.folder / copy.name).is_file():
            is_behind = suffix in wanted
        else:
            may_be_replaced = suffix in spec.choice.copies or not _is_edited(spec, copy)
            is_behind = may_be_replaced and copy.of != file_digest(spec.pdf_path)
        if is_behind:
            behind.append(suffix)
    return behind


def edited_copies(spec: DocumentSpec, record: DocumentRecord) -> list[Path]:
    return [spec.folder / copy.name for copy in record.copies.values() if _is_edited(spec, copy)]


def copy_warnings(spec: DocumentSpec, record: DocumentRecord) -> Iterator[str]:
    for suffix, copy in record.copies.items():
        name = spec.workspace.name(spec.folder / copy.name)
        if _is_edited(spec, copy) and copy.of != file_digest(spec.pdf_path):
            yield Notice(
                "copy_behind",
                f"{name} is edited and kept, but the PDF has changed since. Export it again for a current one.",
                name=copy.name,
            )
        elif copy.is_bare and suffix in spec.choice.copies and file_digest(spec.folder / copy.name) == copy.digest:
            yield Notice(
                "copy_is_bare",
                f"{name} has the PDF's text line by line, because its source is edited, sent or not from a theme.",
                name=copy.name,
            )


def _is_edited(spec: DocumentSpec, copy: WrittenCopy) -> bool:
    return file_digest(spec.folder / copy.name) not in (ABSENT, copy.digest)
