"""Every change to a campaign, from the app or the wiki, with the texts before and after it.

It is no ledger: the rules never read it. It serves what's new, review, undo, recaps, and the telling of a
retry from a second move.
"""

import datetime
import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.campaign.storage import hidden
from app.pages.codec import MAX_PAGE_BYTES
from app.rules.names import fold
from app.rules.seat import Seat
from app.rules.vault import Hidden
from app.rules.withheld import ClosedPage
from wiki_sync.database import Database

WIKI_EDIT = "wiki-edit"
CHANGE_OF_MARKUP = "change-of-markup"
PUBLISH, WRITE_UP = "publish-session", "write-up"
UNDO = "undo"
DELETE, BRING_BACK, LET_GO = "delete-page", "bring-back", "let-go"
_NOT_COPIED = "(A text that is longer than a page can hold."
_TABLE = Seat()
_UNREVIEWED = f"action = '{WIKI_EDIT}' AND outcome = ''"
_THE_GM = "\tGM"
"""No folded name has a tab."""
_PRIVATE_TO = f"""CASE WHEN EXISTS (SELECT 1 FROM hidden WHERE kind = '{ClosedPage.kind}'
    AND hidden.page = changes.page) THEN '{_THE_GM}' ELSE private_to END"""
"""Whatever happened to a page is the GM's for as long as the wiki closes it."""
_KNOWN_TO = f"{_PRIVATE_TO} IN ('', ?, ?)"
_LAST_DELETION = f"""id IN (SELECT max(id) FROM changes WHERE action IN ('{DELETE}', '{LET_GO}')
    AND outcome = '' GROUP BY page)"""
_GONE = "NOT EXISTS (SELECT 1 FROM pages WHERE pages.id = page AND local_text IS NOT NULL)"
_REPLACED = f"""EXISTS (SELECT 1 FROM revisions JOIN changes AS later ON later.id = change
    WHERE revisions.page = changes.page AND change > changes.id AND before IS NULL AND later.outcome = ''
    AND later.action NOT IN ('{BRING_BACK}', '{WIKI_EDIT}', '{UNDO}'))"""
"""A move has made another page under its id."""
_COLUMNS = f"id, at, action, actor, typist, summary, page, session, {_PRIVATE_TO}, undoable, outcome"


@dataclass(frozen=True, slots=True)
class Change:
    id: int
    at: str
    """In UTC, as ISO 8601."""
    action: str
    actor: str
    """The participant it is credited to, or the wiki account that made the edit."""
    typist: str
    summary: str
    page: str
    session: str
    private_to: str
    """The folded name of the one seat that may know of it."""
    undoable: bool
    outcome: str
    """Empty, `undone`, or for an edit on the wiki `accepted`."""

    @property
    def stands(self) -> bool:
        return self.outcome != "undone"

    def visible_to(self, seat: Seat) -> bool:
        return not self.private_to or seat.sees(self.private_to.removeprefix(_THE_GM))


class Revision(NamedTuple):
    """None stands for no page."""

    page: str
    before: str | None
    after: str | None


class HiddenRevision(NamedTuple):
    before: Hidden | None
    after: Hidden | None


def _owners(seat: Seat) -> tuple[str, str]:
    return fold(seat.name), _THE_GM if seat.sees(ClosedPage.owner) else ""


def is_copied(text: str) -> bool:
    """False for what `within_limit` keeps in place of a text."""
    return not text.startswith(_NOT_COPIED)


