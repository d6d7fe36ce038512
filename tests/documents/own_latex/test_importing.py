import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from latex_resumes import ARTICLE, HEADER, MANNERS, PLAIN_ENTRY, document, sections
from support import LETTER, MASTER, PDF, SKELETON, TRACKER, latex, note, pdf_pages
from tailor.operations.base import Call
from tailor.operations.registry import perform
from tailor.typeset.pdf import look_the_same, misplaced_words, runs_off_the_page
from tailor.workspace.storage.stored_files import DOCUMENTS

pytestmark = pytest.mark.tex
PLAIN = MANNERS["article"]["resume.tex"]
HELD = " <!-- exclude: commented out in resume.tex; may it print? -->"
EXPERIENCE = f"""\
## Experience
### Senior Engineer | Northwind | Toronto, Canada | 2021 – Present
- Cut checkout latency by **40%** with Redis, saving ~$2M a year
- Wrote the [on-call guide](https://example.com/guide) in LaTeX for R&D – the team's “red book”
- Ran the Kafka cluster for nine teams{HELD}
- Moved 12 services to Kubernetes

### Analyst | Contoso & Sons | Ottawa, Canada | 2018 – 2021
- Wrote SQL reports for the finance team

### Sales Assistant | Fabrikam | Ottawa, Canada | 2013 – 2014{HELD}
- Sold bicycles on Saturdays
"""
EDUCATION = "## Education\n### BSc Computer Science | University of Example | Leeds, UK | 2014 – 2018\n"
SKILLS = "## Skills\n- Languages: Python, Go, SQL\n- Tools: Redis, Kubernetes\n"


