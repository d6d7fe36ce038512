"""A note's front matter, read as text and with positions, so that one field can be changed in place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

from tailor.language.words import fold
from tailor.workspace.errors import invalid, size_in_words
from tailor.workspace.text import tidy
from tailor.workspace.yaml_text import LOADER, MAX_DEPTH, NULLS

MAX_CHARACTERS = 256 << 10
MAX_ALIASES = 50
_MAX_REPAIRS = 20

# YAML refuses these or takes them for line breaks. A space in their place keeps every position.
_AS_SPACE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xa0\u2028\u2029\ufeff\ufffe\uffff]")
_TYPED_FIELD = re.compile(r"""(\w[\w -]{0,60}?) *:[ \t]*([^\s\[{"'|>#].*?)[ \t]*""")

Position = tuple[int, int]
"""The index of a line of the note, and a column."""


@dataclass(frozen=True)
class Field:
    key: str
    value: str | None
    """None where the value is a mapping, or a list of several."""
    start: Position
    end: Position
    quote: str = ""
    nested: Any = None
    """The list or mapping, with texts for its scalars."""

    @property
    def data(self) -> Any:
        return self.value if self.nested is None else self.nested

    @property
    def line(self) -> int:
        return self.start[0] + 1


@dataclass(frozen=True)
class FrontMatter:
    fields: tuple[Field, ...] = ()
    body_start: int = 0
    """The index of the first line after the closing fence; 0 without front matter."""

    def all(self, key: str) -> list[Field]:
        return [field for field in self.fields if field.key == key]


def parse_front_matter(lines: list[str], name: str) -> FrontMatter:
    first = next((index for index, line in enumerate(lines) if tidy(line).strip()), 0)
    if not lines or not _is_fence(tidy(lines[first]).strip()):
        return FrontMatter()
    last = next((i for i in range(first + 1, len(lines)) if _is_fence(lines[i]) or lines[i].rstrip() == "..."), None)
    if last is None:
        raise invalid(f"{name}, line {first + 1}: the front matter never ends. Add a `---` line after its last field.")
    block = "\n".join([""] * (first + 1) + lines[first + 1 : last])
    if len(block) > MAX_CHARACTERS:
        raise invalid(f"{name}: the front matter is larger than the limit of {size_in_words(MAX_CHARACTERS)}.")
    return FrontMatter(_read_fields(_AS_SPACE.sub(" ", block).split("\n"), name), last + 1)


def _is_fence(line: str) -> bool:
    return line.startswith("---") and YAMLHandler().detect(line)


def _read_fields(lines: list[str], name: str) -> tuple[Field, ...]:
    """People type `position: C#: dev`. Such a line is read as typed, and YAML reads the rest."""
    typed: list[Field] = []
    while True:
        try:
            return tuple(sorted([*typed, *_Reader(lines, name).fields()], key=lambda field: field.start))
        except yaml.MarkedYAMLError as error:
            marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
            scanning = isinstance(error, yaml.scanner.ScannerError)
            index = min(marks[-1] if scanning or "flow" in (error.context or "") else marks[0], len(lines) - 1)
            match = _TYPED_FIELD.fullmatch(lines[index]) if len(lines[index]) < 2000 else None
            if not match or len(typed) == _MAX_REPAIRS:
                raise invalid(
                    f"{name}, line {index + 1}: the front matter is not valid YAML ({error.problem}). Write each field "
                    'as `name: value`, indent with spaces, and put "double quotes" round a value with special signs.'
                ) from None
            typed.append(Field(_key(match[1]), tidy(match[2]), (index, match.start(2)), (index, match.end(2))))
            lines[index] = ""


def _key(typed: str) -> str:
    return fold(typed).replace(" ", "_")


class _Reader:
    """Walks YAML's events and builds no values, so aliases are never expanded and scalars stay text."""

    def __init__(self, lines: list[str], name: str) -> None:
        self._lines = lines
        self._name = name
        self._events: Iterator[Any] = yaml.parse("\n".join(lines), Loader=LOADER)
        self._anchors: dict[str, str] = {}
        self._aliases = 0

    def fields(self) -> list[Field]:
        root = next(e for e in self._events if not isinstance(e, yaml.StreamStartEvent | yaml.DocumentStartEvent))
        if isinstance(root, yaml.StreamEndEvent):
            return []
        if not isinstance(root, yaml.MappingStartEvent):
            raise _not_a_field(root)
        fields = []
        while not isinstance(first := next(self._events), yaml.MappingEndEvent):
            key = self._node(first)
            fields.append(self._field(key, self._node(next(self._events))))
        for _ in self._events:
            pass
        return fields

    def _node(self, first: Any) -> list[Any]:
        events, depth = [], 0
        event = first
        while True:
            events.append(event)
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            self._aliases += isinstance(event, yaml.AliasEvent)
            if isinstance(event, yaml.ScalarEvent) and event.anchor:
                self._anchors[event.anchor] = event.value
            if depth > MAX_DEPTH or self._aliases > MAX_ALIASES:
                limit = f"{MAX_DEPTH} levels of nesting" if depth > MAX_DEPTH else f"{MAX_ALIASES} aliases"
                raise invalid(
                    f"{self._name}, line {event.start_mark.line + 1}: past the limit of {limit}. Simplify it."
                )
            if not depth:
                return events
            event = next(self._events)

    def _field(self, key: list[Any], node: list[Any]) -> Field:
        name = _key(getattr(key[0], "value", ""))
        scalars = [event for event in node if isinstance(event, yaml.ScalarEvent)]
        start, end = _position(node[0].start_mark), _position(node[-1].end_mark)
        typed = self._lines[start[0]][start[1] : end[1]] if start[0] == end[0] < len(self._lines) else ""
        if isinstance(node[0], yaml.AliasEvent):
            return Field(name, self._anchors.get(node[0].anchor or "", typed), start, end)
        if typed.startswith("[[") and typed.endswith("]]"):
            return Field(name, tidy(typed), start, end)
        nested = _value_of(iter(node)) if isinstance(node[0], yaml.CollectionStartEvent) else None
        if len(scalars) > 1:
            return Field(name, None, start, end, nested=nested)
        if not scalars:
            return Field(name, "", start, end)
        scalar = scalars[0]
        value = "" if not scalar.style and scalar.value in NULLS else scalar.value
        # `&Pizza` and `!Kung Press` are names to the person who typed them.
        if typed and ((scalar.anchor and not value) or (scalar.tag and not typed.startswith("!!"))):
            value = typed
        quote = scalar.style if scalar.style in ("'", '"') else ""
        return Field(
            name, tidy(value).strip(), _position(scalar.start_mark), _position(scalar.end_mark), quote or "", nested
        )


def _value_of(events: Iterator[Any]) -> Any:
    """None at the end of a list or mapping."""
    event = next(events)
    if isinstance(event, yaml.CollectionStartEvent):
        items = list(iter(lambda: _value_of(events), None))
        is_a_list = isinstance(event, yaml.SequenceStartEvent)
        return items if is_a_list else {str(key): value for key, value in zip(items[::2], items[1::2], strict=True)}
    return None if isinstance(event, yaml.CollectionEndEvent) else tidy(getattr(event, "value", ""))


def _position(mark: Any) -> Position:
    return mark.line, mark.column


def _not_a_field(event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem="expected `name: value`", problem_mark=event.start_mark)
