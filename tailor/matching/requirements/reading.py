"""A posting's requirements: each thing that it asks of a person, in its own words. Nothing here looks at a career."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from tailor.jobs.brief import JobBrief
from tailor.jobs.posting.details import Details, required_years
from tailor.jobs.posting.sentences import Sentence, level_weight
from tailor.jobs.posting.skills import UNLISTED, SentenceWords
from tailor.language.qualifications import degree_asked_for
from tailor.language.tokens import Token, stop_words, tokenize
from tailor.language.vocabulary import Mention, Vocabulary
from tailor.language.words import fold, shortened
from tailor.matching.requirements.conditions import Condition, conditions_of, is_a_nationality
from tailor.matching.requirements.skill_groups import SkillGroup, skill_groups
from tailor.matching.requirements.words import requirement_pattern, requirement_words
from tailor.matching.similarity.posting_terms import clauses_of
from tailor.matching.similarity.terms import word_stems

RequirementLevel = Literal["required", "duty", "preferred"]
RequirementKind = Literal["name", "credential", "practice", "phrase", "degree", "years", "language", "condition"]

LONGEST_QUOTE = 300
_LEVELS: dict[str, RequirementLevel] = {
    "title": "required",
    "required": "required",
    "duty": "duty",
    "preferred": "preferred",
}
_LONGEST_SENTENCE = 3000
_MOST_REQUIREMENTS = 80
_LEAST_LISTED_DUTIES = 5
_MOST_WORDS_OF_ONE_POINT = 16
_MOST_WORDS_OF_A_PHRASE = 10
_JOINS_TITLE_AND_EMPLOYER = ("at", "bei", "chez")
_NUMBER = r"(?:\d\d?|[^\W\d]+(?: \(\d\d?\))?)(?: ?(?:[-–]|to) ?\d\d?| or more)?\+?"
_YEAR = re.compile(r"(?:[Yy]ears?|YEARS?|yrs?|Jahren?|ans|années?)\b['’]?")
_YEARS = re.compile(rf"\b{_NUMBER} ?{_YEAR.pattern}")
_END_OF_A_FIELD = re.compile(
    r"[;.(]|, (?:with|ideally|preferably|(?:of )?which|at least)|,? (?:including|behind you) | and (?:at least )?\d"
)


@dataclass(frozen=True)
class Requirement:
    name: str
    """Unique in a job, and the same whoever applies."""
    kind: RequirementKind
    level: RequirementLevel
    quote: str
    """The posting's sentence."""
    words: str
    """The part of it that states this one thing. For years, their field."""
    skills: tuple[str, ...] = ()
    """The vocabulary's skills, or other names, of which any one will do."""
    is_open: bool = False
    """Something that it does not name would do too, as in `Splunk or similar`."""
    is_in_depth: bool = False
    years: int = 0
    condition: Condition | None = None


def read_requirements(job: JobBrief, details: Details, vocabulary: Vocabulary) -> list[Requirement]:
    """In the posting's order. One that is repeated has the quote at which it is wanted most."""
    reader = _Reader(vocabulary, details.language or "en", job.company)

    lists_duties = sum(one.level == "duty" and one.is_item for one in details.sentences) >= _LEAST_LISTED_DUTIES

    def read(sentence: Sentence) -> Iterator[Requirement]:
        """Where a posting lists its duties, its prose sums them up or sells the job, so only names count."""
        is_summary = lists_duties and sentence.level == "duty" and not sentence.is_item
        found = reader.read(details.words_of(sentence, vocabulary))
        return (one for one in found if not (is_summary and one.kind == "phrase"))

    conditions = conditions_of(details, vocabulary)
    stated = [one for sentence in details.sentences if _asks(sentence, job) for one in read(sentence)]
    if details.sentences:
        stated += [one for one in read(Sentence(job.position, "title")) if one.kind in ("name", "credential")]
    stated = [one for one in reader.with_typed_skills(stated, job) if not _restates_one_of(conditions, one)]
    found: dict[str, Requirement] = {}
    for one in (*map(_of_condition, conditions), *stated):
        known = found.get(one.name.casefold())
        if not known or level_weight(one.level) > level_weight(known.level):
            found[one.name.casefold()] = one
    return list(found.values())[:_MOST_REQUIREMENTS]


