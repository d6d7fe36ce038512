"""`tailor serve`: the dashboard and MCP over HTTP, with a worker for model requests."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial

import uvicorn
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.routing import BaseRoute, Route, Router, WebSocketRoute, request_response, websocket_session

from tailor.live.feed import Feed
from tailor.live.presence import Presence
from tailor.live.rooms import Rooms
from tailor.mcp.server import make_server
from tailor.operations.base import Call
from tailor.operations.registry import Operation
from tailor.pipeline.worker import background_worker
from tailor.web.access import SecretsFile
from tailor.web.address import ServerAddress, open_listener
from tailor.web.api import Api
from tailor.web.events import Events
from tailor.web.guard import RequireLink, RequireOwnOrigin, RequireToken, workspace_not_found
from tailor.web.pages import dashboard_asset, dashboard_page
from tailor.web.saving import save_page, save_script
from tailor.web.sockets import serve_socket

_MAX_MCP_BODY_BYTES = 8 << 20
_PING_SECONDS = 10


@dataclass(frozen=True)
class Site:
    call: Call
    secrets_file: SecretsFile
    tools: Sequence[Operation]


def serve(site: Site, address: ServerAddress, started: Callable[[ServerAddress], None]) -> None:
    """`started` is called once a request would be answered."""
    with open_listener(address) as listener:
        Server(site, replace(address, port=listener.getsockname()[1]), started).run([listener])


class Server(uvicorn.Server):
    def __init__(self, site: Site, address: ServerAddress, started: Callable[[ServerAddress], None]) -> None:
        self._call = replace(site.call, confined=True)
        self._announce = partial(started, address)
        self._feed, self._presence = Feed(self._call), Presence()
        self._rooms, self._events = Rooms(self._call, self._feed), Events(self._feed)
        mcp = make_server(site.call.root, site.tools, confined=True, before=self._before_agent_call)
        self._sessions = StreamableHTTPSessionManager(mcp, max_request_body_size=_MAX_MCP_BODY_BYTES)
        routes = self._routes(site)
        router = Router(routes, redirect_slashes=False, default=workspace_not_found, lifespan=self._lifespan)
        config = uvicorn.Config(
            RequireOwnOrigin(router, address),
            log_level="error",
            access_log=False,  # The paths hold the links' secrets.
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
            ws="websockets-sansio",
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._events.end_all()
        await super().shutdown(sockets)

    def _routes(self, site: Site) -> list[BaseRoute]:
        sockets = websocket_session(partial(serve_socket, self._call, self._rooms, self._presence))
        behind_a_link = [
            ("", dashboard_page, "GET"),
            ("/", dashboard_page, "GET"),
            ("/assets/{name}", dashboard_asset, "GET"),
            ("/events", self._events.answer, "GET"),
            ("/api/{operation}", Api(self._call, self._feed, self._rooms).answer, "POST"),
        ]
        return [
            Route("/mcp", RequireToken(StreamableHTTPASGIApp(self._sessions), site.secrets_file)),
            Route("/save", save_page),
            Route("/save.js", save_script),
            WebSocketRoute("/w/{secret}/socket", RequireLink(sockets, site.secrets_file)),
            *(
                Route("/w/{secret}" + path, RequireLink(request_response(answer), site.secrets_file), methods=[method])
                for path, answer, method in behind_a_link
            ),
        ]

    def _before_agent_call(self, call: Call) -> None:
        self._presence.agent_acted(call.actor.id)
        self._rooms.sync()

    @asynccontextmanager
    async def _lifespan(self, app: object) -> AsyncIterator[None]:
        async def expire_agents() -> None:
            while True:
                await asyncio.sleep(1)
                self._presence.remove_idle_agents()

        async with self._sessions.run():
            with background_worker(self._call), self._feed.running(), self._rooms.running():
                self._feed.add_listener(self._presence.on_event)
                expiring = asyncio.create_task(expire_agents())
                self._announce()
                yield
                expiring.cancel()
