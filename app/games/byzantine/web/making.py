"""Making a denizen, one part a screen. Each saves the draft and leads to the next."""

from collections.abc import Callable

from flask import Blueprint, request

from app.games.byzantine.rules import GAME, capabilities, interview, passions
from app.games.byzantine.rules.actions.connections import ConnectionRow
from app.games.byzantine.rules.actions.creation import as_shown
from app.games.byzantine.rules.actions.ratings import RatingRow
from app.games.byzantine.rules.city import offers
from app.games.byzantine.rules.fault import Part
from app.games.byzantine.rules.fixes import suggest
from app.games.byzantine.rules.record import Denizen, Kind, Status
from app.games.byzantine.rules.review import parts_done, review
from app.games.byzantine.web.grids import keyed
from app.games.byzantine.web.sheet import acting_for
from app.rules.refusal import NotFound
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, route, screen
from app.web.screens.cards import Card, card
from app.web.screens.search.picking import as_options

blueprint = Blueprint("making", __name__)


@screen(blueprint, "/make/<part>", lambda data: f"byzantine/make/{data['part']}.html", game=GAME.name)
def make(visit: Visit, part: str) -> Data:
    """One part of the sheet of `denizen`, ready to change.

    The parts are concept, interview (at `step`), energy, passions, obligations, profession, abilities,
    specialties and review.
    """
    if part not in _PARTS:
        raise NotFound(f"A sheet has no part “{part}”. Its parts are {', '.join(_PARTS)}.")
    denizen = _denizen(visit)
    in_hand = denizen.status is Status.DRAFT or visit.seat.gm
    return {
        "part": part,
        "denizen": denizen,
        "card": card(denizen),
        "given": acting_for(visit.seat, denizen) if in_hand else None,
        "done": {**parts_done(denizen), "review": denizen.status is not Status.DRAFT},
        **_PARTS[part](visit, denizen),
    }


@route(blueprint, "/make/interview/offers", right=Right.READ, game=GAME.name)
def typed_offers(visit: Visit) -> str:
    """The suggestions under the interview's answer, for what is typed as `q`."""
    with visit.campaign.lock:
        nodes = offers(visit.world, _denizen(visit), "", Kind.PERSON, request.args.get("q", "")[:120])
        cards = [Card(node.page, node.name, node.kind or "", node.picture) for node in nodes]
        return as_options(visit, cards)


def _denizen(visit: Visit) -> Denizen:
    return visit.world.need(request.args.get("denizen", ""), Denizen, "denizen")


def _short_form(part: Part) -> Callable[[Visit, Denizen], Data]:
    return lambda visit, denizen: {"was": as_shown(denizen)[part]}


def _interview(visit: Visit, denizen: Denizen) -> Data:
    world = visit.world
    first = "" if denizen.connections else interview.DAY[0].role
    step = interview.step_for(world, request.args.get("step") or denizen.next_step or first)
    return {
        "step": step,
        "revisiting": bool(step and step != interview.step_for(world, denizen.next_step or first)),
        "day": [
            (each, [row.name for row in interview.answers(denizen, each)]) for each in interview.steps(world)
        ],
        "offers": offers(world, denizen, step.role, step.kind) if step else [],
    }


def _connections(visit: Visit, denizen: Denizen) -> Data:
    rows = keyed(map(ConnectionRow.of, denizen.connections))
    for cells, connection in zip(rows.values(), denizen.connections, strict=True):
        cells["net"] = connection.net if connection.rated else None
        cells["explained_to"] = passions.explains_down_to(denizen, connection)
        if passion := denizen.passion(connection.passion):
            cells["passion"] = passion.name
    return {"rows": rows, "unexplained": [each.name for each in passions.unexplained(denizen)]}


def _passions(visit: Visit, denizen: Denizen) -> Data:
    return {"rows": keyed(map(RatingRow.of, denizen.passions)), "left": passions.passion_points_left(denizen)}


def _abilities(visit: Visit, denizen: Denizen) -> Data:
    rows = keyed(map(RatingRow.of, capabilities.nine_abilities(denizen)))
    return {"rows": rows, "left": capabilities.ability_points_left(denizen)}


def _review(visit: Visit, denizen: Denizen) -> Data:
    faults = review(denizen)
    unrated = [fault.subject for fault in faults if fault.rule == "unrated"]
    points = [
        {
            "rule": fault.rule,
            "subject": fault.subject,
            "part": fault.part,
            "message": fault.message,
            "blocks": fault.blocks,
            "fix": fix.text if (fix := suggest(denizen, fault)) else None,
        }
        for fault in faults
        if fault.rule != "unrated"
    ]
    return {"points": points, "unrated": unrated, "ready": not any(fault.blocks for fault in faults)}


_PARTS: dict[str, Callable[[Visit, Denizen], Data]] = {
    Part.CONCEPT: _short_form(Part.CONCEPT),
    Part.INTERVIEW: _interview,
    Part.ENERGY: _connections,
    Part.PASSIONS: _passions,
    Part.OBLIGATIONS: _connections,
    Part.PROFESSION: _short_form(Part.PROFESSION),
    Part.ABILITIES: _abilities,
    Part.SPECIALTIES: _short_form(Part.SPECIALTIES),
    "review": _review,
}
