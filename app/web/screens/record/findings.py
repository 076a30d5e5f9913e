"""What the audit finds, and the campaign's report."""

from flask import Blueprint, Response

from app.rules.games import all_findings, report
from app.rules.record import Finding
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, json_reply, route, screen
from app.web.screens.cards import card_for, paged

blueprint = Blueprint("findings", __name__)


@screen(blueprint, "/findings", "findings.html")
def findings(visit: Visit) -> Data:
    """The findings, page by page, those with errors first."""
    by_page: dict[str, list[Finding]] = {}
    for finding in all_findings(visit.world):
        by_page.setdefault(finding.page, []).append(finding)
    shown = paged(list(by_page), per_page=20)
    return {"pages": shown.showing([(card_for(visit.world, each), by_page[each]) for each in shown.entries])}


@route(blueprint, "/status", right=Right.READ, api=True)
def status(visit: Visit) -> Response:
    """The report that `tablekeep status` prints."""
    with visit.campaign.lock:
        found = report(visit.world)
    return json_reply(found)
