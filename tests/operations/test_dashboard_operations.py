import base64
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support import APP, MASTER, PERSON, TRACKER, note
from tailor.career.line_history import HistoryFile
from tailor.workspace.concurrency.locks import build_lock
from tailor.workspace.folder import Workspace
from tailor.workspace.journal.changes import Journal

BOARD = "data/board.yaml"
NOTES = {"tracker_path": TRACKER, "notes": True}


def test_a_view_and_the_order_are_one_change_that_keeps_the_rest_of_the_board(folder):
    folder.write(BOARD, "# Mine\r\nfollow_up_days: 5  # short\r\n")
    view = {
        "name": "Yes: #1",
        "groups": [{"label": "Top", "rules": [{"field": "score", "test": "at_least", "value": "80"}]}],
        "hidden": [],
    }
    reply = folder.ok("set_view", id="top", view=view, activate=True, order=["2", "1", "2"])
    assert (reply["active_view"], reply["order"], reply["views"]["top"]["name"]) == ("top", ["2", "1"], "Yes: #1")
    assert (reply["views"]["top"]["hidden"], reply["views"]["top"]["groups"][0]["rules"][0]["value"]) == ([], "80")
    assert folder.bytes(BOARD).startswith(b"# Mine\r\nfollow_up_days: 5  # short\r\n")
    assert len(folder.ok("get_history")["changes"]) == 1
    assert folder.ok("set_view", id="top", remove=True, order=[])["active_view"] == "all"
    assert "There are all" in folder.refused("set_view", id="top", activate=True)
    assert "one of ours" in folder.refused("set_column", id="status", column={"label": "Status"})


def test_a_broken_view_is_named_and_stops_nothing_else(folder):
    folder.write(BOARD, "views:\n  mine: {name: Mine, layout: pie}\n")
    assert "under `views.mine`" in folder.refused("list_views")
    folder.build()
    folder.ok("set_view", id="mine", remove=True)


def test_the_table_comes_in_parts_and_then_whole(folder):
    for number in range(2, 80):
        folder.write(f"trackers/{number}.md", note(f"Firm {number}", job_id=number))
    folder.write("trackers/bad.md", "---\ncompany: X\n---\n")
    for operation, key in (("get_job_table", "rows"), ("get_job_scores", "scores")):
        first = folder.ok(operation, seconds=0)
        assert (first["is_complete"], 0 < len(first[key]) < 79) == (False, True)
        assert (folder.ok(operation)["is_complete"], len(folder.ok(operation)[key])) == (True, 79)
    one = folder.ok("get_job_table", tracker_paths=[TRACKER, "trackers/gone.md"])
    assert ([row["key"] for row in one["rows"]], "bad.md" in one["warnings"][0]) == (["1"], True)


def test_a_jobs_state_has_its_documents_even_once_its_tracker_is_renamed(folder):
    assert (
        folder.ok("get_job_states", tracker_paths=[TRACKER, "trackers/gone.md"])["states"][TRACKER]["documents"] == []
    )
    folder.ok("generate_resume", tracker_path=TRACKER, format="germany")
    (folder / TRACKER).rename(folder / "trackers/new.md")
    folder.replace(MASTER, "Redis", "Valkey")
    documents = folder.ok("get_job_states", tracker_paths=["trackers/new.md"])["states"]["trackers/new.md"]["documents"]
    assert {(one["variant"], one["state"]) for one in documents} == {(None, "stale"), ("germany-en", "stale")}


def test_a_posting_is_marked_in_its_own_words(folder):
    folder.write(TRACKER, note(description="## Requirements\n- **k8s** and\n  Haskell\n\n<b>Plain</b> & 😀"))
    blocks = folder.ok("get_marked_posting", tracker_path=TRACKER)["blocks"]
    assert [[(piece["text"], piece["state"]) for piece in block["pieces"]] for block in blocks] == [
        [("Requirements", None)],
        [("k8s", "met"), (" and ", None), ("Haskell", "missing")],
        [("<", None), ("b>Plain</b", "unknown"), ("> & 😀", None)],
    ]


