from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from browsing import JOB
from portal_pages import DUTIES, PAGES
from support import TRACKER, wait_until
from web import Web, job_posting, page

pytestmark = pytest.mark.browser
STRICT = "default-src 'none'; form-action 'none'; require-trusted-types-for 'script'"

BOX = "The posting's link or text"


def positions(folder):
    return sorted(job["position"] for job in folder.ok("list_jobs")["jobs"] if job["position"])


def drop_together(visitor, files):
    carried = visitor.page.evaluate_handle(
        """files => {
            const carried = new DataTransfer();
            for (const [name, bytes] of files) carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }""",
        [[name, list(data)] for name, data in files.items()],
    )
    visitor.page.locator("label:has(input[type=file])").last.dispatch_event("drop", {"dataTransfer": carried})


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
            tab = ada.context.new_page()
            tab.goto(f"http://{web.host}/jobs/7")
            tab.evaluate(
                f"{{ const own = open; window.open = (...all) => (window.seen = [all, own(...all)]); {before} }}; 0"
            )
            with ada.context.expect_page() as opened:
                tab.evaluate(code)
            ada.page, ada.faults[:] = opened.value, [one for one in ada.faults if web.host not in one]
            return ada, code + str(tab.evaluate("seen"))

        yield click


def test_the_bookmark_sends_the_page_under_a_strict_policy_and_gives_it_no_secret(bookmark, site, folder):
    ada, seen = bookmark(PAGES["linkedin"])
    expect(ada.field("Company")).to_have_value("Tailspin Freight")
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
    expect(ada.field("Position")).to_have_value("Route Planner")
    expect(ada.page.get_by_text("Java Architect")).to_have_count(0)


def test_a_guessed_employer_is_asked_for(visit, folder):
    folder.write("trackers/new.md", "---\nposition: Cook\ncompany_guess: Drones\n---\n## Job Description\nCook.\n")
    ada = visit("job?path=trackers/new.md")
    ada.field("Company").fill("Hylio")
    ada.press("Confirm")
    wait_until(lambda: "company: Hylio" in folder.read("trackers/new.md"))
    expect(ada.button("Confirm")).to_have_count(0)


def test_one_box_takes_a_text_or_links_by_keyboard_and_the_first_job_opens(web, visit, folder):
    def paste(text, *keys):
        ada.press("Add a job")
        expect(ada.field(BOX)).to_be_focused()
        ada.page.keyboard.insert_text(text)
        for key in keys:
            ada.page.keyboard.press(key)

    (folder / TRACKER).unlink()
    ada = visit()
    paste("https://jobs.example/1\nAnalyst at Initech\n\nRequirements:\n- SQL", "Control+Enter")
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("Analyst")
    assert (folder.ok("list_jobs")["jobs"][0]["url"], web.requests) == ("https://jobs.example/1", [])

    ada.open("jobs")
    paste(web.serve("jobs.example/2", page(job_posting())), "Tab", "Enter")
    ada.lists("Data Engineer", "Analyst")

    third = web.serve("jobs.example/3", page(job_posting(title="Cook", description="You cook.")))
    paste(f"https://jobs.example/2\n{third}\nhttps://jobs.example/gone", "Control+Enter")
    ada.sees("1 known already")
    assert positions(folder) == ["Analyst", "Cook", "Data Engineer"]


def test_of_three_dropped_files_an_empty_one_fails_alone(visit, folder):
    ada = visit()
    ada.press("Add a job", "File or CSV")
    first, third = (page(job_posting(title=title, description=title)).encode() for title in ("Cook", "Tester"))
    drop_together(ada, {"a.html": first, "b.txt": b"", "c.html": third})
    dialog = ada.page.get_by_role("dialog")
    expect(dialog.get_by_role("status")).to_have_text(["Added Cook.", "Added Tester."])
    expect(dialog.get_by_role("group", name="b.txt").get_by_role("alert")).to_have_text("This file is empty.")
    assert positions(folder) == ["Cook", "Engineer", "Tester"]

    ada.open(JOB).sees("Attachments")
    drop_together(ada, {"offer.txt": b"Yes.", "empty.txt": b"", "map.txt": b"Left."})
    ada.sees("empty.txt: This file is empty.")
    assert [name in folder.read(TRACKER) for name in ("offer.txt", "empty.txt", "map.txt")] == [True, False, True]


