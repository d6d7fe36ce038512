"""Changing and deleting a job. An agent does not overwrite what a person set, unless it is forced."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from tailor.jobs import origins
from tailor.jobs.field_edits import with_field
from tailor.jobs.importing.new_job import clean_text
from tailor.jobs.note_text import as_description, with_description, with_note
from tailor.jobs.tracker import Tracker
from tailor.operations.base import Call, Reply, Retriable, Warnings
from tailor.operations.career.profile_editing import Revision
from tailor.operations.jobs.access import FullJob, JobRequest, Jobs
from tailor.operations.jobs.fields import JobFields
from tailor.operations.jobs.intake import remember_id
from tailor.operations.journalling import earlier_reply, intent_of, journal_of
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import MAX_TEXT_BYTES
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.text import SavedText, decode
from tailor.workspace.yaml_edit import as_read_back


class JobEdit(JobRequest, Retriable):
    force: bool | None = None
    """Overwrite what a person set. Use it only when they ask for that. Its use is recorded."""


@dataclass
class JobEditing:
    """A change to one note that is being made, under the write lock."""

    tracker: Tracker
    saved: SavedText
    name: str
    protected: set[str]
    """The fields that a person set last. It is empty if the caller is a person."""
    force: bool
    own_headings: tuple[str, ...]
    changed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    change_id: int | None = None

    def set(self, key: str, value: Any, *, freely: bool = False) -> None:
        """With `freely`, even a protected field is set without force."""
        if key == "description":
            value = as_description(clean_text(value), self.own_headings)
        if origins.filled_fields(self.tracker).get(key) == (as_read_back(value) or None):
            return
        needs_force = key in self.protected and not freely
        if needs_force and not self.force:
            self.kept.append(key)
            return
        if key == "description":
            self.saved = with_description(self.saved, self.tracker.front_matter.body_start, value, self.own_headings)
        else:
            self.saved = with_field(self.saved, self.name, key, value)
        self.changed.append(f"{key} (forced)" if needs_force else key)

    @property
    def warnings(self) -> list[str]:
        return [
            Notice(
                "field_kept",
                f"`{key}` was last set by a human, and is kept. Pass `force` only if they want it changed.",
                field=key,
            )
            for key in self.kept
        ]


def edit_job(
    jobs: Jobs,
    request: JobEdit,
    operation: str,
    change: Callable[[JobEditing], None],
    *,
    dry_run: bool = False,
    asked: Retriable | None = None,
) -> JobEditing:
    """The result's `tracker` is the changed note. `asked` is the caller's request, if `request` only names the job."""
    call, workspace = jobs.call, jobs.workspace
    path = jobs.find(request).path
    intent = intent_of(call, asked or request, operation)
    locator, name = workspace.locator(path), workspace.name(path)
    with journal_of(call, workspace) as journal:
        old = workspace.read(path)
        tracker = jobs.reader.parse(old, path)
        setters = origins.origins_of(journal.database, tracker, locator) if call.actor.kind != "human" else {}
        protected = {key for key, origin in setters.items() if origin.actor_class == "human"}
        headings = workspace.settings.tracker_headings
        editing = JobEditing(tracker, decode(old, name), name, protected, bool(request.force), headings)
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return replace(editing, **earlier)
        change(editing)
        if len(editing.saved.data) > MAX_TEXT_BYTES:
            message = f"{name} would be larger than the limit of a tracker. Shorten it."
            raise invalid(Notice("job_too_long", message, tracker_path=locator))
        editing.tracker = jobs.reader.parse(editing.saved.data, path)
        if intent.op_id and not (editing.changed or dry_run):  # So that a late retry cannot undo a later change.
            intent = replace(intent, summary=f"left {tracker.title} as it was", result={"kept": editing.kept})
            editing.change_id = journal.commit(intent, [])
        elif editing.changed and not dry_run:
            summary = f"changed {', '.join(editing.changed)} of {editing.tracker.title}"
            intent = replace(intent, summary=summary, result={"changed": editing.changed, "kept": editing.kept})
            editing.change_id = journal.commit(intent, [Edit(locator, old, editing.saved.data)])
            with journal.database as database:
                actors = {key.removesuffix(" (forced)"): call.actor for key in editing.changed}
                origins.record(database, editing.tracker, locator, actors, call.clock())
    return editing


def _require_revision(tracker: Tracker, name: str, revision: str | None) -> None:
    if revision not in (None, tracker.revision):
        message = f"{name} has changed since it was read, and is left as it is. Read it again."
        raise TailorError(Code.CONFLICT, Notice("job_changed_meanwhile", message))


class SetFieldsRequest(JobFields, JobEdit):
    pass


class UpdateJobRequest(SetFieldsRequest):
    expected_revision: Revision


class JobChanged(Reply):
    job: FullJob
    kept_fields: list[str]
    """The fields that were left as they are, because a person set them."""
    change_id: int | None
    warnings: Warnings


def update_job(call: Call, request: UpdateJobRequest) -> JobChanged:
    """Change some fields of a job; only their lines in the note change. It is refused if the revision is stale.

    A field that a person set is kept and reported. Filling an empty one needs no force.
    """
    return _set_fields(call, request, "update_job", request.expected_revision)


def set_job_fields(call: Call, request: SetFieldsRequest) -> JobChanged:
    """As `update_job`, but with no revision: for each field, the last write wins."""
    return _set_fields(call, request, "set_job_fields", None)


def _set_fields(call: Call, request: SetFieldsRequest, operation: str, revision: str | None) -> JobChanged:
    jobs = Jobs(call)

    def change(editing: JobEditing) -> None:
        _require_revision(editing.tracker, editing.name, revision)
        if request.description is not None:
            editing.set("description", request.description)
        for key, value in request.front_matter(call.actor).items():
            editing.set(key, value)

    return _changed_reply(jobs, edit_job(jobs, request, operation, change))


class NoteRequest(JobEdit):
    text: Annotated[str, Field(min_length=1, max_length=20_000, pattern=r"\S")]


def add_job_note(call: Call, request: NoteRequest) -> JobChanged:
    """Add a dated line to the end of a job's notes."""
    jobs = Jobs(call)

    def change(editing: JobEditing) -> None:
        line = f"- {call.clock().date()}: " + clean_text(request.text).strip().replace("\n", "\n    ")
        editing.saved = with_note(editing.saved, editing.tracker.front_matter.body_start, line, editing.own_headings)
        editing.changed.append("the notes")

    return _changed_reply(jobs, edit_job(jobs, request, "add_job_note", change))


