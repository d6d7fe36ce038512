import re
from datetime import datetime

import openpyxl
import pytest
from playwright.sync_api import expect

from models import Status
from support import TRACKER, note, wait_until
from web import job_posting, page

pytestmark = pytest.mark.browser


@pytest.fixture
def three(folder):
    """They score 100, 50 and 0."""
    folder.write(TRACKER, note("Acme", "High", 1, "Python.", fit=10))
    folder.write("trackers/b.md", note("Beta", "Low", 2, "Haskell and a unicycle.", fit=0))
    folder.write("trackers/c.md", note("Gamma", "Middle", 3, "Go.", fit=5))
    folder.ok("set_score_criterion", id="match", weight=0)
    folder.ok("set_score_criterion", id="fit", type="number", worst=0, best=10)


@pytest.fixture
def paid(folder):
    folder.write(TRACKER, note("Acme", "Austin", 1, salary="90,000 USD per year", closes="2027-03-01"))
    folder.write("trackers/b.md", note("Beta", "Boston", 2, salary="$160k - $185k", closes="2027-02-01"))
    folder.write("trackers/c.md", note("Gamma", "Tokyo", 3, salary="9,000,000 JPY per year", closes="2027-02-01"))
    folder.write("trackers/d.md", note("Delta", "Denver", 4, salary="200,000 USD per year", closes="2027-01-01"))


