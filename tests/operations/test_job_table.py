import base64
import io
from datetime import datetime

import openpyxl
import pytest

from support import TRACKER, note

TABLE = {
    "headings": [{"text": "=Position"}, {"text": "Score"}, {"text": "Due", "is_date": True}, {"text": "Visa"}],
    "rows": [["2027-01-05", 80, "2027-01-05", True], ["=1+1", None, "soon", False]],
}


def exported(folder, path, **request):
    return base64.b64decode(folder.ok("export_jobs", path=path, inline=True, **request)["content_base64"])


def test_a_table_is_exported_as_it_is_given_with_typed_cells(folder):
    sheet = openpyxl.load_workbook(io.BytesIO(exported(folder, "jobs.xlsx", table=TABLE))).active
    assert list(sheet.values) == [
        ("=Position", "Score", "Due", "Visa"),
        ("2027-01-05", 80, datetime(2027, 1, 5), True),
        ("=1+1", None, "soon", False),
    ]
    assert {sheet["A1"].data_type, sheet["A3"].data_type} == {"s"}
    assert exported(folder, "jobs.csv", table=TABLE).decode("utf-8-sig").splitlines() == [
        "'=Position,Score,Due,Visa",
        "2027-01-05,80,2027-01-05,True",
        "'=1+1,,soon,False",
    ]
    assert "one cell for each" in folder.refused("export_jobs", path="jobs.csv", table=TABLE | {"rows": [[1]]})


def test_an_export_of_everything_has_dates_as_dates(folder):
    folder.write(TRACKER, note(closes="5 Jan 2027"))
    headings, row = openpyxl.load_workbook(io.BytesIO(exported(folder, "jobs.xlsx"))).active.values
    assert row[headings.index("closes")] == datetime(2027, 1, 5)


def test_the_year_27_is_not_stored_and_one_in_a_note_is_2027(folder):
    assert "year 27" in folder.refused("set_job_fields", job_db_id=1, next_action_date="0027-01-05")
    folder.write(TRACKER, note(next_action_date="0027-01-05", closes="0202-01-05"))
    job = folder.ok("get_job", job_db_id=1)["job"]
    assert (job["next_action_date"], job["unclear_dates"]) == ("2027-01-05", ["closes"])


@pytest.mark.parametrize(
    "pay",
    [
        {"min": 150000, "max": 180000, "currency": "USD", "period": "year"},
        {"min": None, "max": 42.5, "currency": "EUR", "period": "hour"},
        {"min": 60000000, "max": None, "currency": "KRW", "period": "year"},
    ],
)
def test_pay_that_is_given_in_parts_is_read_as_those_parts(folder, pay):
    folder.ok("set_job_fields", job_db_id=1, pay=pay)
    assert folder.ok("get_job_table")["rows"][0]["pay"] == pay
    assert folder.ok("add_job", position="Cook", pay=pay)["job"]["salary"] == pay


def test_pay_cannot_run_backwards(folder):
    assert "more than" in folder.refused("set_job_fields", job_db_id=1, pay={"min": 9, "max": 8})


def test_changes_to_different_properties_of_one_view_all_land(folder):
    folder.ok("set_view", id="mine", view={"name": "Mine", "sort": "score", "widths": {"company": 99}})
    rule = {"field": "salary", "test": "at_least", "value": "150k", "currency": "USD"}
    for changes in (
        {"filters": [rule], "show": ["closes"]},
        {"hide": ["location"], "widths": {"url": 50}},
        {"sort": ""},
    ):
        reply = folder.ok("set_view", id="mine", changes=changes)
    view = reply["views"]["mine"]
    assert (view["filters"], view["sort"], view["widths"]) == ([rule], None, {"company": 99, "url": 50})
    assert set(view["hidden"]) ^ set(reply["usually_hidden"]) == {"closes", "location"}
    assert "no view" in folder.refused("set_view", id="gone", changes={"name": "Gone"})


@pytest.mark.parametrize("first", [0, 1])
def test_two_people_who_move_different_jobs_both_have_their_way(folder, first):
    for number in range(2, 6):
        folder.write(f"trackers/{number}.md", note(job_id=number))
    moves = [
        {"job": "5", "past": ["4", "3", "2", "1"], "direction": "down"},
        {"job": "2", "past": ["3"], "direction": "up"},
    ]
    for move in (moves[first], moves[1 - first], moves[first]):
        order = folder.ok("set_view", move=move)["order"]
    assert order == ["4", "2", "3", "1", "5"]


def test_a_move_past_a_job_that_is_gone_changes_nothing(folder):
    assert folder.ok("set_view", move={"job": "1", "past": ["9"], "direction": "up"})["order"] == []
