"""Which piece of a heading is the title, which the organization and which the place.

Words decide where they can. Where they cannot, the section's other entries do, for a CV sets them all alike.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

from tailor.language.places import could_be_a_town, is_area, is_known_place, is_place
from tailor.language.words import fold
from tailor.profile import names
from tailor.profile.cv.pieces import Piece
from tailor.profile.cv.wording import pattern

_DASH = r" [-–—−] |(?<=\w)—(?=\w)| / "
_AT = r" (?:at|@|bei(?: der| den)?|beim|chez|from|an der|am) (?=[\w])"
_JOINTS = {
    _AT: 0.5,
    r",? (?:als|as|en tant que) ": 0.9,
    _DASH: 0.4,
    r"; |: ": 0.3,
    r", ": 0.0,
    r" \((?=[^()]*\)$)": -0.3,
}
"""Where one piece may be two, and how readily."""
_MOST_PIECES = 7

Scorer = Callable[[str], float]


@dataclass
class Fields:
    title: Piece | None = None
    organization: Piece | None = None
    location: Piece | None = None
    unused: list[Piece] = field(default_factory=list)
    is_sure: bool = True


def read_fields(headings: list[list[Piece]], kind: str) -> list[Fields]:
    """`headings` has the pieces of each of a section's entries."""
    lean = _leaning(kind)
    found = [_without_places(pieces, lean) for pieces in headings]
    for fields in found:
        fields.unused = _split(fields.unused, lean, kind)
    votes = _votes([fields.unused for fields in found], lean)
    for fields in found:
        _choose(fields, lean, votes, kind)
    _split_off_places(found, lean)
    _take_towns(found, lean)
    _split_off_units(found)
    return found


def _leaning(kind: str) -> Scorer:
    """Above 0 for what looks like a title or a degree, and below it for an employer or a school."""

    def of_a_job(text: str) -> float:
        role, employer = names.role_score(text), names.employer_score(text)
        return role - (employer if employer == 1 else employer * (0.3 if role >= 0.8 else 1.2))

    def of_a_degree(text: str) -> float:
        degree, school = names.degree_score(text), names.school_score(text)
        if degree and school:
            return 0.8 if degree == 1 or names.degree_score(text.split()[-1]) else -0.3
        return degree - school or 0.5 * of_a_job(text)

    return of_a_degree if kind == "education" else of_a_job


def _is_only_a_place(text: str, lean: Scorer) -> bool:
    first = re.split(r"[,(]| [-–] ", text)[0].strip()
    return is_place(text) and (is_known_place(first) or (not lean(first) and not names.employer_score(first)))


def _without_places(pieces: list[Piece], lean: Scorer) -> Fields:
    fields, pieces = Fields(), _with_brackets_joined(pieces)
    places = [piece for piece in pieces if _is_only_a_place(piece.text, lean)]
    # `Acme, France` has the shape of a town and its country; it is one only where the employer stands elsewhere.
    others = [piece for piece in pieces if piece not in places and not _is_remark(piece.text)]
    sure = [piece for piece in places if len(others) > 1 or piece.is_aside or is_known_place(piece.text.split(",")[0])]
    sure = sure or [
        piece
        for piece in pieces[2:]
        if piece.is_aside and not lean(piece.text) and _is_a_town(piece.text) and len(others) > 2
    ]
    sure = sure or [
        piece
        for piece in pieces[1:2]
        if piece.is_aside
        and not lean(piece.text)
        and _is_a_town(piece.text)
        and len(others) > 2
        and not piece.words[0].style.bold
    ]
    fields.location = sure[0] if sure else None
    fields.unused = [piece for piece in pieces if piece is not fields.location]
    return fields


def _is_a_town(text: str) -> bool:
    return all(map(could_be_a_town, text.split(", "))) and not names.employer_score(text)


def _with_brackets_joined(pieces: list[Piece]) -> list[Piece]:
    """A word such as `at` between two styles is neither's, and `in` joins a degree to its subject."""
    kept: list[Piece] = []
    for piece in pieces:
        text = piece.text
        if remark := re.match(rf"\([^()]*\)(?=, |{_DASH})", text):
            kept += [piece.between(0, remark.end()), piece.between(remark.end())]
            continue
        if (
            kept
            and kept[-1].line == piece.line
            and (re.match(r"(?:in|of|en|de|und|and|&) ", text) or (names.is_legal_form(text) and len(text) > 2))
        ):
            kept[-1] = Piece(kept[-1].words + piece.words, piece.line, kept[-1].is_aside)
            continue
        start = re.match(r"(?:at|@|bei|chez)(?: |$)|@", text)
        end = re.search(r" (?:at|@|bei|chez)$", text)
        if (piece := piece.between(start.end() if start else 0, end.start() if end else None)).words:
            kept.append(piece)
    return kept


