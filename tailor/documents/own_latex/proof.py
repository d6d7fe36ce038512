"""Comparing the page that the imported career and theme give with the person's own."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from io import BytesIO

from PIL import Image, ImageChops, ImageFilter

from tailor.typeset.pdf import PdfLook, look_of

_DOTS_AN_INCH = 100
# A pixel differs if no neighbour of it in the other picture is within this many of 255 shades.
_SHADES = 96
MOST_DIFFERING_PIXELS = 20
_WORDS_QUOTED = 8


@dataclass(frozen=True)
class Proof:
    differences: list[str] = field(default_factory=list)
    has_same_text: bool = True
    picture: bytes = b""
    """The first page that differs, as PNG: red is only in the person's own, and blue only in ours."""


def compare(own: bytes, ours: bytes) -> Proof:
    theirs, mine = (look_of(pdf, _DOTS_AN_INCH) for pdf in (own, ours))
    differences = []
    if len(theirs.pages) != len(mine.pages):
        differences.append(f"Yours has {len(theirs.pages)} pages, and the imported one has {len(mine.pages)}.")
    if text := _text_difference(theirs, mine):
        differences.append(text)
    if fonts := theirs.fonts ^ mine.fonts:
        differences.append(f"Only one of them has the font {', '.join(sorted(fonts))}.")
    for number, (first, second) in enumerate(zip(theirs.pages, mine.pages, strict=False), start=1):
        if first.size != second.size:
            return Proof([*differences, f"Page {number} has another size."], not text)
        marks = ImageChops.lighter(_only_in(first, second), _only_in(second, first))
        if marks.histogram()[255] > MOST_DIFFERING_PIXELS and (box := marks.getbbox()):
            differences.append(f"Page {number} differs from {box[1] / _DOTS_AN_INCH * 2.54:.1f} cm below its top.")
            Image.merge("RGB", (second, ImageChops.darker(first, second), first)).save(picture := BytesIO(), "PNG")
            return Proof(differences, not text, picture.getvalue())
    return Proof(differences, not text)


def _only_in(first: Image.Image, second: Image.Image) -> Image.Image:
    return ImageChops.subtract(second.filter(ImageFilter.MinFilter(3)), first).point(
        lambda shade: 255 * (shade > _SHADES)
    )


def _text_difference(theirs: PdfLook, mine: PdfLook) -> str:
    if re.sub(r"\s", "", theirs.text) == re.sub(r"\s", "", mine.text):
        return ""
    own, ours = theirs.text.split(), mine.text.split()
    _, start, _, other, _ = next(
        one for one in SequenceMatcher(None, own, ours, autojunk=False).get_opcodes() if one[0] != "equal"
    )
    quotes = (" ".join(words[max(at - 2, 0) : at + _WORDS_QUOTED]) for words, at in ((own, start), (ours, other)))
    return 'Yours reads "{}" where the imported one reads "{}".'.format(*quotes)
