"""From a LaTeX resume to a master resume and a theme, tried against its own PDF. It writes only to the cache."""

from dataclasses import dataclass, replace

from tailor.career.held_back import with_questions
from tailor.career.latex.held_back import commented_out
from tailor.career.latex.outline import SourceSection
from tailor.career.latex.profile import profile_of
from tailor.career.latex.reader import Outline, Printed, read_outline
from tailor.career.latex.unclear import doubts_of, fixed_texts, sections_not_understood
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.markdown.writing import as_master_resume
from tailor.career.model import Doubt, Profile
from tailor.career.tree.derive import derive
from tailor.documents.countries.conventions import Conventions
from tailor.documents.countries.formats import DEFAULT_FORMAT, format_of
from tailor.documents.own_latex.original import Original, compile_original
from tailor.documents.own_latex.project import Project
from tailor.documents.own_latex.proof import Proof, compare
from tailor.documents.own_latex.theme_writing.header_slots import MisreadDetail
from tailor.documents.own_latex.theme_writing.section_loops import MisreadSection
from tailor.documents.own_latex.theme_writing.theme import TEMPLATE_FILE, write_theme
from tailor.documents.resume import resume_document
from tailor.documents.tools import Tools
from tailor.typeset.document import Document
from tailor.typeset.engines.base import CompileError, CompileRequest, TimedOut
from tailor.typeset.engines.processes import scratch_folder
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.imported.printed_words import PrintedWords
from tailor.typeset.pdf import addresses_in, read_pdf
from tailor.typeset.render import render
from tailor.typeset.templates import load_template
from tailor.typeset.themes import DEFAULT_THEME, load_theme
from tailor.workspace.errors import invalid
from tailor.workspace.folder import MASTER_RESUME
from tailor.workspace.text import tidy

_MOST_SECTIONS_TRIED = 12
_MOST_PARTS_LEFT = 60
_USE_THE_PDF = "Give its PDF in its place, to import the career without the look."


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
    original = compile_original(project, tools)
    printed = Printed(PrintedWords(original.read_back.text).__contains__, addresses_in(original.compiled.pdf))
    outline = read_outline(original.text, original.name, project.text, list(original.loaded.values()), printed)
    if not any(section.title for section in outline.sections):
        raise invalid(f"No headings such as Experience or Education were found in {original.name}. {_USE_THE_PDF}")
    return _Importer(original, outline, tools).best()


class _Importer:
    def __init__(self, original: Original, outline: Outline, tools: Tools) -> None:
        self._original, self._outline, self._tools = original, outline, tools
        self._other_words = original.words_of_no_cell(outline)
        self._held_back = list(commented_out(outline, original.project.text))

    def best(self) -> Imported:
        """A section that makes the theme fail or lose words is left as it is, and the others are still tailored."""
        unclear = list(sections_not_understood(self._outline, self._other_words))
        differing: list[Imported] = []
        errors: list[CompileError] = []
        for suspects in ([], *([section] for section in self._outline.sections[:_MOST_SECTIONS_TRIED])):
            try:
                imported = self._attempt(unclear + suspects)
            except TimedOut:
                raise
            except CompileError as error:
                errors.append(error)
                continue
            if imported.proof.has_same_text:
                return imported
            differing.append(imported)
        if differing:
            return differing[0]
        cause = str(errors[0]).partition(": ")[2]
        raise CompileError(f"{self._original.name} compiles, but the theme made of it does not: {cause} {_USE_THE_PDF}")

    def _attempt(self, fixed: list[SourceSection]) -> Imported:
        original, outline = self._original, self._outline
        profile, document, written = self._career_and_theme(fixed)
        files = original.theme_files(outline, written)
        proof = compare(original.compiled.pdf, self._compile(files, document, is_tailored=False))
        pages = original.read_back.pages
        if outline.letter:
            pages = read_pdf(self._compile(files, document, is_tailored=True), original.name).pages
        stays = list(fixed_texts(outline, fixed, self._other_words))
        profile.doubts = [*stays, *doubts_of(outline, fixed)]
        master = with_questions(as_master_resume(profile, profile.doubts), original.name)
        return Imported(
            original.name, profile, master, files, original.program, pages, proof, stays, original.warnings()
        )

    def _career_and_theme(self, fixed: list[SourceSection]) -> tuple[Profile, Document, dict[str, str]]:
        """What a master resume would not give back as it stands is added to `fixed`, or left in the header."""
        outline, original = self._outline, self._original
        for _ in range(_MOST_PARTS_LEFT):
            profile = profile_of(outline, self._held_back, fixed)
            document = self._document(as_master_resume(profile))
            sections = [section for section in outline.sections if section not in fixed]
            try:
                written = write_theme(
                    outline, sections, document, original.program, has_bitmap_fonts=original.has_bitmap_fonts
                )
                return profile, document, written
            except MisreadSection as error:
                fixed += error.sections
            except MisreadDetail as error:
                outline.header.leave_as_it_is(error.detail)
        raise invalid(f"Too little of {outline.name} is understood. {_USE_THE_PDF}")

    def _document(self, master_resume: str) -> Document:
        profile = parse_master_resume(master_resume, MASTER_RESUME)
        look = replace(load_theme(self._tools.workspace, DEFAULT_THEME).look, header=None, date_format="")
        conventions = Conventions(
            "resume", format_of(DEFAULT_FORMAT), profile.language, False, "", look, is_own_look=True
        )
        return resume_document(derive(profile).tree, conventions)

    def _compile(self, files: dict[str, bytes], document: Document, *, is_tailored: bool) -> bytes:
        workspace = self._tools.workspace
        with scratch_folder(workspace) as folder:
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            rendered = render(load_template(workspace, folder / TEMPLATE_FILE), document, {"tailored": is_tailored})
            request = CompileRequest(
                folder / "resume.tex", tidy(rendered.source), SearchPath((folder,)), self._tools.now
            )
            return self._tools.engines.tex(self._original.program).compile_plainly(request).pdf
