"""The index pages, which lead a reader from the start page to everything. A long one is split by initial.

An index page is a note whose own text is its heading, and whatever people add. Its table is derived.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from app.pages.indexes import Entry, Index, entry, linked
from app.pages.kinds import indexes, kind_for
from app.pages.telling import link
from app.rules.names import slug
from app.rules.record import Page
from app.rules.ties import in_play
from app.rules.world import Index as Filing
from app.rules.world import World, index
from wiki_sync.markup.blocks import Cell, Link, Row, Table

MOST_ROWS = 300
_MOST_BYTES = 200_000
PARTS = ("Part", "Entries")
"""The columns of the table that leads to the parts of a long index."""


class IndexPage(NamedTuple):
    title: str
    columns: Sequence[str]
    entries: Sequence[Entry]

    @property
    def table(self) -> Table:
        """Without the columns that have nothing in them."""
        used = [at for at in range(len(self.columns)) if any(any(each.cells[at]) for each in self.entries)]
        header = Row(tuple(Cell((self.columns[at],), header=True) for at in used))
        return Table((header, *(Row(tuple(Cell(each.cells[at]) for at in used)) for each in self.entries)))


@index(Page)
def _entries(world: World, page: Page) -> Iterable[tuple[Index, Entry]]:
    if in_play(page):
        return kind_for(page).entries(world, page)
    return () if page.is_index else [(SET_ASIDE, linked(page, "Withdrawn"))]


def _merged(world: World, page: Page) -> Iterator[tuple[None, Entry]]:
    kept = world.find(page.id, Page)
    yield None, linked(page, ("Merged into ", link(kept)) if kept else "Merged")


_duplicates = Filing(Page, _merged, merged=True)


def _in_order(found: list[Entry]) -> list[Entry]:
    return sorted(found, key=attrgetter("place"))


def _set_aside(world: World) -> list[Entry]:
    return _in_order([*world.values(_entries, SET_ASIDE), *world.values(_duplicates, None)])


SET_ASIDE = Index(99, "Withdrawn", ("Page", "Why"), _set_aside)


def all_indexes() -> list[Index]:
    return [*indexes(), SET_ASIDE]


def has_entries(world: World, listing: Index) -> bool:
    return bool(listing.entries(world) if listing.entries else world.bucket(_entries, listing))


def in_use(world: World) -> list[Index]:
    return [each for each in all_indexes() if has_entries(world, each)]


def index_at(page_id: str) -> Index | None:
    return next((each for each in all_indexes() if each.id == page_id.partition("-")[0]), None)


def pages_of(world: World, listing: Index) -> dict[str, IndexPage]:
    """By id. An index with no entries has none."""
    found = listing.entries(world) if listing.entries else world.summary(_entries, listing, _in_order)
    if len(found) <= MOST_ROWS and len(list(_pagefuls(found))) <= 1:
        return {listing.id: IndexPage(listing.title, listing.columns, found)} if found else {}
    pages, parts, by_initial = {}, [], attrgetter("initial")
    for initial, group in groupby(sorted(found, key=by_initial), by_initial):
        for number, pageful in enumerate(_pagefuls(list(group)), 1):
            name = initial if number == 1 else f"{initial}, part {number}"
            page_id, title = f"{listing.id}-{slug(name)}", f"{listing.title}: {name}"
            pages[page_id] = IndexPage(title, listing.columns, pageful)
            parts.append(entry(name, page_id, (Link(page_id, title),), str(len(pageful))))
    return pages | {listing.id: IndexPage(listing.title, PARTS, parts)}


def _pagefuls(found: list[Entry]) -> Iterator[list[Entry]]:
    while pageful := found[:MOST_ROWS]:
        while len(pageful) > 1 and sum(map(attrgetter("size"), pageful)) > _MOST_BYTES:
            pageful = pageful[: len(pageful) // 2]
        yield pageful
        found = found[len(pageful) :]
