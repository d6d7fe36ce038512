"""A cell is a stretch of text in the source, without the markup around it. It can be cut into smaller ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tailor.career.latex.text.commands import signs
from tailor.career.latex.text.meaning import Meanings, Role
from tailor.career.latex.text.syntax import Node
from tailor.language.inline import Rich

SEPARATORS = f",;:/{signs('bars')}{signs('dashes')}"
BAR = re.compile(f"[{signs('bars')}]")


@dataclass(frozen=True, eq=False)
class Cell:
    meanings: Meanings
    nodes: tuple[Node, ...]
    link: str = ""
    """What the markup around it links to."""

    @cached_property
    def rich(self) -> Rich:
        return self.meanings.rich(self.nodes)

    @property
    def linked(self) -> Rich:
        return Rich(tuple(replace(span, link=span.link or self.link) for span in self.rich.spans))

    @cached_property
    def text(self) -> str:
        return str(self.rich)

    @property
    def start(self) -> int:
        return self.nodes[0].start

    @property
    def end(self) -> int:
        return self.nodes[-1].end

    @cached_property
    def styles(self) -> frozenset[str]:
        """The macros that it stands in, and the declarations that reach it, as far out as its environment."""
        names, inner = set(), self.nodes[0]
        for node in inner.ancestors():
            earlier = [one for one in node.children if one.end <= inner.start]
            if node.kind == "environment" or node.parent is None:
                breaks = (
                    at
                    for at, one in enumerate(earlier)
                    if self.meanings.of(one).role is not Role.SILENT and one.kind != "space"
                )
                earlier = earlier[max(breaks, default=-1) + 1 :]
            names |= {one.name for one in earlier if one.is_macro("declarations") and one.name not in _NO_STYLE}
            if node.kind == "macro" or inner.is_argument:
                names.add(node.name)
            if node.kind == "environment":
                break
            inner = node
        return frozenset(names)

    @cached_property
    def call(self) -> Node | None:
        """The nearest macro or environment that takes it as an argument, and does more than style it."""
        for node in self.nodes[0].ancestors():
            if node.kind == "environment":
                return None
            owner = node.parent if node.is_argument else None
            if owner and self.meanings.of(owner).role is Role.BLOCK and not owner.is_macro("styles", "boxes"):
                return owner
        return None

    def bare(self) -> "Cell | None":
        """Without separators and brackets at its ends, and inside a link that holds all of it."""
        return cell_of(self.meanings, self.nodes, SEPARATORS, self.link, through_links=True)

    def cut(self, pattern: re.Pattern[str]) -> "list[Cell]":
        """The cells between the matches. A match inside markup does not cut."""
        return self.cut_at(*(match.span() for match in pattern.finditer(self.unspaced)))

    def cut_at(self, *gaps: tuple[int, int]) -> "list[Cell]":
        """`gaps` are ranges of `unspaced`, which are left out."""
        placed = list(self.placed())
        edges = {0, *(end for _, _, end in placed)} | {
            at for _, start, end in placed for at in self._loose_edges(start, end)
        }
        usable = sorted((start, end) for start, end in gaps if start in edges and end in edges)
        bounds = zip(
            [0, *(end for _, end in usable)], [*(start for start, _ in usable), len(self.unspaced)], strict=True
        )
        runs = ([node for node, a, z in placed if self._is_within(a, z, start, end)] for start, end in bounds)
        cells = (cell_of(self.meanings, run, SEPARATORS, self.link, through_links=True) for run in runs)
        return [cell for cell in cells if cell] if usable else [self]

    @cached_property
    def unspaced(self) -> str:
        """Its text with its spaces as they were typed, so that a place in it tells the node."""
        return "".join(self.meanings.of(node).text for node in self.nodes)

    def placed(self) -> Iterator[tuple[Node, int, int]]:
        at = 0
        for node in self.nodes:
            yield node, at, (at := at + len(self.meanings.of(node).text))

    def _loose_edges(self, start: int, end: int) -> list[int]:
        """A separator at the very edge of markup, as in `\\textbf{Tools:}`, cuts as if it stood outside."""
        text = self.unspaced[start:end]
        before, after = len(text) - len(text.lstrip(f" {SEPARATORS}")), len(text) - len(text.rstrip(f" {SEPARATORS}"))
        return [*range(start, start + before + 1), *range(end - after, end)]

    def _is_within(self, first: int, last: int, start: int, end: int) -> bool:
        return start <= first and last <= end if first == last else first < end and start < last


_NO_STYLE = ("vspace", "noindent", "label", "setlength", "centering", "raggedright", "raggedleft", "needspace")


def cell_of(
    meanings: Meanings, nodes: Sequence[Node], without: str = "", link: str = "", *, through_links: bool = False
) -> Cell | None:
    """None if they print no word. `without` are the signs to leave off its ends."""
    kept = list(nodes)
    for end in (0, -1):
        while kept and not meanings.of(kept[end]).text.strip(f" {without}"):
            kept.pop(end)
    text = "".join(meanings.of(node).text for node in kept)
    if not any(character.isalnum() for character in text):
        return None
    if without and kept[0].name == "(" and kept[-1].name == ")" and text.count("(") == 1:
        return cell_of(meanings, kept[1:-1], without, link, through_links=through_links)
    if without and (kept[-1].name == "(" or (kept[0].name == ")") or text.count("(") != text.count(")")):
        trimmed = kept[:-1] if kept[-1].name in ("(", ")") else kept[1:] if kept[0].name in ("(", ")") else kept
        if trimmed != kept:
            return cell_of(meanings, trimmed, without, link, through_links=through_links)
    if len(kept) == 1 and kept[0].name not in ("url", "nolinkurl") and (inner := meanings.wrapped(kept[0])):
        own = next((span.link for span in meanings.of(kept[0]).spans if span.link), "")
        is_link = own and not any(span.link for span in meanings.of(inner).spans)
        if through_links or not is_link:
            return cell_of(meanings, inner.children, without, own if is_link else link, through_links=through_links)
    return Cell(meanings, tuple(kept), link)
