"""Reading YAML as values, and making it say other values while its comments, quotes and layout stay."""

import json
import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any

import yaml

from tailor.operations.history.values import by_key
from tailor.workspace.yaml_text import NULLS, compose_yaml, inline_yaml

_FITS_INLINE = re.compile(r"""[\[{"'].*|[^][{},\n]+""")
_MEANT_WHEN_EMPTY = ("hidden",)
"""A view with an empty list hides no column, and one with none hides the usual ones."""


@dataclass(frozen=True)
class _Entry:
    """A key with its value, or an item of a list, with its place in the text."""

    text: str
    start: int
    """Of its key or dash."""
    value_start: int
    value_end: int
    value: Any
    key: str = ""
    """As it is typed."""
    children: dict[Hashable, "_Entry"] | None = None
    is_block: bool = False
    is_in_block: bool = True
    """Whether it has lines of its own, and stands in no brackets."""

    @property
    def end(self) -> int:
        """Of its last line, which may have a comment."""
        return self.text.index("\n", self.value_end)

    @property
    def indent(self) -> str:
        return " " * (self.start - self.text.rfind("\n", 0, self.start) - 1)

    @property
    def typed(self) -> str:
        return self.text[self.value_start : self.value_end]

    def child(self, key: Hashable) -> "_Entry | None":
        return (self.children or {}).get(key)

    def with_value(self, typed: str) -> str:
        return self.text[self.start : self.value_start] + typed + self.text[self.value_end : self.end]


def read_yaml(text: str) -> Any:
    """Single values are texts, and what is empty is absent. Raises `ValueError` unless it is plain, valid YAML."""
    return _parse(text).value


def write_yaml(now: str, wanted: Any, before: str) -> str:
    """What `now` lacks is written as `before` has it. The caller checks the result."""
    root, old = _parse(now), _parse(before)
    if root.value is None:
        return root.text.rstrip("\n") + "\n" + _rewritten(old, wanted, old) + "\n"
    return root.text[: root.start] + _rewritten(root, wanted, old) + root.text[root.end : len(now)]


@lru_cache(maxsize=8)
def _parse(text: str) -> _Entry:
    text += "\n"
    try:
        roots = compose_yaml(re.sub("[\x85\u2028\u2029]", " ", text), most_aliases=0)
    except yaml.YAMLError as error:
        raise ValueError("not valid YAML") from error
    line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))

    def at(mark: Any) -> int:
        return int(line_starts[mark.line] + mark.column)

    def entry(node: Any, start: int, key: str = "") -> _Entry:
        first, last = at(node.start_mark), at(node.end_mark)
        if isinstance(node, yaml.ScalarNode):
            value = None if not node.value or (not node.style and node.value in NULLS) else node.value
            return _Entry(text, start, first, first + len(text[first:last].rstrip()), value, key)
        children = items(node) if isinstance(node, yaml.SequenceNode) else fields(node)
        if node.flow_style:
            children = {name: replace(child, is_in_block=False) for name, child in children.items()}
        values = {name: child.value for name, child in children.items() if child.value is not None}
        last = last if node.flow_style else list(children.values())[-1].value_end
        value = list(values.values()) if isinstance(node, yaml.SequenceNode) else values
        is_meant = bool(value) or key in _MEANT_WHEN_EMPTY
        return _Entry(text, start, first, last, value if is_meant else None, key, children, not node.flow_style)

    def items(node: Any) -> dict[Hashable, _Entry]:
        found = [entry(item, text.rfind("-", 0, at(item.start_mark))) for item in node.value]
        return dict(zip(by_key([one.value for one in found]), found, strict=True))

    def fields(node: Any) -> dict[Hashable, _Entry]:
        found: dict[Hashable, _Entry] = {
            str(key.value): entry(value, at(key.start_mark), text[at(key.start_mark) : at(key.end_mark)])
            for key, value in node.value
        }
        if len(found) < len(node.value):
            raise ValueError("a key is given twice")
        return found

    return entry(roots[0], at(roots[0].start_mark)) if roots else _Entry(text, 0, 0, 0, None)


