"""DokuWiki, which has no compare-and-swap and tells revisions apart by whole seconds.

So a save takes the page's lock, checks the text, waits for a fresh second, and afterwards looks in the
history for an edit that slipped in between. A revision is `time:hash`.
"""

import hashlib
import time
import xmlrpc.client
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, pairwise
from typing import Any
from urllib.parse import quote
from xml.parsers.expat import ExpatError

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
from wiki_sync.backends.dokuwiki_api import NOT_A_REMOTE_USER, DokuWikiApi, Garbled, parse
from wiki_sync.errors import (
    Broken,
    Forbidden,
    Locked,
    NoAccess,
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


def _hash(data: bytes) -> str:
    """As the listing has it: of the text after PHP's `trim`."""
    return hashlib.md5(data.strip(b" \t\n\r\0\x0b"), usedforsecurity=False).hexdigest()


_BLANK = _hash(b"")


def _split(rev: str | None) -> tuple[int, str]:
    version, _, digest = (rev or f"0:{_BLANK}").partition(":")
    return int(version), digest


class DokuWiki(Wiki):
    dialect = "dokuwiki"

    def __init__(self, api_url: str, campaign: str, user: str, password: str) -> None:
        self.address = f"{api_url}#{campaign}"
        self._api = DokuWikiApi(api_url, user, password)
        self._naming = DokuWikiNaming(campaign)
        self._entries: dict[bytes, tuple[str | None, str]] = {}

    def log_in(self) -> None:
        self._api.log_in()

    def rights(self) -> Rights:
        return Rights(
            edit=self._level(self._naming.title("start")) >= _CREATE,
            upload=self._level(self._naming.media("picture.png")) >= _UPLOAD,
        )

    def listing(self) -> dict[str, str]:
        """Parsing XML is slow, so only the entries that differ from the last listing's are parsed."""
        response = self._api.reply(
            "dokuwiki.getPagelist", self._naming.prefix[:-1], {"depth": 0, "hash": True}
        )
        if response.status_code == 403:
            raise NoAccess(NOT_A_REMOTE_USER)
        body = response.content
        head, *structs = body.split(b"<struct>")
        if not (structs and b"<array>" in head and body.rstrip().endswith(b"</methodResponse>")):
            with suppress(PageTrouble):
                if parse(response) == []:
                    return {}
            raise Broken
        self._entries = {struct: self._entries.get(struct) or self._entry(struct) for struct in structs}
        return {page_id: rev for page_id, rev in self._entries.values() if page_id}

    def _entry(self, struct: bytes) -> tuple[str | None, str]:
        members = struct.partition(b"</struct>")[0]
        entry: Any
        try:
            (entry,), _ = xmlrpc.client.loads(b"<params><struct>%b</struct></params>" % members)
            title, rev = str(entry["id"]), f"{int(entry['rev'])}:{entry['hash']}"
        except (ExpatError, KeyError, ValueError) as error:
            raise Garbled from error
        page_id = self._naming.page_id(title)
        # A file whose name is no clean id cannot be opened on the wiki either.
        usable = page_id and self._naming.title(page_id) == title and entry["hash"] != _BLANK
        return page_id if usable else None, rev

    def read(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        def read_one(page_id: str) -> Page | PageTrouble | None:
            rev = revisions[page_id]
            try:
                text = self._text(self._naming.title(page_id), digest=_split(rev)[1])
            except PageTrouble as trouble:
                return trouble
            return None if text is None else Page(text, rev)

        page_ids = list(revisions)
        pages = list(map(read_one, page_ids[:1]))  # Alone, in case it has to log in.
        with ThreadPoolExecutor(_READERS) as readers:
            pages += readers.map(read_one, page_ids[1:])
        return {page_id: page for page_id, page in zip(page_ids, pages, strict=True) if page}

    def _text(self, title: str, *, digest: str | None = None, version: int | None = None) -> str | None:
        """None unless it has the hash: a missing page reads as a template, and one being saved as empty."""
        try:
            text = self._api.call("wiki.getPageVersion", title, version or "")
        except Garbled:
            text = None
        if isinstance(text, str) and digest in (None, _hash(text.encode())):
            return text
        data = self._api.export(title, version)
        if data is None and text is None:
            raise Unreadable(_NO_EXPORT)
        return decode(data) if data is not None and digest in (None, _hash(data)) else None

    def write(self, edit: Edit) -> Arrival:
        title = self._naming.title(edit.page_id)
        with self._lock(title):
            self._await_fresh_second(title, edit.expected)
            # As base64, because XML cannot carry the control characters that a browser can save.
            text = xmlrpc.client.Binary((edit.text or "").encode())
            if self._api.call("wiki.putPage", title, text, {"sum": edit.comment, "minor": False}) is not True:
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
            last_change = version or next((entry["version"] for entry in self._history(title)), 0)
            if last_change != self._api.call("dokuwiki.getTime"):
                return
            time.sleep(0.2)

    def arrival(self, edit: Edit) -> Arrival | None:
        title = self._naming.title(edit.page_id)
        since = _split(edit.expected)[0]
        for entry, earlier in pairwise(chain(self._history(title), [None])):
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
        return Page(text, f"{entry['version']}:{_hash(text.encode())}") if text and text.strip() else None

    def _history(self, title: str) -> Iterator[dict[str, Any]]:
        """Newest first."""
        skip, before = 0, float("inf")
        while True:
            entries = self._api.call("wiki.getPageVersions", title, skip) or []
            skip += len(entries)
            entries = [entry for entry in entries if entry["version"] < before]
            if not entries:
                return
            yield from entries
            before = entries[-1]["version"]

    def _version(self, title: str) -> int:
        info = self._api.call("wiki.getPageInfo", title)
        return int(info["version"]) if info else 0

    def _level(self, title: str) -> int:
        return int(self._api.call("wiki.aclCheck", title) or 0)

    def upload(self, name: str, data: bytes) -> None:
        media = self._naming.media(name)
        if not needs_upload(data, self.download(name)):
            return
        if self._naming.is_guest(name):
            raise PictureElsewhere(media)
        if not self._api.call("wiki.putAttachment", media, xmlrpc.client.Binary(data), {"ow": False}):
            if self._level(media) < _UPLOAD:
                raise Forbidden
            raise Refused("The wiki would not take this picture. Every DokuWiki takes JPEG and PNG.")

    def download(self, name: str) -> bytes | None:
        media = self._naming.media(name)
        info = self._api.call("wiki.getAttachmentInfo", media)
        if not info or not info["size"]:
            return None
        if info["size"] > LARGEST_PICTURE:
            raise PictureTooBig
        picture = self._api.call("wiki.getAttachment", media)
        return picture.data if isinstance(picture, xmlrpc.client.Binary) else None

    def picture_sizes(self) -> dict[str, int]:
        found = self._api.call("wiki.getAttachments", self._naming.media_prefix[:-1], {"depth": 0})
        return {self._naming.file(each["id"]): int(each["size"]) for each in found or ()}

    def url(self, page_id: str) -> str:
        return f"{self._api.root}doku.php?id={quote(self._naming.title(page_id), safe=':')}"

    def author(self, page_id: str, rev: str) -> str | None:
        info = self._api.call("wiki.getPageInfoVersion", self._naming.title(page_id), _split(rev)[0])
        author = info.get("author") if info else None
        return str(author) if author else None

    def close(self) -> None:
        self._api.web.close()
