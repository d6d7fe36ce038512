"""What the rules say with no judge, and where they must say that they do not know."""

import pytest

from support import MASTER, MASTER_TEXT, TRACKER, note

FOREMAN = """\
# Sam Example
Denver, CO | sam@example.com
## Experience
### Office Clerk | Elm Supply | 2019-01 – present
- Run a crew of 12 on the loading dock.
- Keep the invoices in Excel.
- Led the response to two Sev-1s.
### Receptionist | Oak Dental | 2008 – 2018
- Answered the phones.
## Education
### Associate of Arts | Example College | 2008
## Certifications
- Registered Nurse, Colorado
- CDL Class B
## Languages
- English
"""


def report(folder, description, master=FOREMAN, **fields):
    folder.write(MASTER, master)
    folder.write(TRACKER, note(description=description, **fields))
    return folder.ok("analyze_job_match", job_db_id=1)["report"]


def rows(folder, description, master=FOREMAN, **fields):
    """Those that come from the description."""
    return {one["requirement"]: one for one in report(folder, description, master, **fields)["evidence"] if one["term"]}


def states(folder, description, master=FOREMAN):
    return {name: row["state"] for name, row in rows(folder, description, master).items()}


@pytest.mark.parametrize(
    "head", ["Data Analyst\nCompany: Initech", "Data Analyst at Initech", "Initech\nRole: Data Analyst"]
)
def test_the_lines_that_name_a_pasted_job_ask_for_nothing(folder, head):
    path = folder.ok("add_job_from_text", text=f"{head}\n\nRequirements:\n- Tames dragons")["job"]["tracker_path"]
    assert [one["term"] for one in folder.ok("get_questions", tracker_path=path)["questions"]] == ["Tames dragons"]


@pytest.mark.parametrize(
    "text",
    [
        "Job ID: R-88213",
        "Requisition R-1029 | Full time",
        "### Compensation and benefits\nA pension, and a budget for AWS courses.",
        "Not sure that you fit? Apply anyway!",
        "EOE",
        "Nice to have:\nApply by March 15, 2027.",
        "Requirements:\nApplications close on Friday.",
        "We raised $12 million to bring machine learning to logistics.",
        "Contoso is a leading provider of payroll software.",
        "We write Elixir, but don't care which language you know.",
        "We do not use Perl.",
        "Location: Leeds",
        "Work Shift: Night",
        "### The deal\n- Full health coverage\n- Five weeks of vacation\n- Free parking",
    ],
)
def test_ids_perks_legal_text_and_the_story_ask_for_nothing(folder, text):
    assert list(rows(folder, f"{text}\n\n### Requirements\n- Excel")) == ["Excel"]
    assert not {"R", "LEED", "EOE", "Perl"} & set(folder.ok("get_job", job_db_id=1)["job"]["skills"])


@pytest.mark.parametrize(
    "text", ["React promptly to alarms", "Swift action in a crisis", "Hold weekly 1:1s", "Rust proofing", "Sage advice"]
)
def test_plain_words_are_no_tools(folder, text):
    found = rows(folder, f"Requirements:\n- {text}").values()
    assert not [row for row in found if row["skills"] or row["line_ids"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tableau", {"Tableau": "missing"}),
        ("Tableau or similar", {"Tableau": "unknown"}),
        ("Tableau or Excel", {"Tableau or Excel": "met"}),
        ("A tool such as Tableau", {"Tableau": "unknown"}),
        ("Excel and tools like Tableau", {"Excel": "met", "Tableau": "unknown"}),
        ("Accounts payable", {"accounts payable": "unknown"}),
        ("Experience restoring harpsichords", {"restoring harpsichords": "unknown"}),
        ("Advanced Excel", {"Excel": "partly"}),
        ("Excel certification", {"Excel": "unknown"}),
        ("A current Colorado RN license", {"licence: Registered Nurse": "met"}),
        ("A current TX RN license", {"licence: Registered Nurse": "partly"}),
        ("Class A CDL", {"licence: commercial driver's license": "partly"}),
        ("Class C CDL", {"licence: commercial driver's license": "met"}),
        ("Bachelor's degree", {"Bachelor's degree": "missing"}),
        ("Bachelor's degree or equivalent experience", {"Bachelor's degree or equivalent experience": "unknown"}),
        ("High school diploma", {"High school diploma": "met"}),
        ("A sense of urgency", {}),
        ("You don't have to know Tableau yet", {}),
        ("SAP-Kenntnisse sind nicht erforderlich", {}),
        ("A dashboard product (e.g., Tableau)", {"Tableau": "unknown"}),
        ("Rust experience", {"Rust": "missing"}),
    ],
)
def test_only_a_named_thing_is_missing(folder, text, expected):
    assert states(folder, f"Requirements:\n- {text}") == expected


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("SQL", "met"),
        ("AWS, Frobcloud or Azure", "met"),
        ("Bachelor's degree in a related field", "unknown"),
        ("Bachelor's degree in informatics or physics", "met"),
        ("PhD in Physics", "missing"),
        ("Fluent Norwegian", "missing"),
        ("Snowflake certification", "missing"),
    ],
)
def test_a_narrower_skill_an_alternative_or_a_higher_degree_will_do(folder, text, state):
    master = (
        "# Al\n## Projects\n- Tuned Postgres and Snowflake on AWS.\n## Education\n### MS Informatics | Uni | 2015\n"
    )
    found = states(folder, f"Requirements:\n- {text}", f"{master}## Languages\n- Norwegian: basic\n")
    assert list(found.values()) == [state]


