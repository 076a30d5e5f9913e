"""Fetching a picture from an address that somebody pasted.

The server sits inside its owner's network, so a pasted address must never lead there. Each host is looked up
once, and the connection goes to the very address that was checked. That, and one deadline for the whole
fetch, is why this uses `http.client` on its own socket: `requests` looks the host up again, obeys proxy
settings, and starts its timeout afresh with every byte.
"""

import http.client
import io
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from time import monotonic
from typing import Any, cast
from urllib.parse import quote, urljoin, urlsplit

from requests.utils import DEFAULT_CA_BUNDLE_PATH

from app.campaign.pictures.pixels import MAX_BYTES, too_many_bytes
from app.rules.refusal import Refusal

MAX_SECONDS = 20
MAX_REDIRECTS = 5

_PORTS = {"http": 80, "https": 443}
_HEADERS = {"User-Agent": "Tablekeep (saving a picture)", "Accept": "image/*", "Connection": "close"}
_CONNECT_SECONDS = 5
_IPV6_INTERNET = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons call parts of these global.
_NOT_PUBLIC = tuple(map(ip_network, ("192.0.0.0/24", "2002::/16", "3fff::/20")))


def fetch_picture(url: str) -> bytes:
    """The file at a public web address. Whether it is a picture is for `Pictures.add` to say."""
    deadline = monotonic() + MAX_SECONDS
    try:
        return _follow(url.strip(), deadline)
    except TimeoutError:
        raise _failed(f"That site took more than {MAX_SECONDS} seconds.") from None
    except ssl.SSLError as error:
        raise _failed("No secure connection could be made to that site.") from error
    except (ValueError, http.client.InvalidURL):
        raise _not_a_web_address() from None
    except (OSError, http.client.HTTPException) as error:
        raise _failed("That site could not be reached, or broke off.") from error


def _follow(url: str, deadline: float) -> bytes:
    for _ in range(MAX_REDIRECTS + 1):
        with ExitStack() as cleanup:
            response = _get(url, deadline, cleanup)
            location = response.getheader("Location")
            if response.status not in (301, 302, 303, 307, 308) or not location:
                return _body(response)
            # Headers are read as Latin-1; this gives the next site the bytes that this one sent.
            url = urljoin(url, _escaped(location.encode("latin-1")))
    raise _failed("That address keeps leading to another.")


def _get(url: str, deadline: float, cleanup: ExitStack) -> http.client.HTTPResponse:
    parts = urlsplit(url)
    if parts.scheme not in _PORTS or not parts.hostname:
        raise _not_a_web_address()
    host, port = parts.hostname.encode("idna").decode(), parts.port or _PORTS[parts.scheme]
    connection = http.client.HTTPConnection(host, port)
    connection.default_port = _PORTS[parts.scheme]
    line = cleanup.enter_context(closing(_connect(host, port, deadline)))
    if parts.scheme == "https":
        line.settimeout(_time_left(deadline))
        tls = ssl.create_default_context(cafile=DEFAULT_CA_BUNDLE_PATH)
        line = cleanup.enter_context(closing(tls.wrap_socket(line, server_hostname=host)))
    connection.sock = line
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    connection.request("GET", _escaped(target.encode()), headers=_HEADERS)
    response = http.client.HTTPResponse(cast(socket.socket, _Reply(line, deadline)))
    response.begin()
    return response


def _connect(host: str, port: int, deadline: float) -> socket.socket:
    addresses = _look_up(host, deadline)
    if not all(_is_public(ip_address(address)) for address in addresses):
        raise Refusal(
            "private-address",
            "That address is not on the public internet. Save the picture and upload it instead.",
        )
    for address in addresses:
        timeout = min(_CONNECT_SECONDS, _time_left(deadline))
        with suppress(OSError):  # A site's IPv6 address is often out of reach when its next one is not.
            return socket.create_connection((address, port), timeout)
    raise ConnectionError(host)


def _look_up(host: str, deadline: float) -> list[str]:
    resolver = ThreadPoolExecutor(1)  # The system's lookup takes no timeout.
    answer = resolver.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    resolver.shutdown(wait=False)
    return [str(address[0]) for *_, address in answer.result(_time_left(deadline))]


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:  # How an IPv6-only network reaches an IPv4 site.
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _IPV6_INTERNET:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _NOT_PUBLIC)


def _body(response: http.client.HTTPResponse) -> bytes:
    if response.status != 200:
        raise _failed(f"That site would not hand the picture over (error {response.status}).")
    if response.getheader("Content-Type", "").lower().startswith("text/html"):
        raise _failed("That is the address of a page. Open the picture alone and copy its address.")
    if (response.length or 0) > MAX_BYTES:
        raise too_many_bytes()
    body = bytearray()
    while piece := response.read1(65536):
        body += piece
        if len(body) > MAX_BYTES:
            raise too_many_bytes()
    if response.length:
        raise http.client.IncompleteRead(b"", response.length)
    return bytes(body)


class _Reply(io.RawIOBase):
    """What a site sends, headers included, until the deadline, however slowly it drips."""

    def __init__(self, line: socket.socket, deadline: float) -> None:
        self._line = line
        self._deadline = deadline

    def makefile(self, _mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._line.settimeout(_time_left(self._deadline))
        return self._line.recv_into(buffer)


def _time_left(deadline: float) -> float:
    left = deadline - monotonic()
    if left <= 0:
        raise TimeoutError
    return left


def _escaped(address: bytes) -> str:
    return quote(address, safe="%/:?#[]@!$&'()*+,;=")


def _not_a_web_address() -> Refusal:
    return Refusal("not-a-web-address", "That is not a web address. Paste one that starts with https://.")


def _failed(reason: str) -> Refusal:
    return Refusal("picture-not-fetched", f"{reason} You can also save the picture and upload it.")
