"""What every request must pass before any view sees it, and the headers that every reply carries."""

import logging
import math
import re
import threading
import time
from collections import Counter
from typing import Any

import flask
from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from flask_wtf.csrf import CSRFError
from pydantic_core import from_json
from werkzeug.exceptions import (
    BadRequest,
    MisdirectedRequest,
    RequestEntityTooLarge,
    RequestURITooLarge,
    TooManyRequests,
)

from app.settings import Settings
from app.web.http import auth
from app.web.screens.record.pictures import MOST_UPLOAD_BYTES

log = logging.getLogger(__name__)

MOST_BODY_BYTES = 4_000_000
MOST_FORM_PARTS = 5_000
LONGEST_ADDRESS = 8_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HTTPS_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Strict-Transport-Security": "max-age=31536000",
}
# Names that nobody can register. A stranger's site can point any other name at this machine (DNS rebinding).
_LOCAL_HOST = re.compile(
    r"([\d.]+|\[[\da-f:.]+\]|[\w-]+|[\w.-]+\.(localhost|local|lan|internal|home\.arpa))(:\d+)?", re.I
)


class Request(flask.Request):
    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        """The standard library's parser follows nesting until the stack runs out, and this one does not."""
        try:
            return from_json(self.get_data(), allow_inf_nan=False)
        except ValueError as error:
            raise BadRequest(f"The body is not JSON that Tablekeep can read: {error}.") from None


class Throttle:
    """Counts each address's requests, and starts afresh every minute."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._counts = Counter[str]()
        self._ends = 0.0
        self._lock = threading.Lock()

    def admit(self, address: str, now: float) -> None:
        with self._lock:
            if now >= self._ends:
                self._counts.clear()
                self._ends = now + 60
            self._counts[address] += 1
            excess, wait = self._counts[address] - self._per_minute, math.ceil(self._ends - now)
        if excess == 1:
            log.warning("%s has reached requests_per_minute, and is refused for %d s.", address, wait)
        if excess > 0:
            message = f"An address may make {self._per_minute:,} requests a minute. Try again in {wait} s."
            raise TooManyRequests(message, retry_after=wait)


def install(app: Flask, settings: Settings) -> None:
    app.request_class = Request
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BODY_BYTES,
        MAX_FORM_PARTS=MOST_FORM_PARTS,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_SSL_STRICT=False,  # It needs the Referer header, which people turn off.
        WTF_CSRF_TIME_LIMIT=None,  # A phone may keep a form open all evening.
    )
    csrf, throttle = CSRFProtect(app), Throttle(settings.requests_per_minute)
    headers = _HEADERS | _HTTPS_HEADERS if settings.https else _HEADERS
    our_name = settings.url.host if settings.url else None

    @app.before_request
    def check() -> None:
        throttle.admit(request.remote_addr or "", time.monotonic())
        _check_address(our_name)
        auth.forget_signed_out()
        if request.method == "POST":
            _check_size()
            # A token is judged by itself, and no other site can make a browser send one.
            if auth.bearer_token() is None:
                _check_sender(csrf)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in headers.items():
            response.headers.setdefault(name, value)
        holds_token = "token" in (request.view_args or ())
        response.headers.add("Referrer-Policy", "no-referrer" if holds_token else "same-origin")
        if "Cache-Control" not in response.headers:
            response.headers.add("Cache-Control", "no-store")
        return response


def _check_address(our_name: str | None) -> None:
    host = request.environ.get("HTTP_HOST", "localhost")
    if len(host) > 260 or not (_LOCAL_HOST.fullmatch(host) or host.lower().partition(":")[0] == our_name):
        raise MisdirectedRequest(
            "Tablekeep does not answer to this name. If it is yours, put its address in the setting “url”."
        )
    if len(request.path) + len(request.query_string) > LONGEST_ADDRESS:
        raise RequestURITooLarge(f"An address may have {LONGEST_ADDRESS:,} characters.")


def _check_size() -> None:
    with_files = request.mimetype == "multipart/form-data" and not request.path.startswith("/api/")
    most = MOST_UPLOAD_BYTES if with_files or request.endpoint == "pictures.upload" else MOST_BODY_BYTES
    request.max_content_length = most
    if (request.content_length or 0) > most:
        raise RequestEntityTooLarge


def _check_sender(csrf: CSRFProtect) -> None:
    if request.path.startswith("/api/") and not flask.session:
        raise auth.SignedOut("Send your token in the header “Authorization: Bearer”.")
    # Another port or subdomain counts as the same site, and gets the cookie sent along.
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise CSRFError
    csrf.protect()
