"""All that one document is made from."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tailor.documents.career_view import CareerView, Person, Wordings, text_index_of
from tailor.documents.evidence import Evidence
from tailor.documents.sources.template_choice import TemplateChoice, choose_template
from tailor.documents.spec import DocumentSpec
from tailor.documents.tools import Tools
from tailor.jobs.brief import JobBrief
from tailor.language.tokens import language_of
from tailor.language.vocabulary import Vocabulary, vocabulary_of
from tailor.matching.similarity.text_index import Demand, TextIndex
from tailor.typeset.dialects import Dialect, first_character_pdflatex_lacks
from tailor.typeset.engines.base import CompileRequest, Engine
from tailor.typeset.engines.search_path import SearchPath
from tailor.typeset.templates import Template
from tailor.workspace.digests import digest, digest_of


@dataclass(frozen=True)
class CarriedOver:
    """What a document keeps from earlier builds."""

    dialect: Dialect | None
    format: str
    """Empty unless its source is sent or edited."""
    language: str | None
    """None unless it is sent or edited."""
    date: datetime.date | None
    """The date that a letter prints."""
    template_folder: str | None
    """An edited source still needs the class files beside the template that it came from."""
    edited_resume: bytes | None
    """For a letter: the resume's snapshot, if someone has made choices in it."""


@dataclass(frozen=True)
class DocumentInputs:
    spec: DocumentSpec
    tools: Tools
    carried: CarriedOver
    job: JobBrief
    evidence: Callable[[], Evidence]
    person: Person
    wanted_language: str
    language: str
    """These two are empty for the person's own."""
    own: Wordings
    """The career in the person's own language."""
    resume: Wordings
    """The career in this document's language."""
    wordings: Wordings
    """What this document is chosen from: `resume`, or the paragraphs for letters."""
    template_choice: TemplateChoice
    search: SearchPath

    @property
    def template(self) -> Template:
        return self.template_choice.required()

    @property
    def has_snapshot(self) -> bool:
        """A plain template has none."""
        return self.template_choice.template is not None and self.template.rendered

    @property
    def can_be_enlarged(self) -> bool:
        """Whether spare room goes to its type and spacing."""
        return self.spec.kind == "resume" and self.template.extends_base_page

    @property
    def has_own_look(self) -> bool:
        """Whether its template was imported from the person's own source."""
        return self.template_choice.template is not None and self.template.is_imported

    @property
    def is_their_own_page(self) -> bool:
        """Whether it is to come out as the source that was imported does: whole, and in that order."""
        return self.has_own_look and not self.spec.has_job and not self.spec.is_variant

    @property
    def vocabulary(self) -> Vocabulary:
        return self.tools.once("vocabulary", lambda: vocabulary_of(self.spec.workspace))

    @property
    def job_digest(self) -> str:
        """A digest of the job and options that a snapshot's choices are made for."""
        description = digest(self.job.description.encode()) if self.job.description else ""
        return digest_of(self.job.position, description, self.spec.max_pages, self.wanted_language)

    def demands(self, texts: TextIndex | None = None) -> list[Demand]:
        """What the job asks, as these texts answer it. By default they are the career in this document's language."""
        if texts is None and not self.language:
            return self.evidence().demands
        texts = texts or text_index_of(self.resume, self.vocabulary)
        return self.evidence().demands_in(texts, is_translated=texts.language != self.own.prose_language)

    def engine(self, request: CompileRequest) -> Engine:
        return self.tools.engines.engine_for(request, self.spec.overrides.command)


def gather_inputs(
    spec: DocumentSpec,
    tools: Tools,
    carried: CarriedOver,
    job: JobBrief,
    career: CareerView,
    evidence: Callable[[], Evidence],
) -> DocumentInputs:
    person = career.person
    wanted = person.further_language(spec.choice.language or default_language(spec, job, person))
    language = wanted if carried.language is None else person.further_language(carried.language)
    own, resume = career.wordings("cv", ""), career.wordings("cv", language)
    wordings = career.wordings("letter", language) if spec.is_letter else resume
    odd_character = resume.beyond_pdflatex or wordings.beyond_pdflatex or spec.options.letter_beyond_pdflatex
    if spec.is_letter and not odd_character:
        odd_character = first_character_pdflatex_lacks(f"{job.company} {job.position}") or ""
    choice = choose_template(spec, tools, carried.dialect, odd_character)
    folders = [spec.folder]
    if carried.template_folder:
        folders.append(spec.workspace.path(carried.template_folder))
    if choice.template and not choice.template.built_in:
        folders.append(choice.template.path.parent)
    is_imported = choice.template is not None and choice.template.is_imported
    search = SearchPath(
        tuple(dict.fromkeys(map(Path.resolve, folders))), folders[-1].resolve() if is_imported else None
    )
    return DocumentInputs(
        spec, tools, carried, job, evidence, person, wanted, language, own, resume, wordings, choice, search
    )


def default_language(spec: DocumentSpec, job: JobBrief, person: Person) -> str:
    """The tracker's, or the posting's where the person has wordings in it. Empty for the person's own."""
    if spec.options.language:
        return spec.options.language
    others = person.further_languages.get("letter" if spec.is_letter else "cv")
    if not others or not job.description:
        return ""
    of_the_posting = spec.options.posting_language or language_of(job.description)
    return of_the_posting if of_the_posting in others else ""
