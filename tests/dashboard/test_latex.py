import pytest

from browsing import SOURCES
from latex_resumes import MANNERS
from support import MASTER, wait_until

pytestmark = [pytest.mark.browser, pytest.mark.tex]


def test_a_dropped_source_gives_the_command_and_its_held_back_lines_are_then_asked_about(visit, folder):
    source = MANNERS["article"]["resume.tex"]
    (folder / MASTER).unlink()
    ada = visit()
    ada.drop("my cv.tex", source.encode())
    ada.page.get_by_text("Show me how").click()
    ada.sees("tailor import-latex 'path/to/my cv.tex'")
    assert not any(name.endswith(".tex") for name in folder.files())

    assert folder.run("tailor", "import-latex", folder.write("my cv.tex", source)).returncode == 0
    ada.sees("2 commented-out lines")
    ada.open(SOURCES).press("May print: Ran the Kafka cluster for nine teams")
    wait_until(lambda: "nine teams\n" in folder.read(MASTER))
    assert "Kafka" in folder.built()
