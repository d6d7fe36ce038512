"""A snapshot as a YAML file that a person can edit. A quarry of version 1 has the same form."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tailor.career.tree.nodes import Node, NodeKind, StrictFields
from tailor.workspace.design import Enlargement
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy
from tailor.workspace.validating import check_version, raise_problems, validate_shape
from tailor.workspace.yaml_text import ParsedYaml, YamlPath, inline_yaml, parse_yaml

VERSION = 2
MAX_NODES = 10_000

Where = Callable[[YamlPath], str]
Comments = dict[str, list[str]]
"""Comments by the id of the node that they belong to. Those at the top of the file have an empty id."""


@dataclass
class TreeFile(StrictFields):
    """A tree of choices for a resume or a letter."""

    version: int
    tree: Node
    language: str = "en"
    known: list[str] = field(
        default_factory=list,
        metadata={"description": "The career's nodes. One that is here but not in the tree was taken out of it."},
    )
    translated_from: str = field(default="", metadata={"description": "The language that it was cloned from."})
    enlargement: Enlargement | None = None


def parse_versioned(data: bytes, name: str, content: str, newest: int) -> tuple[ParsedYaml, Where]:
    """The parsed file, and a function that names a place in it. `content` says what the file should hold."""
    parsed = parse_yaml(tidy(decode(data, name).text), name)
    if not isinstance(parsed.value, dict):
        raise invalid(Notice("file_broken", f"{name} holds no {content}. Restore it, or delete it to start afresh."))
    check_version(parsed.value.get("version"), newest, name)
    return parsed, lambda place: f"{name}, line {parsed.line_of(place)}"


def read_tree_file(data: bytes, name: str, root: NodeKind = "document") -> tuple[TreeFile, Comments]:
    parsed, where = parse_versioned(data, name, "tree", VERSION)
    parsed.value.pop("roles", None)  # Only a letter of version 1 lists them.
    file: TreeFile = validate_shape(TreeFile, parsed.value, where)
    if file.tree.kind != root:
        raise invalid(Notice("file_broken", f"{where(('tree', 'kind'))}: the root must be a `{root}`."))
    _refuse(_problems(file.tree, ("tree",), set(), is_request=False), where)
    return file, comments_by_id(parsed, _node_starts(parsed.value["tree"], ("tree",), parsed))


def read_tree(value: object) -> Node:
    """Validate a tree that came in a request."""

    def where(place: YamlPath) -> str:
        return "`tree" + "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place) + "`"

    tree: Node = validate_shape(Node, value, where)
    check_tree(tree, where)
    return tree


def check_tree(tree: Node, where: Where = lambda place: "The tree") -> None:
    _refuse(_problems(tree, (), set(), is_request=True), where)


def write_tree_file(file: TreeFile, comments: Comments) -> bytes:
    lines = [*comments.get("", ()), f"version: {VERSION}", f"language: {inline_yaml(file.language)}"]
    if file.translated_from:
        lines.append(f"translated_from: {inline_yaml(file.translated_from)}")
    if file.enlargement:
        values = (f"{name}: {value:g}" for name, value in vars(file.enlargement).items() if value is not None)
        lines.append(f"enlargement: {{{', '.join(values)}}}")
    lines += ["tree:", *_node_lines(file.tree.as_dict(with_source=True), "  ", "  ", comments)]
    if file.known:
        lines += ["known:", *(f"- {inline_yaml(node_id)}" for node_id in file.known)]
    return "\n".join([*lines, ""]).encode("utf-8", "replace")


def _node_lines(node: dict[str, Any], first: str, indent: str, comments: Comments) -> Iterator[str]:
    yield from (first.removesuffix("- ") + comment for comment in comments.get(node["id"], ()))
    yield f"{first}id: {inline_yaml(node['id'])}"
    for key, value in list(node.items())[1:]:
        if key == "children":
            yield f"{indent}children:"
            for child in value:
                yield from _node_lines(child, f"{indent}- ", f"{indent}  ", comments)
        elif key in ("data", "selection"):
            yield f"{indent}{key}:"
            yield from (f"{indent}  {name}: {inline_yaml(item)}" for name, item in value.items())
        else:
            yield f"{indent}{key}: {inline_yaml(value)}"


def _refuse(problems: Iterator[tuple[YamlPath, str]], where: Where) -> None:
    raise_problems(f"{where(place)}: {cause}." for place, cause in problems)


def _problems(node: Node, place: YamlPath, seen: set[str], *, is_request: bool) -> Iterator[tuple[YamlPath, str]]:
    """A file may still list a node that its owner cut out by hand; a request may not."""
    if not seen and node.kind not in ("document", "letter"):
        yield (*place, "kind"), "the root must be a `document` or a `letter`"
    if node.id in seen:
        yield (*place, "id"), f"the id `{node.id}` is used twice"
    seen.add(node.id)
    if len(seen) == MAX_NODES + 1:
        yield place, f"past the limit of {MAX_NODES:,} nodes"
    if node.tier not in (None, node.shape.tier):
        yield (*place, "tier"), f"a {node.kind} is always {node.shape.tier}; to protect it, set `locked: true`"
    node.tier = None
    allowed = (*node.shape.fields, "type" if node.kind in ("section", "part") else "")
    for name, value in vars(node.data).items():
        if isinstance(value, str) and value and name not in allowed:
            fields = ", ".join(node.shape.fields) or "none"
            yield (*place, "data", name), f"a {node.kind} has no `{name}`; it has {fields}"
    if "text" in node.shape.fields and not node.data.text.strip():
        yield (*place, "data"), f"a {node.kind} needs a `text`"
    ids = {child.id for child in node.children}
    for name in ("active", "order"):
        listed: list[str] = getattr(node.selection, name)
        if is_request and (unknown := [child for child in listed if child not in ids]):
            yield (*place, "selection", name), f"`{unknown[0][:80]}` is no child of `{node.id}`"
        setattr(node.selection, name, [child for child in dict.fromkeys(listed) if child in ids])
    for index, child in enumerate(node.children):
        if child.kind not in node.shape.children:
            yield (*place, "children", index), f"a {node.kind} cannot hold a {child.kind}"
        yield from _problems(child, (*place, "children", index), seen, is_request=is_request)


def comments_by_id(parsed: ParsedYaml, node_starts: Iterable[tuple[int, str]]) -> Comments:
    """A comment stays with the node that it stands in, or just above. The first start is the root's."""
    starts = sorted(node_starts)
    comments: Comments = {}
    for line, comment in parsed.comments.items():
        below = next(
            number for number in range(line + 1, line + len(parsed.comments) + 2) if number not in parsed.comments
        )
        at = bisect_right(starts, below, key=lambda start: start[0])
        comments.setdefault(starts[at - 1][1] if at > 1 else "", []).append(comment)
    return comments


def _node_starts(node: dict[str, Any], place: YamlPath, parsed: ParsedYaml) -> Iterator[tuple[int, str]]:
    yield parsed.line_of(place), node["id"]
    for index, child in enumerate(node.get("children", ())):
        yield from _node_starts(child, (*place, "children", index), parsed)
