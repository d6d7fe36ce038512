"""Reads take turns. Python runs one thread at a time, so many reads at once would only starve the saving of edits."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    def __init__(self, longest_seconds: float = 0.4) -> None:
        self._free, self._longest_seconds = asyncio.Semaphore(), longest_seconds

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """A slow read goes on after its turn has ended, so that it holds no other up."""
        await self._free.acquire()
        ended = asyncio.get_running_loop().create_future()
        ended.add_done_callback(lambda _: self._free.release())
        timer = asyncio.get_running_loop().call_later(self._longest_seconds, ended.cancel)
        try:
            yield
        finally:
            timer.cancel()
            ended.cancel()
