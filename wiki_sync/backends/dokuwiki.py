"""DokuWiki, which has no compare-and-swap and tells revisions apart by whole seconds.

So a save takes the page's lock, checks the text, waits for a fresh second, and afterwards looks in the
history for an edit that slipped in between. A revision is `time:hash`.
"""

import time
import xmlrpc.client
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any
from urllib.parse import quote

from wiki_sync.backends.base import (
    LARGEST_PICTURE,
    Arrival,
    Edit,
    Page,
    Rights,
    Wiki,
    decode,
    needs_upload,
    same_text,
)
from wiki_sync.backends.dokuwiki_api import DokuWikiApi, Garbled
from wiki_sync.backends.dokuwiki_journal import DokuWikiJournal
from wiki_sync.backends.dokuwiki_listing import BLANK, DokuWikiListing, hashed
from wiki_sync.backends.dokuwiki_readers import DokuWikiReaders
from wiki_sync.errors import (
    Broken,
    Forbidden,
    Locked,
    PageTrouble,
    PictureElsewhere,
    PictureTooBig,
    Refused,
    Slow,
    Spam,
    Stale,
    SyncError,
    Unreadable,
)
from wiki_sync.markup.naming import DokuWikiNaming
from wiki_sync.places.table import Place, WikiPage
from wiki_sync.places.titles import SiteWords

_EDIT, _CREATE, _UPLOAD = 2, 4, 8
_READERS = 4
_SAME_SECOND = (
    "Somebody saved this page on the wiki in the very second that Tablekeep did, and DokuWiki kept only "
    "Tablekeep's version. Ask whoever was editing it to make their change again."
)
_NOT_KEPT = (
    "The wiki said that it had saved the page, but did not. The page's name may be too long, or the wiki's "
    "data folder full or read-only: ask whoever runs it."
)
_NO_EXPORT = "The wiki's API cannot send this page. Edit it on the wiki and remove any invisible characters."


def _split(rev: str | None) -> tuple[int, str]:
    version, _, digest = (rev or f"0:{BLANK}").partition(":")
    return int(version), digest


