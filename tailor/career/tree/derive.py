"""Turning a Profile into a tree, and a tree back into a Profile."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tailor.career.lists import format_skill_line, marks_of_skill, parse_skill_line
from tailor.career.model import Doubt, Entry, Origin, Profile, Section, Statement, with_owners
from tailor.career.tree.nodes import IDENTITY, MARKS, ROOT, Data, Node, NodeKind, new_id
from tailor.language.dates import Period, find_period
from tailor.workspace.notices import Notice

ProfilePart = Profile | Section | Entry | Statement
_Part = TypeVar("_Part", Section, Entry, Statement)

_LONGEST_SINGLE_SKILL = 50
_STRAY_VARIANT = Notice(
    "variant_without_line",
    "this is marked `variant`, but stands under no bullet, paragraph or headline that it could replace, so it does "
    "not print. Move it under the line that it rewords, or take the mark off",
)


@dataclass(frozen=True)
class DerivedTree:
    """The tree that a person's own file gives."""

    tree: Node
    parts: dict[str, ProfilePart]
    """The part of the Profile that each node was made from, by the node's id."""
    warnings: list[str] = field(default_factory=list)

    def renamed(self, new_ids: Mapping[str, str]) -> "DerivedTree":
        tree = self.tree.copy()
        tree.rename(new_ids)
        return replace(self, tree=tree, parts={new_ids.get(name, name): part for name, part in self.parts.items()})


def derive(profile: Profile) -> DerivedTree:
    """The nodes' ids are made from their wordings. `LineHistory` replaces them with lasting ones."""
    return _TreeBuilder().build(profile)


def as_profile(tree: Node, derived: DerivedTree) -> Profile:
    """`tree` is a changed copy of `derived.tree`. What a tree does not hold is taken from `derived`."""
    whole = derived.parts[ROOT]
    assert isinstance(whole, Profile)
    writer = _ProfileWriter(derived.parts, whole.at)
    sections = [writer.section(node) for node in tree.ordered() if node.kind == "section"]
    profile = replace(whole, contacts=[], headline_variants=[], sections=sections)
    for identity in (node for node in tree.children if node.kind == "identity"):
        profile.name, profile.headline = identity.data.name, identity.data.headline
        for node in identity.ordered():
            lines = profile.headline_variants if node.kind == "variant" else profile.contacts
            lines.append(writer.statement(node, node.text, bullet=False))
    return profile


def without_excluded(profile: Profile) -> Profile:
    """The profile without its excluded lines and all that stands under them."""
    derived = derive(profile)
    tree = derived.tree.pruned(lambda parent, node: not node.data.excluded)
    return profile if tree == derived.tree else as_profile(tree, derived)


class _TreeBuilder:
    def __init__(self) -> None:
        self._parts: dict[str, ProfilePart] = {}
        self._warnings: list[str] = []

    def build(self, profile: Profile) -> DerivedTree:
        root = Node(ROOT, "document")
        self._parts[ROOT] = profile
        names = {"name": profile.name, "headline": profile.headline}
        identity = self._add(root, "identity", profile, IDENTITY, profile.marks, **names)
        for headline in profile.headline_variants:
            self._add(identity, "variant", headline, "", headline.marks, text=headline.text)
        for contact in self._without_variants(profile.contacts):
            self._add(identity, "contact", contact, "", contact.marks, text=contact.text)
        for section in self._without_variants(profile.sections):
            self._section(root, section)
        return DerivedTree(root, self._parts, list(dict.fromkeys(self._warnings)))

    def _without_variants(self, parts: Sequence[_Part]) -> Iterator[_Part]:
        """For parts that can have no variant. One that is marked so would print beside what it is meant to replace."""
        for part in parts:
            if "variant" in part.marks:
                self._warn_of_stray_variant(part)
            else:
                yield part

    def _warn_of_stray_variant(self, part: ProfilePart) -> None:
        if "excluded" not in part.marks:
            self._warnings.append(Doubt(_STRAY_VARIANT, part.at).warning)

    def _add(
        self, parent: Node, kind: NodeKind, part: ProfilePart, wanted: str = "", marks: Sequence[str] = (), **data: Any
    ) -> Node:
        data.update({mark: True for mark in marks if mark in MARKS})
        node = Node("", kind, data=Data(**data))
        node.id = wanted if wanted and wanted not in self._parts else new_id(kind, node.wording_digest, self._parts)
        self._parts[node.id] = part
        parent.children.append(node)
        parent.selection.active.append(node.id)
        return node

    def _section(self, root: Node, section: Section) -> None:
        wanted = "" if section.kind == "other" else section.kind
        node = self._add(root, "section", section, wanted, section.marks, title=section.title, type=section.kind)
        if section.kind == "skills":
            self._skills(node, section.statements)
        else:
            self._statements(node, section.statements)
        for entry in self._without_variants(section.entries):
            facts = _wording_of(entry)
            self._statements(self._add(node, "entry", entry, "", entry.marks, **facts), entry.statements)

    def _statements(self, holder: Node, statements: list[Statement]) -> None:
        nodes: dict[int, Node] = {}
        for line, owner in with_owners(statements):
            parent = nodes.get(id(owner)) if owner else holder
            if "variant" in line.marks:
                if parent and _may_be_variant_of(line, parent):
                    self._add(parent, "variant", line, "", line.marks, text=line.text)
                else:
                    self._warn_of_stray_variant(line)
            elif parent:  # The sub-bullets of a stray variant are left out with it.
                kind = _kind_of(line, holder.data.type) if parent.kind == "section" else "bullet"
                paragraph = not line.bullet and kind != "summary"
                nodes[id(line)] = self._add(parent, kind, line, "", line.marks, text=line.text, paragraph=paragraph)

    def _skills(self, section: Node, statements: list[Statement]) -> None:
        """Each line is a group, except that consecutive lines of one skill each form one group."""
        singles: Node | None = None
        for line in self._without_variants(statements):
            title, skills = parse_skill_line(line.text)
            is_single = not title and len(skills) == 1 and len(line.text) <= _LONGEST_SINGLE_SKILL
            group_marks, skill_marks = ((), line.marks) if is_single else (line.marks, ())
            group = singles if singles and is_single else None
            group = group or self._add(section, "skill_group", line, "", group_marks, title=title)
            singles = group if is_single else None
            for skill in skills:
                self._add(group, "skill", line, "", skill_marks + marks_of_skill(line, skill), text=skill)


