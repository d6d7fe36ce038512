"""Reads the top of a CV: the headline, the contact details and the personal details."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from tailor.career.contacts import EMAIL, PHONE, kind_of_label, link_identity, phone_in, read_contact, split_label
from tailor.career.cv.entries.pieces import Piece, split_at_bars
from tailor.career.cv.layout.geometry import Paragraph, Row, markdown_of
from tailor.career.cv.layout.paragraphs import Hyphens, WrappedLine, join_wrapped_lines
from tailor.career.cv.source import CvFile
from tailor.career.cv.vocabulary import count_lower_case_words, is_form_title, pattern
from tailor.career.model import Origin, Profile, Section, Statement
from tailor.language.inline import as_markdown, escape_markdown, link_target_of, plain
from tailor.language.names import role_score
from tailor.language.words import fold
from tailor.workspace.notices import Notice

_MAX_WORDS_IN_A_DETAIL = 14
_MAX_UNKNOWN_DETAILS = 5


class HeaderReader:
    def __init__(self, name: str, source: CvFile) -> None:
        self._name = name
        self._source = source
        self._names: dict[str, Statement] = {}
        self._headline: Statement | None = None
        self._contacts: list[Statement] = []
        self._personal: list[Statement] = []
        self._prose: list[Statement] = []
        self._unplaced: list[Statement] = []
        self._pending_label = ""

    def read(self, lines: list[WrappedLine], kind: str) -> None:
        """`kind` is the kind of the section, or `top` for the lines above all headings."""
        for line in lines:
            paragraphs = line.paragraphs
            if len(paragraphs) == 2 and _begins_with_label(paragraphs, kind):
                self._pending_label, paragraphs = paragraphs[0].text.rstrip(" :"), paragraphs[1:]
            for paragraph in paragraphs:
                self._read_paragraph(paragraph, kind)
        self._pending_label = ""

    def take_contacts(self, rows: list[Row], hyphens: Hyphens) -> list[Row]:
        """Take the contact details out of a section such as About, and return its other rows."""
        taken = [row for row in rows if len(row.words) < 7 and read_contact(markdown_of(row.words)).kind != "other"]
        taken = [row for row in taken if count_lower_case_words(row.text) < 2 and not row.text.endswith(".")]
        self.read(join_wrapped_lines(taken, hyphens, is_list=True), "contact")
        return [row for row in rows if row not in taken]

    def add_icon_links(self, addresses: list[str]) -> None:
        for address in addresses:
            if link_target_of(address):
                self._contacts.append(Statement(_as_its_address(address), False, Origin(self._source.name)))

    def fill(self, profile: Profile, personal_title: str) -> None:
        given = self._names.get("given_name")
        family = self._names.get("family_name") or self._names.get("name")
        if given and family:
            profile.name, profile.at = f"{given.text} {family.text}", given.at
        elif family:
            profile.name, profile.at = self._names.get("name", family).text, family.at
        if self._headline:
            profile.headline, profile.headline_at = self._headline.text, self._headline.at
        profile.contacts = list({_identity(one.text): one for one in self._contacts}.values())
        labels = [plain(one.text) for one in profile.contacts]
        for line, label in zip(profile.contacts, labels, strict=True):
            if labels.count(label) > 1 and (contact := read_contact(line.text)).kind == "link":
                line.text = _as_its_address(contact.value)  # Only their icons told them apart.
        for kind, title, lines in (("personal", personal_title, self._personal), ("summary", "", self._prose)):
            if lines:
                profile.sections.insert(0, Section(kind, title, lines[0].at, lines))
        for line in self._unplaced:
            self._source.doubt(
                Notice(
                    "line_without_heading", f"`{line.text}` stands under no heading, and was left out", words=line.text
                ),
                line.at,
            )

    def _read_paragraph(self, paragraph: Paragraph, kind: str) -> None:
        text = paragraph.text
        words = [replace(word, text="|") if word.text == "," and not word.glued else word for word in paragraph.words]
        parts = split_at_bars(Piece(words), by_style=False)
        pieces = [piece for part in parts for piece in _split_details(part)]
        kinds = {read_contact(markdown_of(piece.words)).kind for piece in pieces}
        is_sentence = text.endswith(".") and count_lower_case_words(text) > 3
        is_long = is_sentence or len(paragraph.words) > _MAX_WORDS_IN_A_DETAIL
        repeats_name = fold(text) == fold(self._name) and not self._pending_label
        if is_long and (len(pieces) == 1 or kinds == {"other"}):
            self._prose.append(self._source.statement(paragraph.words, bullet=paragraph.is_bullet))
        elif repeats_name or is_form_title(text) or pattern("greeting").fullmatch(f"{text} "):
            return
        elif kind == "top" and kinds == {"other"} and self._is_headline(text):
            self._headline = self._source.statement(paragraph.words, bullet=False)
        else:
            for piece in pieces:
                self._read_detail(piece)

    def _is_headline(self, text: str) -> bool:
        if self._headline or self._pending_label or kind_of_label(text) or kind_of_label(_split_own_label(text)[0]):
            return False
        is_first = not (self._contacts or self._prose or re.search(r"\d", text))
        return (role_score(text) > 0.5 or is_first) and not pattern("born").match(text)

    def _read_detail(self, piece: Piece) -> None:
        own, value = _split_own_label(piece.text)
        if not piece.words[0].link and self._label_earlier_link(piece.text):
            return
        if not any(word.link for word in piece.words) and (kind_of_label(piece.text) or piece.text.endswith(":")):
            self._pending_label = piece.text.rstrip(" :")
            return
        label, self._pending_label = self._pending_label, ""
        if kind_of_label(own) or (own and not label):
            label, piece = own, piece.between(len(piece.text) - len(value))
        if (piece := piece.between(0)).words:
            self._store_detail(label, piece)

    def _label_earlier_link(self, text: str) -> bool:
        """If the text names the site of an earlier link, as `GitHub` below a user name does, make it the label."""
        host = fold(text).replace(" ", "")
        for line in self._contacts:
            contact = read_contact(line.text)
            is_labelled_link = contact.kind == "link" and line.text.startswith("[")
            if is_labelled_link and link_identity(contact.value).startswith(f"{host}."):
                line.text = f"[{escape_markdown(text)}]({contact.value})"
                return True
        return False

    def _store_detail(self, label: str, piece: Piece) -> None:
        kind, text, at = kind_of_label(label), markdown_of(piece.words), self._source.at(piece.words)
        if piece.words[0].link.startswith("tel:") and not phone_in(piece.text):
            text = _as_its_address(piece.words[0].link)
        contact = read_contact(text)
        labelled = f"{escape_markdown(label)}: {text}" if label else text
        if kind.endswith("name"):
            self._names[kind] = Statement(text, False, at)
        elif contact.kind in ("email", "phone") and kind != "personal":
            value = piece.text if contact.value in piece.text else contact.value
            self._contacts.append(Statement(escape_markdown(value), False, at))
        elif kind == "personal" or pattern("born").match(text) or (label and not kind and contact.kind == "other"):
            self._personal.append(Statement(labelled, True, at))
        elif contact.kind == "location" and not label and self._has_begun_an_address(at.line):
            self._contacts[-1].text += f", {text}"
        elif contact.kind != "other" or kind == "contact":
            self._contacts.append(Statement(text, False, at))
        elif re.search(r"\w", text):
            unknown = sum(read_contact(one.text).kind == "other" for one in self._contacts)
            target = self._contacts if unknown < _MAX_UNKNOWN_DETAILS else self._unplaced
            target.append(Statement(labelled, False, at))

    def _has_begun_an_address(self, line: int) -> bool:
        last = self._contacts[-1] if self._contacts else None
        if not last or not 0 < line - last.at.line <= 2:
            return False
        kind = read_contact(last.text).kind
        return kind == "location" or (kind == "other" and bool(re.search(r"\d", last.text)))


def _as_its_address(address: str) -> str:
    if address.startswith(("mailto:", "tel:")):
        return escape_markdown(unquote(address.partition(":")[2].partition("?")[0]))
    shown = re.sub(r"^(?:https?://)?(?:www\.)?|/$", "", address)
    return as_markdown([("", shown, link_target_of(address))])


def _identity(markdown: str) -> str:
    contact = read_contact(markdown)
    if contact.kind == "phone":
        return re.sub(r"\D", "", contact.value)[-7:]
    return link_identity(contact.value) if contact.kind == "link" else contact.value


def _begins_with_label(paragraphs: list[Paragraph], kind: str) -> bool:
    """Whether the first of two paragraphs labels the second. Tables of personal details have unknown labels too."""
    first, second = paragraphs
    is_bare = len(first.words) < 5 and not re.search(r"[\d:@]", first.text.rstrip(":")) and not first.words[0].link
    return is_bare and (kind == "personal" or second.text.startswith(":"))


def _split_details(piece: Piece) -> Iterator[Piece]:
    """Split details that have only a comma or a space between them: `Leeds, 0113 496 0000 ada@example.com`."""
    text, start = piece.text, 0
    matches = (match for shape in (EMAIL, PHONE) for match in shape.finditer(text))
    found = sorted(match.span() for match in matches if read_contact(match[0]).kind != "other")
    for at, end in found:
        label = re.search(r"[^\s,;–-]+(?:-\w+)? ?[:.] ?$", text[start:at])
        begin = start + label.start() if label and kind_of_label(label[0]) else at
        if begin >= start and (len(found) > 1 or begin - start > 12):
            yield from (part for part in (piece.between(start, begin), piece.between(begin, end)) if part.words)
            start = end
    if (rest := piece.between(start) if start else piece).words:
        yield rest


def _split_own_label(text: str) -> tuple[str, str]:
    """Return the label and the value. `Date of birth 17 April 1989` has a label, though it has no colon."""
    words = text.split() if ":" not in text and not pattern("born").match(text) else []
    for count in range(min(len(words) - 1, 4), 0, -1):
        if kind_of_label(label := " ".join(words[:count])) == "personal":
            return label, " ".join(words[count:])
    return split_label(text)
