"""Locks across processes. The system releases each when its holder dies."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from tailor.workspace.cache import cache_folder, discard
from tailor.workspace.errors import Code, TailorError, cannot_write
from tailor.workspace.folder import CACHE, Workspace
from tailor.workspace.notices import Notice

_WRITE_WAIT_SECONDS = 30
# Threads queue here, where waking is immediate; the file lock can only be polled.
_writers = threading.RLock()
_held: set[str] = set()


def build_lock(workspace: Workspace, waiting: Callable[[], None]) -> AbstractContextManager[None]:
    """Held for one run of the graph. `waiting` is called while another run holds it, and may raise to give up."""
    return _held_long(_lock(workspace, "build.lock"), waiting)


def backup_lock(workspace: Workspace, waiting: Callable[[], None]) -> AbstractContextManager[None]:
    return _held_long(_lock(workspace, "backup.lock"), waiting)


@contextmanager
def _held_long(lock: BaseFileLock, waiting: Callable[[], None]) -> Iterator[None]:
    while not _acquire(lock, 0.1):
        waiting()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def write_lock(workspace: Workspace) -> Iterator[None]:
    """Held for the moment in which files are checked and replaced. A thread may take it again."""
    with _writers:
        if (key := str(workspace.root)) in _held:
            yield
            return
        lock = _lock(workspace, "write.lock")
        if not _acquire(lock, _WRITE_WAIT_SECONDS):
            message = Notice(
                "workspace_busy", "Another tailor process is stuck writing to this workspace. Stop it and try again."
            )
            raise TailorError(Code.INTERNAL_ERROR, message, retryable=True)
        _held.add(key)
        try:
            yield
        finally:
            _held.discard(key)
            lock.release()


def _lock(workspace: Workspace, name: str) -> BaseFileLock:
    path = cache_folder(workspace) / name
    if path.is_dir() or path.is_symlink():
        discard(path)
    return FileLock(path, thread_local=False)


def _acquire(lock: BaseFileLock, seconds: float) -> bool:
    try:
        lock.acquire(timeout=seconds, poll_interval=0.005)
    except Timeout:
        return False
    except OSError as error:
        raise cannot_write(f"{CACHE}/", error) from None
    return True
