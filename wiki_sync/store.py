"""The local copy of a campaign's pages: what is played with, and what still has to reach the wiki.

The first half of `PageStore` is for the app. Its writes join the caller's transaction and call nobody back:
the caller knows what it changed. The second half is for the sync.
"""

import hashlib
from collections.abc import Collection
from dataclasses import fields, replace

from wiki_sync import clashes, holds
from wiki_sync.database import Database, listed, not_among
from wiki_sync.picture_queue import PictureQueue
from wiki_sync.rows import LOOK_AGAIN, PUT_BACK, PageState, Row, Status

SCHEMA = f"""
CREATE TABLE IF NOT EXISTS pages (
    id TEXT PRIMARY KEY, status TEXT NOT NULL, seen_rev TEXT,
    base_text TEXT, base_rev TEXT, local_text TEXT, summary TEXT NOT NULL,
    sent_mark TEXT, sent_text TEXT, sent_summary TEXT NOT NULL,
    reason TEXT NOT NULL, their_text TEXT, fork_text TEXT, unreadable_rev TEXT, vanished INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS pages_waiting ON pages (id, status, sent_mark) WHERE status != 'on the wiki';
CREATE INDEX IF NOT EXISTS pages_seen ON pages (id, seen_rev) WHERE seen_rev IS NOT NULL;
CREATE TABLE IF NOT EXISTS page_pictures (
    page_id TEXT, name TEXT, done INTEGER NOT NULL DEFAULT 0, size INTEGER,
    reason TEXT NOT NULL DEFAULT '', tries INTEGER NOT NULL DEFAULT 0, retry_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (page_id, name)
);
CREATE INDEX IF NOT EXISTS page_pictures_by_name ON page_pictures (name, done);
CREATE INDEX IF NOT EXISTS page_pictures_waiting ON page_pictures (retry_at) WHERE NOT done;
CREATE TABLE IF NOT EXISTS page_notices (page_id TEXT PRIMARY KEY, message TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS page_home (address TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS page_past (page_id TEXT, digest BLOB, PRIMARY KEY (page_id, digest)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS page_shown (page_id TEXT PRIMARY KEY, rev TEXT, digest BLOB) WITHOUT ROWID;
{holds.SCHEMA}{clashes.SCHEMA}
"""
_TABLES = ("pages", "page_pictures", "page_notices", "page_home", "page_past", "page_holds")
_FIELDS = [field.name for field in fields(Row)]
_COLUMNS = ", ".join(_FIELDS)
_WAITING = "FROM pages INDEXED BY pages_waiting WHERE status != 'on the wiki'"
_LONG_SUMMARY = 200


class Outdated(Exception):
    """The page is no longer in the state that a choice was made for."""


def nothing_to_choose(page_id: str) -> str:
    return f"There is nothing to choose for {page_id} any more."


