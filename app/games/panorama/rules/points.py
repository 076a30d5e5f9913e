"""Character Points. Nothing stores a balance: it is added up from the pages.

balance = 100 + elements + links + cap rewards − trait points − winning Fate bids ± adjustments
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from app.games.panorama.rules import table
from app.games.panorama.rules.links import first_link
from app.games.panorama.rules.record import Conflict
from app.rules import inherited
from app.rules.character import BRAGGART, Character, Trait
from app.rules.element import Element, Topic
from app.rules.names import fold, same
from app.rules.record import START, Finding, Page, Role, Start
from app.rules.scene import Link
from app.rules.world import World, index

STARTING_POINTS = 100
CAP_REWARD = 5
REWARDED_CAP = 21
OVERSPENDING = "overspending"


class Source(StrEnum):
    START = "Starting points"
    ELEMENT = "Elements"
    LINK = "Links"
    CAP = "Cap rewards"
    TRAIT = "Traits"
    FATE = "Fate"
    ADJUSTMENT = "Adjustments"


class Item(NamedTuple):
    """One line of a ledger."""

    source: Source
    points: int
    why: str
    page: str
    line: int = 1


def cap_rewarded(world: World, character: Character, trait: Trait) -> str:
    """Who gets the reward for this trait's cap, if anybody does."""
    at = trait.rating if trait.capped_at is None else trait.capped_at
    purchases = inherited.purchases(world, character, trait)
    if not (trait.capped and at >= REWARDED_CAP and purchases):
        return ""
    if (before := inherited.held(world, character, trait)) and before.capped:
        return ""
    return trait.capped_by or purchases[0].by


def stood_questioning(topic: Topic, author: str) -> bool:
    return any(question.settled and not same(question.asked_by, author) for question in topic.questions)


def _character_items(world: World, character: Character) -> Iterator[tuple[str, Item]]:
    for trait in character.traits:
        if same(trait.name, BRAGGART):
            continue
        why, line = f"{character.name}: {trait.name} {trait.rating}", trait.line or 1
        for payment in inherited.purchases(world, character, trait):
            yield payment.by, Item(Source.TRAIT, -payment.points, why, character.id, line)
        if name := cap_rewarded(world, character, trait):
            yield name, Item(Source.CAP, CAP_REWARD, f"{why}, capped", character.id, line)


def _items(world: World, page: Page) -> Iterator[tuple[str, Item]]:
    match page:
        case Character():
            yield from _character_items(world, page)
        case Element(seed_of=(), withdrawn=False) if stood_questioning(page, page.introduced_by):
            yield page.introduced_by, Item(Source.ELEMENT, 1, page.name, page.id)
        case Link() if stood_questioning(page, page.found_by) and first_link(world, page) == page.id:
            yield page.found_by, Item(Source.LINK, 1, page.name, page.id)
        case Conflict(called_off=False):
            for bid in page.bids:
                if isinstance(bid.fate, int) and bid.fate > 0 and same(bid.side, page.winner):
                    yield bid.fate_by, Item(Source.FATE, -bid.fate, page.name, page.id, bid.line or 1)
        case Start():
            for each in page.adjustments:
                yield each.name, Item(Source.ADJUSTMENT, each.points, each.reason, START, each.line or 1)


@index(Page)
def _ledger(world: World, page: Page) -> Iterator[tuple[tuple[str, Source], Item]]:
    for name, item in _items(world, page):
        yield (fold(name), item.source), item


def _total(items: list[Item]) -> int:
    return sum(item.points for item in items)


def _subtotal(world: World, name: str, source: Source) -> int:
    if source in (Source.ELEMENT, Source.LINK):
        # A point a page, and most of a large campaign is these: count them without walking them.
        return len(world.bucket(_ledger, (fold(name), source)))
    return world.summary(_ledger, (fold(name), source), _total)


def _sources(world: World, name: str) -> list[Source]:
    """The GM's Fate comes out of a pool of its own."""
    left_out = (Source.START, Source.FATE) if table.role(world, name) is Role.GM else (Source.START,)
    return [source for source in Source if source not in left_out]


def unlimited(world: World, name: str) -> bool:
    if table.role(world, name) is not Role.GM:
        return False
    rule = table.house_rule(world, table.GM_POINTS)
    return rule == table.UNLIMITED or (table.seeded(world) and rule != table.LIMITED)


def balance(world: World, name: str) -> int | None:
    """What everybody may know: a sealed bid is not in it. None is unlimited."""
    return None if unlimited(world, name) else sum(subtotals(world, name).values())


def balances(world: World) -> dict[str, int | None]:
    return {name: balance(world, name) for name in table.order_of_play(world)}


def subtotals(world: World, name: str) -> dict[Source, int]:
    earned = {source: _subtotal(world, name, source) for source in _sources(world, name)}
    return {Source.START: STARTING_POINTS, **earned}


def _in_order(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (item.page, item.line))


def items_from(world: World, name: str, source: Source) -> list[Item]:
    if source is Source.START:
        return [Item(Source.START, STARTING_POINTS, "At the start of play", START)]
    return world.summary(_ledger, (fold(name), source), _in_order)


def ledger(world: World, name: str) -> list[Item]:
    """Where every point came from and went. It adds up to the balance."""
    items: list[Item] = []
    for source in subtotals(world, name):
        items += items_from(world, name, source)
    return items


def fate_pool(world: World, name: str) -> int:
    """What Fate is bid from."""
    if table.role(world, name) is Role.GM:
        return int(table.house_rule(world, table.GM_FATE)) + _subtotal(world, name, Source.FATE)
    return balance(world, name) or 0


def debt_subject(world: World, name: str, more: int = 0) -> str:
    """A ruling on overspending names the sum, so that it does not excuse the next purchase too."""
    spent = -sum(_subtotal(world, name, source) for source in (Source.TRAIT, Source.FATE))
    return f"{name} spending {spent + more}"


@index(Page)
def _excused(world: World, page: Page) -> Iterator[tuple[str, str]]:
    for ruling in page.rulings:
        if ruling.rule == OVERSPENDING:
            yield fold(ruling.subject), page.id


def _shortfalls(world: World, name: str) -> Iterator[tuple[str, list[Item]]]:
    if (left := balance(world, name) or 0) < 0:
        yield f"{name} has spent more than they have: the balance is {left}.", ledger(world, name)
    if table.role(world, name) is Role.GM and (left := fate_pool(world, name)) < 0:
        bids = world.values(_ledger, (fold(name), Source.FATE))
        yield f"{name} has bid more Fate than the GM's pool holds: it is at {left}.", bids


@index(Start)
def _debts(world: World, start: Start) -> Iterator[tuple[str, tuple[int, str, str]]]:
    """No page says which purchase came last, so a debt is reported at the largest."""
    for name in table.order_of_play(world):
        for problem, items in _shortfalls(world, name):
            subject = debt_subject(world, name)
            if not world.bucket(_excused, fold(subject)):
                largest = min(items, key=lambda item: (item.points, item.page))
                message = f"{problem} This is their largest expense; lower it or another."
                yield largest.page, (largest.line, message, subject)


def audit(world: World, page: Page) -> Iterator[Finding]:
    for line, message, subject in world.values(_debts, page.id):
        yield Finding("error", OVERSPENDING, page.id, line, message, subject)
