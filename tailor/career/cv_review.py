"""A CV's reading beside the profile as it is now: which doubts are still open, and which mends its text bears out."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from tailor.career.facts import ENTRY_FIELDS, assign_entry_ids, entry_facts, facts_of, sources_of
from tailor.career.merge.changes import FLAGS, Changes
from tailor.career.merge.pairing import pair_entries
from tailor.career.model import ENTRY_KINDS, CvReading, Doubt, Entry, Origin, Profile
from tailor.language.dates import find_period
from tailor.language.inline import plain
from tailor.language.words import fold, has_phrase
from tailor.workspace.notices import NoticeText, code_of, in_plain_words

_HEAD = ("name", "headline", "email", "phone", "location")
_DATES = ("start", "end")
_LINES_OF_A_HEADING = 3


@dataclass
class ReadPart:
    """The head of the CV, or one of its entries."""

    kind: str
    """`head`, `experience`, `education` or `projects`."""
    values: dict[str, str]
    """By the path that `apply_overrides` takes, as the profile has them now."""
    bullets: list[str]
    page: int
    line: int
    doubts: list[NoticeText] = field(default_factory=list)
    """They go once one of its values is changed."""


@dataclass
class CvReview:
    reading: CvReading
    profile: Profile
    former_texts: Sequence[str]
    """What the person has corrected or deleted, which no mend brings back."""

    def __post_init__(self) -> None:
        self._read = deepcopy(self.reading.profile)
        assign_entry_ids(self._read)
        self.lines = [line for page in self.reading.pages for line in page.split("\n")]
        sections = self._read.sections
        places = [*(one.at for one in sections), *(entry.at for one in sections for entry in one.entries)]
        self._starts = list(map(self._index_of, places))
        self.other_doubts = list(self._read.doubts)
        self._as_read: dict[str, str] = {}
        self.parts = [self._head(), *(part for kind in ENTRY_KINDS for part in self._entries(kind))]

    def _head(self) -> ReadPart:
        read, now, places = facts_of(self._read), facts_of(self.profile), sources_of(self._read)
        self._as_read |= {name: getattr(read, name) or "" for name in _HEAD}
        lacking = {"no_name_found": "name", "no_email_found": "email"}
        part = ReadPart("head", {name: getattr(now, name) or "" for name in _HEAD}, [], self._read.at.page, 1)
        for doubt in list(self.other_doubts):
            if name := lacking.get(code_of(doubt.message)) or next(
                (one for one in _HEAD if places.get(one) == doubt.at), ""
            ):
                self._take(
                    doubt, part, is_open=part.values[name] == self._as_read[name] or (name == "name" and not read.name)
                )
        return part

    def _entries(self, kind: str) -> Iterator[ReadPart]:
        twins = {
            id(read): own for read, own in pair_entries(self._read.entries(kind), self.profile.entries(kind), kind)
        }
        for read in self._read.entries(kind):
            own = twins.get(id(read))
            values = _values_of(own, kind, own.id) if own else {}
            as_read = _values_of(read, kind, own.id) if own else {}
            self._as_read |= as_read
            bullets = [plain(text) for text in entry_facts(own, kind).bullets] if own else []
            part = ReadPart(kind, values, bullets, read.at.page, read.at.line)
            for doubt in [one for one in self.other_doubts if one.at in (read.at, *read.origins.values())]:
                self._take(doubt, part, is_open=values == as_read)
            if own:
                yield part

    def _take(self, doubt: Doubt, part: ReadPart, *, is_open: bool) -> None:
        self.other_doubts.remove(doubt)
        part.doubts += [in_plain_words(doubt.message)] if is_open else []

    def lines_around(self, part: ReadPart) -> list[str]:
        return self._heading_at(self._index_of(Origin("", part.line, part.page)))

    def bears_out(self, target: str, values: Changes) -> bool:
        """Whether these values of the head or of one entry stand in the CV, word for word and in that entry's place."""
        part = next((one for one in self.parts if any(_target_of(path) == target for path in one.values)), None)
        texts = {path: value for path, value in values.items() if path.rpartition(".")[2] not in FLAGS and value}
        if part and any(part.values.get(path, "") != self._as_read.get(path, "") for path in texts):
            return False
        if any(has_phrase(former, text) for text in self._new_texts(texts, part) for former in self.former_texts):
            return False
        starts = [self._index_of(Origin("", part.line, part.page))] if part else range(len(self.lines))
        return any(all(self._states(start, path, value) for path, value in texts.items()) for start in starts)

    def _new_texts(self, texts: Changes, part: ReadPart | None) -> Iterator[str]:
        """A known entry's own words may be rearranged, as when its title and employer were swapped."""
        own = " ".join([*part.values.values(), *part.bullets]) if part else ""
        for value in texts.values():
            yield from (
                plain(one) for one in _as_list(value) if isinstance(one, str) and not has_phrase(own, plain(one))
            )

    def _states(self, start: int, path: str, value: Any) -> bool:
        name = path.rpartition(".")[2]
        heading = self._heading_at(start)
        if name in _DATES:
            return any(found and value in (found[0].start, found[0].end) for found in map(find_period, heading))
        if name == "bullets":
            return all(_has_whole_lines(self.lines[start : self._end_of_entry(start)], plain(one)) for one in value)
        return isinstance(value, str) and any(has_phrase(line, plain(value)) for line in heading)

    def _heading_at(self, start: int) -> list[str]:
        """It never reaches the first line of another entry."""
        above = max((at + 1 for at in self._starts if at < start), default=0)
        end = min(start + _LINES_OF_A_HEADING + 1, self._end_of_entry(start))
        return self.lines[max(start - _LINES_OF_A_HEADING, above) : end]

    def _end_of_entry(self, start: int) -> int:
        return min((at for at in self._starts if at > start), default=len(self.lines))

    def _index_of(self, at: Origin) -> int:
        return sum(page.count("\n") + 1 for page in self.reading.pages[: max(at.page - 1, 0)]) + max(at.line - 1, 0)


def _values_of(entry: Entry, kind: str, entry_id: str) -> dict[str, str]:
    facts = entry_facts(entry, kind)
    return {f"{kind}.{entry_id}.{name}": getattr(facts, name) or "" for name in (*ENTRY_FIELDS[kind], *_DATES)}


def _target_of(path: str) -> str:
    return path.rpartition(".")[0] or path


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _has_whole_lines(lines: list[str], text: str) -> bool:
    """Part of a line would not do: `Helped lead the move` holds `lead the move`."""
    letters = "|" + "|".join(re.sub(r"\W", "", fold(line)) for line in lines) + "|"
    return bool(re.search(r"\|" + r"\|?".join(re.sub(r"\W", "", fold(text))) + r"\|", letters))
