"""What a person is looking for. It is no fact of their career, so it is kept apart."""

import re
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from tailor.career.home import ProfileHome
from tailor.language.money import read_salary
from tailor.workspace.errors import invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy
from tailor.workspace.validating import check_version, validate_shape
from tailor.workspace.yaml_text import parse_yaml

VERSION = 1

_REMOTE = {"true": "preferred", "yes": "preferred", "false": "no", "onsite": "no", "on-site": "no", "required": "only"}


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_amount(value: Any) -> Any:
    """Read amounts such as `60,000`, `60.000`, `60'000` and `60k`."""
    pay = read_salary(value) if isinstance(value, str) and re.fullmatch(r"[\d,.'’ kK]+", value) else None
    return pay.min if pay else value


def _as_pay(value: Any) -> Any:
    if isinstance(value, str):
        if (pay := read_salary(value)) is None or value.startswith("-"):
            raise ValueError("expected an amount such as `60,000 EUR` or `$45 per hour`")
        return {"amount": pay.min or pay.max, "currency": pay.currency, "period": pay.period or "year"}
    return {"amount": value} if isinstance(value, int | float) else value


def _as_remote(value: Any) -> Any:
    return _REMOTE.get(str(value).lower(), str(value).lower()) if isinstance(value, str | bool) else value


Names = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=200)]], Field(max_length=100), BeforeValidator(_as_list)
]


class _Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, defer_build=True, str_strip_whitespace=True
    )


class PayFloor(_Section):
    amount: Annotated[float, Field(ge=0, le=1e12, allow_inf_nan=False), BeforeValidator(_as_amount)]
    currency: Annotated[str, Field(pattern="^[A-Z]{3}$"), BeforeValidator(lambda code: str(code).upper())] | None = None
    """A code such as EUR."""
    period: Literal["year", "month", "week", "day", "hour"] = "year"


class Preferences(_Section):
    """A field that is left out means no preference."""

    version: Annotated[int, Field(ge=1, le=VERSION)] = VERSION
    roles: Names = Field(default=[], validation_alias=AliasChoices("roles", "target_roles"))
    places: Names = Field(default=[], validation_alias=AliasChoices("places", "locations"))
    remote: Annotated[Literal["only", "hybrid", "preferred", "any", "no"], BeforeValidator(_as_remote)] = "any"
    """`hybrid` is at least partly remote."""
    pay_floor: Annotated[PayFloor | None, BeforeValidator(_as_pay)] = None
    visa_need: bool | None = Field(default=None, validation_alias=AliasChoices("visa_need", "needs_visa"))
    """Whether an employer would have to sponsor a visa."""
    languages: Names = []
    """The languages that the person wants to work in."""
    home: Annotated[str, Field(max_length=200)] | None = Field(
        default=None, validation_alias=AliasChoices("home", "home_address")
    )
    """A town or an address, from which commutes are estimated."""


def load_preferences(workspace: Workspace, home: ProfileHome) -> Preferences:
    data = workspace.read_if_there(workspace.root / home.preferences)
    return Preferences() if data is None else read_preferences(data, home.preferences)


def read_preferences(data: bytes, name: str) -> Preferences:
    parsed = parse_yaml(tidy(decode(data, name).text), name)
    if not isinstance(parsed.value, dict):
        raise invalid(
            Notice(
                "file_broken",
                f"{name} holds no preferences. Write lines such as `roles: [Data Engineer]` and `remote: only`.",
            )
        )
    check_version(parsed.value.get("version"), VERSION, name)
    preferences: Preferences = validate_shape(
        Preferences, parsed.value, lambda place: f"{name}, line {parsed.line_of(place)}"
    )
    return preferences