def files_under(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("manner", MANNERS)
def test_each_manner_gives_the_same_career_and_a_theme_that_tailors_it(empty, imported, manner):
    reply = imported(MANNERS[manner])
    assert (reply["look"]["equal"], reply["look"]["engine"]) == (True, "xelatex" if manner == "cventry" else "pdflatex")
    master = empty.read(MASTER)
    assert master.startswith("# Ada Example\n+1 416 555 0100 | ")
    assert [part in master for part in (EXPERIENCE, EDUCATION, SKILLS)] == [True] * 3, master

    empty.ok("build_profile", accept=[reply["held_back"][1]["id"]])
    for old, new in (("40%", "14%"), ("+1 416 555 0100 | ", ""), ("- Wrote SQL reports for the finance team\n", "")):
        empty.replace(MASTER, old, new)
    empty.write(MASTER, empty.read(MASTER) + "\n## Awards\n- Engineer of the year <!-- pin -->\n")
    text = empty.built()
    assert [words in text for words in ("14%", "Fabrikam", "Contoso & Sons", "Engineer of the year")] == [True] * 4
    assert [words in text for words in ("40%", "555", "Kafka", "SQL reports")] == [False] * 4
    assert "Kafka" not in empty.read(empty.source)
    assert text.index("Moved 12 services") < text.index("on-call guide")


def test_the_resume_of_no_job_is_their_own_page_and_their_files_are_untouched(empty, their_files, tex_folder):
    path = their_files(MANNERS["macros"])
    before = files_under(Path(path).parent)
    empty.ok("init_workspace", cv_path=path)
    ours = empty.bytes(empty.ok("generate_resume")["pdf_path"])
    tex_folder.write(tex_folder.source, MANNERS["macros"]["resume.tex"])
    tex_folder.build()
    assert look_the_same(ours, tex_folder.bytes(PDF))
    assert files_under(Path(path).parent) == before


def test_the_preamble_is_kept_as_it_is_even_where_it_looks_like_jinja(empty, imported):
    preamble = ARTICLE + "\n% Fonts first.\n\\newcommand{\\x}[1]{{Note}{%\n#1}}\\def\\y{{% raw %}\n}}"
    assert imported(document(preamble, HEADER, *sections(PLAIN_ENTRY)))["look"]["equal"]
    empty.build()
    assert preamble in empty.read(empty.source)


@pytest.mark.parametrize(
    ("source", "code", "said"),
    [
        (
            PLAIN.replace("Moved 12", r"\oops 12"),
            "COMPILE_ERROR",
            r"resume.tex, line 13: undefined control sequence \oops",
        ),
        (latex("Dear Sir, I write no resume."), "VALIDATION_ERROR", "No headings such as Experience"),
    ],
)
def test_a_source_that_cannot_be_imported_says_why_and_leaves_nothing(empty, their_files, source, code, said):
    error = empty.call("init_workspace", cv_path=their_files(source))["error"]
    assert (error["code"], said in error["message"], empty.root.exists()) == (code, True, False), error


def test_a_page_that_differs_says_where_and_shows_it(empty, imported):
    # The same words are typed in two ways, and a theme knows one way for each text.
    look = imported(
        PLAIN.replace("Wrote SQL reports for the finance team", r"Moved 12 {\Large services} to Kubernetes")
    )["look"]
    assert not look["equal"]
    assert "Page 1 differs from" in look["differences"][-1]
    assert empty.bytes(look["difference_path"]).startswith(b"\x89PNG")


def test_a_zip_from_overleaf_is_imported_by_its_main_file(empty, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "Resume.zip", "w") as archive:
        for name, text in MANNERS["rsection"].items():
            archive.writestr(f"project/{name.replace('resume.tex', 'main.tex')}", text)
        archive.writestr("project/cover-letter.tex", latex("Dear Sir"))
        archive.writestr("../outside.tex", "% nothing")
        archive.writestr("project/run.py", "print()")
    look = empty.ok("init_workspace", cv_path=str(path))["latex"]["look"]
    assert look["equal"]
    assert {one.name for one in (empty / "templates/my-main").iterdir()} == {
        "resume.cls",
        "resume.tex.j2",
        "spelling.tex.j2",
    }
    assert not list(tmp_path.rglob("outside.tex"))


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"PK\x03\x04 cut off", "is damaged"), ({"a.tex": PLAIN, "b.tex": PLAIN}, "has several documents: a.tex, b.tex")],
)
def test_a_zip_that_cannot_be_used_names_the_cause(folder, content, said):
    folder.write("in.zip", content if isinstance(content, bytes) else b"")
    if isinstance(content, dict):
        with zipfile.ZipFile(folder / "in.zip", "w") as archive:
            for name, text in content.items():
                archive.writestr(name, text)
    assert said in folder.refused("import_latex", path="in.zip")


def test_a_skeleton_is_tailored_once_it_is_imported_and_undo_takes_all_of_that_back(tex_folder):
    tex_folder.write(SKELETON, PLAIN.replace("Toronto, Canada", "Toronto").replace("Contoso \\& Sons", "Contoso"))
    assert "is not tailored" in tex_folder.build()["warnings"][0]
    before = {name: tex_folder.read(name) for name in (MASTER, SKELETON, "tailor.toml")}
    reply = tex_folder.ok("import_latex", path=SKELETON)
    assert any("on-call guide" in offer["text"] for offer in reply["offered"])
    assert ["Sales Assistant" in line["text"] for line in reply["held_back"]] == [True]
    result = tex_folder.build()
    assert not any("not tailored" in warning for warning in result["warnings"])
    assert "Helped move 12 services" in tex_folder.text()
    assert "Fabrikam" not in tex_folder.text()
    tex_folder.ok("undo", change_id=reply["change_id"])
    assert {name: tex_folder.read(name) for name in before} == before
    assert not list(tex_folder.root.glob("templates/*/*"))


def test_importing_again_keeps_a_theme_that_was_edited(empty, imported, their_files):
    template = imported(PLAIN)["look"]["template_path"]
    assert empty.ok("import_latex", path=their_files(PLAIN))["look"]["template_path"] == template
    empty.replace(template, "margin=2cm", "margin=3cm")
    assert empty.ok("import_latex", path=their_files(PLAIN))["look"]["theme"] == "my-resume-2"
    assert "margin=3cm" in empty.read(template)
    assert empty.read(MASTER).count("Kafka") == 1