def test_a_job_is_added_by_link_once_and_a_bad_link_is_refused_in_the_form(web, visit, folder):
    link, ada = web.serve("jobs.example/7", page(job_posting())), visit()
    ada.press("Add a job")
    for bad in ("", "not-a-url", "javascript:alert(1)", "mailto:a@b", "https://", "https://a b"):
        ada.field("The posting's link or text").fill(bad)
        ada.press("Add")
        expect(ada.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("begins with https")
    ada.field("The posting's link or text").fill(link)
    ada.press("Add")
    ada.lists("Data Engineer", "Engineer")
    expect(ada.cell("Data Engineer", "company")).to_have_attribute("data-origin", "system")
    expect(ada.row("Data Engineer").get_by_role("img", name="Extract: done")).to_be_visible()
    for again in (f"{link}?utm_source=mail", web.serve("jobs.example/blank", "<html></html>")):
        ada.press("Add a job")
        ada.field("The posting's link or text").fill(again)
        ada.press("Add")
        ada.sees("You have this job already" if "utm" in again else "Added https://jobs.example/blank")
    ada.page.reload()
    expect(ada.page.get_by_role("img", name="Extract: no description")).to_have_count(1)
    assert (folder.ok("list_jobs")["total"], web.requests.count("jobs.example/7")) == (3, 1)


def test_jobs_come_from_text_a_file_a_csv_and_by_hand_and_go_to_a_spreadsheet(visit):
    ada = visit()
    ada.press("Add a job")
    ada.field("The posting's link or text").fill("Analyst at Initech\n\nRequirements:\n- SQL")
    ada.press("Add", "Add a job", "By hand")
    ada.field("Position").fill("Referral")
    ada.press("Add", "Add a job", "File or CSV")
    ada.drop("saved.html", page(job_posting()).encode())
    ada.sees("Added Data Engineer")
    ada.press("Add a job", "File or CSV")
    ada.drop("list.csv", b"company,position\r\nHooli,Tester\r\n")
    ada.sees("Added 1 job;")
    ada.press("Close")
    ada.lists("Tester", "Data Engineer", "Referral", "Analyst", "Engineer")
    name, path = ada.download("Export", "CSV")
    assert (name, "Hooli" in path.read_text()) == ("jobs.csv", True)


def test_a_cell_is_edited_in_place_and_every_other_writer_shows_with_its_tint(visit, folder):
    ada = visit()
    ada.set_in_place(ada.cell("Engineer", "company"), "Acme <b>Ltd</b>")
    wait_until(lambda: "<b>Ltd" in folder.read(TRACKER))
    assert folder.ok("set_job_fields", tracker_path=TRACKER, company="No", location="Oslo")["kept_fields"] == [
        "company"
    ]
    expect(ada.cell("Engineer", "location")).to_have_attribute("data-origin", "agent")
    expect(ada.cell("Engineer", "company")).to_have_attribute("data-origin", "human")
    expect(ada.cell("Engineer", "company")).to_contain_text("Acme <b>Ltd</b>")
    folder.replace(TRACKER, "Oslo", "Bergen")
    expect(ada.cell("Engineer", "location")).to_contain_text("Bergen")
    folder.run("doit", "tailor")
    expect(ada.cell("Engineer", "progress")).to_contain_text("PDF ready")
    folder.replace("data/templates/full_resume.md", "Redis", "Valkey")
    expect(ada.cell("Engineer", "progress")).to_contain_text("Outdated")
    ada.set_in_place(ada.cell("Engineer", "next_action_date"), "2020-01-02")
    expect(ada.lane("Follow-ups")).to_contain_text("Acme <b>Ltd</b>: Follow up")


def test_sorting_searching_and_filtering_leave_the_manual_order(three, visit, folder):
    ada = visit()
    ada.lists("Middle", "Low", "High")
    ada.button("Move High").drag_to(ada.row("Low"))
    ada.lists("Middle", "High", "Low")
    ada.button("Move High").press("ArrowUp")
    ada.lists("High", "Middle", "Low")
    for order in (("High", "Middle", "Low"), ("Low", "Middle", "High"), ("High", "Middle", "Low")):
        ada.press("Score")
        ada.lists(*order)
    ada.is_saved()
    folder.write("trackers/d.md", note("Delta", "Newest", 4))
    ada.page.reload()
    ada.lists("Newest", "High", "Middle", "Low")
    for words, title in (("gamm", "Middle"), ("unicycle", "Low")):
        ada.page.get_by_role("searchbox").fill(words)
        ada.lists(title)
    ada.page.get_by_role("searchbox").clear()
    ada.press("Filter", "Add a rule")
    ada.field("Value").fill("50")
    ada.lists("High", "Middle")


def test_a_view_groups_by_the_first_rule_that_fits_and_is_kept(three, visit, folder):
    ada = visit()
    ada.press("New view")
    ada.field("Name").fill("Bands")
    for number, (label, least) in enumerate((("Top picks", "80"), ("Worth it", "50"), ("Skip", "")), start=1):
        ada.press("Add a group")
        group = ada.page.get_by_role("group", name=f"Group {number}")
        ada.field("Label", group).fill(label)
        if least:
            ada.press("Add a rule", within=group)
            ada.field("Value", group).fill(least)
    ada.page.get_by_label("Open the jobs in this view").check()
    ada.press("Save the view")
    ada.lists("High", "Middle", "Low")
    folder.ok("update_tracker_status", tracker_path=TRACKER, target_status="Rejected")
    ada.page.get_by_role("link", name="Pipeline").click()
    expect(ada.page.get_by_role("rowheader")).to_have_text(["To decide 2", "In progress 0", "Resolved 1"])
    expect(visit().page.get_by_role("rowheader")).to_have_text(["Top picks 1", "Worth it 1", "Skip 1"])


def test_a_card_is_moved_with_the_mouse_and_with_the_keyboard(three, visit, folder):
    ada, phone = visit("jobs?view=kanban", viewport={"width": 1600, "height": 900}), visit("jobs?view=kanban")
    ada.page.locator("article", has_text="High").drag_to(ada.lane("Applied"))
    expect(phone.lane("Applied").get_by_role("link")).to_have_text(["High"])
    for key in ("Space", "ArrowRight", "ArrowRight", "ArrowDown", "Space"):
        ada.button("Move Middle").press(key)
    expect(ada.button("Move Middle")).to_be_focused()
    expect(phone.lane("Applied").get_by_role("link")).to_have_text(["High", "Middle"])
    expect(ada.lane("Funnel")).to_contain_text("Applied 2")
    job = folder.ok("get_job", job_db_id=3)
    assert job["job"]["application_date"] and re.fullmatch(r"device:\w{6}", job["origins"]["status"]["actor_id"])


def test_a_drag_ends_in_the_view_in_which_it_began(three, visit, folder):
    folder.ok("set_view", id="kanban", activate=True)
    ada = visit(viewport={"width": 1600, "height": 900})
    ada.page.locator("article", has_text="High").hover()
    ada.page.mouse.down()
    ada.lane("Applied").hover()
    with ada.page.expect_response("**/list_views"):
        folder.ok("set_view", id="pipeline", activate=True)
    folder.ok("set_job_fields", job_db_id=2, position="Lower", force=True)
    ada.sees("Lower")
    ada.lane("Applied").hover()
    ada.page.mouse.up()
    expect(ada.page.get_by_role("rowheader")).to_have_text(["To decide 2", "In progress 1", "Resolved 0"])


def test_own_columns_criteria_and_statuses_shape_the_table(three, visit, folder):
    ada, bob = visit(viewport={"width": 2000, "height": 900}), visit("settings")
    ada.press("Columns", "New column")
    ada.field("Name").fill("Referred by")
    ada.press("Add the column")
    ada.set_in_place(ada.cell("High", "referred_by"), "Al")
    wait_until(lambda: "referred_by: Al" in folder.read(TRACKER))
    bob.press("Add a criterion")
    bob.field("Name").fill("Stock options")
    bob.page.get_by_label("knocked out").check()
    bob.press("Save the criterion")
    ada.choose("Stock options", "no", ada.row("High"))
    expect(ada.cell("High", "score")).to_have_text(re.compile(r"^0(\d+% known|By your criteria)Knockout$"))
    ada.choose("Stock options", "yes", ada.row("Low"))
    expect(ada.cell("Low", "score").locator(".pill")).to_have_text("50")
    bob.set_in_place(bob.page.get_by_role("listitem").filter(has_text="Fit").locator(".weight"), "3")
    expect(ada.cell("Low", "score").locator(".pill")).to_have_text("25")
    bob.field("A status of your own").fill("Phone screen")
    bob.press("Add the status")
    ada.choose("Status", "Phone screen", ada.row("Low"))
    wait_until(lambda: "status: Phone screen" in folder.read("trackers/b.md"))


def test_a_models_work_shows_as_it_runs_and_its_failure_says_what_to_do(visit, folder, model):
    pay = {
        "min": 90000,
        "max": 110000,
        "currency": "USD",
        "period": "year",
        "confidence": "low",
        "reason": "Usual for the role.",
    }
    mock = model(pay, Status(400))
    mock.gate.clear()
    ada, bob = visit(), visit(f"job?path={TRACKER}")
    bob.press("Ask", "Estimate the pay")
    expect(ada.page.get_by_role("img", name="Estimate pay: running")).to_be_visible()
    mock.gate.set()
    expect(ada.cell("Engineer", "salary")).to_have_attribute("data-origin", "pipeline")
    expect(ada.cell("Engineer", "salary")).to_contain_text("estimated")
    bob.press("Ask", "Reword the resume")
    bob.sees("Every provider failed")


def test_damaged_files_are_named_and_the_rest_works(visit, folder):
    folder.write("trackers/bad.md", b"---\ncompany: X\n\xff\x00\x01")
    folder.write("data/journal.db", b"rubbish" * 999)
    folder.write("data/quarry/cv.en.yaml", "{{{")
    ada = visit()
    ada.sees("the job “bad” cannot be read")
    ada.lists("Engineer")
    ada.open("career").sees("The file of your wordings")
    ada.open("settings").press("Repair the history")
    expect(ada.button("Repair the history")).to_have_count(0)
    assert list(folder.root.glob("data/journal.db.damaged-*"))
    ada.open("nowhere").sees("no such page")


def test_only_the_rows_in_sight_are_in_the_page(visit, folder):
    for number in range(2, 301):
        folder.write(f"trackers/{number}.md", note(position=f"Job {number}", job_id=number))
    ada = visit()
    ada.sees(re.compile("^300 jobs$"))
    ada.page.locator(".table-scroller").evaluate("scroller => scroller.scrollTo(0, 1e6)")
    expect(ada.row("Engineer")).to_be_visible()
    assert ada.page.get_by_role("row").count() < 40


def test_the_table_outlasts_back_and_a_reload_is_exported_as_it_shows_and_becomes_a_named_view(paid, visit, folder):
    ada = visit(viewport={"width": 1280, "height": 800})
    ada.press("Pay")
    ada.lists("Denver", "Boston", "Austin", "Tokyo")
    assert ada.page.locator(".table-scroller").evaluate("one => one.scrollWidth <= one.clientWidth")
    steps = ada.page.evaluate("history.length")
    ada.press("Columns")
    ada.page.get_by_role("checkbox", name="Closes").check()
    ada.press("Filter", "Add a rule")
    ada.choose("Field", "salary")
    ada.field("Value").press_sequentially("150k")
    ada.lists("Denver", "Boston")
    ada.press("Add a rule")
    rule = ada.page.locator(".rule").last
    ada.choose("Field", "closes", rule)
    rule.get_by_label("Value").press_sequentially("01012027")
    ada.lists("Boston")
    ada.page.get_by_role("searchbox").fill("ton")
    assert ada.page.evaluate("history.length") == steps
    ada.page.get_by_role("link", name="Boston").click()
    ada.sees("Commute")
    for go_back in (ada.page.go_back, ada.page.reload):
        go_back()
        ada.lists("Boston")
        expect(ada.page.get_by_role("searchbox")).to_have_value("ton")

    with ada.download("Export", "Excel")[1].open("rb") as file:
        headings, row = openpyxl.load_workbook(file).active.values
    assert list(headings[:9]) == ada.page.get_by_role("columnheader").all_inner_texts()
    cells = dict(zip(headings, row, strict=True))
    assert [cells[name] for name in ("Position", "Pay to", "Closes")] == ["Boston", 185_000, datetime(2027, 2, 1)]

    ada.press("Save the view")
    ada.field("Name").fill("Well paid")
    ada.press("Save the view", within=ada.page.get_by_role("dialog"))
    expect(ada.page.get_by_role("link", name="Well paid")).to_have_attribute("aria-current", "true")
    ada.is_saved()
    views = {view["name"]: len(view["filters"]) for view in folder.ok("list_views")["views"].values()}
    assert (views["All jobs"], views["Well paid"]) == (0, 2)


def test_typing_in_a_cell_is_typed_unsaved_until_it_is_saved_and_outlasts_a_reload(paid, visit, folder):
    ada = visit()
    ada.cell("Austin", "next_action_date").get_by_role("button").click()
    ada.page.keyboard.type("0105")
    ada.page.get_by_role("heading", name="Jobs").click()
    expect(ada.page.locator("[data-saving]")).not_to_have_attribute("data-saving", "Saved")
    ada.page.get_by_label("Due", exact=True).press_sequentially("010527")
    ada.page.keyboard.press("Enter")
    ada.cell("Austin", "salary").get_by_role("button").click()
    ada.field("To").fill("€95k")
    ada.press("Save the pay")
    expect(ada.cell("Austin", "salary")).to_contain_text("€90k–95k")
    ada.cell("Austin", "company").get_by_role("button").click()
    ada.page.keyboard.press("Backspace")
    expect(ada.page.locator("[data-saving]")).not_to_have_attribute("data-saving", "Saved")
    ada.page.reload()
    wait_until(lambda: "Acme" not in folder.read(TRACKER))
    assert {"next_action_date: 2027-01-05", 'salary: "90,000 - 95,000 EUR per year"'} <= set(
        folder.read(TRACKER).splitlines()
    )


def test_offline_a_rejected_job_keeps_its_interview_is_not_due_and_views_land_beside_anothers(visit, folder):
    folder.write(TRACKER, note(status="Interview", next_action_date="2020-01-02"))
    folder.ok("set_view", id="mine", view={"name": "Mine"})
    ada = visit("jobs?view=mine")
    expect(ada.lane("Follow-ups")).to_contain_text("Acme")
    ada.context.set_offline(True)
    for key in ("ArrowDown", "ArrowDown", "Enter"):  # It passes Offer, which must not count.
        ada.page.get_by_role("combobox", name="Status").press(key)
    ada.press("Company", "Save the view", "Columns", "New column")
    ada.field("Name").fill("Source")
    ada.press("Add the column")
    expect(ada.page.get_by_role("columnheader", name="Source")).to_be_visible()
    expect(ada.cell("Engineer", "next_action_date")).to_be_empty()
    ada.sees("Nothing is due")
    folder.ok("set_view", id="mine", changes={"layout": "kanban"})
    ada.context.set_offline(False)
    ada.is_saved()
    expect(ada.lane("Rejected").locator("article")).not_to_contain_text("Due")
    expect(ada.lane("Funnel")).to_have_text(re.compile("Applied 1.*Interview 1.*Offer 0"))
    assert folder.ok("list_views")["views"]["mine"]["sort"] == "company"
    assert "Rejected,Engineer,Acme" in ada.download("Export", "CSV")[1].read_text()
