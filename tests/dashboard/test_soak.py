import pytest

from benchmarks.soak.running import ONE_OF_EACH, run_soak


@pytest.mark.browser
def test_a_browser_on_each_page_and_an_agent_agree_after_a_kill(browser, tmp_path):
    faults, events = run_soak(browser, tmp_path / "workspace", edits=30, seed=1, kinds=ONE_OF_EACH)
    assert (faults, events["kills"], events["words typed"] > 5) == ([], 1, True)
