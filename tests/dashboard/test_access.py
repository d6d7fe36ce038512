import base64
import gzip
import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from browsing import EDITOR, JOB, PREFERENCES, SOURCES
from cvs import PLAIN, pdf
from support import MASTER, REPOSITORY, TRACKER, Trees, note

pytestmark = pytest.mark.browser

PAGES = {
    "jobs?view=pipeline": "PDF ready",
    "jobs?view=kanban": "Knockout",
    JOB: "Your score",
    EDITOR: "Header fits",
    "career": "Header fits",
    SOURCES: "Roles and skills",
    "notes": "no one job",
    "activity": "Oslo",
}
BOOKMARKED = json.dumps({"url": "https://example.com/1", "text": "Baker at Acme\nWe need someone who bakes bread."})
OF_EDITORS = {
    f"save?page={quote(base64.b64encode(gzip.compress(BOOKMARKED.encode())))}": "bakes bread",
    "nowhere": "There is no such page",
    "jobs?filter=salary:at_least:50k": "Filter (1)",
    "reading": "Role: Analyst",
    PREFERENCES: "Your story",
    "career?part=letter": "Words in braces",
    "settings": "Technical details",
}
STEPS = {
    "Check what was read": "Is this right?",
    "Approve wordings": "Accept",
    "Look at the page": "It looks right",
    "Download it": "Download the PDF",
    "Mark it sent": "I have sent it",
}
JARGON = re.compile(
    r"quarry|snapshot|tracker|overrid|\bdata/|\.(?:ya?ml|md|toml)\b|(?-i:FIXED)|`|\b[a-z]+-[0-9a-f]{5}\b", re.I
)
# For each page, the buttons that lead to each of its dialogs and menus. Every button on the way gives a state to check.
OPENED = {
    "jobs?view=pipeline": [
        ("Add a job", "File or CSV", "By hand", "Job boards", "Bookmark"),
        ("Watched employers",),
        ("Edit the view",),
        ("Export",),
        ("Share",),
        ("1 person here",),
    ],
    "jobs?filter=salary:at_least:50k": [("Filter (1)",)],
    "settings": [("Add a criterion",), ("Add a provider",), ("Remove the status Phone screen",)],
    EDITOR: [("Tailor",), ("Download",), ("More for Senior Engineer", "Add a bullet")],
    JOB: [("As an e-mail",), ("Pay:",)],
}
ON_A_DESKTOP = {"jobs?view=pipeline": [("Columns", "New column")]}
AXE = REPOSITORY / "frontend/node_modules/axe-core/axe.min.js"
OVERLAY = "dialog[open], :popover-open"


@pytest.fixture
def busy(folder):
    folder.write(TRACKER, note(description="Requirements:\n- Python\n- Redis\n- Speeds up a slow checkout funnel"))
    folder.replace(MASTER, "12 services", "**12** [services](https://example.com/services)")
    folder.ok("set_evidence", job_db_id=1, rows=[{"requirement": "Python", "drop": True}])
    folder.ok("set_board", add_status={"name": "Phone screen", "after": "Applied"})
    folder.write("trackers/b.md", note("Beta", "Spy", 2, "An active security clearance is required."))
    folder.write("trackers/c.md", note("Gamma", "Clerk", 3, status="Phone screen"))
    folder.ok("set_job_fields", tracker_path=TRACKER, location="Oslo", next_action_date="2020-01-01")
    folder.ok("ingest_cv", path=folder.write("cv.pdf", pdf(PLAIN)))
    folder.build()
    reworded = {"id": Trees(folder, TRACKER).id("SQL reports"), "text": "Built SQL reports for the finance team."}
    folder.ok("tailor_cv", tracker_path=TRACKER, rewordings=[reworded])


def serious_findings(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("async within => (await axe.run(within, { resultTypes: ['violations'] })).violations", within)
    findings = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
    return findings + [("jargon", line) for line in page.inner_text("body").splitlines() if JARGON.search(line)]


def findings_in_what_opens(ada, ways):
    for names in ways:
        for name in names:
            ada.page.get_by_role("button", name=name, exact=not name.endswith(":")).first.click()
            expect(ada.page.locator(OVERLAY).last).not_to_be_empty()
            yield from ((name, *one) for one in serious_findings(ada.page, OVERLAY))
        while ada.page.locator(OVERLAY).count():
            ada.page.keyboard.press("Escape")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 360)])
