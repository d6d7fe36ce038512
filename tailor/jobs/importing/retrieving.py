"""Fetching the posting behind a link. If that fails, the job is the link alone, and never a false posting."""

import re
from contextlib import suppress
from datetime import date

from tailor.jobs.importing.fetching import Fetcher, Unreachable
from tailor.jobs.importing.boards.reading import fetch_job
from tailor.jobs.importing.links import PostingLink, read_link
from tailor.jobs.importing.new_job import NewJob
from tailor.jobs.importing.pages import NoPosting, is_html, page_text, read_page
from tailor.workspace.errors import TailorError

_GONE = (404, 410)


def retrieve(fetcher: Fetcher, link: PostingLink, today: date) -> NewJob:
    """Raises only for a private address."""
    try:
        posting = _from_a_board(fetcher, link) or _from_its_page(fetcher, link, today)
        if not posting.description.strip():
            raise NoPosting("the posting has no description")
    except NoPosting as error:
        posting = _link_alone(error, error.is_closed)
    except Unreachable as error:
        posting = _link_alone(error, error.status in _GONE if link.board_address else error.status == 410)
    posting.url = link.shown
    return posting


def _link_alone(error: TailorError, is_closed: bool) -> NewJob:
    advice = "Paste the description under `## Job Description`, or add it as text with this link."
    return NewJob(fields={"closed": is_closed or None}, warnings=[f"The link was kept, but {error.message}. {advice}"])


def _from_a_board(fetcher: Fetcher, link: PostingLink) -> NewJob | None:
    """None if the link is on no board or the board's API is out of order, so that the page is tried."""
    if link.board_address is None:
        return None
    try:
        posting = fetch_job(fetcher, link.board_address)
    except Unreachable as error:
        if error.status in _GONE:
            raise Unreachable("the board no longer lists this job", status=error.status) from None
        return None
    return with_company_of_board(posting, link.board_address.board)


def with_company_of_board(posting: NewJob, board: str) -> NewJob:
    """Lever and Ashby name no company, so the board's name is used, spelled as in the description if it is there."""
    if not posting.company:
        name = board.replace("%20", " ")
        letters = re.findall(r"[^\W_]", name)
        spelled = re.search(rf"(?i)\b{'[ .&-]{0,3}'.join(letters)}\b", posting.description)
        posting.company = spelled[0] if spelled and not spelled[0].islower() else name
    return posting


def _from_its_page(fetcher: Fetcher, link: PostingLink, today: date) -> NewJob:
    fetched = fetcher.get(link.full)
    with suppress(TailorError):  # The link may have redirected to a board.
        if not link.board_address and (posting := _from_a_board(fetcher, read_link(fetched.url))):
            return posting
    try:
        text = page_text(fetched.content, fetched.charset, "the page")
    except TailorError:
        text = ""
    if "html" not in fetched.media_type and not is_html(text):
        raise NoPosting("it leads to no web page")
    return read_page(text, link.shown, today)
