"""Adding jobs: from a text, a link, a file, fields alone, or a table of many."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.jobs import capture_db
from tailor.jobs.importing import tables
from tailor.jobs.importing.fetching import MAX_PAGE_BYTES, Fetcher
from tailor.jobs.importing.links import PostingLink, identify_link, read_link
from tailor.jobs.importing.new_job import NAME_FIELDS, NewJob, NoPosting, clean_text
from tailor.jobs.importing.pages import is_html, page_text, read_page
from tailor.jobs.importing.portals import from_portal_text
from tailor.jobs.importing.retrieving import retrieve
from tailor.operations.base import MAX_ITEMS, Call, PathText, Reply, Request, Retriable, Warnings
from tailor.operations.jobs.access import FullJob, Jobs
from tailor.operations.jobs.fields import JobFields, ShortText, Url
from tailor.operations.jobs.intake import StoredJob, store_postings
from tailor.operations.journalling import intent_of
from tailor.operations.models.requests import queue_automatic
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import MAX_FILE_BYTES
from tailor.workspace.notices import Notice, NoticeText, as_notice, joined

MAX_FETCHES = 100
_MOST_LISTED = 100


class _NamesRequest(Retriable):
    company: ShortText | None = None
    position: ShortText | None = None
    location: ShortText | None = None
    """`company`, `position` and `location` replace what is read from the posting."""


class AddReply(Reply):
    status: Literal["created_job", "reused_existing_job"]
    job: FullJob
    change_id: int | None
    warnings: Warnings


class TextRequest(_NamesRequest):
    text: Annotated[str, Field(min_length=1, max_length=MAX_PAGE_BYTES)]
    """Its text, of at most 200,000 characters, or its page's HTML."""
    url: Url | None = None
    """It is kept, and not fetched."""


def add_job_from_text(call: Call, request: TextRequest) -> AddReply:
    """Make a tracker from a pasted posting. The same posting gives the tracker that has it already.

    With the `url` of a job whose page could not be fetched, it gives that job its description.
    """
    posting = _from_text(call, request.text, request.url, "The text")
    return add_posting(Jobs(call), request, "add_job_from_text", posting, by_hand=True)


class PostingRequest(Request):
    text: Annotated[str, Field(min_length=1, max_length=MAX_PAGE_BYTES)]
    url: Url | None = None


class PostingReply(Reply):
    position: str
    company: str
    location: str
    guessed: list[str]
    """Which of those are only guesses."""
    description: str
    url: str


def read_posting(call: Call, request: PostingRequest) -> PostingReply:
    """Show what `add_job_from_text` would read from a text or a page. Nothing is stored."""
    posting = _from_text(call, request.text, request.url, "The page").completed()
    guesses = {name: guess for name in NAME_FIELDS if (guess := posting.fields.get(f"{name}_guess"))}
    names = {name: getattr(posting, name) for name in NAME_FIELDS} | guesses
    return PostingReply(**names, guessed=list(guesses), description=posting.description, url=posting.url)


class LinkRequest(_NamesRequest):
    url: Url


def add_job_from_link(call: Call, request: LinkRequest) -> AddReply:
    """Fetch a posting and make a tracker of it. A link that is known already is not fetched again.

    If the page cannot be fetched, the tracker holds the link alone and a warning asks for the text.
    """
    jobs = Jobs(call)
    link = read_link(request.url)
    posting = _fetch_unless_known(jobs, link) or NewJob(url=link.shown)
    if not posting.description:
        posting.fields["build"] = False
    return add_posting(jobs, request, "add_job_from_link", posting)


class FileRequest(_NamesRequest):
    path: PathText
    url: Url | None = None


def add_job_from_file(call: Call, request: FileRequest) -> AddReply:
    """Make a tracker from a saved web page, or from a posting in a text, Markdown or PDF file."""
    jobs = Jobs(call)
    path = jobs.workspace.path(request.path)
    data, name = jobs.workspace.read(path, limit=MAX_PAGE_BYTES), jobs.workspace.name(path)
    if data.startswith(b"%PDF-"):
        from tailor.career.cv.files import pdf_text

        text = "\n\n".join(pdf_text(data, name))
    else:
        text = page_text(data, None, name)
    return add_posting(jobs, request, "add_job_from_file", _from_text(call, text, request.url, name))


