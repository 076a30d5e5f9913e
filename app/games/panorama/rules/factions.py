"""Factions: the elements of `Kind: Faction`, and any other that has a character's loyalty."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import table
from app.games.panorama.rules.inputs import CharacterId, ElementId
from app.games.panorama.rules.record import by_id
from app.rules.character import Character
from app.rules.element import Element
from app.rules.move import Action, Move
from app.rules.names import listed, same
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
    return list(dict.fromkeys([character.created_by, table.director(world, character)]))


class SetLoyalty(Action):
    """Say that a character is loyal to a faction, or no longer is."""

    action = "set-loyalty"
    label = "Set a loyalty"

    character: CharacterId
    faction: ElementId
    loyal: bool = True

    def play(self, move: Move) -> str:
        world = move.world
        character = world.need(self.character, Character, "character")
        faction = world.need(self.faction, Element, "faction")
        deciders = loyalty_deciders(world, character)
        if not table.among(move.actor.name, deciders):
            move.refuse("loyalty", f"{listed(deciders, 'or')} says where {character.name}'s loyalty lies.")
        others = tuple(ref for ref in character.factions if world.find(ref, Element) is not faction)
        move.save(replace(character, factions=(*others, faction.ref) if self.loyal else others))
        return f"{character.name} is {'' if self.loyal else 'no longer '}loyal to {faction.name}."
