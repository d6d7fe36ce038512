"""A loop in place of things that follow one another: how most of them are written, and the exceptions by name."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tailor.career.latex.text.meaning import Role
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.dropping import is_in_a_table
from tailor.documents.own_latex.theme_writing.filling import Filler
from tailor.documents.own_latex.theme_writing.jinja_text import Slot, both, quoted, tag, when
from tailor.typeset.document import Entry, Line
from tailor.typeset.imported.filters import name_of

_LEAST_WORDS_OF_A_NAME = 3

Try = Callable[[str, dict[str, object]], str]
"""Renders a piece of a template with these variables."""


@dataclass(frozen=True, eq=False)
class Repeated:
    nodes: list[Node]
    text: str
    """The template that gives it."""
    value: Entry | Line
    only_when: str = ""
    """Its way of writing is true only under this condition."""
    for_others: str = ""
    """If its way of writing is true of it alone, a plain one for any other."""
    is_rich: bool = False
    """Its way of writing has a place for what others lack."""
    skills: tuple[str, ...] = ()
    """A list of skills is known by any of them, because each job has them in another order."""


def canonical(tex: str) -> str:
    """Sources that differ only in white space that TeX passes over have the same canonical form."""
    tex = re.sub(r"\s*\n\s*\n\s*", r"\\par ", tex)
    tex = re.sub(r"(?<!\\)%\n", "", re.sub(r"(\\[a-zA-Z]+)(?:%\n|\s)+", r"\1 ", tex))
    tex = re.sub(r"(\\[a-zA-Z]+) (?![a-zA-Z])", r"\1", " ".join(tex.split()).join("||"))
    return re.sub(r" ?(\\\\|(?<!\\)&) ?", r"\1", tex)


def loop(filler: Filler, things: Sequence[Repeated], variable: str, values: str, condition: str, attempt: Try) -> Slot:
    last = things[-1].nodes[-1]
    gaps = [filler.markup(a.nodes[-1].end, b.nodes[0].start) for a, b in pairwise(things)]
    usual_gap = Counter(gaps).most_common(1)[0][0] if gaps else gap_for_more(filler, things[0].nodes)
    gaps = [usual_gap, *gaps]
    if _may_end_its_paragraph(filler, last):  # Should another follow it, a line break there would be an error.
        gaps = [re.sub(r"^\s*(?=\\\\)", r"\g<0>\\leavevmode", gap) for gap in gaps]
    after = last.siblings[last.siblings.index(last) + 1 :][:1]
    ends_line = bool(after) and after[0].name == "\n" and all(gap.startswith("\n") for gap in gaps)
    gaps = [gap.removeprefix("\n") if ends_line else gap for gap in gaps]
    line_end = "\n" if ends_line else ""

    def as_gap(gap: str, thing: Repeated) -> bool:
        return canonical(line_end + gap) == canonical(line_end + gaps[things.index(thing)])

    rendered = {thing: canonical(attempt(thing.text, {variable: thing.value})) for thing in things}

    def as_text(text: str, thing: Repeated) -> bool:
        return text == thing.text or canonical(attempt(text, {variable: thing.value})) == rendered[thing]

    between = _choice(things, gaps, as_gap, variable, "", is_gap=True)
    body = _choice(things, [thing.text for thing in things], as_text, variable, line_end, values=values)
    text = f"{tag(f'for {variable} in {values}')}{when('not loop.first', between)}{body}{tag('endfor')}"
    return Slot(things[0].nodes[0].start, after[0].end if ends_line else last.end, text, condition, is_list=True)


def _may_end_its_paragraph(filler: Filler, node: Node) -> bool:
    is_a_block = node.kind == "environment" or (
        node.name in filler.meanings.commands.macros and filler.meanings.breaks_rows(node)
    )
    return is_a_block and not is_in_a_table(node)


def gap_for_more(filler: Filler, nodes: list[Node]) -> str:
    """What would stand between the only one and another."""
    first = nodes[0]
    if first.name == "item" or (first.kind == "macro" and filler.meanings.commands.uses(first.name, "item")):
        return "\n"
    if is_in_a_table(first):
        earlier = [node for node in first.siblings if node.end <= first.start and node.kind != "space"]
        return " \\\\\n& " if earlier and earlier[-1].is_tab else " \\\\\n"
    if len(nodes) == 1 and filler.meanings.of(first).role is Role.BLOCK and first.kind != "group":
        is_inline = first.name in filler.meanings.commands.macros and not filler.meanings.breaks_rows(first)
        return "\n\n" if is_inline else "\n"
    return "\\endgraf\n" if any(one.is_argument for one in first.ancestors()) else "\n\n"


def _choice(
    things: Sequence[Repeated],
    ways: list[str],
    suits: Callable[[str, Repeated], bool],
    variable: str,
    ending: str,
    *,
    values: str = "",
    is_gap: bool = False,
) -> str:
    """Each thing has a way of its own, and another's may suit it too."""
    special = [] if is_gap else [thing for thing in things if thing.only_when or thing.for_others]
    own = dict(zip(things, ways, strict=True))
    left = [thing for thing in things if thing not in special]
    chosen: list[tuple[str, list[Repeated]]] = []
    while left:
        rich = [thing for thing in left if thing.is_rich and not chosen and not is_gap]
        suited = {
            way: [thing for thing in left if suits(way, thing)]
            for way in dict.fromkeys(own[one] for one in rich or left)
        }
        way = max(suited, key=lambda one: (len(suited[one]), len(one)))
        chosen.append((way, suited[way]))
        left = [thing for thing in left if thing not in suited[way]]
    first = next((thing for thing in things if thing.is_rich and isinstance(thing.value, Entry)), None)
    branches = [(_test(some, things, variable), way) for way, some in chosen[1:]]
    for at, (way, some) in enumerate(chosen):
        if (
            first in some
            and at
            and all(one is first for one in some if one.is_rich)
            and _adds_only_space(way, chosen[0][0])
        ):
            # LaTeX spaces the first list after a heading otherwise, so this mends a place and not an entry.
            branches[at - 1] = (f"{variable} is first_with_bullets({values})", way)
    for way in dict.fromkeys(own[thing] for thing in special):
        some = [thing for thing in special if own[thing] == way]
        by_name = called(variable, [name_of(thing.value) for thing in some])
        branches.append(
            (by_name if some[0].for_others else both(_test(some, things, variable), some[0].only_when), way)
        )
    usual = (chosen[0][0] if chosen else things[0].for_others) + ending
    if not branches:
        return usual
    text = "".join(
        f"{tag(f'elif {test}' if at else f'if {test}')}{way}{ending}" for at, (test, way) in enumerate(branches)
    )
    return f"{text}{tag('else') if usual else ''}{usual}{tag('endif')}"


