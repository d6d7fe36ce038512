import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest

from models import ask, state, worker_of
from support import TRACKER, note, wait_until
from tailor.workspace.journal.journal_store import MIGRATIONS, PATH

GOOD = {"fields": [{"field": "location", "value": "Gotham", "quote": "Gotham"}]}


@pytest.fixture(autouse=True)
def _posting(folder):
    folder.write(TRACKER, note(description="You will sit at our desks in Gotham."))


def request(folder, *trackers):
    return folder.ok("request_model", stage="extract", tracker_paths=list(trackers or [TRACKER]))["requests"][0]


@contextmanager
def draining(folder, workers=1):
    threads = [threading.Thread(target=worker_of(folder).drain, daemon=True) for _ in range(workers)]
    for thread in threads:
        thread.start()
    yield
    for thread in threads:
        thread.join(60)
        assert not thread.is_alive()


def test_many_callers_and_workers_make_one_call(folder, model):
    mock = model({"fields": []})
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: request(folder), range(4)))
    assert replies == replies[:1] * 4
    with draining(folder, 3):
        pass
    assert (request(folder)["state"], len(mock.asked)) == ("succeeded", 1)
    ask(folder, "extract", TRACKER, again=True)
    assert (len(folder.ok("get_model_requests")["requests"]), len(mock.asked)) == (1, 2)


def test_all_workers_together_keep_to_the_bound(folder, model):
    (mock := model(GOOD)).gate.clear()
    request(folder, *(folder.write(f"trackers/{n}.md", note(job_id=n, description="In Gotham.")) for n in range(2, 8)))
    with draining(folder, 3):
        wait_until(lambda: len(mock.asked) == 2)
        assert (
            sorted(one["state"] for one in folder.ok("get_model_requests")["requests"])
            == ["queued"] * 4 + ["running"] * 2
        )
        mock.gate.set()
    assert len(folder.ok("get_model_requests", states=["succeeded"])["requests"]) == len(mock.asked) == 6


def test_a_killed_workers_request_is_taken_up_again(folder, model):
    (mock := model(GOOD)).gate.clear()
    queued = request(folder)
    with folder.start("tailor", "work") as process:
        wait_until(lambda: mock.asked)
        process.kill()
    assert state(folder, queued)["state"] == "running"
    mock.gate.set()
    folder.now = datetime.now().astimezone() + timedelta(minutes=1)
    worker_of(folder).drain()
    assert (state(folder, queued)["state"], folder.read(TRACKER).count("location: Gotham")) == ("succeeded", 1)


def test_an_answer_that_was_kept_is_applied_without_a_second_call(folder, model):
    mock, queued = model(GOOD), request(folder)
    answers = [["one:m", {"values": {"location": "Gotham"}, "of": "You will sit at our desks in Gotham."}]]
    with closing(sqlite3.connect(folder / PATH)) as database, database:
        database.execute("UPDATE requests SET state = 'applying', answers = ?", [json.dumps(answers)])
    worker_of(folder).drain()
    assert (state(folder, queued)["origins"], mock.asked, "location: Gotham" in folder.read(TRACKER)) == (
        ["one:m"],
        [],
        True,
    )


def test_a_cancelled_request_writes_nothing(folder, model):
    (mock := model(GOOD)).gate.clear()
    queued, before = request(folder), folder.read(TRACKER)
    with draining(folder):
        wait_until(lambda: mock.asked)
        folder.ok("cancel_model_requests", request_id=queued["request_id"])
        mock.gate.set()
    assert (state(folder, queued)["state"], folder.read(TRACKER)) == ("cancelled", before)
    done = ask(folder, "extract", TRACKER)
    assert "undo" in folder.refused("cancel_model_requests", "CONFLICT", request_id=done["request_id"])


def test_a_worker_that_is_stopped_hands_its_request_back(folder, model):
    (mock := model(GOOD)).gate.clear()
    queued, worker = request(folder), worker_of(folder)
    (thread := threading.Thread(target=worker.watch)).start()
    wait_until(lambda: mock.asked)
    worker.stop()
    thread.join(60)
    assert state(folder, queued)["state"] == "queued"


def test_what_a_person_types_meanwhile_stays(folder, model):
    def slowly(asked):
        folder.replace(TRACKER, "status:", "location: Metropolis\nstatus:")
        return GOOD

    model(slowly)
    assert ask(folder, "extract", TRACKER)["change_ids"] == []
    assert "location: Metropolis" in folder.read(TRACKER)


def test_a_new_job_gets_its_stages_and_a_build_calls_no_model(folder, model):
    mock = model(GOOD)
    folder.configure('automatic = ["extract", "evaluate"]')
    job = folder.add("Engineer at Initech\n\nYou will sit at our desks, which overlook Gotham.")
    assert folder.run("doit", "tailor").returncode == 0
    assert (folder.build()["success"], mock.asked) == (True, [])
    worked = json.loads(folder.run("tailor", "work", "--json").stdout)["requests"]
    assert [(one["stage"], one["subject"], one["state"]) for one in worked] == [
        ("extract", job["tracker_path"], "succeeded")
    ]


def test_the_shell_sets_a_provider_and_asks(folder, model):
    address = model(GOOD).address
    folder.ok("set_provider", name="one", remove=True)
    folder.run("tailor", "provider", "set", "local", "--model", "small", "--base-url", address)
    assert "(file)" in folder.run("tailor", "provider", "key", "local", stdin="sk-typed-into-it\n").stdout
    assert folder.run("tailor", "ask", "extract", TRACKER).stdout.startswith("succeeded by local:small: extract of")


def test_an_older_journal_gains_the_queue_and_keeps_its_history(folder, model):
    with closing(sqlite3.connect(folder / PATH)) as database:
        database.executescript("".join(MIGRATIONS[:2]) + "PRAGMA user_version = 2;")
        with database:
            database.execute("INSERT INTO changes VALUES (1, 't', 'human', 'me', 'x', 'old', NULL, '', '{}', NULL, 1)")
    model(GOOD)
    assert ask(folder, "extract", TRACKER)["change_ids"] == [2]
    assert folder.ok("get_history", every_change=True)["changes"][-1]["summary"] == "old"
