"""Two computers joined by one cable: network namespaces, from which nothing else can be reached."""

import secrets
import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import pytest

_CARD = "cable"


@dataclass
class Computer:
    namespace: str
    address: str

    def command(self, *words):
        return ["ip", "netns", "exec", self.namespace, *words]

    def launcher(self, program, folder):
        """A script that runs `program` on this computer."""
        path = folder / self.namespace
        path.write_text(f'#!/bin/sh\nexec {shlex.join(self.command(program))} "$@"\n', encoding="utf-8")
        path.chmod(0o755)
        return path

    def plug_in(self):
        _ip(f"-n {self.namespace} link set {_CARD} up")

    def unplug(self):
        _ip(f"-n {self.namespace} link set {_CARD} down")


@contextmanager
def two_computers():
    """Skips the test where this user cannot make them."""
    if not shutil.which("ip"):
        pytest.skip("needs `ip` from iproute2, on Linux")
    first, second = (Computer(f"tailor-test-{secrets.token_hex(6)}", f"192.168.77.{last}") for last in (1, 2))
    with ExitStack() as stack:
        try:
            for computer in (first, second):
                _ip(f"netns add {computer.namespace}")
                stack.callback(_ip, f"netns delete {computer.namespace}")
            _ip(f"-n {first.namespace} link add {_CARD} type veth peer name {_CARD} netns {second.namespace}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"needs the right to make network namespaces, which root has: {error.stderr.strip()}")
        for computer in (first, second):
            _ip(f"-n {computer.namespace} link set lo up")
            # An IPv6 address arrives a moment after the link does, and Chromium then ends the requests under way.
            _ip(f"-n {computer.namespace} link set {_CARD} addrgenmode none")
            _ip(f"-n {computer.namespace} address add {computer.address}/24 dev {_CARD}")
            computer.plug_in()
        yield first, second


def _ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True, capture_output=True, text=True)
