"""The slots for the name, the headline and each contact detail."""

import re
from dataclasses import replace

from tailor.career.latex.outline import SourceContact, SourceHeader
from tailor.career.latex.syntax import side_by_side
from tailor.documents.own_latex.bodies import Body
from tailor.documents.own_latex.filling import Slot, is_in_a_table
from tailor.documents.own_latex.jinja_text import quoted, tag, value
from tailor.documents.own_latex.slots import Misread, Slots, Variables
from tailor.language.words import fold
from tailor.typeset.contacts import contact_key, pick
from tailor.typeset.document import Document

_KINDS = ("email", "phone", "location")


def header_body(slots: Slots, header: SourceHeader, document: Document) -> Body:
    if len(document.contacts) != len(header.contacts):
        raise Misread(", ".join(str(contact.text) for contact in header.contacts))
    keys = [contact_key(text) for text in document.contacts]
    names = _variable_names(keys)
    variables: Variables = dict(zip(names, pick(document.contacts, *keys), strict=False))
    found = slots.of_wording(header.name, "name", {}) if header.name else []
    if header.headline:
        found += slots.of_wording(header.headline, "headline", {}, "headline")
    of_contacts = [_contact_slots(slots, *parts, variables) for parts in zip(header.contacts, names, strict=True)]
    found += [slot for some in of_contacts for slot in some]
    if further := _further_contacts(slots, header.contacts):
        found.append(further)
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
    if contact.account_after:
        return [slots.of_account(contact.wording.parts[0], name, contact.account_after, name)]
    return [replace(slot, condition=name) for slot in slots.of_wording(contact.wording, name, variables, name)]


def _further_contacts(slots: Slots, contacts: list[SourceContact]) -> Slot | None:
    """A contact that is added later follows the last of a row of them, set apart as that one is."""
    wordings = sorted((one.wording for one in contacts if one.wording), key=lambda wording: wording.cells[0].start)
    for before, last in reversed(list(zip(wordings, wordings[1:], strict=False))):
        spans = side_by_side([(one.cells[0].nodes[0], one.cells[-1].nodes[-1]) for one in (before, last)])
        if not spans or is_in_a_table(spans[1][0]) or not spans[1][0].parent or not spans[1][0].parent.parent:
            continue
        meanings = slots.filler.meanings
        between = [node for node in spans[0][0].siblings if spans[0][-1].end <= node.start < spans[1][0].start]
        gap = "".join(meanings.typed([node]) for node in between if meanings.of(node).role.name != "PICTURE")
        if gap.strip():
            end = spans[1][-1].end
            return Slot(end, end, f"{tag('for contact in further')}{gap}{value('contact')}{tag('endfor')}")
    return None
