"""What stands in front of a wiki: firewalls, limits on requests, and lines that trickle."""

import email.utils
import re
import socketserver
import threading
import time
from contextlib import suppress

import pytest
import responses

from tests.wiki_sync.sync.test_failures import URLS, backend_of
from wiki_sync.backends import agent
from wiki_sync.backends.diagnose import diagnose
from wiki_sync.backends.web import Web
from wiki_sync.errors import Blocked, Broken, Down, Slow, Throttled
from wiki_sync.loop import Pace

PAGE = "<html><h1>Not now</h1></html>"
both_kinds = pytest.mark.parametrize("kind", URLS)


@pytest.fixture
def host():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:

        def answer_everything(status, **headers):
            for method in ("GET", "POST"):
                mock.add(method, re.compile(r"https://wiki\.test/.*"), PAGE, status=status, headers=headers)
            return mock.calls

        yield answer_everything


@pytest.mark.parametrize(
    ("status", "headers", "cause"),
    [
        (403, {}, "firewall"),
        (429, {}, "too many requests"),
        (401, {"WWW-Authenticate": "Basic"}, "a password of its own"),
    ],
)
def test_the_doctor_names_a_hosts_refusal(host, status, headers, cause):
    host(status, **headers)
    (check,) = diagnose("https://wiki.test/start", "ann", "secret", "camp")
    assert (check.ok, cause in check.message) == (False, True)


@both_kinds
def test_a_hosts_refusal_is_not_taken_for_the_wikis(host, kind):
    host(403)
    with pytest.raises(Blocked):
        backend_of(kind).listing()


@both_kinds
@pytest.mark.parametrize(("status", "error"), [(429, Throttled), (503, Down)])
@pytest.mark.parametrize("as_date", [False, True])
def test_nothing_is_asked_until_retry_after_has_passed(host, kind, status, error, as_date, monkeypatch):
    when = email.utils.formatdate(time.time() + 600, usegmt=True) if as_date else "600"
    calls, backend = host(status, **{"Retry-After": when}), backend_of(kind)
    for _ in range(3):
        with pytest.raises(error) as raised:
            backend.listing()
    assert (len(calls), 500 < Pace().pause(0, 1, raised.value) <= 600) == (1, True)
    now = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + 601)
    with pytest.raises(error):
        backend.listing()
    assert len(calls) == 2


@both_kinds
def test_every_request_names_the_version_and_the_contact(host, kind, monkeypatch):
    monkeypatch.setattr(agent, "_contact", "ann@example.org")
    calls = host(429, **{"Retry-After": "soon"})
    with pytest.raises(Throttled):
        backend_of(kind).listing()
    assert re.fullmatch(r"Tablekeep/\d[\w.]+ \(ann@example\.org\)", calls[0].request.headers["User-Agent"])


@pytest.fixture
def serve():
    """A server that begins a reply, and then repeats some bytes for as long as anybody listens."""
    over, hung_up = threading.Event(), threading.Event()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            start, again, pause = server.script
            self.request.recv(10_000)
            with suppress(OSError):
                self.request.sendall(b"HTTP/1.1 200 OK\r\n" + start)
                while not over.wait(pause):
                    self.request.sendall(again)
            hung_up.set()

    def start(*script):
        server.script = script
        return f"http://127.0.0.1:{server.server_address[1]}/", hung_up

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield start
        over.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("start", "again"),
    [
        (b"Content-Length: 999999\r\n\r\n", b"x"),
        (b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\nx\r\n"),
        (b"X-Header: ", b"x"),
    ],
)
def test_a_reply_that_trickles_is_given_up_on(serve, monkeypatch, start, again):
    monkeypatch.setattr("wiki_sync.backends.web.TIMEOUT", (5, 0.3))
    url, hung_up = serve(start, again, 0.02)
    with Web() as web, pytest.raises(Slow):
        web.fetch("GET", url)
    assert start.startswith(b"X-Header") or hung_up.wait(10)


def test_a_reply_without_end_is_cut_off(serve, monkeypatch):
    monkeypatch.setattr("wiki_sync.backends.deadline.LARGEST_REPLY", 1_000_000)
    url, _ = serve(b"\r\n", b"x" * 50_000, 0)
    with Web() as web, pytest.raises(Broken, match="more than 1 MB"):
        web.fetch("GET", url)
