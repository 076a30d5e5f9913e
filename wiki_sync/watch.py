"""When the wiki must be listed. That reads every page there, so its feed of changes is asked first."""

import time

from wiki_sync.backends.journal import Journal
from wiki_sync.errors import Broken, PageTrouble

_SOONEST_CHECK = 60
_CHECK_PER_PAGE = 4
"""Seconds between full checks, for each page. So their traffic is the same at any size."""


class Watch:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._check_at, self._doubts = 0.0, 0

    def is_due(self) -> bool:
        """True again and again, until `checked` says that a listing has been received in full."""
        try:
            if self._journal.has_news():
                self.doubt()
        except (PageTrouble, Broken):  # A wiki without a feed is listed.
            self.doubt()
        return time.monotonic() >= self._check_at

    def doubt(self) -> int:
        self._check_at, self._doubts = 0.0, self._doubts + 1
        return self._doubts

    def checked(self, pages: int, doubts: int) -> None:
        """A doubt that came up while the wiki was being listed still stands."""
        if doubts == self._doubts:
            self._check_at = time.monotonic() + max(_SOONEST_CHECK, _CHECK_PER_PAGE * pages)
