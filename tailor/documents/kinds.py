"""The documents that an application can have, and where each lies."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from tailor.documents.countries.formats import format_names
from tailor.language.locale import CODES
from tailor.workspace.digests import text_digest

DocumentKind = Literal["resume", "cover_letter", "cv"]

FOLDERS: dict[DocumentKind, str] = {"resume": "resume", "cover_letter": "cover", "cv": "cv"}
STEMS: dict[DocumentKind, str] = {"resume": "resume", "cover_letter": "cover-letter", "cv": "cv"}
SNAPSHOT = "snapshot.yaml"
CONTEXT = "ai_context.md"
DOCUMENT_RECORD = "record.json"


class Inclusions(Struct, frozen=True, omit_defaults=True):
    """Whether a document has projects and a photo. None leaves it to the format."""

    projects: bool | None = None
    photo: bool | None = None

    def over(self, other: "Inclusions") -> "Inclusions":
        projects = other.projects if self.projects is None else self.projects
        return Inclusions(projects, other.photo if self.photo is None else self.photo)


@dataclass(frozen=True)
class DocumentChoice:
    """Which document of an application is meant. A format or language that is None is the application's own."""

    kind: DocumentKind = "resume"
    format: str | None = None
    language: str | None = None
    inclusions: Inclusions = field(default_factory=Inclusions)
    copies: tuple[str, ...] = ()
    """The file types of the copies to write, even if an edited copy must be backed up for it."""

    @property
    def is_main(self) -> bool:
        return self.kind == "resume" and self.format is None

    @property
    def folder(self) -> str:
        """Its folder, relative to the application's. A variant has both a format and a language."""
        return f"{FOLDERS[self.kind]}/{self.format}-{self.language}" if self.format else FOLDERS[self.kind]


def find_built_documents(application: Path) -> Iterator[DocumentChoice]:
    """The documents other than the main resume that have been built. Deleting a document's folder removes it.

    A variant that was only looked at is not among them.
    """
    for kind, name in FOLDERS.items():
        with suppress(OSError):
            folder = os.path.join(application, name)
            entries = sorted(os.listdir(folder))
            if DOCUMENT_RECORD in entries and kind != "resume":
                yield DocumentChoice(kind)
            for entry in entries:
                if (variant := _parse_variant(entry)) and _is_built_or_edited(Path(folder, entry)):
                    yield DocumentChoice(kind, *variant)


class _Written(Struct):
    hashes: list[str] = []


class _WrittenFiles(Struct):
    """The part of a document's record that says which files the build has written."""

    snapshot: _Written
    source: _Written


def _is_built_or_edited(folder: Path) -> bool:
    """False if it has nothing but the snapshot that the build chose."""
    with suppress(OSError, msgspec.MsgspecError):  # The build says what is wrong with its files.
        written = msgspec.json.decode((folder / DOCUMENT_RECORD).read_bytes(), type=_WrittenFiles)
        has_a_source = written.source.hashes or any(path.stem in STEMS.values() for path in folder.iterdir())
        return bool(has_a_source) or text_digest((folder / SNAPSHOT).read_bytes()) not in written.snapshot.hashes
    return (folder / DOCUMENT_RECORD).exists()


def document_at(pdf: Path) -> tuple[Path, DocumentChoice] | None:
    """The application's folder and the document that a PDF's path stands for, if it is one of ours."""
    variant = _parse_variant(pdf.parent.name)
    folder = pdf.parent.parent if variant else pdf.parent
    for kind, name in FOLDERS.items():
        if (folder.name, pdf.name) == (name, f"{STEMS[kind]}.pdf"):
            return folder.parent, DocumentChoice(kind, *(variant or ()))
    return None


def _parse_variant(name: str) -> tuple[str, str] | None:
    parts = re.fullmatch(r"([a-z]+)-([a-z]{2})", name)
    return (parts[1], parts[2]) if parts and parts[2] in CODES and parts[1] in format_names() else None
