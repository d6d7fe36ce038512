"""The patterns and word lists of `words.toml`, and what they say of a short text."""

import re
from functools import cache, lru_cache

from tailor.language.dates import find_period
from tailor.language.words import listed
from tailor.workspace.data import shipped


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(shipped(__file__, "words.toml")[key], re.IGNORECASE)


@cache
def word_list(key: str) -> frozenset[str]:
    return listed(shipped(__file__, "words.toml")[key])


@lru_cache(maxsize=4096)
def is_date(text: str) -> bool:
    """Whether the text is a date or a range of dates, and hardly anything else."""
    if len(text) > 70:
        return False
    text = pattern("duration").sub("", text).strip()
    found = find_period(text)
    return found is not None and len(re.sub(r"\W", "", text[: found[1]] + text[found[2] :])) <= 1
