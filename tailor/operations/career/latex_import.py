"""Importing a LaTeX resume: its career into the master resume, and its look as the workspace's theme."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from tailor.career import held_back
from tailor.career.home import ProfileHome, home_named
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.merge import reports
from tailor.career.merge.into_master import quoted_list
from tailor.career.merge.merging import is_another_person
from tailor.career.merge.resolving import has_master, markdown_text
from tailor.career.tree.derive import derive, without_excluded
from tailor.career.tree.ids import lines_of
from tailor.documents.tools import Tools
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable
from tailor.operations.career.profile_editing import ProfileChanged, ProfileDraft, edit_profile, reply_to_change
from tailor.operations.confining import require_no_upload
from tailor.operations.documents.looks import SetLookRequest, settings_edit
from tailor.typeset.engines.processes import scratch_folder
from tailor.workspace.digests import digest, file_digest
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.folder import THEMES, Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.storage.stored_files import decode_record, encode_record, plan_storing
from tailor.workspace.text import tidy

if TYPE_CHECKING:
    from tailor.documents.own_latex.importing import Imported

_PICTURE = "difference.png"


class _Imports(msgspec.Struct):
    version: int = 1
    printed: dict[str, list[str]] = msgspec.field(default_factory=dict)
    """By a source's name, the keys of what it printed when it was last imported."""


class ImportLatexRequest(Retriable):
    path: PathText
    """The main `.tex` file, or a `.zip` of the project. It is never changed."""
    profile_id: ProfileId | None = None


class ImportedLook(Reply):
    theme: str
    template_path: str
    engine: str
    equal: bool
    """Whether the career, set in the theme, has the text, order, fonts and pixels of the source's own PDF."""
    differences: list[str]
    difference_path: str | None
    """A picture of the first page that differs. Red is only in the person's own, and blue only in the imported one."""
    fixed: list[reports.ReportedDoubt]
    """What was not understood. It stays in the theme, the same for every job."""


class ImportLatexReply(ProfileChanged):
    look: ImportedLook


def import_latex(call: Call, request: ImportLatexRequest) -> ImportLatexReply:
    """Import the person's own LaTeX resume, so that every job is tailored in its look.

    Its career is merged into the master resume, and its look becomes the workspace's theme. Lines that it has
    commented out are `held_back`: ask the person which may print, and pass their answer to `build_profile`.
    """
    home = home_named(request.profile_id)
    imported = read_latex(call, call.workspace(), request.path)
    return store_import(call, request, "import_latex", home, imported)


def is_latex(path: str) -> bool:
    return path.lower().endswith((".tex", ".zip"))


def read_latex(call: Call, workspace: Workspace, given: str) -> "Imported":
    """It works in a folder of its own, so that a failure leaves nothing behind."""
    from tailor.documents.own_latex.importing import import_resume
    from tailor.documents.own_latex.project import Project, unpack

    path = workspace.path(given)
    require_no_upload(workspace, path)
    if not path.is_file():
        raise TailorError(Code.FILE_NOT_FOUND, f"{workspace.name(path)} does not exist. Correct the path.")
    with _working_folder(workspace) as working, scratch_folder(working) as unpacked:
        if path.suffix.lower() == ".zip":
            path = unpack(path, unpacked, path.name)
        return import_resume(Project(working, path), Tools.of(working, call.clock(), call.cancel))


@contextmanager
def _working_folder(workspace: Workspace) -> Iterator[Workspace]:
    """A confined compile must stay in the workspace, which then exists already."""
    if workspace.confined:
        yield workspace
        return
    with tempfile.TemporaryDirectory(prefix="tailor-") as folder:
        yield replace(workspace, root=Path(folder).resolve())