def _is_remark(text: str) -> bool:
    bare = text.strip("()")
    return (
        names.is_term_of_employment(bare)
        or bool(pattern("grade").match(bare))
        or bool(re.fullmatch(r"\([^()]*\)", text))
    )


def _split(pieces: list[Piece], lean: Scorer, kind: str) -> list[Piece]:
    """One piece is two where it holds both a title and an organization, or where the heading has no other."""
    named = [piece for piece in pieces if not _is_remark(piece.text) and not is_place(piece.text)]
    has_both = any(lean(piece.text) > 0.3 for piece in named) and any(lean(piece.text) < -0.3 for piece in named)
    for piece in named[:2]:
        best = max(_halves(piece, lean), key=lambda half: half[0], default=None)
        if best is None:
            continue
        score, first, second = best
        is_alone = len(named) == 1
        is_on_its_line = piece is named[0] and not any(other.line == piece.line for other in named[1:])
        rest_is_neutral = all(
            lean(other.text) * lean(piece.text) >= 0 and abs(lean(other.text)) < 0.5
            for other in named
            if other is not piece
        )
        if (is_alone and score > (0 if kind in ("experience", "education") else 1.4)) or (
            score >= 1.9 and not has_both and (is_on_its_line or rest_is_neutral)
        ):
            at = pieces.index(piece)
            return [*pieces[:at], first, second, *pieces[at + 1 :]]
    return pieces


def _halves(piece: Piece, lean: Scorer) -> list[tuple[float, Piece, Piece]]:
    found, text = [], piece.text
    for joint, readiness in _JOINTS.items():
        for match in re.finditer(joint, text):
            if text[: match.start()].count("(") > text[: match.start()].count(")"):
                continue
            first, second = piece.between(0, match.start()), piece.between(match.end(), len(text) - ("(" in match[0]))
            one, other = (_without_place(half.text, lean) for half in (first, second))
            if (
                one
                and other
                and not names.is_legal_form(other.split(", ")[0])
                and not _is_remark(other)
                and not _is_only_a_place(second.text, lean)
            ):
                near, far = lean(re.split(rf", |{_DASH}", other)[0]), lean(other)
                contrast = max(abs(lean(one) - near), abs(lean(one) - far) - 0.2)
                if joint is _AT and "chez" not in match[0] and (lean(one) <= 0 or not other[0].isupper()):
                    continue
                found.append((contrast + readiness - 0.01 * len(found), first, second))
    return found


def _without_place(text: str, lean: Scorer) -> str:
    return text[:start] if (start := _place_at_the_end(text, lean)) else text


def _place_at_the_end(text: str, lean: Scorer) -> int | None:
    joints = list(re.finditer(rf", |{_DASH}| \(| (?:in|à) ", text))
    for match, following in zip(joints, [*joints[1:], None], strict=False):
        name, tail = text[: match.start()], text[match.end() :].removesuffix(")" if "(" in match[0] else "\0")
        if name.count("(") > name.count(")") or not _is_only_a_place(tail, lean) or names.is_legal_form(tail):
            continue
        # The campus is part of the name in `University of California, Berkeley`.
        campus = re.fullmatch(r"(?:The )?University of (.+)|(.+) State University", name)
        if campus and is_area(campus[1] or campus[2]) and match[0] == ", " and not following and not is_area(tail):
            continue
        return match.start()
    return None


def _slots(piece: Piece, pieces: list[Piece]) -> list[object]:
    place = (piece.line, [other for other in pieces if other.line == piece.line].index(piece))
    return [piece.words[0].style, place]


def _votes(headings: list[list[Piece]], lean: Scorer) -> dict[object, float]:
    sums: dict[object, float] = {}
    counts: Counter[object] = Counter()
    for pieces in headings:
        for piece in pieces[:_MOST_PIECES]:
            for slot in _slots(piece, pieces):
                sums[slot] = sums.get(slot, 0) + lean(_without_place(piece.text, lean))
                counts[slot] += 1
    return {slot: sums[slot] / (counts[slot] + 1) for slot in sums}


