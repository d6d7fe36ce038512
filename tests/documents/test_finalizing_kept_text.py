"""Where we cannot change the text, finalize refuses while it holds what was corrected, deleted or excluded."""

import pytest

from support import MASTER, MASTER_TEXT, PARAGRAPHS, TRACKER

pytestmark = pytest.mark.usefixtures("as_the_person")

SERVICES = "Helped move 12 services to Kubernetes."


def refusal(folder):
    result = folder.finalize()
    assert (result["success"], "status: Reviewed" in folder.read(TRACKER)) == (False, True), result
    return result["error"]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("40%", "4%", "40%"),
        ("12 services", "11 services", "12"),
        ("Northwind", "Southwind", "Northwind"),
        ("Senior Engineer", "Engineer", "Senior Engineer"),
        ("2018 – 2021", "2019 – 2021", "2018 – 2021"),
        (" | +1 555 0100", "", "+1 555 0100"),
        ("Python, Go, SQL", "Python, SQL", "Go"),
        ("to Redis", "to Valkey", "Redis"),
        ("- Wrote SQL reports for the finance team.\n", "", "Wrote SQL reports for the finance team."),
        (SERVICES, f"{SERVICES} <!-- exclude -->", SERVICES),
    ],
)
def test_a_hand_edited_source_is_refused_by_what_it_keeps(folder, old, new, named):
    folder.build()
    folder.edit_source()
    folder.replace(MASTER, old, new)
    folder.build()
    assert f'"{named}' in refusal(folder)


def test_it_passes_once_it_is_mended_or_by_force(any_folder):
    folder = any_folder
    folder.build()
    folder.edit_source()
    folder.replace(MASTER, "40%", "4%")
    folder.build()
    assert all(words in refusal(folder) for words in ('"40%"', folder.source, "`force`"))
    assert folder.run("tailor", "finalize", TRACKER, "--force").returncode == 0
    assert "forced" in folder.ok("get_history")["changes"][0]["summary"]
    folder.ok("undo", force=True)
    folder.replace(folder.source, "by 40", "by 4")
    folder.build()
    assert folder.finalize()["action"] == "finalized"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Wrote SQL", "- Kept 40 ledgers.\n- Wrote SQL"),
        ("Python, Go, SQL", "SQL, Go, Python, Rust"),
        ("## Skills", "## Technical Skills"),
        (SERVICES, f"{SERVICES} <!-- pin -->"),
    ],
)
def test_a_change_that_takes_nothing_back_refuses_nothing(folder, old, new):
    folder.build()
    folder.edit_source()
    folder.replace(MASTER, old, new)
    folder.build()
    assert folder.finalize()["action"] == "finalized"


def test_a_figure_that_another_line_still_has_is_not_held_against_that_line(folder):
    folder.write(MASTER, MASTER_TEXT.replace("Wrote SQL reports", "Wrote 40% of the SQL reports"))
    folder.build()
    folder.replace(MASTER, "latency by 40%", "latency by 4%")
    folder.build()
    folder.edit_source()
    folder.build()
    assert folder.finalize()["action"] == "finalized"


@pytest.mark.parametrize("home", ["job", "paragraphs"])
def test_a_letters_own_words_are_refused_too(folder, home):
    words = "I am proud that checkout got 40% faster with Redis."
    if home == "job":
        folder.ok("tailor_cl", tracker_path=TRACKER, text=words)
    else:
        folder.write(PARAGRAPHS, words)
        folder.ok("generate_cover_letter", tracker_path=TRACKER)
    folder.replace(MASTER, "40%", "4%")
    assert 'cover-letter.pdf still says "40%"' in " ".join(folder.ok("build_all")["warnings"])
    assert 'cover-letter.pdf still says "40%"' in refusal(folder)
    assert folder.finalize(force=True)["action"] == "finalized"


def test_an_edited_copy_is_refused_too(folder):
    copy = folder.ok("export_document", tracker_path=TRACKER, file_type="txt")["path"]
    folder.write(copy, folder.read(copy) + "References on request.")
    folder.replace(MASTER, "555 0100", "555 9999")
    folder.build()
    assert 'Resume.txt still says "+1 555 0100"' in refusal(folder)


def test_a_salutation_and_a_page_number_are_not_taken_for_what_was_deleted(folder):
    folder.write(MASTER, f"{MASTER_TEXT}\n## Other\n- Praised by Jane Doe, Manager at Globex\n- Final grade 1.1\n")
    folder.build()
    folder.ok("generate_cover_letter", tracker_path=TRACKER)
    folder.write(MASTER, MASTER_TEXT)
    folder.build()
    folder.write(folder.source, folder.read(folder.source) + "\n\n1/1\n")
    folder.build()
    assert folder.finalize()["success"]
