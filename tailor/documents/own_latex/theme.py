"""The theme: the person's source, with loops and values in place of their career."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tailor.career.latex.outline import SourceSection
from tailor.career.latex.reader import Outline
from tailor.career.latex.syntax import Node
from tailor.documents.own_latex.bodies import Bodies, Body
from tailor.documents.own_latex.filling import Filler, Slot
from tailor.documents.own_latex.header_slots import header_body
from tailor.documents.own_latex.jinja_text import as_template, outside_marks, quoted, tag, value, when
from tailor.documents.own_latex.repeating import canonical
from tailor.documents.own_latex.slots import Misread, Slots, Variables
from tailor.typeset.contacts import contacts_by_kind
from tailor.typeset.document import Document, Section
from tailor.typeset.imported.filters import look_name
from tailor.typeset.imported.spelling import Spelling
from tailor.typeset.render import as_literal, template_variables
from tailor.typeset.templates import IMPORTED_MARK

SPELLING_FILE = "spelling.tex.j2"
_LETTER = tag('include "plain-letter.tex.j2"')
_PLAIN_LIST = (
    f"\\begin{{itemize}}\n{tag('for line in lines')}\\item {value('line.text')}\n{tag('endfor')}\\end{{itemize}}"
)
_SHORTEST_ECHO = 5


class MisreadSection(Exception):
    def __init__(self, section: SourceSection) -> None:
        self.section = section


@dataclass(frozen=True)
class WrittenTheme:
    template: str
    spelling: str


@dataclass(frozen=True, eq=False)
class _Look:
    """How one of the source's sections is set."""

    source: SourceSection
    section: Section
    nodes: list[Node]
    title: list[Slot]
    lines: Body
    entries: list[Slot]
    name: str


def write_theme(
    outline: Outline, sections: list[SourceSection], document: Document, name: str, program: str
) -> WrittenTheme:
    """`document` is the career that was read from `sections`. Any other section stays as it is."""
    return _ThemeWriter(outline, sections, document).write(name, program)


