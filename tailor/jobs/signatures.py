"""A number for each note that changes when the note does."""

import os
import time

from tailor.workspace.folder import Workspace
from tailor.workspace.note_watch import NoteWatch

NEW = -1
"""Of a note so new that it could change again and keep its times."""
WORTH_WATCHING = 500

_SETTLED_NS = 2_000_000_000


class Signatures:
    """Of one workspace, for as long as the process runs. The caller keeps threads apart."""

    def __init__(self) -> None:
        self._found: dict[str, int] = {}
        self._watch: NoteWatch | None = None

    def read(self, workspace: Workspace) -> dict[str, int]:
        settled = time.time_ns() - _SETTLED_NS
        if self._watch and (changed := self._watch.changed()) is not None:
            for path in changed.union(path for path, signature in self._found.items() if signature == NEW):
                try:
                    self._found[path] = _signature(os.stat(workspace.root / path), settled)
                except OSError:
                    self._found.pop(path, None)
            return self._found
        if self._watch:
            self._watch.close()
        self._watch = NoteWatch.start(workspace) if len(self._found) >= WORTH_WATCHING else None
        self._found = {path: _signature(status, settled) for path, status in workspace.note_statuses()}
        return self._found


def _signature(status: os.stat_result, settled: int) -> int:
    if status.st_ctime_ns > settled:
        return NEW
    return hash((status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
