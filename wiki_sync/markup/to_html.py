"""Blocks as HTML that is safe to put in a page of the app."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html import escape
from itertools import groupby
from typing import NamedTuple

import nh3

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Elsewhere,
    Emphasis,
    Heading,
    Image,
    Inline,
    Inlines,
    Item,
    Line,
    Link,
    Marked,
    Opaque,
    Strong,
    Table,
    Unshown,
    Url,
    Verbatim,
)
from wiki_sync.markup.content import WEB_ADDRESS, is_rule, plain
from wiki_sync.markup.seen import Anchors, label_of

_ALIGNED = {"align-left", "align-right", "align-center"}
_UNSHOWN = "Only the wiki can show this"


class Resolver(NamedTuple):
    """Where the app serves things. None means there is no such thing, and only its words are shown."""

    link: Callable[[Link], str | None]
    picture: Callable[[Image], str | None]
    wiki: Callable[[Elsewhere | Unshown], str | None] = lambda node: None
    is_missing: Callable[[Link], bool] = lambda link: False
    """The link leads to a page that is yet to be written."""


def to_html(blocks: Iterable[Block], resolver: Resolver) -> str:
    """A wiki's blocks should go through `as_seen` first."""
    return _cleaner().clean("".join(_blocks(blocks, resolver, Anchors())))


def inline_to_html(content: Inlines, resolver: Resolver) -> str:
    html = _inlines(content, resolver)
    return _cleaner().clean(html) if "<" in html else html


@cache
def _cleaner() -> nh3.Cleaner:
    headings = {f"h{level}" for level in range(1, 7)}
    others = "blockquote br caption code del div em hr li ol p pre span strong sub sup table tbody tr u ul"
    return nh3.Cleaner(
        tags={"a", "img", "td", "th", *headings, *others.split()},
        attributes={
            "a": {"href", "title"},
            "span": {"title"},
            "img": {"src", "alt", "width", "loading"},
            **{cell: {"colspan", "rowspan"} for cell in ("td", "th")},
            **{heading: {"id"} for heading in headings},
        },
        allowed_classes={
            "a": {"missing", "unshown"},
            "blockquote": {"indent"},
            "div": {"table"},
            "p": {"file-name"},
            "span": {"missing", "unshown", "figure", "caption", "align-gallery", *_ALIGNED},
            "td": _ALIGNED,
            "th": _ALIGNED,
        },
        url_schemes={"http", "https", "ftp", "mailto"},
    )


def _blocks(blocks: Iterable[Block], resolver: Resolver, anchors: Anchors | None) -> Iterator[str]:
    shown = (block for block in blocks if not isinstance(block, Opaque) or is_rule(block.source))
    for kind, group in groupby(shown, key=type):
        run = list(group)
        if kind is Line:
            yield from _paragraphs([line for line in run if isinstance(line, Line)], resolver)
        elif kind is Item:
            yield from _lists([item for item in run if isinstance(item, Item)], resolver)
        else:
            yield from (_block(block, resolver, anchors) for block in run)


def _block(block: Block, resolver: Resolver, anchors: Anchors | None) -> str:
    match block:
        case Heading():
            anchor = f' id="{escape(anchors.next(block))}"' if anchors else ""
            return f"<h{block.level}{anchor}>{_inlines(block.content, resolver)}</h{block.level}>"
        case Table():
            return _table(block, resolver)
        case Verbatim():
            name = f'<p class="file-name">{escape(block.name)}</p>' if block.name else ""
            return f"{name}<pre><code>{escape(block.text)}</code></pre>"
        case Opaque():
            return "<hr>"
    return ""


def _paragraphs(lines: list[Line], resolver: Resolver) -> Iterator[str]:
    opened = 0
    for (depth, look), run in groupby(lines, lambda line: (line.quote, line.look)):
        opener = '<blockquote class="indent">' if look else "<blockquote>"
        yield opener * (depth - opened) + "</blockquote>" * (opened - depth)
        html = ("<br>" if depth or look else "\n").join(_inlines(line.content, resolver) for line in run)
        yield f"<p>{html}</p>" if html.strip() else ""
        opened = depth
    yield "</blockquote>" * opened