class FieldsRequest(JobFields, Retriable):
    pass


def add_job(call: Call, request: FieldsRequest) -> AddReply:
    """Make a tracker from fields alone, as for a referral. It needs a company or a position; nothing is fetched."""
    fields = {key: value for key, value in request.front_matter(call.actor).items() if value is not None}
    names = {key: fields.pop(key, "") for key in NAME_FIELDS}
    if not (names["position"] or names["company"]):
        raise invalid(Notice("job_needs_a_name", "Give a `company` or a `position`."))
    url = fields.pop("reference_link", "")
    posting = NewJob(**names, description=request.description or "", url=url, fields=fields)
    return add_posting(Jobs(call), request, "add_job", posting, by_hand=True)


def add_posting(jobs: Jobs, request: Retriable, operation: str, posting: NewJob, *, by_hand: bool = False) -> AddReply:
    for name in NAME_FIELDS:
        if given := (getattr(request, name, None) or "").strip():
            setattr(posting, name, given)
    intent = intent_of(jobs.call, request, operation)
    (stored,), change_id = store_postings(jobs, [posting.completed()], intent, by_hand=by_hand)
    job = jobs.full(stored.tracker)
    queue_automatic(jobs, [stored.tracker] if change_id else [])
    warnings: list[str] = [as_notice(warning, tracker=job.tracker_path) for warning in stored.warnings]
    guesses = {name: guess for name in ("company", "position") if (guess := getattr(job, f"{name}_guess"))}
    for name, guess in guesses.items():
        warnings.append(
            Notice(
                "name_is_a_guess",
                f'The {name} may be "{guess}". No document names it until `{name}` is set in {job.tracker_path}.',
                name=name,
                guess=guess,
                tracker=job.tracker_path,
            )
        )
    missing = [name for name in ("company", "position") if not (getattr(job, name) or name in guesses)]
    if missing and stored.is_new and job.description:
        warnings.append(
            Notice(
                "posting_lacks_names",
                f"The posting names no `{'` or `'.join(missing)}`. Set it in {job.tracker_path}.",
                names=missing,
                tracker=job.tracker_path,
            )
        )
    if job.closed:
        warnings.append(Notice("vacancy_closed", "The vacancy is closed."))
    return AddReply(status=stored.status, job=job, change_id=change_id, warnings=warnings)


def _from_text(call: Call, text: str, url: str | None, name: str) -> NewJob:
    shown = read_link(url).shown if url else ""
    if not any(map(str.isalnum, text)):
        raise invalid(Notice("posting_is_empty", f"{name} is empty. Give the posting's text."))
    if not is_html(text):
        return replace(from_portal_text(clean_text(text)) or NewJob(description=text), url=shown)
    try:
        posting = read_page(text, shown, call.clock().date())
    except NoPosting as error:
        raise invalid(
            Notice("page_has_no_posting", f"{name} cannot be imported: {error.message}. Paste the description as text.")
        ) from None
    posting.url = read_link(posting.url).shown if identify_link(posting.url) else ""
    return posting


def _fetch_unless_known(jobs: Jobs, link: PostingLink) -> NewJob | None:
    """None if a tracker with this link has a description already."""
    with jobs.index() as index:
        paths = [jobs.workspace.root / job.tracker_path for job in index.jobs_with("link", link.identity)]
    if any(jobs.reader.read(path).description for path in paths):
        return None
    return retrieve(jobs.call.fetcher or Fetcher(), link, jobs.call.clock().date())


class ImportRequest(Retriable):
    path: PathText | None = None
    """A list of links, CSV, JSON, or a SQLite file with a table `jobs`. By default `data/capture/jobs.db`."""
    links: Annotated[list[Url], Field(max_length=MAX_ITEMS)] | None = None
    jobs: Annotated[list[dict[str, Any]], Field(max_length=MAX_ITEMS)] | None = None
    """Rows, with the columns of a CSV file."""
    fetch: bool | None = None
    """Fetch the links that have no description, at most 100."""


