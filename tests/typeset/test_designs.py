import ctypes
import re
import shutil
from collections import Counter

import pypdfium2
import pytest

from support import APP, LETTER, MASTER, MASTER_TEXT, PDF, REPOSITORY, TRACKER, long_resume, note
from tailor.documents.countries.formats import format_names
from tailor.language.locale import CODES, locale_of

THEMES = ("classic", "modern", "serif")
SIGNS = "Kept errors <2% and saved €40k or $5 × 2 on C# R&D ±1° for Müller & Łęcka – it's “fine” ™ → office"


@pytest.mark.parametrize("theme", THEMES)
def test_every_format_and_language_builds_and_reads_back(any_folder, theme):
    any_folder.configure(f'theme = "{theme}"')
    # Each theme meets every format and every language, and the three together meet every pair of those.
    turn = THEMES.index(theme)
    wanted = [(name, CODES[(at + turn) % len(CODES)]) for at, name in enumerate(format_names())]
    assert len(CODES) <= len(THEMES)
    for number, (name, language) in enumerate(wanted, start=2):
        fields = {"format": name, "document_language": language, "cover_letter": "yes"}
        any_folder.write(f"trackers/{number}.md", note(job_id=number, **fields))
    reply = any_folder.ok("build_all")
    assert [one["success"] for one in (*reply["results"], *reply["documents"])] == [True] * 13
    assert [warning for warning in reply["warnings"] if "untranslated" not in warning and "`why`" not in warning] == []
    for number, (_, language) in enumerate(wanted, start=2):
        resume, letter = (any_folder.text(pdf.replace("acme-1", f"acme-{number}")).lower() for pdf in (PDF, LETTER))
        assert locale_of(language)["headings"]["experience"].lower() in resume
        assert "checkout latency by 40%" in resume
        assert "checkout latency by 40%" in letter


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_fills_one_page_and_gives_the_career_back(any_folder, theme):
    any_folder.write(MASTER, long_resume())
    result = any_folder.build(resume_template_path=theme)
    assert result["pages"] == 1
    assert any_folder.text().count("Tidied") > 8
    roles = any_folder.ok("ingest_cv", path=PDF, dry_run=True)["experience"]
    assert [(role["title"], role["organization"], role["start"]) for role in roles] == [
        ("Lead", "Northwind", "2021"),
        ("Developer", "Contoso", "2017"),
        ("Intern", "Fabrikam", "2015"),
    ]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("signs", [SIGNS, SIGNS.replace("Łęcka", "Œuvre")])
def test_each_theme_keeps_signs_and_accents(any_folder, theme, signs):
    any_folder.replace(MASTER, "Wrote SQL reports", signs)
    any_folder.build(resume_template_path=theme)
    assert signs in any_folder.text()
    assert b"/Type3" not in any_folder.bytes(PDF)


def test_a_pdf_says_its_title_author_and_language(any_folder):
    reply = any_folder.ok("generate_resume", tracker_path=TRACKER, language="de")
    with pypdfium2.PdfDocument(any_folder.bytes(reply["pdf_path"])) as document:
        about = document.get_metadata_dict()
        document.save(any_folder / "plain.pdf")
    assert (about["Title"], about["Author"]) == ("Ada Example – Lebenslauf", "Ada Example")
    assert re.search(rb"/Lang ?\(de\)", any_folder.bytes("plain.pdf"))


def test_one_set_of_design_values_serves_both_engines(any_folder):
    values = ['font = "charter"', 'color = "#AA0000"', "margin_sides = 30", 'date_format = "MMMM yyyy"']
    values += ['letter_date_format = "dd.MM.yyyy"', 'header = ["location", "email"]', 'links = "underline"']
    any_folder.configure("[design]", *values)
    any_folder.write(TRACKER, note(why="I live next door."))
    assert any_folder.ok("generate_cover_letter", tracker_path=TRACKER)["warnings"] == []
    assert any_folder.text().startswith("Ada Example Toronto, Canada | ada@example.com Summary")
    assert ("March 2021" in any_folder.text(), "02.03.2026" in any_folder.text(LETTER)) == (True, True)
    assert all(words in any_folder.read(any_folder.source).lower() for words in ("charter", "aa0000", "underline"))
    with pypdfium2.PdfDocument(any_folder.bytes(PDF)) as document:
        assert round(min(one.get_bounds()[0] for one in document[0].get_objects()) / 72 * 25.4) == 30


