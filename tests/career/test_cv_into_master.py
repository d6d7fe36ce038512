"""Beside a master resume, a merged CV prints nothing by itself."""

import json

import pytest

from cvs import HEAD, PLAIN, pdf
from support import MASTER, MASTER_TEXT

pytestmark = pytest.mark.usefixtures("as_the_person")

TUTOR = "\n*Tutor*, Fabrikam, Hull #h(1fr) 2012 – 2014\n- Taught chess to 30 pupils.\n"
FIRST = PLAIN.replace("= Education", f"{TUTOR}= Education") + "= Certifications\n- Forklift licence\n"
SECOND = f"{HEAD}= Experience\n*Cook*, Tailspin, Hull #h(1fr) 2010 – 2011\n- Made soup.\n"
STRANGER = "#text(20pt)[Bo Other] \\ bo\\@example.org\n= Experience\n*Nurse*, Mercy Hospital #h(1fr) 2015 – 2017"
WITH_A_BULLET = PLAIN.replace("- Wrote SQL", "- Trained five new colleagues.\n- Wrote SQL")


def merge(folder, body):
    return folder.ok("build_profile", cv_path=folder.write("in/cv.pdf", pdf(body)))


def test_what_it_adds_is_written_as_one_change_that_can_be_undone(folder):
    reply = merge(folder, FIRST)
    assert {"Taught chess to 30 pupils.", "Terraform", "Forklift licence"} <= set(reply["written"])
    changed = set(MASTER_TEXT.split("\n")) - set(folder.read(MASTER).split("\n"))
    assert changed == {"### Analyst | Contoso | Ottawa | 2018 – 2021"} and "06/2018 – 02/2021" in folder.read(MASTER)
    assert all(words in folder.built() for words in ("Fabrikam", "Terraform", "Forklift"))
    assert folder.ok("undo")["undone"] == reply["change_id"]
    assert ("Fabrikam" in folder.built(), folder.read(MASTER)) == (False, MASTER_TEXT)


def test_what_is_then_deleted_from_the_master_resume_is_gone_and_no_merge_brings_it_back(folder):
    merge(folder, FIRST)
    folder.build()
    folder.write(MASTER, deleted := MASTER_TEXT.replace(" | +1 555 0100", ""))
    for _ in range(2):
        texts = folder.built() + str(folder.ok("get_profile")["profile"]) + str(folder.ok("export_json_resume"))
        assert [words for words in ("Fabrikam", "chess", "Terraform", "Forklift", "0100") if words in texts] == []
        assert merge(folder, FIRST + "\n#v(1pt)")["written"] == []
    assert folder.read(MASTER) == deleted


def test_a_later_cv_takes_nothing_away(folder):
    merge(folder, FIRST)
    merge(folder, SECOND)
    assert all(words in folder.built() for words in ("Northwind", "Fabrikam", "Tailspin", "Terraform", "Forklift"))


def test_another_persons_cv_that_is_rejected_changes_nothing(folder):
    merge(folder, FIRST)
    before = folder.built(), folder.read(MASTER)
    (question,) = merge(folder, STRANGER)["review_required"]
    assert (folder.built(), folder.read(MASTER)) == before
    assert folder.ok("apply_overrides", values={question["field"]: "Ada Example"})["status"] == "final"
    assert (folder.built(), folder.read(MASTER), folder.build()["warnings"]) == (*before, [])


def test_a_file_that_cannot_be_read_changes_nothing(folder):
    merge(folder, FIRST)
    folder.write("bad.pdf", b"%PDF-1.4")
    before = folder.files()
    assert "bad.pdf" in folder.refused("build_profile", cv_path="bad.pdf")
    assert folder.files() == before


