"""A posting's address: checked, cleaned of tracking, and reduced to what tells one posting from another."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, unquote, urlencode

from tailor.jobs.importing.boards.addresses import BoardAddress, board_address
from tailor.language.words import shortened
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.package_data import shipped_toml

MAX_LENGTH = 4000

_PORTS = {"http": 80, "https": 443}
_PLAIN_ADDRESSES = {
    "linkedin": "https://www.linkedin.com/jobs/view/{job}",
    "indeed": "https://{server}/viewjob?jk={job}",
}


@dataclass(frozen=True)
class PostingLink:
    full: str
    """The address to fetch. It is never stored, because it may hold a session's secrets."""
    shown: str
    identity: str
    board: BoardAddress | None
    """The board that it is on, with its job if it names one."""


def read_link(typed: str) -> PostingLink:
    from urllib3.util import parse_url

    text = "".join(one for one in typed if unicodedata.category(one) != "Cf").strip().strip("<>")
    is_bare = re.match(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/?]|$)", text, re.IGNORECASE)
    url = None
    if len(text) <= MAX_LENGTH and not re.search(r"\s", text):
        with suppress(ValueError):
            url = parse_url(f"https://{text}" if is_bare else text)
    if url is None or url.scheme not in _PORTS or not url.host:
        raise invalid(
            Notice(
                "not_a_link",
                f"`{shortened(text)}` is not a web address. Give one such as https://example.com/jobs/7.",
                typed=shortened(text),
            )
        )
    server = url.host if url.port in (None, _PORTS[url.scheme]) else f"{url.host}:{url.port}"
    host, path = server.removeprefix("www.").removesuffix("."), url.path or "/"
    query = [
        (name, value) for name, value in parse_qsl(url.query, keep_blank_values=True) if not _is_tracking(name, value)
    ]
    route = f"#{url.fragment}" if re.match(r"[/!]|.*\d", url.fragment or "") else ""
    shown = f"{url.scheme}://{server}{path}{'?' if query else ''}{urlencode(query)}{route}"
    board, on_a_portal = board_address(f"{host}{path}", dict(query)), _portal_identity(host, path, dict(query))
    portal, _, job = on_a_portal.partition(":")
    if portal in _PLAIN_ADDRESSES:  # A link in a mail has tokens that sign its reader in.
        shown = _PLAIN_ADDRESSES[portal].format(server=server, job=quote(job))
    own = f"{host}{unquote(path).rstrip('/')}?{urlencode(sorted(query))}{route}"
    identity = board.identity if board and board.job else on_a_portal or own
    return PostingLink(f"{url.scheme}://{server}{url.request_uri}", shown, identity, board)


def identify_link(typed: str) -> str:
    """Empty if the text is no address. A tracker may hold the address as a Markdown link."""
    if not typed:
        return ""
    found = re.search(r"https?://[^\s<>]+", typed) if typed.startswith(("[", "<")) else None
    try:
        return read_link(found[0].removesuffix(")") if found else typed).identity
    except TailorError:
        return ""


def _is_tracking(name: str, value: str) -> bool:
    words, name = shipped_toml(__file__, "links.toml"), name.lower()
    if name in words["or_a_reference"].split():
        return not re.search(r"\d\d", value)
    return name in words["tracking"].split() or name.startswith(tuple(words["tracking_prefixes"].split()))


def _portal_identity(host: str, path: str, query: dict[str, str]) -> str:
    """These sites show one posting under many addresses."""
    if re.search(r"(?:^|\.)linkedin\.com$", host):
        viewed = re.search(r"/jobs/view/(?:[^/]*-)?(\d+)", path)
        job = viewed[1] if viewed else query.get("currentJobId")
        return f"linkedin:{job}" if job else ""
    if re.search(r"(?:^|\.)indeed\.[a-z.]+$", host) and (job := query.get("jk") or query.get("vjk")):
        return f"indeed:{job}"
    return f"{host}:gh_jid:{query['gh_jid']}" if query.get("gh_jid") else ""
