import base64
from contextlib import closing

import pytest

from served import Served
from support import MASTER, PERSON, TRACKER, note, wait_until
from tailor.live import room
from tailor.live.presence import Person, Presence
from tailor.live.text_store import PATH, TextStore
from tailor.workspace import writes
from tailor.workspace.errors import cannot_write

NOTES = {"tracker_path": TRACKER, "notes": True}


def notes(folder):
    return folder.ok("get_texts", **NOTES)["texts"]["notes"]


def test_two_typists_an_agent_and_a_text_editor_all_reach_the_file(site, folder):
    with site.typist(**NOTES) as one, site.typist(**NOTES) as other:
        one.type("notes", " véry 😀", after="My")
        other.type("notes", " of today", after="thought")
        wait_until(lambda: notes(folder) == "My véry 😀 private thought of today.")
        one.type("notes", "First: ")
        folder.ok("edit_text", **NOTES, based_on="My private thought.", text="My secret thought.")
        other.see("notes", "secret")
        wait_until(lambda: "First" in notes(folder))
        folder.write(TRACKER, folder.read(TRACKER) + "By hand.\n")
        whole = "First: My véry 😀 secret thought of today.\nBy hand."
        assert one.see("notes", "By hand") == other.see("notes", "By hand") == notes(folder) == whole


def test_a_space_that_the_file_does_not_keep_stays_under_the_typists_caret(site, folder, quarry):
    bullet = quarry.id("SQL reports")
    with site.typist() as typist:
        typist.type(bullet, " Twice ", after="team.")
        wait_until(lambda: quarry.node(bullet)["data"]["text"].endswith("Twice"))
        folder.actor = PERSON
        quarry.reword(bullet, "Built SQL reports for the finance team. Twice")
        assert typist.see(bullet, "Built") == "Built SQL reports for the finance team. Twice "


def test_a_correction_of_the_master_resume_reaches_an_open_quarry(site, folder, quarry):
    with site.typist() as typist:
        bullet = quarry.id("SQL reports")
        folder.replace(MASTER, "finance team", "finance and sales teams")
        assert typist.see(bullet, "sales") == "Wrote SQL reports for the finance and sales teams."


def test_a_build_over_http_has_what_was_typed_a_moment_before(site, folder, snapshot):
    with site.typist(tracker_path=TRACKER) as typist:
        typist.type(snapshot.id("SQL reports"), " weekly", after="Wrote")
        site.ok("generate_resume", tracker_path=TRACKER)
        assert "Wrote weekly SQL" in folder.text()


def shorten(typist, name, length):
    before = typist.doc.get_state()
    del typist.texts[name][length:]
    typist.tell(type="update", doc="d", update=base64.b64encode(typist.doc.get_update(before)).decode(), number=9)
    typist.wait("saved")


def test_a_deleted_node_stays_deleted(site, quarry):
    gone, quarry.folder.actor = quarry.id("Redis"), PERSON
    with site.typist() as typist:
        quarry.call("delete_node", id=gone)
        assert typist.type(gone, "Late ")["type"] == "saved"
        typist.wait("notice")
        assert "Late Cut checkout" in quarry.folder.ok("get_history")["changes"][0]["summary"]
    assert gone not in str(quarry.tree())


def test_an_emptied_line_is_left_out_whole_until_it_is_typed_in_or_ticked(site, folder, quarry, monkeypatch):
    monkeypatch.setattr("tailor.live.shortening._SECONDS_BETWEEN_DELETIONS", 600)
    bullet, folder.actor = quarry.id("SQL reports"), PERSON

    def becomes(**data):
        wait_until(lambda: quarry.node(bullet)["data"] == data)

    with site.typist() as typist:
        shorten(typist, bullet, 7)
        becomes(text="Wrote S")
        shorten(typist, bullet, 0)
        becomes(text="Wrote SQL reports for the finance team.", excluded=True)
        typist.type(bullet, "Audited the books.")
        becomes(text="Audited the books.")
        shorten(typist, bullet, 0)
        wait_until(lambda: quarry.node(bullet)["data"].get("excluded"))
        quarry.call("update_node", id=bullet, data={"excluded": False})
        assert typist.see(bullet, "Audited") == "Audited the books."
        shorten(typist, bullet, 0)
        wait_until(lambda: quarry.node(bullet)["data"].get("excluded"))
        folder.replace(MASTER, "the books", "the books twice")
        assert typist.see(bullet, "twice") == "Audited the books twice."


def test_retyping_a_line_that_never_prints_does_not_make_it_print(site, folder, quarry):
    bullet, folder.actor = quarry.id("SQL reports"), PERSON
    quarry.call("update_node", id=bullet, data={"excluded": True})
    with site.typist() as typist:
        shorten(typist, bullet, 0)
        site.ok("set_look", max_pages=2)  # Any operation writes the typing first.
        typist.type(bullet, "Private.")
        wait_until(lambda: quarry.node(bullet)["data"] == {"text": "Private.", "excluded": True})


def test_a_build_after_an_undo_begins_no_new_generation(folder, snapshot, as_the_person):
    first = folder.ok("get_texts", tracker_path=TRACKER)["generation"]
    snapshot.reword("SQL reports", "Wrote reports.")
    folder.ok("undo")
    folder.replace(MASTER, "40%", "45%")
    folder.build()
    assert folder.ok("get_texts", tracker_path=TRACKER)["generation"] == first


