"""Removing old archives, old backups of edited files, and stored documents that nothing refers to."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from tailor.build import APPLICATION_RECORD, BACKUPS, ApplicationRecord, load_record
from tailor.career.home import PROFILES
from tailor.jobs.tracker import load_tracker
from tailor.operations.base import Call, PathText, Reply, Request, Warnings
from tailor.operations.files.stored_files import DeleteDocumentRequest, delete_document_file
from tailor.workspace import writes
from tailor.workspace.digests import file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, NOTES, Workspace
from tailor.workspace.storage import archives
from tailor.workspace.storage.stored_files import DOCUMENTS, find_document
from tailor.workspace.text import decode

Prunable = Literal["archives", "edits", "documents"]
Count = Annotated[int, Field(ge=0, le=10_000)]

_BACKUP_NAME = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)-\d{6}(?:\.\d+)?-(?:[0-9a-f]{6}-(?=profile))?(?P<name>.+)")


class PruneRequest(Request):
    what: Annotated[list[Prunable], Field(min_length=1, max_length=3)] | None = None
    """By default `archives`."""
    folder: PathText | None = None
    """The folder of the archives. By default `backups/`."""
    daily: Count = 7
    weekly: Count = 4
    monthly: Count = 12
    """The latest archive of each of this many days, weeks and months is kept, and so is the latest of all."""
    older_than_days: Count = 90
    """It applies to `edits` and `documents`."""
    confirm: bool | None = None
    """Without it, nothing is removed."""


class PruneReply(Reply):
    paths: list[str]
    """What was removed, or would be."""
    removed: bool
    warnings: Warnings


def prune(call: Call, request: PruneRequest) -> PruneReply:
    """List old archives, old backups of edited files or unreferenced documents; with `confirm`, remove them for good.

    The latest backup of each file stays, and so do all those of an application that was sent.
    """
    workspace = call.workspace()
    what = request.what or ["archives"]
    before = (call.clock() - timedelta(request.older_than_days)).date().isoformat()
    paths, warnings = _old_archives(workspace, request) if "archives" in what else ([], [])
    if "edits" in what:
        paths += _old_edits(workspace, before)
    documents = _unreferenced_documents(workspace, before) if "documents" in what else []
    if request.confirm:
        for path in paths:
            writes.remove(workspace, path, expect=file_digest(path))
        for document_id in documents:
            delete_document_file(call, DeleteDocumentRequest(document_id=document_id))
    named = [*map(workspace.locator, paths), *(f"{DOCUMENTS}/{document_id}" for document_id in documents)]
    return PruneReply(paths=named, removed=bool(request.confirm), warnings=warnings)


def _old_archives(workspace: Workspace, request: PruneRequest) -> tuple[list[Path], list[str]]:
    """Returns the archives to remove, and a warning for each damaged one, which is neither removed nor counted."""
    manifests, warnings = {}, []
    for path in workspace.path(request.folder or archives.FOLDER).glob(archives.PATTERN):
        try:
            manifests[path] = archives.verify_archive(path, workspace.name(path))
        except TailorError as error:
            warnings.append(error.message)
    newest_first = sorted(manifests, key=lambda path: (manifests[path].created, path), reverse=True)
    with_history = [path for path in newest_first if manifests[path].has_history]
    kept = {*newest_first[:1], *with_history[:1]}  # `repair` needs the latest with a sound journal.
    for count, period in ((request.daily, "%F"), (request.weekly, "%G-%V"), (request.monthly, "%Y-%m")):
        latest = {manifests[path].created.strftime(period): path for path in reversed(newest_first)}
        kept |= {latest[name] for name in sorted(latest, reverse=True)[:count]}
    return [path for path in newest_first if path not in kept], warnings


def _old_edits(workspace: Workspace, before: str) -> Iterator[Path]:
    patterns = (f"{APPLICATIONS}/*", f"{DOCUMENTS}/master*", PROFILES, f"{PROFILES}/*")
    for folder in sorted(folder for pattern in patterns for folder in workspace.root.glob(f"{pattern}/{BACKUPS}")):
        if not folder.is_dir() or _may_be_sent(workspace, folder.parent):
            continue
        by_name = defaultdict(list)
        for path in sorted(folder.iterdir()):
            if (match := _BACKUP_NAME.fullmatch(path.name)) and path.is_file():
                by_name[match["name"]].append((match["day"], path))
        yield from (path for copies in by_name.values() for day, path in copies[:-1] if day < before)


def _may_be_sent(workspace: Workspace, folder: Path) -> bool:
    stored = load_record(workspace, folder / APPLICATION_RECORD, ApplicationRecord)
    if not stored or not stored.record or not stored.record.tracker:
        return folder.parent == workspace.root / APPLICATIONS
    try:
        status = load_tracker(workspace, workspace.path(stored.record.tracker)).status
    except TailorError:
        return True
    return stored.record.sent or status.sent or not status.known


def _unreferenced_documents(workspace: Workspace, before: str) -> list[str]:
    """The documents whose id and name are in no note or profile file. An unreadable file is an error."""
    documents = []
    for folder in sorted((workspace.root / DOCUMENTS).glob("?" * 64)):
        with suppress(TailorError):
            documents.append(find_document(workspace, folder.name))
    documents = [one for one in documents if one.metadata.stored_at[:10] < before]
    profile_files = (path for folder in (PROFILES, "data/templates") for path in (workspace.root / folder).rglob("*"))
    notes = (*workspace.notes(), *workspace.root.glob(NOTES))
    for path in (*notes, *(one for one in profile_files if one.suffix in (".md", ".json", ".yaml"))):
        if not documents:
            break
        text = decode(workspace.read(path, limit=64 << 20), workspace.name(path)).text
        documents = [one for one in documents if one.id not in text and one.metadata.file_name not in text]
    return [one.id for one in documents]
