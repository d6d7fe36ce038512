"""What is typed is kept, and the header says "Saved" only when it is."""

import base64

import pytest
from playwright.sync_api import expect

from browsing import EDITOR, JOB, PREFERENCES
from support import TRACKER, pdf_pages, wait_until
from tailor.typeset.pdf import as_png

pytestmark = pytest.mark.browser

WROTE = "Wrote SQL reports for the finance team."


def download_as_shown(visitor):
    """The text of the download, once the preview shows that very page."""
    path = visitor.download("Download", "PDF")[1]
    picture = base64.b64encode(as_png(path.read_bytes(), "it", 1, 96)).decode()
    wait_until(lambda: visitor.page.get_by_role("img", name="Page 1 of").get_attribute("src").endswith(picture))
    return " ".join(pdf_pages(path)[0].split())


def test_the_download_is_the_preview_through_an_emptied_line_tailoring_again_and_a_new_format(visit, folder, snapshot):
    bullet, ada = snapshot.id("SQL reports"), visit(EDITOR)
    ada.text(bullet).fill("Wrote S")
    wait_until(lambda: snapshot.node(bullet)["data"]["text"] == "Wrote S")
    ada.text(bullet).fill("")
    assert "Wrote" not in download_as_shown(ada)
    ada.press("Tailor", "Tailor again, dropping my edits")
    expect(ada.text(bullet)).to_have_value(WROTE)

    ada.choose("Language", "de")
    ada.sees("Not translated")
    ada.text(bullet).fill("Schrieb Berichte.")
    held = []
    ada.page.route("**/carry_edits", lambda route: held.extend([route]))
    ada.choose("Format", "germany")
    expect(ada.text(bullet)).to_be_hidden()
    expect(ada.button("Download")).to_have_count(0)
    wait_until(lambda: ada.page.title() and held)
    held[0].continue_()
    assert "Schrieb Berichte." in download_as_shown(ada)
    ada.type(ada.text(bullet), " für die Finanzen", after="Berichte")
    assert "Schrieb Berichte für die Finanzen." in download_as_shown(ada)
    ada.open(JOB).press("Look at the page")
    expect(ada.page.get_by_role("combobox", name="Which resume")).to_have_value("germany-de")


def test_settings_merge_field_by_field_and_offline_edits_show_at_once_and_land_once(visit, folder):
    for name in ("Screen", "Task", "Panel"):
        folder.ok("set_board", add_status={"name": name, "after": "Applied"})
    folder.ok("update_tracker_status", tracker_path=TRACKER, target_status="Panel")
    folder.ok("set_score_criterion", id="team", label="Team", type="number", best=20, knockout=True, minimum=10)
    ada = visit("career")
    ada.sees("Header fits")
    ada.open("settings").field("Colour, as in #1F3A5F").fill("#12")
    folder.ok("set_look", max_pages=2, design={"links": "underline"})
    expect(ada.page.get_by_label("Pages of a resume")).to_have_value("2")
    expect(ada.page.locator("[data-saving]")).to_have_text("Editing")
    ada.page.keyboard.type("3456")

    ada.context.set_offline(True)
    ada.press("Remove the status Screen", "Remove the status Task", "Remove the status Panel")
    ada.press("Move them and remove it", "Edit Team")
    ada.page.get_by_label("knocked out").uncheck()
    ada.press("Save the criterion", "Add a criterion")
    ada.field("Name").fill("Size")
    ada.choose("Kind", "number")
    ada.press("Save the criterion")
    ada.sees("It cannot count until")
    ada.page.get_by_label("Best value").fill("50")
    ada.press("Save the criterion")
    ada.field("A status of your own").fill("Trial day")
    ada.press("Add the status")
    expect(ada.page.get_by_role("button", name="Remove the status")).to_have_count(1)
    expect(ada.button("Edit Size")).to_be_visible()
    ada.press("Add a provider")
    ada.field("Model").fill("some-model")
    ada.page.get_by_label("Key", exact=True).fill("sk-a-made-up-key")
    ada.press("Save the provider")
    ada.sees("A key is never kept in the browser")
    ada.press("Close")
    expect(ada.button("Edit openai")).to_be_visible()
    entry = ada.open("career").page.locator(".a-entry").first.get_attribute("data-node")
    ada.menu(entry, "Add a bullet")
    ada.field("Text").fill("Hired two people.")
    ada.press("Add")
    ada.page.get_by_role("checkbox", name="Include Hired two people.").uncheck()
    ada.choose("Language", "de")
    ada.sees("Waiting to be added: German")
    ada.context.set_offline(False)
    ada.is_saved()

    assert [(one["model"], one["keys"]) for one in folder.ok("list_providers")["providers"]] == [("some-model", [])]
    assert folder.ok("get_tree")["languages"] == ["en", "de"]
    look, board = folder.ok("get_look"), folder.ok("get_board")
    assert (look["max_pages"], look["design"]) == (2, {"color": "#123456", "links": "underline"})
    assert [one["name"] for one in board["own_statuses"]] == ["Trial day"]
    assert (board["criteria"]["team"]["minimum"], board["criteria"]["size"]["best"]) == (None, 50)
    assert "status: Applied" in folder.read(TRACKER)
    expect(ada.page.get_by_role("checkbox", name="Include Hired two people.")).not_to_be_checked()


def test_typing_outlasts_another_tab_and_a_reload(visit, folder):
    ada = visit(JOB)
    ada.press("Edit the description")
    ada.field("Description").fill("We need Rust.")
    ada.press("Match")
    wait_until(lambda: "We need Rust." in folder.read(TRACKER))
    ada.field("Location").fill("Not confirmed yet")
    expect(ada.page.locator("[data-saving]")).to_have_text("Draft")
    ada.page.reload()
    expect(ada.field("Location")).to_have_value("Not confirmed yet")
    ada.open(PREFERENCES).field("Your story").fill("I want to build bridges.")
    ada.page.reload()
    expect(ada.field("Your story")).to_have_value("I want to build bridges.")
    ada.is_saved()
    assert folder.ok("get_profile")["profile"]["narrative"] == "I want to build bridges."
