"""`data/journal.db.texts`: the state of the shared texts, so that a keystroke is safe before its file is written.

It is separate from the journal, whose writers would make each keystroke wait. If it is lost, only the typing that had
not yet reached the files is lost.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from tailor.live.crdt import EMPTY
from tailor.workspace.errors import Code, TailorError, from_a_newer_release
from tailor.workspace.folder import Workspace
from tailor.workspace.journal import journal_store
from tailor.workspace.notices import Notice

PATH = f"{journal_store.PATH}.texts"
VERSION = 1

_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, is_behind INTEGER NOT NULL, record BLOB NOT NULL);
    PRAGMA user_version = {VERSION};
"""


class PendingWrite(msgspec.Struct):
    """An edit of the file that may or may not have landed. Its `op_id` makes it safe to repeat."""

    id: str
    op_id: str
    based_on: str
    text: str
    excluded: bool | None = None


class StoredTexts(msgspec.Struct):
    address: dict[str, Any]
    state: bytes = EMPTY
    filed: dict[str, str] = {}
    """Each text as the file had it when the two last agreed."""
    typists: dict[str, str] = {}
    """Who last typed in each text that the file may lack."""
    writing: PendingWrite | None = None
    generation: str = ""
    emptied: dict[str, bool] = {}
    """The lines that are empty here and excluded in the file, each with whether it was excluded before that."""

    @property
    def has_unwritten_text(self) -> bool:
        return bool(self.typists or self.writing)


class TextStore:
    def __init__(self, workspace: Workspace, number: int | None = None) -> None:
        """Each server on a workspace has its own numbered store. By default it takes the first that is free."""
        self._workspace, self._number = workspace, number
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._file_lock: BaseFileLock | None = None

    def load(self, path: str) -> StoredTexts | None:
        with self._connection() as database, suppress(msgspec.MsgspecError, TypeError):
            if row := database.execute("SELECT record FROM files WHERE path = ?", [path]).fetchone():
                return msgspec.msgpack.decode(row[0], type=StoredTexts)
        return None

    def save(self, path: str, record: StoredTexts) -> None:
        with self._connection() as database:
            row = (path, record.has_unwritten_text, msgspec.msgpack.encode(record))
            database.execute("REPLACE INTO files VALUES (?, ?, ?)", row)

    def paths_with_unwritten_text(self) -> list[str]:
        if not (self._workspace.root / PATH).exists():
            return []
        with self._connection() as database:
            return [path for (path,) in database.execute("SELECT path FROM files WHERE is_behind")]

    def other_store_numbers(self) -> list[int]:
        endings = (path.suffix[1:] for path in self._workspace.root.glob(f"{PATH}.*"))
        return [int(ending) for ending in endings if ending.isdecimal()]

    def close(self) -> None:
        with self._lock:
            self._release()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._database = self._database or self._connect(self._claim_file())
                yield self._database
            except (sqlite3.Error, OSError) as error:
                self._release()
                cause = error.strerror if isinstance(error, OSError) else error
                message = f"Cannot write {PATH}: {cause}. Check that the disk has room and the folder is writable."
                raise TailorError(
                    Code.INTERNAL_ERROR, Notice("cannot_write", message, cause="full_or_read_only"), retryable=True
                ) from None

    def _claim_file(self) -> Path:
        self._release()
        (self._workspace.root / PATH).parent.mkdir(exist_ok=True)
        journal_store.keep_out_of_git(self._workspace)
        for number in [self._number] if self._number else count(1):
            path = self._workspace.root / (f"{PATH}.{number}" if number > 1 else PATH)
            file_lock = FileLock(f"{path}.lock", thread_local=False)
            with suppress(Timeout):
                file_lock.acquire(timeout=0)
                self._file_lock = file_lock
                return path
        raise TailorError(Code.CONFLICT, Notice("workspace_busy", f"Another server is using {path.name}."))

    def _connect(self, path: Path, *, may_replace: bool = True) -> sqlite3.Connection:
        """A damaged store is replaced by an empty one."""
        database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise from_a_newer_release(PATH, version)
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails its own check")
            database.executescript(_SCHEMA)
            return database
        except (sqlite3.Error, TailorError) as error:
            database.close()
            if not may_replace or isinstance(error, sqlite3.OperationalError | TailorError):
                raise
        for ending in ("", "-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
        return self._connect(path, may_replace=False)

    def _release(self) -> None:
        if self._database:
            self._database.close()
        if self._file_lock:
            self._file_lock.release()
        self._database = self._file_lock = None
