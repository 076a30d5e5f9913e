"""Maps, and the pages that are pinned on them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field

from app.rules.inputs import (
    Carried,
    Name,
    OptionalLine,
    OptionalName,
    PageId,
    Picture,
    Prose,
    Required,
    control,
)
from app.rules.move import Action, Move
from app.rules.names import same
from app.rules.record import Entry, Page, Ref
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right
from app.rules.vault import Hidden
from app.rules.world import World, index

MOST_PINS = 500
MapId = Annotated[PageId, control("page", kinds=["map"])]
Share = Annotated[float, Field(ge=0, le=100), AfterValidator(lambda percent: round(percent, 2))]
"""A hundredth of a percent is less than a pixel of the largest map."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pin(Entry):
    """A row under `Pins`: `Page | From the left | From the top`, as `41.5%`, and an optional `Note`."""

    to: Ref
    across: float
    down: float
    note: str = ""

    def __str__(self) -> str:
        where = f"{self.to.label}, {self.across:g}% from the left and {self.down:g}% from the top"
        return f"{where}: {self.note}" if self.note else where

    @property
    def spot(self) -> str:
        return f"{self.across:g},{self.down:g}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Map(Page):
    kind: ClassVar[str] = "map"

    on_table: bool = False
    """`On the table screen: yes`."""
    pins: tuple[Pin, ...] = ()

    def absorbing(self, duplicate: Self) -> Self:
        if duplicate.pins and self.picture and duplicate.picture not in ("", self.picture):
            raise Refusal(
                "merge",
                f"The pins of {duplicate.name} stand on another picture, and would land anywhere here. "
                "If the two show the same ground, give them the same picture first.",
                field="into",
            )
        merged = Page.absorbing(self, duplicate)
        pins = tuple(pin for pin in merged.pins if pin.to.id not in (self.id, duplicate.id))
        return replace(merged, pins=pins, on_table=self.on_table or duplicate.on_table)


@dataclass(frozen=True, kw_only=True)
class HiddenPin(Hidden):
    """Its page is the map, and its key the id of the page that is pinned."""

    kind: ClassVar[str] = "hidden-pin"

    pin: Pin

    def moved(self, moves: Mapping[str, str]) -> Self:
        key = moves.get(self.key, self.key)
        pin = replace(self.pin, to=replace(self.pin.to, id=key))
        return replace(self, page=moves.get(self.page, self.page), key=key, pin=pin)


def pinned_page(world: World, pin: Pin) -> Page | None:
    return world.find(pin.to, Page) or world.find(pin.to.label, Page)


@index(Map)
def _pins(world: World, chart: Map) -> Iterator[tuple[str | None, tuple[str, Pin | None]]]:
    if chart.on_table:
        yield None, (chart.id, None)
    for pin in chart.pins:
        if page := pinned_page(world, pin):
            yield page.id, (chart.id, pin)


def pins_of(world: World, page_id: str) -> list[tuple[Map, Pin]]:
    """Where a page is pinned."""
    return [(world.need(map_id, Map), pin) for map_id, pin in world.values(_pins, page_id) if pin]


def on_table(world: World) -> list[Map]:
    return [world.need(map_id, Map) for map_id in sorted(world.bucket(_pins, None))]


class MakeMap(Action):
    """Make a map of any picture, to pin places, people and other maps on."""

    action = "make-map"
    label = "Make a map"
    draftable = True

    name: Name
    picture: Annotated[Picture, Required]
    credit: OptionalLine = ""
    """Who drew it."""
    description: Prose = ""

    def play(self, move: Move) -> str:
        chart = Map(
            id=move.new_id(Map.kind, self.name),
            title=self.name,
            picture=self.picture,
            picture_credit=self.credit,
            description=self.description,
            session=move.session,
        )
        move.save(chart)
        return f"{move.actor.name} made the map {self.name}."


class _OnAPin(Action):
    map: MapId
    page: PageId
    """What the pin stands for."""
    at: Annotated[OptionalName, Carried] = ""
    """Where it stands now, such as `41.5,60`. A merge or a hand edit can leave a page with several pins."""

    def public(self, move: Move, chart: Map) -> Pin | None:
        page = move.world.find(self.page, Page)
        return self._meant([pin for pin in chart.pins if self._stands_for(move, pin, page)])

    def secret(self, move: Move, chart: Map) -> HiddenPin | None:
        """Nobody else's move may show, by what it does, that the GM has a pin there."""
        page = move.world.find(self.page, Page)
        mine = move.vault.all(HiddenPin, chart.id) if move.actor.gm and move.typist.gm else []
        pin = self._meant([each.pin for each in mine if self._stands_for(move, each.pin, page)])
        return next((each for each in mine if each.pin is pin), None)

    def _stands_for(self, move: Move, pin: Pin, page: Page | None) -> bool:
        return pinned_page(move.world, pin) is page if page else same(pin.to.id or pin.to.label, self.page)

    def _meant(self, pins: list[Pin]) -> Pin | None:
        if not self.at and len(pins) > 1:
            raise Refusal(
                "pin", "That page has several pins here. Move or unpin the one you mean.", field="page"
            )
        return next((pin for pin in pins if self.at in ("", pin.spot)), None)


