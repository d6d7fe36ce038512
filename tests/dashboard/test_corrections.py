import pytest
from playwright.sync_api import expect

from browsing import EDITOR, JOB, SOURCES
from cvs import PLAIN, pdf
from support import MASTER, wait_until

pytestmark = pytest.mark.browser


def test_a_correction_under_career_changes_the_master_and_an_outdated_variant_waits_for_a_yes(
    visit, folder, quarry, trusting
):
    bullet = quarry.id("Redis")
    variant = quarry.call("update_node", id=bullet, data={"text": "Cut latency by 40% with Redis."})["id"]
    before, ada = folder.read(MASTER), visit("career")
    ada.text(bullet).fill(quarry.node(bullet)["data"]["text"].replace("40%", "4%"))
    wait_until(lambda: folder.read(MASTER) == before.replace("40%", "4%"))
    ada.sees("does not print, because your career no longer says “40%”")
    ada.press("It is still true")
    wait_until(lambda: "outdated" not in quarry.node(variant))


def test_a_cvs_new_bullet_is_added_with_one_click(visit, folder):
    ada, line = visit(SOURCES), "Opened an office in Lisbon."
    ada.drop("cv.pdf", pdf(PLAIN.replace("\n- ", f"\n- {line}\n- ", 1)))
    ada.sees("that your career lacks")
    assert line not in folder.read(MASTER)
    ada.press(f"Add {line}")
    wait_until(lambda: f"- {line}\n" in folder.read(MASTER))


def test_finalizing_names_a_corrected_figure_and_can_go_on_anyway(visit, folder):
    folder.build()
    folder.edit_source()
    folder.replace(MASTER, "40%", "4%")
    folder.build()
    ada = visit(JOB)
    ada.press("Mark as written")
    ada.sees("still says")
    expect(ada.page.get_by_role("combobox", name="Status")).to_have_value("Reviewed")
    ada.press("Mark it anyway")
    expect(ada.page.get_by_role("combobox", name="Status")).to_have_value("Resume Written")


def test_career_asks_about_a_weak_line_until_it_is_mended(visit, quarry):
    ada, bullet = visit("career"), quarry.id("SQL reports")
    ada.page.get_by_text("1 line could be stronger").click()
    ada.sees("What came of it?")
    ada.press("Wrote SQL reports for the finance team.")
    expect(ada.text(bullet)).to_be_focused()
    ada.text(bullet).fill("Wrote SQL reports that cut the close by 2 days.")
    expect(ada.page.get_by_text("could be stronger")).to_have_count(0)


def test_a_further_headline_is_added_under_career_and_a_job_gets_its_own_in_the_editor(visit, folder):
    folder.replace(MASTER, "ada@", "Analyst\nada@")
    ada = visit("career")
    ada.menu("identity", "Add another headline")
    ada.field("Text").fill("Engineer")
    ada.press("Add")
    ada.page.get_by_role("checkbox", name="Include Engineer").check()
    ada.is_saved()
    assert "\nAnalyst\nEngineer <!-- variant -->\nada@" in folder.read(MASTER)
    ada.open(EDITOR).sees("The ticked headline prints instead")
    ada.set_in_place(ada.line("identity").locator(".in-place").last, "Payments Engineer")
    expect(ada.page.get_by_role("checkbox", name="Include Engineer")).not_to_be_checked()
    assert folder.built().startswith("Ada Example Payments Engineer ada@")