class _ThemeWriter:
    def __init__(self, outline: Outline, sections: list[SourceSection], document: Document) -> None:
        self._outline, self._sections, self._document = outline, sections, document
        self._filler = Filler(outline.meanings)
        self._slots = Slots(
            self._filler, {**template_variables(document), "tailored": False, "bullet_list": lambda lines: "list"}
        )
        cells = [*outline.header.cells, *outline.header.fixed]
        for section in outline.sections:
            cells += [
                *(section.title.cells if section.title else ()),
                *(cell for part in (*section.lines, *section.entries) for cell in part.cells),
            ]
        self._bodies = Bodies(self._slots, cells)

    def write(self, name: str, program: str) -> WrittenTheme:
        self._swap_what_only_the_whole_resume_has()
        header = header_body(self._slots, self._outline.header, self._document)
        for slot in header.slots:
            if slot.start == slot.end:
                self._append_to(header.slots, slot)
        looks = self._looks()
        main = max((one for one in looks if one.source.title), key=_as_a_model, default=None)
        slots = [slot for slot in header.slots if slot.start < slot.end]
        places = list(self._places(looks))
        slots += [self._section_loop(place, looks, main) for place in places]
        body = self._with_a_letter(slots, main)
        ids = ", ".join(f"{quoted(look.name)}: {quoted(look.section.id)}" for look in looks)
        setup = [
            tag(f"include {quoted(SPELLING_FILE)}"),
            header.setup,
            tag(f"set sections = sections | with_looks({{{ids}}})"),
        ]
        macros = self._macros(looks, main)
        top = f"{IMPORTED_MARK} {name}. Edit it as you would that file; the words come from your career. #}}\n"
        preamble, begin, rest = self._with_echoes(body).partition(
            self._filler.meanings.typed([self._outline.body])[:16]
        )
        in_preamble = "".join(setup) + (macros if "any_section" in preamble else "")
        text = as_template("".join([in_preamble, preamble, "" if "any_section" in preamble else macros, begin, rest]))
        return WrittenTheme(f"{top}% !TeX program = {program}\n{text}", _spelling_file(self._slots.spelling()))

    def _append_to(self, slots: list[Slot], added: Slot) -> None:
        """It becomes part of the markup that follows it."""
        following = next((node for node in self._outline.meanings.root.walk() if node.start == added.start), None)
        if (
            following
            and not any(slot.start == added.start and slot is not added for slot in slots)
            and not following.children
            and not following.arguments
        ):
            self._filler.swaps[following.start, following.end] = added.text + self._filler.markup(
                following.start, following.end
            )

    def _swap_what_only_the_whole_resume_has(self) -> None:
        outline, typed = self._outline, self._outline.meanings.typed
        for node in outline.body.walk():
            if node.is_macro("page_breaks") and node not in outline.letter:
                self._filler.swaps[node.start, node.end] = when("not tailored", typed([node]))
        for cell in outline.header.document_titles:
            self._filler.swaps[cell.start, cell.end] = when("not letter", typed(cell.nodes))
        if outline.letter:
            self._filler.swaps[outline.letter[0].start, outline.letter[-1].end] = when(
                "not tailored", typed(outline.letter)
            )

    def _looks(self) -> list[_Look]:
        if len(self._document.sections) != len(self._sections):
            titles = [str(section.title) for section in self._document.sections]
            raise MisreadSection(next((one for one in self._sections if one.name not in titles), self._sections[-1]))
        looks: list[_Look] = []
        for source, section in zip(self._sections, self._document.sections, strict=True):
            variables: Variables = {"section": section}
            try:
                title = self._title(source, variables)
                lines = self._bodies.of_lines(
                    source.lines, "section.lines", variables, are_prose=source.kind == "summary"
                )
                entries = self._bodies.of_entries(source.entries, variables)
                name = look_name(section, (look.section for look in looks))
                looks.append(_Look(source, section, source.nodes, title, lines, entries, name))
            except Misread:
                raise MisreadSection(source) from None
        return looks

    def _title(self, source: SourceSection, variables: Variables) -> list[Slot]:
        if not source.title:
            return []
        if source.title.label:
            return [
                self._slots.of_cell(
                    source.title.parts[0], "section.title | after_label", variables, "section.title | label"
                )
            ]
        return [self._slots.of_cell(source.title.parts[0], "section.title", variables)]

    def _places(self, looks: list[_Look]) -> list[list[_Look]]:
        """Sections that follow one another in one column can change places."""
        places: list[list[_Look]] = []
        for look in looks:
            start = (look.source.heading_above[:1] if self._opens_its_section(look) else look.nodes)[0].start
            if places and look.source.title and places[-1][-1].nodes[-1].end == start:
                places[-1].append(look)
            else:
                places.append([look])
        return places

    def _opens_its_section(self, look: _Look) -> bool:
        above = look.source.heading_above
        return bool(above) and above[-1].end == look.nodes[0].start

    def _section_loop(self, place: list[_Look], looks: list[_Look], main: _Look | None) -> Slot:
        first = place[0]
        start = (first.source.heading_above if self._opens_its_section(first) else first.nodes)[0].start
        if main in place:
            others = [look.name for look in looks if look not in place]
            wanted = f" if section.look not in {_listed(others)}" if others else ""
        else:
            wanted = f" if section.look in {_listed([look.name for look in place])}"
        texts = {look: self._section_text(look) for look in place if look is not main}
        if not first.source.title:
            return Slot(
                start,
                first.nodes[-1].end,
                f"{tag(f'for section in sections{wanted}')}{texts[first]}{tag('endfor')}",
                f"sections | selectattr('look', 'eq', {quoted(first.name)}) | list",
            )
        text = ""
        for _, alike in groupby(
            sorted(texts, key=lambda look: list(texts.values()).index(texts[look])), lambda look: canonical(texts[look])
        ):
            some = list(alike)
            lacks = "section.entries" if not some[0].entries else "section.lines" if not some[0].lines.slots else ""
            test = f"section.look in {_listed([look.name for look in some])}" + (f" and not {lacks}" if lacks else "")
            text += tag(f"elif {test}" if text else f"if {test}") + texts[some[0]]
        usual = value("any_section(section, loop.previtem)")
        text = f"{text}{tag('else')}{usual}{tag('endif')}" if text else usual
        return Slot(
            start,
            place[-1].nodes[-1].end,
            f"{tag(f'for section in sections{wanted}')}{text}{tag('endfor')}",
            is_list=True,
        )

    def _section_text(self, look: _Look, more: Sequence[Slot] = (), above: str = "loop.previtem") -> str:
        source = look.source
        text = look.lines.setup + self._filler.fill(look.nodes, [*look.title, *look.lines.slots, *look.entries, *more])
        if not (source.title and source.title.label):
            return text
        label = source.title.label
        heading = self._filler.fill(
            source.heading_above, [Slot(label.start, label.end, value("section.title | label or section.title"))]
        )
        return when(f"section is not under({above})", heading) + text

    def _macros(self, looks: list[_Look], main: _Look | None) -> str:
        """For what the source has no example of in its place: a new section, or bullets under an entry that had none."""
        bullets = self._bodies.bullet_list or _PLAIN_LIST
        text = f"{tag('macro bullet_list(lines)')}{bullets}\n{tag('endmacro')}"
        if main:
            text += f"{tag('macro any_section(section, above)')}{self._any_section(main, looks)}{tag('endmacro')}"
        return text

    def _any_section(self, main: _Look, looks: list[_Look]) -> str:
        plain = [
            look
            for look in looks
            if look.source.title and look.source.kind not in ("skills", "summary") and not look.entries
        ]
        model = min(
            plain, key=lambda look: (bool(look.source.heading_above), not look.source.lines[0].item), default=None
        )
        own = self._section_text(main, above="above")
        if not main.entries:
            rest = value('entry.heading[1:] | join(", ")')
            entry = "\\endgraf\\textbf{" + value("entry.title") + f"}} {rest}\n"
            listed = f"{tag('for entry in section.entries')}{entry}{when('entry.lines', value('bullet_list(entry.lines)'))}{tag('endfor')}"
            return own + listed
        if main.lines.slots:
            return own
        of_lines = self._section_text(model, above="above") if model and not model.source.heading_above else ""
        first = min(main.entries, key=lambda slot: slot.start)
        top = next(node for node in self._content_nodes(main) if node.end > first.start)
        self._filler.swaps[top.start, top.start] = ""
        lines = when("section.lines", value("bullet_list(section.lines)"))
        own = self._with_before(main, top, lines, own)
        return f"{tag('if not section.entries')}{of_lines}{tag('else')}{own}{tag('endif')}" if of_lines else own

    def _content_nodes(self, look: _Look) -> list[Node]:
        first = look.nodes[0]
        is_around = first.start < look.entries[0].start < first.end
        return (first.children or first.groups[-1].children) if is_around else look.nodes

    def _with_before(self, look: _Look, node: Node, lines: str, own: str) -> str:
        siblings = node.siblings
        before = siblings[siblings.index(node) - 1] if siblings.index(node) else None
        if not before or before.children or before.arguments:
            return own + lines
        del self._filler.swaps[node.start, node.start]
        self._filler.swaps[before.start, before.end] = self._filler.markup(before.start, before.end) + lines
        text = self._section_text(look, above="above")
        del self._filler.swaps[before.start, before.end]
        return text

    def _with_a_letter(self, slots: list[Slot], main: _Look | None) -> str:
        """A letter has the header, and its text where the sections would be."""
        outline, root = self._outline, self._outline.meanings.root
        body = outline.body.children
        firsts = [
            section.heading_above[0] if section.heading_above else section.nodes[0]
            for section in outline.sections
            if section.title
        ]
        rest = next((node for node in body if firsts and node.holds(firsts[0])), body[-1])
        name = outline.header.name
        if name and name.cells[0].start > rest.start and main:
            at = next(
                at for at, slot in enumerate(slots) if slot.is_list and slot.start <= main.nodes[0].start < slot.end
            )
            slots[at] = replace(slots[at], text=when("letter", _LETTER) + slots[at].text)
            for section in (one for one in outline.sections if one not in self._sections):
                start, end = section.nodes[0].start, section.nodes[-1].end
                self._filler.swaps[start, end] = when("not letter", self._filler.markup(start, end))
            return self._filler.fill(root.children, slots)
        cut = body.index(rest)
        before = self._filler.fill(root.children[: root.children.index(outline.body)], slots) + self._filler.markup(
            outline.body.start, body[0].start
        )
        resume = self._filler.fill(body[cut:], slots)
        either = f"{tag('if letter')}{_LETTER}{tag('else')}{resume}{tag('endif')}"
        return before + self._filler.fill(body[:cut], slots) + either + self._filler.markup(body[-1].end, root.end)

    def _with_echoes(self, text: str) -> str:
        """A footer or the PDF's title may repeat the name, the e-mail address or the phone number."""
        known = {"name": self._document.name, **contacts_by_kind(self._document.contacts)}
        for variable in ("name", "email", "phone"):
            if len(typed := str(known[variable])) >= _SHORTEST_ECHO and not re.search(r"[\\_~]", typed):
                text = outside_marks(
                    text, re.compile(rf"(?<![\w/@.]){re.escape(typed)}(?![\w@])"), value(f"{variable} | escape")
                )
        return text


def _as_a_model(look: _Look) -> tuple[bool, bool, int]:
    return bool(look.entries), look.source.kind == "experience", len(look.source.entries) + len(look.source.lines)


def _listed(names: list[str]) -> str:
    return f"[{', '.join(map(quoted, names))}]"


def _spelling_file(spelling: Spelling) -> str:
    lines = [
        "{# How you typed what the master resume cannot say. A `sign` holds in any text; a `text` only while it is unchanged. #}"
    ]
    for kind, table in (("sign", spelling.signs), ("text", spelling.texts)):
        for text, typed in table.items():
            lines.append(f"{{% filter typed_{kind}({quoted(text)}) %}}{as_literal(typed)}{{% endfilter %}}")
    return "\n".join(lines) + "\n"
