"""What a posting's text says of the job. What it does not say stays empty."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Literal, cast

from tailor.jobs.posting.patterns import first_matching_key, number_words, phrase, table_keys
from tailor.jobs.posting.sentences import Sentence, sentences
from tailor.jobs.posting.skills import SentenceWords, find_skills, read_words
from tailor.language.money import Salary, find_salaries
from tailor.language.tokens import language_of
from tailor.language.vocabulary import Vocabulary
from tailor.language.words import fold
from tailor.workspace.concurrency.lazy import lazy

Remote = Literal["remote", "hybrid", "onsite", "unknown"]

_MOST_WORDS_OF_A_TAG = 6
_MOST_YEARS = 20
_HARD_CURRENCIES = ("USD", "EUR", "GBP", "CHF", "CAD", "AUD")
_TYPED_REMOTE = {"true": "remote", "yes": "remote", "false": "onsite", "no": "onsite", "office": "onsite"}
_DESCRIBES_THE_EMPLOYER = re.compile(
    r"\b(?:(?:is|are|re) (?:an?|the|one)|(?:ist|sind) ein\w*|(?:est|sommes) une?|join (?:an?|our))\b"
)
_MAY_NAME_A_WORKPLACE = re.compile(
    r"remot|hybrid|wfh|distance|home|site|office|person|anywhere|tele|ort|prasenz|presentiel|buro|bureau|mobil"
)


@dataclass(frozen=True)
class StatedYears:
    value: int
    quote: str


class Details:
    def __init__(self, position: str, location: str, description: str) -> None:
        self._position = position
        self._location = location
        self._description = description
        self.sentences: list[Sentence] = list(sentences(description))
        self.folded = [(sentence, fold(sentence.text)) for sentence in self.sentences]
        self._words: dict[Sentence, SentenceWords] = {}

    @lazy
    def language(self) -> str | None:
        """None if the words favour no language."""
        guesses = {language_of(self._description, default) for default in ("en", "de")}
        return guesses.pop() if len(guesses) == 1 else None

    def words_of(self, sentence: Sentence, vocabulary: Vocabulary) -> SentenceWords:
        """Finding skills is the slowest part of reading a posting, so each sentence is read once."""
        if sentence not in self._words:
            self._words[sentence] = read_words(sentence, self.language or "en", vocabulary)
        return self._words[sentence]

    def skills(self, vocabulary: Vocabulary, company: str) -> list[str]:
        names: dict[str, str] = {}
        for sentence in (Sentence(self._position, "title"), *self.sentences):
            if sentence.level != "none":
                found = find_skills(self.words_of(sentence, vocabulary), company)
                names |= {one.skill.name.casefold(): one.skill.name for one in found}
        return list(names.values())

    @lazy
    def remote(self) -> Remote:
        return remote_of([fold(self._position), fold(self._location), *(words for _, words in self.folded)])

    @lazy
    def remote_quote(self) -> str:
        quotes = (sentence.text for sentence, words in self.folded if remote_of([words]) == self.remote)
        return next(quotes, self._location)

    def salary(self, country: str) -> Salary | None:
        """The first range of pay, or else the first single amount."""
        lines = (line for line in self._description[:30_000].split("\n") if re.search(r"\d[\d,.'’ ]*\d|\dk", line))
        parts = (part for line in lines for part in re.split(r"(?<=[a-z)\d]{2}[.;!]) (?=[A-Z])", line.replace("*", "")))
        found = [salary for part in parts for salary in _salaries_in(part, country)]
        ranges = [salary for salary in found if salary.min and salary.max and salary.min < salary.max]
        for first, second in pairwise(found):  # A minimum and a maximum, each in a line of its own.
            if first.min and second.max and not (first.max or second.min) and first.min < second.max:
                ranges.append(replace(first, max=second.max, period=first.period or second.period))
        return next(iter(ranges or found), None)

    @lazy
    def seniority(self) -> str | None:
        label = re.compile(r"(?:seniority|career|experience) level |entry level")
        labelled = next((words for _, words in self.folded if label.match(words)), "")
        own_title = phrase("titles", "of_someone_else").sub("", fold(self._position))
        return first_matching_key("seniority", own_title) or first_matching_key("seniority", labelled)

    @lazy
    def years(self) -> StatedYears | None:
        """The most years that are required. Smaller numbers belong to single skills."""
        stated = (one for sentence, words in self.folded for one in required_years(sentence, words))
        return max(stated, key=lambda one: one.value, default=None)

    @lazy
    def employment_type(self) -> str | None:
        """Read from the title, else from tags and labels, else from a sentence."""
        of_this_job = [(one, words) for one, words in self.folded if not phrase("titles", "of_the_past").search(words)]
        tags = [words for _, words in of_this_job if len(words.split()) <= _MOST_WORDS_OF_A_TAG]
        for texts in ([fold(self._position)], tags):
            if kinds := [kind for words in texts if (kind := first_matching_key("employment_type", words))]:
                return min(kinds, key=table_keys("employment_type").index)
        other_people = re.compile(r"\b(?:interns?|apprentice|temp|interim|contractor)\b")  # As in `mentor interns`.
        prose = (words for sentence, words in of_this_job if sentence.level not in ("required", "preferred"))
        return next(
            filter(None, (first_matching_key("employment_type", other_people.sub("", words)) for words in prose)), None
        )

    def industry(self, company: str) -> str | None:
        """One mention is too few. The employer's name counts twice, and so does a sentence that describes it."""
        texts = [fold(company), fold(company)]
        for sentence, words in self.folded:
            if sentence.level in ("duty", "background"):
                texts += [words, words] if _DESCRIBES_THE_EMPLOYER.search(words) else [words]
        counts = industries_in(" | ".join(texts))
        leaders = [name for name, count in counts.items() if count > 1 and count == max(counts.values())]
        return leaders[0] if len(leaders) == 1 else None


