"""YAML that a person edits: read with every scalar as text and every value's line, and written one field to a line."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Any

import yaml

from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode, tidy

MAX_DEPTH = 20
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
NULLS = ("", "~", "null", "Null", "NULL")

_PLAIN = re.compile(r"[^\W\d_](?:[^:#\x00-\x1f\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]|(?<! )#|:(?! |$))*(?<! )")
_WORD = re.compile(r"[\w-]*")
_KEYWORDS = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

YamlPath = tuple[str | int, ...]


@dataclass
class ParsedYaml:
    value: Any = None
    lines: dict[YamlPath, int] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    """The comments, by line number."""

    def line_of(self, place: YamlPath) -> int:
        """The line of the value or, if there is no such value, of its nearest ancestor."""
        return next((self.lines[place[:size]] for size in range(len(place), -1, -1) if place[:size] in self.lines), 1)


class TooComplex(yaml.MarkedYAMLError):
    """The text is nested too deeply, or has too many aliases."""


def compose_yaml(text: str, most_aliases: int) -> list[Any]:
    """Each document's nodes, with their places. Scalars stay text, and an alias of a list or mapping is left empty."""
    seen: set[int] = set()
    aliases = 0

    def check_limits(node: Any, depth: int) -> Any:
        nonlocal aliases
        aliases += id(node) in seen
        if depth > MAX_DEPTH or aliases > most_aliases:
            limit = f"{MAX_DEPTH} levels of nesting" if depth > MAX_DEPTH else f"{most_aliases} aliases"
            raise TooComplex(problem=f"past the limit of {limit}", problem_mark=node.start_mark)
        if id(node) in seen and not isinstance(node, yaml.ScalarNode):
            return yaml.ScalarNode("", "", node.start_mark, node.start_mark)
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            node.value = [check_limits(item, depth + 1) for item in node.value]
        elif isinstance(node, yaml.MappingNode):
            node.value = [(check_limits(key, depth + 1), check_limits(value, depth + 1)) for key, value in node.value]
        return node

    try:
        return [check_limits(root, 0) for root in list(yaml.compose_all(text, Loader=_LOADER))]
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in (error.problem or ""):
            problem = f"past the limit of {MAX_DEPTH} levels of nesting"
            raise TooComplex(problem=problem, problem_mark=error.problem_mark) from None
        raise


def parse_yaml(text: str, name: str) -> ParsedYaml:
    """Null values are left out. Aliases are refused: none is needed, and they can expand without bound."""
    try:
        return _Reader(text, name).read()
    except (TooComplex, yaml.composer.ComposerError) as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = error.problem
        if "alias" in (cause or ""):
            cause = 'aliases are not allowed. Put "double quotes" round a text that begins with `*`'
        raise invalid(Notice("file_broken", f"{name}, line {line}: {cause}.")) from None
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if isinstance(error, yaml.scanner.ScannerError) else None
        mark = mark or error.problem_mark
        raise invalid(
            Notice(
                "file_broken",
                f"{name}, line {mark.line + 1 if mark else 1}: not valid YAML ({error.problem}). "
                "Indent with spaces, and "
                'put "double quotes" round a text that holds `: ` or begins with a sign.',
            )
        ) from None
    except yaml.YAMLError:
        raise invalid(
            Notice("file_broken", f"{name} holds a control character, which YAML does not allow. Remove it.")
        ) from None


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """It writes a text of several lines as a literal block, so that the lines can be copied."""

    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


_Dumper.add_representer(Notice, lambda dumper, notice: dumper.represent_data(str(notice)))


def as_yaml(value: object) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000_000)


def with_version(data: bytes, version: int, name: str) -> bytes:
    """Return a person's file as they typed it, with a `version` line added at the end if it has none."""
    saved = decode(data, name)
    value = parse_yaml(tidy(saved.text), name).value or {}
    if "version" in value:
        return data
    raw = saved.raw.rstrip("\r\n\x1a\0")
    if raw:
        raw += saved.line_end
    typed = saved.encode(f"{raw}version: {version}{saved.line_end}")
    with suppress(TailorError):
        if parse_yaml(tidy(decode(typed, name).text), name).value == {**value, "version": str(version)}:
            return typed
    return as_yaml({"version": version, **value}).encode()


def inline_yaml(value: object) -> str:
    """Write a value on one line, in a form that every YAML reader takes for the same type."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_write_item, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_write_item(key)}: {_write_item(item)}' for key, item in value.items())}}}"
    if isinstance(value, date):
        return value.isoformat()
    return _write_text(value) if isinstance(value, str) else json.dumps(value)


@lru_cache(maxsize=4096)
def _write_text(value: str) -> str:
    if _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS:
        return value
    return _quote(value)


def _quote(value: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def _line_number(node: Any) -> int:
    return int(node.start_mark.line) + 1


def _write_item(value: object) -> str:
    return _quote(value) if isinstance(value, str) and not _WORD.fullmatch(value) else inline_yaml(value)


class _Reader:
    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._text = re.sub("[\xa0\x85\u2028\u2029]", " ", text)
        self._lines = self._text.split("\n")
        self._result = ParsedYaml()
        self._text_ends: dict[int, int] = {}
        """For each line, the column after which a comment may begin."""

    def read(self) -> ParsedYaml:
        roots = compose_yaml(self._text, most_aliases=0)
        if second := next((root for root in roots[1:] if root.value != ""), None):
            raise self._error_at(second, "a second document begins here. Remove the `---` above it")
        self._result.value = self._value(roots[0], ()) if roots else None
        for index, line in enumerate(self._lines):
            if "#" in line and (comment := re.search(r"(?:^|\s)(#.*)", line[self._text_ends.get(index, 0) :])):
                self._result.comments[index + 1] = comment[1].rstrip()
        return self._result

    def _value(self, node: Any, place: YamlPath) -> Any:
        self._result.lines.setdefault(place, _line_number(node))
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*place, index)) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for name, value in node.value:
            if not isinstance(name, yaml.ScalarNode):
                raise self._error_at(name, "expected the name of a field")
            if (key := name.value.strip().lower()) in mapping:
                raise self._error_at(name, f"`{key}` is given twice. Remove one")
            self._result.lines[(*place, key)] = _line_number(name)
            mapping[key] = self._value(value, (*place, key))
        return {key: value for key, value in mapping.items() if value is not None}

    def _scalar(self, node: Any) -> str | None:
        start, end = node.start_mark, node.end_mark
        self._text_ends.update({line: len(self._lines[line]) for line in range(start.line, end.line)})
        self._text_ends[end.line] = end.column
        if node.style:
            return str(node.value)
        # YAML takes the `#1 in sales` of `Ranked #1 in sales` for a comment, which would be lost unnoticed.
        if node.value and (rest := re.match(r" +#[^\s#](?:(?! # ).)*", self._lines[end.line][end.column :])):
            self._text_ends[end.line] += rest.end()
            return f"{node.value}{rest[0].rstrip()}"
        return None if node.value in NULLS else str(node.value)

    def _error_at(self, node: Any, cause: str) -> Exception:
        return invalid(Notice("file_broken", f"{self._name}, line {_line_number(node)}: {cause}."))