def store_import(
    call: Call, request: Retriable, operation: str, home: ProfileHome, imported: "Imported"
) -> ImportLatexReply:
    """The career, the theme and the setting are one change."""
    workspace = call.workspace()
    files = imported.theme_files | ({_PICTURE: imported.proof.picture} if imported.proof.picture else {})
    theme = _theme_name(workspace, imported.name, files)

    def change(draft: ProfileDraft) -> None:
        draft.summary = f"imported {imported.name} as the theme `{theme}`"
        draft.warnings += imported.warnings
        is_theirs = _take_the_career(call, draft, imported)
        if is_theirs:
            _compare_with_the_last_import(draft, imported)
        paths = {f"{THEMES}/{theme}/{name}": data for name, data in files.items()}
        draft.other_edits += [
            Edit(path, None, data) for path, data in paths.items() if not (workspace.root / path).exists()
        ]
        if is_theirs or not imported.fixed:
            pages = min(imported.pages, 20) if imported.pages > workspace.settings.max_pages else None
            draft.other_edits += settings_edit(workspace, SetLookRequest(theme=theme, max_pages=pages))
        else:
            draft.warnings.append(
                Notice(
                    "theme_about_another",
                    f"The theme `{theme}` has fixed text about {imported.profile.name}, so it is not chosen.",
                    name=imported.profile.name,
                )
            )

    changed = reply_to_change(call, home, edit_profile(call, request, operation, home, change))
    look = ImportedLook(
        theme=theme,
        template_path=f"{THEMES}/{theme}/resume.tex.j2",
        engine=imported.program,
        equal=not imported.proof.differences,
        differences=imported.proof.differences,
        difference_path=f"{THEMES}/{theme}/{_PICTURE}" if imported.proof.picture else None,
        fixed=reports.doubts_of(replace(imported.profile, doubts=imported.fixed)),
    )
    changed.warnings += _warn_of_further_lines(workspace, home, imported)
    known = {doubt.message for doubt in changed.doubts}
    changed.doubts += [
        doubt for doubt in reports.doubts_of(imported.profile) if doubt.message not in known and doubt not in look.fixed
    ]
    return ImportLatexReply(**dict(changed), look=look)


def _take_the_career(call: Call, draft: ProfileDraft, imported: "Imported") -> bool:
    """False if the profile is another person's. Then a review asks which of them it is to be."""
    home, data = draft.home, imported.master_resume.encode()
    if not has_master(home, draft.files):
        draft.files[home.master_resume] = data
        return True
    name = f"{Path(imported.name).stem}.md"
    source = parse_master_resume(imported.master_resume, name)
    draft.given.append((source, data))
    draft.held_back_from = imported.name
    if is_another_person(draft.resolved().profile, source):
        draft.other_edits += plan_storing(draft.before.workspace, data, name, None, call.clock())[1]
        return False
    return True


def _compare_with_the_last_import(draft: ProfileDraft, imported: "Imported") -> None:
    """A line that the source has since changed, deleted or commented out may be untrue, so it is held back."""
    workspace, path = draft.before.workspace, draft.home.latex_imports
    old = workspace.read_if_there(workspace.root / path)
    record = decode_record(old, path, _Imports, _Imports().version) if old else _Imports()
    printed = held_back.printed_keys(imported.master_resume, imported.name)
    draft.withdrawn = frozenset(record.printed.get(imported.name, ())).difference(printed)
    record.printed[imported.name] = printed
    if (new := encode_record(record)) != old:
        draft.other_edits.append(Edit(path, old, new))


def _warn_of_further_lines(workspace: Workspace, home: ProfileHome, imported: "Imported") -> list[str]:
    def printed(text: str) -> list[str]:
        tree = derive(without_excluded(parse_master_resume(tidy(text), home.master_resume))).tree
        return [line.words for line in lines_of(tree)]

    own = set(printed(imported.master_resume))
    master = markdown_text(workspace.read(workspace.root / home.master_resume), home.master_resume)
    if further := [words for words in printed(master) if words not in own]:
        listed = quoted_list(further, limit=10, width=60)
        return [
            Notice(
                "career_has_more",
                f"Your master resume has more than {imported.name} prints, and resumes may have that too: {listed}.",
                lines=[words[:60] for words in further[:10]],
            )
        ]
    return []


def _theme_name(workspace: Workspace, source_name: str, files: dict[str, bytes]) -> str:
    """A theme that differs is never written over, because the person may have edited it."""
    stem = "my-" + (
        re.sub(r"[^a-z0-9]+", "-", Path(source_name).stem.lower()).strip("-")[:40].removeprefix("my-") or "resume"
    )

    def is_free(name: str) -> bool:
        folder = workspace.root / THEMES / name
        is_empty = not any(path.is_file() for path in folder.rglob("*"))
        return is_empty or all(file_digest(folder / one) == digest(data) for one, data in files.items())

    return next(name for name in (stem if at == 1 else f"{stem}-{at}" for at in count(1)) if is_free(name))
