"""The template for the sections: a loop for each column, in which every section keeps the look that it had."""

from dataclasses import dataclass

from tailor.career.latex.outline import SourceSection
from tailor.documents.own_latex.theme_writing.dropping import is_in_a_table
from tailor.documents.own_latex.theme_writing.entry_loops import EntryLoops
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, if_else, quoted, tag, value, when
from tailor.documents.own_latex.theme_writing.line_loops import LineLoops
from tailor.documents.own_latex.theme_writing.repeating import canonical
from tailor.documents.own_latex.theme_writing.runs import Runs
from tailor.documents.own_latex.theme_writing.slots import Body, Misread, Slots, Variables
from tailor.typeset.document import Section
from tailor.typeset.imported.filters import look_name

_PLAIN_LIST = (
    f"\\begin{{itemize}}\n{tag('for line in lines')}\\item {value('line.text')}\n{tag('endfor')}\\end{{itemize}}"
)
_PLAIN_LINES = if_else(
    'section.lines | selectattr("bullet") | list',
    value("bullet_list(section.lines)"),
    f"{tag('for line in section.lines')}{value('line.text')}\\endgraf\n{tag('endfor')}",
)
_PLAIN_ENTRIES = "".join(
    [
        tag("for entry in section.entries"),
        "\\endgraf\\textbf{" + value("entry.title") + "} " + value('entry.heading[1:] | join(", ")') + "\n",
        when("entry.lines", value("bullet_list(entry.lines)")),
        tag("endfor"),
    ]
)


class MisreadSection(Exception):
    def __init__(self, sections: list[SourceSection]) -> None:
        self.sections = sections


@dataclass(frozen=True, eq=False)
class _Look:
    """How one of the source's sections is set."""

    source: SourceSection
    section: Section
    name: str
    title: list[Slot]
    lines: Body
    entries: list[Slot]

    @property
    def start(self) -> int:
        """The first subsection begins with the heading of its section."""
        above = self.source.heading_above
        return above[0].start if above and above[-1].end == self.source.start else self.source.start


