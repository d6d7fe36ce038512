import re

import pytest

from people import NOTES
from support import MASTER, SNAPSHOT, TRACKER, Trees, note

JOB, REDIS = "Engineer at Acme", "“Cut checkout latency by 40% by moving hot paths…”"
RESUME = f"the resume for {JOB}"
OF_THE_JOB = {"tracker_path": TRACKER}


def test_rows_of_a_job_name_it_and_link_to_it(folder, ada):
    ada.does("set_column", id="team_size", column={"label": "People", "type": "number"})
    stored = folder.ok("store_document_file", path=folder.write("offer.txt", "Hello"))
    document = {"document_id": stored["document_id"]}
    steps = [
        ("set_job_fields", {"salary": "60,000 EUR"}, f"Pay of {JOB} set to “60,000 EUR”"),
        ("set_job_fields", {"salary": ""}, f"Pay of {JOB} cleared (was “60,000 EUR”)"),
        ("set_job_fields", {"next_action_date": "2027-01-05"}, f"Due date of {JOB} set to 5 Jan 2027"),
        ("set_job_fields", {"employment_type": "full_time"}, f"Employment of {JOB} set to full time"),
        ("set_job_fields", {"custom": {"team_size": 8}}, f"People of {JOB} set to 8"),
        ("set_job_fields", {"description": "We need Go and Redis."}, f"Posting of {JOB}: changed “Python” to “Go”"),
        ("add_job_note", {"text": "Hm."}, f"Notes of {JOB}: added “- 2026-03-02: Hm.”"),
        ("attach_file", document, f"Attached “offer.txt” to {JOB}"),
        ("attach_file", document | {"remove": True}, f"Took “offer.txt” off {JOB}"),
        (
            "evaluate_job",
            {"evaluations": [{"criterion": "commute", "value": 5}]},
            f"Rating of {JOB} for Commute set to 5",
        ),
        (
            "set_evidence",
            {"rows": [{"requirement": "Redis", "drop": True}]},
            f"Dropped the requirement “Redis” for {JOB}",
        ),
        ("update_tracker_status", {"target_status": "Applied"}, f"Moved {JOB} from Reviewed to Applied"),
    ]
    for operation, request, words in steps:
        ada.does(operation, **OF_THE_JOB, **request)
        assert (ada.words()[0], ada.rows()[0]["job"]) == (words, {"title": JOB, **OF_THE_JOB})
    ada.does("delete_job", **OF_THE_JOB)
    assert (ada.words()[0], ada.rows()[0]["job"]) == (f"Deleted the job {JOB}", {"title": JOB, "tracker_path": None})


@pytest.mark.parametrize(("of", "where"), [({}, "your career"), (OF_THE_JOB, RESUME)])
def test_rows_of_lines_quote_them(folder, ada, of, where):
    tree = Trees(folder, of.get("tracker_path"))
    entry, redis, sql = tree.id("Northwind"), tree.id("Redis"), tree.id("SQL reports")
    new = {"parent_id": entry, "kind": "bullet", "data": {"text": "Made **tea**."}, "active": True}
    steps = [
        ("set_selection", {"id": entry, "remove": [redis]}, f"Left out {REDIS} from {where}"),
        ("set_selection", {"id": entry, "add": [redis]}, f"Put {REDIS} into {where}"),
        ("update_node", {"id": redis, "data": {"pinned": True}}, f"Pinned {REDIS} in {where}"),
        ("move_node", {"id": redis}, f"Moved {REDIS} in {where}"),
        ("create_node", new, f"Added “Made tea.” to {where}"),
        ("delete_node", {"id": sql}, f"Deleted “Wrote SQL reports for the finance team.” from {where}"),
    ]
    for operation, request, words in steps:
        ada.does(operation, **of, **request)
        assert (ada.words()[0], bool(ada.rows()[0]["job"])) == (words, bool(of))


