"""`data/capture/jobs.db`: a scraper's database of postings. If it exists, finalizing a resume updates it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tailor.jobs.status import read_status
from tailor.jobs.tracker import Tracker
from tailor.language.words import fold
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.notices import Notice
from tailor.workspace.storage.databases import open_existing

DEFAULT_PATH = "data/capture/jobs.db"
_WRITTEN = "resume_written"


@dataclass(frozen=True)
class CapturedJob:
    """A row of the table `jobs`, inside a transaction."""

    connection: sqlite3.Connection
    row: dict[str, object]

    def agrees_with(self, tracker: Tracker) -> bool:
        """An id alone proves nothing: a hand-written tracker may use one that the scraper gave to another job."""
        company, url = (str(self.row.get(column) or "") for column in ("company", "url"))
        same_company = bool(fold(company)) and fold(company) == fold(tracker.company)
        return same_company or (bool(url) and url.strip().rstrip("/") == tracker.reference_link.rstrip("/"))

    def is_behind(self, pdf_path: str) -> bool:
        status = str(self.row.get("status") or "")
        if status == _WRITTEN:
            return self.row.get("resume_pdf_path", pdf_path) != pdf_path
        return not read_status(status).sent

    def mark_written(self, pdf_path: str, run_id: str, now: datetime) -> None:
        moment = now.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        attempts = str(self.row.get("attempt_count"))
        values = {
            "status": _WRITTEN,
            "resume_pdf_path": pdf_path,
            "resume_written_at": moment,
            "updated_at": moment,
            "run_id": run_id,
            "attempt_count": (int(attempts) if attempts.isdecimal() else 0) + 1,
            "last_error": None,
        }
        present = {column: value for column, value in values.items() if column in self.row}
        if present:
            assignments = ", ".join(f"{column} = ?" for column in present)
            self.connection.execute(f"UPDATE jobs SET {assignments} WHERE id = ?", [*present.values(), self.row["id"]])


@contextmanager
def captured_job(path: Path, name: str, job_id: int | None, *, write: bool) -> Iterator[CapturedJob | None]:
    """The row with this id, if there is one. Changes to it are committed only if the block succeeds."""
    if job_id is None or not path.is_file():
        yield None
        return
    try:
        with open_existing(path, write=write, isolation_level=None) as connection:
            connection.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
            yield _find(connection, job_id)
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        message = f"Cannot update {name}: {error}. Close what has it open, or repair it, and finalize again."
        raise TailorError(Code.INTERNAL_ERROR, Notice("capture_database_unusable", message), retryable=True) from None


def _find(connection: sqlite3.Connection, job_id: int) -> CapturedJob | None:
    columns = [column[1].lower() for column in connection.execute("PRAGMA table_info(jobs)")]
    row = connection.execute("SELECT * FROM jobs WHERE id = ?", [job_id]).fetchone() if "id" in columns else None
    return CapturedJob(connection, dict(zip(columns, row, strict=False))) if row else None


def highest_id(path: Path) -> int:
    """Returns 0 if the database or its table is missing."""
    if path.is_file():
        with suppress(sqlite3.Error), open_existing(path) as connection:
            return int(connection.execute("SELECT max(id) FROM jobs WHERE typeof(id) = 'integer'").fetchone()[0] or 0)
    return 0
