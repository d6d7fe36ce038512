"""Whether what was meant to print can be had back from the PDF's text."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from tailor.language.words import shortened
from tailor.typeset.engines.base import CompileError
from tailor.workspace.notices import Notice

_DROPPED = dict.fromkeys(map(ord, "-\u2010\u2011\xad\ufffe\x02"))
_GARBLED = re.compile("[\ufb00-\ufb06\ufffd\x01\x03-\x08\x0e-\x1f]|[¨´ˆ˜¸˘ˇ](?= ?[^\\W\\d_])")


class PrintedText:
    """A PDF's text for searching. Where lines break, and the case of letters, is the theme's choice."""

    def __init__(self, extracted: str) -> None:
        self._extracted = extracted
        self._letters = comparable(extracted)
        self._ends: list[int] = []

    def __contains__(self, text: str) -> bool:
        return comparable(text) in self._letters

    def find(self, text: str, position: int, name: str) -> tuple[int, int]:
        """Where the text starts and ends, from `position` on. Raises if it is not there whole."""
        wanted = comparable(text)
        start = self._letters.find(wanted, position)
        if start < 0:
            raise self._explained(text, name)
        return start, start + len(wanted)

    def index(self, position: int) -> int:
        """The index in the extracted text of a position that `find` gave."""
        self._ends = self._ends or list(accumulate(len(_letter(character)) for character in self._extracted))
        return min(bisect_right(self._ends, position), len(self._extracted) - 1)

    def _explained(self, text: str, name: str) -> CompileError:
        if character := next((one for one in text if not one.isascii() and one not in self), None):
            return _cannot_set(character, text, name)
        quoted = shortened(text)
        return CompileError(
            Notice(
                "text_not_on_page",
                f'{name}: "{quoted}" does not read back whole and in its place. Check the template.',
                words=quoted,
            )
        )


def _cannot_set(character: str, text: str, name: str) -> CompileError:
    is_tex = name.endswith(".tex")
    way_out = 'Set `engine = "typst"` in tailor.toml' if is_tex else "Put a font that has it beside the source"
    return CompileError(
        Notice(
            "character_cannot_print",
            f'{name}: the font cannot set {character} (U+{ord(character):04X}) in "{shortened(text)}" so that it reads '
            f"back. {way_out}, or write it another way.",
            character=character,
        )
    )


def check_characters(missing: Sequence[str], expected: Iterable[str], name: str) -> None:
    for text in expected:
        if character := next((one for one in missing if len(one) == 1 and one in text), None):
            raise _cannot_set(character, text, name)


def comparable(text: str) -> str:
    if text.isascii():
        return "".join(text.lower().translate(_DROPPED).split())
    return "".join(map(_letter, text))


@lru_cache(maxsize=4096)
def _letter(character: str) -> str:
    # pdflatex's fonts have one shape for `Đ` and `Ð`.
    letter = unicodedata.normalize("NFKC", character.replace("Ð", "Đ"))
    return "".join(letter.casefold().translate(_DROPPED).split())


def check_text(extracted: str, expected: Iterable[str], name: str, *, in_order: bool) -> None:
    letters, position = PrintedText(extracted), 0
    for text in expected:
        _, end = letters.find(text, position, name)
        position = end if in_order else 0


def header_overflow(extracted: str, contacts: Sequence[str], name: str) -> Iterator[str]:
    for line in map(PrintedText, extracted.split("\n")[:8]):
        if contacts and contacts[0] in line:
            if below := [contact for contact in contacts if contact not in line]:
                first = below[0][:60]
                yield Notice(
                    "header_overflows",
                    f"{name}: the header overflows its line, from {first} on. Shorten or drop a contact detail.",
                    first=first,
                )
            return


def fallback_fonts(pdf: bytes, families: Sequence[str], name: str) -> Iterator[str]:
    """`families` are the beginnings of the names of a theme's own fonts."""
    used = {font.decode() for font in re.findall(rb"/BaseFont ?/(?:[A-Z]{6}\+)?([A-Za-z0-9]+)", pdf)}
    if others := sorted(font for font in used if not font.startswith(tuple(families))):
        yield Notice(
            "fallback_font",
            f"{name}: characters that the theme's font lacks are set in the fallback font {', '.join(others)}.",
            fonts=others,
        )


def extraction_warnings(extracted: str, source: str, identity: Sequence[str], name: str) -> Iterator[str]:
    """What an applicant tracking system would miss in the PDF of a hand-written source."""
    letters = PrintedText(extracted)
    if not any(character.isalpha() for character in extracted):
        yield Notice(
            "pdf_has_no_text",
            f"{name}: the PDF holds no text that can be extracted, so a tracking system sees an empty resume.",
        )
        return
    lost = sorted({c for c in source if not c.isascii() and c.isalpha() and c not in letters})
    if lost or _GARBLED.search(extracted):
        which = f" ({' '.join(lost[:8])})" if lost else ""
        advice = "Load `fontenc` with T1, and `lmodern`" if name.endswith(".tex") else "Choose a font that has them"
        yield Notice(
            "letters_unreadable",
            f"{name}: some letters{which} do not read back from the PDF as they were typed. {advice}.",
            letters=lost[:8],
        )
    if missing := [text for text in identity if text not in letters]:
        yield Notice(
            "header_unreadable",
            f"{name}: {', '.join(missing)} cannot be read back from the PDF. Check the header.",
            texts=missing,
        )
