"""Following which pages the wiki closes to its ordinary members. Each is asked about before it is read."""

import random
import time
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.record import Record, Update
from app.campaign.storage import schema
from app.rules.record import START
from app.rules.refusal import NotAllowed
from app.rules.seat import Right
from app.rules.withheld import ClosedPage, ClosedPicture, Draft
from wiki_sync.backends.readers import Readers, Watcher
from wiki_sync.rows import Row, Status

_PRIVATE, _TRUSTED = "private-wiki", "doubtful-pages-are-open"
_LOOK_SECONDS = 60
_EACH_LOOK, _WHEN_ASKED = 15, 500
"""How many known pages are asked about again. Any change among them has all asked about."""


class Watch(Watcher):
    """It is called outside the lock. If the wiki cannot be asked, nothing is received."""

    def __init__(self, record: Record, readers: Readers) -> None:
        self._record, self._readers = record, readers
        self._turns: deque[str] = deque()
        self._next_look, self._most = 0.0, _EACH_LOOK

    def hurry(self) -> None:
        self._next_look, self._most = 0.0, _WHEN_ASKED

    def reading(self, page_ids: Collection[str]) -> None:
        self._ask(set(page_ids))

    def downloading(self, name: str, media: str) -> None:
        """Anybody can name a picture on a page, and our account may be let fetch it where they are not."""
        record, doubt = self._record, self._readers.closed_picture(media)
        mark = ClosedPicture(key=name, media=media)
        closed = doubt is not None and not (doubt and _trusts(record))
        with record.database.transaction():
            if closed != bool(record.vault.get(ClosedPicture, "", name)):
                record.commit(Update(hidden=[mark]) if closed else Update(discarded=[mark]))

    def listed(self, page_ids: Collection[str]) -> None:
        """Rights change without an edit, so the pages that we have take turns at being asked about."""
        if time.monotonic() < self._next_look:
            return
        record = self._record
        known = set(record.store.revisions())
        # A page that is closed to our own account drops out of the listing, and stays in play here.
        known |= {each.page_id for each in record.store.waiting() if each.status is Status.VANISHED}
        turn = self._next_turn(known, self._most) | set(islice(known.difference(page_ids), self._most))
        if self._ask(turn):
            self._ask(known - turn)
        with record.lock:
            pictures = [each for each in record.vault.all(ClosedPicture) if each.media]
        for picture in random.sample(pictures, min(len(pictures), self._most)):
            self.downloading(picture.key, picture.media)
        if not page_ids:  # The campaign is still on its way there.
            return
        if START in page_ids and (private := self._readers.is_private()) != wiki_is_private(record):
            schema.set_setting(record.database, _PRIVATE, "yes" if private else "")
        self._next_look, self._most = time.monotonic() + _LOOK_SECONDS, _EACH_LOOK

    def _ask(self, page_ids: set[str]) -> bool:
        """Whether any of them has been closed or opened. The start page is the table's, whatever it says."""
        page_ids = page_ids - {START}
        closed = self._readers.closed(page_ids) if page_ids else {}
        with self._record.lock:
            update = self._update(page_ids, closed)
            if changed := bool(update.hidden or update.discarded):
                with self._record.database.transaction():
                    self._record.commit(update)
        return changed

    def _next_turn(self, pages: set[str], most: int) -> set[str]:
        if not self._turns or most >= len(pages):
            self._turns = deque(sorted(pages))
        one_of_each_folder = {page_id.rpartition("/")[0]: page_id for page_id in sorted(pages)}
        turn = [self._turns.popleft() for _ in range(min(most, len(self._turns)))]
        return pages.intersection([*turn, *list(one_of_each_folder.values())[:most]])

    def _update(self, asked: Collection[str], closed: dict[str, str]) -> Update:
        record, trusted = self._record, _trusts(self._record)
        now = {
            page: ClosedPage(page=page, doubt=why) for page, why in closed.items() if not (why and trusted)
        }
        was = {page: mark for page in asked if (mark := record.vault.get(ClosedPage, page, ""))}
        return Update(
            hidden=[now[page] for page in asked if page in now and now[page] != was.get(page)],
            discarded=[mark for page, mark in was.items() if page not in now],
        )


def leave_behind(record: Record) -> None:
    """Another home would not close these pages, so they do not go there: they stay here, as drafts."""
    with record.database.transaction():
        marks, dialect = record.vault.all(ClosedPage), record.markup.dialect
        texts = {mark.page: text for mark in marks if (text := record.store.text(mark.page))}
        for page_id in texts:
            record.store.put(Row(page_id))
        # The history holds their texts too, and only the marks kept it from the table.
        record.history.keep_for_the_gm([mark.page for mark in marks])
        schema.set_setting(record.database, _TRUSTED, "")
        drafts = [Draft(page=page_id, text=text, dialect=dialect) for page_id, text in texts.items()]
        pictures = [replace(each, media="") for each in record.vault.all(ClosedPicture)]
        record.commit(Update(dict.fromkeys(texts), [*drafts, *pictures], marks))


def _trusts(record: Record) -> bool:
    return bool(schema.setting(record.database, _TRUSTED))


def wiki_is_private(record: Record) -> bool:
    return bool(schema.setting(record.database, _PRIVATE))


@dataclass(frozen=True)
class Doubts:
    pages: int
    reason: str
    trusted: bool


def doubts(record: Record) -> Doubts:
    marks = _doubtful(record)
    return Doubts(len(marks), marks[0].doubt if marks else "", _trusts(record))


def _doubtful(record: Record) -> list[ClosedPage]:
    return [
        each for each in record.vault.all(ClosedPage) if each.doubt and record.backstage.world.page(each.page)
    ]


class TrustWiki(TextAction):
    """Say whether the table sees a page when the wiki will not tell who may read it."""

    action = "trust-wiki"
    label = "Pages that the wiki may close"
    right = Right.KEEP
    undoable = False

    trust: bool

    def run(self, move: LiveMove) -> str:
        if not (move.typist.gm or move.typist.host):
            raise NotAllowed("Only the GM or the host may decide this.")
        record = move.record
        move.effects.append(
            partial(schema.set_setting, record.database, _TRUSTED, "yes" if self.trust else "")
        )
        if not self.trust:
            return "From the next sync, only the GM sees the pages that the wiki may close."
        move.effects.append(partial(record.commit, Update(discarded=_doubtful(record))))
        return "The table now sees the pages about which the wiki would not say."
