"""The files in `.tailor/` through which the career, each job and its evidence reach the later tasks.

They are compressed, so that no search of the workspace, and no agent, takes a hidden or former line for a fact.
"""

import gzip
import zlib
from typing import Literal, TypeVar

import msgspec

from tailor.career.store.paths import CareerPaths, QuarryKind
from tailor.workspace.cache import write_to_cache
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.folder import CACHE, Workspace
from tailor.workspace.notices import Notice, decode_notice, encode_notice

T = TypeVar("T")

CAREERS, JOBS, EVIDENCE = (f"{CACHE}/{name}/" for name in ("careers", "jobs", "evidence"))


def person_file(career: CareerPaths) -> str:
    return f"{CAREERS}{career.id}.json.gz"


def wordings_file(career: CareerPaths, kind: QuarryKind = "cv", further_language: str = "") -> str:
    name = f"{kind}.{further_language}" if further_language else kind
    return f"{CAREERS}{career.id}.{name}.json.gz"


def job_file(label: str) -> str:
    return f"{JOBS}{label}.json.gz"


def evidence_file(label: str) -> str:
    return f"{EVIDENCE}{label}.json.gz"


def compress_json(value: object, order: Literal["deterministic"] | None = None) -> bytes:
    """A value that holds sets needs `order`."""
    return gzip.compress(msgspec.json.encode(value, enc_hook=encode_notice, order=order), compresslevel=1, mtime=0)


def write_cache_file(workspace: Workspace, name: str, data: bytes) -> None:
    write_to_cache(workspace, name.removeprefix(f"{CACHE}/"), data)


def read_cache_file(workspace: Workspace, name: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(
            gzip.decompress((workspace.root / name).read_bytes()), type=shape, dec_hook=decode_notice
        )
    except (OSError, EOFError, zlib.error, msgspec.MsgspecError, UnicodeError):
        raise TailorError(
            Code.INTERNAL_ERROR,
            Notice("build_disturbed", f"{name} changed during the build. Build again."),
            retryable=True,
        ) from None
