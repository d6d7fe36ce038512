"""What stands before every route. Another site's page can reach loopback, but cannot forge `Host` or `Origin`."""

import hmac

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tailor.workspace.errors import Code, TailorError

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_ALWAYS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse(TailorError(Code.ACCESS_DENIED, message).as_reply(), status, headers)


class OwnOrigin:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}" for name in _LOOPBACK} | set(_LOOPBACK if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({name: value for name, value in _ALWAYS.items() if name not in headers})
            await send(message)

        if scope["type"] != "lifespan" and (cause := self._objection(Headers(scope=scope))):
            await refusal(403, cause)(scope, receive, marked)
        else:
            await self._app(scope, receive, marked)

    def _objection(self, headers: Headers) -> str | None:
        hosts = [host.lower() for host in headers.getlist("host")]
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return "The `Host` is not this server's. Use the address that `tailor serve` printed."
        if any(origin.lower() != f"http://{hosts[0]}" for origin in headers.getlist("origin")):
            return "A page from another origin cannot use this server."
        return None


class Bearer:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode("latin-1"), self._token):
            await self._app(scope, receive, send)
        else:
            message = "Send `Authorization: Bearer TOKEN`, with the token that `tailor serve` printed."
            await refusal(401, message, {"WWW-Authenticate": "Bearer"})(scope, receive, send)
