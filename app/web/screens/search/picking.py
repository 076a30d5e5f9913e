"""Choosing a page while filling in a form: pickers, `@` mentions, and names that could become links."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from flask import Blueprint, Response, render_template, request

from app.campaign.links import appearances
from app.campaign.search.documents import other_names
from app.pages.kinds import kinds as known_kinds
from app.rules.record import START, Page
from app.rules.seat import Right, Seat
from app.rules.ties import in_play
from app.rules.world import World, index
from app.web.http.visit import Visit, json_reply, route
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import Card
from search_index import Filter, located, words

blueprint = Blueprint("picking", __name__)
_MOST_OPTIONS = 8
_CHANGES_READ = 60
_MOST_OFFERS = 5
_MOST_READ = 20_000  # characters of a draft
_LONGEST_NAME = 8  # in words
_LINKED = re.compile(r"\[(?:\\.|[^\[\]\\])*\]\(([^()\s]*)\)|`[^`\n]*`|https?://\S+|@\w*$")


@route(blueprint, "/pick", right=Right.READ)
def pick(visit: Visit) -> str:
    """The options of a picker, as HTML: the pages of these `kinds` that fit `q`, or else the latest.

    The page already `chosen` leads the latest, so that Enter does not swap it for another. One can be left
    out: `without`.
    """
    kinds = [kind for kind in request.args.get("kinds", "").split(",") if kind][:_MOST_OPTIONS]
    if "entity" in kinds:
        kinds += [name for name, kind in known_kinds().items() if kind.entity.is_entity]
    query = request.args.get("q", "").strip()
    hits = visit.campaign.search.suggest(visit.seat, query, [Filter("kind", kind) for kind in kinds])
    with visit.campaign.lock:
        ids = [hit.id for hit in hits] if query else [request.args.get("chosen", ""), *recent(visit, kinds)]
        pages = (visit.world.page(each) for each in dict.fromkeys(ids) if each != request.args.get("without"))
        cards = [pictured(visit.world, page) for page in pages if page and _fits(page, kinds)]
        return as_options(visit, cards)


def as_options(visit: Visit, cards: Iterable[Card]) -> str:
    options = [(card, withheld(visit, card.id)) for card in cards]
    return render_template("search/options.html", options=options)


def withheld(visit: Visit, page_id: str) -> str:
    """Why only the GM sees a page, or nothing if the table does."""
    if not visit.world.withheld(page_id):
        return ""
    return "closed" if visit.campaign.record.backstage.is_closed(page_id) else "draft"


def _fits(page: Page, kinds: Sequence[str]) -> bool:
    return in_play(page) and (not kinds or page.kind in kinds)


def recent(visit: Visit, kinds: Sequence[str]) -> list[str]:
    """The pages that the table changed last, and then the first of the gallery."""
    world = visit.world
    changed = (change.page for change in visit.campaign.history.latest(Seat(), _CHANGES_READ))
    shelved = (
        page_id for kind in kinds or [""] for page_id in appearances.on_shelf(world, appearances.Shelf(kind))
    )
    found: dict[str, None] = {}
    for page_id in chain(changed, shelved):
        if page_id != START and (page := world.page(page_id)) and _fits(page, kinds):
            found[page_id] = None
            if len(found) == _MOST_OPTIONS:
                break
    return list(found)


@index(Page, drafts=True)
def _called(world: World, page: Page) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each entity under its names. A person also goes by the first or last word of theirs."""
    if page.is_entity and page.title and in_play(page):
        names = {tuple(words(name)) for name in (page.title, *other_names(page))}
        if page.kind != "element" and (whole := words(page.title)):
            names |= {(word,) for word in (whole[0], whole[-1]) if word not in ("the", "a", "an", "old")}
        yield from ((name, page.id) for name in names)


@route(blueprint, "/unlinked", right=Right.READ, method="POST")
def unlinked(visit: Visit) -> Response:
    """The names in a draft's `text` that are not links yet. It is posted so that no address holds a draft."""
    with visit.campaign.lock:
        return json_reply(list(islice(_unlinked(visit.world, request.form.get("text", "")), _MOST_OFFERS)))


def _unlinked(world: World, draft: str) -> Iterator[dict[str, object]]:
    draft = draft[:_MOST_READ].replace("\r\n", "\n")
    offered = set(_LINKED.findall(draft))
    text = _LINKED.sub(lambda found: "\n" * len(found[0]), draft)
    tokens, known = located(text), world.keys(_called)
    folded, free_from = tuple(word for word, _, _ in tokens), 0
    for at, (_, start, _) in enumerate(tokens):
        for stop in range(min(at + _LONGEST_NAME, len(tokens)), at, -1):
            if start < free_from or folded[at:stop] not in known:
                continue
            typed = text[start : tokens[stop - 1][2]]
            # In lower case, one word is just a word: not every will is Will.
            if "\n" in typed or (stop == at + 1 and typed.islower()):
                continue
            free_from = start + len(typed)
            page_id, *namesakes = islice(world.bucket(_called, folded[at:stop]), 2)
            if not namesakes and page_id not in offered:
                offered.add(page_id)
                yield {
                    "page": page_id,
                    "title": world.need(page_id, Page).name,
                    "text": typed,
                    "start": start,
                }
