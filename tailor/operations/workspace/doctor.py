"""Whether this machine and this workspace can build."""

import os
import platform
from collections.abc import Callable
from importlib.metadata import version
from typing import Literal

from tailor import __version__
from tailor.career.home import ProfileHome, list_profile_homes
from tailor.career.store.loading import load_profile
from tailor.career.store.paths import career_paths, paths_of
from tailor.career.store.quarries import load_quarry
from tailor.documents.tools import Tools
from tailor.jobs.tracker import all_trackers
from tailor.language.vocabulary import vocabulary_of
from tailor.operations.base import Call, Reply, Request
from tailor.typeset.dialects import LATEX, TYPST
from tailor.typeset.engines.base import CompileRequest
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.engines.tex import HOW_TO_INSTALL
from tailor.typeset.pdf import read_pdf
from tailor.typeset.templates import find_skeleton, load_template
from tailor.typeset.themes import DEFAULT_THEME, load_theme
from tailor.workspace.concurrency.locks import build_lock, write_lock
from tailor.workspace.errors import TailorError, as_tailor_error
from tailor.workspace.folder import Workspace
from tailor.workspace.journal import journal_store
from tailor.workspace.notices import Notice, NoticeText, joined
from tailor.workspace.settings import Settings
from tailor.workspace.storage import archives

CheckLevel = Literal["ok", "warning", "problem"]
Finding = tuple[CheckLevel, str]


class DoctorRequest(Request):
    pass


class Check(Reply):
    name: str
    level: CheckLevel
    detail: NoticeText


class DoctorReply(Reply):
    ok: bool
    """False if any check found a problem."""
    checks: list[Check]


def doctor(call: Call, request: DoctorRequest) -> DoctorReply:
    """Check the settings, master resume, template, trackers and engines, and say how to mend what is wrong."""
    checks = [Check(name="tailor", level="ok", detail=f"{__version__}, on Python {platform.python_version()}")]
    try:
        workspace = call.workspace()
    except TailorError as error:
        checks.append(Check(name="workspace", level="problem", detail=error.message))
        workspace = Workspace(call.root, Settings())
    if call.root.is_dir():
        tools = Tools.of(workspace, call.clock(), call.cancel)
        checks += [run_check(name, examine, tools) for name, examine in _ALL_CHECKS.items()]
    return DoctorReply(ok=all(check.level != "problem" for check in checks), checks=checks)


def run_check(name: str, examine: Callable[[Tools], Finding], tools: Tools) -> Check:
    try:
        level, detail = examine(tools)
    except Exception as error:  # The other checks must still run.
        level, detail = "problem", as_tailor_error(error).message
    return Check(name=name, level=level, detail=detail)


def _check_folder(tools: Tools) -> Finding:
    if not os.access(tools.workspace.root, os.W_OK):
        return "problem", Notice("workspace_read_only", "The workspace is read-only. Make it writable.")
    return "ok", Notice("workspace_writable", "writable")


def _check_folder_for_doit(tools: Tools) -> Finding:
    level, detail = _check_folder(tools)
    if level != "ok":
        return level, detail
    if not (tools.workspace.root / "dodo.py").is_file():
        return "warning", "There is no dodo.py, which `doit tailor` needs. `tailor init` adds it."
    return "ok", "writable, with a dodo.py"


def _check_master_resume(tools: Tools) -> Finding:
    if not ProfileHome().exists(tools.workspace) or ProfileHome().is_blank(tools.workspace):
        advice = "Write data/templates/full_resume.md, or use `build_profile` with a CV, or `create_profile`."
        return "problem", Notice("no_profile", f"There is no profile yet. {advice}")
    own_template = find_skeleton(tools.workspace)
    if own_template and own_template.suffix != ".j2":
        return "ok", Notice("career_is_context", f"{ProfileHome().master_resume}, as context for a plain template")
    profile = load_profile(tools.workspace, career_paths(tools.workspace), tools.now)
    if warnings := [*profile.review_warnings, *profile.warnings]:
        return "warning", joined(warnings)
    return "ok", Notice("career_sections", f"{len(profile.facts.sections)} sections", count=len(profile.facts.sections))


