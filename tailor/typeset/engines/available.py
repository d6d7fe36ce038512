"""The engines that one run has at hand."""

import threading

from tailor.typeset.dialects import LATEX, Dialect
from tailor.typeset.engines.base import CompileRequest, Engine
from tailor.typeset.engines.tex import Tex, find_program, missing_packages, usual_program
from tailor.typeset.engines.tex_choice import program_asked_for
from tailor.typeset.engines.typst import Typst
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import Workspace


class Engines:
    def __init__(self, workspace: Workspace, cancel: Cancellation) -> None:
        self._workspace = workspace
        self._cancel = cancel
        self._typst = Typst(workspace, cancel)
        self._tex: dict[str, Tex] = {}
        self._lacking: dict[bytes, str | None] = {}
        self._lock = threading.RLock()

    def engine(self, dialect: Dialect, command: str | None = None) -> Engine:
        return self.tex(command) if dialect is LATEX else self._typst

    def engine_for(self, job: CompileRequest, command: str | None = None) -> Engine:
        """A `command` that a request named goes before what the source asks for."""
        if job.path.suffix != LATEX.suffix:
            return self._typst
        return self.tex(command or program_asked_for(job.text, job.search, usual_program(self._workspace)))

    def tex(self, command: str | None = None) -> Tex:
        command = command or usual_program(self._workspace)
        with self._lock:
            if command not in self._tex:
                self._tex[command] = Tex(self._workspace, self._cancel, find_program(self._workspace, command))
            return self._tex[command]

    def can_run(self, command: str) -> bool:
        try:
            self.tex(command)
        except TailorError:
            return False
        return True

    def why_pdflatex_cannot(self, template: bytes) -> str | None:
        """Why pdflatex could not compile a source that loads what this text does; None if it could."""
        with self._lock:
            if template not in self._lacking:
                self._lacking[template] = self._lacking_for(template)
            return self._lacking[template]

    def _lacking_for(self, template: bytes) -> str | None:
        if not self.can_run("pdflatex"):
            return "pdflatex is not installed"
        missing = missing_packages(self.tex("pdflatex").program, template.decode("utf-8", "replace"))
        return f"TeX lacks {', '.join(missing)}" if missing else None
