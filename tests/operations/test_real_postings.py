"""Postings and tables as people really have them."""

import quopri
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cvs import saved
from portal_pages import BODY, COPIED, DUTIES, PAGES
from tailor.jobs.export import as_xlsx
from tailor.jobs.importing.boards.addresses import boards_in_page
from tailor.jobs.importing.portals import from_portal_text
from web import job_posting, page

PROSE = (
    "You will plan routes for our vans, talk to drivers and keep the depot on time. Apply with your requirements. " * 3
)


def added(folder, text, **request):
    return folder.ok("add_job_from_text", text=text, **request)["job"]


def imported(folder, content, name="jobs.csv"):
    results = folder.ok("import_jobs", path=folder.write(name, content))["results"]
    return [folder.ok("get_job", tracker_path=one["tracker_path"])["job"] for one in results]


@pytest.mark.parametrize("site", [*PAGES, *COPIED])
def test_a_portals_page_gives_the_job_alone(folder, site):
    job = added(folder, (PAGES | COPIED)[site])
    assert (job["position"], job["company"], job["location"]) == ("Route Planner", "Tailspin Freight", "Memphis, TN")
    assert (job["description"].split("\n")[0], job["description"].split("\n")[-1]) == tuple(DUTIES)
    assert (job["salary"], "Java" in job["skills"]) == (None, False)


def test_the_terms_above_a_copied_posting_are_kept(folder):
    job = added(folder, COPIED["linkedin copied"].replace("Easy Apply", "$65K/yr - $75K/yr Remote Full-time"))
    assert (job["salary"]["max"], job["remote"], job["employment_type"]) == (75000, "remote", "full_time")


def test_a_web_archive_and_an_old_encoding_are_read(folder):
    text = page(job_posting(title="Księgowy"), body=BODY).replace("\\u0119", "ę")
    head = 'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
    part = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\nContent-Location: https://a.example/7\n\n"
    folder.write("a.mhtml", (head + part).encode() + quopri.encodestring(text.encode()) + b"\n--b--\n")
    folder.write("b.html", text.replace("<head>", "<head><meta charset=latin2>").replace("SQL", "Go").encode("latin2"))
    jobs = [folder.ok("add_job_from_file", path=name)["job"] for name in ("a.mhtml", "b.html")]
    assert [(job["position"], job["url"]) for job in jobs] == [("Księgowy", "https://a.example/7"), ("Księgowy", None)]


def test_a_menus_heading_is_no_employer_and_a_guess_reaches_no_letter(folder):
    body = f"<h1>Drones</h1><h1>Contact</h1><main><h1>Sr. Planner, Depots</h1><p>{PROSE}</p></main>"
    reply = folder.ok("add_job_from_text", text=f"<html><head><title>Sr. Planner, Depots | Jobsy</title></head>{body}")
    job = reply["job"]
    assert (job["position"], job["company"], job["company_guess"]) == ("Sr. Planner, Depots", None, "Jobsy")
    assert 'The company may be "Jobsy"' in reply["warnings"][0]
    assert 'may be "Jobsy"' in folder.refused("generate_cover_letter", tracker_path=job["tracker_path"])
    job = folder.ok("set_job_fields", tracker_path=job["tracker_path"], company="Tailspin")["job"]
    assert (job["company"], job["company_guess"]) == ("Tailspin", None)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Dispatcher\nAcme Freight, Memphis, TN", {"company": "Acme Freight", "location": "Memphis, TN"}),
        ("Manager, Patient Experience\nMercy Hospital", {"position": "Manager, Patient Experience"}),
        ("Clerk\nRemote: No", {"remote": "onsite"}),
        ("Clerk\nWork from home on Fridays.", {"remote": "hybrid"}),
        ("Assistant to the CEO\nAcme Ltd", {"seniority": None}),
        ("Chief of Staff to the CEO\nAcme Ltd", {"seniority": "executive"}),
        ("Clerk\nPrior internship experience is a plus", {"employment_type": None}),
        ("Clerk\nPerks: $100 wellness allowance", {"salary": None}),
    ],
)
def test_a_posting_says_what_it_says(folder, text, fields):
    job = added(folder, f"{text}\n\n{PROSE}")
    assert {name: job[name] for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("Salary: MX$45,000 per month", (45000, 45000, "MXN", "month")),
        ("Pay: $2,400 biweekly", (2400, 2400, "USD", "fortnight")),
        ("Minimum salary: $60,000\nMaximum salary: $80,000", (60000, 80000, "USD", None)),
        ("Base Pay Range: $158,200 - $286,000. Bonus Target: 20%", (158200, 286000, "USD", None)),
    ],
)
def test_pay_is_as_written(folder, text, pay):
    assert tuple(added(folder, f"Clerk\n{text}\n{PROSE}")["salary"].values()) == pay


