"""What happened, with undo; and the review of what was edited on the wiki."""

from dataclasses import fields

from flask import Blueprint

from app.campaign.actions import registry
from app.campaign.actions.dependants import REACH, Plan
from app.campaign.actions.undo import may_undo, need_change, plan_undo, told_to
from app.campaign.storage.history import UNDO, WIKI_EDIT, Change
from app.rules import referee
from app.rules.refusal import NotFound, Refusal
from app.rules.seat import Right
from app.rules.vault import Hidden
from app.rules.withheld import Draft
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import Paged, card_for, page_number, paged
from app.web.screens.record.comparing import side_by_side

blueprint = Blueprint("changes", __name__)
_PER_PAGE = 30
_MOST_LINES = 400
_WORKED_OUT = 4
_FILING = {each.name for each in fields(Hidden)}


@screen(blueprint, "/changes", "changes.html")
def changes(visit: Visit) -> Data:
    """Every change that this seat may know of, newest first."""
    page = page_number()
    found = visit.campaign.history.latest(visit.seat, _PER_PAGE + 1, (page - 1) * _PER_PAGE)
    rows = [_row(visit, change) for change in found[:_PER_PAGE]]
    return {"changes": Paged(rows, len(rows), page, page + (len(found) > _PER_PAGE), "page")}


@screen(blueprint, "/changes/<number>", "change.html")
def change(visit: Visit, number: str) -> Data:
    """What one change did, and what undoing or redoing it would take along."""
    if not (number.isascii() and number.isdigit() and len(number) < 18):
        raise NotFound("There is no such change.")
    record, seat = visit.campaign.record, visit.seat
    shown = need_change(record, int(number), seat)
    target = shown if shown.stands else record.history.undone_by(shown)
    offer: Plan | str = ""
    if target and target.visible_to(seat) and (seat.name or seat.host):
        offer = _plan(visit, target)
    along = offer.dependants if isinstance(offer, Plan) else []
    return {
        "change": shown,
        "card": card_for(visit.world, shown.page),
        "pages": _pages(visit, shown),
        "hidden": [
            {"before": _words(old), "after": _words(new)}
            for old, new in record.history.hidden_revisions(shown)
            if all(seat.sees(each.owner) for each in (old, new) if each) and _words(old) + _words(new)
        ],
        "offer": ("redo" if target.action == UNDO else "undo")
        if target and isinstance(offer, Plan)
        else None,
        "target": target.id if target else None,
        "why_not": offer if isinstance(offer, str) else "",
        "along": [{"id": each.id, "summary": told_to(seat, each)} for each in along],
    }


@screen(blueprint, "/review", "review.html", right=Right.KEEP)
def review(visit: Visit) -> Data:
    """The edits made on the wiki that nobody has looked at, with what they did to the game."""
    history, world = visit.campaign.history, visit.world
    shown = paged(range(history.count_unreviewed(visit.seat)), _PER_PAGE)
    rows = []
    for change in history.unreviewed(visit.seat, _PER_PAGE, (shown.page - 1) * _PER_PAGE):
        page = world.page(change.page)
        findings = referee.findings(visit.game, world, page) if page else []
        lines = [line for each in _pages(visit, change) for line in each["lines"]]
        rows.append({**_row(visit, change), "findings": findings, "lines": lines})
    return {"edits": shown.showing(rows)}


def _plan(visit: Visit, change: Change) -> Plan | str:
    try:
        return plan_undo(visit.campaign.record, registry.actions(visit.game), change, visit.seat)
    except Refusal as refusal:
        return refusal.message


def _pages(visit: Visit, change: Change) -> list[Data]:
    return [
        {"card": card_for(visit.world, page_id), "lines": side_by_side(before, after, _MOST_LINES)}
        for page_id, before, after in visit.campaign.history.revisions(change)[:_PER_PAGE]
        if before != after and not visit.campaign.record.backstage.hides(page_id, visit.seat)
    ]


def _words(record: Hidden | None) -> str:
    """What its owner put into a hidden record, of whatever kind."""
    if isinstance(record, Draft):  # The rest is how it was made.
        return record.text
    said = (each.name for each in fields(record) if each.name not in _FILING) if record else ()
    return " · ".join(str(value) for name in said if (value := getattr(record, name)))


def _row(visit: Visit, change: Change) -> Data:
    """One tap undoes the latest change. An earlier one is looked at first, with what it would take along."""
    history, seat = visit.campaign.history, visit.seat
    offered = may_undo(seat, change) and not history.moved_since(change)
    latest = offered and change.action != UNDO and history.is_latest(change, seat)
    if offered and not latest:
        offered = change.action == WIKI_EDIT or not history.after(change, 1, skip=REACH)
        later = history.since(change) if offered else []
        if not all(may_undo(seat, each) for each in later):
            # Working out every row would be slow. The change's own screen always does.
            if history.after(change, 1, skip=_WORKED_OUT):
                offered = all(each.undoable for each in later)
            else:
                offered = isinstance(_plan(visit, change), Plan)
    return {
        "change": change,
        "card": card_for(visit.world, change.page),
        "may_undo": offered,
        "at_once": latest,
    }
