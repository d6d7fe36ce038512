import subprocess

import pytest

from cvs import HEAD, JOBS, PLAIN, REST, ROLES, drawn, facts, pdf, raw_pdf, read, roles
from support import MASTER, MASTER_TEXT, PDF
from tailor.career.cv.files import read_cv
from tailor.career.cv.layout.geometry import Cell, Style, Word
from tailor.career.cv.unplaced import unplaced_cells
from tailor.career.model import Origin, Profile
from tailor.language.inline import plain

SIDEBAR = "= Skills\n- Python\n- Go\n- Terraform\n= Languages\nEnglish (native) \\ French (B2)\n"
SCHOOL = "= Education\n*BSc Computer Science* \\ University of Example \\ 2014 – 2018\n"


def entries(template):
    jobs = [
        ("Senior Engineer", "Northwind", "Toronto", "Mar 2021 – Present", "Cut checkout latency by 40%."),
        ("Analyst", "Contoso", "Ottawa", "06/2018 – 02/2021", "Wrote SQL reports for the finance team."),
    ]
    names = ("title", "firm", "place", "dates", "point")
    return "= Experience\n" + "\n\n".join(template.format(**dict(zip(names, job, strict=True))) for job in jobs) + "\n"


@pytest.mark.parametrize(
    "template",
    [
        "*{title}* #h(1fr) {dates} \\ _{firm}_ #h(1fr) _{place}_\n- {point}",
        "*{firm}* #h(1fr) {place} \\ _{title}_ #h(1fr) _{dates}_\n- {point}",
        "{title} | {firm} | {place} | {dates}\n- {point}",
        "{title} at {firm}, {place} ({dates})\n- {point}",
        "{firm} – {title} #h(1fr) {dates} \\ {place}\n- {point}",
        "{dates} \\ *{title}* \\ {firm}, {place} \\ {point}",
        "#grid(columns: (100pt, 1fr))[{dates}][*{title}* \\ {firm}, {place}\n- {point}]",
        "#grid(columns: (52pt, 1fr), gutter: 20pt)[{dates}][*{title}*, {firm}, {place}\n- {point}]",
        "#grid(columns: (1fr, 90pt))[*{firm}*, {title}\n- {point}][#align(right)[{place} \\ {dates}]]",
        "Employer: {firm} \\ Position: {title} \\ Location: {place} \\ Dates: {dates}\n- {point}",
        "- *{title}*, {firm}, {place}, {dates}\n  - {point}",
    ],
)
def test_a_role_is_read_however_its_heading_is_laid_out(template):
    found = read(HEAD + entries(template) + REST)
    assert roles(found) == ROLES
    assert [(one["location"], one["bullets"]) for one in found["experience"]] == [
        ("Toronto", ["Cut checkout latency by 40%."]),
        ("Ottawa", ["Wrote SQL reports for the finance team."]),
    ]
    assert found["doubts"] == []


@pytest.mark.parametrize(
    "body",
    [
        HEAD + f"#grid(columns: (1fr, 2.5fr), gutter: 20pt)[{SIDEBAR}][{JOBS}{SCHOOL}]",
        HEAD + f"#grid(columns: (2.5fr, 1fr), gutter: 20pt)[{JOBS}][{SIDEBAR}{SCHOOL}]",
        f"#grid(columns: (1fr, 2.5fr), gutter: 20pt)[{SIDEBAR}][{HEAD}{JOBS}{SCHOOL}]",
        HEAD + JOBS + f"#grid(columns: (1fr, 1fr), gutter: 20pt)[{SCHOOL}][{SIDEBAR}]",
        "#show heading: it => block(text(tracking: 3pt, upper(it.body)))\n" + HEAD + JOBS + SCHOOL + SIDEBAR,
    ],
)
def test_columns_are_read_apart_and_right_aligned_dates_are_no_column(body):
    found = read(body)
    assert (found["name"], found["email"], roles(found)) == ("Ada Example", "ada@example.com", ROLES)
    assert found["skills"] == ["Python", "Go", "Terraform"]
    assert found["languages"] == [{"language": "English", "level": "native"}, {"language": "French", "level": "B2"}]
    assert [(one["institution"], one["degree"]) for one in found["education"]] == [
        ("University of Example", "BSc Computer Science")
    ]