def within_limit(text: str | None) -> str | None:
    """A page that is too long to be read is noted, not copied. The wiki's own history has it."""
    if text is None or len(text) <= MAX_PAGE_BYTES:
        return text
    digest = hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:16]
    return f"{_NOT_COPIED} Its checksum is {digest}.)"


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self,
        action: str,
        summary: str,
        revisions: Iterable[Revision],
        hidden_revisions: Iterable[HiddenRevision] = (),
        *,
        actor: str,
        typist: str = "",
        page: str,
        session: str,
        private: bool = False,
        undoable: bool = True,
        request: str | None = None,
        inputs: str | None = None,
    ) -> Change:
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        revisions = list(revisions)
        undoable = undoable and all(each.before == within_limit(each.before) for each in revisions)
        private_to = fold(actor) if private else ""
        [row] = self._database.run(
            "INSERT INTO changes (at, action, actor, typist, summary, page, session, private_to, undoable,"
            " request, inputs)"
            f" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING {_COLUMNS}",
            *(now, action, actor, typist, summary, page, session, private_to, undoable, request, inputs),
        )
        change = Change(*row)
        for revision in revisions:
            page_id, *sides = revision
            self._database.run(
                "INSERT INTO revisions VALUES (?, ?, ?, ?)", change.id, page_id, *map(within_limit, sides)
            )
        for records in hidden_revisions:
            kind = next(filter(None, records)).kind
            texts = (record and hidden.dumps(record) for record in records)
            self._database.run("INSERT INTO hidden_revisions VALUES (?, ?, ?, ?)", change.id, kind, *texts)
        return change

    def get(self, change_id: int) -> Change | None:
        return next(iter(self._select("id = ?", change_id)), None)

    def requested(self, request: str) -> Change | None:
        return next(iter(self._select("request = ?", request)), None)

    def latest(self, seat: Seat, limit: int, offset: int = 0) -> list[Change]:
        """What this seat may know of, newest first."""
        where = f"{_KNOWN_TO} ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._select(where, *_owners(seat), limit, offset)

    def of_page(self, page_id: str, seat: Seat, limit: int, offset: int = 0) -> list[Change]:
        """The changes to a page's text that this seat may know of, newest first."""
        where = f"""id IN (SELECT change FROM revisions WHERE revisions.page = ? AND before IS NOT after)
            AND {_KNOWN_TO} ORDER BY id DESC LIMIT ? OFFSET ?"""
        return self._select(where, page_id, *_owners(seat), limit, offset)

    def deletions(self, seat: Seat, limit: int, offset: int = 0, *, page_id: str = "") -> list[Change]:
        """For each page that is gone or replaced, or for one, the change that deleted it. Newest first."""
        where = f"""{_LAST_DELETION} AND ? IN ('', page) AND ({_GONE} OR {_REPLACED}) AND {_KNOWN_TO}
            ORDER BY id DESC LIMIT ? OFFSET ?"""
        return self._select(where, page_id, *_owners(seat), limit, offset)

    def deleted_pages(self) -> set[str]:
        query = f"SELECT page FROM changes WHERE {_LAST_DELETION} AND {_GONE}"
        return {page_id for (page_id,) in self._database.run(query)}

    def swaps_since(self, change: Change) -> int:
        """How often the campaign has changed markup since."""
        return len(self._select("action = ? AND id > ?", CHANGE_OF_MARKUP, change.id))

    def unreviewed(self, seat: Seat, limit: int, offset: int = 0) -> list[Change]:
        """The edits made on the wiki that nobody has accepted or reverted, newest first."""
        where = f"{_UNREVIEWED} AND {_KNOWN_TO} ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._select(where, *_owners(seat), limit, offset)

    def count_unreviewed(self, seat: Seat = _TABLE) -> int:
        query = f"SELECT count(*) FROM changes WHERE {_UNREVIEWED} AND {_KNOWN_TO}"
        return int(self._database.run(query, *_owners(seat))[0][0])

    def keep_for_the_gm(self, page_ids: Iterable[str]) -> None:
        for page_id in page_ids:
            self._database.run("UPDATE changes SET private_to = ? WHERE page = ?", _THE_GM, page_id)

    def accept(self, first: int, last: int) -> None:
        where = f"{_UNREVIEWED} AND id BETWEEN ? AND ?"
        self._database.run(f"UPDATE changes SET outcome = 'accepted' WHERE {where}", first, last)

    def mark_undone(self, changes: Iterable[Change], by: Change) -> None:
        """Where one of them is itself an undo, what that took back stands again."""
        for change in changes:
            self._database.run("INSERT INTO undoings VALUES (?, ?)", by.id, change.id)
            self._database.run("UPDATE changes SET outcome = 'undone' WHERE id = ?", change.id)
            for again in self.taken_back(change):
                outcome = "accepted" if again.action == WIKI_EDIT else ""
                self._database.run("UPDATE changes SET outcome = ? WHERE id = ?", outcome, again.id)

    def taken_back(self, undo: Change) -> list[Change]:
        """The changes that an undo took back, oldest first."""
        return self._select("id IN (SELECT undone FROM undoings WHERE change = ?) ORDER BY id", undo.id)

    def undone_by(self, change: Change) -> Change | None:
        where = "id IN (SELECT change FROM undoings WHERE undone = ?) AND outcome = '' ORDER BY id DESC"
        return next(iter(self._select(where, change.id)), None)

    def inputs(self, change: Change) -> str | None:
        [(inputs,)] = self._database.run("SELECT inputs FROM changes WHERE id = ?", change.id)
        return None if inputs is None else str(inputs)

    def after(self, change: Change, limit: int, skip: int = 0) -> list[Change]:
        """Oldest first."""
        return self._select("id > ? ORDER BY id LIMIT ? OFFSET ?", change.id, limit, skip)

    def is_latest(self, change: Change, seat: Seat) -> bool:
        """Whether nothing that this seat may know of has happened since, but for what was undone."""
        where = f"id > ? AND {_KNOWN_TO} AND outcome != 'undone' AND action != '{UNDO}' LIMIT 1"
        return not self._select(where, change.id, *_owners(seat))

    def since(self, change: Change) -> list[Change]:
        """The later changes to the same pages that still stand, undos aside."""
        where = f"""id IN (SELECT later.change FROM revisions AS own JOIN revisions AS later USING (page)
            WHERE own.change = ? AND later.change > own.change)
            AND outcome != 'undone' AND action != '{UNDO}'"""
        return self._select(where, change.id)

    def note_renames(self, names: Mapping[str, str]) -> None:
        query = "INSERT INTO renames SELECT coalesce(max(id), 0), ? FROM changes"
        self._database.run(query, json.dumps(dict(names)))

    def renames_since(self, change_id: int) -> list[tuple[int, dict[str, str]]]:
        query = "SELECT latest, names FROM renames WHERE latest >= ? ORDER BY rowid"
        return [(latest, json.loads(names)) for latest, names in self._database.run(query, change_id)]

    def follow_moves(self, moves: Mapping[str, str]) -> None:
        """Pages have new ids, all at once. Their past goes with them, and not to whoever takes the old id."""
        moved = "(SELECT value FROM json_each(?1) WHERE key = {0})"
        among = "{0} IN (SELECT key FROM json_each(?1))"
        ids = json.dumps(dict(moves))
        for table, column in (("revisions", "page"), ("changes", "page"), ("changes", "session")):
            self._database.run(
                f"UPDATE {table} SET {column} = {moved.format(column)} WHERE {among.format(column)}", ids
            )
        for side in ("before", "after"):
            page = f"json_extract({side}, '$.page')"
            change = f"{side} = json_set({side}, '$.page', {moved.format(page)})"
            self._database.run(f"UPDATE hidden_revisions SET {change} WHERE {among.format(page)}", ids)

    def moved_since(self, change: Change) -> bool:
        """Whether the campaign has changed markup, which leaves the texts before that of no use."""
        return self.swaps_since(change) > 0

    def last_publishing(self) -> int:
        """The id of the latest that still stands and told of the play before it, or 0."""
        where = "action IN (?, ?) AND outcome = '' AND id NOT IN write_ups_apart ORDER BY id DESC LIMIT 1"
        found = self._select(where, PUBLISH, WRITE_UP)
        return found[0].id if found else 0

    def latest_unpublished(self, *, first: bool = False) -> Change | None:
        """The latest (or the first) public move since the last publishing. Tending the table is none."""
        where = f"""id > ? AND {_PRIVATE_TO} = '' AND outcome != 'undone' AND action != 'undo'
            AND page != 'start'
            AND page NOT LIKE 'session/%' AND page NOT LIKE 'index/%'
            ORDER BY id {"ASC" if first else "DESC"} LIMIT 1"""
        return next(iter(self._select(where, self.last_publishing())), None)

    def texts_at_publishing(self, *, moves: bool) -> list[tuple[str, str | None, int]]:
        """Each page changed since then, index pages aside: its text then, and the changes of markup since."""
        # The only edits on the wiki that cannot be undone are moves.
        query = f"""SELECT revisions.page, before, min(change) FROM changes JOIN revisions ON change = id
            WHERE id > ? AND (? OR undoable OR action != '{WIKI_EDIT}') AND revisions.page NOT LIKE 'index/%'
            AND {_PRIVATE_TO} != '{_THE_GM}' GROUP BY revisions.page ORDER BY min(change)"""
        swaps = self._select("action = ?", CHANGE_OF_MARKUP)
        return [
            (page_id, text, sum(swap.id > first for swap in swaps))
            for page_id, text, first in self._database.run(query, self.last_publishing(), moves)
        ]

    def recent_texts(self, page_id: str) -> list[str]:
        query = "SELECT after, before FROM revisions WHERE page = ? ORDER BY change DESC LIMIT 50"
        return [text for row in self._database.run(query, page_id) for text in row if text is not None]

    def revisions(self, change: Change) -> list[Revision]:
        rows = self._database.run("SELECT page, before, after FROM revisions WHERE change = ?", change.id)
        return [Revision(*row) for row in rows]

    def hidden_revisions(self, change: Change) -> list[HiddenRevision]:
        rows = self._database.run(
            "SELECT kind, before, after FROM hidden_revisions WHERE change = ?", change.id
        )
        return [
            HiddenRevision(*(text and hidden.loads(kind, text) for text in texts)) for kind, *texts in rows
        ]

    def _select(self, where: str, *values: object) -> list[Change]:
        return [
            Change(*row)
            for row in self._database.run(f"SELECT {_COLUMNS} FROM changes WHERE {where}", *values)
        ]
