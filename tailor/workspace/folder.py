"""A workspace is a folder. This is where its files are, and how they are named and read."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tailor.workspace.digests import digest_of
from tailor.workspace.errors import Code, TailorError, invalid, size_in_words
from tailor.workspace.notices import Notice
from tailor.workspace.settings import FILE_NAME, Settings, parse_settings
from tailor.workspace.text import decode, tidy

MAX_TEXT_BYTES = 2 << 20
MAX_TREE_BYTES = 8 << 20
MAX_FILE_BYTES = 20 << 20

TRACKERS = "trackers"
MASTER_RESUME = "data/templates/full_resume.md"
APPLICATIONS = "data/applications"
INTERVIEWS = "data/interviews"
QUARRIES = "data/quarry"
LINE_HISTORY = "data/line-history"
NOTES = "data/notes.md"
SKILLS = "data/skills.toml"
THEMES = "templates"
CACHE = ".tailor"
BUILD_STATE = f"{CACHE}/doit-2.sqlite3"

_PACKAGE = Path(__file__).resolve().parent.parent
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""The sample workspace, with the built-in themes: inside a wheel, or the root of a checkout."""


def workspace_root(given: Path | str | None = None, default: Path | str = ".") -> Path:
    return Path(given or os.environ.get("TAILOR_WORKSPACE") or default).expanduser().resolve()


@dataclass(frozen=True)
class Workspace:
    root: Path
    settings: Settings
    confined: bool = False
    """For a caller over HTTP, who may not have files from elsewhere read."""

    @classmethod
    def open(cls, root: Path, *, confined: bool = False) -> "Workspace":
        if not root.is_dir():
            raise TailorError(
                Code.FILE_NOT_FOUND,
                Notice("workspace_gone", f"There is no workspace folder {root.name}. Run `tailor init`."),
            )
        workspace = cls(root, Settings(), confined)
        if not (root / FILE_NAME).exists():
            return workspace
        return replace(workspace, settings=parse_settings(workspace.read_text(root / FILE_NAME)))

    @cached_property
    def cache(self) -> Path:
        """A workspace that cannot be written can still be read, with a cache among the user's own files."""
        own = self.root / CACHE
        if not self.root.is_dir() or os.access(own if own.is_dir() else self.root, os.W_OK):
            return own
        from platformdirs import user_cache_path

        elsewhere = user_cache_path("tailor", appauthor=False) / digest_of(str(self.root))
        with suppress(OSError):
            elsewhere.mkdir(mode=0o700, parents=True, exist_ok=True)
        return elsewhere

    @cached_property
    def _prefix(self) -> str:
        return os.path.join(self.root, "")

    def path(self, given: str) -> Path:
        """The file that a caller means: relative to the workspace or absolute, with either kind of slash."""
        if "\0" in given:
            raise invalid("A path cannot hold a NUL character.")
        joined = os.path.join(self.root, os.path.expanduser(given))
        if "\\" in given and not os.path.lexists(joined):
            joined = joined.replace("\\", "/")
        joined = os.path.normpath(joined)
        return Path(joined if joined.startswith(self._prefix) else os.path.realpath(joined))

    def holds(self, path: Path) -> bool:
        return str(path).startswith(self._prefix)

    def really_holds(self, path: Path) -> bool:
        """With every link followed."""
        return os.path.realpath(path).startswith(os.path.join(os.path.realpath(self.root), ""))

    def locator(self, path: Path) -> str:
        """A path for replies and records: relative to the workspace where it can be. `path` reverses it."""
        name = str(path)
        return name[len(self._prefix) :].replace(os.sep, "/") if name.startswith(self._prefix) else name

    def name(self, path: Path) -> str:
        """A path for messages, which do not tell where anything lies outside the workspace."""
        return self.locator(path) if self.holds(path) else path.name

    def read(self, path: Path, *, limit: int = MAX_TEXT_BYTES, missing: Code = Code.FILE_NOT_FOUND) -> bytes:
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise TailorError(
                    missing, Notice("file_cannot_be_opened", f"{self.name(path)} is not a file. Name a file instead.")
                )
            if status.st_size > limit:
                raise invalid(
                    Notice(
                        "file_too_large",
                        f"{self.name(path)} is larger than the limit of {size_in_words(limit)}. Make it smaller.",
                        limit=size_in_words(limit),
                    )
                )
            with open(path, "rb", buffering=0) as file:
                return file.read()
        except (FileNotFoundError, NotADirectoryError):
            raise TailorError(
                missing, Notice("file_is_gone", f"{self.name(path)} does not exist. Create it, or correct the path.")
            ) from None
        except OSError as error:
            raise TailorError(
                missing, Notice("file_cannot_be_opened", f"Cannot read {self.name(path)}: {error.strerror}.")
            ) from None

    def read_if_there(self, path: Path, *, limit: int = MAX_TEXT_BYTES) -> bytes | None:
        """None only when there is no such file: one that cannot be read must never pass for absent."""
        return self.read(path, limit=limit) if os.path.exists(path) else None

    def read_text(self, path: Path, *, missing: Code = Code.FILE_NOT_FOUND) -> str:
        return tidy(decode(self.read(path, missing=missing), self.name(path)).text)

    def notes(self) -> Iterator[Path]:
        """Every Markdown file under `trackers/`, in a stable order, but for hidden files and folders."""
        for folder, entries in self._note_folders():
            parent = self.root / folder
            yield from (parent / name for name in sorted(entry.name for entry in entries))

    def note_statuses(self) -> Iterator[tuple[str, os.stat_result]]:
        """The locator and status of each note. Every use of the job index calls this, so it must be quick."""
        for folder, entries in self._note_folders():
            for entry in entries:
                try:
                    yield f"{folder}/{entry.name}", entry.stat()
                except OSError:
                    continue

    def _note_folders(self) -> Iterator[tuple[str, list[os.DirEntry[str]]]]:
        walked, queue = set(), [TRACKERS]
        while queue:
            folder = queue.pop()
            if (real := os.path.realpath(self.root / folder)) not in walked:
                walked.add(real)
                with suppress(OSError), _scanned(real) as listing:
                    entries = [entry for entry in listing if entry.name[0] != "."]
                    queue += sorted((f"{folder}/{entry.name}" for entry in entries if entry.is_dir()), reverse=True)
                    yield folder, [one for one in entries if one.name[-3:].lower() == ".md" and not one.is_dir()]


@contextmanager
def _scanned(folder: str) -> Iterator[Iterator[os.DirEntry[str]]]:
    """Through a descriptor where the system can, so that each file's status is found without walking its path."""
    if os.scandir not in os.supports_fd:
        with os.scandir(folder) as listing:
            yield listing
        return
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        with os.scandir(descriptor) as listing:
            yield listing
    finally:
        os.close(descriptor)
