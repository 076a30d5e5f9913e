"""What a wiki tells of its own past: each page's history, and the feed of recent changes."""

import re
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from wiki_sync.derived.marks import REFRESH, UPKEEP

_SIGNATURE = re.compile(r"\s*\(Tablekeep [0-9a-f]+\)$")
_OVERLAP = 30  # Seconds by which a change can be late in the feed.


@dataclass(frozen=True, slots=True)
class Entry:
    """One save in a page's history."""

    at: int
    """By the wiki's clock, in seconds since the epoch."""
    made: Callable[[str], bool]
    """Whether this save made that revision."""
    author: str | None
    comment: str
    by_our_account: bool
    text: Callable[[], str | None]
    """Asks the wiki. None for a deletion."""
    logged: bool = True
    """False for a file that was changed on the wiki's disk, which the history may forget."""

    @property
    def signed(self) -> bool:
        """Some Tablekeep saved it, or somebody who copied its signature."""
        return bool(_SIGNATURE.search(self.comment))

    @property
    def ours(self) -> bool:
        return self.signed and self.by_our_account

    @property
    def is_upkeep(self) -> bool:
        return self.signed and self.comment.startswith(UPKEEP)

    @property
    def is_refresh(self) -> bool:
        """It left the page's own text as it was."""
        return self.signed and self.summary == REFRESH

    @property
    def summary(self) -> str:
        return _SIGNATURE.sub("", self.comment)


class Journal:
    """This one knows nothing, which is all that a folder can say."""

    def entries(self, page_id: str, rev: str | None) -> Iterator[Entry]:
        """Newest first. `rev` is the page's present revision, if it has one."""
        return iter(())

    def time_of(self, rev: str) -> int | None:
        return None

    def identity(self, rev: str) -> str | None:
        """What stays the same when a page is moved. A restored wiki gives it out a second time."""
        return None

    def has_news(self) -> bool:
        """Whether somebody else may have changed a page since this was last asked."""
        return True

    def vouch(self) -> bool:
        """Let the next listing ask only about the pages that the feed has named, if it can."""
        return False

    def has_picture_news(self, seconds: float) -> bool:
        """Whether a picture may have been replaced or deleted in the last so many seconds."""
        return True

    def saved(self, page_id: str, rev: str) -> None:
        """We made this revision, so it is no news."""


class FeedJournal(Journal):
    """A journal with a feed. That misses changes made on the wiki's disk or in its database."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()
        self._own: set[Hashable] = set()
        self._since: float | None = None
        self._asked_at = 0.0

    def has_news(self) -> bool:
        now, since = time.time(), self._since
        if since is None:
            self._since = since = self._clock() - _OVERLAP
            self._asked_at, self._seen = now, set(self._changes(int(since)))
            return True
        changes = self._changes(int(since))
        news = any(own not in self._own for change, own in changes.items() if change not in self._seen)
        self._seen, self._own = set(changes), self._own.intersection(changes.values())
        if not 0 <= now - self._asked_at < _OVERLAP:  # Asking the time at every look would double the calls.
            self._since, self._asked_at = self._clock() - _OVERLAP, now
        return news

    def has_picture_news(self, seconds: float) -> bool:
        return self._pictures_changed(int(self._clock() - seconds - _OVERLAP))

    def saved(self, page_id: str, rev: str) -> None:
        self._own.add(self._name_in_feed(page_id, rev))

    def _clock(self) -> float:
        raise NotImplementedError

    def _changes(self, since: int) -> dict[Hashable, Hashable]:
        """Each change, with the name that it would have if it were ours."""
        raise NotImplementedError

    def _pictures_changed(self, since: int) -> bool:
        raise NotImplementedError

    def _name_in_feed(self, page_id: str, rev: str) -> Hashable:
        raise NotImplementedError
