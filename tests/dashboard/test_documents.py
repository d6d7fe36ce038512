import pytest
from playwright.sync_api import expect

from browsing import EDITOR, JOB, PREFERENCES, SOURCES
from cvs import PLAIN, pdf
from support import MASTER, TRACKER, note, pdf_pages, wait_until

pytestmark = pytest.mark.browser


def redrawn(visitor, act):
    sheet = visitor.page.get_by_role("img", name="Page 1 of")
    before = sheet.get_attribute("src")
    act()
    expect(sheet).not_to_have_attribute("src", before)


def test_a_job_page_marks_the_posting_and_keeps_a_strangers_text_as_text(visit, folder):
    script = "<script>document.title='ran'</script><img src=x onerror=alert(1)>"
    folder.write(
        TRACKER,
        note(description=f"Requirements:\n- Python\n- Haskell\n\n{script}", reference_link="javascript:alert(1)"),
    )
    ada = visit(JOB)
    expect(ada.page.locator(".posting mark.good")).to_have_text("Python")
    expect(ada.page.locator(".posting mark.bad")).to_have_text("Haskell")
    ada.sees(script)
    ada.sees("Set your home address")
    assert ada.page.locator("a[href^=javascript], .posting img").count() == 0
    ada.press("Match")
    expect(ada.page.get_by_role("listitem", name="Python", exact=True).locator(".answering")).to_contain_text("Python")


def test_notes_attachments_documents_and_history_are_on_the_job_page(visit, folder):
    ada, rubbish = visit(JOB), b"MZ\x00\xff" * 99
    ada.type(ada.field("Notes"), "\nSent on Monday.", after="thought.")
    wait_until(lambda: folder.read(TRACKER).endswith("My private thought.\nSent on Monday.\n"))
    ada.drop("offer.pdf", rubbish)
    assert ada.download("offer.pdf")[1].read_bytes() == rubbish
    ada.press("Build", "Mark as written", within=ada.page.get_by_role("listitem", name="Resume"))
    expect(ada.page.get_by_role("combobox", name="Status")).to_have_value("Resume Written")
    ada.press("History")
    ada.button("Undo").first.click()
    expect(ada.page.get_by_role("combobox", name="Status")).to_have_value("Reviewed")
    assert ada.download("Build", "Download", "Word", within=ada.page.get_by_role("listitem", name="Cover letter"))[
        0
    ].endswith(".docx")
    ada.press("Delete the job")
    ada.lists()
    ada.page.locator(".toast").get_by_role("button", name="Undo").click()
    ada.lists("Engineer")


def test_a_letter_is_addressed_on_the_job_page_and_warnings_use_the_pages_words(visit, folder, snapshot, trusting):
    ada = visit(JOB)
    for label, text in (("Letter to", "Ms Jane Holt"), ("Their address", "1 Canal St, Leeds")):
        ada.set_in_place(ada.page.locator(".details > div", has_text=label), text)
    ada.sees("This is empty, so the letter gives no reason.")
    ada.field("Why do you want to work for Acme?").fill("i grew up next door")
    ada.press("As an e-mail")
    expect(ada.field("Subject")).to_have_value("Application for Engineer – Ada Example")
    assert "I grew up next door." in ada.page.get_by_role("dialog").locator("textarea").input_value()
    ada.page.keyboard.press("Escape")
    letter = ada.download("Build", "Download", "PDF", within=ada.page.get_by_role("listitem", name="Cover letter"))[1]
    assert "Dear Ms Holt" in pdf_pages(letter)[0] and "1 Canal St" in pdf_pages(letter)[0]
    snapshot.reword("Redis", "Cut latency by 40% with Redis.")
    folder.replace(MASTER, "40%", "30%")
    folder.build()
    expect(ada.page.get_by_role("listitem", name="Resume", exact=True)).to_contain_text("Cut latency by 40%")


def test_a_jobs_wording_is_edited_promoted_and_tailored_again_and_the_quarry_keeps_its_own(
    visit, folder, quarry, snapshot
):
    bullet, ada = snapshot.id("SQL reports"), visit(EDITOR)
    redrawn(ada, lambda: ada.type(ada.text(bullet), " weekly", after="Wrote"))
    assert "Wrote weekly SQL" in pdf_pages(ada.download("Download", "PDF")[1])[0]
    assert "weekly" not in str(quarry.tree())
    ada.menu(bullet, "Save as a variant for other jobs")
    ada.sees("It is saved as a variant")
    ada.press("Tailor", "Tailor again, dropping my edits")
    expect(ada.text(bullet)).to_have_value("Wrote SQL reports for the finance team.")
    kept = quarry.node(bullet)
    assert ("weekly" in kept["children"][0]["data"]["text"], kept["selection"]["active"]) == (True, [])


