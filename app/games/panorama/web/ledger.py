"""Everybody's Character Points, and where each point came from."""

from flask import Blueprint, request

from app.games.panorama.rules import points
from app.games.panorama.rules.points import Source
from app.rules.record import Role
from app.rules.refusal import NotFound
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import paged

blueprint = Blueprint("panorama_ledger", __name__)
_PER_PAGE = 30


@screen(blueprint, "/points", "panorama/points.html", game="Panorama")
def ledger(visit: Visit) -> Data:
    """The balances, and the ledger of the participant named by `of`. `source` narrows it to one kind."""
    world, balances = visit.world, points.balances(visit.world)
    mine = visit.seat.name if visit.seat.name in balances else next(iter(balances), "")
    whose = visit.start.need(request.args.get("of") or mine, "of")
    if whose.role is Role.AUDIENCE:
        raise NotFound(f"{whose.name} is in the audience, which has no points.")
    subtotals = points.subtotals(world, whose.name)
    source: Source | None = next((each for each in subtotals if each == request.args.get("source")), None)
    items = points.items_from(world, whose.name, source) if source else points.ledger(world, whose.name)
    shown = paged(items, _PER_PAGE)
    return {
        "balances": balances,
        "name": whose.name,
        "fate_pool": points.fate_pool(world, whose.name) if whose.role is Role.GM else None,
        "subtotals": subtotals,
        "source": source,
        "ledger": shown.showing([item._asdict() for item in shown.entries]),
    }
