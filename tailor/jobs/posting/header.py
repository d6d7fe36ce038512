"""The position, the employer and the place, from the top of a pasted posting or from its first sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from tailor.jobs.posting.details import remote_of
from tailor.jobs.posting.patterns import employment_type_in
from tailor.jobs.posting.sentences import is_known_heading
from tailor.language.gazetteer import locate
from tailor.language.names import employer_score, is_legal_form, role_score, spoken_language_in
from tailor.language.places import is_place
from tailor.language.words import fold, has_phrase, parse_word_list
from tailor.workspace.package_data import shipped_toml

_TOP_LINES = 9
_GENDERS = re.compile(r"(?i) ?[-–]? ?\(?\b(?:[mwfdhx] ?/ ?[mwfdhx](?: ?/ ?[mwfdhx])?|all genders|gn)\b\)?")
_WORKLOAD = re.compile(r"([A-ZÀ-Þ][^.:%]{3,60}?),? \(?\d\d ?%? ?(?:[-–] ?\d\d)?0? ?%\)?")
_SEPARATORS = re.compile(r" [-–—|·•@>/] | (?:at|bei|chez) (?=[A-ZÀ-Þ])")
_WORD = r"[A-ZÀ-Þ][\w'’&.-]*(?<!\.)|St\.|Co\.|e\.V\."
_NAME = rf"(?P<name>(?:{_WORD})(?: (?:(?:of|de|du|des|la|&|and|am|für) )?(?:{_WORD})){{0,5}})"


@dataclass(frozen=True)
class PostingHeader:
    position: str = ""
    company: str = ""
    location: str = ""
    is_position_sure: bool = False
    is_company_sure: bool = False


def read_header(text: str) -> PostingHeader:
    lines = [" ".join(line.strip("#*_> \t").replace("**", "").split()) for line in text[:6000].split("\n")]
    labelled = _labelled_values(list(filter(None, lines)))
    noise = re.compile(rf"(?i)^(?:{_wording('noise')})$|{_wording('after_a_title')}")
    lines = list(filter(None, (noise.sub("", line) for line in lines)))
    pieces = _top_pieces(lines)
    position = labelled["position"] or next(filter(None, _possible_positions(pieces, lines)), "")
    other_pieces = [piece for piece in pieces if piece != position]
    company = labelled["company"] or _without_place(_company(other_pieces, lines, position))
    title = labelled["position"] or _whole_title(position, lines[:_TOP_LINES], company)
    location = _location(labelled["location"], other_pieces, lines)
    heads_the_text = any(position in line for line in lines[:_TOP_LINES] if len(line.split()) <= 16)
    is_position_sure = (
        bool(labelled["position"]) or heads_the_text or position == _name_in_a_sentence(lines, "position")
    )
    is_company_sure = bool(labelled["company"]) or _is_surely_the_employer(company, position, lines)
    return PostingHeader(title[:200], company[:200], location[:200], is_position_sure, is_company_sure)


def _is_surely_the_employer(name: str, position: str, lines: list[str]) -> bool:
    """A sentence says so, or it stands with the title at the very top, or at the top and again in a sentence."""
    if not name:
        return False
    top = ["" if _ends_like_a_sentence(line) else line for line in lines[:_TOP_LINES]]
    is_on_top = any(name in line for line in top)
    in_prose = sum(bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line)) for line in lines if len(line.split()) > 8)
    said = _name_in_a_sentence(lines, "company")
    is_with_the_title = bool(position) and all(any(one in line for line in top[:3]) for one in (name, position))
    is_said = bool(said) and (has_phrase(name, said) or has_phrase(said, name))
    return is_said or (is_with_the_title and not said) or (is_on_top and (employer_score(name) == 1 or in_prose > 1))


def _possible_positions(pieces: list[str], lines: list[str]) -> Iterator[str]:
    """The likeliest comes first. Some are empty."""
    for line in lines[:_TOP_LINES]:
        for part in _SEPARATORS.split(line):
            if match := _GENDERS.search(part):
                yield _title_at_the_end(part[: match.start()])
    yield from (piece for piece in pieces if role_score(piece) >= 0.6 and employer_score(piece) < 1)
    for line in lines[:_TOP_LINES]:
        if (match := _WORKLOAD.fullmatch(line)) and role_score(match[1]) >= 0.6:
            yield match[1]
    yield _name_in_a_sentence(lines, "position")
    yield _first_role_in_prose(lines)


def _location(labelled: str, pieces: list[str], lines: list[str]) -> str:
    if locate(labelled) or re.search(r"[A-Z].*[A-Z]|^\S+$", labelled):  # `In person` is no place.
        return labelled
    places = list(filter(_is_a_place, map(_without_remark, pieces)))
    physical_place = next((place for place in places if remote_of([fold(place)]) == "unknown"), "")
    return physical_place or _place_in_a_sentence(lines) or next(iter(places), "")


def without_genders(title: str) -> str:
    return _GENDERS.sub("", title).strip(" ,-–")


def _whole_title(title: str, lines: list[str], company: str) -> str:
    """Add the rest of the title's line, as in `Nurse - Cardiac Care`, unless it is the employer, a place or a term."""
    line = next((one for one in map(without_genders, lines) if title and one.startswith(title)), title)
    rest = line.removeprefix(title).strip(" -–—")
    if not company or company in rest or _is_a_place(_without_remark(rest)) or _is_a_term_of_work(rest):
        return title
    return line if re.fullmatch(r"[^\d.,:!|·•]{1,40}", rest) and not _SEPARATORS.search(f" {rest}") else title


