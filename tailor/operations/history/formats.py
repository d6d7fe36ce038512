"""How each kind of file is read as values and written back. Failing that, `ValueError` or `TailorError` is raised."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

import tomlkit

from tailor.career.answers import read_answers
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.preferences import read_preferences
from tailor.career.quarry.file import read_quarry_file
from tailor.career.quarry.proposals import read_proposals
from tailor.career.tree.nodes import Node
from tailor.career.tree.snapshot_file import read_tree_file
from tailor.documents.kinds import FOLDERS
from tailor.jobs import board, watchlist
from tailor.jobs.front_matter import parse_front_matter
from tailor.jobs.note_text import description_span, notes_in, with_notes
from tailor.jobs.views import USUALLY_HIDDEN, built_in_views
from tailor.matching.judgements import read_judgements
from tailor.operations.history.career_meaning import keeps_meaning
from tailor.operations.history.file_kinds import FileKind, kind_of
from tailor.operations.history.outline import read_outline, write_outline
from tailor.operations.history.value_undo import LINES, WORDS
from tailor.operations.history.values import Place, by_key
from tailor.operations.history.yaml_values import read_yaml, write_yaml
from tailor.workspace.settings import parse_settings
from tailor.workspace.text import SavedText, decode, tidy
from tailor.workspace.yaml_edit import as_read_back

_HEADER_KEYS = ("version", "language", "translated_from")
_COMMENT = re.compile(r"(?:^|(?<=\s))#.*$", re.MULTILINE)


@dataclass(frozen=True)
class Format:
    """By default a file is plain lines."""

    read: Callable[[str], Any] = lambda text: {LINES: text}
    write: Callable[[str, Any, str], str] = lambda now, wanted, before: wanted[LINES]
    """It takes the present text, the values that it is to say, and the text that has what the present one lacks."""
    check: Callable[[bytes, str], object] = lambda data, path: None
    """It reads the file as the rest of tailor does."""
    if_absent: Callable[[Any], Any] | None = None
    """For an optional file: of the values of one that exists, those that say no more than having no file does."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """What a key that is left out means, where tailor writes that out."""
    implied: Callable[[Any, Place], Any] = lambda values, place: None
    """What holds at a place that these values leave out, where the first change to it writes all of that out."""
    comments: Callable[[str], list[str]] = lambda text: []
    keeps_meaning: Callable[[str, str, str, str], bool] = lambda before, made, now, undone: True


PLAIN_LINES = Format()


def format_of(path: str, own_headings: tuple[str, ...]) -> Format:
    if (kind := kind_of(path)) == "job":
        note = JobNote(own_headings)
        return Format(note.read, note.write, comments=lambda text: _COMMENT.findall(note.split(text)[1]))
    if kind == "other" and PurePosixPath(path).suffix == ".json":
        return Format(check=lambda data, path: json.loads(data))
    return _FORMATS.get(kind, PLAIN_LINES)


@dataclass(frozen=True)
class JobNote:
    """Its notes are apart from their heading, which must stay as long as they do, or they would join the posting."""

    own_headings: tuple[str, ...]

    def split(self, text: str) -> tuple[str, str, str, str]:
        """The opening fence, the fields, all down to the end of the posting, and the rest."""
        lines = text.split("\n")
        body_start = parse_front_matter(lines, "").body_start
        if not body_start or not (span := description_span(lines[body_start:], self.own_headings)):
            raise ValueError("no tracker")
        first = next(at for at, line in enumerate(lines) if "---" in line) + 1
        cuts = (0, first, body_start - 1, body_start + span[1])
        a, b, c, d = (sum(len(line) + 1 for line in lines[:cut]) for cut in cuts)
        d = len(text[:d].rstrip())
        return text[a:b], text[b:c], text[c:d], text[d:]

    def read(self, text: str) -> Any:
        fence, fields, posting, _ = self.split(text)
        notes = notes_in(SavedText(text), (fence + fields).count("\n") + 1, self.own_headings)
        return {"fields": read_yaml(fields), "posting": {WORDS: posting}, "notes": {WORDS: notes}}

    def with_notes_heading(self, text: str) -> str:
        fence, fields, _, rest = self.split(text)
        body_start = (fence + fields).count("\n") + 1
        return text if rest.strip() else with_notes(SavedText(text), body_start, self.own_headings, "").text

    def write(self, now: str, wanted: Any, before: str) -> str:
        fence, fields, _, rest = self.split(now)
        head = fence + _write_checked_yaml(fields, wanted.get("fields"), self.split(before)[1])
        text, notes = f"{head}{wanted['posting'][WORDS].rstrip()}{rest}", wanted["notes"][WORDS].strip()
        if notes == self.read(text)["notes"][WORDS]:
            return text
        return with_notes(SavedText(text), head.count("\n") + 1, self.own_headings, notes).text


def _checked(read: Callable[[str], Any], text: str, wanted: Any) -> str:
    if read(text) != wanted:
        raise ValueError("it does not read back as it was meant")
    return text


def _write_checked_yaml(now: str, wanted: Any, before: str) -> str:
    return _checked(read_yaml, write_yaml(now, wanted, before), wanted)


def _header(values: Any) -> Any:
    return {key: values[key] for key in _HEADER_KEYS if key in values} if isinstance(values, dict) else None


def _yaml(check: Callable[[bytes, str], object], *, is_optional: bool = True, **defaults: str) -> Format:
    if_absent = _header if is_optional else None
    return Format(read_yaml, _write_checked_yaml, check, if_absent, defaults, comments=_COMMENT.findall)


def read_snapshot(data: bytes, path: str) -> Node:
    is_letter = f"/{FOLDERS['cover_letter']}/" in path
    return read_tree_file(data, path, "letter" if is_letter else "document")[0].tree


def _implied_by_a_snapshot(values: Any, place: Place) -> Any:
    """Lines stand as they are listed until one of them is moved."""
    if place[-2:] != ("selection", "order"):
        return None
    for key in place[:-2]:
        values = (by_key(values) if isinstance(values, list) else values or {}).get(key)
    return [child.get("id") for child in (values or {}).get("children", ())]


def _implied_by_the_board(values: Any, place: Place) -> Any:
    match place:
        case ("views", str(name)) if view := built_in_views().get(name):
            return as_read_back(view.model_dump(exclude_defaults=True))
        case ("views", _, "hidden"):
            return list(USUALLY_HIDDEN)
    return None


def _read_career(data: bytes, path: str) -> object:
    return parse_master_resume(tidy(decode(data, path).text), path)


def _read_toml(text: str) -> Any:
    return {key: value for key, value in tomllib.loads(text).items() if value != {}}


def _write_toml(now: str, wanted: Any, before: str) -> str:
    def update(table: Any, values: dict[str, Any], old: Any) -> None:
        for key in [*table, *(key for key in values if key not in table)]:
            if isinstance(table.get(key, values.get(key)), dict):
                update(table.setdefault(key, tomlkit.table()), values.get(key, {}), old.get(key, {}))
            elif key not in values:
                del table[key]
            elif key not in table and old.get(key) == values[key]:
                table[key] = old.item(key)  # It brings its comment.
            elif table.get(key) != values[key]:
                table[key] = values[key]

    document = tomlkit.parse(now)
    update(document, wanted or {}, tomlkit.parse(before))
    return _checked(_read_toml, tomlkit.dumps(document), wanted or {})


_OUTLINE = Format(read_outline, lambda now, wanted, before: _checked(read_outline, write_outline(wanted), wanted))
_FORMATS: dict[FileKind, Format] = {
    "settings": Format(
        _read_toml, _write_toml, lambda data, path: parse_settings(data.decode()), _header, comments=_COMMENT.findall
    ),
    "board": replace(_yaml(lambda data, path: board.read_board(data)), implied=_implied_by_the_board),
    "watchlist": _yaml(lambda data, path: watchlist.read_watchlist(data)),
    "preferences": _yaml(read_preferences, remote="any"),
    "quarry": _yaml(read_quarry_file),
    "answers": _yaml(read_answers),
    "judgements": _yaml(read_judgements),
    "overrides": _yaml(lambda data, path: None),
    "snapshot": replace(_yaml(read_snapshot, is_optional=False), implied=_implied_by_a_snapshot),
    "career": replace(_OUTLINE, check=_read_career, keeps_meaning=keeps_meaning),
    "letter": _OUTLINE,
    "notes": Format(
        read=lambda text: {WORDS: text.strip()},
        write=lambda now, wanted, before: f"{wanted[WORDS].strip()}\n",
        if_absent=lambda values: {WORDS: ""},
    ),
    "proposals": Format(
        read=lambda text: [line for line in text.split("\n") if line],
        write=lambda now, wanted, before: "".join(f"{line}\n" for line in wanted or ()),
        check=read_proposals,
        if_absent=lambda lines: lines[:1],
    ),
}
