"""`tailor serve`: MCP over Streamable HTTP, on loopback, with a worker for model requests."""

import errno
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp

from tailor.mcp.server import make_server
from tailor.operations.base import Call
from tailor.operations.registry import Operation
from tailor.pipeline.worker import working
from tailor.web.guard import Bearer, OwnOrigin
from tailor.workspace.errors import Code, TailorError

_HOST = "127.0.0.1"
_MOST_BODY_BYTES = 8 << 20


@dataclass(frozen=True)
class Site:
    root: Path
    token: str
    tools: Sequence[Operation]


def make_app(site: Site, port: int, started: Callable[[], None] = lambda: None) -> ASGIApp:
    server = make_server(site.root, site.tools, confined=True)
    sessions = StreamableHTTPSessionManager(server, max_request_body_size=_MOST_BODY_BYTES)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with sessions.run():
            with working(Call(site.root, confined=True)):
                started()
                yield

    routes = [Route("/mcp", Bearer(StreamableHTTPASGIApp(sessions), site.token))]
    return OwnOrigin(Starlette(routes=routes, lifespan=lifespan), port)


def serve(site: Site, port: int, listening: Callable[[str], None]) -> None:
    """`listening` gets the server's address, once a request to it would be answered."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        cause = (
            "it is in use, perhaps by another `tailor serve`"
            if error.errno == errno.EADDRINUSE
            else "it is not allowed"
        )
        raise TailorError(
            Code.CONFLICT, f"Cannot listen on port {port}: {cause}. Choose another with --port."
        ) from None
    with listener:
        port = listener.getsockname()[1]
        app = make_app(site, port, lambda: listening(f"http://{_HOST}:{port}"))
        # No access log: an address may hold a secret.
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
            ws="none",
        )
        uvicorn.Server(config).run([listener])
