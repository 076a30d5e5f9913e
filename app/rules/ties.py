"""What is tied to what, and why.

An *entity* is a page that stands in the web of links, such as a character or an element. A *tie* joins two of
them. Each end has a *key*: its page's id, or the folded name of something that has no page.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from app.rules.element import Topic
from app.rules.questions import withdrawn
from app.rules.record import Page, Ref
from app.rules.scene import Link
from app.rules.world import World, index


class Strength(IntEnum):
    """The strongest sorts first."""

    CONTENTIOUS = 0
    LINK = 1
    LOYALTY = 2
    MENTION = 3


class Tie(NamedTuple):
    """A tie as seen from one of its ends."""

    strength: Strength
    label: str
    """What the other end is called, if it has no page. So those with a page sort first."""
    key: str
    """Of the other end."""
    reason: str
    source: str
    """The id of the page that records it."""


def in_play(page: Page) -> bool:
    return not (page.merged_into or page.is_index or (isinstance(page, Topic) and withdrawn(page)))


@index(Page)
def _is_entity(world: World, page: Page) -> Iterator[tuple[str, int]]:
    if in_play(page):
        yield page.id, page.is_entity


def resolve(world: World, ref: Ref | str) -> tuple[str, bool]:
    """The id of the page in play that is meant, if any, and whether it is an entity.

    An index that read the page itself would file all 1,000 links of an element afresh on each change to it.
    """
    wanted = ref if isinstance(ref, str) else ref.id
    if found := world.bucket(_is_entity, wanted).get(wanted):
        return wanted, bool(found[0])
    page = world.find(ref, Page)
    return (page.id, page.is_entity) if page and in_play(page) else ("", False)


def has_page(world: World, key: str) -> bool:
    return bool(world.bucket(_is_entity, key))


def entities(world: World, refs: Iterable[Ref | str]) -> list[str]:
    return [page_id for page_id, is_entity in (resolve(world, ref) for ref in refs) if is_entity]


def between(link: Link) -> str:
    """`Mira Voss and The Tide Guild`."""
    return " and ".join(end.label for end in link.between)


def ends(world: World, link: Link) -> list[str]:
    """The two entities that it joins, or none if it is withdrawn or broken."""
    found = entities(world, link.between) if in_play(link) else []
    return found if len(found) == 2 else []
