"""All of the GM's secrets on one screen, in either game."""

from flask import Blueprint, request

from app.campaign.search.searching import secret_address
from app.rules.common.secrets import Secret
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import Paged, card_for, page_number, paged
from app.web.screens.game_screens import screens_of

blueprint = Blueprint("secrets", __name__)
_PER_PAGE = 10


@screen(blueprint, "/secrets", "desk/secrets.html", right=Right.RULE, locked=False)
def secrets(visit: Visit) -> Data:
    """The GM's secrets, page by page, or those that match `q`."""
    query = request.args.get("q", "").strip()
    found = visit.campaign.search.secrets.search(query, page_number()) if query else None
    with visit.campaign.lock:
        if found is None:
            shown = paged(visit.vault.all(Secret), _PER_PAGE)
        else:
            addresses = (secret_address(hit.id) for hit in found.hits)
            kept = [
                each for page, key in addresses for each in visit.vault.all(Secret, page) if each.key == key
            ]
            shown = Paged(kept, found.total, found.page, found.pages, "page")
        entries = [(secret, card_for(visit.world, secret.page)) for secret in shown.entries]
        return {"query": query, "secrets": shown.showing(entries), **screens_of(visit).secrets(visit)}
