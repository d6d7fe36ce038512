"""Joins a page's glyphs into words. Handles ligatures, split accents, letter spacing, bold text and links."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

import msgspec

from tailor.career.cv.layout.geometry import Style, Word
from tailor.career.cv.layout.pdf import Box, Glyph, PdfFont, PdfPage
from tailor.workspace.package_data import shipped_toml

BULLET, ICON, UNREADABLE = "•", "\ufffc", "\ufffd"

_BOLD = re.compile(r"bold|black|heavy|demi|medi|semib|cmbx|cmssbx|cmb\d|sf[bs]x|[-,]bd?i?$|TB", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obliq|slant|cmti|cmsl|cmssi|sf[ts]i|sfsl|-it$", re.IGNORECASE)
_TYPEWRITER = re.compile(r"mono|courier|consol|cmtt|sftt", re.IGNORECASE)
_LONE_SIGNS = {BULLET, ICON, "|", "·"}
_ALIKE = (" \t\r\n\N{NO-BREAK SPACE}", "-\N{SOFT HYPHEN}\N{HYPHEN}\N{NON-BREAKING HYPHEN}")
_MIN_WORD_GAP = 0.13
"""The least gap between two words, in ems."""


@dataclass(eq=False)
class _Letter:
    text: str
    left: float
    right: float
    y: float
    style: Style
    link: str
    after_gap: bool


class PageRotation:
    """Turns a page so that most of its text reads from left to right, and y grows downwards."""

    def __init__(self, page: PdfPage) -> None:
        angles = Counter(page.fonts[glyph.font].angle for glyph in page.glyphs)
        self.angle = max((0, 90, 180, 270), key=lambda angle: angles[angle])
        self._origin = (0.0, 0.0)
        left, top, right, bottom = self.box(page.box)
        self._origin, self.width, self.height = (left, top), right - left, bottom - top

    def point(self, x: float, y: float) -> tuple[float, float]:
        x, y = {0: (x, -y), 90: (y, x), 180: (-x, y), 270: (-y, -x)}[self.angle]
        return x - self._origin[0], y - self._origin[1]

    def box(self, box: Box) -> Box:
        (x0, y0), (x1, y1) = self.point(*box[:2]), self.point(*box[2:])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def read_words(page: PdfPage, rotation: PageRotation) -> list[Word]:
    """Return the words in the order in which they were drawn."""
    letters = _combine_accents(list(_read_letters(page, rotation)))
    words = [word for run in _split_into_runs(letters) for word in _split_into_words(run)]
    for draw_order, word in enumerate(words):
        word.draw_order = draw_order
        word.text = _normalize(word.text)
    return words


def _read_letters(page: PdfPage, rotation: PageRotation) -> Iterator[_Letter]:
    links = [(rotation.box(link.box), link.address) for link in page.links]
    # Where a font has no bold of its own, Chromium draws the letters' outlines, thickened, behind them.
    outlines = [(rotation.box(one.box), one.colour) for one in page.drawings if one.segments > 30][:500]
    styles = [replace(_style(font), font=name) for font, name in zip(page.fonts, _font_names(page), strict=True)]
    for glyph in _one_character_each(page.glyphs):
        font, style = page.fonts[glyph.font], styles[glyph.font]
        x, y = rotation.point(glyph.x, glyph.y)
        left, top, right, bottom = rotation.box(glyph.box)
        if font.angle != rotation.angle or not (-5 < x < rotation.width and 0 < y < rotation.height + 5):
            continue
        if style.size < 3:  # A bitmap font gives no size of its own.
            style = replace(style, size=float(max(round(bottom - top), 1)))
        middle, height = (left + right) / 2, y - 0.3 * style.size
        for box, colour in outlines:
            if _contains(box, middle, height) and box[3] - box[1] < 1.4 * style.size < box[2] - box[0]:
                style = replace(style, bold=True, colour=colour)
        link = next((address for box, address in links if _contains(box, middle, height)), "")
        if text := _decode_glyph(glyph.code, font):
            yield _Letter(text, x if abs(x - left) < 0.3 * style.size else left, right, y, style, link, glyph.after_gap)


def _font_names(page: PdfPage) -> list[str]:
    """A variable font is embedded as several with no name. Those that take turns within words are one."""
    names = [font.name for font in page.fonts]
    for first, second in pairwise(page.glyphs):
        one, other = names[first.font], names[second.font]
        if one != other and one[0] == other[0] == "#" and not second.after_gap and first.y == second.y:
            size = page.fonts[first.font].size
            are_letters = all(glyph.code < 0x3000 and chr(glyph.code).isalnum() for glyph in (first, second))
            if are_letters and size == page.fonts[second.font].size and abs(second.box[0] - first.box[2]) < 0.15 * size:
                names = [one if name == other else name for name in names]
    return names


def _one_character_each(glyphs: list[Glyph]) -> Iterator[Glyph]:
    """Word for Mac maps the glyph of a space, or of a hyphen, to every character that looks so."""
    for _, group in groupby(glyphs, key=lambda glyph: (glyph.x, glyph.y, glyph.font)):
        stacked = list(group)
        codes = {glyph.code for glyph in stacked}
        plain = next((ord(alike[0]) for alike in _ALIKE if len(codes) > 1 and codes <= set(map(ord, alike))), None)
        yield from [msgspec.structs.replace(stacked[0], code=plain)] if plain else stacked


def _contains(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def _style(font: PdfFont) -> Style:
    bold, italic = font.bold or bool(_BOLD.search(font.name)), font.italic or bool(_ITALIC.search(font.name))
    return Style(font.name, font.size, bold, italic, font.colour)


def _decode_glyph(code: int, font: PdfFont) -> str:
    table, name = shipped_toml(__file__, "glyphs.toml"), font.name.lower()
    character = chr(code) if 0 < code < 0x110000 else UNREADABLE
    category = unicodedata.category(character)
    if character == "\t" or category == "Zs":
        return " "
    is_private = category == "Co"
    if any(part in name for part in table["icon_fonts"]):
        return BULLET if character in table["bullet_icons"] else ICON
    if any(part in name for part in table["bullet_fonts"]) or (is_private and "symbol" in name):
        return ICON if character in table["contact_dingbats"] else BULLET
    if is_private:
        return BULLET if character in table["private_bullets"] else table["tex"].get(f"{code:x}", ICON)
    if category == "Cc":
        return str(table["tex"].get(f"{code:x}", UNREADABLE))
    if character in table["contact_icons"]:
        return ICON
    if character == "\N{SOFT HYPHEN}":
        return "-"
    return "" if category == "Cf" or character == "\N{VARIATION SELECTOR-16}" else character


def _combine_accents(letters: list[_Letter]) -> list[_Letter]:
    """TeX's first fonts draw `ü` as `¨` and `u`, one over the other, in either order."""
    accents = shipped_toml(__file__, "glyphs.toml")["accents"]
    used = set()
    for index, accent in enumerate(letters):
        if accent.text in accents:
            middle = (accent.left + accent.right) / 2
            near = letters[max(index - 12, 0) : index + 12]
            under = (o for o in near if o.text[0].isalpha() and o.text not in accents and o.left < middle < o.right)
            if base := next((other for other in under if abs(other.y - accent.y) < 0.6 * other.style.size), None):
                base.text = base.text.replace("ı", "i") + accents[accent.text]
                if base.left - 1 <= accent.left and near.index(base) > near.index(accent):
                    base.after_gap = accent.after_gap
                used.add(index)
    return [letter for index, letter in enumerate(letters) if index not in used]


