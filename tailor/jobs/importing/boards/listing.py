"""Asking each board for its jobs, or for one."""

import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tailor.jobs.importing.boards.addresses import BoardAddress
from tailor.jobs.importing.boards.reading import Item, as_posting
from tailor.jobs.importing.fetching import MAX_BOARD_BYTES, Fetcher, Unreachable
from tailor.jobs.importing.html_to_markdown import value_at
from tailor.jobs.importing.links import identify_link
from tailor.jobs.importing.new_job import NewJob

ARBEITNOW = "https://www.arbeitnow.com/api/job-board-api"
MOST_JOBS = 2000
"""Of a board that comes in pages."""

_MOST_SECONDS = 30
_SLUG = re.compile(r"[\w-]{1,300}", re.ASCII)
_GREENHOUSE = "https://boards-api.greenhouse.io/v1/boards/{board}/jobs"
_LEVER = "https://api.{region}lever.co/v0/postings/{board}"
_SMARTRECRUITERS = "https://api.smartrecruiters.com/v1/companies/{board}/postings"
_WORKDAY = "https://{region}.myworkdayjobs.com/wday/cxs/{employer}/{board}"
_ONE_JOB = {
    "greenhouse": _GREENHOUSE + "/{job}?pay_transparency=true",
    "lever": _LEVER + "/{job}",
    "smartrecruiters": _SMARTRECRUITERS + "/{job}",
    "workday": _WORKDAY + "/job/{job}",
}
# The address of each board that comes whole, and the key of its jobs.
_WHOLE = {
    "greenhouse": (_GREENHOUSE + "?content=true&pay_transparency=true", "jobs"),
    "lever": (_LEVER + "?mode=json", ""),
    "ashby": ("https://api.ashbyhq.com/posting-api/job-board/{board}?includeCompensation=true", "jobs"),
    "workable": ("https://apply.workable.com/api/v1/widget/accounts/{board}?details=true", "jobs"),
    "recruitee": ("https://{board}.recruitee.com/api/offers/", "offers"),
    "teamtailor": ("https://{board}.teamtailor.com/jobs.json", "items"),
}


@dataclass(frozen=True)
class Listing:
    items: list[Item]
    cut_short: str = ""
    """Why it is not all of the board."""


def fetch_job(fetcher: Fetcher, job: BoardAddress) -> NewJob:
    """Raises `Unreachable`, with status 404 for a job that the board does not have."""
    if job.provider in _ONE_JOB:
        item = _fetch_json(fetcher, _url(_ONE_JOB[job.provider], job))
    else:
        listed = list_board(fetcher, job).items
        item = next((one for one in listed if identify_link(as_posting(job, one).url) == job.identity), None)
    if not isinstance(item, dict):
        raise Unreachable("the board does not list this job", status=404)
    return as_posting(job, item)


def list_board(fetcher: Fetcher, board: BoardAddress) -> Listing:
    if board.provider == "personio":
        return Listing(_personio_items(fetcher, board))
    if board.provider == "workday":
        url, search = _url(_WORKDAY, board) + "/jobs", {"limit": 20, "searchText": "", "appliedFacets": {}}
        return _in_pages(lambda at: _fetch_json(fetcher, url, search | {"offset": at}), "jobPostings", "total")
    if board.provider == "smartrecruiters":
        url = _url(_SMARTRECRUITERS, board)
        return _in_pages(lambda at: _fetch_json(fetcher, f"{url}?limit=100&offset={at}"), "content", "totalFound")
    address, key = _WHOLE[board.provider]
    reply = _fetch_json(fetcher, _url(address, board))
    items = _objects(value_at(reply, key) if key else reply)
    if board.provider == "workable":  # It names the employer once.
        items = [{"company": value_at(reply, "name"), **item} for item in items]
    listed = [item for item in items if item.get("isListed") is not False or item.get("id") == board.job]
    has_more = board.provider == "teamtailor" and value_at(reply, "next_url")
    return Listing(listed, "its feed has further pages" if has_more else "")


def _in_pages(page_at: Callable[[int], Any], key: str, total_key: str) -> Listing:
    """Only the first page's total counts, because Workday gives 0 on the others."""
    deadline, first = time.monotonic() + _MOST_SECONDS, page_at(0)
    items, total = _objects(value_at(first, key)), value_at(first, total_key)
    total = total if isinstance(total, int) else len(items)
    while len(items) < total:
        if len(items) >= MOST_JOBS or time.monotonic() > deadline:
            return Listing(items, f"only its first {len(items):,} of {total:,} jobs were read")
        try:
            more = _objects(value_at(page_at(len(items)), key))
        except Unreachable as error:
            return Listing(items, f"after {len(items):,} of {total:,} jobs, {error.message}")
        if not more:
            return Listing(items, f"it gave only {len(items):,} of its {total:,} jobs")
        items += more
    return Listing(
        items, f"Workday lists at most {MOST_JOBS:,} jobs" if key == "jobPostings" and total >= MOST_JOBS else ""
    )


def _personio_items(fetcher: Fetcher, board: BoardAddress) -> list[Item]:
    from lxml import etree

    content = fetcher.get(_url("https://{board}.jobs.personio.{region}/xml", board), limit=MAX_BOARD_BYTES).content
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True))
        if root.tag == "workzag-jobs":
            return [_fields_of(position) for position in root.iterfind("position")]
    raise Unreachable("the employer has turned its feed off", status=403)


def _fields_of(element: Any) -> Item:
    """An element with others in it becomes a list of their fields if they are alike, and else an object."""

    def value_of(one: Any) -> Any:
        is_a_list = one.tag in ("jobDescriptions", "additionalOffices")
        return [value_of(child) for child in one] if is_a_list else _fields_of(one) if len(one) else one.text

    return {child.tag: value_of(child) for child in element}


def arbeitnow_page(fetcher: Fetcher, page: int, visa: bool | None) -> tuple[list[Item], bool]:
    """The page's jobs, and whether there is a next page. The reply's link to that page is never followed."""
    visa_query = "" if visa is None else f"&visa_sponsorship={str(visa).lower()}"
    reply = _fetch_json(fetcher, f"{ARBEITNOW}?page={page}{visa_query}")
    items = [one for one in _objects(value_at(reply, "data")) if _SLUG.fullmatch(str(one.get("slug", "")))]
    next_page = str(value_at(reply, "links", "next"))
    return items, bool(re.match(r"https://(?:www\.)?arbeitnow\.com/api/job-board-api\?", next_page))


def _url(shape: str, address: BoardAddress) -> str:
    return shape.format(**vars(address), employer=address.employer)


def _fetch_json(fetcher: Fetcher, url: str, search: object = None) -> Any:
    try:
        body = None if search is None else json.dumps(search).encode()
        return json.loads(fetcher.get(url, limit=MAX_BOARD_BYTES, search=body).content)
    except (ValueError, RecursionError):
        raise Unreachable("the board's answer is not JSON") from None


def _objects(items: Any) -> list[Item]:
    if not isinstance(items, list):
        raise Unreachable("the board's answer holds no list of jobs")
    return [item for item in items if isinstance(item, dict)]