class ImportResult(Reply):
    row: str
    status: Literal["created_job", "reused_existing_job", "failed"]
    job_db_id: int | None = None
    tracker_path: str | None = None
    problem: NoticeText | None = None


class ImportReply(Reply):
    created_count: int
    reused_count: int
    failed_count: int
    results: list[ImportResult]
    """The first 100 of those with a problem, and the first 100 of the rest."""
    change_id: int | None
    """`undo` takes the whole import back."""


def import_jobs(call: Call, request: ImportRequest) -> ImportReply:
    """Add up to 20,000 jobs at once. They get `build: false`, to be built only when named. A bad row fails alone."""
    jobs = Jobs(call)
    rows = list(_rows(jobs, request))
    outcomes = _read_rows(jobs, [values for _, values in rows], bool(request.fetch))
    postings = [one for one in outcomes if isinstance(one, NewJob)]
    intent = intent_of(call, request, "import_jobs")
    stored, change_id = store_postings(jobs, postings, intent) if postings else ([], None)
    created = [one.tracker for one in stored if one.is_new]
    queue_automatic(jobs, created)
    remaining = iter(stored)
    results = []
    counts: Counter[bool] = Counter()
    for (place, _), outcome in zip(rows, outcomes, strict=True):
        result = _result(jobs, place, outcome if isinstance(outcome, TailorError) else next(remaining))
        counts[bool(result.problem)] += 1
        if counts[bool(result.problem)] <= _MOST_LISTED:
            results.append(result)
    return ImportReply(
        created_count=len(created),
        reused_count=len(stored) - len(created),
        failed_count=len(rows) - len(stored),
        results=results,
        change_id=change_id,
    )


def _result(jobs: Jobs, place: str, outcome: StoredJob | TailorError) -> ImportResult:
    if isinstance(outcome, TailorError):
        return ImportResult(row=place, status="failed", problem=outcome.message)
    job_id, path = outcome.tracker.job_db_id, jobs.workspace.locator(outcome.tracker.path)
    problem = joined([as_notice(warning, tracker=path) for warning in outcome.warnings]) or None
    return ImportResult(row=place, status=outcome.status, job_db_id=job_id, tracker_path=path, problem=problem)


def _rows(jobs: Jobs, request: ImportRequest) -> Iterator[tables.ImportRow]:
    yield from ((f"links[{index}]", {"url": link}) for index, link in enumerate(request.links or ()))
    yield from ((f"jobs[{index}]", row) for index, row in enumerate(request.jobs or ()))
    if request.path or (request.links is None and request.jobs is None):
        path = jobs.workspace.path(request.path or capture_db.DEFAULT_PATH)
        name = jobs.workspace.name(path)
        if tables.is_a_database(path):
            yield from tables.rows_of_database(path, name)
        else:
            yield from tables.rows_of_text(jobs.workspace.read(path, limit=5 * MAX_FILE_BYTES), name)


def _read_rows(jobs: Jobs, rows: list[dict[str, Any]], fetch: bool) -> list[NewJob | TailorError]:
    def read(row: dict[str, Any]) -> NewJob | TailorError:
        jobs.call.cancel.check()
        try:
            posting = tables.posting_of_row(row)
            needs_fetching = fetch and posting.url and not posting.description
            if needs_fetching:
                jobs.call.require_time()
            if needs_fetching and (fetched := _fetch_unless_known(jobs, read_link(posting.url))):
                posting = posting.filled_from(fetched)
            posting.fields["build"] = False
            return posting.completed()
        except TailorError as error:
            return error

    if not fetch:
        return list(map(read, rows))
    if len(rows) > MAX_FETCHES:
        advice = "Import them without it, or in parts."
        raise invalid(
            Notice(
                "too_many_to_fetch",
                f"{len(rows):,} rows are past the limit of {MAX_FETCHES} for fetching. {advice}",
                limit=MAX_FETCHES,
            )
        )
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(read, rows))
