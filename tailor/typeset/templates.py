"""Finding a template: a file of the user's own, or a theme's."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tailor.typeset.dialects import DIALECTS, Dialect
from tailor.workspace.data import shipped
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import BUNDLED, THEMES, Workspace

SKELETON = "data/templates/resume_skeleton"
_ENDINGS = (".tex", ".typ", ".tex.j2", ".typ.j2")


@dataclass(frozen=True)
class Template:
    path: Path
    name: str
    dialect: Dialect
    data: bytes
    built_in: bool

    @property
    def rendered(self) -> bool:
        return self.path.suffix.lower() == ".j2"

    @property
    def design(self) -> dict[str, Any]:
        """What a built-in theme says of itself, in its `theme.toml`."""
        return shipped(str(self.path), "theme.toml") if self.built_in else {}


def skeleton(workspace: Workspace) -> Path | None:
    """The workspace's own default template, if it has one."""
    return next((path for ending in _ENDINGS if (path := workspace.root / f"{SKELETON}{ending}").exists()), None)


def is_theme(workspace: Workspace, name: str) -> bool:
    roots = (workspace.root, BUNDLED)
    return bool(re.fullmatch(r"[\w-]+", name)) and any((root / THEMES / name).is_dir() for root in roots)


def theme_file(workspace: Workspace, theme: str, dialect: Dialect) -> Path | None:
    """A workspace's theme overrides a built-in one of the same name, file by file."""
    if not is_theme(workspace, theme):
        themes = sorted({path.name for root in (workspace.root, BUNDLED) for path in (root / THEMES).glob("*/")})
        message = f"There is no theme `{theme}`. Choose one of {', '.join(themes)}, or add {THEMES}/{theme}/."
        raise TailorError(Code.TEMPLATE_NOT_FOUND, message)
    paths = (root / THEMES / theme / f"resume{dialect.suffix}.j2" for root in (workspace.root, BUNDLED))
    return next((path for path in paths if path.is_file()), None)


def load_template(workspace: Workspace, path: Path) -> Template:
    built_in = path.is_relative_to(BUNDLED / THEMES)
    name = path.relative_to(BUNDLED).as_posix() if built_in else workspace.name(path)
    data = workspace.read(path, missing=Code.TEMPLATE_NOT_FOUND)
    stem = path.name.lower().removesuffix(".j2")
    dialect = DIALECTS.get(Path(stem).suffix)
    if dialect is None and stem != path.name.lower():
        dialect = DIALECTS[".tex" if b"\\documentclass" in data else ".typ"]
    if dialect is None:
        raise invalid(f"{name} is not a template. Its name must end in one of {', '.join(_ENDINGS)}.")
    return Template(path, name, dialect, data, built_in)
