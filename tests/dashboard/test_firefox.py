import pytest

from browsing import EDITOR, JOB
from firefox import FIREFOX, start_firefox
from support import MASTER, TRACKER, pdf_pages, wait_until

pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox; scripts/test prints the command that installs it")


@pytest.fixture
def firefox(tmp_path):
    with start_firefox(tmp_path / "firefox") as started:
        yield started


def test_firefox_shows_the_pages_keeps_what_is_typed_and_downloads_it_as_a_pdf(firefox, site, folder, quarry):
    def visit(page):
        firefox.open(f"{site.edit_url}#/{page}")

    bullet = quarry.id("SQL reports")
    for page, role, name in [
        ("jobs", "link", "Engineer"),
        ("notes", "textbox", "Notes"),
        ("activity", "heading", "Activity"),
        ("settings", "button", "Add a provider"),
        (JOB, "heading", "Engineer"),
    ]:
        visit(page)
        firefox.find(role, name)

    notes = firefox.find("textbox", "Notes")
    firefox.type(notes, " Ask", after="thought.")
    wait_until(lambda: folder.read(TRACKER).endswith("thought. Ask\n"))
    site.stop()
    firefox.type(notes, " Zoë.", after="Ask")
    firefox.close_tab()
    site.start()
    visit("career")
    wait_until(lambda: folder.read(TRACKER).endswith("My private thought. Ask Zoë.\n"))

    line = firefox.select(f"[data-node='{bullet}'] textarea")
    firefox.type(line, " weekly", after="Wrote")
    wait_until(lambda: "Wrote weekly SQL" in folder.read(MASTER))
    folder.replace(MASTER, "finance team", "audit team")
    whole = "Wrote weekly SQL reports for the audit team."
    wait_until(lambda: firefox.call("area => area.value", line) == whole)

    visit(EDITOR)
    firefox.find("image", "Page 1 of 1")
    firefox.press("Download")
    firefox.press("PDF")
    wait_until(lambda: [path.suffix for path in firefox.downloads.iterdir() if path.stat().st_size] == [".pdf"])
    assert whole in pdf_pages(next(firefox.downloads.glob("*.pdf")))[0]
    lost_connections = ("/socket", "/events")  # Firefox logs those that it tried while the server was stopped.
    assert [fault for fault in firefox.faults if not any(path in fault for path in lost_connections)] == []
