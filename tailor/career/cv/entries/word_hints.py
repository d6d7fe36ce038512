"""Judges a piece of a heading by its words alone, without regard to the layout."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tailor.career.cv.entries.pieces import Piece
from tailor.career.cv.vocabulary import begins_with_a_verb, count_lower_case_words, is_date, pattern
from tailor.language import names
from tailor.language.places import could_be_a_town, is_area, is_known_place, is_place

DASH = r" [-–—−] |(?<=\w)—(?=\w)| / "
BEFORE_A_PLACE = re.compile(rf", |{DASH}| \(| (?:in|à) ")

_CAMPUS = re.compile(r"(?:The )?University of (.+)|(.+) State University")
_SCORE_OF_LABEL = {"title": 3, "organization": -3}


@dataclass(frozen=True)
class WordHints:
    section_kind: str

    def score(self, text: str) -> float:
        """The score is above 0 if the text looks like a title or a degree, and below 0 for an employer or a school."""
        role, employer = names.role_score(text), names.employer_score(text)
        if employer < 1:
            employer *= 0.3 if role >= 0.8 else 1.2
        if self.section_kind != "education":
            return role - employer
        degree, school = names.degree_score(text), names.school_score(text)
        if degree and school:
            return 0.8 if degree == 1 or names.degree_score(text.split()[-1]) else -0.3
        return degree - school or 0.5 * (role - employer)

    def score_piece(self, piece: Piece) -> float:
        return _SCORE_OF_LABEL.get(piece.label) or self.score(self.without_place(piece.text))

    def is_a_place(self, text: str) -> bool:
        """`Smallville, KS` is a place. `Acme Ltd, France` only has the shape of one."""
        first = re.split(r"[,(]| [-–] ", text)[0].strip()
        return is_place(text) and (is_known_place(first) or not (self.score(first) or names.employer_score(first)))

    def could_be_a_town(self, text: str) -> bool:
        parts = re.sub(r" \([^()]*\)$", "", text).split(", ")
        is_named = self.score(text) or names.employer_score(text) or names.is_legal_form(text) or is_remark(text)
        return all(map(could_be_a_town, parts)) and not is_named and " in " not in text  # As in `Minor in Law`.

    def first_town(self, pieces: Iterable[Piece]) -> Piece | None:
        return next((piece for piece in pieces if self.could_be_a_town(piece.text)), None)

    def separator_before_place(self, text: str) -> re.Match[str] | None:
        """Find the separator between a name and a place at the end of the text."""
        for joint in BEFORE_A_PLACE.finditer(text):
            name, tail = text[: joint.start()], text[joint.end() :]
            tail = tail.removesuffix(")") if "(" in joint[0] else tail
            if name.count("(") > name.count(")") or not self.is_a_place(tail) or names.is_legal_form(tail):
                continue
            # The campus is part of the name in `University of California, Berkeley`.
            campus = _CAMPUS.fullmatch(name) if joint[0] == ", " and "," not in tail else None
            if not (campus and is_area(campus[1] or campus[2]) and not is_area(tail)):
                return joint
        return None

    def without_place(self, text: str) -> str:
        return text[: joint.start()] if (joint := self.separator_before_place(text)) else text

    def is_a_description(self, piece: Piece) -> bool:
        """Whether the piece is below the first line of its heading and describes the work or the employer."""
        text = piece.text
        is_lower = count_lower_case_words(text) > 2 and not self.score(text.split()[0]) and self.score(text) < 0.8
        return piece.line > 0 and not piece.label and (is_lower or begins_with_a_verb(text))


def is_remark(text: str) -> bool:
    """Whether the text gives the terms of a job, a grade or further dates, or stands in brackets."""
    bare = text.strip("()")
    if is_date(re.sub(r"^(?:und|and|et|sowie|&) | (?:und|and|et|sowie|&)$", "", bare)):
        return True
    return names.is_term_of_employment(bare) or bool(pattern("grade").match(bare) or re.fullmatch(r"\([^()]*\)", text))
