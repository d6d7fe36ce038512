import sqlite3
from contextlib import closing
from itertools import zip_longest

import pytest

from people import NOTES
from support import MASTER, MASTER_TEXT, SNAPSHOT, TRACKER, note
from tailor.workspace.journal import journal_store

SENTENCE = " Call Sam on Monday."


@pytest.fixture(params=["job notes", "own notes", "career", "resume"])
def place(request, folder, quarry, snapshot):
    """A text, and words in it to type after."""
    if request.param == "job notes":
        return NOTES, "thought."
    if request.param == "own notes":
        folder.write("data/notes.md", "My plan.\n")
        return {"notes": True}, "plan."
    if request.param == "career":
        return {"id": quarry.id("Redis")}, "Redis."
    return {"tracker_path": TRACKER, "id": snapshot.id("Redis")}, "Redis."


def test_a_sentence_is_one_row_that_one_undo_takes_back_and_a_redo_restores(ada, place):
    text, after = place
    before = ada.reads(text)
    ada.types(text, SENTENCE, after)
    (row,) = ada.rows()
    assert row["words"].endswith(": added “Call Sam on Monday.”")
    assert len(ada.rows(every_change=True)) == row["id"] - row["first_id"] + 1 == 7
    undo = ada.at_once("undo")["change_id"]
    assert ada.reads(text) == before
    assert [(one["undone"], one["offers"]) for one in ada.rows()] == [(False, "redo"), (True, None)]
    ada.undoes(undo)
    assert ada.reads(text) == before + SENTENCE
    assert ada.words() == [f"Redid: {row['words']}", f"Undid: {row['words']}", row["words"]]
    ada.undoes(row["first_id"])
    assert ada.reads(text) == before


@pytest.mark.parametrize("bobs_place", ["at the start", "at the same end", "with no space between"])
@pytest.mark.parametrize("first", ["Ada", "Bob"])
def test_two_people_who_type_in_one_text_at_once_each_undo_their_own(ada, bob, bobs_place, first):
    before, adas, bobs = "My private thought.", " Call Sam today", " Bring your portfolio"
    if bobs_place == "at the start":
        turns = bob.typing(NOTES, bobs, "My")
        only_bobs = f"My{bobs} private thought."
    else:
        bobs = bobs.strip() if bobs_place == "with no space between" else bobs
        only_bobs = before + bobs

        def at_the_end():
            typed = ""
            for end in range(3, len(bobs) + 3, 3):
                text, wanted = bob.reads(NOTES), bobs[:end].rstrip()
                yield bob.at_once("edit_text", **NOTES, based_on=text, text=text + wanted[len(typed) :])
                typed = wanted

        turns = at_the_end()
    list(zip_longest(ada.typing(NOTES, adas, "thought."), turns))
    rows = {row["actor_id"]: row["id"] for row in ada.rows()}
    assert len(ada.rows()) == 2
    ada.undoes(rows.pop(first))
    assert ada.reads(NOTES) == (only_bobs if first == "Ada" else before + adas)
    ada.undoes(*rows.values())
    assert ada.folder.read(TRACKER) == note()


def test_two_people_who_type_in_two_lines_of_a_resume_have_a_row_each(ada, bob, snapshot):
    redis, sql = ({"tracker_path": TRACKER, "id": snapshot.id(words)} for words in ("Redis", "SQL reports"))
    list(zip_longest(ada.typing(redis, " and Go", "Redis"), bob.typing(sql, " weekly", "reports")))
    assert ada.words() == [
        "“Wrote SQL reports for the finance team.” in the resume for Engineer at Acme: added “weekly”",
        "“Cut checkout latency by 40% by moving hot paths…” in the resume for Engineer at Acme: added “and Go”",
    ]
    ada.undoes(ada.rows()[1]["id"])
    assert "and Go" not in ada.folder.read(SNAPSHOT) and "reports weekly" in bob.reads(sql)


def test_a_pause_another_text_or_an_undo_begins_a_new_row(ada, bob):
    ada.types(NOTES, " One.", "thought.")
    ada.types(NOTES, " Two.", "One.")
    list(ada.typing({"notes": True}, "Three."))
    list(ada.typing(NOTES, " Four.", "Two."))
    bob.undoes(ada.rows()[0]["id"])
    list(ada.typing(NOTES, " Five.", "Two."))
    assert [words.rpartition("added ")[2] for words in ada.words()] == [
        f"“{word}.”" for word in ("Five", "Four", "Four", "Three", "Two", "One")
    ]


