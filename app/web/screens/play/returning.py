"""What Home says to somebody who comes back: what happened meanwhile, and who waits for a ruling."""

import json
import textwrap
from collections.abc import Iterator
from itertools import takewhile

from app.campaign.actions import registry
from app.campaign.people.pleas import pleas
from app.campaign.storage.history import UNDO, Change
from app.rules.withheld import Plea
from app.web.http.controls import words_in
from app.web.http.visit import Data, Visit
from app.web.screens.cards import card_for
from app.web.screens.play.notices import note_look

_MOST_CHANGES = 500
_MOST_PAGES = 8


def since(visit: Visit) -> Data | None:
    """The pages that others changed during a long absence, the latest first, each with its last change."""
    note_look(visit)
    seat = visit.seat
    if not (seat.name and (left := visit.campaign.notices.away_since(seat.name))):
        return None
    moment = left.isoformat(timespec="seconds")
    pages: dict[str, list[Change]] = {}
    for change in takewhile(
        lambda each: each.at >= moment, visit.campaign.history.latest(seat, _MOST_CHANGES)
    ):
        if change.stands and change.action != UNDO and not seat.is_(change.typist):
            pages.setdefault(change.page, []).append(change)
    shown = [
        (card_for(visit.world, page), changes[0].summary, len(changes) - 1)
        for page, changes in list(pages.items())[:_MOST_PAGES]
    ]
    return {"left": moment, "pages": shown, "more": len(pages) > _MOST_PAGES} if shown else None


def asked(visit: Visit) -> list[Data]:
    """Its player has seen the refusal, and learns no more of the outcome than any refused player does."""
    gm = visit.seat.gm
    return [
        {
            **{name: getattr(plea, name) for name in ("key", "owner", "label", "reason")},
            "told": plea.told if gm else "",
            "refusals": plea.refusals if gm else (),
            "words": list(_words(visit, plea)),
        }
        for plea in pleas(visit.campaign.record, visit.seat)
    ]


def _words(visit: Visit, plea: Plea) -> Iterator[tuple[str, str]]:
    """What was typed, where the summary does not say it."""
    typed = {name: value for name, value in json.loads(plea.inputs).items() if isinstance(value, str)}
    action = registry.actions(visit.game).get(plea.action)
    for label, words in words_in(action, typed) if action else ():
        if not (visit.seat.gm and words in plea.told):
            yield label, textwrap.shorten(words, 400, placeholder="…")
