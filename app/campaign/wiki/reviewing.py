"""The record-keeper's choices about the wiki: edits to accept, conflicts to settle, pages that vanished."""

from functools import partial

from app.campaign.actions.text_action import LiveMove
from app.campaign.actions.undo import ChangeId, Redo, Undo
from app.campaign.deriving.setting import SetDerivedSections, UseNaturalTitles
from app.campaign.storage.history import Change
from app.campaign.wiki.choice import Choice, PageChoice, closed_to
from app.campaign.wiki.settling import SettleConflict
from app.rules.names import counted
from app.rules.refusal import Stale
from wiki_sync.clashes import Clash
from wiki_sync.rows import Status
from wiki_sync.store import PageStore


class AcceptEdits(Choice):
    """Mark edits made on the wiki as looked at. They counted from the moment they were made."""

    action = "accept-edits"
    label = "Accept"

    change: ChangeId
    and_earlier: bool = False

    def run(self, move: LiveMove) -> str:
        move.effects.append(
            partial(move.record.history.accept, 0 if self.and_earlier else self.change, self.change)
        )
        return f"{move.who} accepted {'the edits' if self.and_earlier else 'an edit'} made on the wiki."


class PutBack(PageChoice):
    """Send a page that vanished from the wiki there again."""

    action = "put-back"
    label = "Put it back"

    def run(self, move: LiveMove) -> str:
        self.commit(move, partial(move.record.store.put_back, self.page))
        return f"{move.who} put {self.name(move)} back on the wiki."


class PutAllBack(Choice):
    """Send every page that the wiki has lost there again: vanished, overwritten or rolled back."""

    action = "put-all-back"
    label = "Put them all back"

    def run(self, move: LiveMove) -> str:
        store, closed = move.record.store, closed_to(move.record, move.typist)
        count = store.counts(closed).get(Status.VANISHED, 0) + store.holds.count(closed)
        if not count:
            raise Stale("No page is missing from the wiki any more.")
        move.effects.append(store.put_all_back)
        move.afterwards.append(partial(_refuse_held, store))
        return f"{move.who} put {counted(count, 'page')} back on the wiki."


def _refuse_held(store: PageStore, change: Change) -> None:
    """What the wiki has stays readable here, since a folder keeps no history."""
    for hold in store.holds.waiting():
        if hold.text is not None:
            ours = store.text(hold.page_id)
            store.clashes.put(Clash(change.id, hold.page_id, ours, hold.text, None, hold.harm, "ours"))
    store.holds.put_all_back()


class LetGo(PageChoice):
    """Accept that a vanished page is gone. It leaves play, and its points are returned."""

    action = "let-go"
    label = "Let it go"
    undoable = True

    def run(self, move: LiveMove) -> str:
        self.commit(move, partial(move.record.store.let_go, self.page))
        move.texts[self.page] = None
        return f"{move.who} let {self.name(move)} go."


class DismissNotice(PageChoice):
    """Put away the sync's warning about a page."""

    action = "dismiss-notice"
    label = "Dismiss"

    def run(self, move: LiveMove) -> str:
        self.commit(move, partial(move.record.store.dismiss, self.page))
        return f"{move.who} saw the warning about {self.name(move)}."


ACTIONS = (
    Undo,
    Redo,
    AcceptEdits,
    SettleConflict,
    PutBack,
    PutAllBack,
    LetGo,
    DismissNotice,
    UseNaturalTitles,
    SetDerivedSections,
)
