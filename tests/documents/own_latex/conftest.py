import subprocess
from pathlib import Path

import pytest

from support import PERSON, TRACKER, Folder, note


@pytest.fixture
def their_files(tmp_path):
    """Writes a resume's files outside the workspace, and returns the path of the main one."""

    def write(files):
        home = Folder(tmp_path / "my resume", "")
        for name, content in ({"resume.tex": files} if isinstance(files, str) else files).items():
            home.write(name, content)
        if "own-cv.cls" in files:
            font = subprocess.run(["kpsewhich", "lmsans10-regular.otf"], capture_output=True, text=True, check=True)
            home.write("fonts/own.otf", Path(font.stdout.strip()).read_bytes())
        return str(home / "resume.tex")

    return write


@pytest.fixture
def empty(tmp_path):
    """A folder that does not exist yet."""
    return Folder(tmp_path / "job search", "pdflatex", actor=PERSON)


@pytest.fixture
def imported(empty, their_files):
    """Makes `empty` a workspace of these files, with one job. Returns the import's reply."""

    def run(files):
        reply = empty.ok("init_workspace", cv_path=their_files(files))
        empty.write(TRACKER, note(description="We need Kubernetes and SQL."))
        return reply["latex"]

    return run
