"""The settings that shape a page. Operations change no other setting, because some settings name programs."""

from dataclasses import asdict, fields
from typing import Annotated, Any

import tomlkit
from pydantic import Field

from tailor.documents.countries.formats import format_names
from tailor.language.locale import CODES
from tailor.operations.base import Call, Reply, Request, Retriable
from tailor.operations.documents.generating import ThemeName
from tailor.operations.journalling import intent_of, journal_of
from tailor.typeset.look import font_names
from tailor.typeset.themes import load_theme, theme_names
from tailor.workspace.design import Design
from tailor.workspace.errors import invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.settings import FILE_NAME, VERSION, parse_settings
from tailor.workspace.text import decode

_NEW_FILE = f"version = {VERSION}\n".encode()


class GetLookRequest(Request):
    pass


class LookReply(Reply):
    theme: str
    max_pages: int
    design: dict[str, Any]
    """The values that override the theme's."""
    themes: list[str]
    formats: list[str]
    languages: list[str]
    fonts: list[str]


def get_look(call: Call, request: GetLookRequest) -> LookReply:
    """Read the workspace's theme, page limit and design values, and the themes, formats and fonts that there are."""
    workspace = call.workspace()
    settings = workspace.settings
    return LookReply(
        theme=settings.theme,
        max_pages=settings.max_pages,
        design={name: value for name, value in asdict(settings.design).items() if value is not None},
        themes=theme_names(workspace),
        formats=format_names(),
        languages=list(CODES),
        fonts=font_names(),
    )


class SetLookRequest(Retriable):
    theme: ThemeName | None = None
    max_pages: Annotated[int, Field(ge=1, le=20)] | None = None
    design: Annotated[dict[str, str | int | float | list[str] | None], Field(max_length=20)] | None = None
    """Such as `font`, `color`, `header` or `links`. Null gives a value back to the theme."""


def set_look(call: Call, request: SetLookRequest) -> LookReply:
    """Set the workspace's theme, page limit or design values in `tailor.toml`. Its other lines stay."""
    workspace = call.workspace()
    if request.theme:
        load_theme(workspace, request.theme)
    names = [one.name for one in fields(Design)]
    if unknown := set(request.design or ()) - set(names):
        raise invalid(f"`{min(unknown)[:60]}` is no design value. There are {', '.join(names)}.")
    intent = intent_of(call, request, "set_look", "changed the look of the documents")
    with journal_of(call, workspace) as journal:
        if not journal.earlier_result(intent.op_id, intent.request):
            edits = settings_edit(workspace, request)
            if edits or intent.op_id:  # So that a late retry cannot undo a later change.
                journal.commit(intent, edits)
    return get_look(call, GetLookRequest())


def settings_edit(workspace: Workspace, request: SetLookRequest) -> list[Edit]:
    """It is empty if the settings say so already."""
    old = workspace.read_if_there(workspace.root / FILE_NAME)
    saved = decode(old or _NEW_FILE, FILE_NAME)
    text = _edit_settings(saved.text, request)
    parse_settings(text)  # It raises for a wrong value.
    new = saved.encode(text.replace("\n", "\r\n") if "\r\n" in saved.raw else text)
    return [Edit(FILE_NAME, old, new)] if new != old else []


def _edit_settings(text: str, request: SetLookRequest) -> str:
    document = tomlkit.parse(text)
    document.update(request.model_dump(include={"theme", "max_pages"}, exclude_none=True))
    for name, value in (request.design or {}).items():
        if value is None:
            document.get("design", {}).pop(name, None)
        else:
            document.setdefault("design", tomlkit.table())[name] = value
    return tomlkit.dumps(document)
