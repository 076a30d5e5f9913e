"""The record-keeper's choices about the wiki: edits to accept, conflicts to settle, pages that vanished."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from app.campaign.actions.editing import Source
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.actions.undo import ChangeId, Redo, Undo
from app.campaign.record import Record
from app.rules.inputs import Carried, OptionalName, PageId
from app.rules.names import counted
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right
from wiki_sync.choosing import choices
from wiki_sync.replica import guarded
from wiki_sync.rows import Status
from wiki_sync.store import Outdated


class _Choice(TextAction):
    right = Right.KEEP
    undoable = False


class AcceptEdits(_Choice):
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


class _PageChoice(_Choice):
    page: PageId

    def name(self, move: LiveMove) -> str:
        return page.name if (page := move.world.page(self.page)) else self.page

    @staticmethod
    def commit(move: LiveMove, choice: Callable[[], None]) -> None:
        def effect() -> None:
            try:
                choice()
            except Outdated as outdated:
                raise Stale(str(outdated)) from None

        move.effects.append(effect)


def choices_for(record: Record, page_id: str) -> tuple[str | None, str | None]:
    """A page in conflict as it would be if our side counted, and if the wiki's did."""
    return choices(record.store.row(page_id), guarded(record.codec.merge))


class SettleConflict(_PageChoice):
    """Say which side counts where a page was changed both here and on the wiki, or write it yourself."""

    action = "settle-conflict"
    label = "Settle a conflict"

    keep: Literal["ours", "theirs", "text"]
    text: Source | None = None
    was: Annotated[OptionalName, Carried] = ""
    """The stamp of the two versions that were compared."""

    def run(self, move: LiveMove) -> str:
        store = move.record.store
        if self.keep == "text" and self.text is None:
            raise Refusal("input", "Write the page as it should be, or keep one of the two.", field="text")
        ours, theirs = choices_for(move.record, self.page)
        text = move.texts[self.page] = {"ours": ours, "theirs": theirs, "text": self.text}[self.keep]
        self.commit(move, partial(store.resolve, self.page, text, self.was or None))
        return f"{move.who} settled the two versions of {self.name(move)}."


class PutBack(_PageChoice):
    """Send a page that vanished from the wiki there again."""

    action = "put-back"
    label = "Put it back"

    def run(self, move: LiveMove) -> str:
        self.commit(move, partial(move.record.store.put_back, self.page))
        return f"{move.who} put {self.name(move)} back on the wiki."


class PutAllBack(_Choice):
    """Send every page that vanished from the wiki there again."""

    action = "put-all-back"
    label = "Put them all back"

    def run(self, move: LiveMove) -> str:
        store = move.record.store
        count = store.counts().get(Status.VANISHED)
        if not count:
            raise Stale("No page is missing from the wiki any more.")
        move.effects.append(store.put_all_back)
        return f"{move.who} put {counted(count, 'page')} back on the wiki."


class LetGo(_PageChoice):
    """Accept that a vanished page is gone. It leaves play, and its points are returned."""

    action = "let-go"
    label = "Let it go"
    undoable = True

    def run(self, move: LiveMove) -> str:
        self.commit(move, partial(move.record.store.let_go, self.page))
        move.texts[self.page] = None
        return f"{move.who} let {self.name(move)} go."


class DismissNotice(_PageChoice):
    """Put away the sync's warning about a page."""

    action = "dismiss-notice"
    label = "Dismiss"

    def run(self, move: LiveMove) -> str:
        self.commit(move, partial(move.record.store.dismiss, self.page))
        return f"{move.who} saw the warning about {self.name(move)}."


ACTIONS = (Undo, Redo, AcceptEdits, SettleConflict, PutBack, PutAllBack, LetGo, DismissNotice)
