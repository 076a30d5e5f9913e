"""What reading either markup has in common.

A *region* is a stretch with its own opener and closer (a link, nowiki, a comment) inside which nothing else
is structure. A *logical line* is a source line, together with the lines that its regions run on into. Closers
are looked up in an index, never searched for, so a page of unclosed openers is read in linear time.
"""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator
from typing import ClassVar

from wiki_sync.markup.blocks import Block, Foreign, Gap, Inline, Inlines, Line, Opaque, Span
from wiki_sync.markup.content import is_rule, plain
from wiki_sync.markup.naming import Naming

MAX_NESTING = 4
"""Regions within regions are read this deep. What lies deeper is taken as text."""
MAX_LIST_DEPTH = 20
MAX_SPAN = 100
"""Of a table's cell, in columns or rows."""

_BLANK_LINES = re.compile(r"(?:[^\S\n]*+\n)*+(?:[^\S\n]++\Z)?")


class Reader(ABC):
    """Reads one page, once."""

    _spanning: ClassVar[re.Pattern[str]]
    """The openers of regions that may hold a line break."""
    _line_breaks: ClassVar[re.Pattern[str]]
    """A line break, as a pattern for `_separators`."""

    def __init__(self, text: str, page_id: str, naming: Naming) -> None:
        self.text = text
        self.page_id = page_id
        self.naming = naming
        self._closers: dict[str, list[tuple[int, int]]] = {}
        self._may_span = self._spanning.search(text) is not None
        self._counted = 0
        self._line = 1
        self._nesting = 0

    @abstractmethod
    def _block(self, start: int, end: int, line: int) -> Block:
        """The block that begins with this logical line, which is not blank."""

    @abstractmethod
    def _inlines(self, start: int, end: int) -> Inlines: ...

    @abstractmethod
    def _region(self, opener: re.Match[str], limit: int) -> tuple[int, int] | None:
        """Where the closer of this opener stands, if it has one before `limit`."""

    def blocks(self) -> list[Block]:
        text = self.text
        blocks: list[Block] = []
        start = 1 if text.startswith("\ufeff") else 0
        while start < len(text):
            line = self._line_at(start)
            end = self._line_end(start)
            if end == start or text[start:end].isspace():
                block: Block = Gap(line=line, span=Span(start, self._gap_end(start)))
            else:
                block = self._block(start, end, line)
            blocks.append(block)
            start = self._next_line(block.span.end)
        return blocks

    def _gap_end(self, start: int) -> int:
        blank = _BLANK_LINES.match(self.text, start)
        assert blank is not None
        return start + len(blank[0].removesuffix("\n").removesuffix("\r"))

    def _line_at(self, position: int) -> int:
        """The number of the line. Positions must be asked for in order."""
        self._line += self.text.count("\n", self._counted, position)
        self._counted = position
        return self._line

    def _line_end(self, start: int) -> int:
        text = self.text
        end = text.find("\n", start)
        if end >= 0 and self._may_span and self._may_run_on(start, end):
            end = next((found.start() for found in self._separators(self._line_breaks, start, len(text))), -1)
        if end < 0:
            end = len(text)
        return end - 1 if end > start and text[end - 1] == "\r" else end

    def _may_run_on(self, start: int, end: int) -> bool:
        return self._spanning.search(self.text, start, end) is not None

    def _next_line(self, end: int) -> int:
        return self.text.find("\n", end) + 1 or len(self.text)

    def _separators(self, pattern: re.Pattern[str], start: int, end: int) -> Iterator[re.Match[str]]:
        """The separators outside regions. The pattern matches openers too, and separators as group 1."""
        while found := pattern.search(self.text, start, end):
            start = found.end()
            if found[1]:
                yield found
            elif closer := self._region(found, end):
                start = closer[1]

    def _closer(self, pattern: str, start: int, limit: int) -> tuple[int, int] | None:
        places = self._closers.get(pattern)
        if places is None:
            places = [found.span(1) for found in re.finditer(f"(?=({pattern}))", self.text)]
            self._closers[pattern] = places
        index = bisect_left(places, (start, 0))
        return places[index] if index < len(places) and places[index][1] <= limit else None

    def _closer_on_line(self, pattern: str, start: int, limit: int) -> tuple[int, int] | None:
        closer = self._closer(pattern, start, limit)
        return None if closer is None or self._closer("\n", start, closer[0]) else closer

    def _trimmed(self, start: int, end: int) -> Span:
        source = self.text[start:end]
        unpadded = source.lstrip()
        if not unpadded:
            # An empty value is filled in after its first space, and never beyond the end of its line.
            start += source.startswith(" ")
            return Span(start, start)
        start = end - len(unpadded)
        return Span(start, start + len(unpadded.rstrip()))

    def _nested(self, start: int, end: int) -> Inlines:
        if self._nesting >= MAX_NESTING:
            return (self.text[start:end],)
        self._nesting += 1
        content = self._inlines(start, end)
        self._nesting -= 1
        return content

    def _words(self, start: int, end: int) -> str:
        return plain(self._nested(start, end)).strip()

    def _running_text(self, start: int, end: int, line: int, inner: Span | None = None) -> Line | Opaque:
        inner = self._trimmed(*inner or (start, end))
        content = self._inlines(*inner)
        if is_rule(self.text[start:end]):
            return Opaque(self.text[start:end], line=line, span=Span(start, end))
        if content and all(map(_is_wordless, content)):
            shown = content if any(isinstance(node, Foreign) and node.shown for node in content) else ()
            return Opaque(self.text[start:end], shown, line=line, span=Span(start, end))
        return Line(content, line=line, span=Span(start, end), inner=inner)

    def _quoted(self, start: int, end: int, line: int, inner: Span, depth: int, look: str = "") -> Block:
        block = self._running_text(start, end, line, inner)
        if isinstance(block, Line):
            block.quote, block.look = min(depth, MAX_LIST_DEPTH), look
        return block

    def _footnote(self, source: str, start: int, end: int) -> Foreign:
        content = self._nested(*self._trimmed(start, end))
        return Foreign(source, f" ({plain(content).strip()})", (" (", *content, ")"))


def _is_wordless(node: Inline) -> bool:
    return (
        node.isspace() and "\n" not in node
        if isinstance(node, str)
        else type(node) is Foreign and not node.text
    )


def joined(nodes: list[Inline]) -> Inlines:
    """The nodes, with neighbouring strings made one and empty ones dropped."""
    if len(nodes) == 1 and nodes[0]:
        return (nodes[0],)
    content: list[Inline] = []
    run: list[str] = []
    for node in nodes:
        if isinstance(node, str):
            if node:
                run.append(node)
            continue
        if run:
            content.append("".join(run))
            run = []
        content.append(node)
    if run:
        content.append("".join(run))
    return tuple(content)


def spanned(count: str) -> int:
    """The columns or rows of a cell, from its attribute."""
    return min(int(count), MAX_SPAN) or 1 if re.fullmatch("[0-9]{1,9}", count) else 1


def bare_address(candidate: str) -> str:
    """An address found in running text, without the punctuation of the sentence around it."""
    return candidate.rstrip(".,;:!?" if "(" in candidate else ".,;:!?)")
