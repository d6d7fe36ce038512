"""The stage that judges a job's requirements. A model may be small, so each row of its answer is checked alone."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from tailor.language.words import fold, one_line, shortened
from tailor.llm.cascade import Prompt
from tailor.llm.failures import Rejected
from tailor.matching.evidence import EvidenceRow
from tailor.matching.judgements import is_quoted
from tailor.matching.requirements.reading import LONGEST_QUOTE, RequirementLevel
from tailor.matching.rules.years import years_covered
from tailor.operations.base import Call
from tailor.operations.jobs.access import Jobs
from tailor.operations.matching.judging import RowChange, SetEvidenceRequest, set_evidence
from tailor.operations.models.evidence_to_judge import EvidenceToJudge, is_open_to_a_model
from tailor.operations.models.needs import Arguments, NothingToDo, evidence_to_judge, read_described_tracker
from tailor.pipeline.stage import DATA_ONLY, Answer, StageResult, posting_material, retry_on_conflict
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.notices import Notice

_JUDGE = f"""Judge how a career answers a job posting. Answer for each of `rows`, with its `requirement` copied exactly.
The verdict is `met` where a line of `lines` shows it, in any words, and `partly` where one shows a part of it: give
those lines' ids, the best first. For years of experience, give the id of every role that counts. It is `missing` only
for a named tool, credential or language that no line has; `drop` if the posting does not ask it of the applicant; and
else `unknown`. Never guess. Give a `level` only where the row's is wrong. If the posting asks for something that is in
neither `rows` nor `settled`, add a row: copy its sentence into `quote`, and the few words of that sentence that name it
into `requirement`. {DATA_ONLY}"""
_MOST_LINES = 10
_MOST_NEW_ROWS = 10
_LONGEST_NAME = 120
_KINDS_WITH_ONE_NAME = ("name", "credential", "language")
_SKILLS_WITH_ONE_NAME = ("tools", "credentials", "languages")


class _Row(Answer):
    requirement: str
    quote: str | None = None
    line_ids: list[str] | None = None
    verdict: Literal["met", "partly", "missing", "unknown", "drop"]
    level: RequirementLevel | None = None


def _none_if_malformed(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    with suppress(ValidationError):
        return validate(value)
    return None


class _Rows(Answer):
    rows: list[Annotated[_Row, WrapValidator(_none_if_malformed)]]


class _BadRow(Exception):
    """The message is the cause, in words that hold nothing of the model's."""


def evidence_prompts(call: Call, arguments: Arguments) -> list[Prompt[Any]]:
    jobs = Jobs(call)
    tracker = read_described_tracker(jobs, arguments)
    evidence = evidence_to_judge(jobs, tracker)

    def accept(answer: _Rows) -> dict[str, Any]:
        checker, left_out = _Checker(evidence), Counter[str]()
        for row in answer.rows:
            try:
                checker.take(row)
            except _BadRow as cause:
                left_out[str(cause)] += 1
        if left_out and not checker.changes:
            raise Rejected(f"no row can be used: {_counted(left_out)}")
        changes = [change.model_dump(exclude_none=True) for change in checker.changes.values()]
        return {"rows": changes, "left_out": left_out, "of": evidence.digest}

    rows = evidence.rows.values()
    material = {
        "posting": posting_material(tracker),
        "rows": [
            {"requirement": row.requirement, "quote": row.quote, "level": row.level}
            for row in filter(is_open_to_a_model, rows)
        ],
        "settled": [row.term for row in rows if row.term and not is_open_to_a_model(row)],
        "lines": list(map(asdict, evidence.lines.values())),
    }
    return [Prompt(_JUDGE, material, _Rows, accept)]


