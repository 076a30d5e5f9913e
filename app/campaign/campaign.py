"""One open campaign, and taking an action in it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from app.campaign.actions import meanwhile, registry, scene_log
from app.campaign.actions.envelope import Envelope
from app.campaign.actions.replaying import inputs_of
from app.campaign.actions.text_action import LiveMove
from app.campaign.actions.undo import Undo
from app.campaign.notices.notices import Notices
from app.campaign.people import deciding, drafts, identities, pleas
from app.campaign.people.seats import Seats, need_seat
from app.campaign.people.turns import Turns
from app.campaign.pictures.store import Pictures
from app.campaign.record import Record, Update
from app.campaign.search.searching import Search
from app.campaign.showing.asking import Showing
from app.campaign.storage import schema
from app.campaign.storage.history import UNDO, Change, HiddenRevision, Revision
from app.campaign.wiki.connection import Wiki
from app.campaign.working_ahead import WorkAhead
from app.pages import Codec
from app.pages.absorbing import absorbed
from app.pages.typed_prose import write_typed
from app.rules.game import Game
from app.rules.move import Action
from app.rules.record import START, Start
from app.rules.refusal import NotAllowed, Refusal
from app.rules.seat import Seat
from app.rules.world import World
from wiki_sync.markup import Markup


class Campaign:
    """Joins the parts, each of which is given what it needs. Hold `lock` to read the world or the vault."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.record = record = Record(folder)
        self.database, self.lock, self.vault = record.database, record.lock, record.vault
        self.store, self.history = record.store, record.history
        self.seats = Seats(self.database)
        self.pictures = Pictures(folder / "pictures")
        self.wiki = Wiki(record, self.pictures)
        self.reload()
        self.seats.end_strays(self.start)
        record.filters.append(partial(identities.follow, record))
        self.search = Search(record)
        record.listeners.append(self.search.follow)
        self.showing = Showing(record, self.wiki)
        self.turns = Turns(record)
        self.notices = Notices(record, self.seats, self.turns)
        record.listeners.append(self.notices.follow)
        self._work_ahead = WorkAhead(self._work_a_little)

    def go_live(self) -> None:
        """Do in the background what a server should, and a single command need not."""
        self.wiki.start()
        self.showing.start()
        self.notices.start()
        self._work_ahead.start()

    def _work_a_little(self) -> bool:
        with self.lock:
            return self.world.work_ahead(pages=40)

    def reload(self) -> None:
        self.wiki.reload()

    def close(self) -> None:
        self._work_ahead.stop()
        self.notices.close()
        self.showing.close()
        self.wiki.close()
        self.search.close()
        self.database.close()

    @property
    def world(self) -> World:
        return self.record.world

    @property
    def codec(self) -> Codec:
        return self.record.codec

    @property
    def markup(self) -> Markup:
        return self.record.markup

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def start(self) -> Start:
        with self.lock:
            return self.world.start

    def identity(self, seat: Seat) -> str:
        """What a browser files a seat's unsent words under."""
        with self.lock:
            return f"{self.name} {identities.identity(self.record, seat.name)}"

    def perform(self, typist: Seat, action: Action, envelope: Envelope | None = None) -> Change:
        """Take an action and put it on the disk, or refuse it and change nothing."""
        envelope = envelope or Envelope()
        request = envelope.fingerprint(typist, action)
        with self.lock:
            if request and (repeated := self.history.requested(request)):
                return repeated
            action, envelope = drafts.as_meant(action, envelope)
            action, move, summary = self._decide(typist, action, envelope)
            if action.eventful:
                scene_log.note_events(move)
            change = self._commit(move, action, summary, request)
        self.wiki.nudge()
        return change

    def _decide(self, typist: Seat, action: Action, envelope: Envelope) -> tuple[Action, LiveMove, str]:
        """Allowing a move comes to that move, and a refused one with a plea comes to asking."""
        if isinstance(action, pleas.AllowMove):
            plea = action.meant(self.record, typist)
            asked = registry.find(self.game, plea.action).model_validate_json(plea.inputs)
            allowed = Envelope(actor=plea.owner, override=action.reason or plea.reason, seen=plea.seen)
            action, move, summary = self._decide(typist, asked, allowed)
            pleas.settle(move, plea)
            return action, move, summary
        try:
            move, summary = self.rehearse(typist, action, envelope)
        except Refusal as refusal:
            if not (envelope.plea and refusal.overridable and self.start.gm) or action.private or typist.gm:
                raise
            action = self._asking(typist, action, envelope, refusal)
            return action, *self.rehearse(typist, action, Envelope(actor=envelope.actor))
        meanwhile.check(move, envelope.seen, merges=action.merges)
        return action, move, summary

    def _asking(self, typist: Seat, action: Action, envelope: Envelope, refusal: Refusal) -> Action:
        """The move is tried as it would be allowed, so that the GM is shown every rule that it breaks."""
        gm, actor = need_seat(self.start, self.start.gm), envelope.actor or typist.name
        if gm.is_(actor):  # The trial would see the GM's drafts.
            raise NotAllowed("The GM needs nobody's leave, and can make this move from their own seat.")
        trial, told = self.rehearse(gm, action, Envelope(actor=actor, override=envelope.plea))
        meanwhile.check(replace(trial, typist=typist), envelope.seen, merges=action.merges)
        seen = meanwhile.latest_change(self.record, typist)
        return pleas.AskToAllow.of(action, trial, told, seen, refusal)

    def rehearse(
        self, typist: Seat, action: Action, envelope: Envelope | None = None
    ) -> tuple[LiveMove, str]:
        """What an action would write, and its summary. Hold the lock."""
        envelope = envelope or Envelope()
        for_another = envelope.actor and not typist.is_(envelope.actor)
        actor = need_seat(self.start, envelope.actor) if for_another else typist
        move = LiveMove(
            self.world,
            self.vault,
            actor,
            typist,
            envelope.override,
            record=self.record,
            actions=registry.actions(self.game),
            claim=self.wiki.claim,
            undoable=action.undoable,
            private=action.private,
        )
        move.as_meant = partial(scene_log.as_meant, move)
        summary = deciding.decide(self.game, action, move, self.pictures, hidden=envelope.hidden)
        self._write_pages(move)
        return move, summary

    def _write_pages(self, move: LiveMove) -> None:
        if new := sum(not self.world.page(page_id) for page_id in move.pages):
            schema.need_room(len(self.world) + new)
        self.wiki.claim(move.pages)
        written: dict[str, str | None] = {}
        for page in move.pages.values():
            before = move.world.page(page.id)
            # Markup may name a picture that is on the wiki, and the sync fetches it.
            fresh = page.id not in move.texts and page.picture not in ("", before and before.picture)
            if fresh and not self.pictures.has(page.picture):
                raise Refusal("picture", f"No picture “{page.picture}” has been uploaded.", field="picture")
            text = move.texts.get(page.id) or self.store.text(page.id)
            if text and (other := move.absorbed.get(page.id)):
                written[page.id] = absorbed(self.codec, page, text, other, self.store.text(other) or "")
            else:
                written[page.id] = write_typed(self.codec, move.world, page, text)
        move.texts |= written | dict.fromkeys(move.removed)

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
        # The world is always what the texts say, so it is read back from them.
        pages = {page_id: self.record.read(page_id, text) for page_id, text in move.texts.items()}
        with self.database.transaction():
            for effect in move.effects:
                effect()
            for page_id, text in move.texts.items():
                self.store.save(page_id, text, "" if move.private else summary)
            self.record.commit(Update(pages, move.hidden, move.discarded))
            change = self.history.record(
                UNDO if isinstance(action, Undo) else action.action,
                summary,
                revisions,
                hidden_revisions,
                actor=move.actor.name,
                typist=move.typist.name,
                page=move.about or about[0],
                session=self.record.session_id,
                private=move.private,
                undoable=move.undoable,
                request=request,
                inputs=inputs_of(action, move),
            )
            for follow_up in move.afterwards:
                follow_up(change)
        return change
