"""Checking what a person wrote in a file against its shape, and reporting all problems at once."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import Any

from tailor.workspace.errors import from_a_newer_release, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.yaml_text import YamlPath

_MOST_PROBLEMS = 10
_CAUSES = {
    "unexpected_keyword_argument": "unknown field",
    "extra_forbidden": "unknown field",
    "dataclass_type": "expected `name: value` fields",
    "model_type": "expected `name: value` fields",
}


@cache
def type_adapter(shape: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def validate_shape(shape: type, value: object, where: Callable[[YamlPath], str]) -> Any:
    from pydantic import ValidationError

    try:
        return type_adapter(shape).validate_python(value)
    except ValidationError as error:
        problems = error.errors(include_input=False)
        raise_problems(f"{where(problem['loc'])}: {_describe(problem, shape)}." for problem in problems)
        raise


def _describe(problem: Any, shape: type) -> str:
    place = problem["loc"]
    cause: str = _CAUSES.get(problem["type"], problem["msg"].removeprefix("Value error, "))
    if cause == "unknown field" and len(place) == 1 and (known := getattr(shape, "model_fields", ())):
        cause += f" (there are {', '.join(known)})"
    return f"`{place[-1]}`: {cause}" if place else cause


def raise_problems(problems: Iterable[str]) -> None:
    """Raise the problems as one error, if there are any."""
    if found := list(islice(problems, _MOST_PROBLEMS)):
        raise invalid(Notice("file_broken", " ".join(found)))


def check_version(given: object, newest: int, name: str) -> None:
    if (version := str(given)).isdecimal() and int(version[:9]) > newest:
        raise from_a_newer_release(name, version[:9])
