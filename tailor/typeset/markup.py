"""In a template, what its author wrote is markup, and every value is text. This keeps the two apart."""

from collections.abc import Iterable
from dataclasses import dataclass

from jinja2 import nodes, pass_context
from jinja2.visitor import NodeTransformer
from markupsafe import Markup

from tailor.language.inline import Rich


class Written(str):
    """A string in the template. What a string method makes of it is a plain `str` again, and so is text."""


@dataclass(frozen=True)
class Joined:
    """Texts with markup between them."""

    parts: tuple[object, ...]

    def __str__(self) -> str:
        return "".join(str(part) for part in self.parts if part is not None)

    def __len__(self) -> int:
        return len(str(self))

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def join(values: Iterable[object], separator: object = "") -> Joined:
    return Joined(tuple(part for value in values for part in (separator, value))[1:])


def is_markup(value: object) -> bool:
    return isinstance(value, Markup | Written)


def as_rich(value: object) -> Rich:
    return value if isinstance(value, Rich) else Rich.literal("" if value is None else str(value))


@pass_context  # It keeps Jinja from working the value out early, and escaping it for HTML.
def written(context: object, text: str) -> Written:
    return Written(text)


class MarkStrings(NodeTransformer):
    """Makes every string of a parsed template `Written`, and has `~` join them to values without mixing the two."""

    def visit_Const(self, node: nodes.Const) -> nodes.Node:
        return _filtered(node, "written") if isinstance(node.value, str) else node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        return _filtered(nodes.List([self.visit(part) for part in node.nodes], lineno=node.lineno), "join")


def _filtered(node: nodes.Expr, name: str) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)
