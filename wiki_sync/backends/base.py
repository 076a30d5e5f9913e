"""The one interface to a place where pages are kept.

A *revision* is an opaque string that changes whenever its page does. A blank page counts as no page, because
that is how a DokuWiki deletes, and the only way in which a plain MediaWiki account can.
"""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from wiki_sync.backends.journal import Entry, Journal
from wiki_sync.backends.readers import Readers, Watcher
from wiki_sync.backends.titling import Titling
from wiki_sync.derived.deriver import Deriver
from wiki_sync.derived.marks import MARK, REFRESH, digest
from wiki_sync.derived.taking_off import has_foot, own_text
from wiki_sync.errors import PageTrouble, PictureTaken, Spam, Unreadable
from wiki_sync.markup.naming import Naming
from wiki_sync.places.table import Place, WikiPage
from wiki_sync.places.titles import SiteWords

LARGEST_PICTURE = 25_000_000
_FETCH_AT_ONCE = 200
_SAVES_SEARCHED = 50
_MOST_FOOTLESS = 20  # More pages than this in one lot have yet to get their feet, and nobody took them off.

Progress = Callable[[str, int, int], None]
"""`progress(stage, done, total)`, where the stage is in words."""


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
    def minor(self) -> bool:
        """People can hide it among the recent changes, and a DokuWiki lets an open form overwrite it."""
        return self.summary == REFRESH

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


class Fetched:
    """Texts that were fetched to place their pages, by title, so that the sync need not fetch them again."""

    def __init__(self) -> None:
        self.pages: dict[str, Page] = {}

    def add(self, pages: Mapping[str, Page]) -> None:
        self.pages.update(pages)

    def at(self, revisions: Mapping[str, str]) -> dict[str, Page]:
        found = ((title, self.pages.get(title)) for title in revisions)
        return {title: page for title, page in found if page and page.rev == revisions[title]}