@pytest.mark.parametrize("typed", ["GS-13", "TV-L E13", "Band 7", "Competitive"])
def test_a_grade_is_text_and_no_amount(folder, typed):
    job = folder.ok("add_job", position="Clerk", salary=typed)["job"]
    assert (job["salary"], job["salary_text"]) == (None, typed)
    assert typed in [row["salary"] for row in folder.ok("get_job_table")["rows"]]


@pytest.mark.parametrize(
    ("blocks", "body", "fields"),
    [
        ([job_posting()], "<p>Applications for this vacancy have closed.</p>", {"closed": True}),
        ([job_posting()], '<p style="display: none">This job is no longer available.</p>', {"closed": False}),
        (
            [
                {
                    "@graph": [
                        {"@type": "Organization", "@id": "#o", "name": "Tailspin"},
                        job_posting(hiringOrganization={"@id": "#o"}),
                    ]
                }
            ],
            "",
            {"company": "Tailspin"},
        ),
        ([job_posting(hiringOrganization={"name": "2100 Acme USA"})], "", {"company": None}),
        (
            [job_posting(jobLocation=[{"address": {"addressCountry": f"C{at}"}} for at in range(200)])],
            "",
            {"location": "Anywhere", "remote": "remote"},
        ),
    ],
)
def test_a_pages_data_is_read_for_what_it_means(folder, blocks, body, fields):
    job = added(folder, page(*blocks, body=body))
    assert {name: job[name] for name in fields} == fields


def test_jobs_behind_one_address_stay_apart_and_a_mails_token_is_not_kept(folder):
    links = ["https://a.example/jobs?ref=ENG-2041", "https://a.example/jobs?ref=FIN-7733"]
    assert folder.ok("import_jobs", links=[*links, f"{links[0]}&utm_source=x"])["created_count"] == 2
    table = "title,company,url\nCook,Acme,https://b.example/careers\nClerk,Acme,https://b.example/careers\n"
    assert [job["position"] for job in imported(folder, table)] == ["Cook", "Clerk"]
    assert folder.ok("import_jobs", path="jobs.csv")["created_count"] == 0
    mailed = "https://www.linkedin.com/comm/jobs/view/4123/?otpToken=secret&eid=x"
    assert added(folder, PROSE, url=mailed)["url"] == "https://www.linkedin.com/jobs/view/4123"
    assert added(folder, "Another text, on baking bread.", url=mailed)["description"].endswith("bread.")


def test_a_scrapers_table_keeps_its_pay_and_its_signs(folder):
    table = "title,interval,min_amount,max_amount,currency,description\n"
    table += "Packer,hourly,21.125,26.5,USD,You need C\\\\+\\\\+ and C\\\\#.\nClerk,biweekly,2400,2900,USD,File.\n"
    packer, clerk = imported(folder, table)
    assert (packer["salary"]["min"], clerk["salary"]["period"]) == (21.12, "fortnight")
    assert {"C++", "C#"} <= set(packer["skills"])


def test_linkedins_list_of_applications_is_applied_with_dates(folder):
    table = "Application Date,Contact Phone Number,Company Name,Job Title,Job Url\n"
    (job,) = imported(folder, table + '"11/3/26, 2:23 PM",555 0100,Acme,Cook,http://www.linkedin.com/jobs/view/7\n')
    assert (job["status"], job["application_date"], job["custom"]) == ("Applied", "2026-11-03", {})


