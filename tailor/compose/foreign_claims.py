"""The claim check of a text whose source is in another language.

Words cannot be compared then. Numbers, technologies, employers, honours and ranks can.
"""

from collections.abc import Iterable, Sequence

from tailor.compose.amounts import amounts
from tailor.compose.claims import MAX_CHARACTERS, ClaimCheck, Evidence, Verdict
from tailor.language.locale import locale_of
from tailor.language.qualifications import unmet
from tailor.language.tokens import language_of, tokenize
from tailor.language.vocabulary import Vocabulary

_MOST_GROWTH = 1.9
_ANY_GROWTH = 30
_ENOUGH_TO_TELL = 60


class ForeignCheck(ClaimCheck):
    def __init__(self, vocabulary: Vocabulary, language: str, original: str, organizations: Iterable[str]) -> None:
        super().__init__(vocabulary, language, organizations)
        self._original_language = original
        self._original = ClaimCheck(vocabulary, original, organizations)

    def rewording(self, text: str, evidence: Evidence) -> Verdict:
        verdict, source = self._check(text, evidence, whole_profile=False), evidence.texts[0]
        if language_of(text, self._language) == self._original_language:
            verdict = self._original.rewording(text, evidence)
        if len(text) > _MOST_GROWTH * max(map(len, evidence.texts)) + _ANY_GROWTH:
            verdict.refused.append("much more than its source says")
        kept = {amount.value for amount in amounts(text)}
        lost = (amount for amount in amounts(source) if amount.value not in kept and not amount.is_derived)
        verdict.flags += [f'it lacks the source\'s "{amount.typed}"' for amount in lost]
        verdict.flags += self._stronger(text, source)
        if len(text) > _ENOUGH_TO_TELL and language_of(text, self._language) != self._language:
            verdict.flags.append(f"it does not read as {locale_of(self._language)['name']}")
        return verdict

    def overstated(self, text: str, bullets: Sequence[str]) -> list[str]:
        figures = set(amounts(text))
        source = max(bullets, key=lambda bullet: len(figures & set(amounts(bullet))), default="")
        return list(self._stronger(text, source)) if figures & set(amounts(source)) else []

    def is_stated(self, text: str, evidence: Evidence) -> bool:
        return bool(self.skills(text)) and self.skills(text) <= self._held("\n".join(evidence.texts))

    def _check(self, text: str, evidence: Evidence, *, whole_profile: bool, opens_with_a_title: bool = True) -> Verdict:
        if len(text) > MAX_CHARACTERS or language_of(text, self._language) == self._original_language:
            return self._original._check(
                text, evidence, whole_profile=whole_profile, opens_with_a_title=opens_with_a_title
            )
        source, verdict = "\n".join([*evidence.texts, *evidence.titles, *evidence.organizations]), Verdict()
        self._numbers(text, source, evidence.years, verdict, whole_profile=False)
        verdict.flags.clear()  # They are about the nouns that the numbers count.
        self._periods(text, source, verdict)
        held, known = self._held(source), {token.key for token in tokenize(source)}
        for mention in self._vocabulary.find(text, self._language):
            typed, kind = text[mention.start : mention.end], mention.skill.kind
            if kind in ("tools", "credentials", "languages") and mention.skill.name not in held:
                verdict.refused.append(f'the {"technology" if kind == "tools" else "skill"} "{typed}"')
        for kind, called in (("honours", "honour"), ("seniority", "title")):
            if known.isdisjoint(self._words[kind]) or kind == "seniority":
                new = (t.text for t in tokenize(text) if t.key in self._words[kind] and t.key not in known)
                verdict.refused += [f'the {called} "{word}"' for word in new]
        if whole_profile:
            unheld = unmet(text, source.split("\n"), self._language, self._vocabulary, any_subject=True)
            verdict.refused += [f'the qualification "{clause}"' for clause in unheld]
        self._foreign_names(text, source, verdict)
        return verdict

    def _foreign_names(self, text: str, source: str, verdict: Verdict) -> None:
        """An abbreviation may be the translation of another, as KI is of AI."""
        skills = {text[mention.start : mention.end] for mention in self._vocabulary.find(text, self._language)}
        for name in dict.fromkeys(self._names(text, tokenize(text), source)):
            if name in self._organizations:
                verdict.refused.append(f'the name "{name}"')
            elif not any(name in other for other in (*skills, *verdict.refused)):
                verdict.flags.append(f'"{name}" is not in the source')

    def _commanding(self, text: str, evidence: Evidence) -> list[str]:
        had_charge = any(token.key in self._words["commanding"] for token in tokenize(" ".join(evidence.texts)))
        return [] if had_charge else super()._commanding(text, evidence)

    def _held(self, source: str) -> set[str]:
        held = self.skills(source) | self._original.skills(source)
        return held | self._vocabulary.implied(held)
