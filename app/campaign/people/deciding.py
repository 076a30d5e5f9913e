"""Deciding a move on what its seat may see, and on what is that seat's to change."""

from functools import partial

from app.campaign.actions.text_action import LiveMove
from app.campaign.people import drafts, identities
from app.campaign.pictures.store import Pictures
from app.rules import referee
from app.rules.character import Character, player_of
from app.rules.credits import owner_of
from app.rules.game import Game
from app.rules.move import Action
from app.rules.record import START, Page, Start
from app.rules.refusal import NotAllowed, NotFound, Refusal
from app.rules.seat import Right
from app.rules.withheld import ClosedPage, Draft

_LOOKS = ("title", "old_names", "picture", "picture_credit")
_WORDS = ("description", "sections", "other_fields")


def decide(game: Game, action: Action, move: LiveMove, pictures: Pictures, *, hidden: bool) -> str:
    """With `hidden`, the page that it makes is a draft."""
    backstage, before = move.record.backstage, move.world.start
    move.reserved = backstage.is_closed
    if move.typist.gm and move.actor.gm:
        move.world = backstage.world
        summary = drafts.decide(game, action, move, hidden=hidden)
        for draft in (each for each in move.hidden if isinstance(each, Draft)):
            picture = move.record.codec.read(draft.page, draft.text).picture
            if picture and not (pictures.has(picture) or picture in (backstage.text(draft.page) or "")):
                raise Refusal("picture", f"No picture “{picture}” has been uploaded.", field="picture")
    elif hidden:
        raise NotAllowed("Only the GM may keep a draft, and only their own.")
    else:
        summary = referee.decide(game, action, move)
        _keep_off_closed_pages(action, move)
        _keep_off_what_is_others(move)
    # Only the wiki closes a page or opens it, whatever a move does with the records about that page.
    move.hidden = [each for each in move.hidden if not isinstance(each, ClosedPage)]
    move.discarded = [each for each in move.discarded if not isinstance(each, ClosedPage)]
    if isinstance(after := move.pages.get(START), Start):
        move.afterwards.append(partial(identities.follow_move, move.record, action, before, after))
    return summary


def _keep_off_closed_pages(action: Action, move: LiveMove) -> None:
    """The world has none of them, but some actions go to the store."""
    backstage = move.record.backstage
    for page_id in (getattr(action, "page", ""), *move.texts, *move.pages):
        if backstage.is_closed(page_id):
            raise NotFound("There is no such page.")


def _keep_off_what_is_others(move: LiveMove) -> None:
    if move.actor.may(Right.KEEP):
        return
    if (start := move.pages.get(START)) and _differ(start, move.world.start, _LOOKS):
        raise NotAllowed(f"Only {Right.KEEP} may change the campaign's name or picture.")
    for page in move.pages.values():
        was = move.world.page(page.id)
        owner = was and owner_of(move.world, was)
        if not was or not owner or move.actor.is_(owner):
            continue
        # Anybody may add to what is known of a character whom nobody plays.
        played = not isinstance(was, Character) or player_of(move.world, was)
        if _differ(page, was, _LOOKS + _WORDS if played else _LOOKS):
            raise NotAllowed(f"{was.name} is {owner}'s. Only they, {Right.KEEP} may change that.")


def _differ(page: Page, other: Page, attributes: tuple[str, ...]) -> bool:
    return any(getattr(page, each) != getattr(other, each) for each in attributes)