class _Checker:
    """Turns the rows of an answer into changes that `set_evidence` accepts."""

    def __init__(self, evidence: EvidenceToJudge) -> None:
        self._evidence, self._career, self._posting = evidence, evidence.career, fold(evidence.posting)
        self.changes: dict[str, RowChange] = {}

    def take(self, answer: _Row | None) -> None:
        if answer is None:
            raise _BadRow("malformed")
        name, quote = one_line(answer.requirement), one_line(answer.quote or "")
        row = self._evidence.rows.get(key := name.casefold())
        level = None if row and answer.level == row.level else answer.level
        if row and answer.verdict == "unknown" and not level:
            return
        if key in self.changes:
            raise _BadRow("given twice")
        if quote and not is_quoted(quote, self._posting) and not (row and row.quote == quote):
            raise _BadRow("quote not in the posting")
        if row and not is_open_to_a_model(row):
            raise _BadRow("not for a model to judge")
        if not row:
            self._check_new_row(name, quote, answer)
        fields: dict[str, Any] = {"level": level}
        if answer.verdict == "drop":
            fields = {"drop": True}
        elif answer.verdict == "missing":
            self._check_missing(name, row, answer)
            fields["state"] = "missing"
        elif answer.verdict != "unknown":
            fields |= {"state": answer.verdict, "line_ids": self._checked_lines(key, answer)}
        quote = row.quote if row else shortened(quote, LONGEST_QUOTE)
        self.changes[key] = RowChange(requirement=row.requirement if row else name, quote=quote, **fields)

    def _check_new_row(self, name: str, quote: str, answer: _Row) -> None:
        """Its name is the posting's own words, so a model can bring in no requirement of its own."""
        rows, term = self._evidence.rows, self._career.term(name)
        if not quote or answer.verdict == "drop":
            raise _BadRow("no such row")
        if len(name) > _LONGEST_NAME or not (term.stems or term.skill) or not is_quoted(name, fold(quote)):
            raise _BadRow("name not in its quote")
        if any(fold(row.term) == fold(name) or term.skill in row.skills for row in rows.values()):
            raise _BadRow("repeats a row")
        if sum(key not in rows for key in self.changes) >= _MOST_NEW_ROWS:
            raise _BadRow("too many new rows")

    def _check_missing(self, name: str, row: EvidenceRow | None, answer: _Row) -> None:
        """Anything else may stand in the career in other words, or be true and not written down."""
        skill = self._career.vocabulary.skills.get(self._career.term(name).skill)
        if requirement := self._evidence.requirements.get(name.casefold()):
            has_one_name = requirement.kind in _KINDS_WITH_ONE_NAME
        else:
            has_one_name = bool(skill and skill.kind in _SKILLS_WITH_ONE_NAME)
        if not has_one_name:
            raise _BadRow("missing, but no named tool, credential or language")
        is_found = row.line_ids and row.judged_by == "rules" if row else skill and self._career.holding(skill.name)
        if answer.line_ids or is_found:
            raise _BadRow("missing, though a line shows it")

    def _checked_lines(self, key: str, answer: _Row) -> list[str]:
        ids = list(dict.fromkeys(answer.line_ids or ()))
        if not ids or any(line not in self._evidence.lines for line in ids):
            raise _BadRow("no such line")
        ids, requirement = ids[:_MOST_LINES], self._evidence.requirements.get(key)
        roles = [role for role in self._career.roles if role.line_ids.intersection(ids)]
        if answer.verdict == "met" and requirement and years_covered(roles, self._evidence.today) < requirement.years:
            raise _BadRow("too few years in those roles")
        return ids


@retry_on_conflict
def store_evidence(call: Call, arguments: Arguments, accepted: dict[str, Any]) -> StageResult:
    jobs, changes = Jobs(call), [RowChange(**row) for row in accepted["rows"]]
    with write_lock(jobs.workspace):
        evidence = evidence_to_judge(jobs, read_described_tracker(jobs, arguments))
        if evidence.digest != accepted["of"]:
            raise NothingToDo(
                "The posting or the career changed while the model read them, so nothing was written. Ask again."
            )
        # A row can come to be a condition, or someone's own, while the model reads.
        closed = {key for key, row in evidence.rows.items() if not is_open_to_a_model(row)}
        allowed = [change for change in changes if change.requirement.casefold() not in closed]
        if not allowed:
            return StageResult(_summary([], len(changes), accepted["left_out"], evidence))
        reply = set_evidence(call, SetEvidenceRequest(tracker_path=arguments.tracker_path, rows=allowed))
    written = [change for change in allowed if change.requirement not in reply.kept]
    return StageResult(
        _summary(written, len(changes) - len(written), accepted["left_out"], evidence), [reply.change_id]
    )


def _summary(written: list[RowChange], kept: int, left_out: dict[str, int], before: EvidenceToJudge) -> str:
    sentences = [f"Judged {_rows(len(written))}."]
    added = [one.requirement for one in written if one.requirement.casefold() not in before.rows]
    for verb, names in (("Added", added), ("Dropped", [one.requirement for one in written if one.drop])):
        if names:
            sentences.append(f"{verb}: {shortened('; '.join(names), 400)}.")
    if kept:
        sentences.append(f"Kept {_rows(kept)} as you or an agent judged.")
    if left_out:
        sentences.append(f"Left out {_rows(sum(left_out.values()))}: {_counted(left_out)}.")
    return Notice("model_judged", " ".join(sentences), count=len(written), kept=kept)


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count} rows"


def _counted(causes: dict[str, int]) -> str:
    return "; ".join(f"{cause} ({count})" for cause, count in causes.items())
