import pytest

from benchmarks.soak import soak


@pytest.mark.browser
def test_five_browsers_and_an_agent_agree_after_disconnects_and_a_kill(browser, tmp_path):
    faults, events = soak(browser, tmp_path / "workspace", edits=150, seed=3)
    assert (faults, events["kills"], events["disconnects"] > 1) == ([], 1, True)
