"""The name service, the sockets and the clock are all stand-ins: nothing here opens a connection."""

import io
import socket
import ssl
import threading
from types import SimpleNamespace

import pytest

from app.campaign.pictures import fetching
from app.campaign.pictures.fetching import fetch_picture
from app.rules.refusal import Refusal

PUBLIC = "93.184.216.34"
OK = b"HTTP/1.1 200 OK\r\n"
PICTURE = OK + b"Content-Length: 6\r\n\r\npixels"


class Internet:
    """Gives its answers and replies in order, and repeats the last of each."""

    def __init__(self):
        self.answers = [[PUBLIC]]
        self.replies = [PICTURE]
        self.unreachable = []
        self.connected = []
        self.certified = []
        self.sent = b""
        self.now = 0
        self.seconds_a_byte = 0
        self.open = False

    def getaddrinfo(self, host, port, **_):
        return [(0, 0, 0, "", (address, 0)) for address in take(self.answers)]

    def create_connection(self, address, timeout):
        if address[0] in self.unreachable:
            raise OSError("no route")
        self.connected.append(address)
        self.reply, self.open = io.BytesIO(take(self.replies)), True
        return self

    def wrap_socket(self, line, server_hostname):
        self.certified.append(server_hostname)
        return line

    def sendall(self, data):
        self.sent += data

    def settimeout(self, seconds):
        assert 0 < seconds <= 20

    def recv_into(self, buffer):
        self.now += self.seconds_a_byte
        return self.reply.readinto(memoryview(buffer)[: 1 if self.seconds_a_byte else None])

    def close(self):
        self.open = False


def take(queue):
    return queue.pop(0) if len(queue) > 1 else queue[0]


@pytest.fixture(autouse=True)
def net(monkeypatch):
    net = Internet()
    stand_in = SimpleNamespace(
        getaddrinfo=lambda *arguments, **options: net.getaddrinfo(*arguments, **options),
        create_connection=net.create_connection,
        socket=Internet,
        SOCK_STREAM=socket.SOCK_STREAM,
    )
    monkeypatch.setattr(fetching, "socket", stand_in)
    monkeypatch.setattr(fetching, "monotonic", lambda: net.now)
    monkeypatch.setattr(ssl, "create_default_context", lambda cafile: net)
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("a real socket was opened"))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("a real name was looked up"))
    yield net
    assert not net.open


def redirect(location):
    return f"HTTP/1.1 302 Found\r\nLocation: {location}\r\n\r\n".encode()


def refusal(url="https://art.example/a.jpg"):
    with pytest.raises(Refusal) as raised:
        fetch_picture(url)
    return raised.value


def test_a_picture_comes_from_the_checked_address_under_the_sites_own_name(net, monkeypatch):
    monkeypatch.setenv("https_proxy", "http://proxy.example:3128")
    assert fetch_picture(" https://bücher.example/old map é.jpg?w=1%202#top\n") == b"pixels"
    assert (net.connected, net.certified) == ([(PUBLIC, 443)], ["xn--bcher-kva.example"])
    assert net.sent.startswith(
        b"GET /old%20map%20%C3%A9.jpg?w=1%202 HTTP/1.1\r\nHost: xn--bcher-kva.example\r\n"
    )


@pytest.mark.parametrize(
    "reply", [OK + b"\r\npixels", OK + b"Transfer-Encoding: chunked\r\n\r\n2\r\npi\r\n4\r\nxels\r\n0\r\n\r\n"]
)
def test_a_reply_need_not_state_its_length(net, reply):
    net.replies = [reply]
    assert fetch_picture("http://art.example/a.jpg") == b"pixels"


