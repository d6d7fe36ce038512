import io
import json
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from cvs import ROLES, drawn, facts, pdf, raw_pdf, roles, saved
from support import MASTER, MASTER_TEXT
from tailor.career.cv import limits
from tailor.career.cv.files import read_cv
from tailor.career.cv.layout.cells import split_into_cells
from tailor.career.cv.layout.geometry import Page, Style, Word
from tailor.career.cv.reader import read_pages
from tailor.career.cv.source import CvFile
from tailor.career.markdown.writing import as_master_resume
from tailor.workspace.errors import TailorError

LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def zipped(name, size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("cv.pdf", lambda: raw_pdf(PICTURE), "OCR"),
        ("cv.pdf", lambda: raw_pdf(drawn((50, 50, 12, "Secret")), LOCK), "password"),
        ("cv.pdf", lambda: pdf()[:-900], "cut short"),
        ("cv.pdf", lambda: b"%PDF-1.4\nnonsense\n%%EOF", "Export it again"),
        ("cv.pdf", lambda: b"", "is empty"),
        ("cv.pdf", lambda: b"<html>", "not a PDF"),
        ("cv.pdf", lambda: raw_pdf(drawn((50, 50, 12, "Page")), pages=51), "51 pages, past the limit of 50"),
        ("cv.pdf", lambda: pdf() + b" " * (20 << 20), "limit of 20 MB"),
        ("cv.pdf", lambda: pdf("Invoice 17. Please pay by Friday."), "does not look like a CV"),
        ("cv.doc", lambda: b"\xd0\xcf\x11\xe0old", "Save it as DOCX"),
        ("cv.docx", lambda: zipped("other.txt", 9), "no Word file"),
        ("cv.docx", lambda: zipped("word/document.xml", 11 << 20), "limit of 10 MB"),
        ("cv.txt", lambda: b"Ada Example", "ingest-profile"),
        ("cv.json", lambda: b'{"basics": {\n"name": }', "line 2: not valid JSON"),
        ("cv.json", lambda: b'{"work": {"name": "x"}}', "`work` must be a list"),
    ],
)
def test_a_bad_file_is_an_error_with_the_next_step_and_the_profile_is_untouched(folder, name, content, advice):
    assert folder.call("build_profile")["status"] == "final"
    folder.write(name, content())
    before = folder.files()
    for reply in (folder.call("ingest_cv", path=name), folder.call("build_profile", cv_path=name)):
        assert reply["error"]["code"] == "VALIDATION_ERROR"
        assert advice in reply["error"]["message"]
        assert reply["error"]["message"].startswith("cv.")
    assert folder.files() == before


def test_a_pdf_that_takes_too_long_is_stopped(monkeypatch):
    data = pdf()
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    with pytest.raises(TailorError, match="limit of 0 seconds"):
        read_cv(data, "cv.pdf")


def test_a_page_that_lies_on_its_side_is_read():
    lines = drawn((50, 300, 20, "Ada Example"), (50, 340, 12, "EXPERIENCE"), (50, 360, 10, "Analyst, Contoso, 2020"))
    found = facts(raw_pdf(f"0 1 -1 0 600 0 cm\n{lines}"))
    assert (found["name"], roles(found)) == ("Ada Example", [("Contoso", "Analyst", "2020", "2020")])


def test_a_word_file_is_read_with_its_header_tabs_tables_lists_and_links():
    document = docx.Document()
    document.sections[0].header.add_paragraph("Ada Example", "Title")
    contact = document.add_paragraph("ada@example.com | ")
    link = document.part.relate_to("https://ada.example/work", docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, True)
    contact._p.append(
        parse_xml(f'<w:hyperlink {nsdecls("w", "r")} r:id="{link}"><w:r><w:t>Portfolio</w:t></w:r></w:hyperlink>')
    )
    document.add_heading("Experience")
    role = document.add_paragraph()
    role.add_run("Senior Engineer").bold = True
    role.add_run(", Northwind\tMar 2021 – Present")
    role._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>struck out</w:delText></w:r></w:del>"))
    document.add_paragraph("Cut checkout latency by 40%.", "List Bullet")
    dates, job = document.add_table(1, 2).rows[0].cells
    dates.text = "06/2018 – 02/2021"
    job.paragraphs[0].add_run("Analyst").bold = True
    job.add_paragraph("Contoso")
    document.add_heading("Skills")
    document.add_paragraph("Python, Go")
    found = facts(saved(document), "cv.docx")
    assert (found["name"], roles(found), found["skills"]) == ("Ada Example", ROLES, ["Python", "Go"])
    assert found["experience"][0]["bullets"] == ["Cut checkout latency by 40%."]
    assert found["links"] == [{"label": "Portfolio", "url": "https://ada.example/work"}]


