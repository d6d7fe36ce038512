"""Compiling a source, and reading its PDF back."""

import time
from dataclasses import dataclass

from tailor.typeset.engines.base import Compiled, CompileRequest, Engine
from tailor.typeset.pdf import PdfText, read_pdf, runs_off_the_page


@dataclass(frozen=True)
class Compilation:
    request: CompileRequest
    started: int
    """In nanoseconds, as a file's times are."""
    compiled: Compiled
    read_back: PdfText

    def keeps_to(self, pages: int, *, has_boxes: bool) -> bool:
        """A template that `has_boxes` may put a column in one, which runs off the page and adds none."""
        return self.read_back.pages <= pages and not (has_boxes and runs_off_the_page(self.compiled.pdf))


def compile_source(engine: Engine, request: CompileRequest, pdf_name: str) -> Compilation:
    started = time.time_ns()
    compiled = engine.compile(request)
    return Compilation(request, started, compiled, read_pdf(compiled.pdf, pdf_name))
