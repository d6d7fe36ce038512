"""What every engine takes and gives."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Protocol

from tailor.typeset.engines.search_path import Reads, SearchPath
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.notices import Notice, code_of

MAX_PDF_BYTES = 50 << 20


@dataclass(frozen=True)
class CompileRequest:
    """The engine compiles `text`, not the file at `path`, so a save during the compile cannot slip in unnoticed."""

    path: Path
    text: str
    search: SearchPath
    time: datetime
    """The PDF's creation time. With the same time and inputs, the bytes are the same."""


@dataclass
class Compiled:
    pdf: bytes
    reads: Reads
    warnings: list[str] = field(default_factory=list)
    missing_characters: list[str] = field(default_factory=list)
    """Those that the font lacks. The PDF's text may have them though its page does not."""


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def signature(self) -> str:
        """Changes whenever the engine might give another result for the same files."""

    def compile(self, job: CompileRequest) -> Compiled: ...


class CompileError(TailorError):
    def __init__(self, message: str) -> None:
        super().__init__(Code.COMPILE_ERROR, message if code_of(message) else Notice("does_not_compile", message))


class TimedOut(CompileError):
    def __init__(self, name: str, seconds: float) -> None:
        message = (
            f"{name}: the compile timed out after {seconds:g} seconds and was stopped. Look for a loop that never "
            "ends, or raise `compile_timeout` in tailor.toml."
        )
        super().__init__(Notice("compile_timed_out", message))
