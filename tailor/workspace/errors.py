"""The one error type. Messages are written safe: they hold no traceback, absolute path or secret."""

import errno
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tailor.workspace.notices import Notice, NoticeText, as_coded, as_notice, code_of, reworded


class Code(StrEnum):
    VALIDATION_ERROR = "VALIDATION_ERROR"
    FILE_NOT_FOUND = "FILE_NOT_FOUND"
    TEMPLATE_NOT_FOUND = "TEMPLATE_NOT_FOUND"
    COMPILE_ERROR = "COMPILE_ERROR"
    FETCH_ERROR = "FETCH_ERROR"
    MODEL_ERROR = "MODEL_ERROR"
    ACCESS_DENIED = "ACCESS_DENIED"
    CONFLICT = "CONFLICT"
    INTERNAL_ERROR = "INTERNAL_ERROR"


class TailorError(Exception):
    def __init__(self, code: Code, message: str, *, retryable: bool = False) -> None:
        self.code = code
        coded = message if code_of(message) else Notice(code.value, message, **as_notice(message).fields)
        self.message: str = reworded(coded, message.encode("utf-8", "replace").decode())
        """Unless it has a code of its own, it has the error's."""
        self.retryable = retryable
        super().__init__(self.message)

    def as_reply(self, *, coded: bool = False) -> dict[str, Any]:
        error = {"code": self.code.value, "message": str(self.message), "retryable": self.retryable}
        return {"error": error | {"notice": as_coded(self.message)} if coded else error}


class OutOfTime(TailorError):
    """An item of a batch that was not reached."""

    def __init__(self) -> None:
        message = "Not done yet, because this call's time ran out. Call again with the items that are left."
        super().__init__(Code.INTERNAL_ERROR, message, retryable=True)


@dataclass(frozen=True)
class Problem:
    """An error as a value, which can be stored, or sent to another process."""

    code: Code
    message: NoticeText
    retryable: bool = False

    @classmethod
    def of(cls, exception: Exception) -> "Problem":
        error = as_tailor_error(exception)
        return cls(error.code, error.message, error.retryable)

    def error(self) -> TailorError:
        return TailorError(self.code, self.message, retryable=self.retryable)


def invalid(message: str) -> TailorError:
    return TailorError(Code.VALIDATION_ERROR, message)


def from_a_newer_release(name: str, version: object) -> TailorError:
    return invalid(Notice("newer_release", f"{name} has version {version}, from a newer release. Upgrade tailor."))


def is_from_a_newer_release(error: TailorError) -> bool:
    return code_of(error.message) == "newer_release"


@contextmanager
def coding_errors(coded: Callable[[str], Notice]) -> Iterator[None]:
    """Gives one code to the many ways in which a file can be broken. Their sentences stay."""
    try:
        yield
    except TailorError as error:
        if not is_from_a_newer_release(error):
            error.message = coded(error.message)
        raise


def cannot_write(name: str, error: OSError) -> TailorError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause, advice = "full", "the disk is full. Free some space and try again"
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        cause, advice = "read_only", "the folder is read-only or not yours. Make it writable and try again"
    elif isinstance(error, FileExistsError | NotADirectoryError | IsADirectoryError):
        cause, advice = "other", "a file stands where a folder belongs, or the reverse. Move it away and try again"
    else:
        cause, advice = "other", error.strerror or "the system refused"
    return TailorError(
        Code.INTERNAL_ERROR, Notice("cannot_write", f"Cannot write {name}: {advice}.", cause=cause), retryable=True
    )


def as_tailor_error(error: Exception) -> TailorError:
    """Give any exception a safe message. A foreign exception's own text may hold paths, so only the log gets it."""
    if isinstance(error, TailorError):
        return error
    logging.getLogger("tailor").debug("Unexpected error", exc_info=error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS):
        return cannot_write("in the workspace", error)
    cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    message = f"Unexpected error ({cause}). Set TAILOR_DEBUG=1 and try again to see where it arose."
    return TailorError(Code.INTERNAL_ERROR, message, retryable=True)


def size_in_words(limit: int) -> str:
    """A limit in bytes, as messages state it."""
    return f"{limit >> 20} MB" if limit >= 1 << 20 else f"{limit >> 10} KB"
