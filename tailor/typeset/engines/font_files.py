"""The font files that come with tailor, for Typst, xelatex and lualatex."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_NO_LICENCE = ("Fontin",)


@cache
def theme_font_folders() -> list[str]:
    package = find_spec("rendercv_fonts")
    folders = Path(package.origin).parent.glob("[A-Z]*/") if package and package.origin else []
    return sorted(str(folder) for folder in folders if folder.name not in _NO_LICENCE)
