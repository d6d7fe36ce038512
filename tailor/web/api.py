"""`POST <link>/api/<operation>`: calls an operation, with a person as its actor."""

from contextlib import nullcontext
from dataclasses import replace
from urllib.parse import unquote

import anyio.to_thread
import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from tailor.language.words import one_line
from tailor.live.feed import Feed
from tailor.live.rooms import Rooms
from tailor.operations.base import Call
from tailor.operations.registry import OPERATIONS, perform
from tailor.web.access import AccessLink
from tailor.web.turns import Turns
from tailor.workspace.concurrency.cancel import Cancellation
from tailor.workspace.errors import Code, TailorError, invalid, size_in_words
from tailor.workspace.journal.changes import Actor
from tailor.workspace.text import SavedText

_MAX_BODY_BYTES = 28 << 20  # A file of 20 MB, in base64.
_WRITING_NO_SHARED_TEXT = ("set_job_fields", "update_job", "evaluate_job", "set_view")
_READING_A_PDF = ("get_pdf", "preview_document")
_STATUSES = {
    Code.VALIDATION_ERROR: 400,
    Code.ACCESS_DENIED: 403,
    Code.FILE_NOT_FOUND: 404,
    Code.CONFLICT: 409,
    Code.INTERNAL_ERROR: 500,
}


class Api:
    def __init__(self, call: Call, feed: Feed, rooms: Rooms) -> None:
        self._call, self._feed, self._rooms = call, feed, rooms
        self._turns = Turns()

    async def answer(self, request: Request) -> Response:
        name = request.path_params["operation"]
        try:
            arguments = await _read_body(request)
        except TailorError as error:
            return _response(error.as_reply())
        actor = human_actor(_decode_name(request.headers.get("tailor-actor", "")))
        coded = request.headers.get("tailor-notices") == "coded"
        call = replace(
            call_for_link(self._call, request.scope["link"]), actor=actor, coded=coded, cancel=Cancellation()
        )
        is_a_read = name in OPERATIONS and OPERATIONS[name].read_only
        try:
            async with self._turns.take() if is_a_read else nullcontext():
                return await anyio.to_thread.run_sync(self._perform, name, arguments, call, abandon_on_cancel=True)
        finally:
            call.cancel.request()  # Either the operation has ended, or the server is stopping.

    def _perform(self, name: str, arguments: object, call: Call) -> Response:
        writes = name in OPERATIONS and not OPERATIONS[name].read_only and not call.only_looks
        if (writes and name not in _WRITING_NO_SHARED_TEXT) or name in _READING_A_PDF:
            self._rooms.sync()
        reply = perform(name, arguments, call)
        if writes:
            self._feed.check_journal()
        return _response(reply, None if name in OPERATIONS else 404)


def call_for_link(call: Call, link: AccessLink) -> Call:
    return replace(call, only_looks=link.kind == "view")


def human_actor(name: str) -> Actor:
    """The name comes from the browser, and is not verified."""
    return Actor("human", one_line(name)[:80] or "dashboard")


async def _read_body(request: Request) -> object:
    too_large = invalid(f"The request is past the limit of {size_in_words(_MAX_BODY_BYTES)}.")
    if int(request.headers.get("content-length") or 0) > _MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MAX_BODY_BYTES:
                raise too_large
        return msgspec.json.decode(body or b"{}")
    except (ClientDisconnect, msgspec.DecodeError, UnicodeError, RecursionError):
        raise invalid("The request's body must be one JSON object.") from None


def _response(reply: dict[str, object], status: int | None = None) -> Response:
    error = reply.get("error")
    status_of_reply = _STATUSES.get(error["code"], 422) if isinstance(error, dict) else 200
    return Response(msgspec.json.encode(reply), status or status_of_reply, media_type="application/json")


def _decode_name(header: str) -> str:
    """A client may send UTF-8, Latin-1 or percent escapes."""
    return unquote(SavedText(header.encode("latin-1").decode("utf-8", "surrogateescape")).text)
