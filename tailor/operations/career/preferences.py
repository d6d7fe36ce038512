"""Saving and reading the search preferences."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from tailor.career.home import existing_home
from tailor.career.preferences import VERSION, Preferences, load_preferences, read_preferences
from tailor.operations.base import Call, PathText, ProfileId, Reply, Request, Retriable
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.text import decode
from tailor.workspace.validating import validate_shape
from tailor.workspace.yaml_edit import set_yaml_key
from tailor.workspace.yaml_text import as_yaml, with_version

_NEW_FILE = f"version: {VERSION}\n".encode()


class GetPreferencesRequest(Request):
    profile_id: ProfileId | None = None


class PreferencesReply(Reply):
    preferences: Preferences
    path: str
    is_saved: bool


def get_preferences(call: Call, request: GetPreferencesRequest) -> PreferencesReply:
    """Read what the person is looking for: roles, places, remote work, pay floor, visa need and languages."""
    workspace = call.workspace()
    home = existing_home(workspace, request.profile_id)
    is_saved = (workspace.root / home.preferences).exists()
    return PreferencesReply(preferences=load_preferences(workspace, home), path=home.preferences, is_saved=is_saved)


class SetPreferencesRequest(Retriable):
    path: PathText | None = None
    """A YAML file, which is kept with its comments."""
    preferences: Preferences | None = None
    """Or all the values."""
    changes: Annotated[dict[str, Any], Field(max_length=20)] | None = None
    """Or only some, as `{"home": "Leeds", "pay_floor": {"currency": "GBP"}}`. Null removes one, and the rest stay."""
    profile_id: ProfileId | None = None


def set_preferences(call: Call, request: SetPreferencesRequest) -> PreferencesReply:
    """Validate and save the search preferences: all of them, or only some `changes`. The profile is not touched."""
    workspace, intent = call.workspace(), intent_of(call, request, "set_preferences", "set the search preferences")
    home = existing_home(workspace, request.profile_id)
    if sum(one is not None for one in (request.path, request.preferences, request.changes)) != 1:
        raise invalid("Give either `path` or `preferences`, or only some `changes`.")
    with journal_of(call, workspace) as journal:
        if not journal.earlier_result(intent.op_id, intent.request):
            old = journal.read(home.preferences)
            if request.path:
                new = _given_file(workspace, request.path)
            elif request.preferences:
                new = _as_file(request.preferences)
            else:
                new = _with_changes(old or _NEW_FILE, home.preferences, request.changes or {})
            if new != old or intent.op_id:
                journal.commit(intent, [Edit(home.preferences, old, new)] if new != old else [])
    return get_preferences(call, GetPreferencesRequest(profile_id=home.id))


def _given_file(workspace: Workspace, given: str) -> bytes:
    path = workspace.path(given)
    data = workspace.read(path)
    read_preferences(data, workspace.name(path))
    return with_version(data, VERSION, workspace.name(path))


def _as_file(preferences: Preferences) -> bytes:
    return as_yaml(preferences.model_dump()).encode("utf-8", "replace")


def _with_changes(data: bytes, name: str, changes: dict[str, Any]) -> bytes:
    """Only the lines of these keys change, unless the file is not laid out with one key to a line."""
    old = read_preferences(data, name).model_dump()
    values = old | changes
    if isinstance(pay := changes.get("pay_floor"), dict):
        pay = (old["pay_floor"] or {}) | pay
        values["pay_floor"] = None if pay.get("amount") is None else pay
    given = {key: value for key, value in values.items() if value is not None}
    wanted: Preferences = validate_shape(Preferences, given, lambda place: "`changes`")
    saved, written = decode(data, name), wanted.model_dump(exclude_none=True)
    lines = saved.raw_lines
    for key in changes.keys() & Preferences.model_fields.keys():
        aliases = Preferences.model_fields[key].validation_alias
        for alias in aliases.choices[1:] if isinstance(aliases, AliasChoices) else ():
            lines = set_yaml_key(lines, (str(alias),), None, saved.line_end)
        lines = set_yaml_key(lines, (key,), written.get(key), saved.line_end)
    new = saved.encode("".join(lines))
    with suppress(TailorError):
        if read_preferences(new, name) == wanted:
            return new
    return _as_file(wanted)
