"""Asking a wiki how it shows a page. Each renderer has a connection of its own, beside the sync's."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from wiki_sync.backends.dokuwiki_api import DokuWikiApi
from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.derived.marks import HEADING, MARK
from wiki_sync.errors import Unreadable

_INCLUDES = re.compile(r"\{\{(?!tag>)\w+>")
_OUR_HEADING = re.compile(rf"<h2[^<>]*>(?:<a [^<>]*>)?{HEADING}<")


class Rendered(NamedTuple):
    html: str
    """Not to be trusted."""
    missing: frozenset[str] = frozenset()
    """The templates that it asks for and the wiki lacks."""


class Renderer(ABC):
    @abstractmethod
    def render(self, title: str, text: str) -> Rendered:
        """Raises `WikiTrouble` or `PageTrouble`."""

    @abstractmethod
    def close(self) -> None: ...


class DokuWikiRenderer(Renderer):
    """DokuWiki renders only a whole page, and only as it is saved."""

    def __init__(self, api_url: str, user: str, password: str) -> None:
        self._visitor, self._member = DokuWikiApi(api_url), DokuWikiApi(api_url, user, password)

    def render(self, title: str, text: str) -> Rendered:
        if _INCLUDES.search(text):
            return self._as_visitor(title)
        if html := self._member.call("wiki.getPageHTML", title):
            return Rendered(_underived(html))
        raise Unreadable

    def _as_visitor(self, title: str) -> Rendered:
        """A plugin may pull in other pages, and our account may read some that the players may not."""
        url, query = f"{self._visitor.root}doku.php", {"id": title, "do": "export_xhtmlbody"}
        reply = self._visitor.web.fetch("GET", url, params=query)
        # A refusal comes as a whole page, in the wiki's template.
        if reply.status_code != 200 or b"<html" in reply.content[:1000]:
            raise Unreadable
        return Rendered(_underived(reply.content.decode(errors="replace")))

    def close(self) -> None:
        self._visitor.web.close()
        self._member.web.close()


def _underived(html: str) -> str:
    """Each piece of derived text ends with the paragraph that has its mark."""
    for mark in reversed(list(MARK.finditer(html))):
        start, end = html.rfind("<p>", 0, mark.start()), html.find("</p>", mark.start())
        if 0 <= start < end:
            headings = [found.start() for found in _OUR_HEADING.finditer(html, 0, start)]
            html = html[: headings[-1] if headings and mark[1] != "1" else start] + html[end + len("</p>") :]
    return html


class MediaWikiRenderer(Renderer):
    """MediaWiki renders any text, as if it stood on the page."""

    def __init__(self, api_url: str, user: str, password: str) -> None:
        self._api = MediaWikiApi(api_url, user, password)

    def render(self, title: str, text: str) -> Rendered:
        bare = dict.fromkeys(("disableeditsection", "disablelimitreport", "disabletoc"), 1)
        asked = {"title": title, "text": text, "contentmodel": "wikitext", "prop": "text|templates", **bare}
        parsed = self._api.call("parse", None, **asked)["parse"]
        missing = (each["title"] for each in parsed.get("templates", ()) if not each.get("exists"))
        return Rendered(parsed["text"], frozenset(title.partition(":")[2] for title in missing))

    def close(self) -> None:
        self._api.web.close()


def renderer_for(kind: str, api_url: str, user: str, password: str) -> Renderer:
    return (DokuWikiRenderer if kind == "dokuwiki" else MediaWikiRenderer)(api_url, user, password)