def _changed_reply(jobs: Jobs, editing: JobEditing) -> JobChanged:
    return JobChanged(
        job=jobs.full(editing.tracker), kept_fields=editing.kept, change_id=editing.change_id, warnings=editing.warnings
    )


class DeleteJobRequest(JobRequest, Retriable):
    expected_revision: Revision | None = None


class JobDeleted(Reply):
    tracker_path: str
    change_id: int
    """`undo` brings the note back."""


def delete_job(call: Call, request: DeleteJobRequest) -> JobDeleted:
    """Delete a job's note. Its application folder and its match reports stay."""
    if earlier := earlier_reply(call, request, "delete_job"):
        return JobDeleted(**earlier)
    jobs = Jobs(call)
    workspace = jobs.workspace
    path = jobs.find(request).path
    with journal_of(call, workspace) as journal:
        old, locator = workspace.read(path), workspace.locator(path)
        tracker = jobs.reader.parse(old, path)
        _require_revision(tracker, workspace.name(path), request.expected_revision)
        intent = intent_of(call, request, "delete_job", f"deleted {tracker.title}")
        intent = replace(intent, result={"tracker_path": locator})
        remember_id(journal, tracker.job_db_id)
        return JobDeleted(tracker_path=locator, change_id=journal.commit(intent, [Edit(locator, old, None)]))
