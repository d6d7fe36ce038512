"""Listing, searching and finding jobs in the index."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tailor.jobs.job import Job
from tailor.language.words import fold
from tailor.workspace.notices import Notice

SEARCH_WEIGHTS = {
    "position": 8,
    "company": 6,
    "skills": 4,
    "location": 4,
    "seniority": 2,
    "employment_type": 2,
    "industry": 2,
    "status": 1,
    "description": 1,
    "notes": 1,
    "custom": 1,
}
"""The fields of a search, with their weights."""

_DECODER = msgspec.json.Decoder(Job)


@dataclass(frozen=True)
class JobFilter:
    statuses: Sequence[str] = ()
    remote: Sequence[str] = ()
    company: str = ""
    paths: Sequence[str] = ()

    def as_sql(self) -> tuple[str, list[str]]:
        companies = [fold(self.company)] if self.company else []
        lists = {"status": self.statuses, "remote": self.remote, "company": companies, "path": self.paths}
        conditions = [f"{column} IN ({', '.join('?' * len(values))})" for column, values in lists.items() if values]
        return " AND ".join(conditions) or "1", [value for values in lists.values() for value in values]


class IndexQueries:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def jobs_with(self, column: str, value: object, limit: int = -1) -> list[Job]:
        """`column` is `id`, `link`, `text` or `company`."""
        return self._jobs(f"{column} = ? ORDER BY row LIMIT ?", [value, limit])

    def paths_with_id(self, job_id: int) -> list[str]:
        rows = self._database.execute("SELECT path FROM jobs WHERE id = ? ORDER BY path", [job_id])
        return [path for (path,) in rows]

    def highest_id(self) -> int:
        return int(self._database.execute("SELECT max(id) FROM jobs").fetchone()[0] or 0)

    def errors(self) -> list[str]:
        rows = self._database.execute("SELECT path, error FROM jobs WHERE error IS NOT NULL ORDER BY path LIMIT 20")
        return [Notice("job_unreadable", error, tracker_path=path) for path, error in rows]

    def listed(self, wanted: JobFilter, before: str | None = None, limit: int = -1) -> list[tuple[str, Job]]:
        """The newest first, each with its place in that order."""
        condition, values = wanted.as_sql()
        query = f"SELECT place, job FROM jobs WHERE {condition} AND place < ? ORDER BY place DESC LIMIT ?"
        rows = self._database.execute(query, [*values, before or "~", limit])
        return [(place, _DECODER.decode(job)) for place, job in rows]

    def count(self, wanted: JobFilter) -> int:
        condition, values = wanted.as_sql()
        query = f"SELECT count(*) FROM jobs WHERE place IS NOT NULL AND {condition}"
        return int(self._database.execute(query, values).fetchone()[0])

    def search(self, terms: Sequence[str], limit: int) -> tuple[int, bool, list[tuple[Job, float, list[str]]]]:
        """Find the jobs that have all the terms or, if there are none, any of them.

        Returns their number, whether they have all the terms, and the best ones with their scores and matching fields.
        """
        forms = [[term, f"{term}s"] if len(term) > 2 else [term] for term in terms]
        either = ['("' + '" OR "'.join(one) + '")' for one in forms]
        for query in dict.fromkeys((" AND ".join(either), " OR ".join(either))):
            if count := self._database.execute("SELECT count(*) FROM words WHERE words MATCH ?", [query]).fetchone()[0]:
                break
        weights = ", ".join(map(str, SEARCH_WEIGHTS.values()))
        ranked = f"SELECT rowid, bm25(words, {weights}) FROM words WHERE words MATCH ? ORDER BY 2, 1 LIMIT ?"
        wanted = {form for one in forms for form in one}
        found = []
        for row, score in self._database.execute(ranked, (query, limit)).fetchall():
            texts = self._database.execute("SELECT * FROM words WHERE rowid = ?", [row]).fetchone()
            fields = [
                name for name, text in zip(SEARCH_WEIGHTS, texts, strict=True) if not wanted.isdisjoint(text.split())
            ]
            found += [(job, -score, fields) for job in self._jobs("row = ?", [row])]
        return count, query == " AND ".join(either), found

    def matches(self, wanted: JobFilter) -> dict[str, bytes]:
        """What `keep_matches` was given, for the notes that have not changed since."""
        condition, values = wanted.as_sql()
        rows = self._database.execute(f"SELECT path, match FROM jobs WHERE match NOT NULL AND {condition}", values)
        return dict(rows)

    def _jobs(self, condition: str, values: list[Any]) -> list[Job]:
        rows = self._database.execute(f"SELECT job FROM jobs WHERE job IS NOT NULL AND {condition}", values)
        return [_DECODER.decode(job) for (job,) in rows]
