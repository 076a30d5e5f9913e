"""The held request by which every open screen hears of a change."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.web.http.visit import Visit, json_reply, route

blueprint = Blueprint("waiting", __name__)
MOST_WAITING = 120
"""Each takes one of the server's threads."""
LONGEST_WAIT = 50
"""Seconds. Proxies hang up on a request that is silent for a minute."""


class Room:
    """Counts the requests that wait, and has the server add a thread for each, so that no move lacks one."""

    def __init__(self) -> None:
        self.closing = False
        self.make_room: Callable[[int], None] = lambda waiting: None
        """Called with each new greatest number."""
        self._lock = threading.Lock()
        self._waiting = self._most = 0

    @contextmanager
    def place(self) -> Iterator[bool]:
        """Whether there is one."""
        with self._lock:
            self._waiting += 1
            if self._most < self._waiting <= MOST_WAITING:
                self._most = self._waiting
                self.make_room(self._most)
            admitted = self._waiting <= MOST_WAITING
        try:
            yield admitted
        finally:
            with self._lock:
                self._waiting -= 1


ROOM = Room()


@route(blueprint, "/poll", right=Right.READ, api=True)
def poll(visit: Visit) -> ResponseReturnValue:
    """204 while the campaign is still at `version`, and otherwise its new version.

    With `wait`, the reply is held for up to that many seconds, until something changes.
    """
    record, version, deadline = visit.campaign.record, request.args.get("version"), _deadline()
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    with ROOM.place() as admitted:  # With none free the reply comes at once, and the screen asks again.
        while admitted and (left := deadline - time.monotonic()) > 0 and not (ROOM.closing or gone()):
            if record.await_change(version, min(left, 1)):
                break
    return ("", 204) if record.version == version else json_reply({"version": record.version})


def _deadline() -> float:
    seconds = request.args.get("wait", type=float) if request.args.get("wait") else 0
    if seconds is None or not seconds >= 0:
        raise Refusal("input", "For “wait”, write a number of seconds, such as 25.", field="wait")
    return time.monotonic() + min(seconds, LONGEST_WAIT)
