"""A limit on a whole request. The HTTP library limits only the wait for each byte, which a trickle meets."""

import io
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing, suppress

import requests
from urllib3 import HTTPResponse

from wiki_sync.errors import Broken, Slow

SLOWEST = 10_000
"""Bytes a second. Each byte that is carried earns time at this rate, so large pictures get through."""
LARGEST_REPLY = 100_000_000


def within_deadline(send: Callable[[], requests.Response], seconds: float, sending: int) -> requests.Response:
    """Send a streamed request and read its reply, in a thread that can be walked away from."""
    reply = _Reply(send)
    start = time.monotonic()
    threading.Thread(target=reply.read, name="wiki-request", daemon=True).start()
    while not reply.whole.done():
        left = start + seconds + (sending + reply.received) / SLOWEST - time.monotonic()
        if left <= 0:
            reply.abandon()
            raise Slow
        wait([reply.whole], left)
    return reply.whole.result()


class _Reply:
    def __init__(self, send: Callable[[], requests.Response]) -> None:
        self.whole: Future[requests.Response] = Future()
        self.received = 0
        self._send = send
        self._response: requests.Response | None = None
        self._abandoned = False

    def read(self) -> None:
        try:
            self._response = response = self._send()
            with closing(response.raw):
                response.raw = self._body(response)
            self.whole.set_result(response)
        except BaseException as error:
            self.whole.set_exception(error)

    def abandon(self) -> None:
        self._abandoned = True
        if self._response is not None and isinstance(stream := self._response.raw, HTTPResponse):
            with suppress(OSError, RuntimeError, ValueError):  # It has just ended.
                stream.shutdown()

    def _body(self, response: requests.Response) -> io.BytesIO:
        body = io.BytesIO()
        if self._abandoned:
            raise Slow
        for chunk in response.raw.stream(16_384, decode_content=True):
            self.received += body.write(chunk)
            if self.received > LARGEST_REPLY:
                raise Broken(detail=f"more than {LARGEST_REPLY // 10**6} MB in one reply")
        body.seek(0)
        return body
