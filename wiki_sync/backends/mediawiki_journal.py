"""MediaWiki's histories and feed.

A wiki that is restored from its backup gives out its page and revision numbers again. So a revision is
`page number:revision number:time:hash`.
"""

from collections.abc import Callable, Hashable, Iterator
from datetime import datetime
from functools import partial
from typing import Any

from wiki_sync.backends.journal import Entry, FeedJournal
from wiki_sync.backends.mediawiki_api import MediaWikiApi

RVPROP = "ids|timestamp|sha1"
"""What `revision` needs to have been asked for."""

_FILES = 6
Json = dict[str, Any]


def revision(page: Json, saved: Json) -> str:
    return f"{page['pageid']}:{saved['revid']}:{_seconds(saved['timestamp'])}:{saved.get('sha1', '')[:12]}"


def _agree(one: str, other: str) -> bool:
    """In all that both say: format 1 stored only the numbers, and a hidden revision has no hash."""
    return all(a == b for a, b in zip(one.split(":"), other.split(":"), strict=False) if a and b)


def _seconds(timestamp: str) -> int:
    return int(datetime.fromisoformat(timestamp).timestamp())


class MediaWikiJournal(FeedJournal):
    def __init__(self, api: MediaWikiApi, title_of: Callable[[str], str]) -> None:
        super().__init__()
        self._api, self._title_of = api, title_of

    def entries(self, page_id: str, rev: str | None) -> Iterator[Entry]:
        which = {"pageids": self.identity(rev)} if rev else {"titles": self._title_of(page_id)}
        for page, saved in self._revisions(**which, rvprop=f"{RVPROP}|user|comment", rvlimit=20):
            yield Entry(
                at=_seconds(saved["timestamp"]),
                made=partial(_agree, revision(page, saved)),
                author=saved.get("user"),
                comment=saved.get("comment", ""),
                by_our_account=saved.get("user") == self._api.site.username,
                text=partial(self._text, saved["revid"]),
            )

    def time_of(self, rev: str) -> int | None:
        """The revisions that format 1 stored have none."""
        fields = rev.split(":")
        return int(fields[2]) if len(fields) > 2 else None

    def identity(self, rev: str) -> str:
        return rev.partition(":")[0]

    def _revisions(self, **parameters: Any) -> Iterator[tuple[Json, Json]]:
        for part in self._api.query(prop="revisions", **parameters):
            for page in part.get("pages", ()):
                yield from ((page, saved) for saved in page.get("revisions", ()))

    def _text(self, number: int) -> str | None:
        for _, saved in self._revisions(revids=number, rvprop="content", rvslots="main"):
            if text := saved["slots"]["main"].get("content"):
                return f"{text}\n"  # As the backend reads it.
        return None

    def _clock(self) -> float:
        return _seconds(self._api.call("query", curtimestamp=1)["curtimestamp"])

    def _changes(self, since: int) -> dict[Hashable, Hashable]:
        """Moves and deletions are in it as log entries."""
        parts = self._api.query(list="recentchanges", rcend=since, rcprop="ids|timestamp", rclimit="max")
        return {
            (each["rcid"], each["timestamp"]): (each["revid"], _seconds(each["timestamp"]))
            for part in parts
            for each in part["recentchanges"]
        }

    def _pictures_changed(self, since: int) -> bool:
        reply = self._api.call("query", list="recentchanges", rcend=since, rcnamespace=_FILES, rclimit=1)
        return bool(reply["query"]["recentchanges"])

    def _name_in_feed(self, page_id: str, rev: str) -> Hashable:
        return int(rev.split(":")[1]), self.time_of(rev)