def test_what_is_met_has_a_line(folder):
    (row,) = rows(folder, "You need Excel.").values()
    assert (len(row["line_ids"]), row["profile"], row["judged_by"]) == (1, "Keep the invoices in Excel.", "rules")


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("**Salary:** £41,000\n\nYou need C# and Vue.js", {"C#": "required", "Vue.js": "required"}),
        ("Essential Job Functions\n- Use Excel", {"Excel": "duty"}),
        ("You have:\n- Excel\n\nIt would be great if you also have:\n- SQL", {"Excel": "required", "SQL": "preferred"}),
        ("**Your impact.** You will use Excel.\n\n**Also valued.** SQL.", {"Excel": "duty", "SQL": "preferred"}),
    ],
)
def test_headings_give_levels(folder, text, levels):
    assert {name: row["level"] for name, row in rows(folder, text).items()} == levels


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("8 years of long-haul trucking", "unknown"),
        ("3 years of supervisory experience", "unknown"),
        ("5 years of invoicing experience", "unknown"),
        ("5+ years as a receptionist", "met"),
        ("20 years as a receptionist", "partly"),
    ],
)
def test_years_count_only_roles_that_show_the_field(folder, text, state):
    assert list(states(folder, f"Requirements:\n- {text}").values()) == [state]


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("Contoso has 15 years of experience in freight.", None),
        ("Requirements:\n- 2 years leading a team\n- 6+ years of frontend work", 6),
        ("You will be trained by a baker with 12 years of experience.", None),
        ("Requirements:\n- Provide 7 years of address history", None),
        ("Requirements:\n- Two (2) to four (4) years of experience", 2),
        ("Requirements:\n- Excel\n\nContoso has 15 years of experience in freight.", None),
        ("Requirements:\n- This is a 3 year contract", None),
    ],
)
def test_the_years_wanted(folder, text, years):
    folder.write(TRACKER, note(description=text))
    assert folder.ok("get_job", job_db_id=1)["job"]["years_wanted"] == years


