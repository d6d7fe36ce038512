"""Stored files, in `data/documents/`. Each has a folder named by the SHA-256 of its bytes, which never change."""

import hashlib
import mimetypes
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath
from typing import TypeVar

import msgspec

from tailor.workspace.errors import Code, TailorError, from_a_newer_release, invalid
from tailor.workspace.folder import MAX_FILE_BYTES, Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice, decode_notice, encode_notice
from tailor.workspace.text import decode

DOCUMENTS = "data/documents"
VERSION = 1
PDF = "application/pdf"

_TYPES_BY_SIGNATURE = {b"%PDF-": PDF, b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}
_TYPES_BY_SUFFIX = {
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".md": "text/markdown",
}

T = TypeVar("T")


class Metadata(msgspec.Struct):
    version: int
    file_name: str
    media_type: str
    byte_size: int
    stored_at: str


class _Versioned(msgspec.Struct):
    version: int


@dataclass(frozen=True)
class StoredFile:
    id: str
    metadata: Metadata

    @property
    def path(self) -> str:
        suffix = PurePath(self.metadata.file_name).suffix.lower()
        return f"{DOCUMENTS}/{self.id}/content{suffix if re.fullmatch(r'[.][a-z0-9]{1,8}', suffix) else ''}"

    @property
    def record_path(self) -> str:
        return _record_path(self.id)

    @property
    def text_path(self) -> str:
        return f"{DOCUMENTS}/{self.id}/text.json"

    def content(self, workspace: Workspace) -> bytes:
        data = workspace.read(workspace.root / self.path, limit=MAX_FILE_BYTES)
        if document_id(data) != self.id:
            raise invalid(
                Notice(
                    "stored_file_gone",
                    f"{self.path} was changed after it was stored. Store the original again to mend it.",
                )
            )
        return data


def document_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def find_document(workspace: Workspace, given: str) -> StoredFile:
    path = _record_path(given)
    data = workspace.read_if_there(workspace.root / path) if re.fullmatch("[0-9a-f]{64}", given) else None
    if data is None:
        raise TailorError(
            Code.FILE_NOT_FOUND,
            Notice("stored_file_gone", f"There is no stored document `{given[:64]}`. Store its file first."),
        )
    return StoredFile(given, decode_record(data, path, Metadata, VERSION))


def plan_storing(
    workspace: Workspace, data: bytes, name: str, media_type: str | None, now: datetime
) -> tuple[StoredFile, list[Edit]]:
    """Return the document and the edits that store it. There are none if these bytes are stored already."""
    try:
        document = find_document(workspace, document_id(data))
        files = {document.path: data}
    except TailorError:
        stored_at = now.isoformat(timespec="seconds")
        metadata = Metadata(VERSION, name, media_type or _media_type(data, name), len(data), stored_at)
        document = StoredFile(document_id(data), metadata)
        files = {document.path: data, document.record_path: encode_record(metadata)}
    edits = (
        Edit(path, workspace.read_if_there(workspace.root / path, limit=MAX_FILE_BYTES), new)
        for path, new in files.items()
    )
    return document, [edit for edit in edits if edit.old != edit.new]


def encode_record(record: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record, enc_hook=encode_notice), indent=1) + b"\n"


def decode_record(data: bytes, name: str, shape: type[T], newest: int) -> T:
    text = decode(data, name).text
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > newest:
            raise from_a_newer_release(name, version)
        return msgspec.json.decode(text, type=shape, dec_hook=decode_notice)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise invalid(
            Notice("file_broken", f"{name} is damaged ({str(error)[:200]}). Restore it, or delete it.")
        ) from None


def _record_path(given: str) -> str:
    return f"{DOCUMENTS}/{given}/document.json"


def _media_type(data: bytes, name: str) -> str:
    sniffed = next((kind for signature, kind in _TYPES_BY_SIGNATURE.items() if data.startswith(signature)), None)
    suffix = PurePath(name).suffix.lower()
    return sniffed or _TYPES_BY_SUFFIX.get(suffix) or mimetypes.types_map.get(suffix, "application/octet-stream")
