"""What all operations have in common."""

import math
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, ConfigDict, Field

from tailor.documents.tools import Tools
from tailor.jobs.tracker import MAX_JOB_ID
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.errors import OutOfTime
from tailor.workspace.folder import Workspace
from tailor.workspace.journal.changes import Actor
from tailor.workspace.notices import CODED as CODED
from tailor.workspace.notices import NoticeText as NoticeText
from tailor.workspace.settings import Settings

if TYPE_CHECKING:  # Only the operations that fetch load an HTTP client.
    from tailor.jobs.importing.fetching import Fetcher

MAX_ITEMS = 1000

IS_PATH = object()
"""Marks a field whose value names a file."""
PathText = Annotated[str, IS_PATH, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*[^\s\x00][^\x00]*$")]
ProfileId = Annotated[str, Field(min_length=1, max_length=64)]
JobId = Annotated[int, Field(ge=1, le=MAX_JOB_ID)]


Warnings = list[NoticeText]


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)


class Retriable(Request):
    op_id: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """Any text of the caller's. The same request with the same `op_id` is carried out only once."""


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


def local_now() -> datetime:
    return datetime.now().astimezone()


@dataclass(frozen=True)
class Call:
    """What a face brings to an operation, beside the request."""

    root: Path
    actor: Actor = field(default=Actor("agent", "tailor call"))
    clock: Callable[[], datetime] = local_now
    cancel: Cancellation = field(default_factory=Cancellation)
    progress: Callable[[int, int, str], None] = lambda done, total, message: None
    waiting: Callable[[], None] = lambda: None
    """Called again and again while another build holds the workspace."""
    fetcher: "Fetcher | None" = None
    """By default the real web."""
    confined: bool = False
    """It comes over HTTP: it names nothing outside the workspace, and sets no program or address."""
    only_looks: bool = False
    """It comes by a view link: it changes nothing, and builds nothing."""
    coded: bool = False
    """Warnings and errors come with their codes and fields, so that the caller can word them itself."""
    deadline: float = math.inf
    """Of `time.monotonic`. After it, a batch begins no further item."""

    def require_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def workspace(self) -> Workspace:
        return Workspace.open(self.root, confined=self.confined)

    def tools(self) -> Tools:
        return Tools.of(self.workspace(), self.clock(), self.cancel)

    def workspace_without_settings(self) -> Workspace:
        """For work that must go on when `tailor.toml` cannot be read, such as a backup."""
        return Workspace(self.root, Settings(), self.confined)

    def new_run_id(self, kind: str) -> str:
        return f"{kind}_{self.clock():%Y%m%d_%H%M%S}_{uuid.uuid4().hex[:8]}"
