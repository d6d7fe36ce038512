"""The theme: the person's source, with loops and values in place of their career."""

import re
from dataclasses import dataclass, replace
from functools import partial

from tailor.career.latex.outline import SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.latex.text.commands import listed
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.filling import Filler
from tailor.documents.own_latex.theme_writing.header_slots import header_body
from tailor.documents.own_latex.theme_writing.jinja_text import (
    Slot,
    as_template,
    either,
    if_else,
    outside_marks,
    quoted,
    tag,
    value,
    when,
)
from tailor.documents.own_latex.theme_writing.runs import Runs
from tailor.documents.own_latex.theme_writing.section_loops import SectionLoops
from tailor.documents.own_latex.theme_writing.slots import Slots
from tailor.documents.own_latex.theme_writing.spellings import spelling_file
from tailor.typeset.contacts import contacts_by_kind
from tailor.typeset.document import Document
from tailor.typeset.render import template_variables
from tailor.typeset.templates import IMPORTED_MARK

TEMPLATE_FILE, SPELLING_FILE = "resume.tex.j2", "spelling.tex.j2"
_LETTER = tag('include "plain-letter.tex.j2"')
_BEGIN = re.compile(r"(?m)^(?=[^%\n]*\\begin\s*\{document\})")
_SHORTEST_ECHO = 5
_GAP = r"(?:[~ ]|\\[ ,;]|\\(?:q?quad|enskip)\b)*"
_SEPARATOR = (
    rf"{_GAP}(?:[·•|–—]|-+(?=[~ ])|\$\\?(?:cdot|bullet|\|)\$|\\(?:cdotp|textbar|textbullet)\b(?:\{{\}})?){_GAP}"
)
_OLD_ENCODING = re.compile(r"(?<=\\usepackage\[)(?:latin\d|ansinew|cp125\d|applemac)(?=\]\{inputenc\})")
# The source's own may name another employer, or a skill that is gone.
_NEW_METADATA = "pdftitle={" + value("title | escape") + "},pdfsubject={},pdfkeywords={}"
_METADATA = f"\\ifdefined\\hypersetup\\hypersetup{{{_NEW_METADATA}}}\\fi\n"
_NO_STRETCHING = "\\ifdefined\\pdfadjustspacing\\pdfadjustspacing=0 \\fi % microtype cannot stretch a bitmap font.\n"


@dataclass(frozen=True)
class _Source:
    outline: Outline
    filler: Filler
    sections: list[SourceSection]
    """Those that the career has. Any other stays as it is."""


def write_theme(
    outline: Outline, sections: list[SourceSection], document: Document, program: str, *, has_bitmap_fonts: bool = False
) -> dict[str, str]:
    """Its files by name. `document` is the career that was read from the header and from `sections`."""
    source = _Source(outline, Filler(outline.meanings), sections)
    slots = Slots(
        source.filler, {**template_variables(document), "tailored": False, "bullet_list": lambda lines: "list"}
    )
    _swap_what_only_the_whole_resume_has(source)
    header = header_body(slots, outline.header, document)
    _drop_the_heading_of_no_contacts(source, header.slots)
    cells = [*outline.header.cells, *outline.header.fixed, *(cell for one in outline.sections for cell in one.cells)]
    loops = SectionLoops(slots, Runs(outline.meanings, cells), sections, document.sections)
    text = _with_echoes(_with_a_letter(source, [*header.slots, *loops.loops()], loops.main_start), document)
    preamble, body = _BEGIN.split(_OLD_ENCODING.sub("utf8", text), maxsplit=1)
    opening = re.match(r".*?\\begin\s*\{document\}[ %]*\n?", body)
    assert opening
    body = (
        opening[0] + when("tailored", _METADATA + (_NO_STRETCHING if has_bitmap_fonts else "")) + body[opening.end() :]
    )
    setup = tag(f"include {quoted(SPELLING_FILE)}") + header.setup + loops.setup()
    top = f"{IMPORTED_MARK} {outline.name}. Edit it as you would that file; the words come from your career. #}}\n"
    template = f"{top}% !TeX program = {program}\n{as_template(setup + preamble + loops.macros() + body)}"
    return {TEMPLATE_FILE: template, SPELLING_FILE: spelling_file(slots.texts)}