def test_rows_of_settings_have_their_labels_and_both_values(ada):
    steps = [
        (
            "set_score_criterion",
            {"id": "own_1", "label": "Remote work", "weight": 2},
            "Added the criterion “Remote work”",
        ),
        ("set_score_criterion", {"id": "own_1", "weight": 3}, "Weight of Remote work: 2 to 3"),
        ("set_score_criterion", {"id": "own_1", "remove": True}, "Removed the criterion “Remote work”"),
        ("set_board", {"statuses": [{"name": "Waiting"}]}, "Added the status “Waiting”"),
        ("set_view", {"id": "v_1", "view": {"name": "Near"}}, "Added the view “Near”"),
        ("set_view", {"id": "v_1", "view": {"name": "Near", "sort": "salary"}}, "Changed the view “Near”: sorting"),
        ("set_view", {"id": "kanban", "activate": True}, "Switched to the view “Kanban”"),
        ("set_view", {"order": [TRACKER]}, "Changed the order of the jobs"),
        ("set_look", {"max_pages": 2}, "Pages of a resume set to 2"),
        ("set_preferences", {"preferences": {"roles": ["Nurse", "Cook"]}}, "Roles you want set to “Nurse, Cook”"),
    ]
    for operation, request, words in steps:
        ada.does(operation, **request)
        assert ada.words()[0] == words


def test_edits_by_hand_have_words_even_where_they_break_a_file(folder, ada, snapshot):
    ada.types(NOTES, " Hm.", "thought.")
    snapshot.tree()
    ada.does("set_selection", **OF_THE_JOB, id=snapshot.id("Northwind"), remove=[snapshot.id("Redis")])
    for path, old, new, words in [
        (TRACKER, "Reviewed", "New", f"Moved {JOB} from Reviewed to New"),
        (MASTER, "12 services", "14 services", "“Helped move 12 services to Kubernetes.” in your career: changed “12”"),
        (SNAPSHOT, "tree:", "tree: [", f"Edited {RESUME}"),
        (TRACKER, "---\n## Job", "## Job", f"Edited {JOB}"),
    ]:
        ada.edits_by_hand(path, old, new)
        assert ada.words()[0].startswith(words)


def test_no_row_has_an_id_a_path_or_a_key(folder, ada, quarry, snapshot):
    cv = folder.write("cv.md", folder.read(MASTER))
    folder.write("jobs.csv", "company,position,description\nInn,Cook,We cook.\nBar,Host,We host.\n")
    redis, entry = quarry.id("Redis"), quarry.id("Northwind")
    proposed = snapshot.reword("Redis", "Cut checkout latency by 40% with Redis.")["proposed"]
    for operation, request in [
        ("approve_wordings", {"approve": [proposed[0]["id"]]}),
        ("create_node", {"parent_id": redis, "kind": "variant", "data": {"text": "Cut latency."}}),
        ("set_selection", {"id": entry, "max_count": 1}),
        ("update_node", {"id": entry, "data": {"title": "Staff Engineer"}}),
        ("tailor_cv", {**OF_THE_JOB, "exclude": [quarry.id("SQL reports")]}),
        ("finalize_resume_batch", {"items": [OF_THE_JOB]}),
        ("tailor_again", OF_THE_JOB),
        ("answer_question", {"term": "Rust", "no": True}),
        ("add_language", {"language": "de"}),
        ("apply_overrides", {"values": {"email": "ada@example.org"}}),
        ("ingest_profile", {"path": cv, "profile_id": "second_one"}),
        ("apply_overrides", {"values": {"email": "ada@example.net"}, "profile_id": "second_one"}),
        ("add_job_from_text", {"text": "We need a cook.", "company": "Inn", "position": "Chef"}),
        ("import_jobs", {"path": "jobs.csv"}),
        ("undo", {}),
    ]:
        latest = ada.rows()[0]["id"]
        assert ada.does(operation, **request) > latest, operation
    folder.write(TRACKER, note(hiring_manager="Sam"))
    for words in ada.words():
        assert not re.search(
            r"\b[a-z]+-[0-9a-f]{5}\b|\w[/_]\w|\.(md|ya?ml|toml)\b|quarry|snapshot|overr|a file|`", words
        )
    print("\n".join(ada.words()))
