"""Changing or adding a FIXED fact from a tree, which changes the master resume."""

from dataclasses import replace

from tailor.compose import facts
from tailor.compose.derive import derive, stamp_sources
from tailor.compose.identities import take_ids
from tailor.compose.tree import Index, Node
from tailor.operations.tree_editing import Editing
from tailor.profile.master_resume import parse_master_resume
from tailor.workspace.errors import invalid
from tailor.workspace.journal import Edit
from tailor.workspace.text import SavedText, decode, tidy


def change_fact(editing: Editing, node: Node, wording: dict[str, str]) -> None:
    stored = editing.stored
    fact = Index(stored.derived).nodes[node.id]
    saved, name = _master_resume(editing)
    _propose(editing, saved, facts.with_fact_changed(saved, name, stored.lines[node.id], fact, wording))
    if editing.by_agent:
        editing.objections.append(
            f'{node.label} is a FIXED fact; "{", ".join(filter(None, wording.values()))[:200]}" would change {name}.'
        )
    # The master resume now says so, and every tree that follows it.
    for twin in (fact, node, Index(stored.tree).nodes[node.id]):
        twin.data = replace(twin.data, **wording)  # type: ignore[arg-type]
        twin.source = twin.source and replace(twin.source, wording=fact.wording_digest)


def add_fact(editing: Editing, parent: Node, node: Node) -> Node:
    """Returns the node that the master resume now gives."""
    stored = editing.stored
    home = Index(stored.derived).nodes.get(parent.id)
    if home is None or node.kind not in home.shape.children:
        raise invalid(f"A {node.kind} is a FIXED fact, and the master resume has no place for it under `{parent.id}`.")
    saved, name = _master_resume(editing)
    above = (
        home.walk() if node.kind == "entry" else (home, *(child for child in home.children if child.kind != "entry"))
    )
    data = facts.with_fact_added(saved, name, max(stored.lines[one.id] for one in above), node)
    _propose(editing, saved, data)
    if editing.by_agent:
        editing.objections.append(f'"{node.words[:200]}" is a FIXED fact, and would be added to {name}.')
    fresh = derive(parse_master_resume(tidy(decode(data, name).text), name)).tree
    take_ids(fresh, stored.derived)
    known = Index(stored.derived).nodes
    stored.derived.children = fresh.children
    stamp_sources(stored.derived)
    return next(one for one in fresh.walk() if one.id not in known).copy()


def _master_resume(editing: Editing) -> tuple[SavedText, str]:
    name = editing.materials.master_resume.name
    saved = decode(editing.workspace.read(editing.materials.path), name)
    if tidy(saved.text) != editing.materials.master_resume.text:
        raise invalid(f"{name} was saved just now. Try again.")
    return saved, name


def _propose(editing: Editing, saved: SavedText, data: bytes) -> None:
    editing.master_resume = Edit(editing.materials.locator, saved.encode(saved.raw), data)
