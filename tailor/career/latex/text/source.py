"""A source as one text: its `\\input` files put in their places, and its body's comments set apart."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, compress

from tailor.career.latex.text.commands import Commands
from tailor.career.latex.text.comments import split_comment
from tailor.career.latex.text.switches import KEPT, OFF, states_of
from tailor.career.model import Origin
from tailor.workspace.errors import invalid

ReadFile = Callable[[str], str | None]
"""The text of a file beside the source, or None if there is none."""

MAX_CHARACTERS = 300_000
_MOST_NESTED = 10
# So many do not end an entry that is commented out.
_MOST_BLANK_LINES = 2
_INPUT = re.compile(
    r"\\(?P<command>input|include)\s*\{(?P<name>[^{}\\#]+)\}|\\input\s+(?P<bare>[\w./-]+)"
    r"|\\(?:sub)?import\*?\{(?P<folder>[^{}\\#]*)\}\{(?P<file>[^{}\\#]+)\}"
)
_BEGIN, _END = re.compile(r"\\begin\s*\{document\}"), re.compile(r"\\end\s*\{document\}")

_Line = tuple[str, Origin]


@dataclass(frozen=True)
class Comment:
    """Lines that follow one another and are commented out, without their `%`."""

    position: int
    text: str
    at: Origin


@dataclass(frozen=True)
class Reading:
    stays_a_file: Callable[[str], bool]
    """Whether a file with this text, which the preamble loads, is left as a file."""
    is_printed: Callable[[str], bool]


@dataclass(frozen=True)
class Source:
    text: str
    """The preamble is as it was typed. The body has no comments and no indentation."""
    comments: tuple[Comment, ...]
    line_starts: tuple[int, ...]
    origins: tuple[Origin, ...]

    def origin(self, position: int) -> Origin:
        return self.origins[bisect_right(self.line_starts, position) - 1]


def read_source(text: str, name: str, read: ReadFile, commands: Commands, reading: Reading) -> Source:
    lines = list(_Flattener(read, reading.stays_a_file).lines(text, name, ()))
    begin = next((at for at, (line, _) in enumerate(lines) if _BEGIN.search(split_comment(line)[0])), None)
    if begin is None:
        raise invalid(f"{name} has no \\begin{{document}}. Name the main file of your resume.")
    kept, comments = lines[:begin], list[Comment]()
    position, blank_lines = sum(len(line) + 1 for line, _ in kept), _MOST_BLANK_LINES + 1
    for typed, at, is_comment in _body_lines(lines[begin:], kept[:], commands):
        line = commands.with_default_texts(typed, reading.is_printed)
        if not is_comment:
            kept.append((line, at))
            position, blank_lines = position + len(line) + 1, blank_lines + (_MOST_BLANK_LINES + 1 if line else 1)
            continue
        if blank_lines <= _MOST_BLANK_LINES:
            comments[-1] = replace(comments[-1], text=comments[-1].text + "\n" * (1 + blank_lines) + line)
        else:
            comments.append(Comment(position, line, at))
        blank_lines = 0
    starts = tuple(accumulate((len(line) + 1 for line, _ in kept[:-1]), initial=0))
    return Source("".join(f"{line}\n" for line, _ in kept), tuple(comments), starts, tuple(at for _, at in kept))


def uncommented(comment: Comment, read: ReadFile) -> str:
    """The comment as TeX. Its lines of prose, which have no command, are left out."""
    kept: list[str] = []
    for line, _ in _Flattener(read, lambda text: False).lines(comment.text, "", ()):
        code = split_comment(line.lstrip("% \t"))[0].strip()
        is_open = "".join(kept).count("{") > "".join(kept).count("}")
        if not code or re.search(r"[\\{}&]", code) or (kept and (is_open or code[0].islower())):
            kept.append(code)
    return "\n".join(kept)


def _body_lines(lines: list[_Line], preamble: list[_Line], commands: Commands) -> Iterator[tuple[str, Origin, bool]]:
    """Each line, and whether it is commented out or switched off."""
    split = [split_comment(line.strip()) for line, _ in lines]
    settings = "\n".join(split_comment(line)[0] for line, _ in preamble)
    states, start = states_of("".join(f"{code}\n" for code, _ in split), settings, commands), 0
    for (typed, comment), (_, at) in zip(split, lines, strict=True):
        own, line_end = states[start : start + len(typed)], states[start + len(typed)]
        start += len(typed) + 1
        code, off = ("".join(compress(typed, (one == state for one in own))) for state in (KEPT, OFF))
        if off.strip() or (not typed and (comment is not None or line_end == OFF)):
            yield off or comment or "", at, True
        if end := _END.search(code):
            yield code[: end.end()], at, False
            return
        if code.strip() or (not typed and comment is None and line_end == KEPT):
            # A `%` keeps the line's end from being a space.
            yield code.lstrip() + ("%" if comment is not None or line_end != KEPT else ""), at, False


class _Flattener:
    def __init__(self, read: ReadFile, stays_a_file: Callable[[str], bool]) -> None:
        self._read, self._stays_a_file = read, stays_a_file
        self._is_in_body = False
        self._size = 0

    def lines(self, text: str, name: str, above: tuple[str, ...]) -> Iterator[_Line]:
        self._size += len(text)
        if self._size > MAX_CHARACTERS or len(above) > _MOST_NESTED:
            raise invalid(f"{(*above, name)[0]} is past the limit of {MAX_CHARACTERS:,} characters, with its inputs.")
        for number, line in enumerate(text.removesuffix("\n").split("\n"), start=1):
            if above and line.strip() == r"\endinput":
                return
            yield from self._line(line, Origin(name, number), (*above, name))

    def _line(self, line: str, at: Origin, above: tuple[str, ...]) -> Iterator[_Line]:
        code = split_comment(line)[0]
        self._is_in_body |= bool(_BEGIN.search(code))
        for match in _INPUT.finditer(code):
            given = (match["name"] or match["bare"] or f"{match['folder'].rstrip('/') or '.'}/{match['file']}").strip()
            name = given if given.endswith(".tex") or self._read(f"{given}.tex") is None else f"{given}.tex"
            text = self._read(name)
            if text is None or (not self._is_in_body and not _BEGIN.search(text) and self._stays_a_file(text)):
                continue
            page_break = [(r"\clearpage", at)] if match["command"] == "include" else []
            if (before := line[: match.start()]).strip():
                yield f"{before}%", at
            yield from (*page_break, *self.lines(text, name.removeprefix("./"), above), *page_break)
            if (after := line[match.end() :]).strip():
                yield from self._line(after, at, above)
            return
        yield line, at
