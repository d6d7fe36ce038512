"""From nothing to a sent application."""

import base64

import pytest
from playwright.sync_api import expect

from browsing import JOB
from cvs import PLAIN, pdf
from support import MASTER, TRACKER, pdf_pages, wait_until
from tailor.typeset.pdf import as_png

pytestmark = pytest.mark.browser

POSTING = "Data Analyst\nCompany: Initech\n\nRequirements:\n- SQL\n- Tames dragons"


def test_a_cv_and_a_posting_lead_to_a_sent_pdf_by_keyboard_alone(visit, folder):
    for name in (MASTER, TRACKER):
        (folder / name).unlink()
    ada = visit()
    ada.drop("cv.pdf", b"no PDF")
    expect(ada.page.get_by_role("alert")).to_be_visible()
    ada.drop("cv.pdf", pdf(PLAIN.replace("ada\\@example.com | ", "")))
    ada.field("Your e-mail address").press_sequentially("ada@example.org\n")
    ada.by_keys("It is right: add a job")
    ada.page.keyboard.insert_text(POSTING)
    ada.by_keys("Add")
    ada.is_at("Check what was read")
    expect(ada.field("Company")).to_have_value("Initech")
    ada.by_keys("Confirm")
    ada.is_at("Answer the questions")
    ada.sees("Tames dragons")
    expect(ada.button("No")).to_be_visible()
    ada.page.keyboard.press("n")
    ada.by_keys("Go on")
    ada.is_at("Look at the page")
    shown = ada.page.get_by_role("img", name="Page 1 of 1").get_attribute("src")
    ada.by_keys("It looks right")
    ada.is_at("Download it")
    held = []
    ada.page.route("**/preview_draft", lambda route: held.extend([route]), times=1)
    folder.ok("set_preferences", changes={"roles": ["Analyst"]})
    wait_until(lambda: ada.page.title() and held)
    with ada.page.expect_download() as download:
        ada.by_keys("Download the PDF")  # While the page is being set again.
        held[0].continue_()
    path = download.value.path()
    assert (download.value.suggested_filename, "ada@example.org" in pdf_pages(path)[0]) == (
        "Ada-Example-Resume.pdf",
        True,
    )
    assert base64.b64decode(shown.partition(",")[2]) == as_png(path.read_bytes(), "it", 1, 96)
    ada.is_at("Mark it sent")
    ada.by_keys("I have sent it")
    ada.sees("You applied on")
    (job,) = folder.ok("list_jobs")["jobs"]
    assert (job["status"], folder.bytes(folder.ok("list_pdfs")["pdfs"][0]["pdf_path"])) == (
        "Applied",
        path.read_bytes(),
    )


def test_someone_with_no_cv_types_their_career_and_a_second_profile_is_edited_apart(visit, folder):
    (folder / MASTER).unlink()
    ada = visit(JOB)
    ada.press("I have no CV at hand")
    for label, text in (("Name", "Ada Example"), ("Current title", "Baker"), ("Since", "March 2021")):
        ada.field(label).fill(text)
    ada.press("Save")
    ada.sees("Your career has no e-mail address")
    ada.open("career").press("Add a section")
    ada.field("Title").fill("Education")
    ada.press("Add", "Add an entry")
    ada.field("Title").fill("BSc Baking")
    ada.press("Add")
    wait_until(lambda: "## Education\n\n### BSc Baking\n" in folder.read(MASTER))
    assert "2021-03 – present" in folder.read(MASTER)

    role = {"title": "Nurse", "organization": "Ward 9", "bullets": ["Ran the night shift."]}
    folder.ok("create_profile", profile_id="nursing", profile={"name": "Ada Example", "experience": [role]})
    before = folder.read(MASTER)
    ada.choose("Profile", "nursing")
    ada.type(ada.field("Bullet"), " alone", after="shift")
    ada.page.get_by_role("link", name="What you look for").click()
    ada.field("Roles").fill("Nurse")
    ada.is_saved()
    wait_until(lambda: "Ran the night shift alone." in folder.read("data/profiles/nursing/full_resume.md"))
    roles = [folder.ok("get_preferences", profile_id=one)["preferences"]["roles"] for one in ("default", "nursing")]
    assert (roles, folder.read(MASTER)) == ([[], ["Nurse"]], before)
