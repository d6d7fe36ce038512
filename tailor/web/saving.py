"""`/save`, which the bookmarklet opens. It has no secret: the browser has the link from its dashboard."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tailor.web.pages import notice_page

# The page that was sent stays in the fragment, which no request carries.
_SCRIPT = """\
const link = localStorage.getItem("edit link");
if (link?.startsWith("/w/")) location.replace(`${link}#/save?page=${location.hash.slice(1)}`);
"""
_ADVICE = "If this page stays, open your tailor dashboard once in this browser. Then click the bookmark again."


async def save_page(request: Request) -> Response:
    notice = bytes(notice_page(200, "Saving to tailor", _ADVICE).body)
    return HTMLResponse(notice.replace(b"<main>", b'<script src="/save.js"></script><main>'))


async def save_script(request: Request) -> Response:
    return Response(_SCRIPT, media_type="text/javascript")
