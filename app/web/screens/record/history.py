"""One page's history, and the pages that were deleted."""

from dataclasses import replace

from flask import Blueprint, request

from app.campaign.actions.editing import fingerprint
from app.campaign.actions.restoring import version
from app.campaign.storage.history import Change
from app.pages import Codec
from app.rules.refusal import NotFound
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import Paged, page_number
from app.web.screens.record.differences import differences, readable

blueprint = Blueprint("history", __name__)
_PER_PAGE = 10
_PART = "part"


@screen(blueprint, "/history", lambda data: "history.html" if "versions" in data else "deleted.html")
def history(visit: Visit) -> Data:
    """The versions of `page`, newest first, from the app and the wiki. Without it, the deleted pages."""
    record, seat, page_id = visit.campaign.record, visit.seat, request.args.get("page", "")
    part = page_number(_PART)
    window = _PER_PAGE + 1, (part - 1) * _PER_PAGE

    def paged(rows: list[Data], found: list[Change]) -> Paged[Data]:
        return Paged(rows, len(rows), part, part + (len(found) > _PER_PAGE), _PART)

    if not page_id:
        found = record.history.deletions(seat, *window)
        return {"deleted": paged([{"change": each} for each in found[:_PER_PAGE]], found)}
    page, now = visit.world.page(page_id), visit.text(page_id)
    deletions = record.history.deletions(seat, 1, page_id=page_id)
    deletion, replaced = None if page else next(iter(deletions), None), bool(page and deletions)
    if deletion:
        page = record.read(page_id, version(record, deletion, page_id).before)
    if not page:
        raise NotFound(f"There is no page “{page_id}”.")
    found = record.history.of_page(page_id, seat, *window)
    shown = found[:_PER_PAGE]
    first = version(record, shown[-1], page_id).before if shown and shown == found else None
    return {
        "page": page_id,
        "title": page.name,
        "deletion": deletion,
        "replaced": replaced,
        "fingerprint": fingerprint(now),
        "wiki_url": visit.campaign.wiki.url(page_id),
        "versions": paged([_row(visit, each, page_id, now) for each in shown], found),
        "first": {"change": shown[-1].id, "is_current": first.strip() == now.strip()} if first else None,
    }


def _row(visit: Visit, change: Change, page_id: str, now: str) -> Data:
    record = visit.campaign.record
    _, before, after = version(record, change, page_id)
    old, new = record.read(page_id, before), record.read(page_id, after)
    words = differences(readable(old), readable(new))
    facts = []
    if old and new:
        facts = Codec.describe(old, replace(new, description=old.description, sections=old.sections))
    return {
        "change": change,
        "facts": facts,
        "words": words if words or facts or not (before and after) else differences(before, after),
        "has_text": after is not None,
        "is_current": (after or "").strip() == now.strip(),
    }
