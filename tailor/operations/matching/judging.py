"""Improving one job's evidence."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tailor.career.home import existing_home
from tailor.jobs.brief import JobBrief
from tailor.jobs.posting.details import Details
from tailor.language.words import one_line, shortened
from tailor.matching.evidence import JUDGES, EvidenceRow, Judge
from tailor.matching.judgements import (
    Judgement,
    Posting,
    apply_judgements,
    is_still_asked,
    read_judgements,
    write_judgements,
)
from tailor.matching.report import Match, MatchOutcome
from tailor.matching.requirements.reading import LONGEST_QUOTE, RequirementLevel
from tailor.matching.rules.career_index import CareerIndex
from tailor.matching.rules.verdicts import VerdictState
from tailor.operations.base import Call, Reply, Request, Retriable
from tailor.operations.jobs.access import JobRequest, Jobs
from tailor.operations.journalling import intent_of, journal_of
from tailor.operations.matching.matcher import Matcher, quarry_of_home
from tailor.workspace.errors import invalid
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice

_MOST_JUDGEMENTS = 500
_JUDGE_OF_ACTOR: dict[str, Judge] = {"human": "person", "agent": "agent", "pipeline": "model", "system": "model"}
_IN_WORDS = {"partly": "partly met", "unknown": "not known", "duty": "a duty"}

LineId = Annotated[str, Field(min_length=1, max_length=80)]


class RowChange(Request):
    requirement: Annotated[str, Field(min_length=1, max_length=300)]
    """The name of a row; or a new name, which adds one."""
    quote: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """The posting's own words. A new row needs it."""
    level: RequirementLevel | None = None
    state: VerdictState | None = None
    """By default `met`, if there are `line_ids`."""
    line_ids: Annotated[list[LineId], Field(max_length=10)] | None = None
    """The career's lines that answer it, the best first. `met` and `partly` need one."""
    drop: bool | None = None
    """The posting does not ask for this."""
    reset: bool | None = None
    """Forget what was judged of it."""


class SetEvidenceRequest(JobRequest, Retriable):
    rows: Annotated[list[RowChange], Field(min_length=1, max_length=200)]


class EvidenceReply(Reply):
    change_id: int | None
    """For `undo`. Null if there was nothing to change."""
    score: int | None
    confidence: float
    outcome: MatchOutcome
    evidence: list[EvidenceRow]
    """The rows that the request named, as they are now."""
    kept: list[str]
    """Rows that were not changed, because a higher judge has spoken: the person, or for a model an agent."""