def test_over_http_an_uploaded_source_is_never_run_and_one_in_the_workspace_is_confined(tex_folder, tmp_path):
    def over_http(operation, **request):
        return perform(operation, request, Call(tex_folder.root, confined=True))

    upload = tex_folder.write(f"{DOCUMENTS}/abc/resume.tex", PLAIN)
    error = over_http("import_latex", path=upload)["error"]
    assert (error["code"], "tailor import-latex" in error["message"]) == ("ACCESS_DENIED", True)
    (tmp_path / "secret.tex").write_text("A secret", encoding="utf-8")
    tex_folder.write("cv/resume.tex", PLAIN.replace("Moved 12", r"\input{../../secret} 12"))
    assert "outside the workspace" in over_http("import_latex", path="cv/resume.tex")["error"]["message"]
    tex_folder.write("cv/resume.tex", PLAIN)
    assert over_http("import_latex", path="cv/resume.tex")["look"]["equal"]


def test_held_back_lines_print_only_after_a_yes_and_are_asked_about_once(empty, imported):
    imported(PLAIN)
    assert "Kafka" not in empty.built()
    asked = empty.run("tailor", "held-back", stdin="y\nn\n").stdout
    assert "Sales Assistant, Fabrikam, Ottawa, Canada, 2013 – 2014 / Sold bicycles on Saturdays" in asked
    assert ("Kafka" in empty.built(), "Fabrikam" in empty.text()) == (True, False)
    assert "No line is held back" in empty.run("tailor", "held-back").stdout


@pytest.mark.parametrize("manner", ["macros", "columns"])
def test_a_career_that_outgrows_the_page_is_fitted_with_one_compile_for_each_job(empty, imported, manner):
    imported(MANNERS[manner])
    words = ", and then measured what that had saved" * 5
    roles = (
        f"### Engineer | Firm {n} | {2005 + n}\n" + "".join(f"- Tuned SQL query {n}{m}{words}\n" for m in range(4))
        for n in range(5)
    )
    empty.replace(MASTER, "### Analyst", "\n".join(roles) + "\n### Analyst")
    command, calls = empty.counting_pdflatex()
    empty.build(pdflatex_cmd=command)
    (page,) = pdf_pages(empty / PDF)
    assert 5 <= page.count("Tuned SQL") < 20
    assert "Python, Go" in page or "SQL, " in page
    assert not runs_off_the_page(empty.bytes(PDF))
    empty.write("trackers/b.md", note("Globex", job_id=2, description="We need Redis."))
    before = len(calls())
    empty.build("trackers/b.md", pdflatex_cmd=command)
    assert len(calls()) - before <= 2  # The career is measured, and the choice is confirmed.


def test_a_letter_has_their_header_and_none_of_the_resume(empty, imported):
    imported(MANNERS["columns"])
    empty.ok("generate_cover_letter", tracker_path=TRACKER)
    text = empty.text(LETTER)
    assert text.startswith("Ada Example +1 416 555 0100 | ada@example.com Acme")
    assert "Dear" in text
    assert "Education" not in text


def test_the_editors_preview_is_set_in_their_look(empty, imported):
    imported(MANNERS["rsection"])
    empty.build()
    draft = empty.ok("preview_draft", tracker_path=TRACKER)
    assert (draft["theme"], draft["pages"], len(draft["pictures"])) == ("my-resume", 1, 1)


def test_fixed_text_is_named_and_cannot_be_sent_with_a_figure_that_was_corrected(empty, imported):
    reply = imported(
        PLAIN.replace(
            r"\end{document}", "\\vfill Ask me how I cut checkout latency by 40\\% with Redis\n\\end{document}"
        )
    )
    assert ["Ask me how" in doubt["message"] for doubt in reply["look"]["fixed"]] == [True]
    empty.build()
    empty.replace(MASTER, "by **40%**", "by **14%**")
    empty.build()
    assert "Mend the fixed text in templates/my-resume/resume.tex.j2" in empty.finalize()["error"]


