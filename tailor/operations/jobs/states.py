"""What a job's row shows beside its fields: who set them, its model requests, and the state of its documents."""

from typing import Annotated

from pydantic import Field

from tailor.build import Item, Owners, Planned, PlannedDocument, Planner
from tailor.build.inspecting import BuildState
from tailor.documents.kinds import CONTEXT
from tailor.jobs.origins import FieldOrigin, origins_of
from tailor.jobs.tracker import Tracker
from tailor.operations.base import Call, PathText, Reply, Request, Warnings
from tailor.operations.documents.status import DocumentStatus, document_status
from tailor.operations.jobs.access import Jobs
from tailor.operations.journalling import journal_of
from tailor.operations.models.requests import RequestState, describe_model_request
from tailor.workspace.folder import APPLICATIONS
from tailor.workspace.journal.journal_store import DamagedJournal
from tailor.workspace.journal.model_requests import Queue


class StatesRequest(Request):
    tracker_paths: Annotated[list[PathText], Field(max_length=200)]


class BuiltDocument(DocumentStatus):
    variant: str | None
    """Its format and language, unless it is the application's usual one."""
    has_pdf: bool


class JobState(Reply):
    has_description: bool
    origins: dict[str, FieldOrigin] = {}
    requests: list[RequestState] = []
    """The latest model request of each stage."""
    documents: list[BuiltDocument] = []
    """Empty until one of the job's documents is built."""


class StatesReply(Reply):
    states: dict[str, JobState]
    """By tracker path. A tracker that cannot be read is left out."""
    warnings: Warnings


def get_job_states(call: Call, request: StatesRequest) -> StatesReply:
    """Read, for some jobs, who set each field, their model requests, and which documents they have in what state."""
    jobs = Jobs(call)
    warnings = []
    workspace = jobs.workspace
    read = (jobs.reader.try_reading(workspace.path(path)) for path in request.tracker_paths)
    trackers = {workspace.locator(one.path): one for one in read if isinstance(one, Tracker)}
    states = {path: JobState(has_description=bool(one.description)) for path, one in trackers.items()}
    try:
        with journal_of(call, workspace) as journal:
            for path, state in states.items():
                state.origins = origins_of(journal.database, trackers[path], path)
                latest = {one.stage: one for one in reversed(Queue(journal.database).latest((), path, 30))}
                state.requests = [describe_model_request(call, one) for one in latest.values()]
    except DamagedJournal as error:
        warnings.append(error.message)
    # Giving a folder to a job that has none reads every tracker, so only those that have one are planned.
    tools = call.tools()
    owners = Owners(workspace, workspace.root / APPLICATIONS, dict)
    plan = Planner(tools).plan([Item(path) for path, tracker in trackers.items() if owners.may_have_a_folder(tracker)])
    with BuildState(tools) as build_state:
        for document in (*plan.requested, *plan.further):
            tracker = document.spec.tracker if isinstance(document, PlannedDocument) else document.tracker
            if tracker and (path := workspace.locator(tracker.path)) in states:
                states[path].documents.append(_document(build_state, document))
    return StatesReply(states=states, warnings=warnings)


def _document(state: BuildState, document: Planned) -> BuiltDocument:
    built = BuiltDocument(**dict(document_status(state, document)), variant=None, has_pdf=False)
    if isinstance(document, PlannedDocument):
        built.variant = document.spec.folder.name if document.spec.is_variant else None
        built.has_pdf = document.spec.pdf_path.is_file()
    if built.state == "stale" and all(reason.startswith(CONTEXT) for reason in built.reasons):
        built.state, built.reasons = "up_to_date", []  # Only agents read that file. The PDF does not depend on it.
    return built
