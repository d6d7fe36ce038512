"""A change to the career or a snapshot, before it is reviewed and saved."""

from dataclasses import dataclass, field

from tailor.build.inspecting import OpenDocument
from tailor.career.resolved import EditableCareer
from tailor.career.store.quarries import Quarry
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.claims.review import Permissions
from tailor.operations.base import Call
from tailor.operations.career.proposals.store import needs_approval
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice


@dataclass
class TreeEditing:
    quarry: Quarry
    """The career that is changed, or that the snapshot was chosen from."""
    document: OpenDocument | None
    """None where the career itself is changed."""
    before: Node
    tree: Node
    """The copy to change."""
    by_agent: bool
    needs_approval: bool
    """Its new words become proposals."""
    summary: str = ""
    permissions: Permissions = field(default_factory=Permissions)
    objections: list[str] = field(default_factory=list)
    """Objections to an agent's changes of FIXED facts, which `TreeReview` itself lets through."""
    changed_career: Node | None = None
    """Where the edit of a snapshot changes a fact: the career's tree with that change."""
    letter_texts: dict[str, str] = field(default_factory=dict)
    """Where whole parts of a letter are written: their texts, by `text`, `subject` or `salutation`."""
    dropped_ids: set[str] = field(default_factory=set)
    """Lines that it leaves out, or gives the words that they have. No earlier rewording of them is wanted any more."""

    @classmethod
    def of(cls, call: Call, quarry: Quarry, document: OpenDocument | None = None) -> "TreeEditing":
        tree = document.snapshot().tree if document else quarry.career.tree
        return cls(quarry, document, tree.copy(), tree.copy(), call.actor.kind != "human", needs_approval(call))

    @property
    def career(self) -> EditableCareer:
        return self.quarry.career

    def node(self, node_id: str) -> Node:
        node = NodeIndex(self.tree).nodes.get(node_id)
        if node is None:
            lister = "`get_tailoring_context`" if self.document else "`get_tree`"
            raise invalid(Notice("line_is_gone", f"There is no node `{node_id}`. {lister} lists the ids."))
        return node

    def parent(self, node_id: str) -> Node:
        parent = NodeIndex(self.tree).parents.get(self.node(node_id).id)
        if parent is None:
            raise invalid(f"`{node_id}` is the root, which has no place to change.")
        return parent