def set_evidence(call: Call, request: SetEvidenceRequest) -> EvidenceReply:
    """Judge a job's requirements: name the career lines that answer one, or add, drop or relevel it.

    The score, the resume and the letter then follow. Rows come from `analyze_job_match` and line ids from
    `get_tailoring_context`. Say `met` only where a line shows it, in any words; leave a doubt for `get_questions`.
    """
    jobs, judge = Jobs(call), _JUDGE_OF_ACTOR[call.actor.kind]
    tracker, matcher = jobs.find(request), Matcher(jobs)
    home = existing_home(jobs.workspace, tracker.profile or None)
    posting = Posting(JobBrief.of(tracker), Details(tracker.position, tracker.location, tracker.description))
    path, change_id, kept = home.judgements(tracker.job_db_id, tracker.path), None, []
    intent = intent_of(call, request, "set_evidence", f"{_summary(request)} for {tracker.title}")
    career = matcher.applicant(home.id).career
    with journal_of(call, jobs.workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            change_id, kept = earlier["change_id"], earlier["kept"]
        else:
            old = journal.read(path)
            stored = read_judgements(old, path)
            judging = _Judging(matcher.unjudged_rows(tracker, home.id), list(stored), posting, career)
            kept = [change.requirement for at, change in enumerate(request.rows) if not judging.take(change, judge, at)]
            if _by_key(judging.judgements) != _by_key(stored):
                new = write_judgements(judging.judgements[-_MOST_JUDGEMENTS:])
                change_id = journal.commit(replace(intent, result={"kept": kept}), [Edit(path, old, new)])
    # The lines keep their ids from now on, whatever else is edited.
    quarry_of_home(call, home).remember(ends_typing=False)
    return _reply(Matcher(jobs).match(tracker, home.id)[1], request, change_id, kept)


def _by_key(judgements: list[Judgement]) -> dict[str, Judgement]:
    """Judging a row as it was judged before moves it to the end, which is no change."""
    return {one.key: one for one in judgements}


def _summary(request: SetEvidenceRequest) -> str:
    """What the history calls the change."""
    names = shortened(", ".join(f'"{one_line(change.requirement)}"' for change in request.rows), 120)
    change, *others = request.rows
    if others:
        return f"judged {len(request.rows)} requirements ({names})"
    if change.reset:
        return f"took back the correction of {names}"
    if change.drop:
        return f"dropped the requirement {names}"
    state = change.state or ("met" if change.line_ids else None)
    if change.quote and not state:
        return f"added the requirement {names}"
    said = [_IN_WORDS.get(word, word) for word in (state, change.level) if word]
    return f"marked {names} as {' and '.join(said)}" if said else f"restored the requirement {names}"


def _reply(match: Match, request: SetEvidenceRequest, change_id: int | None, kept: list[str]) -> EvidenceReply:
    names = {one_line(change.requirement).casefold() for change in request.rows}
    return EvidenceReply(
        change_id=change_id,
        score=match.score,
        confidence=match.confidence,
        outcome=match.outcome,
        evidence=[row for row in match.evidence if row.requirement.casefold() in names],
        kept=kept,
    )


class _Judging:
    def __init__(
        self, rows: list[EvidenceRow], judgements: list[Judgement], posting: Posting, career: CareerIndex
    ) -> None:
        self.judgements = judgements
        self._unjudged = {row.requirement.casefold(): row for row in rows}
        self._rows = {row.requirement.casefold(): row for row in apply_judgements(rows, judgements, posting, career)}
        self._posting, self._career = posting, career

    def take(self, change: RowChange, judge: Judge, at: int) -> bool:
        """False if a higher judge has spoken."""
        name = one_line(change.requirement)
        key, where = name.casefold(), f"`rows[{at}]` ({shortened(name)})"
        stored = (one for one in self.judgements if one.key == key)
        earlier = next((one for one in stored if is_still_asked(one, self._unjudged.get(key), self._posting)), None)
        known = self._rows.get(key) or self._unjudged.get(key)
        if any(JUDGES.index(other) > JUDGES.index(judge) for other in _overruled(change, known, earlier)):
            return False
        self.judgements = [one for one in self.judgements if one.key != key]
        if change.reset:
            return True
        if change.quote and not self._posting.has(change.quote) and not (known and known.quote == change.quote):
            raise invalid(
                Notice(
                    "quote_not_in_posting", f"{where}: the posting does not have that quote. Copy its words exactly."
                )
            )
        if not (known or earlier or change.quote):
            raise invalid(
                Notice("requirement_is_gone", f"{where}: there is no such row. To add one, give the posting's `quote`.")
            )
        if known and not (change.state or change.line_ids or change.level or change.drop or earlier):
            raise invalid(f"{where}: give `line_ids`, `state`, `level`, `drop` or `reset`.")
        quote = known.quote if known else shortened(one_line(change.quote or ""), LONGEST_QUOTE)
        # What this change does not mention stays as it was judged.
        judgement = earlier or Judgement(name, quote, judge, added=not known)
        if change.level:
            judgement = replace(judgement, level=change.level, level_by=judge)
        if change.state or change.line_ids:
            needs_a_line = not (known and _is_a_circumstance(known))
            judgement = replace(self._with_state(judgement, change, where, needs_a_line=needs_a_line), judged_by=judge)
        if change.drop:
            judgement = replace(judgement, judged_by=judge, state=None, lines={}, passed_over=[])
        self.judgements.append(replace(judgement, dropped=bool(change.drop)))
        return True

    def _with_state(self, judgement: Judgement, change: RowChange, where: str, *, needs_a_line: bool) -> Judgement:
        state, ids = change.state or "met", change.line_ids or []
        if unknown := [line for line in ids if line not in self._career.words]:
            raise invalid(
                Notice(
                    "line_is_gone",
                    f"{where}: the career has no line `{unknown[0]}` that may print. "
                    "`get_tailoring_context` has the ids.",
                )
            )
        if state in ("met", "partly") and not ids and needs_a_line:
            raise invalid(
                Notice("evidence_needs_line", f"{where}: `{state}` needs the line that shows it, in `line_ids`.")
            )
        if state in ("missing", "unknown") and ids:
            raise invalid(f"{where}: a row that is `{state}` has no `line_ids`.")
        by_the_rules = self._unjudged.get(judgement.key)
        return replace(
            judgement,
            state=state,
            lines={line: self._career.index.nodes[line].wording_digest for line in ids},
            passed_over=list(by_the_rules.line_ids) if by_the_rules and not ids else [],
        )


def _overruled(change: RowChange, row: EvidenceRow | None, earlier: Judgement | None) -> Iterator[Judge]:
    """Those whose word this change would replace."""
    sets_the_state, clears_it = bool(change.state or change.line_ids), change.drop or change.reset
    if earlier and (earlier.dropped or (earlier.added and clears_it)):
        yield earlier.judged_by
    if row and (sets_the_state or clears_it):
        yield row.judged_by
    if row and (change.level or clears_it):
        yield row.level_by
    if row and sets_the_state and _is_a_circumstance(row):
        yield "person"


def _is_a_circumstance(row: EvidenceRow) -> bool:
    """A visa or a home is the person's to state, and no line shows it."""
    return row.component == "hard_requirements" and not row.term
