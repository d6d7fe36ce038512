"""A theme: a folder in `templates/` with design values and templates. A workspace's overrides ours, file by file."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tailor.typeset.dialects import DIALECTS, Dialect
from tailor.typeset.look import Look, look_of
from tailor.workspace.design import Design
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import BUNDLED, THEMES, Workspace
from tailor.workspace.settings import checked, parse_toml

DEFAULT = "classic"
_VALUES = "theme.toml"


@dataclass(frozen=True)
class Theme:
    name: str
    look: Look
    folders: tuple[Path, ...]
    """In which its templates are looked for."""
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
        message = f"There is no theme `{name[:80]}`. Choose one of {known}, or add a folder of that name to {THEMES}/."
        raise TailorError(Code.TEMPLATE_NOT_FOUND, message)
    own, ours = workspace.root / THEMES / name, BUNDLED / THEMES / name
    design, based_on, dates_first = _own_values(workspace, own / _VALUES) if own != ours else (Design(), "", None)
    base = BUNDLED / THEMES / based_on if based_on else ours if ours.is_dir() else BUNDLED / THEMES / DEFAULT
    values = tomllib.loads((base / _VALUES).read_text(encoding="utf-8"))
    del values["version"]
    ours_first = values.pop("dates_first", False)
    design = workspace.settings.design.over(design)
    look = look_of(design, Design(**values), dates_first=ours_first if dates_first is None else dates_first)
    # A new theme that brings a resume for one engine only is not to be set in another look by the other.
    has_resume = any((own / f"resume{suffix}.j2").is_file() for suffix in DIALECTS)
    return Theme(name, look, (own,) if has_resume and base != ours else (own, base), base)


def _own_values(workspace: Workspace, path: Path) -> tuple[Design, str, bool | None]:
    if not path.exists():
        return Design(), "", None
    name, text = workspace.name(path), workspace.read_text(path)
    values = parse_toml(text, name)
    values.pop("version", None)
    based_on, dates_first = values.pop("based_on", ""), values.pop("dates_first", None)
    built_in = sorted(folder.name for folder in (BUNDLED / THEMES).glob("*/"))
    if based_on and based_on not in built_in:
        raise invalid(f"{name}: `based_on` must be one of {', '.join(built_in)}.")
    if not isinstance(dates_first, bool | None):
        raise invalid(f"{name}: `dates_first` must be true or false.")
    return checked(Design, values, text, name), based_on, dates_first
