"""A made-up web: a fake resolver, and a transport that leads every address to one server on the loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from urllib3 import HTTPConnectionPool

from tailor.jobs.importing.fetching import Fetcher

PUBLIC = "93.184.216.34"


class Web:
    def __init__(self):
        self.pages, self.addresses, self.requests, self.connections = {}, {}, [], []
        web = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self._answer(f"{self.headers['Host']}{self.path}")

            def do_POST(self):
                """A search is served under its address and its offset."""
                search = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self._answer(f"{self.headers['Host']}{self.path} {search['offset']}")

            def _answer(self, place):
                web.requests.append(place)
                status, headers, body = web.pages.get(place, (404, {}, b""))
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                with suppress(OSError):
                    for chunk in [body] if isinstance(body, bytes) else body:
                        self.wfile.write(chunk)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, place, body="", status=200, **headers):
        """`place` is a host and a path. A list or a dict is served as JSON."""
        is_json = isinstance(body, list | dict)
        body = json.dumps(body) if is_json else body
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers.setdefault("Content-Type", "application/json" if is_json else "text/html")
        self.pages[place] = (status, headers, body.encode() if isinstance(body, str) else body)
        return f"https://{place}"

    def fetcher(self, seconds=20):
        def connect(address, port, tls_name):
            self.connections.append((address, port, tls_name))
            return HTTPConnectionPool(*self._server.server_address)

        return Fetcher(lambda host, port: self.addresses.get(host, [PUBLIC]), connect, seconds)


def page(*blocks, body=""):
    """A web page with these JSON-LD blocks."""
    texts = (block if isinstance(block, str) else json.dumps(block) for block in blocks)
    scripts = "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)
    return f"<!doctype html><html><head>{scripts}</head><body>{body}</body></html>"


def job_posting(**fields):
    return {
        "@type": "JobPosting",
        "title": "Data Engineer",
        "hiringOrganization": {"@type": "Organization", "name": "Globex"},
        "description": "<p>You will build pipelines.</p><ul><li>Experience with Python and SQL</li></ul>",
        "jobLocation": {"address": {"addressLocality": "Berlin", "addressCountry": "DE"}},
        **fields,
    }
