"""The two versions of a page: while they wait for a choice, and after one was set aside."""

from dataclasses import replace

from flask import Blueprint, request

from app.campaign.wiki.settling import are_two_pages, choices_for
from app.rules.refusal import NotFound
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card_for
from app.web.screens.record.comparing import side_by_side
from wiki_sync.clashes import Clash
from wiki_sync.rows import PageState, Status

blueprint = Blueprint("versions", __name__)


@screen(blueprint, "/versions", lambda data: f"wiki/{data['template']}.html", right=Right.KEEP)
def versions(visit: Visit) -> Data:
    """`page` was changed here and on the wiki. This is what choosing either side would make of it."""
    store = visit.campaign.store
    row = store.row(request.args.get("page", ""))
    if row.status is not Status.CONFLICT or not visit.sees(row.id):
        return _settled(visit, store.clashes.last_of(row.id)) | {"template": "set_aside"}
    ours, theirs = choices_for(visit.campaign.record, row.id)
    return {
        "template": "versions",
        "card": card_for(visit.world, row.id),
        "page": row.id,
        "reason": row.reason,
        "stamp": PageState.of(row).stamp,
        "two_pages": are_two_pages(row),
        "ours": ours,
        "theirs": theirs,
        "lines": side_by_side(ours, theirs),
    }


@screen(blueprint, "/set-aside", "wiki/set_aside.html")
def set_aside(visit: Visit) -> Data:
    """Both versions of `page` as they were when the choice `change` was made between them."""
    clashes = visit.campaign.store.clashes
    change = min(abs(request.args.get("change", 0, type=int)), 1 << 62)
    clash = clashes.settled_by(change, request.args.get("page"))
    if clash and (untold := tuple(n for n in clash.untold if not visit.seat.is_(n))) != clash.untold:
        clashes.put(replace(clash, untold=untold))
        visit.campaign.record.changed()
    return _settled(visit, clash)


def _settled(visit: Visit, clash: Clash | None) -> Data:
    if clash is None or not visit.sees(clash.page_id):
        raise NotFound("This page has only one version now, so there is nothing to choose.")
    return {
        "card": card_for(visit.world, clash.page_id),
        "change": visit.campaign.history.get(clash.change),
        "kept": clash.kept,
        "ours": clash.ours,
        "theirs": clash.theirs,
        "lines": side_by_side(clash.ours, clash.theirs),
    }
