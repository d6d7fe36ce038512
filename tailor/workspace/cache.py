"""`.tailor/` holds only what can be made again, so whatever is wrong in it is thrown away."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from tailor.workspace.errors import TailorError, cannot_write
from tailor.workspace.folder import CACHE, Workspace
from tailor.workspace.notices import decode_notice, encode_notice

T = TypeVar("T")


def cache_folder(workspace: Workspace, name: str = "") -> Path:
    folder = workspace.cache / name
    if not folder.is_dir():
        try:
            for level in (workspace.cache, folder):
                if not level.is_dir():
                    with suppress(OSError):
                        level.unlink()
                    level.mkdir(exist_ok=True)
        except OSError as error:
            raise cannot_write(f"{CACHE}/", error) from None
        with suppress(OSError):
            (workspace.cache / ".gitignore").write_bytes(b"*\n")
    return folder


def read_cached(workspace: Workspace, key: str, shape: type[T]) -> T | None:
    try:
        return msgspec.json.decode((workspace.cache / key).read_bytes(), type=shape, dec_hook=decode_notice)
    except (OSError, msgspec.MsgspecError, UnicodeError):
        return None


def cache_value(workspace: Workspace, key: str, value: object, *, keep: int | None = None) -> None:
    """`key` is `folder/name`. With `keep`, only that many older files stay. A failure to write is ignored."""
    with suppress(OSError, TailorError):
        if keep:
            for old in sorted(cache_folder(workspace, key.partition("/")[0]).iterdir(), key=os.path.getmtime)[:-keep]:
                discard(old)
        write_to_cache(workspace, key, msgspec.json.encode(value, enc_hook=encode_notice))


def write_to_cache(workspace: Workspace, key: str, data: bytes) -> None:
    """`key` is `folder/name`. The file is replaced at one stroke."""
    staged = cache_folder(workspace, key.partition("/")[0]) / f"{os.urandom(8).hex()}.next"
    try:
        staged.write_bytes(data)
        if (path := workspace.cache / key).is_dir():
            discard(path)
        os.replace(staged, path)
    except OSError as error:
        discard(staged)
        raise cannot_write(f"{CACHE}/", error) from None


def discard(path: Path) -> None:
    """Remove a file or a folder of the cache, if that can be done."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
