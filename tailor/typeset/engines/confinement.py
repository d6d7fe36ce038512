"""Over HTTP, a compile may read the workspace, the themes and TeX's own files, and nothing else."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tailor.typeset.engines.base import CompileError
from tailor.typeset.engines.processes import SCRATCH
from tailor.workspace.folder import BUNDLED, CACHE, THEMES, Workspace
from tailor.workspace.notices import Notice

_FONTS = (".otf", ".ttf", ".ttc", ".pfb")
_OURS_IN_THE_CACHE = ((CACHE, SCRATCH), (CACHE, "formats"))


def require_inside(workspace: Workspace, name: str, paths: Iterable[Path], tex: Path | None = None) -> None:
    trees = _trees_of(tex) if tex else ()
    for path in paths:
        # TeX's trees hold links to files elsewhere, so there the name counts.
        is_texs = os.path.normpath(path).startswith(trees) and ".." not in path.parts
        if not (is_texs or (tex and path.suffix.lower() in _FONTS) or _is_open(workspace, path.resolve())):
            raise CompileError(
                Notice(
                    "file_out_of_reach",
                    f"{name} reads a file that is hidden or lies outside the workspace, which is refused over HTTP. "
                    "Move that file beside it, or build with `tailor build`.",
                )
            )


def _is_open(workspace: Workspace, real: Path) -> bool:
    if not workspace.really_holds(real):
        return real.is_relative_to(BUNDLED / THEMES)
    parts = real.relative_to(workspace.root.resolve()).parts
    return parts[:2] in _OURS_IN_THE_CACHE or not any(part.startswith(".") for part in parts)


@cache
def _trees_of(program: Path) -> tuple[str, ...]:
    finder = shutil.which("kpsewhich", path=program.parent) or shutil.which("kpsewhich")
    with suppress(OSError, subprocess.TimeoutExpired):
        if finder:
            command = [finder, f"-expand-path=$TEXMF{os.pathsep}$TEXMFCACHE"]
            found = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20, check=False)
            folders = os.fsdecode(found.stdout).strip().split(os.pathsep)
            return tuple(os.path.join(os.path.normpath(one), "") for one in folders if os.path.isabs(one))
    return ()
