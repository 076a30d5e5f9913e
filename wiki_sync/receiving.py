"""From the wiki to here: pages that were made, changed, moved or deleted there."""

import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from wiki_sync import reconcile
from wiki_sync.backends.base import Page
from wiki_sync.errors import MassVanishing, PageTrouble
from wiki_sync.replica import Replica, Run
from wiki_sync.rows import Incoming, Row

_READ_AT_ONCE = 200
_STORE_AT_ONCE = 20  # Requests wait while a batch is stored.
_MOST_AUTHORS = 50  # Each costs a call, and more changes than this are not somebody's editing.

Pages = dict[str, Page | PageTrouble]


class Receiver:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._store, self._backend = replica.store, replica.backend

    def receive(self, listing: Mapping[str, str], run: Run, *, accept_vanishing: bool) -> None:
        known, run.unread = self._store.revisions(), 0
        if listing == known:
            return
        in_doubt = set(self._store.in_doubt())
        gone = known.keys() - listing.keys() - in_doubt
        if gone:  # A listing can miss a page that is being saved or moved.
            listing = self._backend.listing()
            gone -= listing.keys()
        changed = {p: rev for p, rev in sorted(listing.items()) if known.get(p) != rev and p not in in_doubt}
        ask_authors = bool(known) and len(changed) <= _MOST_AUTHORS

        new = {page_id: rev for page_id, rev in changed.items() if page_id not in known}
        arrived = self._backend.read(new) if gone and new else {}
        moves = self._find_moves({page_id: known[page_id] for page_id in sorted(gone)}, arrived, listing)
        lost = sorted(gone - moves.keys())
        if not accept_vanishing and _is_suspicious(len(lost), len(known)):
            raise MassVanishing(lost)

        rest = {page_id: rev for page_id, rev in changed.items() if page_id not in arrived}
        run.unread = len(rest)
        for page_id, new_id in moves.items():
            author = self._author(new_id, listing[new_id]) if ask_authors else None
            run.received += self._move(page_id, new_id, arrived.pop(new_id, None), author)
        self._take(arrived, listing, run, ask_authors)
        for pages in self._read(rest, run):
            self._take(pages, listing, run, ask_authors)
            run.unread -= len(pages)
        with self._store.database.transaction():
            for page_id in lost:
                self._store.put(reconcile.lose(self._store.row(page_id)))

    def _read(self, revisions: dict[str, str], run: Run) -> Iterator[Pages]:
        """The next lot is on its way while this one is stored."""
        items = list(revisions.items())
        lots = [dict(items[at : at + _READ_AT_ONCE]) for at in range(0, len(items), _READ_AT_ONCE)]
        if not lots:
            return
        with ThreadPoolExecutor(1) as reader:
            run.progress("Reading pages", 0, len(items))
            pages = self._backend.read(lots[0])
            for number, lot in enumerate(lots[1:], 1):
                if run.interrupted():
                    run.unfinished = True
                    return
                coming = reader.submit(self._backend.read, lot)
                yield pages
                run.progress("Reading pages", number * _READ_AT_ONCE, len(items))
                pages = coming.result()
            yield pages
            run.progress("Reading pages", len(items), len(items))

    def _take(self, pages: Pages, listing: Mapping[str, str], run: Run, ask_authors: bool) -> None:
        items = list(pages.items())
        for at in range(0, len(items), _STORE_AT_ONCE):
            batch = items[at : at + _STORE_AT_ONCE]
            authors = {
                p: self._author(p, page.rev) for p, page in batch if ask_authors and isinstance(page, Page)
            }
            with self._store.database.transaction():
                rows, changes = [], []
                for page_id, page in batch:
                    row = self._store.row(page_id)
                    if isinstance(page, Page):
                        rows.append(reconcile.receive(row, page, self._replica.merge))
                    else:
                        rows.append(
                            replace(row, unreadable_rev=listing[page_id], vanished=False, reason=str(page))
                        )
                    changes.append(
                        Incoming(page_id, row.local_text, rows[-1].local_text, authors.get(page_id))
                    )
                run.received += self._replica.put(rows, changes)
            time.sleep(0)  # Let a waiting request have the lock.

    def _author(self, page_id: str, rev: str) -> str | None:
        with suppress(PageTrouble):
            return self._backend.author(page_id, rev)
        return None

    def _find_moves(self, gone: dict[str, str], arrived: Pages, listing: Mapping[str, str]) -> dict[str, str]:
        """A page has moved if the wiki says so, or if its very text is on one other page."""
        identity = self._backend.identity
        pages = {page_id: page for page_id, page in arrived.items() if isinstance(page, Page)}
        by_identity = {identity(page.rev): page_id for page_id, page in pages.items() if identity(page.rev)}
        by_text = {page.text: page_id for page_id, page in pages.items()}
        moves = {}
        for page_id, rev in gone.items():
            row = self._store.row(page_id)
            new_id = by_identity.get(identity(rev)) or by_text.pop(row.base_text or "", None)
            if new_id is None and len(gone) <= _MOST_AUTHORS:  # Copied first, and deleted only now?
                twins = [twin for twin in self._store.twins(page_id) if twin in listing]
                new_id = twins[0] if len(twins) == 1 else None
            if new_id:
                moves[page_id] = new_id
        return moves

    def _move(self, page_id: str, new_id: str, page: Page | PageTrouble | None, author: str | None) -> int:
        merge = self._replica.merge
        with self._store.database.transaction():
            old, target = self._store.row(page_id), self._store.row(new_id)
            new = reconcile.receive(target, page, merge) if isinstance(page, Page) else target
            if new.their_text is not None or new.sent_mark is not None:
                # Our own page is in the way there. Keep both, each for a person to settle.
                rows = [reconcile.lose(old), new]
                return self._replica.put(rows, [Incoming(new_id, target.local_text, new.local_text, author)])
            new = reconcile.follow(old, new, merge)
            changes = [
                Incoming(page_id, old.local_text, None, author, moved_to=new_id),
                Incoming(new_id, target.local_text, new.local_text, author, moved_from=page_id),
            ]
            return self._replica.put([Row(page_id), new], changes)


def _is_suspicious(lost: int, known: int) -> bool:
    """People delete a page or two at a time. A whole namespace goes when rights or folders change."""
    return lost >= 10 or (lost >= 2 and lost > known / 2)
