"""The background thread that keeps one campaign in step with its wiki."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from wiki_sync.errors import Halted, LoginRefused, MassVanishing, RateLimited, WikiTrouble
from wiki_sync.replica import Progress, Run
from wiki_sync.sync import Report, Syncer

log = logging.getLogger(__name__)

_UNEXPECTED = (
    "Syncing ran into a fault in Tablekeep. Everything is saved here; the server's log has the details."
)


@dataclass(frozen=True)
class Pace:
    """Seconds."""

    playing: float = 2.0
    idle: float = 300.0
    attention: float = 60.0
    """How long after the last look people still count as playing."""
    debounce: float = 0.2
    """Between a save here and its sending, in which the screens that show it are served."""
    quiet: float = 180.0
    """With no change to any page, after which play has paused and derived text is refreshed."""

    def pause(self, unwatched: float, failures: int, trouble: Exception | None) -> float:
        """How long to leave the wiki alone."""
        if isinstance(trouble, LoginRefused):
            return self.idle  # Wikis lock an account that keeps trying.
        pause = self.playing if unwatched < self.attention else min(self.idle, unwatched / 4)
        if isinstance(trouble, WikiTrouble):
            pause = max(pause, trouble.retry_after)
        if trouble:
            longest = self.playing * 8
            pause = max(pause, longest if isinstance(trouble, RateLimited) else 0)
            pause = max(pause, min(longest, self.playing * 2 ** min(failures - 1, 8)))
        return pause


class SyncLoop:
    """`on_cycle` is called, outside any lock, when pages' states or the trouble may have changed."""

    def __init__(
        self, syncer: Syncer, on_cycle: Callable[[], None] | None = None, pace: Pace | None = None
    ) -> None:
        self.syncer = syncer
        self.trouble: str | None = None
        """Why nothing gets through at present, in words."""
        self.last_synced: float | None = None
        """When the wiki was last compared with the store, in seconds since the epoch."""
        self._on_cycle, self._pace = on_cycle, pace or Pace()
        self._thread = threading.Thread(target=self._run, name="sync", daemon=True)
        self._wake, self._stopping = threading.Event(), threading.Event()
        self._nudged = False
        self._watched_at = time.monotonic()
        self._looked_at = float("-inf")
        self._error: Exception | None = None
        self._failures = 0
        self._shown: object = None

    @property
    def vanishing(self) -> bool:
        """Whether the trouble is that many pages have gone, which only a person can accept."""
        return isinstance(self._error, MassVanishing)

    def start(self) -> None:
        self._thread.start()

    def stop(self, timeout: float | None = 2.0) -> bool:
        """False if a call to a slow wiki is still under way. Leaving then is as safe as a crash."""
        self._stopping.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(timeout)
        return not self._thread.is_alive()

    def nudge(self) -> None:
        """Something was saved here."""
        self._nudged, self._watched_at = True, time.monotonic()
        self._wake.set()

    def look_again(self) -> None:
        """List the wiki at once, whatever its feed says."""
        self.syncer.watch.doubt()
        self._looked_at = float("-inf")
        self._wake.set()

    def touch(self) -> None:
        """Somebody is looking at the campaign."""
        before, self._watched_at = self._watched_at, time.monotonic()
        if self._watched_at - before >= self._pace.attention:
            self._wake.set()

    def sync_now(self, progress: Progress | None = None, *, accept_vanishing: bool = False) -> Report:
        """Sync in the caller's thread, stuck pages and pictures included."""
        self.syncer.store.retry()
        report = self.syncer.sync_once(progress, accept_vanishing=accept_vanishing)
        self._shown = None  # Screens say that a sync is under way.
        self._record(report, looked=True)
        self._wake.set()
        return report

    def _run(self) -> None:
        while not self._stopping.is_set():
            unwatched = time.monotonic() - self._watched_at
            pause = self._pace.pause(unwatched, self._failures, self._error)
            wait = self._looked_at + pause - time.monotonic()
            chosen = self._nudged and isinstance(self._error, Halted) and not self.syncer.store.holds.count()
            if wait <= 0 or chosen:
                self._cycle(look=True)
            elif self._nudged and self._error is None:
                self._wake.clear()
                if not (self._stopping.wait(self._pace.debounce) or self._wake.is_set()):
                    self._cycle(look=False)  # Saves that keep coming go with the next look.
            else:
                self._wake.wait(wait)
                self._wake.clear()

    def _cycle(self, *, look: bool) -> None:
        self._nudged = False
        run = Run(interrupted=self._stopping.is_set, patience=self._pace.playing / 2)
        try:
            report = self.syncer.sync(run, look_first=look)
            self._record(report, looked=look)
            if not (report.trouble or run.unfinished) and self.syncer.refresher.is_due(self._pace.quiet):
                self.syncer.refresh(run)
        except Exception:
            if self._stopping.is_set():  # The database was closed under a slow call.
                return
            log.exception("The sync failed")
            with suppress(Exception):  # The fault may lie in telling the app.
                self._record(Report(0, 0, 0, {}, WikiTrouble(_UNEXPECTED)), looked=look)
        self._nudged |= run.unfinished

    def _record(self, report: Report, *, looked: bool) -> None:
        self._error = report.trouble
        self._failures = self._failures + 1 if report.trouble else 0
        self.trouble = str(report.trouble) if report.trouble else None
        if looked or report.trouble:
            self._looked_at = time.monotonic()
        if looked and not report.trouble:
            self.last_synced = time.time()
        store = self.syncer.store
        shown = (report.waiting, self.trouble, store.holds.count(), store.pictures.problems())
        if self._on_cycle and (report.sent or report.received or report.pictures or shown != self._shown):
            self._on_cycle()
        self._shown = shown
