import pytest

from support import APP, CONTEXT, MASTER, PDF, TRACKER, note

ITEMS = [{"tracker_path": TRACKER}]


def test_a_tracker_becomes_a_pdf_and_a_reply_of_the_agreed_shape(any_folder):
    before = any_folder.bytes(TRACKER)
    reply = any_folder.tailor()
    assert reply.pop("run_id").startswith("tailor_20260302")
    assert reply == {
        "total_count": 1,
        "success_count": 1,
        "failed_count": 0,
        "results": [
            {
                "tracker_path": TRACKER,
                "job_db_id": 1,
                "application_slug": "acme-1",
                "workspace_dir": APP,
                "resume_tex_path": any_folder.source,
                "ai_context_path": CONTEXT,
                "resume_pdf_path": PDF,
                "resume_tex_action": "created",
                "action": "tailored",
                "success": True,
                "up_to_date": False,
                "engine": any_folder.engine,
                "pages": 1,
            }
        ],
        "successful_items": [{"id": 1, "tracker_path": TRACKER, "resume_pdf_path": PDF}],
        "warnings": [],
    }
    assert "Cut checkout latency by 40%" in any_folder.text()
    assert (any_folder / APP / "cover").is_dir()
    assert (any_folder / APP / "cv").is_dir()
    assert any_folder.bytes(TRACKER) == before
    assert not (any_folder / "data/capture").exists()


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        ({}, "items"),
        ({"items": []}, "items"),
        ({"items": ITEMS * 1001}, "1000"),
        ({"items": TRACKER}, "items"),
        ({"items": [TRACKER]}, "items[0]"),
        ({"items": [{}]}, "items[0].tracker_path"),
        ({"items": [{"tracker_path": " "}]}, "tracker_path"),
        ({"items": [{"tracker_path": "a\0b"}]}, "tracker_path"),
        ({"items": [{"tracker_path": TRACKER, "mode": "full"}]}, "mode"),
        *(({"items": [{"tracker_path": TRACKER, "job_db_id": bad}]}, "job_db_id") for bad in ("1", True, 0, 1.5, "..")),
        ({"items": ITEMS, "mode": "prepare"}, "mode"),
        ({"items": ITEMS, "force": "yes"}, "force"),
        ({"items": ITEMS, "pdflatex_cmd": ["pdflatex"]}, "pdflatex_cmd"),
    ],
)
def test_a_bad_request_is_refused_whole(folder, request_, named):
    error = folder.call("career_tailor", **request_)["error"]
    assert (error["code"], error["retryable"]) == ("VALIDATION_ERROR", False)
    assert named in error["message"]
    assert not (folder / "data/applications").exists()


def test_optional_fields_may_be_null(folder):
    nulls = dict.fromkeys(["force", "full_resume_path", "resume_template_path", "applications_dir", "pdflatex_cmd"])
    reply = folder.call("career_tailor", items=[{"tracker_path": TRACKER, "job_db_id": None}], **nulls)
    assert reply["success_count"] == 1


def test_items_fail_alone_and_keep_their_order(folder):
    folder.write("trackers/no-heading.md", "---\ncompany: B\nposition: C\n---\nText")
    folder.write("trackers/last.md", note("Zed", job_id=9))
    paths = ["trackers/gone.md", TRACKER, "trackers", "trackers/no-heading.md", "trackers/last.md"]
    reply = folder.tailor(*paths)
    assert [result["tracker_path"] for result in reply["results"]] == paths
    codes = [result.get("error_code") for result in reply["results"]]
    assert codes == ["FILE_NOT_FOUND", None, "FILE_NOT_FOUND", "VALIDATION_ERROR", None]
    assert (reply["total_count"], reply["success_count"], reply["failed_count"]) == (5, 2, 3)
    assert [item["id"] for item in reply["successful_items"]] == [1, 9]


