import shutil
from datetime import timedelta

import pytest

from support import APP, CONTEXT, MASTER, PDF, SKELETON, TRACKER, latex, note, with_same_times


def test_a_second_run_touches_nothing(any_folder):
    any_folder.build()
    times = {name: (any_folder / name).stat().st_mtime_ns for name in any_folder.files()}
    result = any_folder.build()
    assert (result["up_to_date"], result["resume_tex_action"], result["pages"]) == (True, "preserved", 1)
    assert {name: (any_folder / name).stat().st_mtime_ns for name in any_folder.files()} == times


def test_a_fresh_run_gives_the_very_same_files(any_folder):
    any_folder.build()
    before = any_folder.files()
    any_folder.now += timedelta(days=3)
    (any_folder / PDF).unlink()
    any_folder.build()
    assert any_folder.files() == before
    shutil.rmtree(any_folder / ".tailor")
    any_folder.build(force=True)
    assert any_folder.files() == before


def test_an_edit_that_keeps_size_and_time_is_seen(folder):
    folder.build()
    with_same_times(folder / MASTER, lambda: folder.replace(MASTER, "40%", "45%"))
    folder.build()
    assert "45%" in folder.text()


@pytest.mark.parametrize("name", [PDF, CONTEXT])
@pytest.mark.parametrize("content", [b"", b"tampered"])
def test_a_spoilt_output_is_made_again(folder, name, content):
    folder.build()
    good = folder.bytes(name)
    folder.write(name, content)
    assert not folder.build()["up_to_date"]
    assert folder.bytes(name) == good


def test_an_edit_to_one_tracker_rebuilds_that_one_and_to_its_notes_none(folder):
    folder.write("trackers/b.md", note("Beta", job_id=2))
    folder.call("build_all")
    folder.replace("trackers/b.md", "We need", "They need")
    folder.replace(TRACKER, "My private thought", "Another thought")
    assert [result["up_to_date"] for result in folder.call("build_all")["results"]] == [True, False]


def test_a_moved_workspace_is_still_up_to_date(any_folder):
    any_folder.build()
    any_folder.root = any_folder.root.rename(any_folder.root.with_name("moved"))
    assert any_folder.build()["up_to_date"]


def test_a_new_placeholder_gates_an_item_that_was_up_to_date(folder):
    folder.build()
    folder.configure('placeholders = ["Northwind"]')
    assert "Northwind" in folder.fail("VALIDATION_ERROR")["error"]


def test_status_says_what_is_stale_and_why_and_writes_nothing(folder):
    def status():
        before = folder.files()
        (result,) = folder.call("get_build_status")["results"]
        assert folder.files() == before
        return result["state"], " ".join(result["reasons"])

    assert status() == ("stale", "it has not been built yet")
    folder.build()
    assert status() == ("up_to_date", "")
    folder.edit_source()
    assert status() == ("stale", "resume.pdf: resume.typ changed")
    folder.replace(folder.source, "Edited by hand", "X-PLACEHOLDER")
    assert status()[0] == "blocked"


def test_typst_follows_every_file_that_it_read(folder):
    folder.write("look/main.typ", '#import "parts/" + "lib.typ": word\n#word #read("fact.txt")')
    folder.write("look/parts/lib.typ", '#let word = include "word.typ"')
    folder.write("look/parts/word.typ", "First")
    folder.write("look/fact.txt", "one")
    folder.build(resume_template_path="look/main.typ")
    assert folder.build()["up_to_date"]
    folder.write("look/parts/word.typ", "Second")
    folder.build()
    folder.write(f"{APP}/resume/fact.txt", "two")
    folder.build()
    assert folder.text() == "Second two"


def test_a_jinja_template_follows_what_it_includes(folder):
    folder.write("look/part.j2", "First {{ job.company }}")
    folder.build(resume_template_path=folder.write("look/main.typ.j2", '{% include "part.j2" %}'))
    folder.replace("look/part.j2", "First", "Second")
    folder.build()
    folder.write(TRACKER, note("Acme Inc"))
    folder.build()
    assert folder.text() == "Second Acme Inc"


