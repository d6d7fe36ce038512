"""The quarry that a Profile gives, before anyone has edited it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tailor.compose.tree import MARKS, ROOT, Data, Kind, Node, Source, new_id
from tailor.language.dates import find_period
from tailor.profile.model import Entry, Profile, Section, Statement

_LABEL = re.compile(r"[*_]*([^:*_\[]{1,40}?)[*_]*\s*:[*_]*\s+(.+)")
_COMMA = re.compile(r",\s+(?![^()]*\))(?![^\[\]]*\])")
_PROSE = re.compile(
    r"^(?:and|or|but|with|including|especially|und|oder|sowie|mit|et|ou|avec|dont|etc|&)\b|\.$", re.IGNORECASE
)


@dataclass(frozen=True)
class Derived:
    tree: Node
    lines: dict[int, int]
    """Each node's line in the master resume, by the node's Python `id`: its own id may yet change."""


def derive(profile: Profile) -> Derived:
    return _Deriver().derive(profile)


def stamp_sources(tree: Node) -> None:
    for parent in tree.walk():
        for node in parent.children:
            node.source = Source(node.wording_digest, parent.id, tuple(m for m in MARKS if getattr(node.data, m)))


class _Deriver:
    def __init__(self) -> None:
        self._taken = {ROOT}
        self._lines: dict[int, int] = {}

    def derive(self, profile: Profile) -> Derived:
        root = Node(ROOT, "document")
        identity = self._add(root, "identity", profile.line, "identity", name=profile.name, headline=profile.headline)
        for contact in profile.contacts:
            self._add(identity, "contact", contact.line, "", contact.marks, text=contact.text)
        for section in profile.sections:
            self._section(root, section)
        stamp_sources(root)
        return Derived(root, self._lines)

    def _add(
        self, parent: Node, kind: Kind, line: int, wanted: str = "", marks: Sequence[str] = (), **data: Any
    ) -> Node:
        data.update({mark: True for mark in marks if mark in MARKS})
        node = Node("", kind, data=Data(**data))
        node.id = wanted if wanted and wanted not in self._taken else new_id(kind, node.wording_digest, self._taken)
        self._taken.add(node.id)
        self._lines[id(node)] = line
        parent.children.append(node)
        parent.selection.active.append(node.id)
        return node

    def _section(self, root: Node, section: Section) -> None:
        wanted = "" if section.kind == "other" else section.kind
        node = self._add(root, "section", section.line, wanted, section.marks, title=section.title, type=section.kind)
        if section.kind == "skills":
            self._skills(node, section.statements)
        else:
            for statement in section.statements:
                self._statement(node, statement, _kind_of(statement, section.kind))
        for entry in section.entries:
            self._entry(node, entry)

    def _entry(self, section: Node, entry: Entry) -> None:
        facts = {"title": entry.title, "organization": entry.organization, "location": entry.location}
        dates = entry.period.typed if entry.period else ""
        node = self._add(section, "entry", entry.line, "", entry.marks, **facts, dates=dates)
        for statement in entry.statements:
            self._statement(node, statement, "bullet")

    def _statement(self, parent: Node, statement: Statement, kind: Kind) -> None:
        above = parent.children[-1] if parent.children else None
        if "variant" in statement.marks and above and "variant" in above.shape.children:
            self._add(above, "variant", statement.line, "", statement.marks, text=statement.text)
        else:
            paragraph = not statement.bullet and kind != "summary"
            self._add(parent, kind, statement.line, "", statement.marks, text=statement.text, paragraph=paragraph)

    def _skills(self, section: Node, statements: list[Statement]) -> None:
        """A line is a group. Lines of one skill each, one after another, are one group too."""
        singles: Node | None = None
        for statement in statements:
            labelled = _LABEL.fullmatch(statement.text)
            title, skills = (labelled[1], _split(labelled[2])) if labelled else ("", _split(statement.text))
            is_single = not title and len(skills) == 1 and len(statement.text) <= 50 and not statement.marks
            group = singles if singles and is_single else None
            group = group or self._add(section, "skill_group", statement.line, "", statement.marks, title=title)
            singles = group if is_single else None
            for skill in skills:
                self._add(group, "skill", statement.line, text=skill)


def _kind_of(statement: Statement, section: str) -> Kind:
    if section == "summary" and not statement.bullet:
        return "summary"
    is_dated_role = section == "experience" and len(statement.text) < 240 and find_period(statement.text)
    return "fact" if section in ("education", "certifications", "languages") or is_dated_role else "bullet"


def _split(text: str) -> list[str]:
    """A list's items. A sentence stays whole, for its parts would not bear sorting."""
    parts = [part.strip() for part in _COMMA.split(text) if part.strip()]
    stands_alone = all(not _PROSE.search(part) and part.count("**") % 2 == 0 and len(part) < 80 for part in parts)
    return parts if stands_alone and ";" not in text and not re.search(r"\s[-–—]\s", text) else [text]
