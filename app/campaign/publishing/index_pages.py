"""The wiki's index pages, which lead a reader from the start page to everything in the game.

An index page is a note with one table that is ours, known by its header. Whatever people write around it is
kept. A long index is split by initial, and only a page whose entries have changed is read or written.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from app.campaign.publishing import index_pages_tables as tables
from app.campaign.publishing.index_pages_tables import PARTS, Cells, Rows
from app.campaign.publishing.publishing_lists import Wanted, appended, with_items
from app.campaign.publishing.recap_changes import Earlier
from app.pages.indexes import Entry, Index, entry
from app.pages.kinds import indexes, kind_for
from app.rules.names import slug
from app.rules.record import START, Note, Page
from app.rules.referee import supposing
from app.rules.ties import in_play
from app.rules.world import World, index
from wiki_sync.markup import Edit, Markup, apply
from wiki_sync.markup.blocks import Emphasis, Gap, Heading, Line, Link, Table

MOST_ROWS = 300
_MOST_BYTES = 200_000
"""With this a page stays well inside the 1 MB that it may hold."""
_NOTICE = "Publishing a session brings this table up to date. What you write here is kept."


class _IndexPage(NamedTuple):
    title: str
    columns: Sequence[str] = ()
    entries: Sequence[Entry] = ()

    @property
    def rows(self) -> Iterator[Cells]:
        return tables.cells_of(self.columns, self.entries)


_Layout = dict[str, _IndexPage]
"""One index's pages, by id."""


def refreshed(
    world: World, earlier: Earlier | None, markup: Markup, text_of: Callable[[str], str | None]
) -> dict[str, str | None]:
    """The texts of the pages that must change, the start page among them. None is a page no longer needed.

    `earlier` has what has changed since the last publishing. With none to compare, every cell is rewritten.
    """
    with supposing(world, earlier or {}):
        published = {each: {} if earlier is None else _layout(world, each) for each in indexes()}
    texts: dict[str, str | None] = {}
    contents: list[Wanted] = []
    for listing in indexes():
        wanted = _layout(world, listing)
        surplus = {note.id: _IndexPage(note.title) for note in world.values(_index_notes, listing.id)}
        behind = {
            page_id: page
            for page_id, page in (surplus | wanted).items()
            if page != published[listing].get(page_id) or not world.page(page_id)
        }
        was = None if earlier is None else [published[listing].get(each, _IndexPage("")) for each in behind]
        texts |= _renewed(markup, listing, behind, was, {page_id: text_of(page_id) for page_id in behind})
        if wanted and not world.page(listing.id) and listing.id not in world.start.links:
            contents.append(Wanted((Link(listing.id, listing.title),)))
    if contents and (start := text_of(START)):
        texts[START] = with_items(markup, START, start, {"Index": contents})
    return texts


@index(Note)
def _index_notes(world: World, note: Note) -> Iterator[tuple[str, Note]]:
    if note.is_index:
        yield note.id.partition("-")[0], note


@index(Page)
def _entries(world: World, page: Page) -> Iterable[tuple[Index, Entry]]:
    return kind_for(page).entries(world, page) if in_play(page) else ()


def _in_order(found: list[Entry]) -> list[Entry]:
    return sorted(found, key=attrgetter("place"))


def _layout(world: World, listing: Index) -> _Layout:
    found = listing.entries(world) if listing.entries else world.summary(_entries, listing, _in_order)
    if len(found) <= MOST_ROWS and len(list(_pagefuls(found))) <= 1:
        return {listing.id: _IndexPage(listing.title, listing.columns, found)} if found else {}
    pages, parts, by_initial = {}, [], attrgetter("initial")
    for initial, group in groupby(sorted(found, key=by_initial), by_initial):
        for number, pageful in enumerate(_pagefuls(list(group)), 1):
            name = initial if number == 1 else f"{initial}, part {number}"
            page_id, title = f"{listing.id}-{slug(name)}", f"{listing.title}: {name}"
            pages[page_id] = _IndexPage(title, listing.columns, pageful)
            parts.append(entry(name, page_id, (Link(page_id, title),), str(len(pageful))))
    return pages | {listing.id: _IndexPage(listing.title, PARTS, parts)}


def _pagefuls(found: list[Entry]) -> Iterator[list[Entry]]:
    while pageful := found[:MOST_ROWS]:
        while len(pageful) > 1 and sum(map(attrgetter("size"), pageful)) > _MOST_BYTES:
            pageful = pageful[: len(pageful) // 2]
        yield pageful
        found = found[len(pageful) :]


def _renewed(
    markup: Markup,
    listing: Index,
    pages: _Layout,
    published: list[_IndexPage] | None,
    texts: dict[str, str | None],
) -> Iterator[tuple[str, str | None]]:
    """Rows move between an index's pages as it grows, so all that change are merged together."""
    ours = {page_id: _our_table(markup, listing, page_id, text) for page_id, text in texts.items()}
    on_page = {page_id: tables.named(listing, tables.read(each)) for page_id, each in ours.items()}
    to_be = {page_id: tables.named(listing, page.rows) for page_id, page in pages.items()}
    found: Rows = dict(chain.from_iterable(rows.items() for rows in on_page.values()))
    was = tables.named(listing, chain.from_iterable(page.rows for page in published or ()))
    known = set(found if published is None else was).union(*to_be.values())
    for page_id, page in pages.items():
        rows = [
            tables.merged(was.get(name, {}), found.get(name, {}), cells)
            for name, cells in to_be[page_id].items()
        ]
        rows += [cells for name, cells in on_page[page_id].items() if name not in known]
        table = tables.table(page.columns, rows) if rows else None
        if (text := _with_table(markup, page.title, texts[page_id], ours[page_id], table)) != texts[page_id]:
            yield page_id, text


def _our_table(markup: Markup, listing: Index, page_id: str, text: str | None) -> Table:
    """One with no rows stands for none."""
    found = (block for block in markup.parse(text or "", page_id) if isinstance(block, Table))
    return next((table for table in found if tables.is_ours(listing, table)), Table(()))


def _with_table(markup: Markup, title: str, text: str | None, old: Table, new: Table | None) -> str | None:
    frame = markup.render(
        [Heading((title,)), Gap(), Line((Link(START, "Start page"), " · ", Emphasis((_NOTICE,))))]
    )
    if text is None or not old.rows:
        return appended(markup, text or frame, [Gap(), new]) if new else text
    text = apply(text, [Edit(old.span, markup.block(new) if new else "")])
    return None if text.split() == frame.split() else text
