"""The web of links as a drawing, and the shortest chain between two things in it."""

import textwrap
from dataclasses import dataclass
from itertools import pairwise

from flask import Blueprint, request

from app.campaign.links import appearances, neighbourhood, ties
from app.rules.names import fold
from app.rules.record import Page
from app.rules.refusal import NotFound
from app.rules.ties import Strength, Tie
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.browsing import layout
from app.web.screens.cards import Card, card, paged

blueprint = Blueprint("web", __name__)
_SHAPES = {"narrow": layout.Shape(4, 94, 122, 28), "wide": layout.Shape(8, 136, 140, 38)}
_NEAREST = 12  # A honeycomb has twelve cells that a straight line reaches from the middle.
_NAME_WIDTH = 12
_REASON_WIDTH = 140


@dataclass(frozen=True, slots=True)
class Step:
    """Where a tie leads, and why. `source` is the page that records it."""

    key: str
    card: Card
    reason: str
    source: str
    strength: str


@dataclass(frozen=True, slots=True)
class Node:
    key: str
    card: Card
    name: list[str]
    """In lines that fit under its picture."""
    more: int
    """How many of its neighbours the drawing leaves out."""


def _card(world: World, key: str) -> Card:
    page = world.page(key)
    return card(page) if page else Card("", ties.label_of(world, key))


def step(world: World, tie: Tie) -> Step:
    reason = tie.reason if len(tie.reason) <= _REASON_WIDTH else f"{tie.reason[:_REASON_WIDTH].rstrip()}…"
    return Step(tie.key, _card(world, tie.key), reason, tie.source, tie.strength.name.lower())


def _key(world: World, parameter: str) -> str:
    """What a parameter means. A picker sends the name that was typed, and then the id if one was chosen."""
    wanted = next(filter(None, map(str.strip, reversed(request.args.getlist(parameter)))), "")
    if not wanted or (not world.find(wanted, Page) and ties.count(world, fold(wanted))):
        return fold(wanted)
    page = world.need(wanted, Page, parameter)
    if not page.is_entity and not ties.count(world, page.id):
        raise NotFound(
            f"{page.name} is a {page.kind}, and the web joins people, places and things.", field=parameter
        )
    return page.id


@screen(blueprint, "/web", "browse/web.html")
def web(visit: Visit) -> Data:
    """The web of links `around` one entity, or else the heart of the whole situation."""
    world = visit.world
    centre = _key(world, "around")
    nearest = paged(list(ties.neighbours(world, centre).values()), _NEAREST)
    found = neighbourhood.around(world, centre, nearest.entries) if centre else neighbourhood.whole(world)
    number = {key: place for place, key in enumerate(found.keys)}
    lines = sorted(found.lines.values(), key=lambda line: line[1].strength)
    pairs = tuple((number[key], number[tie.key]) for key, tie in lines)
    entities = appearances.shelf_sizes(world).get(appearances.Shelf(), 0)
    return {
        "centre": _card(world, centre) if centre else None,
        "nearest": nearest.showing([step(world, tie) for tie in nearest.entries]),
        "nodes": [_node(world, key, found) for key in found.keys],
        "lines": [(_card(world, key), step(world, tie)) for key, tie in lines],
        "left_out": entities - sum(world.page(key) is not None for key in found.keys),
        "drawings": {
            name: layout.draw(len(number), pairs, shape, centred=bool(centre))
            for name, shape in _SHAPES.items()
            if number
        },
    }


def _node(world: World, key: str, found: neighbourhood.Neighbourhood) -> Node:
    shown, near = _card(world, key), ties.neighbours(world, key)
    name = textwrap.wrap(shown.title, _NAME_WIDTH, max_lines=3, placeholder="…")
    return Node(key, shown, name, len(near) - sum(other in near for other in found.keys))


@screen(blueprint, "/chain", "browse/chain.html")
def chain(visit: Visit) -> Data:
    """How two things are connected: the shortest chain `from` one `to` the other."""
    world = visit.world
    ends, problems = {}, []
    for parameter in ("from", "to"):
        try:
            ends[parameter] = _key(world, parameter)
        except NotFound as refusal:
            ends[parameter] = ""
            problems.append(refusal.message)
    keys = ties.shortest_chain(world, ends["from"], ends["to"]) if all(ends.values()) else []
    steps = [ties.neighbours(world, key)[following] for key, following in pairwise(keys)]
    return {
        "ends": {parameter: _card(world, key) if key else None for parameter, key in ends.items()},
        "problems": problems,
        "connected": bool(keys),
        "steps": [step(world, tie) for tie in steps],
        "by_mention": any(tie.strength is Strength.MENTION for tie in steps),
    }
