"""`tailor.toml`: optional, and never a place for secrets."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from tailor.workspace.errors import invalid

FILE_NAME = "tailor.toml"
VERSION = 1


def _setting(default: Any, description: str, **limits: float) -> Any:
    return field(default=default, metadata={"description": description, **limits})


@dataclass(frozen=True)
class Settings:
    # A plain dataclass, so that a workspace with no settings never pays for importing pydantic.
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid", "strict": True}

    version: int = _setting(VERSION, "The format of this file.", ge=1)
    engine: Literal["auto", "latex", "pdflatex", "xelatex", "lualatex", "typst"] = _setting(
        "auto", "The engine for themes. `auto` takes pdflatex where it is installed, else Typst."
    )
    theme: str = _setting("classic", "The folder in `templates/` to use when there is no template of your own.")
    paper: Literal["letter", "a4"] = _setting("letter", "The paper size of built-in themes.")
    max_pages: int = _setting(1, "The pages that a resume may fill. A tracker's `max_pages` overrides it.", ge=1, le=20)
    allowed_commands: tuple[str, ...] = _setting((), "Further programs that `pdflatex_cmd` may name.")
    compile_timeout: float = _setting(30, "Seconds that one pass of an engine may take.", gt=0, le=3600)
    workers: int = _setting(0, "How many documents are built at once; 0 follows the number of cores.", ge=0, le=64)
    placeholders: tuple[str, ...] = _setting((), "Further texts that mark a source as unfinished.")
    tracker_headings: tuple[str, ...] = _setting((), "Further headings of your own that end a job description.")


def parse_settings(text: str) -> Settings:
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise invalid(f"{FILE_NAME} is not valid TOML: {error}. Correct that line.") from None
    except RecursionError:
        raise invalid(f"{FILE_NAME} is nested too deeply. Settings are plain `name = value` lines.") from None
    if isinstance(version := values.get("version"), int) and version > VERSION:
        raise invalid(f"{FILE_NAME} has version {version}, from a newer release. Upgrade tailor.")
    return _validated(values, text) if values else Settings()


def _validated(values: dict[str, Any], text: str) -> Settings:
    from pydantic import TypeAdapter, ValidationError

    values |= {key: value.lower() for key in ("engine", "paper") if isinstance(value := values.get(key), str)}
    try:
        return TypeAdapter(Settings).validate_json(json.dumps(values, default=str))
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            key = str(problem["loc"][0])
            unknown = problem["type"] == "unexpected_keyword_argument"
            cause = f"no such setting (there are {', '.join(_names())})" if unknown else problem["msg"]
            problems.append(f"{FILE_NAME}, line {_line_of(key, text)}: `{key}`: {cause}.")
        raise invalid(" ".join(problems)) from None


def _names() -> list[str]:
    return [name for name in Settings.__dataclass_fields__ if not name.startswith("_")]


def _line_of(key: str, text: str) -> int:
    match = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else 1
