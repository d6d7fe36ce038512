"""The person's source as TeX sets it: its PDF, its engine, and the files that it needs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tailor.career.latex.reader import Outline
from tailor.documents.own_latex.project import Project
from tailor.documents.own_latex.proof import compare
from tailor.documents.own_latex.theme_writing.theme import TEMPLATE_FILE
from tailor.documents.tools import Tools
from tailor.language.dates import month_named
from tailor.typeset.engines.base import Compiled, CompileError, CompileRequest
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.engines.tex_choice import other_program_for, program_asked_for
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.pdf import PdfText, look_of, read_pdf
from tailor.workspace.notices import Notice

_SOURCES = (".tex", ".cls", ".sty", ".def", ".cfg")
_ICON_NAME = re.compile(r"\\fa(?:Icon\W*)?([\w-]+)")


@dataclass(frozen=True)
class Original:
    project: Project
    text: str
    program: str
    compiled: Compiled
    read_back: PdfText
    loaded: dict[str, str]
    """The texts of the person's own class, packages and inputs."""
    files: list[str]

    @property
    def name(self) -> str:
        return self.project.main.name

    @property
    def has_bitmap_fonts(self) -> bool:
        """Those have no name in a PDF."""
        return "" in look_of(self.compiled.pdf, 1).fonts

    def words_of_no_cell(self, outline: Outline) -> list[str]:
        """What prints and was not read, such as a footer. Today's date does not count, nor does an icon's name."""
        icons = _ICON_NAME.findall("".join([self.text, *self.loaded.values()]))
        known = letters_of(
            " ".join([*(cell.text for cell in outline.cells), outline.meanings.typed(outline.letter), *icons])
        )
        words = (word for word in self.read_back.text.replace("-\n", "").split() if word.isascii())
        unknown = (word for word in words if letters_of(word) not in known and not month_named(word))
        return [word for word in unknown if re.fullmatch("[a-z]{3,}", letters_of(word))]

    def theme_files(self, outline: Outline, written: dict[str, str]) -> dict[str, bytes]:
        """`written`, and the files that it needs. One from outside the source's folder goes into `outside/`."""
        in_the_template = {origin.file for origin in outline.source.origins}
        template, files = written[TEMPLATE_FILE], {}
        for name in (one for one in self.files if one.removeprefix("./") not in in_the_template):
            inside = "resume.bbl" if name.endswith(".bbl") else name.removeprefix("./")
            if name.startswith("../") or Path(name).is_absolute():
                inside = f"outside/{name.replace('../', '').lstrip('/')}"
                template = template.replace(f"{{{name.rpartition('/')[0]}/", f"{{{inside.rpartition('/')[0]}/")
            files[inside] = self.project.data(name)
        return files | {name: text.encode() for name, text in (written | {TEMPLATE_FILE: template}).items()}

    def warnings(self) -> list[str]:
        """TeX's own, and one if the PDF beside the source is of other words."""
        warnings, beside = list(self.compiled.warnings), self.project.main.with_suffix(".pdf")
        with suppress(CompileError):
            if (
                beside.is_file()
                and not (proof := compare(self.project.data(beside.name), self.compiled.pdf)).has_same_text
            ):
                warnings.append(
                    Notice(
                        "pdf_differs_from_source",
                        f"{beside.name} is not what {self.name} gives now, and the source counts. "
                        f"{proof.differences[0]}",
                        name=beside.name,
                    )
                )
        return warnings


def compile_original(project: Project, tools: Tools) -> Original:
    name = project.main.name
    request = CompileRequest(project.main, project.text(name) or "", SearchPath((project.folder,)), tools.now)
    program = program_asked_for(request.text, request.search, "pdflatex")
    try:
        compiled = tools.engines.tex(program).compile_plainly(request)
    except CompileError as error:
        if not (other := other_program_for(str(error), program)):
            raise
        program, compiled = other, tools.engines.tex(other).compile_plainly(request)
    read = [one for one in compiled.reads.local if one != name and (project.folder / one).is_file()]
    loaded = {one: project.text(one) or "" for one in read if one.endswith(_SOURCES)}
    files = [*read, *project.fonts([request.text, *loaded.values()])]
    return Original(
        project, request.text, program, compiled, read_pdf(compiled.pdf, f"The PDF of {name}"), loaded, files
    )