@pytest.mark.parametrize(
    ("operation", "request_with", "words"),
    [
        ("set_job_fields", lambda n: {"tracker_path": TRACKER, "salary": f"{n} EUR"}, "Pay of Engineer at Acme set to"),
        ("set_look", lambda n: {"design": {"font_size": n}}, "Font size set to 12"),
        ("set_preferences", lambda n: {"preferences": {"pay_floor": {"amount": n}}}, "Lowest pay set to 12 per year"),
        ("set_board", lambda n: {"industries": [f"Area {n}"]}, "Industries set to “Area 12”"),
        ("set_score_criterion", lambda n: {"id": "pay", "weight": n}, "Weight of Pay: 2 to 12"),
        ("apply_overrides", lambda n: {"values": {"phone": f"+1 555 02{n}"}}, "changed “0100” to “0212”"),
    ],
)
def test_a_field_that_is_saved_after_each_pause_is_one_row(ada, operation, request_with, words):
    def files():
        typed = (name for name in ada.folder.files() if name.endswith((".md", ".yaml", ".toml")))
        return {name: ada.folder.bytes(name) for name in typed if "candidate-profile" not in name}

    before = files()
    for number in (10, 11, 12):
        ada.pauses(2)
        ada.at_once(operation, **request_with(number))
    (row,) = ada.rows()
    assert words in row["words"]
    ada.undoes(row["id"])
    assert files() == before


def test_other_fields_statuses_other_peoples_values_and_an_agents_calls_are_rows_of_their_own(folder, ada, bob):
    for person, fields in [(ada, "salary"), (ada, "location"), (bob, "location"), (ada, "location")]:
        person.at_once("set_job_fields", tracker_path=TRACKER, **{fields: f"{person.name}'s"})
    for status in ("Interview", "Offer"):
        ada.at_once("update_tracker_status", tracker_path=TRACKER, target_status=status)
    for statuses in (["Waiting"], ["Waiting", "Paused"]):
        ada.at_once("set_board", statuses=[{"name": name} for name in statuses])
    for industry in ("Rail", "Air"):
        folder.ok("set_job_fields", tracker_path=TRACKER, industry=industry)
    assert len(ada.rows()) == 10


def test_each_write_of_a_burst_can_be_retried_before_and_after_its_undo(folder, ada, as_the_person):
    steps = [{"op_id": f"op{n}", "notes": True, "based_on": "abc"[:n], "text": "abc"[: n + 1]} for n in range(3)]
    replies = [folder.ok("edit_text", **step) for step in steps]
    assert [folder.ok("edit_text", **step) for step in steps] == replies
    undo = folder.ok("undo", op_id="undo")
    assert [folder.ok("edit_text", **step) for step in steps] == replies and folder.ok("undo", op_id="undo") == undo
    assert not (folder / "data/notes.md").exists()


def test_pages_are_full_and_have_each_row_once_whatever_is_left_out(folder, ada, bob, snapshot):
    for number in range(4):
        ada.pauses()
        list(zip_longest(ada.typing({"notes": True}, f"A{number} is it."), bob.typing(NOTES, f" B{number} is.", "My")))
        ada.at_once("set_job_fields", tracker_path=TRACKER, company="Acme")
    ada.types(NOTES, " x", "thought.")
    ada.at_once("edit_text", **NOTES, based_on=ada.reads(NOTES), text=ada.reads(NOTES).removesuffix(" x"))
    pages = [ada.rows(limit=3)]
    while pages[-1]:
        pages.append(ada.rows(limit=3, before=pages[-1][-1]["id"]))
    assert list(map(len, pages)) == [3, 3, 2, 0]
    assert [row for page in pages for row in page] == ada.rows()


def test_the_shell_takes_back_a_whole_sentence(folder, ada, quarry):
    ada.types({"id": quarry.id("Redis")}, SENTENCE, "Redis.")
    assert folder.run("tailor", "history").stdout.count("human (Ada)") == 1
    assert folder.run("tailor", "undo").returncode == 0
    assert folder.read(MASTER) == MASTER_TEXT


def test_an_undo_that_an_earlier_release_stored_took_back_only_its_own_change(folder, ada):
    ada.types(NOTES, " One two", "thought.", step=4)
    last = ada.rows()[0]["id"]
    undo = ada.edits_by_hand(TRACKER, " two", "")
    with closing(sqlite3.connect(folder / journal_store.PATH)) as database, database:
        database.execute("UPDATE changes SET operation = 'undo', undoes = ? WHERE id = ?", (last, undo))
    notes = "Notes of Engineer at Acme: added"
    assert ada.words() == [f"Undid: {notes} “two”", f"{notes} “two”", f"{notes} “One”"]
    ada.at_once("undo")
    assert folder.read(TRACKER) == note()
