"""The system's Firefox, driven over WebDriver BiDi. Playwright needs commands that Firefox ESR does not have."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

from support import wait_until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

# With no proxy and no names resolved, it reaches only the addresses that a test gives it.
_STAYING_HERE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.remote.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# It starts no spare processes, and draws seldom.
_SPARING = {"dom.ipc.processPrelaunch.enabled": False, "fission.autostart": False, "layout.frame_rate": 5}


@contextmanager
def start_firefox(folder):
    profile, downloads = folder / "profile", folder / "downloads"
    for path in (profile, downloads):
        path.mkdir(parents=True)
    preferences = _STAYING_HERE | _SPARING | {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [FIREFOX, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    environment = {**os.environ, "HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    announcement = profile / "WebDriverBiDiServer.json"
    with ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen(command, env=environment))
        stack.callback(process.kill)
        wait_until(lambda: announcement.exists() and announcement.stat().st_size)
        address = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(announcement.read_bytes()))
        yield Firefox(stack.enter_context(connect(address, proxy=None, max_size=None)), downloads)


class Firefox:
    """One tab at a time. `faults` collects the errors that its pages log."""

    def __init__(self, socket, downloads):
        self._socket, self._ids, self.downloads, self.faults = socket, count(1), downloads, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = None

    def open(self, address):
        self._tab = self._tab or self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="none")

    def close_tab(self):
        self._ask("browsingContext.close", context=self._tab)
        self._tab = None

    def find(self, role, name):
        """Waits for it."""
        return self._find({"type": "accessibility", "value": {"role": role, "name": name}})

    def select(self, css):
        """Waits for it."""
        return self._find({"type": "css", "value": css})

    def call(self, function, element, text=""):
        arguments = [element, {"type": "string", "value": text}]
        options = {"target": {"context": self._tab}, "awaitPromise": True}
        reply = self._ask("script.callFunction", functionDeclaration=function, arguments=arguments, **options)
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def press(self, name):
        button = self.find("button", name)
        wait_until(lambda: self.call("button => (button.scrollIntoView({block: 'center'}), !button.disabled)", button))
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": button}}
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def type(self, area, words, after=""):
        wait_until(lambda: self.call("(area, after) => !area.readOnly && area.value.includes(after)", area, after))
        place = "area.selectionStart = area.selectionEnd = area.value.indexOf(after) + after.length"
        self.call(f"(area, after) => {{ area.focus(); {place} }}", area, after)
        self._act("key", [{"type": kind, "value": letter} for letter in words for kind in ("keyDown", "keyUp")])

    def _find(self, locator):
        found = []

        def look():
            found.extend(self._ask("browsingContext.locateNodes", context=self._tab, locator=locator)["nodes"])
            return found

        wait_until(look)
        return {"sharedId": found[0]["sharedId"]}

    def _act(self, kind, actions):
        self._ask("input.performActions", context=self._tab, actions=[{"type": kind, "id": kind, "actions": actions}])

    def _ask(self, method, **parameters):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(60))).get("id") != number:
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]
