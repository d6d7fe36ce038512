"""Whether a job's resume is fit to send."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tailor.build import Item, PlannedDocument, Planner, Unbuildable
from tailor.build.inspecting import (
    BuildState,
    corrected_texts,
    open_document,
    require_current,
    unheld_lines,
    warnings_before_sending,
)
from tailor.documents.kinds import document_at
from tailor.documents.spec import DocumentSpec
from tailor.documents.tools import Tools
from tailor.language.words import one_line, shortened
from tailor.operations.base import Call
from tailor.operations.career.proposals.waiting import Waiting
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.notices import Notice

_MOST_NAMED = 10


@dataclass(frozen=True)
class ReadyResume:
    corrected: list[str]
    """A message for each document that still holds text which was corrected, deleted or excluded."""
    unheld_lines: list[str]
    """The lines of hand-edited PDFs that the career does not hold."""
    waiting: list[str]
    """The ids of the proposed wordings that are not in its documents."""
    warnings: list[str]


@dataclass(frozen=True)
class FoundResume:
    item: Item
    applications_dir: str | None
    document: PlannedDocument


class Readiness:
    def __init__(self, call: Call, tools: Tools, state: BuildState) -> None:
        self._call, self._tools, self._state = call, tools, state
        self._planner = cache(lambda folder: Planner(tools, applications_dir=folder))

    def find(self, tracker_path: str, job_id: int | None, pdf: Path | None = None) -> FoundResume:
        """`pdf` may be that of a variant, or lie in another applications folder."""
        workspace = self._tools.workspace
        if pdf and not pdf.is_file():
            raise TailorError(Code.FILE_NOT_FOUND, f"{workspace.name(pdf)} does not exist. Build it first.")
        folder = variant = None
        if pdf and (found := document_at(pdf)):
            application, choice = found
            folder = str(application.parent)
            variant = choice if choice.format and choice.kind == "resume" else None
        item = Item(tracker_path, job_id, variant)
        document = self._planner(folder).document(item)
        if isinstance(document, Unbuildable):
            raise document.error
        if pdf and not (document.spec.pdf_path.exists() and pdf.samefile(document.spec.pdf_path)):
            raise invalid(
                f"{workspace.name(pdf)} is not the resume that was built for {document.tracker_name}. Pass the "
                "`resume_pdf_path` that `career_tailor` gave."
            )
        return FoundResume(item, folder, document)

    def check(self, resume: FoundResume) -> ReadyResume:
        """Raises unless its PDF is non-empty, current and finished."""
        tools, state = self._tools, self._state
        require_current(tools, state, resume.document)
        planner = self._planner(resume.applications_dir)
        documents = list(dict.fromkeys(planner.documents_of(resume.document.application)))
        reviews = open_document(resume.document.spec, tools).inputs.person.review_warnings
        corrected = corrected_texts(tools, state, documents)
        unheld = [(name, line) for name, lines in unheld_lines(tools, documents).items() for line in lines]
        waiting, of_waiting = self._waiting(resume.document.spec)
        warnings = [
            *reviews,
            *warnings_before_sending(tools, state, documents),
            *(
                Notice(
                    "line_not_in_career",
                    f'{name} is edited by hand, and says what your career does not: "{line}"',
                    words=line,
                )
                for name, line in unheld
            ),
            *of_waiting,
        ]
        return ReadyResume(corrected, [line for _, line in unheld], waiting, warnings)

    def _waiting(self, spec: DocumentSpec) -> tuple[list[str], list[str]]:
        """The ids of the job's proposals, and a warning that names them."""
        try:
            waiting = [] if spec.is_sent else Waiting(self._call, spec.career.home).of_job(spec.tracker)
        except TailorError as error:
            return [], [error.message]
        if not waiting:
            return [], []
        texts = ", ".join(f'"{shortened(one_line(one.text))}"' for one in waiting[:_MOST_NAMED])
        if len(waiting) > _MOST_NAMED:
            texts += f" and {len(waiting) - _MOST_NAMED} more"
        name = spec.workspace.name(spec.tracker.path)
        warning = f"Waiting for your approval, and so not in the documents of {name}: {texts}."
        warning += " Run `tailor review` before you send them."
        return [one.id for one in waiting], [spec.about(Notice("wordings_waiting", warning, count=len(waiting)))]
