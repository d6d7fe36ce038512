"""Telling from its title what a section, or a whole document, is."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from tailor.language.words import fold, parse_word_list
from tailor.workspace.package_data import shipped_toml

SECTION_KINDS = (
    "summary", "experience", "projects", "education", "skills", "languages", "certifications", "personal", "other",
    "narrative", "private",
)  # fmt: skip
"""The kinds of section. All print except `narrative`, which agents may read, and `private`, which nobody is given."""


def kind_of_section(title: str) -> str:
    """The kind of section that the title names, or empty if the title is not known."""
    return _look_up(title)[0]


@lru_cache(maxsize=1024)
def is_private_title(title: str, *, as_a_whole: bool = False) -> bool:
    """`Salary`, `Interview Notes` and `References (private)` are; `Private Practice` is not.

    An entry's heading is judged `as_a_whole`, because `Nanny | Private` is a job.
    """
    private = _words()["private"]
    if any(f" {phrase} " in f" {fold(title)} " for phrase in parse_word_list(private["phrases"])):
        return True
    if re.match(private["notes"], fold(title)) and not (as_a_whole and re.search(r"[|\d]", title)):
        return True
    keys, beside = parse_word_list(private["words"]), parse_word_list(private["beside"])

    def has_only(part: str, among: frozenset[str]) -> bool:
        words = set(fold(part).split())
        return bool(words & among) and words <= among | beside

    if as_a_whole:
        return has_only(title, keys)
    parts = re.split(r"[()\[\]:–—/,&]| - | and ", title)
    return has_only(title, keys | parse_word_list(private["whole_titles"])) or any(
        has_only(part, keys) for part in parts
    )


def merely_ends_in_notes(title: str) -> bool:
    """Whether only its last word makes the title private, as in `Release Notes` but not `Interview Notes`."""
    private = _words()["private"]
    *others, last = fold(title).split() or [""]
    return last == "notes" and not set(others) <= parse_word_list(private["words"]) | parse_word_list(private["beside"])


def hinted_kind(title: str) -> str:
    """The kind that a word in an unknown title suggests, as in `Engineering Experience` and `Skills & Interests`."""
    halves = [kind_of_section(half) or _kind_by_hint(half) for half in re.split(r"(?i) (?:and|und|et) |[&/,+]", title)]
    foremost = next((kind for kind in ("experience", "education", "skills") if kind in halves[:2]), "")
    return foremost or _kind_by_hint(title) or kind_of_section(re.split(r" [&/]| and ", title)[0])


def _kind_by_hint(title: str) -> str:
    words = f" {fold(title)} "
    return next((hint["kind"] for hint in _words()["hints"] if any(part in words for part in hint["parts"])), "")


def signal_of_title(title: str) -> str:
    return next((signal for signal, titles in _words()["signals"].items() if fold(title) in map(fold, titles)), "")


def signal_title(signal: str) -> str:
    return str(_words()["signals"][signal][0])


def language_of_titles(titles: Iterable[str]) -> str:
    votes = Counter(language for title in titles for language in _look_up(title)[1])
    return max(("en", "de", "fr"), key=lambda language: votes[language])


def is_document_title(text: str) -> bool:
    return fold(text) in map(fold, _words()["document_titles"])


def without_profile_title(heading: str) -> str:
    """The name in `Candidate Profile: Ada Example` or `Ada Example - Career Notes`, if there is one."""
    title = _words()["profile_title"]
    return re.sub(
        rf"(?i)^{title}(?:\s*[-–—:|]\s*| (?:on|of|for|about|von|de) |$)|(?:['’]s|\s*[-–—:|]) {title}$", "", heading
    )


def without_document_title(name: str) -> str:
    titles = "|".join([*_words()["document_titles"], "Résumé"])
    return re.sub(rf"^(?:{titles})\s*[-–—:]\s+|\s+[-–—]\s+(?:{titles})$", "", name, flags=re.IGNORECASE)


def usual_title(kind: str, language: str) -> str:
    titles = _words()["sections"][kind]
    return str(titles.get(language, titles["en"])[0])


def _look_up(title: str) -> tuple[str, tuple[str, ...]]:
    """The kind of section that a title names, and the languages in which it does."""
    return _section_titles().get(fold(re.sub(r"\([^()]*\)", "", title)), ("", ()))


@cache
def _section_titles() -> dict[str, tuple[str, tuple[str, ...]]]:
    titles: dict[str, tuple[str, tuple[str, ...]]] = {}
    for signal, names in _words()["signals"].items():
        titles |= {fold(name): ("other" if signal == "strengths" else "narrative", ()) for name in names}
    for kind, by_language in _words()["sections"].items():
        for language, names in by_language.items():
            for title in map(fold, names):
                titles[title] = (kind, (*titles.get(title, ("", ()))[1], language))
    return titles


def _words() -> dict[str, Any]:
    return shipped_toml(__file__, "words.toml")
