"""One sync: receive what changed on the wiki, send what changed here, then carry pictures.

No network call is made under the database's lock. Every step reads its row afresh inside a short transaction,
so an action that is committed meanwhile is merged, never overwritten.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wiki_sync.backends.base import Backend
from wiki_sync.derived.refreshing import Refresher
from wiki_sync.errors import Broken, PageTrouble, RateLimited, WikiTrouble
from wiki_sync.pictures import Pictures, carry, compare
from wiki_sync.receiving import Receiver
from wiki_sync.reconcile import Merge
from wiki_sync.replica import Progress, Replica, Run
from wiki_sync.rows import Incoming, Status
from wiki_sync.sending import Sender
from wiki_sync.store import PageStore
from wiki_sync.watch import Watch

PICTURES_STAGE = "Carrying pictures"
"""By this stage of the progress, every page has been exchanged."""
_ROUNDS = 3  # A page that keeps changing under us waits for the next sync.
_PICTURE_LOOK = 60  # Seconds between looks for pictures that were replaced on the wiki.


@dataclass(frozen=True, slots=True)
class Report:
    received: int
    sent: int
    pictures: int
    waiting: dict[Status, int]
    trouble: WikiTrouble | None
    unread: int = 0
    """Pages that changed on the wiki each time they were to be read."""

    @property
    def complete(self) -> bool:
        return not self.waiting and not self.unread and self.trouble is None


class Syncer:
    """`on_change` is called inside the lock and the transaction whenever a local text is changed."""

    def __init__(
        self,
        store: PageStore,
        backend: Backend,
        *,
        merge: Merge,
        pictures: Pictures,
        on_change: Callable[[list[Incoming]], None],
    ) -> None:
        self.store, self.backend = store, backend
        self.replica = Replica(store, backend, merge, pictures, on_change)
        self._sender, self._receiver = Sender(self.replica), Receiver(self.replica)
        self.refresher = Refresher(self.replica, self._sender)
        self.watch, self._picture_watch = Watch(), Watch()
        self._one_at_a_time = threading.Lock()
        self._pictures_looked_at = time.monotonic() - _PICTURE_LOOK

    def sync_once(self, progress: Progress | None = None, *, accept_vanishing: bool = False) -> Report:
        """Do everything that can be done now, stuck pages included."""
        self._sender.end_pauses()
        self.watch.doubt()
        self._picture_watch.doubt()
        self._pictures_looked_at = time.monotonic() - _PICTURE_LOOK
        return self.sync(Run(progress) if progress else Run(), accept_vanishing=accept_vanishing)

    def sync(self, run: Run, *, look_first: bool = True, accept_vanishing: bool = False) -> Report:
        """The wiki is listed if a page to be sent has changed there, or with `look_first` if any may have."""
        trouble = None
        with self._one_at_a_time:
            try:
                self._exchange_pages(run, look_first and self._is_worth_listing(run), accept_vanishing)
                if not (run.unfinished or run.unread) and self.backend.deriver.add_pages():
                    self._sender.send(Run(run.progress, run.interrupted, run.patience))
                self._carry_pictures(run)
                self.refresher.remember()
                if not run.unfinished:
                    with suppress(PageTrouble, Broken, RateLimited):
                        self.backend.tidy_up()
            except WikiTrouble as error:
                trouble = error
                self.watch.doubt()
                self._picture_watch.doubt()  # A wiki that was away may be back from a backup.
        return Report(run.received, run.sent, run.pictures, self.store.counts(), trouble, run.unread)

    def refresh(self, run: Run) -> None:
        """Renew derived text. Any trouble with the wiki is left for the next sync to meet and report."""
        with self._one_at_a_time, suppress(WikiTrouble, PageTrouble):
            self.refresher.refresh(run, partial(self._exchange_pages, Run(), True, False))
            self.backend.tidy_up()

    def _is_worth_listing(self, run: Run) -> bool:
        def has_more_news() -> bool:
            return self.backend.journal.has_news() and not self._receive_news(run)

        return self.watch.is_due(has_more_news) or self.store.wants_a_look()

    def _receive_news(self, run: Run) -> bool:
        """Whether it was enough to ask about the pages that the feed names."""
        if not self.watch.is_sure or self.store.in_doubt() or not self.backend.journal.vouch():
            return False
        try:
            self._receiver.receive(self.backend.listing(), run, accept_vanishing=False)
        except BaseException:
            self.watch.doubt()  # The feed tells of a change only once.
            raise
        return not (run.unread or run.unfinished)

    def _exchange_pages(self, run: Run, look: bool, accept_vanishing: bool) -> None:
        for _ in range(_ROUNDS):
            if look or self.store.in_doubt():
                doubts = self.watch.doubt()
                listing = self.backend.listing()
                if self._sender.confirm(run, listing):
                    listing = self.backend.listing()
                self._receiver.receive(listing, run, accept_vanishing=accept_vanishing)
                if not (run.unread or run.unfinished):
                    self.watch.checked(len(listing), doubts)
            sent_before = run.sent
            look = not self._sender.send(run) or run.unread > 0
            more_to_send = run.sent > sent_before and Status.SAVED in self.store.counts()
            if run.unfinished or not (look or more_to_send):
                return

    def _carry_pictures(self, run: Run) -> None:
        if (waited := time.monotonic() - self._pictures_looked_at) >= _PICTURE_LOOK:
            if self._picture_watch.is_due(partial(self.backend.journal.has_picture_news, waited)):
                doubts = self._picture_watch.doubt()
                with suppress(PageTrouble, Broken):  # An account that may not list pictures can still play.
                    count = compare(self.replica.pictures, self.backend, self.store.pictures)
                    self._picture_watch.checked(count, doubts)
            self._pictures_looked_at += waited
        for name in run.each(PICTURES_STAGE, self.store.pictures.due()):
            run.pictures += carry(name, self.replica.pictures, self.backend, self.store.pictures)
