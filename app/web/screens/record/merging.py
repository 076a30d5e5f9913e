"""Merging a duplicate: choosing the page to keep, and seeing the result before it counts."""

from itertools import islice

from flask import Blueprint, request

from app.campaign.actions import registry
from app.pages import Codec
from app.rules.common.tending import MergePages
from app.rules.games import game_of
from app.rules.record import Page
from app.rules.referee import supposing
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.rules.world import by_kind
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card
from app.web.screens.record.comparing import side_by_side
from search_index import Filter

blueprint = Blueprint("merging", __name__)
_MOST_OFFERED = 12


@screen(blueprint, "/merge", "merge.html", right=Right.KEEP)
def merge(visit: Visit) -> Data:
    """What merging `duplicate` `into` another page would do. Without `into`, the pages that fit `q`."""
    world, query = visit.world, request.args.get("q", "").strip()
    duplicate = world.need(request.args.get("duplicate", ""), Page, "duplicate")
    shown: Data = {"duplicate": card(duplicate), "q": query, "offered": [], "result": None, "refusal": ""}
    if into := request.args.get("into"):
        try:
            return shown | {"result": _result(visit, duplicate, into)}
        except Refusal as refusal:
            shown["refusal"] = refusal.message
    hits = visit.campaign.search.pages.suggest(query or duplicate.name, [Filter("kind", duplicate.kind)])
    ids = [hit.id for hit in hits]
    if not query:
        ids += islice(world.bucket(by_kind, duplicate.kind), _MOST_OFFERED + 1)
    pages = (world.page(each) for each in dict.fromkeys(ids) if each != duplicate.id)
    return shown | {
        "offered": [card(page) for page in pages if page and not page.merged_into][:_MOST_OFFERED]
    }


def _result(visit: Visit, duplicate: Page, into: str) -> Data:
    campaign, world = visit.campaign, visit.world
    action = registry.parse(MergePages, {"duplicate": duplicate.id, "into": into})
    move, summary = campaign.rehearse(visit.seat, action)
    pages = {page_id: campaign.record.read(page_id, text) for page_id, text in move.texts.items()}
    kept, balances = world.need(into, Page), game_of(world).balances
    if kept.id not in pages:
        raise Refusal("merge", "Drafts cannot be compared here. Reveal them first.")
    before = dict(balances(campaign.world))
    with supposing(campaign.world, pages):
        after = dict(balances(campaign.world))
    return {
        "kept": card(kept),
        "summary": summary,
        "changes": Codec.describe(kept, pages[kept.id]),
        "points": [
            {"name": name, "before": was, "after": after[name]}
            for name, was in before.items()
            if was != after[name]
        ],
        "lines": side_by_side(campaign.store.text(kept.id), move.texts[kept.id]),
    }
