"""Reviews every change to a tree. A person's edit passes, and an agent's is compared with what was there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from tailor.career.quarry.outdating import retracted_terms_in
from tailor.career.resolved import EditableCareer
from tailor.career.tree.chronology import latest_first
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.snapshots.snapshot import career_stamp
from tailor.language.inline import plain
from tailor.workspace.concurrency.lazy import lazy
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

_MOST_CHARACTERS = 5000
_MOST_NAMED = 8


@dataclass
class Findings:
    objections: list[str] = field(default_factory=list)
    """What an agent may do only with force."""
    previous: dict[str, Node | None] = field(default_factory=dict)
    """For each node that an agent worded, by id, the node as it was. None for a new one."""
    new_facts: dict[str, list[str]] = field(default_factory=dict)
    """What those wordings state and the career lacks."""

    def refuse_unless(self, force: bool) -> None:
        if self.objections and not force:
            more = f" And {len(self.objections) - _MOST_NAMED} more." if len(self.objections) > _MOST_NAMED else ""
            raise invalid(
                Notice(
                    "edit_refused",
                    f"Refused, and nothing was changed. {' '.join(self.objections[:_MOST_NAMED])}{more} Keep to the "
                    "career; or, if the person has said so, pass `force`.",
                    objections=self.objections[:_MOST_NAMED],
                )
            )


@dataclass
class Permissions:
    """What an operation lets through the review, by id."""

    facts: set[str] = field(default_factory=set)
    """FIXED facts that it changes or adds."""
    carried: dict[str, Node] = field(default_factory=dict)
    """New nodes whose wording has been through the review in another tree."""
    approved: set[str] = field(default_factory=set)
    """An agent's wordings that go in as the person's edit, and stay credited to the agent."""
    confirmed: set[str] = field(default_factory=set)
    """Outdated wordings that are said to be still true."""
    typed_in: str | None = None
    """The node that is being edited key by key. Typing in it does not confirm its outdated terms."""


@dataclass(frozen=True)
class TreeReview:
    before: NodeIndex
    career: EditableCareer
    is_snapshot: bool
    new_facts: Callable[[Node, Node], list[str]]
    """What a wording states and the career lacks, given the wording and its line."""
    by_agent: bool
    needs_approval: bool
    permissions: Permissions
    """What the operation lets through."""

    @lazy
    def quarry(self) -> NodeIndex:
        return NodeIndex(self.career.tree) if self.is_snapshot else self.before

    def check(self, tree: Node) -> Findings:
        """Also sets each node's source and authorship, which no request can state for itself."""
        after, findings = NodeIndex(tree), Findings()
        for node in after.nodes.values():
            old = self._previous_version(node)
            self._copy_bookkeeping(node, old)
            if original := self.permissions.carried.get(node.id):
                node.copy_credit(original)
                node.source = original.source if self.is_snapshot else None
                node.confirmed = original.confirmed
            elif node.id in self.permissions.facts:
                node.by_agent, node.unsourced = self.by_agent and node.kind == "identity", False
                if self.by_agent:
                    self._note_agent_wording(node, node, old, findings)
            elif old is None or old.wording != node.wording or node.id in self.permissions.confirmed:
                self._review_wording(node, old, after, findings)
                self._stamp_with_career_wording(node)
        if self.by_agent:
            for node in after.nodes.values():
                findings.objections += self._placement_objections(node, after)
                findings.objections += self._maximum_objections(node)
                findings.objections += self._work_history_objections(node)
            findings.objections += self._mark_objections(after)
        return findings

    def _previous_version(self, node: Node) -> Node | None:
        """A node that was taken out of a snapshot and is put back is still the career's."""
        old = self.before.nodes.get(node.id)
        if old is None and (line := self.quarry.nodes.get(node.id)):
            old = replace(line, source=career_stamp(node.id, self.quarry))
        if old and old.kind != node.kind:
            raise invalid(f"{node.id} is a {old.kind} and cannot become a {node.kind}. Give the new node another id.")
        if node.is_fixed and node.id not in self.permissions.facts and (old is None or old.wording != node.wording):
            raise invalid(
                Notice(
                    "fact_is_changed_in_career",
                    f'Refused: {old.label if old else node.id} is a FIXED fact, and cannot become "{node.words[:200]}" '
                    "here. Facts are changed in the master resume, by hand or with `update_node` and `create_node`.",
                )
            )
        return old

    def _copy_bookkeeping(self, node: Node, old: Node | None) -> None:
        if node.id in self.permissions.facts:
            return
        old = old or Node(node.id, node.kind)
        node.source, node.by_agent, node.unsourced, node.flags = old.source, old.by_agent, old.unsourced, old.flags
        node.outdated, node.confirmed, node.citation = old.outdated, old.confirmed, old.citation
        node.untranslated = node.untranslated and old.untranslated
        if node.kind in ("section", "part") and old.data.type:
            node.set(type=old.data.type)

    def _stamp_with_career_wording(self, node: Node) -> None:
        """Records that the new wording was written for the career's line as it is now."""
        if node.source and (line := self.quarry.nodes.get(node.id)):
            node.source = replace(node.source, wording=line.wording_digest)

    def _review_wording(self, node: Node, old: Node | None, after: NodeIndex, findings: Findings) -> None:
        owner = after.parents[node.id] if node.kind == "variant" else node
        line = plain(self.career.originals.get(owner.id, ""))
        corrected = retracted_terms_in(node.words, owner.id, line, self.career.corrections)
        if orphaned := self.career.corrections.lost_original_of(node.id):
            corrected.append(orphaned)
        is_still_typing = node.id == self.permissions.typed_in and old is not None and old.outdated is not None
        if not is_still_typing:
            node.confirmed = corrected
        node.outdated = None
        node.by_agent, node.unsourced, node.flags = self.by_agent or node.id in self.permissions.approved, False, []
        if not self.by_agent:
            return
        if node.id in self.permissions.confirmed:
            findings.objections.append(f"Only the person can say that {node.label} is still true.")
        self._note_agent_wording(node, owner, old, findings)
        if corrected and not node.unsourced:
            named = ", ".join(f'"{one}"' for one in corrected)
            findings.objections.append(f"{node.id} holds {named}, which the person has corrected, deleted or excluded.")

    def _note_agent_wording(self, node: Node, owner: Node, old: Node | None, findings: Findings) -> None:
        if any(len(text) > _MOST_CHARACTERS for text in node.wording.values()):
            raise invalid(f"{node.id} is past the limit of {_MOST_CHARACTERS:,} characters. Shorten it.")
        findings.previous[node.id] = old
        is_a_fact = node.is_fixed and not (old and node.kind == "identity" and old.text != node.text)
        if not is_a_fact and (new := self.new_facts(node, owner)):
            node.unsourced, findings.new_facts[node.id] = True, new
            name = node.id if old else node.label
            findings.objections.append(f"{name} claims {', '.join(new)}, which the career lacks.")

    def _placement_objections(self, node: Node, after: NodeIndex) -> Iterator[str]:
        known = self.before if node.id in self.before.nodes else self.quarry
        if node.id in known.parents and node.kind != "section":
            was, now = known.parents[node.id], after.parents[node.id]
            is_a_claim = node.kind in ("bullet", "variant") or (node.is_fixed and was.data.type != now.data.type)
            # In the career, any move changes the master resume.
            if was.id != now.id and (is_a_claim or not self.is_snapshot):
                if is_a_claim and self.needs_approval:
                    raise invalid(f"Refused: {node.label} belongs to {was.label}. Only the person can move it away.")
                node.unsourced = is_a_claim
                yield f"{node.label} belongs to {was.label}, not to {now.label}."
                return
        approved = self.is_snapshot and self.quarry.is_active(node.id)
        was_activated = after.is_active(node.id) and not self.before.is_active(node.id)
        if node.unsourced and was_activated and not approved and node.id in self.before.nodes:
            yield f"{node.label} has no source in the master resume, so a person must activate it."

    def _maximum_objections(self, node: Node) -> Iterator[str]:
        old = self.before.nodes.get(node.id) or Node(node.id, node.kind)
        was, now, active = old.selection.max_count, node.selection.max_count, node.selection.active
        if node.kind == "identity":  # Its maximum counts only its contacts.
            active = [child.id for child in node.active() if child.kind == "contact"]
        elif "variant" in node.shape.children:  # A line's maximum counts only its variants, and is 1 by default.
            was, now = (1 if most is None else most for most in (was, now))
            sub_bullets = {child.id for child in node.children if child.kind == "bullet"}
            active = [one for one in active if one not in sub_bullets]
        if was is not None and (now is None or now > was):
            yield f"{node.id} has a maximum of {was}, which an agent cannot raise."
        elif now is not None and len(active) > now and set(active) - set(old.selection.active):
            yield f"{node.id} allows a maximum of {now} active, not {len(active)}."

    def _work_history_objections(self, node: Node) -> Iterator[str]:
        old = self.before.nodes.get(node.id)
        if node.data.type != "experience" or not old:
            return
        was, now = ([role for role in section.active() if role.kind == "entry"] for section in (old, node))
        ids, was_ids = [role.id for role in now], [role.id for role in was]
        if [role for role in ids if role in was_ids] != [role for role in was_ids if role in ids]:
            yield "Jobs stay in date order."
        by_date = latest_first(was)
        present = {child.id for child in node.children}
        for at, role in enumerate(by_date):
            if role.id not in ids and role.id in present and any(older.id in ids for older in by_date[at + 1 :]):
                yield f"Leaving out {role.label} would open a gap in the history; leave out its bullets instead."

    def _mark_objections(self, after: NodeIndex) -> Iterator[str]:
        dropped = {node.id for node in self.before.root.walk_active()} - {node.id for node in after.root.walk_active()}
        for old in self.before.nodes.values():
            node = after.nodes.get(old.id)
            if self._is_locked(old):
                chose_anew = "variant" in old.shape.children and node and node.selection.active != old.selection.active
                if node is None or node.wording != old.wording or chose_anew:
                    yield f"{old.label} is locked."
            if node is None:
                continue
            yield from (f"{old.label} is {mark}." for mark in old.marks if mark not in node.marks)
            if old.kind == "identity" and old.id in dropped:
                yield "A resume needs its name."
            if old.data.pinned and old.id in dropped:
                yield f"{old.label} is pinned."

    def _is_locked(self, node: Node) -> bool:
        """A lock that was set in the quarry or the master resume holds in older snapshots too."""
        ids = [node.id, *(above.id for above in self.before.ancestors(node.id))]
        versions = (index.nodes.get(node_id) for node_id in ids for index in (self.before, self.quarry))
        return any(version and version.data.locked for version in versions)
