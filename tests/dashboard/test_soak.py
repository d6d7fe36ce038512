import pytest

from benchmarks.soak import soak


@pytest.mark.browser
def test_two_browsers_and_an_agent_agree_after_a_kill(browser, tmp_path):
    faults, events = soak(browser, tmp_path / "workspace", edits=40, seed=1, clients=2)
    assert (faults, events["kills"], events["words typed"] > 10) == ([], 1, True)
