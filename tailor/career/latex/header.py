"""The name, the headline and the contact details, in the preamble or outside the sections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tailor.career.contacts import EMAIL, kind_of_label, phone_in, read_contact
from tailor.career.cv.vocabulary import pattern
from tailor.career.latex.cells import BAR, Cell, cell_of
from tailor.career.latex.commands import suggests
from tailor.career.latex.meaning import Meanings, Role
from tailor.career.latex.outline import SourceContact, SourceHeader, SourceLine, SourceSection, Wording
from tailor.career.latex.rows import Row, rows_of
from tailor.career.latex.syntax import Node
from tailor.career.titles import is_document_title, kind_of_section
from tailor.language.inline import Rich, Span, rich_as_markdown
from tailor.language.names import role_score
from tailor.language.places import is_place

_SIZES = ("large", "Large", "LARGE", "huge", "Huge", "HUGE")
_LONGEST_DETAIL = 100
_BETWEEN_DETAILS = re.compile(rf"{BAR.pattern}| +[/–—-] +| {{3,}}|; ")
_RUNS_ON_EVERY_PAGE = re.compile(r"(?i)foot|^fancy|^[lcr]head$|^markboth$|setup$|style|theme|colou?r|font")


def preamble_rows(meanings: Meanings, nodes: Sequence[Node]) -> list[Row]:
    """Of macros such as `\\email{...}`, and of definitions such as `\\def\\myname{...}`."""
    rows = []
    for node in (node for node in nodes if node.kind == "macro" and node.groups):
        if node.is_macro("definers"):
            defined = re.findall(r"\\(\w+)", meanings.typed([node]))[1:2]
            found = rows_of(meanings, node.groups[-1].children) if "#" not in meanings.typed([node]) else []
            is_named = any(suggests(name, detail) for name in defined for detail in ("name", "headline", "address"))
            rows += [row for row in found if is_named or _kind(row.cells[0].linked) in ("email", "phone", "link")]
        elif not _RUNS_ON_EVERY_PAGE.search(node.name) and meanings.of(node).role is not Role.SILENT:
            rows += rows_of(meanings, [node])
    return rows


def read_header(rows: list[Row], listed: list[Row], sections_start: int, addresses: Sequence[str]) -> SourceHeader:
    """`rows` stand in no section, and `listed` in one of contact details. `addresses` are the links of the PDF."""
    header = SourceHeader()
    details = [(row, piece) for row in [*rows, *listed] for piece in _details(row)]
    shown = {str(one.rich) for _, one in details if not _is_defined(one.parts[0])}
    details = [
        (row, one)
        for row, one in details
        if not (_is_defined(one.parts[0]) and any(str(one.rich) in text for text in shown))
    ]
    header.document_titles = [one.parts[0] for _, one in details if is_document_title(str(one.rich))]
    details = [(row, one) for row, one in details if one.parts[0] not in header.document_titles]
    header.name = _name([one for _, one in details])
    taken = {cell for cell in header.name.cells} if header.name else set()
    seen = {str(header.name.rich), *(cell.text for cell in taken)} if header.name else set()
    name_at = header.name.parts[0].start if header.name else 0
    prose: list[Cell] = []
    for row, detail in details:
        cell, text = detail.parts[0], str(detail.rich)
        if cell in taken or text in seen:
            continue
        seen.add(text)
        contact = _contact(detail, addresses)
        is_near = row in listed or cell.start < sections_start or 0 < cell.start - name_at < 1000
        if _kind(contact.text) in ("email", "phone", "link") and len(text) < _LONGEST_DETAIL:
            header.contacts.append(contact)
        elif not is_near or pattern("stamp").match(text):
            header.fixed += detail.cells
        elif (
            len(text) > _LONGEST_DETAIL
            or (text.endswith((".", "”")) and len(text.split()) > 6)
            or "quote" in _command(cell)
        ):
            prose += detail.cells
        elif not header.headline and row not in listed and _is_headline(contact, cell):
            header.headline = detail
        elif (
            header.headline
            and cell.call
            and cell.call is header.headline.parts[0].call
            and suggests(cell.call.name, "headline")
        ):
            header.headline = Wording([*header.headline.parts, cell], " · ")
        else:
            header.contacts.append(contact)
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


def _kind(text: Rich) -> str:
    return read_contact(rich_as_markdown(text)).kind


def _command(cell: Cell) -> str:
    """The name of the macro that holds the cell, or that is defined as it."""
    if cell.call:
        return cell.call.name
    definer = next((node for node in cell.nodes[0].ancestors() if node.is_macro("definers")), None)
    return "".join(re.findall(r"\\(\w+)", cell.meanings.typed([definer]))[1:2]) if definer else ""


def _is_defined(cell: Cell) -> bool:
    return any(node.is_macro("definers") for node in cell.nodes[0].ancestors())


def _details(row: Row) -> list[Wording]:
    cells = [piece for cell in row.cells for piece in _pieces(cell)]
    details: list[Wording] = []
    for cell in cells:
        last = details[-1] if details else None
        if last and not last.label and len(last.parts) == 1 and _is_label(last.parts[0], cell):
            details[-1] = Wording([cell], label=last.parts[0])
        elif last and _continues_an_address(last, cell):
            details[-1] = replace(last, parts=[*last.parts, cell], separator=", ")
        else:
            details.append(Wording([cell]))
    return details


def _is_label(cell: Cell, following: Cell) -> bool:
    has_colon = ":" in cell.meanings.source[cell.end : following.start].replace("mailto:", "").partition("http")[
        0
    ].replace("tel:", "")
    return (
        len(cell.text) < 30
        and not cell.link
        and not re.search(r"\d|@", cell.text)
        and (has_colon or len(cell.text) > 1 and bool(kind_of_label(cell.text)))
    )


def _continues_an_address(address: Wording, cell: Cell) -> bool:
    call = cell.call
    is_one_call = call is not None and call is address.parts[-1].call and suggests(call.name, "address")
    has_no_comma = ", " not in address.parts[-1].text
    return (
        is_one_call
        and has_no_comma
        and all(_kind(one.linked) in ("location", "other") for one in (address.parts[-1], cell))
    )


def _pieces(cell: Cell) -> list[Cell]:
    """A cell that holds a contact is cut at separators and icons, and around links, addresses and numbers."""
    bare = cell.bare() or cell
    text = bare.unspaced
    gaps = [match.span() for match in _BETWEEN_DETAILS.finditer(text) if not _is_inside_a_number(text, match)]
    for node, start, end in bare.placed():
        meaning = bare.meanings.of(node)
        if meaning.role is Role.PICTURE:
            gaps.append((start, end))
        elif any(span.link for span in meaning.spans):
            gaps += [(start, start), (end, end)]
    for found in filter(None, (EMAIL.search(text), re.search(re.escape(phone_in(text) or "\0"), text))):
        if re.search(r"[,:] *$", text[: found.start()]) or text[found.end() :].startswith(","):
            gaps += [(found.start(), found.start()), (found.end(), found.end())]
    if colon := re.match(r"[^:\d]{1,30}(:\s+)", text):
        gaps.append(colon.span(1))
    parts = bare.cut_at(*gaps)
    if len(parts) < 2 or len(text) > 3 * _LONGEST_DETAIL:
        return [bare if len(text) <= _LONGEST_DETAIL else cell]
    if not colon and all(_kind(part.linked) == "other" for part in parts):
        return [cell_of(cell.meanings, cell.nodes) or cell]
    return [piece for part in parts for piece in _pieces(part)]


def _is_inside_a_number(text: str, match: re.Match[str]) -> bool:
    return match[0].strip() in "-/–" and text[: match.start()][-1:].isdigit() and text[match.end() :][:1].isdigit()


def _name(details: list[Wording]) -> Wording | None:
    """What a macro or a label calls a name, or else the largest text that could be one."""
    for detail in details:
        if detail.label and kind_of_label(detail.label.text) == "name":
            return Wording(detail.parts)
    cells = [one.parts[0] for one in details if not one.label and _could_be_a_name(one.parts[0])]
    if not cells:
        return None
    first = max(cells, key=lambda cell: (suggests(_command(cell), "name"), _size(cell)))
    parts = [first]
    for cell in cells[cells.index(first) + 1 :][:2]:
        is_next = not re.search(
            r"[^\W\d]{2}",
            re.sub(r"\\\w+|\{[\w!.]*\}(?=\s*[{\\A-Z])|%.*", "", cell.meanings.source[parts[-1].end : cell.start]),
        )
        is_called_so = suggests(_command(cell), "name") and (cell.call is not first.call or len(parts) == 1)
        is_half = " " not in first.text and len(parts) == 1 and (_size(cell) == _size(first) or cell.call is first.call)
        if (is_called_so and (is_next or cell.call is not first.call)) or (is_half and is_next):
            parts.append(cell)
    return Wording([cell for cell in parts if cell is first or cell.text not in first.text])


def _could_be_a_name(cell: Cell) -> bool:
    text = cell.text.partition(",")[0]
    if (
        suggests(_command(cell), "name")
        and not re.search(r"[\d@]", text)
        and (cell.call is None or cell.call.groups[:2] and cell.start < cell.call.groups[:2][-1].end)
    ):
        return role_score(text) < 1
    is_other = kind_of_section(text) or role_score(text) >= 1 or (is_place(cell.text) and not _size(cell))
    return (
        bool(re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ .'’()“”-]){1,50}", text))
        and len(text.split()) <= 6
        and not text[0].islower()
        and not is_other
    )


def _size(cell: Cell) -> int:
    inner = {node.name for top in cell.nodes for node in top.walk() if node.kind == "macro"}
    names = cell.styles | inner
    return (
        len(_SIZES)
        if "fontsize" in names
        else max((_SIZES.index(name) + 1 for name in names if name in _SIZES), default=0)
    )


def _is_headline(contact: SourceContact, cell: Cell) -> bool:
    text = str(contact.text)
    if suggests(_command(cell), "headline"):
        return True
    is_plain = _kind(contact.text) == "other" and ": " not in text and not re.search(r"\d{2}", text)
    return (
        is_plain
        and not suggests(_command(cell), "address")
        and (role_score(text) > 0 or _size(cell) > 0 or not cell.call)
    )


def _contact(detail: Wording, addresses: Sequence[str]) -> SourceContact:
    cell, text = detail.parts[0], detail.rich
    if (
        cell.link
        or any(span.link for span in text.spans)
        or _kind(text) in ("email", "phone")
        or not (cell.call or cell.styles)
    ):
        return SourceContact(detail, text)
    account = cell.text.strip("@/")
    address = next(
        (
            one.rstrip("/")
            for one in addresses
            if one.startswith("http") and one.rstrip("/").endswith((f"/{account}", f"={account}", f"@{account}"))
        ),
        "",
    )
    if address and _without_scheme(address) != account and not detail.label and len(detail.parts) == 1:
        before = _without_scheme(address.removesuffix(cell.text))
        if address.endswith(cell.text):
            return SourceContact(detail, Rich((Span(_without_scheme(address), link=address),)), account_after=before)
    return SourceContact(detail, text)


def _without_scheme(address: str) -> str:
    return re.sub(r"^(?:https?://(?:www\.)?|mailto:|tel:)", "", address)
