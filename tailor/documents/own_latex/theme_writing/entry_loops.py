"""The template for the entries of a section."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from tailor.career.latex.outline import SourceEntry
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.dropping import is_in_a_table
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, tag, value, when
from tailor.documents.own_latex.theme_writing.line_loops import LineLoops
from tailor.documents.own_latex.theme_writing.own_marks import keep_attachments
from tailor.documents.own_latex.theme_writing.repeating import Repeated, called, gap_for_more, loop
from tailor.documents.own_latex.theme_writing.runs import Runs
from tailor.documents.own_latex.theme_writing.slots import Body, Misread, Slots, Variables
from tailor.typeset.document import Entry
from tailor.typeset.imported.filters import Employer, name_of

_FIELDS = ("title", "organization", "location", "dates")


class EntryLoops:
    def __init__(self, slots: Slots, runs: Runs, lines: LineLoops) -> None:
        self._slots, self._filler, self._runs, self._lines = slots, slots.filler, runs, lines
        self.bullet_list = ""
        """A list of `lines`, as the first entry with bullets has it."""

    def slots(
        self, entries: list[SourceEntry], values: str, variables: Variables, *, are_roles: bool = False
    ) -> list[Slot]:
        """`values` is the expression for them. Where they stand in several lists, each takes its share."""
        has_employers = any(entry.roles for entry in entries)
        values = f"({values} | by_employer)" if has_employers else values
        given = list(cast(Sequence[Entry], self._slots.value_of(values, variables)))
        runs = list(self._runs.of(entries)) if entries else []
        if len(given) != len(entries) or not all(run.nodes for run in runs):
            raise Misread(values)
        slots, start = [], 0
        for run in runs:
            stop = start + len(run.parts)
            share = f"{values}[{start or ''}:{'' if run is runs[-1] else stop}]" if runs[1:] else values
            parts = [replace(run.parts[0], organization_above=None), *run.parts[1:]]  # No employer is above the first.
            each = zip(parts, run.nodes, given[start:stop], strict=True)
            things = [self._employer(*one) if has_employers else self._entry(*one, are_roles) for one in each]
            slots.append(loop(self._filler, things, "entry", share, share, self._slots.attempt))
            start = stop
        return slots

    def _employer(self, entry: SourceEntry, nodes: list[Node], given: Entry) -> Repeated:
        assert isinstance(given, Employer)
        if not entry.roles:
            role = self._entry(replace(entry, organization_above=None), nodes, given.roles[0], False).text
            gap = when("not loop.first", gap_for_more(self._filler, nodes))
            return Repeated(nodes, f"{tag('for entry in entry.roles')}{gap}{role}{tag('endfor')}", given)
        fields = self._fields(entry, given, ("organization", "location"))
        roles = self.slots(entry.roles, "entry.roles", {"entry": given}, are_roles=True)
        slots = [*(slot for some in fields.values() for slot in some), *(replace(slot, condition="") for slot in roles)]
        keep_attachments(self._filler, nodes, slots, called("entry", [name_of(given)]))
        return Repeated(nodes, self._filler.fill(nodes, slots), given, is_rich=True)

    def _entry(self, entry: SourceEntry, nodes: list[Node], given: Entry, is_a_role: bool) -> Repeated:
        named_above = (
            ("organization", "location") if is_a_role else ("organization",) if entry.organization_above else ()
        )
        fields = self._fields(entry, given, [name for name in _FIELDS if name not in named_above])
        body = self._lines.body(entry.lines, "entry.lines", {"entry": given}, are_prose=True)
        self.bullet_list = self.bullet_list or self._bullet_list_of(entry, body, nodes)
        body, after = self._with_an_item_at_least(entry, body), ""
        if not entry.lines and is_in_a_table(nodes[0]):  # A list cannot stand in every column.
            last = max((name for name in fields if name != "dates"), key=lambda name: fields[name][0].start)
            _append(fields[last], when("entry.lines", f". {value('entry.lines | run_together')}"))
        elif not entry.lines:
            after = when("entry.lines", value("bullet_list(entry.lines)"))
        slots = [*(slot for some in fields.values() for slot in some), *body.slots]
        keep_attachments(self._filler, nodes, slots, called("entry", [name_of(given)]))
        text = body.setup + self._filler.fill(nodes, slots) + after
        only_when = "entry is under(loop.previtem)" if entry.organization_above else ""
        return Repeated(nodes, text, given, only_when, is_rich=any(line.is_bullet for line in entry.lines))

    def _with_an_item_at_least(self, entry: SourceEntry, body: Body) -> Body:
        """Where the entry's own environment is the list, it cannot be left out, and LaTeX refuses it empty."""
        item = next((line.item for line in entry.lines if line.item), None)
        holder = next((one for one in item.ancestors() if one.kind in ("environment", "macro")), None) if item else None
        if not (
            item
            and holder
            and holder.holds(entry.fields["title"].nodes[0])
            and self._filler.meanings.commands.uses(item.name, "item")
        ):
            return body
        if entry.item and holder.holds(entry.item) and holder is not entry.item:
            return body
        slots = [replace(slot, condition="") for slot in body.slots if slot.start <= item.start < slot.end]
        _append(slots, when("not entry.bullets", "\\item[]\\vspace{-\\baselineskip}\n"))
        return Body([*(slot for slot in body.slots if slot.start != slots[0].start), *slots], body.setup)

    def _fields(self, entry: SourceEntry, given: Entry, wanted: Sequence[str]) -> dict[str, list[Slot]]:
        """A field that is `wanted`, and that the source has no place for, follows the title or the organization."""
        variables: Variables = {"entry": given}
        fields = {}
        for name, cell in entry.fields.items():
            expression = f"entry.{name}"
            condition = "" if name == wanted[0] else expression
            if name == "dates" and entry.end_date:
                ends = ((cell, "0, 1"), (entry.end_date, "-1"))
                fields[name] = [
                    self._slots.of_cell(one, f'{expression} | part(" – ", {at})', variables, condition, may_differ=True)
                    for one, at in ends
                ]
            else:
                fields[name] = [self._slots.of_cell(cell, expression, variables, condition, may_differ=name == "dates")]
        for name in (one for one in wanted if one not in fields):
            added = f", {value(f'entry.{name}')}"
            _append(fields.get("organization") or fields["title"], when(f"entry.{name}", added))
            if {"organization", "title"} <= fields.keys() and wanted[0] == "title":
                _append(fields["title"], when(f"entry.{name} and not entry.organization", added))
        return fields

    def _bullet_list_of(self, entry: SourceEntry, body: Body, nodes: list[Node]) -> str:
        """It is empty unless the entry's bullets are a list that could stand anywhere."""
        item = next((line.item for line in entry.lines if line.is_bullet), None)
        holder = next((one for one in item.ancestors() if one.kind == "environment"), None) if item else None
        if not holder or body.setup or not any(node.holds(holder) for node in nodes):
            return ""
        is_a_plain_list = holder.name == "itemize" or holder.name in self._filler.meanings.commands.macros
        if not is_a_plain_list or any(holder.holds(cell.nodes[0]) for cell in entry.fields.values()):
            return ""
        return self._filler.fill([holder], body.slots, "entry.lines").replace("entry.lines", "lines")


def _append(slots: list[Slot], text: str) -> None:
    slots[-1] = replace(slots[-1], text=slots[-1].text + text)
