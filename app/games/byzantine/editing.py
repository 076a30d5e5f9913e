"""What a player may change in a page's markup, beyond its words."""

from dataclasses import fields

from app.games.byzantine.rules.record import Denizen, Status
from app.rules.record import Page
from app.rules.seat import Seat
from app.rules.world import World

_THE_GMS = {"player", "status", "requests", "history", "lost"}


def open_to(world: World, seat: Seat, page: Page) -> set[str]:
    """One's own sheet, until it is finished."""
    if not (isinstance(page, Denizen) and seat.is_(page.player) and page.status is Status.DRAFT):
        return set()
    return {each.name for each in fields(page)} - {each.name for each in fields(Page)} - _THE_GMS
