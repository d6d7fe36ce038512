"""A source as a tree, from pylatexenc's tokens. Every node knows where it stands in the text.

pylatexenc's own tree needs each macro's arguments in advance, and cannot hold a list that one macro begins and another
ends. So the tree is built here, with what the person's own definitions say.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from tailor.career.latex.text.commands import Commands, listed
from tailor.career.latex.text.symbols import ACCENTS, GERMAN_SHORTHANDS, symbol_of
from tailor.workspace.errors import invalid

NodeKind = Literal["word", "sign", "space", "paragraph", "comment", "macro", "group", "option", "environment", "math"]

_MOST_NESTED = 60
_SIMPLE = re.compile(
    r"(?P<paragraph>[ \t]*\n\s*\n\s*)|(?P<space>\s+)|(?P<word>[^\W_]+)|(?P<sign>---?|``|''|[^\\{}$%\s])"
)
_LENGTH = r"[-+]?\s*(?:[\d.,]+\s*(?:pt|em|ex|mm|cm|in|bp|fill?|\\[a-zA-Z]+))"
_ASSIGNED = re.compile(rf"(?:\s*(?:=|to|plus|minus|height|width|depth)?\s*{_LENGTH})+|\s*=\s*-?\d+")
_TAKES_A_LENGTH = re.compile(r"skip|sep$|kern|indent$|width|height|margin|rule$|^move|^[hv]box|penalty|after$")
_ADDRESS = re.compile(r"\{([^{}]*)\}")
_BEFORE_AN_ARGUMENT = re.compile(r"[ \t]*(?:(?:%[^\n]*)?\n[ \t]*(?:%[^\n]*\n[ \t]*)*)?(?=[{\[])")
_BARE_ARGUMENT = re.compile(r"\\([a-zA-Z]+)")
_DEFINED_NAME = re.compile(r"\s*\\[A-Za-z@]+(?:\s*#\d)*")
_CLOSING = {"{": "}", "[": "]", "$": "$", r"\(": r"\)", r"\[": r"\]"}


@dataclass(eq=False)
class Node:
    kind: NodeKind
    name: str
    """Of a macro or an environment. For a word, a sign or an address, its characters."""
    start: int
    end: int
    arguments: list["Node"] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    parent: "Node | None" = field(default=None, repr=False)

    @property
    def groups(self) -> list["Node"]:
        """Its arguments in braces."""
        return [argument for argument in self.arguments if argument.kind != "option"]

    @property
    def is_argument(self) -> bool:
        return self.parent is not None and self in self.parent.arguments

    @property
    def is_tab(self) -> bool:
        """Whether it is the `&` that parts a table's cells, and not the one that prints."""
        return self.kind == "sign" and self.name == "&"

    @property
    def siblings(self) -> list["Node"]:
        return self.parent.children if self.parent and not self.is_argument else [self]

    def is_macro(self, *keys: str) -> bool:
        """Whether it is one of the macros under these keys of `commands.toml`."""
        return self.kind == "macro" and any(self.name in listed(key) for key in keys)

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Node"]:
        yield self
        for inner in (*self.arguments, *self.children):
            yield from inner.walk()


def parse(text: str, commands: Commands) -> Node:
    """It accepts any text. What is left open is closed where its group ends."""
    root = Node("group", "", 0, len(text), children=_Parser(text, commands).nodes_until(""))
    for node in root.walk():
        for inner in (*node.arguments, *node.children):
            inner.parent = node
    return root


def side_by_side(extents: Sequence[tuple[Node, Node]]) -> list[list[Node]] | None:
    """For each first and last node, the siblings that hold them, all under one parent. None if they would overlap."""
    start, end = extents[0][0].start, extents[-1][1].end
    first = extents[0][0]
    around = (node for node in first.ancestors() if node.children and node.children[0].start <= start)
    parent = next(node for node in around if end <= node.children[-1].end)
    runs = [[node for node in parent.children if a.start < node.end and node.start < z.end] for a, z in extents]
    return runs if all(runs) and all(a[-1].end <= b[0].start for a, b in pairwise(runs)) else None


