"""Content hashes. They decide what is up to date, what was edited, and what a revision is."""

import hashlib
import os
import stat
import time
from pathlib import Path

ABSENT = ""
"""The digest of a file that is not there."""

# A file changed within one tick of the file system's clock can change again and keep its times.
_SETTLED_NS = 2_000_000_000
_MOST_REMEMBERED = 50_000
_remembered: dict[str, tuple[tuple[int, ...], str]] = {}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def text_digest(data: bytes) -> str:
    """The digest of a text file, line ends aside."""
    return digest(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))


def digest_of(*parts: object) -> str:
    """The digest of plain values: strings, numbers, and tuples, lists or dataclasses of them."""
    return digest(ascii(parts).encode())


def file_digest(path: Path | str, *, never_edited: bool = False) -> str:
    """The digest of a file's bytes, or `ABSENT`.

    A process hashes a file once, and again when its inode's change time moves; no program can set that time back.
    Windows has no such time, so there only `never_edited` files, such as TeX's own, are remembered.
    """
    name = os.fspath(path)
    try:
        status = os.stat(name)
        if not stat.S_ISREG(status.st_mode):
            return ABSENT
        signature = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        known = _remembered.get(name)
        if known and known[0] == signature:
            return known[1]
        settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NS
        with open(name, "rb", buffering=0) as file:
            small = status.st_size < 1 << 20
            result = digest(file.read()) if small else hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return ABSENT
    if never_edited or (settled and os.name == "posix"):
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[name] = (signature, result)
    return result
