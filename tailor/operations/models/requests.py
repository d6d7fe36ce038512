"""Asking for a model's help, and following it up. The server, `tailor mcp` and `tailor work` do the work."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.career.home import existing_home
from tailor.jobs.tracker import Tracker
from tailor.language.locale import Language
from tailor.llm.failures import has_llm_extra, require_llm_extra
from tailor.llm.providers import load_providers
from tailor.operations.base import MAX_ITEMS, Call, PathText, ProfileId, Reply, Request, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.models.needs import PROFILE_STAGES, Arguments, NothingToDo, StageName, answer_inputs
from tailor.workspace.digests import digest_of
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.journal.model_requests import OPEN_REQUEST_STATES, ModelRequest, Queue, QueueState, open_queue
from tailor.workspace.notices import Notice, NoticeText, from_coded, in_plain_words

# A larger import would run up a bill that nobody asked for.
_MOST_AUTOMATIC = 25

RequestId = Annotated[str, Field(min_length=1, max_length=64)]


class RequestState(Reply):
    request_id: str | None
    """Null where nothing was queued."""
    stage: str
    subject: str
    """The tracker, or the profile."""
    state: QueueState | Literal["skipped"]
    created: str | None = None
    origins: list[str] = []
    """Who answered, as `provider:model`."""
    summary: NoticeText | None = None
    """What was done, or why nothing was."""
    change_ids: list[int] = []
    error: NoticeText | None = None
    warnings: Warnings = []


class RequestsReply(Reply):
    requests: list[RequestState]


class AskRequest(Request):
    stage: StageName
    """`extract` fills a job's empty fields; `evidence` judges its requirements; `tailor` then rewords its resume."""
    tracker_paths: Annotated[list[PathText], Field(min_length=1, max_length=MAX_ITEMS)] | None = None
    """For every stage but translate, structure_cv and mend_cv."""
    profile_id: ProfileId | None = None
    language: Language | None = None
    """The language to translate into, or that of the resume or letter."""
    again: bool | None = None
    """Ask even where the same request has succeeded."""


def request_model(call: Call, request: AskRequest) -> RequestsReply:
    """Queue work for the person's own model providers. If you can do it yourself, use `tailor_cv` and the like instead.

    The same request is made only once. Follow it with `get_model_requests`.
    """
    require_llm_extra()
    if not load_providers():
        raise invalid(
            Notice("no_provider", "No model provider is set. `tailor provider set` adds one; nothing else needs one.")
        )
    if request.stage in PROFILE_STAGES and request.tracker_paths:
        raise invalid(f"The stage {request.stage} takes no `tracker_paths`.")
    if request.stage not in PROFILE_STAGES and not request.tracker_paths:
        raise invalid(f"The stage {request.stage} takes `tracker_paths`.")
    jobs = Jobs(call)
    workspace = jobs.workspace
    language = request.language if request.stage in ("tailor", "letter", "translate") else None
    if request.tracker_paths:
        wanted = [Arguments(workspace.locator(workspace.path(path)), None, language) for path in request.tracker_paths]
    else:
        wanted = [Arguments("", existing_home(workspace, request.profile_id).id, language)]
    return RequestsReply(requests=[_enqueue(jobs, request.stage, one, again=bool(request.again)) for one in wanted])


def queue_automatic(jobs: Jobs, trackers: Sequence[Tracker]) -> None:
    """Queue the automatic stages for jobs that were just added. Errors are ignored, so that adding never fails here."""
    stages = jobs.workspace.settings.automatic
    with suppress(TailorError):
        if stages and len(trackers) <= _MOST_AUTOMATIC and has_llm_extra() and load_providers():
            for tracker in trackers:
                for stage in stages:
                    _enqueue(jobs, stage, Arguments(jobs.workspace.locator(tracker.path)), again=False)


