"""A map: a picture, and a table of the pages that are pinned on it."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from app.pages.common import layout
from app.pages.derived import Fact, pages
from app.pages.fields import Field, Picture
from app.pages.indexes import Entry, Index, pictured
from app.pages.kind import Kind, passage_text
from app.pages.listing import Listing
from app.pages.phrase import Slot
from app.pages.shape import Shape
from app.pages.telling import Line, Telling, mentions, title
from app.pages.values import FLAG, REF, TEXT, Value
from app.pages.wording import Unreadable, Wording
from app.rules.maps import Map, Pin, pins_of
from app.rules.record import Page, Ref
from app.rules.sheets import sheets_of
from app.rules.world import World
from search_index import Passage

HEADING = "Maps"
MAPS = Index(35, "Maps", ("Picture", "Map", "Pins"))
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,9})?)\s?(?:%|percent)?")


def _percent(wording: Wording) -> float:
    found = _PERCENT.fullmatch(wording.text.strip())
    if not found or (share := float(found[1].replace(",", "."))) > 100:
        raise Unreadable("Write how far it is from the map's edge, from 0% to 100%.")
    return share


_SHARE = Value(_percent, lambda share: (f"{share:g}%",))
_PIN = Shape(
    "pin",
    Pin,
    lambda pin: pin.to.label or pin.to.id,
    lambda pin: pin.to.id or pin.to.label,
    columns=(
        Slot("Page", "to", REF, ("Place", "Name", "Pin"), required=True),
        Slot("From the left", "across", _SHARE, ("Across", "Left", "X"), required=True),
        Slot("From the top", "down", _SHARE, ("Down", "Top", "Y"), required=True),
        Slot("Note", "note", TEXT, ("Notes",), optional=True),
    ),
    whole=True,
)


class _AcrossThePage(Picture):
    width = 960


class MapKind(Kind[Map]):
    entity, plural, rank, indexes = Map, "Maps", 35, (MAPS,)
    headings: ClassVar = {HEADING: 45}
    layout = layout(
        _AcrossThePage(), Field("On the table screen", "on_table", FLAG), Listing("Pins", "pins", _PIN)
    )

    def files(self, page: Map) -> Iterable[str]:
        return (sheet for row in sheets_of(page.picture) for sheet in row)

    def names(self, page: Map) -> Iterable[Ref]:
        return (pin.to for pin in page.pins)

    def passages(self, page: Map) -> Iterable[Passage]:
        return (Passage("pins", passage_text([pin.to, pin.note])) for pin in page.pins)

    def recap(self, telling: Telling, before: Map | None, page: Map) -> Iterator[Line]:
        known = {pin.to.id or pin.to.label for pin in before.pins} if before else set()
        new = mentions(
            telling.world, (pin.to for pin in page.pins if (pin.to.id or pin.to.label) not in known)
        )
        if new or telling.is_new(before, page):
            told = (" now shows ", *new) if new else ()
            yield Line(HEADING, page.id, (title(page), *told, "."), page.picture)

    def derived_elsewhere(self, world: World, page: Page) -> Iterator[Fact]:
        charts = {chart.id: chart for chart, _ in pins_of(world, page.id)}
        yield Fact(90, "On the map", pages(charts[each] for each in sorted(charts)), rest=MAPS)

    def entries(self, world: World, page: Map) -> Iterator[tuple[Index, Entry]]:
        yield MAPS, pictured(page, str(len(page.pins)))
