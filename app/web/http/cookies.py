"""The signed cookie. A phone sends the same one every second, so its signature is checked once."""

from functools import lru_cache
from typing import Any

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature


class Cookies(SecureCookieSessionInterface):
    """Sessions share the values inside them, so replace one rather than change it in place."""

    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        lifetime = int(app.permanent_session_lifetime.total_seconds())

        @lru_cache(maxsize=1024)
        def contents(cookie: str) -> Any:
            return serializer.loads(cookie, max_age=lifetime)

        self._contents = contents

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        cookie = request.cookies.get(self.get_cookie_name(app))
        try:
            return self.session_class(self._contents(cookie) if cookie else None)
        except BadSignature:
            return self.session_class()
