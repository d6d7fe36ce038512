import base64
import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvs import PLAIN, pdf
from support import MASTER, MASTER_TEXT, TRACKER, note
from tailor.career.preferences import read_preferences
from tailor.workspace.errors import TailorError

OVERRIDES = "data/profiles/overrides/candidate-profile.override.yaml"
PREFERENCES = "data/preferences/search-preferences.yaml"
BO = {
    "name": "Bo Müller",
    "email": "bo@example.org",
    "skills": ["Triage", "C++"],
    "experience": [
        {
            "organization": "Mercy",
            "title": "Nurse",
            "start": "2015",
            "end": "present",
            "bullets": ["Cared for 12 patients."],
        }
    ],
}
OTHER = PLAIN.replace("Ada Example", "Cy Other").replace("ada\\@", "cy\\@")


def stored(folder, data, name="cv.pdf"):
    return folder.call("store_document_file", path=folder.write(f"in/{name}", data))["document_id"]


def test_an_update_changes_the_master_resume_and_a_stale_one_is_refused(folder, trusting):
    read = folder.call("get_profile")
    assert (
        folder.call("update_profile", expected_revision=read["revision"], profile=read["profile"])["change_id"] is None
    )
    first, _ = read["profile"]["experience"]
    new = {"organization": "Tailspin", "title": "Intern", "start": "2017", "end": "2017"}
    request = {
        "expected_revision": read["revision"],
        "profile": {"phone": None, "experience": [{**first, "title": " Lead "}, new]},
        "op_id": "a",
    }
    reply = folder.call("update_profile", **request)
    assert folder.call("update_profile", **request) == reply
    profile = folder.call("get_profile")["profile"]
    assert [(one["title"], len(one["bullets"])) for one in profile["experience"]] == [("Lead", 2), ("Intern", 0)]
    assert (profile["phone"], profile["email"], (folder / OVERRIDES).exists()) == (None, "ada@example.com", False)
    assert [words in folder.read(MASTER) for words in ("555", "Contoso", "Tailspin")] == [False, False, True]
    before = folder.files()
    stale = folder.call("update_profile", expected_revision=read["revision"], profile={"name": "X"})
    assert (stale["error"]["code"], folder.files()) == ("CONFLICT", before)
    folder.call("undo")
    assert (folder.call("get_profile")["profile"], folder.read(MASTER)) == (read["profile"], MASTER_TEXT)


def test_of_two_writers_with_one_revision_one_lands(folder, as_the_person):
    revision = folder.call("get_profile")["revision"]
    with ThreadPoolExecutor() as pool:
        replies = list(
            pool.map(
                lambda name: folder.call("update_profile", expected_revision=revision, profile={"headline": name}),
                "ABCD",
            )
        )
    assert sorted(reply.get("error", {}).get("code", "") for reply in replies) == [
        "",
        "CONFLICT",
        "CONFLICT",
        "CONFLICT",
    ]


@pytest.mark.parametrize(
    "profile",
    [
        {"name": ""},
        {"email": "x"},
        {"skills": "Go"},
        {"experience": [{"start": "May"}]},
        {"age": 3},
        {"experience": [{"start": "2020"}]},
        {"experience": [{"title": "A", "start": "2020", "end": "2019"}]},
    ],
)
def test_an_invalid_update_is_refused(folder, profile):
    reply = folder.call("update_profile", expected_revision=folder.call("get_profile")["revision"], profile=profile)
    assert (reply["error"]["code"], (folder / OVERRIDES).exists()) == ("VALIDATION_ERROR", False)


def test_one_project_is_changed_in_part(folder, trusting):
    folder.write(
        MASTER, MASTER_TEXT + "## Projects\n### Ledger | 2022\n- Fast.\n- Stack: Rust\n### Other\n- Stack: Go\n"
    )
    request = {"project_id": "ledger", "expected_revision": folder.call("get_profile")["revision"]}
    reply = folder.call("update_profile_project", **request, project={"technologies": ["Zig", "SQL"]})
    assert (reply["project"]["technologies"], reply["project"]["bullets"], reply["project"]["start"]) == (
        ["Zig", "SQL"],
        ["Fast."],
        "2022",
    )
    assert folder.call("get_profile")["profile"]["projects"][1]["technologies"] == ["Go"]
    assert folder.call("update_profile_project", **request, project={"name": "L"})["error"]["code"] == "CONFLICT"


