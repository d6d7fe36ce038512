"""A phone uses `tailor serve --host` on a desk's computer. Plain HTTP gives it no Web Locks and no clipboard."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from browsing import JOB
from network import two_computers
from support import CHROMIUM, TRACKER, wait_until

pytestmark = pytest.mark.browser


class Server:
    def __init__(self, computer, folder):
        self._computer, self._folder = computer, folder
        self.start()

    def start(self):
        serve = self._computer.command(sys.executable, "-m", "tailor", "serve", "--host=0.0.0.0", "--no-open", "--json")
        self._process = subprocess.Popen(serve, cwd=self._folder.root, stdout=subprocess.PIPE)
        self.link = json.loads(self._process.stdout.readline())["edit_url"]

    def close(self):
        with self._process:
            self._process.kill()


@pytest.fixture
def computers():
    with two_computers() as both:
        yield both


@pytest.fixture
def server(computers, folder):
    with closing(Server(computers[0], folder)) as started:
        yield started


@pytest.fixture
def browsers(computers, playwright, tmp_path):
    with ExitStack() as stack:
        launchers = [computer.launcher(CHROMIUM, tmp_path) for computer in computers]
        yield [stack.enter_context(playwright.chromium.launch(executable_path=path)) for path in launchers]


def notes_are(text, folder, *pages):
    wait_until(lambda: folder.read(TRACKER).endswith(f"## Notes\n{text}\n"))
    for page in pages:
        expect(page.get_by_role("textbox", name="Notes", exact=True)).to_have_value(text)
        expect(page.locator("[data-saving]")).to_have_attribute("data-saving", "Saved")
    assert folder.read(TRACKER).endswith(f"## Notes\n{text}\n")


def test_a_second_device_edits_live_offline_and_in_two_tabs_and_nothing_is_lost_or_doubled(
    computers, server, browsers, visitor_at, folder
):
    desk = visitor_at(browsers[0], server.link).open(JOB)
    phone = visitor_at(browsers[1], server.link.replace("127.0.0.1", computers[0].address)).open(JOB)
    cable = computers[1]
    missing = phone.page.evaluate("[isSecureContext, navigator.locks, navigator.clipboard, crypto.randomUUID]")
    assert missing == [False, None, None, None]

    # Both type at once.
    for visitor, after in ((desk, ""), (phone, "thought.")):
        expect(visitor.field("Notes")).to_be_editable()
        visitor.type(visitor.field("Notes"), "", after=after)
    for first, second in zip("Desk. ", " Call.", strict=True):
        desk.page.keyboard.type(first)
        phone.page.keyboard.type(second)
    notes_are("Desk. My private thought. Call.", folder, desk.page, phone.page)

    # The phone loses the network, and both go on.
    cable.unplug()
    phone.type(phone.field("Notes"), " Al", after="Call")
    phone.choose("Status", "Applied")
    desk.type(desk.field("Notes"), " own", after="My")
    notes_are("Desk. My own private thought. Call.", folder, desk.page)
    expect(phone.page.locator("[data-saving]")).not_to_have_attribute("data-saving", "Saved")
    cable.plug_in()
    notes_are("Desk. My own private thought. Call Al.", folder, desk.page, phone.page)
    expect(desk.page.get_by_role("combobox", name="Status", exact=True)).to_have_value("Applied")

    # The server dies. Two tabs go on, and one of them is closed.
    first, phone.page = phone.page, None
    expect(phone.open(JOB).field("Notes")).to_be_editable()
    server.close()
    phone.type(phone.field("Notes"), " and Zoë", after="Al")
    phone.choose("Status", "Interview")
    phone.page.close()
    phone.page = first
    phone.type(phone.field("Notes"), " Phone.", after="Desk.")
    server.start()
    notes_are("Desk. Phone. My own private thought. Call Al and Zoë.", folder, desk.page, first)

    # The only tab is closed off the network. Its last packets may still arrive, beside what the next tab sends.
    cable.unplug()
    phone.type(phone.field("Notes"), " Soon.", after="Zoë.")
    phone.page.close()
    cable.plug_in()
    phone.open(JOB)
    notes_are("Desk. Phone. My own private thought. Call Al and Zoë. Soon.", folder, desk.page, phone.page)
    changes = [change["operation"] for change in folder.ok("get_history")["changes"]]
    assert (changes.count("update_tracker_status"), "status: Interview" in folder.read(TRACKER)) == (2, True)
