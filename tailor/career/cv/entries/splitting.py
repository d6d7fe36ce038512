"""Repairs a heading's pieces where the layout cut them wrongly, or did not cut them, as in `Analyst at Acme`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tailor.career.cv.entries.pieces import Piece
from tailor.career.cv.entries.word_hints import DASH, WordHints, is_remark
from tailor.career.cv.vocabulary import pattern, word_list
from tailor.language import names
from tailor.language.places import is_place
from tailor.language.words import fold

_AT = r" (?:at(?: the(?= [A-Z]))?|@|bei(?: der| den)?|beim|from|an der|am) (?=\w)"
_AS = r",? (?:als|as|en tant que) "
_SEPARATORS = {_AS: 0.9, " chez ": 0.9, _AT: 0.5, DASH: 0.4, "; |: ": 0.3, ", ": 0.0, r" \((?=[^()]*\)$)": -0.3}
"""The separators at which a piece may be split, each with the bonus that it adds to the score of the split."""
_CLEAR_SPLIT_SCORE = 1.9


def repair_pieces(pieces: list[Piece], hints: WordHints) -> list[Piece]:
    """Join a degree to `in Physics`, drop a word such as `at` between two names, and split off remarks."""
    kept: list[Piece] = []
    for piece in pieces:
        continues = re.match(r"(?:in|of|en|de|und|and|&) ", piece.text) or names.is_legal_form(piece.text)
        if continues and len(piece.text) > 2 and kept and kept[-1].line == piece.line:
            kept[-1] = replace(kept[-1], words=kept[-1].words + piece.words)
        else:
            kept += [part for part in _split_off_remark_or_town(_trim_linking_words(piece), hints) if part.words]
    return kept


def _trim_linking_words(piece: Piece) -> Piece:
    text, last = piece.text, piece.text.split()[-1]
    start = re.match(r"(?:at|@|beim?|chez|als|am|an der)(?: |$)|@", text)
    end = re.search(r" (?:at|@|bei|chez)$", text)
    if not end and len(last) > 4 and last.count(".") == 1 and not names.is_legal_form(last):
        end = re.search(r"\.$", text)
    return piece.between(start.end() if start else 0, end.start() if end else None)


def _split_off_remark_or_town(piece: Piece, hints: WordHints) -> list[Piece]:
    text = piece.text
    if remark := re.match(rf"\([^()]*\)(?=, |{DASH})", text):
        return [piece.between(0, remark.end()), piece.between(remark.end())]
    separator = re.search(_AS, text)
    if separator and hints.section_kind == "experience" and hints.could_be_a_town(text[: separator.start()]):
        return list(piece.split_at(separator))
    remark = re.search(r" \(([^()]*)\)$", text)
    if remark and hints.section_kind == "education" and any(map(pattern("grade").match, remark[1].split(", "))):
        return [piece.between(0, remark.start()), piece.between(remark.start())]
    return [piece]


def split_title_from_organization(pieces: list[Piece], hints: WordHints) -> list[Piece]:
    """Split a piece in two if it clearly holds both a title and an organization, or if it is the only name."""
    named = [one for one in pieces if not (is_remark(one.text) or is_place(one.text) or hints.is_a_description(one))]
    scores = [hints.score_piece(piece) for piece in named]
    if any(score > 0.3 for score in scores) and any(score < -0.3 for score in scores):
        return pieces
    min_score_if_alone = 0 if hints.section_kind in ("experience", "education") else 1.4
    for piece in (piece for piece in named[:2] if not piece.label):
        score, *halves = max(_possible_splits(piece, hints), key=lambda split: split[0], default=(-1, piece, piece))
        others = [other for other in named if other is not piece]
        has_its_line = piece is named[0] and all(other.line != piece.line for other in others)
        is_unrivalled = has_its_line or all(abs(hints.score_piece(other)) < 0.5 for other in others)
        min_score = _CLEAR_SPLIT_SCORE if others else min_score_if_alone
        if score > min_score - 0.001 and is_unrivalled:
            at = pieces.index(piece)
            return [*pieces[:at], *halves, *pieces[at + 1 :]]
    return pieces


def _possible_splits(piece: Piece, hints: WordHints) -> Iterator[tuple[float, Piece, Piece]]:
    """Yield each way to split the piece, scored by how much the halves differ."""
    text = piece.text
    for separator, bonus in _SEPARATORS.items():
        for count, match in enumerate(re.finditer(separator, text)):
            first, second = piece.split_at(match)
            one, other = hints.without_place(first.text), hints.without_place(second.text)
            nearest = re.split(rf", |{DASH}", other)[0]
            if not (one and other) or first.text.count("(") > first.text.count(")"):
                continue
            if names.is_legal_form(nearest) or is_remark(other) or hints.is_a_place(second.text):
                continue
            if separator in (", ", DASH) and set(fold(other).split()) <= word_list("teams"):
                continue
            if separator == _AT and (hints.score(one) <= 0 or not other[0].isupper()):
                continue
            score = hints.score(one)
            contrast = max(abs(score - hints.score(nearest)), abs(score - hints.score(other)) - 0.2)
            yield contrast + bonus - 0.01 * count, first, second
