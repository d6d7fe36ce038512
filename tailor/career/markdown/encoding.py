"""Decoding the career's Markdown. Bytes that could stand for two different letters are refused, never guessed."""

import re

from tailor.language.tokens import language_of
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import SavedText, decode

# These have the same byte in Windows-1252 and in Central Europe's encoding, and it is no common letter in Mac Roman.
_CERTAIN = "ÁÂÄÇÉËÍÎÓÔÖÚÜÝßáâäçéëíîóôöúüý€…‘’“”•–—°§·«»©®±\xa0"
_FRENCH = "ÀÈàèêïùûœ"
_DOUBTFUL = r"(?!£\d)[^\x00-\x7f{certain}]|(?<=[a-z])[•–—“](?=[a-z])"


def decode_career(data: bytes, name: str) -> SavedText:
    saved = decode(data, name)
    if saved.is_unicode:
        return saved
    text = saved.text
    certain = _CERTAIN + (_FRENCH if language_of(text) == "fr" else "")
    if doubtful := re.search(_DOUBTFUL.format(certain=certain), text):
        line = text.count("\n", 0, doubtful.start()) + 1
        raise invalid(
            Notice(
                "career_file_broken",
                f"{name}, line {line}: the file is in an old encoding, in which `{doubtful[0]}` may stand for another "
                "letter. Save it with the encoding UTF-8.",
            )
        )
    return saved
