"""No merged file brings back what the person has corrected or deleted."""

from collections.abc import Container, Sequence
from dataclasses import replace

from tailor.career.merge import spelling
from tailor.career.merge.pairing import find_same_entry
from tailor.career.model import Doubt, Entry, Profile
from tailor.career.tree.derive import as_profile, derive
from tailor.career.tree.ids import CareerLine
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.language.dates import find_period
from tailor.language.words import fold, shortened
from tailor.workspace.notices import Notice


def without_former_lines(
    source: Profile, master: Profile, former: Sequence[CareerLine], hidden_rows: list[str]
) -> Profile:
    """`hidden_rows` are the master resume's comments and private lines. Each line that is left out gives a doubt."""
    in_master = {fold(node.words) for node in derive(master).tree.walk()}
    hidden = {f" {fold(row)} " for row in hidden_rows}
    withdrawn = ({fold(line.words) for line in former} | {row.strip() for row in hidden}) - in_master
    derived, doubts = derive(source), list(source.doubts)

    def is_kept(parent: Node, node: Node) -> bool:
        part = derived.parts[node.id]
        if isinstance(part, Entry):
            names = [f" {fold(name)} " for name in (node.data.title, node.data.organization)]
            is_hidden = any(all(name in row for name in names) for row in hidden)
            was_deleted = any(_is_same_role(node, one) for one in _former_headings(node, former))
            is_former = (was_deleted or is_hidden) and find_same_entry(part, parent.data.type, master) is None
        else:
            is_former = node.kind not in ("identity", "section", "skill_group") and fold(node.words) in withdrawn
        if is_former:
            message = Notice(
                "left_out_as_before",
                f"`{shortened(node.words, 120)}` is left out, because you corrected, deleted or hid it before",
                words=shortened(node.words, 120),
            )
            doubts.append(Doubt(message, part.at))
        return not is_former

    tree = derived.tree.pruned(is_kept)
    if tree == derived.tree:
        return source
    tree = tree.pruned(lambda parent, node: bool(node.children) or node.kind not in ("skill_group", "section"))
    return replace(as_profile(tree, derived), doubts=doubts)


def only_merged_part(printed: Profile, own_files: Container[str]) -> Profile:
    """The part of what an earlier release printed that did not come from the person's `own_files`."""
    derived = derive(printed)

    def is_merged(node: Node) -> bool:
        return any(derived.parts[one.id].at.file not in own_files for one in node.walk())

    profile = as_profile(derived.tree.pruned(lambda parent, node: node.kind == "identity" or is_merged(node)), derived)
    if not printed.headline_at or printed.headline_at.file in own_files:
        profile.headline = ""
    return replace(profile, narrative="", signals={}, doubts=[])


def keep_corrected_headings(merged: Node, master: NodeIndex, former: Sequence[CareerLine]) -> None:
    """A headline, or a heading's month or place, that the person took out is not filled in again."""
    headlines = {line.wording["headline"] for line in former if line.kind == "identity"}
    for node in merged.walk():
        if node.kind == "identity" and node.text in headlines:
            node.set_text(master.nodes[node.id].text)
        if node.kind != "entry" or node.id not in master.nodes:
            continue
        earlier = _former_headings(node, former)
        for name, value in node.wording.items():
            if any(one[name] == value for one in earlier):
                node.set(**{name: master.nodes[node.id].wording[name]})


def _is_same_role(entry: Node, heading: dict[str, str]) -> bool:
    """Two roles at one organization are the same if they have the same title or began in the same year."""
    own, former = find_period(entry.data.dates), find_period(heading["dates"])
    same_year = bool(own and former and own[0].start[:4] == former[0].start[:4])
    return same_year or spelling.same_title(entry.data.title, heading["title"])


def _former_headings(entry: Node, former: Sequence[CareerLine]) -> list[dict[str, str]]:
    """The former headings that name this entry's organization."""
    headings = (line.wording for line in former if line.kind == "entry")
    return [one for one in headings if spelling.same_organization(entry.data.organization, one["organization"])]
