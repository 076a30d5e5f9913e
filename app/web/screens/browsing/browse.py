"""Wandering the world by its pictures and links."""

from dataclasses import replace

from flask import Blueprint, request

from app.campaign.links import appearances, ties
from app.campaign.links.appearances import Shelf
from app.pages.kinds import kind_for, kinds
from app.rules.record import Page
from app.rules.refusal import NotFound
from app.rules.ties import in_play
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.browsing import web_of_links
from app.web.screens.cards import Card, card, card_for, paged

blueprint = Blueprint("browse", __name__)
blueprint.register_blueprint(web_of_links.blueprint)

_MOST_CATEGORIES = 12
_LINKS_SHOWN = _BACKLINKS_SHOWN = _SESSIONS_SHOWN = 6


def pictured(world: World, page: Page, note: str = "") -> Card:
    """Its card. A page with no picture may borrow that of something in it."""
    within = kind_for(page).pictured_by(page)
    borrowed = (found.picture for ref in within if (found := world.find(ref, Page)))
    return replace(card(page, note), picture=page.picture or next(filter(None, borrowed), ""))


@screen(blueprint, "/gallery", "browse/gallery.html")
def gallery(visit: Visit) -> Data:
    """The pages of one `kind` and `category`, pictures first. With no kind: everyone and everything."""
    world = visit.world
    listed = [name for name, kind in kinds().items() if kind.rank]
    shelf = Shelf(request.args.get("kind", ""), request.args.get("category", "").lower())
    if shelf.kind not in ("", *listed):
        raise NotFound(f"There is no kind “{shelf.kind}”. Choose one of {', '.join(listed)}.")
    sizes = appearances.shelf_sizes(world)
    categories = sorted((-size, each.category) for each, size in sizes.items() if each.kind == shelf.kind)
    shown = paged(appearances.on_shelf(world, shelf))
    pages = (world.need(page_id, Page) for page_id in shown.entries)
    return {
        "kind": shelf.kind,
        "category": shelf.category,
        "kinds": {kind: sizes[Shelf(kind)] for kind in listed if Shelf(kind) in sizes},
        "categories": {name: -size for size, name in categories[: _MOST_CATEGORIES + 1] if name},
        "cards": shown.showing([pictured(world, page, _caption(page, shelf)) for page in pages]),
    }


def _caption(page: Page, shelf: Shelf) -> str:
    return kind_for(page).caption(page) or ("" if shelf.kind else page.kind.capitalize())


def connections(visit: Visit, page: Page) -> Data:
    """A page's links with the reason for each, the pages that mention it, and its sessions."""
    world = visit.world
    shown = paged(ties.links_of(world, page.id), _LINKS_SHOWN, "links")
    backlinks = paged(appearances.mentions(world, page.id), _BACKLINKS_SHOWN, "mentions")
    sessions = paged(appearances.sessions_of(world, page.id), _SESSIONS_SHOWN, "sessions")
    return {
        "linked": shown.showing([web_of_links.step(world, tie) for tie in shown.entries]),
        "backlinks": backlinks.showing(
            [pictured(world, world.need(source, Page)) for source in backlinks.entries]
        ),
        "appeared_in": sessions.showing([card_for(world, session) for session in sessions.entries]),
        "in_web": page.is_entity and in_play(page),
    }
