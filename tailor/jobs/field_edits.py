"""Changing fields of a note's front matter. Their lines change, and no other byte."""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import Any

import yaml

from tailor.jobs.front_matter import FrontMatter, parse_front_matter
from tailor.language.text_merge import shared_ends
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import SavedText
from tailor.workspace.yaml_edit import as_read_back, set_yaml_key
from tailor.workspace.yaml_text import inline_yaml

KeyChanges = dict[tuple[str, ...], Any]
"""None removes a key."""

_OUTER_KEY = re.compile(r"^(?=[^\s#\]}-])", re.MULTILINE)


def with_field(saved: SavedText, name: str, key: str, value: Any) -> SavedText:
    """None removes the field. A key such as `evaluations.pay` names one inside another."""
    front = parse_front_matter(saved.text.split("\n"), name)
    if not front.body_start:
        raise invalid(f"{name} has no front matter to hold `{key}`. Add it between two `---` lines.")
    outer, _, inner = key.partition(".")
    outer_value = value
    if inner:
        old = next((field.data for field in front.all(outer)), None)
        merged = {**(old if isinstance(old, dict) else {}), inner: value}
        outer_value = {part: one for part, one in merged.items() if one is not None}
    # From the smallest change to the largest. The first that reads back rightly is taken.
    changes: list[KeyChanges] = [_smallest_changes(saved, front, key, value), {(outer,): outer_value}]
    attempts = [_replace_lines(saved, front, some) for some in changes]
    if not inner and value is not None and not isinstance(value, list | dict) and front.all(key):
        attempts.insert(0, _replace_value(saved, front, key, value))
    for edited in map(saved.edited, attempts):
        if _has_only_changed(front, edited, name, outer, outer_value):
            return edited
    raise invalid(
        Notice(
            "file_layout_unusual",
            f"{name}: `{key}` cannot be set without disturbing other fields. "
            f"Write `{key}: {inline_yaml(value)[:200]}` by hand.",
        )
    )


def _replace_value(saved: SavedText, front: FrontMatter, key: str, value: Any) -> str:
    """The new value keeps the old one's quotes, where it can."""
    lines, text = saved.raw_lines, inline_yaml(value)
    for field in reversed(front.all(key)):
        (first, start), (last, end) = field.start, field.end
        before, after = lines[first][:start], lines[last][end:]
        quote = field.quote if text == value and field.quote not in text and "\\" not in text else ""
        space = " " if before.endswith(":") else ""
        lines[first : last + 1] = [f"{before}{space}{quote}{text}{quote}{after}"]
    return "".join(lines)


def _smallest_changes(saved: SavedText, front: FrontMatter, key: str, value: Any) -> KeyChanges:
    """Of a mapping that has a line for each key, only the keys that differ are set."""
    old = next((one for one in front.all(key) if not saved.raw_lines[one.start[0]][: one.start[1]].strip()), None)
    if not (old and isinstance(old.data, dict) and isinstance(value, dict)):
        return {tuple(key.split(".")): value}
    differing = (name for name in old.data | value if old.data.get(name) != as_read_back(value.get(name)))
    return {(key, name if name in old.data else inline_yaml(name)): value.get(name) for name in differing}


def _replace_lines(saved: SavedText, front: FrontMatter, changes: KeyChanges) -> str:
    lines, fence = saved.raw_lines, front.body_start - 1
    first = next(index for index, line in enumerate(lines) if "---" in line) + 1
    line_end = lines[fence - 1][len(lines[fence - 1].rstrip("\r\n")) :]
    lines[first:fence] = with_keys(lines[first:fence], changes, line_end)
    return "".join(lines)


def with_keys(lines: list[str], changes: KeyChanges, line_end: str) -> list[str]:
    """A comment on a line that goes gets a line of its own. The caller checks the result."""
    for path, value in changes.items():
        new = set_yaml_key(lines, path, value, line_end)
        end = len(new) - shared_ends(lines, new)[1]
        indent = "  " * (len(path) - 1)
        new[end:end] = [f"{indent}{lost}{line_end}" for lost in (_comments(lines) - _comments(new)).elements()]
        lines = new
    return lines


def _comments(lines: list[str]) -> Counter[str]:
    """Each field is scanned alone, because people type some that are not YAML."""
    found: Counter[str] = Counter()
    for text in (one for one in _OUTER_KEY.split("".join(lines)) if "#" in one):
        with suppress(yaml.YAMLError):
            gaps = (text[one.end_mark.index : after.start_mark.index] for one, after in pairwise(yaml.scan(text)))
            found.update(comment.rstrip() for gap in gaps for comment in re.findall("#.*", gap))
    return found


def _has_only_changed(before: FrontMatter, edited: SavedText, name: str, key: str, value: Any) -> bool:
    try:
        after = parse_front_matter(edited.text.split("\n"), name)
    except TailorError:
        return False
    others = [[(field.key, field.data) for field in front.fields if field.key != key] for front in (before, after)]
    found = [field.data or None for field in after.all(key)] or [None]
    return others[0] == others[1] and all(one in (as_read_back(value) or None, [as_read_back(value)]) for one in found)
