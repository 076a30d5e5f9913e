"""Keeping the shared record with no game's rules: anybody who plays adds to it, in any order, for nothing.

A game lists these among its actions, or subclasses one under the same name to put its rules on it.
"""

from collections.abc import Iterator

from app.rules import links
from app.rules.game import Prompt
from app.rules.move import Action
from app.rules.moves import asking, characters, elements, scenes
from app.rules.record import Finding, Page
from app.rules.scene import Link, Scene
from app.rules.world import World

ACTIONS: tuple[type[Action], ...] = (
    *(characters.CreateCharacter, characters.SetTrait, characters.PlayCharacter, characters.SetLoyalty),
    *(elements.IntroduceElement, elements.FindLink, elements.SetContentious),
    *(asking.Ask, asking.Answer, asking.WithdrawQuestion, asking.SolveMystery),
    *(scenes.OpenScene, scenes.ChangeCast, scenes.EndScene),
)


def audit(world: World, page: Page) -> Iterator[Finding]:
    if isinstance(page, Link):
        yield from links.audit(world, page)
    elif isinstance(page, Scene):
        yield from scenes.audit(world, page)


def prompts(world: World) -> Iterator[Prompt]:
    return asking.prompts(world)
