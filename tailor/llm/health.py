"""The health log: how each call went, and which key must rest until when. All workspaces and processes share it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, dataclass

from tailor.workspace.errors import TailorError
from tailor.workspace.private import made_private_folder, private_folder

_FILE_NAME = "health-1.sqlite3"
_KEPT = 2000
_TABLE = """
    CREATE TABLE IF NOT EXISTS attempts (
        time REAL, provider TEXT, model TEXT, key TEXT, outcome TEXT, seconds REAL, rests_until REAL, is_told INTEGER
    )
"""


@dataclass(frozen=True)
class Attempt:
    """It holds nothing that was sent or received."""

    time: float
    provider: str
    model: str
    key: str
    """The key's mark; empty where there is none."""
    outcome: str
    seconds: float
    rests_until: float = 0
    is_told: bool = False
    """Whether the provider said how long."""


def record(attempt: Attempt) -> None:
    with _opened() as database:
        row = database.execute("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(attempt)).lastrowid
        database.execute("DELETE FROM attempts WHERE rowid <= ?", [(row or 0) - _KEPT])


def attempts(provider: str | None = None, limit: int = _KEPT) -> list[Attempt]:
    """The latest first."""
    if not (private_folder() / _FILE_NAME).exists():
        return []
    query = "SELECT * FROM attempts WHERE ?1 IS NULL OR provider = ?1 ORDER BY rowid DESC LIMIT ?2"
    with _opened() as database:
        return [Attempt(*row) for row in database.execute(query, [provider, limit])]


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    """A log that cannot be kept stops no call, and a damaged one begins anew."""
    with closing(_connected()) as database, database:
        yield database


def _connected() -> sqlite3.Connection:
    for _ in range(2):
        with suppress(TailorError, OSError, sqlite3.OperationalError):
            database = sqlite3.connect(path := made_private_folder() / _FILE_NAME, timeout=10)
            try:
                database.execute(_TABLE)
                return database
            except sqlite3.DatabaseError as error:
                database.close()
                if not isinstance(error, sqlite3.OperationalError):
                    path.unlink()
    database = sqlite3.connect(":memory:")
    database.execute(_TABLE)
    return database
