"""The small parts of a row's sentence."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from tailor.language.text_merge import shared_ends
from tailor.language.words import one_line
from tailor.workspace.package_data import shipped_toml

_LONGEST_QUOTE = 80
_TOKEN = re.compile(r"\S*[^\s.,;:!?]\s*|\S+\s*")
"""A word, or the marks that end one."""


def labels(table: str) -> dict[str, str]:
    return dict(shipped_toml(__file__, "labels.toml")[table])


def label(table: str, key: object) -> str:
    return labels(table).get(str(key)) or spelled_out(key)


def spelled_out(key: object) -> str:
    return sentence(re.sub(r"[_.]+", " ", str(key)))


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def quoted(text: str, most: int = _LONGEST_QUOTE) -> str:
    text = one_line(text)
    if len(text) > most:
        text = (text[:most].rpartition(" ")[0] or text[:most]).rstrip(",;:") + "…"
    return f"“{text}”"


def text_change(old: str, new: str) -> str:
    """The words that differ, from the first of them to the last."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    head, tail = shared_ends(*([token.strip() for token in tokens] for tokens in (before, after)))
    removed, added = ("".join(tokens[head : len(tokens) - tail]).strip() for tokens in (before, after))
    if removed and added:
        return f"changed {quoted(removed)} to {quoted(added)}"
    if removed or added:
        return f"added {quoted(added)}" if added else f"removed {quoted(removed)}"
    return "changed the spacing"


def value_change(subject: str, old: Any, new: Any) -> str:
    if new is None:
        return f"{subject} cleared (was {in_words(old)})"
    return f"{subject} set to {in_words(new)}" if old is None else f"{subject}: {in_words(old)} to {in_words(new)}"


def in_words(value: Any) -> str:
    """A number, a day or a choice stands bare, and a text in quotes."""
    bare = _bare(value)
    is_text = isinstance(value, list) or (bare == str(value) and not re.fullmatch(r"[\d.-]+", bare))
    return quoted(bare) if is_text else bare


def _bare(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_bare, value))
    if isinstance(value, dict):
        return _pay(value) or ", ".join(f"{key} {_bare(one)}" for key, one in value.items())
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            day = date.fromisoformat(text)
            return f"{day.day} {day:%b %Y}"
    return labels("values").get(text, text)


def _pay(value: dict[str, Any]) -> str:
    with suppress(ValueError, TypeError):
        if amounts := [f"{float(value[key]):,.2f}" for key in ("amount", "min", "max") if key in value]:
            amount = " to ".join(one.removesuffix(".00") for one in amounts)
            return one_line(f"{amount} {value.get('currency', '')} per {value.get('period', 'year')}")
    return ""
