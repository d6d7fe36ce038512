"""The slot for a text of the career. Making one also learns how the person spelt that text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tailor.career.latex.outline import Wording
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.commands import listed
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.filling import Filler, Slot
from tailor.documents.own_latex.theme_writing.jinja_text import as_template, quoted, value, when
from tailor.documents.own_latex.theme_writing.repeating import canonical
from tailor.language.inline import Rich, rich_as_markdown
from tailor.typeset.dialects import escape_latex
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.imported.spelling import Spelling
from tailor.typeset.render import evaluate, render_piece

Variables = dict[str, object]
_LONGEST_SIGN = 12


class Misread(Exception):
    """The master resume does not give back what the source has here."""


@dataclass(frozen=True)
class Body:
    slots: list[Slot]
    setup: str = ""
    """Tags that give the slots their variables."""


class Slots:
    def __init__(self, filler: Filler, variables: Variables) -> None:
        self.filler, self.variables = filler, variables
        self._typed: list[tuple[Rich, Cell]] = []

    def attempt(self, text: str, variables: Variables) -> str:
        return render_piece(as_template(text), self.variables | variables)

    def value_of(self, expression: str, variables: Variables) -> object:
        return evaluate(expression, self.variables | variables)

    def of_wording(self, wording: Wording, text: str, variables: Variables, condition: str = "") -> list[Slot]:
        """`text` is the expression for all of it. The first of its parts prints whenever that does."""
        slots = []
        if wording.label:
            slots.append(self.of_cell(wording.label, f"{text} | label", variables, f"{text} | label"))
            text = f"{text} | after_label"
        at = 0
        for cell in wording.parts:
            count = cell.text.count(wording.separator) + 1
            stop = "" if cell is wording.parts[-1] else f", {at + count}"
            part = f"{text} | part({quoted(wording.separator)}, {at}{stop})" if len(wording.parts) > 1 else text
            slots.append(self.of_cell(cell, part, variables, part if at else condition))
            at += count
        return slots

    def of_cell(
        self, cell: Cell, expression: str, variables: Variables, condition: str = "", *, may_differ: bool = False
    ) -> Slot:
        shown = f"{expression} | unlinked" if cell.link else expression
        given = self.value_of(shown, variables)
        assert isinstance(given, Rich)
        if letters_of(str(given)) != letters_of(cell.text) and not (may_differ and given):
            raise Misread(cell.text)
        self._typed.append((given, cell))
        if cell.link and not self._swap_address(cell, expression) and cell.link.endswith(cell.text):
            return self.of_account(cell, expression, cell.link.removesuffix(cell.text), condition)
        return Slot(cell.start, cell.end, value(shown), condition)

    def of_account(self, cell: Cell, expression: str, before: str, condition: str) -> Slot:
        """For a macro that makes an address of an account's name."""
        return Slot(cell.start, cell.end, value(f"{expression} | account({quoted(_from_its_host(before))})"), condition)

    def _swap_address(self, cell: Cell, expression: str) -> bool:
        meanings = self.filler.meanings
        for node in (one for one in cell.nodes[0].ancestors() if one.kind == "macro"):
            if node.name == "href":
                self.swap_link(node, expression)
                return True
            for group in (one for one in node.groups if not one.holds(cell.nodes[0]) and one.children):
                typed = meanings.typed(group.children).replace("\\", "")
                if len(typed) > 3 and cell.link.endswith(typed):
                    before = _from_its_host(cell.link.removesuffix(typed))
                    address = f"{expression} | address({quoted(before)})" if before else f"{expression} | address"
                    self.filler.swaps[group.start + 1, group.end - 1] = value(address)
                    return True
        return False

    def swap_link(self, href: Node, expression: str) -> None:
        address = f"{expression} | address"
        link = f"\\href{{{value(address)}}}"
        self.filler.swaps[href.start, href.groups[0].end] = when(address, link) if "." in expression else link

    def spelling(self) -> Spelling:
        spelling, meanings = Spelling(), self.filler.meanings
        for _, cell in self._typed:
            for node in self._signs(cell):
                text, typed = meanings.of(node).text, meanings.typed([node])
                if escape_latex(text) != typed and text != typed:
                    spelling.signs.setdefault(text, f"{typed}{{}}" if re.search(r"\\[a-zA-Z]+$", typed) else typed)
        texts: dict[str, str] = {}
        for given, cell in self._typed:
            typed = meanings.typed(cell.nodes)
            typed = f"{typed}{{}}" if re.search(r"\\[a-zA-Z]+$", typed) else typed
            is_usual = canonical(spelling.write(given)) == canonical(typed)
            texts.setdefault(rich_as_markdown(given), "" if is_usual else typed)
        spelling.texts = {text: typed for text, typed in texts.items() if typed}
        return spelling

    def _signs(self, cell: Cell) -> Iterator[Node]:
        """Symbols, accents, formulas and macros with no argument, which any text may need."""
        for node in (inner for top in cell.nodes for inner in top.walk() if inner.kind in ("sign", "macro", "math")):
            spans = self.filler.meanings.of(node).spans
            text = "".join(span.text for span in spans)
            is_inner = any(one.kind == "math" for one in node.ancestors()) or node.name in listed("styles")
            is_plain = not any(span.bold or span.italic or span.link for span in spans)
            own = self.filler.meanings.commands.macros.get(node.name)
            names_a_detail = own is not None and ("\\" not in own.body or " " in text)  # The theme may define it anew.
            is_sign = (not node.groups or len(text) == 1) and not names_a_detail
            if is_sign and is_plain and not is_inner and 0 < len(text) <= _LONGEST_SIGN and text == text.strip():
                if not (text.isascii() and text.isalnum() and len(text) < 3):
                    yield node


def _from_its_host(address: str) -> str:
    return re.sub(r"^https?://(?:www\.)?(?=.)", "", address)
