"""Which lines together cite one publication. They print whole or not at all."""

import re
from collections.abc import Iterator
from itertools import groupby

from tailor.career.tree.nodes import Node
from tailor.language.words import fold
from tailor.workspace.package_data import shipped_toml

_IDENTIFIER = re.compile(r"\b10\.\d{4,9}/\S|\barxiv\W{0,12}(?:org/abs/)?\d{4}\.\d|\bisbn\W{0,3}\d", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FEWEST_WORDS_WITHOUT_A_YEAR = 12
_MOST_LINES_UNDER_A_TITLE = 4


def publication_parts(tree: Node) -> dict[str, list[Node]]:
    """For each node of a publication that has several: all its active nodes, in order, without their variants."""
    sections = (node for node in tree.active() if node.data.type == "other")
    found = (parts for section in sections for parts in _publications_in(section) if len(parts) > 1)
    return {part.id: parts for parts in found for part in parts}


def _publications_in(section: Node) -> Iterator[list[Node]]:
    titles = shipped_toml(__file__, "words.toml")["publications"]
    is_titled = any(part in f" {fold(section.text)} " for part in titles)
    for heads in _items(section):
        parts = [node for head in heads for node in head.walk_active() if node.kind != "variant"]
        if is_titled or any(_IDENTIFIER.search(part.text) for part in parts):
            yield parts


def _items(section: Node) -> Iterator[list[Node]]:
    """Where paragraphs are only pieces of citations, nothing says which belong together, so they are all one item."""
    for are_paragraphs, group in groupby(section.active(), key=lambda node: node.data.paragraph):
        nodes = [node for node in group if not (are_paragraphs and node.words.endswith(":"))]
        if are_paragraphs and not all(map(_could_be_a_whole_citation, nodes)):
            yield nodes
        else:
            yield from ([one] for node in nodes for one in _works_under(node))


def _works_under(head: Node) -> list[Node]:
    """The head itself, unless it is a heading above several works, such as `Journal articles`."""
    lines = [node for node in head.active() if node.kind != "variant"]
    each_has_a_year = len(lines) > 1 and all(_YEAR.search(line.words) for line in lines)
    return lines if len(lines) > _MOST_LINES_UNDER_A_TITLE or each_has_a_year else [head]


def _could_be_a_whole_citation(paragraph: Node) -> bool:
    return bool(_YEAR.search(paragraph.words)) or len(paragraph.words.split()) >= _FEWEST_WORDS_WITHOUT_A_YEAR
