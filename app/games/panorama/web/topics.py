"""Elements, links and factions: what their pages show, and the forms that bring them into play."""

from collections.abc import Mapping

from flask import Blueprint

from app.campaign.links import ties
from app.games.panorama.rules import art, experts, factions, questions, seeding, table
from app.games.panorama.rules.table import Phase
from app.games.panorama.web import threads
from app.rules.character import Character
from app.rules.element import Element, Topic
from app.rules.questions import authors, withdrawn
from app.rules.scene import Link
from app.rules.ties import Strength
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card, card_for, paged

blueprint = Blueprint("panorama_topics", __name__)
_MOST_FACES = 12


def details(visit: Visit, topic: Topic) -> Data:
    """What every page that takes questions shows."""
    world = visit.world
    return {
        "threads": threads.threads(visit, topic),
        "authors": authors(topic),
        "controllers": questions.controllers(world, topic),
        "on_trial": questions.on_trial(topic),
        "withdrawn": withdrawn(topic),
        "artwork": art.artwork(world, topic.picture),
        "entered": topic.session and card_for(world, topic.session),
    }


def element_details(visit: Visit, element: Element) -> Data:
    world = visit.world
    expert = experts.expert_on(world, element)
    shown = paged(factions.loyal_to(world, element), _MOST_FACES, "loyal")
    seeding_now = element.seed_of and table.phase(world) is Phase.SEEDING
    return {
        **details(visit, element),
        "expert": expert and card(expert),
        "questions_left": max(0, seeding.questions_left(element)) if seeding_now else None,
        "faction": factions.is_faction(world, element),
        "loyal": shown.showing([card(each) for each in shown.entries]),
    }


def link_details(visit: Visit, link: Link) -> Data:
    return {**details(visit, link), "ends": [card_for(visit.world, ref) for ref in link.between]}


def _faction(world: World, faction: Element) -> Data:
    loyal = factions.loyal_to(world, faction)
    first = ties.links_of(world, faction.id)[:_MOST_FACES]
    return {
        "faction": card(faction),
        "loyal": [card(each) for each in loyal[:_MOST_FACES]],
        "more_loyal": max(0, len(loyal) - _MOST_FACES),
        "rivals": [card_for(world, tie.key) for tie in first if tie.strength is Strength.CONTENTIOUS],
    }


@screen(blueprint, "/factions", "panorama/factions.html", game="Panorama")
def faction_list(visit: Visit) -> Data:
    """The factions, who is loyal to each, and what each is at odds with."""
    world = visit.world
    shown = paged(factions.all_factions(world), _MOST_FACES)
    return {"factions": shown.showing([_faction(world, each) for each in shown.entries])}


def about_link(visit: Visit, given: Mapping[str, str]) -> Data:
    one = visit.world.find(given.get("one"), Topic)
    return {"one": one and card(one)}


def about_trial(visit: Visit, given: Mapping[str, str]) -> Data:
    topic = visit.world.find(given.get("page"), Topic)
    if not topic or not questions.on_trial(topic):
        return {}
    return {"page": card(topic), "author": authors(topic)[0]}


def about_loyalty(visit: Visit, given: Mapping[str, str]) -> Data:
    world = visit.world
    character, faction = (
        world.find(given.get("character"), Character),
        world.find(given.get("faction"), Element),
    )
    now = [card_for(world, ref) for ref in character.factions] if character else []
    known = map(card, factions.all_factions(world)[:_MOST_FACES])
    deciders = factions.loyalty_deciders(world, character) if character else [visit.seat.name]
    return {
        "character": character and card(character),
        "decider": visit.seat.name if visit.seat.name in deciders else deciders[-1],
        "faction": faction and card(faction),
        "loyalties": now,
        "factions": [each for each in known if each not in now],
    }
