"""doit's own state, in `.tailor/`: where it lies, and what to do when it is damaged."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from doit.dependency import Dependency, SqliteDB

from tailor.build.checker import checker_for
from tailor.typeset.engines.processes import clear_scratch
from tailor.workspace.cache import discard
from tailor.workspace.concurrency.locks import build_lock
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.folder import BUILD_STATE, CACHE, Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.writes import remove_staged_file

_UNWRITABLE = f"Cannot write {CACHE}/: the disk is full or the folder is read-only. Mend that and try again."
_DAMAGED_ROWS = """
    SELECT count(*) FROM doit
    WHERE typeof(task_data) != 'text' OR NOT json_valid(task_data) OR json_type(task_data) != 'object'
"""


@contextmanager
def locked_state(workspace: Workspace, waiting: Callable[[], None]) -> Iterator[Path]:
    """Take the build lock, clear up after a killed run, and give a database that doit can open."""
    unwritable = TailorError(
        Code.INTERNAL_ERROR, Notice("cannot_write", _UNWRITABLE, cause="full_or_read_only"), retryable=True
    )
    if not workspace.holds(workspace.cache):
        raise unwritable
    with build_lock(workspace, waiting):
        clear_scratch(workspace)
        remove_staged_file(workspace)
        path = workspace.root / BUILD_STATE
        if not _is_sound(path):
            discard(path)
            discard(path.with_name(f"{path.name}-journal"))
            if not _is_sound(path):
                raise unwritable
        yield path


def open_state(workspace: Workspace, path: Path | str) -> Dependency:
    return tolerate_full_disk(Dependency(SqliteDB, str(path), checker_cls=checker_for(workspace)))


def tolerate_full_disk(state: Dependency) -> Dependency:
    """The state is only a cache. If it cannot be saved, the run goes on, and the next one does some work again."""
    state.backend._conn.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
    state.backend.dump = _without_database_errors(state.backend.dump)
    return state


def _without_database_errors(save: Callable[[], None]) -> Callable[[], None]:
    def try_to_save() -> None:
        with suppress(sqlite3.Error):
            save()

    return try_to_save


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS doit (task_id text not null primary key, task_data json)")
            intact = database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            return intact and database.execute(_DAMAGED_ROWS).fetchone() == (0,) and os.access(path, os.W_OK)
    except (sqlite3.Error, UnicodeError):
        return False