@pytest.mark.parametrize(
    "rest", ["", "\n## Notes\n", "\n## Notes\n\nOld  \nline\n\n", "\n## Contacts\nAl\n", "\n## Notes"]
)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    typed=st.lists(st.sampled_from(["a", " ", "\n", "# b", "---", "```", "é\xa0", "## Timeline"]), max_size=8).map(
        "".join
    )
)
def test_notes_read_back_as_they_were_typed_and_nothing_else_changes(folder, rest, typed):
    head = "---\ncompany: Acme\n---\n## Job Description\nPython.\n"
    folder.write(TRACKER, ("\ufeff" + head + rest).replace("\n", "\r\n"))
    folder.ok("edit_text", **NOTES, based_on=folder.ok("get_texts", **NOTES)["texts"]["notes"], text=typed)
    assert folder.ok("get_texts", **NOTES)["texts"]["notes"] == typed.strip()
    assert folder.bytes(TRACKER).startswith(("\ufeff" + head).replace("\n", "\r\n").encode())
    assert folder.ok("get_job", tracker_path=TRACKER)["job"]["description"] == "Python."


def test_the_workspaces_notes_are_a_file_that_keeps_its_encoding_and_merges_a_hand_edit(folder):
    path = "data/notes.md"
    assert folder.ok("get_texts", notes=True).items() >= {"texts": {"notes": ""}, "path": path}.items()
    assert folder.ok("edit_text", notes=True, based_on="", text=" ")["change_id"] is None
    assert not (folder / path).exists()
    first = folder.ok("edit_text", notes=True, based_on="", text="# Plan\nAsk Zoë.", op_id="once")
    (folder / path).write_bytes("# Big plan\r\nAsk Zoë.\r\n".encode("utf-16"))
    assert folder.ok("edit_text", notes=True, based_on="", text="# Plan\nAsk Zoë.", op_id="once") == first
    folder.ok("edit_text", notes=True, based_on="# Plan\nAsk Zoë.", text="# Plan\nAsk Zoë today.\n\n---")
    assert folder.bytes(path) == "# Big plan\r\nAsk Zoë today.\r\n\r\n---\r\n".encode("utf-16")
    assert "limit" in folder.refused("edit_text", notes=True, based_on="", text="a" * (1 << 20))
    folder.ok("undo")
    assert folder.ok("get_texts", notes=True)["texts"]["notes"] == "# Big plan\nAsk Zoë."


def test_an_agents_text_is_claim_checked_and_a_retry_never_undoes_a_later_edit(folder, quarry):
    old = "Wrote SQL reports for the finance team."
    assert "900" in folder.refused("edit_text", id=quarry.id("SQL reports"), based_on=old, text=f"{old} 900 of them.")
    folder.actor = PERSON
    for company, op_id in (("Acme", "same"), ("Later", None), ("Acme", "same")):
        folder.ok("set_job_fields", tracker_path=TRACKER, company=company, op_id=op_id)
    assert "company: Later" in folder.read(TRACKER)


def test_a_late_retry_of_a_theme_or_a_provider_never_undoes_a_later_choice(folder):
    for theme, op_id in (("serif", "same"), ("modern", None), ("serif", "same")):
        folder.ok("generate_resume", tracker_path=TRACKER, theme=theme, op_id=op_id)
        folder.ok("set_provider", name="openai", model=theme, op_id=op_id and "provider")
    assert folder.ok("preview_draft", tracker_path=TRACKER)["theme"] == "modern"
    assert [one["model"] for one in folder.ok("list_providers")["providers"]] == ["modern"]
    assert folder.ok("get_history")["changes"] == []


def test_a_first_cv_is_read_once_however_often_it_is_sent(folder):
    (folder / MASTER).unlink()
    request = {"cv_path": folder.write("cv.json", '{"basics": {"name": "Ada Example"}}'), "op_id": "once"}
    folder.ok("init_workspace", **request)
    folder.replace(MASTER, "Ada Example", "Ada Lovelace")
    folder.ok("init_workspace", **request)
    assert "Ada Lovelace" in folder.read(MASTER)
    assert "has a profile already" in folder.refused("init_workspace", **request | {"op_id": "another"})


