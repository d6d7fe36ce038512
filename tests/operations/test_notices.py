import json
import pickle
from typing import Annotated

import msgspec
import pytest
from pydantic import Field, ValidationError

from support import MASTER, TRACKER, note
from tailor.operations.base import Call, PathText, Request
from tailor.operations.invalid_requests import invalid_request
from tailor.operations.registry import perform
from tailor.workspace.journal.changes import Actor
from tailor.workspace.notices import Notice, NoticeText, as_coded, decode_notice, encode_notice, joined


def on_a_page(folder, operation, **request):
    return perform(operation, request, Call(folder.root, Actor("human", "Ada"), lambda: folder.now, coded=True))


def fields_by_code(notices):
    return {notice["code"]: notice["fields"] for notice in notices}


def test_a_notice_keeps_its_code_and_its_inner_notices_in_a_record_and_in_another_process():
    notice = joined([Notice("first", "One.", count=1), "", Notice("second", "Two.", cause=Notice("third", "Three."))])
    stored = msgspec.json.encode([notice], enc_hook=encode_notice)
    (decoded,) = msgspec.json.decode(stored, type=list[NoticeText], dec_hook=decode_notice)
    assert decoded == "One. Two."
    assert decoded.fields["parts"][1].fields["cause"].code == "third"
    assert as_coded(decoded) == as_coded(pickle.loads(pickle.dumps(notice))) == as_coded(notice)


def test_a_plain_text_in_an_older_record_opens_and_is_written_back_as_it_was():
    texts = msgspec.json.decode(b'["An old warning."]', type=list[NoticeText], dec_hook=decode_notice)
    assert msgspec.json.encode(texts, enc_hook=encode_notice) == b'["An old warning."]'


def test_warnings_are_coded_on_a_build_that_has_nothing_to_do_and_in_the_jobs_state(folder):
    folder.replace(MASTER, "- Wrote SQL", "![me](me.png)\n- Joined in 20XX. <!-- pin -->\n- Wrote SQL")
    folder.write(TRACKER, note(documents="portfolio"))
    first, second = (on_a_page(folder, "generate_resume", tracker_path=TRACKER) for _ in range(2))
    (state,) = on_a_page(folder, "get_job_states", tracker_paths=[TRACKER])["states"][TRACKER]["documents"]
    assert first["warnings"] == second["warnings"] == state["warnings"]
    where = {"tracker": TRACKER, "document": "resume", "format": None, "language": None}
    assert fields_by_code(second["warnings"]) == {
        "does_not_print": {"what": "image", **where},
        "unknown_document": {"name": "portfolio", **where},
        "filler_text": {"words": "20XX", **where},
    }
    assert folder.ok("generate_resume", tracker_path=TRACKER)["warnings"] == [
        one["message"] for one in first["warnings"]
    ]


def test_a_warning_leads_to_its_job_after_the_jobs_note_is_renamed(folder):
    on_a_page(folder, "generate_cover_letter", tracker_path=TRACKER)
    (folder.root / TRACKER).rename(folder.root / "trackers/renamed.md")
    warnings = on_a_page(folder, "generate_cover_letter", tracker_path="trackers/renamed.md")["warnings"]
    fields = fields_by_code(warnings)["letter_lacks_why"]
    assert (fields["tracker"], fields["document"]) == ("trackers/renamed.md", "cover_letter")


def test_a_reply_that_is_given_again_keeps_its_codes(folder, snapshot):
    folder.build()
    folder.edit_source()
    request = {"tracker_path": TRACKER, "id": snapshot.id("SQL reports"), "data": {"text": "Wrote SQL."}, "op_id": "a"}
    first, again = (on_a_page(folder, "update_node", **request) for _ in range(2))
    assert again == first
    assert fields_by_code(again["warnings"])["edit_does_not_reach_pdf"]["by_hand"] is True


def with_a_corrected_phone_that_the_cv_then_changes(folder):
    def give_cv(phone):
        basics = {"name": "Ada Example", "email": "ada@example.com", "phone": phone}
        folder.write("cv.json", json.dumps({"basics": basics, "work": [{"name": "Acme", "position": "Analyst"}]}))
        return on_a_page(folder, "build_profile", cv_path="cv.json", profile_id="other")

    give_cv("+1 555 010 0001")
    on_a_page(folder, "apply_overrides", values={"phone": "+1 555 010 0002"}, profile_id="other")
    fields = fields_by_code(give_cv("+1 555 010 0003")["warnings"])["correction_hides_change"]
    assert json.loads(fields["theirs"]) == ["+1 555 010 0003"]
    return fields


def phone_and_warnings(folder):
    reply = on_a_page(folder, "get_profile", profile_id="other")
    return reply["profile"]["phone"], reply["warnings"]


def test_the_fields_of_a_hidden_change_are_enough_to_keep_mine(folder):
    fields = with_a_corrected_phone_that_the_cv_then_changes(folder)
    values = {fields["path"]: json.loads(fields["mine"])}
    on_a_page(folder, "apply_overrides", values=values, profile_id=fields["profile"])
    assert phone_and_warnings(folder) == ("+1 555 010 0002", [])


def test_the_fields_of_a_hidden_change_are_enough_to_use_the_new_one(folder):
    fields = with_a_corrected_phone_that_the_cv_then_changes(folder)
    on_a_page(folder, "apply_overrides", withdraw=[fields["path"]], profile_id=fields["profile"])
    assert phone_and_warnings(folder) == ("+1 555 010 0003", [])


def refusal(folder, operation, **request):
    return on_a_page(folder, operation, **request)["error"]["notice"]


def test_a_broken_job_note_and_a_broken_career_each_have_their_code(folder):
    folder.write("trackers/broken.md", "---\ncompany: Acme\n")
    notice = refusal(folder, "get_job", tracker_path="trackers/broken.md")
    assert (notice["code"], notice["fields"]) == ("job_note_broken", {"name": "broken"})
    folder.replace(MASTER, "- Wrote SQL", "<!-- never closed\n- Wrote SQL")
    notice = refusal(folder, "generate_resume", tracker_path=TRACKER)
    assert (notice["code"], notice["fields"]["tracker"]) == ("career_file_broken", TRACKER)


def test_an_error_with_no_code_of_its_own_has_the_code_of_its_kind_and_names_its_document(folder):
    folder.build()
    folder.write(folder.source, "#no-such-function()")
    notice = refusal(folder, "generate_resume", tracker_path=TRACKER)
    assert (notice["code"], notice["fields"]["document"]) == ("COMPILE_ERROR", "resume")


def test_an_invalid_request_names_each_field_and_its_limit_but_no_pattern():
    class Example(Request):
        name: Annotated[str, Field(pattern="^[a-z]+$")]
        pages: Annotated[int, Field(le=20)] | list[int]
        path: PathText

    with pytest.raises(ValidationError) as caught:
        Example.model_validate({"name": "A", "pages": 21, "path": " "})
    parts = as_coded(invalid_request(caught.value, Example.model_fields).message)["fields"]["parts"]
    assert [part["fields"] for part in parts] == [
        {"field": "name", "kind": "string_pattern_mismatch", "limit": None},
        {"field": "pages", "kind": "less_than_equal", "limit": 20},
        {"field": "pages", "kind": "list_type", "limit": None},
        {"field": "path", "kind": "missing", "limit": None},
    ]