def required_years(sentence: Sentence, words: str) -> Iterator[StatedYears]:
    """`words` is the sentence, folded. Of alternatives, as with and without a degree, the first counts."""
    if sentence.level == "background" or sentence.section == "preferred" or not phrase("years", "unit").search(words):
        return
    if sentence.section != "required" and not phrase("years", "of_experience").search(words):
        return
    if sentence.level == "none" and not re.search(r"\b(?:you|someone|du|sie|vous)\b", words):
        return
    for match in _years_pattern().finditer(words):
        years = number_words().get(match[1]) or int(match[1])
        nearby = words[max(match.start() - 25, 0) : match.end() + 12]
        is_a_record = re.match(r" (?:of )?(?:\w+ )?(?:history|records?|references)", words[match.end() :])
        is_optional = re.search(r"ideal|prefer|bonus|(?<!\d )plus\b", words[: match.end() + 25])
        is_not_experience = is_a_record or phrase("years", "of_something_else").search(nearby) or years > _MOST_YEARS
        if not (is_not_experience or (is_optional and sentence.level == "preferred")):
            yield StatedYears(years, sentence.text)
            if re.search(r"\b(?:or|oder|ou)\b", words[match.end() :]):
                return


def _salaries_in(sentence: str, country: str) -> Iterator[Salary]:
    """An amount is pay if it has a period, stands nearly alone, or is in a sentence about pay."""
    for salary, start, end in find_salaries(sentence, country):
        before, after = sentence[:start], sentence[end:]
        is_alone = salary.yearly is not None and len(fold(before + after).split()) <= _MOST_WORDS_OF_A_TAG
        may_be_pay = salary.period or is_alone or phrase("pay", "cue").search(fold(sentence))
        is_a_perk = (
            salary.period in ("month", "year")
            and salary.currency in _HARD_CURRENCIES
            and (salary.yearly or (0, 0))[1] < 2000
        )
        if may_be_pay and not is_a_perk and not _is_other_money(before[-45:], after[:28]):
            yield salary


def _is_other_money(before: str, after: str) -> bool:
    """Whether the words round an amount make it something other than pay, such as a bonus or a budget."""
    cue, other = (list(phrase("pay", key).finditer(fold(before))) for key in ("cue", "not_pay"))
    if other and (not cue or other[-1].end() >= cue[-1].end()):
        return True
    words = fold(after).split()[:3]
    is_on_top_of_pay = "+" in after or not {"plus", "and", "with"}.isdisjoint(words)
    return bool(phrase("pay", "not_pay").search(" ".join(words))) and not is_on_top_of_pay


def industries_in(words: str) -> Counter[str]:
    return Counter(match.lastgroup or "" for match in _industry_pattern().finditer(words))


def remote_of(folded: Sequence[str]) -> Remote:
    """Hybrid wins over remote, because boards flag a hybrid job as remote too."""
    texts = [phrase("remote", "aside").sub(" ", words) for words in folded if _MAY_NAME_A_WORKPLACE.search(words)]
    refused = any(phrase("remote", "refused").search(words) for words in texts)
    negation = "no|not|or|nor" if refused else "no|not"
    texts = [re.sub(rf"\b(?:{negation}) (?:an? )?hybrid", " ", words) for words in texts]
    if any(phrase("remote", "hybrid").search(phrase("remote", "refused").sub(" ", words)) for words in texts):
        return "hybrid"
    if refused:
        return "onsite"
    is_tagged = any(
        len(words.split()) <= 2 * _MOST_WORDS_OF_A_TAG and re.search(r"\bremote\b", words) for words in texts
    )
    if is_tagged or any(phrase("remote", "remote").search(words) for words in texts):
        return "remote"
    return "onsite" if any(phrase("remote", "onsite").search(words) for words in texts) else "unknown"


def typed_remote(text: str) -> Remote:
    """Read a field that holds only the way of working."""
    return cast(Remote, _TYPED_REMOTE.get(fold(text)) or remote_of([fold(text)]))


def checked_remote(typed: str, description: str) -> Remote | None:
    """A source's field for the way of working. `remote` gives way if the description says hybrid, or not remote."""
    flag = typed_remote(typed)
    if flag != "remote":
        return None if flag == "unknown" else flag
    lines = [fold(one) for one in re.split(r"\n|(?<=[.!?]) ", description[:30_000])]
    said = remote_of(lines)
    is_refused = said == "onsite" and any(phrase("remote", "refused").search(one) for one in lines)
    return said if said == "hybrid" or is_refused else flag


@cache
def _years_pattern() -> re.Pattern[str]:
    number = rf"\d\d?|{'|'.join(number_words())}"
    unit = phrase("years", "unit").pattern.removeprefix(r"\b")
    return re.compile(rf"\b({number})(?:(?: (?:to |bis |a )?(?:{number})){{1,3}}| or more| plus)? ?(?:{unit})")


@cache
def _industry_pattern() -> re.Pattern[str]:
    patterns = {key: phrase("industries", key).pattern.removeprefix(r"\b") for key in table_keys("industries")}
    groups = "|".join(f"(?P<{key}>{pattern})" for key, pattern in patterns.items())
    return re.compile(rf"\b(?:{groups})")