def test_a_draft_and_an_edit_wait_for_no_build_and_a_draft_writes_nothing(any_folder):
    folder = any_folder
    folder.actor, which = PERSON, {"tracker_path": TRACKER}
    name, old = next(iter(folder.ok("get_texts", **which)["texts"].items()))
    folder.ok("edit_text", **which, id=name, based_on=old, text="Edited.")
    with build_lock(Workspace.open(folder.root), lambda: None):
        folder.ok("edit_text", **which, id=name, based_on="Edited.", text="Edited twice.")
        before = folder.files()
        drafts = [
            folder.ok("preview_draft", **which, texts=[{"id": name, "text": text}]) for text in ("a", "word " * 1500)
        ]
        assert folder.ok("preview_draft")["max_pages"] is None
    assert [(one["pages"] > one["max_pages"], len(one["pictures"]) == one["pages"]) for one in drafts] == [
        (False, True),
        (True, True),
    ]
    assert folder.files() == before
    assert not (folder / "data/documents").exists()


def test_the_look_is_set_among_the_other_settings_and_a_bad_value_changes_nothing(folder):
    folder.write("tailor.toml", '# Mine\r\nengine = "typst"\r\n\r\n[design]\r\ncolor = "#112233"  # navy\r\n')
    reply = folder.ok("set_look", theme="serif", design={"font": "NonexistentFont", "header": ["email"]})
    assert (reply["theme"], set(reply["design"])) == ("serif", {"color", "font", "header"})
    assert b'color = "#112233"  # navy\r\n' in (before := folder.bytes("tailor.toml"))
    assert "fallback" in " ".join(folder.ok("preview_draft")["warnings"])
    folder.refused("set_look", design={"font_size": 99})
    assert folder.bytes("tailor.toml") == before


def test_an_attachment_is_kept_byte_for_byte_and_fetched_in_parts(folder):
    data = b"%PDF-no" + bytes(range(256)) * 9000
    given = {"content_base64": base64.b64encode(data).decode(), "file_name": "a|b].pdf"}
    stored = {
        "document_id": folder.ok("store_document_file", **given, media_type="application/octet-stream")["document_id"]
    }
    for _ in range(2):
        (link,) = folder.ok("attach_file", tracker_path=TRACKER, **stored)["attachments"]
    assert link.endswith("/content.pdf|a_b_.pdf]]")
    parts = (folder.ok("get_document_file", **stored, offset=at)["content_base64"] for at in (0, 2 << 20))
    assert b"".join(map(base64.b64decode, parts)) == data
    assert folder.ok("attach_file", tracker_path=TRACKER, **stored, remove=True)["attachments"] == []


def test_a_jobs_history_has_its_documents_changes_and_no_others(folder, snapshot, quarry, trusting):
    quarry.reword("Redis", "Cut checkout latency by 40%.")
    snapshot.reword("SQL reports", "Wrote SQL reports.")
    folder.ok("add_job_note", tracker_path=TRACKER, text="Hm.")
    changes = folder.ok("get_history", tracker_path=TRACKER)["changes"]
    assert [one["files"][0]["path"] for one in changes] == [TRACKER, f"{APP}/resume/snapshot.yaml"]


def test_a_read_beside_an_edit_sees_a_new_line_under_its_own_id(folder, quarry, as_the_person, monkeypatch):
    role, save, reads = quarry.id("Contoso"), HistoryFile.save, []

    def save_late(file, history):
        if not reads:
            reads.append(pool.submit(quarry.id, "Hired two"))
            wait(reads, timeout=0.3)
        save(file, history)

    monkeypatch.setattr(HistoryFile, "save", save_late)
    with ThreadPoolExecutor() as pool:
        quarry.call("create_node", parent_id=role, kind="bullet", data={"text": "Hired two."}, id="bullet-12345")
    assert reads[0].result() == "bullet-12345"


def test_a_new_job_that_a_page_has_read_already_is_not_called_a_duplicate_of_itself(folder, monkeypatch):
    commit = Journal.commit
    monkeypatch.setattr(Journal, "commit", lambda *arguments: (commit(*arguments), folder.ok("list_jobs"))[0])
    assert folder.ok("add_job", company="Omega", position="Cook")["warnings"] == []
    assert "a like title" in folder.ok("add_job", company="Omega", position="Cooks")["warnings"][0]
