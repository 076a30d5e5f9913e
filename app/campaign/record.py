"""A campaign's record: its database, and the world and the vault that mirror it in memory."""

import secrets
import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from app.campaign.people import start_page
from app.campaign.people.backstage import Backstage
from app.campaign.storage import hidden, schema
from app.campaign.storage.history import History
from app.pages import Codec
from app.rules.game import Game
from app.rules.games import game_of
from app.rules.record import Page
from app.rules.vault import Hidden, Vault
from app.rules.world import World
from wiki_sync.markup import Markup
from wiki_sync.store import PageStore


@dataclass(frozen=True)
class Update:
    pages: Mapping[str, Page | None] = field(default_factory=dict)
    """As read back from their stored texts. None removes one."""
    hidden: Collection[Hidden] = ()
    discarded: Collection[Hidden] = ()
    in_bulk: bool = False
    """Many more are about to follow."""


class Record:
    """Hold `lock` to read the world or the vault. Nothing waits for the network while holding it."""

    codec: Codec

    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.database = schema.open_database(folder)
        self.lock = self.database.lock
        self.store = PageStore(self.database)
        self.history = History(self.database)
        self.vault = Vault(hidden.load_all(self.database))
        self.world = World()
        """The table's. The pages that only the GM sees are in `backstage`."""
        self.backstage = Backstage(self)
        self.filters: list[Callable[[Update], Update]] = []
        """Each may add to an update, inside its transaction."""
        self.version = ""
        """Changes whenever a screen might."""
        self._news = threading.Condition()
        self.listeners: list[Callable[[Update], None]] = []
        """Told of every update, under the lock, once it is on the disk and in memory."""

    @property
    def markup(self) -> Markup:
        return self.codec.markup

    @property
    def game(self) -> Game:
        with self.lock:
            return game_of(self.world)

    @property
    def session_id(self) -> str:
        return session.id if (session := self.world.session) else ""

    def read(self, page_id: str, text: str | None) -> Page | None:
        return None if text is None else self.codec.read(page_id, text)

    def read_with(self, codec: Codec) -> None:
        """Read every page afresh: at the start, and after the store was filled or moved to another wiki."""
        with self.lock:
            former, self.codec = self.world, codec
            pages = [codec.read(page_id, text) for page_id, text in self.store.texts().items()]
            self.world = World(self.backstage.table_pages(pages))
            if held := start_page.last_good(self):
                self.world.put(held.id, held)
            self.backstage.reload()
            absent = dict.fromkeys([*(page.id for page in former), *self.backstage.ids()])
            self._tell(Update(absent | {page.id: page for page in self.world}))

    def commit(self, update: Update) -> None:
        """How every change ends. Call it inside the transaction that stores the pages' texts.

        Memory follows only once that transaction is on the disk, so a failed commit leaves it as it was.
        """
        for amend in (*self.filters, self.backstage.sift):
            update = amend(update)
        for record in update.discarded:
            hidden.delete(self.database, record)
        for record in update.hidden:
            hidden.save(self.database, record)
        self.database.after_commit(partial(self._swap, update))

    def changed(self) -> None:
        with self._news:
            self.version = secrets.token_hex(4)
            self._news.notify_all()

    def await_change(self, version: str | None, seconds: float) -> bool:
        """Whether it has moved on from this version, or does so in time. Don't hold `lock` meanwhile."""
        with self._news:
            return self._news.wait_for(lambda: self.version != version, seconds)

    def _swap(self, update: Update) -> None:
        for record in update.discarded:
            self.vault.remove(record)
        for record in update.hidden:
            self.vault.put(record)
        for page_id, page in update.pages.items():
            self.world.put(page_id, page)
        self.backstage.follow(update)
        self._tell(update)

    def _tell(self, update: Update) -> None:
        self.changed()
        for listener in self.listeners:
            listener(update)
