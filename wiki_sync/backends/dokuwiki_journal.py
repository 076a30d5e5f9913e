"""DokuWiki's histories and feed. It tells a page's revisions apart by their second."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, Protocol

from wiki_sync.backends.dokuwiki_api import DokuWikiApi
from wiki_sync.backends.journal import Entry, FeedJournal

_DISK = "127.0.0.1"  # With no user, this is how DokuWiki logs a file that was changed behind its back.


class Reader(Protocol):
    def __call__(self, title: str, *, version: int | None = None) -> str | None: ...


class DokuWikiJournal(FeedJournal):
    def __init__(self, api: DokuWikiApi, title_of: Callable[[str], str], read: Reader) -> None:
        super().__init__()
        self._api, self._title_of, self._read = api, title_of, read
        self._named: set[str] = set()
        self._vouched = False

    def vouch(self) -> bool:
        self._vouched = True
        return True

    def take_named(self) -> set[str] | None:
        """For a listing: the titles that have changed since the last, or None if any may have."""
        named = self._named if self._vouched else None
        self._named, self._vouched = set(), False
        return named

    def log(self, title: str) -> Iterator[dict[str, Any]]:
        """The history as the wiki sends it, newest first."""
        skip, before = 0, float("inf")
        while True:
            entries = self._api.call("wiki.getPageVersions", title, skip) or []
            skip += len(entries)
            entries = [entry for entry in entries if entry["version"] < before]
            if not entries:
                return
            yield from entries
            before = entries[-1]["version"]

    def entries(self, page_id: str, rev: str | None) -> Iterator[Entry]:
        title = self._title_of(page_id)
        for each in self.log(title):
            user = str(each["user"] or "")
            yield Entry(
                at=each["version"],
                made=partial(self._is_of, each["version"]),
                author=user or None,
                comment=str(each["sum"] or ""),
                by_our_account=self._is_us(user),
                text=partial(self._text, title, each),
                logged=bool(user) or each["ip"] != _DISK,
            )

    def time_of(self, rev: str) -> int | None:
        return int(version) if (version := rev.partition(":")[0]).isdecimal() else None

    def _is_of(self, version: int, rev: str) -> bool:
        return self.time_of(rev) == version

    def _text(self, title: str, entry: dict[str, Any]) -> str | None:
        return None if entry["type"] == "D" else self._read(title, version=entry["version"]) or None

    def _is_us(self, user: str) -> bool:
        return user.casefold() == self._api.user.casefold()

    def _clock(self) -> float:
        return float(self._api.call("dokuwiki.getTime"))

    def _changes(self, since: int) -> dict[Hashable, Hashable]:
        changes: dict[Hashable, Hashable] = {}
        for each in self._api.call("wiki.getRecentChanges", since) or ():
            name, author = (str(each["name"]), each["version"]), str(each["author"])
            changes[name, author, each["size"]] = name if self._is_us(author) else None
            if (name, author, each["size"]) not in self._seen:
                self._named.add(name[0])
        return changes

    def _pictures_changed(self, since: int) -> bool:
        return bool(self._api.call("wiki.getRecentMediaChanges", since))

    def _name_in_feed(self, page_id: str, rev: str) -> Hashable:
        return self._title_of(page_id), self.time_of(rev)
