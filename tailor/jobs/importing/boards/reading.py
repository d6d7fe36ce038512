"""What each board's fields say of a job. Any of them may be missing, null or of another type."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from typing import Any

from tailor.jobs.importing.boards.addresses import BoardAddress
from tailor.jobs.importing.html_to_markdown import as_line, as_list, as_markdown, salary_at, value_at
from tailor.jobs.importing.json_ld import from_json_ld
from tailor.jobs.importing.new_job import NewJob, joined_places
from tailor.jobs.posting.details import checked_remote
from tailor.jobs.posting.patterns import employment_type_in
from tailor.language.money import Salary, read_salary

Item = dict[str, Any]


def as_posting(board: BoardAddress, item: Item) -> NewJob:
    """The lists of Workday and SmartRecruiters have no descriptions."""
    posting = _READERS[board.provider](item, board)
    posting.position = posting.position or as_line(item.get("title") or item.get("text") or item.get("name"))
    posting.fields["source"] = board.provider
    return posting


def name_after_board(posting: NewJob, name: str) -> NewJob:
    """For a board that names no employer. The name in its address counts once the description spells it."""
    if not posting.company and (letters := re.findall(r"[^\W_]", name)):
        spelled = re.findall(rf"(?i)\b{'[ .&-]{0,3}'.join(letters)}\b", posting.description)
        posting.company = next((one for one in spelled if not one.islower()), "")
        posting.fields["company_guess"] = None if posting.company else name.replace("-", " ").title()
    return posting


def _text(item: Any, *path: str) -> str:
    return as_line(value_at(item, *path))


def _day(seconds: Any) -> str | None:
    is_a_time = isinstance(seconds, int | float) and 0 < seconds < 1e10
    return datetime.fromtimestamp(seconds, UTC).date().isoformat() if is_a_time else None


def _address(place: Any, *keys: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, (_text(place, key) for key in keys))))


def _sections(sections: Iterable[tuple[str, Any]]) -> str:
    texts = ((title, as_markdown(markup)) for title, markup in sections)
    return "\n\n".join(f"### {title}\n{text}" if title else text for title, text in texts if text)


def _way_of_working(description: str, **flags: Any) -> str | None:
    return checked_remote(next((way for way, flag in flags.items() if flag is True), ""), description)


def _greenhouse(item: Item, board: BoardAddress) -> NewJob:
    offices = (_text(one, "location") for one in as_list(item.get("offices")))
    pay = next(iter(as_list(item.get("pay_input_ranges"))), None)
    low, high = (
        cents / 100 if isinstance(cents := value_at(pay, key), int) else None for key in ("min_cents", "max_cents")
    )
    salary = str(Salary(low, high, _text(pay, "currency_type")[:3] or None)) if low or high else ""
    return NewJob(
        company=_text(item, "company_name"),
        location=joined_places([_text(item, "location", "name"), *offices]),
        description=as_markdown(item.get("content")),
        url=_text(item, "absolute_url"),
        fields={"posted": _text(item, "first_published")[:10], "salary": salary},
    )


def _lever(item: Item, board: BoardAddress) -> NewJob:
    lists = ((_text(one, "text"), value_at(one, "content")) for one in as_list(item.get("lists")))
    text = _sections([("", item.get("description")), *lists, ("", item.get("additional"))])
    created = item.get("createdAt")
    fields = {
        "remote": checked_remote(_text(item, "workplaceType"), text),
        "salary": salary_at(item.get("salaryRange"), "min", "max", "currency", "interval"),
        "employment_type": employment_type_in(_text(item, "categories", "commitment")),
        "posted": _day(created / 1000) if isinstance(created, int) else None,
    }
    places = [value_at(item, "categories", "location"), *as_list(value_at(item, "categories", "allLocations"))]
    return NewJob("", "", joined_places(map(as_line, places)), text, _text(item, "hostedUrl"), fields=fields)


def _ashby(item: Item, board: BoardAddress) -> NewJob:
    text = as_markdown(item.get("descriptionHtml") or item.get("descriptionPlain"))
    parts = as_list(value_at(item, "compensation", "summaryComponents"))
    base = next((one for one in parts if value_at(one, "compensationType") == "Salary"), None)
    summary = read_salary(_text(item, "compensation", "scrapeableCompensationSalarySummary"))
    # `isRemote` is true of hybrid jobs too, so it counts only where nothing else is said.
    way = _text(item, "workplaceType") or ("remote" if item.get("isRemote") is True else "")
    fields = {
        "remote": checked_remote(way, text),
        "salary": salary_at(base, "minValue", "maxValue", "currencyCode", "interval") or str(summary or ""),
        "employment_type": employment_type_in(_text(item, "employmentType")),
        "posted": _text(item, "publishedAt")[:10],
    }
    places = (_text(one, "location") for one in (item, *as_list(item.get("secondaryLocations"))))
    url = _text(item, "jobUrl") or f"https://jobs.ashbyhq.com/{board.board}/{_text(item, 'id')}"
    return NewJob("", "", joined_places(places), text, url, fields=fields)


def _workday(item: Item, board: BoardAddress) -> NewJob:
    """Its `hiringOrganization` is a legal entity such as `2100 Acme USA`, which no letter should name."""
    job, path = item.get("jobPostingInfo") or item, _text(item, "externalPath") or f"/job/{board.job}"
    text = as_markdown(value_at(job, "jobDescription"))
    listed = re.sub(r"^\d+ \w+$", "", _text(job, "locationsText"))  # As in `3 Locations`.
    places = [_text(job, "location") or listed, *map(as_line, as_list(value_at(job, "additionalLocations")))]
    fields = {
        "remote": checked_remote(_text(job, "remoteType"), text),
        "employment_type": employment_type_in(_text(job, "timeType")),
        "posted": _text(job, "startDate")[:10],
    }
    url = f"https://{board.region}.myworkdayjobs.com/{board.board}{path}"
    return NewJob(_text(job, "title"), "", joined_places(places), text, url, fields=fields)


def _smartrecruiters(item: Item, board: BoardAddress) -> NewJob:
    keys = ("companyDescription", "jobDescription", "qualifications", "additionalInformation")
    sections, place = [value_at(item, "jobAd", "sections", key) for key in keys], item.get("location")
    text = _sections((_text(one, "title"), value_at(one, "text")) for one in sections)
    fields = {
        "remote": _way_of_working(text, hybrid=value_at(place, "hybrid"), remote=value_at(place, "remote")),
        "employment_type": employment_type_in(_text(item, "typeOfEmployment", "label")),
        "posted": _text(item, "releasedDate")[:10],
        "closed": item.get("active") is False or None,
    }
    town = ", ".join(filter(None, (_address(place, "city", "region"), _text(place, "country").upper())))
    url = f"https://jobs.smartrecruiters.com/{board.board}/{_text(item, 'id')}"
    return NewJob("", _text(item, "company", "name"), _text(place, "fullLocation") or town, text, url, fields=fields)


def _workable(item: Item, board: BoardAddress) -> NewJob:
    text = _sections([("", item.get("description")), ("Requirements", item.get("requirements"))])
    further = (_address(one, "city", "region", "country") for one in as_list(item.get("locations")))
    fields = {
        "remote": _way_of_working(text, remote=item.get("telecommuting")),
        "employment_type": employment_type_in(_text(item, "employment_type")),
        "posted": _text(item, "published_on")[:10],
    }
    places = joined_places([_address(item, "city", "state", "country"), *further])
    url = f"https://apply.workable.com/{board.board}/j/{_text(item, 'shortcode')}"  # Its own `url` names no board.
    return NewJob("", _text(item, "company"), places, text, url, fields=fields)


def _personio(item: Item, board: BoardAddress) -> NewJob:
    text = _sections((_text(one, "name"), value_at(one, "value")) for one in as_list(item.get("jobDescriptions")))
    fields = {
        "salary": salary_at(item.get("salaryInformation"), "min", "max", "currencyCode", "type"),
        "employment_type": employment_type_in(_address(item, "employmentType", "schedule")),
        "posted": _text(item, "createdAt")[:10],
    }
    places = joined_places(map(as_line, (item.get("office"), *as_list(item.get("additionalOffices")))))
    url = f"https://{board.board}.jobs.personio.{board.region}/job/{_text(item, 'id')}"
    return NewJob("", _text(item, "subcompany"), places, text, url, fields=fields)


def _recruitee(item: Item, board: BoardAddress) -> NewJob:
    text = _sections([("", item.get("description")), ("Requirements", item.get("requirements"))])
    further = (_address(one, "city", "country") for one in as_list(item.get("locations")))
    fields = {
        "remote": _way_of_working(
            text, hybrid=item.get("hybrid"), remote=item.get("remote"), onsite=item.get("on_site")
        ),
        "salary": salary_at(item.get("salary"), "min", "max", "currency", "period"),
        "employment_type": employment_type_in(_text(item, "employment_type_code").replace("_", " ")),
        "posted": _text(item, "published_at")[:10],
    }
    places = joined_places([_address(item, "city", "country") or _text(item, "location"), *further])
    url = f"https://{board.board}.recruitee.com/o/{_text(item, 'slug')}"  # `careers_url` may be the employer's own.
    return NewJob("", _text(item, "company_name"), places, text, url, fields=fields)


def _teamtailor(item: Item, board: BoardAddress) -> NewJob:
    data = item.get("_jobposting")
    posting = from_json_ld(data if isinstance(data, dict) else {}, date.min)
    posting.description = as_markdown(item.get("content_html")) or posting.description
    path = re.search(r"/jobs/\d+[\w-]*", _text(item, "url"))
    posting.url = f"https://{board.board}.teamtailor.com{path[0]}" if path else ""
    return posting


def _arbeitnow(item: Item, board: BoardAddress) -> NewJob:
    text = as_markdown(item.get("description"))
    kinds = (employment_type_in(as_line(kind)) for kind in as_list(item.get("job_types")))
    fields = {
        "remote": _way_of_working(text, remote=item.get("remote")),
        "employment_type": next(filter(None, kinds), None),
        "more_skills": [tag for one in as_list(item.get("tags"))[:20] if (tag := as_line(one)[:128])],
        "posted": _day(item.get("created_at")),
    }
    url = f"https://arbeitnow.com/view/{item['slug']}"
    return NewJob("", _text(item, "company_name"), _text(item, "location"), text, url, fields=fields)


_READERS: dict[str, Callable[[Item, BoardAddress], NewJob]] = {
    read.__name__[1:]: read
    for read in (
        _greenhouse,
        _lever,
        _ashby,
        _workday,
        _smartrecruiters,
        _workable,
        _personio,
        _recruitee,
        _teamtailor,
        _arbeitnow,
    )
}