def test_a_further_profile_has_its_own_folder_and_quarry_and_a_tracker_can_name_it(folder):
    made = folder.call("create_profile", profile=BO, op_id="bo")
    assert (made["final_path"], folder.call("create_profile", profile=BO, op_id="bo")) == (
        "data/profiles/bo_muller/final/candidate-profile.yaml",
        made,
    )
    assert folder.call("create_profile", profile=BO, profile_id="bo_muller")["error"]["code"] == "CONFLICT"
    assert (
        folder.call("set_selection", id="skills", max_count=0, profile_id="bo_muller")["path"]
        == "data/profiles/bo_muller/quarry/cv.en.yaml"
    )
    text = folder.text(
        folder.build(folder.write("trackers/bo.md", note(job_id=2, profile="bo_muller")))["resume_pdf_path"]
    )
    assert "Bo Müller" in text and "Triage" not in text and "Ada" not in text
    folder.build()
    assert "Python" in folder.text()
    error = folder.fail("VALIDATION_ERROR", folder.write("trackers/typo.md", note(job_id=3, profile="bo")))["error"]
    assert "trackers/typo.md, line 6" in error and "bo_muller" in error


@pytest.mark.parametrize("name", ["../x", "final", "a/b", "."])
def test_a_profile_id_names_no_other_folder(folder, name):
    assert folder.call("create_profile", profile=BO, profile_id=name)["error"]["code"] == "VALIDATION_ERROR"


def test_deleting_a_profile_needs_its_revision_and_can_be_undone(folder):
    request = {
        "profile_id": "bo",
        "expected_revision": folder.call("create_profile", profile=BO, profile_id="bo")["revision"],
    }
    folder.write("trackers/bo.md", note(job_id=2, profile="bo"))
    assert folder.call("delete_profile", **request | {"expected_revision": "old"})["error"]["code"] == "CONFLICT"
    assert "trackers/bo.md" in folder.call("delete_profile", **request)["error"]["message"]
    folder.call("delete_profile", **request, force=True)
    assert not (folder / "data/profiles/bo").exists()
    folder.call("undo")
    assert folder.call("get_profile", profile_id="bo")["revision"] == request["expected_revision"]


def test_profiles_are_listed_in_pages_and_searched_without_their_text(folder):
    for name in ("a", "b", "z"):
        folder.call("create_profile", profile=BO if name == "b" else {"name": name, "skills": ["C"]}, profile_id=name)
    folder.write("data/profiles/z/full_resume.md", "no name here.")
    first = folder.call("list_profiles", limit=2)
    rest = folder.call("list_profiles", cursor=first["next_cursor"])
    assert [(one["profile_id"], one["status"]) for one in first["profiles"] + rest["profiles"]] == [
        ("a", "final"),
        ("b", "final"),
        ("default", "final"),
        ("z", "error"),
    ]
    assert rest["next_cursor"] is None
    assert "cursor" in folder.call("list_profiles", cursor=first["next_cursor"][:-2] + "xx")["error"]["message"]
    found = folder.call("search_profiles", query="MULLER c++ patients")
    assert [(one["profile_id"], one["matched_fields"]) for one in found["profiles"]] == [
        ("b", ["name", "experience", "skills"])
    ]
    assert "Cared" not in str(found)
    assert "16" in folder.call("search_profiles", query=" ".join(map(str, range(17))))["error"]["message"]


def test_any_file_is_stored_once_by_its_hash_and_comes_back_untouched(folder):
    data = bytes(range(256)) + b"\r\n"
    key = stored(folder, data, "scan.bin")
    again = folder.call("store_document_file", path=folder.write("other name.bin", data))
    assert (key, again["document_id"], again["reused"], again["file_name"]) == (
        hashlib.sha256(data).hexdigest(),
        key,
        True,
        "scan.bin",
    )
    assert folder.call("get_document_metadata", document_id=key)["byte_size"] == 258
    assert base64.b64decode(folder.call("get_document_file", document_id=key)["content_base64"]) == data
    assert folder.call("get_document_file", document_id=key, save_as=TRACKER)["error"]["code"] == "CONFLICT"
    folder.call("delete_document_file", document_id=key)
    assert folder.call("get_document_metadata", document_id=key)["error"]["code"] == "FILE_NOT_FOUND"
    folder.call("undo")
    assert folder.bytes(folder.call("get_document_file", document_id=key, save_as="back.bin")["saved_as"]) == data
    folder.write(again["path"], b"changed")
    assert "was changed" in folder.call("get_document_file", document_id=key)["error"]["message"]
    assert "not a PDF" in folder.call("store_document_file", path=folder.write("x.pdf", data))["error"]["message"]
    assert folder.call("get_document_metadata", document_id="../journal.db")["error"]["code"] == "FILE_NOT_FOUND"


