"""From a LaTeX resume to a master resume and a theme, tried against its own PDF. Nothing here writes to the workspace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tailor.career.held_back import with_questions
from tailor.career.latex.held_back import commented_out
from tailor.career.latex.outline import SourceSection
from tailor.career.latex.profile import profile_of
from tailor.career.latex.reader import Outline, Printed, read_outline
from tailor.career.latex.unclear import fixed_texts, sections_with, skill_matrices, unclear_texts, words_of_no_cell
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.markdown.writing import as_master_resume
from tailor.career.model import NO_NAME, Doubt, Profile
from tailor.career.tree.derive import derive
from tailor.documents.countries.conventions import Conventions
from tailor.documents.countries.formats import DEFAULT_FORMAT, format_of
from tailor.documents.own_latex.project import Project
from tailor.documents.own_latex.proof import Proof, compare
from tailor.documents.own_latex.theme_writing.header_slots import MisreadDetail
from tailor.documents.own_latex.theme_writing.section_loops import MisreadSection
from tailor.documents.own_latex.theme_writing.theme import TEMPLATE_FILE, write_theme
from tailor.documents.resume import resume_document
from tailor.documents.tools import Tools
from tailor.language.dates import month_named
from tailor.typeset.document import Document
from tailor.typeset.engines.base import Compiled, CompileError, CompileRequest, TimedOut
from tailor.typeset.engines.processes import scratch_folder
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.engines.tex_choice import other_program_for, program_asked_for
from tailor.typeset.imported.printed_words import PrintedWords, letters_of
from tailor.typeset.pdf import addresses_in, read_pdf
from tailor.typeset.render import render
from tailor.typeset.templates import load_template
from tailor.typeset.themes import DEFAULT_THEME, load_theme
from tailor.workspace.errors import invalid
from tailor.workspace.folder import MASTER_RESUME
from tailor.workspace.text import tidy

_SOURCES = (".tex", ".cls", ".sty", ".def", ".cfg")
_MOST_SECTIONS_TRIED = 12


@dataclass(frozen=True)
class Imported:
    name: str
    profile: Profile
    master_resume: str
    theme_files: dict[str, bytes]
    program: str
    pages: int
    """Of the resume, without a letter that follows it."""
    proof: Proof
    fixed: list[Doubt]
    """What stays in the theme as it is."""
    warnings: list[str]


def import_resume(project: Project, tools: Tools) -> Imported:
    return _Importer(project, tools).run()


class _Importer:
    def __init__(self, project: Project, tools: Tools) -> None:
        self._project, self._tools, self._name = project, tools, project.main.name
        self._text = project.text(self._name) or ""
        self._program, self._own = self._compile_their_source()
        self._read_back = read_pdf(self._own.pdf, f"The PDF of {self._name}")
        self._printed = PrintedWords(self._read_back.text)
        read = [name for name in self._own.reads.local if name != self._name and (project.folder / name).is_file()]
        self._texts = {name: project.text(name) or "" for name in read if name.endswith(_SOURCES)}
        self._files = [*read, *project.fonts([self._text, *self._texts.values()])]
        self._other_words: list[str] = []

    def run(self) -> Imported:
        printed = Printed(self._printed.__contains__, addresses_in(self._own.pdf))
        outline = read_outline(self._text, self._name, self._project.text, list(self._texts.values()), printed)
        if not any(section.title for section in outline.sections):
            raise invalid(
                f"No headings such as Experience or Education were found in {self._name}, so it cannot be read as a "
                "resume. Give its PDF in its place, to import the career without the look."
            )
        self._other_words = self._words_of_no_cell(outline)
        return self._best(outline)

    def _best(self, outline: Outline) -> Imported:
        """A section that makes the theme fail or lose words is left as it is, and the others are still tailored."""
        unclear = [*skill_matrices(outline), *sections_with(outline, self._other_words)]
        first: Imported | CompileError | None = None
        for suspect in (None, *outline.sections[:_MOST_SECTIONS_TRIED]):
            try:
                imported = self._attempt(outline, [*unclear, suspect] if suspect else unclear)
            except TimedOut:
                raise
            except CompileError as error:
                first = first or error
                continue
            if imported.proof.has_same_text:
                return imported
            first = first if isinstance(first, Imported) else imported
        if isinstance(first, Imported):
            return first
        raise CompileError(
            f"{self._name} compiles, but the theme made of it does not. Give its PDF in its place. {first}"
        )

    def _attempt(self, outline: Outline, fixed: list[SourceSection]) -> Imported:
        held_back = list(commented_out(outline, self._project.text))
        while True:
            profile = profile_of(outline, held_back, fixed, NO_NAME)
            document = self._document(as_master_resume(profile))
            try:
                sections = [section for section in outline.sections if section not in fixed]
                theme = write_theme(outline, sections, document, self._program)
                break
            except MisreadSection as error:
                fixed = [*fixed, error.section]
            except MisreadDetail as error:
                outline.header.leave_as_it_is(error.detail)
        inlined = {origin.file for origin in outline.source.origins}
        files = {name: self._project.data(name) for name in self._files if name.removeprefix("./") not in inlined}
        files |= {name: text.encode() for name, text in theme.items()}
        files = _inside_the_theme(files)
        proof = compare(self._own.pdf, self._compile_theme(files, document).pdf)
        stays = [*fixed_texts(outline, fixed), *words_of_no_cell(outline, self._other_words)]
        profile.doubts = [*stays, *unclear_texts(outline, fixed)]
        master = with_questions(as_master_resume(profile, profile.doubts), self._name)
        pages = (
            read_pdf(self._compile_theme(files, document, is_tailored=True).pdf, self._name).pages
            if outline.letter
            else self._read_back.pages
        )
        return Imported(self._name, profile, master, files, self._program, pages, proof, stays, list(self._warnings()))

    def _words_of_no_cell(self, outline: Outline) -> list[str]:
        """Such as a footer's, or those that a macro adds to its arguments."""
        of_the_letter = outline.meanings.typed(outline.letter)
        known = letters_of(" ".join([*(cell.text for cell in outline.cells), of_the_letter]))
        words = (
            word for word in self._read_back.text.replace("-\n", "").split() if word.isascii() and not month_named(word)
        )
        return [
            word for word in words if re.fullmatch("[a-z]{3,}", letters := letters_of(word)) and letters not in known
        ]

    def _document(self, master_resume: str) -> Document:
        profile = parse_master_resume(master_resume, MASTER_RESUME)
        look = load_theme(self._tools.workspace, DEFAULT_THEME).look
        look = replace(look, header=None, date_format="")
        conventions = Conventions(
            "resume", format_of(DEFAULT_FORMAT), profile.language, False, "", look, is_own_look=True
        )
        return resume_document(derive(profile).tree, conventions)

    def _compile_their_source(self) -> tuple[str, Compiled]:
        request = CompileRequest(self._project.main, self._text, SearchPath((self._project.folder,)), self._tools.now)
        engine = self._tools.engines.tex(program_asked_for(request.text, request.search, "pdflatex"))
        try:
            return engine.name, engine.compile_plainly(request)
        except CompileError as error:
            if not (other := other_program_for(str(error), engine.name)):
                raise
        return other, self._tools.engines.tex(other).compile_plainly(request)

    def _compile_theme(self, files: dict[str, bytes], document: Document, *, is_tailored: bool = False) -> Compiled:
        workspace = self._tools.workspace
        with scratch_folder(workspace) as folder:
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            template = load_template(workspace, folder / TEMPLATE_FILE)
            source = tidy(render(template, document, {"tailored": is_tailored}).source)
            request = CompileRequest(folder / "resume.tex", source, SearchPath((folder,)), self._tools.now)
            return self._tools.engines.tex(self._program).compile_plainly(request)

    def _warnings(self) -> Iterator[str]:
        yield from self._own.warnings
        beside = self._project.main.with_suffix(".pdf")
        if beside.is_file() and not self._tools.workspace.confined:
            try:
                proof = compare(self._project.data(beside.name), self._own.pdf)
            except CompileError:
                return
            if not proof.has_same_text:
                yield f"{beside.name} is not what {self._name} gives now, so the source was followed. {proof.differences[0]}"


def _inside_the_theme(files: dict[str, bytes]) -> dict[str, bytes]:
    """A file from outside the source's folder goes into `outside/`, and the template names it there."""
    moved = {}
    for name, data in files.items():
        inside = name.removeprefix("./")
        if name.startswith("../") or Path(name).is_absolute():
            folder = name.rpartition("/")[0]
            inside = f"outside/{name.replace('../', '').lstrip('/')}"
            files[TEMPLATE_FILE] = files[TEMPLATE_FILE].replace(
                f"{{{folder}/".encode(), f"{{{inside.rpartition('/')[0]}/".encode()
            )
        moved["resume.bbl" if name.endswith(".bbl") else inside] = data
    return moved | {TEMPLATE_FILE: files[TEMPLATE_FILE]}
