"""Puts a proposal's words into a copy of a tree: to save them once they are approved, or to preview them."""

import re
import uuid

from tailor.career.quarry.proposals import Proposal
from tailor.career.tree.chronology import insert_in_place
from tailor.career.tree.letter import letter_part
from tailor.career.tree.nodes import Data, Node, NodeIndex, new_id
from tailor.documents.resume import printed_wording
from tailor.documents.snapshots.including import include
from tailor.documents.snapshots.snapshot import career_stamp
from tailor.language.words import one_line
from tailor.operations.career.tree_change import TreeEditing
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.validating import validate_shape

TEXT_PARTS = ("opening", "body", "evidence", "closing")
_BULLET = "- "


def same_wording(line: Node | None, text: str) -> Node | None:
    """The line itself or its variant, if one of them has these words and is neither excluded nor outdated."""
    wordings = (line, *(child for child in line.children if child.kind == "variant")) if line else ()
    return next((one for one in wordings if one.text == text and not (one.is_withheld or one.is_untranslated)), None)


def apply_proposal(proposal: Proposal, text: str, editing: TreeEditing, career: TreeEditing | None) -> bool:
    """`editing` is the tree that it was proposed for. Returns whether `career` keeps the words for later jobs."""
    by_agent = text == proposal.text
    if proposal.action == "write":
        write_letter(editing, proposal.target, text, by_agent=by_agent)
        return False
    if proposal.kind == "fact" and career:  # A snapshot follows the career in its facts.
        editing = career
    node = editing.node(proposal.target)
    if proposal.action == "add":
        _add(editing, node, proposal, text, by_agent)
        return not editing.document
    if proposal.action == "correct":
        _correct(editing, node, proposal, text, by_agent)
        return not editing.document
    line = NodeIndex(career.tree).nodes.get(node.id) if career else None
    variant = _add_variant(career, line, proposal, text, by_agent) if career and line else None
    if editing.document:
        _reword_for_the_job(editing, node, proposal, text, variant, career)
    for other in proposal.replaces:
        if (parent := NodeIndex(editing.tree).parents.get(other)) and not (variant and variant.id == other):
            parent.set_active(other, False)
    return variant is not None


def _add(editing: TreeEditing, parent: Node, proposal: Proposal, text: str, by_agent: bool) -> None:
    node: Node = validate_shape(Node, proposal.values, lambda place: proposal.id)
    if not by_agent:
        node.set_text(text)
    taken = NodeIndex(editing.tree).nodes
    node.rename({one.id: new_id(one.kind, one.id, taken) for one in node.walk() if one.id in taken})
    for one in node.walk():
        one.tier = None
        if one.is_fixed:
            editing.permissions.facts.add(one.id)
        if by_agent and editing.document:  # In the career it goes into the master resume, as the person's own.
            editing.permissions.approved.add(one.id)
    insert_in_place(parent, node, active=proposal.prints)
    if proposal.prints and editing.document:
        NodeIndex(editing.tree).activate(node.id)


def _correct(editing: TreeEditing, node: Node, proposal: Proposal, text: str, by_agent: bool) -> None:
    if proposal.kind == "fact":
        node.set(**proposal.values)
        editing.permissions.facts.add(node.id)
        return
    if node.outdated:
        editing.permissions.confirmed.add(node.id)
        by_agent = by_agent and (node.by_agent or text != node.outdated.text)
    node.set_text(text)
    node.untranslated = ""
    if by_agent:
        editing.permissions.approved.add(node.id)


def _add_variant(career: TreeEditing, line: Node, proposal: Proposal, text: str, by_agent: bool) -> Node:
    """Every job may choose it from now on. If the line has these words already, that wording is returned."""
    if not (variant := same_wording(line, text)):
        taken = NodeIndex(career.tree).nodes
        is_free = proposal.new_id and proposal.new_id not in taken
        variant_id = proposal.new_id if is_free else new_id("variant", (line.id, text), taken)
        variant = Node(variant_id, "variant", data=Data(text))
        insert_in_place(line, variant, active=True)
        if by_agent:
            career.permissions.approved.add(variant.id)
    if variant is not line:
        line.set_active(variant.id, True)
    return variant


def _reword_for_the_job(
    editing: TreeEditing, node: Node, proposal: Proposal, text: str, variant: Node | None, career: TreeEditing | None
) -> None:
    if variant and career and variant.id != node.id:
        if not any(child.id == variant.id for child in node.children):
            copy = variant.copy()
            copy.source, copy.by_agent = career_stamp(variant.id, NodeIndex(career.tree)), text == proposal.text
            insert_in_place(node, copy, active=False)
            editing.permissions.carried[copy.id] = copy.copy()
        if proposal.prints:
            node.choose_variant(variant.id)
    elif proposal.prints:
        node.set_text(text)
        node.choose_variant(None)
        if text == proposal.text and not variant:
            editing.permissions.approved.add(node.id)
    # The build may have chosen anew and cut the line. In an edited snapshot, someone meant to leave it out.
    if proposal.prints and editing.document and not editing.document.snapshot_is_edited:
        include(NodeIndex(editing.tree), node, editing.career.tree)


def letter_text(tree: Node, part: str) -> str:
    """What a letter says now, in the form that `write_letter` takes."""
    parts = (one for one in tree.active() if one.data.type in (TEXT_PARTS if part == "text" else (part,)))
    nodes = [node for one in parts for node in one.active()]
    return as_letter_text([(printed_wording(node).text, node.kind == "bullet") for node in nodes])


def as_letter_text(paragraphs: list[tuple[str, bool]]) -> str:
    """Each paragraph comes with whether it is an item of a list."""
    return "\n\n".join(f"{_BULLET if is_item else ''}{one_line(text)}" for text, is_item in paragraphs)


def write_letter(editing: TreeEditing, part: str, text: str, *, by_agent: bool) -> None:
    """`part` is `subject`, `salutation` or `text`, which stands for all the paragraphs."""
    paragraphs = list(filter(None, map(one_line, re.split(r"\n\s*\n|\n(?=- )", text))))
    for name in TEXT_PARTS if part == "text" else (part,):
        _clear_part(editing, name)
    taken = set(NodeIndex(editing.tree).nodes | NodeIndex(editing.career.tree).nodes)
    for at, paragraph in enumerate(paragraphs):
        is_item = part == "text" and paragraph.startswith(_BULLET)
        name = "closing" if at == len(paragraphs) - 1 and not is_item else "body"
        node = Node(
            new_id("paragraph", uuid.uuid4().hex, taken), "bullet" if is_item else "paragraph", by_agent=by_agent
        )
        node.set(text=paragraph.removeprefix(_BULLET) if is_item else paragraph)
        taken.add(node.id)
        _activate_part(editing, part if part != "text" else name if at else "opening").add(node, active=True)
        if by_agent:
            editing.permissions.approved.add(node.id)


def _activate_part(editing: TreeEditing, name: str) -> Node:
    if part := letter_part(editing.tree, name):
        editing.tree.set_active(part.id, True)
        return part
    raise invalid(
        Notice(
            "letter_part_gone",
            f"The letter's part `letter-{name}` was deleted. Bring it back with `undo` or `tailor_again`.",
        )
    )


def _clear_part(editing: TreeEditing, name: str) -> None:
    """The person's paragraphs stay in the tree, inactive. An agent's are dropped, and the journal keeps them."""
    part = _activate_part(editing, name)
    for node in [node for node in part.children if node.by_agent and not node.source]:
        part.drop(node.id)
    part.selection.active, part.selection.order, part.selection.max_count = [], [], None