@pytest.mark.parametrize(
    "columns", ["(1fr, 2.5fr), gutter: 20pt)[{side}][{main}]", "(2.5fr, 1fr), gutter: 20pt)[{main}][{side}]"]
)
def test_a_sidebars_summary_comes_first_and_its_other_sections_last(columns):
    side = f"{SIDEBAR}= Summary\n- Calm engineer.\n"
    sections = read_cv(
        pdf(f"{HEAD}#grid(columns: " + columns.format(side=side, main=JOBS + SCHOOL)), "cv.pdf"
    ).profile.sections
    assert [one.kind for one in sections] == ["summary", "experience", "education", "skills", "languages"]
    assert [(one.text, one.bullet) for one in sections[0].statements] == [("Calm engineer.", False)]


def test_a_sidebar_drawn_row_by_row_on_the_baselines_of_the_jobs_stays_apart():
    rows = [
        ("SKILLS", "EXPERIENCE", ""),
        ("Python", "Senior Engineer, Northwind", "03/2021 - present"),
        ("Go", "• Cut checkout latency by 40%.", ""),
        ("SQL", "Analyst, Contoso", "06/2018 - 02/2021"),
        ("Bash", "• Wrote reports.", ""),
    ]
    cells = [
        (x, 100 + 14 * n, 10, text) for n, row in enumerate(rows) for x, text in zip((40, 180, 470), row, strict=True)
    ]
    found = facts(raw_pdf(drawn((40, 50, 20, "Ada Example"), *cells)))
    assert (roles(found), found["skills"]) == (ROLES, ["Python", "Go", "SQL", "Bash"])


def test_section_labels_may_stand_in_a_rail():
    body = "#grid(columns: (90pt, 1fr), row-gutter: 14pt)[*WORK \\ EXPERIENCE*][{}][*SKILLS*][Python, Go]"
    found = read(HEAD + body.format(JOBS.replace("= Experience", "")))
    assert (roles(found), found["skills"]) == (ROLES, ["Python", "Go"])


@pytest.mark.parametrize(
    "employer", ["*Northwind Ltd*, Leeds #h(1fr) 2016 – 2023", "*Northwind Ltd* \\ 7 years 2 months"]
)
def test_several_roles_share_their_employer(employer):
    jobs = "_Team Lead_ #h(1fr) 2020 – 2023\n- Led it.\n\n_Developer_ #h(1fr) 2016 – 2020\n- Built it.\n\n"
    found = read(f"{HEAD}= Experience\n{employer}\n\n{jobs}*Contoso GmbH* \\ _Intern_ #h(1fr) 2015\n- Helped.")
    assert roles(found) == [
        ("Northwind Ltd", "Team Lead", "2020", "2023"),
        ("Northwind Ltd", "Developer", "2016", "2020"),
        ("Contoso GmbH", "Intern", "2015", "2015"),
    ]


def test_headers_footers_and_page_breaks_leave_a_role_whole_and_each_value_knows_its_place():
    furniture = "#set page(header: [Ada Example – CV], footer: context [Page #counter(page).display() of 2])\n"
    body = PLAIN.replace("- Helped", "#pagebreak()\n- Helped")
    reading = read_cv(pdf(furniture + body), "cv.pdf")
    first, second = reading.profile.entries("experience")
    assert [line.text for line in first.statements] == [
        "Cut checkout latency by 40%.",
        "Helped move 12 services to Kubernetes.",
    ]
    for value, at in ((first.title, first.origin("title")), (second.organization, second.origin("organization"))):
        assert value in reading.pages[at.page - 1].split("\n")[at.line - 1]
    assert (first.at.page, second.at.page) == (1, 2)


def test_wrapped_bullets_ligatures_and_hyphens_come_back_as_written():
    point = (
        "Certified in Airflow and office workflows for Cross Street, with a cross-functional and extraordinarily "
        "knowledgeable telecommunications organization, whose internationalization responsibilities were considerable."
    )
    for width in (190, 215, 240):
        found = read(
            f"{HEAD}= Experience\n*Analyst*, Contoso #h(1fr) 2020\n#block(width: "
            f"{width}pt)[#set par(justify: true)\n- {point}\n- Next.]"
        )
        assert found["experience"][0]["bullets"] == [point, "Next."]


