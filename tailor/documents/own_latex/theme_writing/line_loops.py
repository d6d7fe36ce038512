"""The template for the lines of a section or an entry."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from tailor.career.latex.outline import SourceLine, Wording
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.dropping import is_in_a_table
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, if_else, quoted, tag, value, when
from tailor.documents.own_latex.theme_writing.own_marks import has_a_rating, keep_attachments
from tailor.documents.own_latex.theme_writing.repeating import Repeated, called, loop
from tailor.documents.own_latex.theme_writing.runs import Run, Runs
from tailor.documents.own_latex.theme_writing.slots import Body, Misread, Slots, Variables
from tailor.typeset.document import Line
from tailor.typeset.imported.filters import after_label, name_of


class LineLoops:
    def __init__(self, slots: Slots, runs: Runs) -> None:
        self._slots, self._filler, self._runs = slots, slots.filler, runs

    def body(self, lines: list[SourceLine], values: str, variables: Variables, *, are_prose: bool) -> Body:
        """`values` is the expression for them. `are_prose` says that a paragraph which stands alone needs no loop."""
        if len(self._given(values, variables)) != sum(1 for line in lines for _ in line.walk()):
            raise Misread(values)
        if not lines:
            return Body([])
        runs = list(self._runs.of(lines))
        loops = [run for run in runs if run.nodes and (run.parts[1:] or run.parts[0].item or not are_prose)]
        if len(runs) == 1 and loops:
            return Body([self._loop(runs[0], values, variables, "line")])
        if len(lines) == 1 and not lines[0].below:
            return Body(self._slots_of(lines[0], f"{values} | run_together", variables, values))
        return self._in_several_places(runs, loops, values, variables)

    def _given(self, values: str, variables: Variables) -> Sequence[Line]:
        return cast(Sequence[Line], self._slots.value_of(values, variables))

    def _in_several_places(
        self, runs: list[Run[SourceLine]], loops: list[Run[SourceLine]], values: str, variables: Variables
    ) -> Body:
        kinds = ["bullet" if run.parts[0].is_bullet else "paragraph" for run in runs]
        places = []
        for run, kind, next_kind in zip(runs, kinds, [*kinds[1:], ""], strict=True):
            places.append(
                kind if run not in loops else f"{kind}s {len(run.parts)}" if kind == next_kind else f"{kind}s"
            )
        names = [f"{place.split()[0]}_{number}" for number, place in enumerate(places, start=1)]
        arranged = f"{values} | arranged({', '.join(map(quoted, places))})"
        variables = variables | dict(zip(names, self._given(arranged, variables), strict=True))
        slots = []
        for run, name in zip(runs, names, strict=True):
            if run in loops:
                slots.append(self._loop(run, name, variables, "line"))
            else:
                slots += self._slots_of(run.parts[0], f"{name}.text", variables, f"{name}.text")
        return Body(slots, tag(f"set {', '.join(names)} = {arranged}"))

    def _loop(self, run: Run[SourceLine], values: str, variables: Variables, name: str) -> Slot:
        is_nested = any(line.below for line in run.parts)
        looped = f"{values} | nested" if is_nested else values
        given = self._given(looped, variables)
        if len(given) != len(run.parts):
            raise Misread(values)
        longest = max(len(str(after_label(line.text))) for line in given)
        each = zip(run.parts, run.nodes, given, strict=True)
        things = [self._line(*parts, name, is_nested, longest) for parts in each]
        return loop(self._filler, things, name, looped, values, self._slots.attempt)

    def _line(
        self, line: SourceLine, nodes: list[Node], given: Line, name: str, is_nested: bool, longest: int
    ) -> Repeated:
        variables: Variables = {name: given}
        slots, below = self._slots_of(line, f"{name}.text", variables, ""), Body([])
        if line.below:
            below = self.body(line.below, f"{name}.below", variables, are_prose=False)
        elif is_nested:
            added = when(f"{name}.below", f": {value(f'{name}.below | run_together')}")
            slots[-1] = replace(slots[-1], text=slots[-1].text + added)
        if len(slots) == 2 and line.wording.label and self._cannot_wrap(line.wording):
            too_long = f"{name}.text | after_label | plain | length > {longest}"
            opening, closing = when(too_long, "\\parbox[t]{.68\\linewidth}{\\raggedright "), when(too_long, "\\strut}")
            slots[1] = replace(slots[1], text=opening + slots[1].text + closing)
        slots += below.slots
        is_this_one, plain = called(name, [name_of(given)]), value(f"{name}.text")
        keep_attachments(self._filler, nodes, slots, is_this_one)
        text = self._filler.fill(nodes, slots)
        if (label := line.wording.label) and label.call is line.item is nodes[0] and self._uses(nodes[0], "item"):
            size = (
                "\\small" if self._uses(nodes[0], "small") else ""
            )  # With no label, the macro would print a stray colon.
            text = if_else(
                f"{name}.text | label", text, f"\\item{size}{{{plain}}}{self._filler.fill(nodes[1:], below.slots)}"
            )
        for_others = ""
        if has_a_rating(self._filler, nodes, slots):
            for_others = plain if _has_a_line_break_beside_it(nodes) else f"{plain}\\endgraf"
        skills = tuple(cell.text for cell in line.wording.parts) if line.is_list else ()
        return Repeated(
            nodes,
            below.setup + text,
            given,
            for_others=for_others,
            is_rich=bool(line.below or line.wording.label),
            skills=skills,
        )

    def _cannot_wrap(self, wording: Wording) -> bool:
        """Whether its text is in a table's last column, after its label, and that column is as wide as its text."""
        first, meanings = wording.parts[0].nodes[0], self._filler.meanings
        table = next((one for one in first.ancestors() if one.kind in ("environment", "macro")), None)
        if not (table and table.groups and wording.label and is_in_a_table(first)):
            return False
        columns = re.sub(r"[@>!<]\{(?:[^{}]|\{[^{}]*\})*\}|[ |]", "", meanings.typed(table.groups[-1].children))
        return bool(re.fullmatch("[lr]l", columns)) and "&" in meanings.source[wording.label.end : first.start]

    def _uses(self, macro: Node, name: str) -> bool:
        return macro.name != name and self._filler.meanings.commands.uses(macro.name, name)

    def _slots_of(self, line: SourceLine, text: str, variables: Variables, condition: str) -> list[Slot]:
        """Skills that have markup of their own get a loop within their line."""
        wording = line.wording
        skills = line.skills or [SourceLine(Wording([cell])) for cell in wording.parts]
        if not (line.is_list and (nodes := self._runs.nodes_of(skills))):
            return self._slots.of_wording(wording, text, variables, condition)
        label = self._slots.of_wording(Wording([], label=wording.label), text, variables)
        listed = f"{text} | after_label | items" if wording.label else f"{text} | items"
        return [
            *label,
            replace(self._loop(Run(skills, nodes), listed, variables, "skill"), condition=condition, is_list=False),
        ]


def _has_a_line_break_beside_it(nodes: list[Node]) -> bool:
    others = [node for node in nodes[0].siblings if node.kind not in ("space", "comment")]
    before, after = (
        (one for one in reversed(others) if one.end <= nodes[0].start),
        (one for one in others if one.start >= nodes[-1].end),
    )
    return any(node and node.is_macro("line_breaks") for node in (next(before, None), next(after, None)))
