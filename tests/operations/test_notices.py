import json
import pickle
from typing import Annotated

import msgspec
import pytest
from pydantic import Field, ValidationError

from support import MASTER, TRACKER, note
from tailor.jobs.tracker import MAX_JOB_ID
from tailor.operations.base import Call, PathText, Request
from tailor.operations.invalid_requests import invalid_request
from tailor.operations.registry import perform
from tailor.workspace.journal.changes import Actor
from tailor.workspace.notices import Notice, NoticeText, as_coded, decode_notice, encode_notice, joined


def on_a_page(folder, operation, **request):
    call = Call(
        folder.root, Actor("human", "Ada"), lambda: folder.now, fetcher=folder.fetcher, confined=True, coded=True
    )
    return perform(operation, request, call)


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


def test_an_error_of_a_build_names_its_document(folder):
    folder.build()
    folder.write(folder.source, "#no-such-function()")
    notice = refusal(folder, "generate_resume", tracker_path=TRACKER)
    assert (notice["code"], notice["fields"]["document"]) == ("does_not_compile", "resume")


def test_an_error_that_only_a_program_can_cause_has_the_code_of_its_kind(folder):
    assert refusal(folder, "set_view", activate=True)["code"] == "VALIDATION_ERROR"


def test_the_warnings_of_a_new_job_lead_to_that_job(folder):
    folder.write("jobs.csv", "title,company,closes\nAnalyst,Initech,soon\n")
    (row,) = on_a_page(folder, "import_jobs", path="jobs.csv")["results"]
    assert (row["problem"]["code"], row["problem"]["fields"]["tracker"]) == ("date_kept_as_typed", row["tracker_path"])
    added = on_a_page(folder, "add_job_from_link", url="https://jobs.example/1")
    assert fields_by_code(added["warnings"])["link_kept_without_text"] == {"tracker": added["job"]["tracker_path"]}


@pytest.mark.parametrize("field", [{"profile": "nobody"}, {"format": "mars"}, {"why": "I like {this}."}])
def test_a_field_that_stops_a_document_leads_to_its_job(folder, field):
    folder.write(TRACKER, note(**field))
    assert refusal(folder, "get_application_email", tracker_path=TRACKER)["fields"]["tracker"] == TRACKER


def test_why_a_document_is_out_of_date_is_coded(folder):
    folder.build()
    folder.replace(MASTER, "Wrote SQL", "Wrote many SQL")
    (state,) = on_a_page(folder, "get_job_states", tracker_paths=[TRACKER])["states"][TRACKER]["documents"]
    assert set(fields_by_code(state["reasons"])) == {"stale_because"}


JOB = {"tracker_path": TRACKER}
GONE = {"tracker_path": "trackers/deleted.md"}
OWN_DESIGN = {"tailor.toml": 'engine = "typst"\ntheme = "mine"\n'}
ANSWER = {"term": "Rust", "new_line": "Wrote Rust.", "role_id": "entry-00000"}
FAILURES = [
    # Someone else removed it meanwhile.
    ("job_is_gone", {}, "get_job", GONE),
    ("job_is_gone", {}, "set_job_fields", GONE | {"location": "Oslo"}),
    ("job_is_gone", {}, "update_tracker_status", GONE | {"target_status": "Applied"}),
    ("job_is_gone", {}, "generate_resume", GONE),
    ("job_is_gone", {}, "delete_job", GONE),
    ("line_is_gone", {}, "answer_question", ANSWER),
    ("requirement_is_gone", {}, "set_evidence", JOB | {"rows": [{"requirement": "Rust", "drop": True}]}),
    ("no_such_criterion", {}, "evaluate_job", JOB | {"evaluations": [{"criterion": "size", "value": 1}]}),
    ("no_such_provider", {}, "check_provider", {"name": "mine"}),
    ("no_such_request", {}, "cancel_model_requests", {"request_id": "gone"}),
    ("employer_not_watched", {}, "watch_employer", {"url": "https://jobs.example/acme", "stop": True}),
    ("correction_is_in_career", {}, "apply_overrides", {"withdraw": ["phone"]}),
    # The page's own controls.
    ("no_cv", {}, "get_cv_reading", {}),
    ("criterion_unusable", {}, "set_score_criterion", {"id": "size", "type": "number", "worst": 1, "best": 1}),
    # A file that was dropped.
    ("career_exists", {"cv.json": "{}"}, "init_workspace", {"cv_path": "cv.json"}),
    ("file_unreadable", {"cv.json": '{"basics": 3}'}, "build_profile", {"cv_path": "cv.json"}),
    ("table_unreadable", {"jobs.db": "SQLite format 3\0"}, "import_jobs", {"path": "jobs.db"}),
    ("file_out_of_reach", {"job.toml": "a = 1"}, "add_job_from_file", {"path": "job.toml"}),
    ("file_is_gone", {}, "add_job_from_file", {"path": "job.txt"}),
    # A file that was edited by hand.
    ("file_broken", {"data/board.yaml": "views: {}\nviews: {}\n"}, "get_board", {}),
    ("file_broken", {"data/skills.toml": "[["}, "get_job", JOB),
    ("file_cannot_be_opened", {"data/board.yaml/note.md": ""}, "get_board", {}),
    ("newer_release", {"data/skills.toml": "version = 99"}, "get_job", JOB),
    ("resume_folder_unusable", {TRACKER: note(resume_path="../x/resume/resume.pdf")}, "generate_resume", JOB),
    ("job_ids_used_up", {TRACKER: note(job_id=MAX_JOB_ID)}, "add_job", {"company": "Initech"}),
    ("design_broken", OWN_DESIGN | {"templates/mine/resume.typ.j2": "{% if %}"}, "generate_resume", JOB),
    ("design_broken", OWN_DESIGN | {"templates/mine/theme.toml": 'based_on = "none"'}, "generate_resume", JOB),
]


@pytest.mark.parametrize(
    ("code", "files", "operation", "given"), FAILURES, ids=[f"{one[0]}-{one[2]}" for one in FAILURES]
)
def test_a_failure_that_a_person_can_meet_has_a_code_of_its_own(folder, code, files, operation, given):
    for name, content in files.items():
        folder.write(name, content)
    assert refusal(folder, operation, **given)["code"] == code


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
