"""Listing the journal's changes, and undoing them."""

from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from tailor.build import Owners
from tailor.career.home import home_named, list_profile_homes
from tailor.career.store.moving_lines import UPGRADE
from tailor.career.store.profile_files import remember_lines
from tailor.jobs.tracker import TrackerReader
from tailor.operations.base import Call, PathText, Reply, Request, Retriable
from tailor.operations.history.file_kinds import kind_of
from tailor.operations.history.rows import Row, Rows
from tailor.operations.history.text_undo import hunks
from tailor.operations.history.undoing import UndoPlan, plan_undo
from tailor.operations.history.words.names import Names
from tailor.operations.history.words.of_rows import row_words
from tailor.operations.journalling import intent_of, journal_of, notice_everything
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import APPLICATIONS, TRACKERS, Workspace
from tailor.workspace.journal.changes import HAND_EDIT, TAKEN_BACK, ActorClass, Edit
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

_MERGE_OPERATIONS = ("build_profile", "ingest_cv", "ingest_profile", "take_in")

_MAX_LINES = 10
_MAX_FILES = 20
_MAX_LINE_LENGTH = 300
_MAX_IN_THE_WAY = 5


class HistoryRequest(Request):
    path: PathText | None = None
    """Only changes to this file."""
    tracker_path: PathText | None = None
    """Only changes to this job, its evidence and its documents."""
    limit: Annotated[int, Field(ge=1, le=200)] | None = None
    """By default 20."""
    before: Annotated[int, Field(ge=1, le=2**53)] | None = None
    """Only changes older than this id."""
    every_change: bool | None = None
    """List each write of a burst of typing alone, and also the build's writes and requests that changed nothing."""


class ChangedFile(Reply):
    path: str
    old: list[str]
    """The first lines that were removed."""
    new: list[str]


class HistoryJob(Reply):
    title: str
    tracker_path: str | None
    """Null if the job is deleted."""


class HistoryEntry(Reply):
    id: int
    first_id: int
    """A person's burst of typing in one place is one entry, from this change to `id`. It stays while they type on."""
    time: str
    actor_class: ActorClass
    actor_id: str
    operation: str
    summary: str
    words: str
    """What it did, for a person: with no id or path."""
    job: HistoryJob | None
    op_id: str | None
    undoes: int | None
    undone: bool
    offers: Literal["undo", "redo"] | None
    """What `undo` would do with it."""
    files: list[ChangedFile]
    """The first 20."""


class HistoryReply(Reply):
    changes: list[HistoryEntry]
    """The latest first."""


def get_history(call: Call, request: HistoryRequest) -> HistoryReply:
    """List who changed the quarry, snapshots, master resume and tracker statuses, when, and from what to what."""
    workspace = call.workspace()
    path = workspace.locator(workspace.path(request.path)) if request.path else None
    folder, judgements = "", ""
    if request.tracker_path:
        path = workspace.locator(workspace.path(request.tracker_path))
        slugs = Owners(workspace, workspace.root / APPLICATIONS, dict).recorded_for(path)
        folder = f"{APPLICATIONS}/{slugs[0]}/" if slugs else ""
        judgements = _judgements_path(workspace, path)
    with journal_of(call, workspace) as journal:
        notice_everything(workspace, journal)
        rows, names = Rows(journal, workspace.settings.tracker_headings), Names(call, workspace)
        changes = journal.changes(path, request.before, folder, judgements)
        if request.every_change:
            listed = (Row((change,)) for change in changes)
        else:
            older = (row for row in rows.of(changes) if not request.before or row.last.id < request.before)
            listed = (row for row in older if rows.is_shown(row))
        page = list(islice(listed, request.limit or 20))
        return HistoryReply(changes=[_entry(rows, row, names, path) for row in page])


def _entry(rows: Rows, row: Row, names: Names, first_path: str | None) -> HistoryEntry:
    edits = sorted(rows.edits(row), key=lambda edit: edit.path != first_path)
    words, is_undone = row_words(rows, row, names), row.last.id in rows.undone
    can_be_undone = edits and not is_undone and row.last.operation != UPGRADE
    return HistoryEntry(
        **vars(row.last),
        first_id=row.first.id,
        words=words.text,
        job=HistoryJob(**vars(words.job)) if words.job else None,
        undone=is_undone,
        offers=("redo" if words.is_undo else "undo") if can_be_undone else None,
        files=[_changed_file(edit) for edit in edits[:_MAX_FILES]],
    )


def _judgements_path(workspace: Workspace, tracker_path: str) -> str:
    """Empty if the note cannot be read."""
    try:
        tracker = TrackerReader(workspace).read(workspace.path(tracker_path))
        return home_named(tracker.profile or None).judgements(tracker.job_db_id, tracker.path)
    except TailorError:
        return ""


