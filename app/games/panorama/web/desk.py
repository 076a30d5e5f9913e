"""The Experts, on the GM's desk and open to all."""

from flask import Blueprint, request

from app.games.panorama.rules import experts as expertise
from app.games.panorama.web import knowledge
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import paged
from search_index import MAX_QUERY_LENGTH, words

blueprint = Blueprint("panorama_desk", __name__)
_FIELDS_SHOWN = 24


@screen(blueprint, "/experts", "panorama/experts.html", game="Panorama")
def experts(visit: Visit) -> Data:
    """Each field's Expert, who answers for them, the runner-up and past rulings. `q` finds a field."""
    world, query = visit.world, request.args.get("q", "").strip()[:MAX_QUERY_LENGTH]
    fields = knowledge.fields_like(world, words(query), loosely=True) if query else expertise.fields(world)
    shown = paged(fields, _FIELDS_SHOWN)
    return {"query": query, "fields": shown.showing([knowledge.field(world, each) for each in shown.entries])}


def desk(visit: Visit) -> Data:
    return {"fields": len(visit.world.keys(expertise.holders))}
