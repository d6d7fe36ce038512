"""Where each part of a changed career goes: a person's lines to their own file, and all else to the quarry."""

from dataclasses import dataclass
from typing import Protocol

from tailor.career.line_history import LineHistory
from tailor.career.markdown.editing import Reader, edit_markdown
from tailor.career.markdown.encoding import decode_career
from tailor.career.quarry.file import QuarryFile
from tailor.career.resolved import EditableCareer
from tailor.career.tree.derive import DerivedTree
from tailor.career.tree.ids import lines_of
from tailor.career.tree.nodes import MARKS, Data, Node, NodeIndex, new_id
from tailor.workspace.errors import invalid
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice


class LineHome(Protocol):
    """The file in which a person's own lines are kept."""

    def rewritten(self, written: DerivedTree, wanted: Node, *, strict: bool) -> tuple[list[Edit], DerivedTree]:
        """The edits that make the file give `wanted`, and the tree that it then gives.

        What the file cannot take is an error if `strict`, and is otherwise left to the quarry.
        """


@dataclass(frozen=True)
class MarkdownHome:
    path: str
    name: str
    data: bytes | None
    read: Reader

    def rewritten(self, written: DerivedTree, wanted: Node, *, strict: bool) -> tuple[list[Edit], DerivedTree]:
        saved = decode_career(self.data or b"", self.name)
        result = edit_markdown(saved.text, written, wanted, self.read)
        if result.unwritten and strict and wanted.kind == "document":
            node = result.unwritten[0]
            near = (written.parts.get(one.id) for one in (node, *NodeIndex(wanted).ancestors(node.id)))
            line = next((part.at.line for part in near if part), 1)
            raise invalid(
                Notice(
                    "words_cannot_be_saved",
                    f'{self.name}, line {line}: "{node.words[:200]}" would not read back from there as given. Word it '
                    "otherwise, or write it by hand.",
                    words=node.words[:200],
                )
            )
        edits = [Edit(self.path, self.data, saved.with_text(result.text).data)] if result.text != saved.text else []
        return edits, self.read(result.text)


@dataclass(frozen=True)
class SavePlan:
    edits: list[Edit]
    """The edits to the person's own files."""
    quarry: QuarryFile
    history: LineHistory
    variants: dict[str, str]
    """For each line that an agent reworded, the variant that holds its wording."""


def plan_save(
    career: EditableCareer, wanted: Node, home: LineHome, *, is_the_persons: bool, strict: bool = True
) -> SavePlan:
    """If the change is not the person's, their own file takes only changed facts and the removal of marks."""
    wanted = wanted.copy()
    variants = {} if career.is_translation else _move_agent_wordings_to_variants(career, wanted)
    lines = _OwnLines(career, wanted, is_the_persons).tree
    edits: list[Edit] = []
    history, written = career.history, career.written
    if lines != written.tree:
        edits, derived = home.rewritten(written, lines, strict=strict)
        history, written = history.after_reading(derived, lines_of(lines))
    return SavePlan(edits, career.quarry_for(wanted, written), history, variants)


def _move_agent_wordings_to_variants(career: EditableCareer, wanted: Node) -> dict[str, str]:
    """An agent's wording never replaces a person's. Returns the id of the new variant for each reworded line."""
    before, after = NodeIndex(career.tree).nodes, NodeIndex(wanted)
    variants = {}
    for node in after.nodes.values():
        old = before.get(node.id)
        owner = after.parents[node.id] if node.kind == "variant" else node
        may_be_a_variant = "variant" in owner.shape.children and not node.is_fixed
        if old and node.by_agent and not old.by_agent and old.text != node.text and may_be_a_variant:
            variants[node.id] = new_id("variant", (owner.id, node.text), before | after.nodes)
            variant = Node(variants[node.id], "variant", data=Data(node.text), confirmed=node.confirmed)
            variant.copy_credit(node)
            for earlier in owner.children:
                if earlier.kind == "variant" and earlier.by_agent and earlier is not node:
                    owner.set_active(earlier.id, False)
            owner.add(variant, active=True)
            node.set_text(old.text)
            node.copy_credit(old)
            node.confirmed, node.outdated = old.confirmed, old.outdated
    return variants


class _OwnLines:
    """Works out the `tree` that the person's own file should give after a change."""

    def __init__(self, career: EditableCareer, wanted: Node, is_the_persons: bool) -> None:
        self.tree = career.written.tree.copy()
        self._lines, self._before, self._after = NodeIndex(self.tree), NodeIndex(career.tree), NodeIndex(wanted)
        self._is_the_persons, self._is_translation = is_the_persons, career.is_translation
        for node in wanted.walk():
            if node.id in self._lines.nodes:
                self._change(node, self._lines.nodes[node.id], self._before.nodes[node.id])
            elif self._is_a_new_line(node):
                self._place(node, Node(node.id, node.kind, data=node.data))
        if is_the_persons:
            # A tree with no name left was wiped, and that must delete no line from the person's file.
            if any(child.kind in ("identity", "part") for child in wanted.children):
                self._delete()
            for node in wanted.walk():
                self._order(node)

    def _change(self, node: Node, line: Node, old: Node) -> None:
        is_the_persons_wording = not (node.by_agent or self._is_translation)
        if node.wording != old.wording and (node.is_fixed or is_the_persons_wording):
            line.set(**node.wording)
        if node.data.paragraph != old.data.paragraph and self._is_the_persons:
            line.set(paragraph=node.data.paragraph)
        for mark in MARKS:
            value = getattr(node.data, mark)
            if value != getattr(old.data, mark) and (self._is_the_persons or not value):
                line.set(**{mark: value})
        parent = self._after.parents.get(node.id)
        if parent and parent.id != self._before.parents[node.id].id and parent.id in self._lines.nodes:
            self._lines.parents[node.id].drop(node.id)
            self._place(node, line)

    def _is_a_new_line(self, node: Node) -> bool:
        parent = self._after.parents[node.id]
        if parent.id not in self._lines.nodes:
            return False
        old = self._before.nodes.get(node.id)
        is_typed = (old is None or old.text != node.text) and self._is_the_persons and not node.by_agent
        is_for_the_quarry = self._is_translation or (node.kind == "variant" and parent.kind != "identity")
        return node.is_fixed or (is_typed and not is_for_the_quarry)

    def _place(self, node: Node, line: Node) -> None:
        parent = self._after.parents[node.id]
        home = self._lines.nodes[parent.id]
        wanted = [child.id for child in parent.ordered()]
        above = set(wanted[: wanted.index(node.id)])
        index = max((at + 1 for at, child in enumerate(home.children) if child.id in above), default=0)
        self._lines.add(home, line, active=True, index=index)

    def _delete(self) -> None:
        for line in [line for line in self.tree.walk() if line.id not in self._after.nodes]:
            self._lines.parents[line.id].drop(line.id)

    def _order(self, node: Node) -> None:
        old, line = self._before.nodes.get(node.id), self._lines.nodes.get(node.id)
        if old and line:
            rank = {child.id: place for place, child in enumerate(node.ordered())}
            was = [rank[child.id] for child in old.ordered() if child.id in rank]
            if was != sorted(was):
                line.children.sort(key=lambda child: rank.get(child.id, len(rank)))
