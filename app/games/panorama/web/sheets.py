"""A character's sheet: its traits, who is the Expert, and how each figure came to be."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import Blueprint, request

from app.games.panorama.rules import characters, experts, points, reputation, table, traits
from app.games.panorama.web import ballots, topics
from app.rules import inherited
from app.rules.character import BRAGGART, Character, ReputationChange, Standing, Trait
from app.rules.names import fold, same, slug
from app.rules.seat import Right
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import Card, card, card_for, paged

blueprint = Blueprint("panorama_sheets", __name__)


@dataclass(frozen=True, slots=True)
class TraitLine:
    name: str
    slug: str
    notation: str
    """`30*/45`."""
    capped: bool
    expert: bool
    buyable: bool
    """Braggart is earned, and cannot be raised or capped."""
    cappable: bool


@dataclass(frozen=True, slots=True)
class Sheet:
    character: Card
    traits: list[TraitLine]
    may_buy: bool
    """This seat may buy its traits, or enter that for somebody who may."""


def _line(trait: Trait, expertise: set[str]) -> TraitLine:
    buyable = not same(trait.name, BRAGGART)
    return TraitLine(
        trait.name,
        slug(trait.name),
        trait.notation,
        trait.capped,
        expert=fold(trait.name) in expertise,
        buyable=buyable,
        cappable=buyable and not trait.capped and trait.rating > 0,
    )


def sheet(visit: Visit, character: Character) -> Sheet:
    world, seat = visit.world, visit.seat
    expertise = {fold(holder.trait) for holder in experts.expert_in(world, character)}
    may_buy = seat.may(Right.KEEP) or table.among(seat.name, traits.buyers(world, character))
    return Sheet(card(character), [_line(trait, expertise) for trait in character.traits], may_buy)


def created_cards(world: World, page_ids: list[str]) -> list[Card]:
    found = (world.need(page_id, Character) for page_id in page_ids)
    return [card(each, ", ".join(f"{t.name} {t.notation}" for t in each.traits[:2])) for each in found]


def details(visit: Visit, character: Character) -> Data:
    world = visit.world
    return {
        **topics.details(visit, character),
        "sheet": sheet(visit, character),
        "stranger_in": [card_for(world, ref) for ref in character.stranger_in],
        "ballot": ballots.ballot_on(world, character),
    }


@screen(blueprint, "/created", "panorama/created.html", right=Right.PLAY, game="Panorama")
def created(visit: Visit) -> Data:
    """The characters that this seat created, and so answers for."""
    shown = paged(characters.created_by(visit.world, visit.seat.name))
    return {"characters": shown.showing(created_cards(visit.world, list(shown.entries)))}


@screen(blueprint, "/trait", "panorama/trait.html", game="Panorama")
def trait_story(visit: Visit) -> Data:
    """How the `trait` of a `character` came to be: who paid, its cap, and each change of its reputation."""
    world = visit.world
    character = world.need(request.args.get("character", ""), Character, "character")
    trait = traits.need_trait(character, request.args.get("trait", ""))
    whole, found = sheet(visit, character), experts.field(world, trait.name)

    def standings(each: tuple[Standing, ...]) -> list[Data]:
        return [{"among": card_for(world, one.among), "level": one.level} for one in each]

    def mentioned(change: ReputationChange) -> Data:
        refs = {name: getattr(change, name) for name in ("place", "listener", "conflict", "session")}
        return {"change": change, **{name: ref and card_for(world, ref) for name, ref in refs.items()}}

    return {
        "character": whole.character,
        "may_buy": whole.may_buy,
        "trait": trait,
        "line": whole.traits[character.traits.index(trait)],
        "purchases": inherited.purchases(world, character, trait),
        "held": inherited.held(world, character, trait),
        "cap_reward": points.CAP_REWARD,
        "cap_rewarded": points.cap_rewarded(world, character, trait),
        "experts": [card_for(world, each.character, str(each.rating)) for each in found.experts]
        if found
        else [],
        "local": standings(trait.local),
        "towards": standings(trait.towards),
        "braggart": character.rating(BRAGGART),
        "changes": [mentioned(each) for each in reputation.history(character, trait.name)],
    }


def about_character(visit: Visit, given: Mapping[str, str]) -> Data:
    character = visit.world.find(given.get("character"), Character)
    return {"character": character and card(character)}
