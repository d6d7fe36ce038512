"""The filters and tests with which an imported theme puts a document's texts where its source had them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tailor.language.inline import Rich
from tailor.typeset.document import Entry, Line, Section

_COLON = re.compile(r"\s?: ")
_COMMA = re.compile(r", (?![^()]*\))")


@dataclass(frozen=True)
class NestedLine(Line):
    below: tuple[Line, ...] = ()


@dataclass(frozen=True)
class SectionWithLook(Section):
    look: str = ""


@dataclass(frozen=True)
class Employer(Entry):
    roles: tuple[Entry, ...] = ()


def label(text: Rich) -> Rich:
    """What stands before its colon. It is empty if there is none."""
    colon = _COLON.search(str(text))
    return text.slice(0, colon.start() if colon else 0)


def after_label(text: Rich) -> Rich:
    colon = _COLON.search(str(text))
    return text.slice(colon.end() if colon else 0)


def part(text: Rich, separator: str, start: int, stop: int | None = None) -> Rich:
    """A slice of the parts that the separator divides it into."""
    parts = _split(text, re.compile(re.escape(separator)))[start:stop]
    return text.slice(parts[0][0], parts[-1][1]) if parts else Rich()


def items(text: Rich) -> list[Line]:
    return [Line(text.slice(start, end)) for start, end in _split(text, _COMMA) if start < end]


def unlinked(text: Rich) -> Rich:
    return Rich(tuple(replace(span, link="") for span in text.spans))


def _split(text: Rich, separator: re.Pattern[str]) -> list[tuple[int, int]]:
    edges = [0, *(edge for match in separator.finditer(str(text)) for edge in match.span()), len(str(text))]
    return list(zip(edges[::2], edges[1::2], strict=True))


def nested(lines: Iterable[Line]) -> list[NestedLine]:
    """Each line with its sub-bullets as `below`."""
    found: list[NestedLine] = []
    for line in lines:
        if found and line.depth > found[-1].depth:
            found[-1] = replace(found[-1], below=(*found[-1].below, line))
        else:
            found.append(NestedLine(line.text, line.bullet, line.id, line.depth))
    return found


def arranged(lines: Iterable[Line], *places: str) -> list[list[Line] | Line]:
    """Share lines out among places, in order, so that each line gets one.

    A place is `bullets` or `paragraphs`, which takes a list, of at most a number if one follows. `bullet` and
    `paragraph` take one line, into which more are run if there is no other place for them.
    """
    kinds = [(place.startswith("bullet"), place.split()[0].endswith("s"), place.partition(" ")[2]) for place in places]
    taken: list[list[NestedLine]] = [[] for _ in places]
    at = 0
    for line in nested(lines):
        fitting = [index for index, kind in enumerate(kinds) if kind[0] == line.bullet] or [len(places) - 1]
        most = {index: int(kinds[index][2] or 10_000) if kinds[index][1] else 1 for index in fitting}
        at = next((index for index in fitting if index >= at and len(taken[index]) < most[index]), fitting[-1])
        taken[at].append(line)
    flat = ([one for line in some for one in (line, *line.below)] for some in taken)
    return [some if kind[1] else Line(run_together(some)) for kind, some in zip(kinds, flat, strict=True)]


def run_together(lines: Sequence[Line]) -> Rich:
    spans = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        gap = "" if following is None else " " if str(line.text).endswith((".", ":", ";", "!")) else "; "
        spans += [*line.text.spans, *Rich.literal(gap).spans]
    return Rich(tuple(spans))


def by_employer(entries: Iterable[Entry]) -> list[Employer]:
    """Entries that follow one another at one employer and place, as its `roles`."""
    found: list[Employer] = []
    for entry in entries:
        last = found[-1] if found else None
        if last and entry.organization and (last.organization, last.location) == (entry.organization, entry.location):
            found[-1] = replace(last, roles=(*last.roles, entry))
        else:
            found.append(Employer((), Rich(), entry.organization, entry.location, Rich(), entry.id, (entry,)))
    return found


def with_looks(sections: Iterable[Section], looks: Mapping[str, str]) -> list[SectionWithLook]:
    """`looks` has the id of each of the source's sections, by its title. A renamed section is known by its id."""
    by_id = {section_id: title for title, section_id in looks.items()}
    found: list[SectionWithLook] = []
    for section in sections:
        title = look_name(section, found)
        title = title if title in looks else str(section.title)
        look = title if title in looks else by_id.get(section.id) or by_id.get(section.kind, "")
        found.append(SectionWithLook(section.lines, section.kind, section.title, section.entries, section.id, look))
    return found


def look_name(section: Section, earlier: Iterable[Section]) -> str:
    """Its title, with a number if an earlier section has that too."""
    count = sum(str(other.title) == str(section.title) for other in earlier)
    return f"{section.title} {count + 1}" if count else str(section.title)


def name_of(part: Entry | Line) -> str:
    return ", ".join(map(str, part.heading)) if isinstance(part, Entry) else str(part.text)


def is_called(part: Entry | Line, *names: str) -> bool:
    """A name that ends in `...` is the beginning of a line's text, or of an entry's heading."""
    own = name_of(part)
    return any(own.startswith(name.removesuffix("...")) if name.endswith("...") else own == name for name in names)


def is_first_with_bullets(entry: Entry, entries: Iterable[Entry]) -> bool:
    return entry == next((one for one in entries if one.bullets), None)


def is_listing(line: Line, *skills: str) -> bool:
    return any(str(item.text) in skills for item in items(after_label(line.text)))


def is_under(part: Entry | Section, above: object) -> bool:
    """Whether what prints above it names its employer already or, for a subsection, its section."""
    if isinstance(part, Entry):
        names = (above.organization or above.title,) if isinstance(above, Entry) else ()
        return str(part.organization) in map(str, names)
    return isinstance(above, Section) and str(label(part.title) or part.title) == str(label(above.title) or above.title)


FILTERS = {
    one.__name__: one
    for one in (label, after_label, part, items, unlinked, nested, arranged, run_together, by_employer, with_looks)
}
TESTS = {"called": is_called, "first_with_bullets": is_first_with_bullets, "listing": is_listing, "under": is_under}
