"""What the rules add to the pages of elements and links, and to the forms that bring them into play."""

from collections.abc import Mapping

from app.games.panorama.rules import art, experts, questions, seeding, table
from app.games.panorama.rules.table import Phase
from app.games.panorama.web import threads
from app.rules.element import Element, Topic
from app.rules.questions import authors
from app.rules.seat import Right
from app.web.http.visit import Data, Visit
from app.web.screens.cards import card


def details(visit: Visit, topic: Topic) -> Data:
    """What every page that takes questions shows."""
    world, seat = visit.world, visit.seat
    return {
        "threads": threads.threads(visit, topic),
        "may_ask": seat.may(Right.KEEP)
        or (bool(seat.name) and questions.controllers(world, topic) != [seat.name]),
        "on_trial": questions.on_trial(topic),
        "artwork": art.artwork(world, topic.picture),
    }


def element_details(visit: Visit, element: Element) -> Data:
    world = visit.world
    expert = experts.expert_on(world, element)
    seeding_now = element.seed_of and table.phase(world) is Phase.SEEDING
    return {
        **details(visit, element),
        "expert": expert and card(expert),
        "questions_left": max(0, seeding.questions_left(element)) if seeding_now else None,
    }


def about_link(visit: Visit, given: Mapping[str, str]) -> Data:
    one = visit.world.find(given.get("one"), Topic)
    return {"one": one and card(one)}


def about_trial(visit: Visit, given: Mapping[str, str]) -> Data:
    topic = visit.world.find(given.get("page"), Topic)
    if not topic or not questions.on_trial(topic):
        return {}
    return {"page": card(topic), "author": authors(topic)[0]}