def test_text_is_cut_in_the_reply_and_never_in_what_is_kept(folder):
    key = stored(folder, pdf("First page.\n#pagebreak()\nSecond page."))
    whole = folder.call("extract_pdf_text", path="in/cv.pdf")
    assert (whole["text"], whole["pages"][1], whole["truncated"]) == (
        "First page.\n\nSecond page.",
        {"page": 2, "text": "Second page."},
        False,
    )
    short = folder.call(
        "extract_stored_pdf_text", document_id=key, max_characters=5, persist_extraction=True, include_pages=False
    )
    assert (short["text"], short["pages"], short["truncated"]) == ("First", None, True)
    (folder / f"data/documents/{key}/content.pdf").unlink()
    assert folder.call("extract_stored_pdf_text", document_id=key) == whole


def test_a_stored_cv_makes_one_profile_however_often_it_comes(folder):
    def ingest(key, **more):
        return folder.call("ingest_profile_from_stored_pdf", document_id=key, **more)

    key, newer = stored(folder, pdf(OTHER)), stored(folder, pdf(OTHER + ", Rust"))
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(ingest, [key] * 3))
    assert sorted(reply["status"] for reply in replies) == ["CREATED_PROFILE", *["REUSED_EXISTING_SOURCE"] * 2]
    assert (replies[0]["profile_id"], replies[0]["counts"]["experience"], "Northwind" in str(replies)) == (
        "cy_other",
        2,
        False,
    )
    duplicate = ingest(newer)
    assert (duplicate["status"], duplicate["candidates"][0]["matched_fields"]) == (
        "DUPLICATE_PROFILE_CANDIDATE",
        ["email"],
    )
    assert folder.call("get_profile_pdf_source", profile_id="cy_other")["document_id"] == key
    assert ingest(newer, existing_profile_id="cy_other", expected_revision="old")["error"]["code"] == "CONFLICT"
    assert (
        ingest(newer, existing_profile_id="cy_other", expected_revision=replies[0]["revision"])["status"]
        == "UPDATED_PROFILE"
    )
    assert ingest(key, new_profile_id="cy-teaching")["status"] == "CREATED_PROFILE"
    assert ingest(stored(folder, pdf(OTHER + ", Zig")))["status"] == "AMBIGUOUS_PROFILE_CANDIDATES"
    assert folder.call("get_profile_pdf_source")["error"]["code"] == "FILE_NOT_FOUND"


def test_preferences_are_validated_and_kept_apart_with_their_comments(folder):
    assert "No search preferences" in folder.run("tailor", "show-preferences").stdout
    typed = "# mine\nroles: Data Engineer\nplaces: [Oslo, No]\nremote: Only\npay_floor: 60,000 eur\nvisa_need: no\n"
    assert folder.run("tailor", "set-preferences", folder.write("p.yaml", typed)).returncode == 0
    assert folder.read(PREFERENCES) == typed + "version: 1\n"
    saved = folder.call("get_preferences")["preferences"]
    assert (saved["roles"], saved["places"], saved["remote"], saved["visa_need"]) == (
        ["Data Engineer"],
        ["Oslo", "No"],
        "only",
        False,
    )
    assert saved["pay_floor"] == {"amount": 60000, "currency": "EUR", "period": "year"}
    done = folder.run("tailor", "set-preferences", folder.write("p.yaml", "remote: moon\npay_floor: -1\ncolour: red\n"))
    assert (done.returncode, [f"p.yaml, line {n}" in done.stderr for n in (1, 2, 3)]) == (2, [True] * 3)
    assert folder.call("set_preferences", preferences=saved)["preferences"] == saved
    assert not (folder / "data/profiles").exists()


@given(
    st.lists(
        st.sampled_from(
            [
                "roles",
                "remote",
                "pay_floor",
                "amount",
                "version",
                ": ",
                ":\n  ",
                "\n",
                "[",
                "]",
                "60k",
                "1e999",
                "EUR ",
                "no",
            ]
        ),
        max_size=9,
    ).map("".join)
)
def test_any_preferences_are_read_or_refused_by_name(text):
    try:
        assert read_preferences(text.encode(), "p.yaml").version == 1
    except TailorError as error:
        assert error.message.startswith("p.yaml")
