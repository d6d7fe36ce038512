"""The slots for the name, the headline and each contact detail."""

import re
from dataclasses import replace
from itertools import pairwise

from tailor.career.latex.outline import SourceContact, SourceHeader, Wording
from tailor.career.latex.text.meaning import Role
from tailor.career.latex.text.syntax import Node, side_by_side
from tailor.documents.own_latex.theme_writing.dropping import is_in_a_table
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, quoted, tag, value
from tailor.documents.own_latex.theme_writing.slots import Body, Misread, Slots, Variables
from tailor.language.words import fold
from tailor.typeset.contacts import contact_key, pick
from tailor.typeset.document import Document

_SEPARATING = (Role.TEXT, Role.CELL_BREAK, Role.ROW_BREAK)


class MisreadDetail(Exception):
    def __init__(self, detail: Wording | SourceContact) -> None:
        self.detail = detail


def header_body(slots: Slots, header: SourceHeader, document: Document) -> Body:
    if len(document.contacts) != len(header.contacts):
        given = list(map(str, document.contacts))
        suspects = [contact for contact in header.contacts if str(contact.text) not in given] or header.contacts
        raise MisreadDetail(suspects[0] if suspects else header.headline or header.name or Wording([]))
    keys = [contact_key(text) for text in document.contacts]
    names = _variable_names(keys)
    variables: Variables = dict(zip(names, pick(document.contacts, *keys), strict=False))
    found = []
    for name, detail in (
        ("name", header.name),
        ("headline", header.headline),
        *zip(names, header.contacts, strict=True),
    ):
        try:
            if isinstance(detail, SourceContact):
                found += _contact_slots(slots, detail, name, variables)
            elif detail:
                found += slots.of_wording(detail, name, {}, "" if name == "name" else name)
        except Misread:
            assert detail
            raise MisreadDetail(detail) from None
    _add_further_contacts(slots, header.contacts)
    setup = tag(f"set {', '.join([*names, 'further'])} = contacts | pick({', '.join(map(quoted, keys))})")
    return Body(found, setup if keys else "")


def _variable_names(keys: list[str]) -> list[str]:
    names: list[str] = []
    for key in keys:
        name = "my_" + ("_".join(re.findall(r"[a-z]+", fold(key.rpartition(".")[0] or key))[:2]) or "detail")
        count = sum(re.fullmatch(rf"{name}\d*", other) is not None for other in names)
        names.append(f"{name}{count + 1}" if count else name)
    return names


def _contact_slots(slots: Slots, contact: SourceContact, name: str, variables: Variables) -> list[Slot]:
    if contact.link:
        slots.swap_link(contact.link, name)
        return [
            Slot(contact.link.start, contact.link.end, slots.filler.markup(contact.link.start, contact.link.end), name)
        ]
    assert contact.wording
    if contact.is_labelled_by_its_macro:
        return [slots.of_cell(contact.wording.parts[0], f"{name} | after_label", variables, name)]
    if contact.account_after:
        return [slots.of_account(contact.wording.parts[0], name, contact.account_after, name)]
    return [replace(slot, condition=name) for slot in slots.of_wording(contact.wording, name, variables, name)]


def _add_further_contacts(slots: Slots, contacts: list[SourceContact]) -> None:
    """A contact that is added later follows the last of a row of them, set apart as that one is."""
    meanings = slots.filler.meanings
    wordings = sorted((one.wording for one in contacts if one.wording), key=lambda wording: wording.cells[0].start)
    for pair in reversed(list(pairwise(wordings))):
        spans = side_by_side([(one.cells[0].nodes[0], one.cells[-1].nodes[-1]) for one in pair])
        if not spans or is_in_a_table(spans[1][0]):
            continue
        siblings, (before, last) = spans[0][0].siblings, spans
        between = (node for node in siblings if before[-1].end <= node.start < last[0].start)
        gap = "".join(meanings.typed([node]) for node in between if meanings.of(node).role in _SEPARATING)
        following = siblings[siblings.index(last[-1]) + 1 :][:1]
        if (
            gap.strip()
            and following
            and following[0].kind in ("space", "comment")
            and not _ends_a_row(slots, following[0])
        ):
            added = f"{tag('for contact in further')}{gap}{value('contact')}{tag('endfor')}"
            slots.filler.swaps[following[0].start, following[0].end] = added + meanings.typed(following)
            return


def _ends_a_row(slots: Slots, node: Node) -> bool:
    return slots.filler.meanings.of(node).role is Role.ROW_BREAK
