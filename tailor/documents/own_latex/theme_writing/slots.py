"""The slots for the texts of the career, each checked against the cell that it replaces."""

import re
from dataclasses import dataclass

from tailor.career.latex.outline import Wording
from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.filling import Filler
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, as_template, quoted, value, when
from tailor.language.inline import Rich
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.render import evaluate, render_piece

Variables = dict[str, object]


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
        self.texts: list[tuple[Rich, Cell]] = []
        """Each text that has a slot, with the cell that it was read from."""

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
        self.texts.append((given, cell))
        if cell.link and not self._swap_address(cell, expression) and cell.link.endswith(cell.text):
            return self.of_account(cell, expression, cell.link.removesuffix(cell.text), condition)
        last = cell.nodes[-1]
        after = last.siblings[last.siblings.index(last) + 1 :][:1]
        # TeX dropped that space after a macro's name, and would keep it after a text.
        is_dropped = after and after[0].name == " " and not self.filler.meanings.of(after[0]).text
        return Slot(cell.start, after[0].end if is_dropped else cell.end, value(shown), condition)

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


def _from_its_host(address: str) -> str:
    return re.sub(r"^https?://(?:www\.)?(?=.)", "", address)