def _parts(value: Any) -> dict[Hashable, Any]:
    return by_key(value) if isinstance(value, list) else value or {}


def _rewritten(now: _Entry, wanted: Any, old: _Entry | None) -> str:
    """The entry, from its key or dash to the end of its last line."""
    if now.value == wanted:
        return now.with_value(now.typed)
    if now.is_block and wanted and type(now.value) is type(wanted):
        return now.text[now.start : now.value_start] + _block(now, _parts(wanted), old)
    if old and old.is_in_block and (now.value is None or (old.value == wanted and _needs_its_own_lines(now, old))):
        return _indented(_rewritten(old, wanted, None), old.indent, now.indent)
    if old and old.value == wanted and "\n" not in old.typed and not old.is_block:
        typed = old.typed
    else:
        typed = inline_yaml(wanted) if isinstance(wanted, str) else _inline(wanted, now, old)
    head = f"{now.key}:" if now.key else "-"
    return f"{head} {typed}".rstrip() if now.is_block or not now.typed else now.with_value(typed)


def _needs_its_own_lines(now: _Entry, old: _Entry) -> bool:
    return now.is_block or old.is_block or "\n" in old.typed or not old.typed


def _block(now: _Entry, wanted: dict[Hashable, Any], old: _Entry | None) -> str:
    """A comment on a line of its own stays, even if the entry under it goes."""
    entries = now.children or {}
    indent, comments = next(iter(entries.values())).indent, _lines_above(entries)
    order = list(wanted)
    for at, key in enumerate(entries):
        if key not in wanted:
            order.insert(order.index(list(entries)[at - 1]) + 1 if at else 0, key)
    lines = []
    for key in order:
        entry, earlier = entries.get(key), old.child(key) if old else None
        lines.append(comments.get(key, ""))
        if entry is None and earlier and earlier.is_in_block:
            lines.append(f"{indent}{_indented(_rewritten(earlier, wanted[key], None), earlier.indent, indent)}\n")
        elif entry is None:
            head = f"{earlier.key if earlier else inline_yaml(key)}:" if isinstance(now.value, dict) else "-"
            lines.append(f"{indent}{head} {_inline(wanted[key], earlier)}\n")
        elif key in wanted or entry.value is None or (earlier and earlier.value is None):
            lines.append(f"{indent}{_rewritten(entry, wanted.get(key), earlier)}\n")
    return "".join(lines).removeprefix(indent).removesuffix("\n")


def _lines_above(entries: dict[Hashable, _Entry]) -> dict[Hashable, str]:
    """The comments and blank lines between each entry and the one before it."""
    pairs = zip(entries.values(), list(entries.items())[1:], strict=False)
    return {key: one.text[above.end + 1 : one.start - len(one.indent)] for above, (key, one) in pairs}


def _indented(typed: str, old_indent: str, indent: str) -> str:
    return typed.replace(f"\n{old_indent}", f"\n{indent}")


def _inline(wanted: Any, *sources: _Entry | None) -> str:
    """The value on one line. Each part is typed as in a source that has it, so that a number stays a number."""
    known = [one for one in sources if one]
    for one in known:
        if one.value == wanted and not one.is_block and _FITS_INLINE.fullmatch(one.typed):
            return one.typed
    if not isinstance(wanted, list | dict):
        return json.dumps(wanted, ensure_ascii=False)
    parts = []
    for key, value in _parts(wanted).items():
        children = [child for one in known if (child := one.child(key))]
        head = f"{children[0].key if children else inline_yaml(key)}: " if isinstance(wanted, dict) else ""
        parts.append(head + _inline(value, *children))
    space = " " if known and known[0].typed.startswith(("{ ", "[ ")) else ""
    opening, closing = "{}" if isinstance(wanted, dict) else "[]"
    return f"{opening}{space}{', '.join(parts)}{space}{closing}"
