import pytest

from tailor.language.gazetteer import countries_in, locate


@pytest.mark.parametrize(
    ("place", "possible", "likeliest"),
    [
        ("Tinyville, CA 94588", "US", "US"),
        ("12 Elm St, Tinyville, DE 19901", "US", "US"),
        ("Tinyville, CA, US", "US", "US"),
        ("Tinyville, ON, CA", "CA", "CA"),
        ("Tinyville, WA, Australia", "AU", "AU"),
        ("Tinyville, CA", "CA US", "US"),
        ("Tinyville, Georgia", "GE US", "US"),
        ("Kleindorf, DE", "DE US", "DE"),
        ("Richmond, CA", "US", "US"),
        ("Richmond, BC, CA", "CA", "CA"),
        ("London, CA", "CA", "CA"),
        ("Pune, IN", "IN", "IN"),
        ("Remote, US or CA", "CA US", "CA US"),
        ("Remote (US, CA)", "CA US", "CA US"),
        ("Anywhere in the Americas, US/CA", "CA US", "CA US"),
    ],
)
def test_a_code_of_both_a_state_and_a_country_is_told_by_the_rest_of_the_address(place, possible, likeliest):
    assert countries_in(place) == set(possible.split())
    assert countries_in(place, guess=True) == set(likeliest.split())


def test_of_towns_with_one_name_the_named_states_is_found():
    assert [locate(place).state for place in ("Portland, ME", "Portland, Oregon", "Richmond, CA")] == ["ME", "OR", "CA"]
