"""Search, and the options that pickers offer."""

from flask import Blueprint, render_template, request

from app.rules.seat import Right
from app.web.cards import card_for, page_number
from app.web.visit import Data, Visit, route, screen

blueprint = Blueprint("search", __name__)


@screen(blueprint, "/search", "search/results.html", locked=False)
def search(visit: Visit) -> Data:
    """The pages that match `q`, best first."""
    if "wait" in request.args:
        visit.campaign.search.pages.flush()
    found = visit.campaign.search.pages.search(request.args.get("q", ""), page_number())
    return {"results": [{"page": hit.id, "title": hit.title} for hit in found.hits]}


@route(blueprint, "/pick", right=Right.READ)
def pick(visit: Visit) -> str:
    kinds = request.args.get("kinds", "").split(",")
    hits = visit.campaign.search.pages.suggest(request.args.get("q", ""))
    with visit.campaign.lock:
        cards = [card_for(visit.world, hit.id) for hit in hits]
    return render_template(
        "search/options.html", cards=[c for c in cards if kinds == [""] or c.kind in kinds]
    )
