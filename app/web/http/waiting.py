"""The held request by which every open screen hears of a change."""

import threading
import time

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.web.http.visit import Visit, json_reply, route

blueprint = Blueprint("waiting", __name__)
MOST_WAITING = 120
"""Each takes one of the server's threads. It has these to spare, so that no move waits for one."""
LONGEST_WAIT = 50
"""Seconds. Proxies hang up on a request that is silent for a minute."""
stopping = threading.Event()
_places = threading.BoundedSemaphore(MOST_WAITING)


@route(blueprint, "/poll", right=Right.READ, api=True)
def poll(visit: Visit) -> ResponseReturnValue:
    """204 while the campaign is still at `version`, and otherwise its new version.

    With `wait`, the reply is held for up to that many seconds, until something changes.
    """
    record, version, deadline = visit.campaign.record, request.args.get("version"), _deadline()
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    if _places.acquire(blocking=False):  # With none free the reply comes at once, and the screen asks again.
        try:
            while (left := deadline - time.monotonic()) > 0 and not (stopping.is_set() or gone()):
                if record.await_change(version, min(left, 1)):
                    break
        finally:
            _places.release()
    return ("", 204) if record.version == version else json_reply({"version": record.version})


def _deadline() -> float:
    seconds = request.args.get("wait", type=float) if request.args.get("wait") else 0
    if seconds is None or not seconds >= 0:
        raise Refusal("input", "For “wait”, write a number of seconds, such as 25.", field="wait")
    return time.monotonic() + min(seconds, LONGEST_WAIT)
