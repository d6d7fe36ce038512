"""Who changed which file, when, and from what to what. The files stay the truth; this gives history and undo."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from tailor.workspace import writes
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.digests import ABSENT, digest, digest_of, file_digest
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.folder import MAX_FILE_BYTES, Workspace
from tailor.workspace.journal.journal_store import connect_journal

HAND_EDIT, BUILD, UNPLACED_TEXT = "hand_edit", "build", "unplaced_text"
"""The operations of changes that no request made."""
TAKEN_BACK = "taken_back"
"""In an undo's result, all the changes that it took back. Without it, that is the one that it `undoes`."""

_COLUMNS = "id, time, actor_class, actor_id, operation, summary, op_id, undoes, result"
_NEIGHBOURHOOD = 1000
_LASTING_DIGEST = "given:"
"""A stored digest without this covered the request's defaults too, so it differs once a release adds a field."""

ActorClass = Literal["human", "agent", "pipeline", "system"]


@dataclass(frozen=True)
class Actor:
    kind: ActorClass
    id: str


@dataclass(frozen=True)
class Edit:
    """One file's bytes before and after; None where it does not exist."""

    path: str
    old: bytes | None
    new: bytes | None


@dataclass(frozen=True)
class Intent:
    actor: Actor
    operation: str
    summary: str
    op_id: str | None = None
    request: str = ""
    """A digest of the request, which tells a retry from a different request with the same `op_id`."""
    result: Mapping[str, Any] = field(default_factory=dict)
    """What a retry is answered with."""
    undoes: int | None = None


@dataclass(frozen=True)
class Change:
    id: int
    time: str
    actor_class: ActorClass
    actor_id: str
    operation: str
    summary: str
    op_id: str | None
    undoes: int | None
    stored_result: str

    @property
    def result(self) -> dict[str, Any]:
        return dict(json.loads(self.stored_result))


def request_digest(operation: str, given_fields: str) -> str:
    return _LASTING_DIGEST + digest_of(operation, given_fields)


@contextmanager
def open_journal(
    workspace: Workspace, now: datetime, built: Callable[[str, bytes | None], bool]
) -> Iterator["Journal"]:
    """Holds the write lock. `built` tells whether the build, and not a person, gave a file this content."""
    with write_lock(workspace), connect_journal(workspace) as database:
        journal = Journal(workspace, database, now, built)
        journal.finish_interrupted()
        yield journal


