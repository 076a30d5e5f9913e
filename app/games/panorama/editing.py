"""What follows from an edit by hand."""

from dataclasses import replace

from app.games.panorama.rules import brags
from app.games.panorama.rules.record import Conflict
from app.rules.record import Page
from app.rules.referee import supposing
from app.rules.world import World


def completed(world: World, page: Page) -> Page:
    """A winner who is typed in puts the losers' brags to the test. `world` is as the edit found it."""
    before = world.page(page.id)
    was_decided = isinstance(before, Conflict) and before.winner
    if not isinstance(page, Conflict) or not page.winner or was_decided or page.boasts:
        return page
    with supposing(world, {page.id: replace(page, winner="")}):  # Its own brag stands until now.
        return replace(page, boasts=brags.at_risk(world, page))
