"""The person's own statuses and criteria, and a job's evaluations."""

from dataclasses import asdict, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.jobs.board import Board, Criterion, OwnStatus
from tailor.jobs.field_edits import KeyChanges, with_field
from tailor.jobs.status import Status, statuses
from tailor.jobs.tracker import Tracker, all_trackers
from tailor.language.words import fold, one_line
from tailor.matching.scoring import ScorePart, as_number, share_of
from tailor.operations.base import Call, ProfileId, Reply, Request, Retriable, Warnings
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.board_editing import edit_board
from tailor.operations.jobs.editing import JobEdit, JobEditing, edit_job
from tailor.operations.jobs.fields import Number, ShortText, ShortTexts
from tailor.operations.matching.matcher import Matcher
from tailor.workspace.errors import invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

CriterionId = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,59}$")]
Share = Annotated[float, Field(ge=0, le=1)]


class GetBoardRequest(Request):
    profile_id: ProfileId | None = None
    """The profile whose preferences shape the built-in criteria."""


class BoardReply(Reply):
    statuses: list[Status]
    criteria: dict[str, Criterion]
    own_statuses: list[OwnStatus]
    own_criteria: list[str]
    """The criteria that the person added or changed."""
    own_values: dict[str, Criterion]
    """Of those criteria, only the values that the person set."""
    industries: list[str]
    follow_up_days: int


def get_board(call: Call, request: GetBoardRequest) -> BoardReply:
    """Read the statuses in their order, and the criteria of the person's own score."""
    jobs = Jobs(call)
    board = jobs.reader.board
    return BoardReply(
        statuses=list(statuses(board.statuses)),
        criteria=Matcher(jobs).criteria(request.profile_id),
        own_statuses=list(board.statuses),
        own_criteria=list(board.criteria),
        own_values=board.criteria,
        industries=list(board.industries),
        follow_up_days=board.follow_up_days,
    )


class StatusOfOnesOwn(Request):
    name: Annotated[str, Field(min_length=1, max_length=60, pattern=r"\w")]
    after: ShortText | None = None
    """The status that it follows. By default it comes last."""
    sent: bool | None = None
    """Whether a job in this status has sent its documents, which then stay as they are."""
    terminal: bool | None = None


class SetBoardRequest(Retriable):
    statuses: Annotated[list[StatusOfOnesOwn], Field(max_length=50)] | None = None
    """The whole list of the person's own statuses, without the built-in ones."""
    add_status: StatusOfOnesOwn | None = None
    remove_status: ShortText | None = None
    """One of the person's own. If jobs have it, `move_jobs_to` is needed."""
    move_jobs_to: ShortText | None = None
    industries: ShortTexts | None = None
    """The whole list. If there are any, a job's industry is one of them or none."""
    add_industries: ShortTexts | None = None
    remove_industries: ShortTexts | None = None
    follow_up_days: Annotated[int, Field(ge=1, le=365)] | None = None


def set_board(call: Call, request: SetBoardRequest) -> BoardReply:
    """Set the person's own statuses, their list of industries, or the days until an application is followed up."""

    def changes(board: Board) -> KeyChanges:
        found: KeyChanges = {}
        if request.statuses is not None or request.add_status or request.remove_status:
            found[("statuses",)] = _own_statuses(board, request)
        if request.industries is not None or request.add_industries or request.remove_industries:
            old = board.industries if request.industries is None else request.industries
            names = dict.fromkeys([*old, *(request.add_industries or ())])
            found[("industries",)] = [name for name in names if name not in (request.remove_industries or ())]
        if request.follow_up_days:
            found[("follow_up_days",)] = request.follow_up_days
        return found

    edit_board(call, request, "set_board", changes, lambda board: _move_jobs(call.workspace(), board, request))
    return get_board(call, GetBoardRequest())


def _own_statuses(board: Board, request: SetBoardRequest) -> list[dict[str, Any]]:
    def as_stored(status: StatusOfOnesOwn) -> OwnStatus:
        return OwnStatus(**status.model_dump(exclude_none=True))

    own = list(board.statuses if request.statuses is None else map(as_stored, request.statuses))
    if gone := next((one for one in own if fold(one.name) == fold(request.remove_status or "")), None):
        own.remove(gone)
        own = [replace(one, after=gone.after) if fold(one.after or "") == fold(gone.name) else one for one in own]
    if request.add_status and as_stored(request.add_status) not in own:
        own.append(as_stored(request.add_status))
    known = [fold(status.name) for status in statuses()]
    for status in own:
        is_new = status not in board.statuses
        if is_new and (fold(status.name) in known or (status.after and fold(status.after) not in known)):
            message = f"The status `{status.name}` exists already, or is to follow one that does not."
            raise invalid(Notice("status_not_added", message, name=status.name, exists=fold(status.name) in known))
        known.append(fold(status.name))
    return [{key: value for key, value in asdict(status).items() if value} for status in own]


