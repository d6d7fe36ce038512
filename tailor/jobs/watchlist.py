"""The employers whose boards a person watches, in `data/watchlist.yaml`."""

from dataclasses import dataclass, field

from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy
from tailor.workspace.validating import check_version, validate_shape
from tailor.workspace.yaml_text import parse_yaml

PATH = "data/watchlist.yaml"
VERSION = 1
MOST_EMPLOYERS = 200


@dataclass(frozen=True)
class Employer:
    url: str
    """Of its board, of a job on that, or of its careers page."""
    name: str = ""
    """What its jobs are given where the board names nobody."""


@dataclass(frozen=True)
class _Watchlist:
    version: int = VERSION
    employers: list[Employer] = field(default_factory=list)


def read_watchlist(data: bytes | None) -> list[Employer]:
    """The file may also be a bare list, and an employer a bare address."""
    parsed = parse_yaml(tidy(decode(data or b"", PATH).text), PATH)
    value = parsed.value if isinstance(parsed.value, dict) else {"employers": parsed.value}
    check_version(value.get("version"), VERSION, PATH)
    listed = value.get("employers") or []
    if not isinstance(listed, list) or len(listed) > MOST_EMPLOYERS:
        raise invalid(
            Notice(
                "file_broken",
                f"{PATH} needs `employers:` and up to {MOST_EMPLOYERS} lines such as `- https://jobs.lever.co/acme`.",
            )
        )
    value = {**value, "employers": [{"url": one} if isinstance(one, str) else one for one in listed if one]}
    watchlist: _Watchlist = validate_shape(_Watchlist, value, lambda place: f"{PATH}, line {parsed.line_of(place)}")
    return watchlist.employers
