"""Many jobs at once: a list of links, CSV, JSON, or the `jobs` table of a scraper's database."""

import csv
import io
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from tailor.jobs.importing.html_to_markdown import as_line, as_markdown, salary_at
from tailor.jobs.importing.links import identify_link, read_link
from tailor.jobs.importing.new_job import NewJob
from tailor.jobs.importing.spreadsheets import first_sheet_as_csv
from tailor.jobs.job import DATE_FIELDS, is_yes
from tailor.jobs.posting.details import checked_remote
from tailor.jobs.posting.patterns import employment_type_in
from tailor.jobs.status import read_status
from tailor.jobs.tracker import MAX_JOB_ID
from tailor.language.dates import iso_date
from tailor.language.money import salary_of
from tailor.language.words import fold, parse_word_list
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.package_data import shipped_toml
from tailor.workspace.storage.databases import open_existing
from tailor.workspace.text import decode, tidy

MAX_ROWS = 20_000
_NUMBERED_DAY = re.compile(r"(\d\d?)/(\d\d?)/(?:20)?(\d\d)(?:,? [\d:]+\s?([AP]M)?)?")
_LINKED = re.compile(r"\[([^\n]*)\]\((https?://\S+)\)")
_NOTHING = ("", "nan", "null", "none", "n/a", "na", "-", "–", "tbd")
_PAY_PARTS = ("min", "max", "currency", "period")
_PROBLEM = "problem"
"""The key under which a row that cannot be read holds its error."""

ImportRow = tuple[str, dict[str, Any]]
"""Where the row is in its file, and its values by column."""


def rows_of_text(data: bytes, name: str) -> list[ImportRow]:
    if data.startswith(b"PK\x03\x04"):
        data = first_sheet_as_csv(data, name, MAX_ROWS + 20)
    text = re.sub(r"\A```\w*|```\s*\Z", "", tidy(decode(data, name).text))
    if text.lstrip()[:1] in ("[", "{") and not re.match(r"\s*\[[^\]\n]*\]\(", text):
        return _require_row_count(_json_rows(text, name), name)
    if re.match(r"\s*<(?:\?xml|[\w-]+[\s>])", text):
        raise invalid(
            Notice("table_unreadable", f"{name} is XML. Give a CSV or JSON table, or a list of links.", name=name)
        )
    rows = _csv_rows(text, name)
    return _require_row_count(_link_rows(text, name) if rows is None else rows, name)


def is_a_database(path: Path) -> bool:
    return _first_bytes(path).startswith(b"SQLite format 3\0")


def holds_many_jobs(path: Path) -> bool:
    """Whether the file is a table or a list of links, and not the text or page of one posting."""
    if is_a_database(path) or path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl", ".xlsx"):
        return True
    top = _first_bytes(path).replace(b"\0", b"").splitlines()[:50]
    lines = [line.split() for line in top if line.strip() and b"# " not in line[:5]]
    links = [words for words in lines if len(words) <= 2 and b"://" in words[-1]]
    return len(links) > len(lines) / 2


