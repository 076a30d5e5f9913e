"""Python-Markdown's block parser, set up to read Markdown as people type it in chats and in Obsidian.

There a list or a table needs no empty line before it, a list nests by any indent, `#tag` is no heading, and
an indent makes no code. The tree's texts are left as they were typed, for `markdown_spans`.
"""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor, BlockQuoteProcessor, HashHeaderProcessor
from markdown.util import HTML_PLACEHOLDER_RE

_ITEM = re.compile(r"^(?P<indent>[^\S\n]*+)(?:[-+*]|(?P<number>[0-9]{1,9})[.)])[^\S\n]++(?=\S)", re.MULTILINE)
_TABLE = re.compile(
    r"^(?!>)(?=.*\|).*+\n(?=.*\|)(?=.*-)[ |:-]++$(?:\n(?!#{1,6} )(?=.*\|).*+)*+", re.MULTILINE
)
_LINK_PIPE = re.compile(r"(\[\[[^\[\]|\n]*+)(?<!\\)\|(?=[^\[\]|\n]*+\]\])")
_CELL_BAR = re.compile(r"\\.|`[^`]*+`|(\|)")
_FENCED = re.compile(r'<pre[^>]*><code(?: class="language-([^"]*)")?[^>]*>(.*?)\n?</code></pre>', re.DOTALL)
_EMPTY_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")


class _Headings(HashHeaderProcessor):
    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>.*?)(?: #+ *+)?(?:\n|$)")


class _Items(BlockProcessor):
    """Each item is an `li` with its indent, since a wiki's lists are flat too."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(_ITEM.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        item, others = None, list[str]()
        for line in blocks.pop(0).split("\n"):
            if found := _ITEM.match(line):
                self.parser.parseBlocks(parent, ["\n".join(others)])
                others.clear()
                indent = str(len(found["indent"].expandtabs(4)))
                item = SubElement(parent, "li", indent=indent, number=found["number"] or "")
                item.text = line[found.end() :]
            elif item is not None and not others and (line[:1].isspace() or f"{item.text}".endswith("  ")):
                item.text = f"{item.text}\n{line}"
            else:
                others.append(line)
        blocks.insert(0, "\n".join(others))


def trees(text: str, *, headings: bool) -> Iterator[Element]:
    """A tree for each stretch between empty lines. A code block is a `pre`, with its language."""
    engine = _engine(headings)
    text = "\n".join(engine.preprocessors["fenced_code_block"].run(text.split("\n")))
    if "|" in text:
        text = _TABLE.sub(_table_apart, text)
    for stretch in _EMPTY_LINES.split(text.strip("\n")):
        root = Element("div")
        if stashed := HTML_PLACEHOLDER_RE.fullmatch(stretch):
            code = _FENCED.fullmatch(str(engine.htmlStash.rawHtmlBlocks[int(stashed[1])]))
            assert code is not None
            SubElement(root, "pre", language=code[1] or "").text = html.unescape(code[2])
        else:
            engine.parser.parseBlocks(root, [stretch])
        yield root


def _engine(headings: bool) -> Markdown:
    engine = Markdown(extensions=["fenced_code", "tables"])
    processors = engine.parser.blockprocessors
    for name in ("indent", "code", "olist", "ulist", "reference", "hashheader"):
        processors.deregister(name)
    if headings:
        processors.register(_Headings(engine.parser), "hashheader", 70)
    else:
        processors.deregister("setextheader")
    processors.register(_Items(engine.parser), "items", 40)
    # DokuWiki's quotations hold only lines and further quotations.
    quoted = BlockParser(engine)
    for parser in (engine.parser, quoted):
        parser.blockprocessors.register(BlockQuoteProcessor(quoted), "quote", 20)
    quoted.blockprocessors.register(type(processors["paragraph"])(quoted), "paragraph", 10)
    return engine


def _table_apart(table: re.Match[str]) -> str:
    """Between empty lines, and as wide as its widest row: the library would cut that short."""
    lines = _LINK_PIPE.sub(r"\1\\|", table[0]).split("\n")
    rows = [re.sub(r"\A\|?", "|", re.sub(r"(?<!\\)\|\Z", "", line.strip())) + " |" for line in lines]
    widths = [sum(map(bool, _CELL_BAR.findall(row))) for row in rows]
    if widths[0] != widths[1]:
        return table[0]
    rows[0] += " |" * (max(widths) - widths[0])
    rows[1] += " - |" * (max(widths) - widths[0])
    return "\n" + "\n".join(rows) + "\n"
