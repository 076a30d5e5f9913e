"""The index pages that a kind can be listed on, and an entry in one."""

from collections.abc import Callable
from typing import NamedTuple

from app.pages.telling import link, thumbnail
from app.rules.names import slug
from app.rules.record import Page
from app.rules.world import World
from wiki_sync.markup import inline_to_markdown, plain
from wiki_sync.markup.blocks import Inlines

_MOST_CHARACTERS = 2_000
"""In one cell."""


class Entry(NamedTuple):
    place: tuple[int, str, str]
    """Entries stand by rank, and then by name."""
    initial: str
    cells: tuple[Inlines, ...]
    size: int
    """About how many bytes it takes in any markup."""


class Index(NamedTuple):
    """One with no entries gets no page."""

    rank: int
    """Its place among the indexes."""
    title: str
    columns: tuple[str, ...]
    entries: Callable[[World], list[Entry]] | None = None
    """For an index whose entries come from no one page."""

    @property
    def id(self) -> str:
        return f"index/{self.title.lower()}"


def filed_as(name: str) -> str:
    return slug(name).removeprefix("the-")


def entry(name: str, tie_break: str, *cells: str | Inlines, rank: int = 0) -> Entry:
    filed = filed_as(name)
    initial = filed[0].upper() if filed[:1].isalpha() else "Other"
    contents = tuple(_clipped((cell,) if isinstance(cell, str) else cell) for cell in cells)
    size = sum(len(inline_to_markdown(content).encode()) for content in contents)
    return Entry((rank, filed, tie_break), initial, contents, size)


def _clipped(content: Inlines) -> Inlines:
    words = plain(content)
    return content if len(words) <= _MOST_CHARACTERS else (f"{words[:_MOST_CHARACTERS]}…",)


def linked(page: Page, *cells: str | Inlines, rank: int = 0) -> Entry:
    return entry(page.name, page.id, (link(page),), *cells, rank=rank)


def pictured(page: Page, *cells: str | Inlines) -> Entry:
    return entry(page.name, page.id, thumbnail(page.picture), (link(page),), *cells)