def _first_bytes(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(8000)
    return b""


def rows_of_database(path: Path, name: str) -> list[ImportRow]:
    try:
        with open_existing(path) as database:
            database.text_factory = lambda data: data.decode("utf-8", "replace")
            cursor = database.execute(f"SELECT * FROM jobs LIMIT {MAX_ROWS + 1}")
            columns = ["job_db_id" if one[0].lower() == "id" else one[0] for one in cursor.description]
            rows = (dict(zip(columns, row, strict=True)) for row in cursor)
            return _require_row_count([(f"{name}, id {row.get('job_db_id')}", row) for row in rows], name)
    except sqlite3.Error as error:
        raise invalid(
            Notice("table_unreadable", f"{name} cannot be read: {error}. It needs a table `jobs`.", name=name)
        ) from None


def _require_row_count(rows: list[ImportRow], name: str) -> list[ImportRow]:
    if not rows:
        raise invalid(Notice("table_is_empty", f"{name} has no jobs.", name=name))
    if len(rows) > MAX_ROWS:
        raise invalid(Notice("table_too_long", f"{name} has more than the limit of {MAX_ROWS:,} jobs.", limit=MAX_ROWS))
    return rows


def _json_rows(text: str, name: str) -> list[ImportRow]:
    lines = text.strip().split("\n")
    is_jsonl = lines[0].startswith("{") and text.count("\n{") == len(lines) - 1 and re.search(r"\}\s*\n\s*\{", text)
    try:
        value = [json.loads(line) for line in lines] if is_jsonl else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise invalid(Notice("table_unreadable", f"{name} is not valid JSON: {error}.", name=name)) from None
    if isinstance(value, dict):
        lists = (value[key] for key in ("jobs", "data", "results", "items") if isinstance(value.get(key), list))
        value = next(lists, [value])
    items = (item if isinstance(item, dict) else {"url": item} for item in value)
    return [(f"{name}, item {number}", item) for number, item in enumerate(items, start=1)]


def _csv_rows(text: str, name: str) -> list[ImportRow] | None:
    """The header is the top line, with the separator, that names the most known columns. None if no line names any."""
    csv.field_size_limit(len(text) + (1 << 17))
    lines = text.split("\n")
    known_counts = {}
    for (index, line), separator in product(enumerate(lines[:10]), ",;\t|"):
        cells = next(csv.reader([line], delimiter=separator), [])
        known_counts[index, separator] = sum(bool(_field_of_column(cell)) for cell in cells)
    start, separator = max(known_counts, key=lambda choice: known_counts[choice])
    if not known_counts[start, separator]:
        return None
    reader = csv.reader(io.StringIO("\n".join(lines[start:])), delimiter=separator, skipinitialspace=True)
    header = next(reader)
    rows: list[ImportRow] = []
    place = f"{name}, line {start + 2}"
    for cells in reader:
        is_a_sum = re.fullmatch(r"(?:totals?|sum|summe|gesamt)[\d ]*", fold(" ".join(cells)))
        if any(map(str.strip, cells[len(header) :])):
            problem = Notice(
                "row_has_extra_cells",
                f'It has more cells than columns. Put "double quotes" round one that holds `{separator}`.',
            )
            rows.append((place, {_PROBLEM: invalid(problem)}))
        elif any(map(str.strip, cells)) and cells != header and not is_a_sum:
            values = (re.sub(r"^'(?=[=+@-])", "", cell) for cell in cells)  # Undo the escaping of formulas.
            rows.append((place, dict(zip(header, values, strict=False))))
        place = f"{name}, line {start + reader.line_num + 1}"
    _write_out_days([values for _, values in rows], [one for one in header if _field_of_column(one) in DATE_FIELDS])
    return rows


def _write_out_days(rows: list[dict[str, Any]], columns: list[str]) -> None:
    """`03/12/26` is read as the file's other days must be. A time with AM or PM, as LinkedIn's, has the month first."""
    cells = [(row, column, _NUMBERED_DAY.fullmatch(row.get(column, ""))) for row in rows for column in columns]
    days = [day for _, _, day in cells if day]
    is_day_first = any(int(day[1]) > 12 for day in days)
    is_month_first = any(int(day[2]) > 12 or (day[4] and not is_day_first) for day in days)
    for row, column, day in cells:
        if day and is_day_first != is_month_first:
            month, number = (day[1], day[2]) if is_month_first else (day[2], day[1])
            row[column] = iso_date(f"20{day[3]}-{month}-{number}") or day[0]


def _link_rows(text: str, name: str) -> list[ImportRow]:
    rows: list[ImportRow] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line and not line.startswith("#"):
            found = re.search(r"https?://[^\s<>\"]*[^\s<>\")]", line)
            rows.append((f"{name}, line {number}", {"url": found[0].rstrip(",;") if found else line}))
    if rows and not any(identify_link(row["url"]) for _, row in rows[:20]):
        raise invalid(
            Notice(
                "table_unreadable",
                f"{name} has neither links nor a header with a column such as `title`, `company` or `url`.",
                name=name,
            )
        )
    return rows


@lru_cache(maxsize=256)
def _field_of_column(column: str) -> str:
    words = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column[:100]))
    columns = shipped_toml(__file__, "tables.toml")["columns"]
    return next((key for key, names in columns.items() if words in parse_word_list(names)), "")


