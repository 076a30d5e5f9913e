"""The city as a whole: its picture, and its denizens on the home, start and table screens."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, request

from app.games.byzantine.rules import GAME
from app.games.byzantine.rules.city import census, city, denizens_of
from app.games.byzantine.rules.record import Denizen
from app.games.byzantine.web.drawing import draw
from app.games.byzantine.web.sheet import brief
from app.rules.record import Start
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import paged

blueprint = Blueprint("city", __name__)
_AT_A_TIME = 8
"""A large table's denizens. More would make a picture that nobody can read."""
_ACROSS_A_TV = 3


@screen(blueprint, "/city", "byzantine/city.html", game=GAME.name)
def city_picture(visit: Visit) -> Data:
    """The denizens and their connections by stratum: eight to a `page`, or one `denizen` alone."""
    listed = paged(census(visit.world), _AT_A_TIME)
    denizens = _sheets(visit, listed.entries)
    alone = _sheets(visit, request.args.getlist("denizen")[:1])
    return {
        "denizens": listed.showing([brief(each) for each in denizens]),
        "alone": alone[0].id if alone else None,
        "drawing": draw(city(visit.world, alone or denizens)),
    }


def home(visit: Visit) -> Data:
    mine = denizens_of(visit.world, visit.seat.name)[:_AT_A_TIME] if visit.seat.name else []
    others = [page_id for page_id in census(visit.world)[:_AT_A_TIME] if page_id not in mine]
    return {
        "my_denizens": [brief(each) for each in _sheets(visit, mine)],
        "denizens": [brief(each) for each in _sheets(visit, others)],
    }


def about_making(visit: Visit, given: Mapping[str, str]) -> Data:
    """The drafts that whoever is about to make a denizen has already."""
    mine = _sheets(visit, denizens_of(visit.world, given.get("as") or visit.seat.name)[:_AT_A_TIME])
    return {"drafts": [each for each in map(brief, mine) if each["resume"]]}


def start(visit: Visit, page: Start) -> Data:
    return {"denizens": [brief(each) for each in _leading(visit)]}


def table(visit: Visit) -> Data:
    denizens = _leading(visit)
    return {
        "denizens": [brief(each) for each in denizens],
        "drawing": draw(city(visit.world, denizens), _ACROSS_A_TV),
    }


def _leading(visit: Visit) -> list[Denizen]:
    return _sheets(visit, census(visit.world)[:_AT_A_TIME])


def _sheets(visit: Visit, page_ids: Sequence[str]) -> list[Denizen]:
    return [visit.world.need(page_id, Denizen, "denizen") for page_id in page_ids]
