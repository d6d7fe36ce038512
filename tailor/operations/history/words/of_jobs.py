"""Words for an edit of a job's note."""

from typing import Any

from tailor.jobs.board import Board
from tailor.jobs.front_matter import as_text
from tailor.operations.history.field_changes import NOTES_FIELD, field_changes
from tailor.operations.history.words.names import Names
from tailor.operations.history.words.phrases import label, quoted, spelled_out, text_change, value_change
from tailor.workspace.journal.changes import Edit

_LONG_TEXTS = (NOTES_FIELD, "description", "why")
_FOLLOWS = {
    "status_dates": "status",
    "application_date": "status",
    "company_guess": "company",
    "position_guess": "position",
}
"""Fields that tailor sets along with another."""


def job_phrases(edit: Edit, title: str, names: Names) -> list[str]:
    if edit.old is None or edit.new is None:
        return [f"Added the job {title}" if edit.old is None else f"Deleted the job {title}"]
    changes = {str(one.place[0]): one for one in field_changes(edit, names.workspace.settings.tracker_headings)}
    told = (key for key in changes if _FOLLOWS.get(key) not in changes)
    return [_phrase(key, changes[key].old, changes[key].new, title, names) for key in told]


def _phrase(key: str, old: Any, new: Any, title: str, names: Names) -> str:
    if key == "status":
        return f"Moved {title} from {as_text(old or 'New')} to {as_text(new or 'New')}"
    if key in _LONG_TEXTS:
        return f"{label('fields', key)} {'for' if key == 'why' else 'of'} {title}: " + text_change(
            as_text(old or ""), as_text(new or "")
        )
    if key == "resume_path":
        return f"Changed where the resume for {title} is kept"
    if key == "attachments":
        return _attachments(_file_names(old), _file_names(new), title)
    if key.endswith("_guess") and new is None:
        return f"Confirmed the {key.removesuffix('_guess')} of {title}"
    if key.startswith("evaluations."):
        name = key.partition(".")[2]
        criterion = names.criteria(names.board).get(name)
        subject = f"Rating of {title} for {(criterion and criterion.label) or spelled_out(name)}"
        old, new = (one.get("value") if isinstance(one, dict) else one for one in (old, new))
        return f"{subject}: changed the reason" if old == new else value_change(subject, old, new)
    return value_change(f"{_field_label(key, names.board)} of {title}", old, new)


def _field_label(key: str, board: Board) -> str:
    column = board.columns.get(key)
    return str(column["label"]) if isinstance(column, dict) and "label" in column else label("fields", key)


def _file_names(links: Any) -> list[str]:
    """Of links such as `[[data/documents/…/offer.pdf|offer.pdf]]`."""
    links = links if isinstance(links, list) else filter(None, [links])
    return [as_text(link).strip("[]").rpartition("|")[2].rpartition("/")[2] for link in links]


def _attachments(old: list[str], new: list[str], title: str) -> str:
    if added := [name for name in new if new.count(name) > old.count(name)]:
        return f"Attached {quoted(added[0])} to {title}"
    removed = [name for name in old if old.count(name) > new.count(name)]
    return f"Took {quoted(removed[0])} off {title}" if removed else f"Changed the attachments of {title}"
