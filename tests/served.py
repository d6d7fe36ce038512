"""A workspace's server in this process, and a client of its socket."""

import base64
import json
import threading
from contextlib import contextmanager

import httpx2
from pycrdt import Doc, Map
from websockets.sync.client import connect

from tailor.operations.base import Call
from tailor.operations.tool_sets import choose_operations
from tailor.web.access import SecretsFile, load_secrets
from tailor.web.address import LOOPBACK, ServerAddress, open_listener
from tailor.web.server import Server, Site


class Served:
    def __init__(self, folder, public=""):
        self.folder, self.port, self._public, self._server = folder, 0, public, None
        self._http = httpx2.Client(timeout=120, verify=False)  # It is plain HTTP, and loading certificates is slow.
        self.start()

    def start(self):
        """On the port that it had."""
        root, started = self.folder.root, threading.Event()
        secrets, listener = load_secrets(root)[0], open_listener(ServerAddress(LOOPBACK, self.port))
        self.port = listener.getsockname()[1]
        place = ServerAddress(LOOPBACK, self.port, self._public)
        vars(self).update(secrets.links_at(place.direct))
        site = Site(Call(root, fetcher=self.folder.fetcher), SecretsFile(root, secrets), choose_operations(()))
        self._server = Server(site, place, lambda place: started.set())
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        assert started.wait(60)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(60)

    def close(self):
        self._http.close()
        self.stop()

    def post(self, operation, link=None, **request):
        return self._http.post(f"{link or self.edit_url}/api/{operation}", json=request)

    def ok(self, operation, **request):
        response = self.post(operation, **request)
        assert response.status_code == 200, response.text
        return response.json()

    @contextmanager
    def events(self, link=None, **headers):
        """Gives a function that waits for the next event of a kind."""
        with self._http.stream("GET", f"{link or self.edit_url}/events", headers=headers, timeout=60) as response:
            lines = response.iter_lines()

            def next_of(kind):
                for count, line in enumerate(lines):
                    assert count < 200, "waited in vain"
                    if line == f"event: {kind}":
                        return json.loads(next(lines).removeprefix("data: "))
                return None

            yield next_of

    @contextmanager
    def typist(self, link=None, **address):
        with connect(f"ws{(link or self.edit_url).removeprefix('http')}/socket", max_size=None) as socket:
            yield Typist(socket, address)


class Typist:
    def __init__(self, socket, address):
        self.socket, self.doc, self.number = socket, Doc(), 0
        self.texts = self.doc.get("texts", type=Map)
        self.tell(type="open", doc="d", address=address)
        self.first = self.wait("state", "refused")

    def tell(self, **message):
        if message["type"] == "update":
            message.setdefault("generation", self.first["generation"])
        self.socket.send(json.dumps(message))

    def wait(self, *kinds):
        while True:
            message = json.loads(self.socket.recv(60))
            if "update" in message:
                self.doc.apply_update(base64.b64decode(message["update"]))
            if message["type"] in kinds:
                return message

    def see(self, name, words):
        while words not in str(self.texts[name]):
            self.wait("update")
        return str(self.texts[name])

    def type(self, name, words, after=""):
        """Returns the server's answer."""
        before, text = self.doc.get_state(), self.texts[name]
        text.insert(len(str(text)[: str(text).index(after) + len(after)].encode()), words)
        self.number += 1
        update = base64.b64encode(self.doc.get_update(before)).decode()
        self.tell(type="update", doc="d", update=update, number=self.number)
        return self.wait("saved", "refused")
