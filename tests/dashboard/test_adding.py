from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from portal_pages import DUTIES, PAGES
from support import wait_until
from web import Web

pytestmark = pytest.mark.browser
STRICT = "default-src 'none'; form-action 'none'; require-trusted-types-for 'script'"


@pytest.fixture
def bookmark(visit):
    """Clicks the bookmark on a page that the loopback serves. Gives the window that opens, and what that page saw."""
    ada = visit()
    ada.press("Add a job", "Bookmark")
    code = unquote(
        ada.page.get_by_role("link", name="Save to tailor").get_attribute("href").removeprefix("javascript:")
    )
    with Web() as web:

        def click(html, before=""):
            web.serve(f"{web.host}/jobs/7", html, Content_Security_Policy=STRICT)
            page = ada.context.new_page()
            page.goto(f"http://{web.host}/jobs/7")
            page.evaluate(
                f"{{ const own = open; window.open = (...all) => (window.seen = [all, own(...all)]); {before} }}; 0"
            )
            with ada.context.expect_page() as opened:
                page.evaluate(code)
            ada.page, ada.faults[:] = opened.value, [one for one in ada.faults if web.host not in one]
            return ada, code + str(page.evaluate("seen"))

        yield click


def test_the_bookmark_sends_the_page_under_a_strict_policy_and_gives_it_no_secret(bookmark, site, folder):
    ada, seen = bookmark(PAGES["linkedin"])
    expect(ada.field("Employer")).to_have_value("Tailspin Freight")
    assert site.edit_url.rpartition("/")[2] not in seen
    assert not list(folder.root.glob("trackers/tailspin*"))
    ada.press("Save the job")
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("Route Planner")
    (note,) = (path.read_text(encoding="utf-8") for path in folder.root.glob("trackers/tailspin*"))
    assert (DUTIES[1] in note, "divorce" in note, "/jobs/7" in note) == (True, False, True)


def test_the_bookmark_sends_a_selection_alone(bookmark):
    posting = f"<main><h1>Route Planner</h1><p>{' '.join(DUTIES)}</p></main>"
    ada, _ = bookmark(
        f"<p>Java Architect</p>{posting}", "getSelection().selectAllChildren(document.querySelector('main'))"
    )
    expect(ada.field("Title")).to_have_value("Route Planner")
    expect(ada.page.get_by_text("Java Architect")).to_have_count(0)


def test_a_guessed_employer_is_asked_for(visit, folder):
    folder.write("trackers/new.md", "---\nposition: Cook\ncompany_guess: Drones\n---\n## Job Description\nCook.\n")
    ada = visit("job?path=trackers/new.md")
    ada.field("Employer").fill("Hylio")
    ada.press("Confirm")
    wait_until(lambda: "company: Hylio" in folder.read("trackers/new.md"))
    expect(ada.button("Confirm")).to_have_count(0)


def test_an_employer_is_watched_and_a_new_job_is_added_in_a_step(web, visit, folder):
    offer = {"title": "Analyst", "slug": "analyst", "company_name": "Globex", "description": "You use SQL."}
    web.serve("globex.recruitee.com/api/offers/", {"offers": [offer]})
    ada = visit()
    ada.press("Watched employers")
    ada.field("Its careers page, or one of its jobs").fill("https://globex.recruitee.com")
    ada.press("Watch", "Show what is new", "Add Analyst")
    wait_until(lambda: list(folder.root.glob("trackers/globex-analyst*")))