def _choose(fields: Fields, lean: Scorer, votes: dict[object, float], kind: str) -> None:
    pieces = fields.unused
    named = [piece for piece in pieces[:_MOST_PIECES] if not _is_remark(piece.text)] or pieces[:1]
    own = {piece: lean(_without_place(piece.text, lean)) for piece in named}
    leaning = {piece: own[piece] + 0.7 * sum(votes.get(slot, 0) for slot in _slots(piece, pieces)) for piece in named}

    def cost(piece: Piece) -> float:
        lower = sum(word.text[0].islower() and len(word.text) > 3 for word in piece.words)
        return (
            0.3 * named.index(piece)
            + 0.1 * lower
            + 0.6 * _is_only_a_place(piece.text, lean)
            + 0.2 * max(piece.text.count(",") - 2, 0)
        )

    def fitness(pair: tuple[Piece, Piece]) -> float:
        in_order = named.index(pair[0]) < named.index(pair[1])
        return leaning[pair[0]] - leaning[pair[1]] - cost(pair[0]) - cost(pair[1]) + 0.1 * in_order

    if named and (kind == "projects" or (kind == "other" and max(own.values()) < 0.8)):
        beside = [
            piece for piece in named[1:2] if piece.line == named[0].line and "," not in _without_place(piece.text, lean)
        ]
        fields.title, fields.organization = named[0], beside[0] if beside else None
    elif len(named) > 1:
        fields.title, fields.organization = max(permutations(named, 2), key=fitness)
        fields.is_sure = leaning[fields.title] - leaning[fields.organization] > 0.3
    elif named:
        is_organization = own[named[0]] < 0 or (not own[named[0]] and leaning[named[0]] < -0.1)
        fields.title, fields.organization = (None, named[0]) if is_organization else (named[0], None)
    fields.unused = [piece for piece in pieces if piece not in (fields.title, fields.organization)]
    if kind == "education" and fields.title:
        _add_subject(fields, fields.title, lean)


def _add_subject(fields: Fields, degree: Piece, lean: Scorer) -> None:
    """A bare `PhD` stands apart from its subject in some layouts."""
    is_bare = all(
        names.degree_score(word) or fold(word) in ("degree", "of", "science", "arts") for word in degree.text.split()
    )
    subjects = [
        p for p in fields.unused if abs(p.line - degree.line) <= 1 and not _is_remark(p.text) and not is_place(p.text)
    ]
    school = fields.organization
    subject = re.match(r"([^,]+), ", school.text) if school and school.line == degree.line else None
    if is_bare and school and subject and not names.school_score(subject[1]) and names.school_score(school.text):
        fields.title = Piece(degree.words + school.between(0, subject.end()).words, degree.line)
        fields.organization = school.between(subject.end())
    elif is_bare and subjects and len(subjects[0].words) <= 6 and subjects[0].line == degree.line:
        fields.title = Piece(degree.words + subjects[0].words, degree.line)
        fields.unused.remove(subjects[0])


def _split_off_places(found: list[Fields], lean: Scorer) -> None:
    """`Acme, Leeds`. An unknown town is taken for one where the other entries have their places just there."""
    inline = 0
    for fields in found:
        for name in ("organization", "title"):
            piece = getattr(fields, name)
            if piece and not fields.location and (start := _place_at_the_end(piece.text, lean)):
                is_sure = (
                    name == "organization"
                    or not fields.organization
                    or piece.text[start] != " "
                    or (is_place(piece.text[start + 2 :]) and "," in piece.text[start:])
                )
                if is_sure and not (name == "title" and fields.organization and is_area(piece.text[start + 2 :])):
                    _move_place(fields, name, start)
                    inline += 1
    for fields in found:
        joint = (
            re.search(r"(?:, | [-–—] | \()([^,–—()]+)\)?$", fields.organization.text) if fields.organization else None
        )
        if (
            joint
            and not fields.location
            and _is_a_town(joint[1])
            and not lean(joint[1])
            and not names.is_legal_form(joint[1])
        ):
            if inline or (
                fields.organization and names.is_legal_form(fields.organization.text[: joint.start()].split()[-1])
            ):
                _move_place(fields, "organization", joint.start())


def _take_towns(found: list[Fields], lean: Scorer) -> None:
    """A name that is left over is a town where other entries have theirs on that line."""
    lines = {fields.location.line for fields in found if fields.location}
    for fields in found:
        towns = (
            p
            for p in fields.unused
            if p.line in lines and _is_a_town(p.text) and not lean(p.text) and not _is_remark(p.text)
        )
        if not fields.location and (town := next(towns, None)):
            fields.location = town
            fields.unused.remove(town)


def _move_place(fields: Fields, name: str, start: int) -> None:
    piece: Piece = getattr(fields, name)
    joint = re.match(rf", |{_DASH}| \(| (?:in|à) ", piece.text[start:])
    assert joint
    setattr(fields, name, piece.between(0, start))
    fields.location = piece.between(
        start + joint.end(), len(piece.text) - ("(" in joint[0] and piece.text.endswith(")"))
    )


def _split_off_units(found: list[Fields]) -> None:
    """Where every employer is followed by a dash and more, the more is a team or a description, not its name."""
    dashes = [re.search(_DASH, fields.organization.text) if fields.organization else None for fields in found]
    if len(found) > 1 and all(dashes):
        for fields, dash in zip(found, dashes, strict=True):
            if fields.organization and dash and not names.school_score(fields.organization.text[dash.end() :]):
                fields.unused.insert(0, fields.organization.between(dash.end()))
                fields.organization = fields.organization.between(0, dash.start())
