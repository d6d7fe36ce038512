"""Decides which piece of a heading is the title, which the organization and which the place.

The words decide where they can. Otherwise the section's other entries do, because a CV lays them all out alike.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import permutations

from tailor.career.cv.entries.pieces import Piece
from tailor.career.cv.entries.splitting import repair_pieces, split_title_from_organization
from tailor.career.cv.entries.word_hints import DASH, WordHints, is_remark
from tailor.career.cv.layout.geometry import Style
from tailor.career.cv.vocabulary import count_lower_case_words, word_list
from tailor.language import names
from tailor.language.places import is_area, is_known_place
from tailor.language.words import fold

_MAX_PIECES = 7
_LAST_PART = re.compile(r"(?:, | [-–—] )(?=[^,–—]+$)")


@dataclass
class Fields:
    title: Piece | None = None
    organization: Piece | None = None
    location: Piece | None = None
    unused: list[Piece] = field(default_factory=list)
    is_sure: bool = True
    """False if the title and the organization may be the other way round."""

    def take_location(self, piece: Piece | None) -> None:
        if piece and not self.location:
            self.location = piece
            self.unused.remove(piece)


def read_fields(headings: list[list[Piece]], kind: str) -> list[Fields]:
    """`headings` has the pieces of each of a section's entries."""
    hints = WordHints(kind)
    found = [Fields(unused=repair_pieces(pieces, hints)) for pieces in headings]
    for fields in found:
        fields.take_location(_find_obvious_place(fields.unused, hints))
    _take_towns_by_style(found, hints)
    role_styles = _styles_of_roles_under_an_employer(found, hints)
    for fields in found:
        if not (
            len(fields.unused) == 1 and fields.unused[0].style in role_styles and _may_name_a_team(fields.unused[0])
        ):
            fields.unused = split_title_from_organization(fields.unused, hints)
    slot_scores = _scores_by_slot([fields.unused for fields in found], hints)
    for fields in found:
        _choose_title_and_organization(fields, hints, slot_scores)
        if kind == "education" and fields.title:
            _add_subject(fields, fields.title, hints)
    _split_off_places(found, hints)
    _take_towns_by_line(found, hints)
    _split_off_teams(found)
    return found


def _styles_of_roles_under_an_employer(found: list[Fields], hints: WordHints) -> set[Style]:
    """Where an employer has a line and a style of its own, a further role below it names no other."""
    pairs = (fields.unused[:2] for fields in found if len(fields.unused) > 1 and hints.section_kind == "experience")
    return {
        role.style
        for employer, role in pairs
        if employer.line < role.line
        and employer.style != role.style
        and hints.score_piece(role) > max(hints.score_piece(employer), 0.5)
    }


def _may_name_a_team(piece: Piece) -> bool:
    return not re.search(" (?:at|@|bei|chez) ", piece.text) and not names.is_legal_form(piece.text.split()[-1])


def _find_obvious_place(pieces: list[Piece], hints: WordHints) -> Piece | None:
    """`Acme, France` is a town and its country only where the employer stands elsewhere."""
    places = [
        piece for piece in pieces if piece.label == "location" or (not piece.label and hints.is_a_place(piece.text))
    ]
    others = [piece for piece in pieces if piece not in places and not is_remark(piece.text)]
    for piece in places:
        if len(others) > 1 or piece.is_aside or piece.label or is_known_place(piece.text.split(",")[0]):
            return piece
    return hints.first_town(piece for piece in pieces[1:] if piece.is_aside) if len(others) > 2 else None


def _take_towns_by_style(found: list[Fields], hints: WordHints) -> None:
    """An unknown name is a town if it has a style that the section keeps for places."""
    styles = {fields.location.style for fields in found if fields.location}
    styles -= {piece.style for fields in found if fields.location for piece in fields.unused}
    for fields in found:
        fields.take_location(hints.first_town(piece for piece in fields.unused[1:] if piece.style in styles))


def _take_towns_by_line(found: list[Fields], hints: WordHints) -> None:
    """A name that is left over is a town where other entries have theirs on that line."""
    lines = {fields.location.line for fields in found if fields.location}
    for fields in found:
        fields.take_location(hints.first_town(piece for piece in fields.unused if piece.line in lines))


def _slots(piece: Piece, pieces: list[Piece]) -> list[object]:
    """Return the piece's style and position, by which it is compared with the pieces of other entries."""
    return [piece.style, (piece.line, [other for other in pieces if other.line == piece.line].index(piece))]


def _scores_by_slot(headings: list[list[Piece]], hints: WordHints) -> dict[object, float]:
    """Return the average score of the pieces in each style and each position, damped where there are few."""
    scores: dict[object, list[float]] = defaultdict(list)
    for pieces in headings:
        for piece in pieces[:_MAX_PIECES]:
            for slot in _slots(piece, pieces):
                scores[slot].append(hints.score_piece(piece))
    return defaultdict(float, {slot: sum(values) / (len(values) + 1) for slot, values in scores.items()})


