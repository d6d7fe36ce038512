"""Markup that says something of one line or entry alone. Repeated for another, it would invent a fact."""

import re
from collections.abc import Iterator

from tailor.career.latex.text.commands import standard
from tailor.career.latex.text.meaning import Meanings, Role
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.filling import Filler
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, when

_ATTACHMENTS = ("includegraphics", "href", "footnote", "marginpar", "cite")
_LEAST_DOTS = 3
_DOTS_OR_A_BAR = re.compile(r"(\\[a-zA-Z]+)(?:\W{0,3}\1\b){2}|\\rule\{[\d.]+\\")


def is_a_mark(meanings: Meanings, node: Node) -> bool:
    for macro in (one for one in node.walk() if one.kind == "macro"):
        has_a_level = macro.name not in standard() and any(_is_a_number(meanings, group) for group in macro.groups)
        if has_a_level or meanings.commands.uses(macro.name, *_ATTACHMENTS):
            return True
    return node.name in ("(", ")") or node.name.startswith("fa") or bool(_DOTS_OR_A_BAR.search(meanings.typed([node])))


def _is_a_number(meanings: Meanings, group: Node) -> bool:
    return bool(re.fullmatch(r"[\d.]+", meanings.typed(group.children)))


def keep_attachments(filler: Filler, nodes: list[Node], slots: list[Slot], only_when: str) -> None:
    """A logo, a footnote, or a link that shows only an icon."""
    for node in _macros_outside(nodes, slots):
        if node.groups and filler.meanings.commands.uses(node.name, *_ATTACHMENTS) and not _holds_a_slot(node, slots):
            filler.swaps.setdefault((node.start, node.end), when(only_when, filler.meanings.typed([node])))


def has_a_rating(filler: Filler, nodes: list[Node], slots: list[Slot]) -> bool:
    typed, macros = filler.meanings.typed, list(_macros_outside(nodes, slots))
    own = [node for node in macros if node.name not in standard()]
    numbers = (group for node in own for group in node.groups if _is_a_number(filler.meanings, group))
    dots = [node for node in own if not node.groups and filler.meanings.of(node).role in (Role.PICTURE, Role.TEXT)]
    has_a_bar = any(node.name == "rule" and _DOTS_OR_A_BAR.match(typed([node])) for node in macros)
    return any(not _holds_a_slot(group, slots) for group in numbers) or has_a_bar or len(dots) >= _LEAST_DOTS


def _macros_outside(nodes: list[Node], slots: list[Slot]) -> Iterator[Node]:
    for node in (inner for top in nodes for inner in top.walk() if inner.kind == "macro"):
        if not any(slot.start <= node.start and node.end <= slot.end for slot in slots):
            yield node


def _holds_a_slot(node: Node, slots: list[Slot]) -> bool:
    return any(node.start <= slot.start < node.end for slot in slots)
