"""From here to the wiki.

An edit is stored, with a mark, before it is sent. Until the wiki's history has been asked for that mark the
edit is *in doubt*, and nothing else is sent for its page. So no lost reply or crash repeats a change.
"""

import secrets
import time
from collections.abc import Mapping
from dataclasses import replace

from wiki_sync import reconcile
from wiki_sync.backends.base import Arrival, Edit, same_text
from wiki_sync.derived.marks import REFRESH
from wiki_sync.derived.retitling import reserve_titles
from wiki_sync.errors import Broken, Locked, PageTrouble, RateLimited, Stale
from wiki_sync.pictures import carry
from wiki_sync.replica import Replica, Run
from wiki_sync.rows import LOOK_AGAIN, Incoming, Row, Status

_FIRST_PAUSE = 3.0
_LONGEST_PAUSE = 300.0
_BLANK = "A blank text would delete the page from the wiki. Write something on it, or delete it here."


class Sender:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._store, self._backend = replica.store, replica.backend
        self._pauses: dict[str, tuple[float, float]] = {}
        """For each stuck page: when to try it again, and how long that pause is."""
        self._tried_at: dict[str, float] = {}

    def end_pauses(self) -> None:
        self._pauses.clear()

    def confirm(self, run: Run, listing: Mapping[str, str] | None = None) -> bool:
        """Settle the edits in doubt that have arrived, and say whether there were any.

        One that has not may yet be on its way, so it is kept and sent again just as it was, unless the
        listing shows that its page has moved on.
        """
        before = run.sent
        for page_id in self._store.in_doubt():
            edit = _edit_of(self._store.row(page_id))
            try:
                arrival = self._backend.saved(edit)
            except PageTrouble as trouble:
                self._stick(page_id, trouble)
                continue
            if arrival:
                self._settle(edit, arrival, run)
            elif listing is not None and listing.get(page_id) != edit.expected:
                self._unsend(page_id)
        return run.sent > before

    def send(self, run: Run) -> bool:
        """Send what is pending. False if a page had changed on the wiki, and must be received first."""
        fresh = True
        # A run may end early, so a page that keeps changing must not always be the first.
        due = sorted(filter(self._is_due, self._store.unsent()), key=lambda p: self._tried_at.get(p, 0.0))
        reserve_titles(self._store, self._backend, due, run)
        for page_id in run.each("Sending pages", due):
            self._tried_at[page_id] = time.monotonic()
            try:
                resent = self._store.row(page_id).sent_mark is not None
                self._send(page_id, run)
                if resent:
                    self._send(page_id, run)  # What has been done here since the old edit.
            except Stale:
                fresh = False
            except (PageTrouble, Broken) as trouble:
                self._stick(page_id, trouble)
        return fresh

    def refresh(self, page_id: str) -> None:
        """Save the page though it has not changed here, which renews its derived text."""
        with self._store.database.transaction():
            row = self._store.row(page_id)
            if row.status is Status.SYNCED:
                self._store.put(_about_to_send(row, REFRESH))
        reserve_titles(self._store, self._backend, [page_id], Run())
        try:
            self._send(page_id, Run())
        except (Stale, RateLimited):
            self._unsend(page_id)
            raise

    def _is_due(self, page_id: str) -> bool:
        if page_id not in self._pauses or self._store.row(page_id).status is Status.SAVED:
            return True
        return self._pauses[page_id][0] <= time.monotonic()

    def _send(self, page_id: str, run: Run) -> None:
        edit = self._prepare(page_id)
        if edit is None:
            return
        for name in self._store.pictures.due(page_id):
            if self._replica.pictures.have(name):
                run.pictures += carry(name, self._replica.pictures, self._backend, self._store.pictures)
        arrival: Arrival | None
        try:
            arrival = self._backend.save(edit)
        except (PageTrouble, Broken):
            # The error may have come after the save, or be the wiki's answer to a second copy of it.
            arrival = self._backend.saved(edit)
            if arrival is None:
                self._unsend(page_id)
                raise
        self._settle(edit, arrival, run)

    def _prepare(self, page_id: str) -> Edit | None:
        with self._store.database.transaction():
            row = self._store.row(page_id)
            if row.status not in (Status.SAVED, Status.STUCK) or row.unreadable_rev is not None:
                return None
            if row.sent_mark is not None:
                return _edit_of(row)
            if row.base_rev == LOOK_AGAIN:
                raise Stale
            if same_text(row.local_text, row.base_text):
                change = Incoming(page_id, row.local_text, row.base_text, tidied=True)
                self._replica.put([replace(row, local_text=row.base_text)], [change])
                return None
            if row.local_text is not None and not row.local_text.strip():
                raise PageTrouble(_BLANK)
            row = _about_to_send(row, row.summary)
            self._store.put(row)
            self._replica.note_pictures(page_id, row.local_text)
            return _edit_of(row)

    def _settle(self, edit: Edit, arrival: Arrival, run: Run) -> None:
        with self._store.database.transaction():
            row = self._store.row(edit.page_id)
            settled = reconcile.settle(row, arrival, self._replica.merge)
            tidied = arrival.crossed is None
            change = replace(Incoming.between(row, settled), author=arrival.crossed_by, tidied=tidied)
            self._replica.put([settled], [change])
            if arrival.warning:
                self._store.notify(row.id, arrival.warning)
        if arrival.page:
            self._backend.journal.saved(edit.page_id, arrival.page.rev)
        self._pauses.pop(edit.page_id, None)
        run.sent += 1

    def _unsend(self, page_id: str) -> None:
        with self._store.database.transaction():
            self._store.put(reconcile.unsend(self._store.row(page_id)))

    def _stick(self, page_id: str, trouble: Exception) -> None:
        pause = _FIRST_PAUSE
        if page_id in self._pauses and not isinstance(trouble, Locked):
            pause = min(2 * self._pauses[page_id][1], _LONGEST_PAUSE)
        self._pauses[page_id] = (time.monotonic() + pause, pause)
        with self._store.database.transaction():
            self._store.put(replace(self._store.row(page_id), reason=str(trouble)))


def _about_to_send(row: Row, summary: str) -> Row:
    return replace(row, sent_mark=secrets.token_hex(4), sent_text=row.local_text, sent_summary=summary)


def _edit_of(row: Row) -> Edit:
    assert row.sent_mark is not None
    return Edit(row.id, row.sent_text, row.base_rev, row.sent_summary, row.sent_mark)
