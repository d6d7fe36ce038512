"""The boards' clients, against a mock of their APIs."""

import json
from datetime import UTC, datetime, timedelta

import pytest

UUID = "12345678-1234-1234-1234-123456789abc"
GREENHOUSE = "boards-api.greenhouse.io/v1/boards/globex/jobs"
ARBEITNOW = "www.arbeitnow.com/api/job-board-api?page="


def greenhouse(number=5, title="Data Engineer", place="Berlin"):
    return {
        "title": title,
        "company_name": "Globex",
        "location": {"name": place},
        "content": "&lt;p&gt;At Globex you use Python.&lt;/p&gt;",
        "absolute_url": f"https://boards.greenhouse.io/globex/jobs/{number}",
    }


LEVER = {
    "text": "Data Engineer",
    "categories": {"location": "Berlin", "commitment": "Full-time"},
    "description": "<p>At Globex you use Python.</p>",
    "lists": [{"text": "Requirements", "content": "<li>SQL</li>"}],
    "salaryRange": {"min": 60000, "max": 70000, "currency": "EUR", "interval": "per-year-salary"},
}
ASHBY = {"id": UUID, "title": "Data Engineer", "location": "Berlin", "descriptionHtml": "At Globex you use Python."}


@pytest.mark.parametrize(
    ("link", "api", "answer"),
    [
        ("job-boards.greenhouse.io/globex/jobs/5?gh_src=x", f"{GREENHOUSE}/5?pay_transparency=true", greenhouse()),
        (f"jobs.lever.co/globex/{UUID}/apply", f"api.lever.co/v0/postings/globex/{UUID}", LEVER),
        (
            f"jobs.ashbyhq.com/globex/{UUID}",
            "api.ashbyhq.com/posting-api/job-board/globex?includeCompensation=true",
            {"jobs": [{**ASHBY, "id": "other", "title": "Cook"}, ASHBY]},
        ),
    ],
)
def test_a_boards_link_goes_through_its_api(folder, web, link, api, answer):
    web.serve(api, answer)
    job = folder.ok("add_job_from_link", url=f"https://{link}")["job"]
    assert (job["position"], job["company"], job["location"]) == ("Data Engineer", "Globex", "Berlin")
    assert job["description"].startswith("At Globex you use Python.")
    assert web.requests == [api]


def test_a_job_that_its_board_has_dropped_is_closed(folder, web):
    job = folder.ok("add_job_from_link", url="https://boards.greenhouse.io/globex/jobs/5")["job"]
    assert (job["closed"], job["description"]) == (True, "")


def test_a_company_board_is_filtered_by_the_preferences(folder, web):
    jobs = [greenhouse(1), greenhouse(2, "Cook"), greenhouse(3, place="Tokyo"), greenhouse(4, place="Potsdam")]
    web.serve(f"{GREENHOUSE}?content=true&pay_transparency=true", {"jobs": jobs})
    folder.ok("set_preferences", preferences={"roles": ["data engineer"], "places": ["Berlin"]})
    found = folder.ok("scan_company_board", provider="greenhouse", board="globex")["jobs"]
    assert [job["location"] for job in found] == ["Berlin", "Potsdam"]
    assert folder.ok("list_jobs")["total"] == 1
    folder.ok("import_board_job", candidate_token=found[1]["candidate_token"])
    again = folder.ok("scan_company_board", provider="greenhouse", board="globex", use_preferences=False)["jobs"]
    assert [job["is_known"] for job in again] == [False, False, False, True]
    assert "Check its name" in folder.refused("scan_company_board", "FETCH_ERROR", provider="lever", board="nobody")


@pytest.fixture
def arbeitnow(web):
    def item(n):
        names = {"slug": f"job-{n}", "title": f"Engineer {n}", "company_name": "Globex", "location": "Köln"}
        return {**names, "description": f"<p>Team {n} uses Python.</p>", "remote": n % 2 == 0, "tags": ["IT"] * (n > 3)}

    for number in (1, 2):
        links = {"next": f"https://{ARBEITNOW}2" if number == 1 else None}
        web.serve(f"{ARBEITNOW}{number}", {"data": [item(3 * number - n) for n in (2, 1, 0)], "links": links})


@pytest.mark.usefixtures("arbeitnow")
def test_a_scan_pages_and_filters_and_stores_no_job(folder):
    def scan(**request):
        reply = folder.ok("scan_arbeitnow_jobs", **request)
        return [int(job["position"][-1]) for job in reply["jobs"]], reply["next_cursor"]

    first, cursor = scan(limit=2, max_pages=2)
    second, cursor = scan(limit=2, max_pages=2, cursor=cursor)
    assert (first, second, scan(limit=2, max_pages=2, cursor=cursor)) == ([1, 2], [3, 4], ([5, 6], None))
    assert scan(max_pages=5, remote_only=True, tags=["it"], location="koln", query="python")[0] == [4, 6]
    assert "cursor" in folder.refused("scan_arbeitnow_jobs", cursor=cursor, query="another")
    assert folder.ok("list_jobs")["total"] == 1


@pytest.mark.usefixtures("arbeitnow")
def test_a_token_works_in_another_process_with_no_fetch(folder):
    folder.now = datetime.now(UTC)
    request = {"candidate_token": folder.ok("scan_arbeitnow_jobs")["jobs"][0]["candidate_token"]}
    reply = json.loads(folder.run("tailor", "call", "import_arbeitnow_job", json.dumps(request)).stdout)
    assert (reply["status"], reply["job"]["url"]) == ("created_job", "https://arbeitnow.com/view/job-1")
    assert folder.ok("import_arbeitnow_job", **request)["status"] == "reused_existing_job"


@pytest.mark.usefixtures("arbeitnow")
def test_a_changed_or_old_token_is_refused(folder):
    token = folder.ok("scan_arbeitnow_jobs")["jobs"][0]["candidate_token"]
    assert "Scan again" in folder.refused("import_arbeitnow_job", candidate_token=token[:5] + token[6:])
    assert "Scan again" in folder.refused("import_board_job", candidate_token=token)
    folder.now += timedelta(minutes=16)
    assert "Scan again" in folder.refused("import_arbeitnow_job", candidate_token=token)


@pytest.mark.parametrize(("body", "status"), [("<html>", 200), ({"data": 7}, 200), ("", 503)])
def test_a_board_out_of_order(folder, web, body, status):
    web.serve(f"{ARBEITNOW}1", body, status)
    assert "Try again later" in folder.refused("scan_arbeitnow_jobs", "FETCH_ERROR")
