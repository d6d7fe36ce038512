"""A theme's design values as a template uses them: complete, and in points."""

import re
from dataclasses import dataclass, replace

from tailor.language.words import fold
from tailor.typeset.dialects import first_character_pdflatex_lacks
from tailor.workspace.design import Design, Enlargement
from tailor.workspace.package_data import shipped_toml

_POINTS_PER_MILLIMETRE = 72 / 25.4
_DESCENT = 0.27
_LARGEST_SIZE = 11.5
# What the widest spacing adds to the line height and to the gaps, as a share of the theme's.
_MOST_ADDED_LINE_HEIGHT = 0.12
_MOST_ADDED_AIR = 1.2
# TeX's fonts other than Latin Modern build these from a letter and an accent, which read back apart.
_COMPOSED = re.compile("(?![ŁłŒœŠšŽžŸı])[\u0100-\u017f]")


def composed_letters(text: str) -> str:
    """The letters of this text that only Latin Modern is sure to have whole, each once."""
    return "".join(sorted(set(_COMPOSED.findall(text))))


@dataclass(frozen=True)
class Font:
    typst: str
    pdf: str
    word: str
    file: str = ""
    latex: str = ""
    """The LaTeX package of the font. It is empty for Latin Modern."""
    latex_options: str = ""
    sans: bool = False
    kerning: bool = True
    has_all_accents: bool = True


@dataclass(frozen=True)
class Look:
    """Templates see it as `design`, so its fields are part of the stable interface."""

    font: Font
    """The font that was asked for if it is in `fonts.toml`, or else the theme's own."""
    other_font: str
    """The name of the font that was asked for, if it is not in `fonts.toml`."""
    size: float
    baseline: float
    color: str
    sides: float
    ends: float
    links: str
    date_format: str
    letter_date_format: str
    header: tuple[str, ...] | None
    dates_first: bool
    header_size: float
    """The size before any enlargement. The header keeps it, so that it does not begin to wrap."""
    largest_size: float
    """How far spare room may enlarge the type."""
    line_height_is_set: bool
    air: float = 1.0
    """Gaps are multiples of this."""

    def enlarged(self, enlargement: Enlargement) -> "Look":
        size = max(self.size, min(enlargement.font_size or self.size, self.largest_size))
        scale, spacing = size / self.size, enlargement.spacing
        added_line_height = 0 if self.line_height_is_set else spacing * _MOST_ADDED_LINE_HEIGHT
        baseline = round(self.baseline * scale * (1 + added_line_height), 2)
        air = round(self.air * scale * (1 + spacing * _MOST_ADDED_AIR), 2)
        return replace(self, size=size, baseline=baseline, air=air)

    @property
    def descent(self) -> float:
        return round(self.size * _DESCENT, 2)

    @property
    def lowest_baseline(self) -> float:
        """The distance from the foot of the page to the lowest line that fits."""
        return self.ends + self.descent + 0.1

    @property
    def pdf_fonts(self) -> list[str]:
        """The name prefixes of the intended fonts in a PDF from Typst. Any other font in it is a fallback."""
        return [self.font.pdf, "DejaVuSansMono", *self.other_font.split()[:1]]

    def latex_font(self, text: str) -> str:
        """The font package to load. It is empty, for Latin Modern, if this text would not read back otherwise."""
        return "" if _COMPOSED.search(text) else self.font.latex

    def font_file(self, text: str) -> str:
        """The font's file for xelatex and lualatex. It is empty, for Latin Modern, if the font lacks a letter."""
        return self.font.file if self.font.has_all_accents or not _COMPOSED.search(text) else ""

    def letters_to_supply(self, text: str) -> list[str]:
        """The letters of this text that Latin Modern has whole in every engine, and that the font may lack."""
        return [letter for letter in composed_letters(text) if not first_character_pdflatex_lacks(letter)]


def make_look(design: Design, theme: Design, *, dates_first: bool) -> Look:
    """Lay `design` over `theme`, which is a built-in theme's design and so has every value."""
    final = design.over(theme)
    assert final.font and final.font_size and final.line_height and final.color and final.links
    assert final.margin_sides and final.margin_ends and theme.font
    known = _find_font(final.font)
    font = known or _find_font(theme.font)
    assert font
    return Look(
        font=font,
        other_font="" if known else final.font,
        size=float(final.font_size),
        baseline=round(final.font_size * final.line_height, 2),
        color=final.color.removeprefix("#").upper(),
        sides=round(final.margin_sides * _POINTS_PER_MILLIMETRE, 1),
        ends=round(final.margin_ends * _POINTS_PER_MILLIMETRE, 1),
        links=final.links,
        date_format=final.date_format or "",
        letter_date_format=final.letter_date_format or "",
        header=final.header,
        dates_first=dates_first,
        header_size=float(final.font_size),
        largest_size=float(design.font_size or max(final.font_size, _LARGEST_SIZE)),
        line_height_is_set=design.line_height is not None,
    )


def _find_font(wanted: str) -> Font | None:
    fonts = shipped_toml(__file__, "fonts.toml").items()
    return next((Font(**font) for name, font in fonts if fold(wanted) in (fold(name), fold(font["typst"]))), None)


def font_names() -> list[str]:
    return list(shipped_toml(__file__, "fonts.toml"))
