"""What is read from a posting's words."""

from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tailor.jobs.importing.links import identify_link, read_link
from tailor.jobs.posting.details import Details
from tailor.jobs.posting.header import PostingHeader, read_header
from tailor.language.money import PERIODS_IN_A_YEAR, Salary, read_salary
from tailor.language.vocabulary import load_vocabulary
from tailor.matching.requirements.conditions import circumstances_of, conditions_of


def details(text, position="Engineer"):
    return Details(position, "", text)


@pytest.mark.parametrize(
    ("typed", "salary"),
    [
        ("€52.000 - €61.000", Salary(52000, 61000, "EUR")),
        ("CHF 95'000", Salary(95000, 95000, "CHF")),
        ("$95,000+", Salary(95000, None, "USD")),
        ("CA$90k to 110k", Salary(90000, 110000, "CAD")),
        ("$1,500 per week", Salary(1500, 1500, "USD", "week")),
        ("$38.50 - $52.75 an hour", Salary(38.5, 52.75, "USD", "hour")),
        ("45 000 € brut par an", Salary(45000, 45000, "EUR", "year")),
        ("40k€/an", Salary(40000, 40000, "EUR", "year")),
        ("up to £48-55k a year", Salary(48000, 55000, "GBP", "year")),
        ("bis zu 4.200 EUR im Monat", Salary(None, 4200, "EUR", "month")),
        ("Competitive", None),
        ("Competitive, with a 401(k) match", None),
    ],
)
def test_pay(typed, salary):
    assert details(f"Salary: {typed}").salary("") == salary


@pytest.mark.parametrize(
    "text", ["We raised $14M last year.", "A $10,000 sign-on bonus.", "You get a learning budget of €1,500 per year."]
)
def test_other_money_is_not_pay(text):
    assert details(text).salary("") is None


amounts = st.integers(1, 10**7)


@given(amounts, amounts, st.sampled_from(["EUR", "USD", "CHF"]), st.sampled_from([None, *PERIODS_IN_A_YEAR]))
def test_pay_reads_back_as_it_is_written(low, more, currency, period):
    for salary in (Salary(low + 999, low + 999 + more, currency, period), Salary(low, None, currency, period)):
        assert read_salary(str(salary)) == salary