def _wording_of(entry: Entry) -> dict[str, str]:
    title, organization = (entry.title, entry.organization) if entry.title else (entry.organization, "")
    dates = entry.period.typed if entry.period else ""
    return {"title": title, "organization": organization, "location": entry.location, "dates": dates}


def _may_be_variant_of(line: Statement, above: Node) -> bool:
    is_under_a_label = line.bullet and above.data.paragraph and above.text.endswith((":", "*", "_"))
    return "variant" in above.shape.children and not is_under_a_label


def _kind_of(statement: Statement, section: str) -> NodeKind:
    if section == "summary" and not statement.bullet:
        return "summary"
    is_dated_role = section == "experience" and len(statement.text) < 240 and find_period(statement.text)
    # A birth date or an address is the same in every language, where `married` is not.
    has_number = section == "personal" and any(map(str.isdigit, statement.text))
    is_listed = section in ("education", "certifications", "languages")
    return "fact" if is_listed or is_dated_role or has_number else "bullet"


@dataclass(frozen=True)
class _ProfileWriter:
    parts: Mapping[str, ProfilePart]
    default_origin: Origin

    def section(self, node: Node) -> Section:
        entries = [self._entry(child) for child in node.ordered() if child.kind == "entry"]
        statements = list(self._statements(node, 0))
        return Section(node.data.type or "other", node.data.title, self._at(node), statements, entries, node.marks)

    def statement(self, node: Node, text: str, *, bullet: bool, indent: int = 0) -> Statement:
        marks = (*node.marks, "variant") if node.kind == "variant" else node.marks
        return Statement(text, bullet, self._at(node), marks, indent)

    def _entry(self, node: Node) -> Entry:
        was, data = self.parts.get(node.id), node.data
        entry = was if isinstance(was, Entry) else Entry("", self.default_origin)
        if _wording_of(entry) != node.wording:
            found = find_period(data.dates)
            period = replace(found[0], typed=data.dates) if found else Period(data.dates, "", "")
            entry = replace(entry, title=data.title, organization=data.organization, location=data.location)
            entry.period = period if data.dates else None
        return replace(entry, statements=list(self._statements(node, 0)), marks=node.marks)

    def _statements(self, parent: Node, indent: int) -> Iterator[Statement]:
        for node in parent.ordered():
            if node.kind == "skill_group":
                yield from self._skills(node)
            elif node.kind not in ("entry", "variant"):
                bullet = node.kind != "summary" and not node.data.paragraph
                for wording in (node, *(child for child in node.children if child.kind == "variant")):
                    yield self.statement(wording, wording.text, bullet=bullet, indent=indent)
                yield from self._statements(node, indent + 2)

    def _skills(self, group: Node) -> Iterator[Statement]:
        """Skills that were written one to a line come out one to a line again."""
        skills = group.ordered()
        lines = {id(self.parts.get(skill.id)) for skill in skills}
        was = self.parts.get(group.id)
        if not skills and isinstance(was, Statement) and parse_skill_line(was.text)[1]:
            return  # A label that has lost all its skills is left out.
        rows = [[skill] for skill in skills] if len(lines) > 1 and not group.text else [skills]
        for row in rows:
            if text := format_skill_line(group.text, [skill.text for skill in row]):
                item_marks = {skill.text: skill.marks for skill in row if skill.marks}
                at = self._at(row[0] if row else group)
                yield Statement(text, True, at, group.marks, item_marks=item_marks)

    def _at(self, node: Node) -> Origin:
        return self.parts[node.id].at if node.id in self.parts else self.default_origin
