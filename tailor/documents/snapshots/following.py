"""A snapshot keeps its choices and its own wordings, and follows the career in all else."""

from dataclasses import replace

from tailor.career.publications import publication_parts
from tailor.career.quarry.outdating import outdated_warnings, retracted_terms_in
from tailor.career.resolved import Career
from tailor.career.stated_terms import figures_in
from tailor.career.tree.chronology import in_date_order
from tailor.career.tree.ids import line_of, match_ids, stored_lines
from tailor.career.tree.nodes import MARKS, Node, NodeIndex, Outdated, Selection
from tailor.career.tree.snapshot_file import Comments, TreeFile
from tailor.documents.choosing.ranking import HISTORY
from tailor.documents.snapshots.including import include
from tailor.documents.snapshots.snapshot import RETIRED, UNTICKED, Snapshot, career_stamp, has_own_wording
from tailor.language.phrases import stems_of
from tailor.language.words import shortened
from tailor.workspace.notices import Notice, reworded

_BULLETS_OF_A_NEW_ROLE = 3


def follow_career(file: TreeFile, comments: Comments, career: Career, name: str, options: str) -> Snapshot:
    """Brings a snapshot up to date with the career. Warnings name it to `tailor edit` by these `options`."""
    follower = _Follower(file, career)
    follower.follow()
    tree, waiting = follower.tree, follower.waiting
    warnings: list[str] = [reworded(warning, f"{name}: {warning}") for warning in follower.warnings]
    warnings += outdated_warnings(tree, name, options, only=waiting)
    comments = {follower.new_ids.get(node_id, node_id): lines for node_id, lines in comments.items()}
    taken_out = [node_id for node_id in follower.taken_out if node_id in follower.lines.nodes]
    return Snapshot(
        tree,
        file.language,
        file.translated_from,
        comments,
        warnings,
        taken_out,
        follower.gone,
        waiting,
        file.enlargement,
    )


