"""The server's log, on standard error. Sign-in and invite links are cut short in it, whoever logs them."""

import logging
import re
from urllib.parse import quote

from flask import Response, request

log = logging.getLogger("app.requests")
_LINK = re.compile(r"(/host/|/join/[^/\s]+/)\S+")


class _WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _LINK.sub(r"\1...", super().format(record))


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutTokens("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    log.setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A moment's queue is no news.


def log_request(response: Response) -> Response:
    """The query is left out, since the GM searches for secrets."""
    log.info("%s %s %s %d", request.remote_addr, request.method, quote(request.path), response.status_code)
    return response
