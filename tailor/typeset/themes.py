"""Themes: folders in `templates/` with design values and templates. A workspace's files override built-in ones."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tailor.typeset.dialects import DIALECTS, Dialect
from tailor.typeset.look import Look, make_look
from tailor.workspace.design import Design
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import BUNDLED, THEMES, Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.settings import parse_toml, validate_toml

DEFAULT_THEME = "classic"
_THEME_FILE = "theme.toml"


@dataclass(frozen=True)
class Theme:
    name: str
    look: Look
    folders: tuple[Path, ...]
    """Where to look for its templates."""
    base: Path
    """The built-in theme that gives what it lacks."""

    def file(self, stem: str, dialect: Dialect) -> Path | None:
        paths = (folder / f"{stem}{dialect.suffix}.j2" for folder in self.folders)
        return next((path for path in paths if path.is_file()), None)


def theme_names(workspace: Workspace) -> list[str]:
    return sorted({path.name for root in (workspace.root, BUNDLED) for path in (root / THEMES).glob("*/")})


def is_theme(workspace: Workspace, name: str) -> bool:
    roots = (workspace.root, BUNDLED)
    return bool(re.fullmatch(r"[\w-]+", name)) and any((root / THEMES / name).is_dir() for root in roots)


def load_theme(workspace: Workspace, name: str) -> Theme:
    if not is_theme(workspace, name):
        known = ", ".join(theme_names(workspace))
        message = Notice(
            "theme_unusable",
            f"There is no theme `{name[:80]}`. Choose one of {known}, or add a folder of that name to {THEMES}/.",
            name=name[:80],
        )
        raise TailorError(Code.TEMPLATE_NOT_FOUND, message)
    own, built_in = workspace.root / THEMES / name, BUNDLED / THEMES / name
    design, based_on, dates_first = Design(), "", None
    if own != built_in and (own / _THEME_FILE).exists():
        design, based_on, dates_first = _read_own_theme_file(workspace, own / _THEME_FILE)
    if not based_on:
        based_on = name if built_in.is_dir() else DEFAULT_THEME
    base = BUNDLED / THEMES / based_on
    values = tomllib.loads((base / _THEME_FILE).read_text(encoding="utf-8"))
    del values["version"]
    base_dates_first = values.pop("dates_first", False)
    design = workspace.settings.design.over(design)
    look = make_look(design, Design(**values), dates_first=base_dates_first if dates_first is None else dates_first)
    # A new theme with a resume for only one engine must not fall back to its base's look under the other engine.
    has_resume = any((own / f"resume{suffix}.j2").is_file() for suffix in DIALECTS)
    return Theme(name, look, (own,) if has_resume and base != built_in else (own, base), base)


def _read_own_theme_file(workspace: Workspace, path: Path) -> tuple[Design, str, bool | None]:
    """Return its design values, its `based_on` and its `dates_first`."""
    name, text = workspace.name(path), workspace.read_text(path)
    values = parse_toml(text, name)
    values.pop("version", None)
    based_on, dates_first = values.pop("based_on", ""), values.pop("dates_first", None)
    built_in = sorted(folder.name for folder in (BUNDLED / THEMES).glob("*/"))
    if based_on and based_on not in built_in:
        raise invalid(Notice("design_broken", f"{name}: `based_on` must be one of {', '.join(built_in)}."))
    if not isinstance(dates_first, bool | None):
        raise invalid(Notice("design_broken", f"{name}: `dates_first` must be true or false."))
    return validate_toml(Design, values, text, name), based_on, dates_first
