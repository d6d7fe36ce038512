"""A person's facts. Texts are inline Markdown, as they were typed."""

from dataclasses import dataclass, field

from tailor.language.dates import Period


@dataclass
class Statement:
    """A bullet, a paragraph or a way to reach the person."""

    text: str
    bullet: bool
    line: int
    marks: tuple[str, ...] = ()
    """Any of pinned, excluded, locked and variant."""


@dataclass
class Entry:
    """A role, a degree or a project."""

    title: str
    line: int
    organization: str = ""
    location: str = ""
    period: Period | None = None
    statements: list[Statement] = field(default_factory=list)
    marks: tuple[str, ...] = ()


@dataclass
class Section:
    kind: str
    """A key of `sections` in `words.toml`, or `other`."""
    title: str
    line: int
    statements: list[Statement] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    marks: tuple[str, ...] = ()


@dataclass
class Profile:
    name: str
    line: int
    headline: str = ""
    contacts: list[Statement] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    narrative: str = ""
    """Goals and notes to oneself. They never print."""
    language: str = "en"
    warnings: list[str] = field(default_factory=list)
