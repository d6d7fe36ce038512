import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support import note
from tailor.jobs.importing.tables import rows_of_text
from tailor.workspace.errors import TailorError
from web import job_posting, page

POSTING = """\
Senior Data Engineer
Globex GmbH
Berlin, Germany

This is a full-time, hybrid role. Salary: €70.000 - €80.000 per year.

## Requirements
- 5+ years of experience with Python and Kafka

## Notes
Apply by post.
"""


def test_a_pasted_posting_becomes_a_tracker_that_builds(folder):
    reply = folder.ok("add_job_from_text", text=POSTING)
    job = reply["job"]
    assert (reply["status"], job["job_db_id"]) == ("created_job", 2)
    assert [job[key] for key in ("position", "company", "location")] == POSTING.split("\n")[:3]
    assert job["salary"] == {"min": 70000, "max": 80000, "currency": "EUR", "period": "year"}
    assert (job["remote"], job["language"], job["skills"]) == ("hybrid", "en", ["Python", "Kafka"])
    assert (job["seniority"], job["years_wanted"], job["employment_type"]) == ("senior", 5, "full_time")
    assert "Apply by post." in job["description"]
    assert "Redis" in folder.text(folder.build(job["tracker_path"])["resume_pdf_path"])


def test_what_a_posting_does_not_say_stays_empty(folder):
    job = folder.add("You will water the plants.")
    empty = ("company", "position", "location", "salary", "seniority", "years_wanted", "employment_type", "industry")
    assert [job[key] for key in empty] == [None] * len(empty)
    assert (job["remote"], job["skills"]) == ("unknown", [])


@pytest.mark.parametrize("name", ["yes", "1e3", "a: b # c", "[x]", "{{ 7 }}", "'", "../../up", "株式会社", "---"])
def test_a_name_stays_text(folder, name):
    job = folder.add(f"---\nstatus: Applied\n---\n{name}", company=name, position=name)
    assert (job["company"], job["position"], job["status"]) == (name, name, "New")
    assert (folder / job["tracker_path"]).parent == folder / "trackers"


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"url": "https://a.example/jobs/7"}, {"url": "https://a.example/jobs/7/?utm_source=x&ref=y"}, 1),
        ({"url": "https://a.example/jobs/7"}, {"url": "https://a.example/jobs/7", "text": f"{POSTING} 2 days ago"}, 1),
        ({"url": "https://a.example/jobs"}, {"url": "https://a.example/jobs", "text": "You bake bread."}, 2),
        ({"url": "https://a.example/careers?gh_jid=1"}, {"url": "https://a.example/careers?gh_jid=2"}, 2),
        ({}, {"text": "You bake bread."}, 2),
        ({}, {"text": POSTING.replace("\n", "  \r\n").upper()}, 1),
        ({"position": "Engineer, Billing"}, {"position": "Engineer, Search"}, 2),
        ({}, {"url": "https://a.example/jobs/7"}, 1),
    ],
)
def test_one_posting_is_one_job(folder, first, second, count):
    replies = [folder.ok("add_job_from_text", **{"text": POSTING, **request}) for request in (first, second)]
    assert len({reply["job"]["job_db_id"] for reply in replies}) == count
    assert replies[1]["status"] == ("created_job" if count == 2 else "reused_existing_job")


def test_a_hand_written_tracker_is_known_again(folder):
    text = POSTING.partition("## Notes")[0]
    folder.write("trackers/mine.md", note(job_id=None, description=text, reference_link="https://a.example/jobs/7"))
    before = folder.read("trackers/mine.md")
    assert folder.add(text, url="https://a.example/jobs/7/")["tracker_path"] == "trackers/mine.md"
    assert folder.read("trackers/mine.md") == before


def test_racing_processes_store_a_posting_once_and_share_no_id(folder):
    for name, text in {"same": POSTING, "one": "You bake bread.", "two": "You mend roofs."}.items():
        folder.write(f"{name}.txt", text)
    racers = [folder.start("tailor", "add", f"{name}.txt", "--json") for name in ("same", "one", "same", "two", "same")]
    replies = [json.loads(racer.communicate(timeout=120)[0]) for racer in racers]
    assert sorted(reply["job"]["job_db_id"] for reply in replies if reply["status"] == "created_job") == [2, 3, 4]
    assert len(list(folder.root.glob("trackers/*"))) == 4


