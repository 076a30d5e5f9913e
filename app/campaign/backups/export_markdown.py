"""One page as a Markdown file, among others in a folder.

Obsidian and other readers know much more Markdown than the app does (tags, mathematics, highlights,
comments), so here whatever could set those off is escaped too.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from urllib.parse import quote

from wiki_sync.markup import to_markdown
from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Elsewhere,
    Emphasis,
    Gap,
    Image,
    Inline,
    Inlines,
    Line,
    Link,
    Literal,
    Strong,
    Table,
    Unshown,
    Url,
    Verbatim,
)
from wiki_sync.markup.content import changed, changed_block, plain
from wiki_sync.markup.seen import flattened, label_of

_MARKS = "#$~^*|<%=-&"
_HAZARD = re.compile(r"[#$~^*|<]|%(?=%|\Z)|=(?==|\Z)|(?<=%)%|(?<==)=|-(?=-|\Z)|&(?=#?\w+;)")
# Until the Markdown is written, each stands as a character that Unicode keeps for such use.
_STAND_INS = {mark: chr(0xFDD0 + number) for number, mark in enumerate(_MARKS)}
_ESCAPED = {ord(stand_in): f"\\{mark}" for mark, stand_in in _STAND_INS.items()}
_WIDEST_THUMBNAIL = 160


@dataclass(frozen=True)
class MarkdownFile:
    path: str
    page_path: Callable[[str], str | None]
    picture_path: Callable[[str], str | None]
    """Each gives a path from the top of the folder. A link to what is not there is left as its words."""
    wiki_url: Callable[[Elsewhere | Unshown], str | None] = lambda node: None

    def text(self, seen: list[Block]) -> str:
        blocks = (changed_block(part, self._inline) for block in seen for part in _parts(block))
        return to_markdown(blocks).translate(_ESCAPED) + "\n"

    def _inline(self, node: Inline) -> Inlines:
        match node:
            case str() | Literal():
                return (_harmless(plain((node,))),)
            case Url() if node.label:
                return (Url(node.href, _harmless(node.label)),)
            case Elsewhere() | Unshown():
                label = _harmless(node.label if isinstance(node, Elsewhere) else f"⟨{node.text}⟩")
                return (Url(url, label) if (url := self.wiki_url(node)) else label,)
            case Link():
                return (self._link(node),)
            case Image():
                return tuple(self._picture(node))
        return (node,)

    def _link(self, link: Link) -> Inline:
        if not (path := self.page_path(link.page)):
            return _harmless(label_of(link))
        label = link.label or link.typed or posixpath.basename(path).removesuffix(".md")
        return Link(self._from_here(path), _harmless(label), link.anchor)

    def _picture(self, image: Image) -> Iterator[Inline]:
        path, alt = self.picture_path(image.file), _harmless(image.alt)
        size = f"|{image.width}" if image.width and image.width <= _WIDEST_THUMBNAIL else ""
        yield Image(quote(self._from_here(path)), alt + size) if path else "" if image.caption else alt
        if image.link:
            yield from (" ", *self._inline(replace(image.link, label="↗")))
        if image.caption:
            yield from (" ", Emphasis(changed(image.caption, self._inline)), "\n")

    def _from_here(self, path: str) -> str:
        """Files lie at the top of the folder, or one level down."""
        return f"../{path}" if "/" in self.path else path


def _parts(block: Block) -> Iterator[Block]:
    """Markdown's tables and code have no caption, and a cell holds one line."""
    if isinstance(block, Table):
        yield from (Gap(), Line((Strong(block.caption),))) if block.caption else ()
        yield Table(tuple(replace(row, cells=tuple(map(_on_a_line, row.cells))) for row in block.rows))
    elif isinstance(block, Verbatim) and block.name:
        yield from (Gap(), Line((Code(block.name),)), block)
    else:
        yield block


def _on_a_line(cell: Cell) -> Cell:
    return replace(cell, content=flattened(cell.blocks), blocks=()) if cell.blocks else cell


def _harmless(text: str) -> str:
    return _HAZARD.sub(lambda found: _STAND_INS[found[0]], text)