def _adds_only_space(way: str, usual: str) -> bool:
    first, second = (
        re.sub(r"\\vspace\*?\{[^{}]*\}|\s|%|\x01if not loop.first\x03[\s%]*\x01endif\x03", "", one)
        for one in (way, usual)
    )
    return first == second


def _test(some: list[Repeated], things: Sequence[Repeated], variable: str) -> str:
    others = [name_of(thing.value) for thing in things if thing not in some]
    names = [name_of(thing.value) for thing in some]
    if all(thing.skills for thing in some):
        return f"{variable} is listing({', '.join(quoted(skill) for thing in some for skill in thing.skills)})"
    if set(names) & set(others):
        return f"loop.index in {[things.index(thing) + 1 for thing in some]}"
    return called(variable, [_shortened(name, others) for name in names])


def called(variable: str, names: list[str]) -> str:
    return f"{variable} is called({', '.join(map(quoted, dict.fromkeys(names)))})"


def _shortened(name: str, others: list[str]) -> str:
    words = name.split(" ")
    least = next(
        (at for at, word in enumerate(words[:_LEAST_WORDS_OF_A_NAME], start=1) if word.endswith(":")),
        _LEAST_WORDS_OF_A_NAME,
    )
    starts = (" ".join(words[:count]) for count in range(least, len(words)))
    return next((f"{start}..." for start in starts if not any(other.startswith(start) for other in others)), name)
