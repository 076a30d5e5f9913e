"""One page made of two that are the same thing."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from itertools import filterfalse
from typing import Any

from app.rules.names import fold
from app.rules.record import Page, Ref
from app.rules.scene import Link
from app.rules.sessions import place_of
from app.rules.world import World


def joined(world: World, kept: Page, duplicate: Page) -> Page:
    """It entered play with the earlier of the two, has the higher of two ratings, and never names itself."""
    outranked = {id(loser) for loser, _ in rivals(kept, duplicate)}
    merged = _without(kept, lambda entry: id(entry) in outranked).absorbing(duplicate)
    both = {kept.id, duplicate.id}
    merged = _without(
        merged, lambda each: isinstance(each, Ref) and (world.find(each, Page) or each).id in both
    )
    return replace(
        merged,
        session=min(kept.session, duplicate.session, key=lambda session: place_of(world, session)),
        picture_credit=merged.picture_credit if duplicate.picture == merged.picture else kept.picture_credit,
    )


def rivals(kept: Page, duplicate: Page) -> Iterator[tuple[Any, Any]]:
    """Each rated entry that both have: the one that gives way, and the one that counts."""
    for name, entries in _lists(kept):
        theirs = {fold(each.name): each for each in getattr(duplicate, name) if hasattr(each, "rating")}
        for mine in entries:
            if hasattr(mine, "rating") and (other := theirs.get(fold(mine.name))):
                yield (mine, other) if other.rating > mine.rating else (other, mine)


def links_between(world: World, kept: Page, duplicate: Page) -> Iterator[Link]:
    """Those that would join the page to itself."""
    for link in filter(None, (world.find(source, Link) for source in world.linking_to(duplicate.id))):
        ends = {end.id for ref in link.between if (end := world.find(ref, Page))}
        if ends == {kept.id, duplicate.id} and not link.withdrawn:
            yield link


def _lists(page: Page) -> Iterator[tuple[str, tuple[Any, ...]]]:
    for each in fields(page):
        if each.compare and isinstance(entries := getattr(page, each.name), tuple):
            yield each.name, entries


def _without(page: Page, unwanted: Callable[[object], bool]) -> Page:
    left: dict[str, Any] = {name: tuple(filterfalse(unwanted, entries)) for name, entries in _lists(page)}
    return replace(page, **left)