def test_a_missing_font_falls_back_with_a_warning(any_folder):
    any_folder.configure("[design]", 'font = "NonexistentFont"')
    assert ["fallback" in warning for warning in any_folder.build()["warnings"] if "font" in warning] == [True]
    assert "Northwind" in any_folder.text()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('color = "red"', "line 3: `color`"),
        ('colour = "#000000"', "under [design] (there are font,"),
        ("font_size = 2", "8"),
        ('date_format = "dd.MM.yyyy"', "as in `MMM yyyy`"),
    ],
)
def test_a_bad_value_is_named(folder, line, said):
    folder.configure("[design]", line)
    assert said in folder.fail("VALIDATION_ERROR")["error"]


def test_a_theme_of_ones_own_may_be_only_values(folder):
    folder.write("templates/mine/theme.toml", 'based_on = "modern"\ncolor = "#123456"')
    folder.ok("generate_cover_letter", tracker_path=TRACKER, theme="mine")
    assert all("123456" in folder.read(name) for name in (folder.source, f"{APP}/cover/cover-letter.typ"))
    folder.replace("templates/mine/theme.toml", "123456", "654321")
    assert not folder.build()["up_to_date"]
    assert "no theme `nope`" in folder.refused("generate_resume", "TEMPLATE_NOT_FOUND", theme="nope")


def test_a_copied_theme_sets_letters_and_one_from_scratch_borrows_ours(folder):
    shutil.copytree(REPOSITORY / "templates/modern", folder / "templates/copy")
    folder.replace("templates/copy/resume.typ.j2", "2.6 * size, body", "2.6 * size, upper(body)")
    folder.ok("generate_cover_letter", tracker_path=TRACKER, theme="copy")
    assert folder.text(LETTER).startswith("ADA EXAMPLE")
    folder.write("templates/bare/resume.typ.j2", "Mine: {{ name }}")
    folder.ok("generate_cover_letter", tracker_path=TRACKER, theme="bare")
    assert (folder.text(), "Dear Hiring Manager" in folder.text(LETTER)) == ("Mine: Ada Example", True)
    folder.write("templates/bare/letter.typ.j2", "{{ letter.salutation }} {{ letter.paragraphs | join(' ') }}")
    folder.ok("build_all")
    assert folder.text(LETTER).startswith("Dear Hiring Manager, I ")


def test_two_machines_write_the_same_source(folder, tmp_path):
    folder.build()
    other = type(folder).create(tmp_path / "elsewhere", "typst")
    other.write(MASTER, MASTER_TEXT.replace("\n", "\r\n"))
    other.build()
    assert other.bytes(other.source) == folder.bytes(folder.source)


def typeface(folder, name):
    """The family of the font that sets most of the first page."""
    fonts, font = Counter(), ctypes.create_string_buffer(100)
    with pypdfium2.PdfDocument(folder.bytes(name)) as document:
        text = document[0].get_textpage()
        for index in range(text.count_chars()):
            pypdfium2.raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
            fonts[re.sub(r"^[A-Z]{6}\+|\d*-.*", "", font.value.decode())] += 1
    return fonts.most_common(1)[0][0]


@pytest.mark.tex
@pytest.mark.parametrize(
    ("theme", "school", "company", "expected"),
    [
        ("classic", "Boğaziçi University", "Acme", "LMSans"),
        ("serif", "University of Example", "Dvořák Đuŋ Dąb", "CharterBT"),
        ("modern", "University of Example", "Rūta", "Lato"),
    ],
)
def test_a_resume_and_its_letter_share_a_typeface_whichever_has_an_accent(tex_folder, theme, school, company, expected):
    tex_folder.engine = "auto"
    tex_folder.configure(f'theme = "{theme}"')
    tex_folder.replace(MASTER, "University of Example", school)
    tex_folder.write(TRACKER, note(company, why="I live next door."))
    resume = tex_folder.build()["resume_pdf_path"]
    letter = tex_folder.ok("generate_cover_letter", tracker_path=TRACKER)["pdf_path"]
    assert [typeface(tex_folder, name) for name in (resume, letter)] == [expected] * 2
    assert (school in tex_folder.text(resume), company in tex_folder.text(letter)) == (True, True)