def _choose_title_and_organization(fields: Fields, hints: WordHints, slot_scores: dict[object, float]) -> None:
    pieces = fields.unused
    named = [one for one in pieces[:_MAX_PIECES] if not (is_remark(one.text) or hints.is_a_description(one))]
    if pieces and names.is_term_of_employment(pieces[0].text) and not any(hints.score_piece(one) > 0 for one in named):
        named = [
            pieces[0],
            *(one for one in named if not one.text[0].isdigit()),
        ]  # `Internship` is all the title it has.
    if len(named) < 2:
        usual = [one for one in pieces if slot_scores[one.style] > 0.4 and not is_remark(one.text)]
        named = [one for one in pieces if one in (*named, *usual) or names.is_own_employer(one.text)] or pieces[:1]
    if not named:
        return
    scores = {
        piece: hints.score_piece(piece) + 0.7 * sum(slot_scores[slot] for slot in _slots(piece, pieces))
        for piece in named
    }

    def cost(piece: Piece) -> float:
        position, is_a_place = named.index(piece), hints.is_a_place(piece.text)
        extra_commas = max(piece.text.count(",") - 2, 0)
        return 0.3 * position + 0.1 * count_lower_case_words(piece.text) + 0.6 * is_a_place + 0.2 * extra_commas

    def fitness(pair: tuple[Piece, Piece]) -> float:
        in_order = named.index(pair[0]) < named.index(pair[1])
        return scores[pair[0]] - scores[pair[1]] - cost(pair[0]) - cost(pair[1]) + 0.1 * in_order

    if hints.section_kind == "projects" or (hints.section_kind == "other" and max(map(hints.score_piece, named)) < 0.8):
        fields.title = named[0]
        is_beside = (
            len(named) > 1 and named[1].line == named[0].line and fold(named[1].text) not in word_list("link_labels")
        )
        if is_beside and "," not in hints.without_place(named[1].text):
            fields.organization = named[1]
    elif len(named) > 1:
        fields.title, fields.organization = max(permutations(named, 2), key=fitness)
        fields.is_sure = scores[fields.title] - scores[fields.organization] > 0.3
    elif (hints.score_piece(named[0]) or scores[named[0]] + 0.1) < 0:
        fields.organization = named[0]
    else:
        fields.title = named[0]
    fields.unused = [piece for piece in pieces if piece not in (fields.title, fields.organization)]


def _add_subject(fields: Fields, degree: Piece, hints: WordHints) -> None:
    """A bare `PhD` stands apart from its subject in some layouts."""
    words, school = degree.text.split(), fields.organization
    if not all(names.degree_score(word) or fold(word) in ("of", "science", "arts") for word in words):
        return
    before = re.match(r"([^,]+), ", school.text) if school and school.line == degree.line else None
    beside = (one for one in fields.unused if one.line == degree.line and len(one.words) <= 6)
    if school and before and not names.school_score(before[1]) and names.school_score(school.text):
        fields.title = replace(degree, words=degree.words + school.between(0, before.end()).words)
        fields.organization = school.between(before.end())
    elif subject := next((one for one in beside if not is_remark(one.text) and not hints.is_a_place(one.text)), None):
        fields.title = replace(degree, words=degree.words + subject.words)
        fields.unused.remove(subject)


def _split_off_places(found: list[Fields], hints: WordHints) -> None:
    """Split `Acme, Leeds`. An unknown name counts as a town if other entries have their places in that position."""
    unplaced = [fields for fields in found if not fields.location]
    for fields in unplaced:
        if fields.organization and (separator := hints.separator_before_place(fields.organization.text)):
            fields.organization, fields.location = fields.organization.split_at(separator)
        elif fields.title and (separator := hints.separator_before_place(fields.title.text)):
            title, place = fields.title.split_at(separator)
            # `Sales Manager, France` and `Guide in Paris` may be whole titles.
            if not fields.organization or "," in place.text or (separator[0] == ", " and not is_area(place.text)):
                fields.title, fields.location = title, place
    tails = [(fields, _separator_before_town(fields, hints)) for fields in unplaced if not fields.location]
    all_have_commas = all(separator and separator[0] == ", " for _, separator in tails)
    is_usual = len(tails) < len(unplaced) or (len(found) > 1 and all_have_commas)
    for fields, separator in tails:
        if fields.organization and separator:
            name = separator.string[: separator.start()]
            if is_usual or names.is_legal_form(name.split()[-1]):
                fields.organization, fields.location = fields.organization.split_at(separator)


def _separator_before_town(fields: Fields, hints: WordHints) -> re.Match[str] | None:
    separator = _LAST_PART.search(fields.organization.text) if fields.organization else None
    return separator if separator and hints.could_be_a_town(separator.string[separator.end() :]) else None


def _split_off_teams(found: list[Fields]) -> None:
    """If every employer has a dash in it, the text after the dash is a team or a description, and not its name."""
    dashes = [re.search(DASH, fields.organization.text) if fields.organization else None for fields in found]
    if len(found) > 1 and all(dashes):
        for fields, dash in zip(found, dashes, strict=True):
            if fields.organization and dash and not names.school_score(dash.string[dash.end() :]):
                fields.organization, team = fields.organization.split_at(dash)
                fields.unused.insert(0, team)
