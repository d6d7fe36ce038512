"""Telling what a contact is: an e-mail address, a phone number, a link or a place."""

import re
from dataclasses import dataclass

from tailor.language.dates import find_period
from tailor.language.inline import link_target_of, parse_inline
from tailor.language.places import is_place
from tailor.language.words import fold, parse_word_list
from tailor.workspace.package_data import shipped_toml

EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
PHONE = re.compile(r"(?<![\w/.])\(?\+?\(?\d[\d ()./‑–-]{5,24}\d(?:,? ?(?:ext\.?|x|poste) ?\d{1,6})?(?![\w/])")
_WEB = re.compile(r"(?:https?://|www\.)\S+|(?<![\w@.])(?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,12}(?:/\S*)?(?![\w@])")
_DATES = re.compile(r"\d\d?[./-]\d\d?[./-](?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d|\d{5}-\d{4}")
_STREET_TO_ZIP_CODE = re.compile(r"\d{1,6} [^\d@:]{5,90}, [A-Z]{2},? \d{5}(?:-\d{4})?")
_ORCID = re.compile(r"000\d(?:-\d{4}){2}-\d{3}")
_OTHER_NUMBERS = "orcid|licen[cs]e|registration|reg|passport|member(?:ship)?|npi|pin|siret|iban|isbn|matrikel\\w*"
_LABEL_OF_A_NUMBER = re.compile(rf"(?i)\b(?:{_OTHER_NUMBERS})(?: ?(?:no|nr|number|id))?[.:# ]*$")
_PROFILE_HOSTS = ("linkedin.com", "github.com", "gitlab.com", "xing.com")


@dataclass(frozen=True)
class Contact:
    kind: str
    """`email`, `phone`, `link`, `location` or `other`."""
    value: str
    label: str = ""
    """Only a link has one."""


def read_contact(markdown: str) -> Contact:
    rich = parse_inline(markdown)
    label, text = split_label(str(rich))
    link = next((span.link for span in rich.spans if span.link), "")
    if email := EMAIL.search(text) or (EMAIL.search(link) if link.lower().startswith("mailto:") else None):
        return Contact("email", email[0])
    if link.lower().startswith("http"):
        return Contact("link", _without_tracking(link), label or text)
    if web := _WEB.search(text):
        url = link_target_of(web[0].rstrip(".,;)")) or f"https://{web[0]}"
        return Contact("link", _without_tracking(url), label or web[0])
    if kind_of_label(label) in ("", "phone") and (phone := phone_in(text)):
        return Contact("phone", phone)
    if kind_of_label(label) == "location" or (not label and _is_address(text)):
        return Contact("location", text)
    return Contact("other", str(rich))


def split_label(text: str) -> tuple[str, str]:
    labelled = re.fullmatch(r"([^:@\d]{1,30}?) ?:(?!//) ?(.+)", text)
    return (labelled[1], labelled[2]) if labelled else ("", text)


def kind_of_label(label: str) -> str:
    """The kind of contact that the label names (see `labels` in `words.toml`), or empty."""
    labels = shipped_toml(__file__, "words.toml")["labels"]
    return next((kind for kind, names in labels.items() if fold(label) in parse_word_list(names)), "")


def phone_in(text: str) -> str:
    """The first phone number in the text, as typed, or empty. Dates and registration numbers are skipped."""
    for match in PHONE.finditer(text[:300]):
        found = find_period(match[0])
        is_date = _DATES.fullmatch(match[0]) or (found and len(found[0].typed) >= len(match[0].strip("()")) - 1)
        is_another_number = _ORCID.match(match[0]) or _LABEL_OF_A_NUMBER.search(text[: match.start()])
        if 7 <= sum(map(str.isdigit, match[0])) <= 20 and not (is_date or is_another_number):
            return match[0].removeprefix("(") if match[0].count("(") > match[0].count(")") else match[0]
    return ""


def link_identity(url: str) -> str:
    """A key that is the same for every spelling of one address."""
    return re.sub(r"^(?:https?://)?(?:www\.|[a-z]{2}\.(?=linkedin))?|/+$", "", _without_tracking(url).lower())


def _without_tracking(url: str) -> str:
    is_profile = re.sub(r"^https?://", "", url.lower()).partition("/")[0].endswith(_PROFILE_HOSTS)
    return re.split("[?#]", url)[0].rstrip("/") if is_profile else url


def _is_address(text: str) -> bool:
    parts = re.sub(r"(?<=, )\d{4} (?=\D)", "00000 ", text).split(", ")
    is_known = len(text) < 120 and any(is_place(", ".join(parts[start:])) for start in range(len(parts)))
    return is_known or bool(_STREET_TO_ZIP_CODE.fullmatch(text))
