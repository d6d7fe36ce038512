import json

import pytest

from support import MASTER, PDF, TRACKER, note, wait_until


def test_build_prints_json_and_takes_the_workspace_from_anywhere(folder, tmp_path, monkeypatch):
    run = folder.run("tailor", "--workspace", str(folder.root), "build", TRACKER, "--json", cwd=tmp_path)
    assert json.loads(run.stdout)["success_count"] == 1
    monkeypatch.setenv("TAILOR_WORKSPACE", str(folder.root))
    assert "1 up to date" in folder.run("tailor", "build", "acme.md", cwd=folder / "trackers").stdout


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"items": [{"tracker_path": TRACKER}]}, 0),
        ({"items": [{"tracker_path": "gone.md"}]}, 0),
        ({"items": []}, 2),
        ("{", 2),
    ],
)
def test_call_prints_the_reply_and_exits_2_on_a_top_level_error(folder, request_, status):
    run = folder.run(
        "tailor", "call", "career_tailor", "-", stdin=request_ if request_ == "{" else json.dumps(request_)
    )
    assert (run.returncode, "error" in json.loads(run.stdout)) == (status, status == 2)


def test_status_finalize_and_doctor_speak_plainly(folder):
    assert "not been built yet" in folder.run("tailor", "status").stdout
    assert folder.run("tailor", "finalize", TRACKER).returncode == 1
    folder.build()
    assert folder.run("tailor", "finalize", TRACKER).stdout == f"{TRACKER}: finalized\n"
    assert folder.run("tailor", "doctor").returncode == 0
    (folder / MASTER).unlink()
    run = folder.run("tailor", "doctor")
    assert (run.returncode, "no profile yet" in run.stdout) == (1, True)


def test_watch_follows_edits_and_forces_only_its_first_build(folder):
    with folder.start("tailor", "build", "--watch", "--force") as process:
        try:
            wait_until((folder / PDF).exists)
            folder.edit_source()
            wait_until(lambda: "Edited by hand" in folder.text())
            folder.write("trackers/b.md", note("Beta", job_id=2))
            wait_until((folder / "data/applications/beta-2/resume/resume.pdf").exists)
        finally:
            process.kill()
    assert "Edited by hand" in folder.read(folder.source)


def test_init_gives_a_folder_with_trackers_only_what_it_lacks(folder):
    for name in ("dodo.py", MASTER):
        (folder / name).unlink()
    before = folder.files()
    reply = folder.call("init_workspace")
    assert reply == {"created": ["dodo.py", MASTER], "sample": False, "doubts": [], "latex": None}
    assert before.items() <= folder.files().items()
    assert "expected your name" in folder.fail("VALIDATION_ERROR")["error"]
    assert folder.call("init_workspace")["created"] == []


def test_a_job_is_named_by_its_id_in_every_command_and_a_sent_one_is_told_as_kept(folder):
    for command in ("letter", "finalize"):
        assert folder.run("tailor", command, "1").returncode == 0
    folder.ok("update_tracker_status", job_db_id=1, target_status="Applied")
    assert "0 built, 2 up to date" in folder.run("doit", "tailor").stdout
    assert folder.run("tailor", "letter", "1").stdout.startswith("kept (sent")
    assert "There is no job 9" in folder.run("tailor", "letter", "9").stderr
