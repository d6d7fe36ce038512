"""Safe writes: a file is the old one or the new one, never half of either, and never someone else's edit lost."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from tailor.workspace.cache import cache_folder, discard
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.digests import ABSENT, digest, file_digest
from tailor.workspace.errors import Code, TailorError, cannot_write
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice

_STAGING = "staging"


def write(
    workspace: Workspace, path: Path, data: bytes, *, expect: str | None = None, through_links: bool = True
) -> None:
    """Replace a file at one stroke.

    `expect` is the digest that the caller last saw, or `ABSENT`. If the file has another by now, the result is a
    `CONFLICT` and nothing is written.
    """
    target = Path(os.path.realpath(path)) if through_links and path.is_symlink() else path
    with write_lock(workspace), _explained(workspace, path):
        if not os.path.isdir(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            # Staged in the cache, so that a kill leaves nothing among the user's files.
            _stage_and_rename(workspace, cache_folder(workspace, _STAGING) / "next", target, data, expect)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            _stage_and_rename(workspace, target.with_name(f".{target.name}.next"), target, data, expect)


def create(workspace: Workspace, path: Path, data: bytes) -> None:
    """A file at a place that the caller chose. One that is there already stays."""
    if os.path.lexists(path) and file_digest(path) != digest(data):
        raise TailorError(Code.CONFLICT, f"{workspace.name(path)} exists, and is left as it is. Name another file.")
    if not os.path.lexists(path):
        write(workspace, path, data, expect=ABSENT)


def free_path(folder: Path, stem: str, suffix: str = "") -> Path:
    """`stem`, or else `stem_2` and so on."""
    stems = chain([stem], (f"{stem}_{number}" for number in count(2)))
    return next(path for one in stems if not os.path.lexists(path := folder / f"{one}{suffix}"))


def remove_empty_folders(folder: Path) -> None:
    """Remove a folder, and those in it, where they are empty."""
    for inner, _, _ in os.walk(folder, topdown=False):
        with suppress(OSError):
            os.rmdir(inner)


def remove(workspace: Workspace, path: Path, *, expect: str) -> None:
    with write_lock(workspace), _explained(workspace, path):
        _require(workspace, path, expect)
        path.unlink(missing_ok=True)


def make_folder(workspace: Workspace, path: Path) -> None:
    with _explained(workspace, path):
        path.mkdir(parents=True, exist_ok=True)


def back_up(workspace: Workspace, folder: Path, name: str, data: bytes, now: datetime) -> Path:
    """Keep `data` in a dated file in `folder`, unless a backup there holds it already."""
    wanted = digest(data)
    with write_lock(workspace):
        for earlier in sorted(folder.glob(f"*-{name}")):
            if file_digest(earlier) == wanted:
                return earlier
        stamp = now.strftime("%Y-%m-%d-%H%M%S")
        stamps = chain([stamp], (f"{stamp}.{number}" for number in count(1)))
        path = next(path for one in stamps if not (path := folder / f"{one}-{name}").exists())
        write(workspace, path, data)
        return path


def remove_staged_file(workspace: Workspace) -> None:
    """Remove what a killed writer left."""
    with write_lock(workspace):
        discard(workspace.cache / _STAGING / "next")


def _stage_and_rename(workspace: Workspace, staged: Path, target: Path, data: bytes, expect: str | None) -> None:
    try:
        discard(staged)
        with staged.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, staged)
        if expect is not None:
            _require(workspace, target, expect)
        _rename(workspace, staged, target)
    except BaseException:
        discard(staged)
        raise


def _rename(workspace: Workspace, staged: Path, target: Path) -> None:
    try:
        os.replace(staged, target)
    except OSError as error:
        refused = isinstance(error, PermissionError) or error.errno in (errno.EBUSY, errno.ETXTBSY)
        if not (refused and target.is_file() and os.access(target.parent, os.W_OK)):
            raise
        raise TailorError(
            Code.INTERNAL_ERROR,
            Notice(
                "file_locked",
                f"Cannot replace {workspace.name(target)}: it is locked, probably because it is open in a viewer or "
                "another program. Close it and try again; the old file is intact.",
                name=target.name,
            ),
            retryable=True,
        ) from None


def _require(workspace: Workspace, path: Path, expect: str) -> None:
    if file_digest(path) != expect:
        message = f"{workspace.name(path)} was changed by someone else just now, and is left as it is. Try again."
        raise TailorError(Code.CONFLICT, Notice("changed_meanwhile", message), retryable=True)


@contextmanager
def _explained(workspace: Workspace, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(workspace.name(path), error) from None
