"""Settling a page that was changed both here and on the wiki. The side that loses is kept, and told."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Annotated, Literal

from app.campaign.actions.editing import Source
from app.campaign.actions.text_action import LiveMove
from app.campaign.record import Record
from app.campaign.storage.history import WIKI_EDIT, Change
from app.campaign.wiki.choice import PageChoice
from app.campaign.wiki.moved_pages import linking_to, moved_secrets, relinked_texts
from app.rules.inputs import Carried, OptionalName
from app.rules.names import listed
from app.rules.refusal import Refusal, Stale
from wiki_sync.backends.base import same_text
from wiki_sync.choosing import choices
from wiki_sync.clashes import Clash
from wiki_sync.replica import guarded
from wiki_sync.rows import Row, Status
from wiki_sync.store import nothing_to_choose

_REACH = 500  # Changes that are searched for the authors of the two sides.


def choices_for(record: Record, page_id: str) -> tuple[str | None, str | None]:
    """A page in conflict as it would be if our side counted, and if the wiki's did."""
    return choices(record.store.row(page_id), guarded(record.codec.merge))


def are_two_pages(row: Row) -> bool:
    """The two sides have only their address in common."""
    return row.fork_text is None and row.local_text is not None


class SettleConflict(PageChoice):
    """Say which side counts where a page was changed both here and on the wiki, or write it yourself."""

    action = "settle-conflict"
    label = "Settle a conflict"
    undoable = True

    keep: Literal["ours", "theirs", "text", "both"]
    """`both` is for two different pages of one name: the one made here gets a new address."""
    text: Source | None = None
    was: Annotated[OptionalName, Carried] = ""
    """The stamp of the two versions that were compared."""

    def run(self, move: LiveMove) -> str:
        store = move.record.store
        row = store.row(self.page)
        if row.status is not Status.CONFLICT:
            raise Stale(nothing_to_choose(self.page))
        if self.keep == "text" and self.text is None:
            raise Refusal("input", "Write the page as it should be, or keep one of the two.", field="text")
        ours, theirs = choices_for(move.record, self.page)
        text = move.texts[self.page] = {"ours": ours, "text": self.text}.get(self.keep, theirs)
        since_fork = list(_since_fork(move, row))
        if self.keep == "both":
            self._make_way(move, row, since_fork)
        made = [change for change in since_fork if _made_a_side(move, change, row)]
        move.effects += [partial(move.record.history.accept, each.id, each.id) for each in made]
        losers = _losers(self.keep, made)
        summary = self._summary(move, losers)
        self.commit(move, partial(store.resolve, self.page, text, self.was or None, summary))
        untold = tuple(name for name in losers if not move.typist.is_(name))
        sides = (row.id, row.local_text, row.their_text, row.fork_text, row.reason, self.keep, untold)
        move.afterwards.append(lambda change: store.clashes.put(Clash(change.id, *sides)))
        return summary

    @classmethod
    def on_undo(cls, move: LiveMove, change: Change) -> None:
        cls.commit(move, partial(move.record.store.reopen, change.id))

    @classmethod
    def on_redo(cls, move: LiveMove, change: Change) -> None:
        cls.commit(move, partial(move.record.store.close_again, change.id))

    def _make_way(self, move: LiveMove, row: Row, since_made: list[Change]) -> None:
        """Our page takes its secrets along, and the links that were made to it here."""
        record = move.record
        if not are_two_pages(row):
            raise Refusal("input", "These are two versions of one page, so keep one of them.", field="keep")
        candidates = (f"{self.page}-{number}" for number in count(2))
        moves = {self.page: next(each for each in candidates if record.store.row(each) == Row(each))}
        made_here = (change for change in since_made if change.action != WIKI_EDIT)
        touched = {revision.page for change in made_here for revision in record.history.revisions(change)}
        relinked = relinked_texts(record, moves, touched.intersection(linking_to(record, moves)))
        move.texts[moves[self.page]] = relinked.pop(self.page, row.local_text)
        move.texts |= relinked
        secrets = moved_secrets(record.vault, moves)
        move.discarded += secrets.discarded
        move.hidden += secrets.hidden

    def _summary(self, move: LiveMove, losers: list[str]) -> str:
        if self.keep == "both":
            return f"{move.who} kept both pages called {self.name(move)}."
        aside = f", setting aside a change by {listed(losers)}" if losers else ""
        return f"{move.who} settled the two versions of {self.name(move)}{aside}."


def _since_fork(move: LiveMove, row: Row) -> Iterator[Change]:
    """Newest first, back to the change with which our side left the text that both sides had."""
    history = move.record.history
    for change in history.latest(move.typist, _REACH):
        yield change
        if any(e.page == row.id and same_text(e.before, row.fork_text) for e in history.revisions(change)):
            return


def _made_a_side(move: LiveMove, change: Change, row: Row) -> bool:
    revisions = move.record.history.revisions(change)
    if change.action == WIKI_EDIT:
        return change.page == row.id and not revisions
    is_a_move = change.stands and change.undoable and change.action not in ("undo", SettleConflict.action)
    return is_a_move and any(each.page == row.id for each in revisions)


def _losers(keep: str, sides: list[Change]) -> list[str]:
    kept = {"ours": {False}, "theirs": {True}, "both": {False, True}, "text": set()}[keep]
    return sorted({each.actor for each in sides if each.actor and (each.action == WIKI_EDIT) not in kept})
