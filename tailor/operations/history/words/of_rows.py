"""The sentence of a row, and the job that it is about."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from tailor.career.home import DEFAULT_PROFILE, PROFILES, is_profile_id
from tailor.career.quarry.proposals import read_proposals
from tailor.language.locale import CODES, locale_of
from tailor.operations.history.file_kinds import kind_of
from tailor.operations.history.rows import Row, Rows
from tailor.operations.history.words.names import JobName, Names
from tailor.operations.history.words.of_jobs import job_phrases
from tailor.operations.history.words.of_lines import markdown_phrases, quarry_phrases, snapshot_phrases
from tailor.operations.history.words.of_settings import board_phrases, correction_phrases, setting_phrases
from tailor.operations.history.words.phrases import label, labels, quoted, sentence, spelled_out, text_change
from tailor.workspace.errors import TailorError
from tailor.workspace.journal.changes import UNPLACED_TEXT, Change, Edit
from tailor.workspace.text import decode

_PLAIN_SUMMARIES = (
    "set_evidence", "answer_question", "approve_wordings", "watch_employer", "store_document_file",
    "delete_document_file", "add_language", "translate",
)  # fmt: skip
"""The operations whose summaries have no id and no path."""
_WHOLE_DOCUMENTS = {
    "tailor_cv": "Tailored {}",
    "tailor_cl": "Wrote {}",
    "tailor_again": "Tailored {} again, without its edits",
    "replace_tree": "Replaced all of {}",
}
_MOST_PHRASES = 2
_MOST_FILES = 5


@dataclass(frozen=True)
class RowWords:
    text: str
    job: JobName | None = None
    is_undo: bool = False
    """False for a redo."""


def row_words(rows: Rows, row: Row, names: Names) -> RowWords:
    undos = 0
    while row.last.undoes and (target := rows.journal.change(row.last.undoes)):
        row, undos = rows.row_of(target), undos + 1
    words = _own_words(row.last, rows.edits(row), names)
    if undos:
        return replace(words, text=f"{'Undid' if undos % 2 else 'Redid'}: {words.text}", is_undo=bool(undos % 2))
    return words


def _own_words(change: Change, edits: list[Edit], names: Names) -> RowWords:
    if change.operation == UNPLACED_TEXT:
        path, _, text = change.summary.partition(" from ")[2].partition(": ")
        return RowWords(f"Typed into a line that was deleted meanwhile: “{text}”", names.job_with(path))
    if change.operation in labels("operations"):
        return RowWords(label("operations", change.operation))
    if len(jobs := [edit for edit in edits if kind_of(edit.path) == "job"]) > 1:
        return RowWords(f"{'Added' if all(edit.old is None for edit in jobs) else 'Imported'} {len(jobs):,} jobs")
    edits = jobs or edits[:_MOST_FILES]
    job = next(filter(None, map(names.job_of, edits)), None) or names.job_with(change.result.get("path") or "")
    if not edits:
        return RowWords("Changed nothing", job)
    if change.operation in _PLAIN_SUMMARIES:
        return RowWords(sentence(re.sub(r'"(.*?)"', r"“\1”", change.summary.partition(" (forced: ")[0])), job)
    if change.operation in _WHOLE_DOCUMENTS and kind_of(edits[0].path) != "proposals":
        return RowWords(_WHOLE_DOCUMENTS[change.operation].format(_where(edits[0].path, job)), job)
    for edit in edits:
        with suppress(ValueError, TailorError):
            if phrases := _phrases(edit, change.result.get("id"), job, names):
                more = len(phrases) - _MOST_PHRASES
                return RowWords("; ".join(phrases[:_MOST_PHRASES]) + (f"; and {more:,} more" if more > 0 else ""), job)
    verb = "Removed" if edits[0].new is None else "Started" if edits[0].old is None else "Edited"
    return RowWords(f"{verb} {_where(edits[0].path, job)}", job)


def _phrases(edit: Edit, about: str | None, job: JobName | None, names: Names) -> list[str]:
    where = _where(edit.path, job)
    match kind_of(edit.path):
        case "job":
            return job_phrases(edit, where, names)
        case "snapshot":
            return snapshot_phrases(edit, where, about)
        case "quarry":
            return quarry_phrases(edit, where, about, names)
        case "career" | "letter":
            return markdown_phrases(edit, where, names.lines.get(about, "") if about else "")
        case "settings" | "preferences":
            return setting_phrases(edit, names)
        case "overrides":
            return correction_phrases(edit, where)
        case "board":
            return board_phrases(edit, names)
        case "notes":
            old, new = (decode(data or b"", edit.path).text for data in (edit.old, edit.new))
            return [f"Your notes: {text_change(old, new)}"]
        case "proposals":
            known = read_proposals(edit.old, edit.path).waiting
            new_ones = (one for one in read_proposals(edit.new, edit.path).waiting if one not in known)
            return [f"Proposed {quoted(one.text)}" + (f" for {job.title}" if job else "") for one in new_ones]
    return []


def _where(path: str, job: JobName | None) -> str:
    kind, parts = kind_of(path), PurePosixPath(path).parts
    title = job.title if job else "a job"
    if kind == "job":
        return title
    if kind == "snapshot":
        country, _, language = parts[-2].partition("-")
        variant = f" ({country.upper()}, {_language(language)})" if language in CODES else ""
        return f"the {label('documents', parts[-3 if variant else -2])}{variant} for {title}"
    if kind == "judgements" and job:
        return f"{label('files', kind)} of {title}"
    remarks = []
    if path.startswith(f"{PROFILES}/") and len(parts) > 3 and is_profile_id(parts[2]) and parts[2] != DEFAULT_PROFILE:
        remarks.append(spelled_out(parts[2].replace("-", " ")))
    if (language := PurePosixPath(path).stem.rpartition(".")[2]) in CODES and language != "en":
        remarks.append(_language(language))
    name = label("files", "letter" if kind == "quarry" and parts[-1].startswith("letter") else kind)
    return f"{name} ({', '.join(remarks)})" if remarks else name


def _language(code: str) -> str:
    return str(locale_of(code)["name"])
