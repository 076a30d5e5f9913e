"""Keeps a catalogue in step with its source, on two threads.

The quick thread takes a few changes at a time. The slow thread opens the index, works through any backlog
and merges small segments, so that none of those holds up a change.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from pathlib import Path

from search_index import segment as segments
from search_index.catalogue import Catalogue
from search_index.model import Document, Source
from search_index.segment import Segment
from search_index.shelf import Shelf

FEW = 100  # more changes than this at once are a backlog
SEGMENT_SIZE = 2000
_SPARE_SEGMENTS = 4  # how many may be under half that size before they are merged
_DEBOUNCE = 0.2  # seconds before a change is indexed
_LULL = 0.5  # seconds after which no more of a bulk is expected
_TURN = 0.0005  # seconds of work, after which requests get the GIL

log = logging.getLogger(__name__)


class _Closed(BaseException):
    """Unwinds a thread from the middle of its work."""


class Indexer:
    def __init__(self, folder: Path | None, source: Source) -> None:
        self._shelf = Shelf(folder) if folder else None
        self._source = source
        self.catalogue = Catalogue()
        self.lock = threading.Condition()  # guards the catalogue and everything below
        # Ids stay in these until they are indexed. The number tells one notice of a change from the next.
        self._changes: dict[str, int] = {}
        self._backlog: dict[str, int] = {}
        self._notices = count()
        self._serials = count(1)
        self._opened = self._closed = False
        self._writing = self._flushing = 0
        self._turn_ends = self._bulk_ends = 0.0
        self._threads: list[threading.Thread] = []
        self._spawn(self._work_slowly)

    @property
    def building(self) -> bool:
        return not self._opened or bool(self._backlog)

    def changed(self, ids: Iterable[str], *, in_bulk: bool) -> None:
        notices = dict.fromkeys(ids, next(self._notices))
        with self.lock:
            queue = self._backlog if in_bulk or len(notices) > FEW else self._changes
            if not queue:
                self.lock.notify_all()
            queue.update(notices)
            if in_bulk:
                self._bulk_ends = time.monotonic() + _LULL

    def flush(self) -> None:
        with self.lock:
            self._flushing += 1
            self.lock.notify_all()
            self.lock.wait_for(
                lambda: (
                    self._closed or not (self.building or self._changes or self._writing or self._untidy())
                )
            )
            self._flushing -= 1

    def close(self) -> None:
        self._stop()
        for thread in self._threads:
            thread.join(timeout=0.5)  # it stops at its next pause, unless the source is keeping it waiting

    def _stop(self) -> None:
        with self.lock:
            self._closed = True
            self.lock.notify_all()

    def _spawn(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except _Closed:
                pass
            finally:
                self._stop()  # so that nobody waits for a thread that has died

        thread = threading.Thread(target=run, name="search-index", daemon=True)
        thread.start()
        self._threads.append(thread)

    def _work_slowly(self) -> None:
        self._open()
        self._spawn(lambda: self._work(self._changes, lambda: list(islice(self._changes, FEW))))
        self._work(self._backlog, lambda: list(islice(self._backlog, SEGMENT_SIZE)) or self._untidy())

    def _work(self, queue: dict[str, int], take: Callable[[], list[str]]) -> None:
        while True:
            with self.lock:
                self.lock.wait_for(lambda: self._closed or take())
                self._hold_back(queue)
                taken = {id: queue.get(id) for id in take()}
                serial = next(self._serials)
                self._writing += 1
            self._index(list(taken), serial)
            with self.lock:
                for id, notice in taken.items():
                    if queue.get(id) == notice:
                        queue.pop(id, None)
                self._writing -= 1
                self.lock.notify_all()

    def _hold_back(self, queue: dict[str, int]) -> None:
        """Let the screens that show a change be served first, and let a bulk arrive whole."""
        while not self.lock.wait_for(lambda: self._closed or self._flushing, _DEBOUNCE):
            if queue is self._changes or time.monotonic() > self._bulk_ends:
                return

    def _open(self) -> None:
        """Load what is still true of the saved segments, and make a backlog of the rest."""
        if self._shelf:
            serials = self._shelf.serials()
            self._serials = count(max(serials, default=0) + 1)
            for serial in serials:
                self._load(self._shelf, serial)
        missing = [id for id in self._source.ids() if id not in self.catalogue.cards]
        with self.lock:
            self._backlog.update(dict.fromkeys(missing, next(self._notices)))
            self._opened = True
            self.lock.notify_all()

    def _load(self, shelf: Shelf, serial: int) -> None:
        try:
            segment = Segment(serial, shelf.read(serial), self._pause)
        except Exception as error:  # damage can show as almost any error
            log.info("Part of the search index is unusable and will be rebuilt: %r", error)
            shelf.remove(serial)
            return
        for card in filter(None, segment.cards):
            self._pause()
            if card.fingerprint != self._source.fingerprint(card.id):
                segment.strike(card)
        self._publish(segment, [])

    def _index(self, ids: list[str], serial: int) -> None:
        files = segments.write(self._read(ids), self._pause)
        segment = Segment(serial, files, self._pause)
        present = {card.id for card in segment.cards if card}
        if self._shelf and present:
            self._shelf.write(serial, files)
        self._publish(segment, [id for id in ids if id not in present])

    def _read(self, ids: list[str]) -> Iterator[tuple[str, Document]]:
        for id in ids:
            self._pause()
            try:
                # In this order, a change between the two leaves a stale fingerprint and not a stale text.
                fingerprint, document = self._source.fingerprint(id), self._source.document(id)
            except Exception:
                log.exception("%s could not be read, and is left out of searches.", id)
                continue
            if fingerprint is not None and document:
                yield fingerprint, document

    def _publish(self, segment: Segment, gone: list[str]) -> None:
        for field, vocabulary in self.catalogue.vocabularies.items():
            for term in segment.terms[field]:
                self._pause()
                with self.lock:
                    if term not in vocabulary:
                        vocabulary.add(term)
        self._pause()
        with self.lock:
            unneeded = self.catalogue.add(segment, gone)
        for each in unneeded:
            if self._shelf:
                self._shelf.remove(each.serial)

    def _untidy(self) -> list[str]:
        """The ids to index afresh, so as to replace a half-struck segment or several small ones."""
        every = sorted(self.catalogue.segments, key=lambda segment: segment.live)
        chosen = [segment for segment in every if segment.live * 2 < len(segment.cards)][:1]
        small = [segment for segment in every if segment.live * 2 < SEGMENT_SIZE]
        if len(small) > _SPARE_SEGMENTS:
            chosen = small[:2]
            for segment in small[2:]:
                total = sum(each.live for each in chosen)
                if segment.live <= total <= SEGMENT_SIZE - segment.live:
                    chosen.append(segment)
        return [card.id for segment in chosen for card in segment.cards if card]

    def _pause(self) -> None:
        """Called often in long work. Left alone, Python makes a request wait 5 ms each time for the GIL."""
        if self._closed:
            raise _Closed
        if time.perf_counter() > self._turn_ends:
            time.sleep(1e-6)
            self._turn_ends = time.perf_counter() + _TURN
