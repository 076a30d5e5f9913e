"""Buying traits: the names in use, who the Expert is, and what it costs."""

import heapq
from collections.abc import Mapping

from flask import Blueprint, render_template, request
from markupsafe import escape

from app.games.panorama.rules import characters, experts, points, table, traits
from app.games.panorama.web import trays
from app.rules.character import BRAGGART, Character
from app.rules.names import fold, listed, same
from app.rules.seat import Right
from app.rules.world import World
from app.web.http.visit import Data, Visit, route
from app.web.screens.cards import card

blueprint = Blueprint("panorama_buying", __name__)
_MOST_OPTIONS = 6
_SAME_STEM = 5


@route(blueprint, "/trait-options", right=Right.READ, game="Panorama")
def trait_options(visit: Visit) -> str:
    """The traits in use that resemble `q`, so that Swordplay finds Swordsmanship."""
    typed = fold(request.args.get("q", ""))
    with visit.campaign.lock:
        world = visit.world
        alike = (name for name in world.keys(experts.holders) if typed[:_SAME_STEM] in name)
        names = heapq.nsmallest(_MOST_OPTIONS, alike, key=lambda name: (not name.startswith(typed), name))
        fields = [found for name in names if (found := experts.field(world, name))]
    return render_template("panorama/trait_options.html", fields=fields)


@route(blueprint, "/trait-standing", right=Right.READ, game="Panorama")
def trait_standing(visit: Visit) -> str:
    """Whether a `rating` in a `trait` would make a `character`, or a new one, the Expert."""
    asked = request.args
    with visit.campaign.lock:
        words = standing(
            visit.world, asked.get("trait", ""), asked.get("rating", 0, int), asked.get("character")
        )
    return escape(words)


def standing(world: World, trait: str, rating: int, character: str | None) -> str:
    if same(trait, BRAGGART):
        return "Braggart is earned by being caught out, and cannot be bought."
    found = experts.field(world, trait)
    if not found:
        return f"Nobody has {trait} yet, so any rating makes an Expert." if trait.strip() else ""
    rivals = listed(each.character.label for each in found.experts if each.character.id != character)
    if not rivals:
        return f"Already the Expert in {found.name}."
    if rating > found.rating:
        return f"{rating} overtakes {rivals} ({found.rating}) as the Expert in {found.name}."
    if rating == found.rating:
        return f"{rating} ties with {rivals} as the Expert in {found.name}."
    return f"The Expert in {found.name} is {rivals}, at {found.rating}."


def _purse(visit: Visit) -> Data:
    return {
        "balances": points.balances(visit.world),
        "cap_reward": points.CAP_REWARD,
        "rewarded_cap": points.REWARDED_CAP,
    }


def about_new_character(visit: Visit, given: Mapping[str, str]) -> Data:
    return {**trays.at_hand(visit, given), "purse": _purse(visit)}


def about_new_trait(visit: Visit, given: Mapping[str, str]) -> Data:
    character = visit.world.find(given.get("character"), Character)
    if not character:
        return {}
    buyers = traits.buyers(visit.world, character)
    buyer = visit.seat.name if table.among(visit.seat.name, buyers) else next(reversed(buyers), "")
    return {"character": card(character), "buyer": buyer, "purse": _purse(visit)}


def about_trait(visit: Visit, given: Mapping[str, str]) -> Data:
    character = visit.world.find(given.get("character"), Character)
    trait = character and character.trait(given.get("trait", ""))
    if not character or not trait:
        return {}
    buying = about_new_trait(visit, given)
    capped = characters.capped(visit.world, character, trait, given.get("as") or str(buying["buyer"]))
    return {
        **buying,
        "trait": trait,
        "rewarded": points.cap_rewarded(visit.world, character, capped),
        "standing": standing(visit.world, trait.name, trait.rating, character.id),
    }
