"""Each edit gives only what changed, so that two people's edits both land."""

import sqlite3
from contextlib import closing

import pytest

from support import PDF, TRACKER

PREFERENCES = "data/preferences/search-preferences.yaml"


def own_statuses(folder):
    return [(one["name"], one["after"]) for one in folder.ok("get_board")["own_statuses"]]


def test_statuses_and_industries_are_added_and_removed_one_at_a_time(folder):
    for name, after in (("Screen", "Applied"), ("Task", "Screen"), ("Panel", "Task"), ("Panel", "Task")):
        folder.ok("set_board", add_status={"name": name, "after": after})
    for name in ("Screen", "Task", "Task"):
        folder.ok("set_board", remove_status=name)
    assert own_statuses(folder) == [("Panel", "Applied")]
    assert "exists already" in folder.refused("set_board", add_status={"name": "offer"})
    folder.ok("set_board", add_industries=["Rail", "Food"])
    assert folder.ok("set_board", add_industries=["Rail", "Law"], remove_industries=["Food"])["industries"] == [
        "Rail",
        "Law",
    ]


def test_a_status_that_jobs_have_goes_only_once_they_are_given_another(folder, as_the_person):
    folder.ok("set_board", add_status={"name": "Screen", "after": "Applied", "sent": True})
    folder.ok("update_tracker_status", tracker_path=TRACKER, target_status="Screen")
    assert "move_jobs_to" in folder.refused("set_board", remove_status="Screen")
    folder.ok("set_board", remove_status="Screen", move_jobs_to="applied")
    assert (own_statuses(folder), "status: Applied" in folder.read(TRACKER)) == ([], True)
    folder.ok("undo")
    assert (len(own_statuses(folder)), "status: Screen" in folder.read(TRACKER)) == (1, True)


def test_a_limit_that_is_cleared_no_longer_counts(folder):
    folder.ok("set_score_criterion", id="team", type="number", best=20, knockout=True, minimum=10)
    evaluations = [{"criterion": "team", "value": 5}]
    assert folder.ok("evaluate_job", tracker_path=TRACKER, evaluations=evaluations)["knockouts"] == ["team"]
    assert folder.ok("set_score_criterion", id="team", clear=["minimum"])["own_values"]["team"]["best"] == 20
    assert folder.ok("evaluate_job", tracker_path=TRACKER)["knockouts"] == []


def test_a_preference_changes_alone_and_comments_stay(folder):
    folder.write(PREFERENCES, "# Mine\ntarget_roles: [Analyst]\nremote: yes  # for now\npay_floor: 60k EUR\n")
    for changes in ({"roles": ["Engineer"]}, {"pay_floor": {"period": "month"}}, {"home": "Leeds"}, {"home": None}):
        found = folder.ok("set_preferences", changes=changes)["preferences"]
    assert (found["roles"], found["remote"], found["home"]) == (["Engineer"], "preferred", None)
    assert found["pay_floor"] == {"amount": 60000, "currency": "EUR", "period": "month"}
    assert folder.read(PREFERENCES).startswith("# Mine\nremote: yes  # for now\n")
    assert folder.ok("set_preferences", changes={"pay_floor": {"amount": None}})["preferences"]["pay_floor"] is None
    assert "unknown field" in folder.refused("set_preferences", changes={"hom": "Leeds"})


def test_preferences_on_one_line_keep_their_other_values(folder):
    folder.write(PREFERENCES, "{home: Leeds, roles: [Analyst]}\n")
    found = folder.ok("set_preferences", changes={"home": "York"})["preferences"]
    assert (found["home"], found["roles"]) == ("York", ["Analyst"])


@pytest.mark.parametrize(
    ("operation", "first", "second"),
    [
        ("set_look", {"max_pages": 2}, {"max_pages": 3}),
        ("set_preferences", {"changes": {"home": "Leeds"}}, {"changes": {"home": "York"}}),
    ],
)
def test_a_late_retry_of_an_edit_that_changed_nothing_does_not_undo_a_later_one(folder, operation, first, second):
    folder.ok(operation, **first)
    folder.ok(operation, op_id="late", **first)
    wanted = folder.ok(operation, **second)
    assert folder.ok(operation, op_id="late", **first) == wanted


def test_edits_go_along_to_another_format_and_back_but_never_over_that_formats_own(folder, snapshot, as_the_person):
    bullet = snapshot.id("SQL reports")
    folder.ok("add_language", language="de")

    def where(name):
        return {"tracker_path": TRACKER, "language": "de", "format": name}

    def carry(source, target, text):
        folder.ok("update_node", **where(source), id=bullet, data={"text": text})
        warnings = folder.ok("carry_edits", **where(source), to_format=target)["warnings"]
        return folder.ok("get_texts", **where(target))["texts"][bullet], len(warnings)

    assert carry("uk", "germany", "Eins") == ("Eins", 0)
    assert carry("germany", "uk", "Zwei") == ("Zwei", 0)
    folder.ok("update_node", **where("germany"), id=bullet, data={"text": "Eigenes"})
    assert carry("uk", "germany", "Drei") == ("Eigenes", 1)

    assert carry("uk", "us", "Vier") == ("Vier", 0)
    folder.ok("tailor_again", **where("us"))
    folder.ok("carry_edits", **where("us"), to_format="uk")
    assert folder.ok("get_texts", **where("uk"))["texts"][bullet].startswith("Wrote SQL reports")


def test_the_preview_of_a_download_is_the_pdf_itself_once_that_is_sent(folder, snapshot, as_the_person):
    def pictures(**options):
        return folder.ok("preview_draft", tracker_path=TRACKER, **options)["pictures"]

    folder.build()
    as_sent = pictures()
    folder.ok("update_tracker_status", tracker_path=TRACKER, target_status="Applied")
    snapshot.reword("SQL reports", "Wrote nothing.")
    assert pictures(as_downloaded=True) == as_sent != pictures()
    (folder / PDF).unlink()
    assert pictures(as_downloaded=True) == as_sent


def test_an_edit_that_landed_before_an_upgrade_is_not_made_again(folder):
    request = {"tracker_path": TRACKER, "notes": True, "based_on": "", "text": "Once. ", "op_id": "one"}
    first = folder.ok("edit_text", **request)
    with closing(sqlite3.connect(folder / "data/journal.db")) as database, database:
        database.execute("UPDATE changes SET request = 'a digest with the defaults of an earlier release'")
    assert (folder.ok("edit_text", **request), folder.read(TRACKER).count("Once")) == (first, 1)
