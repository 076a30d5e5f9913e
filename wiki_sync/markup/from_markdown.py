"""The Markdown that people type, as blocks.

The subset is paragraphs, lists, bold, italics, code, links and pictures. Everything else stays text, so prose
never becomes a page's structure. Lines are sorted into paragraphs and lists here, because people start a list
without an empty line and nest it by two spaces, and Python-Markdown takes neither.

A line with more than `MAX_MARKS` of Markdown's marks is kept as text. That bounds the passes over each line,
so the time taken grows only in step with the length.
"""

import re
from collections.abc import Iterator

from wiki_sync.markup.blocks import Block, Gap, Inlines, Item, Line
from wiki_sync.markup.content import normal, printable
from wiki_sync.markup.reading import MAX_LIST_DEPTH
from wiki_sync.markup.to_markdown import ESCAPABLE, to_markdown
from wiki_sync.markup.writing import Markup

MAX_MARKS = 300

_ITEM = re.compile(r"(?P<indent>\s*+)(?:[-+*]|(?P<number>[0-9]{1,9})[.)])[^\S\n]+(?=\S)")
_ESCAPE = re.compile(rf"\\([{re.escape(ESCAPABLE)}])")
_MARK = re.compile(r"[\\`*_\[]|://")


def from_markdown(text: str) -> list[Block]:
    blocks: list[Block] = []
    indents: list[int] = []
    for line in _lines(printable(text).strip()):
        if item := _ITEM.match(line):
            depth = _depth(len(item["indent"].expandtabs(4)), indents)
            blocks.append(Item(inline_from_markdown(line[item.end() :]), depth, bool(item["number"])))
        elif line.strip():
            indents.clear()
            blocks.append(Line(inline_from_markdown(line)))
        elif blocks and not isinstance(blocks[-1], Gap):
            blocks.append(Gap())
    return blocks


def inline_from_markdown(text: str) -> Inlines:
    """The content of one line. A newline in it is a forced line break."""
    text = printable(text).strip()
    marks = len(_MARK.findall(text))
    if marks > MAX_MARKS or not marks or not _MARK.search(_ESCAPE.sub("", text)):
        return (_ESCAPE.sub(r"\1", text),) if text else ()
    # Importing the library takes longer than most commands do.
    from wiki_sync.markup.markdown_spans import read_spans

    return normal(read_spans(text))


def survives_markdown(markup: Markup, text: str, page_id: str) -> bool:
    """Whether this wiki text, edited as Markdown and saved unchanged, would be the same text."""
    again = markup.render(from_markdown(to_markdown(markup.parse(text, page_id))))
    return again.strip("\n") == text.replace("\r\n", "\n").strip("\n")


def _lines(text: str) -> Iterator[str]:
    """The lines, where one that ends in two spaces keeps the next after a forced break."""
    held: list[str] = []
    for line in text.split("\n"):
        runs_on = held and held[-1].endswith("  ") and held[-1].strip() and line.strip()
        if held and (not runs_on or _ITEM.match(line)):
            yield "\n".join(map(str.rstrip, held))
            held = []
        held.append(line.lstrip() if held else line)
    yield "\n".join(map(str.rstrip, held))


def _depth(indent: int, indents: list[int]) -> int:
    """`indents` holds the indent of each list that is open."""
    while indents and indents[-1] >= indent - 1:
        indents.pop()
    indents.append(indent)
    return min(len(indents), MAX_LIST_DEPTH)
