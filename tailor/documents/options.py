"""What a tracker's fields ask of its documents."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass, field

from tailor.documents.countries.formats import format_named, format_names
from tailor.documents.kinds import FOLDERS, DocumentKind, Inclusions
from tailor.jobs.tracker import MAX_WHY, WIKI_LINK, Tracker, why_of
from tailor.language.locale import CODES, language_named
from tailor.language.words import fold, one_line, parse_word_list
from tailor.typeset.dialects import first_character_pdflatex_lacks
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice

_DOCUMENT_NAMES: dict[DocumentKind, str] = {
    "resume": "resume, lebenslauf",
    "cover_letter": "cover letter, cover, letter, coverletter, anschreiben, lettre, lettre de motivation",
    "cv": "cv, full cv",
}
# Some people use a tracker's `format` to say how the work is done. Such a value is ignored.
_WORK_ARRANGEMENT = re.compile(r"remote|hybrid|on ?site|office|in person|(?:full|part) ?time|contract|vor ort")
_YES, _NO = ("true", "yes", "on", "ja", "oui"), ("false", "no", "off", "nein", "non")
_LIST_SEPARATOR = r"[,;\n]| and "
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)", re.DOTALL)
_MOST_ADDRESS_LINES = 4


@dataclass(frozen=True, slots=True)
class TrackerOptions:
    format: str | None = None
    language: str | None = None
    posting_language: str | None = None
    inclusions: Inclusions = field(default_factory=Inclusions)
    letter_date: datetime.date | None = None
    hiring_manager: str = ""
    address: tuple[str, ...] = ()
    why: str = ""
    job_number: int | None = None
    """It decides which set phrases a letter has."""
    letter_beyond_pdflatex: str = ""
    """A character that takes the job's letter to Typst. Its other documents go along, so that they look alike."""
    problem: str = ""
    """The error of a wrong field. Only a document that is laid out from these options fails with it."""


def read_options(workspace: Workspace, tracker: Tracker, kind: DocumentKind) -> TrackerOptions:
    """Only a letter has the letter's fields, so a change of them makes no resume stale."""
    fields, is_letter = _Fields(workspace, tracker), kind == "cover_letter"
    try:
        return TrackerOptions(
            fields.format(),
            fields.language(),
            language_named(typed) if (typed := fields.text("language")) else None,
            Inclusions(fields.flag("include_projects"), fields.flag("include_photo")),
            fields.letter_date() if is_letter else None,
            fields.text("hiring_manager") if is_letter else "",
            fields.address() if is_letter else (),
            fields.why() if is_letter else "",
            tracker.job_db_id if is_letter else None,
            _letter_beyond_pdflatex(fields),
        )
    except TailorError as error:
        return TrackerOptions(problem=error.message)


def _letter_beyond_pdflatex(fields: "_Fields") -> str:
    """The employer and the position count only where the tracker shows that there is to be a letter."""
    tracker = fields.tracker
    with suppress(TailorError):  # The letter says what is wrong with its fields.
        own = " ".join((fields.text("hiring_manager"), fields.why(), *fields.address())).strip()
        character = first_character_pdflatex_lacks(f"{tracker.company} {tracker.position} {own}")
        if character and (own or "cover_letter" in wanted_documents(fields.workspace, tracker)):
            return character
    return ""


def wanted_documents(workspace: Workspace, tracker: Tracker) -> list[DocumentKind]:
    """What to build beside the resume: what the tracker asks for or, until it is sent, what the settings do."""
    fields = _Fields(workspace, tracker)
    letter = fold(fields.text("cover_letter"))
    typed = set(map(fold, fields.parts("documents", _LIST_SEPARATOR)))
    kinds: set[str] = {kind for kind, names in _DOCUMENT_NAMES.items() if typed & parse_word_list(names)}
    if letter in _YES:
        kinds.add("cover_letter")
    elif not tracker.front_matter.all("documents") and not tracker.status.sent:
        kinds = {kind for kind in workspace.settings.documents if kind != "cover_letter" or letter not in _NO}
    return [kind for kind in FOLDERS if kind in kinds and kind != "resume"]


def unknown_documents(workspace: Workspace, tracker: Tracker) -> list[str]:
    """What the tracker lists under `documents` that we do not build."""
    typed = _Fields(workspace, tracker).parts("documents", _LIST_SEPARATOR)
    return [one for one in typed if fold(one) not in parse_word_list(", ".join([*_DOCUMENT_NAMES.values(), "none"]))]


@dataclass(frozen=True)
class _Fields:
    workspace: Workspace
    tracker: Tracker

    def format(self) -> str | None:
        if not (typed := self.text("format")):
            return None
        if (known := format_named(typed)) or _WORK_ARRANGEMENT.search(fold(typed)):
            return known
        raise self._error("format", f"must be one of {', '.join(format_names())}")

    def language(self) -> str | None:
        if not (typed := self.text("document_language")):
            return None
        if code := language_named(typed):
            return code
        raise self._error("document_language", f"must be one of {', '.join(CODES)}")

    def flag(self, key: str) -> bool | None:
        if not (typed := self.text(key)):
            return None
        if fold(typed) not in (*_YES, *_NO):
            raise self._error(key, "must be true or false")
        return fold(typed) in _YES

    def letter_date(self) -> datetime.date | None:
        from tailor.language.dates import iso_date

        if not (typed := self.text("letter_date")):
            return None
        if day := iso_date(typed):
            return datetime.date.fromisoformat(day)
        raise self._error("letter_date", "must be a day, such as 2026-03-31")

    def address(self) -> tuple[str, ...]:
        """An address on one line is split at its commas, but a state stays with its town."""
        lines = self.parts("company_address", r"[;\n]|,(?! [A-Z]{2}\b)")
        if len(lines) > _MOST_ADDRESS_LINES:
            lines[_MOST_ADDRESS_LINES - 1 :] = [", ".join(lines[_MOST_ADDRESS_LINES - 1 :])]
        return tuple(lines)

    def why(self) -> str:
        """Without comments, which are private."""
        if len(typed := why_of(self.tracker)) > MAX_WHY:
            raise self._error("why", f"is longer than the limit of {MAX_WHY:,} characters")
        if any(isinstance(one.data, dict) for one in self.tracker.front_matter.all("why")):
            raise self._error("why", 'has a colon, and so must stand between "double quotes"')
        return WIKI_LINK.sub(r"\1", _COMMENT.sub("", typed)).strip()

    def text(self, key: str) -> str:
        return ", ".join(self.parts(key, r"\n"))

    def parts(self, key: str, separator: str) -> list[str]:
        if not (values := [one.data for one in self.tracker.front_matter.all(key) if one.data]):
            return []
        items = re.split(separator, values[0]) if isinstance(values[0], str) else values[0]
        if not isinstance(items, list):
            return []
        texts = (one_line(WIKI_LINK.sub(r"\1", item[:200])) for item in items[:20] if isinstance(item, str))
        return [text for text in texts if text]

    def _error(self, key: str, cause: str) -> TailorError:
        name, line = self.workspace.name(self.tracker.path), self.tracker.front_matter.all(key)[0].line
        message = f"{name}, line {line}: `{key}` {cause}. Correct or remove it."
        return invalid(
            Notice("job_field_unusable", message, field=key, tracker=self.workspace.locator(self.tracker.path))
        )