def test_the_id_of_a_deleted_job_is_not_given_again(folder):
    folder.ok("delete_job", job_db_id=1)
    assert folder.add(POSTING)["job_db_id"] == 2


def test_a_job_from_fields_alone(folder):
    request = {"company": "Initech", "position": "Cook", "salary": "20 EUR per hour", "custom": {"Referred by": "Jo"}}
    job = folder.ok("add_job", **request)["job"]
    assert (job["salary"]["period"], job["custom"], job["description"]) == ("hour", {"referred_by": "Jo"}, "")
    assert folder.ok("add_job", **request)["status"] == "reused_existing_job"
    assert "`company` or a `position`" in folder.refused("add_job", location="Oslo")


def test_bad_text_is_refused(folder):
    assert "empty" in folder.refused("add_job_from_text", text=" \n")
    assert "200" in folder.refused("add_job_from_text", text="x" * 200_001)
    assert "not a web address" in folder.refused("add_job_from_text", text="A job", url="javascript:alert(1)")


@pytest.mark.parametrize(
    "blocks",
    [
        [job_posting()],
        [{"@graph": [{"@type": "WebSite"}, job_posting()]}],
        ['{"broken": ', job_posting()],
        [json.dumps(job_posting())[:-1] + ",}"],
    ],
    ids=["plain", "graph", "after a broken block", "trailing comma"],
)
def test_structured_data_is_read_first(folder, web, blocks):
    job = folder.ok("add_job_from_link", url=web.serve("a.example/7", page(*blocks, body="<h1>Careers</h1>")))["job"]
    assert (job["position"], job["company"], job["location"]) == ("Data Engineer", "Globex", "Berlin, DE")
    assert job["description"] == "You will build pipelines.\n\n- Experience with Python and SQL"
    assert job["build"]


def test_a_hybrid_job_flagged_remote_is_hybrid(folder, web):
    data = job_posting(jobLocationType="TELECOMMUTE", description="Hybrid: two days a week in the office.")
    assert folder.ok("add_job_from_link", url=web.serve("a.example/7", page(data)))["job"]["remote"] == "hybrid"


