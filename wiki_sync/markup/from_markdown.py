"""The Markdown that people type, as blocks.

It has paragraphs, headings, lists, quotations, tables, rules, code, bold, italics, strike-through, links and
pictures. HTML stays text, but for `<br>`, `<u>`, `<sup>` and `<sub>`, for which Markdown has no marks.

A line with more than `MAX_MARKS` of Markdown's marks is kept as text. That bounds the passes over each line,
so the time taken grows only in step with the length.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from xml.etree.ElementTree import Element

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Gap,
    Heading,
    Inlines,
    Item,
    Line,
    Opaque,
    Row,
    Table,
    Verbatim,
)
from wiki_sync.markup.content import RULE, nested, normal, printable
from wiki_sync.markup.reading import MAX_LIST_DEPTH
from wiki_sync.markup.to_markdown import ESCAPABLE, SOURCE

MAX_MARKS = 300

Target = Callable[[str, bool], str | None]
"""Given a link's target as typed and whether it is a picture's: the page id or file, or None for neither."""

_ESCAPE = re.compile(rf"\\([{re.escape(ESCAPABLE)}])")
_MARK = re.compile(r"[\\`*_\[]|://|~~|<(?:br|u|sup|sub)\b")
_SOFT_BREAK = re.compile(r"(?<!  )\n")


def from_markdown(
    text: str,
    *,
    headings: bool = False,
    breaks: bool = False,
    target: Target | None = None,
    source: bool = False,
) -> list[Block]:
    """Without `headings` a line such as `# Traits` is text, so that prose never becomes a page's structure.

    With `breaks` every line break is a forced one, as in Obsidian. With `source`, code that is marked as
    wiki markup goes to the wiki as it is.
    """
    # Importing the library takes longer than most commands do.
    from wiki_sync.markup.markdown_tree import trees

    reading = _Reading(breaks, target, source)
    blocks: list[Block] = []
    for tree in trees(printable(text).strip(), headings=headings):
        for element in tree:
            read = list(reading.blocks(element))
            stands_apart = element is tree[0] or element.tag not in ("p", "li")
            if read and blocks and stands_apart and not _goes_on(blocks[-1], read[0], element):
                blocks.append(Gap())
            blocks += read
    return list(nested(blocks))


def _goes_on(last: Block, block: Block, element: Element) -> bool:
    """On a wiki an empty line ends a list, and with it the nesting and the numbering."""
    is_first = element.get("number") in ("", "1") and isinstance(block, Item) and block.depth == 1
    return isinstance(last, Item) and isinstance(block, Item) and not is_first


def inline_from_markdown(text: str) -> Inlines:
    """The content of one line. A newline in it is a forced line break."""
    return _spans(text, None, source=False)


def _spans(text: str, target: Target | None, *, source: bool) -> Inlines:
    text = printable(text).strip()
    marks = len(_MARK.findall(text))
    if marks > MAX_MARKS or not marks or not _MARK.search(_ESCAPE.sub("", text)):
        return (_ESCAPE.sub(r"\1", text),) if text else ()
    from wiki_sync.markup.markdown_spans import read_spans

    return normal(read_spans(text, target, source=source))


def _by_name(name: str, is_picture: bool) -> None:
    """Leaves every target to the usual reading."""


@dataclass
class _Reading:
    breaks: bool
    target: Target | None
    source: bool
    indents: list[int] = field(default_factory=list)
    """Of each list that is open."""

    def blocks(self, element: Element) -> Iterator[Block]:
        text = element.text or ""
        if element.tag != "li":
            self.indents.clear()
        match element.tag:
            case "li":
                content = self._content(" ".join(self._lines(text)))
                yield Item(content, self._depth(int(element.attrib["indent"])), bool(element.get("number")))
            case "p":
                yield from (Line(content) for content in map(self._content, self._lines(text)) if content)
            case "blockquote":
                yield from self._quotation(element, 1)
            case "table":
                yield from self._table(element)
            case "pre":
                yield Opaque(text) if self.source and element.get("language") == SOURCE else Verbatim(text)
            case "hr":
                yield Opaque(RULE)
            case heading:
                yield Heading(self._content(text), int(heading[1]))

    def _content(self, text: str) -> Inlines:
        return _spans(text, self.target or _by_name, source=self.source)

    def _lines(self, text: str) -> list[str]:
        """The lines, where one that ends in two spaces keeps the next after a forced break."""
        return list(map(_trimmed, [text] if self.breaks else _SOFT_BREAK.split(text)))

    def _depth(self, indent: int) -> int:
        while self.indents and self.indents[-1] >= indent - 1:
            self.indents.pop()
        self.indents.append(indent)
        return min(len(self.indents), MAX_LIST_DEPTH)

    def _quotation(self, element: Element, depth: int) -> Iterator[Line]:
        for is_text, parts in groupby(element, lambda part: part.tag == "p"):
            if is_text:
                text = "\n\n".join(_trimmed(part.text or "") for part in parts)
                yield Line(self._content(text), min(depth, MAX_LIST_DEPTH))
            else:
                yield from (line for part in parts for line in self._quotation(part, depth + 1))

    def _table(self, table: Element) -> Iterator[Table]:
        """Markdown's tables must have a first row of headers, so an empty one stands for none."""
        rows = [
            Row(tuple(map(self._cell, row)))
            for row in table.iter("tr")
            if any(cell.text if cell.tag == "th" else cell.text is not None for cell in row)
        ]
        if rows:
            yield Table(tuple(rows))

    def _cell(self, cell: Element) -> Cell:
        align = cell.get("style", "").removeprefix("text-align: ").rstrip(";").replace("left", "")
        return Cell(self._content((cell.text or "").replace("\\|", "|")), cell.tag == "th", align)


def _trimmed(text: str) -> str:
    return "\n".join(map(str.strip, text.split("\n")))