def _asks(sentence: Sentence, job: JobBrief) -> bool:
    is_a_statement = not sentence.text.endswith(("?", ":")) and len(sentence.text) <= _LONGEST_SENTENCE
    return sentence.level in _LEVELS and is_a_statement and not _only_names_the_job(sentence, job)


def _only_names_the_job(sentence: Sentence, job: JobBrief) -> bool:
    """A pasted posting begins with such lines as `Data Analyst at Initech` and `Company: Initech`."""
    if sentence.section or sentence.is_item:
        return False
    words = fold(sentence.text.rpartition(": ")[2]).split()
    names = fold(f"{job.position} {job.company}").split()
    return bool(words) and set(words) <= {*names, *_JOINS_TITLE_AND_EMPLOYER}


def _restates_one_of(conditions: Sequence[Condition], requirement: Requirement) -> bool:
    if requirement.kind == "phrase":
        return any(requirement.words in one.clause for one in conditions if one.kind != "language")
    return any(name in one.subjects for one in conditions for name in requirement.skills)


def _of_condition(condition: Condition) -> Requirement:
    quote = shortened(condition.quote, LONGEST_QUOTE)
    words = condition.clause or quote
    return Requirement(condition.name, "condition", "required", quote, words, condition.subjects, condition=condition)


@cache
def _lead_in() -> frozenset[str]:
    return frozenset(requirement_words("lead_in").split())


