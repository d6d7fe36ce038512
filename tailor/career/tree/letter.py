"""A letter's tree: the person's own paragraphs, between set phrases that the locale and the format fill in."""

import re
from collections.abc import Sequence

from tailor.career.markdown.paragraphs import (
    FIELDS_IN_WORDS,
    LetterParagraph,
    has_word,
    placeholders_in,
    read_paragraphs,
)
from tailor.career.model import Doubt
from tailor.career.tree.derive import DerivedTree, ProfilePart
from tailor.career.tree.nodes import MARKS, Data, Node, Selection, new_id
from tailor.language.amounts import amounts
from tailor.workspace.notices import Notice

ROOT = "letter"
PARTS: dict[str, tuple[str, int]] = {
    "subject": ("{subject}", 1),
    "salutation": ("{salutation}", 1),
    "opening": ("{applying}", 1),
    "body": ("", 2),
    "evidence": ("", 3),
    "closing": ("{thanks}", 1),
    "valediction": ("{valediction}", 1),
}
"""The parts in order, each with its default set phrase and the number of its children that print."""
_STRAY_VARIANT = Notice(
    "variant_without_paragraph",
    "this is marked `variant`, but no paragraph stands above it, so it may print beside any other. Move it under the "
    "paragraph that it rewords, with a blank line between, or take the mark off",
)


def derive_letter(text: str, name: str) -> DerivedTree:
    """The tree that the file of the person's paragraphs gives."""
    typed = read_paragraphs(text, name)
    paragraphs = _join_lists(typed.paragraphs)
    root = Node(ROOT, "letter")
    parts = {}
    for part, (phrase, most) in PARTS.items():
        parts[part] = Node(f"letter-{part}", "part", data=Data(type=part), selection=Selection(max_count=most))
        root.add(parts[part], active=True)
        if phrase:
            parts[part].add(Node(f"set-{part}", "paragraph", data=Data(text=phrase)), active=True)
    above: Node | None = None
    written: dict[str, ProfilePart] = {}
    for paragraph in paragraphs:
        home = above if above and "variant" in paragraph.marks else parts[_choose_part(paragraph, paragraphs)]
        node = Node("", "variant" if home is above else "paragraph", data=Data(text=paragraph.text))
        node.set(**{mark: True for mark in paragraph.marks if mark in MARKS})
        if states_pay_or_start(paragraph.text):
            node.set(pinned=True)
        node.id = new_id("paragraph", node.wording_digest, written)
        written[node.id] = paragraph
        home.add(node, active=True)
        if node.kind == "paragraph":
            above = node
            if "variant" in paragraph.marks:
                typed.doubts.append(Doubt(_STRAY_VARIANT, paragraph.at))
        typed.doubts += [
            Doubt(
                Notice(
                    "unknown_blank",
                    f"this paragraph cannot print, because `{blank}` is no field. {FIELDS_IN_WORDS}",
                    blank=blank,
                ),
                paragraph.at,
            )
            for blank in placeholders_in(paragraph.text)
        ]
    return DerivedTree(root, written, list(map(str, typed.doubts)))


def states_pay_or_start(text: str) -> bool:
    """Whether the text states the pay that the person wants, or when they can begin."""
    is_a_price = has_word(text, "asking") and re.search(r"[£$€]|\b(?:CHF|EUR|GBP|USD|CAD|Euro|euros)\b", text)
    return bool(is_a_price or has_word(text, "terms")) and any(amounts(text))


def is_set_phrase(node: Node) -> bool:
    return any(node.data.text == phrase for phrase, _ in PARTS.values() if phrase)


def letter_part(tree: Node, name: str) -> Node | None:
    return next((node for node in tree.children if node.data.type == name), None)


def _join_lists(paragraphs: Sequence[LetterParagraph]) -> list[LetterParagraph]:
    """Join a list to the paragraph that announces it, so that they are chosen together or not at all."""
    joined: list[LetterParagraph] = []
    is_open = False
    for paragraph in paragraphs:
        if paragraph.bullet and is_open:
            if "excluded" not in paragraph.marks:
                joined[-1].text += f"{'' if joined[-1].text[-1] in ':.;,' else ';'} {paragraph.text}"
            joined[-1].last_line = paragraph.last_line
        else:
            joined.append(paragraph)
            is_open = paragraph.text.endswith(":")
    return joined


def _choose_part(paragraph: LetterParagraph, paragraphs: list[LetterParagraph]) -> str:
    """Where no heading names the part, the first paragraph may be an opening and the last a closing."""
    if paragraph.part:
        return paragraph.part
    main = [one for one in paragraphs if "variant" not in one.marks]
    applies_to_company = "{company}" in paragraph.text and has_word(paragraph.text, "applying")
    if main and paragraph is main[0] and ("{position}" in paragraph.text or applies_to_company):
        return "opening"
    is_last = bool(main) and paragraph is main[-1]
    return "closing" if is_last and len(paragraph.text) < 350 and has_word(paragraph.text, "farewells") else "body"
