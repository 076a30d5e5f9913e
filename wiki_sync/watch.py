"""When the wiki must be listed. That is dear on a large one, so its feed of changes is asked first."""

import time
from collections.abc import Callable

from wiki_sync.errors import Broken, PageTrouble

_SOONEST_CHECK = 60
_CHECK_PER_ITEM = 6
"""Seconds between full checks, for each page or picture. So their traffic is the same at any size."""


class Watch:
    def __init__(self) -> None:
        self._check_at, self._doubts = 0.0, 0

    def is_due(self, has_news: Callable[[], bool]) -> bool:
        """True again and again, until `checked` says that a listing has been received in full."""
        try:
            if has_news():
                self.doubt()
        except (PageTrouble, Broken):  # A wiki without a feed is listed.
            self.doubt()
        return not self.is_sure

    @property
    def is_sure(self) -> bool:
        """Whether the last listing and the feed since then can be gone by."""
        return time.monotonic() < self._check_at

    def doubt(self) -> int:
        self._check_at, self._doubts = 0.0, self._doubts + 1
        return self._doubts

    def checked(self, items: int, doubts: int) -> None:
        """A doubt that came up while the wiki was being listed still stands."""
        if doubts == self._doubts:
            self._check_at = time.monotonic() + max(_SOONEST_CHECK, _CHECK_PER_ITEM * items)
