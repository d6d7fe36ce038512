"""The folders in which a source's other files are looked for, and what a compile read."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tailor.workspace.concurrency.lazy import lazy
from tailor.workspace.digests import ABSENT, file_digest

_NEVER_LOADED = (".md", ".log", ".aux", ".out", ".fls", ".gz", ".fdb_latexmk", ".j2", ".typ", ".yaml", ".bak", "~")
_OUR_OWN = frozenset(
    ("record.json", *(stem + suffix for stem in ("resume", "cover-letter", "cv") for suffix in (".tex", ".pdf")))
)
_FONT_ENDINGS = (".ttf", ".otf", ".ttc")
_TEX_ENDINGS = (".tex", ".sty", ".cls", ".clo", ".cfg", ".def", ".fd", ".ldf")


@dataclass(frozen=True)
class SearchPath:
    folders: tuple[Path, ...]
    """The source's own folder, then the template's."""
    works_in: Path | None = None
    """Where TeX runs, if not in the first. A class may name its fonts by a path from there."""

    def find(self, name: str) -> Path | None:
        return next((path for folder in self.folders if os.path.isfile(path := folder / name)), None)

    def digest(self, name: str) -> str:
        path = self.find(name)
        return file_digest(path) if path else ABSENT

    def name_of(self, path: Path) -> str | None:
        """The name under which a file in these folders is found."""
        names = (path.relative_to(folder).as_posix() for folder in self.folders if path.is_relative_to(folder))
        return next((name for name in names if self.find(name) == path), None)

    def first_changed_file(self, files: Mapping[str, str]) -> str | None:
        return next((name for name, digest in files.items() if self.digest(name) != digest), None)

    def shadowing(self, system_names: frozenset[str]) -> frozenset[str]:
        """Files here that TeX would take in place of its own of the same name."""
        return self._names & system_names

    def candidates(self, name: str) -> list[Path]:
        """Where it is looked for, up to the place at which it is found."""
        paths = [Path(os.path.normpath(folder / name)) for folder in self.folders]
        found = next((at for at, path in enumerate(paths) if os.path.isfile(path)), len(paths))
        return paths[: found + 1]

    @lazy
    def fonts(self) -> list[str]:
        names = list(self._names)
        if "fonts" in self._names:
            names += [f"fonts/{name}" for name in _listing(folder / "fonts" for folder in self.folders)]
        return sorted(name for name in names if name.lower().endswith(_FONT_ENDINGS))

    @lazy
    def _names(self) -> frozenset[str]:
        return _listing(self.folders)


@dataclass
class Reads:
    local: dict[str, str] = field(default_factory=dict)
    """Digests by name on the search path. `ABSENT` marks a file that was looked for and not found."""
    system: dict[str, str] = field(default_factory=dict)
    """Digests by absolute path."""

    def __or__(self, other: "Reads") -> "Reads":
        return Reads(self.local | other.local, self.system | other.system)


def loadable_names(folder: str | Path) -> set[str]:
    """The names in a folder that an engine could load."""
    return {name for name in _listing([folder]) - _OUR_OWN if name[0] != "." and not name.endswith(_NEVER_LOADED)}


def is_loaded_unnamed(name: str) -> bool:
    """Whether an engine may load such a file though the source does not name it, as it does a package or a font."""
    return name == "fonts" or name.lower().endswith((*_FONT_ENDINGS, *_TEX_ENDINGS))


def system_unchanged(files: Mapping[str, str]) -> bool:
    return all(file_digest(path, never_edited=True) == digest for path, digest in files.items())


def base_names(paths: Iterable[str]) -> frozenset[str]:
    return frozenset(map(os.path.basename, paths))


def _listing(folders: Iterable[str | Path]) -> frozenset[str]:
    names: set[str] = set()
    for folder in folders:
        with suppress(OSError):
            names.update(os.listdir(folder))
    return frozenset(names)