def _changed_file(edit: Edit) -> ChangedFile:
    old, new = (_lines(data, edit.path) for data in (edit.old, edit.new))
    ranges = hunks(old, new)
    removed = [line for start, end, _, _ in ranges for line in old[start:end]]
    added = [line for _, _, start, end in ranges for line in new[start:end]]
    old, new = ([line.strip()[:_MAX_LINE_LENGTH] for line in lines[:_MAX_LINES]] for lines in (removed, added))
    return ChangedFile(path=edit.path, old=old, new=new)


def _lines(data: bytes | None, name: str) -> list[str]:
    try:
        return decode(data or b"", name).text.splitlines()
    except TailorError:
        return ["(not text)"]


class UndoRequest(Retriable):
    change_id: Annotated[int, Field(ge=1, le=2**53)] | None = None
    """By default the latest change that is not undone, skipping hand edits of trackers.

    A change in a person's burst of typing stands for the whole burst. Undoing an undo redoes its change."""
    force: bool | None = None
    """An agent needs it to undo what a person did."""


class UndoReply(Reply):
    change_id: int
    """The id of this undo itself."""
    undone: int
    summary: str
    paths: list[str]


def undo(call: Call, request: UndoRequest) -> UndoReply:
    """Take one change back, and keep those made since. It fails where a later one touched the same field or words."""
    workspace, intent = call.workspace(), intent_of(call, request, "undo")
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return UndoReply(**earlier)
        notice_everything(workspace, journal)
        rows = Rows(journal, workspace.settings.tracker_headings)
        row = _row_with(rows, request.change_id) if request.change_id else _latest_row(rows)
        change = row.last
        if change.operation == UPGRADE:
            message = (
                "An upgrade cannot be undone. `tailor backup restore` unpacks the archive that was made before it."
            )
            raise invalid(Notice("upgrade_stays", message))
        if change.actor_class == "human" and call.actor.kind != "human" and not request.force:
            raise invalid(f"Change {change.id} ({change.summary}) is a person's. Pass `force` if they want it undone.")
        plan = plan_undo(rows, row)
        if plan.blocked_paths:
            raise TailorError(Code.CONFLICT, _refusal(rows, row, plan, Names(call, workspace)))
        paths = [edit.path for edit in plan.edits]
        reply = UndoReply(change_id=0, undone=change.id, summary=change.summary, paths=paths)
        summary, result = f"undid {change.id}: {change.summary}", reply.model_dump() | {TAKEN_BACK: row.ids}
        reply.change_id = journal.commit(replace(intent, summary=summary, undoes=change.id, result=result), plan.edits)
        if change.operation in _MERGE_OPERATIONS:
            for home in list_profile_homes(workspace):
                if home.master_resume in reply.paths:
                    remember_lines(workspace, home, after_undoing=True)
    if change.operation == "approve_wordings":
        from tailor.operations.career.proposals.approving import build_after_undoing

        build_after_undoing(call, plan.edits)
    return reply


def _row_with(rows: Rows, change_id: int) -> Row:
    change = rows.journal.change(change_id)
    if change is None or change_id in rows.undone:
        message = f"Change {change_id} is not in the history, or is undone already. `tailor history` lists them."
        raise invalid(Notice("undone_already", message) if change else Notice("no_such_change", message))
    return rows.row_of(change)


def _latest_row(rows: Rows) -> Row:
    """A hand edit of a tracker is skipped, because it is noticed late and may be listed after a later command."""
    standing = (change for change in rows.journal.changes() if change.id not in rows.undone and not change.undoes)
    for row in rows.of(standing):
        edits = rows.edits(row) if row.last.actor_class != "system" else []
        if edits and not (row.last.operation == HAND_EDIT and edits[0].path.startswith(f"{TRACKERS}/")):
            return row
    raise invalid(Notice("nothing_to_undo", "There is nothing to undo."))


def _refusal(rows: Rows, row: Row, plan: UndoPlan, names: Names) -> Notice:
    path, since = plan.blocked_paths[0], f"since change {row.last.id}"
    others = plan.in_the_way[:_MAX_IN_THE_WAY]
    is_upgraded = any(other.last.operation == UPGRADE for other in plan.in_the_way)
    if is_upgraded or not others:
        job = names.job_with(path)
        cause = (
            f"The upgrade has rewritten that part of {path}" if is_upgraded else f"{path} has changed in the same place"
        )
        message = f"{cause} {since}. Change it back by hand."
        return Notice("undo_out_of_reach", message, kind=kind_of(path), tracker=job.tracker_path if job else None)
    listed = "; ".join(f"{other.last.id} ({other.last.summary[:100]})" for other in others)
    more = len(plan.in_the_way) - len(others)
    noun = "change" if len(others) == 1 else "changes"
    message = f"{path} has changed in the same place {since}. Undo the later {noun} first: {listed}"
    return Notice(
        "undo_blocked",
        f"{message}; and {more} more." if more else f"{message}.",
        first_id=others[0].first.id,
        words=row_words(rows, others[0], names).text,
        others=len(plan.in_the_way) - 1,
    )
