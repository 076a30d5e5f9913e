"""What a kind's derived lines are made of. They are written out for the wiki's readers, and never read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.pages.indexes import Index
from app.pages.telling import link
from app.rules.record import Page
from wiki_sync.markup.blocks import Inlines


class Fact(NamedTuple):
    """`Members: Mira Voss, Old Harl`. One with no items is left out, and a long one is cut short."""

    rank: int
    """Its place among the page's facts."""
    label: str
    items: Sequence[Inlines]
    listed: bool = False
    """Each item has a line of its own."""
    rest: Index | None = None
    """Where the items that were cut can be found."""


def words(*texts: str) -> list[Inlines]:
    return [(text,) for text in texts if text]


def pages(found: Iterable[Page]) -> list[Inlines]:
    return [(link(page),) for page in found]
