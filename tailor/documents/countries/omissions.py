"""What a country format leaves off a resume. The career keeps all of it, and a pinned line prints anywhere."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from tailor.career.contacts import read_contact
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.documents.choosing.ranking import Ranking
from tailor.documents.countries.formats import Format
from tailor.language.words import fold, parse_word_list
from tailor.workspace.notices import Notice
from tailor.workspace.package_data import shipped_toml

_LABEL_END = re.compile(r"[:\d]")
_AGE_BIRTH_OR_NATIONALITY = re.compile(
    r"b\. ?\d.*|\w+ national|\d\d (?:years old|Jahre|ans)|\*? ?\d\d?\.\d\d?\.(?:19|20)\d\d.*"
)


def omission_reasons(tree: Node, format: Format, *, is_chosen: bool = False) -> dict[str, str]:
    """Why the format leaves each node out, by id. In a tree that `is_chosen`, a project counts as asked for."""
    reasons: dict[str, str] = {}
    if not format.personal:
        reasons = {
            node.id: Notice(
                "cut_by_format",
                f"the {format.name} format has no personal details",
                country=format.name,
                what="personal details",
            )
            for node in _personal_details(tree)
        }
    if format.projects == "never" or (format.projects == "on request" and not is_chosen):
        why = "has no projects" if format.projects == "never" else "has projects only with `include_projects`"
        projects = (node for section, node in _unpinned(tree) if section.data.type == "projects")
        reasons |= {
            node.id: Notice("cut_by_format", f"the {format.name} format {why}", country=format.name, what="projects")
            for node in projects
        }
    return reasons


def with_inactive(tree: Node, ids: Collection[str]) -> Node:
    """The tree with these nodes inactive. The given tree is not changed."""
    if not ids:
        return tree
    tree = tree.copy()
    for node in tree.walk():
        node.selection.active = [child for child in node.selection.active if child not in ids]
    return tree


def adjust_ranking_to_format(ranking: Ranking, tree: Node, format: Format) -> Ranking:
    """Makes the personal details required, and drops the optional skills beyond the format's maximum."""
    index = NodeIndex(tree)
    personal = [one for one in ranking.optional if index.parents[one].data.type == "personal"]
    skills = [one for one in (*ranking.required, *ranking.optional) if index.nodes[one].kind == "skill"]
    extra_skills = skills[format.most_skills :] if format.most_skills else []
    removed = {*personal, *extra_skills}
    optional = [one for one in ranking.optional if one not in removed]
    return replace(ranking, required=[*ranking.required, *personal], optional=optional)


def _unpinned(tree: Node) -> Iterator[tuple[Node, Node]]:
    """The children of the header and of each section that no pin keeps, each after its parent."""
    for parent in tree.children:
        for node in parent.children:
            if not parent.data.pinned and not any(one.data.pinned for one in node.walk()):
                yield parent, node


def _personal_details(tree: Node) -> Iterator[Node]:
    for parent, node in _unpinned(tree):
        if parent.data.type == "personal" and not _concerns_the_employer(node):
            yield node
        elif parent.data.type in ("", "other"):
            is_personal = _is_personal_contact if node.kind == "contact" else _has_personal_label
            if is_personal(node.words):
                yield node


@lru_cache(maxsize=1024)
def _is_personal_contact(text: str) -> bool:
    if _AGE_BIRTH_OR_NATIONALITY.fullmatch(text):
        return True
    start = fold(_LABEL_END.split(text)[0])
    has_label = any(f"{start} ".startswith(f"{label} ") for label in _word_list("labels"))
    is_marital_status = fold(text).partition(" ")[0] in _word_list("alone")
    return (has_label or is_marital_status) and read_contact(text).kind == "other"


@lru_cache(maxsize=1024)
def _has_personal_label(text: str) -> bool:
    """In a section, a label counts only before a colon or a number, because `Children's choir` is an interest."""
    label, *rest = _LABEL_END.split(text)
    return bool(rest) and fold(label) in _word_list("labels")


def _concerns_the_employer(node: Node) -> bool:
    concerns_work = any(f" {word}" in f" {fold(node.words)}" for word in _word_list("of_work"))
    is_contact = read_contact(node.data.text).kind != "other"
    return (concerns_work or is_contact) and not _has_personal_label(node.words)


def _word_list(name: str) -> frozenset[str]:
    return parse_word_list(shipped_toml(__file__, "formats.toml")["personal"][name])
