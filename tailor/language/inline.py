"""A line of text with bold, italics, code and links. Every other character stands for itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKUP = re.compile(r"[*_`\[<]")
# Stand-ins, from a range that Unicode keeps for a program's own use, hide characters from the Markdown parser.
_HIDDEN = {"*": "\ufdd0", "_": "\ufdd1", "`": "\ufdd2"}
_SHOWN = str.maketrans({stand_in: character for character, stand_in in _HIDDEN.items()})
_IN_A_LINK = str.maketrans({" ": "%20", "(": "%28", ")": "%29", "|": "%7C"})
_LITERAL = re.compile(r"(`[^`]+`)|\\([*_`])|(?<=[^\W_])(\*)(?=[^\W_])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufe0f\ufeff\ufdd0-\ufdd2]")
_ADDRESS = re.compile(r"(?:https?://|mailto:|tel:)\S+", re.IGNORECASE)
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?:/\S*)?")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""


@dataclass(frozen=True)
class Rich:
    spans: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return "".join(span.text for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)

    @classmethod
    def literal(cls, text: str) -> "Rich":
        return cls((Span(text),) if text else ())

    def slice(self, start: int, end: int | None = None) -> "Rich":
        """The characters from `start` to `end`, with their styles."""
        spans, at = [], 0
        for span in self.spans:
            if text := span.text[max(start - at, 0) : None if end is None else max(end - at, 0)]:
                spans.append(replace(span, text=text))
            at += len(span.text)
        return Rich(tuple(spans))

    def join(self, parts: Iterable["Rich"]) -> "Rich":
        return Rich(tuple(span for part in parts for span in (*self.spans, *part.spans))[len(self.spans) :])


@lru_cache(maxsize=8192)
def parse_inline(markdown: str) -> Rich:
    text = " ".join(_INVISIBLE.sub("", markdown).split())
    if not _MARKUP.search(text):
        return Rich.literal(text)
    spans: list[Span] = []
    styles = [Span("")]
    for token in _parser().parseInline(_LITERAL.sub(_hide, text))[0].children or []:
        if token.nesting < 0:
            styles.pop()
        elif token.type == "link_open":
            styles.append(replace(styles[-1], link=link_target_of(str(token.attrs["href"]).translate(_SHOWN))))
        elif token.nesting > 0:
            styles.append(replace(styles[-1], bold=True) if token.tag == "strong" else replace(styles[-1], italic=True))
        elif token.content:
            spans.append(replace(styles[-1], text=token.content.translate(_SHOWN), code=token.type == "code_inline"))
    return Rich(tuple(spans))


@lru_cache(maxsize=8192)
def plain(markdown: str) -> str:
    return str(parse_inline(markdown))


def as_markdown(parts: Iterable[tuple[str, str, str]]) -> str:
    """Markdown that `parse_inline` reads as this very text. Each part is the space before it, its text and its link."""
    parts = list(parts)
    typed = "".join(space + text for space, text, _ in parts)

    def write(space: str, text: str, link: str, escape: bool) -> str:
        if escape:
            text = re.sub(r"[*_`]", r"\\\g<0>", text)
        target = link.translate(_IN_A_LINK)
        needs_link = link_target_of(target) and link_target_of(text).rstrip("/") != target.rstrip("/")
        return f"{space}[{text}]({target})" if needs_link else space + text

    for with_links, escape in ((True, False), (True, True), (False, False), (False, True)):
        markdown = "".join(write(space, text, link if with_links else "", escape) for space, text, link in parts)
        if plain(markdown) == typed:
            return markdown
    return typed


def rich_as_markdown(text: Rich) -> str:
    """Markdown for this text. Bold and italics are dropped where Markdown cannot say them, as inside a word."""

    def write(span: Span) -> str:
        words = span.text.strip()
        if not words:
            return span.text
        marks = "*" * (2 * span.bold + span.italic)
        inner = f"`{words}`" if span.code else re.sub(r"[*_`]", r"\\\g<0>", words)
        inner = f"[{inner}]({span.link.translate(_IN_A_LINK)})" if span.link else inner
        return span.text.replace(words, f"{marks}{inner}{marks}")

    if any(span.bold or span.italic or span.code or span.link for span in text.spans):
        markdown = "".join(map(write, text.spans))
        if plain(markdown) == str(text):
            return markdown
    return as_markdown(("", span.text, span.link) for span in text.spans)


def escape_markdown(text: str) -> str:
    return as_markdown([("", " ".join(text.split()), "")])


def link_target_of(text: str) -> str:
    """What a click on this link target, e-mail address or domain should open; empty for anything else."""
    if len(text) > 2000:
        return ""
    if _ADDRESS.fullmatch(text):
        return text
    if _EMAIL.fullmatch(text):
        return f"mailto:{text}"
    return f"https://{text}" if _DOMAIN.fullmatch(text) else ""


def _hide(match: re.Match[str]) -> str:
    """Hides from the parser an escaped mark, and a star between letters or digits as in `2*3*4`. Code is kept."""
    return match[1] or _HIDDEN[match[2] or match[3]]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["emphasis", "backticks", "link", "autolink"])
    # `items[i](x)` is not a link. The zero preset would take it for one, and drop the `x`.
    parser.validateLink = lambda url: bool(link_target_of(url.translate(_SHOWN)))  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser
