import json
import os
import shutil

import pytest

from support import APP, CONTEXT, MASTER, PDF, TRACKER, note

RECORD = f"{APP}/application.json"


def test_an_unedited_source_follows_the_master_resume(any_folder):
    any_folder.build()
    any_folder.replace(MASTER, "40%", "45%")
    assert any_folder.build()["resume_tex_action"] == "updated"
    assert "45%" in any_folder.text()
    assert not any_folder.backups()


def test_an_edited_source_is_compiled_and_kept_and_warns_once_its_inputs_move(any_folder):
    any_folder.build()
    any_folder.edit_source()
    result = any_folder.build()
    assert (result["resume_tex_action"], result["up_to_date"], result["warnings"]) == ("preserved", False, [])
    any_folder.replace(MASTER, "40%", "45%")
    for _ in range(2):
        assert ["edited and kept" in warning for warning in any_folder.build()["warnings"]] == [True]
    assert "Edited by hand" in any_folder.text()
    assert "45%" in any_folder.read(CONTEXT)


def test_other_line_ends_are_no_edit(folder):
    folder.build()
    folder.write(folder.source, folder.bytes(folder.source).replace(b"\n", b"\r\n"))
    assert folder.build()["up_to_date"]
    folder.replace(MASTER, "40%", "45%")
    assert folder.build()["resume_tex_action"] == "updated"


def test_a_source_that_equals_a_fresh_render_is_the_builds_again(folder):
    folder.build()
    (folder / RECORD).unlink()
    assert folder.build()["resume_tex_action"] == "preserved"
    folder.replace(MASTER, "40%", "45%")
    assert folder.build()["resume_tex_action"] == "updated"


def test_files_of_unknown_origin_are_kept_or_backed_up(folder):
    folder.write(folder.source, "Written before tailor")
    folder.write(PDF, b"%PDF from elsewhere")
    assert folder.build()["resume_tex_action"] == "preserved"
    assert folder.text() == "Written before tailor"
    assert [path.read_bytes() for path in folder.backups()] == [b"%PDF from elsewhere"]


def test_force_replaces_an_edit_after_a_dated_backup(folder):
    folder.build()
    for words in ("First edit", "Second edit"):
        folder.edit_source(words)
        assert folder.build(force=True)["resume_tex_action"] == "overwritten"
    assert "edit" not in folder.text()
    assert [path.name for path in folder.backups()] == [
        "2026-03-02-093000-resume.typ",
        "2026-03-02-093000.1-resume.typ",
    ]
    assert "First edit" in folder.backups()[0].read_text(encoding="utf-8")


def test_force_on_an_item_that_then_fails_loses_nothing(folder):
    folder.build()
    folder.edit_source()
    edited, pdf = folder.bytes(folder.source), folder.bytes(PDF)
    folder.fail("TEMPLATE_NOT_FOUND", force=True, resume_template_path="gone.typ")
    assert folder.bytes(folder.source) == edited
    folder.fail("COMPILE_ERROR", force=True, resume_template_path=folder.write("broken.typ", "#nonsense()"))
    assert [path.read_bytes() for path in folder.backups()] == [edited]
    assert folder.bytes(PDF) == pdf


@pytest.mark.parametrize(
    "mishap",
    [
        lambda folder: folder.run("doit", "clean"),
        lambda folder: folder.run("doit", "-a", "tailor"),
        lambda folder: folder.run("doit", "forget"),
        lambda folder: shutil.rmtree(folder / ".tailor"),
        lambda folder: (folder / RECORD).unlink(),
        lambda folder: folder.write(RECORD, "<<<<<<< HEAD"),
    ],
    ids=["clean", "always", "forget", "lost cache", "lost record", "damaged record"],
)
def test_no_mishap_costs_an_edit(folder, mishap):
    folder.build()
    folder.edit_source()
    folder.replace(MASTER, "40%", "45%")
    mishap(folder)
    folder.build()
    assert "Edited by hand" in folder.text()


def test_force_replaces_a_link_and_not_the_file_that_it_points_to(folder):
    folder.build()
    (folder / folder.source).unlink()
    (folder / folder.source).symlink_to(folder / folder.write("mine.typ", "Shared"))
    folder.build(force=True)
    assert folder.read("mine.typ") == "Shared"


def test_an_edited_source_needs_no_template(folder):
    folder.build(resume_template_path=folder.write("mine.typ", "Backend engineer"))
    (folder / "mine.typ").unlink()
    folder.fail("TEMPLATE_NOT_FOUND")
    folder.edit_source()
    assert folder.build()["resume_tex_action"] == "preserved"


def test_a_save_in_the_moment_before_the_rename_wins(folder, monkeypatch):
    folder.build()
    folder.replace(MASTER, "40%", "45%")
    flush = os.fsync

    def save_meanwhile(descriptor):
        flush(descriptor)
        if b"#set page" in folder.bytes(".tailor/staging/next"):
            folder.edit_source()

    monkeypatch.setattr(os, "fsync", save_meanwhile)
    assert "changed by someone else" in folder.fail("INTERNAL_ERROR")["error"]
    monkeypatch.undo()
    folder.build()
    assert "Edited by hand" in folder.text()


def test_what_a_request_named_holds_until_another_is_named(folder):
    folder.write("other.md", folder.read(MASTER).replace("Ada", "Grace"))
    folder.build(resume_template_path=folder.write("a.typ.j2", "A: {{ name }}"), full_resume_path="other.md")
    folder.replace("other.md", "Grace", "Mary")
    assert folder.run("doit", "tailor").returncode == 0
    assert folder.text() == "A: Mary Example"
    folder.build(resume_template_path="classic", full_resume_path=MASTER)
    assert folder.text().startswith("Ada Example")


def test_a_record_from_a_newer_release_is_left_alone(folder):
    folder.build()
    folder.write(RECORD, json.dumps({"version": 99}))
    before = folder.files()
    assert "Upgrade" in folder.fail("VALIDATION_ERROR")["error"]
    assert folder.files() == before


@pytest.mark.tex
def test_another_engine_takes_over_only_a_source_that_is_unedited(folder):
    folder.build()
    folder.engine = "pdflatex"
    folder.configure()
    assert folder.build()["resume_tex_path"] == folder.source
    assert not (folder / APP / "resume/resume.typ").exists()
    folder.edit_source()
    folder.write("tailor.toml", 'engine = "typst"')
    assert folder.build()["engine"] == "pdflatex"


class TestWhatWasSent:
    @pytest.fixture
    def sent(self, folder):
        folder.build()
        folder.write(TRACKER, note(status="Applied"))
        return folder

    def test_stays_whatever_else_changes(self, sent):
        pdf, source = sent.bytes(PDF), sent.bytes(sent.source)
        sent.replace(MASTER, "40%", "45%")
        shutil.rmtree(sent / ".tailor")
        assert sent.build()["pages"] == 1
        for arguments in (["-a", "tailor"], ["clean"], ["tailor"]):
            assert sent.run("doit", *arguments).returncode == 0
        assert (sent.bytes(PDF), sent.bytes(sent.source)) == (pdf, source)
        assert "45%" in sent.read(CONTEXT)

    @pytest.mark.parametrize("forced", [True, False])
    def test_changes_by_force_or_a_hand_edit_after_a_backup(self, sent, forced):
        pdf = sent.bytes(PDF)
        sent.replace(MASTER if forced else sent.source, "40%", "45%")
        sent.build(force=forced)
        assert "45%" in sent.text()
        assert [path.read_bytes() for path in sent.backups(".pdf")] == [pdf]

    def test_stays_when_its_source_or_record_is_lost(self, sent):
        pdf = sent.bytes(PDF)
        sent.replace(MASTER, "40%", "45%")
        for lost in (sent.source, RECORD):
            (sent / lost).unlink()
            sent.build()
            sent.build()
        assert sent.bytes(PDF) == pdf
        sent.edit_source()
        sent.build()
        assert [path.read_bytes() for path in sent.backups(".pdf")] == [pdf]

    def test_stays_under_a_later_status_of_ones_own(self, sent):
        pdf = sent.bytes(PDF)
        sent.build()
        sent.write(TRACKER, note(status="Phone screen"))
        sent.replace(MASTER, "40%", "45%")
        sent.build()
        assert (sent.bytes(PDF), sent.finalize()["action"]) == (pdf, "already_finalized")

    def test_stays_if_its_owner_compiled_their_edit_themselves(self, sent):
        sent.edit_source()
        sent.write(PDF, own := sent.bytes(PDF) + b"% compiled by hand")
        for _ in range(2):
            sent.build()
        assert sent.bytes(PDF) == own

    def test_stays_with_its_tracker_and_not_with_a_copy_or_a_new_posting(self, sent):
        sent.write(TRACKER, note(job_id=None, status="Applied"))
        sent.build()
        (sent / TRACKER).rename(sent / "trackers/z.md")
        sent.write("trackers/0.md", note(job_id=None))
        assert [r["application_slug"] == "acme-1" for r in sent.call("build_all")["results"]] == [False, True]
        (sent / "trackers/z.md").unlink()
        sent.write("trackers/new.md", note(job_id=None, description="A year later"))
        assert sent.build("trackers/new.md")["application_slug"] != "acme-1"

    def test_is_backed_up_when_the_status_is_set_back(self, sent):
        pdf = sent.bytes(PDF)
        sent.build()
        sent.write(TRACKER, note(status="Reviewed"))
        sent.replace(MASTER, "40%", "45%")
        sent.build()
        assert [path.read_bytes() for path in sent.backups(".pdf")] == [pdf]

    def test_is_built_if_it_never_was(self, folder):
        folder.write(TRACKER, note(status="Applied"))
        assert folder.build()["pages"] == 1
        assert folder.build()["up_to_date"]