def _title_at_the_end(text: str) -> str:
    """`text` stands before a mark such as `(m/w/d)`. The title is what follows its last label or article."""
    title = re.split(r": |\b(?:eine[n/*]*|als|une?|un\(e\)|Position|poste de|sucht|recrute) ", text)[-1].strip()
    return title if len(title.split()) <= 8 else ""


def _is_a_place(piece: str) -> bool:
    town, comma, _ = piece.partition(",")
    if comma and len(piece.split()) <= 4 and is_place(town) and locate(town):
        return True
    return is_place(re.sub(r"^\d{4,5} | \d{5}$", "", piece))


@cache
def _wording(key: str) -> str:
    return str(shipped_toml(__file__, "header.toml")[key]).replace("\n", "")


def _labelled_values(lines: list[str]) -> dict[str, str]:
    """The position, company and location from lines such as `Company: Acme`. The first of each counts."""
    found = {"position": "", "company": "", "location": ""}
    for line, below in pairwise([*lines, ""]):
        if fold(line) in parse_word_list(_wording("labels_above")) and _is_a_place(_without_remark(below)):
            found["location"] = found["location"] or _without_remark(below)
        label, _, value = re.sub(r"^\W*(\w[\w ]*) [-–] ", r"\1:", line).partition(":")
        if not 0 < len(value.strip()) < 100:
            continue
        value = re.split(r", (?=[a-z\d][^()]*$)", value.strip())[0]
        for key, earlier in found.items():
            if not earlier and fold(label) in parse_word_list(_wording(f"{key}_labels")):
                found[key] = _without_remark(value) if key == "location" else without_genders(value)
    return found


def _top_pieces(lines: list[str]) -> list[str]:
    """What may be names, on the short lines above the first paragraph or section."""
    pieces: list[str] = []
    for line in lines[:_TOP_LINES]:
        if len(line.split()) > 16 or (pieces and is_known_heading(line)):
            break
        parts = _SEPARATORS.split(re.sub(rf"(?i)^(?:{_wording('before_a_title')})\W+", "", line))
        for part in (one for whole in parts for one in _name_apart_from_its_place(whole)):
            piece = without_genders(part.removesuffix(" logo"))
            if part.endswith(",") or ": " in piece or _is_a_greeting(piece) or _ends_like_a_sentence(piece):
                continue
            begins_like_a_name = re.match(r"[A-ZÀ-Þ]|[a-z][A-Z]|\d{4,5} [A-Z]", piece)
            if begins_like_a_name and not re.fullmatch(rf"(?i){_wording('noise')}", piece):
                pieces.append(piece)
    return pieces


def _name_apart_from_its_place(text: str) -> list[str]:
    """As in `Acme Freight, Memphis, TN`."""
    name, _, place = text.partition(", ")
    return [name, place] if ", " in place and is_place(place) and locate(place) and not locate(name) else [text]


def _ends_like_a_sentence(text: str) -> bool:
    return text.endswith(("!", "?", ":")) or (text.endswith(".") and not is_legal_form(text.split()[-1]))


def _company(pieces: list[str], lines: list[str], position: str) -> str:
    text = "\n".join(lines)
    names = [one for one in pieces if _is_a_name(one) and not is_place(_without_remark(one))]
    sure = [one for one in names if employer_score(one) >= 0.7 or text.count(one) > 1]
    possible = [one for one in names if position and not _belongs_to_the_title(one, position, text)]
    possible.sort(key=lambda one: employer_score(one) < 1)
    title_index = next((index for index, line in enumerate(lines) if position in line), 0)
    near_lines = lines[max(title_index - 1, 0) : title_index + 2]
    near_the_title = [one for one in possible if any(one in line for line in near_lines)]
    if best := [one for one in near_the_title if one in sure] or near_the_title or sure:
        return best[0]
    named = _name_in_a_sentence(lines, "company")
    if named and named != position:
        return named
    return possible[0] if possible else _first_employer_in_prose(lines)


def _without_place(company: str) -> str:
    name, _, rest = company.partition(", ")
    return name if is_place(rest) else company


