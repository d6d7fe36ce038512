"""Markdown as lines that stand under other lines, so that an undo never puts a bullet under another employer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

_PLAIN_LINE = 7
"""The depth of a line that is no heading. Its indent is added."""


@dataclass
class Block:
    line: str
    children: list["Block"] = field(default_factory=list)
    blank_above: str = field(default="", compare=False, repr=False)

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()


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
        block, blank = Block(line, blank_above=blank), ""
        open_blocks[-1][1].children.append(block)
        open_blocks.append((depth, block))
    return root


def write_outline(root: Block) -> str:
    return "".join(f"{block.blank_above}{block.line}\n" for block in root.walk() if block is not root)


def likeness(one: Block, other: Block) -> float:
    """From 0 to 1: of their own lines, or of all that they hold if that is more."""
    whole = (" ".join(block.line for block in each.walk()) for each in (one, other))
    return max(_share_of_words(one.line, other.line), _share_of_words(*whole))


def _share_of_words(one: str, other: str) -> float:
    return SequenceMatcher(None, re.findall(r"\w+", one), re.findall(r"\w+", other), autojunk=False).ratio()
