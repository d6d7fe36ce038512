"""Laying a quarry's additions over the career's own lines, and finding the additions that give a wanted tree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tailor.career.quarry.file import NO_MAXIMUM, Addition
from tailor.career.tree.nodes import MARKS, SHAPES, Data, Node, NodeIndex
from tailor.language.inline import parse_inline
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


@dataclass(frozen=True)
class OverlaidTree:
    tree: Node
    applied: dict[str, Addition]
    """The additions that found their lines, by the ids of their nodes."""
    unplaced: list[Addition]
    """The additions whose lines are gone. They are kept, because a line that is cut is often pasted back."""


def with_additions(base: Node, additions: Sequence[Addition], name: str) -> OverlaidTree:
    result = OverlaidTree(base.copy(), {}, [])
    index = NodeIndex(result.tree)
    by_text = {text: node_id for node_id, text in originals_in(base).items() if text}
    for given in sorted(additions, key=lambda addition: not addition.under):
        target = given.under or given.id
        if target not in index.nodes:  # If the line history was lost, a corrected line can be found only by its words.
            target = by_text.get(given.original, target)
        if target not in index.nodes or (given.under and given.id in index.nodes):
            result.unplaced.append(given)
            continue
        addition = replace(given, under=target) if given.under else replace(given, id=target)
        if addition.under:
            parent = index.nodes[target]
            index.add(parent, _new_node(addition, parent, name), active=True)
        _apply(addition, index)
        result.applied[addition.id] = addition
    for addition in result.applied.values():
        node = index.nodes[addition.id]
        children = [child.id for child in node.children]
        if addition.keep_order:
            node.selection.order = children
        elif addition.order:
            node.selection.order = [one for one in addition.order if one in children]
    return result


def originals_in(tree: Node) -> dict[str, str]:
    return {node.id: node.words if node.is_fixed else node.text for node in tree.walk()}


def _new_node(addition: Addition, parent: Node, name: str) -> Node:
    kind = addition.kind or "variant"
    if kind not in parent.shape.children or SHAPES[kind].tier == "FIXED":
        raise invalid(f"{name}: `{addition.id}` is a {kind}, which a quarry cannot add under {parent.label}.")
    if not addition.text and "text" in SHAPES[kind].fields:
        raise invalid(f"{name}: `{addition.id}` needs a `text`.")
    return Node(addition.id, kind, data=Data(type=addition.type))


def _apply(addition: Addition, index: NodeIndex) -> None:
    node = index.nodes[addition.id]
    if addition.text and node.shape.fields and not node.is_fixed:
        node.set_text(addition.text)
        node.untranslated = ""
        node.by_agent, node.unsourced, node.flags = addition.by_agent, addition.unsourced, list(addition.flags)
    node.confirmed = list(addition.confirmed)
    # A quarry can add a mark, but cannot remove one that the master resume sets.
    node.set(**{mark: True for mark in MARKS if getattr(addition, mark)})
    if addition.paragraph is not None:
        node.set(paragraph=addition.paragraph)
    if addition.active is not None and node.id in index.parents:
        index.parents[node.id].set_active(node.id, addition.active)
    if addition.max_count is not None:
        node.selection.max_count = None if addition.max_count == NO_MAXIMUM else addition.max_count


def additions_for(wanted: Node, base: Node, originals: Mapping[str, str], earlier: OverlaidTree) -> list[Addition]:
    """`originals` has the career's own wording of each line. A line of `base` that `wanted` lacks becomes inactive."""
    lines, before = NodeIndex(base), NodeIndex(earlier.tree).nodes
    wanted = wanted.copy()
    present = {node.id for node in wanted.walk()}
    for parent in (node for node in wanted.walk() if node.id in lines.nodes):
        for line in lines.nodes[parent.id].children:
            if line.id in before and line.id not in present:
                kept = before[line.id].without(present)
                parent.add(kept, active=False)
                present |= {node.id for node in kept.walk()}
    found = list(_Differ(lines, originals, earlier.applied, before).additions(wanted, None))
    ids = {addition.id for addition in found}
    return found + [addition for addition in earlier.unplaced if addition.id not in ids]


@dataclass(frozen=True)
class _Differ:
    base: NodeIndex
    originals: Mapping[str, str]
    earlier_additions: dict[str, Addition]
    earlier_nodes: dict[str, Node]

    def additions(self, node: Node, parent: Node | None) -> Iterator[Addition]:
        line = self.base.nodes.get(node.id)
        if line is None and node.is_fixed:
            raise invalid(
                Notice("no_place_for_fact", f"{node.label} is a FIXED fact, which the profile cannot take there.")
            )
        addition = Addition(node.id)
        if line is None and parent:
            addition.under, addition.kind, addition.type = parent.id, node.kind, node.data.type
        self._record_wording(addition, node, line)
        self._record_selection(addition, node, line or Node(node.id, node.kind), parent)
        # A file may join or part groups of skills that have no label, and drop an empty section that has no title.
        was_in_the_file = node.id in self.earlier_nodes and node.id not in self.earlier_additions
        is_dissolved = line is None and not node.text and was_in_the_file
        if addition != Addition(node.id) and not is_dissolved:
            addition.original = addition.original or self.originals.get(addition.under or node.id, "")
            yield addition
        for child in node.children:
            yield from self.additions(child, node)

    def _record_wording(self, addition: Addition, node: Node, line: Node | None) -> None:
        earlier, before = self.earlier_additions.get(node.id), self.earlier_nodes.get(node.id)
        is_untouched = before is not None and (before.text, before.outdated) == (node.text, node.outdated)
        matches_line = line is not None and _have_same_wording(line, node)
        if earlier and earlier.text and is_untouched and (node.outdated or not matches_line):
            for name in ("text", "original", "by_agent", "unsourced", "flags"):
                setattr(addition, name, getattr(earlier, name))
        elif not (matches_line or node.is_fixed or (line and is_untouched)):
            addition.text, addition.flags = node.text, node.flags
            addition.by_agent, addition.unsourced = node.by_agent, node.unsourced
        if addition.text or node.kind == "variant":
            addition.confirmed = node.confirmed

    def _record_selection(self, addition: Addition, node: Node, line: Node, parent: Node | None) -> None:
        home = self.base.parents.get(node.id)
        is_active_in_base = not home or node.id in home.selection.active
        if parent and (node.id in parent.selection.active) != is_active_in_base:
            addition.active = not is_active_in_base
        for mark in MARKS:
            if getattr(node.data, mark) and not getattr(line.data, mark):
                setattr(addition, mark, True)
        if node.data.paragraph and addition.under:
            addition.paragraph = True
        if node.selection.max_count != line.selection.max_count:
            addition.max_count = NO_MAXIMUM if node.selection.max_count is None else node.selection.max_count
        if node.selection.order and node.selection.order != line.selection.order:
            added = [child for child in node.children if child.id not in self.base.nodes]
            is_as_written = [child.id for child in node.ordered()] == [child.id for child in (*line.children, *added)]
            addition.keep_order = is_as_written and not node.preferred_variant()
            addition.order = [] if addition.keep_order else list(node.selection.order)


def _have_same_wording(one: Node, other: Node) -> bool:
    return parse_inline(one.text) == parse_inline(other.text) and one.is_untranslated == other.is_untranslated
