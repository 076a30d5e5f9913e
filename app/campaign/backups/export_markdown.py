"""One page as a Markdown file, among others in a folder.

The app's own Markdown is a small subset. Obsidian and other readers know much more (tags, mathematics,
highlights, comments), so here whatever could set those off is escaped too.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar
from urllib.parse import quote

from wiki_sync.markup import to_markdown
from wiki_sync.markup.blocks import (
    Block,
    Emphasis,
    Foreign,
    Image,
    Infobox,
    Inline,
    Link,
    Literal,
    Marked,
    Strong,
    Table,
    Url,
    Worded,
)

_SomeWorded = TypeVar("_SomeWorded", bound=Worded)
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

    def text(self, blocks: list[Block]) -> str:
        return to_markdown(map(self._block, blocks)).translate(_ESCAPED) + "\n"

    def _block(self, block: Block) -> Block:
        if isinstance(block, Table):
            return Table(tuple(replace(row, cells=tuple(map(self._worded, row.cells))) for row in block.rows))
        if isinstance(block, Infobox):
            named = (replace(each, name=_harmless(each.name)) for each in block.parameters)
            return Infobox(block.name, tuple(map(self._worded, named)))
        return self._worded(block) if isinstance(block, Worded) else block

    def _worded(self, part: _SomeWorded) -> _SomeWorded:
        return replace(part, content=tuple(map(self._inline, part.content)))

    def _inline(self, node: Inline) -> Inline:
        match node:
            case str():
                return _harmless(node)
            case Literal() | Foreign():
                return _harmless(node.text)
            case Strong() | Emphasis() | Marked():
                return replace(node, children=tuple(map(self._inline, node.children)))
            case Url() if node.label:
                return Url(node.href, _harmless(node.label))
            case Link():
                path = self.page_path(node.page)
                label = _harmless(node.label or posixpath.basename(path or node.page).removesuffix(".md"))
                return Link(self._from_here(path), label) if path else label
            case Image():
                path, alt = self.picture_path(node.file), _harmless(node.alt)
                size = f"|{node.width}" if node.width and node.width <= _WIDEST_THUMBNAIL else ""
                return Image(quote(self._from_here(path)), alt + size) if path else alt
        return node

    def _from_here(self, path: str) -> str:
        """Files lie at the top of the folder, or one level down."""
        return f"../{path}" if "/" in self.path else path


def _harmless(text: str) -> str:
    return _HAZARD.sub(lambda found: _STAND_INS[found[0]], text)
