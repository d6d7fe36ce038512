"""Telling a line's comment from what TeX reads of it."""

import re

_COMMENT = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\verb([^\w\s]).*?\1|\\.|(?P<comment>%)")


def split_comment(line: str) -> tuple[str, str | None]:
    """The comment is None if there is none."""
    found = next((match for match in _COMMENT.finditer(line) if match["comment"]), None)
    return (line[: found.start()], line[found.end() :]) if found else (line, None)
