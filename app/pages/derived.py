"""What a kind's derived lines are made of. They are written out for the wiki's readers, and never read."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.pages.indexes import Index
from app.pages.telling import link
from app.rules.element import plain
from app.rules.record import Page
from wiki_sync.markup.blocks import Inlines

LAST = 1_000
"""The rank of a key. Links have 20, and a page's appearances start at 100."""
_MOST_CHARACTERS = 180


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


def clipped(text: str) -> str:
    lines = textwrap.wrap(text[: 2 * _MOST_CHARACTERS], _MOST_CHARACTERS)
    return "".join(lines[:1]) + ("…" if lines[1:] else "")


def opening(page: Page) -> str:
    """The start of its description, as it is read aloud."""
    return clipped(plain(page.description.partition("\n\n")[0][: 10 * _MOST_CHARACTERS]))