MAIN_TEXT = """<nav><a href="/">Home</a> <a href="/shop">Shop</a></nav><main><h1>Pastry Chef</h1>
<p>Café Müller is hiring. You will bake our bread and cakes each morning, plan the menu and train two helpers.</p>
<h2>Requirements</h2><ul><li>Three years of experience in a bakery</li><li>Knowledge of HACCP</li></ul>
<h2>Benefits</h2><p>We offer a fair salary and free breakfast. Apply today.</p></main><footer>Cookies</footer>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_saved_page_with_no_structured_data(folder, encoding):
    job = folder.ok("add_job_from_file", path=folder.write("p.html", page(body=MAIN_TEXT).encode(encoding)))["job"]
    assert (job["position"], job["company"], job["years_wanted"]) == ("Pastry Chef", "Café Müller", 3)
    assert "Shop" not in job["description"]


def test_a_closed_vacancy_keeps_its_description(folder, web):
    url = web.serve("a.example/7", page(job_posting(), body="<p>This job is no longer accepting applications.</p>"))
    job = folder.ok("add_job_from_link", url=url)["job"]
    assert job["closed"]
    assert "pipelines" in job["description"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (page(body="<h1>Just a moment...</h1><p>Checking your browser. Verify you are human.</p>"), 200),
        (page(body="<h1>Our shop</h1>" + "<p>We sell fine teas from many lands, loose and in bags.</p>" * 9), 200),
        (page(job_posting(), job_posting(title="Cook")), 200),
        (page(job_posting()), 403),
        (b"\x89PNG\0\0", 200),
    ],
    ids=["bot check", "no posting", "a list", "forbidden", "a picture"],
)
def test_a_page_that_gives_no_posting_leaves_the_link_alone(folder, web, body, status):
    reply = folder.ok("add_job_from_link", url=(url := web.serve("a.example/7", body, status)))
    job = reply["job"]
    assert (job["url"], job["description"], job["position"], job["build"]) == (url, "", None, False)
    assert "paste the description" in reply["warnings"][0].lower()
    filled = folder.add(POSTING, url=url)
    assert (filled["job_db_id"], filled["company"], filled["build"]) == (job["job_db_id"], "Globex GmbH", True)


def test_a_known_link_is_not_fetched_and_a_private_one_not_kept(folder, web):
    url = web.serve("a.example/7", page(job_posting()))
    assert [folder.ok("add_job_from_link", url=url)["status"] for _ in range(2)][1] == "reused_existing_job"
    web.addresses["inner.example"] = ["10.0.0.5"]
    assert "private address" in folder.refused("add_job_from_link", url="https://inner.example/7")
    assert web.requests == ["a.example/7"]


JOBSPY = """\
id,site,job_url,title,company,location,job_type,interval,min_amount,max_amount,currency,is_remote,description
in-1,indeed,https://a.example/1,Cook,Café Müller,"Köln, DE",fulltime,yearly,30000.0,36000.0,EUR,False,"You cook.
Daily\\-fresh."
in-2,indeed,nonsense,Baker,Elm,,,,,,,,
in-3,indeed,https://a.example/1?utm_medium=x,Cook,Café Müller,,,,,,,,
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_scrapers_csv(folder, encoding):
    reply = folder.ok("import_jobs", path=folder.write("jobs.csv", JOBSPY.replace("\n", "\r\n").encode(encoding)))
    assert [one["status"] for one in reply["results"]] == ["created_job", "failed", "reused_existing_job"]
    assert reply["results"][1]["row"] == "jobs.csv, line 4"
    job = folder.ok("get_job", job_db_id=2)["job"]
    assert (job["company"], job["description"], job["remote"]) == ("Café Müller", "You cook.\nDaily-fresh.", "unknown")
    assert job["salary"] == {"min": 30000, "max": 36000, "currency": "EUR", "period": "year"}
    folder.ok("undo", change_id=reply["change_id"])
    assert folder.ok("list_jobs")["total"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "# to read\nhttps://a.example/1\n\n- [Cook](https://a.example/2)\n",
        '["https://a.example/1", {"url": "https://a.example/2"}]',
        '{"jobs": [{"link": "https://a.example/1"}, {"jobUrl": "https://a.example/2"}]}',
        "Title;URL\nCook;https://a.example/1\nBaker;https://a.example/2\n",
    ],
)
def test_lists_in_any_form(folder, text):
    assert folder.ok("import_jobs", path=folder.write("list.txt", text))["created_count"] == 2
    assert [job["url"] for job in folder.ok("list_jobs")["jobs"]][:2] == ["https://a.example/2", "https://a.example/1"]


def test_a_capture_database_keeps_its_ids(folder):
    (folder / "data/capture").mkdir()
    with closing(sqlite3.connect(folder / "data/capture/jobs.db")) as database, database:
        database.execute("CREATE TABLE jobs (id INTEGER PRIMARY KEY, url, title, company, description, status)")
        rows = [(n, f"https://a.example/{n}", "Cook", "Elm", f"Kitchen {n}", "new") for n in (40, 77)]
        database.executemany("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?)", rows)
    assert folder.add(POSTING)["job_db_id"] == 78
    assert [one["job_db_id"] for one in folder.ok("import_jobs")["results"]] == [40, 77]
    assert folder.ok("import_jobs")["reused_count"] == 2


