"""Turns the active nodes of a resume's tree into a document to typeset."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tailor.career.tree.nodes import Node
from tailor.documents.countries.conventions import Conventions
from tailor.language.inline import Rich, Span, parse_inline, plain
from tailor.language.locale import name_of_language
from tailor.language.printed_dates import printed_period
from tailor.typeset.document import Document, Entry, Line, Section

_LONGEST_LIST_ITEM = 90
_LANGUAGE_AND_LEVEL = re.compile(r"(?P<name>[^\W\d]+)(?:(?: ?: | [-–] )(?P<level>.+)| \((?P<remark>[^()]+)\))?")


def resume_document(tree: Node, conventions: Conventions, *, every_variant: bool = False) -> Document:
    """With `every_variant`, a bullet's variants print below it, so that all can be measured at once."""
    nodes = [node for node in tree.active() if node.kind == "section"]
    if conventions.format.is_labelled and not conventions.is_own_look:
        nodes.sort(key=lambda node: node.data.type != "personal")
    sections = map(_SectionBuilder(conventions, every_variant).section, nodes)
    return with_header(tree, conventions, tuple(section for section in sections if section.lines or section.entries))


def with_header(tree: Node, conventions: Conventions, sections: tuple[Section, ...] = ()) -> Document:
    """A document with the name and contact details of a resume's tree. The name is never respelled."""
    identity = next((node for node in tree.active() if node.kind == "identity"), Node("", "identity"))
    name = parse_inline(identity.data.name)
    is_labelled = conventions.format.is_labelled and bool(sections)
    return Document(
        name=name,
        headline=conventions.text(printed_wording(identity).text),
        contacts=conventions.contacts([node.data.text for node in identity.active() if node.kind == "contact"]),
        sections=sections,
        language=conventions.language,
        paper=conventions.paper,
        kind=conventions.kind,
        title=" – ".join(filter(None, (str(name), conventions.document_title))),
        label=Rich.literal(conventions.locale["documents"]["resume"] if is_labelled else ""),
        photo=conventions.photo,
    )


def printed_wording(node: Node) -> Node:
    """The variant that stands in for a bullet, summary or headline, or else the node itself."""
    return next(iter(node.variants()), node)


def shared_line_id(node: Node) -> str | None:
    """The id of the one line that this node's children share: skills, or spoken languages."""
    if node.kind == "skill_group":
        return node.id
    is_short = all(
        child.kind == "fact" and len(child.data.text) <= _LONGEST_LIST_ITEM and not child.children
        for child in node.children
    )
    return f"{node.id} list" if node.data.type == "languages" and is_short else None


def shared_line_length(node: Node, items: list[Node]) -> int:
    """Estimates the length of that shared line if it holds these items."""
    length = sum(len(plain(item.data.text)) for item in items)
    if node.kind == "skill_group":
        return len(node.data.title) + length + len(", ") * len(items)
    return length + len(" · ") * len(items)


@dataclass(frozen=True)
class _SectionBuilder:
    conventions: Conventions
    every_variant: bool

    def section(self, section: Node) -> Section:
        lines = tuple(self._lines(section))
        if lines and not self.conventions.is_own_look and (shared := shared_line_id(section)):
            texts = (self._fact(item.data.text, section.data.type) for item in section.active())
            lines = (Line(Rich.literal(" · ").join(map(_with_bold_label, filter(None, texts))), id=shared),)
        entries = tuple(self._entry(node) for node in section.active() if node.kind == "entry")
        title = self.conventions.text(section.data.title)
        return Section(lines, section.data.type or "other", title, entries, section.id)

    def _entry(self, entry: Node) -> Entry:
        data, conventions = entry.data, self.conventions
        title, organization, location = map(conventions.text, (data.title, data.organization, data.location))
        pattern = conventions.look.date_format
        if not pattern and conventions.look.dates_first:  # A column of dates has no room for months in full.
            pattern = conventions.locale["dates"]["month_year"]
        dates = printed_period(data.dates, conventions.language, pattern, is_foreign=conventions.is_foreign)
        return Entry(tuple(self._lines(entry)), title, organization, location, Rich.literal(dates), entry.id)

    def _lines(self, parent: Node, depth: int = 0) -> Iterator[Line]:
        is_personal = parent.data.type == "personal"
        has_bold_label = is_personal and not self.conventions.is_own_look
        for node in parent.active():
            if node.kind == "skill_group":
                if node.active() or not node.children:
                    yield Line(self._skills(node), id=node.id)
            elif node.kind not in ("entry", "variant"):
                bullet = node.kind != "summary" and not node.data.paragraph and not is_personal
                wordings = [node, *node.variants()] if self.every_variant else [printed_wording(node)]
                for wording in wordings:
                    if text := self._fact(wording.data.text, parent.data.type):
                        yield Line(_with_bold_label(text) if has_bold_label else text, bullet, wording.id, depth)
                yield from self._lines(node, depth + 1)

    def _skills(self, group: Node) -> Rich:
        text, colon = self.conventions.text, self.conventions.locale["colon"]
        is_bold = not self.conventions.is_own_look
        label = (Span(f"{text(group.data.title)}{colon}", bold=is_bold), Span(" ")) if group.data.title else ()
        return Rich((*label, *Rich.literal(", ").join(text(skill.data.text) for skill in group.active()).spans))

    def _fact(self, markdown: str, section_type: str) -> Rich:
        conventions = self.conventions
        if section_type == "languages" and conventions.is_foreign:
            markdown = self._translate_spoken_language(markdown)
        return conventions.text(conventions.translate_label(markdown) if section_type == "personal" else markdown)

    def _translate_spoken_language(self, typed: str) -> str:
        """`English: native` is `Englisch: Muttersprache`. A level that the locale lacks stays as it is."""
        locale, parts = self.conventions.locale, _LANGUAGE_AND_LEVEL.fullmatch(plain(typed))
        if not parts or not (name := name_of_language(parts["name"], locale.code)):
            return typed
        pieces = re.split(r"( ?[(),/] ?)", parts["level"] or parts["remark"] or "")
        level = "".join(locale.counterpart("terms", piece) or piece for piece in pieces)
        return f"{name}{locale['colon']} {level}" if level else name


def _with_bold_label(text: Rich) -> Rich:
    label = re.match(r"[^:]{1,40}:(?= )", text.spans[0].text)
    if not label or text.spans[0] != Span(text.spans[0].text):
        return text
    return Rich((Span(label[0], bold=True), Span(text.spans[0].text[label.end() :]), *text.spans[1:]))
