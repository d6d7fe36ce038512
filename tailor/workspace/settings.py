"""`tailor.toml`: optional, and never a place for secrets."""

import json
import re
import tomllib
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, TypeVar, cast

from tailor.workspace.design import Design
from tailor.workspace.errors import from_a_newer_release, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.validating import type_adapter

FILE_NAME = "tailor.toml"
VERSION = 1

FormatName = Literal["us", "uk", "canada", "germany", "switzerland", "france"]
Copy = Literal["pdf", "docx", "txt"]
JobStage = Literal["extract", "estimate_pay", "evaluate", "evidence"]
T = TypeVar("T")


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
    format: FormatName | None = _setting(None, "The country format where a tracker names none, whatever its location.")
    paper: Literal["letter", "a4"] | None = _setting(None, "The paper size, whatever the country format.")
    documents: tuple[Literal["cover_letter", "cv", "master"], ...] = _setting(
        (), "What `doit tailor` builds beside the resumes: `cover_letter` and `cv` for each job, and `master`."
    )
    copies: tuple[Copy, ...] = _setting((), "Copies named for sending, beside every PDF: `pdf`, `docx` and `txt`.")
    max_pages: int = _setting(1, "The pages that a resume may fill. A tracker's `max_pages` overrides it.", ge=1, le=20)
    allowed_commands: tuple[str, ...] = _setting((), "Further programs that `pdflatex_cmd` may name.")
    compile_timeout: float = _setting(30, "Seconds that one pass of an engine may take.", gt=0, le=3600)
    workers: int = _setting(0, "How many documents are built at once; 0 follows the number of cores.", ge=0, le=64)
    placeholders: tuple[str, ...] = _setting((), "Further texts that mark a source as unfinished.")
    tracker_headings: tuple[str, ...] = _setting((), "Further headings of your own that end a job description.")
    automatic: tuple[JobStage, ...] = _setting(
        ("extract", "estimate_pay", "evaluate"),
        "The [model stages](models.md) that a new job gets, in this order, if you have a provider. "
        "You can add `evidence`, which sends your career's lines too.",
    )
    model_requests: int = _setting(
        2, "How many model requests are worked at once, by all workers together.", ge=1, le=32
    )
    trust_agents: bool = _setting(
        False, "An agent's wordings print without [your approval](agents.md#approval). A model's still wait for it."
    )
    design: Design = _setting(Design(), "A table of the values below.")


def parse_settings(text: str) -> Settings:
    values = parse_toml(text, FILE_NAME)
    values |= {key: value.lower() for key in ("engine", "paper", "format") if isinstance(value := values.get(key), str)}
    return validate_toml(Settings, values, text, FILE_NAME) if values else Settings()


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise invalid(Notice("settings_broken", f"{name} is not valid TOML: {error}. Correct that line.")) from None
    except RecursionError:
        raise invalid(
            Notice("settings_broken", f"{name} is nested too deeply. Settings are plain `name = value` lines.")
        ) from None
    if isinstance(version := values.get("version"), int) and version > VERSION:
        raise from_a_newer_release(name, version)
    return values


def validate_toml(shape: type[T], values: dict[str, Any], text: str, name: str) -> T:
    """`shape` is `Settings` or `Design`."""
    from pydantic import ValidationError

    try:
        result: T = type_adapter(cast(type, shape)).validate_json(json.dumps(values, default=str))
        return result
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            *outer, key = (part for part in problem["loc"] if isinstance(part, str))
            cause = problem["msg"]
            if problem["type"] == "unexpected_keyword_argument":
                known = (one.name for one in fields(Design if outer or shape is Design else Settings))
                place = " under [design]" if outer else ""
                cause = f"no such setting{place} (there are {', '.join(known)})"
            elif problem["type"] == "string_pattern_mismatch":
                cause = "not valid. " + Design.__dataclass_fields__[key].metadata["description"].rstrip(".")
            problems.append(f"{name}, line {_line_of(key, text)}: `{key}`: {cause}.")
        raise invalid(Notice("settings_broken", " ".join(problems))) from None


def _line_of(key: str, text: str) -> int:
    match = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else 1
