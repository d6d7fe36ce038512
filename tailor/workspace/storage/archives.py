"""A whole workspace as one ZIP file, whose manifest has the SHA-256 of every file."""

import hashlib
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import IO

import msgspec

from tailor.workspace import writes
from tailor.workspace.cache import discard
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.digests import digest_of, file_digest
from tailor.workspace.errors import Code, TailorError, cannot_write, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.journal import journal_store
from tailor.workspace.notices import Notice
from tailor.workspace.storage.private import private_folder
from tailor.workspace.storage.stored_files import decode_record, encode_record

FOLDER = "backups"
PATTERN = "tailor-*.zip"
VERSION = 1

_MANIFEST = "manifest.json"
_FILES_PREFIX = "workspace/"
_RESTORING_PREFIX = ".restoring-"
_MOST_MANIFEST_BYTES = 256 << 20
_SKIPPED_FOLDERS = ("__pycache__", "node_modules")
_HIDDEN_BUT_KEPT = (".gitignore", ".gitattributes")


class ArchivedFile(msgspec.Struct):
    sha256: str
    size: int


class Manifest(msgspec.Struct):
    version: int
    created: datetime
    files: dict[str, ArchivedFile]
    journal_fault: str = ""

    @property
    def has_history(self) -> bool:
        return journal_store.PATH in self.files and not self.journal_fault

    @property
    def warnings(self) -> list[str]:
        damaged = f"{journal_store.PATH} was damaged ({self.journal_fault}), and is in the archive as it was."
        return (
            [Notice("backup_of_damaged_history", f"{damaged} {journal_store.REPAIR_ADVICE}")]
            if self.journal_fault
            else []
        )


def next_archive_path(workspace: Workspace, folder: str | None, now: datetime) -> Path:
    """Choose a free path for an archive, by default in `backups/`, which is kept out of git."""
    parent = workspace.path(folder or FOLDER)
    if not folder and not (parent / ".gitignore").exists():
        writes.write(workspace, parent / ".gitignore", b"*\n")
    return writes.free_path(parent, f"tailor-{now:%Y-%m-%d-%H%M%S}", ".zip")


def make_archive(
    workspace: Workspace, path: Path, now: datetime, check_cancelled: Callable[[], None]
) -> tuple[Manifest, list[str]]:
    """Return the manifest and warnings. Writers wait only while the files that changed meanwhile are copied again."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_staging_prefix(workspace), dir=path.parent) as name:
            copy = _WorkspaceCopy(workspace, Path(name) / "files", check_cancelled)
            copy.catch_up()
            with write_lock(workspace):
                copy.catch_up()
                fault = copy.copy_journal()
            staged = Path(name) / "archive"
            manifest = _write_zip(copy.folder, staged, now, fault)
            os.replace(staged, path)
    except OSError as error:
        raise cannot_write(workspace.name(path), error) from None
    return manifest, copy.warnings


def verify_archive(path: Path, name: str, into: Path | None = None) -> Manifest:
    """Raise unless every file is there and whole. With `into`, also extract the files to that folder."""
    with _open_archive(path, name) as archive:
        manifest = _read_manifest(archive, name)
        if extra := set(archive.namelist()) - {_MANIFEST, *(_FILES_PREFIX + one for one in manifest.files)}:
            raise _damaged(name, f"its manifest lacks {min(extra)[:100]}")
        for locator, entry in manifest.files.items():
            if archive.getinfo(_FILES_PREFIX + locator).file_size != entry.size:
                raise _damaged(name, f"{locator} has another size than it had")
            with archive.open(_FILES_PREFIX + locator) as source, _open_target(into, locator) as target:
                if _copy_and_hash(source, target) != entry:
                    raise _damaged(name, f"{locator} fails its checksum")
        return manifest


def restore_archive(path: Path, name: str, into: Path) -> Manifest:
    """The folder must be empty or absent. It gets nothing unless the whole archive is sound."""
    try:
        manifest = verify_archive(path, name)
        if os.path.lexists(into):
            for leftover in _left_by_a_killed_restore(into, manifest):
                discard(leftover)
        into.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_RESTORING_PREFIX, dir=into) as staging:
            manifest = verify_archive(path, name, Path(staging))
            for entry in list(Path(staging).iterdir()):
                entry.rename(into / entry.name)
        return manifest
    except OSError as error:
        raise cannot_write(into.name, error) from None


def _left_by_a_killed_restore(into: Path, manifest: Manifest) -> list[Path]:
    """List the folder's entries. Raises unless it is empty, or holds only a killed restore of this archive."""
    entries = list(into.iterdir()) if into.is_dir() else [into]
    moved = [entry for entry in entries if not entry.name.startswith(_RESTORING_PREFIX)]
    files = (path for entry in moved for path in (entry, *entry.rglob("*")) if not path.is_dir())

    def is_of_the_archive(path: Path) -> bool:
        archived = manifest.files.get(path.relative_to(into).as_posix())
        return archived is not None and archived.sha256.startswith(file_digest(path) or "absent")

    if moved and (moved == entries or not all(map(is_of_the_archive, files))):
        raise TailorError(Code.CONFLICT, f"{into.name} is not empty, and is left as it is. Name an empty folder.")
    # The hidden folders go last, because they are what marks the rest as unfinished.
    return [*moved, *(entry for entry in entries if entry not in moved)]


