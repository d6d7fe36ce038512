"""The error for a request that does not fit its operation."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice

_MOST_PROBLEMS = 10
_CAUSES = {"extra_forbidden": "unknown field", "model_type": "must be a JSON object"}
_LIMITS = ("max_length", "min_length", "ge", "gt", "le", "lt")


def invalid_request(error: ValidationError, known_fields: Iterable[str]) -> TailorError:
    found = error.errors(include_input=False)
    problems = list(map(_problem, found[:_MOST_PROBLEMS]))
    more = f"; and {len(found) - _MOST_PROBLEMS} more" if len(found) > _MOST_PROBLEMS else ""
    message = f"Invalid request: {'; '.join(problems)}{more}."
    if any(one["type"] == "extra_forbidden" and len(one["loc"]) == 1 for one in found):
        message += f" Its fields are {', '.join(known_fields) or 'none'}."
    return invalid(Notice("several", message, parts=problems))


def _problem(details: Any) -> Notice:
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in details["loc"]).lstrip(".")
    kind, context = details["type"], details.get("ctx", {})
    cause = _CAUSES.get(kind, details["msg"].removeprefix("Value error, "))
    if "x00" in context.get("pattern", ""):
        kind, cause = "missing", "must not be blank or hold a NUL character"
    # A union adds the name of the member that failed, such as `constrained-str` or `list[str]`.
    names = [part[:60] for part in details["loc"] if isinstance(part, str) and _is_a_field(part)]
    limit = next((context[name] for name in _LIMITS if isinstance(context.get(name), int | float)), None)
    message = f"`{place or 'request'}`: {cause}"
    return Notice("invalid_value", message, field=names[-1] if names else "", kind=kind, limit=limit)


def _is_a_field(name: str) -> bool:
    return name.isidentifier() and name.islower() and name not in ("str", "int", "float", "bool")
