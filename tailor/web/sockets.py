"""`<link>/socket`: shared texts and presence, as JSON messages over a WebSocket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anyio
import anyio.to_thread
import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from tailor.live.presence import Cursor, Person, Presence, ShortText, new_seat
from tailor.live.room import Member, Room
from tailor.live.rooms import Rooms
from tailor.operations.base import Call
from tailor.operations.files.texts import TextsRequest
from tailor.operations.registry import accept_request
from tailor.web.access import AccessLink
from tailor.web.api import call_for_link, human_actor
from tailor.workspace.errors import Code, TailorError, as_tailor_error, invalid

_MAX_OPEN_DOCS = 32
_MAX_QUEUED = 5000


class _Message(msgspec.Struct, tag=str.lower):
    pass


class Here(_Message):
    actor: ShortText
    page: ShortText = ""
    cursor: Cursor | None = None


class Open(_Message):
    doc: ShortText
    """The client's own name for it."""
    address: dict[str, Any]


class Update(_Message):
    doc: ShortText
    update: bytes
    number: int
    generation: ShortText = ""


class Close(_Message):
    doc: ShortText


_DECODER: msgspec.json.Decoder[Here | Open | Update | Close] = msgspec.json.Decoder(Here | Open | Update | Close)


def _decode(data: str | bytes) -> Here | Open | Update | Close:
    try:
        return _DECODER.decode(data)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise invalid(f"That is not a valid message for this socket: {str(error)[:200]}.") from None


class _Tab:
    def __init__(self, call: Call, rooms: Rooms, presence: Presence, post: Callable[[dict[str, Any]], None]) -> None:
        self._call, self._rooms, self._presence, self._post = call, rooms, presence, post
        self._seat, self._actor = new_seat(), human_actor("").id
        self._open_docs: dict[str, tuple[Room, Member]] = {}

    def handle(self, data: str | bytes) -> None:
        """After a refusal the text is closed, because later updates would build on the refused one."""
        doc = ""
        try:
            message = _decode(data)
            if isinstance(message, Here):
                self._update_presence(message)
                return
            doc = message.doc
            if isinstance(message, Update):
                self._update(message)
            else:
                self._close(doc)
                if isinstance(message, Open):
                    self._open(message)
        except Exception as error:  # Whatever it is, the caller gets the one error type.
            self._post({"type": "refused", "doc": doc, **as_tailor_error(error).as_reply(coded=True)})
            self._close(doc)

    def end(self) -> None:
        self._presence.remove(self._seat)
        for doc in list(self._open_docs):
            self._close(doc)

    def _update_presence(self, here: Here) -> None:
        self._actor = human_actor(here.actor).id
        who = Person(self._seat, "viewer" if self._call.only_looks else "editor", self._actor, here.page, here.cursor)
        self._presence.add_or_update(who, self._send_people)

    def _send_people(self, people: list[Person]) -> None:
        self._post({"type": "people", "people": people, "seat": self._seat})

    def _open(self, message: Open) -> None:
        if len(self._open_docs) >= _MAX_OPEN_DOCS:
            raise invalid(f"One socket can have at most {_MAX_OPEN_DOCS} files open.")
        address = accept_request("get_texts", message.address, self._call)
        assert isinstance(address, TextsRequest)
        member = Member(message.doc, self._post)
        self._open_docs[message.doc] = (self._rooms.join(member, address, self._call), member)

    def _update(self, message: Update) -> None:
        if self._call.only_looks:
            raise TailorError(Code.ACCESS_DENIED, "This link is for looking, and changes nothing.")
        if message.doc not in self._open_docs:
            raise TailorError(Code.CONFLICT, "That text is not open. Open it again.", retryable=True)
        room, member = self._open_docs[message.doc]
        if room.apply_update(message.update, message.generation, member, self._actor):
            self._post({"type": "saved", "doc": message.doc, "number": message.number})

    def _close(self, doc: str) -> None:
        if doc in self._open_docs:
            self._rooms.leave(*self._open_docs.pop(doc))


async def serve_socket(call: Call, rooms: Rooms, presence: Presence, socket: WebSocket) -> None:
    """A client that falls far behind is disconnected, and catches up when it connects again."""
    link: AccessLink = socket.scope["link"]
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[dict[str, Any]]()

    def post(message: dict[str, Any]) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            loop.call_soon_threadsafe(queue.put_nowait, message)

    async def send_queued() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while queue.qsize() < _MAX_QUEUED and link.is_valid():
                with suppress(TimeoutError):
                    message = await asyncio.wait_for(queue.get(), 1)
                    if link.is_valid():
                        await socket.send_text(msgspec.json.encode(message).decode())
            await socket.close(1008)

    tab = _Tab(call_for_link(call, link), rooms, presence, post)
    await socket.accept()
    sending = asyncio.create_task(send_queued())
    try:
        while (message := await socket.receive())["type"] == "websocket.receive" and link.is_valid():
            await anyio.to_thread.run_sync(tab.handle, message.get("text") or message.get("bytes") or "")
    finally:
        sending.cancel()
        with anyio.CancelScope(shield=True):
            await anyio.to_thread.run_sync(tab.end)