def clear_killed_backups(workspace: Workspace, folder: Path) -> None:
    """Remove the full copies of the workspace that killed backups left. The caller holds the backup lock."""
    with write_lock(workspace):
        for leftover in folder.glob(f"{_staging_prefix(workspace)}*"):
            discard(leftover)


def _staging_prefix(workspace: Workspace) -> str:
    """It differs by workspace, because several may keep their backups in one folder."""
    return f".making-{digest_of(str(workspace.root))[:8]}-"


def read_from_archive(path: Path, name: str, locator: str) -> bytes | None:
    with _open_archive(path, name) as archive:
        if not (entry := _read_manifest(archive, name).files.get(locator)):
            return None
        if hashlib.sha256(data := archive.read(_FILES_PREFIX + locator)).hexdigest() != entry.sha256:
            raise _damaged(name, f"{locator} fails its checksum")
        return data


def any_archive_has_history(workspace: Workspace) -> bool:
    for path in (workspace.root / FOLDER).glob(PATTERN):
        with suppress(TailorError), _open_archive(path, path.name) as archive:
            if _read_manifest(archive, path.name).has_history:
                return True
    return False


class _WorkspaceCopy:
    def __init__(self, workspace: Workspace, folder: Path, check_cancelled: Callable[[], None]) -> None:
        self.folder = folder
        self.warnings: list[str] = []
        self._workspace = workspace
        self._check_cancelled = check_cancelled
        self._copied_states: dict[str, tuple[int, ...]] = {}
        self._left_out = {str(private_folder()), os.path.realpath(workspace.root / FOLDER)}
        folder.mkdir()

    def catch_up(self) -> None:
        """Copy what is new or changed since the last call, and remove what is gone."""
        self.warnings = []
        gone = set(self._copied_states)
        for locator, status in self._walk(self._workspace.root, "", set()):
            self._check_cancelled()
            state = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            try:
                if self._copied_states.get(locator) != state:
                    path = self._workspace.root / locator
                    with open(path, "rb") as source, _open_target(self.folder, locator) as target:
                        shutil.copyfileobj(source, target)
                    self._copied_states[locator] = state
                gone.discard(locator)
            except FileNotFoundError:
                continue
            except PermissionError:
                raise invalid(
                    Notice("file_cannot_be_opened", f"Cannot read {locator}, so no backup was made. Make it readable.")
                ) from None
        for locator in gone:
            del self._copied_states[locator]
            (self.folder / locator).unlink()

    def copy_journal(self) -> str:
        """The caller holds the write lock. A damaged journal is copied byte for byte, and its fault is returned."""
        source, target = self._workspace.root / journal_store.PATH, self.folder / journal_store.PATH
        if not source.is_file():
            return ""
        target.parent.mkdir(exist_ok=True)
        if fault := journal_store.find_journal_fault(source):
            shutil.copyfile(source, target)
            return fault
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
        return ""

    def _walk(self, folder: Path, prefix: str, ancestors: set[str]) -> Iterator[tuple[str, os.stat_result]]:
        """Follow links, because notes often lie in a vault elsewhere. Skip hidden files: they hold caches and keys."""
        real = os.path.realpath(folder)
        if real in ancestors or real in self._left_out or (prefix and (folder / "pyvenv.cfg").exists()):
            return
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            locator, path = prefix + entry.name, Path(entry.path)
            is_hidden = entry.name[0] == "." and entry.name not in _HIDDEN_BUT_KEPT
            is_an_archive = path.match("tailor-????-??-??-??????*.zip")
            if is_hidden or is_an_archive or entry.name in _SKIPPED_FOLDERS or locator.startswith(journal_store.PATH):
                continue
            if (entry.is_symlink() and not self._may_follow(path)) or not _is_portable(locator):
                self.warnings.append(
                    Notice(
                        "left_out_of_backup",
                        f"{locator[:200]} is left out: it is a link that leads away, or has an odd name.",
                        name=locator.rpartition("/")[2][:200],
                    )
                )
            elif entry.is_dir():
                yield from self._walk(path, f"{locator}/", {*ancestors, real})
            elif entry.is_file():
                with suppress(FileNotFoundError):
                    yield locator, entry.stat()

    def _may_follow(self, link: Path) -> bool:
        is_private = link.resolve().is_relative_to(private_folder())
        return link.exists() and not is_private and (not self._workspace.confined or self._workspace.really_holds(link))


