"""Adding to the lists on a page that people also edit, without touching a byte of theirs."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from app.rules.names import same
from wiki_sync.markup import Edit, Markup, apply, normal, plain
from wiki_sync.markup.blocks import Block, Gap, Heading, Inlines, Item, Span


class Wanted(NamedTuple):
    content: Inlines
    replaces: Inlines = ()
    """It takes the place of an item that still says this."""
    needed: bool = True
    """Whether it is added when there is no such item."""


def with_items(markup: Markup, page_id: str, text: str, lists: Mapping[str, Iterable[Wanted]]) -> str:
    """The page with these items under these headings, each once. A missing heading goes at the end."""
    blocks = markup.parse(text, page_id)
    edits: list[Edit] = []
    added: list[Block] = []
    for heading, wanted in lists.items():
        section = _section(blocks, heading)
        present = {_said(block.content): block for block in section if isinstance(block, Item)}
        items = []
        for content, replaces, needed in wanted:
            if replaces and (old := present.get(_said(replaces))):
                edits.append(markup.rewrite(text, old, content))
            elif needed and _said(content) not in present:
                items.append(Item(content))
        if items and section:
            end, gap = section[-1].span.end, "\n" if isinstance(section[-1], Item) else "\n\n"
            edits.append(Edit(Span(end, end), gap + markup.render(items).rstrip("\n")))
        elif items:
            added += [Gap(), Heading((heading,), level=2), Gap(), *items]
    return appended(markup, apply(text, edits), added)


def appended(markup: Markup, text: str, blocks: list[Block]) -> str:
    if not blocks:
        return text
    end = len(text.rstrip("\r\n"))
    return apply(text, [Edit(Span(end, len(text)), "\n" + markup.render(blocks))])


def _section(blocks: list[Block], heading: str) -> list[Block]:
    """The heading, and what stands between it and the next."""
    for at, block in enumerate(blocks):
        if isinstance(block, Heading) and block.level > 1 and same(plain(block.content), heading):
            body = takewhile(lambda each: not isinstance(each, Heading), blocks[at + 1 :])
            return [block, *(each for each in body if not isinstance(each, Gap))]
    return []


def _said(content: Inlines) -> str:
    return " ".join(plain(normal(content)).split())
