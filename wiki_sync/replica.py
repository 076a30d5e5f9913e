"""What both directions of a sync work with, and the one way in which they change a local text."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wiki_sync.backends.base import Backend
from wiki_sync.merge import Conflict
from wiki_sync.pictures import Pictures
from wiki_sync.reconcile import Merge
from wiki_sync.rows import Incoming, Row
from wiki_sync.store import PageStore

log = logging.getLogger(__name__)

Progress = Callable[[str, int, int], None]
"""`progress(stage, done, total)`, where the stage is in words."""


def guarded(merger: Merge) -> Merge:
    """A page that trips up the merge is left to a person, like any other conflict."""

    def merge(page_id: str, base: str, ours: str, theirs: str) -> str:
        try:
            return merger(page_id, base, ours, theirs)
        except Conflict:
            raise
        except Exception as error:
            log.exception("Could not merge %s", page_id)
            raise Conflict(["the page"]) from error

    return merge


@dataclass(frozen=True)
class Replica:
    store: PageStore
    backend: Backend
    merger: Merge
    pictures: Pictures
    on_change: Callable[[list[Incoming]], None]

    def merge(self, page_id: str, base: str, ours: str, theirs: str) -> str:
        return guarded(self.merger)(page_id, base, ours, theirs)

    def put(self, rows: Iterable[Row], changes: Iterable[Incoming]) -> int:
        """Store rows and tell the app, inside the transaction that read them. Counts the changed texts."""
        for row in rows:
            self.store.put(row)
        changed = [each for each in changes if each.before != each.after or each.moved_to or each.clash]
        for change in changed:
            self.note_pictures(change.page_id, change.after)
        if changed:
            self.on_change(changed)
        return len(changed)

    def note_pictures(self, page_id: str, text: str | None) -> None:
        self.store.pictures.note(page_id, set(self.pictures.named_in(page_id, text)) if text else ())


@dataclass
class Run:
    """One sync's tally, and when it should make way."""

    progress: Progress = lambda stage, done, total: None
    interrupted: Callable[[], bool] = lambda: False
    patience: float = float("inf")
    """Seconds that sending may take, and then pictures, before the wiki is looked at again."""
    received: int = 0
    sent: int = 0
    titled: int = 0
    pictures: int = 0
    unread: int = 0
    """Pages that were changing just as they were to be read."""
    unfinished: bool = False

    def each(self, stage: str, items: list[str]) -> Iterable[str]:
        deadline = time.monotonic() + self.patience
        for done, item in enumerate(items):
            if self.interrupted() or time.monotonic() > deadline:
                self.unfinished = True
                return
            self.progress(stage, done, len(items))
            yield item
        if items:
            self.progress(stage, len(items), len(items))
