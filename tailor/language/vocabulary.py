"""Skills by their many spellings. The vocabulary is data, in `skills/`, and a workspace can extend it."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tailor.language.tokens import WORD, Token, key_of, stem, stop_words, tokenize
from tailor.workspace.errors import invalid
from tailor.workspace.folder import SKILLS, Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.package_data import shipped_toml

VERSION = 1
KINDS = ("tools", "credentials", "practices", "soft", "languages")
_STEMMED_KINDS = ("practices", "soft")
_PREFIX_LENGTH = 3
_FIELDS = ("aliases", "cased", "implies")
_LIST_WORDS = frozenset(("and", "or", "und", "oder", "et", "ou", "is", "ist", "est", "for", "fur", "pour"))
_TRAIT_WORDS = frozenset((
    "decision", "decisions", "action", "response", "responses", "resolution", "turnaround", "execution", "learner",
    "fast", "ideas", "change", "curiosity", "joy", "conversations", "beyond", "calm",
))  # fmt: skip
"""Before one of these, a tool's name at the start of a sentence is an adjective or a verb: `Swift decision making`."""


@dataclass(frozen=True)
class Skill:
    name: str
    kind: str
    implies: tuple[str, ...] = ()


class Mention(NamedTuple):
    skill: Skill
    start: int
    end: int
    sure: bool
    """False for one word that only shares a stem with the skill, as `accounts` does with `accounting`."""


class _Phrase(NamedTuple):
    """One spelling of a skill, as a file gives it."""

    skill: Skill | None
    """None for a phrase that hides the skills inside it, such as `Series C`."""
    text: str
    first_word: str
    cased: bool


class _Spelling:
    """A phrase that is ready to be compared with a text in one language."""

    def __init__(self, phrase: _Phrase, language: str) -> None:
        self.skill = phrase.skill
        self.cased = phrase.cased
        self.words = WORD.findall(phrase.text)
        self.stems = [stem(word, language) for word in self.words]
        self.takes_any_ending = self.skill is not None and self.skill.kind in _STEMMED_KINDS and not self.cased

    def fits(self, tokens: Sequence[Token]) -> bool:
        """Whether these tokens, which have its stems, are written closely enough to it."""
        if not all(token.joined for token in tokens[1:]):
            return False
        if self.cased:
            return [token.text for token in tokens] == self.words
        return self.takes_any_ending or all(
            token.key == key_of(word) or _is_plural_of(token, word)
            for token, word in zip(tokens, self.words, strict=True)
        )


def _is_plural_of(token: Token, word: str) -> bool:
    """The plural of an acronym keeps its capitals: `Leeds` is no plural of `LEED`."""
    return len(word) > 2 and token.key == f"{key_of(word)}s" and not (word.isupper() and token.text.istitle())


class Vocabulary:
    def __init__(self, files: Iterable[dict[str, Any]]) -> None:
        """A later file adds spellings to an earlier one's skill, and wins where two skills share one."""
        self.skills: dict[str, Skill] = {}
        # A phrase is stemmed only once a text has a word with the same first letters. Most phrases never are.
        self._phrases_by_prefix: defaultdict[str, list[_Phrase]] = defaultdict(list)
        self._spellings_from = lru_cache(maxsize=50_000)(self._prepare_spellings)
        for file in files:
            self._add_phrases(None, file.get("not_skills", ()))
            for kind in KINDS:
                for name, entry in file.get(kind, {}).items():
                    self._add_skill(name, kind, entry if isinstance(entry, dict) else {"aliases": entry})

    def find(self, text: str, language: str, tokens: Sequence[Token] | None = None) -> list[Mention]:
        """The skills that the text names in whole words. Of phrases that begin at one word, the longest wins."""
        tokens = tokenize(text) if tokens is None else tokens
        stems = [stem(token.text, language) for token in tokens]
        mentions = []
        taken_until = 0
        for at, token in enumerate(tokens):
            if at < taken_until:
                continue
            for spelling in self._spellings_from(token.text, language):
                end = at + len(spelling.stems)
                if stems[at:end] != spelling.stems or not spelling.fits(tokens[at:end]):
                    continue
                if spelling.cased and _is_ordinary_word(text, tokens, at, language):
                    continue
                if spelling.skill:
                    sure = end > at + 1 or token.key.removesuffix("s") == key_of(spelling.words[0]).removesuffix("s")
                    mentions.append(Mention(self.skills[spelling.skill.name], token.start, tokens[end - 1].end, sure))
                taken_until = end
                break
        return mentions

    def spelled(self, word: str) -> Skill | None:
        """The tool that this word names, if case is ignored."""
        if len(word) > 2:
            for phrase in self._phrases_by_prefix.get(_prefix(word), ()):
                if phrase.skill and phrase.skill.kind == "tools" and phrase.text.lower() == word.lower():
                    return self.skills[phrase.skill.name]
        return None

    def implied(self, names: Iterable[str]) -> set[str]:
        """The broader skills that these are evidence of, as PostgreSQL is of SQL."""
        found: set[str] = set()
        queue = list(names)
        while queue:
            if skill := self.skills.get(queue.pop()):
                queue += set(skill.implies) - found
                found.update(skill.implies)
        return found

    def _add_skill(self, name: str, kind: str, entry: dict[str, Any]) -> None:
        aliases, cased, implies = entry.get("aliases", ()), entry.get("cased", ()), tuple(entry.get("implies", ()))
        if name in self.skills:
            implies = self.skills[name].implies + implies
        else:
            aliases = (name, *aliases)
        skill = self.skills[name] = Skill(name, kind, implies)
        self._add_phrases(skill, [alias for alias in aliases if alias not in cased])
        self._add_phrases(skill, cased, cased=True)

    def _add_phrases(self, skill: Skill | None, texts: Iterable[str], *, cased: bool = False) -> None:
        for text in texts:
            if first := WORD.search(text):
                self._phrases_by_prefix[_prefix(first[0])].append(_Phrase(skill, text, first[0], cased))

    def _prepare_spellings(self, word: str, language: str) -> list[_Spelling]:
        """The spellings that begin with this word's stem: the longest first, then the strictest, then the latest."""
        word_stem = stem(word, language)
        phrases = reversed(self._phrases_by_prefix.get(_prefix(word), ()))
        spellings = [_Spelling(one, language) for one in phrases if stem(one.first_word, language) == word_stem]
        return sorted(spellings, key=lambda spelling: (-len(spelling.words), spelling.takes_any_ending))


