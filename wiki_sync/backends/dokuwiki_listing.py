"""Listing a DokuWiki's places. Tags and redirects are plugins' markup, so only a page's text tells them."""

import hashlib
import xmlrpc.client
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from xml.parsers.expat import ExpatError

from wiki_sync.backends.base import Page
from wiki_sync.backends.dokuwiki_api import NOT_A_REMOTE_USER, DokuWikiApi, Garbled, parse
from wiki_sync.errors import Broken, NoAccess, PageTrouble
from wiki_sync.markup.naming import LONGEST_REDIRECT, DokuWikiNaming
from wiki_sync.places.table import By, Place, WikiPage
from wiki_sync.places.titles import clean_id


def hashed(data: bytes) -> str:
    """As the listing has it: of the text after PHP's `trim`."""
    return hashlib.md5(data.strip(b" \t\n\r\0\x0b"), usedforsecurity=False).hexdigest()


BLANK = hashed(b"")
_ALL_LEVELS = 99
"""Not 0, for which a current DokuWiki lists its root from the search index, which misses pages."""


class DokuWikiListing:
    def __init__(
        self,
        api: DokuWikiApi,
        naming: DokuWikiNaming,
        fetch: Callable[[Sequence[WikiPage]], Mapping[str, Page]],
    ) -> None:
        self._api, self._naming, self._fetch = api, naming, fetch
        self._entries: dict[str, dict[bytes, WikiPage | None]] = {}
        self._short: set[str] = set()
        self._described = dict(naming.directory.known)
        self._described_fully = bool(naming.directory.places)

    def pages(self, places: Sequence[Place]) -> list[WikiPage]:
        places = [
            place for place in places if place.kind and (place.by is By.PAGE or place.prefix is not None)
        ]
        whole = {_namespace(place.prefix) for place in places if place.prefix is not None}
        found: dict[str, WikiPage] = {}
        for namespace in sorted(whole | {_namespace(place.name) for place in places if place.by is By.PAGE}):
            if not any(
                other != namespace and f"{namespace}:".startswith(f"{other}:".lstrip(":")) for other in whole
            ):
                depth = _ALL_LEVELS if namespace in whole else namespace.count(":") + 1 + bool(namespace)
                found |= {page.title: page for page in self._list(namespace, depth)}
        return [page for page in found.values() if any(place.holds(page) for place in places)]

    def describe(self, pages: list[WikiPage], *, fully: bool) -> list[WikiPage]:
        if fully and not self._described_fully:
            self._described = {}
        known, self._described_fully = self._described, fully
        changed = [page for page in pages if page.title not in known or known[page.title].rev != page.rev]
        wanted = {page.title: page for page in changed if fully or page.title in self._short}
        known |= {page.title: page for page in changed if page.title not in wanted}
        for title, page in self._fetch(list(wanted.values())).items():
            known[title] = self._naming.described(title, page.rev, page.text)
        # One that could not be read just now stays where it was.
        return [
            described
            if (described := known.get(page.title, page)).rev == page.rev
            else replace(described, rev=page.rev)
            for page in pages
        ]

    def _list(self, namespace: str, depth: int) -> list[WikiPage]:
        """Parsing XML is slow, so only the entries that differ from the last listing's are parsed."""
        response = self._api.reply("dokuwiki.getPagelist", namespace, {"depth": depth, "hash": True})
        if response.status_code == 403:
            raise NoAccess(NOT_A_REMOTE_USER)
        body = response.content
        head, *structs = body.split(b"<struct>")
        if not (structs and b"<array>" in head and body.rstrip().endswith(b"</methodResponse>")):
            with suppress(PageTrouble):
                if parse(response) == []:
                    return []
            raise Broken
        last = self._entries.get(namespace, {})
        entries = {struct: last[struct] if struct in last else self._entry(struct) for struct in structs}
        self._entries[namespace] = entries
        return [page for page in entries.values() if page]

    def _entry(self, struct: bytes) -> WikiPage | None:
        members = struct.partition(b"</struct>")[0]
        entry: Any
        try:
            (entry,), _ = xmlrpc.client.loads(b"<params><struct>%b</struct></params>" % members)
            title, version, digest = str(entry["id"]), int(entry["rev"]), entry["hash"]
            size = int(entry["size"])
        except (ExpatError, KeyError, ValueError) as error:
            raise Garbled from error
        (self._short.add if size <= LONGEST_REDIRECT else self._short.discard)(title)
        return (
            WikiPage(title, f"{version}:{digest}")
            if digest != BLANK and self._opens(title, version)
            else None
        )

    def _opens(self, title: str, version: int) -> bool:
        """The wiki cannot open an oddly named file either. What is odd goes by its settings."""
        if clean_id(title) == title:
            return True
        with suppress(PageTrouble):
            info = self._api.call("wiki.getPageInfo", title)
            return bool(info) and info["name"] == title and int(info["version"]) >= version
        return False


def _namespace(title: str) -> str:
    return title.rpartition(":")[0].strip(":").lower().replace(" ", "_")
