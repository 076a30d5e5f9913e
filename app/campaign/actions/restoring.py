"""Putting back an earlier version of a page, deleting a page, and bringing it back.

None of them lets a seat do what it could not do by editing the page's markup, or by undoing.
"""

from dataclasses import replace
from functools import partial
from typing import Annotated

from app.campaign.actions.editing import Edit, fingerprint, need_right_to_edit
from app.campaign.actions.markup_moves import play_edit
from app.campaign.actions.reverting import revisions_today
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.actions.undo import ChangeId, may_undo, need_change
from app.campaign.people.backstage import in_todays_markup
from app.campaign.record import Record
from app.campaign.storage.history import BRING_BACK, DELETE, UNDO, Change, Revision, is_copied
from app.rules import referee
from app.rules.character import Character, player_of
from app.rules.element import Topic
from app.rules.inputs import Carried, OptionalName, PageId
from app.rules.maps import Map
from app.rules.names import counted
from app.rules.record import START, Finding, Note, Page, Session, Start
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from app.rules.scene import Scene, current_scene
from app.rules.seat import Right
from app.rules.world import World

_SHARED = Topic | Scene | Session | Map
"""A game's own kinds may hold what only the GM knows."""
_MOST_CHANGES = 100


def version(record: Record, change: Change, page_id: str) -> Revision:
    """A page before and after a change, in today's markup."""
    swapped = record.history.swaps_since(change) % 2
    revisions = record.history.revisions(change) if swapped else revisions_today(record, change)
    for _, *texts in (each for each in revisions if each.page == page_id):
        if swapped:
            other = "mediawiki" if record.markup.dialect == "dokuwiki" else "dokuwiki"
            texts = [text and in_todays_markup(record, page_id, text, other) for text in texts]
        return Revision(page_id, *texts)
    raise NotFound("That change is not in this page's history.")


def _kept(text: str | None) -> str:
    if text is None or not is_copied(text):
        raise Refusal("restore", "The history holds no text of that version.")
    return text


def _for_today(move: LiveMove, page_id: str, text: str) -> str:
    """A scene or a session that was in play then is not in play beside the one that is now."""
    page = move.record.codec.read(page_id, text)
    if not isinstance(page, Scene | Session):
        return text
    now = current_scene(move.world) if isinstance(page, Scene) else move.world.session
    is_over = page.in_play and now and now.id != page_id
    return move.record.codec.write(replace(page, in_play=False), text) if is_over else text


class RestoreVersion(Edit):
    """Put back a page as it was. It counts as the moves that it amounts to, like an edit of its markup."""

    action = "restore-version"
    label = "Restore this version"
    right = Right.READ

    change: ChangeId
    """The change that made that version. `history` lists them."""
    before: Annotated[bool, Carried] = False
    """Take the page as that change found it."""

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        need_right_to_edit(move.actor)
        revision = version(move.record, need_change(move.record, self.change, move.actor), page_id)
        return _for_today(move, page_id, _kept(revision.before if self.before else revision.after))

    def told(self, move: LiveMove, before: Page, after: Page) -> str:
        return f"{move.who} restored an earlier version of {after.name}."


def _need_right_to_delete(move: LiveMove, page: Page) -> None:
    need_right_to_edit(move.actor)
    if isinstance(page, Start):
        raise Refusal("delete", "The campaign cannot do without its start page.")
    if move.record.backstage.draft(page.id):
        raise Refusal("delete", f"{page.name} is a draft. Throw it away on its own page.")
    if isinstance(page, Character) and (player := player_of(move.world, page)):
        raise Refusal("delete", f"{player} plays {page.name}. Give them another character first.")
    _need_right_to_all_of(move, page)


def _is_all_theirs(move: LiveMove, page: Page) -> bool:
    """They made it and every change to it, and it is only mentioned elsewhere."""
    record = move.record
    changes = record.history.of_page(page.id, move.actor, _MOST_CHANGES)
    linking = (move.world.page(each) for each in move.world.linking_to(page.id))
    return (
        bool(changes and version(record, changes[-1], page.id).before is None)
        and all(may_undo(move.actor, each) for each in changes if each.stands and each.action != UNDO)
        and all(isinstance(each, Scene | Session | Note) for each in linking)
    )


