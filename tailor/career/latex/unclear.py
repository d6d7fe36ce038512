"""What the person must be told of a reading: the text that stays in the theme, and the commands that were not understood."""

from collections.abc import Container, Iterator

from tailor.career.latex.meaning import Role
from tailor.career.latex.outline import SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.model import Doubt
from tailor.language.words import shortened

_STAYS = "is not understood, so it stays in the theme as fixed text, the same for every job"


def fixed_texts(outline: Outline, fixed: Container[SourceSection]) -> Iterator[Doubt]:
    at = outline.source.origin
    for section in (one for one in outline.sections if one in fixed):
        yield Doubt(f"the section `{section.name or 'above the first heading'}` {_STAYS}", at(section.nodes[0].start))
    for cell in outline.header.fixed:
        yield Doubt(f"`{shortened(cell.text)}` {_STAYS}", at(cell.start))
    for node in outline.body.walk():
        if node.kind == "macro" and node.name in ("bibliography", "printbibliography"):
            yield Doubt(f"the bibliography {_STAYS}", at(node.start))
    if outline.letter:
        yield Doubt(
            "the letter after the resume stays in the theme as it is. No job's resume has it",
            at(outline.letter[0].start),
        )


def unclear_texts(outline: Outline, fixed: Container[SourceSection]) -> Iterator[Doubt]:
    meanings = outline.meanings
    if not outline.header.name:
        yield Doubt(
            "your name was not found, so it stays in the theme as fixed text. Write it at the top of the master resume",
            outline.source.origins[0],
        )
    for section in (one for one in outline.sections if one not in fixed):
        for cell in (cell for part in (*section.lines, *section.entries) for cell in part.cells):
            for node in (inner for top in cell.nodes for inner in top.walk() if inner.kind == "macro"):
                is_unknown = (
                    meanings.of(node).role is Role.PICTURE
                    and not node.is_macro("pictures")
                    and not node.name.startswith("fa")
                )
                if (is_unknown and not any(one.kind == "math" for one in node.ancestors())) or node.name in (
                    "footnote",
                    "cite",
                ):
                    message = f"`\\{node.name}` in `{shortened(cell.text, 40)}` is not understood. It prints only while that text is unchanged"
                    yield Doubt(message, outline.source.origin(node.start))
