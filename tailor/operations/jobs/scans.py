"""Looking through one job board, which writes nothing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from tailor.career.home import existing_home
from tailor.career.preferences import load_preferences
from tailor.jobs.importing.boards.addresses import BoardAddress
from tailor.jobs.importing.boards.listing import arbeitnow_page, list_board
from tailor.jobs.importing.boards.reading import Item, as_posting, name_after_board
from tailor.jobs.importing.fetching import Fetcher, Unreachable
from tailor.jobs.importing.html_to_markdown import as_line, as_list
from tailor.jobs.importing.links import identify_link, read_link
from tailor.jobs.importing.new_job import MAX_DESCRIPTION, NewJob
from tailor.jobs.importing.retrieving import find_board
from tailor.language.tokens import search_words
from tailor.language.words import fold
from tailor.matching.preference_conflicts import conflict_with, is_near
from tailor.operations.base import Call, ProfileId, Reply, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.candidates import Candidate, as_candidates
from tailor.operations.jobs.fields import Url
from tailor.operations.paging import PagedRequest, Query, cursor_for, read_cursor, search_terms
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.notices import Notice

_USUAL_LIMIT = 25
_REGIONS = {"lever_eu": "eu.", "personio": "de"}

Filters = Annotated[list[Annotated[str, Field(min_length=1, max_length=128, pattern=r"\S")]], Field(max_length=10)]


class _ScanRequest(PagedRequest):
    query: Query | None = None
    """Every word must occur."""
    location: Annotated[str, Field(max_length=128)] | None = None
    remote_only: bool | None = None


class ScanReply(Reply):
    jobs: list[Candidate]
    source: str
    attribution: str
    inspected_count: int
    left_out: dict[str, int]
    """How many of those, by why: `search`, or the preference `role`, `remote`, `place`, `pay` or `language`."""
    warnings: Warnings
    page_count: int
    next_cursor: str | None


class ArbeitnowRequest(_ScanRequest):
    visa_sponsorship: bool | None = None
    tags: Filters | None = None
    job_types: Filters | None = None
    """A job needs at least one of the `tags`, and at least one of the `job_types`."""
    max_pages: Annotated[int, Field(ge=1, le=5)] | None = None


def scan_arbeitnow_jobs(call: Call, request: ArbeitnowRequest) -> ScanReply:
    """Look through Arbeitnow's public board, by default for 25 jobs on one page. Nothing is stored as a job."""
    scan = _Scan(call, request, BoardAddress("arbeitnow", ""))
    place: Sequence[int] | None = read_cursor(scan.jobs.workspace, request, "scan_arbeitnow_jobs") or (1, 0)
    pages = 0

    def reason_against(item: Item, posting: NewJob) -> str:
        is_wanted = _has_any(item, "tags", request.tags) and _has_any(item, "job_types", request.job_types)
        return "" if is_wanted else "search"

    while place and pages < (request.max_pages or 1) and not scan.is_full:
        page, skip = place
        with _reading("Arbeitnow"):
            items, has_more = arbeitnow_page(call.fetcher or Fetcher(), page, request.visa_sponsorship)
        pages += 1
        done = skip + scan.inspect(items[skip:], reason_against)
        if done < len(items):
            place = (page, done)
        elif has_more:
            place = (page + 1, 0)
        else:
            place = None
    cursor = cursor_for(scan.jobs.workspace, request, "scan_arbeitnow_jobs", place) if place else None
    return scan.reply("Jobs from Arbeitnow (https://www.arbeitnow.com), under its terms.", pages, cursor)


class BoardRequest(_ScanRequest):
    provider: (
        Literal[
            "greenhouse",
            "lever",
            "lever_eu",
            "ashby",
            "smartrecruiters",
            "workable",
            "personio",
            "recruitee",
            "teamtailor",
        ]
        | None
    ) = None
    board: Annotated[str, Field(pattern=r"^\w[\w.-]{0,99}$")] | None = None
    """The company's name in its board's address."""
    url: Url | None = None
    """In place of both: the address of the board, as Workday needs, or of a careers page that embeds it."""
    use_preferences: bool | None = None
    """By default true: a job is left out if it goes against the saved roles, places, remote wish, pay or languages."""
    profile_id: ProfileId | None = None


