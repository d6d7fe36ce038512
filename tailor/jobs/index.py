"""`.tailor/jobs-1.sqlite3`: every job, for listing, searching and knowing one again. It can be thrown away.

Each use first compares it with the notes' sizes and times, so a hand edit is never missed.
"""

import math
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tailor.jobs.board import load_board
from tailor.jobs.index_queries import SEARCH_WEIGHTS, IndexQueries
from tailor.jobs.index_rows import MatchJob, Row, read_rows
from tailor.jobs.job import Job
from tailor.workspace.cache import cache_folder, discard
from tailor.workspace.code_digest import code_digest
from tailor.workspace.concurrency.parallel import FEWEST_FOR_PROCESSES, map_in_parts
from tailor.workspace.digests import digest_of, file_digest
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.folder import CACHE, SKILLS, Workspace
from tailor.workspace.notices import Notice

_FILE_NAME = "jobs-1.sqlite3"
_SETTLED_NS = 2_000_000_000
_NEW = -1
"""The signature of a note so new that it could change again and keep its times."""
_UNSETTLED = 0
"""What is stored for such a note. The two differ, so it is compared by its content the next time."""
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_INSERT_ROW = f"INSERT INTO jobs (signature, {', '.join(Row._fields)}) VALUES (?{', ?' * len(Row._fields)})"
_INSERT_WORDS = f"INSERT INTO words (rowid, {', '.join(SEARCH_WEIGHTS)}) VALUES (?{', ?' * len(SEARCH_WEIGHTS)})"
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS state (made_with TEXT NOT NULL, generation TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS jobs (
        row INTEGER PRIMARY KEY, path TEXT UNIQUE NOT NULL, signature INTEGER NOT NULL, revision TEXT, error TEXT,
        id INTEGER, link TEXT, text TEXT, company TEXT, status TEXT, remote TEXT, place TEXT, job BLOB, match BLOB
    );
    CREATE INDEX IF NOT EXISTS by_id ON jobs (id);
    CREATE INDEX IF NOT EXISTS by_link ON jobs (link);
    CREATE INDEX IF NOT EXISTS by_text ON jobs (text);
    CREATE INDEX IF NOT EXISTS by_company ON jobs (company);
    CREATE INDEX IF NOT EXISTS by_place ON jobs (place, status, remote, company);
    CREATE INDEX IF NOT EXISTS broken ON jobs (path) WHERE error IS NOT NULL;
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5({", ".join(SEARCH_WEIGHTS)}, tokenize = 'ascii');
"""


@dataclass
class _Mirror:
    """This process's copy of the signatures, which saves reading them for each use."""

    generation: str = ""
    signatures: dict[str, int] = field(default_factory=dict)


_mirrors: dict[str, _Mirror] = {}
_refreshing = threading.RLock()


@contextmanager
def open_index(workspace: Workspace) -> Iterator["JobIndex"]:
    """The caller refreshes it."""
    with suppress(TailorError):
        cache_folder(workspace)
    path = workspace.cache / _FILE_NAME
    try:
        with closing(JobIndex(workspace, _connect(str(path)))) as index:
            yield index
    except sqlite3.Error as error:
        if not isinstance(error, sqlite3.OperationalError):
            discard(path)
        message = f"The index of jobs in {CACHE}/ cannot be used ({error}). Try again; deleting it costs only time."
        raise TailorError(Code.INTERNAL_ERROR, Notice("cache_unusable", message), retryable=True) from None


def _signatures(workspace: Workspace) -> dict[str, int]:
    """A number for each note that changes when the note does."""
    settled = time.time_ns() - _SETTLED_NS
    return {
        path: _NEW if one.st_ctime_ns > settled else hash((one.st_ino, one.st_size, one.st_mtime_ns, one.st_ctime_ns))
        for path, one in workspace.note_statuses()
    }


def _connect(path: str, *, may_discard: bool = True) -> sqlite3.Connection:
    database = None
    try:
        database = sqlite3.connect(path, timeout=60, isolation_level=None)
        database.executescript(f"PRAGMA synchronous = OFF; {_SCHEMA}")
        return database
    except sqlite3.DatabaseError as error:
        if database:
            database.close()
        if "locked" in str(error):
            raise
        if not may_discard:
            return _connect(":memory:")
        discard(Path(path))
        return _connect(path, may_discard=False)


class JobIndex(IndexQueries):
    def __init__(self, workspace: Workspace, database: sqlite3.Connection) -> None:
        super().__init__(database)
        self._workspace = workspace

    def close(self) -> None:
        self._database.close()

    @property
    def is_warm(self) -> bool:
        return str(self._workspace.root) in _mirrors

    def refresh(
        self,
        progress: Callable[[int, int], None] = lambda done, total: None,
        deadline: float | None = None,
        match: MatchJob | None = None,
    ) -> bool:
        """With a `deadline`, of `time.monotonic`, it reads a few notes at least. Returns whether it has read all."""
        if not _refreshing.acquire(timeout=-1 if deadline is None else max(deadline - time.monotonic(), 0)):
            return False
        try:
            known = self._known()
            found = _signatures(self._workspace)
            if found == known:
                return True
            changed = [path for path, signature in found.items() if known.get(path) != signature]
            changed += [path for path in known if path not in found]
            unread = self._sort_out(changed, found)
            done = 0
            for rows in map_in_parts(partial(read_rows, self._workspace, match), unread, deadline or math.inf):
                self._store(rows, found)
                done += len(rows)
                if done % FEWEST_FOR_PROCESSES == 0:
                    progress(done, len(unread))
            return done == len(unread)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
                raise
            # The jobs can still be read. They are only read anew each time.
            self.close()
            self._database = _connect(":memory:")
            return self.refresh(progress)
        finally:
            _refreshing.release()

    def keep_matches(self, matches: Sequence[tuple[Job, bytes]]) -> None:
        with suppress(sqlite3.OperationalError), self._transaction():
            rows = ((match, job.tracker_path, job.revision) for job, match in matches)
            self._database.executemany("UPDATE jobs SET match = ? WHERE path = ? AND revision = ?", rows)

    def _known(self) -> dict[str, int]:
        workspace, board = self._workspace, load_board(self._workspace)
        made_with = digest_of(
            code_digest(),
            file_digest(workspace.root / SKILLS),
            workspace.settings.tracker_headings,
            board.statuses,
            board.industries,
        )
        state = self._database.execute("SELECT made_with, generation FROM state").fetchone()
        if not state or state[0] != made_with:
            with self._transaction():
                if self._database.execute("SELECT made_with FROM state").fetchone() != (made_with,):
                    for table in ("state", "jobs", "words"):
                        self._database.execute(f"DELETE FROM {table}")
                    self._database.execute("INSERT INTO state VALUES (?, ?)", (made_with, os.urandom(8).hex()))
            return self._known()
        mirror = _mirrors.setdefault(str(workspace.root), _Mirror())
        if mirror.generation != state[1]:
            mirror.generation, mirror.signatures = (
                state[1],
                dict(self._database.execute("SELECT path, signature FROM jobs")),
            )
        return mirror.signatures

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._database.execute("BEGIN IMMEDIATE")
        with self._database:
            yield

    @contextmanager
    def _changing(self) -> Iterator[dict[str, int]]:
        """A transaction. It gives the mirror's signatures, which the caller keeps in step."""
        mirror, generation = _mirrors[str(self._workspace.root)], os.urandom(8).hex()
        with self._transaction():
            is_current = self._database.execute("SELECT generation FROM state").fetchone() == (mirror.generation,)
            mirror.generation = ""
            yield mirror.signatures
            self._database.execute("UPDATE state SET generation = ?", [generation])
        mirror.generation = generation if is_current else ""

    def _sort_out(self, paths: list[str], found: dict[str, int]) -> list[str]:
        """Drop the notes that are gone, and keep those that were only touched. Returns the ones to be read."""
        unread = []
        with self._changing() as signatures:
            for path in paths:
                if path not in found:
                    signatures.pop(path, None)
                    self._drop(path)
                elif path in signatures and self._update_signature(path, _to_store(found[path])):
                    signatures[path] = _to_store(found[path])
                else:
                    unread.append(path)
        return unread

    def _update_signature(self, path: str, signature: int) -> bool:
        """False if the note's content has changed."""
        statement = "UPDATE jobs SET signature = ? WHERE path = ? AND revision = ?"
        revision = file_digest(self._workspace.root / path)
        return self._database.execute(statement, (signature, path, revision)).rowcount > 0

    def _store(self, rows: list[tuple[Row, list[str]]], found: dict[str, int]) -> None:
        with self._changing() as signatures:
            for row, words in rows:
                signatures[row.path] = _to_store(found[row.path])
                self._drop(row.path)
                cursor = self._database.execute(_INSERT_ROW, (signatures[row.path], *row))
                if words:
                    self._database.execute(_INSERT_WORDS, (cursor.lastrowid, *words))

    def _drop(self, path: str) -> None:
        self._database.execute("DELETE FROM words WHERE rowid = (SELECT row FROM jobs WHERE path = ?)", [path])
        self._database.execute("DELETE FROM jobs WHERE path = ?", [path])


def _to_store(signature: int) -> int:
    return _UNSETTLED if signature == _NEW else signature
