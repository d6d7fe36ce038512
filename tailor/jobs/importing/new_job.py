"""A job on its way in, from whatever source, and the note that it becomes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from tailor.jobs.job import DATE_FIELDS
from tailor.jobs.note_text import as_description
from tailor.jobs.posting.details import Details, Remote
from tailor.jobs.posting.header import PostingHeader, read_header
from tailor.language.dates import iso_date
from tailor.language.money import Salary, read_salary
from tailor.language.words import has_phrase, one_line
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.notices import Notice, NoticeText
from tailor.workspace.text import tidy
from tailor.workspace.yaml_text import inline_yaml

MAX_DESCRIPTION = 200_000
NAME_FIELDS = ("position", "company", "location")
_LONGEST_FIELD = 500
_MOST_PLACES = 10


class NoPosting(TailorError):
    def __init__(self, cause: str, *, is_closed: bool = False) -> None:
        super().__init__(Code.VALIDATION_ERROR, cause)
        self.is_closed = is_closed


@dataclass
class NewJob:
    position: str = ""
    company: str = ""
    location: str = ""
    description: str = ""
    """Markdown."""
    url: str = ""
    job_db_id: int | None = None
    """The id that it had at its source. It keeps that id if no other job has it."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Further front matter."""
    notes: str = ""
    guessed: frozenset[str] = frozenset()
    """Which of position, company and location were read from the description."""
    warnings: list[NoticeText] = field(default_factory=list)

    def completed(self) -> "NewJob":
        """A tidied copy. Names that the source did not give are read from the top of the description."""
        if len(self.description) > MAX_DESCRIPTION:
            raise invalid(
                Notice(
                    "description_too_long",
                    f"The description is longer than the limit of {MAX_DESCRIPTION:,} characters. Shorten it.",
                    limit=MAX_DESCRIPTION,
                )
            )
        names: dict[str, Any] = {name: one_line(getattr(self, name))[:_LONGEST_FIELD] for name in NAME_FIELDS}
        posting = replace(self, **names, description=clean_text(self.description), fields=dict(self.fields))
        if posting.description and not all(names.values()):
            posting.take_names(read_header(posting.description))
        settled = [f"{name}_guess" for name in NAME_FIELDS if getattr(posting, name)]
        fields = {key: one_line(one)[:2000] if isinstance(one, str) else one for key, one in posting.fields.items()}
        fields = {key: one for key, one in fields.items() if key not in settled}
        fields = {key: value for key, value in fields.items() if value not in (None, "", [])}
        warnings: list[str] = self.warnings + [
            Notice(
                "date_kept_as_typed",
                f"`{key}: {fields[key]}` is kept as it is, but is no clear date, or could mean two days. "
                "Write it as 2026-03-14.",
                field=key,
                typed=str(fields[key]),
            )
            for key in DATE_FIELDS
            if key in fields and not iso_date(str(fields[key]))
        ]
        return replace(posting, fields=fields, warnings=warnings)

    def take_names(self, header: PostingHeader) -> None:
        """For those that it lacks. One that is only a guess is kept apart, so that no letter has it."""
        for name, is_sure in zip(NAME_FIELDS, (header.is_position_sure, header.is_company_sure, True), strict=True):
            if (value := getattr(header, name)) and not getattr(self, name):
                if is_sure:
                    setattr(self, name, value)
                    self.guessed |= {name}
                elif not self.fields.get(f"{name}_guess"):
                    self.fields[f"{name}_guess"] = value

    def filled_from(self, other: "NewJob") -> "NewJob":
        texts = {name: getattr(self, name) or getattr(other, name) for name in (*NAME_FIELDS, "description")}
        fields = other.fields | {key: value for key, value in self.fields.items() if value}
        return replace(self, **texts, fields=fields, warnings=other.warnings)

    def remote_and_salary(self) -> tuple[Remote, Salary | None]:
        details = Details(self.position, self.location, self.description)
        salary = read_salary(self.fields.get("salary") or "") or details.salary("")
        return self.fields.get("remote") or details.remote, salary

    def front_matter(self) -> dict[str, Any]:
        names = {"company": self.company, "position": self.position, "status": "New", "location": self.location}
        values = {**names, "reference_link": self.url, **self.fields}
        values |= {key: date.fromisoformat(day) for key in DATE_FIELDS if (day := iso_date(str(values.get(key, ""))))}
        return {key: value for key, value in values.items() if value != ""}

    def as_note(self, job_id: int, own_headings: tuple[str, ...]) -> bytes:
        lines = [f"{key}: {inline_yaml(value)}" for key, value in {"job_db_id": job_id, **self.front_matter()}.items()]
        description = as_description(self.description, own_headings)
        body = ["## Job Description", description, "", "## Notes", clean_text(self.notes)]
        return "\n".join(["---", *lines, "---", *body]).rstrip("\n").encode() + b"\n"


def joined_places(places: Iterable[str]) -> str:
    """A place that only repeats an earlier one's town is left out."""
    kept: list[str] = []
    for place in filter(None, places):
        if not any(has_phrase(other, place.partition(",")[0]) for other in kept[:_MOST_PLACES]):
            kept.append(place)
    more = f" and {len(kept) - _MOST_PLACES} more" if kept[_MOST_PLACES:] else ""
    return "; ".join(kept[:_MOST_PLACES]) + more


def clean_text(text: str) -> str:
    text = tidy(text.encode("utf-8", "replace").decode()).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]", " ", text).replace("\xa0", " ")
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
