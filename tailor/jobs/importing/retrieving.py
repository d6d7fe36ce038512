"""Fetching the posting behind a link. If that fails, the job is the link alone, and never a false posting."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from urllib.parse import parse_qsl, urlsplit

from tailor.jobs.importing.boards.addresses import BoardAddress, boards_in_page
from tailor.jobs.importing.boards.listing import fetch_job
from tailor.jobs.importing.boards.reading import name_after_board
from tailor.jobs.importing.fetching import Fetcher, Unreachable
from tailor.jobs.importing.links import PostingLink, read_link
from tailor.jobs.importing.new_job import NewJob, NoPosting
from tailor.jobs.importing.pages import is_html, page_text, read_page
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice

_GONE = (404, 410)
# On the others, a job that the API lacks may be confidential, and still open on its page.
_LIST_EVERY_JOB = ("greenhouse", "workday", "smartrecruiters")
_EMBEDDED_JOB = {"greenhouse": "gh_jid", "ashby": "ashby_jid"}


def retrieve(fetcher: Fetcher, link: PostingLink, today: date) -> NewJob:
    """Raises only for a private address."""
    try:
        posting = _from_a_board(fetcher, link.board) or _from_its_page(fetcher, link, today)
        if not posting.description.strip():
            raise NoPosting("the posting has no description")
    except NoPosting as error:
        posting = _link_alone(error, error.is_closed)
    except Unreachable as error:
        posting = _link_alone(error, error.status in _GONE if link.board and link.board.job else error.status == 410)
    posting.url = link.shown
    return name_after_board(posting, link.board.employer) if link.board and posting.description else posting


def find_board(fetcher: Fetcher, link: PostingLink) -> BoardAddress:
    """The board that the link is on, or else the one that its page embeds or links to."""
    if link.board:
        return replace(link.board, job="")
    fetched = fetcher.get(link.full)
    text = f"{fetched.url} {page_text(fetched.content, fetched.charset, 'the page')}"
    boards = list(dict.fromkeys(replace(board, job="") for board in boards_in_page(text)))
    if len(boards) != 1:
        found = "several boards" if boards else "no board that tailor knows"
        raise invalid(
            Notice(
                "no_board_at_link",
                f"{link.shown} leads to {found}. Give the address of the board itself, or of a job on it.",
                is_several=bool(boards),
            )
        )
    return boards[0]


def _link_alone(error: TailorError, is_closed: bool) -> NewJob:
    advice = "Paste the description under `## Job Description`, or add it as text with this link."
    return NewJob(
        fields={"closed": is_closed or None},
        warnings=[
            Notice(
                "link_kept_without_text",
                f"The link was kept, but {error.message}. {advice}",
            )
        ],
    )


def _from_a_board(fetcher: Fetcher, job: BoardAddress | None) -> NewJob | None:
    """None if it is no job on a board or the board's API does not give it, so that the page is tried."""
    if not (job and job.job):
        return None
    try:
        posting = fetch_job(fetcher, job)
    except Unreachable as error:
        if error.status in _GONE and job.provider in _LIST_EVERY_JOB:
            raise Unreachable("the board no longer lists this job", status=error.status) from None
        return None
    return name_after_board(posting, job.employer) if posting.description.strip() else None


def _from_its_page(fetcher: Fetcher, link: PostingLink, today: date) -> NewJob:
    fetched = fetcher.get(link.full)
    with suppress(TailorError):  # The link may have redirected to a board.
        if not link.board and (posting := _from_a_board(fetcher, read_link(fetched.url).board)):
            return posting
    try:
        text = page_text(fetched.content, fetched.charset, "the page")
    except TailorError:
        text = ""
    if "html" not in fetched.media_type and not is_html(text):
        raise NoPosting("it leads to no web page")
    boards, query = [] if link.board else boards_in_page(text), dict(parse_qsl(urlsplit(link.full).query))
    for board in boards:
        job = query.get(_EMBEDDED_JOB.get(board.provider, ""), "")
        if job.replace("-", "").isalnum() and (posting := _from_a_board(fetcher, replace(board, job=job))):
            return posting
    try:
        return read_page(text, link.shown, today)
    except NoPosting:
        jobs = [board for board in boards if board.job]
        if len(jobs) == 1 and (posting := _from_a_board(fetcher, jobs[0])):  # The page only frames it.
            return posting
        raise
