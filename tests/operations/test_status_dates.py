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
    assert "  interview: 3 Feb 2026\n  Coffee: last week\n  Rejected: 2026-03-02\n---" in folder.read(TRACKER)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comment_stays_beside_its_day_and_outlasts_it(folder, line_end):
    def with_days(status, days):
        return note(status=status, status_dates=f"# mine\n  # above\n{days}").replace("\n", line_end).encode()

    interview = '  Interview: 3 Feb 2026   # Jane\'s "team"\n'
    folder.write(TRACKER, with_days("Offer", f"{interview}  Offer: 2026-02-20 # 60k"))
    move(folder, "Interview", "Rejected")
    assert folder.bytes(TRACKER) == with_days("Rejected", f"{interview}  Rejected: 2026-03-03\n  # 60k")


@pytest.mark.parametrize("target", ["Rejected", "Tech: 2. round", "New"])
@pytest.mark.parametrize(
    "typed",
    [
        "{Interview: 2026-02-03}  # Jane's",
        "{Applied: 2026-01-02,  # Jane's\n  Interview: 2026-02-03}",
        "\n  - Interview: 2026-02-03  # Jane's",
        "\n- Interview 2026-02-03  # Jane's\n- 'Coffee #2'",
        "\n  Interview: 2026-02-03  # Jane's",
        "Interview 2026-02-03  # Jane's",
    ],
)
def test_no_move_loses_a_comment_among_the_days(folder, typed, target):
    folder.ok("set_board", statuses=[{"name": "Tech: 2. round", "after": "Interview"}])
    folder.write(TRACKER, note(position="C#: Engineer", status="Interview", status_dates=typed))
    move(folder, target)
    assert folder.read(TRACKER).count("# Jane's\n") == 1
    assert job_of(folder)["status_dates"].get("Interview") == (None if target == "New" else "2026-02-03")


def test_the_comment_on_a_status_of_the_board_outlasts_a_new_status(folder):
    folder.write("data/board.yaml", "statuses:\n  - {name: Waiting}  # for Sam's call\nfollow_up_days: 7\n")
    folder.ok("set_board", add_status={"name": "Paused"})
    assert "# for Sam's call\nfollow_up_days" in folder.read("data/board.yaml")


@pytest.mark.parametrize(
    ("typed", "stage"),
    [
        ("2nd interview", "Interview"),
        ("Final-round Interview", "Interview"),
        ("4. Interview", "Interview"),
        ("Phone interview declined", "Interview"),
        ("Verbal offer", "Offer"),
        ("No interview", None),
        ("Mock interview", None),
        ("Waiting for offer", None),
        ("0 offers", None),
    ],
)
def test_a_typed_status_that_names_a_stage_has_reached_it(folder, typed, stage):
    folder.write(TRACKER, note(status=typed))
    stages = [stage] if stage else []
    assert reached(folder) == stages
    move(folder, "Rejected")
    assert reached(folder) == [*stages, "Rejected"]


@pytest.mark.parametrize("after", [None, "Applied", "Interview"])
def test_a_status_of_ones_own_that_names_a_stage_has_reached_it(folder, after):
    folder.ok("set_board", add_status={"name": "2nd interview", "after": after})
    for status in ("2nd interview", "Offer", "Rejected"):
        move(folder, status)
        assert {"Interview", "2nd interview"} <= set(reached(folder))
    assert job_of(folder)["status_dates"]["2nd interview"] == "2026-03-02"
    move(folder, "Applied")
    assert reached(folder) == ["Applied"]


@pytest.mark.parametrize("typed", ["{2nd interview: 2026-02-03, Offer expected: 2026-03-01}", "Interview 01/05/27"])
def test_a_typed_day_counts_for_the_stage_that_it_names(folder, typed):
    folder.write(TRACKER, note(status="Rejected", status_dates=typed))
    assert reached(folder) == ["Interview", "Rejected"]


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("25/05/27", "2027-05-25"),
        ("5/25/27 10:00", "2027-05-25"),
        ("05/05/27", "2027-05-05"),
        ("1.5.27", "2027-05-01"),
        ("25-May-27", "2027-05-25"),
        ("01/05/27", None),
        ("15.3. 12 Uhr", None),
        ("Ref 12.4.19, by 2 March 2026", "2026-03-02"),
        ("27-05-25", None),
        ("06.12.34.56.78", None),
        ("31/02/27", None),
    ],
)
def test_a_year_of_two_digits_is_read_where_the_day_is_clear(folder, typed, day):
    folder.write(TRACKER, note(closes=typed))
    assert (job_of(folder)["closes"], job_of(folder)["unclear_dates"]) == (day, [] if day else ["closes"])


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


def test_a_day_of_applying_that_is_yet_to_come_does_not_make_a_first_pdf_the_one_that_went_out(folder):
    folder.write(TRACKER, note(status="Applied", application_date="2026-04-01"))
    folder.build()
    assert resume_of(folder)["built_after_sending"]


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
