"""A seat's home, the menus and the table screen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from flask import Blueprint

from app.campaign.people import closed, start_page
from app.campaign.people.pleas import AllowMove
from app.rules.names import counted
from app.rules.seat import Right, Seat
from app.rules.withheld import Draft
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import card_for
from app.web.screens.game_screens import about, screens_of
from app.web.screens.hosting import wiki
from app.web.screens.play import returning
from app.web.screens.record import sessions
from app.web.screens.world import scene_log

blueprint = Blueprint("home", __name__)
_MOST_PROMPTS = 8
_MOST_CHANGES = 8
_MOST_ON_STAGE = 4


@screen(blueprint, "/", "home.html")
def home(visit: Visit) -> Data:
    """What waits for this seat, and what happened lately."""
    world, seat = visit.world, visit.seat
    prompts = [each for each in visit.campaign.turns.waiting() if each.action != AllowMove.action]
    mine = [prompt for prompt in prompts if seat.is_(prompt.who)][:_MOST_PROMPTS]
    others = [prompt for prompt in prompts if not seat.is_(prompt.who)][:_MOST_PROMPTS]
    changes = [] if visit.visitor else visit.campaign.history.latest(seat, _MOST_CHANGES)
    return {
        "mine": [(each, card_for(world, each.page), about(visit, each.action, each.given)) for each in mine],
        "pleas": returning.asked(visit),
        "since": returning.since(visit),
        "voices": scene_log.voices(visit),
        "others": [(prompt, card_for(world, prompt.page)) for prompt in others],
        "changes": [(change, card_for(world, change.page)) for change in changes],
        **sessions.home(visit),
        "upkeep": [*_about_people(visit), *wiki.home(visit)["upkeep"]],
        **screens_of(visit).home(visit),
    }


def _about_people(visit: Visit) -> Iterator[Data]:
    seat, record = visit.seat, visit.campaign.record
    if seat.may(Right.KEEP) and start_page.is_held(visit.start):
        yield {"screen": "seats", "symbol": "alert", "text": "The start page lost its roster: put it back"}
    if (seat.gm or seat.host) and (pages := closed.doubts(record).pages):
        text = f"Only the GM sees {counted(pages, 'page')} that the wiki may close: see why"
        yield {"screen": "seats", "symbol": "lock", "text": text}
    if seat.gm and (drafts := len(visit.vault.all(Draft))):
        yield {"screen": "drafts", "symbol": "lock", "text": f"{counted(drafts, 'draft')} that only you see"}


@screen(blueprint, "/add", "add.html")
def add(visit: Visit) -> Data:
    """The menu of things to add."""
    return {}


@screen(blueprint, "/more", "more.html")
def more(visit: Visit) -> Data:
    """The menu of all other screens."""
    return {}


@screen(blueprint, "/table", "table.html")
def table(visit: Visit) -> Data:
    """What a TV shows. It is the same for every seat, since the whole room sees it."""
    visitor, visit = visit.visitor, replace(visit, seat=Seat())
    prompts = islice(visit.game.prompts(visit.world), _MOST_ON_STAGE)
    latest = [] if visitor else visit.campaign.history.latest(Seat(), 1)
    return {
        "prompts": [(prompt, card_for(visit.world, prompt.page)) for prompt in prompts],
        "latest": next(((change, card_for(visit.world, change.page)) for change in latest), None),
        **screens_of(visit).table(visit),
    }
