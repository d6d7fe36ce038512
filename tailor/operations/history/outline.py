"""Markdown as lines that stand under other lines, so that an undo never puts a bullet under another employer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from tailor.operations.history.text_undo import replacements

_PLAIN_LINE = 7
"""The depth of a line that is no heading. Its indent is added."""
_ITEM_BREAK = re.compile(r"\s*[,:|]\s+|^\s*[-*+]\s+")
_MARKED_ITEM = re.compile(r"(?<= only: ).+(?= -->)")


@dataclass
class Block:
    line: str
    """Without its marks."""
    marks: list[str] = field(default_factory=list)
    """The comments at the end of the line, each with the space before it."""
    children: list["Block"] = field(default_factory=list)
    blank_above: str = field(default="", compare=False, repr=False)

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def marks_for(self, line: str) -> list[str]:
        """Its marks on another wording of its line. The mark of a single skill or contact follows that item."""
        renamed = replacements(_ITEM_BREAK.split(self.line), _ITEM_BREAK.split(line))
        return [_MARKED_ITEM.sub(lambda item: renamed.get(item[0], item[0]), mark) for mark in self.marks]


def split_marks(line: str) -> tuple[str, list[str]]:
    """A comment that is all of a line is that line."""
    marks: list[str] = []
    while line.rstrip().endswith("-->") and (words := line.rpartition("<!--")[0].rstrip()):
        if line.count("-->", len(words)) > 1:
            break
        line, marks = words, [line[len(words) :], *marks]
    return line, marks


def read_outline(text: str) -> Block:
    root = Block("")
    open_blocks, blank = [(0, root)], ""
    for line in text.split("\n"):
        if not line.strip():
            blank += f"{line}\n"
            continue
        heading = re.match(r"#{1,6}(?=\s)", line)
        depth = heading.end() if heading else _PLAIN_LINE + len(line) - len(line.lstrip())
        while open_blocks[-1][0] >= depth:
            open_blocks.pop()
        block, blank = Block(*split_marks(line), blank_above=blank), ""
        open_blocks[-1][1].children.append(block)
        open_blocks.append((depth, block))
    return root


def write_outline(root: Block) -> str:
    return "".join(f"{one.blank_above}{one.line}{''.join(one.marks)}\n" for one in root.walk() if one is not root)


def likeness(one: Block, other: Block) -> float:
    """From 0 to 1: of their own lines, or of all that they hold if that is more."""
    whole = (" ".join(block.line for block in each.walk()) for each in (one, other))
    return max(_share_of_words(one.line, other.line), _share_of_words(*whole))


def _share_of_words(one: str, other: str) -> float:
    return SequenceMatcher(None, re.findall(r"\w+", one), re.findall(r"\w+", other), autojunk=False).ratio()
