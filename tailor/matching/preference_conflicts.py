"""Whether a posting goes against the search preferences. What it does not say is no reason to leave it out."""

from tailor.career.preferences import Preferences
from tailor.jobs.importing.new_job import NewJob
from tailor.language.gazetteer import countries_in, locate, split_places, union_named
from tailor.language.money import PERIODS_IN_A_YEAR
from tailor.language.places import is_area
from tailor.language.tokens import LANGUAGES, language_of, search_words, stem
from tailor.language.words import fold, has_phrase

_NEARBY_KM = 50
_RULED_OUT = {"only": ("hybrid", "onsite"), "hybrid": ("onsite",), "no": ("remote",)}
_OWN_NAMES = {"deutsch": "german", "englisch": "english", "francais": "french", "anglais": "english"}


def conflict_with(posting: NewJob, preferences: Preferences) -> str:
    """The first that it goes against: `role`, `remote`, `place`, `pay` or `language`. Else empty."""
    title = _stems(posting.position)
    if preferences.roles and not any(_stems(role) <= title for role in preferences.roles):
        return "role"
    remote, salary = posting.remote_and_salary()
    if remote in _RULED_OUT.get(preferences.remote, ()):
        return "remote"
    is_tied_to_a_place = posting.location and remote != "remote"
    if is_tied_to_a_place and preferences.places and not is_near(posting.location, preferences.places):
        return "place"
    floor = preferences.pay_floor
    if floor and salary and salary.max and salary.yearly:
        is_comparable = floor.currency in (None, salary.currency)
        if is_comparable and salary.yearly[1] < floor.amount * PERIODS_IN_A_YEAR[floor.period]:
            return "pay"
    spoken = {LANGUAGES.get(name, _OWN_NAMES.get(name, name)) for name in map(fold, preferences.languages)}
    is_foreign = spoken and posting.description and LANGUAGES[language_of(posting.description)] not in spoken
    return "language" if is_foreign else ""


def _stems(text: str) -> set[str]:
    return {stem(word, "en") for word in search_words(text)}


def is_near(location: str, places: list[str]) -> bool:
    """A job that names only a country or a region may be in any of its towns."""
    for wanted in places:
        home = locate(wanted)
        for place in split_places(location):
            town = locate(place, home)
            is_inside = (
                not (home and town)
                and _countries(wanted) & _countries(place)
                and (not home or is_area(place) or union_named(place))
            )
            is_close = home and town and home.km_to(town) < _NEARBY_KM
            if is_inside or is_close or has_phrase(place, wanted):
                return True
    return False


def _countries(place: str) -> set[str]:
    return countries_in(place) | union_named(place)
