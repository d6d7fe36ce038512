from datetime import timedelta

import pytest

from support import MASTER, TRACKER, note

pytestmark = pytest.mark.usefixtures("as_the_person")


def move(folder, *statuses):
    """The first move is on 2 March, and each further one a day later."""
    for status in statuses:
        folder.ok("update_tracker_status", tracker_path=TRACKER, target_status=status)
        folder.now += timedelta(days=1)


def job_of(folder):
    return folder.ok("get_job", tracker_path=TRACKER)["job"]


def reached(folder):
    return folder.ok("get_job_table")["rows"][0]["reached"]


def resume_of(folder):
    return folder.ok("get_job_states", tracker_paths=[TRACKER])["states"][TRACKER]["documents"][0]


def test_a_job_that_has_ended_keeps_the_days_of_its_stages_in_lines_of_their_own(folder):
    before = folder.read(TRACKER).splitlines()
    move(folder, "Applied", "Interview", "Rejected")
    assert [line for line in folder.read(TRACKER).splitlines() if line not in before] == [
        "status: Rejected",
        "application_date: 2026-03-02",
        "status_dates: {Applied: 2026-03-02, Interview: 2026-03-03, Rejected: 2026-03-04}",
    ]
    assert (reached(folder), job_of(folder)["custom"]) == (["Applied", "Interview", "Rejected"], {})


def test_applying_by_mistake_leaves_no_trace(folder):
    before = folder.bytes(TRACKER)
    move(folder, "Applied", "Reviewed")
    assert folder.bytes(TRACKER) == before
    move(folder, "Applied")
    assert job_of(folder)["application_date"] == "2026-03-04"


def test_a_mistake_that_was_taken_back_in_the_file_gives_way_to_the_real_date(folder):
    move(folder, "Applied", "Interview")
    folder.replace(TRACKER, "status: Interview", "status: New")
    assert reached(folder) == ["New"]
    move(folder, "Applied")
    assert (job_of(folder)["application_date"], reached(folder)) == ("2026-03-04", ["Applied"])


@pytest.mark.parametrize(
    ("moves_before", "day"), [((), "2026-03-02"), ((), "2026-02-20"), (("Applied",), "2026-02-20")]
)
def test_a_date_that_the_person_typed_outlasts_every_move(folder, moves_before, day):
    move(folder, *moves_before)
    folder.ok("set_job_fields", tracker_path=TRACKER, application_date=day)
    move(folder, "Applied", "Interview", "New", "Applied")
    assert job_of(folder)["application_date"] == day


@pytest.mark.parametrize(
    ("moves", "days"),
    [
        (("Interview", "Offer", "Interview"), {"Interview": "02"}),
        (("Interview", "Rejected", "Interview"), {"Interview": "02"}),
        (("Applied", "Interview", "Applied", "Rejected"), {"Applied": "02", "Rejected": "05"}),
        (("Offer", "Ghosted", "Rejected"), {"Offer": "02", "Rejected": "04"}),
        (("Applied", "Ghosted", "Interview"), {"Applied": "02", "Interview": "04"}),
        (("Applied", "Tech: 2. round", "Withdrawn"), {"Applied": "02", "Tech: 2. round": "03", "Withdrawn": "04"}),
        (("Interview", "On hold"), {"Interview": "02", "On hold": "03"}),
    ],
)
def test_only_the_moves_that_were_taken_back_lose_their_days(folder, moves, days):
    own = [
        {"name": "Tech: 2. round", "after": "Interview", "sent": True},
        {"name": "Withdrawn", "after": "New", "terminal": True},
        {"name": "On hold"},
    ]
    folder.ok("set_board", statuses=own)
    move(folder, *moves)
    assert job_of(folder)["status_dates"] == {name: f"2026-03-{day}" for name, day in days.items()}


def test_a_status_that_was_set_by_hand_counts_with_no_day_made_up(folder):
    folder.write(TRACKER, note(status="interviewing"))
    move(folder, "Rejected")
    assert job_of(folder)["status_dates"] == {"Interview": None, "Rejected": "2026-03-02"}
    folder.write(TRACKER, note(status="Offer declined"))
    (row,) = folder.ok("get_job_table")["rows"]
    assert (row["reached"], row["sent"], row["terminal"]) == (["Offer"], True, True)


def test_days_that_were_written_by_hand_are_kept(folder):
    folder.write(TRACKER, note(status="Interview", status_dates="\n  interview: 3 Feb 2026\n  Coffee: last week"))
    move(folder, "Rejected")
    assert '{interview: "3 Feb 2026", Coffee: "last week", Rejected: 2026-03-02}' in folder.read(TRACKER)


@pytest.mark.parametrize("path", ["jobs.csv", "jobs.xlsx"])
def test_the_days_come_back_from_an_export(folder, path):
    move(folder, "Applied", "Interview", "Rejected")
    before = job_of(folder)
    folder.ok("export_jobs", path=path)
    (folder / TRACKER).unlink()
    folder.ok("import_jobs", path=path)
    after = folder.ok("get_job", tracker_path=folder.ok("list_jobs")["jobs"][0]["tracker_path"])["job"]
    assert (after["status_dates"], after["application_date"]) == (before["status_dates"], "2026-03-02")


def test_the_days_make_no_pdf_stale(folder):
    folder.build()
    move(folder, "Applied", "Interview", "Rejected")
    assert (resume_of(folder)["state"], resume_of(folder)["built_after_sending"]) == ("up_to_date", False)
    folder.tailor()
    folder.replace(TRACKER, "Interview: 2026-03-03", "Interview: 2026-03-01")
    assert folder.ok("get_build_status")["results"][0]["reasons"] == []


def test_a_first_pdf_for_a_job_that_is_applied_is_not_the_one_that_went_out(folder):
    move(folder, "Applied")
    folder.build()
    folder.build(force=True)
    assert resume_of(folder)["built_after_sending"]
    move(folder, "New", "Applied")
    assert not resume_of(folder)["built_after_sending"]


def test_a_pdf_that_force_has_replaced_is_not_the_one_that_went_out(folder):
    folder.build()
    move(folder, "Applied")
    folder.build(force=True)
    assert not resume_of(folder)["built_after_sending"], "the same bytes again"
    folder.replace(MASTER, "eight years", "nine years")
    folder.build(force=True)
    assert resume_of(folder)["built_after_sending"]


@pytest.mark.parametrize(
    "typed",
    [
        "\n  - Applied: 2026-01-02\n  - Interview: 2026-02-03",
        "Applied 2 Jan 2026, Interview 3 Feb 2026",
        "[Applied 2026-01-02, 'Interview: Feb 3, 2026']",
    ],
)
def test_days_that_were_typed_in_a_list_outlast_a_move(folder, typed):
    folder.write(TRACKER, note(status="Interview", status_dates=typed))
    move(folder, "Rejected")
    assert job_of(folder)["status_dates"] == {
        "Applied": "2026-01-02",
        "Interview": "2026-02-03",
        "Rejected": "2026-03-02",
    }


def test_a_day_of_applying_that_was_corrected_or_annotated_is_the_persons(folder):
    move(folder, "Applied")
    folder.replace(TRACKER, "application_date: 2026-03-02", "application_date: 2026-02-01")
    assert job_of(folder)["status_dates"] == {"Applied": "2026-02-01"}
    folder.replace(TRACKER, "2026-02-01", "2026-03-02 via Jane")
    move(folder, "New")
    assert "application_date: 2026-03-02 via Jane" in folder.read(TRACKER)
