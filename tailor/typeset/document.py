"""What a theme sets. Templates see these objects, so their fields are part of the stable interface."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tailor.language.inline import Rich


@dataclass(frozen=True)
class Line:
    text: Rich
    bullet: bool = False


@dataclass(frozen=True)
class _WithLines:
    lines: tuple[Line, ...]

    @property
    def bullets(self) -> list[Rich]:
        return [line.text for line in self.lines if line.bullet]

    @property
    def paragraphs(self) -> list[Rich]:
        return [line.text for line in self.lines if not line.bullet]

    @property
    def runs(self) -> list[tuple[bool, list[Rich]]]:
        """The lines in order, as runs of bullets (True) and of paragraphs (False)."""
        return [(bullet, [line.text for line in run]) for bullet, run in groupby(self.lines, lambda line: line.bullet)]


@dataclass(frozen=True)
class Entry(_WithLines):
    title: Rich
    organization: Rich
    location: Rich
    dates: Rich


@dataclass(frozen=True)
class Section(_WithLines):
    kind: str
    title: Rich
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Document:
    name: Rich
    headline: Rich
    contacts: tuple[Rich, ...]
    sections: tuple[Section, ...]
    language: str
    paper: str

    def texts(self) -> Iterator[Rich]:
        """All that prints, in reading order."""
        yield from filter(None, (self.name, self.headline, *self.contacts))
        for section in self.sections:
            yield from filter(None, (section.title, *(line.text for line in section.lines)))
            for entry in section.entries:
                yield from filter(None, (entry.title, entry.dates, entry.organization, entry.location))
                yield from (line.text for line in entry.lines)
