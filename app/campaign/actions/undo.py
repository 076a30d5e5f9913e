"""Taking a change back, with whatever depends on it, and putting it back again."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from typing import Annotated

from pydantic import Field

from app.campaign.actions.dependants import REACH, Plan, plan
from app.campaign.actions.replaying import Replay
from app.campaign.actions.reverting import current, revert_hidden, revisions_today
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.record import Record
from app.campaign.storage.history import UNDO, WIKI_EDIT, Change
from app.rules.inputs import Carried
from app.rules.move import Action
from app.rules.names import counted, listed
from app.rules.referee import supposing
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from app.rules.seat import Right, Seat
from app.rules.vault import Vault

ChangeId = Annotated[int, Field(ge=0, lt=1 << 62), Carried]
_MOST_NAMED = 3


def may_undo(seat: Seat, change: Change) -> bool:
    """One's own moves, and for those who keep the record everyone's."""
    own = change.action != WIKI_EDIT and (seat.is_(change.actor) or seat.is_(change.typist))
    return change.undoable and change.stands and (own or seat.may(Right.KEEP))


def told_to(seat: Seat, change: Change) -> str:
    """Somebody else's private move is a dependant only for what it wrote on a page, which all can read."""
    return change.summary if change.visible_to(seat) else f"{change.actor} made a private move."


def need_change(record: Record, change_id: int, seat: Seat) -> Change:
    change = record.history.get(change_id)
    if not (change and change.visible_to(seat)):
        raise NotFound("There is no such change.")
    return change


def plan_undo(record: Record, actions: Mapping[str, type[Action]], change: Change, seat: Seat) -> Plan:
    """What undoing it would do, or why this seat cannot."""
    if not change.stands:
        raise Stale(f"That has already been {'redone' if change.action == UNDO else 'undone'}.")
    if not change.undoable or record.history.moved_since(change):
        raise Refusal("undo", "That cannot be undone. Make the opposite change instead.")
    if not may_undo(seat, change):
        raise NotAllowed(f"Only whoever made a move, or {Right.KEEP}, may undo it.")
    planned = plan(record, actions, change, seat)
    if change.action == UNDO:
        if planned.dependants:
            raise Refusal("undo", f"That no longer fits with {_named(seat, planned.dependants)}")
        _check_still_allowed(record, actions, change, seat)
    if final := [each for each in planned.dependants if not each.undoable or each.action == UNDO]:
        raise Refusal("undo", f"Something later depends on this, and is final: {_named(seat, final)}")
    if others := [each for each in planned.dependants if not may_undo(seat, each)]:
        raise Refusal("undo", f"{_depended_on(seat, others)} Only {Right.KEEP} can undo them together.")
    return planned


def _check_still_allowed(
    record: Record, actions: Mapping[str, type[Action]], undo: Change, seat: Seat
) -> None:
    """A move that is put back obeys the rules as things now stand."""
    history = record.history
    with ExitStack() as so_far:
        for change in history.taken_back(undo):
            replay = history.inputs(change) and Replay.of(history, actions, change, seat)
            if replay and (refusal := replay.on(record.world).refusal):
                raise Refusal("undo", f"That cannot be redone now. {refusal}")
            pages = {
                each.page: record.read(each.page, each.after) for each in revisions_today(record, change)
            }
            so_far.enter_context(supposing(record.world, pages))


def _named(seat: Seat, changes: list[Change]) -> str:
    more = len(changes) - _MOST_NAMED
    named = [f"“{told_to(seat, each)}”" for each in changes[:_MOST_NAMED]]
    return listed([*named, f"{more} more."] if more > 0 else named)


def _depended_on(seat: Seat, changes: list[Change]) -> str:
    return f"Something later depends on this: {_named(seat, changes)}"


class Undo(TextAction):
    """Take back a move or an edit made on the wiki, points included. Undoing an undo redoes the move."""

    action = UNDO
    label = "Undo"
    right = Right.READ

    change: ChangeId
    along: Annotated[list[ChangeId], Field(default_factory=list, max_length=REACH), Carried]
    """The later changes that depend on it, to be undone with it. `changes/<id>` lists them."""

    def target(self, move: LiveMove) -> Change:
        return need_change(move.record, self.change, move.typist)

    def run(self, move: LiveMove) -> str:
        history, change = move.record.history, self.target(move)
        planned = plan_undo(move.record, move.actions, change, move.typist)
        if unseen := [each for each in planned.dependants if each.id not in self.along]:
            advice = f"To undo them together, open change {change.id} under Changes."
            raise Refusal("undo", f"{_depended_on(move.typist, unseen)} {advice}")
        undone = [change, *planned.dependants]
        move.texts |= {each.page: planned.texts[each.page] for each in history.revisions(change)}
        move.texts |= planned.texts
        stored = move.record.store.text
        # The scene in whose log it left a line may be gone already.
        move.texts = {page: text for page, text in move.texts.items() if (text, stored(page)) != (None, None)}
        _restore_hidden(move, undone)
        move.private, move.undoable = bool(change.private_to), change.action != UNDO
        move.afterwards.append(partial(history.mark_undone, undone))
        if change.action == UNDO:
            redone = history.taken_back(change)
            for each in redone:
                _kind(move, each).on_redo(move, each)
            return _summary(move, "redid", redone)
        for each in reversed(undone):
            _kind(move, each).on_undo(move, each)
        return _summary(move, "undid", undone)


class Redo(Undo):
    """Put back a change that was undone, and whatever was undone with it."""

    action = "redo"
    label = "Redo"

    def target(self, move: LiveMove) -> Change:
        change = super().target(move)
        undo = change if change.action == UNDO else move.record.history.undone_by(change)
        if not (undo and undo.visible_to(move.typist)):
            raise Stale("That is not undone." if change.stands else "That can no longer be redone.")
        return undo


def _kind(move: LiveMove, change: Change) -> type[TextAction]:
    kind = move.actions.get(change.action, TextAction)
    return kind if issubclass(kind, TextAction) else TextAction


def _summary(move: LiveMove, verb: str, changes: list[Change]) -> str:
    more = sum(not each.private_to for each in changes[1:])
    along = f" With it: {counted(more, 'later change')}." if more else ""
    return f"{move.who} {verb}: {changes[0].summary}{along}"


def _restore_hidden(move: LiveMove, undone: list[Change]) -> None:
    """What is hidden about a page that goes is kept with the undo, and never passes to a new one."""
    revisions = [move.record.history.hidden_revisions(each) for each in reversed(undone)]
    gone = [page_id for page_id, text in move.texts.items() if text is None]
    pages = {record.page for each in revisions for sides in each for record in sides if record} | {*gone}
    before = [record for page_id in pages for record in move.vault.about(page_id)]
    vault = Vault(before)
    for each in revisions:
        revert_hidden(vault, each)
    after = Vault(kept := [each for page_id in pages - {*gone} for each in vault.about(page_id)])
    move.discarded += [record for record in before if not current(after, record)]
    move.hidden += [record for record in kept if current(move.vault, record) != record]
