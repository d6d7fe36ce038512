"""The files of a person's LaTeX resume: beside a `.tex` file, or in a `.zip` such as Overleaf exports."""

import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tailor.typeset.dialects import LATEX
from tailor.workspace.errors import invalid, size_in_words
from tailor.workspace.folder import MAX_FILE_BYTES, Workspace
from tailor.workspace.text import decode, tidy

_MOST_FILES, _MOST_BYTES = 2000, 200 << 20
_FONTS = (".otf", ".ttf", ".ttc")
_MAIN_NAMES = ("resume", "cv", "main", "lebenslauf")
_LETTER = re.compile(r"(?i)letter|anschreiben|lettre")


@dataclass(frozen=True)
class Project:
    workspace: Workspace
    main: Path

    @property
    def folder(self) -> Path:
        return self.main.parent

    def data(self, name: str) -> bytes:
        return self.workspace.read(self.folder / name, limit=MAX_FILE_BYTES)

    def text(self, name: str) -> str | None:
        path = self.folder / name
        is_open = not self.workspace.confined or (
            self.workspace.really_holds(path) and "/." not in f"/{name}".replace("/./", "/")
        )
        return tidy(decode(self.workspace.read(path), name).text) if is_open and path.is_file() else None

    def fonts(self, sources: Iterable[str]) -> list[str]:
        """XeTeX does not tell which it read. A source names the folder of these, and how their names begin."""
        typed = LATEX.without_comments("\n".join(sources))
        folders = {"", "fonts", *(name.strip("/") for name in re.findall(r"[\w.-]+(?:/[\w. -]+)*/", typed))}
        letters = re.sub(r"\W", "", typed).lower()
        paths = (path for name in sorted(folders) if ".." not in name for path in (self.folder / name).glob("*"))
        fonts = (path for path in paths if path.suffix.lower() in _FONTS and path.is_file())
        return sorted(
            {
                path.relative_to(self.folder).as_posix()
                for path in fonts
                if re.sub(r"\W", "", path.stem)[:4].lower() in letters
            }
        )


def unpack(archive: Path, into: Path, name: str) -> Path:
    """Returns the main file."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [one for one in opened.infolist() if not re.search(r"(?:^|/)(?:\.[^/]|__MACOSX)", one.filename)]
            if len(members) > _MOST_FILES or sum(one.file_size for one in members) > _MOST_BYTES:
                raise invalid(f"{name} is past the limit of {_MOST_FILES:,} files or {size_in_words(_MOST_BYTES)}.")
            opened.extractall(into, members)
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError, EOFError):
        raise invalid(
            f"{name} is damaged or has a password. Unpack it yourself, and name its main .tex file."
        ) from None
    return _main_file(into, name)


def _main_file(folder: Path, name: str) -> Path:
    def is_whole(path: Path) -> bool:
        return path.is_file() and "\\begin{document}" in LATEX.without_comments(
            path.read_bytes().decode("utf-8", "replace")
        )

    found = sorted(filter(is_whole, folder.rglob("*.tex")))
    found = [path for path in found if not _LETTER.search(path.name)] or found
    if len(found) > 1:
        found = [path for path in found if path.stem.lower() in _MAIN_NAMES] or found
    if len(found) != 1:
        names = ", ".join(str(PurePosixPath(path.relative_to(folder))) for path in found[:6])
        cause = f"has several documents: {names}" if found else "has no .tex file with a \\begin{document}"
        raise invalid(f"{name} {cause}. Unpack it, and name the main file of your resume.")
    return found[0]
