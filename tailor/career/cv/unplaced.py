"""Finds the text of a CV that no part of the profile has, so that nothing is lost in silence."""

from collections.abc import Iterator

from tailor.career.contacts import kind_of_label
from tailor.career.cv.layout.geometry import Cell, text_of
from tailor.career.cv.vocabulary import is_form_title, kind_of_entry_label, pattern, word_list
from tailor.career.model import Profile
from tailor.career.titles import kind_of_section
from tailor.language.words import fold

_LINKING_WORDS = {"als", "as", "bei", "beim", "chez", "am", "an", "den", "from", "tant", "que"}


def unplaced_cells(cells: list[Cell], profile: Profile, reported: list[str]) -> Iterator[Cell]:
    """Labels, durations and the words between two fields say nothing of their own, and do not count."""
    placed = "".join(fold(" ".join([*_texts_of(profile), *reported])).split())
    for cell in cells:
        text = pattern("duration").sub(
            "", pattern("greeting").sub("", text_of(one for one in cell.words if not one.link))
        )
        parts = (part.strip() for part in text.replace("|", ":").split(":"))
        words = [word for part in parts if not _is_a_label(part) for word in fold(part).split()]
        if any(
            word not in placed and not _is_a_label(word) and word not in word_list("connectors") | _LINKING_WORDS
            for word in words
        ):
            yield cell


def _is_a_label(text: str) -> bool:
    is_a_column_title = fold(text).partition(" ")[0] in word_list("column_titles")
    return (
        bool(kind_of_label(text) or kind_of_entry_label(text) or kind_of_section(text))
        or is_a_column_title
        or is_form_title(text)
    )


def _texts_of(profile: Profile) -> Iterator[str]:
    yield from (profile.name, profile.headline, *(line.text for line in profile.contacts))
    for section in profile.sections:
        yield from (section.title, *(line.text for line in section.statements))
        for entry in section.entries:
            yield from (entry.title, entry.organization, entry.location, entry.period.typed if entry.period else "")
            yield from (line.text for line in entry.statements)
