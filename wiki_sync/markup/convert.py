"""Moving a page from one wiki's markup to the other's.

Markup that the other wiki has no form for is listed, and kept on the page as text. Within a value that text
would change what the page means (`Big 10 <!-- was 5 -->`), so a value keeps only the words that readers saw,
and the markup is *set aside* in a code block after the paragraph, list or table.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Emphasis,
    Foreign,
    Heading,
    Infobox,
    Inline,
    Inlines,
    Item,
    Line,
    Link,
    Literal,
    Marked,
    Opaque,
    Row,
    Strong,
    Table,
    Verbatim,
    Worded,
)
from wiki_sync.markup.content import grid, is_rule, leaves, normal, worded
from wiki_sync.markup.writing import Markup

_SomeWorded = TypeVar("_SomeWorded", bound=Worded)
# What we write ourselves around a table, and an infobox's name and labels.
_FRAME = re.compile(
    r"""^\{\| *class="wikitable"|^\{\{[^|]*|\|[^|="]*=\s*$|</?blockquote>|style="text-align: \w+"(?= )"""
)


class Unconverted(NamedTuple):
    line: int
    source: str


def convert(
    text: str, page_id: str, source: Markup, target: Markup, name_of: Callable[[str], str] | None = None
) -> tuple[str, list[Unconverted]]:
    """The page in the target's markup, and what in it is now only text. `name_of` labels bare links."""
    if source.dialect == target.dialect and source.naming.prefix == target.naming.prefix:
        return text, []
    conversion = _Conversion(text, target, name_of)
    blocks = conversion.blocks(source.parse(text, page_id))
    return target.render(blocks), sorted(conversion.unconverted, key=lambda found: found.line)


class _Conversion:
    def __init__(self, text: str, target: Markup, name_of: Callable[[str], str] | None) -> None:
        self._text, self._name_of = text, name_of
        self._target = target
        self._shown = 0
        self.unconverted: list[Unconverted] = []

    def blocks(self, blocks: list[Block]) -> list[Block]:
        converted: list[Block] = []
        for block in blocks:
            if isinstance(block, Opaque) and not is_rule(block.source):
                self.unconverted.append(Unconverted(block.line, block.source))
                continue
            if not isinstance(block, Line | Item):
                converted += self._aside()
            converted.append(self._block(block))
        return converted + self._aside()

    def _aside(self) -> list[Block]:
        """A code block of what has been set aside since the last one."""
        waiting, self._shown = self.unconverted[self._shown :], len(self.unconverted)
        return [Verbatim("\n".join(found.source for found in waiting))] if waiting else []

    def _block(self, block: Block) -> Block:
        if isinstance(block, Worded | Table | Infobox):
            self._set_aside_remains(block)
        if isinstance(block, Heading) and self._target.dialect == "dokuwiki":
            # DokuWiki's headings hold only words.
            if not all(isinstance(node, str | Literal) for node in leaves(block.content)):
                self.unconverted.append(Unconverted(block.line, self._text[slice(*block.span)]))
            return block
        if isinstance(block, Worded):
            return self._worded(block)
        if isinstance(block, Table):
            return Table(tuple(Row(tuple(map(self._worded, cells))) for cells in self._rows(block)))
        if isinstance(block, Infobox):
            return Infobox(block.name, tuple(map(self._worded, block.parameters)))
        return block

    def _rows(self, table: Table) -> list[list[Cell]]:
        """DokuWiki's rows have a cell in every column already, and its `:::` is listed as unconverted."""
        return grid(table) if self._target.dialect == "dokuwiki" else [list(row.cells) for row in table.rows]

    def _set_aside_remains(self, block: Block) -> None:
        """Whatever in the block's source is neither content nor punctuation, such as a table's caption."""
        (start, end), line = block.span, block.line
        for next_start, next_end in [*(part.inner for part in worded([block])), (end, end)]:
            for offset, source in enumerate(self._text[start:next_start].split("\n")):
                source = _FRAME.sub("", source).strip()
                if re.search(r"\w", source):
                    self.unconverted.append(Unconverted(line + offset, source))
            line += self._text.count("\n", start, next_end)
            start = next_end

    def _worded(self, part: _SomeWorded) -> _SomeWorded:
        content = list(normal(self._inlines(part.content, part.line), keep_literals=True))
        for index, trim in ((0, str.lstrip), (-1, str.rstrip)):
            if content and isinstance(edge := content[index], str):
                content[index] = trim(edge)
        return replace(part, content=tuple(content))

    def _inlines(self, content: Inlines, line: int) -> Inlines:
        return tuple(self._inline(node, line) for node in content)

    def _inline(self, node: Inline, line: int) -> Inline:
        if isinstance(node, Strong | Emphasis | Marked):
            return replace(node, children=self._inlines(node.children, line))
        if isinstance(node, Link) and self._name_of and not node.label:
            return replace(node, label=node.typed or self._name_of(node.page))
        if isinstance(node, Foreign):
            self.unconverted.append(Unconverted(line, node.source))
            return node.text
        return node
