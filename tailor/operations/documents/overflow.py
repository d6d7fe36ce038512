"""Which bullets give way when new words make a resume too long."""

from collections.abc import Container
from contextlib import suppress

from tailor.build.inspecting import OpenDocument
from tailor.career.publications import publication_parts
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.choosing.ranking import rank
from tailor.documents.choosing.tailoring import Tailoring
from tailor.documents.resume import printed_wording
from tailor.matching.similarity.text_index import index_texts
from tailor.operations.documents.drafts import fits_its_pages
from tailor.workspace.errors import TailorError

_MOST_LEFT_OUT = 8


def least_relevant(document: OpenDocument, tree: Node) -> list[Node]:
    """The printed bullets that are not pinned, an agent's words or part of a publication, the least relevant first."""
    inputs, nodes = document.inputs, NodeIndex(tree).nodes
    demands = inputs.demands(index_texts(tree, inputs.wordings.prose_language, inputs.vocabulary))
    ranked = (nodes[node_id] for node_id in reversed(rank(tree, demands, pages=None).optional))
    cited = publication_parts(tree)
    return [one for one in ranked if one.kind == "bullet" and one.id not in cited and not printed_wording(one).by_agent]


def make_room(document: OpenDocument, before: Node, tree: Node, *, keeping: Container[str]) -> list[str]:
    """Where `before` fitted and `tree` does not, leaves bullets out of `tree` until it does, and returns their words.

    Only lines that the build chose give way. If they are not enough, the tree stays as it is.
    """
    spec = document.spec
    if spec.is_letter or spec.has_whole_career or spec.is_held or document.source_is_edited:
        return []
    with suppress(TailorError):  # The build that follows says what is wrong.
        if fits_its_pages(document, tree) or not fits_its_pages(document, before):
            return []
        trial, left_out = NodeIndex(tree.copy()), list[Node]()
        for bullet in _chosen_by_the_build(document, tree):
            parent = trial.parents[bullet.id]
            if bullet.id not in keeping and len(parent.active()) > 1 and len(left_out) < _MOST_LEFT_OUT:
                parent.set_active(bullet.id, False)
                left_out.append(bullet)
                if fits_its_pages(document, trial.root):
                    break
        else:
            return []
        parents = NodeIndex(tree).parents
        for bullet in left_out:
            parents[bullet.id].set_active(bullet.id, False)
        return [bullet.words for bullet in left_out]
    return []


def _chosen_by_the_build(document: OpenDocument, tree: Node) -> list[Node]:
    """A line that someone added or reworded is not among them."""
    chosen = {node.id: node.text for node in Tailoring(document.inputs, document.layout).choose().walk_active()}
    return [one for one in least_relevant(document, tree) if chosen.get(one.id) == one.text and not one.active()]
