import re

import pytest

from support import APP, TRACKER, note


def slugs(folder):
    return {result["tracker_path"]: result["application_slug"] for result in folder.call("build_all")["results"]}


@pytest.mark.parametrize(
    ("fields", "slug"),
    [
        ({"company": "General Motors", "job_id": 3711}, "general_motors-3711"),
        ({"company": "Meta", "position": "Senior Engineer", "job_id": None}, "meta-senior_engineer"),
        ({"company": "Müller & Söhne", "position": '"QA: UI/UX?"', "job_id": None}, "muller_sohne-qa_ui_ux"),
        ({"company": "Пример"}, "primer-1"),
        ({"company": "../../etc"}, "etc-1"),
        *(
            ({"resume_path": path}, "Mine 7")
            for path in (
                '"[[data/applications/Mine 7/resume/resume.pdf]]"',
                "[[data/applications/Mine 7/resume/resume.pdf]]",
                "[[data/applications/Mine 7/resume/resume.pdf|My resume]]",
                "./data/applications/Mine 7/resume/resume.pdf",
                r"data\applications\Mine 7\resume\resume.pdf",
                '"[PDF](../data/applications/Mine%207/resume/resume.pdf)"',
                "data/applications/Mine 7/",
            )
        ),
    ],
)
def test_the_folder_is_named_for_the_job(folder, fields, slug):
    folder.write(TRACKER, note(**fields))
    assert folder.build()["workspace_dir"] == f"data/applications/{slug}"


@pytest.mark.parametrize(
    "fields",
    [
        {"resume_path": "data/applications/../../../out/resume/resume.pdf"},
        {"resume_path": "data/applications/../resume/resume.pdf"},
        {"resume_path": "../../out/resume/resume.pdf"},
        {"resume_path": "data/applications/CON/resume/resume.pdf"},
        {"job_id": "../../out"},
    ],
)
def test_nothing_is_written_outside_the_applications_folder(folder, fields):
    folder.write(TRACKER, note(**fields))
    before = folder.files()
    assert re.search(r"trackers/acme.md, line \d", folder.fail("VALIDATION_ERROR")["error"])
    assert folder.files() == before
    assert list(folder.root.parent.iterdir()) == [folder.root]


def test_folders_are_distinct_readable_and_stable(folder):
    jobs = [
        ("株式会社サンプル", "Dev"),
        ("Пример", "Dev"),
        ("X", "C++ Developer"),
        ("X", "C# Developer"),
        ("X", "C Developer"),
    ]
    jobs += [("X", "Dev"), ("X", "Dev"), ("x", "DEV!"), ("★", "Dev")]
    for index, (company, position) in enumerate(jobs):
        folder.write(f"trackers/{index}.md", note(company, position, None, f"Posting {index}"))
    first = slugs(folder)
    assert len(set(first.values())) == len(jobs) + 1
    assert all(re.fullmatch(r"[a-z0-9_]+(-[a-z0-9_]+)+", slug) for slug in first.values())
    assert (first["trackers/2.md"], first["trackers/3.md"]) == ("x-cpp_developer", "x-csharp_developer")
    (folder / "trackers/5.md").unlink()
    del first["trackers/5.md"]
    assert slugs(folder) == first


def test_the_second_tracker_to_name_a_folder_fails(folder):
    for name, job_id in (("a", 2), ("b", 3)):
        folder.write(
            f"trackers/{name}.md", note(name, job_id=job_id, resume_path="data/applications/one/resume/resume.pdf")
        )
    assert [result["success"] for result in folder.tailor("trackers/b.md", "trackers/a.md")["results"]] == [True, False]
    assert "belongs to trackers/b.md" in folder.fail("VALIDATION_ERROR", "trackers/a.md")["error"]


def test_a_folder_that_another_tracker_names_is_not_taken(folder):
    folder.write("trackers/z.md", note("Zed", job_id=9, resume_path=f"{APP}/resume/resume.pdf"))
    assert folder.build()["application_slug"] != "acme-1"
    assert folder.build("trackers/z.md")["application_slug"] == "acme-1"


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("trackers/2026/renamed.md", {}),
        ("trackers/renamed.md", {"company": "Acme Inc"}),
        ("trackers/renamed.md", {"job_id": 8}),
        (TRACKER, {"job_id": 8}),
        (TRACKER, {"job_id": None}),
        (TRACKER, {"job_id": 8, "company": "Bought Out"}),
    ],
)
def test_a_tracker_keeps_its_folder_and_edit(folder, path, fields):
    folder.build()
    folder.edit_source()
    (folder / TRACKER).unlink()
    folder.write(path, note(**fields))
    assert folder.build(path)["application_slug"] == "acme-1"
    assert "Edited by hand" in folder.text()


def test_a_note_with_no_id_keeps_its_folder_when_its_name_and_its_company_are_corrected_at_once(folder):
    folder.write(TRACKER, note(job_id=None))
    first = folder.build()["resume_pdf_path"]
    (folder / TRACKER).unlink()
    assert folder.build(folder.write("trackers/new.md", note("Acme Ltd", job_id=None)))["resume_pdf_path"] == first


def test_trackers_that_swap_names_keep_their_folders(folder):
    folder.write("trackers/b.md", note("Beta", job_id=2))
    slugs(folder)
    folder.write("trackers/b.md", note())
    folder.write(TRACKER, note("Beta", job_id=2))
    assert slugs(folder) == {TRACKER: "beta-2", "trackers/b.md": "acme-1"}


@pytest.mark.parametrize("path", [TRACKER, "trackers/new.md"])
def test_another_job_does_not_inherit_a_deleted_trackers_folder(folder, path):
    folder.build()
    (folder / TRACKER).unlink()
    folder.write(path, note("Beta", job_id=2, description="Something else"))
    assert folder.build(path)["application_slug"] == "beta-2"


def test_a_copy_of_a_tracker_gets_a_folder_of_its_own(folder):
    folder.build()
    folder.write("trackers/a copy.md", note())
    found = slugs(folder)
    assert found[TRACKER] == "acme-1" != found["trackers/a copy.md"]


def test_a_typo_in_a_tracker_does_not_give_its_folder_away(folder):
    folder.build()
    folder.write("trackers/copy.md", note())
    folder.replace(TRACKER, "## Job Description", "## Oops")
    assert folder.build("trackers/copy.md")["application_slug"] != "acme-1"
