"""Find a wiki's kind and API from any of its addresses.

Nothing secret is sent here, but the answer decides where the password will go. So it is always on the server
that was typed, whatever a redirect or a page says; the only step allowed is from HTTP up to HTTPS.
"""

from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import requests

from wiki_sync.backends import Site
from wiki_sync.backends.dokuwiki_api import API_PATH
from wiki_sync.backends.web import Web, hosts_refusal, origin
from wiki_sync.errors import CannotConnect

_REDIRECTS = 8
_DEEPEST = 5
_VERSION_CALL = (
    "<?xml version='1.0'?><methodCall><methodName>dokuwiki.getXMLRPCAPIVersion</methodName></methodCall>"
)
_ASK_THE_HOST = (
    "Ask whoever runs it to allow that file. On a wiki farm, first set 'contact' in tablekeep.toml."
)
_EXAMPLE = (
    "Open the wiki in a browser and copy the address of any page, such as https://wiki.example.org/start."
)


def detect(url: str) -> Site:
    """Raises `CannotConnect` if there is no wiki, and `WikiTrouble` if nothing answers."""
    with Web() as web:
        url, response = _visit(web, _checked(url))
        for site in dict.fromkeys(_candidates(url, response)):
            if _answers(web, site):
                return site
    if "DokuWiki" in response.text:
        raise CannotConnect(f"The web server blocks DokuWiki's {API_PATH}. {_ASK_THE_HOST}")
    if "MediaWiki" in response.text:
        raise CannotConnect(f"The web server blocks MediaWiki's api.php. {_ASK_THE_HOST}")
    if refusal := hosts_refusal(response):
        raise refusal
    raise CannotConnect(f"No DokuWiki or MediaWiki answers at {origin(url)}. {_EXAMPLE}")


def _checked(url: str) -> str:
    url = url.strip()
    if "://" not in url:
        url = f"https://{url}"
    with suppress(ValueError):
        parts = urlsplit(url)
        if "@" in parts.netloc:
            raise CannotConnect(
                "Leave the user name and password out of the address. They are asked for separately."
            )
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and " " not in parts.netloc
        ):
            return url
    raise CannotConnect(f"That is not a web address. {_EXAMPLE}")


def _visit(web: Web, url: str) -> tuple[str, requests.Response]:
    for _ in range(_REDIRECTS):
        response = web.fetch("GET", url)
        if not response.is_redirect:
            return url, response
        target = urljoin(url, response.headers["Location"])
        if origin(target) not in (origin(url), origin(url).replace("http://", "https://")):
            # A wiki that is known by two names may send visitors to the other, and still answer here.
            if any(_answers(web, site) for site in _candidates(url, response)):
                return url, response
            raise CannotConnect(
                f"That address leads on to {origin(target)}. If your wiki is there, give that instead."
            )
        url = target
    raise CannotConnect(f"That address leads round in circles. {_EXAMPLE}")


class _Clues(HTMLParser):
    """Both wikis name their own scripts in every page's head."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.links: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("link", "script"):
            self.links += [value for name, value in attrs if name in ("href", "src") and value]


def _candidates(url: str, response: requests.Response) -> Iterator[Site]:
    home = origin(url)
    for link in _Clues(response.text[:100_000]).links:
        with suppress(ValueError):
            path = urlsplit(urljoin(url, link)).path
            if "/lib/exe/" in path:
                yield Site("dokuwiki", f"{home}{path.partition('/lib/exe/')[0]}/{API_PATH}")
            elif path.endswith(("/api.php", "/load.php")):
                yield Site("mediawiki", f"{home}{path.rpartition('/')[0]}/api.php")
    folders = [part for part in urlsplit(url).path.partition(".php")[0].split("/") if part][:_DEEPEST]
    for depth in range(len(folders), -1, -1):
        root = "/".join([home, *folders[:depth]])
        yield Site("dokuwiki", f"{root}/{API_PATH}")
        yield Site("mediawiki", f"{root}/api.php")
    yield Site("mediawiki", f"{home}/w/api.php")


def _answers(web: Web, site: Site) -> bool:
    """A refusal in the API's own format counts: the wiki may be private, or its API switched off."""
    if site.kind == "dokuwiki":
        response = web.fetch("POST", site.api_url, data=_VERSION_CALL, headers={"Content-Type": "text/xml"})
        return b"<methodResponse>" in response.content[:200]
    response = web.fetch(
        "GET", site.api_url, params={"action": "query", "meta": "siteinfo", "format": "json"}
    )
    return response.content.startswith(b"{") and (
        b'"MediaWiki' in response.content or b"readapidenied" in response.content
    )