def test_imported_jobs_are_built_only_when_named(folder):
    rows = [{"title": "Cook", "company": name, "description": f"You cook for {name}."} for name in ("Elm", "Oak")]
    elm, _ = (one["tracker_path"] for one in folder.ok("import_jobs", jobs=rows)["results"])

    def built():
        return sorted(path.parts[-3] for path in folder.root.glob("data/applications/*/resume/resume.pdf"))

    assert folder.run("doit", "tailor").returncode == 0
    assert built() == ["acme-1"]
    folder.build(elm)
    assert folder.run("doit", "tailor:oak-3").returncode == 0
    assert built() == ["acme-1", "elm-2", "oak-3"]


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.sampled_from([*'",;\n[]{}:\r\0', "title", "url", "https://a.example/1", "1"]), max_size=25))
def test_any_table_gives_rows_or_a_named_error(pieces):
    try:
        rows = rows_of_text("".join(pieces).encode(), "t.csv")
    except TailorError as error:
        rows = [(error.message, {})]
    assert all(place.startswith("t.csv") and isinstance(row, dict) for place, row in rows)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("14/03/2026", "2026-03-14"),
        ("3/14/2026", "2026-03-14"),
        ("4.3.2026", "2026-03-04"),
        ("March 4th, 2026", "2026-03-04"),
        ("4. März 2026", "2026-03-04"),
        ("03/04/2026", None),
    ],
)
def test_a_spreadsheets_dates_and_numbers(folder, typed, day):
    table = "```csv\ntitle;date_posted;min_amount;max_amount;currency\n"
    table += f"Cook;{typed};3.1E+04;38000.00000;eur\nTotal;;1;2;\n```\n"
    (result,) = folder.ok("import_jobs", path=folder.write("jobs.csv", table))["results"]
    job = folder.ok("get_job", job_db_id=2)["job"]
    assert (job["posted"], bool(result["problem"])) == (day, not day)
    assert job["salary"] == {"min": 31000, "max": 38000, "currency": "EUR", "period": None}


def test_no_row_is_lost_without_a_word(folder):
    rows = ["Elm,Nurse,Applied,call Bo,", "Elm,Nurse,Interview,again,", "Delta, Inc,Dev,New,,x"]
    rows += ["Oak,Cook,New,,https://a.example/1", "Oak,Cook,Offer,,https://a.example/1"]
    path = folder.write("jobs.csv", "\n".join(["Company,Title,Status,Notes,URL", *rows]))
    reply = folder.ok("import_jobs", path=path)
    assert (reply["created_count"], reply["failed_count"]) == (3, 1)
    assert "did not take its status" in reply["results"][4]["problem"]
    assert folder.ok("import_jobs", path=path)["created_count"] == 0


def test_nested_json(folder):
    pay = {"min": 50000, "max": 60000, "currency": "EUR"}
    folder.ok("import_jobs", jobs=[{"company": {"name": "Elm"}, "location": ["Berlin", "Bonn"], "salary": pay}])
    job = folder.ok("get_job", job_db_id=2)["job"]
    assert (job["company"], job["location"], job["salary"]) == ("Elm", "Berlin; Bonn", {**pay, "period": None})


def test_a_boards_name_and_its_other_jobs_are_no_part_of_a_posting(folder):
    body = MAIN_TEXT.replace("</main>", "<h2>Similar jobs</h2><p>Java Developer, $90,000 a year, remote</p></main>")
    saved = page(body=body).replace("<head>", "<head><title>Pastry Chef - Leeds | Jobfinder</title>")
    job = folder.ok("add_job_from_file", path=folder.write("p.html", saved))["job"]
    assert (job["company"], job["salary"], job["remote"]) == ("Café Müller", None, "unknown")


@pytest.mark.parametrize(
    ("encoding", "media_type", "head"),
    [
        ("iso-8859-2", "text/html; charset=latin2", ""),
        ("cp1250", "text/html", '<meta charset="windows-1250">'),
        ("utf-8", "text/html", ""),
        ("utf-16", "text/html; charset=utf-8", ""),
    ],
)
def test_a_page_is_read_in_its_own_encoding(folder, web, encoding, media_type, head):
    data = json.dumps(job_posting(hiringOrganization={"name": "Łączność"}), ensure_ascii=False)
    body = page(data).replace("<head>", f"<head>{head}").encode(encoding)
    job = folder.ok("add_job_from_link", url=web.serve("a.example/7", body, Content_Type=media_type))["job"]
    assert job["company"] == "Łączność"


@pytest.mark.parametrize("start", ['<?xml version="1.0"?>\n<jobs>', "<jobs>", '<jobs count="1">'])
def test_xml_is_not_taken_for_a_table(folder, start):
    feed = f"{start}\n<position>\n<id>24</id>\n<name>Cook</name>\n</position>\n</jobs>\n"
    assert "is XML" in folder.refused("import_jobs", path=folder.write("jobs.xml", feed))
