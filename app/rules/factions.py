"""Factions: the elements of `Kind: Faction`, and any other that has a character's loyalty."""

from collections.abc import Iterator

from app.rules import inherited
from app.rules.character import Character, player_of
from app.rules.element import Element
from app.rules.names import same
from app.rules.record import by_id
from app.rules.world import World, index


@index(Character)
def _loyal(world: World, character: Character) -> Iterator[tuple[str, Character]]:
    for ref in character.factions:
        if faction := world.find(ref, Element):
            yield faction.id, character


def loyal_to(world: World, faction: Element) -> list[Character]:
    return world.summary(_loyal, faction.id, by_id)


def is_faction(world: World, element: Element) -> bool:
    return (same(element.category, "Faction") and not element.withdrawn) or bool(
        world.bucket(_loyal, element.id)
    )


@index(Element)
def _factions(world: World, element: Element) -> Iterator[tuple[None, Element]]:
    if is_faction(world, element):
        yield None, element


def all_factions(world: World) -> list[Element]:
    return world.summary(_factions, None, by_id)


def loyalty_deciders(world: World, character: Character) -> list[str]:
    """Its creator, and its player or else the GM."""
    names = (inherited.creator(world, character), player_of(world, character) or world.start.gm)
    return list(dict.fromkeys(filter(None, names)))
