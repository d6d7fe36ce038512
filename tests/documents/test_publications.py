import re

import pytest

from cvs import PLAIN, read
from support import MASTER, MASTER_TEXT, TRACKER, note

AUTHORS = "Ada Example, Bo Other, Cy Third"
LAYOUTS = {
    "entries": "### {title} | 2020\n{authors}\n\n{venue}\n",
    "bullets of entries": "### {title} | 2020\n- {authors}\n- {venue}\n",
    "sub-bullets": "- {title}, 2020\n  - {authors}\n  - {venue}",
    "paragraphs": "{title}, 2020\n\n{authors}\n\n{venue}\n",
}
WHOLE = rf"On Queues (\d+),? 2020\W+{AUTHORS}\W+Redis Days \1\b"


def with_publications(folder, layout, count, section="Publications", suffix=""):
    cited = (
        LAYOUTS[layout].format(title=f"On Queues {n}", authors=AUTHORS, venue=f"Redis Days {n}{suffix}")
        for n in range(count)
    )
    folder.write(MASTER, "\n".join([MASTER_TEXT, f"## {section}", *cited]))
    folder.write(TRACKER, note(description="Requirements:\n- Redis"))


def whole_citations(text):
    whole = len(re.findall(WHOLE, text))
    assert [text.count(piece) for piece in ("On Queues", AUTHORS, "Redis Days")] == [whole] * 3
    return whole


@pytest.mark.parametrize("layout", ["entries", "bullets of entries", "sub-bullets"])
def test_a_full_page_has_only_whole_citations(folder, layout):
    with_publications(folder, layout, 25)
    assert folder.build()["pages"] == 1
    assert 3 < whole_citations(folder.text()) < 25


@pytest.mark.parametrize(("count", "printed"), [(2, 2), (25, 0)])
def test_citations_in_loose_pieces_print_all_or_none(folder, count, printed):
    with_publications(folder, "paragraphs", count)
    assert whole_citations(folder.built()) == printed


def test_paragraphs_that_are_whole_citations_are_chosen_one_by_one(folder):
    cited = (f"On Queues {n}, 2020. {AUTHORS}. Redis Days {n}.\n" for n in range(60))
    folder.write(MASTER, "\n".join([MASTER_TEXT, "## Publications", *cited]))
    assert 3 < whole_citations(folder.built()) < 60


@pytest.mark.parametrize(("above", "mark"), [("### Journal articles", "- "), ("Selected papers:\n", "\n")])
def test_citations_under_a_heading_or_an_introduction_are_chosen_one_by_one(folder, above, mark):
    cited = (f"{mark}On Queues {n}, 2020. {AUTHORS}. Redis Days {n}." for n in range(60))
    folder.write(MASTER, "\n".join([MASTER_TEXT, "## Publications", above, *cited]))
    assert 3 < whole_citations(folder.built()) < 60


def test_a_role_that_mentions_a_preprint_is_no_publication(folder):
    notes = (f"- Kept notebook {n}{', and then filed it with care' * 9}." for n in range(20))
    role = ["## Research", "### Researcher | MIT | 2013 – 2015", "- Tuned Redis: arXiv:2001.12345.", *notes]
    folder.write(MASTER, "\n".join([MASTER_TEXT, *role]))
    assert "Tuned Redis" in folder.built()


def test_a_doi_marks_a_citation_under_any_title(folder):
    with_publications(folder, "entries", 25, section="Other things", suffix=", doi:10.1234/queues")
    assert 3 < whole_citations(folder.built()) < 25


def test_including_one_line_brings_its_citation_and_so_does_a_new_line(folder, snapshot):
    with_publications(folder, "entries", 25)
    before = whole_citations(folder.built())
    folder.ok("tailor_cv", tracker_path=TRACKER, include=[snapshot.id("Redis Days 24")])
    assert whole_citations(folder.text()) == before + 1
    folder.replace(MASTER, "Redis Days 24", "Redis Days 24\n\nWith an erratum")
    assert "Redis Days 24 With an erratum" in folder.built()


def test_ticking_a_publication_brings_all_of_it(folder, snapshot):
    with_publications(folder, "entries", 25)
    before = whole_citations(folder.built())
    snapshot.call("set_selection", id=snapshot.id("Publications"), add=[snapshot.id("On Queues 24")])
    assert whole_citations(folder.built()) == before + 1


def test_publications_beside_a_column_of_dates_are_read_as_entries():
    row = "[July 202{n}], [*On Queues of Kind {n}* \\ _Ada Example_, Bo Other \\ #text(blue)[10.1234/q{n}] (QCon)],"
    rows = "".join(row.format(n=n) for n in range(2))
    (section,) = read(f"{PLAIN}= Publications\n#grid(columns: (70pt, 1fr), gutter: 12pt, {rows})")["other_sections"]
    assert [(entry["title"], entry["bullets"]) for entry in section["entries"]] == [
        (f"On Queues of Kind {n}", ["Ada Example, Bo Other", f"10.1234/q{n} (QCon)"]) for n in range(2)
    ]