def _is_a_name(piece: str) -> bool:
    """Pay, headings, terms of work and phrases are no names."""
    words, score = piece.split(), employer_score(piece)
    has_a_figure = re.search(r"[$€£₹]|\d\d", piece) or (re.search(r"\b\d+\b", piece) and not score)
    is_a_phrase = len(words) > 7 or (score != 1 and any(word[0].islower() and len(word) > 3 for word in words))
    return not (has_a_figure or is_a_phrase or is_known_heading(piece) or _is_a_term_of_work(piece))


def _is_a_term_of_work(text: str) -> bool:
    return bool(employment_type_in(text)) or remote_of([fold(text)]) != "unknown"


def _belongs_to_the_title(name: str, position: str, text: str) -> bool:
    """Whether it is a second role, a speciality after a dash, a department in a trail of links, or a banner."""
    is_a_speciality = any(f"{position} {dash} {name}" in text for dash in "-–—")
    is_a_department = " " not in name and re.search(rf"[>/] {re.escape(name)}|{re.escape(name)} [>/]", text)
    is_a_banner = name.isupper() and len(name) >= 6 and text.count(name) <= 1
    return bool(role_score(name) or is_a_speciality or is_a_department or is_a_banner)


def _may_be_an_employer(name: str, text: str) -> bool:
    """A single word must also occur in mid-sentence, because its capital may only mark a sentence's start."""
    if fold(name) in parse_word_list(_wording("no_names")) or is_place(name) or spoken_language_in(name):
        return False
    if " " in name or re.search(rf"\b(?:At|Bei|Chez) {re.escape(name)},? (?:we|wir|nous)\b", text):
        return True
    return name.lower() not in text and text.count(name) > 1 and bool(re.search(rf"[a-z,] {re.escape(name)}\b", text))


def _name_in_a_sentence(lines: list[str], key: str) -> str:
    for shape in shipped_toml(__file__, "header.toml")[f"{key}_sentences"]:
        for match in re.finditer(shape.replace("NAME", _NAME), "\n".join(lines), re.MULTILINE):
            name = _without_article(without_genders(match["name"]))
            is_a_role = role_score(name) >= 0.8 and employer_score(name) < 1
            if key == "position" and is_a_role:
                return name
            if key == "company" and not is_a_role and _may_be_an_employer(name, match.string):
                return name
    return ""


def _capitalised_names(lines: list[str]) -> Iterator[re.Match[str]]:
    return re.finditer(_NAME, "\n".join(lines)[:2000])


def _first_role_in_prose(lines: list[str]) -> str:
    """The first job title in the text that is not that of a manager or a colleague."""
    for match in _capitalised_names(lines):
        name = re.sub(r"^(?:As|Als|The|An?) ", "", match["name"])
        before = match.string[: match.start()][-40:]
        is_a_role = role_score(name) == 1 and employer_score(name) < 1 and (" " in name or before.endswith(" "))
        if is_a_role and not re.search(rf"(?i)(?:{_wording('before_another_role')}) (?:\w+ )?$", before):
            return name
    return ""


def _first_employer_in_prose(lines: list[str]) -> str:
    """The first name of several words that is the subject of a sentence, or ends as an employer's does."""
    for match in _capitalised_names(lines):
        name, text = _without_article(match["name"]), match.string
        starts_a_clause = re.search(r"(?:^|\n|[.?!] |\b(?:at|bei der|from) )$", text[: match.start()][-10:])
        is_a_subject = starts_a_clause and re.match(r", |\.?!| (?:in [A-Z]|[a-z]+\b)", text[match.end() :])
        is_a_name = " " in name and not (role_score(name) >= 0.6 or is_place(name) or spoken_language_in(name))
        if is_a_name and (is_a_subject or employer_score(name) >= 0.7) and not _is_a_greeting(name):
            return name
    return ""


def _without_article(name: str) -> str:
    return re.sub(r"^(?:(?:The|Die|Der|Das|La|Le|At|Bei|Chez|Join) |L['’])", "", name)


def _is_a_greeting(text: str) -> bool:
    return bool(re.match(rf"(?i)(?:{_wording('greetings')})\b", text))


def _place_in_a_sentence(lines: list[str]) -> str:
    for match in re.finditer(rf"\b(?:{_wording('before_a_place')}) {_NAME}(?P<area>, [A-Z][\w-]+)?", "\n".join(lines)):
        if re.search(rf"(?i)(?:{_wording('head_office')}) \Z", match.string[: match.start()][-30:]):
            continue
        has_area = match["area"] and is_place(match["name"] + match["area"])
        place = match["name"] + match["area"] if has_area else match["name"]
        if fold(place) not in parse_word_list(_wording("no_names")) and (has_area or locate(place)):
            return place
    return ""


def _without_remark(place: str) -> str:
    """`London (Hybrid)` is London."""
    bare = re.sub(r" ?\(([^()]*)\)$", lambda match: "" if remote_of([fold(match[1])]) != "unknown" else match[0], place)
    return bare or place
