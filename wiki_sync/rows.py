"""What is remembered about one page, and how the rest of the program sees it.

*Local* is the text the game is played with. *Base* is the wiki's text when we last looked, and a page is
pending while the two differ. *Sent* is an edit that may or may not have reached the wiki.
"""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

LOOK_AGAIN = "look again"
"""A revision that matches no listing, so that the page is read at the next sync."""
PUT_BACK = "Put the page back"


class Status(StrEnum):
    SYNCED = "on the wiki"
    SAVED = "saved here"
    STUCK = "stuck"
    CONFLICT = "conflict"
    VANISHED = "vanished"


@dataclass(frozen=True, slots=True)
class Row:
    """A text of None means that there is no such page on that side."""

    id: str
    base_text: str | None = None
    base_rev: str | None = None
    local_text: str | None = None
    summary: str = ""
    sent_mark: str | None = None
    """Set from just before an edit is sent until its fate is known. The wiki's history shows it."""
    sent_text: str | None = None
    sent_summary: str = ""
    reason: str = ""
    """Why the page is stuck or in conflict."""
    their_text: str | None = None
    """The wiki's side of a conflict."""
    fork_text: str | None = None
    """The text that both sides of a conflict started from."""
    unreadable_rev: str | None = None
    vanished: bool = False

    @property
    def status(self) -> Status:
        if self.vanished:
            return Status.VANISHED
        if self.their_text is not None:
            return Status.CONFLICT
        if self.unreadable_rev is not None:
            return Status.STUCK
        if self.local_text == self.base_text and self.sent_mark is None:
            return Status.SYNCED
        return Status.STUCK if self.reason else Status.SAVED


@dataclass(frozen=True, slots=True)
class PageState:
    """Where a page stands. `ours` is None when it is deleted here; `theirs` is set in a conflict."""

    page_id: str
    status: Status
    reason: str
    summary: str
    ours: str | None
    theirs: str | None

    @classmethod
    def of(cls, row: Row) -> "PageState":
        reason = (
            "This page is no longer on the wiki. Put it back, or let it go." if row.vanished else row.reason
        )
        return cls(row.id, row.status, reason, row.summary, row.local_text, row.their_text)

    @property
    def stamp(self) -> str:
        """Changes when either text does, so that a choice made on an old view can be refused."""
        return hashlib.sha256(repr((self.ours, self.theirs)).encode()).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Incoming:
    """A change that sync made to a local text. A move is two of them, in one batch."""

    page_id: str
    before: str | None
    after: str | None
    author: str | None = None
    moved_to: str | None = None
    moved_from: str | None = None
    tidied: bool = False
    """Nobody edited: the wiki only normalised what we saved."""
    recovered: str | None = None
    """If Tablekeep made this edit itself, after the backup that this store is from, its summary."""
    upkeep: bool = False
    """Its summary says that some Tablekeep made it unasked."""
    clash: tuple[str | None, str] | None = None
    """The wiki's side of a conflict, before and after this edit. It does not count until it is chosen."""

    @classmethod
    def between(cls, old: Row, new: Row) -> "Incoming":
        clash = None
        if new.their_text is not None and new.their_text != old.their_text:
            clash = (new.fork_text if old.their_text is None else old.their_text, new.their_text)
        return cls(new.id, old.local_text, new.local_text, clash=clash)