@pytest.mark.tex
def test_accents_that_tex_draws_apart_are_joined(tmp_path):
    body = (
        r"{\LARGE J\"urgen L\'ev\^eque}\section*{Exp\'erience}\textbf{Ing\'enieur}, "
        r"Fran\c{c}ois \& Ma\^{\i}tre SARL\hfill 2020"
    )
    (tmp_path / "cv.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    subprocess.run(["pdflatex", "-interaction=batchmode", "cv.tex"], cwd=tmp_path, check=True, capture_output=True)
    found = facts((tmp_path / "cv.pdf").read_bytes())
    assert (found["name"], roles(found)) == (
        "Jürgen Lévêque",
        [("François & Maître SARL", "Ingénieur", "2020", "2020")],
    )


def test_a_lebenslauf_is_found_inside_an_application():
    letter = (
        "Muster GmbH \\ jobs\\@muster.example\n\nSehr geehrte Frau Roth,\n\nseit "
        "2019 arbeite ich, 2015 begann ich.\n#pagebreak()\n"
    )
    cv = """#text(20pt)[Lebenslauf]
= Persönliche Daten
#grid(columns: (110pt, 1fr), row-gutter: 6pt)[Name][Jörg Weiß][Geburtsdatum][03.11.1987][E-Mail][joerg\\@example.org]
= Berufserfahrung
#grid(columns: (110pt, 1fr), row-gutter: 12pt)[seit März 2019][*Pflegefachkraft* \\ Klinikum Süd GmbH, Köln
][04/2015 – 02/2019][Altenhilfe Nord e.V., Bonn \\ als Pflegehelfer]
= Sprachen
Deutsch (Muttersprache), Englisch (gut)
#v(30pt)
Köln, 12. März 2025
#pagebreak()
#text(20pt)[Arbeitszeugnis]

Herr Weiß war vom 01.04.2015 bis 28.02.2019 bei uns tätig."""
    found = read(letter + cv)
    assert (found["name"], found["email"], found["phone"]) == ("Jörg Weiß", "joerg@example.org", None)
    assert roles(found) == [
        ("Klinikum Süd GmbH", "Pflegefachkraft", "2019-03", "present"),
        ("Altenhilfe Nord e.V.", "Pflegehelfer", "2015-04", "2019-02"),
    ]
    assert [one["language"] for one in found["languages"]] == ["Deutsch", "Englisch"]
    assert [doubt.split(":")[0] for doubt in found["doubts"]] == ["cv.pdf, page 1", "cv.pdf, page 3"]


def test_french_headings_and_dates():
    jobs = (
        "*Cheffe de projet* chez Lumière SAS, Lyon \\ depuis févr. 2022\n\n*Comptable* "
        "(CDI) – Cabinet Roux \\ août 2018 à déc. 2021"
    )
    found = read(
        f"{HEAD}= Expériences professionnelles\n{jobs}\n= Formation\n2018 "
        f"#h(30pt) *Master Finance*, Université de Lille"
    )
    assert roles(found) == [
        ("Lumière SAS", "Cheffe de projet", "2022-02", "present"),
        ("Cabinet Roux", "Comptable", "2018-08", "2021-12"),
    ]
    assert found["education"][0]["institution"] == "Université de Lille"


def test_a_range_of_dates_is_no_phone():
    found = read("#text(20pt)[Ada Example] \\ ada\\@example.com | 04/2016 – 09/2020\n" + JOBS)
    assert found["phone"] is None


def test_a_linked_word_keeps_its_label_and_its_address():
    links = (
        '#link("https://ada.example/work")[Portfolio] · #link("mailto:ada@example.com")[Write '
        'to me] · #link("https://linkedin.com/in/ada/?trk=x")[LinkedIn]'
    )
    found = read(f"#text(20pt)[Ada Example] \\ {links}\n{JOBS}")
    assert found["email"] == "ada@example.com"
    assert found["links"] == [
        {"label": "Portfolio", "url": "https://ada.example/work"},
        {"label": "LinkedIn", "url": "https://linkedin.com/in/ada"},
    ]


@pytest.mark.parametrize(
    ("role", "expected", "doubt"),
    [
        ("*Zorp* \\ Quux #h(1fr) 2021", ("Quux", "Zorp", "2021", "2021"), "may be the employer"),
        ("*Clerk*, Shop #h(1fr) 2021 – 2019", ("Shop", "Clerk", "2021", "2019"), "end before they start"),
        ("*Clerk*, Shop #h(1fr) May 20XX – June 20XX", ("Shop", "Clerk", None, None), "cannot be read"),
        ("*Clerk* #h(1fr) 2020", (None, "Clerk", "2020", "2020"), "no employer was found"),
    ],
)
def test_what_is_unsure_is_a_doubt_and_no_guess(role, expected, doubt):
    found = read(f"{HEAD}= Experience\n{role}\n- Did it.")
    assert roles(found) == [expected]
    assert [doubt in one and one.startswith("cv.pdf, page 1, line 4") for one in found["doubts"]] == [True]


def test_an_unknown_heading_over_dated_roles_is_the_experience():
    found = read(PLAIN.replace("= Experience", "= Where I Have Been"))
    assert roles(found) == ROLES
    assert "was taken for experience" in found["doubts"][0]


def test_our_own_pdf_gives_the_same_facts_back(any_folder):
    awkward = """
### Analyst, Machine Learning | Smith, Jones & Partners | Little Wittering | 2016-02 – 2017-11
- Kept errors <2% and saved $40k on C# R&D for ada_k@example.com.
### Editor at Large | Head Office – Paris | 2015
### Zorp | Vision 2030 Fund, London | Summer 2014
### Principal Deputy Associate Director of Strategic Planning and Organisational Change | \
The International Federation of Associations of Societies | Geneva | 2010 – 2013
- Wrote reports.

## Education"""
    any_folder.write(MASTER, MASTER_TEXT.replace("\n## Education", awkward))
    any_folder.build()
    written, found = any_folder.call("get_profile")["profile"], facts(any_folder.bytes(PDF))
    for entry in (*written["experience"], *found["experience"]):
        entry["bullets"].sort()
    assert len(written["experience"]) == 6
    assert {**found, "skills": sorted(found["skills"])} == {
        **written,
        "skills": sorted(written["skills"]),
        "doubts": [],
    }


@pytest.mark.parametrize(
    "entry",
    [
        "*TITLE* #h(1fr) DATES\n- Wrote SQL reports for the team.\n\n_FIRM_\n\n",
        "== DATES\n*TITLE* \\\nFIRM\n- Wrote SQL reports for the team.\n",
        "= DATES\nTITLE, FIRM\n- Wrote SQL reports for the team.\n",
    ],
)
@pytest.mark.parametrize("heading", ["= Experience\n", "#v(2em)\n"])
def test_roles_are_read_wherever_their_parts_stand_and_with_no_heading(entry, heading):
    dates = ("Mar 2021 – Present", "Jun 2018 – Feb 2021")
    written = (
        entry.replace("TITLE", title).replace("FIRM", firm).replace("DATES", typed)
        for (firm, title, _, _), typed in zip(ROLES, dates, strict=True)
    )
    found = read(HEAD + heading + "".join(written) + REST)
    assert roles(found) == ROLES
    assert found["email"] == "ada@example.com"


def test_a_team_is_no_employer():
    found = read(
        HEAD
        + """= Experience
*Proseware Logistics* \\
_Senior Analyst, Network Planning_ #h(1fr) 2023 – 2024
- Planned depots.

_Analyst, Shopper Insight_ #h(1fr) 2020 – 2023
- Ran surveys.
"""
    )
    assert [role[:2] for role in roles(found)][1] == ("Proseware Logistics", "Analyst, Shopper Insight")
    alone = read(HEAD + "= Experience\nStaff Engineer, Platform #h(1fr) 2020 – 2023\n- Ran builds.")
    assert roles(alone)[0][:2] == (None, "Staff Engineer, Platform")
    assert any("no employer was found" in doubt for doubt in alone["doubts"])


@pytest.mark.parametrize(
    ("typed", "dates"),
    [
        ("Until Aug 2019", (None, "2019-08")),
        ("Nov – Feb 2014", ("2013-11", "2014-02")),
        ("Mar ‘21 – Now", ("2021-03", "present")),
    ],
)
def test_an_end_alone_is_no_start_and_a_winter_spans_two_years(typed, dates):
    found = read(HEAD + f"= Experience\n*Clerk*, Wingtip Toys #h(1fr) {typed}\n- Filed the post." + REST)
    assert (roles(found), found["experience"][0]["location"]) == ([("Wingtip Toys", "Clerk", *dates)], None)
    assert not found["doubts"]


@pytest.mark.parametrize("dates", ["1999 – 2001, 2003", "1999 – 2001 und 2003 – 2005", "1999 – 2001 \\ 2003 – 2005"])
def test_a_second_period_of_one_role_is_no_employer(dates):
    letter = "Sehr geehrte Frau Roth, \\ ich bewerbe mich.\n#pagebreak()\n= Bewerbung\nals Köchin\n#pagebreak()\n"
    table = f"""= Berufserfahrung
#grid(columns: (150pt, 1fr), row-gutter: 14pt, [2006 – 2010], [*Köchin* \\ Hotel Adler GmbH],
[{dates}], [*Beiköchin* \\ Gasthof Linde])
"""
    found = read(letter + HEAD + table)
    assert [role[:2] for role in roles(found)] == [("Hotel Adler GmbH", "Köchin"), ("Gasthof Linde", "Beiköchin")]
    assert "2003" in str(found["experience"][1])


def test_a_registration_number_is_no_phone():
    head = HEAD.replace("+1 555 0100", "ORCID 0000-0002-1825-0097 | Licence no. 4417 2093 55")
    assert read(head + JOBS)["phone"] is None


def test_links_keep_their_addresses_and_are_told_apart():
    icon = "#box(width: 8pt, height: 8pt, fill: black)"
    links = f"""#link("tel:+15550142")[Call] | #link("https://github.com/ada")[ada] |
#link("https://linkedin.com/in/ada")[ada] |
#link("https://ada.example.org/blog")[{icon}]"""
    project = '= Projects\n*Pantry* | #link("https://example.org/demo")[Demo] #h(1fr) 2022\n- Counts the stock.'
    jobs = JOBS.replace("Northwind", '#link("https://northwind.example.org")[Northwind]')
    profile = read_cv(pdf(HEAD.replace("+1 555 0100", links) + jobs + project), "cv.pdf").profile
    shown = {plain(line.text) for line in profile.contacts}
    assert {"+15550142", "github.com/ada", "linkedin.com/in/ada", "ada.example.org/blog"} < shown
    assert profile.entries("experience")[0].organization == "[Northwind](https://northwind.example.org)"
    assert (profile.entries("projects")[0].organization, "demo)" in str(profile.entries("projects"))) == ("", True)


@pytest.mark.parametrize(
    "above", ["#text(26pt)[Functional Resume Sample] \\", "#text(22pt)[Example State University] \\"]
)
def test_a_title_or_a_school_is_not_the_name(above):
    assert read(above + HEAD + JOBS)["name"] == "Ada Example"


def test_words_that_are_given_no_place_are_reported():
    cells = [Cell([Word(text, 0, 1, 1, Style("", 10))]) for text in ("Ada Example", "Phone:", "Sailing at sea")]
    profile = Profile("Ada Example", Origin())
    assert [cell.text for cell in unplaced_cells(cells, profile, [])] == ["Sailing at sea"]
    assert not list(unplaced_cells(cells, profile, ["`Sailing at sea` was left out"]))


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("Research Assistant at the University of Example", ("University of Example", "Research Assistant")),
        ("*Internship* \\ Tailspin Council \\ 200, Rue de la Loi", ("Tailspin Council", "Internship")),
    ],
)
def test_a_heading_in_words_or_with_an_address_is_read(heading, role):
    assert roles(read(f"{HEAD}= Experience\n2019 – 2020 #h(2em) {heading}\n- Kept the minutes."))[0][:2] == role


def test_a_smith_is_a_name_and_a_field_that_looks_wrong_is_in_doubt():
    head = "#text(14pt)[Katie Smith] \\ www.example.com www.example.org \\ smith\\@example.com\n"
    found = read(head + "= Experience\n*Project Officer*, Department of Winds #h(1fr) 2019 – 2020\n- Kept the minutes.")
    assert found["name"] == "Katie Smith"
    assert ["does not look like one" in doubt for doubt in found["doubts"]] == [True]
