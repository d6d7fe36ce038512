"""A correction reaches every document that is not sent, or that document names what it keeps."""

import pytest

from support import LETTER, MASTER, MASTER_TEXT, PDF, PERSON, TRACKER, note

LATENCY = "Cut checkout latency by 40% by moving hot paths to Redis."


@pytest.fixture(autouse=True)
def _as_the_person(folder):
    folder.actor = PERSON


def letter(folder):
    reply = folder.ok("generate_cover_letter", tracker_path=TRACKER)
    return folder.text(LETTER), " ".join(reply["warnings"])


def edit_the_letter(folder, text):
    request = {"parent_id": "letter-body", "kind": "paragraph", "data": {"text": text}, "active": True}
    folder.ok("create_node", tracker_path=TRACKER, document="cover_letter", **request)


def test_an_edited_letter_follows_a_title_and_an_employer_through_several_corrections(folder):
    edit_the_letter(folder, "Northwind taught me to be a Senior Engineer.")
    folder.replace(MASTER, "Senior Engineer | Northwind", "Engineer | Northwind & Co")
    text, _ = letter(folder)
    assert "Northwind & Co taught me to be a Senior Engineer." in text
    assert "As an Engineer at Northwind & Co, I cut" in text
    edit_the_letter(folder, "I keep bees.")
    folder.replace(MASTER, "Engineer | Northwind & Co", "Lead Engineer | Northwind & Co Ltd")
    text, _ = letter(folder)
    assert "As a Lead Engineer at Northwind & Co Ltd, I cut" in text
    assert "Northwind & Co Ltd taught me" in text and "I keep bees." in text


def test_other_names_that_hold_a_corrected_employers_stay(folder):
    folder.write(TRACKER, note("Northwind Foods"))
    folder.replace(MASTER, "Contoso", "Northwind Labs")
    request = {"tracker_path": TRACKER, "text": "I was at Northwind Labs, am at Northwind and like Northwind Foods."}
    folder.ok("tailor_cl", **request)
    folder.replace(MASTER, "| Northwind |", "| Zeta |")
    text = folder.text(folder.ok("generate_cover_letter", tracker_path=TRACKER)["pdf_path"])
    assert "at Northwind Labs, am at Zeta and like Northwind Foods." in text


def test_an_edited_letter_names_a_role_that_is_gone_and_a_sent_one_stays(folder):
    edit_the_letter(folder, "I keep bees.")
    sent, _ = letter(folder)
    folder.replace(MASTER, "Senior Engineer | Northwind | Toronto | 2021-03", "Senior Engineer | Inn | Toronto | 2022")
    assert 'names "Senior Engineer, Northwind", which the profile no longer has' in letter(folder)[1]
    folder.ok("update_tracker_status", tracker_path=TRACKER, target_status="Applied")
    folder.replace(MASTER, "Inn | Toronto | 2022", "Southwind | Toronto | 2021-03")
    assert letter(folder)[0] == sent


def test_a_birth_date_follows_into_an_edited_resume_and_a_further_language(folder, quarry, snapshot):
    folder.write(MASTER, MASTER_TEXT + "\n## Personal Details\n- Date of birth: 14.03.1986\n- Marital status: single\n")
    folder.write(TRACKER, note(format="germany"))
    snapshot.reword("SQL reports", "Wrote SQL reports.")
    left = str(folder.ok("add_language", language="de")["untranslated"])
    assert ("single" in left, "1986" in left) == (True, False)
    quarry.reword("Date of birth", "Date of birth: 14.03.1987")
    folder.build()
    assert "Date of birth: 14.03.1987" in folder.text(PDF)
    german = folder.ok("generate_resume", tracker_path=TRACKER, language="de")["pdf_path"]
    assert "Geburtsdatum: 14.03.1987" in folder.text(german)
    assert "1987" not in folder.text(folder.ok("generate_resume", tracker_path=TRACKER, format="us")["pdf_path"])


def test_an_edited_resume_names_a_line_that_the_quarry_has_reworded(folder, quarry, snapshot):
    snapshot.reword("SQL reports", "Wrote SQL reports.")
    quarry.reword("latency", LATENCY.replace("40", "30"))
    assert 'the quarry now says "Cut checkout latency by 30%' in " ".join(folder.build()["warnings"])


@pytest.mark.parametrize("translation", [None, "Latenz mit Redis um 40 % gesenkt."])
def test_a_figure_that_is_corrected_in_the_first_quarry_outdates_the_others(folder, quarry, translation):
    def outdated(*texts):
        translations = [{"id": quarry.id("latency"), "text": text} for text in texts if text]
        left = folder.ok("translate", language="de", translations=translations)["untranslated"]
        return [one["text"] for one in left if one["state"] == "outdated"]

    folder.write(TRACKER, note(document_language="de"))
    assert outdated(translation) == []
    folder.build()
    quarry.reword("latency", corrected := LATENCY.replace("40", "30"))
    assert outdated() == [corrected]
    said = f'the English one now says "{corrected}"'
    assert said in " ".join(folder.build()["warnings"])
    assert said in letter(folder)[1]
    assert said in " ".join(folder.ok("finalize_resume_batch", items=[{"tracker_path": TRACKER}])["warnings"])
    assert outdated("Latenz mit Redis um 30 % gesenkt.") == []
    quarry.reword("latency", "Cut latency by 30%.")
    assert "now says" not in " ".join(folder.build()["warnings"])
