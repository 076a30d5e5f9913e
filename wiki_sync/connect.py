"""Give a campaign a new home, or take up one that is already there.

Pages are first put on the new backend from a staging copy, in a file of its own. The real store changes only
at the end, in one transaction. So play can go on meanwhile, an interruption leaves the campaign where it was,
and the next attempt carries on from the staging copy.

A home that is left keeps its old pages. What we knew of them is remembered as a staging copy too, so that on
a return they are known for ours, and what was edited there meanwhile is merged.
"""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from wiki_sync import reconcile
from wiki_sync.backends.base import Page, same_text
from wiki_sync.database import Database
from wiki_sync.errors import CannotConnect, RateLimited
from wiki_sync.replica import Progress, Replica, Run
from wiki_sync.rows import Row, Status
from wiki_sync.same_wiki import same_wiki
from wiki_sync.sending import Sender
from wiki_sync.store import SCHEMA, PageStore
from wiki_sync.sync import Report, Syncer

Convert = Callable[[str, str], str]
"""`convert(page_id, text)` gives the text in the new backend's dialect."""

_RATE_PAUSE = 10
_RATE_PAUSES = 18
_SUMMARY = "Add the page"


class Occupied(CannotConnect):
    def __init__(self, page_ids: list[str]) -> None:
        more = f" and {len(page_ids) - 5} more" if len(page_ids) > 5 else ""
        super().__init__(
            f"Different pages are already there: {', '.join(page_ids[:5])}{more}. None was overwritten. "
            "Use another campaign name, or keep both versions and then choose page by page."
        )
        self.page_ids = page_ids


def connect(
    syncer: Syncer,
    staging: Path,
    *,
    on_switch: Callable[[], None],
    convert: Convert | None = None,
    progress: Progress | None = None,
    keep_both: bool = False,
) -> Report:
    """Move the syncer's store to the syncer's backend, and sync. No other sync may be running on the store.

    `on_switch` is called inside the transaction that changes the store over, and may raise to call it off.
    With `keep_both`, a different page that is already there becomes a conflict instead of a refusal.
    """
    store, backend = syncer.store, syncer.backend
    if store.home() == backend.address or same_wiki(store, backend):
        backend.listing()  # Proves the login, which may be all that is new.
        with store.database.transaction():
            store.set_home(backend.address)
            on_switch()
    else:
        with closing(Database(staging)) as database:
            database.connection.executescript(SCHEMA)
            staged = replace(syncer.replica, store=PageStore(database), on_change=lambda changes: None)
            move = _Move(store, staged, convert, Run(progress) if progress else Run())
            move.stage(keep_both)
            move.send()
            move.switch(on_switch)
    staging.unlink(missing_ok=True)
    return syncer.sync_once(progress)


def remember_home(syncer: Syncer, staging: Path) -> None:
    """Before leaving the syncer's backend, make the staging copy that a return would start from."""
    with closing(Database(staging)) as database:
        database.connection.executescript(SCHEMA)
        left = PageStore(database)
        with database.transaction(), syncer.store.database.lock:
            left.replace_with(syncer.store)
            left.set_home(syncer.backend.address)
            left.put_all_back()
            left.pictures.start_over()


class _Move:
    def __init__(self, source: PageStore, staged: Replica, convert: Convert | None, run: Run) -> None:
        self._source, self._staged, self._convert, self._run = source, staged, convert, run
        self._store, self._backend = staged.store, staged.backend
        self._sender = Sender(staged)
        self._copied: dict[str, str] = {}

    def stage(self, keep_both: bool) -> None:
        if self._source.counts().get(Status.CONFLICT):
            raise CannotConnect("Some pages are in conflict. Choose a version for each of them first.")
        listing = self._backend.listing()
        if self._store.home() != self._backend.address:
            self._store.start_afresh(self._backend.address)
        if self._sender.confirm(self._run, listing):
            listing = self._backend.listing()
        self._copy()
        if not self._copied and not listing:
            raise CannotConnect("There is no campaign of this name here or on the wiki. Check its spelling.")
        ours = self._store.revisions()
        there = {page_id: listing[page_id] for page_id in self._copied.keys() & listing.keys() - ours.keys()}
        pages = self._backend.read(there)
        with self._store.database.transaction():
            for page_id in ours.keys() - listing.keys():  # We put it there, and it was deleted since.
                self._store.put(Row(page_id, local_text=self._store.text(page_id), summary=_SUMMARY))
            in_the_way = [p for p in sorted(there) if not self._adopt(p, pages.get(p))]
            if in_the_way and not keep_both:
                raise Occupied(in_the_way)

    def _copy(self) -> None:
        """Bring the staging copy up to date with the real store."""
        texts = self._source.texts()
        with self._store.database.transaction():
            for page_id in self._store.texts().keys() - texts.keys():
                self._store.save(page_id, None, "Delete the page")
            for page_id, text in texts.items():
                if text != self._copied.get(page_id):
                    self._store.save(page_id, self._converted(page_id, text), _SUMMARY)
        self._copied = texts

    def _converted(self, page_id: str, text: str) -> str:
        return self._convert(page_id, text) if self._convert else text

    def _adopt(self, page_id: str, page: object) -> bool:
        """A page is ours if it has our text, or the text that our unsent changes started from."""
        if not isinstance(page, Page):
            return False
        row, base = self._store.row(page_id), self._source.row(page_id).base_text
        if (
            base
            and not same_text(row.local_text, page.text)
            and same_text(self._converted(page_id, base), page.text)
        ):
            row = replace(row, base_text=page.text)
        row = reconcile.receive(row, page, self._staged.merge)
        self._store.put(row)
        self._staged.note_pictures(page_id, row.local_text)
        return row.status is not Status.CONFLICT

    def send(self) -> None:
        """Pages that the wiki refuses stay stuck, and are dealt with after the switch like any other."""
        pauses = 0
        while True:
            done = self._run.sent + self._run.titled
            try:
                self._sender.confirm(self._run)
                self._sender.send(self._run)
                return
            except RateLimited as limit:
                pauses = 1 if self._run.sent + self._run.titled > done else pauses + 1
                if pauses > _RATE_PAUSES:
                    raise
                total = self._run.sent + len(self._store.unsent())
                self._run.progress("Waiting for the wiki's rate limit", self._run.sent, total)
                time.sleep(max(_RATE_PAUSE, limit.retry_after or 0))

    def switch(self, on_switch: Callable[[], None]) -> None:
        with self._source.database.transaction():
            self._copy()
            self._source.replace_with(self._store)
            on_switch()