class PageStore:
    SCHEMA = SCHEMA

    def __init__(self, database: Database) -> None:
        self.database = database
        self.pictures = PictureQueue(database)
        self.holds = holds.Holds(database)
        self.clashes = clashes.Clashes(database)

    def texts(self) -> dict[str, str]:
        """Every page in play. A vanished page stays in play until it is let go."""
        return dict(self.database.run("SELECT id, local_text FROM pages WHERE local_text IS NOT NULL"))

    def text(self, page_id: str) -> str | None:
        found = self.database.run("SELECT local_text FROM pages WHERE id = ?", page_id)
        return found[0][0] if found else None

    def save(self, page_id: str, text: str | None, summary: str) -> None:
        """Change a page here, or delete it with None. The summary is for the wiki's history."""
        with self.database.transaction():
            row = self.row(page_id)
            if text == row.local_text:
                return
            row = replace(row, local_text=text, summary=_add_summary(row.summary, summary))
            if row.vanished and text is None:
                row = Row(page_id)
            elif row.status is Status.CONFLICT:
                row = replace(row, base_rev=LOOK_AGAIN)  # This change may have ended the conflict.
            elif row.unreadable_rev is None:
                row = replace(row, reason="")
            self.put(row)

    def state(self, page_id: str) -> PageState:
        return PageState.of(self.row(page_id))

    def waiting(self, limit: int = -1, offset: int = 0, without: Collection[str] = ()) -> list[PageState]:
        """The pages that are not simply on the wiki, those that need a person first."""
        query = f"SELECT id {_WAITING} AND {not_among('id')} ORDER BY status = ?, id LIMIT ? OFFSET ?"
        with self.database.lock:
            found = self.database.run(query, listed(without), Status.SAVED, limit, offset)
            return [self.state(page_id) for (page_id,) in found]

    def counts(self, without: Collection[str] = ()) -> dict[Status, int]:
        """How many pages wait, by status. Empty when everything is on the wiki."""
        query = f"SELECT status, count(*) {_WAITING} AND {not_among('id')} GROUP BY status"
        found = self.database.run(query, listed(without))
        return {Status(status): count for status, count in found}

    def resolve(self, page_id: str, text: str | None, stamp: str | None = None, summary: str = "") -> None:
        """End a conflict with this text. `stamp` is that of the state which the chooser saw."""
        with self.database.transaction():
            row = self._expect(page_id, Status.CONFLICT)
            if stamp not in (None, PageState.of(row).stamp):
                raise Outdated("The page has changed again. Look at both versions once more.")
            row = replace(row, local_text=text, their_text=None, fork_text=None, reason="")
            self.put(replace(row, summary=_add_summary(row.summary, summary or "Settle a conflict")))

    def reopen(self, change: int) -> None:
        """The choice that settled a conflict is being undone, so both sides are to be chosen from again."""
        with self.database.transaction():
            clash = self.clashes.settled_by(change)
            row = self.row(clash.page_id) if clash else None
            if not (clash and row) or row.their_text is not None or row.vanished or row.sent_mark:
                raise Outdated("That page is changing on the wiki. Look at the Wiki screen first.")
            self.put(replace(row, their_text=clash.theirs, fork_text=clash.fork, reason=clash.reason))
            self.clashes.put(replace(clash, untold=()))

    def close_again(self, change: int) -> None:
        """The choice is being redone. It stands only if the wiki's side is still the one that it saw."""
        with self.database.transaction():
            clash = self.clashes.settled_by(change)
            if not clash or (row := self.row(clash.page_id)).their_text != clash.theirs:
                raise Outdated("That page has changed since. Compare its two versions afresh.")
            self.put(replace(row, their_text=None, fork_text=None, reason=""))

    def put_back(self, page_id: str) -> None:
        """Send a vanished page to the wiki again."""
        with self.database.transaction():
            row = self._expect(page_id, Status.VANISHED)
            self.put(Row(page_id, local_text=row.local_text, summary=PUT_BACK))
            self.pictures.forget(page_id)

    def put_all_back(self) -> None:
        with self.database.transaction():
            for page_id in self.vanished():
                self.put_back(page_id)

    def let_go(self, page_id: str) -> None:
        """Accept that a vanished page is gone, which takes it out of play."""
        with self.database.transaction():
            self._expect(page_id, Status.VANISHED)
            self.put(Row(page_id))

    def retry(self) -> None:
        """Have the next sync try unreadable pages and refused or missing pictures again."""
        with self.database.transaction():
            for (page_id,) in self.database.run(f"SELECT id {_WAITING} AND unreadable_rev IS NOT NULL"):
                self.put(replace(self.row(page_id), unreadable_rev=LOOK_AGAIN))
            self.pictures.retry()

    def notices(self) -> dict[str, str]:
        """Warnings, by page, that stay until somebody dismisses them."""
        return dict(self.database.run("SELECT page_id, message FROM page_notices ORDER BY page_id"))

    def has_warnings(self, without: Collection[str] = ()) -> bool:
        """Whether there is any notice, or any problem with a picture."""
        query = f"""SELECT 1 FROM (SELECT page_id FROM page_notices UNION ALL
                    SELECT page_id FROM page_pictures WHERE NOT done AND reason != '')
                    WHERE {not_among("page_id")} LIMIT 1"""
        return bool(self.database.run(query, listed(without)))

    def dismiss(self, page_id: str) -> None:
        self.database.run("DELETE FROM page_notices WHERE page_id = ?", page_id)

    def _expect(self, page_id: str, status: Status) -> Row:
        row = self.row(page_id)
        if row.status is not status:
            raise Outdated(nothing_to_choose(page_id))
        return row

    # For the sync.

    def row(self, page_id: str) -> Row:
        found = self.database.run(f"SELECT {_COLUMNS} FROM pages WHERE id = ?", page_id)
        return Row(*found[0]) if found else Row(page_id)

    def put(self, row: Row) -> None:
        if row.status is Status.SYNCED:
            row = replace(row, summary="", reason="")
            if row.local_text is None:
                self.database.run("DELETE FROM pages WHERE id = ?", row.id)
                self.pictures.forget(row.id)
                return
        if row.base_text is not None:
            self.database.run("INSERT OR IGNORE INTO page_past VALUES (?, ?)", row.id, _digest(row.base_text))
        seen_rev = None if row.vanished else row.unreadable_rev or row.base_rev
        self.database.run(
            f"REPLACE INTO pages (status, seen_rev, {_COLUMNS}) VALUES (?, ?{', ?' * len(_FIELDS)})",
            *(row.status, seen_rev, *(getattr(row, name) for name in _FIELDS)),
        )

    def revisions(self) -> dict[str, str]:
        """The wiki's listing as we last saw it."""
        return dict(self.database.run("SELECT id, seen_rev FROM pages WHERE seen_rev IS NOT NULL"))

    def unsent(self) -> list[str]:
        """Pending pages, with those that have failed before last, so that they hold up no other."""
        query = f"SELECT id {_WAITING} AND status IN (?, ?) ORDER BY sent_mark IS NOT NULL, status, id"
        return [page_id for (page_id,) in self.database.run(query, Status.SAVED, Status.STUCK)]

    def vanished(self) -> list[str]:
        query = f"SELECT id {_WAITING} AND status = ?"
        return [page_id for (page_id,) in self.database.run(query, Status.VANISHED)]

    def wants_a_look(self) -> bool:
        """Whether a page is to be read again though the wiki has no news of it."""
        return bool(self.database.run(f"SELECT 1 {_WAITING} AND seen_rev = ? LIMIT 1", LOOK_AGAIN))

    def in_doubt(self) -> list[str]:
        return [
            page_id for (page_id,) in self.database.run(f"SELECT id {_WAITING} AND sent_mark IS NOT NULL")
        ]

    def twins(self, page_id: str) -> list[str]:
        """The other pages that have the very same text on the wiki."""
        query = """SELECT id FROM pages WHERE id != ?1 AND seen_rev IS NOT NULL
                   AND base_text = (SELECT base_text FROM pages WHERE id = ?1)"""
        return [twin for (twin,) in self.database.run(query, page_id)]

    def once_had(self, page_id: str, text: str | None) -> bool:
        """Whether we have ever seen this text on that page of the wiki."""
        query = "SELECT 1 FROM page_past WHERE page_id = ? AND digest = ?"
        return text is not None and bool(self.database.run(query, page_id, _digest(text)))

    def shown(self, page_id: str) -> bytes | None:
        """The digest of the wiki's whole text, derived lines and all, if that of our revision is known."""
        query = "SELECT digest FROM page_shown JOIN pages ON id = page_id AND rev = base_rev WHERE id = ?"
        return next((digest for (digest,) in self.database.run(query, page_id)), None)

    def set_shown(self, page_id: str, rev: str, digest: bytes) -> None:
        self.database.run("REPLACE INTO page_shown VALUES (?, ?, ?)", page_id, rev, digest)

    def never_shown(self, limit: int) -> dict[str, str]:
        """The revisions of some pages for which it is not."""
        query = """SELECT id, base_rev FROM pages LEFT JOIN page_shown ON id = page_id
                   WHERE status = ? AND rev IS NOT base_rev AND base_rev != ? LIMIT ?"""
        return dict(self.database.run(query, Status.SYNCED, LOOK_AGAIN, limit))

    def notify(self, page_id: str, message: str) -> None:
        self.database.run("REPLACE INTO page_notices VALUES (?, ?)", page_id, message)

    def home(self) -> str | None:
        """The address of the backend that the pages were last connected to."""
        found = self.database.run("SELECT address FROM page_home")
        return found[0][0] if found else None

    def set_home(self, address: str) -> None:
        with self.database.transaction():
            self.database.run("DELETE FROM page_home")
            self.database.run("INSERT INTO page_home VALUES (?)", address)

    def start_afresh(self, address: str) -> None:
        with self.database.transaction():
            for table in _TABLES:
                self.database.run(f"DELETE FROM {table}")
            self.set_home(address)

    def replace_with(self, other: "PageStore") -> None:
        with self.database.transaction():
            for table in _TABLES:
                self.database.run(f"DELETE FROM {table}")
                for values in other.database.run(f"SELECT * FROM {table}"):
                    self.database.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", *values)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.rstrip().encode(errors="replace"), digest_size=8).digest()


def _add_summary(earlier: str, summary: str) -> str:
    if len(earlier) > _LONG_SUMMARY or not summary:
        return earlier
    return f"{earlier}; {summary}" if earlier else summary
