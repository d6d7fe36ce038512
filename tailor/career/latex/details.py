"""Cutting a header's rows into details: one name, address, number or link each, with its label."""

import re
from dataclasses import replace

from tailor.career.contacts import EMAIL, kind_of_label, phone_in, read_contact
from tailor.career.latex.outline import Wording
from tailor.career.latex.text.cells import BAR, Cell
from tailor.career.latex.text.commands import suggests
from tailor.career.latex.text.meaning import Role
from tailor.career.latex.text.rows import Row
from tailor.career.latex.text.syntax import Node
from tailor.career.titles import is_document_title
from tailor.language.inline import Rich, rich_as_markdown

LONGEST_DETAIL = 100
_LONGEST_LABEL = 30
_BETWEEN_DETAILS = re.compile(rf"{BAR.pattern}|(?<!\d) +[/–—-] +| +[/–—-] +(?!\d)| {{3,}}|; ")
_COLON_AFTER_A_LABEL = re.compile(rf"[^:\d]{{1,{_LONGEST_LABEL}}}(:\s+)")
_DOTTED_PHONE = re.compile(r"(?<!\d)\(?\+?\d{1,4}\)?(?: ?[·•⋅∙] ?\(?\d{2,4}\)?){2,3}(?!\d)")


def kind_of_detail(text: Rich) -> str:
    return read_contact(rich_as_markdown(as_a_contact(text))).kind


def as_a_contact(text: Rich) -> Rich:
    """In a master resume, the dots of `555 · 123 · 4567` would part three contacts."""
    return Rich.literal(re.sub(r" ?[·•⋅∙] ?", " ", str(text))) if _DOTTED_PHONE.fullmatch(str(text)) else text


def definer_of(cell: Cell) -> Node | None:
    """The `\\newcommand` or `\\def` that has the cell as its body."""
    return next((node for node in cell.nodes[0].ancestors() if node.is_macro("definers")), None)


def command_of(cell: Cell) -> str:
    """The name of the macro that holds the cell, or that is defined as it."""
    if definer := definer_of(cell):
        return "".join(re.findall(r"\\([\w@]+)", cell.meanings.typed([definer]))[1:2])
    return cell.call.name if cell.call else ""


def details_of(row: Row) -> list[Wording]:
    details: list[Wording] = []
    for cell in (piece for whole in row.cells for piece in _pieces(whole)):
        last = details[-1] if details else None
        if last and len(last.cells) == 1 and _is_label(last.parts[0], cell):
            details[-1] = Wording([cell], label=last.parts[0])
        elif last and _continues(last, cell):
            separator = ", " if suggests(command_of(cell), "address") else " · "
            details[-1] = replace(last, parts=[*last.parts, cell], separator=separator)
        else:
            details.append(Wording([cell]))
    return details


def _is_label(cell: Cell, following: Cell) -> bool:
    if len(cell.text) > _LONGEST_LABEL or cell.link or re.search(r"\d|@", cell.text):
        return False
    has_colon = re.search(r":(?!//)", re.sub(r"mailto:|tel:", "", cell.meanings.source[cell.end : following.start]))
    return bool(has_colon) or (len(cell.text) > 1 and bool(kind_of_label(cell.text)))


def _continues(detail: Wording, cell: Cell) -> bool:
    """The parts of an address, or of a headline, may be several arguments of one macro."""
    last, command = detail.parts[-1], command_of(cell)
    if cell.call is None or cell.call is not last.call or ", " in last.text:
        return False
    are_plain = all(kind_of_detail(one.linked) in ("location", "other") for one in (last, cell))
    return are_plain and (suggests(command, "address") or suggests(command, "headline"))


def _pieces(cell: Cell) -> list[Cell]:
    """Text that holds no contact, such as a headline or a sentence, stays whole."""
    bare = cell.bare() or cell
    text = bare.unspaced
    colon = _COLON_AFTER_A_LABEL.match(text)
    parts = bare.cut_at(*_gaps(bare), *([colon.span(1)] if colon else []))
    if len(parts) < 2 or len(text) > 3 * LONGEST_DETAIL:
        return [bare if len(text) <= LONGEST_DETAIL else cell]
    if colon or any(kind_of_detail(part.linked) != "other" or is_document_title(part.text) for part in parts):
        return [piece for part in parts for piece in _pieces(part)]
    return [cell]


def _gaps(cell: Cell) -> list[tuple[int, int]]:
    """At separators and icons, and around links, and addresses and numbers that a comma sets apart."""
    text = cell.unspaced
    without_dots = _DOTTED_PHONE.sub(lambda phone: "0" * len(phone[0]), text)
    gaps = [match.span() for match in _BETWEEN_DETAILS.finditer(without_dots)]
    around = []
    for node, start, end in cell.placed():
        meaning = cell.meanings.of(node)
        if meaning.role is Role.PICTURE:
            gaps.append((start, end))
        elif any(span.link for span in meaning.spans):
            around += [start, end]
    phone = phone_in(text)
    for found in filter(None, (EMAIL.search(text), re.search(re.escape(phone), text) if phone else None)):
        if text[: found.start()].rstrip().endswith((",", ":", " or")) or text[found.end() :].startswith((",", " or ")):
            around += found.span()
    return gaps + [(at, at) for at in around]
