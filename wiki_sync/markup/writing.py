"""The `Markup` interface, and what writing either markup has in common.

Content is first laid out as a run of *pieces*: our own markup, and the user's text. Text is then *shielded*
with nowiki just where the wiki would take it for markup, alone or together with the piece beside it.
"""

import re
import typing
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Elsewhere,
    Emphasis,
    Foreign,
    Gap,
    Heading,
    Image,
    Infobox,
    Inlines,
    Item,
    Line,
    Link,
    Literal,
    Marked,
    Opaque,
    Parameter,
    Row,
    Strong,
    Table,
    Unshown,
    Url,
    Verbatim,
    Worded,
)
from wiki_sync.markup.content import nested, normal, plain, stands_bare
from wiki_sync.markup.edits import Edit
from wiki_sync.markup.naming import Dialect, Naming

Within = typing.Literal["line", "item", "cell", "heading"]

_PLACES: dict[type, Within] = {
    Line: "line",
    Item: "item",
    Cell: "cell",
    Parameter: "cell",
    Heading: "heading",
}
_JOINS_A_MARKER = tuple("-+}*#:;=!>")

EDGE = "\n"
"""What a hazard pattern sees beyond either end of the content."""


class Piece(NamedTuple):
    source: str
    is_text: bool = False


class Markup(ABC):
    """One wiki's way of writing the pages of one campaign."""

    dialect: ClassVar[Dialect]
    naming: Naming
    _styles: ClassVar[Mapping[type, tuple[str, str]]]
    _beyond_us: ClassVar[re.Pattern[str]]
    _line_break: ClassVar[str]
    _hazards: ClassVar[Mapping[Within, re.Pattern[str]]]

    @abstractmethod
    def parse(self, text: str, page_id: str) -> list[Block]:
        """The page's blocks, with spans into `text` as it is. Any text can be parsed."""

    def inline(self, content: Inlines, within: Within = "line") -> str:
        """Markup for the content, on one source line. A newline in its text is a forced line break."""
        pieces = list(self._pieces(normal(content, keep_literals=True), outermost=True))
        return self._written(pieces, self._hazards[within])

    def rewrite(self, text: str, part: Worded, content: Inlines) -> Edit:
        """The edit that gives a parsed part of `text` new content, and keeps its markers and padding.

        Where the part was typed without padding, the content is kept from joining a marker: `-5` put right
        after a cell's bar would start a new row.
        """
        source = self.inline(content, _PLACES[type(part)])
        start, end = part.inner
        is_empty = start == end and bool(source)
        if start > part.span.start and not text[start - 1].isspace():
            source = " " + source if is_empty or not source or source.startswith(_JOINS_A_MARKER) else source
        if text[end : end + 1].strip() and (is_empty or source.endswith(_JOINS_A_MARKER)):
            source += " "
        return Edit(part.inner, source)

    def block(self, block: Block) -> str:
        """Markup for the block, with no final line break."""
        match block:
            case Line():
                source = self.inline(block.content, "line")
                return self._quotation(source, block.quote) if block.quote else source
            case Item():
                return f"{self._bullet(block)} {self.inline(block.content, 'item')}"
            case Heading():
                marks = self._heading_marks(block.level)
                return f"{marks} {self.inline(block.content, 'heading')} {marks}"
            case Table():
                return self._table(block)
            case Infobox():
                return self._infobox(block)
            case Verbatim():
                return self._verbatim(block.text)
            case Opaque():
                return block.source
            case Gap():
                return ""

    @abstractmethod
    def row(self, row: Row) -> str:
        """Markup for the row, which can stand in place of a row's span or on the line after it."""

    def render(self, blocks: Iterable[Block]) -> str:
        """A whole page: each block on its own line, and an empty line for each gap."""
        return "".join([self.block(block) + "\n" for block in nested(blocks)])

    def needs_wiki(self, text: str) -> bool:
        """Whether the text may hold a template, a plugin or HTML, which only its own wiki can show."""
        return self._beyond_us.search(text) is not None

    def embellished(self, text: str) -> Inlines:
        """Running text with the links that the wiki finds in it by itself."""
        return (text,)

    def typeset(self, text: str) -> str:
        """Running text with the quotes, dashes and signs that the wiki prints for it."""
        return text

    @abstractmethod
    def _quotation(self, source: str, depth: int) -> str: ...

    def _marks(self, tag: str) -> tuple[str, str]:
        return f"<{tag}>", f"</{tag}>"

    @abstractmethod
    def _bullet(self, item: Item) -> str: ...

    @abstractmethod
    def _heading_marks(self, level: int) -> str: ...

    @abstractmethod
    def _table(self, table: Table) -> str: ...

    @abstractmethod
    def _infobox(self, infobox: Infobox) -> str: ...

    @abstractmethod
    def _verbatim(self, text: str) -> str: ...

    @abstractmethod
    def _reference(self, node: Link | Url | Image) -> str: ...

    @abstractmethod
    def _shield(self, text: str) -> str: ...

    def _between_styles(self) -> str:
        """What keeps the closer of one style from running into the opener of the next."""
        return ""

    def _pieces(self, content: Inlines, *, outermost: bool = False) -> Iterator[Piece]:
        for index, node in enumerate(content):
            if isinstance(node, str | Literal):
                yield from self._text_pieces(node)
            elif isinstance(node, Strong | Emphasis | Code):
                opener, closer = self._styles[type(node)]
                if index and not isinstance(node, Code) and isinstance(content[index - 1], Strong | Emphasis):
                    opener = self._between_styles() + opener
                yield Piece(opener)
                yield from self._pieces((node.text,) if isinstance(node, Code) else node.children)
                yield Piece(closer)
            elif isinstance(node, Marked):
                opener, closer = self._marks(node.tag)
                yield from (Piece(opener), *self._pieces(node.children), Piece(closer))
            elif isinstance(node, Elsewhere | Unshown):
                yield from self._text_pieces(plain((node,)))
            elif isinstance(node, Foreign):
                yield Piece(node.source)
            elif outermost and isinstance(node, Url) and stands_bare(content, index):
                yield Piece(node.href)
            else:
                yield Piece(self._reference(node))

    def _text_pieces(self, node: str | Literal) -> Iterator[Piece]:
        for index, text in enumerate((node if isinstance(node, str) else node.text).split("\n")):
            if index:
                yield Piece(self._line_break)
            if text:
                yield Piece(text, is_text=True) if isinstance(node, str) else Piece(self._shield(text))

    def _written(self, pieces: list[Piece], hazards: re.Pattern[str]) -> str:
        sources = [EDGE, *(piece.source for piece in pieces), EDGE]
        return "".join(
            [
                self._shielded(source, hazards, sources[index][-1:], sources[index + 2][:1])
                if is_text
                else source
                for index, (source, is_text) in enumerate(pieces)
            ]
        )

    def _shielded(self, text: str, hazards: re.Pattern[str], before: str, after: str) -> str:
        stretches: list[list[int]] = []
        for found in hazards.finditer(before + text + after):
            start, end = max(found.start() - len(before), 0), min(found.end() - len(before), len(text))
            if start >= end:
                continue
            if stretches and start == stretches[-1][1]:
                stretches[-1][1] = end
            else:
                stretches.append([start, end])
        parts: list[str] = []
        done = 0
        for start, end in stretches:
            parts += text[done:start], self._shield(text[start:end])
            done = end
        return "".join(parts) + text[done:]


def hazard_patterns(anywhere: str, **only: str) -> dict[Within, re.Pattern[str]]:
    """For each place, a pattern of what is markup anywhere, what is so only there, and padding."""
    padding = r"(?<=\n)[^\S\n]|[^\S\n](?=\n)|\ufeff"
    return {
        within: re.compile("|".join(filter(None, (only.get(within), anywhere, padding))))
        for within in typing.get_args(Within)
    }