class Backend(ABC):
    """Any method may raise `WikiTrouble`. Those about one page or picture may raise `PageTrouble` too."""

    dialect: str
    address: str
    """Names the place and the campaign, and holds no secret."""

    journal: Journal = Journal()
    readers: Readers = Readers()
    watcher: Watcher = Watcher()
    titles: Titling = Titling()

    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.fetched = Fetched()
        self.progress: Progress = lambda stage, done, total: None
        """Told while a listing has to fetch many texts."""
        self.deriver = Deriver()
        self.shown: dict[str, tuple[str, bytes]] = {}
        """The revision and digest of each page as it last came or went, derived text and all."""

    def listing(self) -> dict[str, str]:
        """Every page's revision, by id. It is complete, or it raises."""
        directory = self.naming.directory
        pages = self.describe(self.pages(directory.rows, directory.ids), fully=bool(directory.places))
        self.naming.follow(pages, self.site_words(pages))
        ids = self.naming.directory.ids
        listing = {ids[page.title]: page.rev for page in pages if page.title in ids}
        self.watcher.listed(listing)
        return listing

    def read(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        """Read listed pages, by id. One that has changed since the listing may be left out."""
        self.watcher.reading(revisions)
        ids = {self.naming.title(page_id): page_id for page_id in revisions}
        wanted = {title: revisions[page_id] for title, page_id in ids.items()}
        pages: dict[str, Page | PageTrouble] = {**self.fetched.at(wanted)}
        for title in pages:
            self.fetched.pages.pop(title, None)
        pages |= self.fetch({title: rev for title, rev in wanted.items() if title not in pages})
        texts = [page.text for page in pages.values() if isinstance(page, Page)]
        dressed = self.deriver.is_on or any(map(MARK.search, texts))
        had_foot = dressed and sum(not has_foot(text) for text in texts) <= _MOST_FOOTLESS
        return {
            page_id: self._own(page_id, page, had_foot) if isinstance(page, Page) else page
            for title, page_id in ids.items()
            if (page := pages.get(title)) is not None
        }

    def save(self, edit: Edit) -> Arrival:
        """`write` with the derived text put on, unless the wiki objects to its words."""
        dressed = self._dressed(edit)
        try:
            arrival = self.write(dressed)
        except Spam:
            if dressed == edit or edit.minor:
                raise
            arrival = self.write(edit)
        return self._own_arrival(edit.page_id, arrival)

    def saved(self, edit: Edit) -> Arrival | None:
        """The `arrival` of an edit that was given to `save`."""
        arrival = self.arrival(self._dressed(edit))
        return arrival and self._own_arrival(edit.page_id, arrival)

    def history(self, page_id: str, rev: str | None) -> Iterator[Entry]:
        """The journal's entries, with the page's own texts."""

        def text_of(entry: Entry) -> str | None:
            return (text := entry.text()) and self._own_text(page_id, text, rev, self.deriver.is_on)

        return (replace(each, text=partial(text_of, each)) for each in self.journal.entries(page_id, rev))

    def dressed(self, page_id: str, text: str) -> str:
        """The page as the wiki should have it."""
        return self.titles.outbound(self.naming.title(page_id), self.deriver.dressed(page_id, text))

    def _dressed(self, edit: Edit) -> Edit:
        return replace(edit, text=edit.text and self.dressed(edit.page_id, edit.text))

    def _own(self, page_id: str, page: Page, had_foot: bool = False) -> Page:
        self.shown[page_id] = page.rev, digest(page.text)
        return Page(self._own_text(page_id, page.text, page.rev, had_foot), page.rev)

    def _own_arrival(self, page_id: str, arrival: Arrival) -> Arrival:
        page, crossed = arrival.page, arrival.crossed
        crossed = crossed and self._own_text(page_id, crossed, page.rev if page else None)
        return replace(arrival, page=page and self._own(page_id, page), crossed=crossed)

    def _own_text(self, page_id: str, text: str, rev: str | None, had_foot: bool = False) -> str:
        def earlier() -> Iterator[str]:
            with suppress(PageTrouble):
                entries = islice(self.journal.entries(page_id, rev), _SAVES_SEARCHED)
                yield from filter(None, (entry.text() for entry in entries if entry.signed))

        own = own_text(text, self.dialect, earlier, is_index=page_id.startswith("index/"), had_foot=had_foot)
        return self.titles.inbound(self.naming.title(page_id), own)

    def rate(self) -> tuple[float, float]:
        """How many edits the account may make, and in how many seconds."""
        return math.inf, 0

    def fetch_ahead(self, pages: Sequence[WikiPage]) -> dict[str, Page]:
        """Their texts by title, which are kept for `read`. Those that cannot be read now are left out."""
        revisions = {page.title: page.rev for page in pages}
        had = self.fetched.at(revisions)
        missing = [(title, rev) for title, rev in revisions.items() if title not in had]
        for at in range(0, len(missing), _FETCH_AT_ONCE):
            self.progress("Reading pages", len(had) + at, len(revisions))
            lot = self.fetch(dict(missing[at : at + _FETCH_AT_ONCE]))
            self.fetched.add({title: page for title, page in lot.items() if isinstance(page, Page)})
        return self.fetched.at(revisions)

    @abstractmethod
    def pages(self, places: Sequence[Place], known: Collection[str] = ()) -> list[WikiPage]:
        """What stands in these places, and the redirects to it. A `known` title that left them may be too."""

    @abstractmethod
    def describe(self, pages: list[WikiPage], *, fully: bool) -> list[WikiPage]:
        """With where the redirects lead and, `fully`, with every category, tag and template."""

    @abstractmethod
    def fetch(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        """Like `read`, by title."""

    def site_words(self, pages: Sequence[WikiPage]) -> SiteWords:
        """Some of its pages may be needed to find them out."""
        return self.naming.site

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
    def picture_sizes(self, names: Collection[str] = ()) -> Mapping[str, int]:
        """The bytes in each of the campaign's own pictures, and in the guests among `names`."""

    def url(self, page_id: str) -> str | None:
        """Where a browser finds the page."""
        return self.url_of(self.naming.title(page_id))

    def url_of(self, title: str) -> str | None:
        return None

    @abstractmethod
    def close(self) -> None: ...

    def tidy_up(self) -> None:
        """Do what can wait until a sync's pages have all been sent."""
        return


class Wiki(Backend):
    """A backend with accounts."""

    @abstractmethod
    def log_in(self) -> None:
        """Other methods do this themselves when they need to."""

    @abstractmethod
    def rights(self) -> Rights:
        """What the account may do in the campaign. Changes nothing."""

    def parents(self, categories: Collection[str]) -> dict[str, tuple[str, ...]]:
        """The categories that each is in, and so on to the top."""
        return {}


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
