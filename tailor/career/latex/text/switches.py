"""The parts of a source that its own switches turn off. People keep spare bullets there, as they do in comments."""

import re
from collections.abc import Iterator

from tailor.career.latex.text.commands import Commands, end_of_group

KEPT, OFF, DROPPED = "k", "o", "d"

_TEX_CONDITIONS = (
    "if",
    "ifx",
    "ifnum",
    "ifdim",
    "ifodd",
    "ifcase",
    "ifdefined",
    "ifcsname",
    "ifvmode",
    "ifhmode",
    "ifmmode",
)
_COMMAND = re.compile(r"\\(?:(?P<comment>begin\{comment\})|(?P<name>[a-zA-Z]+)(?:[ \t]*)|.)")
_GROUP = re.compile(r"\s*\{")
_ONLY_IF = re.compile(r"\s*\\(if[a-zA-Z]+)\s*(\\else\s*)?#1\s*\\fi\s*")


def states_of(text: str, preamble: str, commands: Commands) -> str:
    """For each character of the body: whether it is kept, is switched off, or is dropped as part of a switch."""
    states = [KEPT] * len(text)
    for start, end, state in _Switches(text, preamble, commands).ranges():
        states[start:end] = [state if old == KEPT or state == DROPPED else old for old in states[start:end]]
    return "".join(states)


class _Switches:
    def __init__(self, text: str, preamble: str, commands: Commands) -> None:
        self._text, self._commands = text, commands
        self._conditions = {"iftrue": True, "iffalse": False}
        for name in re.findall(r"\\newif\s*\\if([a-zA-Z]+)", preamble):
            if not re.search(rf"\\{name}(?:true|false)\b", text):
                self._conditions[f"if{name}"] = re.findall(rf"\\{name}(true|false)\b", preamble)[-1:] == ["true"]
        self._toggles = dict.fromkeys(re.findall(r"\\new(?:toggle|bool)\{(\w+)\}", preamble), False)
        for setting in re.finditer(
            r"\\(?:toggle|bool)(true|false)\{(\w+)\}|\\set(?:toggle|bool)\{(\w+)\}\{(\w+)\}", preamble
        ):
            self._toggles[setting[2] or setting[3]] = (setting[1] or setting[4]) == "true"

    def ranges(self) -> Iterator[tuple[int, int, str]]:
        opened: list[tuple[bool | None, int]] = []
        for command in _COMMAND.finditer(self._text):
            name = command["name"] or ""
            if command["comment"] and (end := self._text.find(r"\end{comment}", command.end())) >= 0:
                yield from self._only_if(False, command.start(), command.end(), end, end + len(r"\end{comment}"))
            elif name in self._conditions or name in _TEX_CONDITIONS or name in self._commands.switches:
                opened.append((self._conditions.get(name), command.end()))
                if name in self._conditions:
                    yield *command.span(), DROPPED
            elif name in ("else", "fi") and opened:
                holds, start = opened.pop()
                if holds is not None:
                    yield from self._only_if(holds, start, start, *command.span())
                if name == "else":
                    opened.append((None if holds is None else not holds, command.end()))
            elif name:
                yield from self._of_a_macro(name, command)

    def _of_a_macro(self, name: str, command: re.Match[str]) -> Iterator[tuple[int, int, str]]:
        own = self._commands.macros.get(name)
        if name in ("iftoggle", "ifbool") and len(groups := self._groups(command.end(), 3)) == 3:
            (name_start, name_end), (start, end), (other_start, other_end) = groups
            if (holds := self._toggles.get(self._text[name_start:name_end])) is not None:
                yield from self._only_if(holds, command.start(), start, end, other_start)
                yield from self._only_if(not holds, other_start, other_start, other_end, other_end + 1)
        elif own and own.count == 1 and not own.has_option and (groups := self._groups(command.end(), 1)):
            only_if = _ONLY_IF.fullmatch(own.body)
            if not own.body.strip() or (only_if and only_if[1] in self._conditions):
                holds = bool(only_if and self._conditions[only_if[1]] != bool(only_if[2]))
                yield from self._only_if(holds, command.start(), *groups[0], groups[0][1] + 1)

    def _only_if(self, holds: bool, opening: int, start: int, end: int, closed: int) -> Iterator[tuple[int, int, str]]:
        yield from ((opening, start, DROPPED), (end, closed, DROPPED))
        if not holds:
            yield start, end, OFF

    def _groups(self, position: int, count: int) -> list[tuple[int, int]]:
        """Where the insides of the next groups are."""
        groups: list[tuple[int, int]] = []
        while len(groups) < count and (opening := _GROUP.match(self._text, position)):
            groups.append((opening.end(), end_of_group(self._text, opening.end() - 1)))
            position = groups[-1][1] + 1
        return groups
