"""The TeX engines: which program may run, and compiling from a dumped preamble where that gives the same PDF."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tailor.typeset.dialects import LATEX
from tailor.typeset.engines.base import Compiled, CompileError, CompileRequest, TimedOut
from tailor.typeset.engines.processes import scratch_folder
from tailor.typeset.engines.search_path import Reads
from tailor.typeset.engines.tex_formats import PreambleCache, family_of, split_preamble, uncompress
from tailor.typeset.engines.tex_run import TexRun
from tailor.typeset.pdf import look_the_same
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.digests import digest_of, file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice

STANDARD_PROGRAMS = ("pdflatex", "xelatex", "lualatex")
_DEBIAN_PACKAGES = {"xelatex": "texlive-xetex", "lualatex": "texlive-luatex"}
MACTEX_FOLDER = "/Library/TeX/texbin"
"""On macOS only a shell has it on its PATH, and a program that an app starts does not."""
HOW_TO_INSTALL = (
    "on Debian or Ubuntu `sudo apt-get install --no-install-recommends texlive-latex-extra texlive-fonts-recommended "
    "lmodern`, on macOS install MacTeX, on Windows TeX Live or MiKTeX"
)


def usual_program(workspace: Workspace) -> str:
    return workspace.settings.engine if workspace.settings.engine in STANDARD_PROGRAMS else "pdflatex"


def find_program(workspace: Workspace, command: str) -> Path:
    """`command` is one executable, by name or path, and never a shell line."""
    name = re.split(r"[\\/]", command)[-1]
    is_path = name != command
    if _bare(name) not in STANDARD_PROGRAMS and command not in workspace.settings.allowed_commands:
        raise CompileError(
            f"`pdflatex_cmd` was not run: it must be one executable named {', '.join(STANDARD_PROGRAMS)}, without "
            "arguments, or one listed under `allowed_commands` in tailor.toml."
        )
    found = shutil.which(workspace.root / os.path.expanduser(command) if is_path else command)
    if not (found or is_path):
        found = shutil.which(command, path=MACTEX_FOLDER)
    if not found and command in _DEBIAN_PACKAGES:
        raise CompileError(
            Notice(
                "tex_not_installed",
                f"{name} is not installed, and this source needs it. On Debian or Ubuntu run `sudo apt-get install "
                f"{_DEBIAN_PACKAGES[command]}`; MacTeX, TeX Live and MiKTeX have it.",
            )
        )
    if not found:
        raise CompileError(
            Notice(
                "tex_not_installed",
                f"{name} is not installed{' at the path given' if is_path else ''}, and a .tex source needs it. "
                "Install "
                f'TeX ({HOW_TO_INSTALL}), or set `engine = "typst"` in tailor.toml, which needs nothing.',
            )
        )
    return Path(found).absolute()


def missing_packages(program: Path, source: str) -> list[str]:
    """The classes and packages that a source loads and this TeX lacks."""
    loaded = re.findall(r"^\\(documentclass|usepackage)(?:\[.*?\])?\{([\w,-]+)\}", source, re.MULTILINE)
    files = [f"{name}.{'sty' if how == 'usepackage' else 'cls'}" for how, names in loaded for name in names.split(",")]
    finder = shutil.which("kpsewhich", path=program.parent) or shutil.which("kpsewhich")
    if finder and files:
        with suppress(OSError, subprocess.TimeoutExpired):
            found = subprocess.run(
                [finder, *files], stdin=subprocess.DEVNULL, capture_output=True, timeout=20, check=False
            )
            names = {Path(line).name for line in os.fsdecode(found.stdout).splitlines()}
            return [file for file in files if file not in names]
    return []


def _bare(name: str) -> str:
    return name[:-4].lower() if name.lower().endswith(".exe") else name


class Tex:
    def __init__(self, workspace: Workspace, cancel: Cancellation, program: Path) -> None:
        self.name = _bare(program.name)
        self.program = program
        self._workspace = workspace
        self._cancel = cancel
        self._formats = PreambleCache(workspace)

    @cached_property
    def signature(self) -> str:
        """The program's own hash. Its base format, which every upgrade rebuilds, is among the files that it reads."""
        program = file_digest(self.program, never_edited=True)
        return digest_of(self.name, program, os.environ.get("TEXINPUTS"), usual_program(self._workspace))

    def compile(self, job: CompileRequest) -> Compiled:
        split = split_preamble(job.text) if self.name == "pdflatex" else None
        if not split:
            return self._compile(job, job.text)
        preamble, body = split
        family = family_of(preamble, self.signature, f"{job.time:%F}" if LATEX.uses_date.search(job.text) else "")
        with self._formats.lock(family):
            known = self._formats.find(family, job.search)
            if not known and self._formats.worth_dumping(family):
                return self._compile_and_dump(job, family, preamble, body)
        if known and known.path:
            try:
                compiled = self._compile(job, body, known.path)
                compiled.reads |= known.reads
                return compiled
            except TimedOut:
                raise
            except CompileError:
                pass  # Only a plain compile can tell whether the fault is the source's or the format's.
        return self._compile(job, job.text)

    def compile_plainly(self, job: CompileRequest) -> Compiled:
        """For a source that is compiled once, so that a format would not pay."""
        return self._compile(job, job.text)

    def _compile(self, job: CompileRequest, text: str, format_file: Path | None = None) -> Compiled:
        with scratch_folder(self._workspace) as scratch:
            return TexRun(self._workspace, self._cancel, self.program, job, scratch).compile(text, format_file)

    def _compile_and_dump(self, job: CompileRequest, family: str, preamble: str, body: str) -> Compiled:
        """Compile plainly while the format is dumped, and keep the format only if it gives the same pages."""
        with scratch_folder(self._workspace) as scratch, ThreadPoolExecutor(1) as beside:
            dumping = beside.submit(
                self._dump, TexRun(self._workspace, self._cancel, self.program, job, scratch), preamble
            )
            plain = self._compile(job, job.text)
            try:
                dumped, reads = dumping.result()
                quick = self._compile(job, body, dumped)
                if look_the_same(plain.pdf, quick.pdf):
                    self._formats.keep(family, dumped, reads)
                    quick.reads |= reads
                    return quick  # Its bytes are the ones that later builds will give.
                self._formats.keep(family, None, plain.reads)
            except CompileError:
                self._formats.keep(family, None, plain.reads)
            except (OSError, TailorError):
                pass  # No room for a format, which the PDF does not need.
            return plain

    @staticmethod
    def _dump(run: TexRun, preamble: str) -> tuple[Path, Reads]:
        dumped, reads = run.dump(preamble)
        uncompress(dumped)
        return dumped, reads
