"""Finding placeholders, which mark a source as unfinished. A PDF that shows one must never count as built."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tailor.typeset.dialects import Dialect
from tailor.typeset.engines.search_path import SearchPath
from tailor.workspace.errors import invalid
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice

_MOST_NAMED = 12
_UPPER_CASE_WORD = re.compile(r"[A-Z0-9](?:[A-Z0-9_-]|\\[_-])*")
_FILLER = re.compile(r"\b(?:19|20)(?:XX|xx|YY)\b|\bMM/YYYY\b|\[(?:Your|Company|Job|School) [A-Za-z ]{2,20}\]")
_PLACEHOLDER_WORDS = ("BULLET-POINT", "PLACEHOLDER")
_PLACEHOLDER_TEXTS = ("<Your Name>", r"\<Your Name\>", r"\textless{}Your Name\textgreater{}")


def check_source(workspace: Workspace, path: Path, text: str, dialect: Dialect, search: SearchPath) -> None:
    """Raise if the source, or a file that it includes, has a placeholder outside comments."""
    found = [
        (placeholder, f"{placeholder} in {workspace.name(file)}, line {number}")
        for file, content in _source_and_includes(workspace, path, text, dialect, search)
        for number, placeholder in _find_placeholders(content, workspace.settings.placeholders)
    ]
    if found:
        more = f"; and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
        places = "; ".join(place for _, place in found[:_MOST_NAMED])
        raise invalid(
            Notice(
                "placeholders_remain",
                f"Placeholders remain: {places}{more}. Replace them and build again.",
                texts=list(dict.fromkeys(text for text, _ in found)),
            )
        )


def check_printed(workspace: Workspace, path: Path, printed: str) -> None:
    """Raise if the PDF's text has a placeholder, which may come from a class file or a macro."""
    for _, placeholder in _find_placeholders(printed, workspace.settings.placeholders):
        raise invalid(
            Notice(
                "placeholders_remain",
                f"The PDF of {workspace.name(path)} would show the placeholder {placeholder}, which comes from a macro "
                "or a file that it loads. Replace it and build again.",
                texts=[placeholder],
            )
        )


def filler_warnings(printed: str, name: str) -> list[str]:
    """Warn of filler that a word processor's template left behind. It may be meant, so it is no error."""
    found = list(dict.fromkeys(_FILLER.findall(printed)))[:3]
    return [
        Notice(
            "filler_text",
            f"The PDF of {name} shows `{text}`, which looks like a template's filler. Correct it.",
            words=text,
        )
        for text in found
    ]


def _find_placeholders(text: str, extra: Iterable[str]) -> Iterator[tuple[int, str]]:
    texts = [*_PLACEHOLDER_TEXTS, *filter(str.strip, extra)]
    if any(mark in text for mark in (*_PLACEHOLDER_WORDS, *texts)):
        for number, line in enumerate(text.split("\n"), start=1):
            words = [
                word for word in _UPPER_CASE_WORD.findall(line) if any(mark in word for mark in _PLACEHOLDER_WORDS)
            ]
            others = [found for found in texts if found in line and not any(found in word for word in words)]
            yield from ((number, placeholder) for placeholder in (*words, *others))


def _source_and_includes(
    workspace: Workspace, path: Path, text: str, dialect: Dialect, search: SearchPath
) -> Iterator[tuple[Path, str]]:
    queue, seen = [(path, text)], {path}
    while queue:
        file, content = queue.pop(0)
        content = dialect.without_comments(content)
        yield file, content
        folders = SearchPath((file.parent, *search.folders))
        for name in map(str.strip, dialect.inputs.findall(content)):
            if found := folders.find(name if Path(name).suffix else name + dialect.suffix):
                included = Path(os.path.normpath(found))
                if included not in seen and included.suffix == dialect.suffix:
                    seen.add(included)
                    queue.append((included, workspace.read_text(included)))
