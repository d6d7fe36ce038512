"""One person's burst of changes to a file as one edit, without what others did to the file meanwhile."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import cycle, groupby, pairwise
from typing import Literal

from tailor.operations.history.file_kinds import kind_of
from tailor.operations.history.formats import JobNote, format_of
from tailor.operations.history.reverting import revert
from tailor.operations.history.text_undo import letter_splices, line_splices
from tailor.workspace.errors import TailorError
from tailor.workspace.journal.changes import Edit
from tailor.workspace.text import decode

_Typist = Literal["earlier", "own", "other"]
_TURNS: tuple[_Typist, ...] = ("own", "other")


@lru_cache(maxsize=16)
def as_one_edit(runs: tuple[Edit, ...], own_headings: tuple[str, ...], *, is_typing: bool) -> Edit:
    """`runs` are the person's stretches of changes. Between two of them, others changed the file."""
    path, after = runs[-1].path, runs[-1].new
    format = format_of(path, own_headings)
    if is_typing and len(runs) > 1:
        with suppress(ValueError, TailorError):
            versions = [decode(data or b"", path).text for run in runs for data in (run.old, run.new)]
            if kind_of(path) == "job":
                versions[0] = JobNote(own_headings).with_notes_heading(versions[0])
            before = decode(after or b"", path).with_text(_without_own_letters(versions)).data
            format.check(before, path)
            return Edit(path, before, after)
    content = after
    for run in reversed(runs):
        content = revert(run, content, format, amid_typing=True).content
    return Edit(path, content, after)


def _without_own_letters(versions: list[str]) -> str:
    """The person made every other version, from the second on. Each step is small, so its place is exact."""
    typists: list[_Typist] = ["earlier"] * len(versions[0])
    deleted: dict[int, str] = {}  # What the person deleted of others' letters, by where it would stand.
    for (old, new), typist in zip(pairwise(versions), cycle(_TURNS), strict=False):
        for start, end, text in reversed(list(_small_splices(old, new))):
            gone = ""
            for at in range(start, end):
                gone += deleted.pop(at, "") + (old[at] if typist == "own" and typists[at] != "own" else "")
            gone += deleted.pop(end, "")
            shift = len(text) - (end - start)
            deleted = {at + shift if at > end else at: letters for at, letters in deleted.items() if letters}
            deleted[start] = gone
            typists[start:end] = [typist] * len(text)
    return _joined(versions[-1], typists, deleted)


def _joined(text: str, typists: list[_Typist], deleted: dict[int, str]) -> str:
    """A space at the end of a text is saved with the next letter, whoever types that, so spaces go by their use."""
    result, at = "", 0
    for typist, stretch in groupby(typists):
        start, at = at, at + len(list(stretch))
        result += "".join(deleted.get(one, "") + (text[one] * (typist != "own")) for one in range(start, at))
        if typist == "own" and result.endswith(" ") and text[at : at + 1] in (" ", "\n"):
            result = result[:-1]
        elif typist == "own" and text[start:at] == " " and typists[at : at + 1] == ["other"] and text[at] != " ":
            result = result.removesuffix(" ") + " "
    return result + deleted.get(len(text), "")


def _small_splices(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    for lines in line_splices(old, new):
        for start, end, text in letter_splices(old[lines.start : lines.end], lines.text):
            yield lines.start + start, lines.start + end, text
