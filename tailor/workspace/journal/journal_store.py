"""`data/journal.db`: its tables, and opening it. It is the user's data, so it is migrated and never thrown away."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tailor.workspace import writes
from tailor.workspace.errors import Code, TailorError, from_a_newer_release
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.storage.databases import open_existing

PATH = "data/journal.db"
REPAIR_ADVICE = (
    "`tailor repair`, in a shell, sets it aside and goes on from the latest backup; your files do not need it."
)

# Append only. The database's `user_version` is how many of these it has had.
MIGRATIONS = (
    """
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        time TEXT NOT NULL,
        actor_class TEXT NOT NULL,
        actor_id TEXT NOT NULL,
        operation TEXT NOT NULL,
        summary TEXT NOT NULL,
        op_id TEXT UNIQUE,
        request TEXT NOT NULL,
        result TEXT NOT NULL,
        undoes INTEGER REFERENCES changes,
        done INTEGER NOT NULL
    );
    CREATE INDEX pending ON changes (id) WHERE NOT done;
    CREATE TABLE files (
        change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
        path TEXT NOT NULL,
        old BLOB,
        new BLOB,
        PRIMARY KEY (change, path)
    );
    CREATE INDEX by_path ON files (path, change);
    CREATE TABLE seen (path TEXT PRIMARY KEY, digest TEXT NOT NULL, content BLOB);
    CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    CREATE TABLE origins (job TEXT PRIMARY KEY, fields TEXT NOT NULL);
    CREATE TABLE reports (row INTEGER PRIMARY KEY, id TEXT UNIQUE, about TEXT, version INTEGER, body TEXT);
    CREATE TABLE reviews (row INTEGER PRIMARY KEY, id TEXT UNIQUE, about TEXT, version INTEGER, body TEXT);
    CREATE TABLE disagreements (row INTEGER PRIMARY KEY, id TEXT UNIQUE, about TEXT, version INTEGER, body TEXT);
    CREATE INDEX reports_about ON reports (about);
    CREATE INDEX reviews_about ON reviews (about);
    CREATE INDEX disagreements_about ON disagreements (about);
    """,
    """
    CREATE TABLE requests (
        id TEXT PRIMARY KEY, stage TEXT, subject TEXT, arguments TEXT, caller TEXT, created REAL, state TEXT,
        place INTEGER, due REAL, claim TEXT, tries INTEGER, answers TEXT, result TEXT
    );
    CREATE INDEX requests_by_state ON requests (state, place);
    CREATE INDEX requests_by_subject ON requests (subject);
    CREATE INDEX requests_by_place ON requests (place);
    """,
)


class DamagedJournal(TailorError):
    def __init__(self, fault: str) -> None:
        super().__init__(
            Code.INTERNAL_ERROR, Notice("history_damaged", f"{PATH} is damaged ({fault}). {REPAIR_ADVICE}")
        )


@contextmanager
def connect_journal(workspace: Workspace) -> Iterator[sqlite3.Connection]:
    """The caller holds the write lock."""
    path = workspace.root / PATH
    keep_out_of_git(workspace)
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            _migrate(database)
            yield database
    except sqlite3.OperationalError as error:
        if "no such table" in str(error):
            raise DamagedJournal(str(error)) from None
        message = f"Cannot use {PATH}: {error}. Check that the disk has room and that the folder is writable."
        raise TailorError(
            Code.INTERNAL_ERROR, Notice("cannot_write", message, cause="full_or_read_only"), retryable=True
        ) from None
    except sqlite3.DatabaseError as error:
        raise DamagedJournal(str(error)) from None


def keep_out_of_git(workspace: Workspace) -> None:
    path = workspace.root / PATH
    if not path.exists() and not (ignore := path.with_name(".gitignore")).exists():
        writes.write(workspace, ignore, f"/{path.name}*\n".encode())


def find_journal_fault(path: Path) -> str | None:
    """Read the whole journal and return what is wrong with it. Raises if it is only locked or unreadable."""
    try:
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            return str(error)
        raise TailorError(
            Code.INTERNAL_ERROR, Notice("file_cannot_be_opened", f"Cannot use {PATH}: {error}."), retryable=True
        ) from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        return str(error)
    if verdict != "ok":
        return "it fails its own check"
    lacking = set(re.findall(r"CREATE TABLE (\w+)", "".join(MIGRATIONS[:version]))) - tables
    return f"it lacks the table {min(lacking)}" if lacking else None


def peek(workspace: Workspace, query: str, *values: str) -> Any:
    """Read one value without taking a lock or creating anything. A missing or damaged journal gives None."""
    path = workspace.root / PATH
    if path.is_file():
        with suppress(sqlite3.Error), open_existing(path) as database:
            row = database.execute(query, values).fetchone()
            return row[0] if row else None
    return None


def recall(workspace: Workspace, key: str) -> str | None:
    """Peek at what `Journal.remember` stored."""
    value: str | None = peek(workspace, "SELECT value FROM memory WHERE key = ?", key)
    return value


def _migrate(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise from_a_newer_release(PATH, version)
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        database.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
