"""Words as they are compared, quoted in messages, or made into folder names."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

_MAX_SLUG_PART = 48
_NOT_A_WORD = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """Lower-case words with single spaces between them, without accents or punctuation."""
    if text.isascii() and text.isalnum():
        return text.lower()
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return _NOT_A_WORD.sub(" ", text.casefold()).strip()


def one_line(text: str) -> str:
    """With single spaces, and without control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text.encode("utf-8", "replace").decode()).split())


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def slug_part(text: str) -> str:
    """Transliterated and lower-cased, with other characters as `_`. C++ and C# are spelled out, to stay apart."""
    ascii_text = anyascii(text).lower()
    ascii_text = re.sub(r"(?<=[a-z])\+\+", "pp", re.sub(r"(?<=\b[a-z])#", "sharp", ascii_text))
    return _NOT_A_WORD.sub("_", ascii_text).strip("_")[:_MAX_SLUG_PART].rstrip("_")


@lru_cache(maxsize=256)
def listed(text: str) -> frozenset[str]:
    """The items of a word list, which commas and line ends part, each folded."""
    return frozenset(filter(None, map(fold, re.split(r"[,\n]", text))))
