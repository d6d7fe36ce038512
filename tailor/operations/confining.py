"""What a request over HTTP may name: files of the workspace that are neither hidden nor run, and no program."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel

from tailor.operations.base import IS_PATH
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import TRACKERS, Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.storage.stored_files import DOCUMENTS

_ONLY_DATA = (".pdf", ".docx", ".png", ".jpg", ".csv", ".xlsx", ".txt")
_RUN_OR_OBEYED = (".py", ".pyc", ".pyw", ".pth", ".so", ".pyd", ".dll", ".exe", ".bat", ".cmd", ".toml", ".cfg", ".cnf")


def confine(workspace: Workspace, request: BaseModel) -> None:
    if getattr(request, "pdflatex_cmd", None):
        raise invalid("`pdflatex_cmd` cannot be set over HTTP. Set `engine` in tailor.toml.")
    # Bytes of a caller's choice could else become a template or a module, which a later build in the shell would run.
    if getattr(request, "into", None):
        raise invalid("A backup cannot be restored over HTTP. Run `tailor backup restore`.")
    if not (getattr(request, "save_as", None) or ".pdf").lower().endswith(_ONLY_DATA):
        raise invalid(f"Over HTTP, `save_as` must end in one of {', '.join(_ONLY_DATA)}.")
    for name, given in _paths_in(request):
        path = workspace.path(given)
        if name == "resume_template_path" and not _is_a_template(workspace, path):
            raise invalid(f"Over HTTP, `{name}` cannot name a stored file or a tracker.")
        if not workspace.really_holds(path) and path.resolve() != workspace.root:
            raise invalid(
                Notice(
                    "file_out_of_reach", f"`{name}` must lie in the workspace: over HTTP, no other file can be named."
                )
            )
        for one in (path, path.resolve()):
            parts = one.relative_to(workspace.root).parts if one.is_relative_to(workspace.root) else ()
            if any(part.startswith(".") or part.lower().rstrip(". ").endswith(_RUN_OR_OBEYED) for part in parts):
                raise invalid(
                    Notice(
                        "file_out_of_reach",
                        f"`{name}` names a hidden file, a program or a setting, which cannot be done over HTTP.",
                    )
                )


def require_no_upload(workspace: Workspace, source: Path) -> None:
    """TeX tells only afterwards what it read, and Lua need not tell at all, so no compile can make an upload safe."""
    if workspace.confined and not _is_a_template(workspace, source):
        raise TailorError(
            Code.ACCESS_DENIED,
            Notice(
                "latex_needs_terminal",
                "A LaTeX source is a program, so one that came over HTTP is never run. In a terminal, "
                "in the workspace, "
                "run `tailor import-latex` with the path of your own copy.",
            ),
        )


def _is_a_template(workspace: Workspace, path: Path) -> bool:
    real = Path(str(path.resolve()).lower())
    return not any(real.is_relative_to(str((workspace.root / one).resolve()).lower()) for one in (DOCUMENTS, TRACKERS))


def _paths_in(model: BaseModel) -> Iterator[tuple[str, str]]:
    for name, field in type(model).model_fields.items():
        value = getattr(model, name)
        for one in value if isinstance(value, list) else [value]:
            if isinstance(one, BaseModel):
                yield from _paths_in(one)
            elif isinstance(one, str) and (IS_PATH in field.metadata or _is_a_path(field.annotation)):
                yield name, one


def _is_a_path(annotation: Any) -> bool:
    return any(part is IS_PATH or _is_a_path(part) for part in get_args(annotation))
