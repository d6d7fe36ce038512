"""Finding the headings, by how those with known titles are written, and what stands under each."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from tailor.career.latex.cells import Cell, cell_of
from tailor.career.latex.commands import listed, suggests
from tailor.career.latex.entries import is_dated
from tailor.career.latex.outline import SourceSection, Wording
from tailor.career.latex.rows import Row
from tailor.career.latex.syntax import Node
from tailor.career.model import ENTRY_KINDS
from tailor.career.titles import hinted_kind, is_document_title, kind_of_section

_MOST_WORDS = 8
_SECTION_COMMAND = re.compile(r"(?i)(?<!sub)sect(?:ion)?$")


@dataclass(eq=False)
class SectionRows:
    section: SourceSection
    rows: list[Row] = field(default_factory=list)


def kind_of(title: str) -> str:
    kind = kind_of_section(title) or hinted_kind(title) or "other"
    return "summary" if kind == "narrative" else kind


def heading_manners(rows: list[Row]) -> set[frozenset[str]]:
    """A manner is that of headings if most of the texts that are written in it are titles of sections."""
    for stands_alone in (True, False):
        titles: defaultdict[frozenset[str], list[str]] = defaultdict(list)
        for row in rows:
            if _may_be_heading(row) and (len(row.cells) == 1 or not stands_alone):
                titles[_manner(row)].append(row.cells[0].text)
        named = {
            manner
            for manner in titles
            if any(_SECTION_COMMAND.search(name) for name in manner if not suggests(name, "name"))
        }
        by_titles = {manner for manner, texts in titles.items() if manner and _are_titles(texts, bool(named))}
        if found := named | {one for one in by_titles if not (named and _is_subheading(one))}:
            return found
    return set()


def find_sections(rows: list[Row], manners: set[frozenset[str]]) -> tuple[list[SectionRows], list[Row]]:
    """The sections, and the rows that stand in none."""
    rows = [part for row in rows for part in _heading_apart(row, manners)]
    headings = [row for row in rows if is_heading(row, manners)]
    found = []
    for heading in headings:
        later = rows[rows.index(heading) + 1 :]
        nodes = _nodes_of(heading.cells[0], later, [one.cells[0] for one in headings if one.start > heading.start])
        title = _title(heading)
        section = SourceSection(kind_of(title.text), Wording([title]), nodes)
        found.append(SectionRows(section, [row for row in later if row.end <= nodes[-1].end]))
    inside = {*headings, *(row for one in found for row in one.rows)}
    return [part for one in found for part in _subsections(one)], [row for row in rows if row not in inside]


def is_heading(row: Row, manners: set[frozenset[str]]) -> bool:
    return _may_be_heading(row) and len(row.cells) == 1 and _manner(row) in manners


def _heading_apart(row: Row, manners: set[frozenset[str]]) -> list[Row]:
    """A heading may share its row with what follows, as in the first column of a table."""
    if (
        len(row.cells) > 1
        and _may_be_heading(row)
        and _manner(row) in manners
        and kind_of(row.cells[0].text) != "other"
    ):
        return [Row(row.item, row.depth, row.cells[:1]), Row(row.item, row.depth, row.cells[1:])]
    return [row]


def _title(row: Row) -> Cell:
    return cell_of(row.cells[0].meanings, row.cells[0].nodes, ":") or row.cells[0]


def _may_be_heading(row: Row) -> bool:
    cell = row.cells[0]
    earlier = (group for group in cell.call.groups if group.end < cell.start) if cell.call else ()
    is_first = not any(cell.meanings.of(group).text.strip() for group in earlier)
    return is_first and len(cell.text.split()) <= _MOST_WORDS and not is_document_title(cell.text)


def _manner(row: Row) -> frozenset[str]:
    cell = row.cells[0]
    if cell.call:
        return frozenset([cell.call.name])
    after = re.findall(
        r"\\([a-zA-Z]+)", re.split(r"(?<![\\\w{\[.-])[^\W\d]{3}", cell.meanings.source[cell.end :][:120])[0]
    )
    is_ruled = any(cell.meanings.commands.uses(name, *listed("rules")) for name in after)
    return row.manner | ({"in capitals"} if cell.text.isupper() else set()) | ({"ruled"} if is_ruled else set())


def _are_titles(texts: list[str], has_others: bool) -> bool:
    known = sum(bool(kind_of_section(text)) for text in texts)
    hinted = sum(bool(kind_of_section(text) or hinted_kind(text)) for text in texts)
    is_labels = has_others and all(text.endswith(":") for text in texts)
    return known >= 1 + has_others and hinted >= max(2, 0.6 * len(texts)) and not is_labels


def _is_subheading(manner: frozenset[str]) -> bool:
    """Beside headings that say that they are, only a macro or a rule makes another kind."""
    own = manner - {*listed("styles"), *listed("declarations"), "item", "in capitals"}
    return not own or any("sub" in name.lower() for name in own)


def _nodes_of(title: Cell, later: list[Row], next_headings: list[Cell]) -> list[Node]:
    """From the node that holds the heading, up to the next heading or column."""
    first = title.nodes[0]
    following = later[0].start if later else 0
    while first.parent and first.parent.parent and (first.is_argument or not following < first.parent.end):
        if first.parent.kind == "environment" and not first.is_argument and first.parent.name == "document":
            break
        first = first.parent
    if first.is_argument and first.parent:
        first = first.parent
    nodes = [first]
    if first.kind == "environment" and first.end > following > 0:
        stops = [first.end]
    else:
        stops = [cell.start for cell in next_headings]
    for node in first.siblings[first.siblings.index(first) + 1 :]:
        is_empty = not any(node.start <= row.start < node.end for row in later)
        if any(node.end > stop for stop in stops if stop != first.end or not is_empty) or _ends_a_column(node):
            break
        nodes.append(node)
    return nodes


def _ends_a_column(node: Node) -> bool:
    return node.is_macro("column_breaks", "letters") or (node.kind == "environment" and node.name == "letter")


def _subsections(found: SectionRows) -> list[SectionRows]:
    """Each subsection that groups entries or lines becomes a section, with a title such as `Experience: Teaching`."""
    whole, rows = found.section, found.rows
    starts = [row for row, following in zip(rows, rows[1:], strict=False) if _groups(row, following, whole.kind)]
    tops = [next((node for node in whole.nodes if node is row.cells[0].call), None) for row in starts]
    if not starts or None in tops or not whole.title:
        return [found]
    edges = [at for at, node in enumerate(whole.nodes) if node in tops]
    title = whole.title.parts[0]
    has_own_rows = rows[0] is not starts[0]
    heading = whole.nodes[:1] if has_own_rows else whole.nodes[: edges[0]]
    parts = []
    if has_own_rows:
        parts.append(SourceSection(whole.kind, whole.title, whole.nodes[: edges[0]]))
    for row, start, end in zip(starts, edges, [*edges[1:], None], strict=True):
        wording = Wording([_title(row)], label=title)
        parts.append(SourceSection(whole.kind, wording, whole.nodes[start:end], heading_above=heading))
    return [
        SectionRows(
            part, [row for row in rows if part.nodes[0].start <= row.start < part.nodes[-1].end and row not in starts]
        )
        for part in parts
    ]


def _groups(row: Row, following: Row, kind: str) -> bool:
    call = row.cells[0].call
    if not call or "subsection" not in call.name.lower() or len(row.cells) > 1 or len(call.groups) > 1:
        return False
    if kind in ENTRY_KINDS:  # Otherwise it names an employer or a degree.
        return len(following.cells) > 2 and is_dated(following)
    return kind != "skills" or len(following.cells) > 1 or ":" in following.text
