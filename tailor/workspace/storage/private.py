"""The user's own folder, outside every workspace: providers, keys and servers' tokens. Only they can read it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock

from tailor.workspace.errors import Code, TailorError, cannot_write
from tailor.workspace.notices import Notice
from tailor.workspace.storage.stored_files import decode_record, encode_record

CONFIG_DIR_VARIABLE = "TAILOR_CONFIG_DIR"
_VERSION = 1
_FOLDER_LABEL = "your private tailor folder"

T = TypeVar("T", bound=msgspec.Struct)


class PrivateFile(msgspec.Struct):
    version: int = _VERSION


def private_folder() -> Path:
    from platformdirs import user_config_path

    return (
        Path(os.environ.get(CONFIG_DIR_VARIABLE) or user_config_path("tailor", appauthor=False)).expanduser().resolve()
    )


def make_private_folder() -> Path:
    folder = private_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(_FOLDER_LABEL, error) from None
    return folder


def read_private_file(name: str, shape: type[T]) -> T:
    """A missing file reads as an empty one. No error quotes the file's content."""
    try:
        data = (private_folder() / name).read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return shape()
    except OSError as error:
        raise TailorError(
            Code.INTERNAL_ERROR,
            Notice("file_cannot_be_opened", f"Cannot read {name} in {_FOLDER_LABEL}: {error.strerror}."),
        ) from None
    return decode_record(data, f"{name} in {_FOLDER_LABEL}", shape, _VERSION)


@contextmanager
def edit_private_file(name: str, shape: type[T]) -> Iterator[T]:
    """Yield the file's value under a lock, and write it back when the block ends."""
    folder = make_private_folder()
    try:
        with FileLock(folder / f"{name}.lock", timeout=30):
            value = read_private_file(name, shape)
            yield value
            descriptor, staged = tempfile.mkstemp(dir=folder)  # It is readable by its owner alone.
            try:
                with open(descriptor, "wb") as file:
                    file.write(encode_record(value))
                    file.flush()
                    os.fsync(descriptor)
                os.replace(staged, folder / name)
            finally:
                Path(staged).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(_FOLDER_LABEL, error) from None
