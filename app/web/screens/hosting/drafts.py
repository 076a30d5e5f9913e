"""The pages that only the GM sees."""

from flask import Blueprint

from app.rules.prepared import Prepared
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card_for, paged

blueprint = Blueprint("drafts", __name__)


@screen(blueprint, "/drafts", "drafts.html", right=Right.RULE)
def drafts(visit: Visit) -> Data:
    """The GM's drafts, and the pages that the wiki closes to its members."""
    backstage, found = visit.campaign.record.backstage, {}
    for name, is_closed in (("drafts", False), ("closed", True)):
        ids = sorted(each for each in backstage.ids() if backstage.is_closed(each) == is_closed)
        shown = paged(ids, parameter=name)
        found[name] = shown.showing([card_for(visit.world, each) for each in shown.entries])
    return {**found, "prepared": paged(visit.vault.all(Prepared), parameter="prepared")}
