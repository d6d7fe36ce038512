"""Where a place is, from an offline list of the world's towns."""

import gzip
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from tailor.language.words import fold, parse_word_list
from tailor.workspace.package_data import shipped_toml

Area = tuple[str, str]
"""A country's code, and a US state's code or an empty string."""

_EARTH_RADIUS_KM = 6371
_CODES_WITH_OTHER_MEANINGS = ("CT", "DC", "ID", "IN", "MA", "MD", "MS", "MT", "OR", "PA", "SC", "VA")
_PARTS = re.compile(r"[,;/()|]| [-–] | (?:or|and|oder|und|ou|et) ")
_ZIP_CODE = re.compile(r"\b[A-Z]{2},? \d{5}\b")
_CAPITALIZED = re.compile(r"(?<!^)\b[A-ZÀ-Þ][\w.-]+(?: [A-ZÀ-Þ][\w.-]+){0,2}(?:, [A-Z]{2}\b)?|^[A-Z].*$(?<![.!])")
_NOISE = re.compile(r"\b(?:\w*\d\w*|greater|area|metro|raum|region|city centre|cedex|in|the)\b")


@dataclass(frozen=True)
class Town:
    name: str
    country: str
    state: str
    latitude: float
    longitude: float

    def km_to(self, other: "Town") -> float:
        """The distance as the crow flies."""
        a, b, across = map(math.radians, (self.latitude, other.latitude, self.longitude - other.longitude))
        cosine = math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(across)
        return _EARTH_RADIUS_KM * math.acos(min(cosine, 1))

    def is_in(self, areas: set[Area]) -> bool:
        return (self.country, "") in areas or (self.country, self.state) in areas


@lru_cache(maxsize=4096)
def locate(place: str, near: Town | None = None) -> Town | None:
    """Where towns share a name, the named state or country decides, then closeness to `near`, then size."""
    parts = list(enumerate(_parts(place)))
    if re.match(r"\s*\d|.*\d,", place):  # In a street address, the town comes last.
        parts.reverse()
    areas = _areas_by_part(place)
    likelier = {area for found in _areas_by_part(place, guess=True) for area in found}
    for index, part in parts:
        if areas[index] and (index > 0 or part not in parse_word_list(shipped_toml(__file__, "places.toml")["cities"])):
            continue  # This part names only a country or a state.
        named = {area for at, found in enumerate(areas) if at != index for area in found}
        towns = [town for town in _towns_named(part) if not named or town.is_in(named)]
        towns = [town for town in towns if (town.country, town.state) in likelier & named] or towns
        if towns:
            return next((town for town in towns if near and town.km_to(near) < 150), towns[0])
    return None


def split_places(location: str) -> list[str]:
    """The first ten of a job's places, as in `Berlin; Bonn or Köln`."""
    return re.split(r"[;|]| or | / ", location)[:10]


def countries_in(text: str, *, guess: bool = False) -> set[str]:
    """The codes of the countries that a place names, by their own names, their regions or their towns.

    The `CA` after an unknown town gives Canada and the United States, or with `guess` the likelier one.
    """
    if town := locate(text):
        return {town.country}
    return {country for found in _areas_by_part(text, guess=guess) for country, _ in found}


def union_named(place: str) -> set[str]:
    """The countries of a region such as `Europe` or `DACH`, if the place is one."""
    unions = shipped_toml(__file__, "areas.toml")["unions"].items()
    return {code for names, codes in unions if fold(place) in parse_word_list(names) for code in codes.split()}


def states_in(text: str, *, with_codes: bool = False) -> set[Area]:
    """The US states whose names the text spells out. A code counts only if it is no usual word or credential."""
    words = fold(text).split()
    names = [name for at in range(len(words)) for size in (1, 2, 3) if len(name := " ".join(words[at : at + size])) > 3]
    if with_codes:
        names += [code.lower() for code in re.findall(r"\b[A-Z]{2}\b", text) if code not in _CODES_WITH_OTHER_MEANINGS]
    return {area for name in names for area in _areas().get(name, []) if area[1]}


