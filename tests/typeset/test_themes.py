import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import APP, MASTER, MASTER_TEXT, PDF, SKELETON, Folder, latex, note, pdf_pages

AWKWARD = [
    "Kept errors <2% and saved $40k on C# R&D",
    "ada_k@example.com",
    r"Each of @ * _ ~ ^ \ { } [ ] // stands",
    '[Bracketed] start, a--b, c---d, ,,e, <<f>>, it\'s "quoted" and ?`g',
    "Certified in Airflow and office workflows",
    "= 1. /* not a comment */ -5 and 2*3*4 ... #let x = 1; @ref <label>",
    r"\input{secret} \end{document} {{ 7 * 7 }} &amp;",
    "Łucja Żak, Müller, Åse, Ørsted, Dvořák, café – € £ ° ± × “curly” ’",
    "Latency ≥ 5 → 2",
]


def with_bullets(folder, bullets):
    folder.write(MASTER, "# Ada Example\n## Projects\n### Dev | Firm | 2020\n" + "".join(f"- {b}\n" for b in bullets))


def test_text_extracts_exactly_as_typed(any_folder):
    with_bullets(any_folder, AWKWARD)
    any_folder.build()
    assert [bullet for bullet in AWKWARD if bullet not in any_folder.text()] == []


@pytest.mark.parametrize("engine", ["typst", pytest.param("pdflatex", marks=pytest.mark.tex)])
def test_any_run_of_signs_reads_back(tmp_path_factory, engine):
    folder = Folder.create(tmp_path_factory.mktemp("signs"), engine)
    signs = st.text(r"""ab1 #$%&{}\~^<>|'"[]()/=+-.,:;!?@""", min_size=1, max_size=30)
    signs = signs.filter(lambda text: "%%" not in text and "<!--" not in text)  # Those open a comment.

    @settings(max_examples=6)
    @given(st.lists(signs, min_size=25, max_size=25))
    def check(texts):
        with_bullets(folder, [f"**x** {text}x" for text in texts])
        folder.build()
        page = folder.text().replace(" ", "")
        assert [text for text in texts if text.replace(" ", "") not in page] == []

    check()


def test_bold_italics_code_and_links_are_honoured(any_folder):
    with_bullets(any_folder, ["**Bold**(x) *slanted*.y `a_b` [site](https://example.com/a_b?c=1&d=%20#e)"])
    any_folder.build()
    assert "Bold(x) slanted.y a_b site" in any_folder.text().replace(" (", "(").replace(" .", ".")
    source = any_folder.read(any_folder.source)
    assert "#strong[Bold]" in source or r"\textbf{Bold}" in source
    assert "example.com/a_b?c=1" in source


@pytest.mark.parametrize("name", ["Łucja Żak", "Олена Приклад", "林小雨", "Nguyễn Thị Ánh"])
def test_typst_sets_names_in_many_scripts(folder, name):
    folder.write(MASTER, MASTER_TEXT.replace("Ada Example", name))
    folder.build()
    assert name in folder.text()


def test_a_character_that_cannot_be_set_is_named_never_boxed(any_folder):
    any_folder.write(MASTER, MASTER_TEXT.replace("Ada Example", "Ada ᚠ"))
    assert "U+16A0" in any_folder.fail("COMPILE_ERROR")["error"]
    assert not (any_folder / PDF).exists()


def test_dates_and_phones_keep_their_precision(any_folder):
    entries = "### One | Firm | 2021\n### Two | Firm | 2019-09\n### Three | Firm | Summer 2018\n"
    printed = "One, Firm 2021 Two, Firm Sep 2019 Three, Firm Summer 2018"
    any_folder.write(MASTER, f"# Ada\n020 7946 0123 ext. 4\n## Experience\n{entries}")
    any_folder.build()
    assert any_folder.text() == f"Ada 020 7946 0123 ext. 4 Experience {printed}"


def test_a_heading_stays_with_its_first_item(any_folder):
    feet = set()
    any_folder.configure("max_pages = 2")
    for filler in range(44, 52):
        bullets = "".join(f"- Line {n}\n" for n in range(filler))
        any_folder.write(MASTER, f"# Ada\n## Education\n{bullets}## Experience\n### Nurse | Clinic | 2020\n- Cared\n")
        any_folder.build()
        feet.add(pdf_pages(any_folder / PDF)[0].split()[-1])
    assert "Cared" in feet
    assert len(feet) > 1
    assert not feet & {"Experience", "2020", "Clinic"}


def test_long_headings_and_many_contacts_wrap(any_folder):
    contacts = " | ".join(f"example.com/profile/number-{n}" for n in range(9))
    any_folder.write(
        MASTER, f"# Ada\n{contacts}\n## Experience\n### {'Principal Deputy ' * 9}| Firm | 2020 – 2021\n- Did\n"
    )
    assert not [warning for warning in any_folder.build()["warnings"] if "margin" in warning]
    assert "number-8" in any_folder.text()


