"""From a LaTeX source to its outline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tailor.career.contacts import EMAIL
from tailor.career.latex.entries import read_body
from tailor.career.latex.header import icon_links, preamble_rows, read_header
from tailor.career.latex.headings import heading_manners
from tailor.career.latex.outline import SourceHeader, SourceSection
from tailor.career.latex.sections import SectionRows, find_sections
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.commands import Commands
from tailor.career.latex.text.meaning import Meanings
from tailor.career.latex.text.rows import Row, rows_of
from tailor.career.latex.text.source import ReadFile, Reading, Source, read_source
from tailor.career.latex.text.syntax import Node
from tailor.workspace.errors import invalid


@dataclass(frozen=True)
class Printed:
    """What the source's own PDF shows."""

    has: Callable[[str], bool]
    addresses: Sequence[str]


@dataclass(frozen=True)
class Outline:
    name: str
    source: Source
    meanings: Meanings
    body: Node
    header: SourceHeader
    sections: list[SourceSection]
    contact_sections: list[SourceSection]
    """Their details are the header's."""
    rows: dict[SourceSection, list[Row]]
    heading_manners: set[frozenset[str]]
    letter: list[Node]
    """A cover letter that follows the resume in the same file."""
    cells: list[Cell]
    """All that were found, whatever became of them."""


def read_outline(text: str, name: str, read: ReadFile, own_files: Sequence[str], printed: Printed) -> Outline:
    """`own_files` are the texts of the class, the packages and the other files of the person's own that it loads."""
    commands = Commands([*own_files, text])

    def has_no_details(preamble: str) -> bool:
        meanings = Meanings(preamble, commands, printed.has)
        return not preamble_rows(meanings, meanings.root.children)

    source = read_source(text, name, read, commands, Reading(has_no_details, printed.has))
    meanings = Meanings(source.text, commands, printed.has)
    top = meanings.root.children
    body = next((node for node in top if node.kind == "environment" and node.name == "document"), None)
    if not body:
        raise invalid(
            f"{name} begins or ends its document inside a command. Name a file with a plain \\begin{{document}}."
        )
    letter = _letter(body)
    rows = rows_of(meanings, body.children[: len(body.children) - len(letter)])
    manners = heading_manners(rows)
    found, outside = find_sections(rows, manners)
    of_contacts = [one for one in found if _lists_contacts(one)]
    found = [one for one in found if one not in of_contacts and one.rows]
    start = found[0].section.nodes[0].start if found else body.end
    listed = [row for one in of_contacts for row in one.rows]
    in_preamble = preamble_rows(meanings, top[: top.index(body)])
    header = read_header([*in_preamble, *outside], listed, [one.section.start for one in found], printed.addresses)
    around_the_name = [node for node in body.children if node.end <= start]
    header.contacts += icon_links(
        meanings, [*around_the_name, *(node for one in of_contacts for node in one.section.nodes if node.start > start)]
    )
    for one in found:
        one.section.nodes = [node for node in one.section.nodes if node not in letter]
        one.section.lines, one.section.entries = read_body(one.rows, one.section.kind)
    cells = [cell for row in (*in_preamble, *rows) for cell in row.cells]
    if header.summary and any(one.section.kind == "summary" for one in found):  # It is a motto, then.
        header.fixed, header.summary = header.fixed + header.summary.cells, None
    sections = [*filter(None, [header.summary]), *(one.section for one in found)]
    rows_by_section, contact_sections = {one.section: one.rows for one in found}, [one.section for one in of_contacts]
    return Outline(
        name, source, meanings, body, header, sections, contact_sections, rows_by_section, manners, letter, cells
    )


def _lists_contacts(found: SectionRows) -> bool:
    kind = found.section.kind
    return kind == "contact" or (kind == "personal" and any(EMAIL.search(row.text) for row in found.rows))


def _letter(body: Node) -> list[Node]:
    nodes = body.children
    start = next((at for at, node in enumerate(nodes) if node.is_macro("letters") or node.name == "letter"), None)
    page_breaks = [at for at, node in enumerate(nodes[:start]) if node.is_macro("page_breaks")]
    return nodes[page_breaks[-1] :] if start is not None and page_breaks else []
