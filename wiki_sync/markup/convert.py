"""Moving a page from one wiki's markup to the other's.

Markup that the other wiki has no form for is kept on the page as text, and listed, so nothing vanishes.
"""

import re
from dataclasses import replace
from typing import NamedTuple, TypeVar

from wiki_sync.markup.blocks import (
    Block,
    Emphasis,
    Foreign,
    Heading,
    Infobox,
    Inline,
    Inlines,
    Literal,
    Opaque,
    Strong,
    Table,
    Verbatim,
    Worded,
)
from wiki_sync.markup.content import is_rule, leaves, worded
from wiki_sync.markup.writing import Markup

_SomeWorded = TypeVar("_SomeWorded", bound=Worded)
# What we write ourselves around a table, and an infobox's name and labels.
_FRAME = re.compile(r'^\{\| *class="wikitable"|^\{\{[^|]*|\|[^|="]*=\s*$')


class Unconverted(NamedTuple):
    line: int
    source: str


def convert(text: str, page_id: str, source: Markup, target: Markup) -> tuple[str, list[Unconverted]]:
    """The page in the target's markup, and what in it is now only text."""
    if source.dialect == target.dialect and source.naming.prefix == target.naming.prefix:
        return text, []
    conversion = _Conversion(text, target)
    blocks = [new for block in source.parse(text, page_id) for new in conversion.block(block)]
    return target.render(blocks), sorted(conversion.unconverted, key=lambda found: found.line)


class _Conversion:
    def __init__(self, text: str, target: Markup) -> None:
        self._text = text
        self._target = target
        self.unconverted: list[Unconverted] = []

    def block(self, block: Block) -> list[Block]:
        if isinstance(block, Opaque) and not is_rule(block.source):
            return [self._as_text(block.line, block.source)]
        if isinstance(block, Heading):
            return self._heading(block)
        if isinstance(block, Worded):
            return [*self._remains(block), self._worded(block)]
        if isinstance(block, Table):
            rows = (replace(row, cells=tuple(map(self._worded, row.cells))) for row in block.rows)
            return [*self._remains(block), replace(block, rows=tuple(rows))]
        if isinstance(block, Infobox):
            return [
                *self._remains(block),
                replace(block, parameters=tuple(map(self._worded, block.parameters))),
            ]
        return [block]

    def _heading(self, heading: Heading) -> list[Block]:
        """DokuWiki's headings hold only words, so one with more in it is repeated below as text."""
        is_words = all(isinstance(node, str | Literal) for node in leaves(heading.content))
        if is_words or self._target.dialect != "dokuwiki":
            return [heading, *self._remains(heading)]
        return [heading, self._as_text(heading.line, self._text[slice(*heading.span)])]

    def _remains(self, block: Block) -> list[Block]:
        """Whatever in the block's source is neither content nor punctuation, such as a table's caption."""
        (start, end), line = block.span, block.line
        remains: list[Block] = []
        for next_start, next_end in [*(part.inner for part in worded([block])), (end, end)]:
            for offset, source in enumerate(self._text[start:next_start].split("\n")):
                source = _FRAME.sub("", source).strip()
                if re.search(r"\w", source):
                    remains.append(self._as_text(line + offset, source))
            line += self._text.count("\n", start, next_end)
            start = next_end
        return remains

    def _as_text(self, line: int, source: str) -> Verbatim:
        self.unconverted.append(Unconverted(line, source))
        return Verbatim(source)

    def _worded(self, part: _SomeWorded) -> _SomeWorded:
        return replace(part, content=self._inlines(part.content, part.line))

    def _inlines(self, content: Inlines, line: int) -> Inlines:
        return tuple(self._inline(node, line) for node in content)

    def _inline(self, node: Inline, line: int) -> Inline:
        if isinstance(node, Strong | Emphasis):
            return type(node)(self._inlines(node.children, line))
        if isinstance(node, Foreign):
            self.unconverted.append(Unconverted(line, node.source))
            return Literal(node.source)
        return node