def _split_into_runs(letters: list[_Letter]) -> Iterator[list[_Letter]]:
    """Group the letters that were drawn one after another along a line."""
    run = letters[:1]
    for last, letter in pairwise(letters):
        size = max(letter.style.size, last.style.size)
        if abs(letter.y - last.y) > 0.5 * size or not last.left - 0.3 * size <= letter.left < last.right + 1.5 * size:
            yield run
            run = []
        run.append(letter)
    yield run


def _split_into_words(run: list[_Letter]) -> list[Word]:
    words: list[Word] = []
    after_space = False
    for _, group in groupby(run, key=lambda letter: (letter.style.font, letter.style.bold, letter.style.colour)):
        letters = list(group)
        spacing, has_typed_spaces = _letter_spacing(letters)
        extra_spacing = 2 * max(spacing, 0) + (0.35 if _is_monospaced(letters) else 0.0)
        for index, letter in enumerate(letters):
            after_space = after_space or (letter.after_gap and spacing <= 0)
            if letter.text == " ":
                after_space = after_space or not has_typed_spaces
                continue
            word = words[-1] if words else None
            gap = (letter.left - word.right) / letter.style.size if word else 1
            is_sign = word is not None and (letter.text in _LONE_SIGNS or word.text in _LONE_SIGNS)
            spaced = not word or after_space or is_sign or gap > spacing + _MIN_WORD_GAP
            if word and index and not spaced and word.link == letter.link:
                word.text, word.right = word.text + letter.text, max(word.right, letter.right)
                word.style = max(word.style, letter.style, key=lambda style: style.size)  # Small capitals.
            else:
                word = Word(letter.text, letter.left, letter.right, letter.y, letter.style, link=letter.link)
                word.glued, word.extra_spacing = not spaced, extra_spacing
                words.append(word)
            after_space = False
    return words


def _is_monospaced(letters: list[_Letter]) -> bool:
    narrow = [(letter.right - letter.left) / letter.style.size for letter in letters if letter.text in "iIlt.,rf"]
    return (bool(narrow) and min(narrow) > 0.5) or bool(_TYPEWRITER.search(letters[0].style.font))


def _letter_spacing(letters: list[_Letter]) -> tuple[float, bool]:
    """Return the usual gap inside a word, in ems, and whether the gaps are typed spaces, as in `S K I L L S`."""
    visible = [letter for letter in letters if letter.text != " "]
    gaps = [(b.left - a.right) / b.style.size for a, b in pairwise(visible) if a.text.isalnum() and b.text.isalnum()]
    if len(gaps) < 2 or -0.06 < (usual := median(gaps)) < 0.04 or (len(gaps) < 3 and usual > 0.2):
        return 0, False
    return max(usual, -0.1), len(letters) - len(visible) >= len(visible) - 1


def _normalize(text: str) -> str:
    """Join surrogate pairs, spell out ligatures and compose accents."""
    if text.isascii():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub("[\ufb00-\ufb06]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    ligatures = shipped_toml(__file__, "glyphs.toml")["office_ligatures"]
    text = re.sub(f"(?<=[A-Za-z])[{''.join(ligatures)}](?![A-Z])", lambda match: ligatures[match[0]], text)
    return unicodedata.normalize("NFC", text)