@dataclass(frozen=True)
class _Reader:
    vocabulary: Vocabulary
    language: str
    company: str

    def read(self, words: SentenceWords) -> Iterator[Requirement]:
        sentence, text, tokens, mentions = words.sentence, words.sentence.text, words.tokens, words.mentions
        base = Requirement("", "phrase", _LEVELS[sentence.level], shortened(text, LONGEST_QUOTE), text)
        spans = [*self._years(sentence, base), *self._degrees(text, tokens, mentions, base)]
        named = [*mentions, *words.unlisted]
        asked = [one for one in sorted(named, key=lambda one: one.start) if self._is_asked_for(one, text, spans)]
        spans += [self._of_group(group, base) for group in skill_groups(text, asked)]
        yield from (requirement for _, _, requirement in sorted(spans, key=lambda span: span[0]))
        points = [tokens] if len(tokens) <= _MOST_WORDS_OF_ONE_POINT else clauses_of(tokens, mentions)
        for point in filter(None, points):
            if not any(start < point[-1].end and point[0].start < end for start, end, _ in spans):
                yield from self._phrase(text, point, base, is_a_clause=len(points) > 1)

    def with_typed_skills(self, stated: list[Requirement], job: JobBrief) -> list[Requirement]:
        """The note's `skills` replace those of the description, and its `more_skills` add to them."""
        typed = [self._typed_skill(name) for name in (*(job.skills or ()), *job.more_skills)]
        if job.skills is not None:
            listed = {one.name.casefold() for one in typed}
            stated = [one for one in stated if not one.skills or listed.intersection(map(str.casefold, one.skills))]
        named = {name.casefold() for one in stated for name in one.skills}
        return stated + [one for one in typed if one.name.casefold() not in named]

    def _typed_skill(self, name: str) -> Requirement:
        """One that only the tracker names counts as a duty."""
        whole = [one.skill for one in self.vocabulary.find(name, self.language) if one.end - one.start == len(name)]
        known = whole[0].name if whole else name
        kind = _kind_of({whole[0].kind if whole else UNLISTED})
        return Requirement(known, kind, "duty", f"skills: {name}", name, (known,))

    def _years(self, sentence: Sentence, base: Requirement) -> Iterator[tuple[int, int, Requirement]]:
        text = base.words
        places = list(_YEARS.finditer(text)) if _YEAR.search(text) else []
        stated = list(required_years(sentence, fold(text))) if places else []
        for at, (years, place) in enumerate(zip(stated, places, strict=False)):
            limit = places[at + 1].start() if at + 1 < len(places) else len(text)
            field = _END_OF_A_FIELD.split(text[place.end() : limit])[0]
            words = self._core(field, tokenize(field))
            if not words and len(places) == 1:  # As in `Python: 3 years`.
                words = self._core(text, tokenize(text[: place.start()]))
            if words and f"{words} experience" in field:
                words += " experience"
            name = f"{years.value} years: {words}" if words else f"{years.value} years"
            requirement = replace(base, name=name, kind="years", words=words, years=years.value)
            yield place.start(), place.end() + len(field), requirement

    def _degrees(
        self, text: str, tokens: list[Token], mentions: list[Mention], base: Requirement
    ) -> Iterator[tuple[int, int, Requirement]]:
        """A degree that the vocabulary has by name, such as a BSN, is a credential."""
        if place := degree_asked_for(text, tokens):
            start, end = place
            if not any(one.skill.kind == "credentials" and start <= one.start < end for one in mentions):
                words = text[start:end].strip()
                yield start, end, replace(base, name=shortened(words, 80), kind="degree", words=words)

    def _is_asked_for(self, mention: Mention, text: str, spans: Sequence[tuple[int, int, Requirement]]) -> bool:
        """The field of a degree, or of some years, is no requirement of its own."""
        skill = mention.skill
        if skill.kind == "languages" and is_a_nationality(text, mention.end, self.language):
            return False
        if not mention.sure or fold(text[mention.start : mention.end]) == fold(self.company):
            return False
        if skill.kind in ("practices", "soft") and _describes_the_next_word(text, mention, self.language):
            return False
        if _is_part_of_a_longer_name(text, mention):
            return False
        if skill.kind == "soft" and skill.name not in requirement_words("shown_by_deeds"):
            return False
        around = [one for start, end, one in spans if start <= mention.start < end]
        return not around or (skill.kind in ("tools", "credentials") and around[0].kind == "years")

    def _of_group(self, group: SkillGroup, base: Requirement) -> tuple[int, int, Requirement]:
        names, kind = group.names, _kind_of(group.kinds)
        condition = None
        if group.kinds == {"languages"}:
            kind, condition = "language", Condition("language", base.quote, names)
        elif kind == "name" and group.is_certified:
            kind = "credential"
        words, is_open, is_in_depth = base.words[group.start : group.end], group.is_open, group.is_in_depth
        one = Requirement(
            " or ".join(names), kind, base.level, base.quote, words, names, is_open, is_in_depth, 0, condition
        )
        return group.start, group.end, one

    def _phrase(self, text: str, point: list[Token], base: Requirement, *, is_a_clause: bool) -> Iterator[Requirement]:
        words = self._core(text, point)
        is_personal = requirement_pattern("personal").search(fold(text[point[0].start : point[-1].end]))
        is_pay = words[:1].isdigit() and re.search("[$€£]", text)
        is_a_slogan = text.endswith("!") and base.level != "preferred"
        if not (is_personal or is_pay or is_a_slogan) and len(word_stems(tokenize(words), self.language)) > is_a_clause:
            yield Requirement(words, "phrase", base.level, base.quote, words)

    def _core(self, text: str, tokens: Sequence[Token]) -> str:
        """The words without what leads into them, as `You have a record of` does."""
        stops = stop_words(self.language)
        kept = [at for at, token in enumerate(tokens) if token.key not in stops and token.key not in _lead_in()]
        kept = [at for at in kept if at < kept[0] + _MOST_WORDS_OF_A_PHRASE]
        return text[tokens[kept[0]].start : tokens[kept[-1]].end] if kept else ""


def _describes_the_next_word(text: str, mention: Mention, language: str) -> bool:
    """One broad word before a noun asks for that noun, as in `sales leadership`."""
    following = re.match(r" ([a-z]+)", text[mention.end :])
    is_one_word = language == "en" and " " not in text[mention.start : mention.end]
    return bool(is_one_word and following and word_stems(tokenize(following[1]), language))


def _is_part_of_a_longer_name(text: str, mention: Mention) -> bool:
    """As in `Pay Scale C` and `International Mechanical Code`."""
    is_doubtful = mention.skill.kind == UNLISTED or mention.end - mention.start == 1
    return is_doubtful and bool(re.search(r"\w,? [A-Z][a-z]+ $", text[: mention.start]))


def _kind_of(kinds_of_skill: set[str]) -> RequirementKind:
    if {"practices", "soft"}.intersection(kinds_of_skill):
        return "practice"
    return "credential" if "credentials" in kinds_of_skill else "name"
