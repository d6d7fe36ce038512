"""The files whose texts someone has open."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from tailor.live import crdt
from tailor.live.changes import Event
from tailor.live.feed import Feed
from tailor.live.room import Member, Room
from tailor.live.text_store import StoredTexts, TextStore
from tailor.operations.base import Call
from tailor.operations.files.texts import TextsRequest, get_texts
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import APPLICATIONS, TRACKERS


class Rooms:
    def __init__(self, call: Call, feed: Feed, store_number: int | None = None) -> None:
        self._call, self._feed = call, feed
        self._store = TextStore(call.workspace_without_settings(), store_number)
        self._rooms: dict[str, Room] = {}
        self._lock = threading.RLock()

    @contextmanager
    def running(self) -> Iterator[None]:
        """On entry, it writes the typing that a killed server had confirmed but not yet written."""
        with suppress(TailorError):
            self._recover()
        for number in self._store.other_store_numbers():
            with suppress(TailorError), closing(Rooms(self._call, self._feed, number)) as other:
                other._recover()
        self._feed.add_listener(self._on_event)
        try:
            yield
        finally:
            self._feed.remove_listener(self._on_event)
            self.close()

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        self._store.close()

    def join(self, member: Member, address: TextsRequest, call: Call) -> Room:
        path = get_texts(call, address).path
        with self._lock:
            if not (room := self._rooms.get(path)):
                room = self._open(path, self._load_if_valid(path) or StoredTexts(address.model_dump()))
            room.join(member, address)
        return room

    def leave(self, room: Room, member: Member) -> None:
        """An empty room that cannot write its file yet stays open, and tries again."""
        room.leave(member)
        if room.is_empty and room.sync() and not room.has_unwritten_text:
            with self._lock:
                if room.is_empty and self._rooms.get(room.path) is room:
                    self._rooms = {path: other for path, other in self._rooms.items() if other is not room}
                    room.close()

    def sync(self) -> None:
        """Write all typing to the files now, so that the next operation sees it."""
        for room in self._rooms.values():
            if room.has_unwritten_text:
                room.sync()

    def _recover(self) -> None:
        for path in self._store.paths_with_unwritten_text():
            if record := self._load_if_valid(path):
                self._open(path, record).sync()

    def _load_if_valid(self, path: str) -> StoredTexts | None:
        with suppress(ValueError):
            if record := self._store.load(path):
                TextsRequest.model_validate(record.address)
                crdt.texts_in(record.state)
                return record
        return None

    def _open(self, path: str, record: StoredTexts) -> Room:
        room = Room(self._call, self._store, path, record, self._feed.check_journal)
        self._rooms = self._rooms | {path: room}  # A new dict, because other threads loop over it without the lock.
        return room

    def _on_event(self, event: Event) -> None:
        if event.kind not in ("change", "files", "reset"):
            return
        paths = event.data.get("unreported" if event.kind == "files" else "paths")
        career_changed = any(not path.startswith((TRACKERS, APPLICATIONS)) for path in paths or ())
        for room in self._rooms.values():
            # A quarry or a snapshot also follows the career.
            if paths is None or room.path in paths or (career_changed and not room.path.startswith(TRACKERS)):
                room.file_changed()
