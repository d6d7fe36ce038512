"""One file's texts while people type in them: typing goes to the file, and the file's changes go to them."""

import logging
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from msgspec import structs

from tailor.language.text_merge import merge_texts
from tailor.live import crdt
from tailor.live.shortening import Shortening
from tailor.live.text_store import PendingWrite, StoredTexts, TextStore
from tailor.operations.base import Call
from tailor.operations.files.texts import (
    ChosenAfresh,
    EditTextRequest,
    LongTexts,
    TextsRequest,
    edit_text,
    get_texts,
    record_unplaced,
)
from tailor.workspace.errors import Code, TailorError, as_tailor_error, invalid, size_in_words
from tailor.workspace.journal.changes import Actor
from tailor.workspace.notices import Notice, as_coded

T = TypeVar("T")

_MAX_STATE_BYTES = 8 << 20
_WRITE_DELAY_SECONDS = 0.4
_RETRY_SECONDS = 1
_UNPLACED = Notice("typing_kept_in_history", "A line went while it was being typed in. The history has its last words.")


@dataclass(eq=False)
class Member:
    """A browser tab in a room."""

    doc: str
    """The tab's own name for the room."""
    post: Callable[[dict[str, Any]], None]
    """It is called while the room's lock is held, so it must not block."""

    def send(self, kind: Literal["state", "update", "problem", "notice"], **fields: object) -> None:
        self.post({"type": kind, "doc": self.doc, **fields})