class _Follower:
    """Updates a copy of a snapshot's tree. Here a `node` is the snapshot's, and a `line` is the career's."""

    def __init__(self, file: TreeFile, career: Career) -> None:
        self._career, self.lines = career, NodeIndex(career.tree)
        self._former = {(line.id, line.digest): line for line in career.former}
        self._former_ids = {line.id for line in career.former}
        self._publications = publication_parts(career.tree)
        self.tree = file.tree.copy()
        self.warnings: list[str] = []
        self.gone: list[tuple[str, Node]] = []
        self.waiting: dict[str, Node] = {}
        if file.version == 1:
            self._upgrade_from_version_1()
        self.new_ids = self._adopt_career_ids()
        self._known = {self.new_ids.get(node_id, node_id): place for place, node_id in enumerate(file.known)}
        self._index = NodeIndex(self.tree)
        self.taken_out = [node_id for node_id in self._known if node_id not in self._index.nodes]
        self._vacated: set[tuple[str, str]] = set()
        """The places of printed lines that are gone, each as its parent's id and the id of the line above it."""

    def follow(self) -> None:
        self._keep_hand_made_order()
        # New headings come first, because a line may move under one of them.
        for line in self.lines.nodes.values():
            if line.kind in ("section", "entry", "skill_group"):
                self._add_if_new(line)
        for node in list(self._index.nodes.values())[1:]:
            if node.source and node.id in self.lines.nodes:
                self._follow_place(node)
        self._set_aside_what_is_gone(self.tree)
        self._index = NodeIndex(self.tree)
        for line in self.lines.nodes.values():
            self._add_if_new(line)
        for node in list(self.tree.walk())[1:]:
            if node.source:
                self._follow_wording(node, self.lines.nodes[node.id])
                self._follow_choice(node, self.lines.nodes[node.id])
            elif self.tree.kind == "document":
                self._withhold_if_outdated(node, self._career.corrections.found_in(node.words), None)
        for node in self.tree.walk():
            self._follow_order(node)

    def _upgrade_from_version_1(self) -> None:
        """Version 1 did not record which nodes came from the career, nor which were inactive there."""
        for parent in self.tree.walk():
            for node in parent.children:
                if stamp := career_stamp(node.id, self.lines):
                    node.source = node.source or replace(stamp, wording=node.wording_digest, parent=parent.id)
                    if UNTICKED in stamp.marks:
                        node.source = replace(node.source, marks=(*node.source.marks, UNTICKED))

    def _adopt_career_ids(self) -> dict[str, str]:
        """Returns new ids by old. They differ only if the line history was lost, or the file is older than it."""
        stored = list(stored_lines(self.tree))
        if all(line.id in self.lines.nodes for line in stored) and self._career.former:
            return {}
        gone_ids = self._former_ids - self.lines.nodes.keys()
        gone = [line for line in stored if line.id in gone_ids]
        others = [line for line in stored if line.id not in gone_ids]
        new_ids = {old: new for new, old in match_ids(others, self._career.tree, gone=gone).items() if old != new}
        clashing = set(new_ids.values()) - new_ids.keys()
        new_ids |= {node.id: f"{node.id}-old" for node in self.tree.walk() if node.id in clashing}
        self.tree.rename(new_ids)
        for node in self.tree.walk():
            if node.source and node.source.parent in new_ids:
                node.source = replace(node.source, parent=new_ids[node.source.parent])
        return new_ids

    def _keep_hand_made_order(self) -> None:
        for node in self._index.nodes.values():
            places = [self._known[child.id] for child in node.children if child.id in self._known]
            was_reordered = places != sorted(places)
            if was_reordered and not node.selection.order and node.kind in ("document", "identity", "section"):
                node.selection.order = [child.id for child in node.children]

    def _add_if_new(self, line: Node) -> None:
        home = self.lines.parents.get(line.id)
        if not home or line.id in self._index.nodes or line.id in self._known or home.id not in self._index.nodes:
            return
        parent, source = self._index.nodes[home.id], career_stamp(line.id, self.lines)
        assert source
        # It is new here as if the career had just ticked it.
        node = replace(line, source=replace(source, marks=(UNTICKED,)), children=[])
        node.selection = Selection(max_count=line.selection.max_count)
        node.set(**dict.fromkeys(MARKS, False))
        places = {child.id: at for at, child in enumerate(home.children)}
        place = places[line.id]
        after_earlier = [at + 1 for at, child in enumerate(parent.children) if places.get(child.id, place) < place]
        parent.add(node, active=False, index=max(after_earlier, default=0))
        self._index.nodes[node.id], self._index.parents[node.id] = node, parent
        above_id = home.children[place - 1].id if place else ""
        # A line that replaces or continues a printed line prints too, which the mark RETIRED brings about.
        if (home.id, above_id) in self._vacated or self._was_split_off(line, above_id, parent):
            node.source = replace(source, marks=(UNTICKED, RETIRED))

    def _was_split_off(self, line: Node, above_id: str, parent: Node) -> bool:
        """The second half of a bullet that printed here goes on printing."""
        if line.kind != "bullet" or above_id not in parent.selection.active:
            return False
        above = self._index.nodes[above_id]
        return not has_own_wording(above) and stems_of(line.words) <= stems_of(above.words)

    def _follow_place(self, node: Node) -> None:
        """A bullet that moved to another employer must not stay under the old one."""
        assert node.source
        home, parent = self.lines.parents[node.id], self._index.parents[node.id]
        if node.source.parent != home.id and parent.id != home.id:
            was_active = node.id in parent.selection.active
            parent.drop(node.id)
            if new := self._index.nodes.get(home.id):
                new.add(node, active=was_active)
                self._index.parents[node.id] = new

    def _set_aside_what_is_gone(self, parent: Node) -> None:
        for node in list(parent.children):
            if not node.source or node.id in self.lines.nodes:
                self._set_aside_what_is_gone(node)
                continue
            was_chosen = node.id in parent.selection.active
            if was_chosen:
                node.source = replace(node.source, marks=(*node.source.marks, RETIRED))
                above_id = next((line.above for line in self._career.former if line.id == node.id), "?")
                self._vacated.add((parent.id, above_id))
            if was_chosen and any(map(has_own_wording, node.walk_active())):
                self.warnings.append(
                    Notice(
                        "own_wording_gone",
                        f"{node.id} is gone from the career, so your own wording of it does not print.",
                    )
                )
            if RETIRED in node.source.marks or any(map(has_own_wording, node.walk())):
                self.gone.append((parent.id, node))
            parent.drop(node.id)

    def _follow_wording(self, node: Node, line: Node) -> None:
        assert node.source
        has_changed = node.source.wording != line.wording_digest
        is_own = has_own_wording(node) and node.wording != line.wording
        if has_changed and (node.id, node.wording_digest) in self._former:
            is_own = False
        if is_own and node.kind == "identity":
            was = self._former.get((node.id, node.source.wording)) or line_of(line, self.tree)
            is_own = node.text != was.wording["headline"]
        elif is_own and node.is_fixed:
            self.warnings.append(
                Notice(
                    "fact_follows_career",
                    f'{node.label} is a FIXED fact, so "{line.words}" prints. Change it in the career.',
                    words=line.words,
                )
            )
            is_own = False
        own = replace(node) if is_own else None
        node.kind = line.kind
        node.set(**line.wording, type=line.data.type)
        if not own:
            self._take_career_wording(node, line)
            return
        node.set_text(own.text)
        if self.tree.kind == "document":
            self._withhold_if_outdated(node, self._outdated_terms(own, line, has_changed), line)
        is_chosen = node.id in self._index.parents[node.id].selection.active
        if has_changed and is_chosen and not node.outdated and node.kind != "identity":
            self.warnings.append(
                Notice(
                    "career_line_changed",
                    f'{node.label} keeps its wording, but the career now says "{line.words[:200]}".',
                    words=shortened(node.words),
                    now=line.words[:200],
                )
            )

    def _take_career_wording(self, node: Node, line: Node) -> None:
        assert node.source
        if node.source.wording != line.wording_digest:
            node.set(paragraph=line.data.paragraph)
        node.set_text(line.text)
        node.by_agent, node.flags = line.by_agent, line.flags
        node.unsourced = line.unsourced or (node.unsourced and self._was_moved(node))
        node.untranslated, node.outdated = line.untranslated, line.outdated
        node.source = replace(node.source, wording=line.wording_digest)

    def _was_moved(self, node: Node) -> bool:
        return self._index.parents[node.id].id != self.lines.parents[node.id].id

    def _outdated_terms(self, own: Node, line: Node, has_changed: bool) -> list[str]:
        """The figures and names in the snapshot's own wording that the career no longer has."""
        corrections, words = self._career.corrections, own.text if own.kind == "identity" else own.words
        changed = retracted_terms_in(words, line.id, line.words, corrections)
        lost = [term.typed for term in corrections.terms_lost_by(line.id) if term.kind == "figure"]
        is_unknown = line.id not in self._former_ids
        if has_changed and not changed and (lost or is_unknown):  # Its figures may be made of the old ones.
            others = [one.typed for one in figures_in(words) if one not in figures_in(line.words)]
            changed = lost if lost and others else others
        return changed

    def _withhold_if_outdated(self, node: Node, changed: list[str], line: Node | None) -> None:
        if changed := [one for one in changed if one not in node.confirmed]:
            own = replace(node)
            self.waiting[node.id] = own
            if line and node.kind != "variant":
                self._take_career_wording(node, line)
            node.outdated = Outdated(own.text, tuple(changed))

    def _follow_choice(self, node: Node, line: Node) -> None:
        """A mark or a tick that has changed in the career changes here too."""
        was, now, parent = node.source, career_stamp(node.id, self.lines), self._index.parents[node.id]
        assert was and now
        node.set(**{mark: mark in now.marks for mark in MARKS if (mark in was.marks) != (mark in now.marks)})
        is_ticked = UNTICKED not in now.marks
        is_chosen = node.id in parent.selection.active
        marks = now.marks
        if not is_ticked and (RETIRED in was.marks or (is_chosen and UNTICKED not in was.marks)):
            parent.set_active(node.id, False)
            marks = (*marks, RETIRED)
        elif is_ticked and RETIRED in was.marks:
            parent.set_active(node.id, True)
        elif is_ticked and UNTICKED in was.marks and not is_chosen:
            self._activate_if_essential(node, parent)
        # A pin takes effect if it is the snapshot's own, or if the career has just pinned or ticked the line.
        is_new_pin = is_ticked and ("pinned" not in was.marks or UNTICKED in was.marks)
        pin_applies = node.data.pinned and ("pinned" not in now.marks or is_new_pin)
        if pin_applies and not node.is_withheld and RETIRED not in marks and self._parents_may_print(node):
            include(self._index, node, self._career.tree)
        node.source = replace(was, parent=now.parent, marks=marks)

    def _parents_may_print(self, node: Node) -> bool:
        """A pin must not bring back a role that the career has unticked."""
        return all(
            one.id in self._index.parents[one.id].selection.active or self.lines.is_active(one.id)
            for one in self._index.ancestors(node.id)
            if one.id in self.lines.parents
        )

    def _activate_if_essential(self, node: Node, parent: Node) -> None:
        """A job, a degree, a language or a contact prints, and a new job brings its first bullets.

        So does a new line of a publication that prints.
        """
        section = node if node.kind == "section" else self._index.above(node.id, "section")
        is_history = section is not None and section.data.type in HISTORY and (node.is_fixed or node is section)
        is_sub_bullet = node.kind == "bullet" and parent.kind == "bullet"
        is_cited = any(self._index.is_active(part.id) for part in self._publications.get(node.id, ()))
        if node.kind in ("identity", "contact") or is_history or is_sub_bullet or is_cited:
            parent.set_active(node.id, True)
        if node.kind == "entry" and is_history and not node.selection.active:
            bullets = [child.id for child in self.lines.nodes[node.id].active()][:_BULLETS_OF_A_NEW_ROLE]
            node.selection.active = [child.id for child in node.children if child.id in bullets]

    def _follow_order(self, node: Node) -> None:
        """Within a role or a line of skills, the order is a choice, unless the career has set one."""
        line = self.lines.nodes.get(node.id)
        is_chosen = node.kind in ("entry", "skill_group", "part") and not (line and line.selection.order)
        if not line or node.selection.order or is_chosen:
            return
        places = {child.id: place for place, child in enumerate(line.ordered())}
        place, keyed = -1, []
        for child in node.children:  # A child that the career lacks stays after the one that it followed.
            place = places.get(child.id, place)
            keyed.append((place, child))
        node.children = [child for _, child in sorted(keyed, key=lambda pair: pair[0])]
        if node.data.type == "experience" and all(child.kind == "entry" for child in node.children):
            node.children = in_date_order(node.children)
