"""HTTP for both wikis: bounded waits, failures in our own words, and no password ever sent onwards."""

from typing import Any
from urllib.parse import urljoin, urlsplit

import requests

from wiki_sync.errors import Broken, Down, NoAccess, RateLimited, Refused, Slow, Unreadable

TIMEOUT = (5, 30)
"""Seconds to connect, and to wait for an answer."""
_UNTRUSTED = "The wiki's HTTPS certificate cannot be trusted. Check the address, or tell whoever runs it."
_NO_HTTPS = "No HTTPS connection can be made there. If the wiki's address starts with http://, type that too."


class Web(requests.Session):
    """Follows no redirect: a 307 would repeat a login, password and all, wherever it points."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = "Tablekeep"

    def fetch(self, method: str, url: str, **options: Any) -> requests.Response:
        """The answer, whatever its status."""
        try:
            return super().request(method, url, **{**options, "timeout": TIMEOUT, "allow_redirects": False})
        except requests.ReadTimeout as error:
            raise Slow from error
        except requests.exceptions.SSLError as error:
            raise Down(_UNTRUSTED if "CERTIFICATE" in str(error).upper() else _NO_HTTPS) from error
        except requests.RequestException as error:
            raise Down from error

    def fetch_file(self, url: str, home: str) -> requests.Response:
        """Pictures are often kept on another server. It gets no cookie, and its being down stops no page."""
        if origin(url) == origin(home):
            return self.fetch("GET", url)
        try:
            with Web() as stranger:
                return stranger.fetch("GET", url)
        except (Down, Slow) as error:
            raise Unreadable(
                f"The wiki keeps this picture at {origin(url)}, which does not answer."
            ) from error

    def request(self, method: str, url: str, **options: Any) -> requests.Response:  # type: ignore[override]
        """The answer of the wiki's API. A refusal (401 or 403) is left to the caller."""
        response = self.fetch(method, url, **options)
        status = response.status_code
        if response.is_redirect:
            target = origin(urljoin(url, response.headers["Location"]))
            raise NoAccess(f"The wiki now sends visitors on to {target}. Connect again with its new address.")
        if status == 404:
            raise NoAccess("The wiki is no longer at this address. Connect again with its new address.")
        if status == 413:
            raise Refused("This is larger than the wiki's server takes. Ask whoever runs it to allow more.")
        if status == 429:
            raise RateLimited
        if status == 504:
            raise Slow
        if status in (502, 503):
            raise Down
        if status not in (200, 401, 403):
            raise Broken(detail=f"HTTP {status}")
        return response


def origin(url: str) -> str:
    """`https://host:port`, with the port only where it is not the usual one."""
    parts = urlsplit(url)
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower().removesuffix(usual_port)}"
