"""The name, the headline and the contact details, in the preamble or outside the sections."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from tailor.career.cv.vocabulary import pattern
from tailor.career.latex.details import LONGEST_DETAIL, as_a_contact, command_of, definer_of, details_of, kind_of_detail
from tailor.career.latex.outline import SourceContact, SourceHeader, SourceLine, SourceSection, Wording
from tailor.career.latex.person_name import find_name, size_of
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.commands import suggests
from tailor.career.latex.text.meaning import Meanings, Role
from tailor.career.latex.text.rows import Row, rows_of
from tailor.career.latex.text.syntax import Node
from tailor.career.titles import is_document_title
from tailor.language.inline import Rich, Span
from tailor.language.names import role_score

_WAYS_TO_REACH = ("email", "phone", "link")
_SITES = ("GitHub", "GitLab", "LinkedIn", "Xing", "Twitter", "Skype")
_MOST_OTHER_DETAILS = 12


def preamble_rows(meanings: Meanings, nodes: Sequence[Node]) -> list[Row]:
    """Of macros such as `\\email{...}`, and of definitions such as `\\def\\myname{...}`."""
    rows: list[Row] = []
    for node in (node for node in nodes if node.kind == "macro" and node.groups):
        if node.is_macro("definers") and "#" not in meanings.typed([node]):
            rows += filter(_defines_a_detail, rows_of(meanings, node.groups[-1].children))
        elif meanings.of(node).role is not Role.SILENT and not suggests(node.name, "setting"):
            rows += rows_of(meanings, [node])
    return rows


def _defines_a_detail(row: Row) -> bool:
    cell = row.cells[0]
    is_named = any(suggests(command_of(cell), detail) for detail in ("name", "headline", "address"))
    return is_named or kind_of_detail(cell.linked) in _WAYS_TO_REACH


def read_header(rows: list[Row], listed: list[Row], starts: list[int], addresses: Sequence[str]) -> SourceHeader:
    """`rows` stand in no section, and `listed` in one of contact details.

    `starts` are where the sections begin, and `addresses` are the links of the PDF.
    """
    of_the_list = [detail for row in listed for detail in details_of(row)]
    details = [detail for row in rows for detail in details_of(row)] + of_the_list
    header = SourceHeader(document_titles=[one.parts[0] for one in details if is_document_title(str(one.rich))])
    details = _each_once([one for one in details if one.parts[0] not in header.document_titles])
    header.name = find_name(details)
    name_at = [cell.start for cell in header.name.parts] if header.name else []
    prose: list[Cell] = []
    for detail in (one for one in details if one.parts[0].start not in name_at):
        cell, contact = detail.parts[0], _contact(detail, addresses)
        is_near = detail in of_the_list or bisect(starts, cell.start) in (0, *(bisect(starts, at) for at in name_at))
        if (header.name and str(detail.rich) == str(header.name.rich)) or cell.text in ("or", "and"):
            continue
        if kind_of_detail(contact.text) in _WAYS_TO_REACH and len(cell.text) < LONGEST_DETAIL:
            header.contacts.append(contact)
        elif not is_near or pattern("stamp").match(cell.text) or pattern("signature").match(cell.text):
            header.fixed += detail.cells
        elif _is_prose(cell):
            prose += detail.cells
        elif not header.headline and detail not in of_the_list and _is_headline(contact.text, cell):
            header.headline = detail
        else:
            header.contacts.append(contact)
    others = [contact for contact in header.contacts if kind_of_detail(contact.text) == "other"]
    for contact in others if len(others) > _MOST_OTHER_DETAILS else ():  # They are sections with unknown headings.
        header.leave_as_it_is(contact)
    if prose:
        header.summary = SourceSection("summary", None, list(prose[0].nodes), [SourceLine(Wording(prose[:1]))])
        header.fixed += prose[1:]
    return header


def icon_links(meanings: Meanings, nodes: Sequence[Node]) -> Iterator[SourceContact]:
    """Links that show an icon and no text."""
    for node in (one for top in nodes for one in top.walk() if one.kind == "macro" and one.name == "href"):
        meaning = meanings.of(node)
        if meaning.role is Role.PICTURE and (link := meaning.spans[0].link):
            yield SourceContact(None, Rich((Span(_without_scheme(link), link=link),)), node)


def _each_once(details: list[Wording]) -> list[Wording]:
    """A footer only repeats details. A definition counts only if no other place shows its text."""
    details = [one for one in details if not suggests(command_of(one.parts[0]), "setting")]
    shown = [str(one.rich) for one in details if not definer_of(one.parts[0])]
    once: dict[tuple[str, str], Wording] = {}
    for detail in details:
        text = str(detail.rich)
        if not (definer_of(detail.parts[0]) and any(text in other for other in shown)):
            once.setdefault((text, _markup_of_an_account(detail)), detail)
    return list(once.values())


def _markup_of_an_account(detail: Wording) -> str:
    """What tells one name on two sites apart, as in `\\github{ada}` and `\\social[linkedin]{ada}`. Else empty."""
    cell = detail.parts[0]
    if " " in str(detail.rich) or kind_of_detail(Rich.literal(cell.text)) != "other":
        return ""
    before = re.search(r"\\\w+(?:\[\w+\])?\{\Z", cell.meanings.source[max(cell.start - 40, 0) : cell.start])
    return cell.link or (before[0].lower() if before else "")


def _is_prose(cell: Cell) -> bool:
    is_sentence = cell.text.endswith((".", "”")) and len(cell.text.split()) > 6
    return is_sentence or len(cell.text) > LONGEST_DETAIL or suggests(command_of(cell), "summary")


def _is_headline(text: Rich, cell: Cell) -> bool:
    if suggests(command_of(cell), "headline"):
        return True
    is_plain = kind_of_detail(text) == "other" and not re.search(r": |\d{2}", str(text))
    stands_out = role_score(str(text)) > 0 or size_of(cell) > 0 or not cell.call
    return is_plain and stands_out and not suggests(command_of(cell), "address")


def _contact(detail: Wording, addresses: Sequence[str]) -> SourceContact:
    """A macro such as `\\github{name}` makes the address itself, so the PDF must tell it."""
    cell, text = detail.parts[0], as_a_contact(detail.rich)
    is_an_argument = len(detail.cells) == 1 and (cell.call or cell.styles)
    if is_an_argument and not any(span.link for span in text.spans) and kind_of_detail(text) not in ("email", "phone"):
        markup = _markup_of_an_account(detail)
        of_the_web = (one.rstrip("/") for one in addresses if one.startswith("http"))
        for address in sorted(of_the_web, key=lambda one: _without_scheme(one).partition(".")[0] not in markup):
            before = _without_scheme(address).removesuffix(cell.text)
            if before != _without_scheme(address) and before.endswith(("/", "=", "@")):
                link = Rich((Span(_without_scheme(address), link=address),))
                return SourceContact(detail, link, account_after=before)
        if site := next((site for site in _SITES if site.lower() in markup), None):
            return SourceContact(detail, Rich.literal(f"{site}: {cell.text}"), is_labelled_by_its_macro=True)
    return SourceContact(detail, text)


def _without_scheme(address: str) -> str:
    return re.sub(r"^(?:https?://(?:www\.)?|mailto:|tel:)", "", address)
