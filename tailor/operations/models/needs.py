"""What a model could still add. A request's id is a digest of that, so the same request is made only once."""

from dataclasses import dataclass
from typing import Any, Literal

from tailor.build import Item
from tailor.career.cv_review import CvReview, ReadPart
from tailor.career.home import existing_home
from tailor.career.model import ENTRY_KINDS, Profile, Section
from tailor.career.store.loading import load_profile
from tailor.career.store.moving_lines import load_profile_files
from tailor.career.store.paths import career_paths
from tailor.career.store.profile import StoredProfile
from tailor.career.store.quarries import load_quarry
from tailor.jobs.board import Criterion
from tailor.jobs.job import Job
from tailor.jobs.tracker import Tracker
from tailor.matching.scoring import BUILT_IN_CRITERIA
from tailor.operations.base import Call
from tailor.operations.career.languages import left_to_translate
from tailor.operations.documents.access import InVariant, open_item, require_unedited_and_unsent
from tailor.operations.jobs.access import Jobs
from tailor.operations.matching.matcher import Matcher
from tailor.operations.models.evidence_to_judge import EvidenceToJudge, read_evidence_to_judge
from tailor.workspace.errors import invalid
from tailor.workspace.notices import in_plain_words
from tailor.workspace.settings import JobStage

StageName = JobStage | Literal["tailor", "letter", "translate", "structure_cv", "mend_cv"]

PROFILE_STAGES = ("translate", "structure_cv", "mend_cv")
_EXTRACTED_FIELDS = (
    "company", "position", "location", "salary", "remote", "employment_type", "seniority", "industry",
    "years_wanted", "closes",
)  # fmt: skip


class NothingToDo(Exception):
    """A request needs no model. The message says why."""

    @property
    def summary(self) -> str:
        return in_plain_words(self.args[0])


@dataclass(frozen=True)
class Arguments:
    """A request's arguments, as they are stored. The class's name is part of each request's id."""

    tracker_path: str = ""
    profile_id: str | None = None
    language: Any = None


def answer_inputs(jobs: Jobs, stage: StageName, arguments: Arguments) -> object:
    """Return everything that the model's answer depends on, or raise `NothingToDo`."""
    if stage == "translate":
        return [(one.id, one.text) for one in texts_to_translate(jobs.call, arguments)]
    if stage == "mend_cv":
        review, parts = doubted_entries(jobs.call, arguments)
        return [(part.values, review.lines_around(part)) for part in parts]
    if stage == "structure_cv":
        sections = unstructured_sections(read_profile(jobs.call, arguments).facts)
        return [[line.text for line in section.statements] for section in sections]
    tracker = read_described_tracker(jobs, arguments)
    if stage in ("tailor", "letter"):
        document = open_item(jobs.call, build_item(stage, arguments))
        require_unedited_and_unsent(document)
        return tracker.description, document.inputs.wordings.digest, document.inputs.resume.digest
    if stage == "evidence":
        return evidence_to_judge(jobs, tracker).digest
    if stage == "evaluate":
        unanswered_criteria(jobs, tracker)
        criteria = jobs.reader.board.criteria
        return tracker.description, [(name, one.label, one.type, one.choices) for name, one in criteria.items()]
    if stage == "extract":
        empty_fields(jobs.job(tracker))
    else:
        require_no_pay(jobs.job(tracker))
    return tracker.description


def build_item(stage: str, arguments: Arguments) -> Item:
    document: Literal["resume", "cover_letter"] = "resume" if stage == "tailor" else "cover_letter"
    return InVariant(language=arguments.language).item(arguments.tracker_path, document)


def read_profile(call: Call, arguments: Arguments) -> StoredProfile:
    workspace = call.workspace()
    return load_profile(workspace, career_paths(workspace, arguments.profile_id), call.clock())


def read_described_tracker(jobs: Jobs, arguments: Arguments) -> Tracker:
    tracker = jobs.reader.read(jobs.workspace.path(arguments.tracker_path))
    if not tracker.description.strip():
        raise NothingToDo("There is no description, so no model is asked. Paste the posting.")
    return tracker


def empty_fields(job: Job) -> list[str]:
    if empty := [name for name in _EXTRACTED_FIELDS if getattr(job, name) in (None, "unknown")]:
        return empty
    raise NothingToDo("No field is empty.")


def require_no_pay(job: Job) -> None:
    if job.salary or job.salary_estimate:
        raise NothingToDo("The job has its pay, or an estimate.")


def unanswered_criteria(jobs: Jobs, tracker: Tracker) -> dict[str, Criterion]:
    """The person's own criteria for which the job has no value."""
    matcher = Matcher(jobs)
    criteria = {
        name: one for name, one in matcher.criteria(tracker.profile or None).items() if name not in BUILT_IN_CRITERIA
    }
    parts = matcher.ranked_alone(tracker).score.parts if criteria else []
    if unanswered := [part.criterion for part in parts if part.criterion in criteria and part.value is None]:
        return {name: criteria[name] for name in unanswered}
    raise NothingToDo("Every criterion of your own has a value.")


def evidence_to_judge(jobs: Jobs, tracker: Tracker) -> EvidenceToJudge:
    evidence = read_evidence_to_judge(jobs, tracker)
    if not evidence.lines:
        raise NothingToDo("The career has no line that could answer a requirement.")
    return evidence


def texts_to_translate(call: Call, arguments: Arguments) -> list[Any]:
    """Personal details are left out, because they identify the person."""
    if not arguments.language:
        raise invalid("Give the `language` to translate into.")
    profile = read_profile(call, arguments)
    tree = load_quarry(profile, "cv", arguments.language).career.tree
    personal = {node.id for section in tree.children if section.data.type == "personal" for node in section.walk()}
    if left := [one for one in left_to_translate(call, profile, arguments.language) if one.id not in personal]:
        return left
    raise NothingToDo("Nothing is left to translate.")


def doubted_entries(call: Call, arguments: Arguments) -> tuple[CvReview, list[ReadPart]]:
    """Never the head of the CV, which identifies the person."""
    workspace = call.workspace()
    review = load_profile_files(workspace, existing_home(workspace, arguments.profile_id), call.clock()).review_of_cv()
    if review and (parts := [part for part in review.parts if part.doubts and part.kind != "head"]):
        return review, parts
    raise NothingToDo("No entry that was read from a CV is in doubt.")


def unstructured_sections(profile: Profile) -> list[Section]:
    """The sections of a history with lines under no entry. If there is no job at all, `other` sections count too."""
    kinds = ENTRY_KINDS if profile.entries("experience") else (*ENTRY_KINDS, "other")
    if found := [section for section in profile.sections if section.kind in kinds and section.statements]:
        return found
    raise NothingToDo("Every line of the history stands under an entry.")
