"""A person's facts. Texts are inline Markdown, as they were typed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tailor.language.dates import Period, months_of
from tailor.workspace.notices import NoticeText, reworded

ENTRY_KINDS = ("experience", "education", "projects")
NO_NAME = "NAME-PLACEHOLDER"
"""For a CV in which none was found. No PDF is built while it stands."""
SIGNALS = ("strengths", "target_roles", "emphasis")


@dataclass(frozen=True)
class Origin:
    """Where a value was read. Only a PDF has pages; its lines are those of the raw text, counted on each page."""

    file: str = ""
    line: int = 0
    page: int = 0

    def __str__(self) -> str:
        page = f", page {self.page}" if self.page else ""
        line = f", line {self.line}" if self.line else ""
        return f"{self.file}{page}{line}"


@dataclass(frozen=True)
class Doubt:
    """Something that may be wrong or missing. It blocks nothing."""

    message: NoticeText
    at: Origin

    def __str__(self) -> str:
        return f"{self.at}: {self.message}."

    @property
    def warning(self) -> str:
        return reworded(self.message, str(self))


@dataclass
class Statement:
    """A bullet, a paragraph or a way to reach the person."""

    text: str
    bullet: bool
    at: Origin
    marks: tuple[str, ...] = ()
    """Any of pinned, excluded, locked and variant."""
    indent: int = 0
    """A statement belongs to the nearest bullet above it that is indented less."""
    item_marks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The marks of single skills in the line, by skill."""
    last_line: int = 0


def with_owners(statements: list[Statement]) -> Iterator[tuple[Statement, Statement | None]]:
    """Each line with the one that it is a sub-bullet or a variant of, if any."""
    above: list[Statement] = []
    for line in statements:
        if "variant" in line.marks and above:
            yield line, next((one for one in reversed(above) if one.indent < line.indent + 2), above[0])
            continue
        while above and not (above[-1].bullet and line.indent >= above[-1].indent + 2):
            above.pop()
        yield line, above[-1] if above else None
        above.append(line)


@dataclass
class Entry:
    """A role, a degree or a project."""

    title: str
    at: Origin
    organization: str = ""
    location: str = ""
    period: Period | None = None
    statements: list[Statement] = field(default_factory=list)
    marks: tuple[str, ...] = ()
    origins: dict[str, Origin] = field(default_factory=dict)
    """Where `title`, `organization`, `location` and `period` were read, if not at `at`."""
    id: str = ""
    """What an override calls it."""
    other_ids: list[str] = field(default_factory=list)
    """What it would be called in each later source."""
    last_line: int = 0
    """The last line of its heading."""

    def origin(self, name: str) -> Origin:
        return self.origins.get(name, self.at)


@dataclass
class Section:
    kind: str
    """A key of `sections` in `words.toml`, or `other`."""
    title: str
    at: Origin
    statements: list[Statement] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    marks: tuple[str, ...] = ()
    last_line: int = 0
    """The last line of its heading."""

    def insert_by_date(self, entry: Entry) -> None:
        """Insert it above the first entry that began earlier."""
        earlier = (at for at, other in enumerate(self.entries) if months_of(other.period) < months_of(entry.period))
        self.entries.insert(next(earlier, len(self.entries)), entry)


@dataclass
class Profile:
    name: str
    at: Origin
    headline: str = ""
    contacts: list[Statement] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    narrative: str = ""
    """Goals and notes to oneself. They never print."""
    signals: dict[str, list[str]] = field(default_factory=dict)
    """Lists under the names in `SIGNALS`. They never print."""
    language: str = "en"
    doubts: list[Doubt] = field(default_factory=list)
    headline_at: Origin | None = None
    marks: tuple[str, ...] = ()
    """The marks on the line that has the name."""
    headline_variants: list[Statement] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        return [doubt.warning for doubt in self.doubts]

    def entries(self, kind: str) -> list[Entry]:
        return [entry for section in self.sections if section.kind == kind for entry in section.entries]

    def statements(self, kind: str) -> Iterator[Statement]:
        return (statement for section in self.sections if section.kind == kind for statement in section.statements)


@dataclass
class CvReading:
    """What was read from a CV."""

    profile: Profile
    pages: list[str]
    """The text of each page, in reading order. An `Origin` counts these lines."""

    @property
    def text(self) -> str:
        return "\f".join(page.removesuffix("\n") + "\n" for page in self.pages)
