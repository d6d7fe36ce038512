"""Where in a section each role, degree or project begins, and which of its lines are its heading."""

import re
from dataclasses import dataclass, field

from tailor.language.inline import address
from tailor.language.words import fold
from tailor.profile.cv.layout import Style, Word, text_of
from tailor.profile.cv.paragraphs import Line, Paragraph
from tailor.profile.cv.pieces import Dated, Piece, cut
from tailor.profile.cv.wording import is_date, pattern, word_list
from tailor.profile.names import degree_score, is_legal_form, school_score

_MOST_ABOVE_THE_DATES = 3
_MOST_HEADING_LINES = 5


@dataclass(eq=False)
class Item:
    """A line, as the parts of it that could head an entry and those that tell about one."""

    gap: float
    pieces: list[Piece] = field(default_factory=list)
    dated: Dated | None = None
    heading: list[Word] = field(default_factory=list)
    body: list[Paragraph] = field(default_factory=list)
    is_beside_body: bool = False
    """Its pieces stand to the right of a bullet, and go on with the heading above."""

    @property
    def heads(self) -> bool:
        return bool(self.pieces or self.dated) and not self.is_beside_body

    @property
    def look(self) -> Style | None:
        """Of its first name, wherever the dates stand."""
        first = self.pieces[0] if self.pieces else self.dated.piece if self.dated else None
        return first.words[0].style if first else None


def group_entries(lines: list[Line], kind: str, body: Style) -> tuple[list[Item], list[list[Item]]]:
    """The items that stand before any entry, and those of each entry."""
    marks = _marks_of_entries(lines)
    items = [item for line in lines if not _is_table_head(line) and ((item := _item(line, marks)).heading or item.body)]
    starts = _starts_by_dates(items)
    starts = sorted({*starts, *_starts_by_look(items, starts, body)})
    if kind == "education":
        starts = sorted({*starts, *_second_schools(items, starts)})
    bounds = zip(starts, [*starts[1:], len(items)], strict=False)
    return items[: starts[0]] if starts else items, [items[start:end] for start, end in bounds]


def heading_of(items: list[Item]) -> list[Item]:
    """An entry's first lines, up to its first bullet or sentence, and what stands beside those."""
    count = next(
        (index for index, item in enumerate(items) if index and (not item.heads or items[index - 1].body)), len(items)
    )
    count = min(count, _MOST_HEADING_LINES)
    return items[:count] + [item for item in items[count : count + 3] if item.is_beside_body or item.dated]


def _marks_of_entries(lines: list[Line]) -> float | None:
    """Where the bullets stand that mark entries, as on a timeline, and not what is told of them."""
    first = next((paragraph for paragraph in lines[0].paragraphs if paragraph.is_bullet), None) if lines else None
    if first is None or not any(cut(paragraph)[1] for line in lines[:5] for paragraph in line.paragraphs):
        return None
    return first.cells[0].mark


def _is_table_head(line: Line) -> bool:
    titles = [fold(paragraph.text).split()[:1] for paragraph in line.paragraphs]
    return len(titles) > 1 and sum(bool(word_list("column_titles") & set(title)) for title in titles) > 1


def _item(line: Line, marks: float | None) -> Item:
    item = Item(line.gap)
    for paragraph in line.paragraphs:
        pieces, dated = cut(paragraph)
        mark = paragraph.cells[0].mark
        is_bullet = mark is not None and (marks is None or abs(mark - marks) > 2) and not is_date(paragraph.text)
        if (
            is_bullet and not (item.pieces and paragraph.cells[0].left - mark < 12 and len(paragraph.words) < 5)
        ) or _is_prose(paragraph, pieces, dated):  # type: ignore[operator]
            item.body.append(paragraph)
        elif dated and item.dated:
            item.pieces += [*pieces, dated.piece]
        else:
            for piece in pieces:
                piece.is_aside = (
                    bool(item.pieces or item.body or item.dated)
                    and paragraph.cells[0].right > paragraph.limit - 3
                    and paragraph.cells[0].left - line.paragraphs[0].cells[0].right > 40
                )
            item.is_beside_body = bool(item.body) and not item.heading
            item.pieces += pieces
            item.dated = item.dated or dated
            item.heading += paragraph.words if pieces or dated else []
    return item


