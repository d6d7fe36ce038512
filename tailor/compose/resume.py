"""A tree's active nodes as a document to set."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tailor.compose.tree import Node
from tailor.language.dates import printed_period
from tailor.language.inline import Rich, Span, address, parse_inline, plain
from tailor.typeset.document import Document, Entry, Line, Section

_LONGEST_LISTED = 90


def resume_document(tree: Node, language: str, paper: str, *, every_variant: bool = False) -> Document:
    """With `every_variant`, a bullet's variants print below it, so that all can be measured at once."""
    identity = next((node for node in tree.active() if node.kind == "identity"), Node("", "identity"))
    sections = (_section(node, language, every_variant) for node in tree.active() if node.kind == "section")
    return Document(
        name=parse_inline(identity.data.name),
        headline=parse_inline(identity.data.headline),
        contacts=tuple(_contact(node.data.text) for node in identity.active()),
        sections=tuple(section for section in sections if section.lines or section.entries),
        language=language,
        paper=paper,
    )


def printed_wording(node: Node) -> Node:
    """The variant that stands in for a bullet or summary, or else the node itself."""
    return next((child for child in node.active() if child.kind == "variant"), node)


def list_id(node: Node) -> str | None:
    """The id of the one line that this node's children share: skills, spoken languages, short certificates."""
    if node.kind == "skill_group":
        return node.id
    is_short = all(child.kind == "fact" and len(child.data.text) <= _LONGEST_LISTED for child in node.children)
    return f"{node.id} list" if node.data.type in ("languages", "certifications") and is_short else None


def list_line(node: Node, items: list[Node]) -> Rich:
    texts = [parse_inline(item.data.text) for item in items]
    if node.kind == "section":
        return Rich.literal(" · ").join(map(_with_bold_label, filter(None, texts)))
    label = (Span(f"{parse_inline(node.data.title)}:", bold=True), Span(" ")) if node.data.title else ()
    return Rich((*label, *Rich.literal(", ").join(texts).spans))


def list_length(node: Node, items: list[Node]) -> int:
    """Of `list_line`, near enough and without making it."""
    is_group = node.kind == "skill_group"
    return len(node.data.title) * is_group + sum(len(plain(item.data.text)) + (2 if is_group else 3) for item in items)


def _contact(text: str) -> Rich:
    spans = parse_inline(text).spans
    return Rich(tuple(replace(span, link=span.link or address(span.text.strip())) for span in spans))


def _section(section: Node, language: str, every_variant: bool) -> Section:
    lines = tuple(_lines(section, every_variant))
    if lines and (shared := list_id(section)):
        lines = (Line(list_line(section, section.active()), id=shared),)
    entries = tuple(_entry(node, language, every_variant) for node in section.active() if node.kind == "entry")
    return Section(lines, section.data.type or "other", parse_inline(section.data.title), entries, section.id)


def _entry(entry: Node, language: str, every_variant: bool) -> Entry:
    data = entry.data
    title, organization, location = map(parse_inline, (data.title, data.organization, data.location))
    dates = Rich.literal(printed_period(data.dates, language))
    return Entry(tuple(_lines(entry, every_variant)), title, organization, location, dates, entry.id)


def _lines(parent: Node, every_variant: bool) -> Iterator[Line]:
    for node in parent.active():
        if node.kind == "skill_group":
            if (skills := node.active()) or not node.children:
                yield Line(list_line(node, skills), id=node.id)
        elif node.kind != "entry":
            bullet = node.kind != "summary" and not node.data.paragraph
            for wording in (node, *node.active()) if every_variant else (printed_wording(node),):
                if text := parse_inline(wording.data.text):
                    yield Line(text, bullet, wording.id)


def _with_bold_label(text: Rich) -> Rich:
    label = re.match(r"[^:]{1,40}:(?= )", text.spans[0].text)
    if not label or text.spans[0] != Span(text.spans[0].text):
        return text
    return Rich((Span(label[0], bold=True), Span(text.spans[0].text[label.end() :]), *text.spans[1:]))
