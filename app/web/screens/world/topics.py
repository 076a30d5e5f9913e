"""Characters, elements, links and factions: what their pages and their forms show."""

from collections.abc import Mapping

from flask import Blueprint

from app.campaign.links import ties
from app.rules import factions
from app.rules.character import Character, player_of
from app.rules.element import Element, Topic
from app.rules.inherited import is_player_label
from app.rules.names import same
from app.rules.questions import authors, meant, numbered, withdrawn
from app.rules.scene import Link
from app.rules.seat import Right
from app.rules.ties import Strength
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card, card_for, paged

blueprint = Blueprint("topics", __name__)
_MOST_FACES = 12


def _details(visit: Visit, topic: Topic) -> Data:
    """What every page that takes questions shows."""
    plays = visit.seat.may(Right.PLAY)
    return {
        "threads": [
            {"page": card(topic), "number": number, "question": question, "may_solve": plays}
            for _, number, question in numbered(topic)
        ],
        "may_ask": visit.seat.may(Right.TAKE_PART) or visit.seat.may(Right.KEEP),
        "authors": authors(topic),
        "controllers": visit.game.controllers(visit.world, topic),
        "withdrawn": withdrawn(topic),
        "entered": topic.session and card_for(visit.world, topic.session),
    }


def character_details(visit: Visit, character: Character) -> Data:
    world = visit.world
    player = player_of(world, character)
    named = (name for label, name in character.other_fields if is_player_label(label))
    return {
        **_details(visit, character),
        "player": player,
        "names_player": any(same(name, player or "") for name in named),
        "factions": [card_for(world, ref) for ref in character.factions],
        "loyalty_deciders": factions.loyalty_deciders(world, character),
    }


def element_details(visit: Visit, element: Element) -> Data:
    shown = paged(factions.loyal_to(visit.world, element), _MOST_FACES, "loyal")
    return {
        **_details(visit, element),
        "faction": factions.is_faction(visit.world, element),
        "loyal": shown.showing([card(each) for each in shown.entries]),
    }


def link_details(visit: Visit, link: Link) -> Data:
    return {**_details(visit, link), "ends": [card_for(visit.world, ref) for ref in link.between]}


def _faction(world: World, faction: Element) -> Data:
    loyal = factions.loyal_to(world, faction)
    first = ties.links_of(world, faction.id)[:_MOST_FACES]
    return {
        "faction": card(faction),
        "loyal": [card(each) for each in loyal[:_MOST_FACES]],
        "more_loyal": max(0, len(loyal) - _MOST_FACES),
        "rivals": [card_for(world, tie.key) for tie in first if tie.strength is Strength.CONTENTIOUS],
    }


@screen(blueprint, "/factions", "world/factions.html")
def faction_list(visit: Visit) -> Data:
    """The factions, who is loyal to each, and what each is at odds with."""
    world = visit.world
    shown = paged(factions.all_factions(world), _MOST_FACES)
    return {"factions": shown.showing([_faction(world, each) for each in shown.entries])}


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


def about_question(visit: Visit, given: Mapping[str, str]) -> Data:
    topic = visit.world.find(given.get("page"), Topic)
    key, position = given.get("key", ""), given.get("number")
    for page, number, question in meant(topic, key, position) if topic and (key or position) else ():
        return {"thread": {"page": card(page), "number": number, "question": question}}
    return {}
