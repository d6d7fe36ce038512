"""Which cell of an entry's heading is its title, its organization, its place and its dates."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tailor.career.cv.entries.word_hints import WordHints, is_remark
from tailor.career.cv.vocabulary import begins_with_a_verb, count_lower_case_words, is_date, pattern
from tailor.career.latex.text.cells import BAR, SEPARATORS, Cell
from tailor.career.latex.text.rows import Row
from tailor.language.dates import find_period, month_named
from tailor.language.inline import link_target_of
from tailor.language.names import is_legal_form

LONGEST_FIELD = 130
_BETWEEN_NAMES = (re.compile(r" +(?:[–—-]|at|@|bei|chez) +|—"), re.compile(", +"))
_BEFORE_DATES = re.compile(
    r"(?i)(?:expected|anticipated|exp\.|graduated|graduating|class of|since|seit|depuis|summer|voraussichtlich):? $"
)
_DATES_IN_WORDS = re.compile(r"(?i)year ?[–-] ?year|current|present|ongoing|in progress|now|today|heute")
_JOINS = re.compile(rf"\s*(?:[{SEPARATORS}(]|at |@ |bei |chez )\s*")


@dataclass(eq=False)
class Heading:
    """An entry's heading, with its cells sorted but its names not yet told apart."""

    rows: list[Row]
    dates: Cell | None = None
    end_date: Cell | None = None
    location: Cell | None = None
    names: list[Cell] = field(default_factory=list)
    remarks: list[Cell] = field(default_factory=list)

    @property
    def manner(self) -> tuple[frozenset[str], ...]:
        return tuple(cell.styles - {"href"} for cell in self.names[:2])


def looks_like_dates(text: str) -> bool:
    if is_date(text) or pattern("unknown_date").fullmatch(text) or _DATES_IN_WORDS.fullmatch(text):
        return True
    found = find_period(text)
    rest = f"{text[: found[1]]} {text[found[2] :]}" if found else ""
    return bool(found) and len(text) < 50 and all(map(_goes_with_dates, re.findall(r"[^\W\d]+", rest)))


def _goes_with_dates(word: str) -> bool:
    return bool(word.islower() or month_named(word) or _BEFORE_DATES.search(f"{word} ") or word == "Present")


def is_dated(row: Row) -> bool:
    return any(looks_like_dates(piece.text) for cell in row.cells for piece in pieces_of(cell))


def is_prose(text: str) -> bool:
    is_sentence = (
        text.endswith((".", "!"))
        and count_lower_case_words(text) > 1
        and not re.search(r"\.\w\.$", text)
        and not is_legal_form(text.split()[-1])
    )
    return len(text) > LONGEST_FIELD or is_sentence or (begins_with_a_verb(text) and count_lower_case_words(text) > 2)


def pieces_of(cell: Cell) -> list[Cell]:
    """A heading's cell, cut where its markup or a date shows that another field begins."""
    bare = cell.bare() or cell
    if looks_like_dates(bare.text):
        return [bare]
    has_fields = BAR.search(bare.text) or (_style_edges(bare) and _date_edges(bare))
    if is_prose(bare.text) and not (has_fields and len(bare.text) < 2 * LONGEST_FIELD):
        return [cell]
    for parts in (bare.cut(BAR), bare.cut_at(*_date_edges(bare)), bare.cut_at(*_style_edges(bare)[:1])):
        if len(parts) > 1:
            return [piece for part in parts for piece in pieces_of(part)]
    return [bare]


def _date_edges(cell: Cell) -> list[tuple[int, int]]:
    """Around dates that stand apart, at the start or the end."""
    text = cell.unspaced
    if not (found := find_period(text)):
        return []
    _, start, end = found
    if word := _BEFORE_DATES.search(text[:start]):
        start = word.start()
    before, after = text[:start].rstrip(), text[end:].strip()
    markup = {at for node, *edges in cell.placed() if node.kind in ("macro", "group") for at in edges}
    starts_apart = not before or before[-1] in f"{SEPARATORS}(" or bool({len(before), start} & markup)
    ends_apart = (
        not after.strip(".)") or after[0] in f"{SEPARATORS})" or (not before and found[0].start != found[0].end)
    )
    return [(start, start), (end, end)] if starts_apart and ends_apart else []


def _style_edges(cell: Cell) -> list[tuple[int, int]]:
    """Where markup begins or ends, and a separator or a new name shows that it is no mere emphasis."""
    text, edges = cell.unspaced, []
    for node, start, end in cell.placed():
        if not (cell.meanings.wrapped(node) and re.search(r"\w", text[start:end])):
            continue
        before = re.search(rf"(?:{_JOINS.pattern})$", text[:start])
        if before and text[: before.start()].count("(") == text[: before.start()].count(")"):
            edges.append((before.start(), start))
        after = _JOINS.match(text, end)
        ends_itself = text[start:end].rstrip()[-1] in SEPARATORS
        if text[end:].strip() and (after or ends_itself or (not start and re.match(r"\s*[A-Z0-9]", text[end:]))):
            edges.append((end, after.end() if after and "(" not in after[0] else end))
    return edges


