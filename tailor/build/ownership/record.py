"""What guards a person's work: which bytes the build wrote, what was sent, and what a request named.

An application's record is its `application.json`, and a further document's is its `record.json`. They are the user's
data. Whether a file is up to date is not in them: doit decides that.
"""

from dataclasses import dataclass, field
from datetime import date as Day
from datetime import datetime
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from tailor.documents.kinds import DOCUMENT_RECORD, Inclusions
from tailor.documents.spec import DocumentSpec, Overrides
from tailor.jobs.status_dates import day_marked_applied
from tailor.jobs.tracker import Tracker
from tailor.language.words import fold
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.design import Enlargement
from tailor.workspace.digests import digest, file_digest
from tailor.workspace.errors import TailorError, from_a_newer_release
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

APPLICATION_RECORD = "application.json"
BACKUPS = "backups"
VERSION = 2
"""Version 1 has the same fields, and further ones that are passed over."""
_HASHES_KEPT = 8


class Identity(Struct, frozen=True):
    """Enough of a job to know its tracker again under another name."""

    job_db_id: int | None = None
    company: str = ""
    position: str = ""
    link: str = ""
    description: str = ""
    """The digest of the description."""

    @classmethod
    def of(cls, tracker: Tracker) -> "Identity":
        description = digest(tracker.description.encode()) if tracker.description else ""
        return cls(tracker.job_db_id, tracker.company, tracker.position, tracker.reference_link, description)

    def shared_with(self, other: "Identity") -> set[str]:
        pairs = zip(self.__struct_fields__, msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        return {name for name, ours, theirs in pairs if ours and (ours == theirs or _same_words(ours, theirs))}

    def is_same_job(self, other: "Identity") -> bool:
        shared = self.shared_with(other)
        if "job_db_id" in shared:
            return len(shared) > 1
        ids_differ = None not in (self.job_db_id, other.job_db_id)
        if {"position", "description"} <= shared and not ids_differ:
            return True
        if ids_differ:
            return "company" in shared and len(shared - {"company", "link"}) > 1
        return "company" in shared and len(shared) > 1


def _same_words(ours: object, theirs: object) -> bool:
    return (
        isinstance(ours, str) and isinstance(theirs, str) and ours.casefold() == theirs.casefold() and bool(fold(ours))
    )


class WrittenSnapshot(Struct, omit_defaults=True):
    hashes: list[str] = []
    """The hashes of the snapshots that the build wrote. One with any other hash was edited."""
    job: str = ""
    """A digest of the job that its choices were made for."""


class WrittenSource(Struct, omit_defaults=True):
    name: str = ""
    """`resume.tex` or `resume.typ`, which also picks the engine."""
    hashes: list[str] = []
    made_from: str = ""
    """A digest of what it was written from, to tell the owner of an edited source when that has changed."""
    rendered: bool = False
    template_folder: str | None = None
    enlargement: Enlargement | None = None
    """The one at which an edited snapshot fitted. It is kept here because a build never changes that file."""


class WrittenPdf(Struct, omit_defaults=True):
    digest: str
    source: str = ""
    """The digest of the source that gave it; empty for a sent PDF that the build did not make."""
    reads: dict[str, str] = {}
    """The person's other files that gave it."""
    created: datetime | None = None
    """With the same time, the same files give the same bytes again."""
    after_sending: bool = False
    """Its job was sent already when it was made, so it is not the file that went out."""


class WrittenCopy(Struct):
    name: str
    digest: str
    of: str
    """The digest of the PDF that it was made of."""
    is_bare: bool = False
    """It has only that PDF's text."""


class DocumentRecord(Struct, kw_only=True):
    version: int = VERSION
    inclusions: Inclusions = msgspec.field(default=Inclusions(), name="options")
    """What a request asked of this document."""
    set_in: str = ""
    """The format of the source that the build last wrote."""
    language: str | None = None
    """The language of its snapshot; empty for the person's own."""
    date: Day | None = None
    """The date that a letter prints."""
    snapshot: WrittenSnapshot = msgspec.field(default_factory=WrittenSnapshot)
    source: WrittenSource = msgspec.field(default_factory=WrittenSource)
    pdf: WrittenPdf | None = None
    pdf_hashes: list[str] = []
    """The hashes of the PDFs that the build wrote. One with any other hash is backed up before it is replaced."""
    unedited: list[str] = []
    """The source of the PDF, and those that the build wrote since. Any other is a hand edit, even once sent."""
    sent: bool = False
    """Whether this PDF was ever seen with a sent status."""
    copies: dict[str, WrittenCopy] = {}
    """By their suffix."""

    def is_built_after_sending(self, spec: DocumentSpec) -> bool:
        """Whether the PDF cannot be the one that went out. A job that was marked Applied on a later day had it."""
        pdf = self.pdf
        if not (spec.is_sent and pdf and pdf.after_sending and pdf.digest == file_digest(spec.pdf_path)):
            return False
        applied = day_marked_applied(spec.tracker)
        return not (applied and pdf.created and applied > pdf.created.date().isoformat())


class ApplicationRecord(DocumentRecord, kw_only=True):
    """It is also the record of the main resume."""

    tracker: str
    job: Identity
    overrides: Overrides = msgspec.field(default=Overrides(), name="named")


R = TypeVar("R", bound=DocumentRecord)


class _Versioned(Struct):
    version: int


@dataclass(frozen=True)
class Stored(Generic[R]):
    """What a folder's record file held. With neither a record nor an error, it was damaged."""

    record: R | None = None
    error: TailorError | None = None


def load_record(workspace: Workspace, path: Path, shape: type[R]) -> Stored[R] | None:
    try:
        data = workspace.read_if_there(path)
    except TailorError as error:
        return Stored(error=error)
    if data is None:
        return None
    try:
        text = data if data.startswith(b"{\n") else decode(data, path.name).text
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            return Stored(error=from_a_newer_release(workspace.name(path), version))
        return Stored(msgspec.json.decode(text, type=shape))
    except (msgspec.MsgspecError, TailorError, ValueError, RecursionError):
        return Stored()


@dataclass
class RecordFile:
    """One document's record, as an action changes and saves it."""

    spec: DocumentSpec
    now: datetime
    path: Path
    record: DocumentRecord
    saved: bytes | None
    is_damaged: bool
    warnings: list[str] = field(default_factory=list)
    """They name the backups that were made."""

    @classmethod
    def open(cls, spec: DocumentSpec, now: datetime) -> "RecordFile":
        record: DocumentRecord
        if spec.choice.is_main:
            path, record = spec.application / APPLICATION_RECORD, ApplicationRecord(tracker="", job=Identity())
        else:
            path, record = spec.folder / DOCUMENT_RECORD, DocumentRecord()
        stored = load_record(spec.workspace, path, type(record))
        if stored and stored.error:
            raise stored.error
        saved = None
        if stored and stored.record:
            record, saved = stored.record, _encode(stored.record)
        record.inclusions, record.sent = spec.choice.inclusions, record.sent or spec.tracker.status.sent
        if isinstance(record, ApplicationRecord):
            record.tracker = spec.workspace.locator(spec.tracker.path) if spec.has_job else ""
            record.job = Identity.of(spec.tracker)
        return cls(spec, now, path, record, saved, is_damaged=stored is not None and saved is None)

    def save(self) -> None:
        workspace = self.spec.workspace
        if _encode(self.record) == self.saved:
            return
        with write_lock(workspace):
            if self.is_damaged:
                backup = self.back_up(self.path, workspace.read(self.path))
                self.is_damaged = False
                self.warnings.append(
                    Notice(
                        "record_written_anew",
                        f"{workspace.name(self.path)} was damaged and is written anew; the old one is {backup}. "
                        "A source that differs from a fresh one now counts as edited.",
                    )
                )
            self.record.version = VERSION
            writes.write(workspace, self.path, data := _encode(self.record))
            self.saved = data

    def back_up(self, path: Path, data: bytes) -> str:
        """Keep a file of this document among the application's backups. Returns the backup's name."""
        spec = self.spec
        name = path.name if spec.choice.is_main else f"{spec.choice.folder.replace('/', '-')}-{path.name}"
        return spec.workspace.name(writes.back_up(spec.workspace, spec.application / BACKUPS, name, data, self.now))


def with_hash(hashes: list[str], new: str) -> list[str]:
    return [*(known for known in hashes if known != new), new][-_HASHES_KEPT:]


def _encode(record: DocumentRecord) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record, order="deterministic"), indent=1) + b"\n"
