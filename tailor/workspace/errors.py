"""The one error type. Messages are written safe: they hold no traceback, absolute path or secret."""

import errno
import logging
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tailor.workspace.notices import Notice, NoticeText, as_coded, reworded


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
        safe = message.encode("utf-8", "replace").decode()
        self.message = reworded(message, safe) if isinstance(message, Notice) else safe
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


def cannot_write(name: str, error: OSError) -> TailorError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = "the disk is full. Free some space and try again"
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        advice = "the folder is read-only or not yours. Make it writable and try again"
    elif isinstance(error, FileExistsError | NotADirectoryError | IsADirectoryError):
        advice = "a file stands where a folder belongs, or the reverse. Move it away and try again"
    else:
        advice = error.strerror or "the system refused"
    return TailorError(Code.INTERNAL_ERROR, f"Cannot write {name}: {advice}.", retryable=True)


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
