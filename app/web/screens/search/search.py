"""The search screen, and the suggestions under the box that is on every screen."""

from dataclasses import dataclass
from functools import partial

from flask import Blueprint, current_app, render_template, request

from app.campaign.search.plain_filters import as_filters
from app.campaign.search.searching import secret_address
from app.rules.common.secrets import Secret
from app.rules.record import Page
from app.rules.seat import Right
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
_MOST_SECRETS = 3


@dataclass(frozen=True, slots=True)
class Found:
    page: str
    title: str
    kind: str
    picture: str
    anchor: str
    snippet: tuple[Piece, ...]
    spot: str
    """A few words that stand where it matched, for a link's text fragment."""
    withheld: str
    """`draft` or `closed`, if only the GM sees it."""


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
    """The record's `answer` to `q`, and the pages that match, best first. `wait=1` waits for every index."""
    indexes, query = visit.campaign.search, request.args.get("q", "")
    if current_app.extensions["settings"].meaning:
        indexes.model.start()
    if "wait" in request.args:
        indexes.flush()
    meant, found = _results(visit, query)
    hidden = indexes.secrets.search(query) if visit.seat.sees(Secret.owner) and found.page == 1 else None
    with visit.campaign.lock:
        results = _shown(visit, found.hits)
        answered = _answered(visit, query, found, reworded=meant != query)
        secret_hits = _secrets(visit, hidden.hits[:_MOST_SECRETS]) if hidden else []
    return {
        "query": query[:MAX_QUERY_LENGTH],
        **answered,
        "results": results,
        "total": found.total,
        "page": found.page,
        "pages": found.pages,
        "filters": _chips(meant, found),
        "secrets": {"results": secret_hits, "total": hidden.total} if hidden else None,
        "partial": found.partial,
        "building": found.building,
        "meaning": "reading" if indexes.pages.embedding else indexes.model.state,
        "shortened": found.shortened,
    }


def _results(visit: Visit, query: str) -> tuple[str, Results]:
    """The query as it was understood, and what that found."""
    search = partial(visit.campaign.search.search, visit.seat, page=page_number())
    found = search(query)
    if meant := as_filters(query, found, visit.start.named()):
        filtered = search(meant)
        if (filtered.total and not filtered.partial) or len(meant.split()) == len(filtered.filters):
            return meant, filtered
    return query, found


@route(blueprint, "/suggest", right=Right.READ)
def suggest(visit: Visit) -> str:
    """The options under the search box, as HTML: the best pages for `q` so far, or else the latest."""
    query = request.args.get("q", "").strip()[:MAX_QUERY_LENGTH]
    hits = visit.campaign.search.suggest(visit.seat, query)
    with visit.campaign.lock:
        world = visit.world
        results = _shown(visit, hits if query else tuple(Hit(each, "") for each in picking.recent(visit, [])))
        more = {"experts": [], **screens_of(visit).suggestions(world, query)}
    return render_template("search/suggestions.html", query=query, results=results, **more)


def _shown(visit: Visit, hits: tuple[Hit, ...]) -> list[Found]:
    """The index may be a moment behind: names come from the world, and a page just gone is left out."""
    return [_found(visit, page, hit.anchor, hit) for hit in hits if (page := visit.world.page(hit.id))]


def _secrets(visit: Visit, hits: tuple[Hit, ...]) -> list[Found]:
    addressed = ((*secret_address(hit.id), hit) for hit in hits)
    return [
        _found(visit, page, f"secret-{key}", hit)
        for page_id, key, hit in addressed
        if (page := visit.world.page(page_id))
    ]


def _found(visit: Visit, page: Page, anchor: str, hit: Hit) -> Found:
    picture, why = pictured(visit.world, page).picture, picking.withheld(visit, page.id)
    return Found(page.id, page.name, page.kind, picture, anchor, hit.snippet, hit.spot, why)


def _answered(visit: Visit, query: str, found: Results, *, reworded: bool) -> Data:
    """What the record says outright, above the first page of results. A trait's name brings up its Expert."""
    first = found.page == 1
    asks = first and (reworded or not (found.named or found.filters))
    reply = visit.campaign.search.answer(visit.seat, query, found.hits) if asks else None
    traits = [each.value for each in found.filters if each.facet == "trait"]
    about = reply.trait if reply else next(iter(traits), query[:MAX_QUERY_LENGTH])
    mysteries = reply and reply.mysteries
    return {
        "answer": reply and reply.text,
        "answer_lines": reply.lines if reply else [],
        "mysteries": mysteries and [answers.mystery(visit.world, visit.seat, each) for each in mysteries],
        "experts": [],
        **(screens_of(visit).suggestions(visit.world, about) if first and about else {}),
    }


def _chips(query: str, found: Results) -> list[Chip]:
    """The filters in force, and then the commonest of those that would narrow the results."""
    chips = [Chip(*each, found.total, True, toggle_filter(query, *each)) for each in found.filters]
    for facet, counts in found.counts.items():
        narrowing = [(value, count) for value, count in counts.items() if count < found.total]
        for value, count in narrowing[:_MOST_CHIPS]:
            chips.append(Chip(facet, value, count, False, toggle_filter(query, facet, value)))
    return chips
