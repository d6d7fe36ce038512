"""Turns a letter's snapshot into a document to typeset, by the conventions of its country and language."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from tailor.career.contacts import read_contact
from tailor.career.markdown.paragraphs import FIELDS_IN_WORDS, placeholders_in, with_plain_fields
from tailor.career.tree.nodes import Node
from tailor.documents.countries.conventions import Conventions
from tailor.documents.letters.names import short_name
from tailor.documents.resume import printed_wording, with_header
from tailor.language.inline import Rich, parse_inline
from tailor.language.places import could_be_a_town
from tailor.language.printed_dates import printed_day
from tailor.language.words import fold, parse_word_list, shortened
from tailor.typeset.document import Document, Letter, Line
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

_FIELD = re.compile(r"(?:\b(\w+) )?\{(\w+)\}")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
FRAME_PARTS = ("subject", "salutation", "valediction")
"""The parts of a letter that stand around its text."""


@dataclass(frozen=True)
class Addressee:
    """What the tracker says. Any of it may be empty."""

    company: str = ""
    position: str = ""
    hiring_manager: str = ""
    address: tuple[str, ...] = ()
    city: str = ""
    why: str = ""
    """The person's reason for this employer, as sentences."""

    @property
    def fields(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in ("company", "position", "hiring_manager", "city", "why")}

    @property
    def texts(self) -> list[str]:
        return [self.company, self.position, self.hiring_manager, *self.address]

    @property
    def words(self) -> str:
        return " ".join(self.texts)


def letter_document(tree: Node, resume: Node, to: Addressee, day: datetime.date, conventions: Conventions) -> Document:
    """`resume` gives the name and contact details."""
    document, writer = with_header(resume, conventions), _Writer(to, conventions)
    parts = {part.data.type: list(writer.lines(part)) for part in tree.active()}
    subject, salutation, valediction = (
        Rich.literal(" ").join(one.text for one in parts.pop(name, [])) for name in FRAME_PARTS
    )
    lines = [line for part in parts.values() for line in part]
    if lines and str(salutation).endswith(","):
        lines[0] = replace(lines[0], text=writer.lowercase_opening(lines[0].text))
    contacts = (read_contact(node.data.text) for node in resume.walk_active() if node.kind == "contact")
    home = next((contact.value for contact in contacts if contact.kind == "location"), "")
    date_pattern = conventions.look.letter_date_format or conventions.locale["dates"]["day"]
    date = printed_day(day, conventions.language, date_pattern)
    dated = conventions.locale.phrase(conventions.locale["letter"]["dated"], {"date": date, "town": town_of(home)})
    layout = conventions.format.letter_layout
    has_return_address = layout == "din5008" and re.search(r"\d", home)
    sender = " · ".join([str(document.name), *home.split(", ")]) if has_return_address else ""
    names = (to.company, to.hiring_manager) if conventions.format.company_first else (to.hiring_manager, to.company)
    letter = Letter(
        lines=tuple(lines),
        layout=layout,
        sender=Rich.literal(sender),
        recipient=tuple(conventions.respell(Rich.literal(line)) for line in (*names, *to.address) if line),
        date=conventions.respell(Rich.literal(dated)),
        subject=subject,
        salutation=salutation,
        valediction=valediction,
    )
    return replace(document, letter=letter)


def town_of(home: str) -> str:
    """Finds `Berlin` in `Hauptstr. 5, 10115 Berlin, Germany`."""
    parts = (re.sub(r"^(?:[A-Z]{1,2}-)?\d{4,5} ", "", part.strip()) for part in home.split(","))
    return next((part for part in parts if not re.search(r"\d", part) and could_be_a_town(part)), "")


class _Writer:
    def __init__(self, to: Addressee, conventions: Conventions) -> None:
        self._conventions, self._locale = conventions, conventions.locale
        words = self._locale["letter"]
        self._fields = to.fields
        by_title = words.get("addressed", {}).get(fold(to.hiring_manager).partition(" ")[0])
        formal_name = self._formal_name(to.hiring_manager)
        greeting = self._locale.phrase(by_title or words["salutation"], {"hiring_manager": formal_name})
        valediction = words["valediction"]
        if to.hiring_manager:
            valediction = words.get("valediction_by_name") or valediction
        phrases = {name: self._locale.phrase(words[name], self._fields) for name in ("subject", "applying", "thanks")}
        self._fields |= phrases
        self._fields["salutation"] = greeting + words["after_salutation"]
        self._fields["valediction"] = self._locale.phrase(valediction, {"salutation": greeting})

    def _formal_name(self, name: str) -> str:
        """After a title, first names are left out: `Ms Jane van Dyk` is `Ms van Dyk`."""
        words = name.split()
        titles = list(takewhile(lambda word: fold(word) in self._locale.words("honorifics"), words))
        rest = words[len(titles) :]
        family = next((at for at, word in enumerate(rest) if word.islower()), len(rest) - 1)
        return " ".join([*titles, *rest[family:]]) if titles else name

    def lines(self, part: Node) -> Iterator[Line]:
        for node in part.active():
            wording = printed_wording(node)
            # The job's names are put in after the Markdown is read, so that a `*` in one stays a star.
            spans = parse_inline(wording.data.text).spans
            is_evidence = wording.is_generated and wording.citation and wording.citation.basis
            if not is_evidence and (blanks := placeholders_in(wording.data.text)):
                raise invalid(
                    Notice(
                        "letter_has_blank",
                        f"{wording.label} has `{blanks[0]}`, which is no field. Reword it. {FIELDS_IN_WORDS}.",
                        blank=blanks[0],
                        words=shortened(wording.words),
                    )
                )
            filled = tuple(
                span if is_evidence or span.code else replace(span, text=self._fill_fields(span.text, wording))
                for span in spans
            )
            if self._locale.code == "fr":  # The set phrases have this apostrophe, and people type the other.
                filled = tuple(replace(span, text=_APOSTROPHE.sub("’", span.text)) for span in filled)
            if text := self._conventions.respell(Rich(filled)):
                yield Line(text, node.kind == "bullet", wording.id)

    def lowercase_opening(self, text: Rich) -> Rich:
        """In some languages, the text after a salutation's comma begins in lower case."""
        first = text.spans[0]
        if fold(first.text).partition(" ")[0] not in parse_word_list(self._locale["letter"].get("continuing", "")):
            return text
        return Rich((replace(first, text=first.text[0].lower() + first.text[1:]), *text.spans[1:]))

    def _fill_fields(self, text: str, node: Node) -> str:
        fields = self._fields | ({"company": short_name(self._fields["company"])} if node.is_generated else {})

        def value(match: re.Match[str]) -> str:
            if not fields.get(match[2]):
                key = "location" if match[2] == "city" else match[2]
                raise invalid(
                    Notice(
                        "letter_needs_detail",
                        f"{node.label} needs the tracker's `{key}`. Add that to the tracker, or reword it.",
                        field=key,
                    )
                )
            return self._locale.phrase(match[0], fields)

        text = with_plain_fields(text)
        if not fields["why"]:
            text = re.sub(r"^\{why\}\.? ?| ?\{why\}\.?", "", text)
        # A name that ends in a stop, as `Acme Inc.` does, needs no second one.
        return re.sub(r"(?<=\w)\.\.(?!\.)", ".", _FIELD.sub(value, text)) if "{" in text else text
