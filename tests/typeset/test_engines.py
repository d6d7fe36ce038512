import re

import pytest

from support import APP, MASTER, PDF, SKELETON, latex

pytestmark = pytest.mark.tex
SOURCE = f"{APP}/resume/resume.tex"
WHICH = r"Set by \ifdefined\XeTeXversion xelatex\else\ifdefined\directlua lualatex\else pdflatex\fi\fi"
TEMPLATE = "data/templates/resume_skeleton.tex.j2"


def fonts_of(folder):
    import pypdfium2

    with pypdfium2.PdfDocument(folder.bytes(PDF)) as document:
        texts = document[0].get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        return {re.sub(r"^\w+\+|-.*", "", text.get_font().get_base_name()) for text in texts}


@pytest.mark.parametrize(
    ("first_line", "preamble", "engine"),
    [
        ("% !TeX program = xelatex", "", "xelatex"),
        ("%!TEX TS-program = LuaLaTeX", "", "lualatex"),
        ("", r"\usepackage{own}", "xelatex"),
        ("", r"% \usepackage{fontspec}", "pdflatex"),
        ("", r"\usepackage{iftex}\ifPDFTeX\else\usepackage{fontspec}\fi", "pdflatex"),
    ],
)
def test_a_source_gets_the_engine_that_it_names_or_needs(tex_folder, first_line, preamble, engine):
    tex_folder.write(f"{APP}/resume/own.sty", r"\RequirePackage[no-math]{fontspec}")
    tex_folder.write(SOURCE, f"{first_line}\n{latex(WHICH, preamble)}")
    tex_folder.build()
    assert f"Set by {engine}" in tex_folder.text()
    assert tex_folder.build()["up_to_date"]


def test_a_change_of_the_engine_setting_builds_again(tex_folder):
    tex_folder.write(SOURCE, latex(WHICH))
    tex_folder.build()
    tex_folder.engine = "xelatex"
    tex_folder.configure()
    assert "Set by xelatex" in tex_folder.built()


@pytest.mark.parametrize(
    ("engine", "theme", "font"), [("xelatex", "classic", "SourceSans3"), ("lualatex", "serif", "XCharter")]
)
def test_xelatex_and_lualatex_use_the_themes_font_and_read_back_plainly(tex_folder, engine, theme, font):
    tex_folder.engine = engine
    tex_folder.configure(f'theme = "{theme}"')
    tex_folder.replace(MASTER, "Helped move 12 services", "Ran deploy --force from the office,, and moved 12 services")
    assert "deploy --force from the office,, and" in tex_folder.built()
    assert fonts_of(tex_folder) == {font}


def test_the_ligatures_of_a_hand_written_source_read_back_as_letters_under_xelatex(tex_folder):
    tex_folder.write(SOURCE, latex("An efficient office", r"\usepackage{fontspec}"))
    assert tex_folder.build()["warnings"] == []
    assert "An efficient office" in tex_folder.text()


def test_a_letter_that_the_font_lacks_fails_though_the_pdfs_text_has_it(tex_folder):
    tex_folder.write(TEMPLATE, latex("{{ name }}", r"\usepackage{fontspec}"))
    tex_folder.replace(MASTER, "Ada Example", "Олена Example")
    assert "the font cannot set О" in tex_folder.fail("COMPILE_ERROR")["error"]


@pytest.mark.parametrize("template", [None, latex("{{ name }}")])
def test_a_name_with_a_barred_d_gives_a_pdf(tex_folder, template):
    if template:
        tex_folder.write(TEMPLATE, template)
    tex_folder.replace(MASTER, "Ada Example", "Đorđe Marković")
    assert ("orđe Marković" if template else "Đorđe Marković") in tex_folder.built()


def test_strings_in_a_template_are_markup_and_values_are_text(tex_folder):
    tex_folder.replace(MASTER, "Toronto, Canada", "R&D $5_000")
    body = r"""{{ contacts | join(" $|$ ") }} / {{ "\\textbf{" ~ contacts[2] ~ "}" }} / {{ "%s" % contacts[2] }}"""
    tex_folder.write(TEMPLATE, latex(body))
    assert "ada@example.com | +1 555 0100 | R&D $5_000 / R&D $5_000 / R&D $5_000" in tex_folder.built()


def test_a_template_gets_the_contacts_by_kind(tex_folder):
    contacts = "Phone: +1 555 0100 | Toronto, Canada | [Code](https://example.com/a_b%20c#top) | example.org/ada"
    tex_folder.replace(MASTER, "+1 555 0100 | Toronto, Canada", contacts)
    body = r"""\href{mailto:{{ email }}}{{{ email }}}; {{ phone }}; {{ location }};
        {% for link in links %}\href{{{ link.url }}}{{{ link.label }}} {{ link }}; {% endfor %}"""
    tex_folder.write(TEMPLATE, latex(body, r"\usepackage{hyperref}"))
    assert "ada@example.com; +1 555 0100; Toronto, Canada; Code Code; example.org/ada" in tex_folder.built()
    assert tex_folder.read(SOURCE).count(r"\href{https://example.com/a_b\%20c\#top}{Code}") == 2


def test_an_unedited_plain_skeleton_is_said_not_to_be_tailored_until_it_is_edited(tex_folder):
    tex_folder.write(SKELETON, latex("My finished resume"))
    for _ in range(2):
        (warning,) = tex_folder.build()["warnings"]
        assert "is not tailored" in warning
        assert f"`tailor import-latex {SKELETON}`" in warning
    tex_folder.replace(SOURCE, "finished", "tailored")
    assert tex_folder.build()["warnings"] == []
