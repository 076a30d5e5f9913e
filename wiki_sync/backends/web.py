"""HTTP for both wikis: bounded waits, failures in our own words, and no password ever sent onwards."""

import time
from functools import partial
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from wiki_sync.backends.agent import user_agent
from wiki_sync.backends.deadline import within_deadline
from wiki_sync.errors import (
    Blocked,
    Broken,
    Down,
    NoAccess,
    Refused,
    Slow,
    Throttled,
    Unreadable,
    WikiTrouble,
)

TIMEOUT = (5, 30)
"""Seconds to connect, and to wait for an answer."""
_LONGEST_QUIET = 24 * 3600
_UNTRUSTED = "The wiki's HTTPS certificate cannot be trusted. Check the address, or tell whoever runs it."
_NO_HTTPS = "No HTTPS connection can be made there. If the wiki's address starts with http://, type that too."
_WEB_PASSWORD = (
    "The web server asks for a password of its own, before the wiki's. "
    "Ask whoever runs it to let the wiki's API through without one."
)


class Web(requests.Session):
    """Follows no redirect: a 307 would repeat a login, password and all, wherever it points."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = user_agent()
        self._settings: dict[str, Any] = {}
        self._quiet: tuple[type[WikiTrouble], float] = (Throttled, 0.0)
        """Why the server asked to be left alone, and until when."""

    def merge_environment_settings(self, url: str | bytes | None, *given: Any, **named: Any) -> Any:
        """Looking for a proxy costs a fifth of a call, and we never give one of our own."""
        if (server := origin(str(url))) not in self._settings:
            self._settings[server] = super().merge_environment_settings(url, *given, **named)
        return self._settings[server]

    def fetch(self, method: str, url: str, **options: Any) -> requests.Response:
        """The answer, whatever its status, unless that says to come back later."""
        trouble, until = self._quiet
        if (left := until - time.monotonic()) > 0:
            raise trouble(retry_after=left)
        options |= {"timeout": TIMEOUT, "allow_redirects": False, "stream": True}
        send = partial(super().request, method, url, **options)
        try:
            response = within_deadline(send, TIMEOUT[1], sending=_size(options))
        except (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError) as error:
            raise Slow from error
        except requests.exceptions.SSLError as error:
            raise Down(_UNTRUSTED if "CERTIFICATE" in str(error).upper() else _NO_HTTPS) from error
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise Down from error
        if response.status_code in (429, 503):
            trouble, pause = Throttled if response.status_code == 429 else Down, _retry_after(response)
            self._quiet = (trouble, time.monotonic() + pause)
            raise trouble(retry_after=pause)
        return response

    def fetch_file(self, url: str, home: str) -> requests.Response:
        """Pictures are often kept on another server. It gets no cookie, and its being down stops no page."""
        if origin(url) == origin(home):
            return self.fetch("GET", url)
        try:
            with Web() as stranger:
                return stranger.fetch("GET", url)
        except WikiTrouble as error:
            raise Unreadable(
                f"The wiki keeps this picture at {origin(url)}, which does not answer."
            ) from error

    def request(self, method: str, url: str, **options: Any) -> requests.Response:  # type: ignore[override]
        """The answer of the wiki's API. The API's own refusal (401 or 403) is left to the caller."""
        response = self.fetch(method, url, **options)
        status = response.status_code
        if response.is_redirect:
            target = origin(urljoin(url, response.headers["Location"]))
            raise NoAccess(f"The wiki now sends visitors on to {target}. Connect again with its new address.")
        if refusal := hosts_refusal(response):
            raise refusal
        if status == 404:
            raise NoAccess("The wiki is no longer at this address. Connect again with its new address.")
        if status == 413:
            raise Refused("This is larger than the wiki's server takes. Ask whoever runs it to allow more.")
        if status == 504:
            raise Slow
        if status == 502:
            raise Down
        if status not in (200, 401, 403):
            raise Broken(detail=f"HTTP {status}")
        return response


def hosts_refusal(response: requests.Response) -> Blocked | None:
    """A refusal that is not in an API's format comes from the server or firewall in front of the wiki."""
    start = response.content[:200].lstrip()
    if response.status_code not in (401, 403) or start.startswith(b"{") or b"<methodResponse>" in start:
        return None
    return Blocked(_WEB_PASSWORD if "WWW-Authenticate" in response.headers else "")


def origin(url: str) -> str:
    """`https://host:port`, with the port only where it is not the usual one."""
    parts = urlsplit(url)
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower().removesuffix(usual_port)}"


def _retry_after(response: requests.Response) -> float:
    try:
        seconds = urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except urllib3.exceptions.InvalidHeader:
        return 0
    return min(seconds, _LONGEST_QUIET)


def _size(options: dict[str, Any]) -> int:
    """Roughly, of what is sent."""
    data, files = options.get("data") or b"", options.get("files") or {}
    fields = sum(len(str(value)) for value in data.values()) if isinstance(data, dict) else len(data)
    return fields + sum(len(content) for _, content in files.values())
