"""A resume's parts, each with the cells of the source that it was read from."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.syntax import Node
from tailor.language.inline import Rich


@dataclass(eq=False)
class Wording:
    """One text of the career. The source may have it in several cells."""

    parts: list[Cell]
    separator: str = " "
    label: Cell | None = None

    @property
    def cells(self) -> list[Cell]:
        return [self.label, *self.parts] if self.label else self.parts

    @property
    def rich(self) -> Rich:
        text = Rich.literal(self.separator).join(cell.linked for cell in self.parts)
        return Rich.literal(": ").join([self.label.linked, text]) if self.label else text


@dataclass(eq=False)
class SourceLine:
    wording: Wording
    item: Node | None = None
    is_bullet: bool = False
    is_list: bool = False
    """Its parts are skills, each with markup of its own."""
    skills: list["SourceLine"] = field(default_factory=list)
    """If those stand one to a line, these lines."""
    is_pinned: bool = False
    below: list["SourceLine"] = field(default_factory=list)

    def walk(self) -> Iterator["SourceLine"]:
        yield self
        for line in self.below:
            yield from line.walk()

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in self.walk() for cell in line.wording.cells]

    @property
    def extent(self) -> tuple[Node, Node]:
        return self.item or self.cells[0].nodes[0], self.cells[-1].nodes[-1]


@dataclass(eq=False)
class SourceEntry:
    fields: dict[str, Cell]
    """By `title`, `organization`, `location` and `dates`."""
    lines: list[SourceLine]
    item: Node | None = None
    end_date: Cell | None = None
    """Where the source has it apart. Then `dates` is the start."""
    organization_above: Cell | None = None
    """For a further role that names no employer of its own."""
    roles: list["SourceEntry"] = field(default_factory=list)
    """For an employer with a list of roles. It has no title."""

    @property
    def cells(self) -> list[Cell]:
        cells = [*self.fields.values(), *filter(None, [self.end_date])]
        cells += [cell for line in self.lines for cell in line.cells] + [
            cell for role in self.roles for cell in role.cells
        ]
        return sorted(cells, key=lambda cell: cell.start)

    @property
    def extent(self) -> tuple[Node, Node]:
        return self.item or self.cells[0].nodes[0], self.cells[-1].nodes[-1]


@dataclass(eq=False)
class SourceSection:
    kind: str
    title: Wording | None
    """None for a summary in the header. A subsection's label is the title of its section."""
    nodes: list[Node]
    """The siblings that it consists of."""
    lines: list[SourceLine] = field(default_factory=list)
    entries: list[SourceEntry] = field(default_factory=list)
    heading_above: list[Node] = field(default_factory=list)
    """For a subsection, the heading of its section."""

    @property
    def name(self) -> str:
        return str(self.title.rich) if self.title else ""

    @property
    def start(self) -> int:
        return self.nodes[0].start

    @property
    def end(self) -> int:
        return self.nodes[-1].end

    @property
    def cells(self) -> list[Cell]:
        lines, entries = (
            (cell for line in self.lines for cell in line.cells),
            (cell for entry in self.entries for cell in entry.cells),
        )
        return [*(self.title.cells if self.title else ()), *lines, *entries]


@dataclass(eq=False)
class SourceContact:
    wording: Wording | None
    """None for a link that shows only an icon."""
    text: Rich
    """What the career gets."""
    link: Node | None = None
    """The node whose first argument is its address."""
    account_after: str = ""
    """Where the source has only the name of an account: what stands before that in its address."""
    is_labelled_by_its_macro: bool = False
    """As `\\github{ada}` is where it makes no link. Then the career has `GitHub: ada`."""


@dataclass(eq=False)
class SourceHeader:
    name: Wording | None = None
    headline: Wording | None = None
    contacts: list[SourceContact] = field(default_factory=list)
    summary: SourceSection | None = None
    document_titles: list[Cell] = field(default_factory=list)
    """Such as `Curriculum Vitae`."""
    fixed: list[Cell] = field(default_factory=list)
    """What is not understood."""

    def leave_as_it_is(self, detail: Wording | SourceContact) -> None:
        self.name, self.headline = (None if one is detail else one for one in (self.name, self.headline))
        self.contacts = [contact for contact in self.contacts if contact is not detail]
        wording = detail.wording if isinstance(detail, SourceContact) else detail
        self.fixed += wording.cells if wording else []

    @property
    def cells(self) -> list[Cell]:
        wordings = (self.name, self.headline, *(contact.wording for contact in self.contacts))
        return [cell for wording in wordings if wording for cell in wording.cells]