def posting_of_row(row: dict[str, Any]) -> NewJob:
    """Unknown columns become fields of the person's own, except those that only a scraper uses."""
    if isinstance(problem := row.get(_PROBLEM), TailorError):
        raise problem
    linked = {column: found for column, value in row.items() if (found := _LINKED.fullmatch(str(value)[:5000]))}
    row = row | {column: found[2 if _field_of_column(column) == "url" else 1] for column, found in linked.items()}
    known: dict[str, Any] = {}
    for column, value in row.items():
        key = _field_of_column(column)
        if key and str(value).strip().lower() not in _NOTHING:
            known.setdefault(key, _flatten(key, value))
    for column in (one for one in linked if _field_of_column(one) in ("position", "name") or "post" in fold(one)):
        known.setdefault("url", linked[column][2])
    row |= {column: found[2] for column, found in linked.items() if not _field_of_column(column)}
    if name := known.pop("name", None):  # The first column of a Notion table, whichever of the two that is.
        known.setdefault("company" if "position" in known else "position", name)

    def text(key: str) -> str:
        return str(known[key]).lower() if isinstance(known.get(key), bool) else as_line(known.get(key))

    description = re.sub(r"\\{1,2}([-+.&#()_*])", r"\1", as_markdown(str(known.get("description", ""))))
    posting = NewJob(text("position"), text("company"), text("location"), description)
    posting.notes = str(known.get("notes", ""))
    posting.url = read_link(str(known["url"])).shown if "url" in known else ""
    if not (posting.url or posting.position or posting.company or description):
        raise invalid(Notice("row_is_empty", "It has no link, title, company or description."))
    number = text("job_db_id").removesuffix(".0")
    if number.isdecimal() and len(number) < 17 and 0 < int(number) <= MAX_JOB_ID:
        posting.job_db_id = int(number)
    words = shipped_toml(__file__, "tables.toml")
    # A scraper writes false wherever the posting does not mention remote work, so that proves nothing.
    remote = "" if text("is_remote").lower() in ("false", "0", "no") else text("remote") or text("is_remote")
    posting.fields = dict(_own_fields(row)) | {key: text(key) for key in words["as_they_are"]}
    applied = fold(text("application_date"))
    if not re.search(r"\d", applied):  # It may be a column of yes and no.
        posting.fields["application_date"] = ""
    has_applied = is_yes(applied) or applied == "x" or bool(posting.fields["application_date"])
    outcome = words["statuses"].get(fold(text("outcome")), text("outcome"))
    status = outcome if read_status(outcome).sent else text("status") or ("Applied" if has_applied else "")
    posting.fields["outcome"] = "" if status == outcome else outcome
    is_a_scrapers = "payload_json" in row or "captured_at" in row  # There, it is the person who rejects.
    posting.fields |= {
        "status": "Passed over"
        if is_a_scrapers and status == "reject"
        else words["statuses"].get(fold(status), status),
        "remote": checked_remote(remote, description),
        "salary": str(salary_of(*map(text, _PAY_PARTS)) or text("salary")),
        "employment_type": employment_type_in(text("employment_type")),
    }
    return posting


def _flatten(key: str, value: Any) -> Any:
    """JSON nests a company's name, lists places, and gives pay in parts."""
    if isinstance(value, list):
        return "; ".join(filter(None, (as_line(_flatten("", one)) for one in value[:20] if not isinstance(one, list))))
    if isinstance(value, dict) and key == "salary":
        return salary_at(value, *_PAY_PARTS)
    if isinstance(value, dict):
        return value.get("name") or value.get("display_name") or ", ".join(filter(None, map(as_line, value.values())))
    return value


def _own_fields(row: dict[str, Any]) -> Iterator[tuple[str, str]]:
    passed_over = parse_word_list(shipped_toml(__file__, "tables.toml")["passed_over"])
    for column, value in list(row.items())[:100]:
        # A table's `Why` may be a private note or an agent's, and a tracker's `why` prints in the letter.
        key = "why_note" if fold(column) == "why" else fold(column).replace(" ", "_")
        if re.fullmatch(r"[^\W\d]\w{0,59}", key) and not _field_of_column(column) and fold(column) not in passed_over:
            yield key, str(value).lower() if isinstance(value, bool) else as_line(value)
