import pytest
from hypothesis import given
from hypothesis import strategies as st

from tailor.language.dates import find_period
from tailor.language.inline import Span, parse_inline, plain
from tailor.language.printed_dates import printed_period


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("2021", "2021", "2021"),
        ("2019-09", "2019-09", "2019-09"),
        ("Summer 2018", "2018", "2018"),
        ("2014-2018", "2014", "2018"),
        ("2019–21", "2019", "2021"),
        ("2019-09-2021-03", "2019-09", "2021-03"),
        ("Jan – Mar 2020", "2020-01", "2020-03"),
        ("Sept. 2019 to date", "2019-09", "present"),
        ("01.04.2016 bis 30.09.2020", "2016-04", "2020-09"),
        ("seit März 2022", "2022-03", "present"),
        ("août 2015 à déc. 2016", "2015-08", "2016-12"),
        ("Q3 2020", "2020", "2020"),
        ("Jan '21 – Mar ’22", "2021-01", "2022-03"),
        ("06/19 – 11/21", "2019-06", "2021-11"),
        ("seit 10/21", "2021-10", "present"),
        ("Jun-2020 to Till Date", "2020-06", "present"),
        ("03 – 08/2020", "2020-03", "2020-08"),
        ("04/03/2019 – 12/31/2020", "2019-04", "2020-12"),
        ("1st March 2020 – June 5, 2021", "2020-03", "2021-06"),
        ("2022 – Expected May 2026", "2022", "2026-05"),
        ("2019/2020", "2019", "2020"),
    ],
)
def test_a_period_keeps_its_precision(typed, start, end):
    period, *_ = find_period(f"Nurse | {typed}")
    assert (period.typed, period.start, period.end) == (typed, start, end)


@pytest.mark.parametrize(
    ("typed", "language", "printed"),
    [
        ("2021-03 - present", "en", "Mar 2021 – Present"),
        ("2021-03 – heute", "de", "03/2021 – heute"),
        ("2010-11", "en", "2010-11"),
        ("2008-09 – 2010-11", "en", "2008-09 – 2010-11"),
        ("2008-06 – 2008-09", "en", "Jun 2008 – Sep 2008"),
    ],
)
def test_iso_months_print_as_a_reader_expects(typed, language, printed):
    assert printed_period(typed, language) == printed


@given(
    st.lists(st.sampled_from(["2020", "03", "13", "-", " – ", "/", ".", " ", "May", "now", "seit "]), max_size=9).map(
        "".join
    )
)
def test_a_period_is_always_well_formed(text):
    if found := find_period(text):
        period, start, end = found
        assert text[start:end] == period.typed
        assert all(
            date == "present" or (date[:4].isdigit() and date[5:] <= "12") for date in (period.start, period.end)
        )


def test_markup_becomes_spans():
    assert parse_inline("a **b *c*** `d` [e](example.com)").spans == (
        Span("a "),
        Span("b ", bold=True),
        Span("c", bold=True, italic=True),
        Span(" "),
        Span("d", code=True),
        Span(" "),
        Span("e", link="https://example.com"),
    )


@pytest.mark.parametrize(
    "text", ["2*3*4", "snake_case_name", "items[i](x)", "[x](javascript:go)", r"C:\{dir}", "<b> &amp;"]
)
def test_what_only_looks_like_markup_stays(text):
    assert plain(text) == text


@given(st.text("ab1 *_`[]()<>\\", max_size=30))
def test_no_letter_is_lost(text):
    assert [c for c in plain(text) if c.isalnum()] == [c for c in text if c.isalnum()]
