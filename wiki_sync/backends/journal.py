"""What a wiki tells of its own past: each page's history, and the feed of recent changes."""

import re
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from wiki_sync.derived.marks import REFRESH, UPKEEP

_SIGNATURE = re.compile(r"\s*\(Tablekeep [0-9a-f]+\)$")
_USUAL_DELAY, _OVERLAP = 4, 30  # Seconds by which a change is late in the feed: usually, and at worst.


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
        self._clock_was: float | None = None
        self._clock_asked_at = self._looked_at = 0.0

    def has_news(self) -> bool:
        """Only now and then does it reach far back, since the wiki sends again all that it is asked for."""
        now, clock_was = time.time(), self._clock_was
        if clock_was is not None and 0 <= now - self._clock_asked_at < _OVERLAP:
            changes = self._changes(int(clock_was + self._looked_at - self._clock_asked_at - _USUAL_DELAY))
            news = self._are_news(changes)
            self._seen.update(changes)
        else:
            clock = self._clock()
            changes = self._changes(int((clock_was or clock) - _OVERLAP))
            news = clock_was is None or self._are_news(changes)
            self._seen, self._own = set(changes), self._own.intersection(changes.values())
            self._clock_was, self._clock_asked_at = clock, now
        self._looked_at = now
        return news

    def _are_news(self, changes: dict[Hashable, Hashable]) -> bool:
        return any(own not in self._own for change, own in changes.items() if change not in self._seen)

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
