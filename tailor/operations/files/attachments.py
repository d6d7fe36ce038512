"""Stored files that belong to a job. Its tracker links to them, so Obsidian shows them too."""

import re

from tailor.operations.base import Call, Reply, Warnings
from tailor.operations.files.stored_files import DocumentId
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.editing import JobEdit, JobEditing, edit_job
from tailor.workspace.storage.stored_files import find_document

_KEY = "attachments"


class AttachRequest(JobEdit):
    document_id: DocumentId
    """From `store_document_file`."""
    remove: bool | None = None
    """Remove the link. The file stays stored."""


class Attached(Reply):
    attachments: list[str]
    change_id: int | None
    warnings: Warnings


def attach_file(call: Call, request: AttachRequest) -> Attached:
    """Link a stored file to a job, under `attachments` in its tracker."""
    jobs = Jobs(call)
    document = None if request.remove else find_document(jobs.workspace, request.document_id)

    def change(editing: JobEditing) -> None:
        links = _links(editing)
        others = [link for link in links if f"/{request.document_id}/" not in link]
        if not document:
            editing.set(_KEY, others or None)
        elif others == links:
            name = re.sub(r"[\[\]|]", "_", document.metadata.file_name)
            editing.set(_KEY, [*links, f"[[{document.path}|{name}]]"], freely=True)

    editing = edit_job(jobs, request, "attach_file", change)
    return Attached(attachments=_links(editing), change_id=editing.change_id, warnings=editing.warnings)


def _links(editing: JobEditing) -> list[str]:
    value = next((field.data for field in editing.tracker.front_matter.all(_KEY)), None) or []
    return [str(link) for link in (value if isinstance(value, list) else [value])]