def _swap_what_only_the_whole_resume_has(source: _Source) -> None:
    """A page break that suits all of the career would leave a gap in a choice from it."""
    outline, swaps, typed = source.outline, source.filler.swaps, source.outline.meanings.typed
    metadata = (node for node in outline.meanings.root.walk() if (node.kind, node.name) == ("macro", "pdfinfo"))
    for node in (*metadata, *(one for one in outline.body.walk() if one.is_macro("page_breaks"))):
        swaps[node.start, node.end] = when("not tailored", typed([node]))
    if outline.letter:
        swaps[outline.letter[0].start, outline.letter[-1].end] = when("not tailored", typed(outline.letter))
    for cell in outline.header.document_titles:
        separator = re.search(rf"{_SEPARATOR}\Z", outline.meanings.source[max(cell.start - 40, 0) : cell.start])
        start = cell.start - len(separator[0] if separator else "")
        swaps[start, cell.end] = when("not letter", outline.meanings.source[start : cell.end])


def _drop_the_heading_of_no_contacts(source: _Source, slots: list[Slot]) -> None:
    for section in source.outline.contact_sections:
        heading, inside = section.nodes[0], [slot for slot in slots if section.start <= slot.start < section.end]
        is_all_there_is = not any(section.start <= cell.start < section.end for cell in source.outline.header.fixed)
        if inside and is_all_there_is and all(heading.end <= slot.start for slot in inside):
            condition = either([slot.condition for slot in inside])
            source.filler.swaps[heading.start, heading.end] = when(condition, source.outline.meanings.typed([heading]))


def _with_a_letter(source: _Source, slots: list[Slot], main_start: int | None) -> str:
    """A letter has the header, and its text in place of all that follows."""
    outline, filler = source.outline, source.filler
    root, body = outline.meanings.root, outline.body.children
    starts = [(one.heading_above or one.nodes)[0].start for one in outline.sections if one.title]
    cut = next((at for at, node in enumerate(body) if starts and starts[0] < node.end), len(body) - 1)
    name = outline.header.name
    if name and name.cells[0].start > body[cut].start and main_start is not None:
        return _with_a_letter_in_the_main_column(source, slots, main_start)
    preamble = filler.fill(root.children[: root.children.index(outline.body)], slots)
    header = filler.markup(outline.body.start, body[0].start) + filler.fill(body[:cut], slots)
    rest = if_else("letter", _LETTER, filler.fill(body[cut:], slots))
    holder = body[cut]
    if _may_print_the_header(holder, starts[0] if starts else 0):
        inner = holder.children
        at = next(at for at, node in enumerate(inner) if starts[0] < node.end)
        header += filler.markup(holder.start, inner[0].start) + filler.fill(inner[:at], slots)
        header += when("not letter", filler.fill(inner[at:], slots)) + filler.markup(inner[-1].end, holder.end)
        rest = if_else("letter", _LETTER, filler.fill(body[cut + 1 :], slots))
    return preamble + header + rest + filler.markup(body[-1].end, root.end)


def _may_print_the_header(node: Node, sections_start: int) -> bool:
    """A class's own environment may, if it holds the sections and is not one of them."""
    is_around = node.kind == "environment" and bool(node.children) and node.children[0].start < sections_start
    return is_around and node.name not in listed("environments")


def _with_a_letter_in_the_main_column(source: _Source, slots: list[Slot], main_start: int) -> str:
    """Where the name stands within the columns, the letter must keep them."""
    filler = source.filler
    for section in (one for one in source.outline.sections if one not in source.sections):
        filler.swaps[section.start, section.end] = when("not letter", filler.markup(section.start, section.end))
    main = next(slot for slot in slots if slot.is_list and slot.start <= main_start < slot.end)
    slots = [replace(slot, text=when("letter", _LETTER) + slot.text) if slot is main else slot for slot in slots]
    return filler.fill(source.outline.meanings.root.children, slots)


def _with_echoes(text: str, document: Document) -> str:
    """A footer or the PDF's title may repeat the name, the e-mail address or the phone number."""
    known = {"name": document.name, **contacts_by_kind(document.contacts)}
    for variable in ("name", "email", "phone"):
        if len(typed := str(known[variable])) >= _SHORTEST_ECHO and not re.search(r"[\\_~]", typed):
            echo = re.compile(rf"({_SEPARATOR})?(?<![\w/@.]){re.escape(typed)}(?![\w@])")
            text = outside_marks(text, echo, partial(_echo, variable))
    return text


def _echo(variable: str, found: re.Match[str]) -> str:
    """The separator before it goes with it."""
    return when(variable, found[1] or "") + value(f"{variable} | escape")
