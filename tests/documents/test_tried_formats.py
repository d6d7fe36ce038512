import pytest

from support import APP, TRACKER


def where(format):
    return {"tracker_path": TRACKER, "format": format, "language": "en"}


def try_format(folder, old, new):
    """As the editor's menu does."""
    folder.ok("carry_edits", **where(old), to_format=new)
    folder.ok("preview_draft", **where(new), as_downloaded=True, dpi=30)


def listed(folder):
    documents = folder.ok("get_job_states", tracker_paths=[TRACKER])["states"][TRACKER]["documents"]
    return [one["variant"] for one in documents if one["variant"]]


@pytest.mark.usefixtures("as_the_person")
def test_a_format_that_was_only_tried_is_neither_listed_nor_built(folder, snapshot):
    try_format(folder, "uk", "germany")
    folder.ok("generate_resume", tracker_path=TRACKER)
    assert (listed(folder), list((folder / APP).glob("resume/*/*.pdf"))) == ([], [])

    folder.ok("update_node", **where("uk"), id=snapshot.id("SQL reports"), data={"text": "Wrote SQL reports."})
    assert listed(folder) == ["uk-en"]

    folder.ok("export_document", **where("germany"), file_type="pdf")
    assert listed(folder) == ["germany-en", "uk-en"]
    folder.run("doit", "clean")
    assert listed(folder) == ["germany-en", "uk-en"]
