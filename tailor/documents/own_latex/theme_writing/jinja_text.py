"""Writing a template. Until it is whole, marks stand for Jinja's brackets, so that TeX is never taken for them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from tailor.typeset.render import as_literal

_TAG, _VALUE, _END = "\x01", "\x02", "\x03"
_MARKED = re.compile(f"([{_TAG}{_VALUE}][^{_END}]*){_END}")
_ENDS_IN_A_MACRO = re.compile(r"(?<!\\)\\[a-zA-Z]+\Z")
_OPENS = ("if", "for", "macro")


@dataclass(frozen=True)
class Slot:
    """Siblings of the source, and what the template has in their place."""

    start: int
    end: int
    text: str
    condition: str = ""
    """When it prints anything. Empty for always."""
    is_list: bool = False


def tag(code: str) -> str:
    return f"{_TAG}{code}{_END}"


def value(expression: str) -> str:
    return f"{_VALUE}{expression}{_END}"


def is_only_a_value(text: str) -> bool:
    return text.startswith(_VALUE) and bool(_MARKED.fullmatch(text))


def when(condition: str, text: str) -> str:
    return f"{tag(f'if {condition}')}{text}{tag('endif')}" if condition and text else text


def if_else(condition: str, text: str, otherwise: str) -> str:
    return f"{tag(f'if {condition}')}{text}{tag('else')}{otherwise}{tag('endif')}"


def either(conditions: list[str]) -> str:
    """Empty, which means always, if any of them is."""
    parts = dict.fromkeys(part for condition in conditions for part in _alternatives(condition))
    return " or ".join(parts) if all(conditions) else ""


def both(*conditions: str) -> str:
    kept = list(dict.fromkeys(filter(None, conditions)))
    return " and ".join(f"({one})" if " or " in one and len(kept) > 1 else one for one in kept)


def _alternatives(condition: str) -> list[str]:
    return [condition] if "(" in condition else condition.split(" or ")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def outside_marks(text: str, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> str:
    pieces = _MARKED.split(text)
    return "".join(f"{piece}{_END}" if at % 2 else pattern.sub(replacement, piece) for at, piece in enumerate(pieces))


def as_template(text: str) -> str:
    """Loops, and conditions over several lines, get lines of their own. TeX gets the same white space either way."""
    pieces = _MARKED.split(text)
    on_own_line = _tags_on_their_own_line(pieces)
    written, depth = "", 0
    for at, piece in enumerate(pieces):
        code = piece[1:]
        if at % 2 == 0:
            # A value that begins with a letter would become part of the macro's name.
            written += as_literal(piece) + (" " if at + 1 < len(pieces) and _ENDS_IN_A_MACRO.search(piece) else "")
        elif piece[0] == _VALUE:
            written += f"{{{{ {code} }}}}"
        elif at in on_own_line:
            word = code.split()[0]
            depth -= word.startswith("end")
            written += _on_a_new_line(written, code, "  " * (depth - (word in ("else", "elif"))))
            depth += word in _OPENS
        else:
            keeps_line_end = "+" if pieces[at + 1].startswith("\n") else ""
            written += f"{{%{_keeping_spaces(written)} {code} {keeps_line_end}%}}"
    return written


def _on_a_new_line(written: str, code: str, indent: str) -> str:
    if not written or written.endswith("\n"):
        return f"{indent}{{% {code} %}}\n"
    if written[-1].isspace():
        return f"{{%{_keeping_spaces(written)} {code} %}}\n"
    return f"\n{indent}{{%- {code} %}}\n"


def _keeping_spaces(written: str) -> str:
    return "+" if re.search(r"(?:^|\n) +\Z", written[-40:]) else ""


def _tags_on_their_own_line(pieces: list[str]) -> set[int]:
    """It also moves a line's end into the condition that holds all of that line, so that no blank line is left."""
    found: set[int] = set()
    opened: list[list[int]] = []
    for at in (at for at in range(1, len(pieces), 2) if pieces[at][0] == _TAG):
        word = pieces[at][1:].split()[0]
        if word in _OPENS:
            opened.append([at])
        elif word in ("else", "elif"):
            opened[-1].append(at)
        elif not word.startswith("end"):
            found.add(at)
        else:
            tags = [*opened.pop(), at]
            is_whole_line = _starts_a_line(pieces, tags[0]) and pieces[at + 1].startswith("\n")
            if word == "endif" and len(tags) == 2 and is_whole_line and not pieces[at - 1].endswith("\n"):
                pieces[at - 1], pieces[at + 1] = f"{pieces[at - 1]}\n", pieces[at + 1][1:]
            inside = range(tags[0] + 1, at)
            if word != "endif" or any(one in found or "\n" in pieces[one].strip() for one in inside) or is_whole_line:
                found.update(tags)
    return found


def _starts_a_line(pieces: list[str], at: int) -> bool:
    """Whether nothing but tags stands before it in its line."""
    while at > 1 and not pieces[at - 1] and pieces[at - 2][0] == _TAG:
        at -= 2
    return pieces[at - 1].endswith("\n")
