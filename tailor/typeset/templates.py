"""Loading a template, which is a file of the user's own or of a theme."""

import re
from dataclasses import dataclass
from pathlib import Path

from tailor.typeset.dialects import DIALECTS, Dialect
from tailor.typeset.look import Look
from tailor.workspace.errors import Code, invalid
from tailor.workspace.folder import BUNDLED, THEMES, Workspace
from tailor.workspace.notices import Notice

_ENDINGS = (".tex", ".typ", ".tex.j2", ".typ.j2")
IMPORTED_MARK = "{# Imported by tailor from"
_EXTENDS_BASE_PAGE = re.compile(rb"""\{%-?\s*extends\s+["']page\.(?:tex|typ)\.j2["']""")


@dataclass(frozen=True)
class Template:
    path: Path
    name: str
    dialect: Dialect
    data: bytes
    built_in: bool
    folders: tuple[Path, ...]
    """Where to look for the templates that it includes."""

    @property
    def rendered(self) -> bool:
        return self.path.suffix.lower() == ".j2"

    @property
    def extends_base_page(self) -> bool:
        """Whether it extends `page.tex.j2` or `page.typ.j2`. Then it can set letters, and its margins are known."""
        return bool(_EXTENDS_BASE_PAGE.search(self.data))

    @property
    def is_imported(self) -> bool:
        """Whether it was made of the person's own source. Then its fonts stay as they are."""
        return IMPORTED_MARK.encode() in self.data

    @property
    def sets_letters(self) -> bool:
        return self.extends_base_page or self.is_imported

    def loads(self, look: Look) -> bytes:
        """A text that names the TeX packages which its sources need."""
        page = self.part("page.tex.j2") if self.extends_base_page else None
        if not page:
            return self.data
        font = f"\n\\usepackage{{{look.font.latex}}}" if look.font.latex else ""
        return self.data + page.read_bytes() + font.encode()

    def part(self, name: str) -> Path | None:
        return next((path for folder in self.folders if (path := folder / name).is_file()), None)


def find_skeleton(workspace: Workspace, stem: str = "resume") -> Path | None:
    """The workspace's own default template, if it has one."""
    paths = (workspace.root / f"data/templates/{stem}_skeleton{ending}" for ending in _ENDINGS)
    return next((path for path in paths if path.exists()), None)


def load_template(workspace: Workspace, path: Path) -> Template:
    built_in = path.is_relative_to(BUNDLED / THEMES)
    name = path.relative_to(BUNDLED).as_posix() if built_in else workspace.name(path)
    data = workspace.read(path, missing=Code.TEMPLATE_NOT_FOUND)
    stem = path.name.lower().removesuffix(".j2")
    dialect = DIALECTS.get(Path(stem).suffix)
    if dialect is None and stem != path.name.lower():
        dialect = DIALECTS[".tex" if b"\\documentclass" in data else ".typ"]
    if dialect is None:
        raise invalid(
            Notice("design_broken", f"{name} is not a template. Its name must end in one of {', '.join(_ENDINGS)}.")
        )
    return Template(path, name, dialect, data, built_in, (path.parent, BUNDLED / THEMES))
