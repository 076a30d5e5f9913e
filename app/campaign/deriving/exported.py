"""An export has indexes too, made afresh from its pages."""

from collections.abc import Mapping

from app.campaign.deriving import index_pages, stored_indexes
from app.campaign.record import Record
from app.rules.record import START
from app.rules.world import World
from wiki_sync.markup.blocks import Block, Gap, Heading, Item, Line, Link


def with_indexes(record: Record, world: World, texts: Mapping[str, str]) -> dict[str, str]:
    """The texts of the index pages with their tables, and of the start page with a list of them."""
    markup, listings, written = record.markup, index_pages.in_use(world), {}
    for listing in listings:
        pages = index_pages.pages_of(world, listing)
        for page_id, page in pages.items():
            own = texts.get(page_id) or markup.render([Heading((page.title,))])
            own = stored_indexes.without_table(record, page_id, own, listing, pages.values())
            rest: list[Block] = [Gap(), Line((Link(START, "Start page"),)), Gap(), page.table]
            written[page_id] = f"{own.rstrip()}\n{markup.render(rest)}"
    if listings and START in texts:
        items = (Item((Link(each.id, each.title),)) for each in listings)
        own = stored_indexes.without_list(markup, texts[START])
        written[START] = f"{own.rstrip()}\n" + markup.render([Gap(), Heading(("Index",), level=2), *items])
    return written
