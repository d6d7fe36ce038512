"""What is known of a command: from `commands.toml`, or from its definition in the person's own files."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from tailor.career.latex.text.comments import split_comment
from tailor.workspace.package_data import shipped_toml

_OPTION = r"\s*\[(?:[^\[\]{}]|\{[^{}]*\})*\]"
_DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|(?P<environment>(?:re)?newenvironment|NewEnviron))"
    rf"\*?\s*\{{?\s*\\?(?P<name>[A-Za-z@*]+)\s*\}}?(?:\s*\[(?P<count>\d)\])?(?P<option>{_OPTION})?\s*(?=\{{)"
    r"|\\[gex]?def\s*\\(?P<plain_name>[A-Za-z@]+)\s*(?P<parameters>(?:#\d)*)\s*(?=\{)"
    r"|\\(?:New|Renew|Declare)Document(?:Command|(?P<document_environment>Environment))\s*\{?\s*\\?(?P<document_name>[A-Za-z@*]+)"
    r"\s*\}?\s*\{(?P<specification>(?:[^{}]|\{[^{}]*\})*)\}\s*(?=\{)"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_LIST = re.compile(r"item|list|enumerate|description|highlights|bullets", re.IGNORECASE)
_WITH_ARGUMENTS = ("styles", "declarations", "pictures", "cell_breaks", "other_row_breaks", "boxes")
_WITH_NONE = ("line_breaks", "rules", "page_breaks", "column_breaks")


@cache
def listed(key: str) -> dict[str, int]:
    """The names under this key of `commands.toml`, each with the number of its arguments."""
    entries = shipped_toml(__file__, "commands.toml")[key]
    if isinstance(entries, list):
        return dict.fromkeys(entries, 0)
    pairs = (entry.split() for entry in entries.split(","))
    return {name: int(count[0]) if count else 0 for name, *count in pairs}


def signs(key: str) -> str:
    return str(shipped_toml(__file__, "commands.toml")[key])


def suggests(command: str, detail: str) -> bool:
    """Whether the command's name says that it holds this detail of the header."""
    return any(
        word in command.lower() for word in shipped_toml(__file__, "commands.toml")["header"][detail].split(", ")
    )


@cache
def standard() -> dict[str, int]:
    return {name: count for key in (*_WITH_NONE, *_WITH_ARGUMENTS, "spaces") for name, count in listed(key).items()}


@dataclass(frozen=True)
class Definition:
    count: int
    """Of the arguments in braces."""
    has_option: bool
    body: str
    """For an environment, what begins it."""
    default: str = ""
    """Of its option."""

    def expanded(self, option: str, arguments: list[str]) -> str:
        values = [option or self.default, *arguments] if self.has_option else arguments
        return re.sub(r"#(\d)", lambda match: "".join(values[int(match[1]) - 1 : int(match[1])]), self.body)


class Commands:
    """The commands and environments that the person's preamble, class and packages define."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.macros: dict[str, Definition] = {}
        self.environments: dict[str, Definition] = {}
        self._code = "\n".join(_code(line) for text in texts for line in text.split("\n")).replace("%\n", "")
        self._read(self._code)
        self.is_german = bool(re.search(r"\\(?:usepackage|RequirePackage|documentclass)[^\n]*german", self._code))
        self.switches = frozenset(re.findall(r"\\newif\s*\\([a-zA-Z]+)", self._code))

    def argument_count(self, name: str) -> int | None:
        """None if it is not known."""
        if name in standard():
            return standard()[name]
        return self.macros[name].count if name in self.macros else listed("headings").get(name)

    def environment_argument_count(self, name: str) -> int | None:
        return self.environments[name].count if name in self.environments else listed("environments").get(name)

    def uses(self, name: str, *wanted: str) -> bool:
        """Whether the macro is one of these, or its definition leads to one."""
        seen, names = set(), [name]
        while names:
            if (one := names.pop()) in wanted:
                return True
            if one not in seen and one in self.macros and one not in standard():
                seen.add(one)
                names += re.findall(r"\\([A-Za-z@]+|\\)", self.macros[one].body)
        return False

    def prints_argument(self, name: str, number: int) -> bool:
        """An argument, counted from 0, that becomes part of an icon's name is no text."""
        own = self.macros.get(name)
        return not (own and re.search(rf"(?:csname|Icon\{{)[^\\]*#{number + 1 + own.has_option}", own.body))

    def obeys_lines(self, environment: str) -> bool:
        return environment in self.environments and "\\obey" in self.environments[environment].body

    def opens(self, name: str) -> int:
        """1 if the macro begins an environment and does not end it, and -1 if it only ends one."""
        if name in ("begingroup", "bgroup", "endgroup", "egroup"):
            return 1 if name[0] == "b" else -1
        body = self.macros[name].body if name in self.macros else ""
        more = len(re.findall(r"\\begin\b", body)) - len(re.findall(r"\\end\b", body))
        return (more > 0) - (more < 0)

    def with_default_texts(self, line: str, is_printed: Callable[[str], bool]) -> str:
        """Writes out each option whose default is a name, such as a town. It is true of one entry, and not of all."""

        def written_out(call: re.Match[str]) -> str:
            default = self.macros[call[1]].default if call[1] in self.macros else ""
            return f"{call[0]}[{default}]" if default[:1].isupper() and is_printed(default) else call[0]

        return re.sub(r"\\([a-zA-Z]+)(?=\s*\{|\s*$)", written_out, line)

    def must_be_called(self, name: str) -> bool:
        """Whether the macro defines another, which is then used without a test and has no other definition."""
        defines = r"\\(?:[gex]?def|(?:re)?newcommand)\*?\s*\{?\\"
        stored = re.search(rf"{defines}([a-zA-Z@]+)", self.macros[name].body) if name in self.macros else None
        if stored and stored[1] == name:
            return True
        if not stored or re.search(
            rf"(?:defined|ifx|if(?:cs)?(?:un)?def(?:void)?|ifcsname)\s*\{{?\\?{stored[1]}(?![a-zA-Z@])", self._code
        ):
            return False
        return len(re.findall(rf"{defines}{stored[1]}(?![a-zA-Z@])", self._code)) == 1

    def is_a_list(self, environment: str) -> bool:
        definition = self.environments.get(environment) or self.macros.get(environment)
        return any(
            map(_LIST.search, [environment, *re.findall(r"\\begin\{(\w+)", definition.body if definition else "")])
        )

    def _read(self, text: str) -> None:
        outer_end = 0
        for match in _DEFINITION.finditer(text):
            end = end_of_group(text, match.end())
            body, is_inner = text[match.end() + 1 : end], end < outer_end
            outer_end = max(outer_end, end)
            if match["name"]:
                has_option = bool(match["option"])
                count, default = max(int(match["count"] or 0) - has_option, 0), (match["option"] or "").strip()[1:-1]
                definition = Definition(count, has_option, body, default)
            elif match["plain_name"]:
                definition = Definition(match["parameters"].count("#"), False, body)
            else:
                kinds = re.sub(r"\{[^{}]*\}", "", match["specification"])
                definition = Definition(kinds.count("m"), kinds.strip(" +!")[:1] in ("o", "O"), body)
            known = self.environments if match["environment"] or match["document_environment"] else self.macros
            name = match["name"] or match["plain_name"] or match["document_name"]
            if not (is_inner and name in known):  # A macro may define itself anew, to remember its argument.
                known[name] = definition


def _code(line: str) -> str:
    code, comment = split_comment(line.strip())
    return code if comment is None else f"{code}%"


def end_of_group(text: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return len(text)
