"""What of a source is not understood, and what the person must be told of it."""

from collections.abc import Container, Iterator, Sequence

from tailor.career.latex.fields import looks_like_dates
from tailor.career.latex.outline import SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.meaning import Role
from tailor.career.latex.text.syntax import Node
from tailor.career.model import Doubt, Origin
from tailor.language.words import shortened
from tailor.workspace.notices import Notice

_STAYS = "stays in the theme as fixed text, the same for every job"
_MOST_PARTS_OF_A_SKILL = 3


def sections_not_understood(outline: Outline, other_words: Sequence[str]) -> Iterator[SourceSection]:
    """`other_words` print, and are in no cell. Markup that has one would invent a fact if a loop repeated it."""
    wanted = {word.strip(",.;:()").casefold() for word in other_words}
    for section in outline.sections:
        words = (node for top in section.nodes for node in top.walk() if node.name.casefold() in wanted)
        if (
            _is_a_skill_matrix(section)
            or _has_roles_as_lines(section)
            or any(_is_loose(node, section.cells) for node in words)
        ):
            yield section


def _has_roles_as_lines(section: SourceSection) -> bool:
    """Dates alone in their lines, among bullets. A choice of those lines could put a bullet under another role."""
    dates = sum(all(looks_like_dates(cell.text) for cell in line.cells) for line in section.lines)
    return dates > 1 and any(line.is_bullet for line in section.lines)


def _is_a_skill_matrix(section: SourceSection) -> bool:
    """A macro gives each skill a level, its years and more. A list of skills cannot hold that."""
    calls = (line.cells[-1].call for line in section.lines if line.cells[_MOST_PARTS_OF_A_SKILL:] and not line.skills)
    return section.kind == "skills" and any(call and call.groups[_MOST_PARTS_OF_A_SKILL:] for call in calls)


def _is_loose(node: Node, cells: list[Cell]) -> bool:
    is_an_argument = any(one.is_macro("declarations", "pictures") for one in node.ancestors())
    return node.kind == "word" and not is_an_argument and not any(one.start <= node.start < one.end for one in cells)


def fixed_texts(outline: Outline, fixed: Container[SourceSection], other_words: Sequence[str]) -> Iterator[Doubt]:
    at = outline.source.origin
    for section in (one for one in outline.sections if one in fixed):
        name = section.name or "above the first heading"
        yield Doubt(
            Notice(
                "section_stays_in_theme", f"the section `{name}` is not understood, so it {_STAYS}", title=section.name
            ),
            at(section.start),
        )
    for cell in outline.header.fixed:
        yield Doubt(
            Notice("text_stays_in_theme", f"`{shortened(cell.text)}` {_STAYS}", words=shortened(cell.text)),
            at(cell.start),
        )
    for node in outline.body.walk():
        if node.kind == "macro" and node.name in ("bibliography", "printbibliography"):
            yield Doubt(Notice("bibliography_stays_in_theme", f"the bibliography {_STAYS}"), at(node.start))
    if outline.letter:
        yield Doubt(
            Notice("letter_stays_in_theme", "the letter after the resume stays in the theme. No job's resume has it"),
            at(outline.letter[0].start),
        )
    if words := shortened(" ".join(dict.fromkeys(other_words)), 200):
        yield Doubt(
            Notice("text_stays_in_theme", f"the text with the words `{words}` {_STAYS}", words=words),
            Origin(outline.name),
        )


def doubts_of(outline: Outline, fixed: Container[SourceSection]) -> Iterator[Doubt]:
    at = outline.source.origin
    if not outline.header.name:
        yield Doubt(
            Notice("no_name_found", "your name was not found. Write it at the top of the master resume"),
            Origin(outline.name),
        )
    for section in (one for one in outline.sections if one not in fixed):
        for entry in section.entries:
            if employer := entry.organization_above:
                title = entry.fields["title"]
                yield Doubt(
                    Notice(
                        "read_as_further_role",
                        f"`{shortened(title.text)}` is read as a further role at {employer.text}",
                        title=shortened(title.text),
                        employer=employer.text,
                    ),
                    at(title.start),
                )
        yield from (Doubt(message, at(cell.start)) for cell in section.cells if (message := _doubt_of(cell)))


def _doubt_of(cell: Cell) -> str:
    if not cell.meanings.is_printed(cell.text):
        return Notice(
            "prints_otherwise",
            f"`{shortened(cell.text)}` prints otherwise than it was read. Compare it with your PDF",
            words=shortened(cell.text),
        )
    for node in (inner for top in cell.nodes for inner in top.walk() if inner.kind == "macro"):
        is_an_icon = node.is_macro("pictures") or node.name.startswith("fa")
        is_unknown = cell.meanings.of(node).role is Role.PICTURE and not is_an_icon
        if (is_unknown or node.name in ("footnote", "cite")) and all(one.kind != "math" for one in node.ancestors()):
            return Notice(
                "markup_needs_same_text",
                f"`\\{node.name}` in `{shortened(cell.text, 40)}` prints only while that text is unchanged",
                words=shortened(cell.text, 40),
            )
    return ""