def read_heading(rows: list[Row], kind: str) -> Heading:
    hints, heading = WordHints(kind), Heading(rows)
    for piece in (piece for row in rows for cell in row.cells for piece in pieces_of(cell)):
        text = piece.text
        if not heading.dates and looks_like_dates(text):
            heading.dates = piece
        elif heading.dates and not heading.end_date and _ends_the_period(heading.dates, piece):
            heading.end_date = piece
        elif kind != "projects" and not heading.location and hints.is_a_place(text) and not is_legal_form(text):
            heading.location = piece
        elif heading.names and (is_prose(text) or is_remark(text) or looks_like_dates(text) or _is_labelled(text)):
            heading.remarks.append(piece)
        else:
            heading.names.append(piece)
    if kind != "projects":
        _find_place(heading, hints)
    if len(heading.names) == 1 and kind in ("experience", "education"):
        heading.names = next(_as_two_names(heading.names[0], hints), heading.names)
    if not heading.names and heading.location:
        heading.names, heading.location = [heading.location], None
    return heading


def _ends_the_period(start: Cell, cell: Cell) -> bool:
    """A macro may take the two dates as two arguments."""
    is_one_call = start.call is not None and cell.call is start.call
    return is_one_call and "–" not in start.text + cell.text and looks_like_dates(cell.text)


def _is_labelled(text: str) -> bool:
    return bool(re.match(r"[^:]{2,30}: ", text))


def _find_place(heading: Heading, hints: WordHints) -> None:
    for at, name in enumerate(heading.names):
        joint = None if heading.location else hints.separator_before_place(name.unspaced)
        if joint and len(parts := name.cut_at(joint.span())) == 2:
            heading.names[at], heading.location = parts
    if not heading.location and len(heading.names) > 2:
        whole_cells = [(cell.bare() or cell).text for row in heading.rows for cell in row.cells]
        likely = (name for name in (heading.names[2], heading.names[1]) if name.text in whole_cells)
        heading.location = next(
            (name for name in likely if len(name.text.split()) < 4 and hints.could_be_a_town(name.text)), None
        )
        heading.names = [name for name in heading.names if name is not heading.location]


def _as_two_names(cell: Cell, hints: WordHints) -> Iterator[list[Cell]]:
    for joints in _BETWEEN_NAMES if ";" not in cell.text else ():
        for joint in joints.finditer(cell.unspaced):
            parts = cell.cut_at(joint.span())
            if len(parts) == 2 and not is_legal_form(parts[1].text):
                scores = sorted(hints.score(part.text) for part in parts)
                if scores[0] < 0 or (joints is _BETWEEN_NAMES[0] and scores[0] <= 0 < scores[1]):
                    yield parts


def fields_of(headings: list[Heading], kind: str) -> list[dict[str, Cell]]:
    """Headings that are written alike have their title in the same place, so they decide that together."""
    hints = WordHints(kind)
    title_is_first: defaultdict[object, float] = defaultdict(lambda: 0.01)
    for heading in headings:
        if len(heading.names) > 2 and kind != "projects":
            _keep_two_names(heading, hints)
        if len(heading.names) > 1 and kind != "projects":
            title_is_first[heading.manner] += hints.score(heading.names[0].text) - hints.score(heading.names[1].text)
    found = []
    for heading in headings:
        names = heading.names[:2] if title_is_first[heading.manner] > 0 else heading.names[1::-1]
        if len(names) > 1 and link_target_of(names[0].text) and not link_target_of(names[1].text):
            names.reverse()
        heading.remarks += heading.names[2:]
        fields = dict(zip(("title", "organization"), names, strict=False)) | {
            "location": heading.location,
            "dates": heading.dates,
        }
        found.append({name: cell for name, cell in fields.items() if cell})
    return found


def _keep_two_names(heading: Heading, hints: WordHints) -> None:
    """The first two, unless they are not a title and an organization, and a later one is what they lack."""
    first, second, *rest = heading.names
    sorts = {name: (hints.score(name.text) > 0.3) - (hints.score(name.text) < -0.3) for name in heading.names}
    if sorts[first] * sorts[second] >= 0:
        wanted = -1 if max(sorts[first], sorts[second]) > 0 else 1
        other = next((name for name in rest if sorts[name] == wanted), None)
        first, second = (
            (first, second) if not other else (second, other) if sorts[second] and not sorts[first] else (first, other)
        )
    heading.names = [first, second, *(name for name in heading.names if name not in (first, second))]