def _need_right_to_all_of(move: LiveMove, page: Page) -> None:
    """To take a page away or put it back is to edit all that is on it, or to undo all that."""
    is_ordinary = isinstance(page, _SHARED) and not page.rulings
    if is_ordinary and (move.actor.may(Right.KEEP) or _is_all_theirs(move, page)):
        return
    empty = replace(move.record.codec.read(page.id, ""), problems=page.problems)
    try:
        play_edit(replace(move, pages={}, hidden=[], discarded=[]), page, empty)
    except NotAllowed:
        who = Right.KEEP if is_ordinary else "the GM" if page.rulings else "the GM or the host"
        raise NotAllowed(
            f"{page.name} counts in the game, so only {who} may delete it or bring it back."
        ) from None


def _refuse_new_errors(move: LiveMove, page_id: str, page: Page | None) -> None:
    game, concerned = move.record.game, [page_id, START, *move.world.linking_to(page_id)]

    def audit(world: World) -> list[Finding]:
        pages = filter(None, map(world.page, concerned))
        return [finding for each in pages for finding in referee.findings(game, world, each)]

    before = dict(game.balances(move.world))
    with referee.supposing(move.world, {page_id: page}):
        after = dict(game.balances(move.world))
    for name, left in after.items():  # The audit may note a debt on any of its debtor's pages.
        if left is not None and left < min(0, before.get(name) or 0):
            message = f"That would leave {name} {counted(-left, 'point')} in debt."
            move.refuse("overspending", message, subject=name)
    # What was wrong on the page itself comes back with it.
    for error in referee.new_errors(move.world, {page_id: page}, audit):
        if other := error.page != page_id and move.world.page(error.page):
            message = f"That would leave an error on {other.name}. {error.message}"
            move.refuse(error.rule, message, subject=error.subject)


class DeletePage(TextAction):
    """Delete a page, here and on the wiki. Links to it stay, and it can be brought back."""

    action = DELETE
    label = "Delete this page"
    right = Right.READ

    page: PageId
    was: Annotated[OptionalName | None, Carried] = None
    """The fingerprint of the text that is meant."""

    def run(self, move: LiveMove) -> str:
        page = move.world.page(self.page) or move.world.need(self.page, Page, "page")
        _need_right_to_delete(move, page)
        if self.was and self.was != fingerprint(move.record.store.text(page.id) or ""):
            raise Stale(f"{page.name} has changed. Look again, and delete it if you still mean to.")
        _refuse_new_errors(move, page.id, None)
        move.texts[page.id] = None
        # They are kept with this change, and never pass to a new page of the same name.
        move.discarded += move.vault.about(page.id)
        return f"{move.who} deleted {page.name}."


class BringBack(TextAction):
    """Bring back a deleted page as it last was. If a new page has taken its place, it stands beside that."""

    action = BRING_BACK
    label = "Bring it back"
    right = Right.READ

    page: PageId
    """Its id. `history` lists the deleted pages."""

    def run(self, move: LiveMove) -> str:
        need_right_to_edit(move.actor)
        record = move.record
        there = move.world.page(self.page)
        deletions = record.history.deletions(move.actor, 1, page_id=self.page) if self.page else []
        if there and not deletions:
            raise Stale(f"{there.name} is there already.")
        if not deletions:
            raise NotFound(f"No page “{self.page}” has been deleted.", field="page")
        text = _kept(version(record, deletions[0], self.page).before)
        page = record.codec.read(self.page, text)
        _need_right_to_all_of(move, page)
        page_id = move.new_id(page.kind, page.title) if there else page.id
        text = _for_today(move, page_id, text)
        page = record.codec.read(page_id, text)
        if there:
            move.claim({page.id: page})
            move.afterwards.append(partial(record.history.mark_undone, deletions))
        _refuse_new_errors(move, page.id, page)
        move.texts[page.id] = text
        gone = (was for was, now in record.history.hidden_revisions(deletions[0]) if was and not now)
        move.hidden += [replace(each, page=page.id) for each in gone]
        return f"{move.who} brought back {page.name}."


ACTIONS = (RestoreVersion, DeletePage, BringBack)
