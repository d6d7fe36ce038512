"""What each node does on the page: print text, print nothing, part cells or rows, or hold more."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from tailor.career.latex.text.commands import Commands, listed, signs, standard
from tailor.career.latex.text.symbols import ACCENTS, character_of, converted, scripted, symbol_of
from tailor.career.latex.text.syntax import Node, parse
from tailor.language.inline import Rich, Span, link_target_of

_MOST_EXPANSIONS = 8
_ROW_BREAKS = ("line_breaks", "page_breaks", "column_breaks", "other_row_breaks")


class Role(Enum):
    TEXT = auto()
    SILENT = auto()
    PICTURE = auto()
    """An icon, an image, or a macro with no argument that is not known."""
    CELL_BREAK = auto()
    ROW_BREAK = auto()
    BLOCK = auto()


INLINE = (Role.TEXT, Role.SILENT, Role.PICTURE)


@dataclass(frozen=True)
class Meaning:
    role: Role
    spans: tuple[Span, ...] = ()

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def _text(characters: str) -> Meaning:
    return Meaning(Role.TEXT, (Span(characters),))


class Meanings:
    """`is_printed` tells whether the person's PDF has a text. It settles what an unknown command leaves open."""

    def __init__(self, text: str, commands: Commands, is_printed: Callable[[str], bool], depth: int = 0) -> None:
        self.source, self.commands, self.is_printed = text, commands, is_printed
        self.root = parse(text, commands)
        self._depth = depth
        self._known: dict[Node, Meaning] = {}

    def of(self, node: Node) -> Meaning:
        if node not in self._known:
            self._known[node] = self._meaning(node)
        return self._known[node]

    def typed(self, nodes: Sequence[Node]) -> str:
        return self.source[nodes[0].start : nodes[-1].end] if nodes else ""

    def rich(self, nodes: Iterable[Node]) -> Rich:
        """With single spaces, and none at either end."""
        spans: list[Span] = []
        for span in self._spans(nodes):
            text = re.sub(r"\s+", " ", span.text)
            text = text.lstrip() if not spans or spans[-1].text.endswith(" ") else text
            if spans and replace(spans[-1], text="") == replace(span, text=""):
                text = spans.pop().text + text
            if text:
                spans.append(replace(span, text=text))
        whole = Rich(tuple(spans))
        return whole.slice(0, len(str(whole).rstrip()))

    def wrapped(self, node: Node) -> Node | None:
        """The group that holds all of this node's text, if it only styles that."""
        if node.kind == "group":
            return node
        whole = self.of(node).text.strip(f" ,:()[]{signs('bars')}").casefold()
        is_a_style = (
            bool(whole) and node.kind == "macro" and node.name not in ACCENTS and not node.name.endswith("script")
        )
        groups = node.groups if is_a_style else []
        return next(
            (one for one in reversed(groups) if str(self.rich(one.children)).strip(" ,:()[]|").casefold() == whole),
            None,
        )

    def _spans(self, nodes: Iterable[Node]) -> Iterable[Span]:
        bold = italic = False
        for node in nodes:
            if node.is_macro("declarations"):
                bold = node.is_macro("bold") or (bold and not node.is_macro("upright"))
                italic = node.is_macro("italic") or (italic and not node.is_macro("upright"))
            for span in self.of(node).spans:
                yield replace(span, bold=span.bold or bold, italic=span.italic or italic) if bold or italic else span

    def _meaning(self, node: Node) -> Meaning:
        before = self.source[max(node.start - 40, 0) : node.start]
        if node.kind == "word":
            return _text(node.name)
        if "\n" in node.name and any(self.commands.obeys_lines(one.name) for one in node.ancestors()):
            return Meaning(Role.ROW_BREAK)
        if node.kind == "space":  # TeX drops the space after a macro's name.
            is_dropped = re.search(r"\\[a-zA-Z]+$", before) and not self._keeps_its_space(before)
            return Meaning(Role.SILENT) if is_dropped else _text(" ")
        if node.kind == "sign":
            return Meaning(Role.CELL_BREAK) if node.name == "&" else _text(character_of(node.name))
        if node.kind == "math":
            text = converted(self.typed([node]))
            return _text(text) if text else Meaning(Role.PICTURE)
        if node.kind == "macro":
            return self._macro(node)
        if node.kind == "group":
            return self._sequence(node.children)
        return Meaning({"paragraph": Role.ROW_BREAK, "comment": Role.SILENT}.get(node.kind, Role.BLOCK))

    def _keeps_its_space(self, before: str) -> bool:
        return self.commands.uses(before.rpartition("\\")[2], "xspace")

    def _sequence(self, nodes: list[Node]) -> Meaning:
        roles = {self.of(node).role for node in nodes}
        spans = tuple(self._spans(nodes))
        if not roles <= set(INLINE):
            return Meaning(Role.BLOCK)
        if Role.PICTURE in roles and not any(span.text.strip() for span in spans):
            return Meaning(Role.PICTURE, spans)
        return Meaning(Role.TEXT if spans else Role.SILENT, spans)

    def _macro(self, node: Node) -> Meaning:
        name = node.name
        if node.is_macro("styles"):
            return self._styled(node)
        if name == "hspace" and "{-" in self.typed([node]):  # It only moves a letter.
            return Meaning(Role.SILENT)
        if node.is_macro("line_breaks") and node.parent and node.parent.parent and node.parent.parent.name == "section":
            return _text(" ")
        for keys, role in _ROLES:
            if node.is_macro(*keys):
                return Meaning(role, (Span(" "),) if role is Role.TEXT else ())
        if name in self.commands.macros and name not in standard():
            return self._own_macro(node)
        if name in ACCENTS:
            return _text(converted(self.typed([node])))
        if symbol := symbol_of(name):
            return _text(symbol)
        if not node.groups:
            is_assigned = node.end - node.start > len(name) + 3 and not node.arguments
            return Meaning(Role.SILENT if is_assigned or re.match("if|else$|fi$", name) else Role.PICTURE)
        texts = (self.of(group) for group in node.groups)
        printed = tuple(span for one in texts if self.is_printed(one.text) for span in one.spans)
        return self._in_a_sentence(node, Meaning(Role.TEXT if printed else Role.PICTURE, printed))

    def _styled(self, node: Node) -> Meaning:
        if not node.groups:
            return Meaning(Role.SILENT)
        address = re.sub(r"\\(?=\W|_)", "", self._expanded_address(node.groups[0]))
        if node.name in ("url", "nolinkurl"):
            return Meaning(Role.TEXT, (Span(address, link=link_target_of(address) if node.name == "url" else ""),))
        inner = self.of(node.groups[0 if node.name == "texorpdfstring" else -1])
        spans = (Span("“"), *inner.spans, Span("”")) if node.name == "enquote" else inner.spans
        if node.name in ("textsuperscript", "textsubscript"):
            sign = "^" if node.name == "textsuperscript" else "_"
            spans = tuple(replace(span, text=scripted(span.text, sign)) for span in spans)
        if node.name == "href":
            link = link_target_of(address.replace(" ", ""))
            spans = tuple(replace(span, link=link) for span in spans or [Span("")])
        bold, italic = node.is_macro("bold"), node.is_macro("italic")
        styled = (replace(span, bold=span.bold or bold, italic=span.italic or italic) for span in spans)
        return Meaning(inner.role, tuple(styled))

    def _expanded_address(self, group: Node) -> str:
        def value(match: re.Match[str]) -> str:
            return self.commands.macros[match[1]].body if match[1] in self.commands.macros else match[0]

        return re.sub(r"\\([a-zA-Z]+)", value, self.typed(group.children)).strip()

    def _own_macro(self, node: Node) -> Meaning:
        if self._depth >= _MOST_EXPANSIONS or self.commands.opens(node.name):
            return Meaning(Role.BLOCK)
        option = next((self.typed(one.children) for one in node.arguments if one.kind == "option"), "")
        text = self.commands.macros[node.name].expanded(option, [self.typed(one.children) for one in node.groups])
        expansion = Meanings(text[:20_000], self.commands, self.is_printed, self._depth + 1)
        meaning = expansion.of(expansion.root)
        is_inline = meaning.role in INLINE and self.is_printed(meaning.text) and "section" not in node.name.lower()
        if not node.groups:
            if is_inline:
                return meaning
            return Meaning(Role.ROW_BREAK if self.breaks_rows(node) else Role.CELL_BREAK)
        if not is_inline or not (meaning.text.strip() or any(span.link for span in meaning.spans)):
            return Meaning(Role.BLOCK)
        is_one_text = len(node.groups) == 1 or any(span.link for span in meaning.spans)
        return meaning if is_one_text else self._in_a_sentence(node, meaning)

    def breaks_rows(self, node: Node) -> bool:
        """Whether a macro of the person's own stands in a row of its own."""
        breaks = (name for key in (*_ROW_BREAKS, "rules", "headings") for name in listed(key))
        return self.commands.uses(node.name, "begin", *breaks) or "\n\n" in self.commands.macros[node.name].body

    def _in_a_sentence(self, node: Node, inline: Meaning) -> Meaning:
        """A macro with arguments is part of a text where words stand beside it, and otherwise holds cells."""
        at = node.siblings.index(node)
        before = [
            one for one in node.siblings[max(at - 3, 0) : at] if one.kind != "space" and one.name not in (",", "(", "~")
        ]
        is_beside_words = (before and before[-1].kind == "word") or re.match(
            r" [a-z]", self.source[node.end : node.end + 2]
        )
        holds_text = all(self.of(group).role in INLINE for group in node.groups)
        is_inline = (
            is_beside_words and holds_text and not node.is_macro("boxes", "headings") and "section" not in node.name
        )
        return inline if is_inline else Meaning(Role.BLOCK)


_ROLES = (
    (("spaces",), Role.TEXT),
    (("declarations", "definers"), Role.SILENT),
    (("pictures",), Role.PICTURE),
    (("cell_breaks",), Role.CELL_BREAK),
    ((*_ROW_BREAKS, "rules"), Role.ROW_BREAK),
)