def _move_jobs(workspace: Workspace, board: Board, request: SetBoardRequest) -> list[Edit]:
    """Take the jobs out of the status that is being removed."""
    removed = fold(request.remove_status or "")
    if removed not in (fold(status.name) for status in board.statuses):
        return []
    trackers = (one for one in all_trackers(workspace).values() if isinstance(one, Tracker))
    paths = [one.path for one in trackers if fold(one.status.name) == removed]
    others = {fold(one.name): one.name for one in statuses(board.statuses) if fold(one.name) != removed}
    target = others.get(fold(request.move_jobs_to or ""))
    if paths and not target:
        message = f"Some jobs have the status `{request.remove_status}`. Name another status in `move_jobs_to`."
        raise invalid(Notice("status_in_use", message, name=request.remove_status, count=len(paths)))
    edits = []
    for path in paths:
        old, name = workspace.read(path), workspace.name(path)
        edits.append(Edit(workspace.locator(path), old, with_field(decode(old, name), name, "status", target).data))
    return edits


class CriterionRequest(Retriable):
    id: CriterionId
    """`match`, `no_blockers`, `pay`, `remote`, `commute`, or one of the person's own."""
    label: ShortText | None = None
    weight: Annotated[float, Field(ge=0, le=1000)] | None = None
    type: Literal["boolean", "number", "choice"] | None = None
    field: CriterionId | None = None
    """The job's field that gives the value. By default it is the field named like the criterion."""
    worst: Number | None = None
    best: Number | None = None
    """For a number, `worst` is the value that counts 0 and `best` the value that counts 1."""
    choices: Annotated[dict[ShortText, Share], Field(max_length=100)] | None = None
    knockout: bool | None = None
    """A job that counts 0 here, or lies beyond `minimum`, has its score multiplied by `penalty`."""
    minimum: Number | None = None
    penalty: Share | None = None
    """By default 0."""
    clear: list[Literal["field", "worst", "best", "choices", "minimum", "penalty"]] | None = None
    """Values to take away. A built-in criterion then has its usual ones."""
    remove: bool | None = None
    """Remove a criterion of the person's own, or their changes to a built-in one."""


def set_score_criterion(call: Call, request: CriterionRequest) -> BoardReply:
    """Add or change a criterion of the person's own score. What is not given stays. Jobs are not matched again."""

    def changes(board: Board) -> KeyChanges:
        values = asdict(board.criteria.get(request.id, Criterion()))
        values |= dict.fromkeys(request.clear or ())
        values |= request.model_dump(exclude={"op_id", "id", "clear", "remove"}, exclude_none=True)
        values |= {key: int(one) for key, one in values.items() if isinstance(one, float) and one.is_integer()}
        given = {key: one for key, one in values.items() if one is not None}
        return {("criteria", request.id): None if request.remove else given}

    edit_board(call, request, "set_score_criterion", changes)
    return get_board(call, GetBoardRequest())


class Evaluation(Request):
    criterion: CriterionId
    value: bool | Number | ShortText | None
    """Null takes an evaluation back."""
    reason: Annotated[str, Field(max_length=2000)] | None = None


class EvaluateRequest(JobEdit):
    evaluations: Annotated[list[Evaluation], Field(max_length=100)] | None = None
    """They are kept in the note, and replace the values that tailor works out."""


class EvaluateReply(Reply):
    score: int | None
    """From 0 to 100. Null where nothing is known."""
    knockouts: list[str]
    parts: list[ScorePart]
    kept_fields: list[str]
    """Evaluations that a person gave, and that were left as they are."""
    revision: str
    change_id: int | None
    warnings: Warnings


def evaluate_job(call: Call, request: EvaluateRequest) -> EvaluateReply:
    """Give the person's own score for a job, criterion by criterion. Any evaluations are recorded first."""
    jobs = Jobs(call)
    matcher = Matcher(jobs)

    def change(editing: JobEditing) -> None:
        for one in request.evaluations or ():
            _check_evaluation(one, matcher.criteria(editing.tracker.profile or None))
            value = one_line(one.value) if isinstance(one.value, str) else one.value
            given = {"value": value} | ({"reason": one_line(one.reason)} if one.reason else {})
            editing.set(f"evaluations.{one.criterion}", None if value is None else given)

    editing = edit_job(jobs, request, "evaluate_job", change)
    score = matcher.ranked_alone(editing.tracker).score
    return EvaluateReply(
        **vars(score),
        kept_fields=editing.kept,
        revision=editing.tracker.revision,
        change_id=editing.change_id,
        warnings=[*editing.warnings, *matcher.warnings],
    )


def _check_evaluation(evaluation: Evaluation, criteria: dict[str, Criterion]) -> None:
    if not (criterion := criteria.get(evaluation.criterion)):
        known = f"There are {', '.join(criteria)}; `set_score_criterion` adds one."
        raise invalid(Notice("no_such_criterion", f"There is no criterion `{evaluation.criterion}`. {known}"))
    read = as_number(evaluation.value) if criterion.type == "number" else share_of(evaluation.value, criterion)
    if evaluation.value is not None and read is None:
        choices = f"one of {', '.join(criterion.choices or ())}"
        wanted = {"boolean": "true or false", "number": "a number"}.get(criterion.type or "", choices)
        raise invalid(
            Notice(
                "score_value_unusable",
                f"The value of `{evaluation.criterion}` must be {wanted}.",
                value=str(evaluation.value),
            )
        )
