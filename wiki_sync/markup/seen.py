"""A page as its reader sees it, which the screen, the search and the export all start from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeGuard

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Emphasis,
    Foreign,
    Gap,
    Heading,
    Image,
    Infobox,
    Inline,
    Inlines,
    Item,
    Line,
    Link,
    Opaque,
    Strong,
    Table,
    Unshown,
    Verbatim,
)
from wiki_sync.markup.content import as_fields, changed, changed_block, is_rule, plain
from wiki_sync.markup.writing import Markup
from wiki_sync.places.titles import clean_id


def as_seen(blocks: Iterable[Block], markup: Markup) -> list[Block]:
    """With nothing in it that is `Foreign`, no infobox, and nothing opaque but rules."""
    return [changed_block(block, partial(_seen, markup)) for block in _laid_out(blocks)]


def inline_as_seen(content: Inlines, markup: Markup) -> Inlines:
    return changed(content, partial(_seen, markup))


def _seen(markup: Markup, node: Inline) -> Inlines:
    if isinstance(node, Foreign):
        return inline_as_seen(node.shown, markup) if node.shown else (node.text,)
    if isinstance(node, Image) and node.caption:
        return (replace(node, caption=inline_as_seen(node.caption, markup)),)
    return markup.embellished(node) if isinstance(node, str) else (node,)


def _laid_out(blocks: Iterable[Block]) -> list[Block]:
    laid: list[Block] = []
    for block in blocks:
        if _is_gallery(block) and laid[-1:] == [Gap()] and _is_gallery(before := laid[-2:][0]):
            laid[-2:] = [Line((*before.content, *block.content))]
        elif isinstance(block, Item) and block.look and laid and isinstance(laid[-1], Item):
            laid[-1] = replace(laid[-1], content=(*laid[-1].content, "\n", *block.content))
        else:
            laid += _set(block)
    return laid


def _is_gallery(block: Block) -> TypeGuard[Line]:
    """A wiki's HTML sets each of a gallery's pictures apart."""
    return isinstance(block, Line) and any(
        isinstance(n, Image) and n.align == "gallery" for n in block.content
    )


def _set(block: Block) -> Iterable[Block]:
    match block:
        case Opaque(shown=(Foreign(shown=(Code(text),)),)):
            return (Verbatim(text),)
        case Opaque() if not is_rule(block.source):
            return (Gap(), Line(block.shown), Gap()) if block.shown else ()
        case Infobox():
            return Gap(), Line((Unshown(block.name),)), *as_fields(block), Gap()
        case Heading(look="code"):
            marks = "=" * (7 - block.level)
            return (Verbatim(f"{marks} {plain(block.content)} {marks}"),)
        case Line(look="term"):
            return _definition(block)
        case Table():
            rows = (replace(row, cells=tuple(map(_set_cell, row.cells))) for row in block.rows)
            return (replace(block, rows=tuple(rows)),)
    return (block,)


def _set_cell(cell: Cell) -> Cell:
    return replace(cell, blocks=tuple(_laid_out(cell.blocks))) if cell.blocks else cell


def _definition(line: Line) -> list[Block]:
    """A term, and what follows its colon."""
    content = line.content
    for index, node in enumerate(content):
        if isinstance(node, str) and ":" in node:
            term, _, meaning = node.partition(":")
            return [
                Gap(),
                Line((Strong((*content[:index], term.rstrip())),), line.quote, look="indent"),
                Line((meaning.lstrip(), *content[index + 1 :]), line.quote + 1, look="indent"),
            ]
    return [Gap(), Line((Strong(content),), line.quote, look="indent")]


def label_of(link: Link) -> str:
    return link.label or link.typed or link.page.rpartition("/")[2]


def flattened(blocks: Iterable[Block]) -> Inlines:
    """Blocks as lines with forced breaks between, for a place that holds no blocks."""
    lines: list[Inlines] = []
    for block in blocks:
        if isinstance(block, Table):
            lines.append((Emphasis(block.caption),) if block.caption else ())
            for row in block.rows:
                cells = (flattened(cell.blocks) or cell.content for cell in row.cells)
                lines.append(tuple(node for cell in cells for node in (" · ", *cell))[1:])
        elif isinstance(block, Heading | Line | Item):
            lines.append(("• ", *block.content) if isinstance(block, Item) else block.content)
        elif isinstance(block, Verbatim):
            lines += (block.name,) if block.name else (), (block.text,)
    return tuple(node for line in lines if line for node in ("\n", *line))[1:]


def words(content: Inlines) -> str:
    """All that a reader reads in it, captions too."""
    return plain(changed(content, _readable))


def _readable(node: Inline) -> Inlines:
    if isinstance(node, Image):
        return " ", words(node.caption) or node.alt, " "
    return (label_of(node) if isinstance(node, Link) else node,)


def anchor(heading: str) -> str:
    """The id of a heading, from its words or from either wiki's way of linking to it."""
    name = re.sub(r"[_-]+", "-", clean_id(re.sub(r"[.:;]", "", heading)))
    return name.lstrip("0123456789-") or name or "section"


class Anchors:
    """Gives each heading of a page an id of its own, when asked in order."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def next(self, heading: Heading) -> str:
        name = anchor(words(heading.content))
        self._taken[name] += 1
        return f"{name}_{self._taken[name]}" if self._taken[name] > 1 else name


def passages(seen: Iterable[Block]) -> Iterator[tuple[str, str]]:
    """The words of each paragraph, list or table, after the anchor of its section.

    A heading or a run of lines stays with what follows it, so that a phrase may span a line break.
    """
    anchors, section, run, under_heading = Anchors(), "", list[str](), False
    for block in (*seen, None):
        if block is None or isinstance(block, Heading) or (isinstance(block, Gap) and not under_heading):
            if text := " ".join(" ".join(run).split()):
                yield section, text
            run = []
        if isinstance(block, Heading):
            section = anchors.next(block)
        if block and not isinstance(block, Gap):
            under_heading = isinstance(block, Heading)
            run.append(words(block.content if isinstance(block, Item) else flattened((block,))))