class DokuWiki(Wiki):
    dialect = "dokuwiki"

    journal: DokuWikiJournal
    readers: DokuWikiReaders

    def __init__(self, api_url: str, naming: DokuWikiNaming, user: str, password: str) -> None:
        super().__init__(naming)
        self.address = f"{api_url}#{naming.titles.campaign}"
        self._api = DokuWikiApi(api_url, user, password)
        self._listing = DokuWikiListing(self._api, naming, self.fetch_ahead)
        self._useslash: bool | None = None
        self.readers = DokuWikiReaders(self._api, user, naming.title)
        self.journal = DokuWikiJournal(self._api, naming.title, self._text)

    def log_in(self) -> None:
        self._api.log_in()

    def rights(self) -> Rights:
        return Rights(
            edit=self._level(self.naming.title("start")) >= _CREATE,
            upload=self._level(self.naming.media("picture.png")) >= _UPLOAD,
        )

    def pages(self, places: Sequence[Place], known: Collection[str] = ()) -> list[WikiPage]:
        return self._listing.pages(places, self.journal.take_named())

    def describe(self, pages: list[WikiPage], *, fully: bool) -> list[WikiPage]:
        return self._listing.describe(pages, fully=fully)

    def site_words(self, pages: Sequence[WikiPage]) -> SiteWords:
        """The API tells no settings, but only with `useslash` is a page also found by slashes."""
        if self._useslash is None and (page := next((each for each in pages if ":" in each.title), None)):
            with suppress(PageTrouble):
                self._useslash = self._version(page.title.replace(":", "/")) >= _split(page.rev)[0]
        site = self.naming.site
        return site if self._useslash is None else replace(site, useslash=self._useslash)

    def fetch(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        def read_one(title: str) -> Page | PageTrouble | None:
            rev = revisions[title]
            digest, public = _split(rev)[1], self.readers.public_texts.get(title)
            try:
                text = (
                    decode(public)
                    if public and hashed(public) == digest
                    else self._text(title, digest=digest)
                )
            except PageTrouble as trouble:
                return trouble
            return None if text is None else Page(text, rev)

        titles = list(revisions)
        pages = list(map(read_one, titles[:1]))  # Alone, in case it has to log in.
        with ThreadPoolExecutor(_READERS) as readers:
            pages += readers.map(read_one, titles[1:])
        return {title: page for title, page in zip(titles, pages, strict=True) if page}

    def _text(self, title: str, *, digest: str | None = None, version: int | None = None) -> str | None:
        """None unless it has the hash: a missing page reads as a template, and one being saved as empty."""
        try:
            text = self._api.call("wiki.getPageVersion", title, version or "")
        except Garbled:
            text = None
        if isinstance(text, str) and digest in (None, hashed(text.encode())):
            return text
        data = self._api.export(title, version)
        if data is None and text is None:
            raise Unreadable(_NO_EXPORT)
        return decode(data) if data is not None and digest in (None, hashed(data)) else None

    def write(self, edit: Edit) -> Arrival:
        title = self.naming.title(edit.page_id)
        with self._lock(title):
            self._await_fresh_second(title, edit.expected)
            # As base64, because XML cannot carry the control characters that a browser can save.
            text = xmlrpc.client.Binary((edit.text or "").encode())
            options = {"sum": edit.comment, "minor": edit.minor}
            if self._api.call("wiki.putPage", title, text, options) is not True:
                self._take_lock(title)  # 2022 gives no reason, and a simultaneous locker may have won.
                raise Spam
        arrival = self.arrival(edit)
        if arrival is None:
            if self._version(title) != _split(edit.expected)[0]:
                raise Stale  # Somebody's save in the same second replaced ours.
            raise Refused(_NOT_KEPT)
        return arrival

    def _take_lock(self, title: str) -> list[str]:
        locks = self._api.call("dokuwiki.setLocks", {"lock": [title], "unlock": []})
        if not isinstance(locks, dict):
            raise Broken
        if not locks["locked"]:
            raise Locked if self._level(title) >= _EDIT else Forbidden
        return list(locks["locked"])

    @contextmanager
    def _lock(self, title: str) -> Iterator[None]:
        locked = self._take_lock(title)
        try:
            if locked != [title]:  # The wiki would save some other page.
                raise Refused(f"DokuWiki cannot have a page called {title}. Use letters, digits and hyphens.")
            yield
        finally:
            with suppress(SyncError):  # The lock runs out by itself, and the first error matters more.
                self._api.call("dokuwiki.setLocks", {"lock": [], "unlock": [title]})

    def _await_fresh_second(self, title: str, expected: str | None) -> None:
        """Check that the page is as expected, at a time when saving will not destroy its last revision."""
        expected_version, digest = _split(expected)
        while True:
            version = self._version(title)
            if expected and version != expected_version:
                raise Stale
            if version and self._text(title, digest=digest) is None:
                raise Stale
            if not version and self._level(title) < _CREATE:
                raise Forbidden
            last_change = version or next((entry["version"] for entry in self.journal.log(title)), 0)
            if last_change != self._api.call("dokuwiki.getTime"):
                return
            time.sleep(0.2)

    def arrival(self, edit: Edit) -> Arrival | None:
        title = self.naming.title(edit.page_id)
        since = _split(edit.expected)[0]
        for entry, earlier in pairwise(chain(self.journal.log(title), [None])):
            if entry is None or entry["version"] <= since:
                break
            if earlier and earlier["version"] == entry["version"]:
                # Both entries show one of the two summaries, and only the later text survives.
                page = self._page_of(title, entry)
                if same_text(page.text if page else None, edit.text):
                    return Arrival(page, warning=_SAME_SECOND)
                if edit.signature in str(entry["sum"]):
                    break
            elif edit.signature in str(entry["sum"]):
                return self._arrived(
                    title, entry, earlier if earlier and earlier["version"] > since else None
                )
        return None

    def _arrived(self, title: str, ours: dict[str, Any], crossed: dict[str, Any] | None) -> Arrival:
        page = self._page_of(title, ours)
        if page is None and ours["type"] != "D":
            raise Slow  # The revision is still being written.
        if crossed and (theirs := self._page_of(title, crossed)):
            return Arrival(page, theirs.text, crossed["user"] or None)
        return Arrival(page)

    def _page_of(self, title: str, entry: dict[str, Any]) -> Page | None:
        if entry["type"] == "D":
            return None
        text = self._text(title, version=entry["version"])
        return Page(text, f"{entry['version']}:{hashed(text.encode())}") if text and text.strip() else None

    def _version(self, title: str) -> int:
        info = self._api.call("wiki.getPageInfo", title)
        return int(info["version"]) if info else 0

    def _level(self, title: str) -> int:
        return int(self._api.call("wiki.aclCheck", title) or 0)

    def upload(self, name: str, data: bytes) -> None:
        media = self.naming.media(name)
        if not needs_upload(data, self.download(name)):
            return
        if self.naming.is_guest(name):
            raise PictureElsewhere(media)
        if not self._api.call("wiki.putAttachment", media, xmlrpc.client.Binary(data), {"ow": False}):
            if self._level(media) < _UPLOAD:
                raise Forbidden
            raise Refused("The wiki would not take this picture. Every DokuWiki takes JPEG and PNG.")

    def download(self, name: str) -> bytes | None:
        media = self.naming.media(name)
        info = self._api.call("wiki.getAttachmentInfo", media)
        if not info or not info["size"]:
            return None
        if info["size"] > LARGEST_PICTURE:
            raise PictureTooBig
        picture = self._api.call("wiki.getAttachment", media)
        return picture.data if isinstance(picture, xmlrpc.client.Binary) else None

    def picture_sizes(self, names: Collection[str] = ()) -> dict[str, int]:
        guests = (self.naming.media(name) for name in names if self.naming.is_guest(name))
        depths = {media.rpartition(":")[0]: media.count(":") + 1 for media in guests}
        return {
            self.naming.file(each["id"]): int(each["size"])
            for namespace, depth in (depths | {self.naming.media_prefix[:-1]: 0}).items()
            for each in self._api.call("wiki.getAttachments", namespace, {"depth": depth}) or ()
        }

    def url_of(self, title: str) -> str:
        return f"{self._api.root}doku.php?id={quote(title, safe=':')}"

    def close(self) -> None:
        self._api.web.close()
