"""A FIXED fact is stored only once, so changing or adding one in any tree changes the career."""

from dataclasses import replace

from tailor.career.tree.chronology import insert_in_place, period_of
from tailor.career.tree.nodes import MARKS, CareerStamp, Node, NodeIndex
from tailor.language.dates import is_in_order
from tailor.operations.career.tree_change import TreeEditing
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


def change_fact(editing: TreeEditing, node: Node, changed: Node) -> None:
    """A headline is the exception: changing it in a snapshot changes it for that job only."""
    period = period_of(changed) if changed.data.dates != node.data.dates else None
    if period and not is_in_order(period.start, period.end):
        raise invalid(
            Notice(
                "dates_refused",
                f"`{changed.data.dates[:80]}` ends before it starts. Correct the dates.",
                dates=changed.data.dates[:80],
            )
        )
    if changed.kind == "entry" and not changed.data.title:
        changed.set(title=changed.data.organization, organization="")
    editing.permissions.facts.add(node.id)
    is_a_jobs_headline = editing.document and changed.wording == node.wording | {"headline": changed.text}
    if editing.by_agent and not is_a_jobs_headline:
        editing.objections.append(f'{node.label} is a FIXED fact, and would become "{changed.words[:200]}".')
    if not editing.document or editing.needs_approval:
        return
    editing.changed_career = editing.career.tree.copy()
    if not (line := NodeIndex(editing.changed_career).nodes.get(node.id)):
        raise invalid(Notice("line_is_gone", f"{node.label} is no longer in the career."))
    shared = {name: text for name, text in changed.wording.items() if name != "headline" and text != node.wording[name]}
    # `before` changes too, because the snapshot only follows the career in these fields, and is not edited.
    for copy in (line, NodeIndex(editing.before).nodes[node.id], node):
        copy.set(**shared)
        if copy.source:
            copy.source = replace(copy.source, wording=line.wording_digest)
    node.outdated = None


def add_fact(editing: TreeEditing, parent: Node, node: Node) -> None:
    if parent.id not in NodeIndex(editing.career.written.tree).nodes:
        raise invalid(
            Notice(
                "no_place_for_fact",
                f"A {node.kind} is a FIXED fact, and the master resume has no place for it under `{parent.id}`.",
            )
        )
    editing.permissions.facts.add(node.id)
    if editing.by_agent:
        editing.objections.append(f'"{node.words[:200]}" is a FIXED fact, and would be added to the master resume.')
    if editing.document and not editing.needs_approval:
        editing.changed_career = editing.career.tree.copy()
        line = node.copy()
        line.set(**dict.fromkeys(MARKS, False))
        insert_in_place(NodeIndex(editing.changed_career).nodes[parent.id], line, active=True)
        node.source = CareerStamp(node.wording_digest, parent.id)
