"""Rewriting the pages whose derived text is out of date, when nothing else wants the wiki."""

import math
import time
from collections import deque
from collections.abc import Callable

from wiki_sync.derived.marks import digest
from wiki_sync.derived.retitling import Retitling
from wiki_sync.errors import Broken, Locked, PageTrouble, RateLimited, Stale
from wiki_sync.replica import Replica, Run
from wiki_sync.rows import Row, Status
from wiki_sync.sending import Sender

_MOST_REWRITES = 2
"""Of a page with the same bytes. After that, whoever keeps changing them has their way."""
_READ_AT_ONCE = 50
_FEW = 50
_PAUSE = 60


class Refresher:
    def __init__(self, replica: Replica, sender: Sender) -> None:
        self._store, self._backend = replica.store, replica.backend
        self._sender, self.deriver = sender, replica.backend.deriver
        self._round_for: float | None = None
        self._due: dict[str, None] = {}
        self._later: dict[str, None] = {}
        self._rewrites: dict[str, tuple[bytes, int]] = {}
        self._saved_at: deque[float] = deque(maxlen=1_000)
        self._resume_at = 0.0
        self._retitling = Retitling(self._store, self._backend)
        self._rate: tuple[float, float] | None = None

    def is_due(self, quiet: float) -> bool:
        """Whether there is anything to look at, and play has paused for so many seconds."""
        now, changed_at = time.monotonic(), self.deriver.changed_at
        if now < max(changed_at + quiet, self._resume_at):
            return False
        return bool(changed_at != self._round_for or self._due or self._later or self._backend.shown)

    def remember(self, more_than: int = _FEW) -> None:
        """Store what the wiki was seen to show. What a crash loses of it is only read again."""
        if len(shown := self._backend.shown) > more_than:
            with self._store.database.transaction():
                while shown:
                    page_id, seen = shown.popitem()
                    self._store.set_shown(page_id, *seen)
                    self._due[page_id] = None

    def refresh(self, run: Run, receive: Callable[[], None]) -> None:
        """It makes way for any real change, and leaves half of the account's rate to those."""
        self.remember(0)
        if self._round_for != (changed_at := self.deriver.changed_at):
            self._round_for, self._due = changed_at, dict.fromkeys(self.deriver.begin())
            self._retitling = Retitling(self._store, self._backend)
        self._due, self._later, self._resume_at = self._due | self._later, {}, 0.0
        self._rate = None
        try:
            # First, or each page would be refreshed once for every page that it links to.
            if not self._retitling.carry_on(run, receive):
                return
            for page_id in run.each("Refreshing derived text", list(self._due)):
                if Status.SAVED in self._store.counts():
                    return
                self._see_to(page_id)
                del self._due[page_id]
                time.sleep(0)  # Let a waiting request have the lock.
            if self._later and not run.unfinished:
                self._resume_at = time.monotonic() + _PAUSE
            elif not run.unfinished:
                self.deriver.end()
        except RateLimited as limit:
            self._resume_at = time.monotonic() + (limit.retry_after or _PAUSE)
        finally:
            self.remember(0)

    def _see_to(self, page_id: str) -> None:
        try:
            if not self._refresh(page_id):
                self._later[page_id] = None
        except (Stale, Locked, Broken):
            self._later[page_id] = None
        except PageTrouble:  # Such as a protected page, which does without. Nobody need be told.
            return

    def _refresh(self, page_id: str) -> bool:
        if self._store.row(page_id).status is not Status.SYNCED:
            return False
        self.deriver.tend(page_id)
        row = self._store.row(page_id)
        if row.status is Status.SYNCED:
            if row.base_text is None:
                return True
            wanted = digest(self._backend.dressed(page_id, row.base_text))
            last, count = self._rewrites.get(page_id, (b"", 0))
            count = count if last == wanted else 0
            if count >= _MOST_REWRITES or wanted == self._shown(row):
                return True
            self._keep_to_the_rate()
            self._sender.refresh(page_id)
            self._rewrites[page_id] = (wanted, count + 1)
        else:
            try:
                self._sender.refresh(page_id)
            except (Stale, RateLimited, PageTrouble):
                self.deriver.take_back(page_id)
                raise
            self._keep_to_the_rate()
        return True

    def _shown(self, row: Row) -> bytes:
        if (found := self._store.shown(row.id)) is None:
            unknown = self._store.never_shown(_READ_AT_ONCE) | {row.id: row.base_rev or ""}
            self._backend.read(unknown)
            self.remember(0)
            found = self._store.shown(row.id)
        if found is None:
            raise Stale
        return found

    def _keep_to_the_rate(self) -> None:
        edits, seconds = self._rate = self._rate or self._backend.rate()
        now = time.monotonic()
        recent = [at for at in self._saved_at if now - at < seconds]
        if math.isfinite(edits) and len(recent) >= max(1, edits // 2):
            raise RateLimited(retry_after=recent[0] + seconds - now)
        self._saved_at.append(now)
