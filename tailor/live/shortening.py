"""Remembers a line's wording while someone deletes it bit by bit, as by holding Backspace."""

import time

from tailor.language.text_merge import shared_ends

_SECONDS_BETWEEN_DELETIONS = 3


class Shortening:
    def __init__(self) -> None:
        self._runs: dict[str, tuple[str, float]] = {}
        """For each line: its wording before the deletions began, and the time of the latest."""

    def whole_wording(self, name: str, filed: str, text: str) -> str:
        """The line before this run of deletions. Call it at each write of `text` over `filed`."""
        whole, when = self._runs.pop(name, (filed, 0))
        if time.monotonic() - when > _SECONDS_BETWEEN_DELETIONS:
            whole = filed
        if text and _is_cut_from(filed, text):
            self._runs[name] = (whole, time.monotonic())
        return whole


def _is_cut_from(whole: str, text: str) -> bool:
    """Whether the text is the whole with one stretch deleted."""
    return len(text) < len(whole) and sum(shared_ends(whole, text)) >= len(text)