def test_lines_are_toggled_ordered_pinned_locked_added_and_deleted(visit, folder, quarry, trusting):
    first, second, ada = quarry.id("Redis"), quarry.id("Kubernetes"), visit("career")
    entry = quarry.id("Northwind")
    new = quarry.call("create_node", parent_id=first, kind="variant", data={"text": "Cut latency by 40%."})["id"]
    expect(ada.line(new)).to_contain_text("By an agent")
    expect(ada.line(new).get_by_role("checkbox")).not_to_be_checked()
    redrawn(ada, ada.line(new).get_by_role("checkbox").check)
    redrawn(ada, lambda: ada.line(second).locator("span.grip").drag_to(ada.line(first)))
    ada.menu(second, "Pin: always print it")
    ada.menu(second, "Lock against agents")
    ada.line(new).get_by_role("checkbox").uncheck()
    ada.is_saved()
    assert quarry.node(entry)["selection"]["order"] == [second, first]
    assert quarry.node(second)["data"].items() >= {"pinned": True, "locked": True}.items()
    assert len(quarry.node(first)["children"]) == 1
    ada.menu(new, "Delete")
    wait_until(lambda: "children" not in quarry.node(first))
    quarry.call("set_selection", id=entry, max_count=1, force=True)
    expect(ada.line(entry)).to_contain_text("2 / 1")


def test_the_header_and_the_page_say_when_they_overflow(visit, folder, snapshot):
    ada = visit(EDITOR)
    ada.sees("✓ Header fits")
    ada.menu("identity", "Add a header item")
    ada.field("Text").fill("example.org/" + "long-" * 14)
    ada.press("Add")
    item = ada.page.get_by_role("checkbox", name="Include example.org")
    expect(item).to_be_checked()
    ada.sees("! Header overflows")
    item.uncheck()
    ada.sees("✓ Header fits")
    ada.press("What was cut")
    ada.sees("Cut from this page")
    ada.press("Preview")
    ada.text(snapshot.id("Redis")).fill("word " * 1500)
    ada.sees("and the limit is 1")


def test_theme_and_format_are_switched_and_a_hand_edited_source_is_told_of(visit, folder):
    ada = visit(EDITOR)
    redrawn(ada, lambda: ada.choose("Theme", "modern"))
    ada.context.set_offline(True)
    for name, value in (("Theme", "serif"), ("Format", "germany")):
        ada.choose(name, value)
        expect(ada.page.get_by_role("combobox", name=name, exact=True)).to_have_value(value)
    redrawn(ada, lambda: ada.context.set_offline(False))
    ada.is_saved()
    assert folder.ok("preview_draft", tracker_path=TRACKER).items() >= {"theme": "serif", "format": "germany"}.items()
    folder.build()
    folder.edit_source()
    ada.sees("is edited by hand, so the PDF no longer follows")
    ada.press("Replace it, with a backup")
    expect(ada.page.get_by_text("no longer follows")).to_have_count(0)
    assert folder.backups(".typ")


def test_a_dropped_cv_is_settled_side_by_side_and_preferences_are_saved(visit, folder):
    ada = visit(SOURCES)
    ada.drop("cv.pdf", pdf(PLAIN.replace("Senior Engineer", "Staff Engineer")))
    expect(ada.page.locator(".claim b")).to_have_text(["Senior Engineer", "Staff Engineer"])
    ada.press("Keep Staff Engineer")
    expect(ada.page.locator(".claim")).to_have_count(0)
    ada.is_saved()
    assert folder.ok("get_profile")["profile"]["experience"][0]["title"] == "Staff Engineer"
    ada.open(PREFERENCES).field("Home address").fill("Ottawa, Canada")
    ada.open("jobs")
    wait_until(lambda: folder.ok("get_preferences")["preferences"]["home"] == "Ottawa, Canada")


def test_a_key_is_masked_and_a_missing_font_is_warned_of(visit, folder):
    ada, key = visit("settings"), "sk-a-made-up-key-0123456789"
    ada.press("Add a provider")
    ada.field("Model").fill("some-model")
    ada.page.get_by_label("Key", exact=True).fill(key)
    ada.press("Save the provider")
    ada.sees("••••")
    assert key not in ada.page.content()
    assert not any(key.encode() in data for data in folder.files().values())
    ada.page.get_by_role("combobox", name="Font", exact=True).fill("NonexistentFont")
    ada.is_saved()
    ada.open("career").sees("NonexistentFont")
