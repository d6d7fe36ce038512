import pytest

from benchmarks.soak.people import InTheResume, InTheSettings, OnTheJob
from benchmarks.soak.running import run_soak


@pytest.mark.browser
def test_three_browsers_and_an_agent_agree_after_a_kill(browser, tmp_path):
    faults, events = run_soak(
        browser, tmp_path / "workspace", edits=30, seed=1, kinds=(InTheSettings, InTheResume, OnTheJob)
    )
    assert faults == []
    assert {"kills", "settings changed"} <= set(+events)