def _enqueue(jobs: Jobs, stage: StageName, arguments: Arguments, *, again: bool) -> RequestState:
    call = jobs.call
    subject = arguments.tracker_path or f"profile {arguments.profile_id}"
    call.cancel.check()
    try:
        request_id = digest_of(stage, arguments, answer_inputs(jobs, stage, arguments))[:16]
    except NothingToDo as reason:
        return RequestState(request_id=None, stage=stage, subject=subject, state="skipped", summary=reason.summary)
    except TailorError as error:  # In a batch, an item fails alone.
        return RequestState(request_id=None, stage=stage, subject=subject, state="failed", error=error.message)
    caller = f"{call.actor.kind}:{call.actor.id}"
    new = ModelRequest(request_id, stage, subject, asdict(arguments), caller, call.clock().timestamp())
    with open_queue(jobs.workspace) as queue:
        return describe_model_request(call, queue.add(new, again=again))


class FollowRequest(Request):
    request_ids: Annotated[list[RequestId], Field(min_length=1, max_length=MAX_ITEMS)] | None = None
    """By default the latest 20."""
    tracker_path: PathText | None = None
    states: Annotated[list[QueueState], Field(max_length=6)] | None = None
    wait_seconds: Annotated[float, Field(ge=0, le=50)] | None = None
    """Wait this long for them to end."""


def get_model_requests(call: Call, request: FollowRequest) -> RequestsReply:
    """Read the state of model requests, and what each did. Use it after `request_model`, or after adding a job."""
    workspace = call.workspace()
    deadline = time.monotonic() + (request.wait_seconds or 0)
    found = _find_requests(workspace, request)
    while any(one.state in OPEN_REQUEST_STATES for one in found) and time.monotonic() < deadline:
        call.cancel.check()
        time.sleep(0.1)
        found = _find_requests(workspace, request)
    return RequestsReply(requests=[describe_model_request(call, one) for one in found])


def _find_requests(workspace: Workspace, request: FollowRequest) -> list[ModelRequest]:
    with open_queue(workspace) as queue:
        if request.request_ids:
            return [_get_request(queue, one) for one in request.request_ids]
        subject = workspace.locator(workspace.path(request.tracker_path)) if request.tracker_path else None
        return queue.latest(request.states or (), subject, 20)


class CancelRequest(Request):
    request_id: RequestId | None = None
    """By default all that are open."""


def cancel_model_requests(call: Call, request: CancelRequest) -> RequestsReply:
    """Stop a model request that is queued or running, or all of them. Nothing of it is written."""
    with open_queue(call.workspace()) as queue:
        if request.request_id:
            found = [_get_request(queue, request.request_id)]
        else:
            found = queue.latest(("queued", "running"), None, -1)
        for one in found:
            if one.state in ("applying", "succeeded"):
                message = Notice(
                    "request_answered", f"Request {one.id} has its answer already. `undo` takes its change back."
                )
                raise TailorError(Code.CONFLICT, message)
            if one.state in OPEN_REQUEST_STATES:
                one.state = "cancelled"
                queue.put(one)
    return RequestsReply(requests=[describe_model_request(call, one) for one in found])


def _get_request(queue: Queue, request_id: str) -> ModelRequest:
    if (request := queue.get(request_id)) is None:
        raise invalid(
            Notice("no_such_request", f"There is no request `{request_id}`. `get_model_requests` lists them.")
        )
    return request


def describe_model_request(call: Call, request: ModelRequest) -> RequestState:
    created = datetime.fromtimestamp(request.created, call.clock().tzinfo).isoformat(timespec="seconds")
    identity: dict[str, Any] = {"request_id": request.id, "stage": request.stage, "subject": request.subject}
    result: dict[str, Any] = request.result | {
        key: from_coded(request.result[key]) for key in ("summary", "error") if key in request.result
    }
    if result.get("summary"):
        result["summary"] = in_plain_words(result["summary"])
    return RequestState(**identity, state=request.state, created=created, **result)