def test_no_page_has_a_serious_finding_or_our_own_jargon_or_is_wider_than_the_window(busy, visit, scheme, width):
    ada, findings = visit(color_scheme=scheme, viewport={"width": width, "height": 900}), []
    pages = PAGES | OF_EDITORS
    assert OPENED.keys() <= pages.keys()
    for page, words in pages.items():
        ada.open(page).sees(words)
        findings += [(page, *one) for one in serious_findings(ada.page)]
        assert ada.page.locator("main, .bar nav").evaluate_all(
            "all => all.every(one => one.scrollWidth <= one.clientWidth)"
        ), page
        findings += findings_in_what_opens(ada, OPENED.get(page, []))
        findings += findings_in_what_opens(ada, ON_A_DESKTOP.get(page, []) if width > 720 else [])
    ada.open(EDITOR).press("What was cut")
    findings += [("What was cut", *one) for one in serious_findings(ada.page, ".beside")]
    ada.open(JOB)
    for step, words in STEPS.items():
        ada.press(step)
        ada.sees(words)
        findings += [(step, *one) for one in serious_findings(ada.page, ".next-step")]
    ada.press("History")
    expect(ada.lane("History")).to_contain_text("Oslo")
    findings += [("History", *one) for one in serious_findings(ada.page, "[aria-label=History]")]
    ada.press("Answer the questions", "Write a new line", "Match", "Add a requirement")
    ada.press("Change", within=ada.page.get_by_role("listitem", name="Redis", exact=True))
    findings += [("Match", *one) for one in serious_findings(ada.page)]
    assert ada.page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert findings == []


def test_nor_have_the_first_steps(visit, folder):
    for name in (MASTER, TRACKER):
        (folder / name).unlink()
    ada = visit()
    ada.sees("I have no CV at hand")
    findings = serious_findings(ada.page)
    ada.press("I have no CV at hand")
    findings += serious_findings(ada.page, OVERLAY)
    ada.field("Name").fill("Ada Example")
    ada.field("Skills").fill("Python, SQL")
    ada.press("Save")
    ada.sees("It is read.")
    ada.open("career").sees("has no e-mail address")
    ada.sees("Skills with no label")
    assert findings + serious_findings(ada.page) == []


def test_a_view_link_shows_the_same_live_and_has_no_editing_controls(busy, visit, site, folder, snapshot):
    mentor = visit(link=site.view_url)
    for page, words in PAGES.items():
        mentor.open(page).sees(words)
        main = mentor.page.locator("main")
        expect(main.locator("textarea, input:not([type=search]), [draggable=true], .in-place button")).to_have_count(0)
        assert set(
            main.locator("select").evaluate_all("all => all.map(one => one.labels[0]?.firstChild.textContent)")
        ) <= {"Language"}
        assert not {"Add a job", "Build", "Undo", "Mark as written", "Export"} & set(
            map(str.strip, main.get_by_role("button").all_inner_texts())
        )
    mentor.open(JOB).press("Match")
    mentor.sees("Dropped by an agent")
    expect(mentor.lane("Match").get_by_role("button")).to_have_text(["Posting", "Match", "History"])
    expect(mentor.lane("Questions")).to_have_count(0)
    mentor.open(EDITOR)
    ada = visit(EDITOR)
    ada.type(ada.text(bullet := snapshot.id("SQL reports")), " weekly", after="Wrote")
    expect(mentor.line(bullet)).to_contain_text("Wrote weekly SQL")
    marked = snapshot.id("to Kubernetes")
    expect(mentor.line(marked)).to_contain_text("move 12 services to", use_inner_text=True)
    expect(ada.line(marked).locator(".formatted")).to_be_visible()
    ada.text(marked).focus()
    expect(ada.line(marked).locator(".formatted")).to_be_hidden()
    expect(mentor.line(marked)).to_contain_text("**12** [services](https", use_inner_text=True)
    ada.open("notes")
    expect(mentor.line(marked).locator(".formatted")).to_be_visible()
    assert serious_findings(mentor.page) == []
    ada.press("Share")
    expect(ada.field("To look")).to_have_value(site.view_url)
    ada.press("Close")
    folder.run("tailor", "revoke", "view")
    mentor.sees("This link no longer works")
    ada.press("Share")
    assert site.post("get_board", link=ada.field("To look").input_value()).status_code == 200