class _Placing(_OnAPin):
    across: Annotated[Share, Field(title="From the left, in percent")]
    down: Annotated[Share, Field(title="From the top, in percent")]
    note: OptionalName | None = None

    def pin(self, move: Move, chart: Map, old: Pin | None) -> Pin:
        if self.at and not old:
            raise Stale(f"That pin has been moved or taken off {chart.name} meanwhile. Look again.")
        to = old.to if old else move.world.need(self.page, Page, "page").ref
        if to.id == chart.id:
            raise Refusal("pin", "A map cannot be pinned on itself. Choose another page.", field="page")
        if not old and len(chart.pins) >= MOST_PINS:
            raise Refusal("pin", f"A map holds {MOST_PINS} pins. Make a second map of the same picture.")
        note = (old.note if old else "") if self.note is None else self.note
        return Pin(to=to, across=self.across, down=self.down, note=note)


class PinPage(_Placing):
    """Pin a page on a map, or move its pin. A pin that the GM had hidden is revealed."""

    action = "pin-page"
    label = "Pin it"

    def play(self, move: Move) -> str:
        chart = move.world.need(self.map, Map, "map")
        old, secret = self.public(move, chart), self.secret(move, chart)
        pin = self.pin(move, chart, old or (secret.pin if secret else None))
        if secret and not old:  # What the page was called in secret must not come out with its pin.
            page = pinned_page(move.world, pin)
            pin = replace(pin, to=page.ref if page else Ref("", pin.to.label))
        pins = tuple(pin if each is old else each for each in chart.pins)
        move.save(replace(chart, pins=pins if old else (*pins, pin)))
        if secret:
            move.discard(secret)
        return f"{move.actor.name} {'moved' if old else 'pinned'} {pin.to.label} on {chart.name}."


class HidePin(_Placing):
    """Pin a page where only you see it, or move such a pin. It stays off the wiki until you reveal it."""

    action = "hide-pin"
    label = "Pin it for my eyes only"
    right = Right.RULE
    private = True

    def play(self, move: Move) -> str:
        chart = move.world.need(self.map, Map, "map")
        old = self.secret(move, chart)
        pin = self.pin(move, chart, old.pin if old else None)
        move.hide(HiddenPin(page=chart.id, key=old.key if old else pin.to.id, pin=pin))
        return f"{pin.to.label} is pinned on {chart.name}, for your eyes only."


class UnpinPage(_OnAPin):
    """Take a pin off a map. Its page stays."""

    action = "unpin-page"
    label = "Take the pin off"

    def play(self, move: Move) -> str:
        chart = move.world.need(self.map, Map, "map")
        if not (pin := self.public(move, chart)):
            raise Stale(f"That pin has been moved or taken off {chart.name} meanwhile. Look again.")
        move.save(replace(chart, pins=tuple(each for each in chart.pins if each is not pin)))
        return f"{move.actor.name} took {pin.to.label} off {chart.name}."


class DropHiddenPin(_OnAPin):
    """Throw away a pin that only you see."""

    action = "drop-hidden-pin"
    label = "Take the hidden pin off"
    right = Right.RULE
    private = True

    def play(self, move: Move) -> str:
        if not (secret := self.secret(move, move.world.need(self.map, Map, "map"))):
            raise Stale("That pin is gone: it was revealed or dropped.")
        move.discard(secret)
        return f"The hidden pin of {secret.pin.to.label} is dropped."


class ShowMap(Action):
    """Put a map on the table screen or, with none, give that screen back to the game."""

    action = "show-map"
    label = "Show it on the table screen"
    right = Right.KEEP

    map: MapId = ""

    def play(self, move: Move) -> str:
        chart = move.world.need(self.map, Map, "map") if self.map else None
        if chart and move.world.withheld(chart.id):
            raise Refusal("draft", f"Only you see {chart.name}, so the table screen cannot show it.")
        if chart:
            move.save(replace(chart, on_table=True))
        for other in (each for each in on_table(move.world) if each is not chart):
            move.save(replace(other, on_table=False))
        if not move.pages:
            raise Stale("No map is on the table screen.")
        return f"{chart.name} is on the table screen." if chart else "The map is off the table screen."


ACTIONS = (MakeMap, PinPage, HidePin, UnpinPage, DropHiddenPin, ShowMap)
