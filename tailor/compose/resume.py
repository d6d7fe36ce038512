"""A Profile as a document to set."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tailor.language.dates import printed_period
from tailor.language.inline import Rich, Span, address, parse_inline
from tailor.profile import model
from tailor.typeset.document import Document, Entry, Line, Section


def whole_resume(profile: model.Profile, paper: str) -> Document:
    return Document(
        name=parse_inline(profile.name),
        headline=parse_inline(profile.headline),
        contacts=tuple(map(_contact, profile.contacts)),
        sections=tuple(_section(section, profile.language) for section in profile.sections),
        language=profile.language,
        paper=paper,
    )


def _contact(text: str) -> Rich:
    spans = parse_inline(text).spans
    return Rich(tuple(replace(span, link=span.link or address(span.text.strip())) for span in spans))


def _section(section: model.Section, language: str) -> Section:
    lines = _lines(section.statements)
    if section.kind in ("skills", "languages"):
        lines = _list_lines([statement.text for statement in section.statements], section.kind)
    entries = tuple(_entry(entry, language) for entry in section.entries)
    return Section(lines, section.kind, parse_inline(section.title), entries)


def _entry(entry: model.Entry, language: str) -> Entry:
    dates = Rich.literal(printed_period(entry.period.typed, language) if entry.period else "")
    title, organization, location = map(parse_inline, (entry.title, entry.organization, entry.location))
    return Entry(_lines(entry.statements), title, organization, location, dates)


def _lines(statements: Sequence[model.Statement]) -> tuple[Line, ...]:
    return tuple(Line(text, statement.bullet) for statement in statements if (text := parse_inline(statement.text)))


def _list_lines(texts: Sequence[str], kind: str) -> tuple[Line, ...]:
    """Groups of skills get a line each. Single skills, and spoken languages, share one."""
    items = [_with_bold_label(parse_inline(text)) for text in texts]
    if kind == "languages" or not any(":" in text or len(text) > 50 for text in texts):
        items = [Rich.literal(" · ").join(items)]
    return tuple(Line(item) for item in items if item)


def _with_bold_label(text: Rich) -> Rich:
    label = re.match(r"[^:]{1,40}:(?= )", text.spans[0].text) if text else None
    if not label or text.spans[0] != Span(text.spans[0].text):
        return text
    return Rich((Span(label[0], bold=True), Span(text.spans[0].text[label.end() :]), *text.spans[1:]))
