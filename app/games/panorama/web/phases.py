"""Setting up, and the road through the phases: house rules, seed images and the rounds of Seeding."""

from collections.abc import Mapping

from flask import Blueprint

from app.games.panorama.rules import points, questions, seeding, table
from app.games.panorama.rules.table import Phase
from app.games.panorama.web import trays
from app.rules.element import Element
from app.rules.names import listed
from app.rules.record import Start
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import Card, card, card_for

blueprint = Blueprint("panorama_phases", __name__)


def progress(world: World) -> Data:
    """The phase, and during Seeding the round and whose turn it is."""
    phase, order = table.phase(world), list(Phase)
    turn = seeding.turn_now(world)
    return {
        "phase": phase,
        "phases": order,
        "following": next(iter(order[order.index(phase) + 1 :]), None),
        "turn": turn and {"asker": turn.asker, "round": turn.round, "rounds": turn.rounds},
    }


def _seed_card(world: World, seed: Element) -> Card:
    answering = listed(questions.controllers(world, seed))
    if table.phase(world) is not Phase.SEEDING:
        return card(seed, f"{answering} answers" if seed.expert else "")
    left = seeding.questions_left(seed)
    return card(seed, f"{answering} · {left} to ask" if left > 0 else "Done")


def seed_cards(world: World, seeds: list[Element]) -> list[Card]:
    return [_seed_card(world, seed) for seed in seeds]


def _house_rules(world: World) -> list[Data]:
    return [{"option": option, "choice": table.house_rule(world, option)} for option in table.HOUSE_RULES]


@screen(blueprint, "/setup", "panorama/setup.html", game="Panorama")
def setup(visit: Visit) -> Data:
    """The phase and the house rules."""
    return {"progress": progress(visit.world), "house_rules": _house_rules(visit.world)}


@screen(blueprint, "/seeds", "panorama/seeds.html", game="Panorama")
def seeds(visit: Visit) -> Data:
    """The seed images, by who brought them."""
    world, missing = visit.world, seeding.seeds_missing(visit.world)
    return {
        "progress": progress(world),
        "brought": [
            {"by": name, "seeds": seed_cards(world, seeding.seeds(world, name)), "owes": missing.get(name, 0)}
            for name in table.order_of_play(world)
        ],
    }


def start_details(visit: Visit, start: Start) -> Data:
    world = visit.world
    return {
        "plays": {each.name: card_for(world, each.plays) for each in start.participants if each.plays},
        "balances": points.balances(world),
    }


def about_seed(visit: Visit, given: Mapping[str, str]) -> Data:
    world, name = visit.world, given.get("as") or visit.seat.name
    others = [card(seed) for seed in seeding.seeds(world) if not table.among(name, seed.seed_of)]
    return {**trays.at_hand(visit, given), "others": others}


def about_stand_in(visit: Visit, given: Mapping[str, str]) -> Data:
    turn = seeding.turn(visit.world)
    if not (turn and turn.own_images):
        return {}
    return {"asker": turn.asker, "images": seed_cards(visit.world, turn.own_images)}
