"""Finding a text in a PDF whose fonts are not ours, and may extract accents, quotes and ligatures in any way."""

import re
import unicodedata
from bisect import bisect
from functools import lru_cache

# Bitmap fonts give their ligatures' places in the font, and some others give small capitals as private characters.
_PLAIN = {**dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)), "ı": "i", "ł": "l"}
_PLAIN |= {"đ": "d", "ð": "d", "ÿ": "ss"} | {chr(0xF700 + code): chr(code) for code in range(0x30, 0x7B)}
# Bitmap fonts give these letters' places too.
_BITMAP_LETTERS = dict(enumerate("ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžż", start=0x80))
_BITMAP_LETTERS[0xF7] = "œ"
_SHORTEST_RUN = 4


@lru_cache(maxsize=4096)
def _letter(character: str) -> str:
    parts = unicodedata.normalize("NFKD", _PLAIN.get(character.lower(), character)).casefold()
    return "".join(one for one in parts if (one.isalnum() and unicodedata.category(one) != "Lm") or one in "%&+")


def letters_of(text: str) -> str:
    return "".join(map(_letter, text))


class PrintedWords:
    def __init__(self, extracted: str) -> None:
        self.letters = letters_of(extracted)
        if (as_bitmaps := extracted.translate(_BITMAP_LETTERS)) != extracted:
            self.letters += " " + letters_of(as_bitmaps)
        self._extracted = extracted

    def __contains__(self, text: str) -> bool:
        """A long text may be broken by a page's foot or another column. A short one must be a word of its own."""
        wanted = letters_of(text)
        if len(wanted) < _SHORTEST_RUN and text.isascii() and text.isalnum():
            edge = "[a-z]" if text.isalpha() else r"\d"
            return bool(re.search(rf"(?i)(?<!{edge}){' ?'.join(wanted)}(?!{edge})", self._extracted))
        return wanted in self.letters or (len(text.split()) > 3 and self._has_in_two_runs(wanted))

    def _has_in_two_runs(self, wanted: str) -> bool:
        """The break may fall within a word, where that has a hyphen."""
        first = bisect(range(len(wanted)), False, key=lambda length: wanted[:length] not in self.letters) - 1
        return wanted[first:] in self.letters