def test_a_new_bullet_for_a_known_role_is_offered_and_added_with_one_step(folder):
    folder.write("cv.pdf", pdf(WITH_A_BULLET))
    shown = folder.run("tailor", "build-profile", "--cv", "cv.pdf").stdout
    (offer,) = folder.ok("get_profile")["offered"]
    assert (offer["under"], offer["id"] in shown, "Trained" in folder.built()) == ("Analyst, Contoso", True, False)
    assert folder.run("tailor", "build-profile", "--accept", offer["id"]).returncode == 0
    assert "finance team.\n- Trained five new colleagues.\n" in folder.read(MASTER)
    assert ("Trained" in folder.built(), folder.ok("get_profile")["offered"]) == (True, [])


def test_a_declined_bullet_is_not_offered_again(folder):
    (offer,) = merge(folder, WITH_A_BULLET)["offered"]
    assert folder.ok("build_profile", decline=[offer["id"]])["offered"] == []
    assert merge(folder, WITH_A_BULLET + "\n#v(1pt)")["offered"] == []
    assert "no offer" in folder.refused("build_profile", accept=[offer["id"]])


def test_a_bullet_with_another_figure_takes_the_place_of_the_old_one(folder):
    (offer,) = merge(folder, PLAIN.replace("12 services", "14 services"))["offered"]
    assert offer["in_place_of"] == "Helped move 12 services to Kubernetes."
    folder.ok("build_profile", accept=["all"])
    assert ("14 services" in folder.built(), "12 services" in folder.read(MASTER)) == (True, False)


def test_correcting_the_master_resume_settles_a_dispute(folder):
    assert merge(folder, PLAIN.replace("Senior Engineer", "Staff Engineer"))["status"] == "review_required"
    folder.replace(MASTER, "Senior Engineer", "Staff Engineer")
    assert (folder.ok("get_profile")["status"], folder.build()["warnings"]) == ("final", [])


@pytest.mark.parametrize("later", [FIRST, FIRST.replace("*Tutor*", "*Head Coach*")])
def test_a_role_that_is_deleted_before_any_build_stays_away_under_any_title(folder, later):
    merge(folder, FIRST)
    folder.write(MASTER, MASTER_TEXT)
    merge(folder, later + "\n#v(1pt)")
    assert folder.read(MASTER) == MASTER_TEXT


def test_a_deleted_headline_stays_away(folder):
    for summary in ("One.", "Two."):
        cv = json.dumps({"basics": {"name": "Ada Example", "label": "Payments Engineer", "summary": summary}})
        folder.ok("build_profile", cv_path=folder.write("in/cv.json", cv))
        assert ("Payments Engineer" in folder.read(MASTER)) == (summary == "One.")
        folder.write(MASTER, MASTER_TEXT)


@pytest.mark.parametrize("hidden", ["## Private\n### Tutor | Fabrikam | 2012\n", "<!--\n### Tutor at Fabrikam\n-->\n"])
def test_a_role_that_the_master_resume_hides_is_not_added_by_a_cv(folder, hidden):
    folder.write(MASTER, f"{MASTER_TEXT}\n{hidden}")
    merge(folder, FIRST)
    assert ["Fabrikam" in folder.built(), "Forklift" in folder.built()] == [False, True]


def test_a_merge_that_was_undone_can_be_made_again(folder):
    written = merge(folder, FIRST)["written"]
    folder.build()
    folder.ok("undo")
    folder.build()
    assert merge(folder, FIRST)["written"] == written


def test_an_offer_ends_when_the_person_corrects_the_bullet_that_it_would_replace(folder):
    (offer,) = merge(folder, PLAIN.replace("40%", "45%"))["offered"]
    assert "40%" in offer["in_place_of"]
    folder.replace(MASTER, "40%", "30%")
    assert folder.ok("get_profile")["offered"] == []


def test_a_loose_line_that_already_stands_under_an_entry_is_not_added(folder):
    folder.write(MASTER, f"{MASTER_TEXT}\n## Publications\n### On Queues | 2020\nAda Example, Bo Other\n")
    written = merge(folder, f"{PLAIN}= Publications\n- Ada Example, Bo Other\n- A note on caches\n")["written"]
    assert ("A note on caches" in written, folder.read(MASTER).count("Bo Other")) == (True, 1)
