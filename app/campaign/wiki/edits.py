"""Saying what an edit on the wiki did to the game."""

from app.pages import Codec
from app.rules.games import game_of
from app.rules.names import counted
from app.rules.record import Page
from app.rules.referee import supposing
from app.rules.world import World
from wiki_sync.rows import Incoming

_MOST_TOLD = 6


def tell_edit(world: World, edit: Incoming, page: Page | None) -> str:
    """`Mira Voss: Strong 30 → 45, 15 points from Ann.` The world is still as it was before the edit."""
    before = world.page(edit.page_id)
    name = next((each.name for each in (page, before) if each), edit.page_id)
    if edit.moved_from:
        return f"{name}: moved from {edit.moved_from} to {edit.page_id}."
    told = Codec.describe(before, page) or ["the wording or layout changed"]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [counted(len(told) - _MOST_TOLD + 1, "more change")]
    return f"{name}: {', '.join([*told, *_costs(world, edit.page_id, page)])}."


def _costs(world: World, page_id: str, page: Page | None) -> list[str]:
    balances = game_of(world).balances
    before = dict(balances(world))
    with supposing(world, {page_id: page}):
        after = dict(balances(world))
    gains = {
        name: now - was
        for name, now in after.items()
        if now is not None and (was := before.get(name)) is not None
    }
    return [
        f"{counted(abs(gain), 'point')} {'to' if gain > 0 else 'from'} {name}"
        for name, gain in gains.items()
        if gain
    ]
