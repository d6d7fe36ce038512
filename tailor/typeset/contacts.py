"""Contact details as templates take them: by kind, and with their addresses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from tailor.career.contacts import Contact, read_contact, split_label
from tailor.language.inline import Rich, Span, link_target_of, rich_as_markdown
from tailor.typeset.dialects import latex_address


@dataclass(frozen=True)
class WebLink(Rich):
    """It prints as a link."""

    @property
    def label(self) -> str:
        return str(self)

    @property
    def url(self) -> Markup:
        return address(self)


def contacts_by_kind(contacts: Iterable[Rich]) -> dict[str, object]:
    read = [contact_of(text) for text in contacts]
    first = {contact.kind: contact.value for contact in reversed(read)}
    links = [WebLink((Span(contact.label, link=contact.value),)) for contact in read if contact.kind == "link"]
    return {"links": links, **{kind: Rich.literal(first.get(kind, "")) for kind in ("email", "phone", "location")}}


@lru_cache(maxsize=256)
def contact_of(text: Rich) -> Contact:
    return read_contact(rich_as_markdown(text))


def contact_key(text: Rich) -> str:
    """What `pick` calls it: its kind, a link's host, `website` for a bare host, or the label of anything else."""
    contact = contact_of(text)
    if contact.kind == "link":
        host, _, path = re.sub(r"^https?://(?:www\.)?", "", contact.value.lower()).partition("/")
        return host if path else "website"
    return (split_label(str(text))[0].lower() if contact.kind == "other" else "") or contact.kind


def pick(contacts: Iterable[Rich], *keys: str) -> list[Rich | list[Rich]]:
    """A contact for each key, or an empty text; and last, a list of those that are left."""
    left = list(contacts)
    picked: list[Rich | list[Rich]] = []
    for key in keys:
        found = next((text for text in left if contact_key(text) == key), Rich())
        picked.append(found)
        left = [text for text in left if text is not found]
    return [*picked, left]


def address(text: Rich, after: str = "") -> Markup:
    """What a text links to, for `\\href`. With `after`, only what follows that."""
    return Markup(latex_address(str(account(text, after))))


def account(text: Rich, after: str) -> Rich:
    """What follows `after` in the address that a text links to, such as the name of an account."""
    target = next((span.link for span in text.spans if span.link), "") or link_target_of(split_label(str(text))[1])
    if not target and (contact := contact_of(text)).kind == "phone":
        target = "tel:" + re.sub(r"[^\d+]", "", contact.value)
    return Rich.literal(target.partition(after)[2] if after and after in target else target)
