"""The search screen, and the suggestions under the box that is on every screen."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request

from app.campaign.search.plain_filters import as_filters
from app.campaign.search.searching import ASKS_FOR_MYSTERIES, secret_address
from app.rules import questions
from app.rules.common.secrets import Secret
from app.rules.record import Page
from app.rules.seat import Right
from app.rules.world import World
from app.web.http.visit import Data, Visit, route, screen
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import page_number
from app.web.screens.game_screens import screens_of
from app.web.screens.search import answers, picking, secrets
from search_index import MAX_QUERY_LENGTH, Hit, Piece, Results, toggle_filter

blueprint = Blueprint("search", __name__)
blueprint.register_blueprint(picking.blueprint)
blueprint.register_blueprint(secrets.blueprint)

_MOST_CHIPS = 6  # of each facet
_MOST_MYSTERIES = 5


@dataclass(frozen=True, slots=True)
class Found:
    page: str
    title: str
    kind: str
    picture: str
    anchor: str
    snippet: tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class Chip:
    """A filter, with the number of pages it leaves and the query that turns it on or off."""

    facet: str
    value: str
    count: int
    chosen: bool
    query: str


@screen(blueprint, "/search", "search/results.html", locked=False)
def search(visit: Visit) -> Data:
    """The pages that match `q`, best first. With `wait=1`, every change made so far is indexed first."""
    indexes, query = visit.campaign.search, request.args.get("q", "")
    if "wait" in request.args:
        indexes.flush()
    found = indexes.pages.search(query, page_number())
    if meant := as_filters(query, found, visit.start.named()):
        found = indexes.pages.search(meant, page_number())
    hidden = indexes.secrets.search(query) if visit.seat.sees(Secret.owner) and found.page == 1 else None
    with visit.campaign.lock:
        results = _shown(visit.world, found.hits)
        answered = _answers(visit, found)
        secret_hits = _secrets(visit.world, hidden.hits[: answers.MOST_ANSWERS]) if hidden else []
    return {
        "query": query[:MAX_QUERY_LENGTH],
        "results": results,
        "total": found.total,
        "page": found.page,
        "pages": found.pages,
        "filters": _chips(meant or query, found),
        **answered,
        "secrets": {"results": secret_hits, "total": hidden.total} if hidden else None,
        "partial": found.partial,
        "building": found.building,
        "shortened": found.shortened,
    }


@route(blueprint, "/suggest", right=Right.READ)
def suggest(visit: Visit) -> str:
    """The options under the search box, as HTML: the best pages for `q` so far, or else the latest."""
    query = request.args.get("q", "").strip()[:MAX_QUERY_LENGTH]
    hits = visit.campaign.search.pages.suggest(query)
    with visit.campaign.lock:
        world = visit.world
        results = _shown(world, hits if query else tuple(Hit(each, "") for each in picking.recent(visit, [])))
        more = {"experts": [], **screens_of(visit).suggestions(world, query)}
    return render_template("search/suggestions.html", query=query, results=results, **more)


def _shown(world: World, hits: tuple[Hit, ...]) -> list[Found]:
    """The index may be a moment behind: names come from the world, and a page just gone is left out."""
    return [_found(world, page, hit.anchor, hit) for hit in hits if (page := world.page(hit.id))]


def _secrets(world: World, hits: tuple[Hit, ...]) -> list[Found]:
    addressed = ((*secret_address(hit.id), hit) for hit in hits)
    return [
        _found(world, page, f"secret-{key}", hit)
        for page_id, key, hit in addressed
        if (page := world.page(page_id))
    ]


def _found(world: World, page: Page, anchor: str, hit: Hit) -> Found:
    return Found(page.id, page.name, page.kind, pictured(world, page).picture, anchor, hit.snippet)


def _answers(visit: Visit, found: Results) -> Data:
    """What the rules can say outright, above the first page of results."""
    world, by_the_game = visit.world, screens_of(visit).answers
    if not by_the_game or found.page > 1:
        return {"experts": [], "no_such_trait": False, "mysteries": None}
    best = [page for hit in found.hits[: answers.MOST_ANSWERS] if (page := world.page(hit.id))]
    mysteries = None
    if found.cues & ASKS_FOR_MYSTERIES:
        left_open = answers.mysteries_about(world, best) if found.keywords else questions.mysteries(world)
        mysteries = [answers.mystery(world, visit.seat, each) for each in left_open[:_MOST_MYSTERIES]]
    return {**by_the_game(world, found, best), "mysteries": mysteries}


def _chips(query: str, found: Results) -> list[Chip]:
    """The filters in force, and then the commonest of those that would narrow the results."""
    chips = [Chip(*each, found.total, True, toggle_filter(query, *each)) for each in found.filters]
    for facet, counts in found.counts.items():
        narrowing = [(value, count) for value, count in counts.items() if count < found.total]
        for value, count in narrowing[:_MOST_CHIPS]:
            chips.append(Chip(facet, value, count, False, toggle_filter(query, facet, value)))
    return chips
