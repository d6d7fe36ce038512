"""A posting from the schema.org data in a page."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from tailor.jobs.importing.html_to_markdown import as_line, as_list, as_markdown, value_at
from tailor.jobs.importing.links import identify_link
from tailor.jobs.importing.new_job import NewJob, NoPosting, joined_places
from tailor.jobs.posting.details import checked_remote
from tailor.jobs.posting.patterns import employment_type_in
from tailor.language.money import Salary, read_salary, salary_of
from tailor.language.words import fold

_COUNTRIES_THAT_MEAN_ANYWHERE = 100


def posting_data(page: Any, url: str) -> dict[str, Any] | None:
    """A value that only refers to another thing, by its `@id`, is replaced with that."""
    things = list(_things_in(page))
    by_id = {as_line(one["@id"]): one for one in things if "@id" in one and len(one) > 2}
    postings = [one for one in things if any(str(kind).endswith("JobPosting") for kind in as_list(one.get("@type")))]
    data = _choose_posting(postings, url)
    return data and {key: by_id.get(as_line(value_at(value, "@id")), value) for key, value in data.items()}


def _things_in(page: Any) -> Iterator[dict[str, Any]]:
    for script in page.xpath("//script[contains(translate(@type, 'LDJSON', 'ldjson'), 'ld+json')]"):
        queue = [_parse_block(script.text or "")]
        while queue:
            value = queue.pop()
            if isinstance(value, dict):
                yield value
            if isinstance(value, dict | list):
                queue += reversed(list(value.values() if isinstance(value, dict) else value))


def _parse_block(block: str) -> Any:
    """A broken block is mended if that is easy, and otherwise gives None, so that it does not hide the next."""
    block = re.sub(r"^\s*(?://\s*)?(?:<!--|<!\[CDATA\[)|(?://\s*)?(?:-->|\]\]>);?\s*$", "", block).strip().rstrip(";")
    for text in (block, re.sub(r",\s*([}\]])", r"\1", re.sub(r'\\([^"\\/bfnrtu])', r"\1", block))):
        with suppress(ValueError, RecursionError):
            return json.loads(text, strict=False)
    return None


def _choose_posting(postings: list[dict[str, Any]], url: str) -> dict[str, Any] | None:
    distinct = list({(as_line(one.get("title")), as_line(one.get("url"))): one for one in reversed(postings)}.values())
    named = [one for one in distinct if url and identify_link(as_line(one.get("url"))) == identify_link(url)]
    if len(distinct) > 1 and len(named) != 1:
        titles = "; ".join(as_line(one.get("title"))[:60] for one in distinct[::-1][:3])
        raise NoPosting(f"the page lists {len(distinct)} jobs ({titles}...), and is not the page of one")
    return next(iter(named or distinct), None)


def from_json_ld(data: dict[str, Any], today: date) -> NewJob:
    description = as_markdown(data.get("description"))
    for key in ("responsibilities", "qualifications", "skills"):
        more = "\n".join(as_markdown(one) for one in as_list(data.get(key)) if isinstance(one, str))
        if description and fold(more)[:60] not in fold(description):
            description += f"\n\n### {key.title()}\n{more}"
    closes = _date(data.get("validThrough"))
    is_remote = "TELECOMMUTE" in str(data.get("jobLocationType")).upper()
    months = as_line(value_at(data, "experienceRequirements", "monthsOfExperience"))
    fields = {
        "remote": checked_remote("remote", description) if is_remote else None,
        "salary": str(_salary(data.get("baseSalary"), as_line(data.get("salaryCurrency"))) or ""),
        "employment_type": employment_type_in(_first_of(data.get("employmentType"))),
        "industry": _first_of(data.get("industry")),
        "years_wanted": int(months) // 12 or None if months.isdecimal() and len(months) < 4 else None,
        "posted": _date(data.get("datePosted")),
        "closes": closes,
        "closed": bool(closes and closes < today.isoformat()),
    }
    company = _name(data.get("hiringOrganization"))
    title = as_line(data.get("title") or data.get("name")).removeprefix(f"{company}: ")
    places = [one for one in dict.fromkeys(map(_place, as_list(data.get("jobLocation")))) if one and one != company]
    location = joined_places(places)
    if len(places) > _COUNTRIES_THAT_MEAN_ANYWHERE:
        location, fields["remote"] = "Anywhere", "remote"
    if re.match(r"[A-Z]{0,3}\d{3,}[ -]+[A-Z]\w* \w", company):  # Workday names a legal entity, such as `2100 Acme USA`.
        company, fields["company_guess"] = "", company
    return NewJob(title, company, location, description, as_line(data.get("url")), fields=fields)


def _first_of(values: Any) -> str:
    return next(map(as_line, as_list(values)), "")


def _name(thing: Any) -> str:
    return as_line(value_at(thing, "name") or thing)


def _place(location: Any) -> str:
    address = value_at(location, "address") or location
    parts = (value_at(address, key) for key in ("addressLocality", "addressRegion", "addressCountry"))
    named = dict.fromkeys(filter(None, map(_name, parts)))
    return ", ".join(named) or as_line(address) or as_line(value_at(location, "name"))


def _salary(pay: Any, currency: str) -> Salary | None:
    if isinstance(pay, str):
        return read_salary(pay)
    amounts = value_at(pay, "value")
    if not isinstance(amounts, dict):
        amounts = pay if isinstance(pay, dict) else {"value": pay}
    low, high = (as_line(amounts.get(key) or amounts.get("value")) for key in ("minValue", "maxValue"))
    unit = as_line(amounts.get("unitText") or value_at(pay, "unitText"))
    return salary_of(low, high, as_line(value_at(pay, "currency")) or currency, unit)


def _date(value: Any) -> str | None:
    return found[0] if (found := re.match(r"\d{4}-\d\d-\d\d", as_line(value))) else None
