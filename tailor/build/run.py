"""What one run of the graph shares among its applications."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path

from tailor.build.materials import Materials
from tailor.build.once import Once
from tailor.build.record import Named
from tailor.build.toolchains import Toolchains
from tailor.typeset.engines import Engines
from tailor.workspace.cancel import Cancellation
from tailor.workspace.digests import digest_of, file_digest
from tailor.workspace.folder import APPLICATIONS, MASTER_RESUME, Workspace


@dataclass(frozen=True)
class Item:
    tracker_path: str
    job_db_id: int | None = None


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
        self.once = Once()

    @cached_property
    def applications(self) -> Path:
        return self.workspace.path(self.applications_dir or APPLICATIONS)

    def materials(self, locator: str = MASTER_RESUME) -> Materials:
        return self.once(("materials", locator), lambda: Materials(self.workspace, locator))


@cache
def renderer_digest() -> str:
    """Our own code is an input too: after an upgrade, a source must become what this release would write."""
    root = Path(__file__).parent.parent
    packages = ("language", "profile", "matching", "compose", "typeset", "build")
    files = sorted(
        path for package in packages for path in (root / package).rglob("*.*") if path.suffix in (".py", ".toml")
    )
    return digest_of([file_digest(path) for path in files])