@pytest.mark.parametrize(
    ("text", "location", "kinds"),
    [
        ("Visa sponsorship: No", "", ["visa"]),
        ("This role is not eligible for immigration support.", "", ["visa"]),
        ("Canadian citizenship is not required.", "", []),
        ("Remote anywhere in the US except Colorado and Hawaii.", "", ["place"]),
        ("Remote anywhere in the US except Hawaii.", "", []),
        ("We are unable to hire in Colorado.", "", ["place"]),
        ("Residents of Colorado are not eligible.", "", ["place"]),
        ("You must not live in California.", "", []),
        ("You must not live in Colorado.", "", ["place"]),
        ("Remote (Mexico only)", "", ["place"]),
        ("No H-1B candidates.", "", ["visa"]),
        ("Relocation: No | Sponsorship: Yes", "", []),
        ("We welcome people with or without sponsorship needs.", "", []),
        ("You must live in Boston or be willing to relocate.", "", []),
        ("Our tenants' staff must reside in Texas.", "", []),
        ("The salary range holds in all states except Colorado.", "", []),
        ("You must have experience with Italian cars.", "", []),
        ("Italienischkenntnisse sind nicht erforderlich.", "", []),
        ("You must find interpreters for clients who speak Korean.", "", []),
        ("Confirm that all nurses hold a valid LPN license.", "", []),
        ("An associate degree or a current LPN license is required.", "", []),
        ("You must speak Korean.", "", ["language"]),
        ("", "Remote (Mexico only)", ["place"]),
        ("", "Remote (US only)", []),
    ],
)
def test_blockers_understand_negation_and_exceptions(folder, text, location, kinds):
    folder.ok("set_preferences", preferences={"visa_need": True})
    found = report(folder, f"You need Excel.\n{text}", location=f'"{location}"')
    assert [one["kind"] for one in found["blockers"]] == kinds


CHIEF = """\
Responsibilities:
- Set the capital structure
- Lead investor relations
- Advise the board on acquisitions
- Own the treasury
Requirements:
- Excel
"""


def test_one_known_tool_is_too_little_to_score_and_never_outranks_a_good_fit(folder):
    found = report(folder, CHIEF, MASTER_TEXT.replace("Python,", "Excel, Python,"), position="CFO", remote="remote")
    assert (found["outcome"], found["score"]) == ("INSUFFICIENT_EVIDENCE", None)
    folder.write("trackers/b.md", note("Beta", job_id=2, remote="onsite"))
    folder.ok("set_score_criterion", id="remote", weight=50)
    first, second = folder.ok("list_jobs", sort="score")["jobs"]
    assert (first["job_db_id"], first["known"], first["score"] < second["score"]) == (2, 1, True)
    assert 0 < second["known"] < 0.5


def test_office_tools_a_language_and_a_degree_make_no_score(folder):
    found = report(folder, "Requirements:\n- Excel\n- Fluent English\n- High school diploma", position="Surgeon")
    assert ({one["state"] for one in found["evidence"] if one["term"]}, found["score"]) == ({"met"}, None)


def test_unknown_earns_no_points_and_a_required_gap_costs_more(folder):
    asked = "Requirements:\n- Python\n- Redis\n- SQL"
    texts = (asked, f"{asked}\n- Restoring harpsichords", f"{asked}\n- Tableau")
    all_met, unknown, missing = (report(folder, text, MASTER_TEXT)["score"] for text in texts)
    assert 100 == all_met > unknown > missing


def test_a_certificate_is_not_met_by_another_that_shares_its_subject(folder):
    master = FOREMAN.replace("- CDL Class B", "- Associate Safety Professional (ASP)")
    for wording in ("Certifications such as CSP (Certified Safety Professional)", "Certified Safety Professional"):
        assert "met" not in states(folder, f"Requirements:\n- {wording}", master).values()
    certified = master.replace("Associate Safety Professional (ASP)", "Certified Safety Professional (CSP)")
    assert list(states(folder, f"Requirements:\n- {wording}", certified).values()) == ["met"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Public work such as technical blogs, GitHub, conference talks, or patents", "GitHub"),
        ("Familiarity with SOX", "Sarbanes-Oxley"),
        ("Knowledge of ASC 740", "ASC 740"),
        ("Experience with ISO 14001", "ISO 14001"),
    ],
)
def test_an_example_far_down_a_list_or_a_standard_is_a_question_and_no_gap(folder, text, name):
    assert states(folder, f"Requirements:\n- {text}")[name] == "unknown"


def test_slogans_how_to_apply_and_a_summary_of_listed_duties_are_no_rows(folder):
    duties = ["Load the vans", "Count the stock", "Plan the routes", "Check the seals", "Sweep the yard"]
    listed = "".join(f"- {duty}\n" for duty in [*duties, "Unleash your inner champion!", "Send us your CV by Friday"])
    summary = "### The role\nYou will shape our depot story during a transformative chapter, using SAP.\n"
    assert list(rows(folder, f"{summary}### Responsibilities\n{listed}")) == ["SAP", *duties]
