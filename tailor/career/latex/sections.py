"""What stands under each heading."""

from dataclasses import dataclass
from itertools import takewhile

from tailor.career.cv.vocabulary import pattern
from tailor.career.latex.fields import is_dated
from tailor.career.latex.headings import with_headings_apart
from tailor.career.latex.outline import SourceSection, Wording
from tailor.career.latex.text.cells import Cell, cell_of
from tailor.career.latex.text.rows import Manner, Row
from tailor.career.latex.text.syntax import Node
from tailor.career.model import ENTRY_KINDS
from tailor.career.titles import hinted_kind, kind_of_section

_MOST_ROWS_OF_A_SIGNATURE = 3


@dataclass(eq=False)
class SectionRows:
    section: SourceSection
    rows: list[Row]


def find_sections(rows: list[Row], manners: set[Manner]) -> tuple[list[SectionRows], list[Row]]:
    """The sections, and the rows that stand in none."""
    rows, headings = with_headings_apart(rows, manners)
    signature = [row for row in rows[-_MOST_ROWS_OF_A_SIGNATURE:] if _gives_a_place_and_date(row)][:1]
    found = []
    for heading in headings:
        later = rows[rows.index(heading) + 1 :]
        end = next((row.start for row in later if row in headings or row in signature), None)
        nodes = _nodes_of(heading.cells[0], later, end)
        title = _title(heading)
        section = SourceSection(_kind_of(title.text), Wording([title]), nodes)
        found.append(SectionRows(section, [row for row in later if row.end <= nodes[-1].end and row not in headings]))
    inside = {*headings, *(row for one in found for row in one.rows)}
    return [part for one in found for part in _subsections(one)], [row for row in rows if row not in inside]


def _kind_of(title: str) -> str:
    kind = kind_of_section(title) or hinted_kind(title) or "other"
    return "summary" if kind == "narrative" else kind


def _title(row: Row) -> Cell:
    return cell_of(row.cells[0].meanings, row.cells[0].nodes, ":") or row.cells[0]


def _gives_a_place_and_date(row: Row) -> bool:
    before_today = row.cells[0].meanings.source[row.cells[0].end :].lstrip(" ,~}").startswith(r"\today")
    return before_today or bool(pattern("signature").match(row.cells[0].text))


def _nodes_of(title: Cell, later: list[Row], end: int | None) -> list[Node]:
    """From the node that holds the heading, up to `end` or the next column."""
    first, content = title.nodes[0], later[0].start if later else title.end
    while first.parent and first.parent.name != "document" and (first.is_argument or first.parent.end <= content):
        first = first.parent
    holds_its_section = first.kind == "environment" and first.start < content < first.end
    if holds_its_section:
        end = next((row.start for row in later if row.start >= first.end), None)

    def belongs(node: Node) -> bool:
        ends_a_column = node.is_macro("column_breaks", "letters") or (node.kind, node.name) == ("environment", "letter")
        return not ends_a_column and (end is None or node.end <= end)

    return [first, *takewhile(belongs, first.siblings[first.siblings.index(first) + 1 :])]


def _subsections(found: SectionRows) -> list[SectionRows]:
    """Each subsection that groups entries or lines becomes a section, with a title such as `Experience: Teaching`."""
    whole, rows = found.section, found.rows
    starts = [row for at, row in enumerate(rows[:-1]) if _groups(row, rows[at + 1 : at + 3], whole.kind)]
    calls = [row.cells[0].call for row in starts]
    edges = [at for at, node in enumerate(whole.nodes) if node in calls]
    if not starts or len(edges) < len(starts) or not whole.title:
        return [found]
    has_own_rows = rows[0] is not starts[0]
    heading = whole.nodes[: 1 if has_own_rows else edges[0]]
    parts = [SourceSection(whole.kind, whole.title, whole.nodes[: edges[0]])] if has_own_rows else []
    for row, start, end in zip(starts, edges, [*edges[1:], None], strict=True):
        title = Wording([_title(row)], label=whole.title.parts[0])
        parts.append(SourceSection(whole.kind, title, whole.nodes[start:end], heading_above=heading))
    rest = [row for row in rows if row not in starts]
    return [SectionRows(part, [row for row in rest if part.start <= row.start < part.end]) for part in parts]


def _groups(row: Row, below: list[Row], kind: str) -> bool:
    call, following = row.cells[0].call, below[0]
    if not call or "subsection" not in call.name.lower() or len(row.cells) > 1 or len(call.groups) > 1:
        return False
    has_a_macro_for_each_field = all(one.cells[0].call and len(one.cells) == 1 for one in below)
    if kind in ENTRY_KINDS or (has_a_macro_for_each_field and any(map(is_dated, below))):
        # Otherwise it names an employer or a degree.
        return len(following.cells) > 2 and is_dated(following)
    return kind != "skills" or len(following.cells) > 1 or ":" in following.text
