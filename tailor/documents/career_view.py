"""All that documents take from a profile, as plain values. A build keeps them in files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from tailor.career.answers import Answers
from tailor.career.resolved import Career
from tailor.career.store.paths import QuarryKind
from tailor.language.vocabulary import Vocabulary
from tailor.matching.rules.career_index import CareerIndex
from tailor.matching.similarity.text_index import TextIndex, index_texts
from tailor.workspace.errors import Problem
from tailor.workspace.notices import NoticeText


@dataclass(frozen=True, eq=False)
class Person:
    shown_text: str
    """All that may print, as Markdown."""
    skills_digest: str
    """Nothing reads it. It makes the stored file change with the person's skills list, so dependent tasks run."""
    language: str = "en"
    name: str = ""
    emails: list[str] = field(default_factory=list)
    """The contact lines that hold an email address."""
    places: list[str] = field(default_factory=list)
    """The locations in the resume's header."""
    home: str = ""
    """The address in the search preferences."""
    working_languages: list[str] = field(default_factory=list)
    answers: Answers = field(default_factory=Answers)
    preferences_problem: Problem | None = None
    photo: str = ""
    photo_digest: str = ""
    further_languages: dict[QuarryKind, list[str]] = field(default_factory=dict)
    """The other languages that the person has wordings in. Empty if the master resume could not be parsed."""
    line_warnings: list[NoticeText] = field(default_factory=list)
    """Warnings about lines of the master resume that may have been misread."""
    merge_warnings: list[NoticeText] = field(default_factory=list)
    review_warnings: list[NoticeText] = field(default_factory=list)

    def further_language(self, language: str | None) -> str:
        """Returns `language` if it needs a translation, and an empty string for the person's own language."""
        return language if language and self.further_languages and language != self.language else ""


@dataclass(frozen=True, eq=False)
class Wordings:
    """The career, or the paragraphs for letters, in one language."""

    resolved: Career | None
    problem: Problem | None = None
    """Why it could not be resolved. Only a document that is chosen from these wordings fails with it."""
    prose_language: str = "en"
    digest: str = ""
    """A digest of all that may print."""
    beyond_pdflatex: str = ""
    """The first character that pdflatex cannot set."""
    composed_letters: str = ""
    """Those that decide the typeface of LaTeX documents."""
    warnings: list[NoticeText] = field(default_factory=list)

    @property
    def career(self) -> Career:
        if self.problem:
            raise self.problem.error()
        assert self.resolved
        return self.resolved


@dataclass(frozen=True)
class CareerView:
    person: Person
    wordings: Callable[[QuarryKind, str], Wordings]
    """Takes a quarry's kind and its language, which is empty for the person's own."""


@lru_cache(maxsize=8)
def text_index_of(wordings: Wordings, vocabulary: Vocabulary) -> TextIndex:
    return index_texts(wordings.career.shown, wordings.prose_language, vocabulary)


@lru_cache(maxsize=8)
def career_index_of(wordings: Wordings, person: Person, vocabulary: Vocabulary) -> CareerIndex:
    return CareerIndex(
        wordings.career.shown, wordings.prose_language, vocabulary, person.answers, person.working_languages
    )
