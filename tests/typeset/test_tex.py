import subprocess

import pypdfium2
import pytest

from support import APP, MASTER, PDF, SKELETON, TRACKER, latex, note

pytestmark = pytest.mark.tex
SOURCE = f"{APP}/resume/resume.tex"
USUAL = r"""\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=1in]{geometry}
\usepackage{titlesec,enumitem,microtype}
\usepackage[
  hidelinks
]{hyperref}
\input{glyphtounicode}
\pdfgentounicode=1
\titleformat{\section}{\large\scshape}{}{0em}{}[\titlerule]"""


def test_a_plain_template_is_copied_and_the_master_resume_need_not_parse(tex_folder):
    template = latex("{{ not jinja }} Built a TODO app % ROLE-PLACEHOLDER").replace("\n", "\r\n")
    tex_folder.write(SKELETON, template)
    tex_folder.write(MASTER, "just some notes, with no shape at all.")
    assert ["is not tailored" in warning for warning in tex_folder.build()["warnings"]] == [True]
    assert tex_folder.bytes(SOURCE) == template.encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_source_in_another_encoding_builds(tex_folder, encoding):
    tex_folder.write(SOURCE, latex("Müller", "\\usepackage[T1]{fontenc}\\usepackage{lmodern}").encode(encoding))
    tex_folder.build()
    assert "Müller" in tex_folder.text()


@pytest.mark.parametrize("path", ["photo.pdf", "./photo.pdf", "art/photo", "./art/photo.pdf"])
def test_an_image_beside_the_template_is_found(tex_folder, path):
    tex_folder.build()
    for name in ("photo.pdf", "art/photo.pdf"):
        tex_folder.write(f"look/{name}", tex_folder.bytes(PDF))
    body = rf"Framed \includegraphics[width=3cm]{{{path}}}"
    tex_folder.build(resume_template_path=tex_folder.write("look/cv.tex", latex(body, r"\usepackage{graphicx}")))
    assert "Framed" in tex_folder.text()
    assert tex_folder.build()["up_to_date"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (latex(""), ["no pages"]),
        (latex(r"\mbox{}"), ["blank"]),
        ("", ["resume.tex"]),
        (latex("One\\newpage\nTwo \\oops here", USUAL), [f"{SOURCE}, line 14", r"\oops"]),
        (latex("x", r"\usepackage{nosuchpackage}"), ["nosuchpackage.sty", "not found"]),
        (latex("x").replace(r"\end{document}", ""), [r"\end{document}"]),
        (latex("林小雨"), ["林", "typst"]),
        (latex("R&D"), ["line 4", "alignment"]),
    ],
)
def test_a_broken_source_fails_with_its_cause_and_the_last_good_pdf_is_intact(tex_folder, source, said):
    tex_folder.build()
    pdf = tex_folder.bytes(PDF)
    tex_folder.write(SOURCE, source)
    for _ in range(2):
        error = tex_folder.fail("COMPILE_ERROR")["error"]
        assert all(words in error for words in said), error
        assert "/usr/" not in error
    assert tex_folder.bytes(PDF) == pdf


@pytest.mark.parametrize("token", ["ROLE-PLACEHOLDER", "WORK-BULLET-POINT-1", "<Your Name>", "PLACEHOLDER_TEXT"])
def test_a_placeholder_fails_before_any_compile_and_gives_the_paths_to_edit(tex_folder, token):
    command, calls = tex_folder.counting_pdflatex()
    tex_folder.write(SKELETON, latex(f"100\\% {token}"))
    result = tex_folder.fail("VALIDATION_ERROR", pdflatex_cmd=command)
    assert f"{token} in {SOURCE}, line 4" in result["error"]
    assert (result["resume_tex_path"], result["resume_tex_action"], calls()) == (SOURCE, "created", [])
    assert (tex_folder / result["ai_context_path"]).is_file()
    tex_folder.replace(SOURCE, token, "done")
    tex_folder.build()


def test_a_placeholder_in_another_file_is_found(tex_folder):
    tex_folder.write("data/templates/work.tex", "\nWORK-BULLET-POINT-2")
    tex_folder.write(SKELETON, latex(r"\input{work}"))
    assert "WORK-BULLET-POINT-2 in data/templates/work.tex, line 2" in tex_folder.fail("VALIDATION_ERROR")["error"]
    tex_folder.write(SOURCE, latex(r"\def\file{work}\input{\file}"))
    assert "WORK-BULLET-POINT-2" in tex_folder.fail("VALIDATION_ERROR")["error"]
    assert not (tex_folder / PDF).exists()


def test_an_overfull_line_with_accents_builds(tex_folder):
    tex_folder.write(SOURCE, latex("\\mbox{" + "éàü " * 60 + "}", r"\usepackage[T1]{fontenc}\usepackage{lmodern}"))
    assert ["past the margin" in warning for warning in tex_folder.build()["warnings"]] == [True]


def test_references_get_a_second_pass_and_leave_no_files(tex_folder):
    tex_folder.write(SOURCE, latex(r"See page \pageref{end}.\newpage Here\label{end}"))
    tex_folder.write(f"{APP}/resume/resume.aux", r"\left by a run by hand")
    assert tex_folder.build()["pages"] == 2
    assert "See page 2." in tex_folder.text()
    assert not list(tex_folder.root.glob("data/**/*.log"))


