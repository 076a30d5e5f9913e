"""Format 1 stored each index's table, and a list of the indexes on the start page. Both are now derived."""

from collections.abc import Iterable
from itertools import takewhile

from app.campaign.deriving.index_pages import PARTS, IndexPage
from app.campaign.record import Record
from app.campaign.storage.history import PUBLISH
from app.pages.indexes import Index
from app.rules.record import START
from wiki_sync.markup import Edit, Markup, apply, normal, plain
from wiki_sync.markup.blocks import Gap, Heading, Item, Line, Link, Row, Span, Table

_NOTICE = "Start page · Publishing a session brings this table up to date. What you write here is kept."
_KEPT = "These rows are from an earlier form of this index, and may hold somebody's remarks."


def without_table(record: Record, page_id: str, text: str, listing: Index, now: Iterable[IndexPage]) -> str:
    """A row stays if a person may have written in it."""
    markup = record.markup
    blocks = markup.parse(text, page_id)
    notice = next(
        (each for each in blocks if isinstance(each, Line) and plain(each.content) == _NOTICE), None
    )
    if notice is None:
        return text
    current = {row for page in now for row in _whole_rows(page)}
    edits, remark = [], ""
    for table in (each for each in blocks if isinstance(each, Table) and each.rows):
        header, *rows = table.rows
        if _said(header) == PARTS:
            edits.append(Edit(table.span, ""))
        elif set(_said(header)).issuperset(listing.columns):
            untouched, width = _only_published(record, page_id), len(listing.columns)
            rows = [
                row
                for row in rows
                if any(_said(row)[width:]) or not (untouched or _said(row)[:width] in current)
            ]
            edits.append(Edit(table.span, markup.block(Table((header, *rows))) if rows else ""))
            remark = markup.block(Line((_KEPT,))) if rows else remark
    return apply(text, [Edit(notice.span, remark), *edits]).rstrip() + "\n"


def without_list(markup: Markup, text: str) -> str:
    """Unless somebody has added to it."""
    blocks = markup.parse(text, START)
    for at, block in enumerate(blocks):
        if isinstance(block, Heading) and plain(block.content) == "Index":
            below = takewhile(lambda each: not isinstance(each, Heading), blocks[at + 1 :])
            items = [each for each in below if not isinstance(each, Gap)]
            if items and all(map(_leads_to_an_index, items)):
                before, after = Span(block.span.start, items[-1].span.end)
                return f"{text[:before].rstrip()}\n\n{text[after:].lstrip()}".rstrip() + "\n"
    return text


def _leads_to_an_index(block: object) -> bool:
    match block:
        case Item(content=(Link(page=page_id),)):
            return page_id.startswith("index/")
    return False


def _whole_rows(page: IndexPage) -> Iterable[tuple[str, ...]]:
    return (tuple(plain(normal(cell)) for cell in each.cells) for each in page.entries)


def _said(row: Row) -> tuple[str, ...]:
    return tuple(plain(normal(cell.content)) for cell in row.cells)


def _only_published(record: Record, page_id: str) -> bool:
    query = "SELECT DISTINCT action FROM revisions JOIN changes ON id = change WHERE revisions.page = ?"
    return record.database.run(query, page_id) == [(PUBLISH,)]
