"""A text's words for comparing: their stems, and the topics that they belong to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from tailor.language.tokens import WORD, Token, key_of, stem, stop_words
from tailor.workspace.data import shipped


def terms_of(tokens: Sequence[Token], language: str) -> frozenset[str]:
    """The stems of the words that have a subject, and each pair of them that stands together."""
    generic = _generic(language)
    return frozenset(term for term in _terms(tokens, language) if generic.isdisjoint(term.split()))


def topics_of(tokens: Sequence[Token], language: str) -> frozenset[str]:
    """`turnover` and `retention` share no stem, but a topic. The topics are data, in `topics/`."""
    topics = _topics(language)
    return frozenset(topic for term in _terms(tokens, language) for topic in topics.get(term, ()))


def _terms(tokens: Sequence[Token], language: str) -> Iterator[str]:
    stops, before = stop_words(language), None
    for token in tokens:
        before = before if token.joined else None
        if token.key not in stops and len(token.key) > 1:
            term = stem(token.text, language)
            if not token.key.isdecimal():
                yield term
            if before:
                yield f"{before} {term}"
            before = term
        elif language == "en":
            before = None


def _stems(words: Iterable[str], language: str) -> list[str]:
    return [stem(word, language) for word in words if len(word) > 1 and key_of(word) not in stop_words(language)]


@cache
def _generic(language: str) -> frozenset[str]:
    return frozenset(_stems(shipped(__file__, "postings.toml")["words"]["generic"].split(), language))


@cache
def _topics(language: str) -> dict[str, list[str]]:
    index = defaultdict(list)
    for path in sorted((Path(__file__).parent / "topics").glob(f"{language}*.toml")):
        for topic, entries in shipped(__file__, f"topics/{path.name}").items():
            for entry in entries.split(","):
                index[" ".join(_stems(WORD.findall(entry), language)[-2:])].append(topic)
    return dict(index)
