"""The journal, as operations open it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from tailor.build.application import SNAPSHOT
from tailor.build.record import load_record
from tailor.operations.base import Call, Retriable
from tailor.workspace.digests import digest_of, text_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, MASTER_RESUME, QUARRIES, Workspace
from tailor.workspace.journal import Intent, Journal, open_journal


@contextmanager
def journal_of(call: Call, workspace: Workspace) -> Iterator[Journal]:
    """The master resume and the quarries are always watched; any other file from the first operation on it."""
    with open_journal(workspace, call.clock(), partial(_is_built, workspace)) as journal:
        quarries = {workspace.locator(path) for path in (workspace.root / QUARRIES).glob("*.yaml")}
        quarries |= {path for path in journal.watched() if path.startswith(QUARRIES)}
        journal.notice([MASTER_RESUME, *sorted(quarries)])
        yield journal


def notice_everything(workspace: Workspace, journal: Journal) -> None:
    for path in sorted((workspace.root / APPLICATIONS).glob(f"*/resume/{SNAPSHOT}")):
        with suppress(TailorError):
            if not _is_built(workspace, locator := workspace.locator(path), journal.read(locator)):
                journal.notice_first(locator)
    journal.notice(journal.watched())


def _is_built(workspace: Workspace, locator: str, content: bytes | None) -> bool:
    path = workspace.path(locator)
    stored = load_record(workspace, path.parent.parent) if path.name == SNAPSHOT else None
    return bool(content and stored and stored.record and text_digest(content) in stored.record.snapshot.hashes)


def intent_of(call: Call, request: Retriable, operation: str, summary: str = "") -> Intent:
    return Intent(call.actor, operation, summary, request.op_id, digest_of(operation, request.model_dump_json()))