def _is_prose(paragraph: Paragraph, pieces: list[Piece], dated: Dated | None) -> bool:
    text, words = paragraph.text, paragraph.text.split()
    if len(words) == 1 and address(text).startswith("http") and re.match("https?:|www", text):
        return True
    lower = sum(word[0].islower() and fold(word) not in word_list("connectors") for word in words)
    is_sentence = text.endswith((".", "!")) and not is_legal_form(words[-1]) and lower > 1 and len(words) > 3
    is_sentence = is_sentence and words[-1].count(".") < 2
    longest = max((len(piece.words) for piece in pieces), default=0)
    if dated:
        is_range = dated.period is not None and dated.period.start != dated.period.end
        is_since = (
            is_range and dated.period is not None and dated.period.typed[0].isalpha() and is_sentence and longest > 7
        )
        return is_since or (not is_range and (is_sentence or len(words) > 25 or _is_labelled(text)))
    return (
        is_sentence
        or (longest > 16 and lower > 2)
        or (longest > 9 and lower > 5)
        or text.endswith(":")
        or _is_labelled(text)
    )


def _is_labelled(text: str) -> bool:
    label = re.match(r"[^\d:,|]{2,32}: ", text)
    return bool(
        label
        and not pattern("heading_labels").match(text)
        and not is_date(text)
        and not degree_score(label[0])
        and not school_score(label[0])
    )


def _starts_by_dates(items: list[Item]) -> list[int]:
    """Each date has an entry, which begins at it or a little above: where a gap is, and as the first entry does."""
    starts: list[int] = []
    anchors = [index for index, item in enumerate(items) if item.dated]
    for number, anchor in enumerate(anchors):
        floor, top = anchors[number - 1] + 1 if number else 0, anchor
        while top > floor and not items[top].heads:
            top -= 1
        last = top
        while top > max(floor, last - _MOST_ABOVE_THE_DATES) and items[top - 1].heads and not items[top - 1].body:
            top -= 1
        if not starts:
            starts.append(top)
            continue
        candidates = range(top, last + 1)
        widest = max(items[index].gap or 99 for index in candidates)

        def fitness(index: int, anchor: int = anchor, widest: float = widest, top: int = top) -> float:
            is_like_the_first = items[index].look == items[starts[0]].look
            follows_a_body = index == top and bool(items[index - 1].body)
            has_the_gap = (items[index].gap or 99) > widest - 1
            return (
                2 * is_like_the_first
                + 2.2 * has_the_gap
                + (anchor - index == anchors[0] - starts[0])
                + 0.5 * follows_a_body
            )

        starts.append(max(candidates, key=fitness))
    return starts


def _starts_by_look(items: list[Item], dated: list[int], body: Style) -> list[int]:
    """Entries with no dates look like the first entry, or like the first line."""
    first = next((index for index, item in enumerate(items) if item.heads), None)
    if first is None:
        return []
    look = items[dated[0] if dated else first].look
    least = min((item.gap for item in items if item.gap), default=0)
    starts = [] if dated and items[first].look != look else [first]
    for index, item in enumerate(items[first + 1 :], start=first + 1):
        above = items[index - 1]
        is_apart = item.gap > least + 2.5 or not item.gap
        stands_out = look != body and (above.look != look or not above.heads)
        is_inside = any(start < index <= _anchor(items, start) for start in dated)
        if item.heads and item.pieces and item.look == look and not is_inside:
            if (stands_out and (is_apart or bool(above.body))) or (is_apart and not dated):
                starts.append(index)
    return starts


def _anchor(items: list[Item], start: int) -> int:
    return next((index for index in range(start, len(items)) if items[index].dated), start)


def _second_schools(items: list[Item], starts: list[int]) -> list[int]:
    """Lines that each name a degree and a school are an entry each, however they look."""
    found, is_complete = [], False
    for index, item in enumerate(items):
        text = text_of(item.heading)
        has_both = item.heads and bool(degree_score(text) and school_score(text))
        if has_both and is_complete:
            found.append(index)
        is_complete = has_both or (is_complete and index not in starts)
    return found
