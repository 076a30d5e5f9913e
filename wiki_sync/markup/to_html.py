"""Blocks as HTML that is safe to put in a page of the app."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html import escape
from itertools import groupby
from typing import NamedTuple

import nh3

from wiki_sync.markup.blocks import (
    Block,
    Code,
    Emphasis,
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
    Url,
    Verbatim,
)
from wiki_sync.markup.content import WEB_ADDRESS, as_fields, is_rule, plain


class Resolver(NamedTuple):
    """Where the app serves things. None means there is no such thing, and only its words are shown."""

    link: Callable[[Link], str | None]
    picture: Callable[[Image], str | None]


def to_html(blocks: Iterable[Block], resolver: Resolver) -> str:
    return _cleaner().clean("".join(_blocks(blocks, resolver)))


def inline_to_html(content: Inlines, resolver: Resolver) -> str:
    html = _inlines(content, resolver)
    return _cleaner().clean(html) if "<" in html else html


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags={
            "a",
            "br",
            "code",
            "div",
            "em",
            "h1",
            "h2",
            "h3",
            "h4",
            "h5",
            "h6",
            "hr",
            "img",
            "li",
            "ol",
            "p",
            "pre",
            "span",
            "strong",
            "table",
            "tbody",
            "td",
            "th",
            "tr",
            "ul",
        },
        attributes={"a": {"href"}, "img": {"src", "alt", "width", "loading"}},
        allowed_classes={"div": {"table"}, "span": {"missing"}},
        url_schemes={"http", "https", "ftp"},
    )


def _blocks(blocks: Iterable[Block], resolver: Resolver) -> Iterator[str]:
    shown = (block for block in blocks if not isinstance(block, Opaque) or is_rule(block.source))
    for kind, group in groupby(shown, key=type):
        run = list(group)
        if kind is Line:
            lines = (_inlines(line.content, resolver) for line in run if isinstance(line, Line))
            yield "<p>" + "\n".join(lines) + "</p>"
        elif kind is Item:
            yield from _lists([item for item in run if isinstance(item, Item)], resolver)
        else:
            yield from (_block(block, resolver) for block in run)


def _block(block: Block, resolver: Resolver) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{_inlines(block.content, resolver)}</h{block.level}>"
        case Table():
            return _table(block, resolver)
        case Infobox():
            return "".join(_lists(as_fields(block), resolver))
        case Verbatim():
            return f"<pre><code>{escape(block.text)}</code></pre>"
        case Opaque():
            return "<hr>"
    return ""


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
    parts = []
    for row in table.rows:
        parts.append("<tr>")
        for cell in row.cells:
            tag = "th" if cell.header else "td"
            parts.append(f"<{tag}>{_inlines(cell.content, resolver)}</{tag}>")
        parts.append("</tr>")
    # The wrapper lets a wide table scroll on a phone.
    return f'<div class="table"><table><tbody>{"".join(parts)}</tbody></table></div>'


def _inlines(content: Inlines, resolver: Resolver) -> str:
    return "".join([_inline(node, resolver) for node in content])


def _inline(node: Inline, resolver: Resolver) -> str:
    if isinstance(node, Strong | Emphasis):
        tag = "strong" if isinstance(node, Strong) else "em"
        return f"<{tag}>{_inlines(node.children, resolver)}</{tag}>"
    if isinstance(node, Image):
        return _picture(node, resolver.picture(node))
    words = escape(plain((node,))).replace("\n", "<br>")
    if isinstance(node, Link):
        href = resolver.link(node)
        return f'<a href="{escape(href)}">{words}</a>' if href else f'<span class="missing">{words}</span>'
    if isinstance(node, Url) and WEB_ADDRESS.match(node.href):
        return f'<a href="{escape(node.href)}">{words}</a>'
    return f"<code>{words}</code>" if isinstance(node, Code) else words


def _picture(image: Image, source: str | None) -> str:
    if source is None:
        return f'<span class="missing">{escape(image.alt or image.file)}</span>'
    width = f' width="{image.width}"' if image.width else ""
    return f'<img src="{escape(source)}" alt="{escape(image.alt)}"{width} loading="lazy">'
