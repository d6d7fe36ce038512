"""The public APIs of Greenhouse, Lever, Ashby and Arbeitnow. None needs a key, and nothing is written to them."""

import json
import re
from datetime import UTC, datetime
from typing import Any

from tailor.jobs.importing.fetching import MAX_BOARD_BYTES, Fetcher, Unreachable
from tailor.jobs.importing.html_to_markdown import as_line, as_list, as_markdown, salary_at, value_at
from tailor.jobs.importing.links import BoardAddress
from tailor.jobs.importing.new_job import NewJob
from tailor.jobs.posting.details import checked_remote
from tailor.jobs.posting.patterns import employment_type_in
from tailor.language.money import read_salary

ARBEITNOW = "https://www.arbeitnow.com/api/job-board-api"

_APIS = {
    "greenhouse": "https://boards-api.greenhouse.io/v1/boards/{board}/jobs",
    "lever": "https://api.{region}lever.co/v0/postings/{board}",
    "ashby": "https://api.ashbyhq.com/posting-api/job-board/{board}",
}
_QUERIES_FOR_ALL_JOBS = {"greenhouse": "?content=true", "lever": "?mode=json", "ashby": "?includeCompensation=true"}
_SLUG = re.compile(r"[\w-]{1,300}", re.ASCII)


def fetch_job(fetcher: Fetcher, job: BoardAddress) -> NewJob:
    """Raises `Unreachable`, with status 404 for a job that the board no longer has."""
    if job.provider == "ashby":  # It has no route for one job.
        item = next((one for one in board_items(fetcher, job) if one.get("id") == job.job), None)
    else:
        item = _fetch_json(fetcher, f"{_APIS[job.provider].format(**vars(job))}/{job.job}")
    if not isinstance(item, dict):
        raise Unreachable("the board does not list this job", status=404)
    return as_posting(job.provider, item)


def board_items(fetcher: Fetcher, board: BoardAddress) -> list[dict[str, Any]]:
    reply = _fetch_json(fetcher, _APIS[board.provider].format(**vars(board)) + _QUERIES_FOR_ALL_JOBS[board.provider])
    items = _objects(reply if board.provider == "lever" else value_at(reply, "jobs"))
    return [item for item in items if item.get("isListed") is not False or item.get("id") == board.job]


def arbeitnow_page(fetcher: Fetcher, page: int, visa: bool | None) -> tuple[list[dict[str, Any]], bool]:
    """The page's jobs, and whether there is a next page. The reply's link to that page is never followed."""
    visa_query = "" if visa is None else f"&visa_sponsorship={str(visa).lower()}"
    reply = _fetch_json(fetcher, f"{ARBEITNOW}?page={page}{visa_query}")
    items = [one for one in _objects(value_at(reply, "data")) if _SLUG.fullmatch(str(one.get("slug", "")))]
    next_page = str(value_at(reply, "links", "next"))
    return items, bool(re.match(r"https://(?:www\.)?arbeitnow\.com/api/job-board-api\?", next_page))


def as_posting(provider: str, item: dict[str, Any]) -> NewJob:
    read = {"greenhouse": _greenhouse, "lever": _lever, "ashby": _ashby, "arbeitnow": _arbeitnow}[provider]
    posting = read(item)
    posting.position = as_line(item.get("title") or item.get("text"))
    posting.fields["source"] = provider
    return posting


def _fetch_json(fetcher: Fetcher, url: str) -> Any:
    try:
        return json.loads(fetcher.get(url, limit=MAX_BOARD_BYTES).content)
    except (ValueError, RecursionError):
        raise Unreachable("the board's answer is not JSON") from None


def _objects(items: Any) -> list[dict[str, Any]]:
    if not isinstance(items, list):
        raise Unreachable("the board's answer holds no list of jobs")
    return [item for item in items if isinstance(item, dict)]


def _day(seconds: Any) -> str | None:
    is_a_time = isinstance(seconds, int | float) and 0 < seconds < 1e10
    return datetime.fromtimestamp(seconds, UTC).date().isoformat() if is_a_time else None


def _greenhouse(item: dict[str, Any]) -> NewJob:
    return NewJob(
        company=as_line(item.get("company_name")),
        location=as_line(value_at(item, "location", "name")),
        description=as_markdown(item.get("content")),
        url=as_line(item.get("absolute_url")),
        fields={"posted": as_line(item.get("first_published"))[:10]},
    )


def _lever(item: dict[str, Any]) -> NewJob:
    parts = [as_markdown(item.get("description"))]
    for section in as_list(item.get("lists")):
        parts.append(f"### {as_line(value_at(section, 'text'))}\n{as_markdown(value_at(section, 'content'))}")
    parts.append(as_markdown(item.get("additional")))
    text = "\n\n".join(filter(None, parts))
    created = item.get("createdAt")
    fields = {
        "remote": checked_remote(as_line(item.get("workplaceType")), text),
        "salary": salary_at(item.get("salaryRange"), "min", "max", "currency", "interval"),
        "employment_type": employment_type_in(as_line(value_at(item, "categories", "commitment"))),
        "posted": _day(created / 1000) if isinstance(created, int) else None,
    }
    location = as_line(value_at(item, "categories", "location"))
    return NewJob(location=location, description=text, url=as_line(item.get("hostedUrl")), fields=fields)


def _ashby(item: dict[str, Any]) -> NewJob:
    text = as_markdown(item.get("descriptionHtml") or item.get("descriptionPlain"))
    parts = as_list(value_at(item, "compensation", "summaryComponents"))
    base = next((one for one in parts if value_at(one, "compensationType") == "Salary"), None)
    summary = read_salary(as_line(value_at(item, "compensation", "scrapeableCompensationSalarySummary")))
    fields = {
        "remote": checked_remote(as_line(item.get("workplaceType")), text),
        "salary": salary_at(base, "minValue", "maxValue", "currencyCode", "interval") or str(summary or ""),
        "employment_type": employment_type_in(as_line(item.get("employmentType"))),
        "posted": as_line(item.get("publishedAt"))[:10],
    }
    location = as_line(item.get("location"))
    return NewJob(location=location, description=text, url=as_line(item.get("jobUrl")), fields=fields)


def _arbeitnow(item: dict[str, Any]) -> NewJob:
    text = as_markdown(item.get("description"))
    kinds = (employment_type_in(as_line(kind)) for kind in as_list(item.get("job_types")))
    fields = {
        "remote": checked_remote("remote", text) if item.get("remote") is True else None,
        "employment_type": next(filter(None, kinds), None),
        "more_skills": [tag for one in as_list(item.get("tags"))[:20] if (tag := as_line(one)[:128])],
        "posted": _day(item.get("created_at")),
    }
    company, location = as_line(item.get("company_name")), as_line(item.get("location"))
    url = f"https://arbeitnow.com/view/{item['slug']}"
    return NewJob(company=company, location=location, description=text, url=url, fields=fields)
