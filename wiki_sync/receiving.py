"""From the wiki to here: pages that were made, changed, moved or deleted there.

The pages that we know are read and judged first, so that nothing changes if the whole looks like an accident.
"""

import time
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from wiki_sync import moves
from wiki_sync.backends.base import Page, same_text
from wiki_sync.errors import Halted, MassOverwriting, PageTrouble
from wiki_sync.holds import Harm, Hold, alarm
from wiki_sync.likeness import overwrites
from wiki_sync.lineage import Story, trace
from wiki_sync.news import News, apply
from wiki_sync.places.directory import START
from wiki_sync.replica import Replica, Run
from wiki_sync.rows import Incoming, Row, Status

_READ_AT_ONCE = 200
_STORE_AT_ONCE = 20  # Requests wait while a batch is stored.
_MOST_TRACED = 300  # Each costs a call, and more changes than this are not somebody's editing.
_SPREE = 120  # Seconds within which pages that are overwritten one by one count as overwritten at once.

Pages = dict[str, Page | PageTrouble]


@dataclass
class _Look:
    """One listing, being received."""

    listing: Mapping[str, str]
    run: Run
    traces_left: int


class Receiver:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._store, self._backend = replica.store, replica.backend
        self._halt: tuple[Mapping[str, str], Halted] | None = None
        self._overwritten: deque[tuple[float, Row]] = deque(maxlen=100)
        """When a page was last let be overwritten, and how it was before."""
        self._just_opened = True

    def receive(self, listing: Mapping[str, str], run: Run, *, accept_vanishing: bool) -> None:
        """Raises `Halted`, having changed nothing, unless `accept_vanishing` says to believe the wiki."""
        known, run.unread = self._store.revisions(), 0
        put_back = self._store.holds.to_put_back()
        if self._halt and self._halt[0] == listing and not (accept_vanishing or put_back):
            raise self._halt[1].with_traceback(None)
        self._halt = None
        if listing != known:
            self._receive(listing, known, run, put_back, believe=accept_vanishing)
        if not (run.unfinished or run.unread):
            self._store.holds.release()
        if self._just_opened and known:
            self._recall_sent_pages(listing, run)
        self._just_opened = False

    def _receive(
        self, listing: Mapping[str, str], known: dict[str, str], run: Run, put_back: set[str], believe: bool
    ) -> None:
        in_doubt = set(self._store.in_doubt())
        gone = known.keys() - listing.keys() - in_doubt
        if gone:  # A listing can miss a page that is being saved or moved.
            listing = self._backend.listing()
            gone -= listing.keys()
        changed = {p: rev for p, rev in sorted(listing.items()) if known.get(p) != rev and p not in in_doubt}
        look, run.unread = _Look(listing, run, _MOST_TRACED if known else 0), len(changed)

        first = sorted(changed, key=lambda page_id: page_id != START)  # It names the campaign and its game.
        new = {page_id: changed[page_id] for page_id in first if page_id not in known}
        pages = self._read_all({p: rev for p, rev in changed.items() if p not in new}, run)
        displaced = moves.displaced(self._replica, _readable(pages))
        left = [*gone, *displaced, *(p for p in self._store.vanished() if p not in listing)]
        if left:
            pages, new = pages | self._read_all(new, run), {}
        if run.unfinished:
            return
        arrived = {p: page for p, page in _readable(pages).items() if p not in known or p in displaced}
        moved = moves.find_moves(self._replica, left, arrived, listing)

        origins = dict.fromkeys(moved, "") | {new_id: page_id for page_id, new_id in moved.items()}
        rows = {p: self._store.row(origins.get(p, p)) for p in [*pages, *sorted(gone - moved.keys())]}
        news = [self._news(page_id, row, pages.get(page_id), look) for page_id, row in rows.items()]
        if believe:
            self._overwritten.clear()
        else:
            self._judge([each for each in news if each.page_id not in put_back], rows, listing, len(known))

        authors = {each.page_id: each.story.author for each in news}
        run.received += moves.follow(self._replica, moved, arrived, authors)
        left_behind = [p for p in moved if p in gone and self._store.row(p).base_rev]
        self._take([*news, *(News(page_id, None) for page_id in left_behind)], run, put_back)
        run.unread -= len(pages)
        for lot in self._read(new, run):
            self._take([self._news(p, self._store.row(p), page, look) for p, page in lot.items()], run, set())
            run.unread -= len(lot)

    def _news(self, page_id: str, row: Row, page: Page | PageTrouble | None, look: _Look) -> News:
        if isinstance(page, PageTrouble):
            return News(page_id, page, unreadable_rev=look.listing[page_id])
        unsent = row.local_text != row.base_text
        as_it_was = page is not None and row.id == page_id and same_text(page.text, row.base_text)
        if not unsent and (as_it_was or look.traces_left <= 0):
            return News(page_id, page)
        look.traces_left -= 1
        return self._told(page_id, row, page, trace(self._backend, page_id, page, row.base_rev))

    def _told(self, page_id: str, row: Row, page: Page | None, story: Story) -> News:
        steps = story.steps(unsent=row.local_text != row.base_text)
        if row.base_text is None:  # The history reaches back to pages of this name that we saw come and go.
            steps = [step for step in steps if not self._store.once_had(page_id, step.text)]
        return News(page_id, page, story, steps)

    def _judge(self, news: list[News], rows: dict[str, Row], listing: Mapping[str, str], known: int) -> None:
        held = {(hold.page_id, hold.text): hold for hold in self._store.holds.waiting()}
        holds = [
            Hold(each.page_id, harm, each.page.text if isinstance(each.page, Page) else None)
            for each in news
            if (harm := self._harm(each, rows[each.page_id]))
        ]
        # One that was taken back looks like an earlier text of ours, and is no sign of a rollback.
        holds = [held.get((hold.page_id, hold.text), hold) for hold in holds]
        now = time.monotonic()
        spree = [row for at, row in self._overwritten if now - at < _SPREE]
        if halted := alarm(holds, known, len(spree)):
            with self._store.database.transaction():
                if isinstance(halted, MassOverwriting):
                    holds += self._take_back(spree)
                    halted = MassOverwriting([hold.page_id for hold in holds])
                self._store.holds.hold(holds)
            self._halt = (listing, halted)
            raise halted
        self._overwritten.extend((now, rows[hold.page_id]) for hold in holds if hold.harm is Harm.OVERWRITTEN)

    def _take_back(self, spree: list[Row]) -> list[Hold]:
        """The first of a spree came in as ordinary edits. Those that nobody has mended wait with the rest."""
        holds = []
        for was in spree:
            row = self._store.row(was.id)
            spoilt = row.local_text and was.base_text and overwrites(row.local_text, was.base_text)
            if spoilt and row.status is was.status is Status.SYNCED:
                told = f"{was.id} is as it was before many pages were overwritten on the wiki."
                self._replica.put([was], [Incoming(was.id, row.local_text, was.local_text, recovered=told)])
                holds.append(Hold(was.id, Harm.OVERWRITTEN, row.local_text))
        return holds

    def _harm(self, news: News, row: Row) -> Harm | None:
        page, story = news.page, news.story
        if row.base_text is None or isinstance(page, PageTrouble) or (story.last and story.last.ours):
            return None
        if page is None:
            return Harm.DELETED
        if same_text(page.text, row.base_text):
            return None
        if story.restored is not None:
            return Harm.ROLLED_BACK
        if self._store.once_had(row.id, page.text):
            return Harm.OVERWRITTEN if story.remembered and story.author else Harm.REVERTED
        return Harm.OVERWRITTEN if overwrites(page.text, row.base_text) else None

    def _recall_sent_pages(self, listing: Mapping[str, str], run: Run) -> None:
        """If this store is a backup, a page that is new in it may have been sent, and deleted since."""
        for page_id in self._store.unsent():
            row = self._store.row(page_id)
            if page_id in listing or row.base_text is not None or row.sent_mark is not None:
                continue
            news = self._told(page_id, row, None, trace(self._backend, page_id, None, None))
            if any(step.entry.signed and same_text(step.text, row.local_text) for step in news.steps):
                self._take([news], run, set())

    def _read_all(self, revisions: dict[str, str], run: Run) -> Pages:
        return {page_id: page for lot in self._read(revisions, run) for page_id, page in lot.items()}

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

    def _take(self, news: list[News], run: Run, put_back: set[str]) -> None:
        for at in range(0, len(news), _STORE_AT_ONCE):
            with self._store.database.transaction():
                rows, changes = [], []
                for each in news[at : at + _STORE_AT_ONCE]:
                    row = self._store.row(each.page_id)
                    row, told = apply(each, row, self._replica.merge, put_back=each.page_id in put_back)
                    rows.append(row)
                    changes += told
                run.received += self._replica.put(rows, changes)
            time.sleep(0)  # Let a waiting request have the lock.


def _readable(pages: Pages) -> dict[str, Page]:
    return {page_id: page for page_id, page in pages.items() if isinstance(page, Page)}