class Room:
    def __init__(
        self, call: Call, store: TextStore, path: str, record: StoredTexts, after_write: Callable[[], None]
    ) -> None:
        self._call, self._store, self.path, self._record, self._after_write = call, store, path, record, after_write
        self._texts = crdt.texts_in(record.state)
        self._members: set[Member] = set()
        self._lock, self._sync_lock = threading.Lock(), threading.Lock()
        self._sync_due, self._closed = threading.Event(), threading.Event()
        self._must_read_file = True
        self._problem = ""
        self._ids_in_file: set[str] = set()
        self._excluded: set[str] = set()
        self._shortening = Shortening()
        self._thread = threading.Thread(target=self._keep_in_sync, daemon=True)
        self._thread.start()

    @property
    def _address(self) -> TextsRequest:
        return TextsRequest.model_validate(self._record.address)

    @property
    def is_empty(self) -> bool:
        return not self._members

    @property
    def has_unwritten_text(self) -> bool:
        return self._record.has_unwritten_text

    def join(self, member: Member, address: TextsRequest) -> None:
        with self._lock:
            self._record = structs.replace(self._record, address=address.model_dump(exclude_none=True))
        self._must_read_file = True
        self.sync()
        with self._lock:
            self._send_state(member)
            if self._problem:
                self._send_problem(member, self._problem)
            self._members.add(member)

    def leave(self, member: Member) -> None:
        with self._lock:
            self._members.discard(member)

    def apply_update(self, update: bytes, generation: str, member: Member, typist: str) -> bool:
        """When it returns, the update is on the disk. No one sees the update before that.

        Returns false for an update to an earlier generation, whose sender is about to get the new state.
        """
        with self._lock:
            if generation != self._record.generation:
                return False
            state, texts = crdt.with_update(self._record.state, update)
            if len(state) > _MAX_STATE_BYTES:
                raise invalid(
                    Notice("text_too_long", f"The texts would be past the limit of {size_in_words(_MAX_STATE_BYTES)}.")
                )
            typists = {name: typist for name, old in self._texts.items() if texts.get(name, old) != old}
            self._save(state=state, typists=self._record.typists | typists)
            self._texts = texts
            for other in self._members - {member}:
                other.send("update", update=update)
        self._sync_due.set()
        return True

    def file_changed(self) -> None:
        self._must_read_file = True
        self._sync_due.set()

    def close(self) -> None:
        self._closed.set()
        self._sync_due.set()
        self._thread.join(10)

    def sync(self) -> bool:
        """Make the file and the texts agree. Returns false if that failed and trying again may help."""
        with self._sync_lock:
            try:
                self._finish_write()
                if self._must_read_file:
                    self._read_file()
                problems = [problem for name in list(self._record.typists) if (problem := self._write(name))]
                self._set_problem(problems[0] if problems else "")
            except TailorError as error:
                self._must_read_file = True
                self._set_problem(error.message)
                return not error.retryable
            return True

    def _keep_in_sync(self) -> None:
        is_last = False
        while not is_last:
            self._sync_due.wait()
            is_last = self._closed.wait(_WRITE_DELAY_SECONDS if self.has_unwritten_text else 0)
            self._sync_due.clear()
            try:
                is_synced = self.sync()
            except Exception as error:  # The thread must go on.
                logging.getLogger(__name__).error(as_tailor_error(error).message)
                is_synced = False
            if not is_synced:
                self._closed.wait(_RETRY_SECONDS)
            if not is_synced or self._closed.is_set():
                self._sync_due.set()

    def _read_file(self) -> None:
        self._must_read_file = False
        try:
            found = get_texts(self._call, self._address)
        except TailorError as error:
            # While someone has it open, a missing file may only be in the middle of being saved.
            if error.code != Code.FILE_NOT_FOUND or self._members:
                raise
            self._ids_in_file = set()
            return
        if found.path != self.path:
            raise invalid(Notice("document_moved", "The document is now in another file. Reload the page."))
        if found.generation != self._record.generation:
            self._begin_generation(found)
        with self._lock:
            self._ids_in_file = set(found.texts)
            filed = self._record.filed
            emptied = {
                name: was
                for name, was in self._record.emptied.items()
                if name in found.excluded and found.texts[name] == filed.get(name)
            }
            changed = {}
            for name, text in found.texts.items():
                is_back = name in self._record.emptied and name not in emptied and not self._texts.get(name, "").strip()
                if name not in filed or name not in self._texts or is_back:
                    changed[name] = text
                elif text != filed[name] and name not in emptied:
                    changed[name] = merge_texts(filed[name], self._texts[name], text)
            self._excluded = set(found.excluded)
            if changed or emptied != self._record.emptied or filed != filed | found.texts:
                state, update = crdt.replace_texts(self._record.state, changed)
                self._save(state=state, filed=filed | found.texts, emptied=emptied)
                self._texts |= changed
                for member in self._members if changed else ():
                    member.send("update", update=update)

    def _write(self, name: str) -> str:
        """Write one text to the file. Returns why that cannot be done, or an empty text."""
        with self._lock:
            if not (writing := self._write_for(name)):
                self._save(typists=_without(self._record.typists, name))
                return ""
            if name in self._ids_in_file:
                self._save(writing=writing)
        if not self._record.writing:
            self._move_to_history(name)
        return self._finish_write()

    def _write_for(self, name: str) -> PendingWrite | None:
        """An emptied line is excluded and gets its whole wording back, so that the file keeps no fragment of it."""
        address, emptied = self._address, self._record.emptied
        text, filed = self._texts.get(name, ""), self._record.filed.get(name, "")
        whole = self._shortening.whole_wording(name, filed, "" if name in emptied else address.as_stored(text))
        if not address.as_stored(text) and not address.notes:
            return None if name in emptied else PendingWrite(name, uuid.uuid4().hex, filed, whole, excluded=True)
        if name not in emptied and address.as_stored(text) == address.as_stored(filed):
            return None
        return PendingWrite(name, uuid.uuid4().hex, filed, text, excluded=emptied.get(name))

    def _begin_generation(self, found: LongTexts) -> None:
        """Nothing that was typed in the earlier texts is applied to these."""
        with self._lock:
            is_known = bool(self._record.generation)  # A new room has none yet.
            unwritten = {name: self._texts.get(name, "") for name in self._record.typists if is_known}
            calls = {name: self._call_as_typist(name) for name in unwritten}
            if is_known:
                state, _ = crdt.replace_texts(crdt.EMPTY, found.texts)
                self._save(state=state, filed=found.texts, typists={}, emptied={}, generation=found.generation)
                self._texts, self._shortening = dict(found.texts), Shortening()
            else:
                self._save(generation=found.generation)
            for member in self._members:
                self._send_state(member)
        for name, text in unwritten.items():
            self._keep_in_history(calls[name], text)

    def _send_state(self, member: Member) -> None:
        member.send("state", update=self._record.state, path=self.path, generation=self._record.generation)

    def _send_problem(self, member: Member, problem: str) -> None:
        member.send("problem", notice=as_coded(problem) if problem else None, is_unwritten=self.has_unwritten_text)

    def _keep_in_history(self, call: Call, text: str) -> None:
        if text.strip():
            record_unplaced(call, self.path, text)
            for member in self._members.copy():
                member.send("notice", notice=as_coded(_UNPLACED))
            self._after_write()

    def _move_to_history(self, name: str) -> None:
        """Keep a text whose line or file is gone. If that comes back, the file's text wins."""
        self._keep_in_history(self._call_as_typist(name), self._texts.get(name, ""))
        with self._lock:
            self._save(typists=_without(self._record.typists, name), filed=_without(self._record.filed, name))

    def _call_as_typist(self, name: str) -> Call:
        return replace(self._call, actor=Actor("human", self._record.typists.get(name, "dashboard")))

    def _finish_write(self) -> str:
        """Carry out the pending write, if there is one. Returns why it was refused, or an empty text."""
        if not (writing := self._record.writing):
            return ""
        address = self._address
        written: dict[str, str] = {}
        problem = ""
        try:
            request = EditTextRequest.model_construct(
                **dict(address),
                id=None if address.notes else writing.id,
                op_id=writing.op_id,
                based_on=writing.based_on,
                text=writing.text,
                excluded=writing.excluded,
                generation=self._record.generation,
            )
            edit_text(self._call_as_typist(writing.id), request)
            written[writing.id] = address.as_stored(writing.text)
        except ChosenAfresh:
            self._sync_due.set()  # The next read of the file begins the new generation.
        except TailorError as error:
            if error.retryable or error.code in (Code.INTERNAL_ERROR, Code.CONFLICT):
                raise TailorError(error.code, error.message, retryable=True) from None
            if error.code == Code.FILE_NOT_FOUND:
                self._sync_due.set()  # The next read of the file finds out what is gone.
            else:
                problem = error.message
        with self._lock:
            typists, emptied = self._record.typists, self._record.emptied
            if written and writing.excluded and writing.id not in emptied:
                emptied = emptied | {writing.id: writing.id in self._excluded}
                self._sync_due.set()  # The next round finds out whether it is still empty.
            elif written:
                emptied = _without(emptied, writing.id)
            if written and writing.id not in emptied and self._texts.get(writing.id) == writing.text:
                typists = _without(typists, writing.id)
            self._save(writing=None, filed=self._record.filed | written, typists=typists, emptied=emptied)
        self._must_read_file = True
        self._after_write()
        return problem

    def _save(self, **changes: Any) -> None:
        record = structs.replace(self._record, **changes)
        self._store.save(self.path, record)
        self._record = record

    def _set_problem(self, problem: str) -> None:
        with self._lock:
            if problem or self._problem:
                for member in self._members:
                    self._send_problem(member, problem)
            self._problem = problem


def _without(values: dict[str, T], name: str) -> dict[str, T]:
    return {key: value for key, value in values.items() if key != name}
