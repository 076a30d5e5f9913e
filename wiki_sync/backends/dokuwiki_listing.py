"""Listing a DokuWiki's places. Tags and redirects are plugins' markup, so only a page's text tells them."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from wiki_sync.backends.base import Page
from wiki_sync.backends.dokuwiki_api import NOT_A_REMOTE_USER, DokuWikiApi
from wiki_sync.errors import Broken, Forbidden, NoAccess, PageTrouble
from wiki_sync.markup.naming import LONGEST_REDIRECT, DokuWikiNaming
from wiki_sync.places.table import By, Place, WikiPage
from wiki_sync.places.titles import clean_id


def hashed(data: bytes) -> str:
    """As the listing has it: of the text after PHP's `trim`."""
    return hashlib.md5(data.strip(b" \t\n\r\0\x0b"), usedforsecurity=False).hexdigest()


BLANK = hashed(b"")
_ALL_LEVELS = 99
"""Not 0, for which a current DokuWiki lists its root from the search index, which misses pages."""
_FEW = 5
_LISTED_PER_ASKED = 40
"""Listing so many pages costs the wiki as much as being asked about one."""
Pages = dict[str, WikiPage]


class DokuWikiListing:
    def __init__(
        self,
        api: DokuWikiApi,
        naming: DokuWikiNaming,
        fetch: Callable[[Sequence[WikiPage]], Mapping[str, Page]],
    ) -> None:
        self._api, self._naming, self._fetch = api, naming, fetch
        self._last: tuple[list[Place], Pages] | None = None
        self._short: set[str] = set()
        self._described = dict(naming.directory.known)
        self._described_fully = bool(naming.directory.places)

    def pages(self, places: Sequence[Place], changed: Collection[str] | None) -> list[WikiPage]:
        """A listing makes the wiki read every file, so it is spared one if only a few have `changed`."""
        places = [
            place for place in places if place.kind and (place.by is By.PAGE or place.prefix is not None)
        ]
        last, self._last = self._last, None
        found = self._amended(*last, changed) if last and last[0] == places and changed is not None else None
        self._last = places, found or self._listed(places)
        return list(self._last[1].values())

    def _amended(self, places: list[Place], pages: Pages, changed: Collection[str]) -> Pages | None:
        titles = [title for title in changed if any(place.holds(WikiPage(title)) for place in places)]
        if len(titles) > max(_FEW, len(pages) // _LISTED_PER_ASKED):
            return None
        asked = {title: page for title in titles if (page := self._ask_about(title))}
        return pages | asked if len(asked) == len(titles) else None

    def _listed(self, places: list[Place]) -> Pages:
        whole = {_namespace(place.prefix) for place in places if place.prefix is not None}
        found: Pages = {}
        for namespace in sorted(whole | {_namespace(place.name) for place in places if place.by is By.PAGE}):
            if not any(
                other != namespace and f"{namespace}:".startswith(f"{other}:".lstrip(":")) for other in whole
            ):
                depth = _ALL_LEVELS if namespace in whole else namespace.count(":") + 1 + bool(namespace)
                found |= {page.title: page for page in self._list(namespace, depth)}
        return {title: page for title, page in found.items() if any(place.holds(page) for place in places)}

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

    def _list(self, namespace: str, depth: int) -> Iterator[WikiPage]:
        try:
            entries = self._api.call("dokuwiki.getPagelist", namespace, {"depth": depth, "hash": True})
            listed = [(str(e["id"]), int(e["rev"]), e["hash"], int(e["size"])) for e in entries]
        except Forbidden:
            raise NoAccess(NOT_A_REMOTE_USER) from None
        except (PageTrouble, KeyError, TypeError, ValueError) as error:
            raise Broken from error
        for title, version, digest, size in listed:
            if digest != BLANK and self._opens(title, version):
                yield self._entry(title, version, digest, size)

    def _ask_about(self, title: str) -> WikiPage | None:
        """None for a page that is gone or cannot be read, which only a listing tells apart."""
        with suppress(PageTrouble):
            info, data = self._api.call("wiki.getPageInfo", title), self._api.export(title)
            if info and data and hashed(data) != BLANK:
                return self._entry(title, int(info["version"]), hashed(data), len(data))
        return None

    def _entry(self, title: str, version: int, digest: str, size: int) -> WikiPage:
        (self._short.add if size <= LONGEST_REDIRECT else self._short.discard)(title)
        return WikiPage(title, f"{version}:{digest}")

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