def _lists(items: list[Item], resolver: Resolver) -> Iterator[str]:
    opened: list[tuple[int, str]] = []
    for item in items:
        here = (item.depth, "ol" if item.ordered else "ul")
        while opened and opened[-1][0] >= item.depth and opened[-1] != here:
            yield f"</li></{opened.pop()[1]}>"
        if opened and opened[-1] == here:
            yield "</li>"
        else:
            opened.append(here)
            yield f"<{here[1]}>"
        yield f"<li>{_inlines(item.content, resolver)}"
    yield from (f"</li></{tag}>" for _, tag in reversed(opened))


def _table(table: Table, resolver: Resolver) -> str:
    caption = f"<caption>{_inlines(table.caption, resolver)}</caption>" if table.caption else ""
    rows = ("".join(_cell(cell, resolver) for cell in row.cells if cell.columns) for row in table.rows)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    # The wrapper lets a wide table scroll on a phone.
    return f'<div class="table"><table>{caption}<tbody>{body}</tbody></table></div>'


def _cell(cell: Cell, resolver: Resolver) -> str:
    tag, spans = "th" if cell.header else "td", {"colspan": cell.columns, "rowspan": cell.rows}
    attributes = "".join(f' {name}="{count}"' for name, count in spans.items() if count > 1)
    attributes += f' class="align-{cell.align}"' if cell.align else ""
    html = "".join(_blocks(cell.blocks, resolver, None)) or _inlines(cell.content, resolver)
    return f"<{tag}{attributes}>{html}</{tag}>"


def _inlines(content: Inlines, resolver: Resolver) -> str:
    return "".join([_inline(node, resolver) for node in content])


def _inline(node: Inline, resolver: Resolver) -> str:
    if isinstance(node, Strong | Emphasis | Marked):
        tag = node.tag if isinstance(node, Marked) else "strong" if isinstance(node, Strong) else "em"
        return f"<{tag}>{_inlines(node.children, resolver)}</{tag}>"
    if isinstance(node, Image):
        return _picture(node, resolver)
    words = escape(label_of(node) if isinstance(node, Link) else plain((node,))).replace("\n", "<br>")
    if isinstance(node, Unshown):
        href, mark = resolver.wiki(node), f'class="unshown" title="{_UNSHOWN}"'
        return f'<a href="{escape(href)}" {mark}>{words}</a>' if href else f"<span {mark}>{words}</span>"
    if isinstance(node, Link | Url | Elsewhere):
        return _linked(node, words, resolver)
    return f"<code>{words}</code>" if isinstance(node, Code) else words


def _linked(link: Link | Url | Elsewhere, html: str, resolver: Resolver) -> str:
    if isinstance(link, Url):
        return f'<a href="{escape(link.href)}">{html}</a>' if WEB_ADDRESS.match(link.href) else html
    href = resolver.link(link) if isinstance(link, Link) else resolver.wiki(link)
    if not href:
        return f'<span class="missing">{html}</span>'
    missing = ' class="missing"' if isinstance(link, Link) and resolver.is_missing(link) else ""
    return f'<a href="{escape(href)}"{missing}>{html}</a>'


def _picture(image: Image, resolver: Resolver) -> str:
    if source := resolver.picture(image):
        width = f' width="{image.width}"' if image.width else ""
        html = f'<img src="{escape(source)}" alt="{escape(image.alt)}"{width} loading="lazy">'
    else:
        html = f'<span class="missing">{escape(image.alt or image.file)}</span>'
    if image.link:
        html = _linked(image.link, html, resolver)
    if image.caption:
        html += f'<span class="caption">{_inlines(image.caption, resolver)}</span>'
    # A `figure` element may not stand in a paragraph.
    align = f" align-{image.align}" if image.align else ""
    return f'<span class="figure{align}">{html}</span>' if image.caption or align else html
