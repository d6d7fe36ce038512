"""The override file: a person's corrections, one `path: value` to a line. They still apply to a new CV."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from tailor.career.contacts import EMAIL
from tailor.career.facts import ENTRY_MODELS, Facts, facts_of, languages_in
from tailor.career.home import ProfileHome
from tailor.career.lists import list_items
from tailor.career.merge.changes import (
    ADDED,
    FLAGS,
    REMOVED,
    SEPARATE,
    TOP_FIELDS,
    Changes,
    set_fact,
    tidy_value,
    values_by_path,
)
from tailor.career.merge.merging import Merged
from tailor.career.merge.restated_lines import drop_restated_lines
from tailor.career.model import ENTRY_KINDS, SIGNALS, Doubt, Origin, Profile
from tailor.language.dates import is_in_order
from tailor.language.words import shortened
from tailor.workspace.digests import digest_of
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice, reworded
from tailor.workspace.text import decode, tidy
from tailor.workspace.validating import check_version, raise_problems
from tailor.workspace.yaml_edit import end_of_value
from tailor.workspace.yaml_text import ParsedYaml, YamlPath, inline_yaml, parse_yaml

VERSION = 1
MAX_OVERRIDES = 2000

_NEW_FILE = f"# Your corrections to the profile, one `path: value` to a line.\nversion: {VERSION}\n"
_SEEN = re.compile(r"# seen ([0-9a-f]{6})\b")
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Override:
    path: str
    value: Any
    at: Origin
    seen: str = ""
    """A digest of what the sources said when it was written."""


@dataclass
class Overridden:
    profile: Profile
    open_paths: set[str]
    """The paths of the conflicts that no override settles."""
    notes: list[Doubt]
    """They name the overrides that no longer apply."""


def own_overrides(home: ProfileHome, files: dict[str, bytes]) -> list[Override]:
    return read_overrides(files[home.overrides], home.overrides) if home.overrides in files else []


def read_overrides(data: bytes, name: str) -> list[Override]:
    parsed = parse_yaml(tidy(decode(data, name).text), name)
    if parsed.value is not None and not isinstance(parsed.value, dict):
        raise invalid(
            Notice(
                "file_broken", f"{name}, line {parsed.line_of(())}: expected lines such as `email: ada@example.com`."
            )
        )
    check_version((parsed.value or {}).get("version"), VERSION, name)
    found: dict[str, Override] = {}
    problems = []
    for path, place, value in _flatten(parsed, parsed.value or {}, (), ""):
        at = Origin(name, parsed.line_of(place))
        seen = _SEEN.match(parsed.comments.get(at.line, ""))
        try:
            if path in found:
                raise invalid(f"`{path}` is given twice. Remove one.")
            found[path] = Override(path, validate_override(path, value), at, seen[1] if seen else "")
        except TailorError as error:
            problems.append(f"{at}: {error.message}")
    raise_problems(problems)
    if len(found) > MAX_OVERRIDES:
        raise invalid(
            Notice(
                "file_broken",
                f"{name} has more than the limit of {MAX_OVERRIDES:,} overrides. Move them to the master resume.",
            )
        )
    return list(found.values())


def is_printed(path: str) -> bool:
    return path not in (*SIGNALS, "narrative")


def is_covered(path: str, paths: set[str]) -> bool:
    """Whether `paths` has this fact, or the entry that it belongs to."""
    return path in paths or path.rpartition(".")[0] in paths


def separate_entries(overrides: list[Override]) -> set[str]:
    """The paths of the entries that must not be paired with an entry of another source."""
    return {one.path.removesuffix(f".{SEPARATE}") for one in overrides if one.path.endswith(SEPARATE) and one.value}


def _flatten(
    parsed: ParsedYaml, mapping: dict[str, Any], above: YamlPath, prefix: str
) -> Iterator[tuple[str, YamlPath, Any]]:
    """Yield each dotted path, its place in the file and its value. Nested keys and lists of entries are flattened."""
    for place in (place for place in parsed.lines if place and place[:-1] == above):
        path, value = f"{prefix}{place[-1]}", mapping.get(str(place[-1]))
        has_ids = isinstance(value, list) and all(isinstance(one, dict) and "id" in one for one in value)
        if path in ENTRY_KINDS and value and has_ids:
            for index, entry in enumerate(value):
                yield from _flatten(parsed, entry, (*place, index), f"{path}.{entry['id']}.")
        elif isinstance(value, dict) and path.count(".") < 2 and path.partition(".")[0] not in TOP_FIELDS:
            yield from _flatten(parsed, value, place, f"{path}.")
        elif path != "version" and place[-1] != "id" and (value is not None or path not in ENTRY_KINDS):
            yield path, place, value


def validate_override(path: str, value: Any) -> Any:
    """Validate the value, and return it in the form that is set in a profile."""
    shape, field = _field_at(path)
    if value is None:
        raise invalid(f'`{path}` has no value. Give one, or "" to remove the fact.')
    if field in FLAGS:
        if str(value).lower() not in _YES_OR_NO:
            raise invalid(f"`{path}` must be true or false.")
        return _YES_OR_NO[str(value).lower()]
    value = _coerce(field, value)
    try:
        value = tidy_value(shape.model_validate({field: value}).model_dump()[field])
    except ValidationError as error:
        raise invalid(
            Notice("value_unusable", f"`{path}` must be {_describe_expected(shape, field, error)}.", path=path)
        ) from None
    if path == "name" and not value:
        raise invalid(Notice("name_needed", "`name` must be a name."))
    if path == "email" and value and not EMAIL.fullmatch(value):
        raise invalid(Notice("not_an_email", "`email` must be an e-mail address."))
    if field == "start" and value == "present":
        raise invalid(Notice("value_unusable", f"`{path}` must be a date such as 2021 or 2021-03.", path=path))
    return value


def _field_at(path: str) -> tuple[Any, str]:
    kind, *rest = path.split(".")
    if kind in ENTRY_KINDS:
        fields = [*(name for name in ENTRY_MODELS[kind].model_fields if name != "id"), *FLAGS]
        if len(rest) != 2 or rest[1] not in fields or not re.fullmatch(r"[a-z0-9_-]{1,120}", rest[0]):
            raise invalid(
                f"`{shortened(path)}` names no fact. Write `{kind}.ID.FIELD: value`, with an id from "
                f"`tailor show-profile` and one of {', '.join(fields)}."
            )
        return ENTRY_MODELS[kind], rest[1]
    if rest or kind not in TOP_FIELDS:
        near = get_close_matches(kind, [*TOP_FIELDS, *ENTRY_KINDS], 1)
        advice = f"Did you mean `{near[0]}`?" if near else f"There are {', '.join([*TOP_FIELDS, *ENTRY_KINDS])}."
        raise invalid(f"`{shortened(path)}` names no fact. {advice}")
    return Facts, kind


def _coerce(field: str, value: Any) -> Any:
    """Accept a year that YAML reads as a number, and a list that is written on one line."""
    if field in ("start", "end") and isinstance(value, int):
        return str(value)
    is_list = field in ("skills", "technologies", "strengths", "target_roles", "emphasis", "languages", "links")
    if isinstance(value, str) and (is_list or field in ("bullets", "certifications")):
        value = list_items(value) if is_list else [value]
    if field == "links" and isinstance(value, list):
        return [{"url": item} if isinstance(item, str) else item for item in value if item]
    if field == "languages" and isinstance(value, list):
        pairs = [pair for item in value if item for pair in (languages_in(item) if isinstance(item, str) else [item])]
        return [{"language": pair[0], "level": pair[1]} if isinstance(pair, tuple) else pair for pair in pairs]
    return value


def _describe_expected(shape: Any, field: str, error: ValidationError) -> str:
    if field in ("start", "end"):
        return "a date such as 2021, 2021-03 or present"
    if "too_long" in error.errors()[0]["type"]:
        return f"shorter: {error.errors()[0]['msg']}"
    lists = {"links": "a list of `{label: ..., url: ...}`", "languages": "a list of `{language: ..., level: ...}`"}
    is_list = isinstance(shape.model_fields[field].default, list)
    return lists.get(field, 'a list of texts, in "double quotes" where they hold `: `' if is_list else "one text")


def apply_overrides(merged: Merged, overrides: list[Override]) -> Overridden:
    profile, sources = deepcopy(merged.profile), SourceValues(merged)
    typed_paths = {_with_current_id(override.path, profile): override.path for override in overrides}
    overrides = [replace(override, path=_with_current_id(override.path, profile)) for override in overrides]
    notes = []
    for override in sorted(overrides, key=lambda one: (not one.path.endswith(ADDED), one.path.endswith(REMOVED))):
        if set_fact(profile, override.path, override.value, override.at):
            cause = _describe_staleness(override, sources)
        else:
            kind, name, _ = override.path.split(".")
            near = get_close_matches(name, [entry.id for entry in profile.entries(kind)], 1)
            advice = f"The nearest is `{near[0]}`" if near else "Correct its id, or remove the line"
            cause = Notice("correction_lost_its_entry", f"no longer applies: the profile has no such entry. {advice}")
        if cause:
            message = reworded(cause, f"the override `{override.path}` {cause}", path=typed_paths[override.path])
            notes.append(Doubt(message, override.at))
    _place_new_entries(profile, {entry.id for kind in ENTRY_KINDS for entry in merged.profile.entries(kind)})
    notes += _check_entries(profile, {override.at for override in overrides})
    for section in profile.sections:
        section.entries = [entry for entry in section.entries if entry.title or entry.organization]
    profile.sections = [section for section in profile.sections if section.statements or section.entries]
    settled = {one.path.removesuffix(f".{REMOVED}") for one in overrides if one.value is not False}
    return Overridden(profile, {one.path for one in merged.conflicts if not is_covered(one.path, settled)}, notes)


def require_entries(changes: Changes, *profiles: Profile) -> None:
    """Refuse a value for an unknown entry, because it would be stored and never apply."""
    for kind, name, _ in (path.split(".") for path in changes if "." in path):
        entries = [entry for profile in profiles for entry in profile.entries(kind)]
        if not changes.get(f"{kind}.{name}.{ADDED}") and all(name not in (one.id, *one.other_ids) for one in entries):
            known = ", ".join(dict.fromkeys(entry.id for entry in entries))[:600] or "none"
            advice = f"Its ids are: {known}. To add one, also set `{kind}.{name}.{ADDED}` to true."
            raise invalid(Notice("line_is_gone", f"The profile has no `{kind}.{name}`. {advice}"))


def _with_current_id(path: str, profile: Profile) -> str:
    """An entry that came from the CV gets another id once the Markdown has it too."""
    if "." not in path:
        return path
    kind, name, field = path.split(".")
    entries = sorted(profile.entries(kind), key=lambda entry: entry.id != name)
    return next((f"{kind}.{entry.id}.{field}" for entry in entries if name in (entry.id, *entry.other_ids)), path)


def _describe_staleness(override: Override, sources: "SourceValues") -> str:
    values, seen = sources.values(override.path), sources.digest(override.path)
    if len(values) == 1 and tidy_value(values[0]) == override.value:
        return Notice("correction_not_needed", "is no longer needed: the sources say the same. Remove the line")
    advice = f"Remove the line, or if that is right, end it with `# seen {seen}`"
    if override.seen and override.seen != seen:
        now = " and ".join(shortened(inline_yaml(value)) for value in values)
        return Notice(
            "correction_hides_change",
            f"hides a later change to its source, which now says {now}. {advice}",
            mine=json.dumps(override.value),
            theirs=json.dumps(values),
        )
    if not override.seen and values and isinstance(values[0], list):
        hidden = [item for item in tidy_value(values[0]) if item not in override.value]
        return (
            Notice(
                "correction_leaves_out",
                f"leaves out {shortened(inline_yaml(hidden))} of its source. {advice}",
                mine=json.dumps(override.value),
                theirs=json.dumps(hidden),
            )
            if hidden
            else ""
        )
    return ""


def _place_new_entries(profile: Profile, known: set[str]) -> None:
    added = [entry for kind in ENTRY_KINDS for entry in profile.entries(kind) if entry.id and entry.id not in known]
    drop_restated_lines(profile, [entry for entry in added if entry.title or entry.organization])
    for section in profile.sections:
        for entry in [entry for entry in section.entries if entry.id and entry.id not in known]:
            section.entries.remove(entry)
            section.insert_by_date(entry)


def _check_entries(profile: Profile, override_lines: set[Origin]) -> Iterator[Doubt]:
    for section in profile.sections:
        for entry in section.entries:
            path, period, dates_at = f"{section.kind}.{entry.id}", entry.period, entry.origin("period")
            if not (entry.title or entry.organization):
                yield Doubt(
                    Notice("entry_without_title", f"`{path}` has no title, so it is left out"), entry.origin("title")
                )
            elif period and dates_at in override_lines and not is_in_order(period.start, period.end):
                yield Doubt(
                    Notice(
                        "dates_run_backwards",
                        f"`{path}` now ends before it starts",
                        dates=f"{period.start} – {period.end}",
                    ),
                    dates_at,
                )


class SourceValues:
    """What the sources say, before any override."""

    def __init__(self, merged: Merged) -> None:
        self._values = {path: [value] for path, value in values_by_path(facts_of(merged.profile)).items()}
        self._disputed = {one.path: [value for value, _ in one.values] for one in merged.conflicts if one.values}
        self._values |= self._disputed

    def disputed(self, path: str) -> list[Any]:
        """The values that the sources give, where they disagree."""
        return self._disputed.get(path, [])

    def values(self, path: str) -> list[Any]:
        return self._values.get(path, [])

    def digest(self, path: str) -> str:
        return digest_of(sorted(map(str, self.values(path))))[:6]

    def override_line(self, path: str, value: Any) -> str:
        line = f"{path}: {inline_yaml(value)}"
        return f"{line}  # seen {self.digest(path)}" if self.values(path) else line


def with_overrides(data: bytes | None, name: str, changes: Changes, sources: SourceValues) -> bytes:
    """The file with these values set; None drops a line. Its other lines, and their comments, stay as they are."""
    saved = decode(data or _NEW_FILE.encode(), name)
    old = read_overrides(saved.encode(saved.raw), name)
    lines, end = saved.raw_lines, "\r\n" if "\r\n" in saved.raw else "\n"
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += end
    for override in sorted((one for one in old if one.path in changes), key=lambda one: -one.at.line):
        path, row = override.path, override.at.line - 1
        key = lines[row][: lines[row].index(":")]
        del lines[row : end_of_value(lines, row)]
        if changes[path] is not None:
            lines.insert(row, key + sources.override_line(path, changes[path]).removeprefix(path) + end)
    before = {one.path: one.value for one in old}
    wanted = {path: value for path, value in (before | changes).items() if value is not None}
    lines += [sources.override_line(path, value) + end for path, value in wanted.items() if path not in before]
    edited = saved.encode("".join(lines))
    try:
        reads_back = {one.path: one.value for one in read_overrides(edited, name)} == wanted
    except TailorError:
        reads_back = False
    if not reads_back:
        raise invalid(
            Notice(
                "file_layout_unusual",
                f"{name} is laid out in a way that cannot be added to. Write it as one `path: value` to a line.",
            )
        )
    return edited
