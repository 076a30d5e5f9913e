"""The one interface to a place where pages are kept.

A *revision* is an opaque string that changes whenever its page does. A blank page counts as no page, because
that is how a DokuWiki deletes, and the only way in which a plain MediaWiki account can.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from wiki_sync.errors import PageTrouble, PictureTaken, Unreadable

LARGEST_PICTURE = 25_000_000


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    rev: str


@dataclass(frozen=True, slots=True)
class Edit:
    """A save, or a deletion if `text` is None, of a page that should still be at `expected`."""

    page_id: str
    text: str | None
    expected: str | None
    summary: str
    mark: str
    """Unique to this edit, so that it can be found again after a lost reply or a crash."""

    @property
    def signature(self) -> str:
        return f"(Tablekeep {self.mark})"

    @property
    def comment(self) -> str:
        """The summary for a wiki's history: one short line of plain text, signed."""
        plain = "".join(letter if letter.isprintable() else " " for letter in self.summary[:200])
        for markup in ("[[", "/*", "{{"):
            while markup in plain:
                plain = plain.replace(markup, " ".join(markup))
        return f"{plain} {self.signature}".strip()


@dataclass(frozen=True, slots=True)
class Arrival:
    """What became of an edit: `page` is the revision it made, as the wiki stored it."""

    page: Page | None
    crossed: str | None = None
    """Somebody else's text, if they saved between the expected revision and ours."""
    crossed_by: str | None = None
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Rights:
    edit: bool
    upload: bool


class Backend(ABC):
    """Any method may raise `WikiTrouble`. Those about one page or picture may raise `PageTrouble` too."""

    dialect: str
    address: str
    """Names the place and the campaign, and holds no secret."""

    @abstractmethod
    def listing(self) -> Mapping[str, str]:
        """Every page's revision. It is complete, or it raises."""

    @abstractmethod
    def read(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        """Read listed pages. One that has changed since the listing may be left out."""

    @abstractmethod
    def write(self, edit: Edit) -> Arrival:
        """Raises `Stale` if the page is not at the expected revision."""

    @abstractmethod
    def arrival(self, edit: Edit) -> Arrival | None:
        """Find out whether an edit was saved, whatever has happened to the page since."""

    @abstractmethod
    def upload(self, name: str, data: bytes) -> None:
        """Does nothing if this picture is there already, and never replaces a different one."""

    @abstractmethod
    def download(self, name: str) -> bytes | None: ...

    @abstractmethod
    def picture_sizes(self) -> Mapping[str, int]:
        """The bytes in each of the campaign's own pictures."""

    @abstractmethod
    def url(self, page_id: str) -> str | None:
        """Where a browser finds the page."""

    @abstractmethod
    def author(self, page_id: str, rev: str) -> str | None: ...

    @abstractmethod
    def close(self) -> None: ...

    def tidy_up(self) -> None:
        """Do what can wait until a sync's pages have all been sent."""
        return

    def identity(self, rev: str) -> str | None:
        """What stays the same when a page is moved, on a wiki that keeps track."""
        return None


class Wiki(Backend):
    """A backend with accounts."""

    @abstractmethod
    def log_in(self) -> None:
        """Other methods do this themselves when they need to."""

    @abstractmethod
    def rights(self) -> Rights:
        """What the account may do in the campaign. Changes nothing."""


def needs_upload(data: bytes, present: bytes | None) -> bool:
    if present not in (None, data):
        raise PictureTaken
    return present is None


def decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise Unreadable from error


def same_text(one: str | None, other: str | None) -> bool:
    """Equal but for what a wiki tidies away as it saves."""
    if one is None or other is None:
        return one is other
    return one == other or _tidy(one) == _tidy(other)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").rstrip()
