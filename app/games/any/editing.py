"""What a player may change in a page's markup, beyond its words."""

from app.rules.character import Character, player_of
from app.rules.record import Page
from app.rules.seat import Seat
from app.rules.world import World


def open_to(world: World, seat: Seat, page: Page) -> set[str]:
    """No rule hangs on these here, but a player's character is still their own."""
    player = player_of(world, page) if isinstance(page, Character) else ""
    if player and not seat.is_(player):
        return set()
    return {"category", "stratum", "factions", "traits", "between", "contentious"}
