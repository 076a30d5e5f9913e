"""One page as it is seen."""

import zlib
from typing import NamedTuple

from app.campaign.record import Record
from app.campaign.showing.parts import Fields, Parts
from app.campaign.showing.renderings import Renderings
from wiki_sync.markup import seen
from wiki_sync.markup.blocks import Block, Inlines


class Seen(NamedTuple):
    blocks: list[Block]
    fields: Fields
    """Those that no rule knows."""
    caption: Inlines
    """Of the page's own picture."""


def rendering(record: Record, page_id: str, text: str) -> str | None:
    return Renderings(record.folder).html(page_id, text) if record.markup.needs_wiki(text) else None


def seen_page(record: Record, page_id: str, text: str) -> Seen:
    markup, parts, html = record.markup, Parts(record.codec, page_id, text), rendering(record, page_id, text)
    blocks, fields = parts.as_rendered(html) if html else (parts.blocks, parts.fields)
    values = ((label, seen.inline_as_seen(value, markup)) for label, value in fields)
    return Seen(
        seen.as_seen(blocks, markup),
        [(label, value) for label, value in values if any(value)],
        seen.inline_as_seen(parts.caption, markup),
    )


def seen_whole(record: Record, page_id: str, text: str) -> list[Block]:
    """With its title, fields and lists, for where no template shows those."""
    parts, html = Parts(record.codec, page_id, text), rendering(record, page_id, text)
    return seen.as_seen(parts.whole(html), record.markup)


def stamp(record: Record, page_id: str, text: str) -> str:
    """Changes when the same text is to be shown differently."""
    html = rendering(record, page_id, text)
    return str(zlib.crc32(html.encode())) if html else ""


def passages(record: Record, page_id: str, text: str) -> list[tuple[str, str]]:
    """The words of each paragraph, list or table, after the id of the heading above it on the screen.

    After the prose come the picture's caption and the fields that no rule knows.
    """
    page = seen_page(record, page_id, text)
    rest = [seen.words(page.caption), *(f"{label}: {seen.words(value)}" for label, value in page.fields)]
    return [*seen.passages(page.blocks), *(("", words) for words in rest if words)]