class TestOwnTemplates:
    @pytest.mark.tex
    def test_are_rendered_with_escaping_and_tex_keeps_its_braces(self, folder):
        folder.write("trackers/acme.md", note("R&D_Labs 100%"))
        preamble = "\\newcommand{\\loud}[1]{%\n{\\bfseries{#1}}}\\newcommand{\\soft}[1]{{\\itshape #1}}"
        body = "{% macro m(x) %}\\soft{{{ x }}}{% endmacro %}\\loud{{{ name }}} {{ m(job.company) }}"
        body += " {{ contacts | join(' \\\\& ') }}"
        folder.write(f"{SKELETON}.j2", latex(body, "\\usepackage[T1]{fontenc}\\usepackage{lmodern}" + preamble))
        result = folder.build()
        assert result["engine"] == "pdflatex"
        assert "Ada Example R&D_Labs 100% ada@example.com & +1 555 0100" in folder.text(result["resume_pdf_path"])

    @pytest.mark.parametrize(
        ("template", "said"),
        [
            ("\n{{ nmae }}", "line 2: 'nmae' is undefined"),
            ("\n\n{% if %}", "line 3"),
            ("{{ name.__class__.__init__.__globals__ }}", "unsafe"),
            ("{% for a in range(9999) %}{% for b in range(9999) %}more{% endfor %}{% endfor %}", "limit"),
        ],
    )
    def test_fail_with_the_line_and_the_cause(self, folder, template, said):
        assert said in folder.fail("VALIDATION_ERROR", resume_template_path=folder.write("t.typ.j2", template))["error"]

    @pytest.mark.tex
    def test_need_no_font_setup_and_get_degrees_that_are_bullets(self, folder):
        folder.write(MASTER, "# José García\nada_k@example.com\n## Education\n- BSc Physics, MIT, 2014")
        folder.write(
            f"{SKELETON}.j2", latex("{{ name }} {{ contacts[0] }} {% for e in education %}{{ e.title }}{% endfor %}")
        )
        assert folder.build()["warnings"] == []
        assert "José García ada_k@example.com BSc Physics" in folder.text()

    def test_in_the_workspace_override_a_theme_by_name(self, folder):
        folder.write("templates/classic/resume.typ.j2", "Mine: {{ name }}")
        folder.build()
        assert folder.text() == "Mine: Ada Example"


class TestTypst:
    @pytest.mark.parametrize(
        ("source", "said"),
        [
            ("Fine\n#oops()", "resume.typ, line 2: unknown variable: oops"),
            ('#image("gone.png")', "`gone.png`"),
            ("", "blank"),
        ],
    )
    def test_errors_give_the_line_and_the_cause(self, folder, source, said):
        folder.write(folder.source, source)
        assert said in folder.fail("COMPILE_ERROR")["error"]

    def test_a_placeholder_counts_only_outside_comments(self, folder):
        folder.write(folder.source, "Done // A-PLACEHOLDER\n/* B-PLACEHOLDER\n*/ https://example.com/C-PLACEHOLDER")
        assert "remain: C-PLACEHOLDER in" in folder.fail("VALIDATION_ERROR")["error"]

    def test_a_missing_font_falls_back_with_a_warning(self, folder):
        folder.write(folder.source, '#set text(font: "Nonexistent")\nWords')
        assert ["nonexistent" in warning and "fallback" in warning for warning in folder.build()["warnings"]] == [True]


class TestWithoutTex:
    @pytest.fixture
    def bare(self, folder, monkeypatch):
        (folder / "tailor.toml").unlink()
        monkeypatch.setenv("PATH", str(folder.root.parent / "bin"))
        return folder

    def test_typst_stands_in_with_one_warning_and_stays(self, bare, monkeypatch):
        bare.write("trackers/b.md", note("Beta", job_id=2))
        reply = bare.call("build_all")
        assert [result["engine"] for result in reply["results"]] == ["typst", "typst"]
        assert reply["results"][0]["resume_tex_path"] == f"{APP}/resume/resume.typ"
        assert ["Typst" in warning for warning in reply["warnings"]] == [True]
        monkeypatch.setenv("PATH", os.defpath)
        assert bare.build()["up_to_date"]

    def test_typst_stands_in_for_a_tex_that_lacks_packages(self, bare):
        bare.program("pdflatex", "exit 1")
        bare.program("kpsewhich", "echo /tex/article.cls")
        assert "lmodern.sty" in bare.build()["warnings"][0]

    @pytest.mark.parametrize("name", [SKELETON, f"{APP}/resume/resume.tex"])
    def test_a_tex_source_says_how_to_install_tex(self, bare, name):
        bare.write(name, latex("Words"))
        assert "apt-get install" in bare.fail("COMPILE_ERROR")["error"]
