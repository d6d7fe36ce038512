"""Making a snapshot's node print."""

from tailor.career.publications import publication_parts
from tailor.career.tree.nodes import Node, NodeIndex


def include(index: NodeIndex, node: Node, career: Node) -> None:
    """Activates a node and the headings above it. If none of its children is chosen, they come with it.

    So does the rest of its publication.
    """
    if node.kind == "variant":
        index.parents[node.id].choose_variant(node.id)
    headings = [one for one in index.ancestors(node.id) if one.id in index.parents]
    was_printing = all(index.is_active(one.id) for one in (node, *headings))
    if not (node.selection.active or was_printing):
        eligible = {one.id for one in career.walk_active() if one.kind != "variant"}
        for parent in node.walk():
            most = None if "variant" in parent.shape.children else parent.selection.max_count
            parent.selection.active = [child.id for child in parent.children if child.id in eligible][:most]
    if not was_printing:
        line = index.parents[node.id] if node.kind == "variant" else node
        for part in publication_parts(career).get(line.id, ()):
            if part.id in index.nodes:
                index.activate(part.id)
    index.activate(node.id)