@pytest.mark.parametrize(
    ("text", "remote"),
    [
        ("This is not a remote role.", "onsite"),
        ("Remote\nThis is a hybrid job.", "hybrid"),
        ("You spend three days a week in the office.", "hybrid"),
        ("This position is fully remote.", "remote"),
        ("Homeoffice ist leider nicht möglich.", "onsite"),
        ("You will build pipelines.", "unknown"),
        ("You run our hybrid cloud and our remote monitoring.", "unknown"),
    ],
)
def test_remote(text, remote):
    assert details(text).remote == remote


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("You have 5+ years of experience.", 5),
        ("Requirements\n- three to five years in audit", 3),
        ("Mindestens 4 Jahre Berufserfahrung.", 4),
        ("We were founded 12 years ago.", None),
        ("You must be at least 18 years old.", None),
        ("Nice to have\n- 3 years of experience with Rust", None),
    ],
)
def test_years_wanted(text, years):
    said = details(text).years
    assert (said and said.value) == years


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Data Engineer\nGlobex Inc.\nAustin, TX\n\nYou build.", ("Data Engineer", "Globex Inc.", "Austin, TX")),
        ("# Staff Nurse at Elm Clinic\nLocation: Leeds (Hybrid)", ("Staff Nurse", "Elm Clinic", "Leeds")),
        (
            "Hi Sam,\n\nBlue Heron Labs is hiring a Data Analyst in Denver.",
            ("Data Analyst", "Blue Heron Labs", "Denver"),
        ),
        ("Koch (m/w/d)\n\nDie Adler Hotel GmbH sucht Sie in Kassel.", ("Koch", "Adler Hotel GmbH", "Kassel")),
        (
            "Die Alpenfrisch AG ist ein Betrieb mit Sitz in Olten. Per 1. März 2027 suchen wir für uns eine/n\n\n"
            "Teamleiter/in Logistik 80-100%\n\nDeine Aufgaben",
            ("Teamleiter/in Logistik", "Alpenfrisch AG", "Olten"),
        ),
        ("Some travel is needed. Korean helps. You report to the Finance Director.", ("", "", "")),
    ],
)
def test_names(text, header):
    assert astuple(read_header(text))[:3] == astuple(PostingHeader(*header))[:3]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("We are not in a position to sponsor right now.", ["visa"]),
        ("You must be authorized to work in the US.", ["visa"]),
        ("Visa sponsorship is available.", []),
        ("A car is not required, and we can sponsor visas.", []),
        ("Fluent German is required.", ["language"]),
        ("German is a plus.", []),
        ("No visa? No problem, we sponsor.", []),
        ("You must supervise licensed practical nurses.", []),
        ("You must care for Russian and Polish speaking patients.", []),
        ("Das Steuerberaterexamen ist zwingend erforderlich.", ["licence"]),
        ("Verhandlungssichere Deutschkenntnisse setzen wir voraus.", ["language"]),
        ("You must hold an active RN license.", ["licence"]),
        ("An active Top Secret clearance is required.", ["clearance"]),
        ("You must live in Texas.", ["place"]),
    ],
)
def test_hard_requirements(text, kinds):
    posting = details(f"You build things. {text}")
    found = [*circumstances_of(posting, ""), *conditions_of(posting, load_vocabulary())]
    assert [(one.kind, one.quote) for one in found] == [(kind, text) for kind in kinds]


PIECES = [
    "$",
    "€",
    "5",
    "90k",
    "1,000",
    " - ",
    "years",
    "of experience",
    "remote",
    "not",
    "at",
    "(m/w/d)",
    "\n",
    " ",
    "# ",
]
PIECES += ["Engineer", "Acme GmbH", "Location:", "must", "German", "C++", ",", ".", "(", "- ", "or", "ß", "İ"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map(" ".join))
def test_nothing_is_read_that_the_text_lacks(text):
    read, squeezed = details(text), "".join(text.replace("*", "").split())
    for name in astuple(read_header(text))[:3]:
        assert set(name) - {" ", "*"} <= set(squeezed)
    salary = read.salary("")
    assert not salary or any(map(str.isdigit, text))
    assert not read.years or read.years.quote in [one.text for one in read.sentences]
    assert all(read.skills(load_vocabulary(), ""))
    assert all(one.quote for one in conditions_of(read, load_vocabulary()))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("https://a.example/jobs/7", "http://www.A.example/jobs/7/?utm_source=x&ref=y#top", True),
        ("https://a.example/careers?gh_jid=1", "https://a.example/careers?gh_jid=2", False),
        ("https://a.example/view?id=1&lang=en", "a.example/view?lang=en&id=1", True),
        ("https://a.example/careers#job-1", "https://a.example/careers#job-2", False),
        ("https://a.example/#/job/1", "https://a.example/#/job/2", False),
        ("https://boards.greenhouse.io/acme/jobs/5", "https://job-boards.greenhouse.io/acme/jobs/5?gh_src=x", True),
        ("https://www.linkedin.com/jobs/view/cook-at-x-123", "https://de.linkedin.com/jobs/?currentJobId=123", True),
    ],
)
def test_addresses_of_one_posting(one, other, same):
    assert (identify_link(one) == identify_link(other)) is same


@given(st.text("ab/?&=#%.7é@:", max_size=25))
def test_a_kept_address_is_the_same_posting(rest):
    link = read_link(f"https://user:secret@jobs.example/{rest}")
    assert identify_link(link.shown) == link.identity
    assert "secret" not in link.shown