def test_the_same_tracker_twice_gives_two_results_and_one_item_to_finalize(folder):
    reply = folder.tailor(TRACKER, str(folder / TRACKER), f"./{TRACKER}", "trackers\\acme.md")
    assert [result["resume_tex_action"] for result in reply["results"]] == ["created"] * 4
    assert reply["results"][1]["tracker_path"] == str(folder / TRACKER)
    assert len(reply["successful_items"]) == 1
    assert len(list((folder / "data/applications").iterdir())) == 1


def test_an_item_without_an_id_succeeds_but_is_not_handed_on(folder):
    folder.write(TRACKER, note(job_id=None))
    reply = folder.tailor()
    assert (reply["success_count"], reply["successful_items"]) == (1, [])
    assert [TRACKER in warning and "job_db_id" in warning for warning in reply["warnings"]] == [True]


def test_an_items_id_stands_in_for_the_trackers(folder):
    reply = folder.call("career_tailor", items=[{"tracker_path": TRACKER, "job_db_id": 77}])
    assert reply["successful_items"][0]["id"] == 77
    assert folder.build()["application_slug"] == "acme-77"


def test_a_missing_master_resume_or_template_fails_the_item_and_not_later_builds(folder):
    assert (
        "nowhere.md" in folder.fail("FILE_NOT_FOUND", full_resume_path=str(folder.root.parent / "nowhere.md"))["error"]
    )
    assert folder.fail("TEMPLATE_NOT_FOUND", resume_template_path="gone.tex")["ai_context_path"] == CONTEXT
    folder.build()


def test_bad_settings_fail_the_items_not_the_request(folder):
    folder.configure("paper = 5")
    assert "tailor.toml, line 2: `paper`" in folder.fail("VALIDATION_ERROR")["error"]


def test_applications_may_lie_outside_the_workspace(folder, tmp_path):
    result = folder.build(applications_dir=str(tmp_path / "elsewhere"))
    assert result["resume_pdf_path"] == str(tmp_path / "elsewhere/acme-1/resume/resume.pdf")
    item = {"tracker_path": TRACKER, "resume_pdf_path": result["resume_pdf_path"]}
    assert folder.call("finalize_resume_batch", items=[item])["finalized_count"] == 1


def test_the_context_holds_the_whole_posting_and_the_career_but_no_notes(folder):
    posting = "# Title\nIntro\n\n## Requirements\n```\n# comment\n## Notes\n```\nLast line"
    folder.write(TRACKER, note(description=posting))
    folder.build()
    context = folder.read(CONTEXT)
    assert posting in context
    assert folder.read(MASTER).strip() in context
    assert "private thought" not in context


def test_an_empty_description_gives_a_resume_and_a_warning_each_time(folder):
    folder.write(TRACKER, note(description=""))
    for _ in range(2):
        assert ["description is empty" in warning for warning in folder.build()["warnings"]] == [True]


def test_notes_about_no_job_are_passed_over_when_building_everything(folder):
    folder.write("trackers/README.md", "# Trackers\n## Job Description\ngoes here\n")
    folder.write("trackers/All jobs.md", "---\ntags: [index]\n---\n```dataview\nTABLE company\ncompany: x\n```\n")
    folder.write("trackers/.trash/old.md", note("Old", job_id=5))
    folder.write("trackers/2026/broken.md", "---\ncompany: Broken\n---\n")
    results = folder.call("build_all")["results"]
    assert [(r["tracker_path"], r["success"]) for r in results] == [(TRACKER, True), ("trackers/2026/broken.md", False)]


def test_linked_folders_of_trackers_are_built_once(folder):
    folder.write("../vault/b.md", note("Beta", job_id=2))
    (folder / "trackers/linked").symlink_to(folder.root.parent / "vault")
    (folder / "trackers/loop").symlink_to(folder / "trackers")
    assert [result["tracker_path"] for result in folder.call("build_all")["results"]] == [
        TRACKER,
        "trackers/linked/b.md",
    ]


def test_an_unknown_operation_lists_the_known(folder):
    assert "career_tailor" in folder.call("totally.fake")["error"]["message"]