@pytest.mark.parametrize(
    "address",
    [
        *["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.9", "169.254.7.7", "100.64.0.9"],
        *["192.0.0.77", "224.0.1.9", "255.255.255.255", "::", "::1", "fe80::9%eth0", "fd12::9", "fec0::9"],
        *["ff0e::9", "::ffff:127.0.0.1", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::", "2001::9"],
    ],
)
def test_a_host_with_any_address_off_the_public_internet_is_never_connected_to(net, address):
    net.answers = [[PUBLIC, address]]
    assert refusal().rule == "private-address"
    assert net.connected == []


@pytest.mark.parametrize("address", ["2606:2800:220:1::9", f"64:ff9b::{PUBLIC}"])
def test_public_ipv6_addresses_work(net, address):
    net.answers = [[address]]
    assert fetch_picture("http://art.example/a.jpg") == b"pixels"


def test_a_name_that_changes_its_address_after_the_check_gains_nothing(net):
    net.answers = [[PUBLIC], ["10.1.2.3"]]
    fetch_picture("http://art.example/a.jpg")
    assert net.connected == [(PUBLIC, 80)]


def test_a_redirect_is_checked_like_the_first_address(net):
    net.answers, net.replies = [[PUBLIC], ["10.1.2.3"]], [redirect("/again"), PICTURE]
    assert refusal().rule == "private-address"
    assert net.connected == [(PUBLIC, 443)]


def test_redirects_are_followed_but_not_for_ever(net):
    net.replies = [redirect("../é.jpg"), PICTURE, redirect("/loop")]
    assert fetch_picture("http://art.example:8080/a/b/c.jpg") == b"pixels"
    assert b"GET /a/%C3%A9.jpg HTTP/1.1\r\nHost: art.example:8080\r\n" in net.sent
    assert refusal().message.startswith("That address keeps leading to another.")
    assert len(net.connected) == 2 + 6


@pytest.mark.parametrize(
    "url", ["", "a.jpg", "file:///a.jpg", "ftp://art.example/a", "http://", "http://a:b/", "http://a b/"]
)
def test_only_web_addresses_are_fetched(net, url):
    assert refusal(url).rule == "not-a-web-address"
    assert net.connected == []


def test_the_next_address_is_tried_when_one_is_out_of_reach(net):
    net.answers, net.unreachable = [["2606:2800:220:1::9", PUBLIC]], ["2606:2800:220:1::9"]
    assert fetch_picture("http://art.example/a.jpg") == b"pixels"
    net.unreachable.append(PUBLIC)
    assert refusal().message.startswith("That site could not be reached")


@pytest.mark.parametrize(
    ("reply", "start"),
    [
        (b"HTTP/1.1 403 No\r\n\r\n", "That site would not hand the picture over (error 403)."),
        (OK + b"Content-Type: text/html\r\n\r\n<p>", "That is the address of a page."),
        (PICTURE[:-1], "That site could not be reached, or broke off."),
        (b"gibberish\r\n", "That site could not be reached, or broke off."),
        (redirect("file:///a.jpg"), "That is not a web address."),
        (OK + b"Content-Length: 64000001\r\n\r\n", "That file is over 64 MB."),
    ],
)
def test_a_reply_that_is_no_picture_is_explained(net, reply, start):
    net.replies = [reply]
    assert refusal().message.startswith(start)


def test_a_bad_certificate_is_explained(net):
    def reject(line, server_hostname):
        raise ssl.SSLCertVerificationError

    net.wrap_socket = reject
    assert refusal().message.startswith("No secure connection could be made")


def test_an_endless_reply_is_cut_off_at_the_limit(net, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 1000)
    net.replies = [OK + b"\r\n" + bytes(1_000_000)]
    assert refusal().rule == "picture-too-large"
    assert net.reply.tell() < 100_000


@pytest.mark.parametrize(
    "reply",
    [OK + b"X: " + b"x" * 999, OK + b"\r\n" + bytes(999), redirect("/next")],
    ids=["headers", "body", "redirects"],
)
def test_a_slow_drip_ends_at_the_deadline(net, reply):
    net.replies, net.seconds_a_byte = [reply], 0.25
    assert refusal().message.startswith("That site took more than 20 seconds.")
    assert net.now == 20


def test_a_lookup_that_hangs_ends_at_the_deadline(net, monkeypatch):
    released = threading.Event()
    net.getaddrinfo = lambda *_, **__: released.wait(5)
    monkeypatch.setattr(fetching, "MAX_SECONDS", 0.01)
    assert refusal().message.startswith("That site took more than")
    released.set()
