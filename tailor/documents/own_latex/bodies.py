"""The template for what stands in a section: its lines, and its entries with theirs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar, cast

from tailor.career.latex.cells import Cell
from tailor.career.latex.commands import standard
from tailor.career.latex.meaning import Role
from tailor.career.latex.outline import SourceEntry, SourceLine, Wording
from tailor.career.latex.syntax import Node, side_by_side
from tailor.documents.own_latex.filling import Slot, is_in_a_table
from tailor.documents.own_latex.jinja_text import quoted, tag, value, when
from tailor.documents.own_latex.repeating import Repeated, called, loop
from tailor.documents.own_latex.slots import Misread, Slots, Variables
from tailor.typeset.document import Entry, Line
from tailor.typeset.imported.filters import name_of

Part = TypeVar("Part", SourceLine, SourceEntry)

_OPTIONAL_FIELDS = ("organization", "location", "dates")
_RATING = re.compile(r"(\\[a-zA-Z]+)(?:\W{0,3}\1\b){2}|\\rule\{[\d.]+\\")


@dataclass(frozen=True)
class Body:
    slots: list[Slot]
    setup: str = ""
    """Tags that give the slots their variables."""


class Bodies:
    def __init__(self, slots: Slots, cells: Sequence[Cell]) -> None:
        """`cells` are all that the career has."""
        self._slots, self._filler, self._cells = slots, slots.filler, cells
        self.bullet_list = ""
        """A list of `lines`, as the first entry with bullets has it."""

    def of_lines(self, lines: list[SourceLine], values: str, variables: Variables, *, are_prose: bool) -> Body:
        """`are_prose` says that a paragraph which stands alone needs no loop."""
        given = cast(Sequence[Line], self._slots.value_of(values, variables))
        if len(given) != sum(1 for line in lines for _ in line.walk()):
            raise Misread(str(lines[0].wording.rich) if lines else "")
        if not lines:
            return Body([])
        runs = list(self._runs(lines))
        is_loop = [bool(spans) and (len(run) > 1 or bool(run[0].item) or not are_prose) for run, spans in runs]
        if is_loop == [True]:
            return Body([self._line_loop(*runs[0], values, variables)])
        if len(lines) == 1 and not lines[0].below:
            return Body(self._line_slots(lines[0], f"{values} | run_together", variables, values))
        names = [f"{'points' if run[0].is_bullet else 'text'}_{at}" for at, (run, _) in enumerate(runs, start=1)]
        places = [
            self._place(run, looped, runs[at + 1 :][:1])
            for at, ((run, _), looped) in enumerate(zip(runs, is_loop, strict=True))
        ]
        arranged = f"{values} | arranged({', '.join(map(quoted, places))})"
        variables = variables | dict(
            zip(names, cast(list[object], self._slots.value_of(arranged, variables)), strict=True)
        )
        slots = []
        for (run, spans), looped, name in zip(runs, is_loop, names, strict=True):
            if looped:
                slots.append(self._line_loop(run, spans, name, variables))
            else:
                slots += self._line_slots(run[0], f"{name}.text", variables, f"{name}.text")
        return Body(slots, tag(f"set {', '.join(names)} = {arranged}"))

    def of_entries(self, entries: list[SourceEntry], variables: Variables) -> list[Slot]:
        given = cast(Sequence[Entry], self._slots.value_of("section.entries", variables))
        if len(given) != len(entries):
            raise Misread(entries[0].fields["title"].text if entries else "")
        runs, slots, at = list(self._runs(entries)), [], 0
        for run, spans in runs:
            if not spans:
                raise Misread(run[0].fields["title"].text)
            stop = "" if run is runs[-1][0] else at + len(run)
            values = f"section.entries[{at or ''}:{stop}]" if len(runs) > 1 else "section.entries"
            things = [self._entry(*parts) for parts in zip(run, spans, given[at:], strict=False)]
            if things[0].only_when:  # It would be first in its list, with no employer above it.
                things[0] = self._entry(replace(run[0], organization_above=None), spans[0], given[at])
            slots.append(loop(self._filler, things, "entry", values, values, self._slots.attempt))
            at += len(run)
        return slots

    def _place(
        self, run: list[SourceLine], is_loop: bool, following: list[tuple[list[SourceLine], list[list[Node]]]]
    ) -> str:
        kind = "bullet" if run[0].is_bullet else "paragraph"
        is_limited = following and following[0][0][0].is_bullet == run[0].is_bullet
        return kind if not is_loop else f"{kind}s {len(run)}" if is_limited else f"{kind}s"

    def _runs(self, parts: list[Part]) -> Iterator[tuple[list[Part], list[list[Node]]]]:
        """As many as one loop can give, each with its nodes. Those are missing for one that cannot be repeated."""
        run: list[Part] = []
        spans: list[list[Node]] = []
        for part in parts:
            longer = self._spans([*run, part]) if spans and self._are_alike(run[-1], part) else []
            if longer:
                run, spans = [*run, part], longer
                continue
            if run:
                yield run, spans
            run, spans = [part], self._spans([part])
        if run:
            yield run, spans

    def _are_alike(self, first: Part, second: Part) -> bool:
        if isinstance(first, SourceEntry):
            return True
        in_one_list = not (first.item and second.item) or first.item.parent is second.item.parent
        return first.is_bullet == second.is_bullet and in_one_list

    def _spans(self, parts: list[Part]) -> list[list[Node]]:
        spans = side_by_side([part.extent for part in parts])
        if not spans:
            return []
        own = {cell for part in parts for cell in part.cells}
        if len(parts) == 1:
            spans = [self._with_its_call(spans[0], own)]
        start, end = spans[0][0].start, spans[-1][-1].end
        has_others = any(start <= cell.start < end and cell not in own for cell in self._cells)
        between = (
            node
            for a, b in zip(spans, spans[1:], strict=False)
            for node in a[0].siblings
            if a[-1].end <= node.start < b[0].start
        )
        gap = [node.name for node in between]
        shares_a_row = "&" in gap and "\\" not in gap and "tabularnewline" not in gap
        return [] if has_others or shares_a_row else spans

    def _with_its_call(self, nodes: list[Node], own: set[Cell]) -> list[Node]:
        """The only line of a list is all of the macro that holds it, if that holds nothing else."""
        for node in nodes[0].ancestors():
            if node.kind == "environment" or any(
                node.start <= cell.start < node.end and cell not in own for cell in self._cells
            ):
                break
            if (
                node.kind == "macro"
                and node.name not in standard()
                and self._filler.meanings.of(node).role is Role.BLOCK
            ):
                return nodes if any(one.name == "item" for one in nodes) else [node]
        return nodes

    def _line_loop(
        self, lines: list[SourceLine], spans: list[list[Node]], values: str, variables: Variables, name: str = "line"
    ) -> Slot:
        is_nested = any(line.below for line in lines)
        looped = f"{values} | nested" if is_nested else values
        given = cast(Sequence[Line], self._slots.value_of(looped, variables))
        if len(given) != len(lines):
            raise Misread(str(lines[0].wording.rich))
        things = [self._line(*parts, name, is_nested) for parts in zip(lines, spans, given, strict=True)]
        return loop(self._filler, things, name, looped, values, self._slots.attempt)

    def _line(self, line: SourceLine, nodes: list[Node], given: Line, name: str, is_nested: bool) -> Repeated:
        variables: Variables = {name: given}
        slots = self._line_slots(line, f"{name}.text", variables, "")
        body = self.of_lines(line.below, f"{name}.below", variables, are_prose=False) if line.below else Body([])
        if is_nested and not line.below:
            slots[-1] = replace(
                slots[-1], text=slots[-1].text + when(f"{name}.below", f": {value(f'{name}.below | run_together')}")
            )
        slots += body.slots
        self._keep_pictures_to(given, name, nodes, slots)
        text = body.setup + self._filler.fill(nodes, slots)
        label = line.wording.label
        if (
            label
            and label.call
            and label.call is line.item
            and self._filler.meanings.commands.uses(label.call.name, "item")
        ):
            # The macro would print its colon after nothing.
            size = "\\small" if self._filler.meanings.commands.uses(label.call.name, "small") else ""
            below = self._filler.fill(nodes[1:], body.slots) if label.call is nodes[0] else ""
            plain = f"\\item{size}{{{value(f'{name}.text')}}}{below}"
            text = f"{body.setup}{tag(f'if {name}.text | label')}{text.removeprefix(body.setup)}{tag('else')}{plain}{tag('endif')}"
        if self._has_a_rating(nodes, slots):
            plain = value(f"{name}.text") + ("" if is_in_a_table(nodes[0]) else "\\endgraf")
            text = f"{tag(f'if {called(name, [name_of(given)])}')}{text}{tag('else')}{plain}{tag('endif')}"
        return Repeated(nodes, text, given, is_rich=bool(line.below or line.wording.label))

    def _line_slots(self, line: SourceLine, text: str, variables: Variables, condition: str) -> list[Slot]:
        wording = line.wording
        skills = line.skills or [SourceLine(Wording([cell])) for cell in wording.parts]
        spans = self._spans(skills) if line.is_list else []
        if not spans:
            return self._slots.of_wording(wording, text, variables, condition)
        label = self._slots.of_wording(Wording([], label=wording.label), text, variables)
        listed = f"{text} | after_label | items" if wording.label else f"{text} | items"
        slot = self._line_loop(skills, spans, listed, variables, "skill")
        return [*label, replace(slot, condition=condition, is_list=False)]

    def _entry(self, entry: SourceEntry, nodes: list[Node], given: Entry) -> Repeated:
        variables: Variables = {"entry": given}
        fields = {
            name: self._slots.of_cell(
                cell, f"entry.{name}", variables, f"entry.{name}" * (name != "title"), may_differ=name == "dates"
            )
            for name, cell in entry.fields.items()
        }
        body = self.of_lines(entry.lines, "entry.lines", variables, are_prose=True)
        self._remember_bullet_list(entry, body, nodes)
        lacking = [
            name
            for name in _OPTIONAL_FIELDS
            if name not in fields and not (name == "organization" and entry.organization_above)
        ]
        for name in lacking:  # A field that is added later stands after one that has a place.
            host = "organization" if name != "organization" and "organization" in fields else "title"
            fields[host] = replace(
                fields[host], text=fields[host].text + when(f"entry.{name}", f", {value(f'entry.{name}')}")
            )
        slots = [*fields.values(), *body.slots]
        self._keep_pictures_to(given, "entry", nodes, slots)
        text = body.setup + self._filler.fill(nodes, slots)
        if not entry.lines:
            text = self._with_a_place_for_lines(text, nodes, fields)
        only_when = "entry is under(loop.previtem)" if entry.organization_above else ""
        return Repeated(nodes, text, given, only_when, is_rich=any(line.is_bullet for line in entry.lines))

    def _with_a_place_for_lines(self, text: str, nodes: list[Node], fields: dict[str, Slot]) -> str:
        if not is_in_a_table(nodes[0]):
            return text + when("entry.lines", value("bullet_list(entry.lines)"))
        host = max((slot for name, slot in fields.items() if name != "dates"), key=lambda slot: slot.start)
        added = host.text + when("entry.lines", f". {value('entry.lines | run_together')}")
        return text.replace(host.text, added, 1)

    def _remember_bullet_list(self, entry: SourceEntry, body: Body, nodes: list[Node]) -> None:
        item = next((line.item for line in entry.lines if line.is_bullet), None)
        holder = next((one for one in item.ancestors() if one.kind == "environment"), None) if item else None
        if (
            self.bullet_list
            or not holder
            or not any(node.holds(holder) for node in nodes)
            or body.setup
            or len(body.slots) > 1
        ):
            return
        if all(not holder.holds(cell.nodes[0]) for cell in entry.fields.values()) and holder.name in (
            *self._filler.meanings.commands.macros,
            "itemize",
        ):
            self.bullet_list = self._filler.fill([holder], body.slots, "entry.lines").replace("entry.lines", "lines")

    def _markup(self, nodes: list[Node], slots: list[Slot]) -> Iterator[Node]:
        for node in (inner for top in nodes for inner in top.walk()):
            if not any(slot.start <= node.start and node.end <= slot.end for slot in slots):
                yield node

    def _keep_pictures_to(self, given: Entry | Line, name: str, nodes: list[Node], slots: list[Slot]) -> None:
        """A logo, or a link that shows only an icon, belongs to this one alone."""
        meanings = self._filler.meanings
        for node in (one for one in self._markup(nodes, slots) if one.kind == "macro"):
            is_picture = node.name == "includegraphics" or (
                node.groups and meanings.commands.uses(node.name, "includegraphics", "href")
            )
            if is_picture and not any(node.start <= slot.start < node.end for slot in slots):
                self._filler.swaps[node.start, node.end] = when(called(name, [name_of(given)]), meanings.typed([node]))

    def _has_a_rating(self, nodes: list[Node], slots: list[Slot]) -> bool:
        """Dots or a bar say something of this one, and would be untrue of another."""
        markup = [node for node in self._markup(nodes, slots) if node.kind == "macro"]
        typed = self._filler.meanings.typed
        own = (group for node in markup if node.name not in standard() for group in node.groups)
        has_level = any(
            re.fullmatch(r"[\d.]+", typed(group.children))
            and not any(group.start < slot.start < group.end for slot in slots)
            for group in own
        )
        return has_level or bool(
            _RATING.search(
                "".join(
                    typed([node])
                    for node in markup
                    if node.name == "rule" or (not node.groups and node.name not in standard())
                )
            )
        )
