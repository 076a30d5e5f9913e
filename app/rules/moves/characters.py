"""Making a character, saying what they are good at, playing them, and their loyalties."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.rules.character import Character, Trait, player_of
from app.rules.element import Element
from app.rules.factions import loyalty_deciders
from app.rules.inputs import Carried, Input, Name, OptionalName, Points
from app.rules.move import Action, Move
from app.rules.moves.elements import Pictured
from app.rules.moves.inputs import CharacterId, ElementId, TraitName
from app.rules.names import listed
from app.rules.record import Role
from app.rules.refusal import Refusal


class Rated(Input):
    trait: TraitName
    rating: Points

    def given_to(self, character: Character) -> Character:
        known = character.trait(self.trait) or Trait(name=self.trait, rating=0, reputation=0)
        reputation = self.rating if known.reputation == known.rating else known.reputation
        return character.with_trait(replace(known, rating=self.rating, reputation=reputation))


class NewCharacter(Pictured):
    action = "create-character"
    label = "Create a character"
    draftable = True

    name: OptionalName = ""
    kind: OptionalName = ""

    def character(self, move: Move) -> Character:
        page_id = move.new_id(Character.kind, self.name)
        blank = Character(id=page_id, title=self.name, created_by=move.actor.name, category=self.kind)
        return self.presented(move, blank)


class CreateCharacter(NewCharacter):
    """Add somebody to the world: a player's character, or one whom they meet."""

    name: Name
    traits: Annotated[list[Rated], Field(default_factory=list, max_length=100)]
    """Whatever your game rates."""

    def play(self, move: Move) -> str:
        character = self.character(move)
        for trait in self.traits:
            character = trait.given_to(character)
        move.save(character)
        return f"{move.actor.name} created {self.name}."


class _OnACharacter(Action):
    character: CharacterId


class SetTrait(Rated, _OnACharacter):
    """Give a character a trait, or change its rating."""

    action = "set-trait"
    label = "Set a trait"

    was: Annotated[int | None, Carried, Field(alias="from")] = None

    def play(self, move: Move) -> str:
        character = move.world.need(self.character, Character, "character")
        player = player_of(move.world, character)
        if player and not (move.actor.gm or move.actor.is_(player)):
            move.refuse("who-rates", f"{player} plays {character.name}, so it is for them or the GM to say.")
        move.expect(f"{character.name}'s {self.trait}", self.was, character.rating(self.trait))
        move.save(self.given_to(character))
        return f"{move.actor.name} gave {character.name} {self.trait} {self.rating}."


class PlayCharacter(_OnACharacter):
    """Make a character your own, in place of any that you played before."""

    action = "play-character"
    label = "Play this character"

    def play(self, move: Move) -> str:
        start, character = move.world.start, move.world.need(self.character, Character, "character")
        if move.actor.role is not Role.PLAYER:
            raise Refusal("who-plays", "The GM plays everybody who has no player.")
        if player := player_of(move.world, character):
            raise Refusal("who-plays", f"{player} already plays {character.name}.", field="character")
        seats = (
            replace(each, plays=character.ref) if move.actor.is_(each.name) else each
            for each in start.participants
        )
        move.save(replace(start, participants=tuple(seats)))
        return f"{move.actor.name} now plays {character.name}."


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
        if not any(map(move.actor.is_, deciders)):
            move.refuse("loyalty", f"{listed(deciders, 'or')} says where {character.name}'s loyalty lies.")
        others = tuple(ref for ref in character.factions if world.find(ref, Element) is not faction)
        move.save(replace(character, factions=(*others, faction.ref) if self.loyal else others))
        return f"{character.name} is {'' if self.loyal else 'no longer '}loyal to {faction.name}."
