import asyncio

import pytest

from tailor.web.turns import Turns

pytestmark = pytest.mark.anyio


async def test_reads_run_one_at_a_time_and_a_failed_one_frees_its_turn():
    turns, steps = Turns(longest_seconds=600), []

    async def read(name):
        async with turns.take():
            steps.append(name)
            await asyncio.sleep(0)
            steps.append(name)
            raise ValueError

    await asyncio.wait_for(asyncio.gather(*map(read, "abc"), return_exceptions=True), 60)
    assert "".join(steps) == "aabbcc"


async def test_a_slow_read_holds_no_other_up():
    turns = Turns(longest_seconds=0.01)
    async with asyncio.timeout(60), turns.take(), turns.take():
        has_overtaken = True
    assert has_overtaken