def scan_company_board(call: Call, request: BoardRequest) -> ScanReply:
    """Look through one company's board, by the saved preferences. No job is stored."""
    fetcher = call.fetcher or Fetcher()
    if request.url:
        with _reading("That page"):
            board = find_board(fetcher, read_link(request.url))
    elif request.provider and request.board:
        board = BoardAddress(request.provider.partition("_")[0], request.board, "", _REGIONS.get(request.provider, ""))
    else:
        raise invalid("Give the board's `url`, or its `provider` and `board`.")
    scan = _Scan(call, request, board)
    workspace = scan.jobs.workspace
    preferences = load_preferences(workspace, existing_home(workspace, request.profile_id))
    skip = read_cursor(workspace, request, "scan_company_board") or 0
    with _reading(f"The board `{board.employer}` on {board.provider.title()}"):
        listing = list_board(fetcher, board)

    def reason_against(item: Item, posting: NewJob) -> str:
        return "" if request.use_preferences is False else conflict_with(posting, preferences)

    done = skip + scan.inspect(listing.items[skip:], reason_against)
    cursor = cursor_for(workspace, request, "scan_company_board", done) if done < len(listing.items) else None
    reply = scan.reply(f"Jobs from the public board of {board.employer} on {board.provider.title()}.", 1, cursor)
    reply.warnings += (
        [
            Notice(
                "board_read_in_part",
                f"This is not the whole board: {listing.cut_short}.",
                name=board.employer,
                count=len(listing.items),
            )
        ]
        if listing.cut_short
        else []
    )
    return reply


@contextmanager
def _reading(board: str) -> Iterator[None]:
    try:
        yield
    except Unreachable as error:
        advice = "Check its name" if error.status == 404 else "Try again later"
        message = Notice(
            "board_unreadable", f"{board} cannot be read: {error.message}. {advice}.", is_unknown=error.status == 404
        )
        raise TailorError(Code.FETCH_ERROR, message, retryable=error.retryable) from None


def _has_any(item: Item, key: str, wanted: list[str] | None) -> bool:
    return not wanted or not {fold(as_line(one)) for one in as_list(item.get(key))}.isdisjoint(map(fold, wanted))


class _Scan:
    def __init__(self, call: Call, request: _ScanRequest, board: BoardAddress) -> None:
        self.jobs = Jobs(call)
        self._request, self._board = request, board
        self._terms = set(search_terms(request.query) if request.query else ())
        self._found: list[NewJob] = []
        self._left_out: Counter[str] = Counter()
        self._inspected = 0

    @property
    def is_full(self) -> bool:
        return len(self._found) >= (self._request.limit or _USUAL_LIMIT)

    def inspect(self, items: list[Item], reason_against: Callable[[Item, NewJob], str]) -> int:
        """Collect the wanted jobs until the scan is full. Returns how many items it inspected."""
        count = 0
        for item in items:
            if self.is_full:
                break
            self.jobs.call.cancel.check()
            count += 1
            posting = as_posting(self._board, item)
            posting.description = posting.description[:MAX_DESCRIPTION]
            if not identify_link(posting.url):
                continue
            if reason := reason_against(item, posting) if self._fits(posting) else "search":
                self._left_out[reason] += 1
            else:
                posting.url = read_link(posting.url).shown
                self._found.append(name_after_board(posting, self._board.employer))
        self._inspected += count
        return count

    def _fits(self, posting: NewJob) -> bool:
        place = self._request.location or ""
        if fold(place) not in fold(posting.location) and not is_near(posting.location, [place]):
            return False
        tags = posting.fields.get("more_skills", [])
        text = " ".join([posting.position, posting.company, posting.location, posting.description, *tags])
        if self._terms and not self._terms.issubset(search_words(text)):
            return False
        return not self._request.remote_only or posting.remote_and_salary()[0] == "remote"

    def reply(self, attribution: str, pages: int, cursor: str | None) -> ScanReply:
        return ScanReply(
            jobs=as_candidates(self.jobs, self._found, is_arbeitnow=self._board.provider == "arbeitnow"),
            source=self._board.provider,
            attribution=attribution,
            inspected_count=self._inspected,
            left_out=dict(self._left_out),
            warnings=[],
            page_count=pages,
            next_cursor=cursor,
        )
