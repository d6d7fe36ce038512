"""An outline as a Profile. What the source has commented out is in it too, and is excluded."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from tailor.career.latex.held_back import CommentedOut
from tailor.career.latex.outline import SourceEntry, SourceLine, SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.model import NO_NAME, Entry, Origin, Profile, Section, Statement
from tailor.career.titles import language_of_titles, usual_title
from tailor.language.dates import Period, find_period
from tailor.language.inline import Rich, rich_as_markdown

_EXCLUDED = ("excluded",)


def profile_of(outline: Outline, held_back: list[CommentedOut], fixed: Container[SourceSection]) -> Profile:
    """The sections in `fixed` stay in the theme as they are, and so are left out."""
    header, top = outline.header, outline.source.origins[0]
    profile = Profile(rich_as_markdown(Rich.literal(str(header.name.rich))) if header.name else NO_NAME, top)
    profile.language = language_of_titles(section.name for section in outline.sections)
    profile.headline = rich_as_markdown(header.headline.rich) if header.headline else ""
    profile.contacts = [Statement(rich_as_markdown(contact.text), False, top) for contact in header.contacts]
    writer = _Writer(outline, profile.language)
    for section in outline.sections:
        if section not in fixed:
            profile.sections.append(writer.section(section, [one for one in held_back if one.section is section]))
    for one in held_back:
        if isinstance(one.part, SourceSection):
            profile.sections.append(
                replace(_Writer(outline, profile.language, one.comment.at).section(one.part, []), marks=_EXCLUDED)
            )
    return profile


def _roles_of(entry: SourceEntry) -> list[SourceEntry]:
    """A career has no employers, only roles that name theirs."""
    return [replace(role, fields=entry.fields | role.fields) for role in entry.roles] or [entry]


class _Writer:
    def __init__(self, outline: Outline, language: str, at: Origin | None = None) -> None:
        self._outline, self._language, self._at = outline, language, at

    def section(self, source: SourceSection, held_back: list[CommentedOut]) -> Section:
        title = rich_as_markdown(Rich.literal(source.name)) or usual_title(source.kind, self._language)
        section = Section(source.kind, title, self._origin(source.nodes[0].start))
        entries = [role for entry in source.entries for role in _roles_of(entry)]
        starts = [
            entry.fields["title"].start if entry not in source.entries else entry.cells[0].start for entry in entries
        ]
        lines: dict[int, list[CommentedOut]] = {at: [] for at in range(len(starts) + 1)}
        for one in held_back:
            if isinstance(one.part, SourceLine):
                lines[sum(start < one.comment.position for start in starts)].append(one)
        section.statements = self._statements(source.lines, lines[0], source.kind)
        placed = [
            (start, self._entry(entry, lines[at + 1]))
            for at, (start, entry) in enumerate(zip(starts, entries, strict=True))
        ]
        for one in held_back:
            if isinstance(one.part, SourceEntry):
                roles = (self._of(one)._entry(role, []) for role in _roles_of(one.part))
                placed += [(one.comment.position, replace(role, marks=_EXCLUDED)) for role in roles]
        section.entries = [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]
        return section

    def _of(self, held: CommentedOut) -> "_Writer":
        return _Writer(self._outline, self._language, held.comment.at)

    def _origin(self, position: int) -> Origin:
        return self._at or self._outline.source.origin(position)

    def _entry(self, source: SourceEntry, held_back: list[CommentedOut]) -> Entry:
        cells = {"organization": source.organization_above, **source.fields}
        texts = {name: rich_as_markdown(cell.linked) for name, cell in cells.items() if cell}
        dates = " – ".join(cell.text for cell in (source.fields.get("dates"), source.end_date) if cell)
        found = find_period(dates)
        period = replace(found[0], typed=dates) if found else Period(dates, "", "") if dates else None
        at, statements = self._origin(source.cells[0].start), self._statements(source.lines, held_back, "")
        return Entry(texts["title"], at, texts.get("organization", ""), texts.get("location", ""), period, statements)

    def _statements(self, lines: list[SourceLine], held_back: Iterable[CommentedOut], kind: str) -> list[Statement]:
        placed = [(line.cells[0].start, list(self._line(line, kind))) for line in lines]
        for one in held_back:
            assert isinstance(one.part, SourceLine)
            first, *below = self._of(one)._line(one.part, kind)
            placed.append((one.comment.position, [replace(first, marks=_EXCLUDED), *below]))
        return [statement for _, statements in sorted(placed, key=lambda pair: pair[0]) for statement in statements]

    def _line(self, line: SourceLine, kind: str, indent: int = 0) -> Iterator[Statement]:
        is_bullet = line.is_bullet or kind == "skills"
        marks = ("pinned",) if line.is_pinned else ()
        yield Statement(
            rich_as_markdown(line.wording.rich), is_bullet, self._origin(line.cells[0].start), marks, indent
        )
        for below in line.below:
            yield from self._line(below, kind, indent + 2)