@dataclass(frozen=True)
class Journal:
    _workspace: Workspace
    database: sqlite3.Connection
    _now: datetime
    _was_built: Callable[[str, bytes | None], bool]

    def read(self, path: str) -> bytes | None:
        return self._workspace.read_if_there(self._workspace.path(path), limit=MAX_FILE_BYTES)

    def commit(self, intent: Intent, edits: Sequence[Edit]) -> int:
        """Journal the intent, write the files, and mark it done. If one file cannot be written, none is."""
        self.notice(edit.path for edit in edits)
        with self.database:
            change = self._insert(intent, edits, done=False)
        written: list[Edit] = []
        try:
            for edit in edits:
                self._write_file(edit.path, edit.old, edit.new)
                written.append(edit)
        except TailorError:
            for edit in written:
                self._write_file(edit.path, edit.new, edit.old)
            with self.database:
                self.database.execute("DELETE FROM changes WHERE id = ?", [change])
            raise
        self._mark_done(change, edits)
        return change

    def finish_interrupted(self) -> None:
        """Finish what a killed process began. A file that someone has edited since is left to them."""
        for (change,) in self.database.execute("SELECT id FROM changes WHERE NOT done").fetchall():
            edits = self.edits(change)
            for edit in edits:
                if self._digest_on_disk(edit.path) == _digest(edit.old):
                    self._write_file(edit.path, edit.old, edit.new)
            self._mark_done(change, edits)

    def notice(self, paths: Iterable[str]) -> None:
        """Journal the changes that were made to these files outside tailor, and watch the files from now on."""
        with self.database:
            for path in paths:
                known = self.database.execute("SELECT digest, content FROM seen WHERE path = ?", [path]).fetchone()
                if known and known[0] == self._digest_on_disk(path):
                    continue
                with suppress(TailorError):
                    content = self.read(path)
                    if known:
                        edit = Edit(path, _decompress(known[1]), content)
                        self._insert(self._outside_intent(path, content), [edit], done=True)
                    self._record_as_seen(path, content)

    def notice_first_hand_edit(self, path: str) -> None:
        """Journal a hand edit to a file whose earlier content was the build's, and so was never kept here."""
        if path not in self.watched_paths():
            with self.database:
                self._record_as_seen(path, None)
            self.notice([path])

    def watched_paths(self, prefix: str = "") -> list[str]:
        query = "SELECT path FROM seen WHERE path >= ?1 AND path < ?1 || char(1114111) ORDER BY path"
        return [path for (path,) in self.database.execute(query, [prefix])]

    def earlier_result(self, op_id: str | None, request: str) -> dict[str, Any] | None:
        """The result of the change that already has this `op_id`, with its `change_id`."""
        row = self.database.execute("SELECT id, request, result FROM changes WHERE op_id = ?", [op_id]).fetchone()
        if row and row[1] != request and row[1].startswith(_LASTING_DIGEST):
            message = f"This `op_id` was used for another request, in change {row[0]}. Give each request its own."
            raise TailorError(Code.CONFLICT, message)
        return {**json.loads(row[2]), "change_id": row[0]} if row else None

    def changes(
        self, path: str | None = None, before: int | None = None, folder: str = "", other_path: str = ""
    ) -> Iterator[Change]:
        """List changes, the latest first. Those to `path` are joined by those to `other_path` and in `folder/`."""
        query = f"""
            SELECT {_COLUMNS} FROM changes
            WHERE (:before IS NULL OR id < :before)
            AND (:path IS NULL OR id IN (
                SELECT change FROM files WHERE path IN (:path, :other_path)
                OR (:folder != '' AND path > :folder AND path < :folder || char(1114111))
            ))
            ORDER BY id DESC
        """
        rows = self.database.execute(
            query, {"path": path, "before": before, "folder": folder, "other_path": other_path}
        )
        return (Change(*row) for row in rows)

    def change(self, change_id: int) -> Change | None:
        row = self.database.execute(f"SELECT {_COLUMNS} FROM changes WHERE id = ?", [change_id]).fetchone()
        return Change(*row) if row else None

    def neighbour(self, change: Change, *, later: bool) -> Change | None:
        """The same actor's next or previous change to any file, if that is near."""
        ids = (change.id + 1, change.id + _NEIGHBOURHOOD) if later else (change.id - _NEIGHBOURHOOD, change.id - 1)
        query = f"""
            SELECT {_COLUMNS} FROM changes WHERE id BETWEEN ? AND ? AND actor_class = ? AND actor_id = ?
            AND EXISTS (SELECT 1 FROM files WHERE change = id) ORDER BY id {"ASC" if later else "DESC"} LIMIT 1
        """
        row = self.database.execute(query, (*ids, change.actor_class, change.actor_id)).fetchone()
        return Change(*row) if row else None

    def changes_between(self, path: str, first: int, last: int) -> list[int]:
        query = "SELECT change FROM files WHERE path = ? AND change BETWEEN ? AND ? ORDER BY change"
        return [change for (change,) in self.database.execute(query, (path, first, last))]

    def last_removal(self, path: str) -> int:
        """The id of the latest change that removed the file, or 0."""
        query = "SELECT coalesce(max(change), 0) FROM files WHERE path = ? AND new IS NULL"
        return int(self.database.execute(query, [path]).fetchone()[0])

    def taken_back(self) -> dict[int, list[int]]:
        """The changes that each undo took back."""
        rows = self.database.execute("SELECT id, undoes, result FROM changes WHERE undoes")
        return {undo: json.loads(result).get(TAKEN_BACK, [target]) for undo, target, result in rows}

    def paths(self, change: int) -> list[str]:
        query = "SELECT path FROM files WHERE change = ? ORDER BY rowid"
        return [path for (path,) in self.database.execute(query, [change])]

    def edits(self, change: int, most: int = -1, first: str | None = None) -> list[Edit]:
        query = "SELECT path, old, new FROM files WHERE change = ? ORDER BY path IS NOT ?, rowid LIMIT ?"
        rows = self.database.execute(query, [change, first, most])
        return [Edit(path, _decompress(old), _decompress(new)) for path, old, new in rows]

    def recall(self, key: str) -> str | None:
        row = self.database.execute("SELECT value FROM memory WHERE key = ?", [key]).fetchone()
        return str(row[0]) if row else None

    def remember(self, key: str, value: str) -> None:
        with self.database:
            self.database.execute(
                "INSERT INTO memory VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2 WHERE value != ?2",
                (key, value),
            )

    def _outside_intent(self, path: str, content: bytes | None) -> Intent:
        if self._was_built(path, content):
            return Intent(Actor("system", BUILD), BUILD, f"the build wrote {path}")
        verb = "removed" if content is None else "edited"
        return Intent(Actor("human", "editor"), HAND_EDIT, f"{verb} {path} by hand")

    def _insert(self, intent: Intent, edits: Sequence[Edit], *, done: bool) -> int:
        who = (self._now.isoformat(timespec="seconds"), intent.actor.kind, intent.actor.id)
        what = (intent.operation, intent.summary, intent.op_id, intent.request, json.dumps(intent.result))
        cursor = self.database.execute(
            "INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*who, *what, intent.undoes, done)
        )
        rows = [(cursor.lastrowid, edit.path, _compress(edit.old), _compress(edit.new)) for edit in edits]
        self.database.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", rows)
        assert cursor.lastrowid
        return cursor.lastrowid

    def _mark_done(self, change: int, edits: Sequence[Edit]) -> None:
        with self.database:
            self.database.execute("UPDATE changes SET done = 1 WHERE id = ?", [change])
            for edit in edits:
                self._record_as_seen(edit.path, edit.new)

    def _record_as_seen(self, path: str, content: bytes | None) -> None:
        self.database.execute("REPLACE INTO seen VALUES (?, ?, ?)", [path, _digest(content), _compress(content)])

    def _write_file(self, path: str, old: bytes | None, new: bytes | None) -> None:
        if new is None:
            writes.remove(self._workspace, self._workspace.path(path), expect=_digest(old))
        else:
            writes.write(self._workspace, self._workspace.path(path), new, expect=_digest(old))

    def _digest_on_disk(self, path: str) -> str:
        return file_digest(self._workspace.path(path))


def _digest(content: bytes | None) -> str:
    return ABSENT if content is None else digest(content)


def _compress(content: bytes | None) -> bytes | None:
    return None if content is None else zlib.compress(content)


def _decompress(packed: bytes | None) -> bytes | None:
    return None if packed is None else zlib.decompress(packed)
