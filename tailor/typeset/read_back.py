"""Whether what was meant to print can be had back from the PDF's text."""

import unicodedata
from collections.abc import Iterable

from tailor.typeset.engine import CompileError, UnknownCharacter

_DROPPED = dict.fromkeys(map(ord, "-\u2010\u2011\xad"))


def check_text(extracted: str, expected: Iterable[str], name: str, *, in_order: bool) -> None:
    """Each expected text must be there whole. Where lines break, and the case of letters, is the theme's choice."""
    page, position = _comparable(extracted), 0
    for text in expected:
        wanted = _comparable(text)
        found = page.find(wanted, position)
        if found < 0:
            raise _explained(text, page, name)
        position = found + len(wanted) if in_order else 0


def _comparable(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_DROPPED).split())


def _explained(text: str, page: str, name: str) -> CompileError:
    quoted = text if len(text) <= 60 else f"{text[:57]}..."
    for character in text:
        if not character.isascii() and _comparable(character) not in page:
            way_out = (
                'Set `engine = "typst"` in tailor.toml'
                if name.endswith(".tex")
                else "Put a font that has it beside the source"
            )
            return UnknownCharacter(
                f'{name}: the font cannot set {character} (U+{ord(character):04X}) in "{quoted}" so that it reads '
                f"back. {way_out}, or write it another way."
            )
    return CompileError(
        f'{name}: "{quoted}" does not read back from the PDF whole and in its place. Check the template.'
    )
