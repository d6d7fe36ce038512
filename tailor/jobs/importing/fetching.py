"""Fetching a stranger's address without reaching this machine or its network.

A name is resolved once, and the connection goes to the address that was checked. The same holds for each redirect.
"""

import ipaddress
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urljoin

import urllib3

from tailor import __version__
from tailor.jobs.importing.links import read_link
from tailor.workspace.errors import Code, TailorError, size_in_words
from tailor.workspace.notices import Notice

MAX_PAGE_BYTES = 5 << 20
MAX_BOARD_BYTES = 30 << 20
MAX_REDIRECTS = 5

_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; career-tailor/{__version__})", "Accept-Encoding": "gzip"}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Unreachable(TailorError):
    def __init__(self, cause: str, *, status: int = 0) -> None:
        super().__init__(Code.FETCH_ERROR, cause, retryable=status in (0, 429) or status >= 500)
        self.status = status


class Refused(TailorError):
    def __init__(self, host: str) -> None:
        message = Notice(
            "private_address",
            f"{host} is a private address, which is not fetched. Paste the posting's text.",
            host=host,
        )
        super().__init__(Code.VALIDATION_ERROR, message)


@dataclass(frozen=True)
class Fetched:
    url: str
    content: bytes
    media_type: str
    charset: str | None


def _resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def _connect(address: str, port: int, tls_name: str | None) -> urllib3.HTTPConnectionPool:
    import certifi

    if tls_name is None:
        return urllib3.HTTPConnectionPool(address, port)
    context = urllib3.util.create_urllib3_context()
    context.load_default_certs()
    context.load_verify_locations(certifi.where())
    return urllib3.HTTPSConnectionPool(address, port, server_hostname=tls_name, ssl_context=context)


@dataclass(frozen=True)
class Fetcher:
    resolve: Callable[[str, int], list[str]] = _resolve
    connect: Callable[[str, int, str | None], urllib3.HTTPConnectionPool] = _connect
    seconds: float = 20
    """The time limit of a whole fetch, from looking the name up to the last byte."""

    def get(self, url: str, *, limit: int = MAX_PAGE_BYTES, search: bytes | None = None) -> Fetched:
        """`search` is JSON to post, for a board that lists its jobs only so.

        It works in a thread, because neither the system's resolver nor a slowly sending server obeys a time-out.
        """
        answer: Future[Fetched] = Future()
        first_url = read_link(url).full
        deadline = time.monotonic() + self.seconds

        def fetch() -> None:
            try:
                answer.set_result(self._follow_redirects(first_url, limit, deadline, search))
            except Exception as error:  # The caller's thread raises it.
                answer.set_exception(error)

        threading.Thread(target=fetch, daemon=True).start()
        try:
            return answer.result(self.seconds)
        except TimeoutError:
            host = urllib3.util.parse_url(first_url).host
            raise Unreachable(f"{host} gave no answer in {self.seconds:g} seconds") from None

    def _follow_redirects(self, url: str, limit: int, deadline: float, search: bytes | None) -> Fetched:
        result = self._request(url, limit, deadline, search)
        for _ in range(MAX_REDIRECTS):
            if isinstance(result, Fetched):
                break
            try:
                result = self._request(read_link(result).full, limit, deadline)
            except Unreachable:
                raise
            except TailorError:
                cause = "it redirects to an address that is private, or is no web address"
                raise Unreachable(cause, status=300) from None
        if not isinstance(result, Fetched):
            raise Unreachable(f"it redirects more than {MAX_REDIRECTS} times", status=300)
        return result

    def _request(self, url: str, limit: int, deadline: float, search: bytes | None = None) -> Fetched | str:
        """Returns the page, or the address that it redirects to."""
        parts = urllib3.util.parse_url(url)
        host, is_secure = (parts.host or "").strip("[]"), parts.scheme == "https"
        port = parts.port or (443 if is_secure else 80)
        headers = {**_HEADERS, "Host": parts.netloc or "", **({"Content-Type": "application/json"} if search else {})}
        method = "POST" if search else "GET"
        try:
            for address in self._public_addresses(host, port):
                with (
                    suppress(urllib3.exceptions.NewConnectionError),
                    self.connect(address, port, host if is_secure else None) as pool,
                ):
                    options = {"redirect": False, "retries": False, "preload_content": False, "timeout": self.seconds}
                    with pool.urlopen(method, parts.request_uri, search, headers, **options) as response:  # type: ignore[arg-type]
                        return _read_response(response, url, limit, deadline)
        except urllib3.exceptions.SSLError:
            raise Unreachable(f"the certificate of {host} cannot be trusted", status=495) from None
        except (urllib3.exceptions.HTTPError, OSError, ValueError):
            if time.monotonic() >= deadline:
                raise TimeoutError from None
        raise Unreachable(f"{host} cannot be reached")

    def _public_addresses(self, host: str, port: int) -> list[str]:
        if host.removesuffix(".").endswith(("localhost", ".local", ".internal")):
            raise Refused(host)
        addresses = [str(literal)] if (literal := _as_address(host)) else self.resolve(host, port)
        if not all(map(is_public, addresses)):
            raise Refused(host)
        return sorted(addresses, key=lambda address: ":" in address)[:3]


def is_public(text: str) -> bool:
    address = _as_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        if address in _NAT64:
            return is_public(str(ipaddress.IPv4Address(address.packed[-4:])))
        if address.ipv4_mapped or address.sixtofour:
            return is_public(str(address.ipv4_mapped or address.sixtofour))
        if address.is_site_local:
            return False
    return address is not None and address.is_global and not (address.is_multicast or address.is_reserved)


def _as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """It also reads the old spellings, such as `0x7f.1`."""
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    with suppress(OSError, ValueError):
        return ipaddress.IPv4Address(socket.inet_aton(host))
    return None


def _read_response(response: urllib3.BaseHTTPResponse, url: str, limit: int, deadline: float) -> Fetched | str:
    if place := response.get_redirect_location():
        return urljoin(url, place.replace(" ", "%20"))
    if response.status != 200:
        raise Unreachable(f"the site answered with HTTP {response.status}", status=response.status)
    content, announced = bytearray(), response.length_remaining or 0
    try:
        while max(announced, len(content)) <= limit and (chunk := response.read1(1 << 16, decode_content=True)):
            content += chunk
            if time.monotonic() > deadline:
                raise TimeoutError
    except urllib3.exceptions.ProtocolError:
        raise Unreachable("the page was cut short") from None
    if max(announced, len(content)) > limit:
        raise Unreachable(f"it is larger than the limit of {size_in_words(limit)}", status=413)
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "")
    return Fetched(url, bytes(content), header.get_content_type(), header.get_content_charset())
