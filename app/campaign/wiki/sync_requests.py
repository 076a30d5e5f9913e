"""Syncs that people ask for. A wiki that hangs must not take the server's threads with it."""

import threading
from concurrent.futures import Future, wait

from app.campaign.wiki.connection import Wiki
from wiki_sync.sync import Report

GLANCE = 2.0
"""Seconds for which anybody may wait."""
_PATIENT_WAITERS = 2


class SyncRequests:
    """Each runs in a thread of its own. Those made during a sync share the one that follows it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queued: dict[Wiki, dict[bool, Future[Report]]] = {}
        """For each wiki that is being synced, the syncs to come, by whether they accept what is held."""
        self._waiters = threading.Semaphore(_PATIENT_WAITERS)

    def under_way(self, wiki: Wiki) -> bool:
        return wiki in self._queued

    def sync(self, wiki: Wiki, *, accept: bool, patiently: bool) -> Report | None:
        """None if it goes on without the caller. Only a few callers at a time may wait at all."""
        with self._lock:
            idle = not self.under_way(wiki)
            report = self._queued.setdefault(wiki, {}).setdefault(accept, Future())
        if idle:
            threading.Thread(target=self._serve, args=(wiki,), name="sync-now", daemon=True).start()
        if self._waiters.acquire(timeout=GLANCE if patiently else 0):
            try:
                wait([report], None if patiently else GLANCE)
            finally:
                self._waiters.release()
        return report.result() if report.done() else None

    def _serve(self, wiki: Wiki) -> None:
        outcome: Report | Exception
        accept, report = self._next(wiki)
        while report:
            try:
                outcome = wiki.sync_now(accept_vanishing=accept)
            except Exception as error:
                outcome = error
            done, (accept, report) = report, self._next(wiki)
            if isinstance(outcome, Exception):
                done.set_exception(outcome)
            else:
                done.set_result(outcome)

    def _next(self, wiki: Wiki) -> tuple[bool, Future[Report] | None]:
        with self._lock:
            if self._queued[wiki]:
                return self._queued[wiki].popitem()
            del self._queued[wiki]
            return False, None
