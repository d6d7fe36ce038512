"""Text as it stands on a page: words, in cells, in rows. Lengths are in points, from the page's top left corner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tailor.language.inline import as_markdown
from tailor.workspace.concurrency.lazy import lazy
from tailor.workspace.notices import NoticeText


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    colour: int = 0


@dataclass
class Word:
    text: str
    left: float
    right: float
    y: float
    """The position of the baseline."""
    style: Style
    draw_order: int = 0
    link: str = ""
    glued: bool = False
    """No space stands before it; only its style or link differs from the word before."""
    after_wide_gap: bool = False
    extra_spacing: float = 0
    """How much wider than usual the spaces around it are, in ems."""
    page: int = 0
    line: int = 0


@dataclass(eq=False)
class Cell:
    """Words on one baseline, with no wide gap between them."""

    words: list[Word]
    bullet_left: float | None = None
    """The left edge of its bullet, or None if it has no bullet."""
    has_icon: bool = False
    is_unwrapped: bool = False
    """It comes from a Word file, where a long line is not broken at the margin."""

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def start(self) -> float:
        return self.left if self.bullet_left is None else self.bullet_left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @lazy
    def y(self) -> float:
        return baseline_of(self.words)

    @lazy
    def text(self) -> str:
        return text_of(self.words)

    @lazy
    def style(self) -> Style:
        return usual_style(self.words)

    @property
    def size(self) -> float:
        return self.style.size


@dataclass(eq=False)
class Row:
    cells: list[Cell]
    edge: float = 0
    """The right edge of its column."""

    @property
    def y(self) -> float:
        return self.cells[0].y

    @property
    def page(self) -> int:
        return self.cells[0].words[0].page

    @property
    def words(self) -> list[Word]:
        return [word for cell in self.cells for word in cell.words]

    @property
    def text(self) -> str:
        return "  ".join(cell.text for cell in self.cells)


@dataclass(eq=False)
class Paragraph:
    """A cell and the cells below it that continue its text."""

    cells: list[Cell]
    words: list[Word]
    right_limit: float
    """How far to the right its last line could have run."""

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def is_bullet(self) -> bool:
        return self.cells[0].bullet_left is not None


@dataclass(eq=False)
class Page:
    number: int
    width: float
    height: float
    cells: list[Cell]
    notes: list[NoticeText] = field(default_factory=list)
    """Messages about what could not be read on this page."""
    icon_links: list[tuple[float, str]] = field(default_factory=list)
    """The links that no word has, each with how far down it stands."""


def cells_on(pages: Iterable[Page]) -> list[Cell]:
    return [cell for page in pages for cell in page.cells]


def text_of(words: Iterable[Word]) -> str:
    return "".join(word.text if word.glued else f" {word.text}" for word in words).strip()


def baseline_of(words: Iterable[Word]) -> float:
    return max(words, key=lambda word: len(word.text)).y


def markdown_of(words: Sequence[Word]) -> str:
    """Return the words as Markdown that keeps their links."""
    parts: list[tuple[str, str, str]] = []
    for link, group in groupby(words, key=lambda word: word.link):
        run = list(group)
        parts.append(("" if run[0].glued or not parts else " ", text_of(run), link))
    return as_markdown(parts)


def usual_style(words: Iterable[Word]) -> Style:
    counts: Counter[Style] = Counter()
    for word in words:
        counts[word.style] += len(word.text)
    return counts.most_common(1)[0][0]


def group_into_rows(cells: Iterable[Cell], edge: float = 0) -> list[Row]:
    """Group the cells that share a baseline, or nearly do, into rows."""
    rows: list[Row] = []
    for cell in sorted(cells, key=lambda cell: cell.y):
        if rows and all(_side_by_side(cell, other) for other in rows[-1].cells[-20:]):
            rows[-1].cells.append(cell)
        else:
            rows.append(Row([cell]))
    edge = max([edge, *(cell.right for row in rows for cell in row.cells)])
    for row in rows:
        row.cells.sort(key=lambda cell: cell.left)
        row.edge = edge
    return rows


def _side_by_side(one: Cell, other: Cell) -> bool:
    overlap = min(one.right, other.right) - max(one.left, other.left)
    tolerance = 0.45 * min(one.size, other.size) + 0.3 * abs(one.size - other.size)
    return abs(one.y - other.y) <= tolerance and overlap < one.size
