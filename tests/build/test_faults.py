import errno
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from support import APP, MASTER, PDF, TRACKER, latex, note, wait_until
from tailor.workspace.storage.databases import address_of, open_existing

# For each number that it reads, it runs doit in a fork that dies at that rename, and prints how the fork ended.
KILL_AT_RENAME = """
import importlib, os, pkgutil, runpy, signal, sys
import tailor.build.actions as actions
for module in pkgutil.iter_modules(actions.__path__, "tailor.build.actions."):
    importlib.import_module(module.name)
replace = os.replace
def dying(*paths):
    global left
    left -= 1
    if left < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    replace(*paths)
for left in map(int, sys.stdin):
    if not (fork := os.fork()):
        os.replace = dying
        os.dup2(2, 1)
        runpy.run_module("doit", run_name="__main__")
        sys.exit()
    print(os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]), flush=True)
"""


def leftovers(folder):
    return [*(folder / ".tailor/scratch").glob("*"), *(folder / ".tailor/staging").glob("*")]


def test_a_kill_in_mid_batch_costs_nothing(any_folder):
    folder = any_folder
    folder.build()
    folder.edit_source()
    for number in range(2, 10):
        folder.write(f"trackers/{number}.md", note(f"Firm {number}", job_id=number))
    with folder.start("doit", "tailor") as process:
        wait_until(lambda: len(list(folder.root.glob("data/applications/*/resume/resume.pdf"))) > 2)
        process.kill()
    assert all("Ada Example" in folder.text(name) for name in folder.files() if name.endswith(".pdf"))
    reply = folder.call("build_all")
    assert (reply["success_count"], reply["warnings"]) == (9, [])
    assert "Edited by hand" in folder.text()
    per_application = [name for name in folder.files() if name.startswith(APP)]
    assert len([name for name in folder.files() if name.startswith("data/applications")]) == 9 * len(per_application)
    assert not leftovers(folder)


