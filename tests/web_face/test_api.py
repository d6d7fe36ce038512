import base64
import json
import re
import socket
from contextlib import closing

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from served import Served
from support import PDF, REPOSITORY, TRACKER, latex, note
from tailor.operations.registry import OPERATIONS
from tailor.operations.tool_sets import choose_operations
from tailor.web.address import LOOPBACK, ServerAddress, open_listener, public_origin
from tailor.workspace.errors import TailorError

NOTES = {"tracker_path": TRACKER, "notes": True}


def lasting(folder):
    return {name: data for name, data in folder.files().items() if "journal.db" not in name and "git" not in name}


def test_a_connection_holds_no_small_reply_back():
    with (
        open_listener(ServerAddress(LOOPBACK, 0)) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_an_actors_name_may_come_in_any_usual_encoding(site):
    for number, name in enumerate(("Jürgen".encode(), "Jürgen".encode("latin-1"), b"J%C3%BCrgen")):
        request = {"job_db_id": 1, "next_action": str(number)}
        httpx2.post(f"{site.edit_url}/api/set_job_fields", json=request, headers={b"Tailor-Actor": name})
    assert [change["actor_id"] for change in site.ok("get_history", every_change=True)["changes"]] == ["Jürgen"] * 3


def test_an_operation_over_http_is_a_persons_and_errors_have_their_status(site):
    site.ok("set_job_fields", tracker_path=TRACKER, location="Oslo")
    assert site.ok("get_job", job_db_id=1)["origins"]["location"]["actor_class"] == "human"
    answers = [
        site.post("get_job", job_db_id=9),
        site.post("get_job", nonsense=1),
        site.post("update_job", job_db_id=1, expected_revision="old"),
        site.post("totally.fake"),
        *(httpx2.post(f"{site.edit_url}/api/list_jobs", content=body) for body in (b"{", b"[]", b"\xff", b"[" * 99999)),
    ]
    assert [one.status_code for one in answers] == [404, 400, 409, 404, 400, 400, 400, 400]
    assert all(set(one.json()["error"]) == {"code", "message", "retryable"} for one in answers)
    assert "limit" in httpx2.post(f"{site.edit_url}/api/list_jobs", content=b" " * (29 << 20)).text
    assert httpx2.get(f"{site.edit_url}/api/delete_job").status_code == 405


def test_nothing_is_served_without_the_secret_and_every_answer_forbids_other_hosts(site):
    origin = site.mcp_url.removesuffix("/mcp")
    for link in (f"{origin}/w/{site.token}", site.edit_url[:-1], f"{origin}/w/é", origin):
        assert site.post("list_jobs", link).json()["error"]["code"] == "ACCESS_DENIED"
        for page in (httpx2.get(link), httpx2.get(f"{link}/events")):
            assert (page.status_code, "Workspace not found" in page.text) == (404, True)
    with pytest.raises(InvalidStatus), site.typist(site.edit_url[:-1], **NOTES):
        pass
    headers = site.post("list_jobs").headers
    assert (headers["referrer-policy"], "default-src 'none'" in headers["content-security-policy"]) == (
        "no-referrer",
        True,
    )
    assert "unsafe" not in headers["content-security-policy"]
    assert httpx2.post(f"{site.edit_url}/api/list_jobs", headers={"Origin": "http://localhost:1"}).status_code == 403
    assert httpx2.post(site.mcp_url, headers={"Authorization": f"Bearer {site.edit_url[-43:]}"}).status_code == 401


def test_every_action_of_the_app_is_an_operation_that_mcp_offers():
    sources = {
        path.name: path.read_text() for path in (REPOSITORY / "frontend/src").rglob("*.ts*") if ".d." not in path.name
    }
    used = {
        name
        for text in sources.values()
        for name in re.findall(r'\b(?:call|callOrSend|send|sendThen|useRead|useEdited)\(\s*"(\w+)"', text)
    }
    assert len(used) > 50
    assert used <= {operation.name for operation in choose_operations(["all"])}
    ways_out = {
        name
        for name, text in sources.items()
        if re.search(r"\bfetch\(|new (WebSocket|EventSource|XMLH)|sendBeacon", text)
    }
    assert ways_out == {"client.ts", "events.ts", "socket.ts"}


def test_events_tell_of_every_writer_and_catch_up_after_a_gap(site, folder):
    with site.events() as next_of:
        next_of("hello")
        first = folder.ok("add_job_note", tracker_path=TRACKER, text="One.")["change_id"]
        assert next_of("change").items() >= {"id": first, "actor_class": "agent", "paths": [TRACKER]}.items()
        folder.replace(TRACKER, "One.", "By hand.")
        assert next_of("change")["operation"] == "hand_edit"
        assert TRACKER not in next_of("files")["unreported"]
        folder.write("trackers/deep/new.md", note(job_id=2))
        while not any("deep" in path for path in next_of("files")["unreported"]):
            pass
    missed = [folder.ok("add_job_note", tracker_path=TRACKER, text=f"{n}.")["change_id"] for n in range(3)]
    with site.events(**{"Last-Event-ID": str(missed[0])}) as next_of:
        assert [next_of("change")["id"], next_of("change")["id"]] == missed[1:]
    with site.events(**{"Last-Event-ID": "999999"}) as next_of:
        assert next_of("reset") == {}


def test_a_view_link_reads_and_can_change_nothing(site, folder):
    folder.build()
    folder.write("trackers/unbuilt.md", note("Beta", job_id=2))
    stored = folder.ok("store_document_file", path=folder.write("a.txt", "a"))["document_id"]
    before = lasting(folder)
    for name, operation in OPERATIONS.items():
        answers = [
            site.post(name, site.view_url, **request)
            for request in ({}, {"tracker_path": "trackers/unbuilt.md"}, {"tracker_path": TRACKER, "language": "de"})
        ]
        assert operation.is_for_viewers or {one.status_code for one in answers} == {403}, name
    assert site.post("get_document_file", site.view_url, document_id=stored, save_as="b.txt").status_code == 403
    assert site.post("list_providers", site.view_url).status_code == 403
    assert (
        base64.b64decode(site.ok("get_pdf", link=site.view_url, tracker_path=TRACKER)["content_base64"]) == before[PDF]
    )
    with site.typist(site.view_url, **NOTES) as viewer:
        assert viewer.type("notes", "Mine. ")["error"]["code"] == "ACCESS_DENIED"
    assert lasting(folder) == before
    assert site.edit_url.rpartition("/")[2] not in httpx2.get(site.view_url).text


def test_a_revoked_link_ends_at_once_with_its_stream_and_its_socket(site, folder):
    with site.events(site.view_url) as next_of, site.typist(site.view_url, **NOTES) as viewer:
        new = json.loads(folder.run("tailor", "revoke", "view", "--json").stdout)
        folder.ok("add_job_note", tracker_path=TRACKER, text="Secret.")
        assert next_of("change") is None
        with pytest.raises(ConnectionClosed):
            viewer.wait("update")
    origin = site.mcp_url.removesuffix("/mcp")
    links = [site.view_url, f"{origin}/w/{new['view_url'].rpartition('/')[2]}", site.edit_url]
    assert [site.post("list_jobs", link).status_code for link in links] == [404, 200, 200]
    folder.run("tailor", "revoke", "edit")
    assert [site.post("list_jobs", link).status_code for link in links] == [404, 404, 404]


def test_an_edit_link_reaches_no_outside_file_and_plants_nothing_to_run(site, folder):
    outside = folder.root.parent / "outside.md"
    outside.write_text(note(job_id=7))
    content = base64.b64encode(latex("\\input{../secret}").encode()).decode()
    stored = site.ok("store_document_file", content_base64=content, file_name="theme.tex")
    refused = [
        site.post("store_document_file", path=str(outside)),
        site.post("get_job_states", tracker_paths=[str(outside)]),
        site.post("career_tailor", items=[{"tracker_path": TRACKER}], resume_template_path=stored["path"]),
        site.post("restore_backup", path=site.ok("create_backup")["path"], into="json"),
        site.post("export_json_resume", path="data/templates/resume_skeleton.typ.j2"),
        site.post("set_look", design={"allowed_commands": ["sh"]}),
        *(
            site.post("get_document_file", document_id=stored["document_id"], save_as=name)
            for name in ("a.py", "data/templates/resume_skeleton.tex")
        ),
    ]
    assert {one.status_code for one in refused} == {400}
    with site.typist(tracker_path=str(outside), notes=True) as typist:
        assert typist.first["error"]["code"] == "VALIDATION_ERROR"


def test_a_proxys_name_is_answered_only_where_it_is_given(folder):
    headers = {"Host": "jobs.example.org", "Origin": "https://jobs.example.org"}
    for public, status in (("", 403), (public_origin("HTTPS://jobs.example.org:443/"), 200)):
        with closing(Served(folder, public)) as site:
            assert httpx2.post(f"{site.edit_url}/api/list_jobs", headers=headers).status_code == status
    with pytest.raises(TailorError):
        public_origin("https://jobs.example.org/tailor")
    hosts = ["192.168.1.5:8727", "[fe80::1]:8727", "localhost:8727", "rebound.example:8727", "192.168.1.5:1"]
    assert [bool(ServerAddress("0.0.0.0", 8727).origins_of(host)) for host in hosts] == [True, True, True, False, False]
    assert [bool(ServerAddress("127.0.0.1", 8727).origins_of(host)) for host in hosts] == [
        False,
        False,
        True,
        False,
        False,
    ]
