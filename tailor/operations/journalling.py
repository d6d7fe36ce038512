"""The journal, as operations open it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from tailor.build import APPLICATION_RECORD, DocumentRecord, load_record
from tailor.career.home import PROFILES, ProfileHome, list_profile_homes
from tailor.career.store.paths import LETTER_FILE_STEM
from tailor.documents.kinds import DOCUMENT_RECORD, SNAPSHOT
from tailor.jobs.board import PATH as BOARD
from tailor.operations.base import Call, Retriable
from tailor.workspace.digests import text_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, NOTES, QUARRIES, Workspace
from tailor.workspace.journal import journal_store
from tailor.workspace.journal.changes import Intent, Journal, open_journal, request_digest

_TYPED = (".md", ".yaml")


@contextmanager
def journal_of(call: Call, workspace: Workspace) -> Iterator[Journal]:
    """A profile's typed files and quarries are always watched; any other file from the first operation on it."""
    with open_journal(workspace, call.clock(), partial(_is_built, workspace)) as journal:
        paths = {
            path
            for path in journal.watched_paths("data/")
            if path.startswith((QUARRIES, PROFILES, BOARD, NOTES)) and path.endswith(_TYPED)
        }
        for home in {ProfileHome(), *list_profile_homes(workspace)}:
            paths |= {home.master_resume, home.authored, home.overrides, home.preferences, home.answers}
            paths |= {workspace.locator(path) for path in (workspace.root / home.quarries).glob("*.yaml")}
            paths |= set(
                map(workspace.locator, (workspace.root / home.master_resume).parent.glob(f"{LETTER_FILE_STEM}*.md"))
            )
        journal.notice(sorted(paths))
        yield journal


def notice_everything(workspace: Workspace, journal: Journal) -> None:
    for path in sorted((workspace.root / APPLICATIONS).glob(f"*/**/{SNAPSHOT}")):
        with suppress(TailorError):
            if not _is_built(workspace, locator := workspace.locator(path), journal.read(locator)):
                journal.notice_first_hand_edit(locator)
    journal.notice(journal.watched_paths())


def notice_hand_edits(call: Call, paths: set[str]) -> None:
    """Journal what was done to these files from outside, where their earlier content is known."""
    workspace = call.workspace()
    if (workspace.root / journal_store.PATH).exists():
        with journal_of(call, workspace) as journal:
            journal.notice([path for path in sorted(paths) if path in journal.watched_paths(path)])


def _is_built(workspace: Workspace, locator: str, content: bytes | None) -> bool:
    path = workspace.path(locator)
    if locator.startswith(PROFILES) and (path.parent.name in ("generated", "final") or path.name == "raw-text.txt"):
        return True
    record = (
        path.parent.with_name(APPLICATION_RECORD) if path.parent.name == "resume" else path.with_name(DOCUMENT_RECORD)
    )
    stored = load_record(workspace, record, DocumentRecord) if path.name == SNAPSHOT else None
    return bool(content and stored and stored.record and text_digest(content) in stored.record.snapshot.hashes)


def intent_of(call: Call, request: Retriable, operation: str, summary: str = "") -> Intent:
    given = request_digest(operation, request.model_dump_json(exclude_defaults=True))
    return Intent(call.actor, operation, summary, request.op_id, given)


def earlier_reply(call: Call, request: Retriable, operation: str) -> dict[str, Any] | None:
    """The result of the change that already has the request's `op_id`."""
    if request.op_id is None:
        return None
    with journal_of(call, call.workspace()) as journal:
        return journal.earlier_result(request.op_id, intent_of(call, request, operation).request)


@contextmanager
def first_time(call: Call, request: Retriable, operation: str) -> Iterator[bool]:
    """For work that writes no journalled file. It gives False if the request's `op_id` has been carried out."""
    yield earlier_reply(call, request, operation) is None
    if request.op_id:
        intent = intent_of(call, request, operation)
        with journal_of(call, call.workspace()) as journal:
            if not journal.earlier_result(intent.op_id, intent.request):
                journal.commit(intent, [])
