"""The source's cells, in the rows in which they print."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tailor.career.latex.text.cells import Cell, cell_of
from tailor.career.latex.text.commands import listed, signs, suggests
from tailor.career.latex.text.meaning import INLINE, Meanings, Role
from tailor.career.latex.text.syntax import Node

Manner = frozenset[str]
"""How a row is written: the names of its macros and styles."""

_BULLET_SIGNS = signs("bars").replace("|", "") + signs("dashes")
_NOT_TEXT = re.compile(r"[-+]?[\d.]+ ?(?:pt|em|ex|mm|cm|in)|\w+=.*|(?!\d)(?:[^,/]*[^\W\d]/[\d.]+,?)+")
_LEAST_SURE_TEXT = 12
_ITEM_MARKS = ("item", "textbullet", "bullet")
_NAMES_AN_ITEM = re.compile(r"(?i)(?:item|bullet|point)$")


@dataclass(eq=False)
class Row:
    item: Node | None
    """The `\\item`, the macro or the typed sign that begins the list item which it is part of."""
    depth: int
    """In how many lists it stands."""
    cells: list[Cell] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.cells[0].start

    @property
    def end(self) -> int:
        return self.cells[-1].end

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def manner(self) -> Manner:
        """Rows that play the same part are written alike."""
        return self.cells[0].styles - {"href"} | ({"item"} if self.item else set())


def is_a_heading_command(name: str) -> bool:
    return "section" in name.lower() and not suggests(name, "name")


def rows_of(meanings: Meanings, nodes: Iterable[Node]) -> list[Row]:
    reader = _RowReader(meanings)
    reader.read(nodes)
    return reader.rows


class _RowReader:
    def __init__(self, meanings: Meanings) -> None:
        self.rows: list[Row] = []
        self._meanings = meanings
        self._row: Row | None = None
        self._item: Node | None = None
        self._sign: Node | None = None
        self._depth = 0
        self._last_text = ""

    def read(self, nodes: Iterable[Node]) -> None:
        run: list[Node] = []
        for node in nodes:
            role = self._meanings.of(node).role
            if role in INLINE:
                run.append(node)
                continue
            self._add(run)
            run = []
            if role is Role.ROW_BREAK:
                self._end_row()
                if (
                    self._item
                    and self._item.kind == "macro"
                    and self._item.name != "item"
                    and not self._item.groups
                    and not self._depth
                ):
                    self._item = (
                        self._item if node.is_macro("line_breaks") else None
                    )  # With no list, only a break ends it.
                if node.kind == "macro" and self._meanings.commands.uses(node.name, *_ITEM_MARKS):
                    self._item = node
                    self._read_arguments(node.arguments)
            elif node.kind == "environment":
                self._environment(node)
            elif node.kind == "macro" and role is Role.BLOCK:
                self._macro(node)
            else:
                self.read(node.children)
        self._add(run)

    def _end_row(self) -> None:
        self._row = self._sign = None

    def _environment(self, node: Node) -> None:
        is_box = node.name in ("minipage", "begingroup", "bgroup")
        outer, rows_before = (self._item, self._depth), len(self.rows)
        has_items = any(child.name == "item" for child in node.children)
        if not is_box:
            self._end_row()
        if node.groups and node.name not in listed("environments"):
            self._read_arguments(node.groups)
            self._end_row()
        if self._meanings.commands.is_a_list(node.name) or (has_items and not is_box):
            self._item, self._depth = None, self._depth + 1
        self.read(node.children)
        self._item, self._depth = (self._item, self._depth) if is_box and has_items else outer
        if not is_box or len(self.rows) > rows_before + 1:
            self._end_row()

    def _macro(self, node: Node) -> None:
        commands = self._meanings.commands
        if node.is_macro("styles", "boxes"):
            self._read_arguments(node.groups[-1:])
            return
        is_heading, is_own = is_a_heading_command(node.name), node.name in commands.macros
        stands_alone = is_heading or not is_own or len(node.groups) > 1 or self._meanings.breaks_rows(node)
        is_item = self._is_item(node)
        outer = self._item
        if stands_alone or is_item:
            self._end_row()
        self._item = node if is_item else outer
        for group in node.arguments:
            is_text = group.kind == "group" and commands.prints_argument(node.name, node.groups.index(group))
            if is_text or (group.kind == "option" and self._is_shown_option(group, node)):
                self.read(group.children)
            if is_heading and "sub" not in node.name.lower():
                self._end_row()
        self._item = outer
        if is_item or (stands_alone and (not is_own or is_heading or self._ends_its_row(node))):
            self._end_row()

    def _ends_its_row(self, node: Node) -> bool:
        return len(node.groups) > 1 or not self._meanings.commands.macros[node.name].body.rstrip(" }").endswith("#1")

    def _is_item(self, node: Node) -> bool:
        commands = self._meanings.commands
        if node.name not in commands.macros:
            return len(node.groups) == 1 and bool(_NAMES_AN_ITEM.search(node.name))
        before_the_text = commands.macros[node.name].body.partition("#")[0]
        names = re.findall(r"\\([A-Za-z@]+)", before_the_text)
        marks = _ITEM_MARKS if len(node.groups) == 1 else ("item",)
        return any(commands.uses(name, *marks) for name in names)

    def _is_shown_option(self, option: Node, call: Node) -> bool:
        """An option is nearly always a setting. It is text if it prints next to another of the arguments."""
        meanings = self._meanings
        text, others = str(meanings.rich(option.children)), [str(meanings.rich(one.children)) for one in call.groups]
        pairs = (pair for other in filter(None, others) for pair in (f"{other[-20:]}{text}", f"{text}{other[:20]}"))
        is_beside = any(meanings.is_printed(pair.replace(" ", "")) for pair in pairs)
        return bool(re.search(r"\w \w|\d{4}", text)) or (text[:1].isupper() and is_beside)

    def _read_arguments(self, groups: Iterable[Node]) -> None:
        for group in groups:
            self.read(group.children)

    def _add(self, run: list[Node]) -> None:
        printing = [node for node in run if self._meanings.of(node).text.strip()]
        if printing and not self._row and self._meanings.of(printing[0]).text.strip() in _BULLET_SIGNS:
            after = run[run.index(printing[0]) + 1 :]
            if not (after and after[0].kind == "word" and printing[0].kind == "sign"):
                self._sign, run = printing[0], after
        cell = cell_of(self._meanings, run)
        if not cell or not self._prints(cell):
            return
        if not self._row:
            self._row = Row(self._item or self._sign, self._depth)
            self.rows.append(self._row)
        self._row.cells.append(cell)
        self._last_text = cell.text

    def _prints(self, cell: Cell) -> bool:
        """A short number may be a level or a size, and stand elsewhere in the PDF by chance."""
        is_printed = self._meanings.is_printed
        if re.fullmatch(r"[\d.]{1,3}", cell.text) and cell.call:
            return is_printed(f"{self._last_text} {cell.text}") and is_printed(cell.text)
        if _NOT_TEXT.fullmatch(cell.text):
            return False
        # An icon, a formula or a footnote's mark may extract as anything.
        texts = [text.strip() for text in self._sure_text(cell.nodes).split("\0") if len(text.strip()) > 3]
        return is_printed(cell.text) or (sum(map(len, texts)) > _LEAST_SURE_TEXT and all(map(is_printed, texts)))

    def _sure_text(self, nodes: Iterable[Node]) -> str:
        """Their text, with a NUL in place of each thing that is not plain text."""
        text = ""
        for node in nodes:
            meaning = self._meanings.of(node)
            if inner := self._meanings.wrapped(node):
                text += self._sure_text(inner.children)
            else:
                is_sure = node.kind in ("word", "space", "sign") or (meaning.role is Role.TEXT and node.kind == "macro")
                text += meaning.text if is_sure else "\0"
        return text