def test_what_is_added_while_the_server_is_away_lands_once(web, visit, site, folder):
    web.serve("globex.recruitee.com/api/offers/", {"offers": []})
    ada = visit(JOB)
    ada.drop("old.txt", b"Old.")
    expect(ada.button("Remove old.txt")).to_be_visible()
    site.stop()
    ada.drop("new.txt", b"New.")
    ada.sees("Waiting to be added: new.txt")
    ada.press("Remove old.txt")
    expect(ada.button("old.txt")).to_have_count(0)
    site.start()
    wait_until(lambda: "new.txt" in folder.read(TRACKER) and "old.txt" not in folder.read(TRACKER))

    ada.open("jobs").lists("Engineer")
    ada.page.route("**/api/add_job", lambda route: (route.fetch(), route.abort()), times=1)
    ada.press("Add a job", "By hand")
    ada.field("Position").fill("Referral")
    ada.press("Add")
    ada.lists("Referral", "Engineer")
    ada.is_saved()
    site.stop()
    ada.press("Add a job")
    ada.field(BOX).fill("Analyst at Initech\n\nRequirements:\n- SQL")
    ada.press("Add", "Add a job")
    links = [web.serve(f"jobs.example/{one}", page(job_posting(title=one, description=one))) for one in ("Cook", "Vet")]
    ada.field(BOX).fill("\n".join(links))
    ada.press("Add", "Add a job", "File or CSV")
    ada.drop("a.html", page(job_posting(title="Tester", description="You test.")).encode())
    ada.sees("2 links a.html")
    ada.press("Watched employers")
    ada.field("Its careers page, or one of its jobs").fill("https://globex.recruitee.com")
    ada.field("Its name").fill("Globex")
    ada.press("Watch")
    expect(ada.button("Stop watching Globex")).to_be_visible()
    ada.page.close()
    site.start()
    ada.open("jobs")
    wait_until(lambda: [one["name"] for one in folder.ok("get_watchlist")["employers"]] == ["Globex"])
    assert positions(folder) == ["Analyst", "Cook", "Engineer", "Referral", "Tester", "Vet"]


def test_jobs_are_added_from_a_watched_employer_a_board_and_arbeitnow(web, visit, folder):
    offers = [
        {"title": title, "slug": title.lower(), "company_name": "Globex", "description": f"A {title} uses SQL."}
        for title in ("Analyst", "Tester")
    ]
    web.serve("globex.recruitee.com/api/offers/", {"offers": offers})
    cook = {"slug": "cook", "title": "Cook", "company_name": "Hooli", "description": "You cook."}
    web.serve("www.arbeitnow.com/api/job-board-api?page=1", {"data": [cook], "links": {"next": None}})
    ada = visit()
    alert = ada.page.get_by_role("dialog").get_by_role("alert")

    ada.press("Watched employers")
    address = ada.field("Its careers page, or one of its jobs")
    address.fill("https://nothing.example/careers")
    ada.press("Watch")
    expect(alert).to_be_visible()
    expect(address).to_have_value("https://nothing.example/careers")
    address.fill("https://globex.recruitee.com")
    ada.field("Its name").fill("Globex")
    ada.press("Watch", "Show what is new", "Add Analyst")
    ada.sees("Added Analyst")
    expect(address).to_be_empty()
    ada.press("Show what is new")
    ada.sees("Nothing is new.")
    ada.press("Stop watching Globex", "Close")
    wait_until(lambda: folder.ok("get_watchlist")["employers"] == [])

    ada.press("Add a job", "Job boards", "Search", "Add Cook")
    ada.sees("Added Cook")
    ada.field("An employer's board or careers page").fill("https://gone.recruitee.com")
    ada.press("Search")
    expect(alert).to_be_visible()
    expect(ada.button("Add Cook")).to_have_count(0)
    ada.field("An employer's board or careers page").fill("https://globex.recruitee.com")
    ada.press("Search", "Add Tester")
    ada.sees("Added Tester")
    assert positions(folder) == ["Analyst", "Cook", "Engineer", "Tester"]
