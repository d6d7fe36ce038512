"""The claim check of a letter. It may speak of the employer too, and of the person only as their profile does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tailor.compose.claims import ClaimCheck, Evidence, Verdict
from tailor.compose.letters.document import Addressee
from tailor.compose.letters.paragraphs import blanks_in, has_word
from tailor.compose.letters.prose import sentences_of
from tailor.compose.tree import Node
from tailor.language.locale import Locale
from tailor.language.words import fold, shortened

_WORKING = r"\bI(?: have|['’]ve)? (?:work(?:ed)?|was|spent|served|interned)\b|\bmy (?:time|years|work)\b"
_HAVING_WORKED = r"(?:I (?:\w+ed|led|ran|built|cut|wrote|was|have been)|(?:habe|war|leitete) ich|j['’]ai)\b"


@dataclass(frozen=True)
class LetterCheck:
    claims: ClaimCheck
    profile: Evidence
    """With the person's own paragraphs."""
    entries: Sequence[Node]
    """Their roles and projects, with the wordings that are their own."""
    locale: Locale
    to: Addressee
    posting: str = ""
    gaps: frozenset[str] = frozenset()
    """The skills that the job wants and the person lacks."""

    def verdict(self, node: Node, part: str) -> Verdict:
        verdict = Verdict()
        text = node.words
        if part in ("subject", "salutation", "valediction"):
            return self._of_the_frame(text)
        where: list[Node] = []
        for sentence in sentences_of(text):
            where = self._employers_in(sentence) or (where if self._goes_on(sentence) else [])
            one = self._of_sentence(sentence, where)
            verdict.refused += one.refused
            verdict.flags += one.flags
        verdict.refused += [
            f'the blank "{blank}"' for blank in blanks_in(text) if blank not in ("{applying}", "{thanks}")
        ]
        return Verdict(list(dict.fromkeys(verdict.refused)), list(dict.fromkeys(verdict.flags)))

    def _of_the_frame(self, text: str) -> Verdict:
        """These lines name the job and its people, in capitals that say nothing."""
        phrases = " ".join(str(self.locale["letter"][name]) for name in ("subject", "salutation", "valediction"))
        common = " ".join([*self.locale.words("salutations"), *self.locale.words("valedictions"), "re team mr ms dr"])
        texts = [self.to.words, self.posting, phrases, common, *self.profile.texts]
        return self.claims.sentence(re.sub(r"\{\w+\}", "", text), replace(self.profile, texts=texts))

    def _of_sentence(self, sentence: str, where: list[Node]) -> Verdict:
        words = set(fold(sentence).split())
        is_own = not words.isdisjoint(self.locale.words("first_person"))
        company = _pattern(self.to.company, "company", with_first_word=True)
        is_theirs = not words.isdisjoint(self.locale.words("second_person")) or bool(company.search(sentence))
        if self._claims_to_have_worked(sentence, company):
            return Verdict([f'having worked for "{self.to.company or "the employer"}"'])
        text = sentence
        if not is_own or has_word(sentence, "applying") or has_word(sentence, "farewells"):
            text = _pattern(self.to.position, "position").sub("this", text)
        text = re.sub(r"\{(?:applying|thanks)\}", "", company.sub("them", text))
        if is_theirs and not is_own and not where:
            verdict = self.claims.sentence(text, replace(self.profile, texts=[*self.profile.texts, self.posting]))
            lacked = sorted(self.claims.skills(text) & self.gaps)
            return Verdict([*verdict.refused, *(f'the skill "{name}"' for name in lacked)], verdict.flags)
        verdict = self.claims.sentence(text, self.profile)
        if where and not verdict.refused:
            verdict.refused += self._elsewhere(text, where)
        bullets = [node.words for entry in where or self.entries for node in entry.walk() if node is not entry]
        verdict.flags += self.claims.overstated(text, bullets)
        return verdict

    def _elsewhere(self, text: str, where: list[Node]) -> list[str]:
        """What is true of the person, but not of the employer that the sentence names."""
        texts = [node.words for entry in where for node in entry.walk()]
        there = self.claims.sentence(
            text, Evidence(texts, [entry.data.title for entry in where], years=self.profile.years)
        )
        misplaced = (
            claim for claim in there.refused if claim.startswith(("the number", "the technology", "the title"))
        )
        return [f"{claim} at {shortened(where[0].data.organization)}" for claim in misplaced]

    def _employers_in(self, sentence: str) -> list[Node]:
        words = f" {fold(sentence)} "
        return [one for one in self.entries if one.data.organization and f" {fold(one.data.organization)} " in words]

    def _goes_on(self, sentence: str) -> bool:
        return bool(re.match(r"There\b|In (?:that|this|the same) role|Dort\b|Là\b|J['’]y\b", sentence))

    def _claims_to_have_worked(self, sentence: str, company: re.Pattern[str]) -> bool:
        if any(fold(entry.data.organization) == fold(self.to.company) != "" for entry in self.entries):
            return False
        name, at = f"(?:{company.pattern})", "(?:at|for|bei|chez)"
        before = rf"(?i:{_WORKING})[^,.]{{0,50}} {at} {name}"
        after = rf"(?i:\b{at}) {name},? {_HAVING_WORKED}"
        return bool(re.search(f"{before}|{after}", sentence)) and not has_word(sentence, "applying")


def _pattern(name: str, field: str, *, with_first_word: bool = False) -> re.Pattern[str]:
    """A company is often called by its first word alone."""
    first = name.partition(" ")[0] if with_first_word and len(name.partition(" ")[0]) > 3 else ""
    options = [rf"\{{{field}\}}", *(rf"(?<!\w){re.escape(one)}(?:['’]s)?(?!\w)" for one in (name, first) if one)]
    return re.compile("|".join(options))
