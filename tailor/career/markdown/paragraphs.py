"""A letter as a person or an agent types it: paragraphs, perhaps between a salutation and a signature."""

import re
from dataclasses import dataclass, field

from tailor.career.markdown.lines import MarkdownLine, logical_lines
from tailor.career.markdown.private import without_private_lines
from tailor.career.model import Doubt, Statement
from tailor.language.locale import CODES, locale_of
from tailor.language.words import fold, parse_word_list
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

MAX_PARAGRAPHS = 200
_LONGEST_SET_PHRASE = 70
_FIELDS = {
    "company": "company, company name, employer, organization, organisation, firma, unternehmen, entreprise, société",
    "position": "position, role, job title, title, position title, position name, job, stelle, poste",
    "city": "city, town, location, ort, stadt, ville",
    "hiring_manager": "hiring manager, hiring manager name, ansprechpartner",
    "why": "why",
}
FIELDS_IN_WORDS = f"The fields are {', '.join(f'{{{name}}}' for name in _FIELDS)}"
_SET_PHRASES = ("subject", "salutation", "applying", "thanks", "valediction")
_FIELD = re.compile(r"\$?\{\{ ?([\w ]{1,20}?) ?\}\}|\$?\{ ?([\w ]{1,20}?) ?\}|\[([\w ]{1,20})\](?!\()|<([\w ]{1,20})>")
_PLACEHOLDER = re.compile(
    r"\{+[^{}]{0,200}\}+|\[[A-ZÀ-Þ][a-zà-ÿ]+(?: [\w'’]+){0,4}\](?!\()|\b(?:XXX+|TODO)\b"
    r"|(?:\[|<)(?:(?i:your|insert|add|name of|specific)\b[^][<>]{0,80}|[A-Z]{4,}(?:[ _][A-Z]+)*)(?:\](?!\()|>)"
)
_CODE = re.compile(r"`[^`]+`")


@dataclass
class LetterParagraph(Statement):
    part: str = ""
    """`opening`, `body` or `closing`, where a heading says so."""


@dataclass
class TypedLetter:
    paragraphs: list[LetterParagraph] = field(default_factory=list)
    salutation: str = ""
    doubts: list[Doubt] = field(default_factory=list)


def read_paragraphs(text: str, name: str) -> TypedLetter:
    """What stands above the salutation, and all from the valediction on, is left out, because the format writes it."""
    typed = TypedLetter()
    lines = without_private_lines(logical_lines(text, name, typed.doubts), typed.doubts, keeps_notes=False)
    greeting = next((at for at, line in enumerate(lines[:15]) if _is_salutation(line)), None)
    if greeting is not None:
        long = (line for line in lines[:greeting] if len(line.text) > _LONGEST_SET_PHRASE)
        typed.doubts += [
            Doubt(
                Notice("does_not_print", "text above the salutation does not print", what="above_salutation"), line.at
            )
            for line in long
        ]
        typed.salutation = lines[greeting].text
        lines = lines[greeting + 1 :]
    end = next((at for at, line in enumerate(lines) if at and _is_valediction(line)), len(lines))
    long = (line for line in lines[end + 1 :] if len(line.text) > _LONGEST_SET_PHRASE or line.kind == "heading")
    typed.doubts += [
        Doubt(Notice("does_not_print", "text below the valediction does not print", what="below_valediction"), line.at)
        for line in long
    ]
    typed.paragraphs = _join_paragraphs(lines[:end])
    if len(typed.paragraphs) > MAX_PARAGRAPHS:
        raise invalid(
            Notice("file_broken", f"{name} has more than the limit of {MAX_PARAGRAPHS} paragraphs. Shorten it.")
        )
    return typed


def placeholders_in(text: str) -> list[str]:
    """The placeholders in the text that are not fields which we can fill in. Text between backticks has none."""
    blanks = _PLACEHOLDER.findall(with_plain_fields(_CODE.sub("", text)))
    return [blank for blank in blanks if blank not in (f"{{{name}}}" for name in (*_FIELDS, *_SET_PHRASES))]


def fields_in(text: str) -> list[str]:
    """The names of the tracker's fields that the text needs."""
    return [name for name in _FIELDS if f"{{{name}}}" in with_plain_fields(_CODE.sub("", text))]


def has_word(text: str, kind: str) -> bool:
    """Whether the text has a word from the list `letter.words.<kind>` of any locale."""
    words = f" {fold(text)} "
    return any(f" {word} " in words for code in CODES for word in locale_of(code).words(kind))


def _join_paragraphs(lines: list[MarkdownLine]) -> list[LetterParagraph]:
    paragraphs = []
    current: LetterParagraph | None = None
    part, is_excluded = "", False
    for line in lines:
        text = with_plain_fields(line.text)
        if line.kind == "heading":
            current = None
            is_excluded = "excluded" in line.marks
            if line.level > 1 or _part_named(line.text) != "body":
                part = _part_named(line.text)
        elif line.kind == "text" and current and not current.bullet and not line.after_gap:
            current.text += f" {text}"
            current.marks += line.marks
            current.last_line = line.last_line
        else:
            marks = (*line.marks, "excluded") if is_excluded else line.marks
            current = LetterParagraph(text, line.kind == "bullet", line.at, marks, last_line=line.last_line, part=part)
            paragraphs.append(current)
    return paragraphs


def _part_named(title: str) -> str:
    return next((part for part in ("opening", "closing") if len(title) < 30 and has_word(title, part)), "body")


def with_plain_fields(text: str) -> str:
    """Turn `[Company Name]`, `{Company}` and `{{ company }}` into `{company}`."""

    def known(match: re.Match[str]) -> str:
        typed = fold(match[match.lastindex or 0])
        return next((f"{{{name}}}" for name, names in _FIELDS.items() if typed in parse_word_list(names)), match[0])

    return _FIELD.sub(known, text)


def _begins_with(line: MarkdownLine, kind: str) -> bool:
    return any(f"{fold(line.text)} ".startswith(f"{word} ") for code in CODES for word in locale_of(code).words(kind))


def _is_salutation(line: MarkdownLine) -> bool:
    is_a_sentence = line.text.endswith(".") or len(line.text.split()) > 9
    return line.kind == "text" and not is_a_sentence and _begins_with(line, "salutations")


def _is_valediction(line: MarkdownLine) -> bool:
    is_french = re.search(r"(?i)\b(?:prie|veuillez)\b.*(?:salutations|sentiments|considération)", line.text[:400])
    is_short = len(line.text.split()) <= 4 or (len(line.text.split()) <= 7 and not line.text.endswith("."))
    return line.kind == "text" and (bool(is_french) or (is_short and _begins_with(line, "valedictions")))
