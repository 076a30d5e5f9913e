"""A map with its pins: on its own page, on the pages that are pinned, and on the table screen."""

from dataclasses import dataclass

from app.rules import maps
from app.rules.maps import HiddenPin, Map, Pin
from app.rules.record import Page
from app.web.http.visit import Data, Visit
from app.web.screens.cards import Card, card, card_for, paged

_LISTED = 20
_MOST_MAPS = 4


@dataclass(frozen=True, slots=True)
class Marker:
    card: Card
    key: str
    at: str
    """An action knows the pin by these two."""
    across: float
    down: float
    hidden: bool


def _marker(visit: Visit, pin: Pin, *, hidden: bool = False) -> Marker:
    page = maps.pinned_page(visit.world, pin)
    shown = card(page, pin.note) if page else card_for(visit.world, pin.to, pin.note)
    return Marker(shown, shown.id or pin.to.id or pin.to.label, pin.spot, pin.across, pin.down, hidden)


def _markers(visit: Visit, chart: Map) -> list[Marker]:
    hidden = (_marker(visit, each.pin, hidden=True) for each in visit.vault.all(HiddenPin, chart.id))
    return [*(_marker(visit, pin) for pin in chart.pins[: maps.MOST_PINS]), *hidden]


def details(visit: Visit, chart: Map) -> Data:
    markers = _markers(visit, chart)
    return {"markers": markers, "pins": paged(markers, _LISTED, "pins")}


def pinned_on(visit: Visit, page: Page) -> Data:
    world = visit.world
    found = [(card(chart), _marker(visit, pin)) for chart, pin in maps.pins_of(world, page.id)]
    for each in visit.vault.all(HiddenPin):
        if maps.pinned_page(world, each.pin) is page and (chart := world.find(each.page, Map)):
            found.append((card(chart), _marker(visit, each.pin, hidden=True)))
    return {"pinned_on": found[:_MOST_MAPS]}


def table(visit: Visit) -> Data:
    chart = next(iter(maps.on_table(visit.world)), None)
    return {"map": chart and {"card": card(chart), "markers": _markers(visit, chart)}}