def test_a_persons_own_spreadsheet_is_understood(folder):
    columns = ["Name", "Company", "Link", "Status", "Due", "Applied Date"]
    rows = [["Cook", "Acme", "N/A", "reject", "2026-04-01", "2026-02-01"], ["Clerk", "Acme", "", "Offer declined"]]
    sheet = as_xlsx(columns, [[*row, None, None][: len(columns)] for row in rows])
    cook, clerk = imported(folder, sheet, "jobs.xlsx")
    read = [cook[name] for name in ("position", "status", "next_action_date", "application_date")]
    assert (read, clerk["status"]) == (["Cook", "Rejected", "2026-04-01", "2026-02-01"], "Offer declined")
    assert folder.ok("list_jobs", sort="score")["jobs"][0]["position"] == "Engineer"
    assert "no spreadsheet" in folder.refused("import_jobs", path=folder.write("bad.xlsx", sheet[:200]))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"\n".join(COPIED.values()).split("\n"), "", "//jobs.lever.co/", "//a.recruitee.com"]))
)
def test_any_copied_lines_give_only_their_own_words(lines):
    text = "\n".join(lines)
    posting = from_portal_text(text)
    assert not posting or all(
        part in text for part in (posting.position, posting.company, *posting.description.split("\n"))
    )
    assert all(board.board in text for board in boards_in_page(text))


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "At Tidewater, we pay people. We raised $40M from Sequoia Capital.\nWe are hiring a Clerk.",
            {"company": "Tidewater"},
        ),
        (
            "Elektriker (m/w/d)\nFernwartung per Remote-Zugriff\nSachbezug: 50 € monatlich",
            {"remote": "unknown", "salary": None},
        ),
        ("Clerk\nIn our office five days a week.\nWork from anywhere 2 weeks per year", {"remote": "onsite"}),
        ("Clerk\nWe have our head office in Stuttgart, and need you for our branch in Ulm.", {"location": "Ulm"}),
        (
            "Ihr Netzwerk\nKoch (m/w/d)\nUlm · vor 2 Wochen\nHybrid\n"
            "Koch (m/w/d) bei Linde GmbH speichern\nDetails zum Jobangebot",
            {"position": "Koch", "company": "Linde GmbH", "location": "Ulm", "remote": "hybrid"},
        ),
        (
            "Home\nData Analyst\nHarbor Health\n3.8\n3.8 out of 5 stars\nTampa, FL\nFull job description",
            {"position": "Data Analyst", "company": "Harbor Health", "location": "Tampa, FL"},
        ),
        (
            "Menu\n" * 20 + "Data Analyst\nHarbor Health\nFull job description",
            {"position": None, "position_guess": "Data Analyst"},
        ),
    ],
)
def test_what_only_sounds_like_a_fact_of_the_job_is_none(folder, text, fields):
    job = added(folder, f"{text}\n{PROSE}")
    assert {name: job[name] for name in fields} == fields


def test_an_employers_own_page_gives_its_job_and_not_those_below_it(folder):
    def own_page(title):
        body = (
            f"<main><h1>{title}</h1><p>Linde GmbH cooks. {PROSE}</p><h2>Other open roles</h2><p>Fully remote</p></main>"
        )
        return f"<html><head><title>{title} – Karriere – Linde GmbH</title></head><body>{body}</body></html>"

    jobs = [
        added(folder, own_page(title), url="https://a.example/jobs")
        for title in ("Koch (m/w/d)", "Senior Koch (m/w/d)")
    ]
    assert [(job["position"], job["company"], job["remote"]) for job in jobs] == [
        ("Koch", "Linde GmbH", "unknown"),
        ("Senior Koch", "Linde GmbH", "unknown"),
    ]


def test_a_table_says_who_was_applied_to_and_its_days_are_read_alike(folder):
    table = "Role,Applied?,Outcome\nCook,No,\nClerk,Yes,\nGuard,03/12/2026,\nPorter,25/11/2026,Rejected\n"
    read = [(job["status"], job["application_date"]) for job in imported(folder, table)]
    assert read == [("New", None), ("Applied", None), ("Applied", "2026-12-03"), ("Rejected", "2026-11-25")]


def test_a_sheets_links_and_currencies_are_kept(folder):
    book = openpyxl.Workbook()
    book.active.append(["Role", "Posting", "Salary", "Applied"])
    book.active.append(["Cook", "link", 35000, date(2026, 2, 3)])
    book.active["B2"].hyperlink, book.active["C2"].number_format = "https://a.example/7", '"£"#,##0'
    (job,) = imported(folder, saved(book), "jobs.xlsx")
    assert (job["url"], job["salary"]["currency"], job["application_date"]) == (
        "https://a.example/7",
        "GBP",
        "2026-02-03",
    )


@pytest.mark.parametrize("field", ["posted", "closes", "application_date", "next_action_date"])
def test_each_column_of_days_reaches_the_job(folder, field):
    (job,) = imported(folder, f"title,company,{field}\nCook,Acme,2027-02-01\n")
    assert job[field] == "2027-02-01"
