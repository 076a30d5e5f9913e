"""The wiki's index pages, which lead a reader from the start page to everything in the game.

An index page is a note with one table that is ours, known by its header. Whatever people write around it is
kept. A long index is split by initial, so that a new name rewrites one short page and not all of them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from app.campaign.index_pages_rows import Entry, Listing, listings
from app.campaign.publishing_lists import Wanted, appended, with_items
from app.rules.names import slug
from app.rules.record import START, Note, Session
from app.rules.world import World
from wiki_sync.markup import Edit, Markup, apply, plain
from wiki_sync.markup.blocks import Cell, Emphasis, Gap, Heading, Inlines, Line, Link, Row, Table

MOST_ROWS = 300
_MOST_BYTES = 300_000
_MOST_CHARACTERS = 2_000
"""In one cell. With these limits a page stays well inside the 1 MB that it may hold."""
_PARTS = ("Part", "Entries")
_NOTICE = "Publishing a session renews this table. What you write around it is kept."


@dataclass(frozen=True)
class _IndexPage:
    id: str
    title: str
    table: str


def refreshed(
    world: World, sessions: Sequence[Session], markup: Markup, text_of: Callable[[str], str | None]
) -> dict[str, str | None]:
    """The texts of the pages that must change, the start page among them. None is a page no longer needed."""
    texts: dict[str, str | None] = {}
    contents: list[Wanted] = []
    existing = [note for note in world.all(Note) if note.is_index]
    for listing in listings(world, sessions):
        pages = {page.id: page for page in _pages(listing, markup)}
        for note in existing:
            if f"{note.id}-".startswith(f"{listing.id}-") and note.id not in pages:
                pages[note.id] = _IndexPage(note.id, note.title, table="")
        for page in pages.values():
            if (text := _renewed(markup, listing, page, was := text_of(page.id))) != was:
                texts[page.id] = text
        if listing.entries and not world.page(listing.id) and listing.id not in world.start.links:
            contents.append(Wanted((Link(listing.id, listing.title),)))
    if contents and (start := text_of(START)):
        texts[START] = with_items(markup, START, start, {"Index": contents})
    return texts


def _pages(listing: Listing, markup: Markup) -> Iterator[_IndexPage]:
    if len(listing.entries) <= MOST_ROWS:
        whole = list(_tables(markup, listing.columns, listing.entries))
        if len(whole) <= 1:
            yield from (_IndexPage(listing.id, listing.title, table) for table, _ in whole)
            return
    parts: list[Row] = []
    for initial, entries in groupby(sorted(listing.entries, key=_initial), _initial):
        for number, (table, count) in enumerate(_tables(markup, listing.columns, list(entries)), 1):
            name = initial if number == 1 else f"{initial}, part {number}"
            page_id, title = f"{listing.id}-{slug(name)}", f"{listing.title}: {name}"
            parts.append(_row([(Link(page_id, title),), (str(count),)]))
            yield _IndexPage(page_id, title, table)
    yield _IndexPage(listing.id, listing.title, _table(markup, _PARTS, parts))


def _tables(markup: Markup, columns: Sequence[str], entries: list[Entry]) -> Iterator[tuple[str, int]]:
    """Tables that each fit on a page, and how many entries each has."""
    done, most = 0, MOST_ROWS
    while chunk := entries[done : done + most]:
        table = _table(markup, columns, [_row(entry.cells) for entry in chunk])
        if len(chunk) > 1 and len(table.encode()) > _MOST_BYTES:
            most = len(chunk) // 2
        else:
            done += len(chunk)
            yield table, len(chunk)


def _initial(entry: Entry) -> str:
    first = entry.filed_as[:1]
    return first.upper() if "a" <= first <= "z" else "Other"


def _row(cells: Sequence[Inlines]) -> Row:
    def clipped(content: Inlines) -> Inlines:
        words = plain(content)
        return content if len(words) <= _MOST_CHARACTERS else (f"{words[:_MOST_CHARACTERS]}…",)

    return Row(tuple(Cell(clipped(content)) for content in cells))


def _table(markup: Markup, columns: Sequence[str], rows: Sequence[Row]) -> str:
    header = Row(tuple(Cell((column,), header=True) for column in columns))
    return markup.block(Table((header, *rows)))


def _renewed(markup: Markup, listing: Listing, page: _IndexPage, text: str | None) -> str | None:
    frame = markup.render(
        [Heading((page.title,)), Gap(), Line((Link(START, "Start page"), " · ", Emphasis((_NOTICE,))))]
    )
    if text is None or (page.table and text.split() == f"{frame} {page.table}".split()):
        return text or f"{frame}\n{page.table}\n"
    for block in markup.parse(text, page.id):
        header = block.rows[0].cells if isinstance(block, Table) and block.rows else ()
        if tuple(plain(cell.content) for cell in header) in (listing.columns, _PARTS):
            text = apply(text, [Edit(block.span, page.table)])
            return None if text.split() == frame.split() else text
    return appended(markup, text, [Gap(), *markup.parse(page.table, page.id)]) if page.table else text
