"""`.tailor/` holds only what can be made again, so whatever is wrong in it is thrown away."""

import shutil
from contextlib import suppress
from pathlib import Path

from tailor.workspace.errors import cannot_write
from tailor.workspace.folder import CACHE, Workspace


def cache_folder(workspace: Workspace, name: str = "") -> Path:
    folder = workspace.cache / name
    if not folder.is_dir():
        try:
            for level in (workspace.cache, folder):
                if not level.is_dir():
                    with suppress(OSError):
                        level.unlink()
                    level.mkdir(exist_ok=True)
            (workspace.cache / ".gitignore").write_bytes(b"*\n")
        except OSError as error:
            raise cannot_write(f"{CACHE}/", error) from None
    return folder


def discard(path: Path) -> None:
    """Remove a file or a folder of the cache, if that can be done."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
