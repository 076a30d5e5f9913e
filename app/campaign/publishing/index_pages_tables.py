"""An index's tables, which people may edit too.

A cell is rewritten only when what the game has to say in it has changed. The rest stay as they are found, and
so do the rows and columns that people have added.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from app.pages.indexes import Entry, Index
from app.rules.names import fold
from wiki_sync.markup import normal, plain
from wiki_sync.markup.blocks import Cell, Inlines, Link, Row, Table

PARTS = ("Part", "Entries")
"""The columns of the table that leads to the parts of a long index."""
Cells = dict[str | int, Inlines]
"""A row, by column. One that has no heading of its own goes by its place."""
Rows = dict[tuple[str, int], Cells]
"""Rows by their name, and by how many before them have that name too."""


def is_ours(listing: Index, table: Table) -> bool:
    header = set(_header(table))
    return header.issuperset(listing.columns) or header.issuperset(PARTS)


def _header(table: Table) -> list[str]:
    return [plain(cell.content) for row in table.rows[:1] for cell in row.cells]


def read(table: Table) -> Iterator[Cells]:
    header = _header(table)
    headed = {header.index(heading): heading for heading in header if heading}
    for row in table.rows[1:]:
        yield {headed.get(place, place): cell.content for place, cell in enumerate(row.cells)}


def cells_of(columns: Sequence[str], entries: Iterable[Entry]) -> Iterator[Cells]:
    return (dict(zip(columns, entry.cells, strict=True)) for entry in entries)


def named(listing: Index, rows: Iterable[Cells]) -> Rows:
    found: Rows = {}
    seen: Counter[str] = Counter()
    for cells in rows:
        name = " ".join(_name(cells[column]) for column in (*listing.named_by, PARTS[0]) if column in cells)
        found[name, seen[name]] = cells
        seen[name] += 1
    return found


def _name(content: Inlines) -> str:
    """The page that it links to, whatever is written beside the link, or else its words."""
    return next((node.page for node in content if isinstance(node, Link)), "") or fold(plain(normal(content)))


def merged(published: Cells, found: Cells, wanted: Cells) -> Cells:
    """The row as it is found, with the cells that the game has changed since it was published."""
    changed = {column: content for column, content in wanted.items() if published.get(column) != content}
    return wanted | found | changed


def table(columns: Sequence[str], rows: Sequence[Cells]) -> Table:
    header = list(dict.fromkeys([*columns, *(column for cells in rows for column in cells)]))
    body = (Row(tuple(Cell(cells.get(column, ())) for column in header)) for cells in rows)
    headings = (Cell((column,) if isinstance(column, str) else (), header=True) for column in header)
    return Table((Row(tuple(headings)), *body))