def _write_zip(folder: Path, path: Path, now: datetime, journal_fault: str) -> Manifest:
    manifest = Manifest(VERSION, now.replace(microsecond=0), {}, journal_fault)
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for one in sorted(one for one in folder.rglob("*") if one.is_file()):
                locator = one.relative_to(folder).as_posix()
                with one.open("rb") as source, archive.open(_FILES_PREFIX + locator, "w", force_zip64=True) as target:
                    manifest.files[locator] = _copy_and_hash(source, target)
            archive.writestr(_MANIFEST, encode_record(manifest))
        file.flush()
        os.fsync(file.fileno())
    return manifest


def _copy_and_hash(source: IO[bytes], target: IO[bytes]) -> ArchivedFile:
    checksum, size = hashlib.sha256(), 0
    while chunk := source.read(1 << 20):
        checksum.update(chunk)
        size += target.write(chunk)
    return ArchivedFile(checksum.hexdigest(), size)


def _open_target(folder: Path | None, locator: str) -> IO[bytes]:
    """Open a file in the folder for writing. With no folder, what is written is thrown away."""
    if folder is None:
        return open(os.devnull, "wb")
    (folder / locator).parent.mkdir(parents=True, exist_ok=True)
    return open(folder / locator, "wb")


def _read_manifest(archive: zipfile.ZipFile, name: str) -> Manifest:
    if archive.getinfo(_MANIFEST).file_size > _MOST_MANIFEST_BYTES:
        raise _damaged(name, "its manifest is too large")
    manifest = decode_record(archive.read(_MANIFEST), f"The manifest of {name}", Manifest, VERSION)
    if not all(map(_is_portable, manifest.files)):
        raise _damaged(name, "it names a file outside the workspace")
    return manifest


def _is_portable(locator: str) -> bool:
    """Whether it can be written as UTF-8, and stays in its folder on every system."""
    parts = locator.split("/")
    is_text = locator.encode("utf-8", "replace").decode() == locator and not set(locator) & set("\\\0")
    return is_text and not {"", ".", ".."} & set(parts) and not PureWindowsPath(locator).drive


@contextmanager
def _open_archive(path: Path, name: str) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise TailorError(Code.FILE_NOT_FOUND, f"{name} does not exist. Correct the path.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except KeyError:
        raise _damaged(name, "a file or its manifest is missing") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise _damaged(name, "it is no whole ZIP file") from None


def _damaged(name: str, cause: str) -> TailorError:
    return invalid(
        Notice("backup_damaged", f"{name} is damaged, or is no backup of tailor's: {cause}. Use another.", name=name)
    )