def test_there_is_no_shell_escape(tex_folder):
    tex_folder.write(SOURCE, latex(r"\immediate\write18{touch escaped} Escape is \the\pdfshellescape."))
    tex_folder.build()
    assert "Escape is 0." in tex_folder.text()
    assert not list(tex_folder.root.rglob("escaped"))


def test_only_allowed_programs_run(tex_folder):
    mark = tex_folder.root.parent / "ran"
    wrapper = tex_folder.program("mytex", f'touch "{mark}"\nexec pdflatex "$@"')
    for command in (wrapper, f"pdflatex; {wrapper}", "pdflatex -shell-escape", f"{wrapper} pdflatex"):
        assert "allowed_commands" in tex_folder.fail("COMPILE_ERROR", pdflatex_cmd=command)["error"]
    assert not mark.exists()
    tex_folder.configure(f"allowed_commands = ['{wrapper}']")
    assert tex_folder.build(pdflatex_cmd=wrapper)["engine"] == "mytex"
    tex_folder.configure()
    tex_folder.fail("COMPILE_ERROR")


@pytest.mark.parametrize("script", ["exit 0", "exit 7"])
def test_an_engine_that_writes_nothing_is_no_success(tex_folder, script):
    tex_folder.build()
    tex_folder.fail("COMPILE_ERROR", pdflatex_cmd=tex_folder.program("pdflatex", script))


def pixels(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [bytes(page.render(scale=2).buffer) for page in document]


class TestFormats:
    @pytest.fixture
    def tex_folder(self, tex_folder):
        return tex_folder.with_formats_of_its_own()

    BODY = r"\section{Work} Müller's \textbf{office} \emph{workflows} $x^2$ \href{https://example.com}{link}"

    def test_a_preamble_is_dumped_once_and_gives_the_text_and_pixels_of_a_plain_compile(self, tex_folder, tmp_path):
        command, calls = tex_folder.counting_pdflatex()
        paths = [tex_folder.write(f"trackers/{n}.md", note("F", job_id=n)) for n in (2, 3, 4)]
        for n in (2, 3, 4):
            source = latex(f"{self.BODY} {n}", USUAL + f"\n\\hypersetup{{pdftitle={{Job {n}}}}}")
            tex_folder.write(f"data/applications/f-{n}/resume/resume.tex", source)
        tex_folder.build(paths[0], pdflatex_cmd=command)
        assert tex_folder.tailor(*paths, pdflatex_cmd=command)["success_count"] == 3
        assert sum("-ini" in call for call in calls()) == 1
        assert all("-fmt=" in call for call in calls()[2:])
        assert next(tex_folder.root.glob(".tailor/formats/*.fmt")).read_bytes()[:2] != b"\x1f\x8b"

        (tmp_path / "plain.tex").write_text(source, encoding="utf-8")
        subprocess.run(["pdflatex", "-interaction=batchmode", "plain.tex"], cwd=tmp_path, check=True)
        ours = tex_folder / "data/applications/f-4/resume/resume.pdf"
        assert tex_folder.text(ours) == tex_folder.text(tmp_path / "plain.pdf")
        assert pixels(ours) == pixels(tmp_path / "plain.pdf")

    def test_a_preamble_that_cannot_be_dumped_is_tried_once_and_compiled_plainly(self, tex_folder):
        command, calls = tex_folder.counting_pdflatex()
        for word in ("One", "Two"):
            tex_folder.write(SOURCE, latex(word, "\\let\\dump\\undefined\n\\usepackage{xspace}"))
            tex_folder.build(pdflatex_cmd=command)
            assert word in tex_folder.text()
        assert (sum("-ini" in call for call in calls()), sum("-fmt=" in call for call in calls())) == (1, 0)

    def test_a_format_that_gives_other_pages_is_not_used(self, tex_folder):
        tex_folder.write("data/templates/mapped.sty", r"\pdfmapline{=cmr10 CMTT10 <cmtt10.pfb}")
        tex_folder.write(SKELETON, latex("Same words", r"\usepackage{mapped}"))
        tex_folder.build()
        other = tex_folder.build(tex_folder.write("trackers/b.md", note("Beta", job_id=2)))
        assert pixels(tex_folder / other["resume_pdf_path"]) == pixels(tex_folder / PDF)
        assert not list(tex_folder.root.glob(".tailor/formats/*.fmt"))

    def test_each_application_gets_its_own_input_to_a_shared_preamble(self, tex_folder):
        tex_folder.write(SKELETON, latex(r"\firm", r"\input{firm}\pagestyle{empty}"))
        paths = [TRACKER, *(tex_folder.write(f"trackers/{n}.md", note(job_id=n)) for n in (2, 3, 4))]
        for n in (1, 2, 3, 4):
            tex_folder.write(f"data/applications/acme-{n}/resume/firm.tex", rf"\def\firm{{Firm {n}}}")
        texts = [tex_folder.text(result["resume_pdf_path"]) for result in tex_folder.tailor(*paths)["results"]]
        assert texts == ["Firm 1", "Firm 2", "Firm 3", "Firm 4"]
