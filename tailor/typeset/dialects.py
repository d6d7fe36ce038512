"""The two source languages: how text is written in each, and what in a source is a comment or another file."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import quote

from tailor.language.inline import Rich, Span


@dataclass(frozen=True)
class Dialect:
    suffix: str
    span: Callable[[Span], str]
    without_comments: Callable[[str], str]
    """Keeps every line where it is."""
    inputs: re.Pattern[str]
    """Matches the inclusion of another source; the last group is its name."""
    uses_date: re.Pattern[str]

    def write(self, text: Rich) -> str:
        return "".join(map(self.span, text.spans))


_LATEX_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    '"': r"\UseTextSymbol{T1}{\textquotedbl}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
}
# A doubled hyphen or comma is a ligature. One Greek letter is a symbol; several are a word.
_LATEX_SPECIAL = re.compile(r"""[#$%&_{}\\~^<>|'`"\[\]*]|([-,])(?=\1)|[\u2190-\u22ff]|(?<![Ͱ-Ͽ])[Ͱ-Ͽ](?![Ͱ-Ͽ])""")
_BEYOND_T1 = re.compile(
    r"[^\s\x00-\xffĂăĄąĆćČčĎďĐđĘęĚěĞğİıĹĺĽľŁłŃńŇňŊŋŐőŒœŔŕŘřŚśŞşŠšŢţŤťŮůŰűŸŹźŻżŽž–—‘’‚“”„‹›†‡•…‰€™\ufb00-\ufb06\u200b\ufe0f]"
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def _as_letters(text: str) -> str:
    """Text copied out of a PDF may hold ligatures, which no search would find."""
    return _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), re.sub(r"\s+", " ", text))


def _latex_sign(match: re.Match[str]) -> str:
    sign = match[0]
    return f"{sign}{{}}" if match[1] else _LATEX_SIGNS.get(sign) or _latex_symbols().get(ord(sign), sign)


@cache
def _latex_symbols() -> dict[int, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    # As text, only some fonts have these.
    arrows = {0x2190 + at: f"\\ensuremath{{\\{way}arrow}}" for at, way in enumerate(("left", "up", "right", "down"))}
    known = get_builtin_uni2latex_dict().items()
    return {code: latex for code, latex in known if latex.startswith(r"\ensuremath")} | arrows


@lru_cache(maxsize=4096)
def _latex_span(span: Span) -> str:
    words = []
    for word in _as_letters(span.text).split(" "):
        escaped = _LATEX_SPECIAL.sub(_latex_sign, word)
        words.append(re.sub(r"/(?=\w)", r"/\\allowbreak{}", escaped) if len(word) > 40 else escaped)
    text = " ".join(words)
    for wanted, command in ((span.code, "texttt"), (span.italic, "emph"), (span.bold, "textbf")):
        text = f"\\{command}{{{text}}}" if wanted else text
    if span.link:
        target = re.sub(r"[%#&]", r"\\\g<0>", quote(span.link, safe="/:?=@&#%+,;!*()"))
        text = f"\\href{{{target}}}{{{text}}}"
    return text


def first_beyond_pdflatex(text: str) -> str | None:
    """The first character that pdflatex cannot set, or would build from pieces that do not read back as one."""
    others = (match[0] for match in _BEYOND_T1.finditer(text))
    symbols = {match[0] for match in _LATEX_SPECIAL.finditer(text)}
    return next((other for other in others if other not in symbols or ord(other) not in _latex_symbols()), None)


def _latex_without_comments(source: str) -> str:
    text = re.sub(r"(\\.)|%.*", lambda match: match[1] or "", source) if "%" in source else source
    before, end, _ = text.partition("\\end{document}")
    return before + end


_TYPST_SPECIAL = re.compile(r"""[\\#$*_@<>\[\]~`"']|/(?=[/*]|$)|-(?=[-?\d]|$)|\.(?=\.\.)|^ ?[-+=/]|^ ?\d+\.""")


def typst_string(text: str) -> str:
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", _as_letters(text)) + '"'


@lru_cache(maxsize=4096)
def _typst_span(span: Span) -> str:
    text = _TYPST_SPECIAL.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", _as_letters(span.text))
    text = f"#raw({typst_string(span.text)});" if span.code else text
    for wanted, call in ((span.italic, "emph"), (span.bold, "strong"), (span.link, f"link({typst_string(span.link)})")):
        text = f"#{call}[{text}];" if wanted else text
    return text


def _typst_without_comments(source: str) -> str:
    pattern = r'(\\.|https?://[^\s"\])]*|"[^"\n]*")|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)'
    return re.sub(pattern, lambda match: match[1] or "\n" * match[0].count("\n"), source)


LATEX = Dialect(
    ".tex",
    _latex_span,
    _latex_without_comments,
    inputs=re.compile(r"\\(?:input|include|InputIfFileExists)(?:\s*\{|\s+)([^{}\s\\][^{}\n\\]*)"),
    uses_date=re.compile(r"\\(?:today|DTMtoday|year|month|day)(?![a-zA-Z])"),
)
TYPST = Dialect(
    ".typ",
    _typst_span,
    _typst_without_comments,
    inputs=re.compile(r'\b(?:include|import)\s+"([^"@\n]+)"'),
    uses_date=re.compile(r"datetime\.today"),
)
DIALECTS = {dialect.suffix: dialect for dialect in (LATEX, TYPST)}
