"""Which fields of a job, or which settings, an edit changed."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from tailor.jobs.note_text import notes_in
from tailor.jobs.origins import filled_fields
from tailor.jobs.tracker import parse_tracker
from tailor.operations.history.file_kinds import kind_of
from tailor.operations.history.formats import format_of
from tailor.operations.history.reverting import values_of
from tailor.operations.history.values import Difference, differences
from tailor.workspace.journal.changes import Edit
from tailor.workspace.text import decode

NOTES_FIELD = "(notes)"


@lru_cache(maxsize=256)
def field_changes(edit: Edit, own_headings: tuple[str, ...]) -> list[Difference]:
    """Raises `ValueError` or `TailorError` if the file cannot be read, before or after."""
    kind = kind_of(edit.path)
    if kind == "job":
        return _by_key(*(_job_fields(data or b"", edit.path, own_headings) for data in (edit.old, edit.new)))
    format = format_of(edit.path, own_headings)
    versions = values_of(format, edit.path, edit.old, edit.new)
    if not all(isinstance(values or {}, dict) for values in versions):
        raise ValueError("no mapping")
    old, new = ({**format.defaults, **(values or {}), "version": None} for values in versions)
    return _by_key(old, new) if kind == "preferences" else list(differences(old, new))


def _job_fields(data: bytes, path: str, own_headings: tuple[str, ...]) -> dict[str, Any]:
    tracker = parse_tracker(data, Path(path), path, own_headings)
    notes = notes_in(decode(data, path), tracker.front_matter.body_start, own_headings)
    return filled_fields(tracker) | {NOTES_FIELD: notes or None}


def _by_key(old: dict[str, Any], new: dict[str, Any]) -> list[Difference]:
    return [Difference((key,), old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]
