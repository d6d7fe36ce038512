"""What one run of the graph shares among its applications."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tailor.build.record import Named
from tailor.build.toolchains import Toolchains
from tailor.typeset.engines import Engines
from tailor.workspace.cancel import Cancellation
from tailor.workspace.digests import digest, digest_of, file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, Workspace

if TYPE_CHECKING:
    from tailor.profile.model import Profile

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    tracker_path: str
    job_db_id: int | None = None


@dataclass(frozen=True)
class MasterResume:
    name: str
    text: str
    digest: str


@dataclass
class Run:
    workspace: Workspace
    now: datetime
    named: Named = field(default_factory=Named)
    applications_dir: str | None = None
    cancel: Cancellation = field(default_factory=Cancellation)

    def __post_init__(self) -> None:
        self.engines = Engines(self.workspace, self.cancel)
        self.toolchains = Toolchains(self.workspace)
        self._results: dict[object, Any] = {}
        self._locks: dict[object, threading.RLock] = {}

    @cached_property
    def applications(self) -> Path:
        return self.workspace.path(self.applications_dir or APPLICATIONS)

    def once(self, key: object, work: Callable[[], T]) -> T:
        """Do shared work a single time in this run. Its error, too, is the same for all who ask."""
        if key not in self._results:
            with self._locks.setdefault(key, threading.RLock()):
                if key not in self._results:
                    try:
                        self._results[key] = work()
                    except TailorError as error:
                        self._results[key] = error
        result: T = self._results[key]
        if isinstance(result, TailorError):
            raise result.with_traceback(None)
        return result

    def master_resume(self, locator: str) -> MasterResume:
        def read() -> MasterResume:
            path = self.workspace.path(locator)
            text = self.workspace.read_text(path)
            return MasterResume(self.workspace.name(path), text, digest(text.encode()))

        return self.once(("master resume", locator), read)

    def profile(self, locator: str) -> "Profile":
        from tailor.profile.master_resume import parse_master_resume

        master = self.master_resume(locator)
        return self.once(("profile", locator), lambda: parse_master_resume(master.text, master.name))


@cache
def renderer_digest() -> str:
    """Our own code is an input too: after an upgrade, a source must become what this release would write."""
    root = Path(__file__).parent.parent
    packages = ("language", "profile", "compose", "typeset")
    files = sorted(path for package in packages for path in (root / package).glob("*.*") if path.suffix != ".pyc")
    return digest_of([file_digest(path) for path in files])