def areas_named(sentence: str, near: Town | None) -> tuple[set[Area], list[Town]]:
    """The countries or states, and the towns, among a sentence's words with capitals."""
    areas: set[Area] = set()
    towns = []
    for match in _CAPITALIZED.finditer(sentence[:500]):
        name = match[0].removesuffix("-based")
        if found := _areas().get(fold(name.replace(".", ""))):
            may_be_a_country = len(name) > 2 or name in ("US", "UK", "EU")
            areas.update((country, state) for country, state in found if state or may_be_a_country)
        elif town := locate(name, near):
            towns.append(town)
        else:
            areas.update((country, "") for country in countries_in(name))
    return areas, towns


def _areas_by_part(place: str, *, guess: bool = False) -> list[list[Area]]:
    """The areas that each part may name. In an address, the other parts decide between a US state and a country."""
    parts = _parts(place)
    found = [_areas().get(part, []) for part in parts]
    has_a_town = any(not areas and part != "remote" for part, areas in zip(parts, found, strict=True))
    if not has_a_town or len(split_places(place)) > 1 or "/" in place:
        return found
    sure = {areas[0][0] for areas in found if len(set(areas)) == 1}
    if _ZIP_CODE.search(place):
        sure.add("US")
    if guess and not sure:
        codes = parse_word_list(shipped_toml(__file__, "areas.toml")["likelier_than_a_state"]).intersection(parts)
        sure = {code.upper() for code in codes} or {"US"}
    for index, areas in enumerate(found):
        if any(state for _, state in areas):
            found[index] = [area for area in areas if area[0] in sure] or areas
    return found


def _parts(place: str) -> list[str]:
    parts = []
    for typed in _PARTS.split(place[:200]):
        part = " ".join(_NOISE.sub("", fold(typed.replace(".", ""))).split()) or fold(typed)
        if part:
            parts.append(_spell_out_saint(part))
    return parts


def _spell_out_saint(name: str) -> str:
    return f"saint {name[3:]}" if name.startswith("st ") else name


def _towns_named(name: str) -> Iterator[Town]:
    for line in _towns().get(name, ()):
        names, country, state, latitude, longitude = line.split("\t")
        yield Town(names.partition("|")[0], country, state, float(latitude), float(longitude))


@cache
def _towns() -> dict[str, list[str]]:
    """The lines of the towns with each name, the largest town first."""
    towns = defaultdict(list)
    for line in gzip.decompress(Path(__file__).with_name("towns.tsv.gz").read_bytes()).decode().split("\n")[1:]:
        for name in line.partition("\t")[0].split("|"):
            towns[_spell_out_saint(name)].append(line)
    return towns


@cache
def _areas() -> dict[str, list[Area]]:
    """Countries, states and regions by their folded names."""
    from babel import localedata

    areas: dict[str, list[Area]] = defaultdict(list)
    for language in ("en", "de", "fr"):
        # `babel.Locale` gives the same names, but first merges all the other data of the language, which is slow.
        for code, name in localedata.load(language, merge_inherited=False)["territories"].items():
            if code.isalpha() and code not in ("EU", "EZ", "UN", "ZZ", "QO"):
                areas[fold(name)].append((code, ""))
                areas[code.lower()].append((code, ""))
    table = shipped_toml(__file__, "areas.toml")
    for code, name in table["us_states"].items():
        for spelling in (code, name):
            areas[fold(spelling)].append(("US", code))
    for code, names in table["of_countries"].items():
        for name in parse_word_list(names):
            areas[name].append((code, ""))
    for name, codes in table["unions"].items():
        for spelling in parse_word_list(name):
            areas[spelling] += [(code, "") for code in codes.split()]
    return dict(areas)
