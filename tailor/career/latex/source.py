"""A source as one text: its `\\input` files put in their places, and its body's comments set apart."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from tailor.career.model import Origin
from tailor.workspace.errors import invalid

ReadFile = Callable[[str], str | None]
"""The text of a file beside the source, or None if there is none."""

MAX_CHARACTERS = 300_000
_MOST_NESTED = 10
_COMMENT = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\verb([^\w\s]).*?\1|\\.|(?P<comment>%)")
_INPUT = re.compile(
    r"\\(?P<command>input|include)\s*\{(?P<name>[^{}\\#]+)\}|\\input\s+(?P<bare>[\w./-]+)"
    r"|\\(?:sub)?import\*?\{(?P<folder>[^{}\\#]*)\}\{(?P<file>[^{}\\#]+)\}"
)
_BEGIN, _END = re.compile(r"\\begin\s*\{document\}"), re.compile(r"\\end\s*\{document\}")
_SWITCHED_OFF = {r"\iffalse": re.compile(r"\\(?:fi|else)\b"), r"\begin{comment}": re.compile(r"\\end\{comment\}")}

_Line = tuple[str, Origin]


@dataclass(frozen=True)
class Comment:
    """Lines that follow one another and are commented out, without their `%`."""

    position: int
    text: str
    at: Origin


@dataclass(frozen=True)
class Source:
    text: str
    """The preamble is as it was typed. The body has no comments and no indentation."""
    comments: tuple[Comment, ...]
    line_starts: tuple[int, ...]
    origins: tuple[Origin, ...]

    def origin(self, position: int) -> Origin:
        return self.origins[bisect_right(self.line_starts, position) - 1]


def read_source(
    text: str, name: str, read: ReadFile, stays_a_file: Callable[[str], bool], written_out: Callable[[str], str]
) -> Source:
    """A file that the preamble loads is put in too, unless `stays_a_file` says so of its text.

    Each line of the body passes through `written_out`.
    """
    lines = list(_Flattener(read, stays_a_file).lines(text, name, ()))
    begin = next((at for at, (line, _) in enumerate(lines) if _BEGIN.search(split_comment(line)[0])), None)
    if begin is None:
        raise invalid(f"{name} has no \\begin{{document}}. Name the main file of your resume.")
    kept, comments = lines[:begin], []
    position = sum(len(line) + 1 for line, _ in kept)
    last_comment = 0
    for typed, at, is_comment in _body_lines(lines[begin:]):
        line = written_out(typed)
        if not is_comment:
            kept.append((line, at))
            position += len(line) + 1
        elif comments and comments[-1].position + _blank_lines_since(kept, comments[-1], position) == position:
            gap = "\n" if at.line == last_comment + 1 else "\n\n"
            comments[-1] = Comment(comments[-1].position, comments[-1].text + gap + line, comments[-1].at)
        else:
            comments.append(Comment(position, line, at))
        last_comment = at.line if is_comment else last_comment
    starts = tuple(accumulate((len(line) + 1 for line, _ in kept[:-1]), initial=0))
    return Source("".join(f"{line}\n" for line, _ in kept), tuple(comments), starts, tuple(at for _, at in kept))


def _blank_lines_since(kept: list[_Line], comment: Comment, position: int) -> int:
    """A blank line does not end a commented-out entry."""
    count = position - comment.position
    return count if count <= 2 and not any(line for line, _ in kept[len(kept) - count :]) else 0


def uncommented(comment: Comment, read: ReadFile) -> str:
    """The comment as TeX. Its lines of prose, which have no command, are left out."""
    kept: list[str] = []
    for line, _ in _Flattener(read, lambda text: False).lines(comment.text, "", ()):
        code = split_comment(line.lstrip("% \t"))[0].strip()
        is_open = "".join(kept).count("{") > "".join(kept).count("}")
        if not code or re.search(r"[\\{}&]", code) or (kept and (is_open or code[0].islower())):
            kept.append(code)
    return "\n".join(kept)


def split_comment(line: str) -> tuple[str, str | None]:
    """What TeX reads of a line, and its comment if it has one."""
    found = next((match for match in _COMMENT.finditer(line) if match["comment"]), None)
    return (line[: found.start()], line[found.end() :]) if found else (line, None)


def _body_lines(lines: list[_Line]) -> Iterator[tuple[str, Origin, bool]]:
    """Each line, and whether it is commented out."""
    closing = None
    for line, at in lines:
        code, comment = split_comment(line.strip())
        if not closing and (opening := next((one for one in _SWITCHED_OFF if code.startswith(one)), None)):
            closing, code = _SWITCHED_OFF[opening], code.removeprefix(opening)
        if closing:
            off, *rest = closing.split(code, maxsplit=1)
            yield off, at, True
            if rest and code[len(off) :].startswith(r"\else"):
                rest = [r"\iftrue", *rest]
            closing, code = (None if rest else closing), "".join(rest).strip()
            if not code:
                continue
        if comment is not None and not code:
            yield comment, at, True
        elif end := _END.search(code):
            yield code[: end.end()], at, False
            return
        elif comment is None or code[-1].isspace():
            yield code.rstrip(), at, False
        else:  # A `%` that follows a word keeps the line's end from being a space.
            yield f"{code}%", at, False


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