@lru_cache(maxsize=4)
def load_vocabulary(own: str = "", name: str = "") -> Vocabulary:
    """`own` is the text of a workspace's additions, and `name` is what an error calls their file."""
    files = [
        shipped_toml(__file__, f"skills/{path.name}") for path in sorted(Path(__file__).parent.glob("skills/*.toml"))
    ]
    return Vocabulary([*files, _parse_additions(own, name)])


def vocabulary_of(workspace: Workspace) -> Vocabulary:
    path = workspace.root / SKILLS
    return load_vocabulary(workspace.read_text(path) if path.exists() else "", SKILLS)


def _prefix(word: str) -> str:
    return key_of(word)[:_PREFIX_LENGTH]


def _is_ordinary_word(text: str, tokens: Sequence[Token], at: int, language: str) -> bool:
    """A capital proves nothing at the start of a sentence (`Go above and beyond`) or in an initial (`C. Jones`)."""
    if at + 1 == len(tokens):
        return False
    token, following = tokens[at], tokens[at + 1]
    gap = text[token.end : following.start]
    if token.key == "spring" and re.fullmatch(r"(?:19|20)\d\d", following.text):
        return True
    if len(token.text) == 1:
        is_initial = gap == ". " and not token.joined and following.text[0].isupper()
        begins_a_compound = gap == "-" and language == "en" and following.text.islower()
        return gap in ("'", "’", ".", " & ") or is_initial or begins_a_compound
    begins_a_sentence = not re.search(r"[^\W_][^.!?:;\n]*$", text[max(0, token.start - 8) : token.start])
    is_function_word = following.key in stop_words(language) - _LIST_WORDS
    is_adverb = language == "en" and following.text.islower() and following.key.endswith("ly")
    describes_a_trait = following.key in _TRAIT_WORDS
    is_plain_use = following.joined and (is_function_word or is_adverb or describes_a_trait)
    return token.text.istitle() and is_plain_use and (begins_a_sentence or gap == "-")


def _parse_additions(text: str, name: str) -> dict[str, Any]:
    try:
        file = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise invalid(Notice("file_broken", f"{name} is not valid TOML: {error}. Correct that line.")) from None
    if file.get("version", VERSION) != VERSION:
        raise invalid(Notice("newer_release", f"{name} has a version that this release does not know. Upgrade tailor."))
    for key, cause in _problems(file):
        line = text.count("\n", 0, max(text.find(key), 0)) + 1
        raise invalid(Notice("file_broken", f"{name}, line {line}: `{key}` {cause}."))
    return file


def _problems(file: dict[str, Any]) -> Iterator[tuple[str, str]]:
    def is_list_of_text(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    for table, entries in file.items():
        if table in KINDS and isinstance(entries, dict):
            for skill, entry in entries.items():
                fields = entry if isinstance(entry, dict) else {"aliases": entry}
                if not all(field in _FIELDS and is_list_of_text(value) for field, value in fields.items()):
                    yield skill, f"must be a list of aliases, or a table of the lists {', '.join(_FIELDS)}"
        elif table != "version" and not (table == "not_skills" and is_list_of_text(entries)):
            yield table, f"is not known here. Put skills under one of {', '.join(f'[{kind}]' for kind in KINDS)}"
