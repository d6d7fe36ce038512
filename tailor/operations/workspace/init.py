"""Making a folder into a workspace."""

import os
from copy import copy

from tailor.career.home import ProfileHome
from tailor.career.markdown.writing import as_master_resume
from tailor.career.merge import reports
from tailor.career.model import NO_NAME, Profile
from tailor.operations.base import Call, PathText, Reply, Retriable
from tailor.operations.career.ingestion import read_given_cv, set_cv
from tailor.operations.career.latex_import import ImportLatexReply, is_latex, read_latex, store_import
from tailor.operations.career.profile_editing import ProfileDraft, edit_profile, update_outputs
from tailor.operations.journalling import earlier_reply
from tailor.workspace import writes
from tailor.workspace.digests import ABSENT
from tailor.workspace.errors import cannot_write, invalid
from tailor.workspace.folder import APPLICATIONS, BUNDLED, MASTER_RESUME, TRACKERS, Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.settings import Settings

_BLANK_RESUME = b"""\
<!--
Write your career here, once: every resume is made from this file. Remove the marks round this example and make it
your own.

# Your Name
you@example.com | +1 555 0100 | City, Country

## Summary
One or two sentences on what you do.

## Experience
### Title | Employer | City | 2021-03 - present
- What you achieved there.

## Education
### Degree | School | 2014 - 2018

## Skills
- Group: one, two, three
-->
"""


class InitRequest(Retriable):
    cv_path: PathText | None = None
    """A CV (PDF, DOCX, JSON Resume or LaTeX) to write the master resume from. LaTeX also gives the theme."""


class InitReply(Reply):
    created: list[str]
    sample: bool
    """Whether the folder got the sample person and jobs."""
    doubts: list[reports.ReportedDoubt]
    """What was unclear in the CV. A comment in the master resume lists these too."""
    latex: ImportLatexReply | None = None
    """For a CV in LaTeX."""


def init_workspace(call: Call, request: InitRequest) -> InitReply:
    """Give the workspace folder what it lacks, and overwrite nothing.

    A folder with no trackers, no profile and no `cv_path` gets the sample. Any other gets no fictional fact.
    """
    workspace, home = Workspace(call.root, Settings()), ProfileHome()
    if request.cv_path and not home.is_blank(workspace) and not earlier_reply(call, request, "init_workspace"):
        command = "import-latex" if is_latex(request.cv_path) else "build-profile --cv"
        raise invalid(
            Notice(
                "career_exists",
                f"{workspace.root.name} has a profile already, which is left as it is. Name an empty folder, or add "
                f"the CV to that profile with `tailor {command}`.",
            )
        )
    # The CV is read before anything is written, so that a bad file leaves nothing behind.
    cv, latex = None, None
    if request.cv_path and is_latex(request.cv_path):
        latex = read_latex(call, call.workspace() if call.root.is_dir() else workspace, request.cv_path)
    elif request.cv_path:
        cv = _read_cv(workspace, request.cv_path)
    try:
        call.root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(call.root.name, error) from None
    is_new = not (request.cv_path or any(workspace.notes()) or home.exists(workspace))
    files = {"dodo.py": (BUNDLED / "dodo.py").read_bytes()}
    if is_new:
        sample = Workspace(BUNDLED, Settings())
        files |= {sample.locator(path): path.read_bytes() for path in (BUNDLED / MASTER_RESUME, *sample.notes())}
    elif not (request.cv_path or home.exists(workspace)):
        files[MASTER_RESUME] = _BLANK_RESUME
    created = [name for name in files if not os.path.lexists(call.root / name)]
    for name in created:
        writes.write(workspace, call.root / name, files[name], expect=ABSENT)
    for folder in (TRACKERS, APPLICATIONS):
        writes.make_folder(workspace, call.root / folder)
    if latex:
        imported = store_import(call, request, "init_workspace", home, latex)
        created += [MASTER_RESUME, imported.look.template_path]
        return InitReply(created=created, sample=False, doubts=imported.doubts, latex=imported)
    doubts = []
    if cv:
        data, name, profile = cv
        _write_master_resume(call, request, data, name, profile)
        created.append(MASTER_RESUME)
        doubts = reports.doubts_of(profile)
    return InitReply(created=created, sample=is_new, doubts=doubts)


def _read_cv(workspace: Workspace, given: str) -> tuple[bytes, str, Profile]:
    from tailor.career.cv.files import read_cv

    data, name = read_given_cv(workspace, given)
    return data, name, read_cv(data, name).profile


def _write_master_resume(call: Call, request: InitRequest, data: bytes, name: str, profile: Profile) -> None:
    def change(draft: ProfileDraft) -> None:
        named = copy(profile)
        named.name = profile.name or NO_NAME
        set_cv(call, draft, data, name, in_master_resume=True)
        draft.files[MASTER_RESUME] = as_master_resume(named, profile.doubts).encode()
        draft.summary = f"wrote the master resume from {name}"

    edit_profile(call, request, "init_workspace", ProfileHome(), change)
    update_outputs(call, ProfileHome())
