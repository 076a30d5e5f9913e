"""What happened, with undo; and the review of what was edited on the wiki."""

from flask import Blueprint

from app.campaign.actions.undo import may_undo
from app.campaign.storage.history import Change
from app.rules import referee
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import Paged, card_for, page_number, paged
from app.web.screens.record.comparing import side_by_side

blueprint = Blueprint("changes", __name__)
_PER_PAGE = 30
_MOST_LINES = 60


@screen(blueprint, "/changes", "changes.html")
def changes(visit: Visit) -> Data:
    """Every change that this seat may know of, newest first."""
    page = page_number()
    found = visit.campaign.history.latest(visit.seat, _PER_PAGE + 1, (page - 1) * _PER_PAGE)
    rows = [_row(visit, change) for change in found[:_PER_PAGE]]
    return {"changes": Paged(rows, len(rows), page, page + (len(found) > _PER_PAGE), "page")}


@screen(blueprint, "/review", "review.html", right=Right.KEEP)
def review(visit: Visit) -> Data:
    """The edits made on the wiki that nobody has looked at, with what they did to the game."""
    history, world = visit.campaign.history, visit.world
    shown = paged(range(history.count_unreviewed()), _PER_PAGE)
    rows = []
    for change in history.unreviewed(_PER_PAGE, (shown.page - 1) * _PER_PAGE):
        page = world.page(change.page)
        findings = referee.findings(visit.game, world, page) if page else []
        [(_, before, after)] = history.revisions(change)
        lines = side_by_side(before, after, _MOST_LINES)
        rows.append({**_row(visit, change), "findings": findings, "lines": lines})
    return {"edits": shown.showing(rows)}


def _row(visit: Visit, change: Change) -> Data:
    return {
        "change": change,
        "card": card_for(visit.world, change.page),
        "may_undo": may_undo(visit.seat, change),
    }
