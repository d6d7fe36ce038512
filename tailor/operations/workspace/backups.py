"""Backups of the whole workspace, and the repair of a damaged journal."""

import hashlib
import sqlite3
from contextlib import suppress
from pathlib import Path

from tailor.operations.base import Call, PathText, Reply, Request, Warnings
from tailor.workspace import writes
from tailor.workspace.concurrency.locks import backup_lock, write_lock
from tailor.workspace.errors import Code, TailorError, cannot_write, invalid
from tailor.workspace.folder import THEMES, TRACKERS, Workspace
from tailor.workspace.journal import journal_store
from tailor.workspace.journal.model_requests import OPEN_REQUEST_STATES
from tailor.workspace.notices import Notice
from tailor.workspace.storage import archives


class BackupRequest(Request):
    folder: PathText | None = None
    """The folder for the archive. By default `backups/` in the workspace."""


class BackupReply(Reply):
    path: str
    sha256: str
    """The checksum of the archive."""
    created: str
    file_count: int
    byte_size: int
    warnings: Warnings = []


def create_backup(call: Call, request: BackupRequest) -> BackupReply:
    """Write the whole workspace, with its journal and without any key, to one checksummed ZIP."""
    workspace, now = call.workspace_without_settings(), call.clock()
    if not workspace.root.is_dir():
        raise TailorError(
            Code.FILE_NOT_FOUND, Notice("workspace_gone", f"There is no workspace folder {workspace.root.name}.")
        )
    with backup_lock(workspace, call.cancel.check):
        path = archives.next_archive_path(workspace, request.folder, now)
        archives.clear_killed_backups(workspace, path.parent)
        manifest, warnings = archives.make_archive(workspace, path, now, call.cancel.check)
    return _backup_reply(workspace, path, manifest, warnings)


class ArchiveRequest(Request):
    path: PathText


def verify_backup(call: Call, request: ArchiveRequest) -> BackupReply:
    """Check every file of a backup against its checksum. It is an error if one fails."""
    workspace = call.workspace_without_settings()
    path = workspace.path(request.path)
    return _backup_reply(workspace, path, archives.verify_archive(path, workspace.name(path)), [])


class RestoreRequest(ArchiveRequest):
    into: PathText
    """A folder that is empty, or does not exist."""


class RestoreReply(BackupReply):
    into: str


def restore_backup(call: Call, request: RestoreRequest) -> RestoreReply:
    """Verify a backup and unpack it into an empty folder, which is then a workspace. Nothing is ever overwritten."""
    workspace = call.workspace_without_settings()
    path, into = workspace.path(request.path), workspace.path(request.into)
    if any(into.resolve().is_relative_to(workspace.root / folder) for folder in (TRACKERS, THEMES)):
        raise invalid("Its files would count as this workspace's own there. Name another folder.")
    manifest = archives.restore_archive(path, workspace.name(path), into)
    return RestoreReply(**dict(_backup_reply(workspace, path, manifest, [])), into=workspace.locator(into))


class RepairRequest(Request):
    pass


class RepairReply(Reply):
    repaired: bool
    summary: str


def repair_journal(call: Call, request: RepairRequest) -> RepairReply:
    """Replace a damaged or lost journal by the latest backup's, or an empty one. No other file is touched."""
    workspace = call.workspace_without_settings()
    path = workspace.root / journal_store.PATH
    with write_lock(workspace):
        if not path.exists():
            source = _restore_journal(workspace, path)
            outcome = f"The history goes on from {source}" if source else "backups/ has none; the next change makes one"
            return RepairReply(repaired=bool(source), summary=f"There was no {journal_store.PATH}. {outcome}.")
        if not journal_store.find_journal_fault(path):
            return RepairReply(repaired=False, summary=f"{journal_store.PATH} is sound, and is left as it is.")
        aside = writes.free_path(path.parent, f"{path.name}.damaged-{call.clock():%Y-%m-%d}")
        try:
            path.rename(aside)
            for ending in ("-journal", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{path}{ending}").rename(f"{aside}{ending}")
        except OSError as error:
            raise cannot_write(journal_store.PATH, error) from None
        source = _restore_journal(workspace, path)
    history = f"goes on from {source}" if source else "begins anew, because backups/ has no sound one"
    summary = f"The damaged journal is now {workspace.name(aside)}. The history {history}. Your files are as they were."
    return RepairReply(repaired=True, summary=summary)


def _restore_journal(workspace: Workspace, path: Path) -> str | None:
    """Copy the journal from the latest backup that has a sound one. Returns the name of that backup."""
    for archive in sorted((workspace.root / archives.FOLDER).glob(archives.PATTERN), reverse=True):
        with suppress(TailorError, sqlite3.Error):
            if data := archives.read_from_archive(archive, archive.name, journal_store.PATH):
                writes.write(workspace, path, data)
                if not journal_store.find_journal_fault(path):
                    # Work that was under way at the backup is closed, because finishing it would undo later work.
                    with journal_store.connect_journal(workspace) as database, database:
                        database.execute("UPDATE changes SET done = 1")
                        database.execute(
                            f"UPDATE requests SET state = 'cancelled' WHERE state IN {OPEN_REQUEST_STATES}"
                        )
                    return workspace.name(archive)
        path.unlink(missing_ok=True)
    return None


def _backup_reply(workspace: Workspace, path: Path, manifest: archives.Manifest, warnings: list[str]) -> BackupReply:
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return BackupReply(
        path=workspace.locator(path),
        sha256=checksum,
        created=manifest.created.isoformat(),
        file_count=len(manifest.files),
        byte_size=path.stat().st_size,
        warnings=[*warnings, *manifest.warnings],
    )
