"""The guides' commands, run in a copy of their samples.

In a `console` block, `$` begins a command and `>` an answer to it. The other lines must come in its output, in that
order, and `...` stands for any text. An `sh` block has commands that need the network or never end.
"""

import re
import shlex
import shutil

import pytest
import typer

from support import REPOSITORY, Folder
from tailor.cli.app import make_app

GUIDES = REPOSITORY / "docs/guides"
JUNIPER = "data/applications/juniper_market-1"


def blocks(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))


@pytest.fixture
def follow(tmp_path):
    def follow(guide):
        folder = Folder(shutil.copytree(GUIDES / "samples", tmp_path / "job search"), "typst")
        folder.configure()
        steps = re.split(r"^\$ ", blocks(GUIDES / guide, "console"), flags=re.MULTILINE)[1:]
        assert steps
        for step in steps:
            command, *shown = step.splitlines()
            answers = "".join(f"{line[2:]}\n" for line in shown if line.startswith("> "))
            done = folder.run(*shlex.split(command), stdin=answers)
            output = done.stdout + done.stderr
            assert done.returncode == (2 if "VALIDATION_ERROR" in step else 0), output
            lines = iter(output.splitlines())
            for line in shown:
                pattern = ".*".join(map(re.escape, line.split("...")))
                assert any(re.fullmatch(pattern, one) for one in lines), f"`{command}` lacks {line!r}:\n{output}"
        return folder

    return follow


def test_a_first_pdf_is_sent_with_its_letter(follow):
    folder = follow("first-pdf.md")
    assert "cut spoiled stock by 22%" in folder.text(f"{JUNIPER}/resume/Maya-Lindqvist-Resume.pdf")
    assert "I have shopped at your stores" in folder.text(f"{JUNIPER}/cover/Maya-Lindqvist-Cover-Letter.pdf")


def test_adding_jobs_builds_only_the_job_that_is_named(follow):
    folder = follow("adding-jobs.md")
    assert [path.name for path in (folder / "data/applications").iterdir()] == ["harbor_lane_coffee-2"]


def test_a_wording_for_one_job_prints_and_leaves_the_career_alone(follow):
    folder = follow("questions-and-wordings.md")
    assert "40 buyers use to track" in folder.text(f"{JUNIPER}/resume/resume.pdf")
    assert "40 buyers use to track" not in folder.read("data/templates/full_resume.md")


@pytest.mark.tex
def test_own_latex_prints_the_line_that_was_let_through(follow):
    assert "yearly stock count" in follow("your-own-latex.md").text(f"{JUNIPER}/resume/resume.pdf")


def test_an_agents_approved_wording_prints_and_its_invention_does_not(follow):
    text = follow("with-an-agent.md").text(f"{JUNIPER}/resume/resume.pdf")
    assert "Negotiated prices" in text
    assert "SAP" not in text


def test_each_guide_has_a_picture_and_names_only_labels_that_the_dashboard_has():
    source = "".join(path.read_text(encoding="utf-8") for path in (REPOSITORY / "frontend/src").rglob("*.ts*"))
    guides = {page.name: page.read_text(encoding="utf-8") for page in GUIDES.glob("*.md")}
    assert guides
    for name, text in guides.items():
        assert re.search(r"!\[[^]]+\]\(\S+\.png\)", text), name
        labels = re.findall(r"\*\*([A-Z][^*]*)\*\*", text)
        assert labels, name
        assert [label for label in labels if label not in source] == [], name


def test_commands_that_cannot_be_run_here_have_valid_options():
    shown = "".join(blocks(page, "sh") for page in [REPOSITORY / "README.md", *(REPOSITORY / "docs").rglob("*.md")])
    commands = [shlex.split(line, comments=True)[1:] for line in shown.splitlines() if line.startswith("tailor ")]
    assert commands
    for name, *arguments in commands:
        typer.main.get_command(make_app([name])).commands[name].make_context(name, arguments)