@pytest.mark.tex
class TestTex:
    def test_follows_nested_inputs_and_the_class_beside_the_template(self, tex_folder):
        tex_folder.write("data/templates/mine.cls", r"\LoadClass{article}\pagestyle{empty}\def\who{Ada}")
        tex_folder.write("data/templates/parts/a.tex", r"\input{parts/b}")
        tex_folder.write("data/templates/parts/b.tex", "first")
        tex_folder.write(SKELETON, latex(r"\who\ \input{./parts/a}").replace("article", "mine"))
        tex_folder.build()
        assert tex_folder.build()["up_to_date"]
        tex_folder.write("data/templates/parts/b.tex", "second")
        tex_folder.build()
        assert tex_folder.text() == "Ada second"
        tex_folder.replace("data/templates/mine.cls", "Ada", "Grace")
        tex_folder.build()
        assert tex_folder.text() == "Grace second"

    def test_notices_a_file_that_was_looked_for_or_that_shadows_a_package(self, tex_folder):
        body = r"\InputIfFileExists{extra}{}{none} \csname mark@\endcsname"
        tex_folder.write(SKELETON, latex(body, r"\usepackage{xspace}\pagestyle{empty}"))
        tex_folder.build()
        tex_folder.write(f"{APP}/resume/extra.tex", "some")
        tex_folder.build()
        assert tex_folder.text() == "some"
        tex_folder.write("data/templates/xspace.sty", r"\def\mark@{mine}")
        tex_folder.build()
        assert tex_folder.text() == "some mine"
        assert tex_folder.build()["up_to_date"]

    def test_notices_a_new_file_that_a_macro_asks_for_and_no_other(self, tex_folder):
        tex_folder.write(SKELETON, latex(r"Text \opt{extra.tex}", r"\newcommand{\opt}[1]{\InputIfFileExists{#1}{}{}}"))
        tex_folder.build()
        tex_folder.write(f"{APP}/resume/Copy to send.pdf", "x")
        assert tex_folder.build()["up_to_date"]
        tex_folder.write(f"{APP}/resume/extra.tex", "more")
        assert "extra.tex was added" in tex_folder.finalize()["error"]
        tex_folder.build()
        assert "more" in tex_folder.text()

    def test_follows_files_outside_and_above_the_template_and_rewrites_no_text(self, tex_folder, tmp_path):
        tex_folder.write("../far.tex", "far")
        tex_folder.write("data/common/near.tex", "near")
        tex_folder.write(SKELETON, latex(rf"\input{{{tmp_path}/far}} \input{{../common/near}} \texttt{{./build}}"))
        tex_folder.write("data/templates/build.sh", "")
        tex_folder.build()
        assert tex_folder.text().startswith("far near ./build")
        tex_folder.write("../far.tex", "further")
        assert "far.tex changed" in tex_folder.finalize()["error"]

    def test_follows_a_package_of_the_system(self, tex_folder, tmp_path, monkeypatch):
        monkeypatch.setenv("TEXINPUTS", f"{tmp_path / 'texmf'}:")
        tex_folder.write(SKELETON, latex(r"\word", r"\usepackage{wordy}\pagestyle{empty}"))
        for word in ("old", "new"):
            tex_folder.write("../texmf/wordy.sty", rf"\def\word{{{word}}}")
            tex_folder.build()
            assert tex_folder.text() == word

    def test_a_source_that_prints_the_date_is_stale_the_next_day(self, tex_folder):
        tex_folder.write(SKELETON, latex(r"\today"))
        tex_folder.build()
        assert tex_folder.build()["up_to_date"]
        tex_folder.now += timedelta(days=1)
        assert not tex_folder.build()["up_to_date"]

    @pytest.mark.parametrize("name", ["resume.tex", "part.tex"])
    def test_a_save_during_the_compile_is_not_missed(self, tex_folder, name):
        tex_folder.write(f"{APP}/resume/resume.tex", latex(r"before \input{part}", r"\pdfmapline{}"))
        tex_folder.write(f"{APP}/resume/part.tex", "before")
        save = f"! grep -q before {name} || {{ sed s/before/after/ {name} > ../x; mv ../x {name}; }}"
        script = f'"{shutil.which("pdflatex")}" "$@"\n{save}'
        tex_folder.build(pdflatex_cmd=tex_folder.program("pdflatex", script))
        assert "after" in tex_folder.text()
