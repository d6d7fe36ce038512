"""What the person must be told of a reading: the text that stays in the theme, and the commands that were not understood."""

from collections.abc import Container, Iterable, Iterator

from tailor.career.latex.outline import SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.latex.text.meaning import Role
from tailor.career.model import Doubt, Origin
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


def words_of_no_cell(outline: Outline, words: Iterable[str]) -> Iterator[Doubt]:
    """`words` are those of the PDF that no cell has."""
    if listed := " ".join(dict.fromkeys(words)):
        message = f"the words `{shortened(listed, 200)}` stay in the theme as fixed text, the same for every job"
        yield Doubt(message, Origin(outline.source.origins[0].file))


def skill_matrices(outline: Outline) -> Iterator[SourceSection]:
    """Sections in which a macro gives each skill a level, its years and more. A list of skills cannot hold that."""
    for section in (one for one in outline.sections if one.kind == "skills"):
        calls = (line.cells[-1].call for line in section.lines if len(line.cells) > 3 and not line.skills)
        if any(call and len(call.groups) > 3 for call in calls):
            yield section


def sections_with(outline: Outline, words: Iterable[str]) -> Iterator[SourceSection]:
    """Those whose markup has one of these words of no cell. Repeated for another entry, it would invent a fact."""
    wanted = {word.strip(",.;:()").casefold() for word in words}
    for section in outline.sections:
        cells = section.cells
        between = (node for top in section.nodes for node in top.walk() if node.kind == "word")
        for node in (one for one in between if one.name.casefold() in wanted):
            is_a_setting = (
                node.parent and node.parent.parent and node.parent.parent.is_macro("declarations", "pictures")
            )
            if not is_a_setting and not any(cell.start <= node.start < cell.end for cell in cells):
                yield section
                break


def unclear_texts(outline: Outline, fixed: Container[SourceSection]) -> Iterator[Doubt]:
    meanings = outline.meanings
    if not outline.header.name:
        yield Doubt(
            "your name was not found, so it stays in the theme as fixed text. Write it at the top of the master resume",
            outline.source.origins[0],
        )
    for section in (one for one in outline.sections if one not in fixed):
        for entry in section.entries:
            if employer := entry.organization_above:
                title = entry.fields["title"]
                message = (
                    f"`{shortened(title.text)}` names no employer, and is read as a further role at {employer.text}"
                )
                yield Doubt(message, outline.source.origin(title.start))
        for cell in section.cells:
            if not meanings.is_printed(cell.text):
                message = f"`{shortened(cell.text)}` prints otherwise than it was read. Compare it with your PDF"
                yield Doubt(message, outline.source.origin(cell.start))
                continue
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
