"""The characters that LaTeX's symbols, accents and formulas print."""

import re
import unicodedata
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db
from pylatexenc.latexencode import get_builtin_uni2latex_dict
from pylatexenc.macrospec import LatexContextDb

ACCENTS = frozenset("\"'`^~.cvuHkrdb")
_ESCAPED = frozenset("#$%&_{}")
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "~": " "}
GERMAN_SHORTHANDS = dict(zip("aouAOUs`'<>=~", "äöüÄÖÜß„“«»--", strict=True)) | dict.fromkeys('-"|', "")
"""What babel makes of `"` and the sign after it."""
_OWN = {"LaTeX": "LaTeX", "TeX": "TeX", "XeTeX": "XeTeX", "LaTeXe": "LaTeX2e", "slash": "/", "euro": "€", "glqq": "„"}
_OWN |= {"grqq": "“", "og": "« ", "fg": " »", "ier": "er", "iere": "re", "ieme": "e", "textbar": "|", "EUR": "€"}
_OWN |= {"textquotesingle": "'", "textasciitilde": "~", "vert": "|", "mid": "|", "pounds": "£", "dots": "…"}
_OWN |= {"textless": "<", "textgreater": ">", "copyright": "©", "S": "§", "textunderscore": "_", "textapprox": "~"}
# What a person would type in a plain text.
_TYPED = str.maketrans(
    {"∼": "~", "∣": "|", "−": "-", "\xa0": " ", "⋅": "·", "∙": "•", "∘": "°", "^": "", "♢": "⋄", "˜": "~"}
)


@cache
def symbol_of(name: str) -> str | None:
    """What a macro with no argument prints, if it is a known symbol."""
    if name in _OWN or name in _ESCAPED:
        return _OWN.get(name, name)
    replacement = _by_command().get(f"\\{name}") or getattr(_known().get_macro_spec(name), "simplify_repl", None)
    is_symbol = isinstance(replacement, str) and len(replacement.strip()) == 1
    return str(replacement).translate(_TYPED) if is_symbol else None


def character_of(sign: str) -> str:
    return GERMAN_SHORTHANDS[sign[1]] if sign[0] == '"' and sign[1:] else _LIGATURES.get(sign, sign)


def converted(source: str) -> str:
    """An accented letter or a formula, as text."""
    source = re.sub(r"\\(?:vert|mid)\b", "|", source)
    source = re.sub(
        r"(?<!\\)([_^])(?:\{([-+\d]+)\}|(\d))", lambda match: scripted(match[2] or match[3], match[1]), source
    )
    try:
        text = _converter().latex_to_text(source)
    except (AttributeError, IndexError):  # A macro lacks its arguments, as it may in a comment.
        return ""
    return unicodedata.normalize("NFC", " ".join(text.replace("ı", "i").split())).translate(_TYPED)


def scripted(text: str, sign: str) -> str:
    """Digits raised (`^`) or lowered (`_`). In the line, `10^6` would read as 106."""
    return text.translate(str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻" if sign == "^" else "₀₁₂₃₄₅₆₇₈₉₊₋"))


@cache
def _by_command() -> dict[str, str]:
    return {command: chr(code) for code, command in sorted(get_builtin_uni2latex_dict().items(), reverse=True)}


@cache
def _known() -> LatexContextDb:
    return get_default_latex_context_db()


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text(latex_context=_known(), math_mode="text")