def test_a_kill_before_any_rename_never_makes_our_source_look_edited(folder):
    folder.build()
    folder.write("killer.py", KILL_AT_RENAME)
    with folder.start("killer", "tailor", stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as killer:
        for renames in range(30):
            folder.replace(MASTER, "latency by ", "latency by 1")
            print(renames, file=killer.stdin, flush=True)
            status = int(killer.stdout.readline())
            folder.replace(MASTER, "latency by ", "latency by 2")
            result = folder.build()
            assert (result["resume_tex_action"], result["warnings"]) == ("updated", [])
            if status != -signal.SIGKILL:
                break
    assert status == 0
    assert 4 < renames < 29
    assert not folder.backups()
    assert not leftovers(folder)


def _garble(cache):
    noise = random.Random(1)
    for path in [path for path in cache.rglob("*") if path.is_file()]:
        path.write_bytes(noise.randbytes(3000))


def _truncate(cache):
    for path in [path for path in cache.rglob("*") if path.is_file()]:
        os.truncate(path, path.stat().st_size // 2)


def _swap_files_and_folders(cache):
    for path in list(cache.iterdir()):
        if path.is_dir():
            shutil.rmtree(path)
            path.write_text("x")
        else:
            path.unlink()
            path.mkdir()


def _make_it_a_file(cache):
    shutil.rmtree(cache)
    cache.write_text("x")


def _spoil_rows(cache):
    with closing(sqlite3.connect(next(cache.glob("*.sqlite3")))) as database, database:
        database.execute("UPDATE doit SET task_data = '{broken'")


@pytest.mark.parametrize("damage", [_garble, _truncate, _swap_files_and_folders, _make_it_a_file, _spoil_rows])
def test_a_corrupt_cache_costs_only_time(any_folder, damage):
    any_folder.with_formats_of_its_own().build()
    any_folder.edit_source()
    damage(any_folder / ".tailor")
    run = any_folder.run("doit", "tailor")
    assert run.returncode == 0, run.stderr
    assert "Edited by hand" in any_folder.text()
    assert any_folder.build()["up_to_date"]


def test_a_full_disk_keeps_the_good_files_and_says_so(any_folder):
    any_folder.build()
    any_folder.edit_source()
    before = any_folder.files()

    run = any_folder.run("tailor", "build", preexec_fn=lambda: small_disk(14_000))
    assert (run.returncode, "disk is full" in run.stdout) == (1, True), run
    assert {**any_folder.files(), f"{APP}/application.json": b""} == {**before, f"{APP}/application.json": b""}
    assert not leftovers(any_folder)
    any_folder.build()
    assert "Edited by hand" in any_folder.text()


def obey_permissions():
    """Root may write anywhere, until it gives that up."""
    if os.geteuid() == 0 and sys.platform == "linux":
        import ctypes

        drop_from_bounding_set, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


def test_a_read_only_application_fails_alone(folder):
    folder.build()
    pdf = folder.bytes(PDF)
    folder.write("trackers/b.md", note("Beta", job_id=2))
    folder.edit_source()
    (folder / APP / "resume").chmod(0o555)
    run = folder.run("doit", "tailor", preexec_fn=obey_permissions)
    assert (run.returncode, "1 built, 0 up to date, 1 failed" in run.stdout) == (1, True), run
    assert f"Cannot write {PDF}: the folder is read-only" in run.stdout
    assert folder.bytes(PDF) == pdf


@pytest.mark.parametrize("command", [("tailor", "build"), ("doit", "tailor")])
def test_a_read_only_workspace_is_named_as_the_cause(folder, command):
    folder.root.chmod(0o555)
    run = folder.run(*command, preexec_fn=obey_permissions)
    folder.root.chmod(0o755)
    assert run.returncode != 0
    assert "read-only" in run.stdout + run.stderr
    assert "Traceback" not in run.stderr


def test_a_pdf_that_a_viewer_locks_is_intact_and_the_message_says_so(folder, monkeypatch):
    folder.build()
    pdf, replace = folder.bytes(PDF), os.replace

    def as_on_windows(source, target):
        if str(target).endswith("resume.pdf"):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    folder.edit_source()
    monkeypatch.setattr(os, "replace", as_on_windows)
    assert "open in a viewer" in folder.fail("INTERNAL_ERROR")["error"]
    assert folder.bytes(PDF) == pdf
    monkeypatch.undo()
    assert not folder.build()["up_to_date"]
    assert not folder.backups()


ENDLESS = {
    "pdflatex": latex(r"\def\again{\again}\again"),
    "typst": "#for a in range(100000) { for b in range(100000) { let c = a + b } }",
}


def test_a_loop_that_never_ends_is_stopped_and_the_rest_are_built(any_folder):
    any_folder.build()
    pdf = any_folder.bytes(PDF)
    any_folder.configure("compile_timeout = 4")
    any_folder.write(any_folder.source, ENDLESS[any_folder.engine])
    any_folder.write("trackers/b.md", note("Beta", job_id=2))
    looping, other = any_folder.tailor(TRACKER, "trackers/b.md")["results"]
    assert (looping["error_code"], "timed out after 4 seconds" in looping["error"]) == ("COMPILE_ERROR", True)
    assert other["success"]
    assert any_folder.bytes(PDF) == pdf
    assert not leftovers(any_folder)


@pytest.mark.parametrize("command", [("tailor", "build"), ("doit", "tailor")])
def test_ctrl_c_ends_a_build_at_once_and_quietly(folder, command):
    folder.configure("compile_timeout = 600")
    folder.write(folder.source, ENDLESS["typst"])
    with folder.start(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        wait_until(lambda: list(folder.root.glob(".tailor/scratch/*/w")))
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (130, False), errors


def small_disk(most_bytes):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))


@pytest.mark.parametrize("command", [("tailor", "build"), ("doit", "tailor")])
@pytest.mark.parametrize("most_bytes", [100, 5000])
def test_no_space_is_named_as_the_cause(folder, command, most_bytes):
    folder.build()
    folder.replace(MASTER, "40%", "45%")
    run = folder.run(*command, preexec_fn=lambda: small_disk(most_bytes))
    assert (run.returncode, "disk is full" in run.stdout, "Traceback" in run.stderr) == (1, True, False), run


def test_jobs_are_listed_on_a_full_disk(folder):
    run = folder.run("tailor", "jobs", preexec_fn=lambda: small_disk(100))
    assert (run.returncode, "Acme" in run.stdout) == (0, True), run


@pytest.mark.parametrize("has_a_cache", [True, False])
def test_a_read_only_workspace_can_be_read(folder, tmp_path, has_a_cache):
    folder.build()
    folder.ok("add_job_note", tracker_path=TRACKER, text="Called them.")
    folder.replace(TRACKER, "Called", "Rang")
    if not has_a_cache:
        shutil.rmtree(folder / ".tailor")
    for path in (folder.root, *folder.root.rglob("*")):
        path.chmod(0o555 if path.is_dir() else 0o444)
    commands = [
        ["jobs"],
        ["status"],
        ["export", str(tmp_path / "jobs.csv")],
        ["backup", "--to", str(tmp_path / "kept")],
    ]
    runs = [folder.run("tailor", *command, preexec_fn=obey_permissions) for command in commands]
    assert [run.returncode for run in runs] == [0, 0, 0, 0], runs
    assert ("Acme" in runs[0].stdout, "up to date" in runs[1].stdout) == (True, has_a_cache)
    assert "Acme" in (tmp_path / "jobs.csv").read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("kept/*.zip"))) == 1


def test_a_database_on_a_network_folder_has_an_address_that_sqlite_takes(tmp_path):
    assert address_of(PureWindowsPath(r"\\nas\home\my jobs\journal.db")) == "file:////nas/home/my%20jobs/journal.db"
    assert address_of(PureWindowsPath(r"C:\jobs\50%#1.db")) == "file:///C:/jobs/50%25%231.db"
    sqlite3.connect(tmp_path / "a?b.db").execute("CREATE TABLE here (x)").connection.close()
    with open_existing(PurePosixPath(f"/{tmp_path}/a?b.db")) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("here",)]
