"""What a theme sets. Templates see these objects, so their fields are part of the stable interface."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tailor.language.inline import Rich

HEADER = "(header)"


@dataclass(frozen=True)
class Line:
    text: Rich
    bullet: bool = False
    id: str = ""


@dataclass(frozen=True)
class _WithLines:
    lines: tuple[Line, ...]

    @property
    def bullets(self) -> list[Rich]:
        return [line.text for line in self.lines if line.bullet]

    @property
    def paragraphs(self) -> list[Rich]:
        return [line.text for line in self.lines if not line.bullet]


@dataclass(frozen=True)
class Entry(_WithLines):
    title: Rich
    organization: Rich
    location: Rich
    dates: Rich
    id: str = ""


@dataclass(frozen=True)
class Section(_WithLines):
    kind: str
    title: Rich
    entries: tuple[Entry, ...]
    id: str = ""


@dataclass(frozen=True)
class Block:
    """What takes room on the page as one piece."""

    id: str
    kind: Literal["header", "section", "entry", "line"]
    texts: list[Rich]


@dataclass(frozen=True)
class Document:
    name: Rich
    headline: Rich
    contacts: tuple[Rich, ...]
    sections: tuple[Section, ...]
    language: str
    paper: str

    def blocks(self) -> Iterator[Block]:
        yield Block(HEADER, "header", [text for text in (self.name, self.headline, *self.contacts) if text])
        for section in self.sections:
            if section.title:
                yield Block(section.id, "section", [section.title])
            yield from (Block(line.id, "line", [line.text]) for line in section.lines)
            for entry in section.entries:
                heading = (entry.title, entry.organization, entry.location, entry.dates)
                yield Block(entry.id, "entry", [text for text in heading if text])
                yield from (Block(line.id, "line", [line.text]) for line in entry.lines)

    def texts(self) -> Iterator[Rich]:
        """All that prints, in reading order."""
        return (text for block in self.blocks() for text in block.texts)