class SectionLoops:
    def __init__(self, slots: Slots, runs: Runs, sources: list[SourceSection], sections: tuple[Section, ...]) -> None:
        if len(sections) != len(sources):
            titles = [str(section.title) for section in sections]
            raise MisreadSection([one for one in sources if one.name not in titles][:1] or sources[-1:])
        self._slots, self._filler = slots, slots.filler
        self._lines = LineLoops(slots, runs)
        self._entries = EntryLoops(slots, runs, self._lines)
        self._looks: list[_Look] = []
        for source, section in zip(sources, sections, strict=True):
            try:
                self._looks.append(self._look(source, section))
            except Misread:
                raise MisreadSection([source]) from None
        self._main = max((look for look in self._looks if look.source.title), key=_as_a_model, default=None)

    @property
    def main_start(self) -> int | None:
        """Where the section stands whose look and column a new section gets."""
        return self._main.source.start if self._main else None

    def setup(self) -> str:
        ids = ", ".join(f"{quoted(look.name)}: {quoted(look.section.id)}" for look in self._looks)
        return tag(f"set sections = sections | with_looks({{{ids}}})")

    def macros(self) -> str:
        """For what the source has no example of: a new section, or bullets under an entry that had none."""
        text = f"{tag('macro bullet_list(lines)')}{self._entries.bullet_list or _PLAIN_LIST}\n{tag('endmacro')}"
        if self._main:
            text += f"{tag('macro any_section(section, above)')}{self._any_section(self._main)}{tag('endmacro')}"
        return text

    def loops(self) -> list[Slot]:
        columns: list[list[_Look]] = []
        for look in self._looks:
            if columns and look.source.title and columns[-1][-1].source.end == look.start:
                columns[-1].append(look)
            else:
                columns.append([look])
        return [self._loop(column) if column[0].source.title else self._in_the_header(column[0]) for column in columns]

    def _look(self, source: SourceSection, section: Section) -> _Look:
        variables: Variables = {"section": section}
        title = []
        if source.title and source.title.label:
            shown, condition = "section.title | after_label", "section.title | label"
            title = [self._slots.of_cell(source.title.parts[0], shown, variables, condition)]
        elif source.title:
            title = [self._slots.of_cell(source.title.parts[0], "section.title", variables)]
        lines = self._lines.body(source.lines, "section.lines", variables, are_prose=source.kind == "summary")
        entries = self._entries.slots(source.entries, "section.entries", variables)
        return _Look(source, section, look_name(section, (look.section for look in self._looks)), title, lines, entries)

    def _in_the_header(self, look: _Look) -> Slot:
        wanted = f'sections | selectattr("look", "eq", {quoted(look.name)}) | list'
        text = f"{tag(f'for section in {wanted}')}{self._text(look)}{tag('endfor')}"
        return Slot(look.start, look.source.end, text, wanted)

    def _loop(self, column: list[_Look]) -> Slot:
        alike: dict[str, list[_Look]] = {}
        for look in (one for one in column if one is not self._main):
            alike.setdefault(canonical(self._text(look)), []).append(look)
        text = ""
        for first, *others in alike.values():
            lacks = ["" if first.entries else "section.entries", "" if first.lines.slots else "section.lines"]
            test = " and not ".join([f"section.look in {_names([first, *others])}", *filter(None, lacks)])
            text += tag(f"elif {test}" if text else f"if {test}") + self._text(first)
        usual = value("any_section(section, loop.previtem)")
        text = f"{text}{tag('else')}{usual}{tag('endif')}" if text else usual
        elsewhere = [look for look in self._looks if look not in column]
        wanted = f"not in {_names(elsewhere)}" if self._main in column else f"in {_names(column)}"
        opening = tag(f"for section in sections if section.look {wanted}" if elsewhere else "for section in sections")
        return Slot(column[0].start, column[-1].source.end, f"{opening}{text}{tag('endfor')}", is_list=True)

    def _text(self, look: _Look, above: str = "loop.previtem") -> str:
        source = look.source
        text = look.lines.setup + self._filler.fill(source.nodes, [*look.title, *look.lines.slots, *look.entries])
        if not (source.title and (label := source.title.label)):
            return text
        title = Slot(label.start, label.end, value("section.title | label or section.title"))
        return when(f"section is not under({above})", self._filler.fill(source.heading_above, [title])) + text

    def _any_section(self, main: _Look) -> str:
        """The main section's look, with a place for what that section lacks."""
        if not main.entries:
            return self._text(main, "above") + _PLAIN_ENTRIES
        if main.lines.slots:
            return self._text(main, "above")
        whole = self._with_lines_before_its_entries(main)
        plain = (one for one in self._looks if one.source.kind != "summary" and _suits_any_lines(one))
        near = (
            one for one in plain if one.source.title and not one.source.heading_above and self._is_beside(one, main)
        )
        model = min(near, key=lambda look: (look.source.kind == "skills", not look.source.lines[0].item), default=None)
        return if_else("section.entries", whole, self._text(model, "above")) if model else whole

    def _is_beside(self, look: _Look, other: _Look) -> bool:
        """Whether its heading is written as the other's is, which that of a sidebar is not."""
        assert look.source.title and other.source.title
        return look.source.title.cells[0].styles == other.source.title.cells[0].styles

    def _with_lines_before_its_entries(self, look: _Look) -> str:
        """They follow the heading, outside any list that holds the entries."""
        lines, start = when("section.lines", _PLAIN_LINES), look.entries[0].start
        holder = next(node for node in look.source.nodes if start < node.end)
        is_the_section = holder is look.source.nodes[0]
        siblings = (holder.children or holder.groups[-1].children) if is_the_section else look.source.nodes
        before = [node for node in siblings if node.end <= start][-1:]
        if not before or before[0].kind not in ("space", "paragraph", "comment"):
            return self._text(look, "above") + lines
        place = before[0].start, before[0].end
        self._filler.swaps[place] = self._filler.markup(*place) + lines
        text = self._text(look, "above")
        del self._filler.swaps[place]
        return text


def _suits_any_lines(look: _Look) -> bool:
    """Its lines are running text, which the cells of a table and skills with markup of their own are not."""
    lines = look.source.lines
    return not look.entries and not any(line.is_list or is_in_a_table(line.cells[-1].nodes[0]) for line in lines)


def _as_a_model(look: _Look) -> tuple[bool, bool, int]:
    return bool(look.entries), look.source.kind == "experience", len(look.source.entries) + len(look.source.lines)


def _names(looks: list[_Look]) -> str:
    return f"[{', '.join(quoted(look.name) for look in looks)}]"