def test_keystrokes_of_one_generation_never_reach_the_next(site, folder, snapshot):
    bullet, folder.actor = snapshot.id("SQL reports"), PERSON
    fresh, place = snapshot.node(bullet)["data"]["text"], {"tracker_path": TRACKER}
    with site.typist(**place) as typist:
        typist.type(bullet, "Once ")
        wait_until(lambda: "Once" in snapshot.node(bullet)["data"]["text"])
        folder.ok("tailor_again", **place)
        late = {"id": bullet, "based_on": f"Once {fresh}", "text": "Late", "generation": typist.first["generation"]}
        assert "chosen afresh" in folder.refused("edit_text", "CONFLICT", **place, **late)
        assert typist.wait("state")["generation"] != late["generation"]
        typist.tell(type="update", doc="d", update="AAA=", number=7, generation=late["generation"])
        typist.tell(type="open", doc="e", address=place)
        assert typist.wait("saved", "state")["type"] == "state"
    with site.typist(**place) as typist:
        assert str(typist.texts[bullet]) == snapshot.node(bullet)["data"]["text"] == fresh


@pytest.mark.parametrize("lands", [False, True])
def test_what_was_confirmed_reaches_the_file_once_though_the_server_dies_writing_it(folder, monkeypatch, lands):
    edit_text, tries = room.edit_text, []

    def dying(call, request):
        tries.append(edit_text(call, request) if lands else None)
        raise cannot_write("it", OSError(5, "gone"))

    with monkeypatch.context() as patch, closing(Served(folder)) as site, site.typist(**NOTES) as typist:
        patch.setattr(room, "edit_text", dying)
        typist.type("notes", "Once. ")
        wait_until(lambda: tries)
    folder.write(TRACKER, folder.read(TRACKER) + "Meanwhile.\n")
    with closing(Served(folder)) as site, site.typist(**NOTES) as typist:
        assert str(typist.texts["notes"]) == notes(folder) == "Once. My private thought.\nMeanwhile."


def test_a_file_that_cannot_be_written_is_reported_and_written_later(site, folder, monkeypatch):
    def full(*arguments, **options):
        raise cannot_write(TRACKER, OSError(28, "No space left on device"))

    with site.typist(**NOTES) as typist:
        with monkeypatch.context() as patch:
            patch.setattr(writes, "write", full)
            typist.type("notes", "Kept. ")
            assert typist.wait("problem")["is_unwritten"]
        wait_until(lambda: typist.wait("problem")["notice"] is None)
        assert notes(folder) == "Kept. My private thought."


def test_a_keystroke_that_cannot_be_stored_is_not_confirmed_nor_is_the_next(site, monkeypatch):
    def full(*arguments):
        raise cannot_write(PATH, OSError(28, "No space left on device"))

    with site.typist(**NOTES) as typist:
        with monkeypatch.context() as patch:
            patch.setattr(TextStore, "save", full)
            assert typist.type("notes", "a")["type"] == "refused"
        assert typist.type("notes", "b")["error"]["retryable"]


def test_rubbish_on_the_socket_and_in_the_store_harms_nothing(folder):
    folder.write(PATH, b"rubbish" * 999)
    with closing(Served(folder)) as site, site.typist(**NOTES) as typist:
        for message in ("{", '{"type": "fake"}', '{"type": "update", "doc": "d", "update": "/////w==", "number": 1}'):
            typist.socket.send(message)
            assert typist.wait("refused")["error"]["code"] == "VALIDATION_ERROR"
        with site.typist(**NOTES) as other:
            other.type("notes", "x" * (1 << 20))
            wait_until(lambda: len(notes(folder)) > 1 << 20)


def test_typing_into_a_renamed_tracker_is_kept_in_the_history_and_reaches_no_other_job(site, folder):
    with site.typist(**NOTES) as typist:
        (folder / TRACKER).rename(folder / "trackers/new.md")
        typist.type("notes", "Late. ")
        assert typist.wait("problem")["is_unwritten"]
    wait_until(lambda: "Late. My" in str(folder.ok("get_history")))
    folder.write(TRACKER, note("Other", job_id=2))
    with site.typist(**NOTES) as typist:
        assert str(typist.texts["notes"]) == notes(folder) == "My private thought."


def test_typing_in_a_snapshot_meets_a_correction_that_it_had_not_followed_yet(site, folder):
    with site.typist(tracker_path=TRACKER) as typist:
        bullet = next(name for name, text in typist.texts.items() if "Redis" in str(text))
        folder.replace(MASTER, "40%", "45%")
        typist.type(bullet, " at last", after="Redis")
        assert typist.see(bullet, "45%").endswith("by 45% by moving hot paths to Redis at last.")


def test_what_a_second_server_left_is_written_by_the_next_first(folder, monkeypatch):
    with monkeypatch.context() as patch, closing(Served(folder)) as first, first.typist(**NOTES):
        patch.setattr(room.Room, "_write", lambda room, name: "")
        with closing(Served(folder)) as second, second.typist(**NOTES) as typist:
            typist.type("notes", "Second. ")
    Served(folder).close()
    assert notes(folder) == "Second. My private thought."


def test_two_servers_meet_in_the_files(site, folder):
    with closing(Served(folder)) as second, site.typist(**NOTES) as one, second.typist(**NOTES) as other:
        one.type("notes", "Here. ")
        other.type("notes", " There.", after="thought.")
        assert one.see("notes", "There") == other.see("notes", "Here") == "Here. My private thought. There."


def test_an_agent_is_present_for_a_minute():
    now, told = [0], []
    presence = Presence(lambda: now[0])
    presence.add_or_update(Person("a", "editor", "Ada"), told.append)
    presence.agent_acted("helper")
    for now[0] in (59, 61):
        presence.remove_idle_agents()
    assert [[person.actor for person in people] for people in told] == [["Ada"], ["Ada", "helper"], ["Ada"]]
