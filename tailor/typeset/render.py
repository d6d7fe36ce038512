"""Rendering a `.j2` template in Jinja's sandbox, with every value escaped for the source's language."""

import re
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import CodeType

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from tailor.language.inline import Rich
from tailor.language.words import shortened
from tailor.typeset.contacts import account, address, contacts_by_kind, pick
from tailor.typeset.dialects import LATEX, Dialect, typst_string
from tailor.typeset.document import Document, Entry
from tailor.typeset.imported import filters
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.imported.spelling import Spelling
from tailor.typeset.markup import Joined, MarkStrings, as_rich, is_markup, join, written
from tailor.typeset.templates import Template
from tailor.workspace.errors import Code, TailorError, invalid, size_in_words
from tailor.workspace.folder import MAX_TEXT_BYTES
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

_TAGS = "if|elif|else|for|set|macro|call|filter|with|raw|block|extends|include|import|from|autoescape|end[a-z]+"
# Braces that are TeX's: `{%` at a line's end, `{#1}`, `{{\bf`, and the outer one in `\textbf{{{ name }}}`.
_TEX_BRACE = re.compile(rf"\{{(?=%(?![-+]?\s*(?:{_TAGS})\b)|#(?![\s-])|\{{\s*[\\#.$}}]|\{{[{{%])")
_BRACE_STAND_IN = "\ufdd3"
_CLASS = re.compile(r"^\\documentclass(?:\[[^\]]*\])?\{(?:article|report|scrartcl|extarticle)\}", re.MULTILINE)
# LaTeX's default fonts build accented letters and `_` from pieces, which do not read back.
_READABLE_FONTS = "\\ifdefined\\pdftexversion\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\fi"
_LINKS_AS_TEXT = "\\AtBeginDocument{\\providecommand{\\href}[2]{#2}}"


@dataclass
class Rendered:
    source: str = ""
    printed: list[Rich] = field(default_factory=list)
    """The document's texts that the template wrote out."""
    parts: list[str] = field(default_factory=list)
    """The names of the templates that it included, relative to it."""
    spelling: Spelling | None = None
    """Only an imported theme has one."""
    picked: list[Rich] = field(default_factory=list)
    """The contacts that have a place of their own, where only an account's name or an icon may print."""

    def left_out(self, document: Document, name: str) -> Iterator[str]:
        """Warn of each section of experience or education that the template left out entirely."""
        written = "\n".join(map(str, self.printed))
        for section in document.sections:
            texts = [*(line.text for line in section.lines), *(entry.title for entry in section.entries)]
            if section.kind in ("experience", "education") and not any(str(text) in written for text in texts):
                yield Notice(
                    "theme_lacks_section",
                    f"{name} prints nothing of the section {section.title}.",
                    title=str(section.title),
                )
        if not self.spelling or document.letter:
            return
        letters = letters_of(written)
        for text in document.texts():
            is_placed = text in self.picked or all(letters_of(word) in letters for word in str(text).split())
            if not (is_placed or text is document.label or _is_a_title(text, document)):
                yield Notice(
                    "theme_lacks_place",
                    f"{name} has no place for `{shortened(str(text))}`, so that does not print. Add one to it.",
                    words=shortened(str(text)),
                )


def _is_a_title(text: Rich, document: Document) -> bool:
    return any(text is section.title for section in document.sections)


_current: ContextVar[Rendered] = ContextVar("rendered")


def render(template: Template, document: Document, extra: Mapping[str, object]) -> Rendered:
    result = Rendered(spelling=Spelling() if template.is_imported else None)
    _current.set(result)
    try:
        pieces = _compile(template).generate({**template_variables(document), **extra})
        result.source = "".join(_limit_size(pieces, template.name))
    except TailorError:
        raise
    except Exception as error:  # A template can raise whatever Python can.
        raise _explain_error(error, template) from None
    result.source = result.source.replace(_BRACE_STAND_IN, "{")
    if template.dialect is LATEX and "\\href{" in result.source and "hyperref" not in result.source:
        result.source = result.source.replace("\\begin{document}", _LINKS_AS_TEXT + "\\begin{document}", 1)
    if template.dialect is LATEX and not template.is_imported and not re.search("fontenc|fontspec", result.source):
        result.source = _CLASS.sub(lambda match: match[0] + _READABLE_FONTS, result.source, count=1)
    return result


def render_piece(text: str, variables: Mapping[str, object]) -> str:
    """For trying a part of a LaTeX template that is being written."""
    _current.set(Rendered())
    return _piece(text).render(variables).replace(_BRACE_STAND_IN, "{")


def evaluate(expression: str, variables: Mapping[str, object]) -> object:
    return _expression(expression)(**variables)


def as_literal(tex: str) -> str:
    """The text for a template that gives this TeX, also where a tag or a value follows it."""
    followed = tex + "{{"
    return re.sub(r"\{(?=[{%#])", lambda brace: "{" if _TEX_BRACE.match(followed, brace.start()) else '{{ "{" }}', tex)


@lru_cache(maxsize=256)
def _piece(text: str) -> jinja2.Template:
    return _environment(LATEX, None).from_string(_TEX_BRACE.sub(_BRACE_STAND_IN, text))


@lru_cache(maxsize=256)
def _expression(expression: str) -> jinja2.environment.TemplateExpression:
    return _environment(LATEX, None).compile_expression(expression)


