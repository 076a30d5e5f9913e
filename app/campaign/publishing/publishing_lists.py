"""Adding to the lists on a page that people also edit, without touching a byte of theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from app.pages import Codec
from app.rules.names import fold, same
from app.rules.record import Section
from wiki_sync.markup import Edit, Markup, apply, normal, plain
from wiki_sync.markup.blocks import Block, Gap, Heading, Inlines, Item, Span


class Wanted(NamedTuple):
    content: Inlines
    replaces: Inlines = ()
    """It takes the place of an item that still says this."""
    needed: bool = True
    """Whether it is added when there is no such item."""


def with_items(markup: Markup, page_id: str, text: str, lists: Mapping[str, Sequence[Wanted]]) -> str:
    """The page with these items under those of these headings that it has, each once."""
    blocks = markup.parse(text, page_id)
    edits: list[Edit] = []
    for heading, wanted in lists.items():
        section = _section(blocks, heading)
        listed = [block for block in section if isinstance(block, Item)]
        present = {_said(block.content): block for block in listed}
        items = []
        for content, replaces, needed in wanted:
            if replaces and (old := present.get(_said(replaces))):
                edits.append(markup.rewrite(text, old, content))
            elif needed and _said(content) not in present:
                items.append(Item(content))
        if items and section:
            end, gap = (listed[-1].span.end, "\n") if listed else (section[0].span.end, "\n\n")
            edits.append(Edit(Span(end, end), gap + markup.render(items).rstrip("\n")))
    return apply(text, edits)


def with_headings(codec: Codec, page_id: str, text: str, wanted: Sequence[str], order: Sequence[str]) -> str:
    """The page with those that it lacks, each where `order` puts it."""
    page = codec.read(page_id, text)
    sections = list(page.sections)
    for heading in wanted:
        names = [fold(each.heading) for each in sections]
        if fold(heading) not in names:
            later = set(map(fold, order[order.index(heading) :]))
            place = next((at for at, name in enumerate(names) if name in later), len(names))
            sections.insert(place, Section(heading=heading, text=""))
    return codec.write(replace(page, sections=tuple(sections)), text)


def _section(blocks: list[Block], heading: str) -> list[Block]:
    """The heading, and what stands between it and the next."""
    for at, block in enumerate(blocks):
        if isinstance(block, Heading) and block.level > 1 and same(plain(block.content), heading):
            body = takewhile(lambda each: not isinstance(each, Heading), blocks[at + 1 :])
            return [block, *(each for each in body if not isinstance(each, Gap))]
    return []


def _said(content: Inlines) -> str:
    return " ".join(plain(normal(content)).split())
