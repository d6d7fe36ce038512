"""The quarry as it stands: the Profile's tree, with the edits in the quarry's file, if there is one."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from tailor.compose.derive import derive
from tailor.compose.follow import follow_as_quarry, follow_as_snapshot
from tailor.compose.history import stated
from tailor.compose.identities import take_ids
from tailor.compose.tree import Index, Node
from tailor.compose.tree_file import Comments, TreeFile, read_tree_file, write_tree_file
from tailor.language.vocabulary import Vocabulary
from tailor.matching.evidence import Career
from tailor.profile.model import Origin, Profile


@dataclass(frozen=True)
class Stored:
    """A quarry or snapshot after it has followed the Profile."""

    tree: Node
    derived: Node
    """The Profile's own tree, under the same ids."""
    origins: dict[str, Origin]
    """Where each of those nodes was read."""
    language: str
    comments: Comments = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def as_file(self, tree: Node) -> bytes:
        known = [node.id for node in self.derived.walk()]
        return write_tree_file(TreeFile(1, tree, self.language, known), self.comments)


def load_quarry(profile: Profile, lineage: str | None, data: bytes | None, name: str) -> Stored:
    """`lineage` is what `lineage_of` gave earlier. With it, ids survive corrections before there is any file."""
    derived = derive(profile)
    with suppress(msgspec.MsgspecError):
        if lineage:
            take_ids(derived.tree, msgspec.json.decode(lineage, type=Node))
    tree = derived.tree
    comments: Comments = {}
    warnings: list[str] = []
    if data is not None:
        file, comments = read_tree_file(data, name)
        take_ids(derived.tree, file.tree)
        tree, warnings = follow_as_quarry(file, derived.tree, name)
    origins = {node.id: derived.parts.get(id(node), profile).at for node in derived.tree.walk()}
    return Stored(tree, derived.tree, origins, profile.language, comments, warnings)


def load_snapshot(quarry: Stored, data: bytes, name: str, *, follow: bool) -> Stored:
    file, comments = read_tree_file(data, name)
    derived = quarry.derived.copy()
    origins = [quarry.origins[node.id] for node in derived.walk()]
    take_ids(derived, file.tree)
    tree, warnings = follow_as_snapshot(file, derived, name) if follow else (file.tree, [])
    by_id = {node.id: at for node, at in zip(derived.walk(), origins, strict=True)}
    return Stored(tree, derived, by_id, file.language, comments, warnings)


def lineage_of(derived: Node) -> str:
    return msgspec.json.encode(derived).decode()


def career_of(tree: Node, language: str, vocabulary: Vocabulary) -> Career:
    """Every text of a tree that can be evidence. A claim that has no source, and that nobody activated, is none."""
    active = {node.id for node in tree.walk_active()}
    texts = {
        node.id: node.data.title if node.kind == "entry" else node.words
        for node in tree.walk()
        if node.kind not in ("document", "contact", "section") and (node.id in active or not node.unsourced)
    }
    index = Index(tree)
    return Career(texts, language, vocabulary, [stated(index.nodes[node_id], index) for node_id in texts])
