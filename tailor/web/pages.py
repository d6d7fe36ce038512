"""The dashboard's page and its files, and the page that stands in for it when a link is refused."""

import html
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response

from tailor.web.access import AccessLink

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


async def dashboard_page(request: Request) -> Response:
    link: AccessLink = request.scope["link"]
    secrets = link.secrets_file.secrets
    metadata = {"access": link.kind, "workspace": secrets.name, "view": f"/w/{secrets.view}"}
    tags = "".join(f'<meta name="tailor-{key}" content="{html.escape(value)}">' for key, value in metadata.items())
    text = (_STATIC / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(text.replace('"./', f'"/w/{link.secret}/').replace('<meta name="tailor" />', tags))


async def dashboard_asset(request: Request) -> Response:
    for path in (_STATIC / "assets").glob("*"):
        if path.name == request.path_params["name"]:
            headers = {"Cache-Control": "private, max-age=31536000, immutable"}  # Its name has its hash.
            return FileResponse(path, headers=headers, media_type=_MEDIA_TYPES.get(path.suffix))
    return Response(status_code=404)


def notice_page(status: int, title: str, text: str) -> HTMLResponse:
    head = '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
    body = f"<main><h1>{html.escape(title)}</h1><p>{html.escape(text)}</p></main>"
    document = f'<!doctype html><html lang="en"><title>{html.escape(title)}</title>{head}{body}</html>'
    return HTMLResponse(document, status)
