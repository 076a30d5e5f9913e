"""Keeps a snapshot in step with its source, on a thread of its own: the words, and then their meaning."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

import numpy as np

from search_index import cards, engine, shelf
from search_index.meaning import Model
from search_index.meanings import Meanings
from search_index.model import Source
from search_index.snapshot import Snapshot
from search_index.vocabulary import Vocabularies

FEW = 100  # more changes than this at once are a backlog, which later changes overtake
_WRITTEN_AT_ONCE = 1000
_DEBOUNCE = 0.2  # seconds before a change is indexed
_LULL = 1.5  # seconds after which no more of a bulk is expected, and that a run of changes may wait
_IDLE = 2.0  # seconds between looks at whether the model has arrived

log = logging.getLogger(__name__)


class _Closed(BaseException):
    """Unwinds the thread from the middle of its work."""


class Indexer:
    def __init__(self, folder: Path | None, source: Source, model: Model, private: str) -> None:
        self._folder, self._source, self._model = None if private else folder, source, model
        self._vocabularies, self.meanings = Vocabularies(), Meanings(folder, model, private)
        self.snapshot: Snapshot | None = None
        self.searching = threading.Lock()
        """Hold it to use the snapshot."""
        self._state = threading.Condition()  # guards everything below
        # Ids stay in these until they are indexed. The number tells one notice of a change from the next.
        self._changes: dict[str, int] = {}
        self._backlog: dict[str, int] = {}
        self._notices = count()
        self._opened = self._closed = False
        self._embedded = True
        self._flushing = self._unsaved = 0
        self._bulk_ends = self._changed_at = 0.0
        self._saving = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="search-index", daemon=True)
        self._thread.start()

    @property
    def building(self) -> bool:
        return not self._opened or bool(self._backlog)

    @property
    def embedding(self) -> bool:
        return self._model.ready and not self._embedded

    def changed(self, ids: Iterable[str], *, in_bulk: bool) -> None:
        notices = dict.fromkeys(ids, next(self._notices))
        with self._state:
            (self._backlog if in_bulk or len(notices) > FEW else self._changes).update(notices)
            if in_bulk:
                self._bulk_ends = time.monotonic() + _LULL
            elif notices:
                self._changed_at = time.monotonic()
            self._state.notify_all()

    def flush(self) -> None:
        self._model.wait()
        with self._state:
            self._flushing += 1
            self._state.notify_all()
            self._state.wait_for(lambda: self._closed or not self._busy())
            self._flushing -= 1

    def close(self) -> None:
        self._stop()
        self._thread.join(timeout=2)  # it stops within a moment, unless the source keeps it waiting
        self._save()

    def _stop(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify_all()

    def _busy(self) -> bool:
        return self.building or bool(self._changes) or self.embedding

    def _run(self) -> None:
        try:
            self._open()
            while not self._closed:
                self._step()
        except _Closed:
            pass
        finally:
            self._stop()  # so that nobody waits for a thread that has died

    def _step(self) -> None:
        with self._state:
            if not self._state.wait_for(lambda: self._closed or self._busy(), _IDLE):
                return
            if self._changes or self._backlog:
                self._hold_back()
            queue = self._changes or self._backlog
            taken = dict(islice(queue.items(), _WRITTEN_AT_ONCE))
        if taken:
            done = self._write(list(taken), giving_way=queue is self._backlog)
            taken = dict(islice(taken.items(), done))
        elif self.embedding:
            self._embed()
        if self._unsaved > FEW and len(self._backlog) <= len(taken):
            self._save()
        with self._state:
            for id, notice in taken.items():
                if queue.get(id) == notice:
                    del queue[id]
            self._state.notify_all()

    def _hold_back(self) -> None:
        """Let the screens that show a change be served first, and let a run or a bulk arrive whole."""
        latest = time.monotonic() + _LULL
        while not self._state.wait_for(lambda: self._closed or self._flushing, _DEBOUNCE / 4):
            if time.monotonic() > (
                min(self._changed_at + _DEBOUNCE, latest) if self._changes else self._bulk_ends
            ):
                return

    def _open(self) -> None:
        """Take what is still true of the saved index, and make a backlog of the rest."""
        if saved := self._saved():
            fingerprint = self._source.fingerprint
            if stale := [
                card.id for card in saved.cards.values() if card.fingerprint != fingerprint(card.id)
            ]:
                saved = self._after(saved, stale, ())
            self.snapshot, self._embedded = saved, False
        missing = [id for id in self._source.ids() if not (saved and id in saved.numbers)]
        with self._state:
            self._backlog.update(dict.fromkeys(missing, next(self._notices)))
            self._opened = True
            self._state.notify_all()

    def _saved(self) -> Snapshot | None:
        try:
            return self._snapshot(shelf.read(self._folder), None) if self._folder else None
        except Exception as error:  # damage can show as almost any error
            log.debug("There is no search index to use, so one will be built: %r", error)
            return None

    def _snapshot(self, files: engine.Files, earlier: Snapshot | None) -> Snapshot:
        return Snapshot(files, self._vocabularies, self.meanings, earlier)

    def _write(self, ids: list[str], *, giving_way: bool) -> int:
        """How many of them were dealt with: all, unless they are `giving_way` and a change has come."""
        now = self.snapshot
        held = {id: now.cards[now.numbers[id]].fingerprint for id in ids if now and id in now.numbers}
        done: list[str] = []
        gone: list[str] = []

        def stale() -> Iterator[str]:
            """Notices also come for pages that were only read afresh, or that belong in another index."""
            for id in ids:
                if giving_way and self._changes:
                    return
                done.append(id)
                if held.get(id) != self._source.fingerprint(id):
                    gone.append(id)
                    yield id

        if (first := next(left := stale(), None)) is not None:
            self.snapshot, self._embedded = self._after(now, gone, self._read(chain([first], left))), False
        return len(done)

    def _after(self, now: Snapshot | None, gone: list[str], new: Iterable[Sequence[engine.Row]]) -> Snapshot:
        """`gone` may grow while `new` is read."""
        removed = (row for id in gone if now and id in now.numbers for row in now.rows_of(now.numbers[id]))
        written = self._snapshot(engine.write(now.files if now else engine.empty(), new, removed), now)
        self._unsaved += len(gone)
        return written

    def _read(self, ids: Iterable[str]) -> Iterator[list[engine.Row]]:
        for id in ids:
            if self._closed:
                raise _Closed
            try:
                # In this order, a change between the two leaves a stale fingerprint and not a stale text.
                fingerprint, document = self._source.fingerprint(id), self._source.document(id)
            except Exception:
                log.exception("%s could not be read, and is left out of searches.", id)
                continue
            if fingerprint is not None and document:
                yield cards.rows(fingerprint, document)

    def _embed(self) -> None:
        snapshot = self.snapshot
        assert snapshot
        rows = np.flatnonzero(snapshot.live)

        def text(place: int) -> str:
            with self.searching:
                return snapshot.text(int(rows[place]))

        words = self._vocabularies.words.in_order_added
        self._embedded = not self.meanings.embed_some(snapshot.slots[rows], text, words)

    def _save(self) -> None:
        with self._saving:
            if self._folder and self.snapshot and self._unsaved:
                self._unsaved = 0
                shelf.write(self._folder, self.snapshot.files)