def _check_quarries(tools: Tools) -> Finding:
    count, warnings = 0, []
    for home in list_profile_homes(tools.workspace):
        paths = paths_of(tools.workspace, home)
        for path in paths.quarries:
            profile = load_profile(tools.workspace, paths, tools.now)
            kind, language, _ = path.name.split(".")
            count += 1
            warnings += load_quarry(profile, "cv" if kind == "cv" else "letter", language).career.warnings
    return ("warning", joined(warnings[:5])) if warnings else ("ok", Notice("wordings_sound", f"{count} edited"))


def _check_journal(tools: Tools) -> Finding:
    path = tools.workspace.root / journal_store.PATH
    if not path.exists():
        if archives.any_archive_has_history(tools.workspace):
            return "warning", Notice(
                "history_gone", f"{journal_store.PATH} is gone. `tailor repair` brings back the latest backup's."
            )
        return "ok", Notice("history_changes", "none yet", count=0)
    with write_lock(tools.workspace):
        if fault := journal_store.find_journal_fault(path):
            raise journal_store.DamagedJournal(fault)
        with journal_store.connect_journal(tools.workspace) as database:
            count = database.execute("SELECT count(*) FROM changes").fetchone()[0]
    return "ok", Notice("history_changes", f"{count:,} changes", count=count)


def _check_skills(tools: Tools) -> Finding:
    return "ok", f"{len(vocabulary_of(tools.workspace).skills):,} in the vocabulary"


def _check_template(tools: Tools) -> Finding:
    workspace = tools.workspace
    if own_template := find_skeleton(workspace):
        template = load_template(workspace, own_template)
        path = own_template.with_name(f"resume{template.dialect.suffix}")
        text = workspace.read_text(own_template)
        tools.engines.engine_for(CompileRequest(path, text, SearchPath((path.parent,)), tools.now))
        return "ok", template.name
    return "ok", f"the theme `{load_theme(workspace, workspace.settings.theme).name}`"


def _check_trackers(tools: Tools) -> Finding:
    trackers = all_trackers(tools.workspace)
    if errors := [tracker.message for tracker in trackers.values() if isinstance(tracker, TailorError)]:
        return "problem", f"{len(errors)} of {len(trackers)} cannot be read. {' '.join(errors[:5])}"
    return ("ok", f"{len(trackers)} readable") if trackers else ("warning", "There are none in trackers/ yet.")


def _check_tex(tools: Tools) -> Finding:
    if tools.workspace.settings.engine not in ("auto", "typst"):
        tools.engines.tex()
    theme = load_theme(tools.workspace, DEFAULT_THEME)
    template = load_template(tools.workspace, theme.base / f"resume{LATEX.suffix}.j2")
    if lacking := tools.engines.why_pdflatex_cannot(template.loads(theme.look)):
        level: CheckLevel = "ok" if tools.workspace.settings.engine == "typst" else "warning"
        return level, f"{lacking}, so themes are set with Typst. For .tex sources, install TeX: {HOW_TO_INSTALL}."
    return "ok", f"{tools.engines.tex().name}, with the packages that the built-in theme needs"


def _check_typst(tools: Tools) -> Finding:
    root = tools.workspace.root
    trial = CompileRequest(root / "trial.typ", "Trial", SearchPath((root,)), tools.now)
    with build_lock(tools.workspace, tools.cancel.check):
        compiled = tools.engines.engine(TYPST).compile(trial)
    if "Trial" not in read_pdf(compiled.pdf, "The trial page").text:
        return "problem", "A trial page does not read back. Reinstall tailor."
    return "ok", f"{version('typst')}, embedded; a trial page reads back"


FILE_CHECKS = {
    "folder": _check_folder,
    "master resume": _check_master_resume,
    "quarries": _check_quarries,
    "journal": _check_journal,
}
_ALL_CHECKS = {
    **FILE_CHECKS,
    "folder": _check_folder_for_doit,
    "skills": _check_skills,
    "template": _check_template,
    "trackers": _check_trackers,
    "TeX": _check_tex,
    "Typst": _check_typst,
}
