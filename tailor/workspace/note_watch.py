"""Which notes have changed, without asking each of thousands for its status.

Linux queues an event before a write returns, so an edit is never missed, as it could be with a watcher in a thread.
Elsewhere, and on a file system that another machine can write to, every note is asked.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tailor.workspace.folder import Workspace

_LOCAL = ("ext2", "ext3", "ext4", "xfs", "btrfs", "f2fs", "zfs", "tmpfs", "overlay")


class NoteWatch:
    def __init__(self, workspace: Workspace) -> None:
        from inotify_simple import INotify, flags

        self._workspace = workspace
        self._events = INotify(nonblocking=True)
        mask = flags.MODIFY | flags.CLOSE_WRITE | flags.ATTRIB | flags.CREATE | flags.DELETE
        mask |= flags.MOVED_FROM | flags.MOVED_TO
        self._identities = self._identify(folders := workspace.note_folders())
        self._folders = {self._events.add_watch(workspace.root / folder, mask): folder for folder in folders}
        self.is_whole = bool(folders) and folders == workspace.note_folders()
        self._linked = workspace.linked_notes()

    @classmethod
    def start(cls, workspace: Workspace) -> "NoteWatch | None":
        with suppress(OSError, ImportError):
            if sys.platform == "linux" and _are_local([workspace.root / one for one in workspace.note_folders()]):
                return watch if (watch := cls(workspace)).is_whole else None
        return None

    def changed(self) -> set[str] | None:
        """The locators of those that may have, since the last call. None where it cannot tell, then or later."""
        if self._identify(list(self._identities)) != self._identities:
            return None
        found = set()
        for wd, name in {(event.wd, event.name) for event in self._events.read(timeout=0)}:
            place = self._workspace.root / (path := f"{self._folders.get(wd)}/{name}")
            if name.startswith("."):
                continue
            if not name or os.path.isdir(place) or os.path.islink(place):  # The kernel's own notices have no name.
                return None
            if name[-3:].lower() == ".md":
                found.add(path)
        return found | self._linked

    def close(self) -> None:
        self._events.close()

    def _identify(self, folders: list[str]) -> dict[str, tuple[int, int]]:
        with suppress(OSError):
            return {one: ((status := os.stat(self._workspace.root / one)).st_dev, status.st_ino) for one in folders}
        return {}


def _are_local(folders: list[Path]) -> bool:
    mounts = [line.split() for line in Path("/proc/self/mounts").read_text(errors="replace").splitlines()]
    kinds = {Path(mount[1].replace("\\040", " ")): mount[2] for mount in mounts}
    places = ((real := folder.resolve(), *real.parents) for folder in folders)
    return all(next((kinds[one] for one in above if one in kinds), "") in _LOCAL for above in places)
