"""LaTeX and Typst: how to escape text in each, and how to find a source's comments and included files."""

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
    write_span: Callable[[Span], str]
    without_comments: Callable[[str], str]
    """Removes the comments and keeps the line numbers."""
    inputs: re.Pattern[str]
    """Matches the inclusion of another source; the last group is its name."""
    uses_date: re.Pattern[str]

    def write(self, text: Rich) -> str:
        return "".join(map(self.write_span, text.spans))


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


def _normalize(text: str) -> str:
    """Collapse white space and split ligatures, which text copied from a PDF may hold and no search would find."""
    return _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), re.sub(r"\s+", " ", text))


def _escape_latex_sign(match: re.Match[str]) -> str:
    sign = match[0]
    if match[1]:  # It would form a ligature with the next sign.
        return sign + r"{\kern0pt}"
    return _LATEX_SIGNS.get(sign) or _latex_symbols().get(ord(sign), sign)


@cache
def _latex_symbols() -> dict[int, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    # Only some fonts have arrows in text mode, so they are set in math mode.
    arrows = {0x2190 + at: f"\\ensuremath{{\\{way}arrow}}" for at, way in enumerate(("left", "up", "right", "down"))}
    known = get_builtin_uni2latex_dict().items()
    return {code: latex for code, latex in known if latex.startswith(r"\ensuremath")} | arrows


@lru_cache(maxsize=4096)
def _write_latex_span(span: Span) -> str:
    return styled_latex(span, escape_latex(span.text))


def escape_latex(text: str) -> str:
    words = []
    for word in _normalize(text).split(" "):
        escaped = _LATEX_SPECIAL.sub(_escape_latex_sign, word)
        words.append(re.sub(r"/(?=\w)", r"/\\allowbreak{}", escaped) if len(word) > 40 else escaped)
    return " ".join(words)


def styled_latex(span: Span, text: str) -> str:
    """`text` is the span's text as LaTeX."""
    for wanted, command in ((span.code, "texttt"), (span.italic, "emph"), (span.bold, "textbf")):
        if wanted:
            text = f"\\{command}{{{text}}}"
    return f"\\href{{{latex_address(span.link)}}}{{{text}}}" if span.link else text


def latex_address(link: str) -> str:
    return re.sub(r"[%#&]", r"\\\g<0>", quote(link, safe="/:?=@&#%+,;!*()"))


def first_character_pdflatex_lacks(text: str) -> str | None:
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
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", _normalize(text)) + '"'


@lru_cache(maxsize=4096)
def _write_typst_span(span: Span) -> str:
    text = _TYPST_SPECIAL.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", _normalize(span.text))
    text = f"#raw({typst_string(span.text)});" if span.code else text
    for wanted, call in ((span.italic, "emph"), (span.bold, "strong"), (span.link, f"link({typst_string(span.link)})")):
        if wanted:
            text = f"#{call}[{text}];"
    return text


def _typst_without_comments(source: str) -> str:
    pattern = r'(\\.|https?://[^\s"\])]*|"[^"\n]*")|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)'
    return re.sub(pattern, lambda match: match[1] or "\n" * match[0].count("\n"), source)


LATEX = Dialect(
    ".tex",
    _write_latex_span,
    _latex_without_comments,
    inputs=re.compile(r"\\(?:input|include|InputIfFileExists)(?:\s*\{|\s+)([^{}\s\\][^{}\n\\]*)"),
    uses_date=re.compile(r"\\(?:today|DTMtoday|year|month|day)(?![a-zA-Z])"),
)
TYPST = Dialect(
    ".typ",
    _write_typst_span,
    _typst_without_comments,
    inputs=re.compile(r'\b(?:include|import)\s+"([^"@\n]+)"'),
    uses_date=re.compile(r"datetime\.today"),
)
DIALECTS = {dialect.suffix: dialect for dialect in (LATEX, TYPST)}