class _Parser:
    def __init__(self, text: str, commands: Commands) -> None:
        self._text, self._commands = text, commands
        self._walker = LatexWalker(text, latex_context=LatexContextDb(), tolerant_parsing=True)
        self._at = 0
        self._open: list[str] = []

    def nodes_until(self, closing: str) -> list[Node]:
        if len(self._open) > _MOST_NESTED:
            raise invalid(f"The source nests its braces past the limit of {_MOST_NESTED} deep.")
        self._open.append(closing)
        nodes: list[Node] = []
        while self._at < len(self._text):
            if closing and self._text.startswith(closing, self._at):
                self._at += len(closing)
                break
            if self._text[self._at] == "}" and "}" in self._open:
                break
            nodes.append(self._node())
        self._open.pop()
        return self._with_environments(nodes)

    def _node(self) -> Node:
        start = self._at
        if (
            self._commands.is_german
            and self._text[start] == '"'
            and self._text[start + 1 : start + 2] in GERMAN_SHORTHANDS
        ):
            self._at += 2
            return Node("sign", self._text[start : self._at], start, self._at)
        if simple := _SIMPLE.match(self._text, start):
            self._at = simple.end()
            kind = next(kind for kind in _KINDS if simple[kind])
            return Node(kind, simple[0], start, self._at)
        try:
            token = self._walker.get_token(start, environments=False)
        except LatexWalkerEndOfStream:
            token = None
        if token and token.tok == "macro":
            return self._macro(token.arg)
        if token and token.tok == "comment":
            self._at = start + 1 + len(token.arg)
            self._at += self._text[self._at : self._at + 2] != "\n\n" and self._at < len(self._text)
            return Node("comment", "", start, self._at)
        opening = "$" if self._text[start] == "$" else token.arg if token else ""
        if opening in _CLOSING:
            return self._enclosed("group" if opening == "{" else "math", opening)
        self._at += 1
        return Node("sign", self._text[start], start, self._at)

    def _enclosed(self, kind: NodeKind, opening: str) -> Node:
        start = self._at
        self._at += len(opening)
        children = self.nodes_until(_CLOSING[opening])
        return Node(kind, "", start, self._at, children=children)

    def _macro(self, name: str) -> Node:
        node = Node("macro", name, self._at, 0)
        self._at += 1 + len(name)
        if (name.isalpha() or name == "\\") and name != "item" and self._text.startswith("*", self._at):
            self._at += 1
        if name in ("begin", "end"):
            self._environment_mark(node)
        elif name in ACCENTS and (letter := re.compile(r" ?(?:[^\W\d]|\\[ij]\b)").match(self._text, self._at)):
            node.arguments, self._at = [Node("word", letter[0], *letter.span())], letter.end()
        else:
            self._arguments(node)
        node.end = self._at
        return node

    def _arguments(self, node: Node) -> None:
        name, count = node.name, self._commands.argument_count(node.name)
        if name in listed("definers") and (defined := _DEFINED_NAME.match(self._text, self._at)):
            self._at = defined.end()
        elif _TAKES_A_LENGTH.search(name) and (assigned := _ASSIGNED.match(self._text, self._at)):
            self._at = assigned.end()
        elif name in ("href", "url", "nolinkurl") and (address := _ADDRESS.match(self._text, self._at)):
            inside = Node("word", address[1], *address.span(1))
            node.arguments, self._at = [Node("group", "", *address.span(), children=[inside])], address.end()
        is_bare = symbol_of(name) is not None or re.match(r"fa[A-Z]|else$|fi$", name) or name in self._commands.switches
        if count is None and (name in ACCENTS or is_bare):
            count = int(name in ACCENTS)
        takes_options = count != 0 or name in ("\\", "item") or name in listed("page_breaks") or name.startswith("fa")
        self._read_arguments(node, count, takes_options or name in self._commands.macros or name == "switchcolumn")
        if (
            count
            and len(node.groups) == count - 1
            and node.is_macro("styles")
            and (bare := _BARE_ARGUMENT.match(self._text, self._at))
        ):
            inside = Node("macro", bare[1], *bare.span())
            node.arguments, self._at = [*node.arguments, Node("group", "", *bare.span(), children=[inside])], bare.end()
        if count == 0 and name != "item" and self._text.startswith("{}", self._at):
            self._at += 2

    def _read_arguments(self, node: Node, count: int | None, takes_options: bool, *, may_skip: bool = True) -> None:
        """With no `count`, every group that follows is an argument."""
        while gap := _BEFORE_AN_ARGUMENT.match(self._text, self._at):
            wants_more = count is None or len(node.groups) < count
            is_option = self._text[gap.end()] == "["
            if is_option and not (takes_options and (wants_more or not (gap[0] and node.arguments))):
                return
            if not (is_option or wants_more) or (gap[0] and not may_skip):
                return
            self._at = gap.end()
            node.arguments.append(self._enclosed("option", "[") if is_option else self._enclosed("group", "{"))

    def _environment_mark(self, node: Node) -> None:
        if named := re.compile(r"\s*\{([^{}]*)\}").match(self._text, self._at):
            self._at = named.end()
            if node.name == "begin":
                count = self._commands.environment_argument_count(named[1])
                self._read_arguments(node, count, True, may_skip=count is not None)
                if named[1].startswith("textblock") and (place := re.compile(r"\(.*?\)").match(self._text, self._at)):
                    self._at = place.end()
            node.name += f" {named[1]}"

    def _with_environments(self, nodes: list[Node]) -> list[Node]:
        """What lies between a beginning and its end becomes their children."""
        folded: list[Node] = []
        begun: list[int] = []
        for node in nodes:
            mark, _, name = node.name.partition(" ") if node.kind == "macro" else ("", "", "")
            opens = {"begin": 1, "end": -1}.get(mark) or self._commands.opens(mark)
            if opens < 0 and begun:
                at = next((at for at in reversed(begun) if folded[at].name == f"begin {name}"), begun[-1])
                first, *children = folded[at:]
                name = first.name.removeprefix("begin ")
                folded[at:] = [Node("environment", name, first.start, node.end, first.arguments, children)]
                del begun[begun.index(at) :]
                continue
            if opens > 0:
                begun.append(len(folded))
            folded.append(node)
        return folded


_KINDS: tuple[NodeKind, ...] = ("paragraph", "space", "word", "sign")
