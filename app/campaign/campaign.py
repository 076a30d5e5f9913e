"""One open campaign: its world in memory, kept equal to its database."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from app.campaign.actions.envelope import Envelope
from app.campaign.actions.text_action import LiveMove
from app.campaign.people.seats import Seats, need_seat
from app.campaign.pictures.store import Pictures
from app.campaign.search.searching import Search
from app.campaign.storage import hidden, schema
from app.campaign.storage.history import WIKI_EDIT, Change, HiddenRevision, History, Revision
from app.campaign.wiki.connection import Wiki
from app.campaign.wiki.edits import tell_edit
from app.campaign.working_ahead import WorkAhead
from app.pages import Codec, codec_for
from app.pages.cache import read_all
from app.rules import referee
from app.rules.game import Game
from app.rules.games import game_of
from app.rules.move import Action
from app.rules.record import START, Page, Start
from app.rules.refusal import Refusal
from app.rules.seat import Seat
from app.rules.vault import Vault
from app.rules.world import World
from wiki_sync.markup import Markup
from wiki_sync.rows import Incoming
from wiki_sync.store import PageStore


class Campaign:
    """Hold `lock` to read the world or the vault. Nothing waits for the network while holding it."""

    codec: Codec
    world: World

    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.database = schema.open_database(folder)
        self.lock = self.database.lock
        self.store = PageStore(self.database)
        self.history = History(self.database)
        self.seats = Seats(self.database)
        self.vault = Vault(hidden.load_all(self.database))
        self.pictures = Pictures(folder / "pictures")
        self.wiki = Wiki(self)
        self.version = ""
        """Changes whenever a screen might."""
        self._load()
        self.search = Search(self)
        self._work_ahead = WorkAhead(self._work_a_little)

    def go_live(self) -> None:
        """Do in the background what a server should, and a single command need not."""
        self.wiki.start()
        self._work_ahead.start()

    def _work_a_little(self) -> bool:
        with self.lock:
            return self.world.work_ahead(pages=40)

    def _load(self) -> None:
        self.codec = codec_for(self.wiki.dialect, self.name)
        self.world = World(read_all(self.codec, self.store.texts(), self.folder / "read-pages.cache"))
        self.changed()

    def reload(self) -> None:
        """Read every page afresh, after the store was filled or moved to another wiki."""
        with self.lock:
            former = self.world
            self._load()
            self.search.changed({page.id for world in (former, self.world) for page in world})

    def close(self) -> None:
        self._work_ahead.stop()
        self.wiki.close()
        self.search.close()
        self.database.close()

    def changed(self) -> None:
        self.version = secrets.token_hex(4)

    @property
    def markup(self) -> Markup:
        return self.codec.markup

    @property
    def start(self) -> Start:
        with self.lock:
            return self.world.start

    @property
    def game(self) -> Game:
        with self.lock:
            return game_of(self.world)

    def read(self, page_id: str, text: str | None) -> Page | None:
        return None if text is None else self.codec.read(page_id, text)

    def perform(self, typist: Seat, action: Action, envelope: Envelope | None = None) -> Change:
        """Take an action and put it on the disk, or refuse it and change nothing."""
        envelope = envelope or Envelope()
        request = envelope.fingerprint(typist, action)
        with self.lock:
            if request and (repeated := self.history.requested(request)):
                return repeated
            for_another = envelope.actor and not typist.is_(envelope.actor)
            actor = need_seat(self.start, envelope.actor) if for_another else typist
            move = LiveMove(
                self.world,
                self.vault,
                actor,
                typist,
                envelope.override,
                campaign=self,
                private=action.private,
            )
            summary = referee.decide(self.game, action, move)
            self._write_pages(move)
            # The world is always what the texts say, so it is read back from them.
            pages = {page_id: self.read(page_id, text) for page_id, text in move.texts.items()}
            change = self._commit(move, action, summary, request)
            for record in move.discarded:
                self.vault.remove(record)
            for record in move.hidden:
                self.vault.put(record)
            self._swap(pages)
            self.search.secrets_changed([*move.discarded, *move.hidden])
        self.wiki.nudge()
        return change

    def receive(self, edits: list[Incoming]) -> None:
        """Follow what the sync brought. It calls this inside its own transaction."""
        for edit in edits:
            page = self.read(edit.page_id, edit.after)
            if not edit.tidied:
                self.history.record(
                    WIKI_EDIT,
                    tell_edit(self.world, edit, page),
                    [Revision(edit.page_id, edit.before, edit.after)],
                    actor=edit.author or "",
                    page=edit.moved_to or edit.page_id,
                    session=self._session_id(),
                    undoable=not (edit.moved_to or edit.moved_from),
                )
            self._swap({edit.page_id: page})

    def _write_pages(self, move: LiveMove) -> None:
        if new := sum(not self.world.page(page_id) for page_id in move.pages):
            schema.need_room(len(self.world) + new)
        written: dict[str, str | None] = {}
        for page in move.pages.values():
            before = self.world.page(page.id)
            if page.picture not in ("", before and before.picture) and not self.pictures.has(page.picture):
                raise Refusal("picture", f"No picture “{page.picture}” has been uploaded.", field="picture")
            written[page.id] = self.codec.write(page, move.texts.get(page.id) or self.store.text(page.id))
        move.texts |= written

    def _commit(self, move: LiveMove, action: Action, summary: str, request: str | None) -> Change:
        revisions = [
            Revision(page_id, self.store.text(page_id), text) for page_id, text in move.texts.items()
        ]
        hidden_revisions = [
            *(HiddenRevision(record, None) for record in move.discarded),
            *(HiddenRevision(self.vault.get(type(new), new.page, new.key), new) for new in move.hidden),
        ]
        about = [
            *move.texts,
            *(record.page for record in (*move.hidden, *move.discarded) if record.page),
            START,
        ]
        with self.database.transaction():
            for effect in move.effects:
                effect()
            for page_id, text in move.texts.items():
                self.store.save(page_id, text, "" if move.private else summary)
            for record in move.discarded:
                hidden.delete(self.database, record)
            for record in move.hidden:
                hidden.save(self.database, record)
            if isinstance(roster := move.pages.get(START), Start):
                self.seats.follow(self.start, roster)
            return self.history.record(
                action.action,
                summary,
                revisions,
                hidden_revisions,
                actor=move.actor.name,
                typist=move.typist.name,
                page=about[0],
                session=self._session_id(),
                private=move.private,
                undoable=action.undoable,
                request=request,
            )

    def _swap(self, pages: Mapping[str, Page | None]) -> None:
        for page_id, page in pages.items():
            self.world.put(page_id, page)
        self.search.changed(pages, in_bulk=self.wiki.initial_import)
        self.changed()

    def _session_id(self) -> str:
        return session.id if (session := self.world.session) else ""
