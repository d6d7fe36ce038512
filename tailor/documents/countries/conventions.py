"""The format, language, paper and look that a document is set in."""

import re
from dataclasses import dataclass, replace

from tailor.career.contacts import read_contact
from tailor.documents.countries.formats import Format
from tailor.language.inline import Rich, link_target_of, parse_inline
from tailor.language.locale import Locale
from tailor.typeset.look import Look
from tailor.workspace.concurrency.lazy import lazy

_DOUBLE_S = str.maketrans({"ß": "ss", "ẞ": "SS"})


@dataclass(frozen=True)
class Conventions:
    kind: str
    """`resume`, `cv` or `cover_letter`."""
    format: Format
    language: str
    is_foreign: bool
    """Whether the facts were written in another language."""
    paper: str
    look: Look
    photo: str = ""
    is_own_look: bool = False
    """The theme was imported from the person's own source, so it does all the styling and linking itself."""

    @lazy
    def locale(self) -> Locale:
        return self.format.locale(self.language)

    @property
    def document_title(self) -> str:
        return str(self.locale["documents"][self.kind])

    def respell(self, text: Rich) -> Rich:
        """Writes `ß` as `ss` where the country does. A web or email address stays as it is."""
        if self.format.sharp_s or not re.search("[ßẞ]", str(text)):
            return text
        spans = (
            span if span.link.endswith(span.text) else replace(span, text=span.text.translate(_DOUBLE_S))
            for span in text.spans
        )
        return Rich(tuple(spans))

    def text(self, markdown: str) -> Rich:
        return self.respell(parse_inline(markdown))

    def contacts(self, texts: list[str]) -> tuple[Rich, ...]:
        if (kinds := self.look.header) is not None:
            texts = [text for kind in dict.fromkeys(kinds) for text in texts if read_contact(text).kind == kind]
        contacts = (parse_inline(self.translate_label(text)) for text in texts)
        return tuple(self.respell(text if self.is_own_look else _with_links(text)) for text in contacts)

    def translate_label(self, text: str) -> str:
        """Puts a known label, such as `Date of birth:`, into the document's language."""
        label, colon, rest = text.partition(": ")
        if self.is_foreign and colon and (translated := self.locale.counterpart("terms", label)):
            return f"{translated}{self.locale['colon']} {rest}"
        return text


def _with_links(text: Rich) -> Rich:
    return Rich(tuple(replace(span, link=span.link or link_target_of(span.text.strip())) for span in text.spans))
