"""One thread that watches the workspace, and tells its listeners what has changed, whoever changed it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from tailor.live.changes import MAX_PATHS, Event, changes_after, latest_change_id, state_of_requests
from tailor.operations.base import Call
from tailor.operations.journalling import notice_hand_edits
from tailor.workspace import settings
from tailor.workspace.digests import ABSENT, file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, BUILD_STATE, LINE_HISTORY, THEMES, TRACKERS
from tailor.workspace.journal import journal_store

Listener = Callable[[Event], None]

_WATCHED = (TRACKERS, "data", THEMES)
_IDLE_MILLISECONDS = 400


class Feed:
    def __init__(self, call: Call) -> None:
        self._call, self._root = call, call.root
        self._listeners: set[Listener] = set()
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._last_change_id = latest_change_id(self._root) or 0
        self._requests = state_of_requests(self._root)
        self._settings_digest = file_digest(self._root / settings.FILE_NAME)
        self._build_digest = file_digest(self._root / BUILD_STATE)
        self._reported: dict[str, object] = {}
        """Each file's stamp when a `change` last named it."""

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            thread.join(5)

    def add_listener(self, listener: Listener, after: int | None = None) -> None:
        """The listener gets the changes since `after`, then `hello`. It runs in another thread and must not block."""
        self.check_journal()
        with self._lock:
            if after is not None:
                for event in changes_after(self._root, after):
                    listener(event)
            listener(Event("hello", {}, self._last_change_id))
            self._listeners.add(listener)

    def remove_listener(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def check_journal(self) -> None:
        with self._lock:
            for event in changes_after(self._root, self._last_change_id):
                self._last_change_id = event.id or 0
                self._reported |= {path: self._stamp(path) for path in event.data.get("paths") or ()}
                self._broadcast(event)
            if (requests := state_of_requests(self._root)) != self._requests:
                self._requests = requests
                self._broadcast(Event("requests", {}))

    def _broadcast(self, event: Event) -> None:
        for listener in self._listeners.copy():  # Another thread may remove one meanwhile.
            listener(event)

    def _folder_inodes(self) -> dict[Path, int]:
        """A new inode shows that a folder was replaced, and must be watched again."""
        with suppress(OSError):
            return {path: path.stat().st_ino for name in _WATCHED if (path := self._root / name).is_dir()}
        return {}

    def _run(self) -> None:
        force_polling = None
        while not self._stop.is_set():
            try:
                self._watch(self._folder_inodes(), force_polling)
            except (OSError, RuntimeError):  # The system has no watches left, or a folder was just removed.
                force_polling = True
                self._stop.wait(1)
            except Exception:  # The dashboard must stay live.
                logging.getLogger(__name__).exception("Watching the workspace failed.")
                self._stop.wait(1)

    def _watch(self, folders: dict[Path, int], force_polling: bool | None) -> None:
        for number, names in enumerate(self._batches(folders, force_polling)):
            if number == 0:  # What changed before the watch began was not seen.
                self._broadcast(Event("reset", {}))
            paths = {self._locator(name) for name in names} - {""}
            if (digest := file_digest(self._root / settings.FILE_NAME)) != self._settings_digest:
                self._settings_digest = digest
                paths.add(settings.FILE_NAME)
            if (digest := file_digest(self._root / BUILD_STATE)) != self._build_digest:
                self._build_digest = digest
                paths.add(APPLICATIONS)  # A build has ended, so the documents' states have changed.
            if paths:
                with suppress(TailorError):
                    notice_hand_edits(self._call, paths)
            self.check_journal()
            if paths:
                self._broadcast(self._files_event(sorted(paths)))
            if self._folder_inodes() != folders:
                return

    def _files_event(self, paths: list[str]) -> Event:
        if len(paths) > MAX_PATHS:
            return Event("files", {"paths": None, "unreported": None})
        unreported = [path for path in paths if self._reported.get(path) != self._stamp(path)]
        return Event("files", {"paths": paths, "unreported": unreported})

    def _stamp(self, path: str) -> object:
        with suppress(OSError):
            status = (self._root / path).stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return ABSENT

    def _batches(self, folders: dict[Path, int], force_polling: bool | None) -> Iterator[set[str]]:
        """Yields the files that changed, and an empty set now and then while none does."""
        if not folders:
            while not self._stop.wait(_IDLE_MILLISECONDS / 1000):
                yield set()
            return
        for batch in watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=200,
            step=30,
            stop_event=self._stop,
            rust_timeout=_IDLE_MILLISECONDS,
            yield_on_timeout=True,
            force_polling=force_polling,
            ignore_permission_denied=True,
        ):
            yield {name for _, name in batch}

    def _locator(self, name: str) -> str:
        """The path within the workspace, or an empty text for a file that the dashboard never shows."""
        parts = Path(name).relative_to(self._root).parts if Path(name).is_relative_to(self._root) else ()
        locator = "/".join(parts).encode("utf-8", "replace").decode()
        is_hidden = any(part.startswith(".") for part in parts)
        return "" if is_hidden or locator.startswith((journal_store.PATH, LINE_HISTORY)) else locator
