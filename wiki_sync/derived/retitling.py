"""Giving pages natural titles: new ones before they are sent, and the others by moving them."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from wiki_sync.backends.base import Backend
from wiki_sync.errors import Broken, PageTrouble
from wiki_sync.places.directory import START
from wiki_sync.replica import Run
from wiki_sync.rows import Status
from wiki_sync.store import PageStore


def reserve_titles(store: PageStore, backend: Backend, unsent: list[str], run: Run) -> None:
    """All before any is sent, so that links between them are right. One that gets none is moved later."""
    titles, deriver = backend.titles, backend.deriver
    if not (titles.possible and (titles.in_use or (START in unsent and deriver.wants_titles(is_new=True)))):
        return
    if not titles.in_use and backend.readers.may_go_by_title():
        return
    rows = map(store.row, sorted(unsent, key=lambda page_id: page_id != START))
    new = dict.fromkeys(row.id for row in rows if row.base_text is None and not (row.sent_mark or row.reason))
    addresses = {
        each: backend.naming.title(each) for each in ([*new, *deriver.missing_pages()] if new else ())
    }
    untitled = [page_id for page_id, address in addresses.items() if titles.title(address) == address]
    for page_id in replace(run, patience=math.inf).each("Choosing titles", untitled):
        if (titles.in_use or page_id == START) and (name := deriver.name(page_id)):
            with suppress(PageTrouble):
                titles.reserve(addresses[page_id], name)
                run.titled += titles.title(addresses[page_id]) != addresses[page_id]


class Retitling:
    """One pass over the pages. A title that somebody chose by moving the page is left alone."""

    def __init__(self, store: PageStore, backend: Backend) -> None:
        self._store, self._backend = store, backend
        self._due: dict[str, None] | None = None

    def carry_on(self, run: Run, receive: Callable[[], None]) -> bool:
        """Whether it has come to its end. A move is a new revision, which has to be received."""
        titles, deriver = self._backend.titles, self._backend.deriver
        if not (titles.possible and (titles.in_use or deriver.wants_titles(is_new=False))):
            return True
        if self._due is None:
            self._due = dict.fromkeys([START, *sorted(self._store.revisions())])
        moved = False
        try:
            for page_id in run.each("Moving pages to their names", list(self._due)):
                if Status.SAVED in self._store.counts():
                    break
                if titles.in_use or page_id == START:
                    moved |= self._move(page_id)
                del self._due[page_id]
        finally:
            if moved:
                receive()
        return not self._due

    def _move(self, page_id: str) -> bool:
        titles, deriver = self._backend.titles, self._backend.deriver
        address = self._backend.naming.title(page_id)
        if titles.title(address) != address and not titles.is_named(address, deriver.former_names(page_id)):
            return False
        with suppress(PageTrouble, Broken):  # Such as a page that is protected from moves.
            name = deriver.name(page_id)
            return bool(
                name and self._store.row(page_id).status is Status.SYNCED and titles.move(address, name)
            )
        return False
