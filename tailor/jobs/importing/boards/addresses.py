"""Which board an address belongs to, and which job on it."""

import html
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

_UUID = r"(?P<job>[0-9a-f-]{36})"
_NAME = r"(?P<board>\w[\w.%-]*)"
_SUBDOMAIN = r"(?P<board>(?!(?:www|app|api|cdn|assets|docs|support)\.)[\w-]+)"
_WORKDAY_JOB = r"(?:/(?:job|details)/(?P<job>(?:[^/]+/)?[^/]+_[^/]+))?"
_SHAPES = [
    ("greenhouse", rf"(?:job-)?boards(?:\.eu)?\.greenhouse\.io/(?!embed){_NAME}(?:/jobs/(?P<job>\d+))?"),
    ("lever", rf"jobs\.(?P<region>eu\.)?lever\.co/{_NAME}(?:/{_UUID})?"),
    ("ashby", rf"jobs\.ashbyhq\.com/{_NAME}(?:/{_UUID})?"),
    (
        "workday",
        rf"(?P<region>[\w-]+\.wd\d+)\.myworkdayjobs\.com/(?:[a-z]{{2}}-[A-Z]{{2}}/)?(?!wday/){_NAME}{_WORKDAY_JOB}",
    ),
    ("smartrecruiters", rf"(?:jobs|careers)\.smartrecruiters\.com/(?!oneclick){_NAME}(?:/(?P<job>\d+))?"),
    ("workable", rf"apply\.workable\.com/(?!j/|api/){_NAME}(?:/j/(?P<job>\w+))?"),
    ("personio", rf"{_SUBDOMAIN}\.jobs\.personio\.(?P<region>de|com)(?=/|$)(?:/job/(?P<job>\d+))?"),
    ("recruitee", rf"{_SUBDOMAIN}\.recruitee\.com(?=/|$)(?:(?:/l/\w\w)?/o/(?P<job>[\w-]+))?"),
    ("teamtailor", rf"{_SUBDOMAIN}\.teamtailor\.com(?=/|$)(?:(?:/[\w-]{{2,5}})?/jobs/(?P<job>\d+))?"),
]
_ADDRESS = re.compile(r"""//(?:www\.)?([\w.-]+(?:/[^\s"'<>?#\\]*)?)(?:\?([^\s"'<>#\\]*))?""")


@dataclass(frozen=True)
class BoardAddress:
    provider: str
    board: str
    job: str = ""
    """Empty for the board itself."""
    region: str = ""
    """What else its host needs: Lever's `eu.`, Personio's `de` or `com`, or Workday's `acme.wd5`."""

    @property
    def employer(self) -> str:
        """The employer's name in the address."""
        return (self.region.partition(".")[0] if self.provider == "workday" else self.board).replace("%20", " ")

    @property
    def identity(self) -> str:
        """Workday shows one requisition on several sites and under several places."""
        if self.provider == "workday":
            return f"workday:{self.employer.lower()}:{self.job.rpartition('/')[2].partition('_')[2]}"
        return f"{self.provider}:{self.board.lower()}:{self.job}"


def board_address(place: str, query: dict[str, str]) -> BoardAddress | None:
    """`place` is a host and a path."""
    for provider, shape in _SHAPES:
        if match := re.match(shape, place):
            return BoardAddress(provider, match["board"], match["job"] or "", match.groupdict().get("region") or "")
    board, job = query.get("for", ""), query.get("token", "")
    if re.match(r"(?:job-)?boards(?:\.eu)?\.greenhouse\.io/embed/", place) and re.fullmatch(r"[\w-]+", board):
        return BoardAddress("greenhouse", board, job if job.isdecimal() else "")
    return None


def boards_in_page(text: str) -> list[BoardAddress]:
    """Those that an employer's page embeds or links to, each once."""
    addresses = _ADDRESS.findall(html.unescape(text).replace("\\/", "/"))
    found = (board_address(place, dict(parse_qsl(query))) for place, query in addresses)
    return list(dict.fromkeys(filter(None, found)))
