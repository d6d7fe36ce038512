"""`data/board.yaml`: the person's own statuses, scoring criteria and views. The file is optional.

These are plain dataclasses, so that a workspace with no board does not pay for importing pydantic.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, Literal

from tailor.workspace.errors import invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy
from tailor.workspace.validating import check_version, validate_shape
from tailor.workspace.yaml_text import parse_yaml

PATH = "data/board.yaml"
VERSION = 1
_FAULTS = {
    "shares": "`penalty` and the values of `choices` must lie between 0 and 1",
    "range": "`worst` and `best` must differ",
    "choices": "a choice needs `choices`, such as `{small: 1, large: 0.5}`",
}

_STRICT: Any = {"extra": "forbid", "allow_inf_nan": False}


@dataclass(frozen=True)
class OwnStatus:
    __pydantic_config__: ClassVar[Any] = _STRICT

    name: str = field(metadata={"min_length": 1, "max_length": 60})
    after: str | None = None
    """The status that it follows. By default it comes last."""
    sent: bool = False
    terminal: bool = False


@dataclass(frozen=True)
class Criterion:
    __pydantic_config__: ClassVar[Any] = _STRICT

    label: str | None = None
    weight: float | None = field(default=None, metadata={"ge": 0, "le": 1000})
    type: Literal["boolean", "number", "choice"] | None = None
    field: str | None = None
    worst: float | None = None
    best: float | None = None
    choices: dict[str, float] | None = None
    knockout: bool | None = None
    minimum: float | None = None
    penalty: float | None = None


@dataclass(frozen=True)
class Board:
    __pydantic_config__: ClassVar[Any] = _STRICT

    version: int = VERSION
    statuses: tuple[OwnStatus, ...] = ()
    criteria: dict[str, Criterion] = field(default_factory=dict)
    industries: tuple[str, ...] = ()
    follow_up_days: int = field(default=10, metadata={"ge": 1, "le": 365})
    # `views.py` checks these where they are used, so that a fault in one stops no build.
    views: dict[str, Any] = field(default_factory=dict)
    active_view: Any = None
    columns: dict[str, Any] = field(default_factory=dict)
    order: Any = None


def load_board(workspace: Workspace) -> Board:
    data = workspace.read_if_there(workspace.root / PATH)
    return Board() if data is None else read_board(data)


@lru_cache(maxsize=4)
def read_board(data: bytes) -> Board:
    parsed = parse_yaml(tidy(decode(data, PATH).text), PATH)
    value = {} if parsed.value is None else parsed.value
    if not isinstance(value, dict):
        raise invalid(
            Notice("file_broken", f"{PATH} holds no board. It has keys such as `statuses`, `criteria` and `views`.")
        )
    check_version(value.get("version"), VERSION, PATH)
    value = {key: one for key, one in value.items() if one not in (None, "")}
    if isinstance(value.get("statuses"), list):
        value["statuses"] = [{"name": one} if isinstance(one, str) else one for one in value["statuses"]]
    board: Board = validate_shape(Board, value, lambda place: f"{PATH}, line {parsed.line_of(place)}")
    for name, criterion in board.criteria.items():
        if fault := _fault(criterion):
            message = f"{PATH}, line {parsed.line_of(('criteria', name))}: `{name}`: {_FAULTS[fault]}."
            raise invalid(Notice("criterion_unusable", message, name=criterion.label or name, fault=fault))
    return board


def _fault(criterion: Criterion) -> str:
    shares = [*(criterion.choices or {}).values(), criterion.penalty or 0]
    if not all(0 <= share <= 1 for share in shares):
        return "shares"
    if criterion.worst is not None and criterion.worst == criterion.best:
        return "range"
    if criterion.type == "choice" and not criterion.choices:
        return "choices"
    return ""
