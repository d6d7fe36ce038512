"""The skills that a posting asks for: those of the vocabulary, and others that its wording gives away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tailor.jobs.sentences import Sentence, posting_words
from tailor.language.places import is_known_place
from tailor.language.tokens import Token, stem, stop_words, tokenize
from tailor.language.vocabulary import Mention, Skill, Vocabulary
from tailor.language.words import fold
from tailor.workspace.data import shipped

UNLISTED = "unlisted"
"""The kind of a skill that the vocabulary lacks."""

_LONGEST_NAME = 4
_LONGEST_ITEM = 8


@dataclass(frozen=True)
class _Item:
    """Words between two commas, conjunctions or brackets."""

    tokens: list[Token]
    is_cued: bool
    """Its list follows words such as `experience with`."""
    run: int
    """Items of one list share it."""


def find_skills(sentence: Sentence, language: str, vocabulary: Vocabulary, company: str = "") -> list[Mention]:
    """In the order of the text. Traits are no skills, nor is a practice that the sentence only mentions in passing."""
    text = sentence.text
    if sentence.level == "none":
        return []
    tokens = tokenize(text)
    mentions = vocabulary.find(text, language, tokens)
    cue = _cues().search(text)
    known = [one for one in mentions if _is_asked_for(one, sentence, tokens, mentions, cue)]
    found = known + list(_unlisted(text, _items(text, tokens, language), mentions, language, sentence))
    return sorted((one for one in found if fold(text[one.start : one.end]) != fold(company)), key=lambda one: one.start)


def _is_asked_for(
    mention: Mention, sentence: Sentence, tokens: list[Token], mentions: list[Mention], cue: re.Match[str] | None
) -> bool:
    kind = mention.skill.kind
    if kind == "soft" or not mention.sure:
        return False
    if kind != "practices":
        return True
    following = next((token for token in tokens if token.start >= mention.end), None)
    if following and following.joined and following.key in _words("after_a_passing_mention"):
        return False
    among_tools = any(other.skill.kind == "tools" for other in mentions) and sentence.level != "background"
    is_a_point = sentence.level in ("required", "preferred") or (
        len(tokens) <= _LONGEST_ITEM and sentence.level != "title"
    )
    return bool(cue) or among_tools or is_a_point


def _items(text: str, tokens: list[Token], language: str) -> list[_Item]:
    cues = [(match.start(), match.end()) for match in _cues().finditer(text)]
    items: list[_Item] = []
    is_cued, run, is_open, end = False, 0, False, 0
    for token in tokens:
        gap, end = text[end : token.start].strip(), token.end
        if cue := next((cue for cue in cues if cue[0] <= token.start < cue[1]), None):
            is_cued, run, is_open = (
                not _words("cues_after") & {token.key} or text[cue[0] : cue[1]].count(" ") > 0,
                run + 1,
                False,
            )
        elif token.key in posting_words("conjunctions") or token.key in _words("within_a_list"):
            is_open = False
        elif token.key in stop_words(language):
            is_cued, run, is_open = False, run + 1, False
        elif is_open and gap in ("", "-", "."):
            items[-1].tokens.append(token)
        else:
            items.append(_Item([token], is_cued, run))
            is_open = True
    return items


def _unlisted(
    text: str, items: list[_Item], mentions: list[Mention], language: str, sentence: Sentence
) -> Iterator[Mention]:
    def overlapping(item: _Item) -> list[Mention]:
        return [one for one in mentions if one.start < item.tokens[-1].end and item.tokens[0].start < one.end]

    with_tools = {item.run for item in items if any(one.skill.kind == "tools" for one in overlapping(item))}
    for item in items:
        tokens = _without_generic_words(item.tokens, language)
        if not tokens or len(tokens) > _LONGEST_NAME or overlapping(item):
            continue
        name = text[tokens[0].start : tokens[-1].end]
        is_a_name = language != "de" and tokens[0].start > 0 and all(not token.text.islower() for token in tokens)
        is_a_name = is_a_name or all(re.search(r"[a-z][A-Z]|[A-Z]{2}|[A-Za-z]\d", token.text) for token in tokens)
        is_a_subject = item.is_cued and language == "en" and not re.search(r"(?:ed|ly)$", tokens[-1].key)
        if (is_a_name and (item.run in with_tools or item.is_cued)) or (
            is_a_subject and not tokens[0].key.endswith("ing")
        ):
            if name[0].isalpha() and not is_known_place(name) and sentence.level != "background":
                yield Mention(Skill(name, UNLISTED), tokens[0].start, tokens[-1].end, is_a_name)


def _without_generic_words(tokens: list[Token], language: str) -> list[Token]:
    kept = [index for index, token in enumerate(tokens) if stem(token.text, language) not in _generic(language)]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


@cache
def _generic(language: str) -> frozenset[str]:
    return frozenset(stem(word, language) for word in (*posting_words("generic"), *_words("no_subject")))


@cache
def _words(key: str) -> frozenset[str]:
    return frozenset(shipped(__file__, "skills.toml")[key].split())


@cache
def _cues() -> re.Pattern[str]:
    words = shipped(__file__, "skills.toml")
    return re.compile(rf"\b(?:{words['cues']}|{'|'.join(words['cues_after'].split())})\b", re.IGNORECASE | re.VERBOSE)
