"""Taking a change back, by merging its opposite into the pages as they are now."""

from functools import partial
from typing import Annotated

from pydantic import Field

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.storage.history import WIKI_EDIT, Change, Revision
from app.rules.games import all_findings
from app.rules.inputs import Carried
from app.rules.names import listed
from app.rules.record import Page
from app.rules.referee import new_errors
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from app.rules.seat import Right, Seat
from wiki_sync.merge import Conflict

ChangeId = Annotated[int, Field(ge=0, lt=1 << 62), Carried]


def may_undo(seat: Seat, change: Change) -> bool:
    """One's own moves, and for those who keep the record everyone's."""
    own = change.action != WIKI_EDIT and (seat.is_(change.actor) or seat.is_(change.typist))
    return change.undoable and change.outcome != "undone" and (own or seat.may(Right.KEEP))


class Undo(TextAction):
    """Take back a move or an edit made on the wiki, points included, unless something later depends on it."""

    action = "undo"
    label = "Undo"
    right = Right.READ
    undoable = False

    change: ChangeId

    def run(self, move: LiveMove) -> str:
        history = move.record.history
        change = history.get(self.change)
        if not (change and change.visible_to(move.typist)):
            raise NotFound("There is no such change.")
        if change.outcome == "undone":
            raise Stale("That has already been undone.")
        if not change.undoable or history.moved_since(change):
            raise Refusal("undo", "That cannot be undone. Make the opposite change instead.")
        if not may_undo(move.typist, change):
            raise NotAllowed(f"Only whoever made a move, or {Right.KEEP}, may undo it.")
        for revision in history.revisions(change):
            move.texts[revision.page] = _reverted(move, change, revision)
        _restore_hidden(move, change)
        if change.action != WIKI_EDIT:
            _check_dependents(move)
        move.private = bool(change.private_to)
        move.effects.append(partial(history.mark_undone, change))
        return f"{move.who} undid: {change.summary}"


def _reverted(move: LiveMove, change: Change, revision: Revision) -> str | None:
    record, (page_id, before, after) = move.record, revision
    now = record.store.text(page_id)
    if (now or "").strip() == (after or "").strip():  # A wiki trims what it saves.
        return before
    try:
        if now and before and after:
            return record.codec.merge(page_id, after, before, now)
    except Conflict:
        pass
    later = [
        f"“{each.summary}”" for each in record.history.since(change, page_id) if each.visible_to(move.typist)
    ]
    raise _depended_on(f"{listed(later[:3])} Undo that first." if later else "the page has changed since.")


def _restore_hidden(move: LiveMove, change: Change) -> None:
    for before, after in move.record.history.hidden_revisions(change):
        kept = before or after
        if kept and move.vault.get(type(kept), kept.page, kept.key) != after:
            raise _depended_on("what it kept hidden has since been changed or revealed.")
        if before:
            move.hide(before)
        elif after:
            move.discard(after)


def _check_dependents(move: LiveMove) -> None:
    world = move.world
    pages = {page_id: move.record.read(page_id, text) for page_id, text in move.texts.items()}
    for gone in (page_id for page_id, page in pages.items() if page is None):
        sources = [world.need(source, Page).name for source in world.linking_to(gone) if source not in pages]
        if sources:
            raise _depended_on(f"it is linked from {listed(sources[:3])}.")
    for error in new_errors(world, pages, all_findings):
        raise _depended_on(f"without it, this would follow. {error.message}")


def _depended_on(reason: str) -> Refusal:
    return Refusal("undo", f"Something later depends on this: {reason}")
