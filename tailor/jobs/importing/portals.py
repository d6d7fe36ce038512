"""The one job in a page of LinkedIn, Indeed, Workday or SEEK, or in its copied text, without the others around it."""

import re
from typing import Any

from tailor.jobs.importing.html_to_markdown import as_line, as_markdown
from tailor.jobs.importing.new_job import NAME_FIELDS, NewJob
from tailor.jobs.posting.details import checked_remote
from tailor.jobs.posting.header import PostingHeader, read_header, without_genders
from tailor.jobs.posting.patterns import employment_type_in
from tailor.language.gazetteer import countries_in
from tailor.language.money import find_salaries
from tailor.language.names import role_score
from tailor.language.words import has_phrase
from tailor.workspace.package_data import shipped_toml

_HAS_THE_CLASS = "contains(concat(' ', normalize-space(@class), ' '), concat(' ', $name, ' '))"
_MARKED = f"//*[@id=$name or @*[starts-with(name(), 'data-')]=$name or {_HAS_THE_CLASS}]"
_MOST_LINES_OF_TERMS = 14


def from_portal_page(page: Any) -> NewJob | None:
    from lxml.html import tostring

    def elements(names: str) -> list[Any]:
        return [found[0] for name in names.split() if (found := page.xpath(f"({_MARKED})[1]", name=name))]

    for marks in shipped_toml(__file__, "portals.toml")["pages"].values():
        if (described := elements(marks["description"])) and elements(marks.get("only_with", marks["description"])):
            names = {key: next(map(_text_of, elements(marks.get(key, ""))), "") for key in NAME_FIELDS}
            names["position"] = re.sub(r" ?- job post$", "", names["position"])
            names["location"] = re.split(" ?[·•] ?", names["location"].removeprefix("locations "))[0]
            description = as_markdown(tostring(described[0], encoding="unicode", with_tail=False))
            return _posting(names, description, " | ".join(map(_text_of, elements(marks["terms"]))))
    return None


def from_portal_text(text: str) -> NewJob | None:
    for marks in shipped_toml(__file__, "portals.toml")["texts"].values():
        start = re.search(rf"(?m)^(?:{marks['start']}) *\r?$", text)
        if not start or not re.search(marks.get("only_with", ""), text):
            continue
        above = "\n".join(filter(None, map(str.strip, text[: start.start()].split("\n")[-400:])))
        matches = [found for shape in marks["names"] for found in list(re.finditer(shape, above, re.MULTILINE))[-1:]]
        names = {key: value for found in reversed(matches) for key, value in found.groupdict().items()}
        description = re.split(rf"(?m)^(?:{marks['end']})", text[start.end() :])[0]
        if "position" not in names:
            return _with_unknown_header(above.split("\n"), description)
        own = above[min((found.start() for found in matches), default=len(above)) :].split("\n")
        terms = " | ".join(
            line for line in own[1:_MOST_LINES_OF_TERMS] if len(line) < 80 and line not in names.values()
        )
        names["location"] = names.get("location", "").partition(" • ")[0]
        description = re.sub(r"(?:\n(?:…|\.\.\.)? ?(?:See|Show) (?:more|less))+\s*\Z", "", description.strip())
        return _posting(names, description, terms)
    return None


def _with_unknown_header(above: list[str], description: str) -> NewJob:
    """A few lines above the text are its own. Of many, the last that look so only give guesses."""
    if len(above) < _MOST_LINES_OF_TERMS:
        return NewJob(description="\n".join([*above, description]))
    titles = [at for at, line in enumerate(above) if role_score(line) == 1 and len(line) < 80 and line[-1] not in "?."]
    header = read_header("\n".join(above[titles[-1] :])) if titles else PostingHeader()
    return NewJob(description=description, fields={"position_guess": header.position, "company_guess": header.company})


def _posting(names: dict[str, str], description: str, terms: str) -> NewJob:
    """`terms` are the tags above the description, such as pay and hours."""
    position, company, location = (names.get(key, "") for key in NAME_FIELDS)
    country = min(countries_in(location, guess=True), default="") if "$" in terms else ""
    salary = next((pay for text in terms.split(" | ") for pay, _, _ in find_salaries(text, country)), "")
    way = next(
        (way for way in ("hybrid", "remote", "on site") if has_phrase(terms.replace("remote type", ""), way)), ""
    )
    fields = {
        "remote": checked_remote(way, description),
        "employment_type": employment_type_in(terms),
        "salary": str(salary),
    }
    return NewJob(without_genders(position), company, location, description, fields=fields)


def _text_of(element: Any) -> str:
    return as_line(" ".join(element.xpath(".//text()[not(ancestor::style or ancestor::script)]")))