def test_no_document_of_a_job_has_the_sources_letter_or_metadata(empty, imported):
    metadata = r"\hypersetup{pdftitle={Resume for Globex},pdfkeywords={Globex}}\newcommand{\opening}[1]{#1}"
    letter = "\\clearpage\\opening{Dear Globex,} I expect 95,000.\n\\end{document}"
    source = PLAIN.replace(r"\begin{document}", metadata + "\n\\begin{document}").replace(r"\end{document}", letter)
    assert imported(source)["look"]["equal"]
    empty.build()
    empty.ok("generate_cv", tracker_path=TRACKER)
    pdfs = list(empty.root.glob("data/applications/*/*/*.pdf"))
    assert len({path.parent for path in pdfs}) == 2
    for path in pdfs:
        with closing(PdfDocument(path)) as pdf:
            assert "Globex" not in f"{pdf.get_metadata_dict()} {empty.text(path)}"


def test_what_the_source_has_dropped_since_its_last_import_is_held_back(empty, imported, their_files):
    imported(PLAIN)
    empty.replace(MASTER, "- Moved 12", "- Taught the night class\n- Moved 12")
    newer = PLAIN.replace(r"\item Moved", r"% \item Moved").replace("for the finance team", "now and then")
    reply = empty.ok("import_latex", path=their_files(newer))
    held = {one["text"] for one in reply["held_back"]}
    assert {"Moved 12 services to Kubernetes", "Wrote SQL reports for the finance team"} < held
    assert ['too: "Taught the night class".' in warning for warning in reply["warnings"]] == [True]
    assert ("Moved 12" in empty.built(), "night class" in empty.text()) == (False, True)


def test_a_table_of_skills_wraps_as_it_grows_and_a_copy_is_made_of_the_career(empty, imported):
    table = r"\begin{tabular}{@{}ll}Languages & Python, Go, SQL \\ Tools & Redis, Kubernetes\end{tabular}"
    preamble = ARTICLE.replace(r"\usepackage[T1]{fontenc}\usepackage{lmodern}", r"\usepackage[latin1]{inputenc}")
    header = HEADER.replace("ada@", r"ada\_e@")
    assert imported(document(preamble, header, *sections(PLAIN_ENTRY, skills=table)))["look"]["equal"]
    more = (
        "Docker, Terraform, Ansible, Jenkins, Prometheus, Grafana, Datadog, Elasticsearch, PostgreSQL, RabbitMQ, Nginx"
    )
    empty.replace(MASTER, "Redis, Kubernetes", f"Redis, Kubernetes, {more} <!-- pin -->")
    empty.replace(MASTER, "Moved 12 services", "Saved \N{RIGHTWARDS ARROW} moved 12 services for Łukasz")
    assert "Nginx" in empty.built()
    assert not misplaced_words(empty.bytes(PDF)).cut_off
    copy = empty.ok("export_document", tracker_path=TRACKER, file_type="txt")
    assert "ada_e@example.com" in empty.read(copy["path"])


def test_text_off_the_side_fails_and_lines_on_top_of_each_other_are_named(empty, imported):
    template = imported(PLAIN)["look"]["template_path"]
    empty.replace(
        template,
        r"\end{center}",
        r"\end{center}\noindent\rlap{Words under others}\raisebox{2pt}{Words over others}\par",
    )
    assert any("another line prints over" in warning for warning in empty.build()["warnings"])
    empty.replace(template, r"\pagestyle{empty}", r"\pagestyle{empty}\hoffset=2.5cm")
    assert "runs off the side of the page" in empty.fail("COMPILE_ERROR")["error"]


def test_a_letter_that_pdflatex_lacks_is_the_reason_given(empty, their_files):
    error = empty.call("init_workspace", cv_path=their_files(PLAIN.replace("Moved 12", "Moved Ж")))["error"]
    assert "pdflatex cannot set Ж" in error["message"]
