"""One connection: what hangs on it, and everything that can be done to it."""

from dataclasses import replace

from flask import Blueprint, request

from app.games.byzantine.rules import GAME
from app.games.byzantine.rules.actions.connections import cells_of
from app.games.byzantine.rules.city import former_holders, holders, page_of, row_named
from app.games.byzantine.rules.gm_notes import other_sides
from app.games.byzantine.rules.record import Denizen
from app.games.byzantine.web import secrets
from app.games.byzantine.web.losses import losses
from app.games.byzantine.web.sheet import acting_for
from app.rules.element import Element
from app.rules.record import Ref
from app.rules.refusal import NotFound
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card

blueprint = Blueprint("connection", __name__)


@screen(blueprint, "/connection", "byzantine/connection.html", game=GAME.name)
def connection(visit: Visit) -> Data:
    """The connection `name` as it stands on the sheet of `denizen`, or else of whoever gets most from it.

    It may be one that was lost.
    """
    world, name = visit.world, request.args.get("name", "")
    denizen = _holder(visit, name)
    kept = row_named(world, denizen, name)
    row = kept or row_named(world, replace(denizen, connections=denizen.lost), name)
    if row is None:
        raise NotFound(f"{denizen.name} has no connection “{name}”.")
    page = page_of(world, row.to)
    return {
        "denizen": denizen,
        "holder": card(denizen),
        "row": row,
        "lost": not kept,
        "cells": cells_of(row),
        "card": page and card(page),
        "given": acting_for(visit.seat, denizen),
        "losses": losses(world, row.to),
        "other_side": other_sides(visit.vault, denizen).get(row.name),
        **secrets.about(visit, row.to),
    }


def _holder(visit: Visit, name: str) -> Denizen:
    if chosen := request.args.get("denizen"):
        return visit.world.need(chosen, Denizen, "denizen")
    if found := holders(visit.world, Ref("", name)) or former_holders(visit.world, Ref("", name)):
        return found[0].denizen
    raise NotFound(f"No denizen has the connection “{name}”.")


def at_stake(visit: Visit, element: Element) -> Data:
    return {"losses": losses(visit.world, element.ref), **secrets.about(visit, element.ref)}