def test_a_json_resume_is_read_at_the_precision_of_months():
    resume = {
        "basics": {
            "name": "Ada Example",
            "location": {"city": "Leeds", "countryCode": "GB"},
            "profiles": [{"network": "GitHub", "url": "https://github.com/ada"}],
        },
        "work": [
            {"name": "Northwind", "position": "Senior Engineer", "startDate": "2021-03-01", "highlights": ["Did it"]},
            {"company": "Contoso", "position": "Analyst", "startDate": "1 June 2018", "endDate": "2021-02-28"},
        ],
        "education": [{"institution": "Example College", "studyType": "BSc", "area": "Physics", "endDate": "soon"}],
        "skills": [{"name": "Data", "keywords": ["SQL", "dbt"]}, {"name": "Go"}],
        "awards": [{"title": "Prize", "awarder": "Guild", "date": "2020"}],
        "pets": ["cat"],
    }
    found = facts(json.dumps(resume, indent=1).encode("utf-16"), "resume.json")
    assert (roles(found), found["skills"], found["location"]) == (ROLES, ["SQL", "dbt", "Go"], "Leeds, GB")
    assert found["education"][0]["degree"] == "BSc, Physics"
    assert found["other_sections"][0]["lines"] == ["Prize, Guild, 2020"]
    assert [doubt.split(": ")[1][:16] for doubt in found["doubts"]] == ["the date `soon` ", "`pets` is not pa"]


def test_our_own_json_resume_gives_the_same_facts_back_and_no_private_note(folder):
    more = "## Projects\n### Ledger | 2022\nA library.\n- Fast\n- Technologies: Rust, SQL\n## Languages\n- French: B2\n"
    more += "## Talks\n### On Ledgers | RustConf | 2023\n## Certifications\n- CKA, 2021\n"
    folder.write(MASTER, MASTER_TEXT + more)
    written = folder.call("get_profile")["profile"]
    folder.write(MASTER, MASTER_TEXT + more + "- Hidden <!-- exclude -->\n## Goals\nEscape.\n")
    assert folder.call("export_json_resume", path="out.json")["resume"]["work"][0]["startDate"] == "2021-03"
    assert facts(folder.bytes("out.json"), "out.json") == {**written, "doubts": []}
    folder.write("mine.json", "{}")
    assert folder.call("export_json_resume", path="mine.json")["error"]["code"] == "CONFLICT"


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "Ada", "2020-01", "a\nb", "\ud800", "[x](y"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["name", "url", "location", "profiles", "startDate", "keywords", "tailor", "sections"]),
            inner,
            max_size=4,
        )
    ),
    max_leaves=12,
)


@given(
    st.dictionaries(st.sampled_from(["basics", "work", "skills", "awards", "languages", "projects", "meta"]), VALUES)
)
def test_any_json_is_read_or_refused_clearly(resume):
    try:
        assert facts(json.dumps(resume).encode(), "r.json")["doubts"] is not None
    except TailorError as error:
        assert error.message.startswith("r.json")


SCRAPS = [
    "Experience",
    "EDUCATION",
    "Skills",
    "Languages",
    "Projects",
    "Contact",
    "Ada Example",
    "Analyst, Acme Ltd",
    "at",
    "•",
    "• Did it,",
    "2020 –",
]
SCRAPS += [
    "03/2019 – present",
    "(2021)",
    "|",
    "a@b.cc",
    "BSc",
    "Leeds, UK",
    ":",
    "Name",
    "-",
    "English",
    "word-",
    "(",
    "1.",
    "Employer:",
    "in X als Y",
]


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.sampled_from(SCRAPS), st.sampled_from([40, 60, 200, 420]), st.integers(0, 22), st.booleans()),
        min_size=1,
        max_size=26,
    )
)
def test_any_page_is_read_and_no_word_is_made_up(scraps):
    cells = []
    for text, x, row, bold in scraps:
        style = Style("Sans", 10 + 2 * bold, bold)
        words = [Word(word, x + 30 * n, x + 30 * n + 27, 100 + 13 * row, style) for n, word in enumerate(text.split())]
        cells += split_into_cells(words)
    if cells:
        profile = read_pages([Page(1, 600, 800, cells)], CvFile("cv.pdf", True)).profile
        typed = "".join(text for text, *_ in scraps)
        names = [
            name for one in profile.sections for e in one.entries for name in (e.title, e.organization, e.location)
        ]
        assert set("".join(names)) <= set(typed + " –")
        assert as_master_resume(profile, profile.doubts).startswith("# ")


def test_a_pdf_from_word_for_mac_is_read_though_one_glyph_stands_for_several_characters():
    several = (
        "2 beginbfchar <20> <0009000D002000A0> <2D> <002D00AD2010> endbfchar 1 beginbfrange <2E> <7A> <002E> endbfrange"
    )
    table = f"begincmap 1 begincodespacerange <00> <FF> endcodespacerange {several} endcmap"
    lines = [
        "Ada Example",
        "ada@example.com",
        "Experience",
        "Clerk at Wingtip Toys, 2019 - 2021",
        "Ran a day-to-day log.",
    ]
    content = drawn(*((50, 60 + 24 * at, (20, 10, 14, 10, 10)[at], text) for at, text in enumerate(lines)))
    data = (
        raw_pdf(content)
        .replace(b"/WinAnsiEncoding", b"/WinAnsiEncoding/ToUnicode 99 0 R")
        .replace(b"trailer", f"99 0 obj\n<</Length {len(table)}>>stream\n{table}\nendstream\nendobj\ntrailer".encode())
    )
    found = facts(data)
    assert (found["name"], roles(found)) == ("Ada Example", [("Wingtip Toys", "Clerk", "2019", "2021")])
    assert found["experience"][0]["bullets"] == ["Ran a day-to-day log."]