def template_variables(document: Document) -> dict[str, object]:
    def entries(kind: str) -> list[object]:
        """A degree that was written as a bullet is an entry with only a title."""
        sections = [section for section in document.sections if section.kind == kind]
        from_lines = [Entry((), line.text, Rich(), Rich(), Rich()) for section in sections for line in section.lines]
        return [*from_lines, *(entry for section in sections for entry in section.entries)]

    def lines(kind: str) -> list[Rich]:
        return [line.text for section in document.sections if section.kind == kind for line in section.lines]

    return {
        **vars(document),
        **contacts_by_kind(document.contacts),
        **{kind: entries(kind) for kind in ("experience", "projects", "education")},
        **{kind: lines(kind) for kind in ("skills", "languages")},
        "all_text": " ".join(map(str, document.texts())),
        "summary": Rich.literal(" ").join(lines("summary")),
    }


def _limit_size(pieces: Iterable[str], name: str) -> Iterator[str]:
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > MAX_TEXT_BYTES:
            raise invalid(
                Notice(
                    "design_broken",
                    f"{name} gives more than the limit of {size_in_words(MAX_TEXT_BYTES)}. Check its loops.",
                )
            )
        yield piece


def _read_template(data: bytes, name: str) -> str:
    """Decode a template, and hide from Jinja the braces that are TeX's."""
    return _TEX_BRACE.sub(_BRACE_STAND_IN, decode(data, name).text)


def _load_part(template: Template, name: str) -> tuple[str, str, None] | None:
    """Read an included template. This happens at every render, so that each render knows what it read."""
    safe_name = "/".join(jinja2.loaders.split_template_path(name))
    _current.get().parts.append(safe_name)
    path = template.part(safe_name)
    return (_read_template(path.read_bytes(), name), f"<{name}>", None) if path else None


class _MemoryBytecodeCache(jinja2.BytecodeCache):
    """With it, Jinja compiles an included template again only when its text has changed."""

    def __init__(self) -> None:
        self._code: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        checksum, code = self._code.get(bucket.key, ("", None))
        bucket.code = code if checksum == bucket.checksum else None

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        self._code[bucket.key] = bucket.checksum, bucket.code


class _Environment(ImmutableSandboxedEnvironment):
    def _parse(self, source: str, name: str | None, filename: str | None) -> jinja2.nodes.Template:
        parsed: jinja2.nodes.Template = MarkStrings().visit(super()._parse(source, name, filename))
        parsed.set_environment(self)
        return parsed


@lru_cache(maxsize=16)
def _compile(template: Template) -> jinja2.Template:
    environment = _environment(template.dialect, template)
    return environment.from_string(_read_template(template.data, template.name))


@lru_cache(maxsize=16)
def _environment(dialect: Dialect, template: Template | None) -> jinja2.Environment:
    escape, without_spelling = partial(_escape, dialect), partial(_escape, dialect, is_spelt=False)
    environment = _Environment(
        loader=jinja2.FunctionLoader(partial(_load_part, template)) if template else None,
        bytecode_cache=_MemoryBytecodeCache(),
        cache_size=0,
        undefined=jinja2.StrictUndefined,
        # Autoescape marks the output of macros and blocks as safe. `finalize` escapes every other value.
        autoescape=True,
        finalize=escape,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        e=without_spelling,
        escape=without_spelling,
        join=join,
        written=written,
        plain=str,
        code_point=lambda letter: f"{ord(letter):04X}",
        address=address,
        pick=_pick_and_remember,
        string_literal=lambda value: Markup(typst_string(str(value))),
        account=account,
        typed_sign=partial(_remember_spelling, "signs"),
        typed_text=partial(_remember_spelling, "texts"),
    )
    environment.filters.update(filters.FILTERS)
    environment.tests.update(filters.TESTS)
    return environment


def _pick_and_remember(contacts: Iterable[Rich], *keys: str) -> list[Rich | list[Rich]]:
    found = pick(contacts, *keys)
    _current.get().picked += [text for text in found if isinstance(text, Rich)]
    return found


def _remember_spelling(table: str, typed: str, text: str) -> str:
    rendered = _current.get()
    rendered.spelling = rendered.spelling or Spelling()
    getattr(rendered.spelling, table)[str(text)] = str(typed)
    return ""


def _escape(dialect: Dialect, value: object, *, is_spelt: bool = True) -> Markup:
    if is_markup(value):
        return Markup(value)
    if isinstance(value, Joined):
        return Markup("".join(_escape(dialect, part) for part in value.parts))
    if isinstance(value, float):
        return Markup(f"{round(value, 2):g}")
    rendered = _current.get()
    if isinstance(value, Rich):
        rendered.printed.append(value)
    writer = rendered.spelling if is_spelt and rendered.spelling else dialect
    return Markup(writer.write(as_rich(value)))


def _explain_error(error: Exception, template: Template) -> TailorError:
    name, line = template.name, 1
    for frame, number in traceback.walk_tb(error.__traceback__):
        if "__jinja_exception__" in frame.f_globals:
            file, line = frame.f_code.co_filename.strip("<>"), number
            name = template.name if file in ("template", "unknown") else file
    if isinstance(error, jinja2.TemplateNotFound):
        return TailorError(
            Code.TEMPLATE_NOT_FOUND,
            Notice("design_broken", f"{name}, line {line}: `{error.name}` is not beside the template."),
        )
    cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
    return invalid(Notice("design_broken", f"{name}, line {line}: {cause}. Correct the template."))
